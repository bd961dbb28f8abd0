/* Which side of a line or a circle a point is on, exactly, for any finite floats. */
#ifndef SN_PREDICATES_H
#define SN_PREDICATES_H

/* 1 if the three go round counter-clockwise, -1 if clockwise, 0 if they lie on a line. */
int sn_orientation(const float a[2], const float b[2], const float c[2]);

/* 1 if `d` is inside the circle that goes counter-clockwise through the others, -1 if outside, else 0. */
int sn_circle_side(const float a[2], const float b[2], const float c[2], const float d[2]);

#endif
