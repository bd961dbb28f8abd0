/* Points on a line are searched by their place along it. In a plane, a table of cells names a triangle at or
 * near the position, and a walk from there finds the right one, or leaves by the rim. */
#include "animator/triangles.h"

#include <float.h>
#include <stdlib.h>

#include "animator/delaunay.h"
#include "math/lanes.h"

/* Marks a neighbour that is an edge of the rim. */
#define RIM 0x80000000U

/* Shares of an axis by which a point may miss a line that it is meant to be on: rounded to floats, and
 * written with three digits. */
#define ROUNDING (4 * FLT_EPSILON)
#define WRITING 1e-3

enum { FEWEST_CELLS_ACROSS = 32, MOST_CELLS_ACROSS = 256 };

/* From one point of a line to the next. */
typedef struct stretch {
    double start, per_length;
    uint32_t points[2];
} stretch;

typedef struct face {
    double x[3], y[3];
    sn_triangle triangle;
    uint32_t stand_in; /* its own index; for a sliver, RIM and an edge under it */
} face;

/* They go round counter-clockwise. */
typedef struct rim_edge {
    double x, y;
    double along_x, along_y; /* the way to its end, over the square of its length */
    uint32_t points[2];
    uint32_t face, before, after;
} rim_edge;

/* These are data even where they are constant, as compilers turn constant bounds into branches. */
typedef struct bounds {
    double low, high;
} bounds;

typedef struct cell_axis {
    bounds ends;
    double per_length;
} cell_axis;

struct sn_triangles {
    bounds finite, fraction;

    uint32_t stretch_count; /* 0 in a plane */
    const stretch *stretches;
    double direction[2];
    bounds ends;

    uint32_t face_count, rim_count, cells_across;
    cell_axis axes[2];
    const uint32_t *cells;
    const face *faces;
    const rim_edge *rim;
};

/* NaN gives `low`. */
SN_INLINE double held_within(double value, bounds ends) {
    value = value > ends.low ? value : ends.low;
    return value < ends.high ? value : ends.high;
}

SN_INLINE sn_corners between(const uint32_t points[2], double fraction) {
    const float second = (float)fraction;
    return (sn_corners){{points[0], points[1], points[1]}, {1 - second, second, 0}};
}

/* ---- Finding a position */

SN_INLINE double place_on_line(const sn_triangles *self, double x, double y) {
    return x * self->direction[0] + y * self->direction[1];
}

SN_INLINE sn_corners corners_on_line(const sn_triangles *self, double x, double y) {
    const double place = held_within(place_on_line(self, x, y), self->ends);
    const stretch *found = self->stretches;
    for (uint32_t count = self->stretch_count; count > 1; count -= count / 2) {
        found = found[count / 2].start <= place ? found + count / 2 : found;
    }
    return between(found->points, (place - found->start) * found->per_length);
}

SN_INLINE double fraction_along(const rim_edge *edge, double x, double y) {
    return (x - edge->x) * edge->along_x + (y - edge->y) * edge->along_y;
}

/* From an edge that faces the position, the rim comes nearer to it all the way to the nearest edge. */
static const rim_edge *nearest_edge(const sn_triangles *self, const rim_edge *edge, double x, double y) {
    const bool goes_back = fraction_along(edge, x, y) < 0;
    for (uint32_t left = self->rim_count; left > 0; left--) {
        const double fraction = fraction_along(edge, x, y);
        if (goes_back ? fraction >= 0 : fraction <= 1) {
            break;
        }
        edge = &self->rim[goes_back ? edge->before : edge->after];
    }
    return edge;
}

/* Twice the area between a side and the position: exactly 0 on the side, and below 0 beyond it. */
SN_INLINE double area_at(const face *f, int from, int to, double x, double y) {
    return (f->x[from] - x) * (f->y[to] - f->y[from]) - (f->y[from] - y) * (f->x[to] - f->x[from]);
}

/* Gives the face that holds the position, or RIM and an edge that faces it. */
static uint32_t walk(const sn_triangles *self, uint32_t at, double x, double y) {
    uint32_t last = at;
    for (uint32_t left = self->face_count; left > 0 && !(at & RIM); left--) {
        const face *f = &self->faces[at];
        uint32_t next = at;
        for (int side = 0; side < 3; side++) {
            const uint32_t beyond = f->triangle.neighbours[side];
            if (beyond != last && (next == at || next & RIM) &&
                area_at(f, (side + 1) % 3, (side + 2) % 3, x, y) < 0) {
                next = beyond;
            }
        }
        if (next == at) {
            break;
        }
        last = at;
        at = next;
    }
    return at & RIM ? at : self->faces[at].stand_in;
}

SN_INLINE sn_corners shares_of(const face *f, double a, double b, double c) {
    const double per_area = 1 / (a + b + c);
    const uint32_t *points = f->triangle.points;
    return (sn_corners){{points[0], points[1], points[2]},
                        {(float)(a * per_area), (float)(b * per_area), (float)(c * per_area)}};
}

SN_INLINE double at_least_0(double value) {
    return (value + fabs(value)) / 2;
}

static sn_corners corners_from(const sn_triangles *self, uint32_t start, double x, double y) {
    const uint32_t found = walk(self, start, x, y);
    if (found & RIM) {
        const rim_edge *edge = nearest_edge(self, &self->rim[found & ~RIM], x, y);
        return between(edge->points, held_within(fraction_along(edge, x, y), self->fraction));
    }
    const face *f = &self->faces[found];
    const double a = at_least_0(area_at(f, 1, 2, x, y));
    const double b = at_least_0(area_at(f, 2, 0, x, y));
    const double c = at_least_0(area_at(f, 0, 1, x, y));
    return a + b + c > 0 ? shares_of(f, a, b, c) : between(f->triangle.points, 0);
}

SN_INLINE uint32_t cell_along(const sn_triangles *self, int axis, double value) {
    const cell_axis *cells = &self->axes[axis];
    return (uint32_t)((held_within(value, cells->ends) - cells->ends.low) * cells->per_length);
}

SN_INLINE sn_corners corners_in_plane(const sn_triangles *self, double x, double y) {
    const uint32_t start = self->cells[cell_along(self, 1, y) * self->cells_across + cell_along(self, 0, x)];
    const face *f = &self->faces[start];
    const double a = area_at(f, 1, 2, x, y);
    const double b = area_at(f, 2, 0, x, y);
    const double c = area_at(f, 0, 1, x, y);
    if (SN_LIKELY((a >= 0) & (b >= 0) & (c >= 0) & (a + b + c > 0))) {
        return shares_of(f, a, b, c);
    }
    return corners_from(self, start, x, y);
}

sn_corners sn_corners_at(const sn_triangles *triangles, float x, float y) {
    const double finite_x = held_within(x, triangles->finite);
    const double finite_y = held_within(y, triangles->finite);
    return triangles->stretch_count > 0 ? corners_on_line(triangles, finite_x, finite_y)
                                        : corners_in_plane(triangles, finite_x, finite_y);
}

/* ---- Lines */

typedef struct point_set {
    const float (*at)[2];
    uint32_t count;
    uint32_t least[2], greatest[2]; /* the points at the ends of each axis */
} point_set;

static double extent_of(const point_set *points, int axis) {
    return (double)points->at[points->greatest[axis]][axis] - points->at[points->least[axis]][axis];
}

static double rounding_on(const point_set *points, int axis) {
    return ROUNDING * fmaxf(-points->at[points->least[axis]][axis], points->at[points->greatest[axis]][axis]);
}

/* Whether `middle` is between `a` and `b`, give or take so much on each axis. */
static bool is_on_line(const float *a, const float *middle, const float *b, const double slack[2]) {
    double along[2];
    double offset[2];

    for (int axis = 0; axis < 2; axis++) {
        along[axis] = (double)b[axis] - a[axis];
        offset[axis] = (double)middle[axis] - a[axis];
    }
    const double area = fabs(along[0] * offset[1] - along[1] * offset[0]);
    const double squared = along[0] * along[0] + along[1] * along[1];
    const double reach = along[0] * offset[0] + along[1] * offset[1];
    const double allowed = fabs(along[0]) * slack[1] + fabs(along[1]) * slack[0];
    /* A sharp bend is meant, however small it is. */
    return area == 0 || (area <= allowed && area <= 0.01 * fmin(reach, squared - reach));
}

static int by_start(const void *first, const void *second) {
    const stretch *a = first;
    const stretch *b = second;
    if (a->start != b->start) {
        return a->start > b->start ? 1 : -1;
    }
    return (a->points[0] > b->points[0]) - (a->points[0] < b->points[0]);
}

/* False if the points stray from a line, or two have one place along it. The line is laid all the same. */
static bool lay_line(sn_triangles *self, const point_set *points, sn_arena *arena) {
    const int axis = extent_of(points, 1) > extent_of(points, 0);
    const float *first = points->at[points->least[axis]];
    const float *last = points->at[points->greatest[axis]];
    self->direction[axis] = 1;
    self->direction[!axis] =
        first == last ? 0 : ((double)last[!axis] - first[!axis]) / extent_of(points, axis);

    double slack[2] = {0};
    slack[!axis] = WRITING * extent_of(points, !axis) + rounding_on(points, 0) + rounding_on(points, 1);
    bool is_line = true;
    stretch *stretches = SN_NEW(arena, stretch, points->count);
    for (uint32_t i = 0; i < points->count; i++) {
        stretches[i] = (stretch){place_on_line(self, points->at[i][0], points->at[i][1]), 0, {i, i}};
        is_line &= is_on_line(first, points->at[i], last, slack);
    }
    qsort(stretches, points->count, sizeof *stretches, by_start);
    for (uint32_t i = 0; i + 1 < points->count; i++) {
        const double length = stretches[i + 1].start - stretches[i].start;
        stretches[i].per_length = length > 0 ? 1 / length : 0;
        stretches[i].points[1] = stretches[i + 1].points[0];
        is_line &= length > 0;
    }
    self->ends = (bounds){stretches[0].start, stretches[points->count - 1].start};
    self->stretches = stretches;
    self->stretch_count = points->count > 1 ? points->count - 1 : 1;
    return is_line;
}

/* ---- Planes */

/* Rounding may put a point of the hull just inside it. The sliver between would hide that point from all
 * positions outside, so the rim runs under it. Gives, per triangle, 1 + the point that it hides, or 0. */
static const uint32_t *find_slivers(sn_triangle_list list, const point_set *points, sn_arena *scratch) {
    const double slack[] = {rounding_on(points, 0), rounding_on(points, 1)};
    uint32_t *hidden = SN_NEW(scratch, uint32_t, list.count);
    bool *is_on_rim = SN_NEW(scratch, bool, points->count);
    uint32_t *open_sides = SN_NEW(scratch, uint32_t, 3 * (uint64_t)list.count);
    uint32_t open_count = 0;
    for (uint32_t side = 0; side < 3 * list.count; side++) {
        if (list.items[side / 3].neighbours[side % 3] == SN_NO_TRIANGLE) {
            is_on_rim[list.items[side / 3].points[(side + 1) % 3]] = true;
            open_sides[open_count++] = side;
        }
    }
    while (open_count > 0) {
        const uint32_t side = open_sides[--open_count];
        const sn_triangle *outer = &list.items[side / 3];
        const uint32_t middle = outer->points[side % 3];
        if (is_on_rim[middle] || !is_on_line(points->at[outer->points[(side + 1) % 3]], points->at[middle],
                                             points->at[outer->points[(side + 2) % 3]], slack)) {
            continue;
        }
        is_on_rim[middle] = true;
        hidden[side / 3] = 1 + middle;
        for (uint32_t i = 1; i < 3; i++) {
            const uint32_t inner = outer->neighbours[(side + i) % 3];
            const uint32_t *back = list.items[inner].neighbours;
            open_sides[open_count++] = 3 * inner + (back[1] == side / 3) + 2U * (back[2] == side / 3);
        }
    }
    return hidden;
}

static rim_edge edge_of(const face *faces, uint32_t index, uint32_t side) {
    const face *f = &faces[index];
    const uint32_t from = (side + 1) % 3;
    const uint32_t to = (side + 2) % 3;
    const double x = f->x[to] - f->x[from];
    const double y = f->y[to] - f->y[from];
    return (rim_edge){.x = f->x[from],
                      .y = f->y[from],
                      .along_x = x / (x * x + y * y),
                      .along_y = y / (x * x + y * y),
                      .points = {f->triangle.points[from], f->triangle.points[to]},
                      .face = index};
}

static face *faces_of(sn_triangle_list list, const point_set *points, sn_arena *keep) {
    face *faces = SN_NEW(keep, face, list.count);
    for (uint32_t i = 0; i < list.count; i++) {
        faces[i].triangle = list.items[i];
        for (int corner = 0; corner < 3; corner++) {
            faces[i].x[corner] = points->at[list.items[i].points[corner]][0];
            faces[i].y[corner] = points->at[list.items[i].points[corner]][1];
        }
    }
    return faces;
}

static void lay_faces(sn_triangles *self, sn_triangle_list list, const point_set *points, sn_arena *keep,
                      sn_arena *scratch) {
    face *faces = faces_of(list, points, keep);
    const uint32_t *hidden = find_slivers(list, points, scratch);
    rim_edge *rim = SN_NEW(scratch, rim_edge, points->count);
    uint32_t *leaving = SN_NEW(scratch, uint32_t, points->count); /* per point of the rim, its edge */
    for (uint32_t side = 0; side < 3 * list.count; side++) {
        const uint32_t beyond = list.items[side / 3].neighbours[side % 3];
        if (!hidden[side / 3] && (beyond == SN_NO_TRIANGLE || hidden[beyond])) {
            rim[self->rim_count] = edge_of(faces, side / 3, side % 3);
            leaving[rim[self->rim_count].points[0]] = self->rim_count;
            self->rim_count++;
        }
    }
    for (uint32_t i = 0; i < self->rim_count; i++) {
        rim[i].after = leaving[rim[i].points[1]];
        rim[rim[i].after].before = i;
    }
    for (uint32_t i = 0; i < list.count; i++) {
        sn_triangle *triangle = &faces[i].triangle;
        faces[i].stand_in = hidden[i] ? RIM | leaving[hidden[i] - 1] : i;
        for (int side = 0; side < 3; side++) {
            if (triangle->neighbours[side] == SN_NO_TRIANGLE) {
                triangle->neighbours[side] = RIM | leaving[triangle->points[(side + 1) % 3]];
            }
        }
    }
    self->face_count = list.count;
    self->faces = faces;
    self->rim = SN_COPY(keep, rim_edge, rim, self->rim_count);
}

static bool faces_position(const rim_edge *edge, double x, double y) {
    return (x - edge->x) * edge->along_y > (y - edge->y) * edge->along_x;
}

static void lay_cells(sn_triangles *self, const point_set *points, sn_arena *keep) {
    uint32_t across = FEWEST_CELLS_ACROSS;
    while (across < MOST_CELLS_ACROSS && across * across < 16 * self->face_count) {
        across *= 2;
    }
    for (int axis = 0; axis < 2; axis++) {
        const bounds ends = {points->at[points->least[axis]][axis], points->at[points->greatest[axis]][axis]};
        /* The far end is still within the last cell. */
        self->axes[axis] = (cell_axis){ends, (across - 0.01) / extent_of(points, axis)};
    }
    uint32_t *cells = SN_NEW(keep, uint32_t, across * across);
    const rim_edge *edge = NULL; /* nearest to the last cell, if that is outside */
    uint32_t at = self->rim[0].face;
    for (uint32_t i = 0; i < across * across; i++) {
        /* To and fro, so that each walk starts next to where it ends. */
        const uint32_t row = i / across;
        const uint32_t column = row % 2 == 0 ? i % across : across - 1 - i % across;
        const double x = self->axes[0].ends.low + (column + 0.5) / self->axes[0].per_length;
        const double y = self->axes[1].ends.low + (row + 0.5) / self->axes[1].per_length;
        /* A walk to a position outside may go all along a rim of many thin faces. */
        if (across < MOST_CELLS_ACROSS || !edge || !faces_position(edge, x, y)) {
            at = walk(self, at, x, y);
            edge = at & RIM ? &self->rim[at & ~RIM] : NULL;
        }
        edge = edge ? nearest_edge(self, edge, x, y) : NULL;
        at = edge ? edge->face : at;
        cells[row * across + column] = at;
    }
    self->cells_across = across;
    self->cells = cells;
}

const sn_triangles *sn_triangulate(const float (*points)[2], uint32_t count, sn_arena *keep,
                                   sn_arena *scratch) {
    point_set set = {.at = points, .count = count};
    for (uint32_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 2; axis++) {
            set.least[axis] = points[i][axis] < points[set.least[axis]][axis] ? i : set.least[axis];
            set.greatest[axis] = points[i][axis] > points[set.greatest[axis]][axis] ? i : set.greatest[axis];
        }
    }
    sn_arena *work = sn_arena_child(scratch);
    sn_triangles *self = SN_NEW(keep, sn_triangles, 1);
    const sn_triangle_list list =
        lay_line(self, &set, work) ? (sn_triangle_list){0} : sn_delaunay(points, count, work);
    if (list.count == 0) {
        self->stretches = SN_COPY(keep, stretch, self->stretches, self->stretch_count);
    } else {
        *self = (sn_triangles){0};
        lay_faces(self, list, &set, keep, work);
        lay_cells(self, &set, keep);
    }
    self->finite = (bounds){-FLT_MAX, FLT_MAX};
    self->fraction = (bounds){0, 1};
    sn_arena_free(work);
    return self;
}

const uint32_t *sn_triangle_points(const sn_triangles *triangles, uint32_t index) {
    return index < triangles->face_count ? triangles->faces[index].triangle.points : NULL;
}
