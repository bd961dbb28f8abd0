/* Checks a link's keys, and turns its curve, thresholds or range into segments. */
#include <float.h>
#include <stdlib.h>

#include "animator/stages.h"

static bool is_written(const sn_value *key) {
    return key->given || key->broken;
}

static void check_source(const sn_preparing *prep, const sn_value *link) {
    const sn_value *keys = link->items;
    const sn_value *source = NULL;
    for (const sn_value *key = &keys[SN_LINK_CONTROLLER]; key <= &keys[SN_LINK_MORPH]; key++) {
        if (key->given && source && source->given) {
            sn_report(prep->load, SINEW_ERROR_VALUE, key->place, "a link with a \"%s\" cannot have this too",
                      source->key->name);
            return;
        }
        source = is_written(key) ? key : source;
    }
    if (!source && !link->broken) {
        sn_report(prep->load, SINEW_ERROR_VALUE, link->place,
                  "\"controller\" is missing; a link reads that, a \"state\", a \"bone\" or a \"morph\"");
    } else if (keys[SN_LINK_BONE].given && !is_written(&keys[SN_LINK_COMPONENT])) {
        sn_report(prep->load, SINEW_ERROR_VALUE, link->place,
                  "\"component\" is missing, which says what to read of the bone, such as \"rotation_x\"");
    } else if (source && keys[SN_LINK_COMPONENT].given && !is_written(&keys[SN_LINK_BONE])) {
        sn_report(prep->load, SINEW_ERROR_VALUE, keys[SN_LINK_COMPONENT].place,
                  "only a link with a \"bone\" can have this");
    } else if (source && source >= &keys[SN_LINK_BONE] && keys[SN_LINK_REPEAT].numbers[0] > 1 &&
               !is_written(&keys[SN_LINK_RANGE])) {
        sn_report(prep->load, SINEW_ERROR_VALUE, keys[SN_LINK_REPEAT].place,
                  "needs a \"range\" to repeat over");
    }
}

static void check_handles(const sn_preparing *prep, const sn_value *curve, const sn_value *interpolation) {
    if (interpolation->broken || interpolation->index == SN_CURVE_BEZIER) {
        return;
    }
    for (int32_t i = 0; i < curve->count; i++) {
        const sn_value *keys = curve->items[i].items;
        if (keys[SN_POINT_IN].given || keys[SN_POINT_OUT].given) {
            sn_report(prep->load, SINEW_WARNING, curve->items[i].place,
                      "handles have no effect, as \"interpolation\" is not \"bezier\"");
            return;
        }
    }
}

void sn_check_link(const sn_preparing *prep, const sn_value *link) {
    const sn_value *curve = &link->items[SN_LINK_CURVE];
    const sn_value *above = &link->items[SN_LINK_ABOVE];
    const sn_value *below = &link->items[SN_LINK_BELOW];
    check_source(prep, link);
    check_handles(prep, curve, &link->items[SN_LINK_INTERPOLATION]);
    if (curve->given && (above->given || below->given)) {
        sn_report(prep->load, SINEW_ERROR_VALUE, above->given ? above->place : below->place,
                  "a link with a \"curve\" cannot have this too");
    } else if (curve->given && !curve->broken && curve->count == 0) {
        sn_report(prep->load, SINEW_ERROR_VALUE, curve->place, "a curve needs at least one point");
    }
}

/* While points are sorted, a segment's slope holds its place in the file. */
static int compare_points(const void *left, const void *right) {
    const sn_segment *a = left;
    const sn_segment *b = right;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->slope > b->slope) - (a->slope < b->slope);
}

/* Handles that point backwards or overlap would give one x two results, so they are set upright or shortened.
 */
static sn_bend bend_between(const sn_segment *from, const sn_value *out, const sn_value *in) {
    const double width = from[1].x - from->x;
    if (width == 0) {
        return (sn_bend){{0, 0}, {0, 0}};
    }
    const double leaving = out->given ? fmax(out->numbers[0], 0) / width : 1.0 / 3;
    const double arriving = in->given ? fmax(-in->numbers[0], 0) / width : 1.0 / 3;
    const double fit = leaving + arriving > 1 ? 1 / (leaving + arriving) : 1;
    return (sn_bend){{leaving * fit, 1 - arriving * fit},
                     {out->numbers[1] * fit, from[1].y - from->y + in->numbers[1] * fit}};
}

static const sn_bend *bends_of(const sn_preparing *prep, const sn_value *curve, const sn_segment *sorted) {
    sn_bend *bends = SN_NEW(prep->keep, sn_bend, curve->count);
    for (int32_t i = 0; i + 1 < curve->count; i++) {
        bends[i] = bend_between(&sorted[i], &curve->items[(int32_t)sorted[i].slope].items[SN_POINT_OUT],
                                &curve->items[(int32_t)sorted[i + 1].slope].items[SN_POINT_IN]);
    }
    return bends;
}

/* `segments` holds the points from its second entry on, in order. */
static void join_points(sn_segment *segments, uint32_t count, bool stepped) {
    segments[0] = (sn_segment){segments[1].x, segments[1].y, 0};
    for (sn_segment *point = segments + 1; point <= segments + count; point++) {
        const bool flat = stepped || point == segments + count || point[1].x == point->x;
        point->slope = flat ? 0 : (point[1].y - point->y) / (point[1].x - point->x);
    }
}

/* Games set floats, so a point at 0.1 has to be at the float nearest to that for the two to meet. */
sn_link sn_curve_link(const sn_preparing *prep, const sn_value *curve, int32_t interpolation) {
    sn_segment *segments = SN_NEW(prep->scratch, sn_segment, curve->count + 1);
    for (int32_t i = 0; i < curve->count; i++) {
        const double *point = curve->items[i].items[SN_POINT_AT].numbers;
        segments[i + 1] = (sn_segment){(float)point[0], (float)point[1], i};
    }
    qsort(segments + 1, (size_t)curve->count, sizeof *segments, compare_points);
    const sn_link link = {.point_count = (uint32_t)curve->count,
                          .segments = segments,
                          .bends =
                              interpolation == SN_CURVE_BEZIER ? bends_of(prep, curve, segments + 1) : NULL};
    join_points(segments, link.point_count, interpolation == SN_CURVE_STEP);
    return link;
}

static sn_link threshold_link(const sn_preparing *prep, const sn_value *above, const sn_value *below) {
    const double from = above->given ? nextafter(sn_number(above), DBL_MAX) : -FLT_MAX;
    const double to = below->given ? sn_number(below) : 2.0 * FLT_MAX;
    const sn_segment segments[] = {{0, 0, 0}, {from, from < to, 0}, {from < to ? to : from, 0, 0}};
    return (sn_link){.point_count = 2, .segments = SN_COPY(prep->scratch, sn_segment, segments, 3)};
}

sn_link sn_plain_link(const sn_preparing *prep, double min, double max, bool as_fraction) {
    const sn_segment line =
        as_fraction ? (sn_segment){min, 0, max > min ? 1 / (max - min) : 0} : (sn_segment){0, 0, 1};
    return (sn_link){.min = min, .max = max, .segments = SN_COPY(prep->scratch, sn_segment, &line, 1)};
}

sn_link sn_shape_link(const sn_preparing *prep, const sn_value *keys, const sn_controller *controller) {
    const sn_value *range = &keys[SN_LINK_RANGE];
    double min = controller ? controller->min : -FLT_MAX;
    double max = controller ? controller->max : FLT_MAX;
    if (range->given) {
        min = range->numbers[0];
        max = range->numbers[1];
    }
    sn_link link;
    if (keys[SN_LINK_CURVE].given) {
        link = sn_curve_link(prep, &keys[SN_LINK_CURVE], keys[SN_LINK_INTERPOLATION].index);
    } else if (keys[SN_LINK_ABOVE].given || keys[SN_LINK_BELOW].given) {
        link = threshold_link(prep, &keys[SN_LINK_ABOVE], &keys[SN_LINK_BELOW]);
    } else {
        link = sn_plain_link(prep, min, max, controller || range->given);
    }
    link.min = min;
    link.max = max;
    link.repeat = keys[SN_LINK_REPEAT].numbers[0];
    link.wrap_output = sn_flag(&keys[SN_LINK_WRAP_OUTPUT]);
    return link;
}
