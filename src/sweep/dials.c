/* Lists what a game can turn, and for each the values at which links and blend spaces bend or break. */
#include <float.h>
#include <stdlib.h>

#include "animator/curves.h"
#include "animator/machines.h"
#include "sweep/survey.h"

enum { EVEN_STEPS = 16, MOST_REPEATS = 8, BEND_STEPS = 32 };

/* A cliff is at most this share of its controller's range wide, and this share of its curve high. */
#define CLIFF_WIDTH 0.01001
#define CLIFF_HEIGHT 0.2

/* A curved one leads in and out gently, so it has to be higher. */
#define BENT_CLIFF_HEIGHT 0.25

int32_t sn_dial_of(const sn_sweeping *sweep, sinew_controller controller) {
    const int32_t leader = controller != SINEW_NONE ? sweep->dials[controller].leader : SINEW_NONE;
    return leader != SINEW_NONE && sweep->dials[leader].stop_count > 0 ? leader : SINEW_NONE;
}

static double rescaled(const sn_sweeping *sweep, double value, sinew_controller from, sinew_controller to) {
    const sn_controller *source = &sweep->animator->controllers[from];
    const sn_controller *target = &sweep->animator->controllers[to];
    const double place = source->max > source->min ? (value - source->min) / (source->max - source->min) : 0;
    return from == to ? value : (float)(target->min + place * (target->max - target->min));
}

double sn_controller_value(const sn_sweeping *sweep, const sn_setting *setting, sinew_controller controller) {
    const int32_t leader = sweep->dials[controller].leader;
    return rescaled(sweep, setting->values[leader], leader, controller);
}

void sn_link_bounds(const sn_link *link, double bounds[2]) {
    bounds[0] = fminf(sn_curve_at(link, link->min), sn_curve_at(link, link->max));
    bounds[1] = fmaxf(sn_curve_at(link, link->min), sn_curve_at(link, link->max));
    for (uint32_t i = 1; i <= link->point_count; i++) {
        double at[3] = {link->segments[i].x};
        const bool bends = link->bends && i < link->point_count;
        const int count = 1 + (bends ? sn_bend_turns(&link->segments[i], &link->bends[i - 1], at + 1) : 0);
        for (int k = 0; k < count; k++) {
            const bool is_inside = at[k] >= link->min && at[k] <= link->max;
            const double y = k == 0 ? link->segments[i].y : sn_curve_at(link, at[k]);
            bounds[0] = is_inside ? fmin(bounds[0], y) : bounds[0];
            bounds[1] = is_inside ? fmax(bounds[1], y) : bounds[1];
        }
    }
}

static void add_stop(const sn_sweeping *sweep, sn_dial *dial, double value) {
    *SN_PUSH(sweep->arena, dial->stops, dial->stop_count) = (float)fmin(fmax(value, dial->min), dial->top);
}

/* With the values just beside it, as a link may jump there. */
static void add_break(const sn_sweeping *sweep, sinew_controller controller, double value) {
    const int32_t leader = sweep->dials[controller].leader;
    sn_dial *dial = &sweep->dials[leader];
    for (int side = -1; side <= 1; side++) {
        add_stop(sweep, dial, rescaled(sweep, value, controller, leader) + side * (double)dial->hair);
    }
}

static bool is_clock(const sinew_controller_info *info) {
    return info->feed && sn_same_word(info->feed, "time");
}

/* A clock's range says nothing of its pace, so there a cliff also has to pass within two frames. Other
 * controllers may count seconds too, so a twentieth of a unit needs a narrower share. */
static double cliff_width(const sn_sweeping *sweep, sinew_controller controller) {
    const sinew_controller_info *info = &sweep->animator->controller_infos[sweep->dials[controller].leader];
    const sn_controller *own = &sweep->animator->controllers[controller];
    const double span = (double)info->max - info->min;
    const double share = is_clock(info) ? 2 * SN_FRAME_SECONDS / span : fmax(0.05 / span, CLIFF_WIDTH / 2);
    return (own->max - own->min) * fmin(share, CLIFF_WIDTH);
}

static void add_cliff(const sn_sweeping *sweep, sinew_controller controller, double from, double to) {
    const int32_t leader = sweep->dials[controller].leader;
    sn_dial *dial = &sweep->dials[leader];
    const sn_cliff cliff = {(float)fmax(rescaled(sweep, from, controller, leader), dial->min),
                            (float)fmin(rescaled(sweep, to, controller, leader), dial->top)};
    if (cliff.to > cliff.from) {
        *SN_PUSH(sweep->arena, dial->cliffs, dial->cliff_count) = cliff;
    }
}

/* The source at which a link is at `x` of its curve, in one of its repeats. */
static double source_at(const sn_link *link, double x, int lap) {
    return link->repeat > 1 ? link->min + (x - link->min + lap * (link->max - link->min)) / link->repeat : x;
}

/* Halves its way to where a bend is steepest, and gives a stretch around that. */
static void steepest_stretch(const sn_link *link, double width, double stretch[2]) {
    const double from = stretch[0];
    const double to = stretch[1];
    double most = -1;
    double start = from;
    for (int i = 0; i < BEND_STEPS; i++) {
        const double x = from + (to - from) * i / BEND_STEPS;
        const double rise = fabsf(sn_curve_at(link, x + (to - from) / BEND_STEPS) - sn_curve_at(link, x));
        start = rise > most ? x : start;
        most = fmax(most, rise);
    }
    double end = start + (to - from) / BEND_STEPS;
    for (int i = 0; i < 8; i++) {
        const double middle = (start + end) / 2;
        const float y = sn_curve_at(link, middle);
        *(fabsf(y - sn_curve_at(link, start)) > fabsf(sn_curve_at(link, end) - y) ? &end : &start) = middle;
    }
    stretch[0] = fmax(from, start - width / 2);
    stretch[1] = fmin(to, stretch[0] + width);
}

static void add_link_cliffs(const sn_sweeping *sweep, const sn_link_info *info) {
    const sn_link *link = &info->shape;
    const double width = cliff_width(sweep, info->controller);
    double bounds[2];
    sn_link_bounds(link, bounds);
    if (link->point_count == 0 && link->max - link->min <= width) {
        add_cliff(sweep, info->controller, link->min, source_at(link, link->max, 0));
    }
    for (uint32_t i = 1; i < link->point_count; i++) {
        double stretch[2] = {link->segments[i].x, link->segments[i + 1].x};
        const bool is_bent = link->bends && stretch[1] - stretch[0] > width;
        if (is_bent) {
            steepest_stretch(link, width * 0.999, stretch);
        }
        const double rise = fabsf(sn_curve_at(link, stretch[1]) - sn_curve_at(link, stretch[0]));
        if (stretch[1] - stretch[0] <= width &&
            rise >= (is_bent ? BENT_CLIFF_HEIGHT : CLIFF_HEIGHT) * (bounds[1] - bounds[0])) {
            add_cliff(sweep, info->controller, source_at(link, stretch[0], 0),
                      source_at(link, stretch[1], 0));
        }
    }
}

static void add_link_breaks(const sn_sweeping *sweep, const sn_link_info *info) {
    const sn_link *link = &info->shape;
    add_break(sweep, info->controller, link->max);
    for (int lap = 0; lap < MOST_REPEATS && (lap == 0 || lap < link->repeat); lap++) {
        add_break(sweep, info->controller, source_at(link, link->min, lap));
        for (uint32_t i = 1; i <= link->point_count; i++) {
            add_break(sweep, info->controller, source_at(link, link->segments[i].x, lap));
        }
    }
}

static int compare_floats(const void *left, const void *right) {
    const float a = *(const float *)left;
    const float b = *(const float *)right;
    return (a > b) - (a < b);
}

/* For an axis that is a controller's value, times any constant. */
static void add_point_breaks(const sn_sweeping *sweep, const sn_value *points, const sn_use *use, int axis) {
    const double factor = use->target->target.factor;
    float *places = SN_NEW(sweep->arena, float, points->count);
    for (int32_t i = 0; i < points->count && factor != 0; i++) {
        places[i] = (float)fmin(fmax(points->items[i].items->numbers[axis] / factor, -FLT_MAX), FLT_MAX);
        add_break(sweep, use->controller, places[i]);
    }
    qsort(places, (size_t)points->count, sizeof *places, compare_floats);
    for (int32_t i = 1; i < points->count; i++) {
        if ((double)places[i] - places[i - 1] <= cliff_width(sweep, use->controller)) {
            add_cliff(sweep, use->controller, places[i - 1], places[i]);
        }
    }
}

/* Sorts them, and adds one halfway wherever a link or a blend space has room to do something else. */
static void order_stops(const sn_sweeping *sweep, sn_dial *dial) {
    const int32_t count = dial->stop_count;
    const float *given = dial->stops;
    qsort(dial->stops, (size_t)count, sizeof *dial->stops, compare_floats);
    dial->stops = NULL;
    dial->stop_count = 0;
    for (int32_t i = 0; i < count; i++) {
        const double gap = i > 0 ? (double)given[i] - given[i - 1] : 0;
        if (gap > 4.0 * dial->hair) {
            add_stop(sweep, dial, given[i] - gap / 2);
        }
        if (i == 0 || gap > 0) {
            add_stop(sweep, dial, given[i]);
        }
    }
}

static void open_controller(const sn_sweeping *sweep, sinew_controller index) {
    const sinew_animator *animator = sweep->animator;
    const sinew_controller_info *info = &animator->controller_infos[index];
    sn_dial *dial = &sweep->dials[index];
    dial->min = info->min;
    dial->top = info->wrap ? nextafterf(info->max, info->min) : info->max;
    dial->hair = fmaxf(fmaxf(fabsf(info->min), fabsf(info->max)) / (1 << 21), FLT_MIN);
    sweep->first.values[index] = info->value;
    if (dial->leader != index || info->frozen || !(info->max > info->min) ||
        (index >= animator->controller_count && !is_clock(info))) {
        return;
    }
    dial->is_continuous = !info->trigger;
    for (int i = 0; i <= EVEN_STEPS / 2; i++) {
        add_stop(sweep, dial, info->min + ((double)info->max - info->min) * i * 2 / EVEN_STEPS);
    }
}

/* Lists the dials that a rule's own weight reads, and those that choose among its branches. */
static void add_dials(const sn_sweeping *sweep, int32_t rule, sn_list *dials) {
    const sn_swept_rule *own = &sweep->rules[rule];
    const sinew_machine machine = sweep->inspected->rules[rule].machine;
    for (const sn_use *use = own->uses; use < SN_END(own->uses, own->use_count); use++) {
        const bool is_axis = use->target == own->axes[0] || use->target == own->axes[1];
        if (is_axis || use->target == sn_weight_of(sweep, rule)) {
            sn_add_once(sweep, dials, sn_dial_of(sweep, use->controller));
        }
    }
    if (machine != SINEW_NONE) {
        sn_add_once(sweep, dials, sweep->first_machine + machine);
    }
}

static void survey_rule(const sn_sweeping *sweep, int32_t rule) {
    const sn_rule_info *rules = sweep->inspected->rules;
    sn_swept_rule *own = &sweep->rules[rule];
    for (int32_t at = rule; at != SINEW_NONE; at = rules[at].parent) {
        add_dials(sweep, at, &own->dials);
    }
    for (int32_t i = 0; i < own->dials.count && sn_is_coverer(sweep, rule); i++) {
        sn_list *coverers = &sweep->dials[own->dials.items[i]].coverers;
        *SN_PUSH(sweep->arena, coverers->items, coverers->count) = rule;
    }
    for (int32_t i = 0; i < own->use_count && sn_is_type(sweep, rule, "blend_space"); i++) {
        const sn_use *use = &own->uses[i];
        const int axis = use->target == own->axes[1];
        if (use->target == own->axes[axis] && !use->link &&
            sn_dial_of(sweep, use->controller) != SINEW_NONE) {
            add_point_breaks(sweep, sn_given_key(sweep, rule, "points"), use, axis);
        }
    }
}

void sn_survey_dials(sn_sweeping *sweep) {
    const sn_update_plan *plan = &sweep->animator->plan;
    const sn_inspected *inspected = sweep->inspected;
    sweep->first_machine = sweep->animator->all_controller_count;
    sweep->dial_count = sweep->first_machine + (plan->playing ? (int32_t)plan->playing->machine_count : 0);
    sweep->dials = SN_NEW(sweep->arena, sn_dial, sweep->dial_count);
    sweep->first = (sn_setting){SN_NEW(sweep->arena, float, sweep->dial_count), .detail = SINEW_FULL_DETAIL,
                                .filled = SINEW_NONE};
    for (int32_t i = 0; i < sweep->dial_count; i++) {
        sweep->dials[i].leader = i;
    }
    for (uint32_t i = 0; i < plan->connection_count; i++) {
        sweep->dials[plan->connections[i].to].leader = sweep->dials[plan->connections[i].from].leader;
    }
    for (sinew_controller i = 0; i < sweep->first_machine; i++) {
        open_controller(sweep, i);
    }
    for (const sn_link_info *link = inspected->links; link < SN_END(inspected->links, inspected->link_count);
         link++) {
        if (link->is_used && sn_dial_of(sweep, link->controller) != SINEW_NONE) {
            add_link_breaks(sweep, link);
            add_link_cliffs(sweep, link);
        }
    }
    for (int32_t rule = 0; rule < inspected->rule_count; rule++) {
        survey_rule(sweep, rule);
    }
    for (sinew_controller i = 0; i < sweep->first_machine; i++) {
        if (sweep->dials[i].stop_count > 0) {
            order_stops(sweep, &sweep->dials[i]);
        }
    }
}

void sn_add_read_dials(const sn_sweeping *sweep, int32_t rule, sn_list *dials) {
    const sn_swept_rule *own = &sweep->rules[rule];
    const sinew_machine machine = sweep->inspected->rules[rule].machine;
    for (int32_t i = 0; i < own->use_count; i++) {
        sn_add_once(sweep, dials, sn_dial_of(sweep, own->uses[i].controller));
    }
    sn_add_once(sweep, dials, machine != SINEW_NONE ? sweep->first_machine + machine : SINEW_NONE);
}
