/* Guibas and Stolfi's divide and conquer, with exact tests. */
#include "animator/delaunay.h"

#include <math.h>
#include <stdlib.h>

#include "math/predicates.h"

#define NO_EDGE UINT32_MAX

typedef struct site {
    float at[2];
    uint32_t point;
    double off_centre;
} site;

/* Edges come in pairs, one for each way. Those that leave a site make a ring. */
typedef struct edge {
    const site *from; /* NULL once it is removed */
    uint32_t counter_clockwise, clockwise;
} edge;

typedef struct graph {
    edge *edges;
    uint32_t edge_count, first_free;
} graph;

/* The edges of a hull that leave its first site counter-clockwise, and its last site clockwise. */
typedef struct hull_ends {
    uint32_t first, last;
} hull_ends;

static uint32_t reverse(uint32_t e) {
    return e ^ 1U;
}

static const site *start_of(const graph *g, uint32_t e) {
    return g->edges[e].from;
}

static const site *end_of(const graph *g, uint32_t e) {
    return g->edges[reverse(e)].from;
}

/* The edge that follows round the face on the left. */
static uint32_t next_on_left(const graph *g, uint32_t e) {
    return g->edges[reverse(e)].clockwise;
}

static int side_of(const graph *g, uint32_t e, const site *s) {
    return sn_orientation(start_of(g, e)->at, end_of(g, e)->at, s->at);
}

/* Joins two rings, or parts one. */
static void splice(const graph *g, uint32_t a, uint32_t b) {
    const uint32_t after_a = g->edges[a].counter_clockwise;
    const uint32_t after_b = g->edges[b].counter_clockwise;
    g->edges[a].counter_clockwise = after_b;
    g->edges[b].counter_clockwise = after_a;
    g->edges[after_b].clockwise = a;
    g->edges[after_a].clockwise = b;
}

static uint32_t add_edge(graph *g, const site *from, const site *to) {
    uint32_t e = g->first_free;
    if (e == NO_EDGE) {
        e = g->edge_count;
        g->edge_count += 2;
    } else {
        g->first_free = g->edges[e].clockwise;
    }
    g->edges[e] = (edge){from, e, e};
    g->edges[reverse(e)] = (edge){to, reverse(e), reverse(e)};
    return e;
}

static void remove_edge(graph *g, uint32_t e) {
    splice(g, e, g->edges[e].clockwise);
    splice(g, reverse(e), g->edges[reverse(e)].clockwise);
    g->edges[e] = g->edges[reverse(e)] = (edge){.clockwise = g->first_free};
    g->first_free = e;
}

/* From the end of `a` to the start of `b`. */
static uint32_t join(graph *g, uint32_t a, uint32_t b) {
    const uint32_t e = add_edge(g, end_of(g, a), start_of(g, b));
    splice(g, e, next_on_left(g, a));
    splice(g, reverse(e), b);
    return e;
}

static bool is_more_central(const site *a, const site *b) {
    return a->off_centre < b->off_centre || (a->off_centre == b->off_centre && a < b);
}

/* Of four sites on one circle, the most central gets the diagonal, so that a grid blends alike to the left
 * and to the right. */
static bool is_in_circle(const site *a, const site *b, const site *c, const site *d) {
    if (d == a || d == b || d == c) {
        return false;
    }
    const int side = sn_circle_side(a->at, b->at, c->at, d->at);
    if (side != 0) {
        return side > 0;
    }
    const site *const corners[] = {a, b, c, a, b};
    int central = is_more_central(b, a) ? 1 : 0;
    central = is_more_central(c, corners[central]) ? 2 : central;
    return is_more_central(d, corners[central]) ||
           sn_orientation(d->at, corners[central + 1]->at, corners[central + 2]->at) < 0;
}

static hull_ends join_few(graph *g, const site *sites, uint32_t count) {
    const uint32_t a = add_edge(g, &sites[0], &sites[1]);
    if (count == 2) {
        return (hull_ends){a, reverse(a)};
    }
    const uint32_t b = add_edge(g, &sites[1], &sites[2]);
    splice(g, reverse(a), b);
    const int side = side_of(g, a, &sites[2]);
    const uint32_t c = side != 0 ? join(g, b, a) : NO_EDGE;
    return side < 0 ? (hull_ends){reverse(c), c} : (hull_ends){a, reverse(b)};
}

static uint32_t turn(const graph *g, uint32_t e, bool clockwise) {
    return clockwise ? g->edges[e].clockwise : g->edges[e].counter_clockwise;
}

/* The edge of one half whose end may make the next triangle on `base`, or NO_EDGE. Those in its way go. */
static uint32_t candidate(graph *g, uint32_t base, bool in_right_half) {
    uint32_t e = turn(g, in_right_half ? base : reverse(base), in_right_half);
    if (side_of(g, base, end_of(g, e)) >= 0) {
        return NO_EDGE;
    }
    while (is_in_circle(end_of(g, base), start_of(g, base), end_of(g, e),
                        end_of(g, turn(g, e, in_right_half)))) {
        const uint32_t next = turn(g, e, in_right_half);
        remove_edge(g, e);
        e = next;
    }
    return side_of(g, base, end_of(g, e)) < 0 ? e : NO_EDGE;
}

/* Fills the gap between two halves, upwards from `base`, which runs from the right one to the left. */
static void stitch(graph *g, uint32_t base) {
    for (;;) {
        const uint32_t left = candidate(g, base, false);
        const uint32_t right = candidate(g, base, true);
        if (left == NO_EDGE && right == NO_EDGE) {
            return;
        }
        const bool takes_right =
            left == NO_EDGE || (right != NO_EDGE && is_in_circle(end_of(g, left), start_of(g, left),
                                                                 start_of(g, right), end_of(g, right)));
        base = takes_right ? join(g, right, reverse(base)) : join(g, reverse(base), reverse(left));
    }
}

static hull_ends join_all(graph *g, const site *sites, uint32_t count) {
    if (count <= 3) {
        return join_few(g, sites, count);
    }
    hull_ends left = join_all(g, sites, count / 2);
    hull_ends right = join_all(g, sites + count / 2, count - count / 2);
    for (;;) {
        if (side_of(g, left.last, start_of(g, right.first)) > 0) {
            left.last = next_on_left(g, left.last);
        } else if (side_of(g, right.first, start_of(g, left.last)) < 0) {
            right.first = g->edges[reverse(right.first)].counter_clockwise;
        } else {
            break;
        }
    }
    const uint32_t base = join(g, reverse(right.first), left.last);
    const hull_ends ends = {end_of(g, base) == start_of(g, left.first) ? reverse(base) : left.first,
                            start_of(g, base) == start_of(g, right.last) ? base : right.last};
    stitch(g, base);
    return ends;
}

static int by_x_then_y(const void *first, const void *second) {
    const float *a = ((const site *)first)->at;
    const float *b = ((const site *)second)->at;
    const int axis = a[0] == b[0];
    return (a[axis] > b[axis]) - (a[axis] < b[axis]);
}

static const site *sorted_sites(const float (*points)[2], uint32_t count, sn_arena *arena) {
    site *sites = SN_NEW(arena, site, count);
    for (uint32_t i = 0; i < count; i++) {
        sites[i] = (site){{points[i][0], points[i][1]}, i, 0};
    }
    qsort(sites, count, sizeof *sites, by_x_then_y);
    for (int axis = 0; axis < 2; axis++) {
        double sum = 0;
        for (uint32_t i = 0; i < count; i++) {
            sum += sites[i].at[axis];
        }
        for (uint32_t i = 0; i < count; i++) {
            sites[i].off_centre += fabs(sites[i].at[axis] - sum / count);
        }
    }
    return sites;
}

static sn_triangle_list list_triangles(const graph *g, sn_arena *arena) {
    sn_triangle_list list = {.items = SN_NEW(arena, sn_triangle, g->edge_count / 3)};
    uint32_t *on_left = SN_NEW(arena, uint32_t, g->edge_count); /* counts from 1 */
    for (uint32_t e = 0; e < g->edge_count; e++) {
        if (!start_of(g, e) || on_left[e] || side_of(g, e, end_of(g, next_on_left(g, e))) <= 0) {
            continue;
        }
        sn_triangle *triangle = &list.items[list.count++];
        for (uint32_t i = 0, side = e; i < 3; i++, side = next_on_left(g, side)) {
            on_left[side] = list.count;
            triangle->points[(i + 1) % 3] = start_of(g, side)->point;
            triangle->neighbours[i] = reverse(side);
        }
    }
    for (uint32_t i = 0; i < 3 * list.count; i++) {
        uint32_t *neighbour = &list.items[i / 3].neighbours[i % 3];
        *neighbour = on_left[*neighbour] ? on_left[*neighbour] - 1 : SN_NO_TRIANGLE;
    }
    return list;
}

sn_triangle_list sn_delaunay(const float (*points)[2], uint32_t count, sn_arena *arena) {
    graph g = {.edges = SN_NEW(arena, edge, 6 * (uint64_t)count), .first_free = NO_EDGE};
    join_all(&g, sorted_sites(points, count, arena), count);
    return list_triangles(&g, arena);
}
