/* A link's curve, from the engine's 0 to 1 into the units of its source. */
#include <math.h>
#include <stdlib.h>

#include "import/converting.h"

enum { CONSTANT, LINEAR, BEZIER };
static const char *const modes[] = {[CONSTANT] = "constant", [LINEAR] = "linear", [BEZIER] = "bezier", NULL};

/* Small beside a range, and large beside a float's step. */
#define NUDGE 1e-5

typedef struct offset {
    double x, y;
} offset;

typedef struct point {
    double x, y;
    offset in, out;
    int32_t number; /* in the file */
} point;

typedef struct curve {
    sn_arena *arena;
    int mode;
    int32_t count;
    point *points;
} curve;

static void add(curve *shape, point more) {
    *SN_PUSH(shape->arena, shape->points, shape->count) = more;
}

static offset read_place(const sn_xml *parent, const char *name, offset absent) {
    const sn_xml *child = sn_xml_child(parent, name);
    return child ? (offset){sn_xml_as_number(child, sn_xml_attribute(child, "x")),
                            sn_xml_as_number(child, sn_xml_attribute(child, "y"))}
                 : absent;
}

static int compare_points(const void *left, const void *right) {
    const point *a = left;
    const point *b = right;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : a->number - b->number;
}

static bool is_zero(offset handle) {
    return handle.x == 0 && handle.y == 0;
}

static bool has_handles(const curve *shape) {
    for (int32_t i = 0; i + 1 < shape->count; i++) {
        if (!is_zero(shape->points[i].out) || !is_zero(shape->points[i + 1].in)) {
            return true;
        }
    }
    return false;
}

static curve read_curve(sn_arena *arena, const sn_xml *element) {
    curve shape = {.arena = arena, .mode = sn_xml_word(element, "interpolation", modes, BEZIER)};
    for (sn_xml *child = element ? sn_xml_find(element->children, "point") : NULL; child;
         child = sn_xml_find(child->next, "point")) {
        const offset at = read_place(child, "coordinates", (offset){0, 0});
        const offset in = read_place(child, "handle1", at);
        const offset out = read_place(child, "handle2", at);
        add(&shape, (point){at.x,
                            at.y,
                            {fmin(in.x - at.x, 0), in.y - at.y},
                            {fmax(out.x - at.x, 0), out.y - at.y},
                            shape.count});
    }
    if (shape.count == 0) {
        shape.mode = LINEAR;
        add(&shape, (point){.x = 0, .y = 0});
        add(&shape, (point){.x = 1, .y = 1, .number = 1});
    }
    qsort(shape.points, (size_t)shape.count, sizeof(point), compare_points);
    shape.mode = shape.mode == BEZIER && !has_handles(&shape) ? LINEAR : shape.mode;
    return shape;
}

static bool changes_nothing(const curve *shape) {
    const point *at = shape->points;
    return shape->mode == LINEAR && shape->count == 2 && at[0].x == 0 && at[0].y == 0 && at[1].x == 1 &&
           at[1].y == 1;
}

/* ---- A mirrored source runs through the curve backwards, which changes the side that owns a jump. */

static double value_without_handles(const curve *shape, double x) {
    const point *at = shape->points;
    const point *last = at + shape->count - 1;
    while (at < last && at[1].x <= x) {
        at++;
    }
    const bool is_flat = at == last || x < at->x || shape->mode == CONSTANT;
    return is_flat ? at->y : at->y + (at[1].y - at->y) * (x - at->x) / (at[1].x - at->x);
}

/* Repeating gives the value at 0 for both ends of the range, and backwards they are both read at 1. */
static curve closed(const curve *shape, sn_xml *element) {
    curve result = {.arena = shape->arena, .mode = shape->mode};
    const point *last = &shape->points[shape->count - 1];
    while (result.count < shape->count && shape->points[result.count].x < 1) {
        add(&result, shape->points[result.count]);
    }
    const point *next = result.count < shape->count ? &shape->points[result.count] : NULL;
    if (!next && result.count > 0) {
        result.points[result.count - 1].out = (offset){0, 0}; /* it is flat from there on */
    }
    if (shape->mode != CONSTANT) {
        add(&result, next && next->x == 1 ? *next : (point){.x = 1, .y = value_without_handles(shape, 1)});
    }
    add(&result, (point){.x = 1, .y = value_without_handles(shape, 0)});
    if (shape->mode == BEZIER && (shape->points[0].x < 0 || last->x > 1)) {
        sn_xml_warn(element, "the curve goes past 0 or 1, and is only near to the engine's at its ends");
    }
    return result;
}

static curve reversed(const curve *shape) {
    curve result = {.arena = shape->arena, .mode = shape->mode};
    for (int32_t i = shape->count - 1; i >= 0; i--) {
        point at = shape->points[i];
        if (result.count > 0) {
            const double before = shape->points[i + 1].x - NUDGE;
            at.x = shape->mode == CONSTANT ? before : fmin(at.x, before);
        }
        add(&result, (point){.x = at.x, .y = at.y, .in = at.out, .out = at.in});
    }
    return result;
}

/* ---- Writing */

static sn_item *written_point(const curve *shape, int32_t index, sn_curve_input input) {
    const point *at = &shape->points[index];
    const double span = input.to - input.from;
    const double x = input.from * (1 - at->x) + input.to * at->x;
    sn_item *place = sn_pair(shape->arena, fabs(x) < 1e-12 * fabs(span) ? 0 : x, at->y);
    if (shape->mode != BEZIER) {
        return place;
    }
    sn_item *out = sn_object(shape->arena);
    sn_put(out, "at", place);
    if (index > 0) {
        sn_put(out, "in", sn_pair(shape->arena, at->in.x * span, at->in.y));
    }
    if (index + 1 < shape->count) {
        sn_put(out, "out", sn_pair(shape->arena, at->out.x * span, at->out.y));
    }
    return out;
}

void sn_put_curve(sn_item *out, sn_xml *element, sn_curve_input input, sn_old_link *link) {
    curve shape = read_curve(out->arena, sn_xml_child(element, "curve"));
    link->least = link->most = shape.points[0].y;
    for (int32_t i = 1; i < shape.count; i++) {
        link->least = fmin(link->least, shape.points[i].y);
        link->most = fmax(link->most, shape.points[i].y);
    }
    if (input.to < input.from) {
        shape = input.repeats ? closed(&shape, element) : shape;
        shape = reversed(&shape);
    } else if (changes_nothing(&shape)) {
        return;
    }
    if (shape.mode != LINEAR) {
        sn_put_string(out, "interpolation", shape.mode == BEZIER ? "bezier" : "step");
    }
    sn_item *points = sn_put(out, "curve", sn_array(out->arena));
    for (int32_t i = 0; i < shape.count; i++) {
        sn_put(points, NULL, written_point(&shape, i, input));
    }
}
