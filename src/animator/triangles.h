/* Which of a blend space's points show at a position, and by how much. */
#ifndef SN_TRIANGLES_H
#define SN_TRIANGLES_H

#include "base/arena.h"

/* The weights are from 0 to 1 and add up to 1. A corner with a weight of 0 is still some point. */
typedef struct sn_corners {
    uint32_t points[3];
    float weights[3];
} sn_corners;

typedef struct sn_triangles sn_triangles;

/* Takes at least one point, as x and y; no two are the same. They may all lie on a line. */
const sn_triangles *sn_triangulate(const float (*points)[2], uint32_t count, sn_arena *keep,
                                   sn_arena *scratch);

/* Takes any position, NaN too. One outside the points goes to the nearest edge. */
sn_corners sn_corners_at(const sn_triangles *triangles, float x, float y);

/* The three points of a triangle, or NULL past the last. Points on a line have none. */
const uint32_t *sn_triangle_points(const sn_triangles *triangles, uint32_t index);

#endif
