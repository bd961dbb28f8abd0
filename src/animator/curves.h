/* From a link's source to its result. */
#ifndef SN_CURVES_H
#define SN_CURVES_H

#include "animator/animator.h"

SN_INLINE float sn_along(const sn_segment *segment, double x) {
    return (float)(segment->y + (x - segment->x) * segment->slope);
}

SN_INLINE float sn_follow_short_link(const sn_short_link *link, const double *numbers) {
    const double x = numbers[link->controller];
    size_t passed = 0;
    SN_UNROLL
    for (int point = 1; point <= SN_SHORT_LINK_POINTS; point++) {
        passed += x >= link->segments[point].x;
    }
    return sn_along(&link->segments[passed], x);
}

/* Without the link's range, repeats or wrapping. */
float sn_curve_at(const sn_link *link, double x);

/* Writes the x, in order, at which a bend turns back. Returns how many there are. */
int sn_bend_turns(const sn_segment *segment, const sn_bend *bend, double turns[2]);

float sn_follow_link(const sn_link *link, double source);

SN_INLINE void sn_take_inversion(const sn_inversion *inversion, float *inputs) {
    inputs[inversion->input] = 1 - sn_read(inputs, inversion->weight);
}

#endif
