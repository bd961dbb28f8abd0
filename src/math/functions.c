#include "math/functions.h"

#include <math.h>
#include <stddef.h>

#include "base/arena.h"

/* The coefficients stand highest first. */
static double polynomial(double x, const double *coefficients, size_t count) {
    double sum = coefficients[0];
    for (size_t i = 1; i < count; i++) {
        sum = sum * x + coefficients[i];
    }
    return sum;
}

void sn_sin_cos_degrees(double degrees, double *sine, double *cosine) {
    static const double sine_series[] = {-1.0 / 39916800, 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1};
    static const double cosine_series[] = {-1.0 / 3628800, 1.0 / 40320, -1.0 / 720, 1.0 / 24, -1.0 / 2, 1};
    if (!(fabs(degrees) <= 720)) {
        degrees = isfinite(degrees) ? fmod(degrees, 360) : 0; /* fmod is exact */
    }
    int quarters = (int)(degrees * (1.0 / 90) + 8.5) - 8;
    double x = (degrees - 90.0 * quarters) * (SN_PI / 180);
    double s = x * polynomial(x * x, sine_series, SN_COUNT(sine_series));
    double c = polynomial(x * x, cosine_series, SN_COUNT(cosine_series));
    const double by_quarter[] = {s, c, -s, -c, s};
    *sine = by_quarter[(quarters + 8) % 4];
    *cosine = by_quarter[(quarters + 8) % 4 + 1];
}

double sn_atan2_degrees(double y, double x) {
    static const double series[] = {1.0 / 13, -1.0 / 11, 1.0 / 9, -1.0 / 7, 1.0 / 5, -1.0 / 3, 1};
    if (x == 0 && y == 0) {
        return 0;
    }
    bool steep = fabs(y) > fabs(x);
    double slope = steep ? fabs(x / y) : fabs(y / x);
    /* Halving the angle twice brings the slope under 0.2, where the series is short. */
    for (int i = 0; i < 2; i++) {
        slope /= 1 + sqrt(1 + slope * slope);
    }
    double degrees = slope * polynomial(slope * slope, series, SN_COUNT(series)) * (4 * 180 / SN_PI);
    degrees = steep ? 90 - degrees : degrees;
    degrees = x < 0 ? 180 - degrees : degrees;
    return y < 0 ? -degrees : degrees;
}

double sn_approach(double x) {
    static const double series[] = {1.0 / 5040, -1.0 / 720, 1.0 / 120, -1.0 / 24, 1.0 / 6, -1.0 / 2, 1};
    if (!(x < 40)) {
        return 1;
    }
    int halvings = 0;
    for (; x > 0.125; halvings++) {
        x *= 0.5;
    }
    double part = x * polynomial(x, series, SN_COUNT(series));
    for (; halvings > 0; halvings--) {
        part *= 2 - part;
    }
    return part;
}

void sn_rotation_from_degrees(const float degrees[3], float rotation[4]) {
    double s[3];
    double c[3];
    for (int i = 0; i < 3; i++) {
        sn_sin_cos_degrees(0.5 * degrees[i], &s[i], &c[i]);
    }
    rotation[0] = (float)(s[0] * c[1] * c[2] + c[0] * s[1] * s[2]);
    rotation[1] = (float)(c[0] * s[1] * c[2] - s[0] * c[1] * s[2]);
    rotation[2] = (float)(c[0] * c[1] * s[2] - s[0] * s[1] * c[2]);
    rotation[3] = (float)(c[0] * c[1] * c[2] + s[0] * s[1] * s[2]);
}

/* Adding and subtracting the products above leaves two plane vectors, at half the sum and half the difference
 * of the Y and Z angles. Their lengths give X, so nothing is lost where X nears 90 degrees. */
void sn_degrees_from_rotation(const float rotation[4], float degrees[3]) {
    const double x = rotation[0];
    const double y = rotation[1];
    const double z = rotation[2];
    const double w = rotation[3];
    double half_sum = sn_atan2_degrees(y + z, w - x);
    double half_difference = sn_atan2_degrees(y - z, w + x);
    double sum_length = sqrt((y + z) * (y + z) + (w - x) * (w - x));
    double difference_length = sqrt((y - z) * (y - z) + (w + x) * (w + x));
    degrees[0] = (float)(2 * sn_atan2_degrees(difference_length, sum_length) - 90);
    degrees[1] = (float)remainder(half_sum + half_difference, 360);
    degrees[2] = (float)remainder(half_sum - half_difference, 360);
}

bool sn_normalize(float *values, int count) {
    double squared = 0;
    for (int i = 0; i < count; i++) {
        squared += (double)values[i] * values[i];
    }
    if (squared == 0) {
        return false;
    }
    const double factor = 1 / sqrt(squared);
    for (int i = 0; i < count; i++) {
        values[i] = (float)(values[i] * factor);
    }
    return true;
}
