/* Geometry in doubles and with libm, which shares nothing with the library: for working out what to expect.
 */
#ifndef TESTS_EXACT_H
#define TESTS_EXACT_H

#include <sinew/types.h>

#include "support/harness.h"

typedef struct point {
    double x, y, z;
} point;

typedef struct turn {
    double x, y, z, w;
} turn;

point point_of(const float v[3]);
point point_add(point a, point b);
point point_sub(point a, point b);
point point_scaled(point p, double factor);
point point_cross(point a, point b);
point point_unit(point p);
double point_dot(point a, point b);
double point_length(point p);
double point_distance(point a, point b);
double point_degrees(point a, point b);

/* The part of `p` that is square to `line`. */
point point_across(point p, point line);

/* Any direction, at a distance from `low` to `high`. */
point point_random(uint64_t *seed, float low, float high);

turn turn_of(const float q[4]);
void turn_store(turn q, float out[4]);
turn turn_about(point axis, double degrees);

/* Ry·Rx·Rz. */
turn turn_euler(double x, double y, double z);

/* `b` first, then `a`. */
turn turn_mul(turn a, turn b);
turn turn_inverse(turn q);
turn turn_random(uint64_t *seed);
point turn_point(turn q, point p);

/* Both go the short way round. */
turn turn_slerp(turn from, turn to, double t);
double turn_degrees(turn a, turn b);

point point_through(const sinew_mat3x4 *matrix, point p);

#define assert_point(actual, expected, tolerance) assert_near(point_distance(actual, expected), 0, tolerance)
#define assert_turn(actual, expected, degrees) assert_near(turn_degrees(actual, expected), 0, degrees)

#endif
