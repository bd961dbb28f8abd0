/* Sine, cosine, arc tangent and exponential that give the same bits everywhere, which libm's do not.
 * They are good to about ten digits. */
#ifndef SN_FUNCTIONS_H
#define SN_FUNCTIONS_H

#include <stdbool.h>

#define SN_PI 3.14159265358979323846

void sn_sin_cos_degrees(double degrees, double *sine, double *cosine);

/* From -180 to 180; 0 for the origin. */
double sn_atan2_degrees(double y, double x);

/* 1 - exp(-x), for x from 0 up: how far a smoothed value gets in x time constants. */
double sn_approach(double x);

/* Degrees about X, Y and Z, composed as Ry·Rx·Rz, to a quaternion and back. X comes back within ±90. */
void sn_rotation_from_degrees(const float degrees[3], float rotation[4]);
void sn_degrees_from_rotation(const float rotation[4], float degrees[3]);

/* Scales `count` finite floats, however large or small, to length 1. False, with no change, if all are 0. */
bool sn_normalize(float *values, int count);

#endif
