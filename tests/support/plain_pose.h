/* Poses in doubles, worked out the plain and slow way, to check the library's against. */
#ifndef TESTS_PLAIN_POSE_H
#define TESTS_PLAIN_POSE_H

#include <sinew/sinew.h>

/* A rotation, or as many numbers as a position, a scale or a morph has. */
typedef struct plain {
    double v[4];
} plain;

plain plain_from(const float *values, int count);

/* a·a_factor + b·b_factor */
plain plain_sum(plain a, double a_factor, plain b, double b_factor);
double plain_dot(plain a, plain b);
plain plain_unit(plain a);

plain plain_product(plain a, plain b);
plain plain_inverse(plain q);

/* Both go the short way round. */
plain plain_power(plain q, double times);
plain plain_slerp(plain from, plain to, double t);

/* As floats, with spaces or with commas between. */
const char *plain_text(plain a, int count, const char *between);

/* Floats, within `spread` of `middle` in each of its parts. */
plain plain_random(uint64_t *seed, plain middle, float spread);

/* The furthest that one instance is from another in model space, in any bone or morph so far. */
typedef struct pose_gap {
    double position, degrees, scale, morph;
} pose_gap;

void widen_gap(pose_gap *gap, const sinew_model *model, sinew_instance *actual, sinew_instance *exact);

/* `size` is the longest side of the box around the joints and animated nodes at rest. */
void assert_within_precision(pose_gap gap, double size, double precision);

/* Of the box around these bones, in an instance's pose. */
double longest_side_around(sinew_instance *instance, const bool *is_counted, int32_t bone_count);

#endif
