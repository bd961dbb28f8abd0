/* Travel goes round a controller's range, then round the link's repeats, then over the stretches of its
 * curve. Where the result leaps, as it does at a wrap, it lands without passing anything. */
#include "animator/routes.h"

#include "animator/controllers.h"
#include "animator/curves.h"
#include "animator/phases.h"
#include "animator/stages.h"

typedef struct trip {
    sn_journey *journey;
    const sn_player *player;
    const double *numbers;
    float result; /* of the link, so far */
} trip;

/* In seconds, as a leg that starts at the clip's start. */
static sn_leg spot_of(const trip *self, float result) {
    const sn_route *route = self->player->route;
    const double laps = route->link.wrap_output ? floor((double)result) : 0;
    const double fraction =
        route->link.wrap_output ? result - laps : lanes_clamp(result * route->factor, 0, 1);
    sn_leg spot = self->player->member ? sn_member_at_fraction(self->player->member, self->numbers, fraction)
                                       : (sn_leg){0, fraction * self->journey->duration, 0};
    spot.laps += laps;
    return spot;
}

static void leap_to(trip *self, float result, double moment) {
    if (result == self->result) {
        return;
    }
    sn_journey *journey = self->journey;
    const double to = spot_of(self, result).to;
    const double gap = fabs(to - spot_of(self, self->result).to);
    const bool is_across = gap > journey->duration - SN_NEARLY;
    journey->wrapped |= gap > journey->duration / 2;
    if (gap > SN_NEARLY && !(journey->loops && is_across)) {
        sn_land(journey, to, moment);
    }
    self->result = result;
}

static void go_to(trip *self, float result, sn_moments moments) {
    const sn_leg from = spot_of(self, self->result);
    const sn_leg to = spot_of(self, result);
    sn_pass(self->journey, (sn_leg){from.to, to.to, to.laps - from.laps}, moments);
    self->result = result;
}

static double moment_at(sn_moments moments, double gone, double length) {
    return length != 0 ? moments.first + gone / length * (moments.last - moments.first) : moments.last;
}

static const sn_stretch *stretch_at(const sn_route *route, double x) {
    const sn_stretch *stretch = route->stretches;
    for (uint32_t left = route->stretch_count; left > 1; left -= left / 2) {
        stretch += stretch[left / 2].x <= x ? left / 2 : 0;
    }
    return stretch;
}

static void walk_curve(trip *self, double from, double to, sn_moments moments) {
    const sn_route *route = self->player->route;
    const sn_stretch *stretch = stretch_at(route, from);
    const sn_stretch *last = stretch_at(route, to);
    const bool forwards = last > stretch;
    double moment = moments.first;
    leap_to(self, sn_curve_at(&route->link, from), moment);
    while (stretch != last) {
        const double next = moment_at(moments, stretch[forwards].x - from, to - from);
        go_to(self, forwards ? stretch->last : stretch->first, (sn_moments){moment, next});
        stretch += forwards ? 1 : -1;
        leap_to(self, forwards ? stretch->first : stretch->last, next);
        moment = next;
    }
    go_to(self, sn_curve_at(&route->link, to), (sn_moments){moment, moments.last});
}

typedef void walker(trip *self, double from, double to, sn_moments moments);

/* All whole laps are alike, so they are walked only for as long as there are events to list. */
static void walk_laps(trip *self, walker *walk, double start, double end, double laps, sn_moments moments) {
    sn_journey *journey = self->journey;
    const sn_journey before = *journey;
    journey->event_count = 0;
    journey->motion = (sn_motion){0, 0, 0};
    walk(self, start, end, (sn_moments){moments.first, moment_at(moments, 1, laps)});
    const double events = journey->event_count;
    const sn_motion motion = journey->motion;
    const sn_listing *listing = events > 0 ? journey->listing : NULL;
    for (uint32_t lap = 1; lap < laps && listing && listing->count < listing->room; lap++) {
        walk(self, start, end,
             (sn_moments){moment_at(moments, lap, laps), moment_at(moments, lap + 1, laps)});
    }
    journey->event_count = before.event_count + events * laps;
    journey->motion = journey->path ? sn_motion_then(before.motion, sn_motion_times(motion, laps)) : motion;
}

static void go_round(trip *self, walker *walk, double min, double max, sn_leg leg, sn_moments moments) {
    if (leg.laps == 0) {
        walk(self, leg.from, leg.to, moments);
        return;
    }
    const double start = leg.laps > 0 ? min : max;
    const double end = leg.laps > 0 ? max : min;
    const double length = leg.to - leg.from + leg.laps * (max - min);
    const sn_moments whole = {moment_at(moments, end - leg.from, length),
                              moment_at(moments, length - (leg.to - start), length)};
    walk(self, leg.from, end, (sn_moments){moments.first, whole.first});
    if (fabs(leg.laps) > 1) {
        walk_laps(self, walk, start, end, fabs(leg.laps) - 1, whole);
    }
    walk(self, start, leg.to, (sn_moments){whole.last, moments.last});
}

/* Where a controller's value lies on the curve, and in which of its repeats. */
static sn_leg on_curve(const sn_route *route, double value) {
    const sn_link *link = &route->link;
    const double x = fmin(fmax(value * route->scale + route->offset, link->min), link->max);
    const double span = link->max - link->min;
    if (link->repeat <= 1 || !(span > 0)) {
        return (sn_leg){0, x, 0};
    }
    const double gone = (x - link->min) * link->repeat;
    const double within = sn_wrap(gone, 0, span);
    return (sn_leg){0, link->min + within, round((gone - within) / span)};
}

static void walk_range(trip *self, double from, double to, sn_moments moments) {
    const sn_route *route = self->player->route;
    const sn_leg first = on_curve(route, from);
    const sn_leg last = on_curve(route, to);
    go_round(self, walk_curve, route->link.min, route->link.max,
             (sn_leg){first.to, last.to, last.laps - first.laps}, moments);
}

void sn_note_route_entry(const sn_player *player, double *numbers) {
    const sn_travel *travel = SN_AMONG(const sn_travel, numbers, player->route->travel);
    sn_note_move(&numbers[player->entry], sn_moves(travel->leg));
    numbers[player->entry] = travel->jumped != 0 ? SN_ENTERED : numbers[player->entry];
}

void sn_follow_route(sn_journey *journey, const sn_player *player, const double *numbers) {
    const sn_route *route = player->route;
    const sn_leg leg = SN_AMONG(const sn_travel, numbers, route->travel)->leg;
    if (!sn_moves(leg)) {
        return;
    }
    journey->loops = route->link.wrap_output || (player->member && player->member->phase->mark_count > 0);
    trip self = {journey, player, numbers, sn_curve_at(&route->link, on_curve(route, leg.from).to)};
    if (numbers[player->entry] == SN_LEAVING) {
        sn_land(journey, spot_of(&self, self.result).to, 0);
    }
    go_round(&self, walk_range, route->min, route->max, leg, (sn_moments){0, 1});
}

/* ---- At load */

/* Each follower comes after those that were made before it. */
static const sn_connection *connection_to(const sn_update_plan *plan, uint32_t controller) {
    const sn_connection *connection = plan->connections;
    for (uint32_t left = plan->connection_count; left > 1; left -= left / 2) {
        connection += connection[left / 2].to <= controller ? left / 2 : 0;
    }
    return connection && connection->to == controller ? connection : NULL;
}

uint32_t sn_declare_travel(sn_preparing *prep, uint32_t controller, sn_route *route) {
    sn_playing *playing = prep->playing;
    const sn_controller *own = &prep->controllers[controller];
    for (const sn_connection *connection; (connection = connection_to(&prep->animator->plan, controller));) {
        controller = connection->from;
    }
    sn_controller *source = &prep->controllers[controller];
    route->min = source->min;
    route->max = source->max;
    route->scale = source == own ? 1 : 0;
    if (source != own && source->max > source->min) {
        route->scale = (own->max - own->min) / (source->max - source->min);
    }
    route->offset = own->min - source->min * route->scale;
    if (!playing->travels) {
        playing->travels = SN_NEW(prep->keep, uint32_t, prep->sources->controller_count);
    }
    if (!source->travels) {
        source->travels = true;
        playing->travels[controller] = SN_NEW_NUMBERS(prep, sn_travel);
        *SN_PUSH(prep->keep, playing->travellers.items, playing->travellers.count) = controller;
    }
    return playing->travels[controller];
}

/* A stretch's end is found just short of the next one, where a curve without a break differs by rounding. */
static void add_stretch(const sn_preparing *prep, sn_route *route, double x) {
    sn_stretch *before = route->stretch_count > 0 ? &route->stretches[route->stretch_count - 1] : NULL;
    if (before && !(x > before->x && x <= route->link.max)) {
        return;
    }
    const float first = sn_curve_at(&route->link, x);
    if (before) {
        const float last = sn_curve_at(&route->link, nextafter(x, -INFINITY));
        before->last = fabsf(last - first) <= 1e-6F * fmaxf(fabsf(first), 1) ? first : last;
    }
    *SN_PUSH(prep->keep, route->stretches, route->stretch_count) = (sn_stretch){x, first, first};
}

static const sn_route *make_route(sn_preparing *prep, const sn_link *link) {
    sn_route *route = SN_NEW(prep->keep, sn_route, 1);
    route->travel = sn_declare_travel(prep, link->controller, route);
    route->factor = 1;
    route->link = sn_kept_link(prep, *link);
    add_stretch(prep, route, link->min);
    for (uint32_t point = 1; point <= link->point_count; point++) {
        double turns[2];
        add_stretch(prep, route, link->segments[point].x);
        const int count = link->bends && point < link->point_count
                              ? sn_bend_turns(&link->segments[point], &link->bends[point - 1], turns)
                              : 0;
        for (int i = 0; i < count; i++) {
            add_stretch(prep, route, turns[i]);
        }
    }
    return route;
}

const sn_route *sn_declare_route(sn_preparing *prep, sn_target target) {
    sn_followed *followed = sn_followed_at(prep, target.input);
    if (!followed || followed->link.controller >= (uint32_t)prep->sources->controller_count ||
        (followed->link.wrap_output && target.factor != 1)) {
        return NULL;
    }
    if (!followed->route) {
        followed->route = make_route(prep, &followed->link);
    }
    sn_count_pairs(prep->load, prep->rule ? prep->rule->place : NULL, 1, followed->route->stretch_count,
                   "a clip and a point on the curve of its time");
    if (target.factor == 1) {
        return followed->route;
    }
    sn_route *scaled = SN_COPY(prep->keep, sn_route, followed->route, 1);
    scaled->factor = target.factor;
    return scaled;
}
