/* Prepares links and targets. Every link becomes straight segments, so that one loop serves them all. */
#include <float.h>
#include <stdlib.h>

#include "animator/stages.h"

void sn_check_link(const sn_preparing *prep, const sn_value *link) {
    const sn_value *curve = &link->items[SN_LINK_CURVE];
    const sn_value *above = &link->items[SN_LINK_ABOVE];
    const sn_value *below = &link->items[SN_LINK_BELOW];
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

/* `segments` holds the points from its second entry on, in order. */
static sn_link join_points(sn_segment *segments, uint32_t count, bool stepped) {
    segments[0] = (sn_segment){segments[1].x, segments[1].y, 0};
    for (sn_segment *point = segments + 1; point <= segments + count; point++) {
        const bool flat = stepped || point == segments + count || point[1].x == point->x;
        point->slope = flat ? 0 : (point[1].y - point->y) / (point[1].x - point->x);
    }
    return (sn_link){.point_count = count, .segments = segments};
}

/* Games set floats, so a point at 0.1 has to be at the float nearest to that for the two to meet. */
static sn_link curve_link(const sn_preparing *prep, const sn_value *curve, bool stepped) {
    sn_segment *segments = SN_NEW(prep->scratch, sn_segment, curve->count + 1);
    for (int32_t i = 0; i < curve->count; i++) {
        const double *point = curve->items[i].numbers;
        segments[i + 1] = (sn_segment){(float)point[0], (float)point[1], i};
    }
    qsort(segments + 1, (size_t)curve->count, sizeof *segments, compare_points);
    return join_points(segments, (uint32_t)curve->count, stepped);
}

static sn_link threshold_link(const sn_preparing *prep, const sn_value *above, const sn_value *below) {
    const double from = above->given ? nextafter(sn_number(above), DBL_MAX) : -FLT_MAX;
    const double to = below->given ? sn_number(below) : 2.0 * FLT_MAX;
    const sn_segment segments[] = {{0, 0, 0}, {from, from < to, 0}, {from < to ? to : from, 0, 0}};
    return (sn_link){.point_count = 2, .segments = SN_COPY(prep->scratch, sn_segment, segments, 3)};
}

static sn_link fraction_link(const sn_preparing *prep, sinew_controller index) {
    const sn_controller *controller = &prep->animator->controllers[index];
    const double span = controller->max - controller->min;
    const sn_segment line = {controller->min, 0, span > 0 ? 1 / span : 0};
    return (sn_link){.segments = SN_COPY(prep->scratch, sn_segment, &line, 1)};
}

static uint32_t plan_link(const sn_preparing *prep, sn_link link, sinew_controller controller) {
    sn_update_plan *plan = &prep->animator->plan;
    link.controller = (uint32_t)controller;
    link.input = sn_new_inputs(prep, 1);
    if (link.repeat > 1 || link.wrap_output || link.point_count > SN_SHORT_LINK_POINTS) {
        link.segments = SN_COPY(prep->keep, sn_segment, link.segments, link.point_count + 1);
        *SN_PUSH(prep->keep, plan->links, plan->link_count) = link;
        return link.input;
    }
    sn_short_link *brief = SN_PUSH(prep->keep, plan->short_links, plan->short_link_count);
    brief->controller = link.controller;
    brief->input = link.input;
    for (uint32_t i = 0; i <= SN_SHORT_LINK_POINTS; i++) {
        brief->segments[i] = i <= link.point_count ? link.segments[i] : (sn_segment){INFINITY, 0, 0};
    }
    return link.input;
}

/* A link costs nothing until a rule reads it. */
static uint32_t link_input(const sn_preparing *prep, sn_value *link) {
    const sn_value *keys = link->items;
    if (link->broken || link->target.input) {
        return link->target.input;
    }
    const sinew_controller controller = keys[SN_LINK_CONTROLLER].index;
    sn_link planned;
    if (keys[SN_LINK_CURVE].given) {
        planned = curve_link(prep, &keys[SN_LINK_CURVE], keys[SN_LINK_INTERPOLATION].index == SN_CURVE_STEP);
    } else if (keys[SN_LINK_ABOVE].given || keys[SN_LINK_BELOW].given) {
        planned = threshold_link(prep, &keys[SN_LINK_ABOVE], &keys[SN_LINK_BELOW]);
    } else {
        planned = fraction_link(prep, controller);
    }
    planned.repeat = keys[SN_LINK_REPEAT].numbers[0];
    planned.wrap_output = sn_flag(&keys[SN_LINK_WRAP_OUTPUT]);
    link->target.input = plan_link(prep, planned, controller);
    return link->target.input;
}

static uint32_t controller_input(const sn_preparing *prep, sinew_controller controller, bool as_quantity) {
    static const sn_segment identity = {0, 0, 1};
    uint32_t *input = &(as_quantity ? prep->quantity_inputs : prep->fraction_inputs)[controller];
    if (!*input) {
        const sn_link link = as_quantity ? (sn_link){.segments = &identity} : fraction_link(prep, controller);
        *input = plan_link(prep, link, controller);
    }
    return *input;
}

static sn_target resolve_factor(sn_preparing *prep, sn_value *factor) {
    if (factor->key == &sn_link_key) {
        sn_resolve(prep, factor);
        return (sn_target){link_input(prep, factor), 1};
    }
    const int32_t link = sn_names_find(&prep->link_names, factor->text);
    if (link != SINEW_NONE) {
        return (sn_target){link_input(prep, &prep->sources->description->items[SN_FILE_LINKS].items[link]),
                           1};
    }
    const sinew_controller controller = sinew_find_controller(prep->animator, factor->text);
    if (controller != SINEW_NONE) {
        return (sn_target){controller_input(prep, controller, factor->key->kind == SN_KIND_QUANTITY), 1};
    }
    if (factor->text && !factor->is_numeral && !sn_names_are_lost(prep, SN_FILE_LINKS) &&
        !sn_names_are_lost(prep, SN_FILE_CONTROLLERS)) {
        sn_suggestion suggestion = {.load = prep->load, .wrong = factor->text};
        sn_suggest_names(&suggestion, &prep->link_names);
        sn_suggest_names(&suggestion, &prep->animator->controller_names);
        sn_report(prep->load, SINEW_ERROR_NAME, factor->place, "there is no link or controller \"%.200s\"%s",
                  factor->text, sn_suggestion_text(&suggestion));
    }
    return (sn_target){SN_INPUT_ONE, sn_number(factor)};
}

static uint32_t product_input(const sn_preparing *prep, uint32_t first, uint32_t second) {
    sn_update_plan *plan = &prep->animator->plan;
    if (first == SN_INPUT_ONE || second == SN_INPUT_ONE) {
        return first == SN_INPUT_ONE ? second : first;
    }
    const uint32_t input = sn_new_inputs(prep, 1);
    *SN_PUSH(prep->keep, plan->products, plan->product_count) = (sn_product){first, second, input};
    return input;
}

void sn_resolve_target(sn_preparing *prep, sn_value *target) {
    sn_target product = {SN_INPUT_ONE, target->given ? 1 : sn_number(target)};
    for (int32_t i = 0; i < target->count; i++) {
        const sn_target factor = resolve_factor(prep, &target->items[i]);
        product.input = product_input(prep, product.input, factor.input);
        product.factor = lanes_clamp(product.factor * factor.factor, -FLT_MAX, FLT_MAX);
    }
    target->target = product;
}
