/* From a link's source to its result. */
#ifndef SN_CURVES_H
#define SN_CURVES_H

#include "animator/animator.h"

SN_INLINE float sn_along(const sn_segment *segment, double x) {
    return (float)(segment->y + (x - segment->x) * segment->slope);
}

float sn_follow_link(const sn_link *link, double source);

SN_INLINE void sn_invert(const sn_inversion *inversion, float *inputs) {
    inputs[inversion->input] = 1 - sn_read(inputs, inversion->weight);
}

#endif
