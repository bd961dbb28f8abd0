/* The Delaunay triangles of points in a plane. */
#ifndef SN_DELAUNAY_H
#define SN_DELAUNAY_H

#include "base/arena.h"

#define SN_NO_TRIANGLE UINT32_MAX

/* Side i faces corner i, so it runs from corner i + 1 to corner i + 2. */
typedef struct sn_triangle {
    uint32_t points[3];     /* counter-clockwise */
    uint32_t neighbours[3]; /* across each side */
} sn_triangle;

typedef struct sn_triangle_list {
    uint32_t count;
    sn_triangle *items;
} sn_triangle_list;

/* Takes at least two points, no two the same. There are no triangles if all lie on a line. */
sn_triangle_list sn_delaunay(const float (*points)[2], uint32_t count, sn_arena *arena);

#endif
