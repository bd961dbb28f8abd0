#include "animator/curves.h"

#include "animator/controllers.h"

/* Halving alone would be as near as a double gets by then. */
enum { MOST_ROUNDS = 60 };

/* A cubic from 0 to `end`, by its two inner control values. */
static double cubic(double first, double second, double end, double t) {
    const double u = 1 - t;
    return t * (3 * u * (u * first + t * second) + t * t * end);
}

/* The t at which a bend has gone a share of its width. Newton's steps go astray where the curve stands
 * upright, so one that leaves what is known to hold the answer gives way to halving that. */
static double parameter_at(const sn_bend *bend, double share) {
    double low = 0;
    double high = 1;
    double t = share;
    for (int i = 0; i < MOST_ROUNDS; i++) {
        const double miss = cubic(bend->x[0], bend->x[1], 1, t) - share;
        const double u = 1 - t;
        const double slope =
            3 * (u * u * bend->x[0] + 2 * u * t * (bend->x[1] - bend->x[0]) + t * t * (1 - bend->x[1]));
        if (fabs(miss) <= 1e-11 * slope) {
            break;
        }
        low = miss < 0 ? t : low;
        high = miss < 0 ? high : t;
        const double next = slope > 0 ? t - miss / slope : low;
        t = next > low && next < high ? next : (low + high) / 2;
    }
    return t;
}

static float along_bend(const sn_segment *segment, const sn_bend *bend, double x) {
    const double t = parameter_at(bend, (x - segment->x) / (segment[1].x - segment->x));
    return (float)(segment->y + cubic(bend->y[0], bend->y[1], segment[1].y - segment->y, t));
}

float sn_curve_at(const sn_link *link, double x) {
    const sn_segment *segment = link->segments;
    for (uint32_t left = link->point_count + 1; left > 1; left -= left / 2) {
        segment += segment[left / 2].x <= x ? left / 2 : 0;
    }
    const ptrdiff_t index = segment - link->segments;
    const bool bends = link->bends && index > 0 && index < (ptrdiff_t)link->point_count;
    return bends ? along_bend(segment, &link->bends[index - 1], x) : sn_along(segment, x);
}

/* The slope is a·t² + 2b·t + c. This way to its roots also holds where a is 0. */
int sn_bend_turns(const sn_segment *segment, const sn_bend *bend, double turns[2]) {
    const double a = segment[1].y - segment->y + 3 * (bend->y[0] - bend->y[1]);
    const double b = bend->y[1] - 2 * bend->y[0];
    const double c = bend->y[0];
    if (!(b * b > a * c)) {
        return 0;
    }
    const double q = -(b + copysign(sqrt(b * b - a * c), b));
    const double roots[2] = {a != 0 ? q / a : -1, c / q};
    int count = 0;
    for (int i = 0; i < 2; i++) {
        const double t = roots[(roots[0] > roots[1]) ^ i];
        if (t > 0 && t < 1) {
            turns[count++] = segment->x + cubic(bend->x[0], bend->x[1], 1, t) * (segment[1].x - segment->x);
        }
    }
    return count;
}

float sn_follow_link(const sn_link *link, double source) {
    double x = source > link->min ? source : link->min;
    x = x < link->max ? x : link->max;
    if (link->repeat > 1) {
        x = link->min + sn_wrap((x - link->min) * link->repeat, 0, link->max - link->min);
    }
    const float y = sn_curve_at(link, x);
    return link->wrap_output ? (float)sn_wrap(y, 0, 1) : y;
}
