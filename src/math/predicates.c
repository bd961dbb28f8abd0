/* Doubles decide where they clearly can. Otherwise the determinant is summed without rounding, as one of
 * Shewchuk's expansions. No product of four floats leaves the range of a double. */
#include "math/predicates.h"

#include <math.h>

/* Well above the relative error of either determinant in doubles. */
#define DOUBT 1e-14

enum { AREA_TERMS = 6, MOST_TERMS = 4 * 2 * AREA_TERMS * 2 };

/* The parts are not 0, share no bits, and grow in size. */
typedef struct exact_sum {
    int count;
    double parts[MOST_TERMS];
} exact_sum;

static void add(exact_sum *sum, double term) {
    int kept = 0;
    for (int i = 0; i < sum->count; i++) {
        const double total = term + sum->parts[i];
        const double taken = total - term;
        const double lost = (term - (total - taken)) + (sum->parts[i] - taken);
        if (lost != 0) {
            sum->parts[kept++] = lost;
        }
        term = total;
    }
    if (term != 0) {
        sum->parts[kept++] = term;
    }
    sum->count = kept;
}

static double upper_half(double value) {
    const double spread = value * 134217729.0; /* 2^27 + 1 */
    return spread - (spread - value);
}

static void add_product(exact_sum *sum, double a, double b) {
    const double a_high = upper_half(a);
    const double b_high = upper_half(b);
    const double a_low = a - a_high;
    const double b_low = b - b_high;
    const double product = a * b;
    add(sum, a_low * b_low - (((product - a_high * b_high) - a_low * b_high) - a_high * b_low));
    add(sum, product);
}

static int sign_of(double value) {
    return (value > 0) - (value < 0);
}

static int sign_of_sum(const exact_sum *sum) {
    return sum->count > 0 ? sign_of(sum->parts[sum->count - 1]) : 0;
}

/* They add up to twice the triangle's signed area, and each is exact. */
static void area_terms(const float *a, const float *b, const float *c, double terms[AREA_TERMS]) {
    const float *const corners[] = {a, b, c, a};
    for (int i = 0; i < 3; i++) {
        terms[2 * i] = (double)corners[i][0] * corners[i + 1][1];
        terms[2 * i + 1] = -(double)corners[i][1] * corners[i + 1][0];
    }
}

int sn_orientation(const float a[2], const float b[2], const float c[2]) {
    const double left = ((double)a[0] - c[0]) * ((double)b[1] - c[1]);
    const double right = ((double)a[1] - c[1]) * ((double)b[0] - c[0]);
    if (fabs(left - right) >= DOUBT * (fabs(left) + fabs(right))) {
        return sign_of(left - right);
    }
    double terms[AREA_TERMS];
    area_terms(a, b, c, terms);
    exact_sum sum = {0};
    for (int i = 0; i < AREA_TERMS; i++) {
        add(&sum, terms[i]);
    }
    return sign_of_sum(&sum);
}

static int exact_circle_side(const float *const points[4]) {
    exact_sum sum = {0};
    for (int i = 0; i < 4; i++) {
        double terms[AREA_TERMS];
        area_terms(points[(i + 1) % 4], points[(i + 2) % 4], points[(i + 3) % 4], terms);
        for (int axis = 0; axis < 2; axis++) {
            const double square = (double)points[i][axis] * points[i][axis];
            for (int term = 0; term < AREA_TERMS; term++) {
                add_product(&sum, i % 2 == 0 ? square : -square, terms[term]);
            }
        }
    }
    return sign_of_sum(&sum);
}

int sn_circle_side(const float a[2], const float b[2], const float c[2], const float d[2]) {
    const float *const points[] = {a, b, c, d};
    double x[3];
    double y[3];
    for (int i = 0; i < 3; i++) {
        x[i] = (double)points[i][0] - d[0];
        y[i] = (double)points[i][1] - d[1];
    }
    double determinant = 0;
    double size = 0;
    for (int i = 0; i < 3; i++) {
        const double squared = x[i] * x[i] + y[i] * y[i];
        const double left = x[(i + 1) % 3] * y[(i + 2) % 3];
        const double right = y[(i + 1) % 3] * x[(i + 2) % 3];
        determinant += squared * (left - right);
        size += squared * (fabs(left) + fabs(right));
    }
    return fabs(determinant) >= DOUBT * size ? sign_of(determinant) : exact_circle_side(points);
}
