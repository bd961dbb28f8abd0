/* Events are numbered on through all laps, so that those of a leg are the ones between two numbers. A number
 * depends on the place alone, so no event is lost or met twice where one leg ends and the next begins. */
#include "animator/journeys.h"

#include "animator/routes.h"

SN_INLINE int64_t number_at(const sn_journey *journey, double seconds) {
    const sn_clip *clip = journey->events_of;
    if (journey->loops && seconds > journey->duration) {
        return (int64_t)sn_events_before(clip, seconds - journey->duration) + clip->event_count;
    }
    if (journey->loops && seconds < 0) {
        return (int64_t)sn_events_before(clip, seconds + journey->duration) - clip->event_count;
    }
    return sn_events_before(clip, seconds);
}

static bool has_room(const sn_journey *journey) {
    return journey->listing && journey->listing->count < journey->listing->room;
}

static void list_event(const sn_journey *journey, const sn_clip_event *event, double moment) {
    const sn_listed_event listed = {journey->clip, event->id, journey->weight,
                                    lanes_clamp((float)moment, 0, 1)};
    sn_listed_event *events = journey->listing->events;
    uint32_t at = journey->listing->count++;
    for (; at > 0 && events[at - 1].moment > listed.moment; at--) {
        events[at] = events[at - 1];
    }
    events[at] = listed;
}

static void pass_events(sn_journey *journey, sn_leg leg, sn_moments moments) {
    const sn_clip *clip = journey->events_of;
    const int64_t per_lap = clip->event_count;
    const int64_t way = sn_is_forwards(leg) ? 1 : -1;
    const int64_t first = number_at(journey, leg.from + (double)way * SN_NEARLY);
    const int64_t last = number_at(journey, leg.to + (double)way * SN_NEARLY);
    const double count = (double)way * ((double)(last - first) + leg.laps * (double)per_lap);
    if (!(count > 0)) {
        return;
    }
    journey->event_count += count;
    const double length = leg.to - leg.from + leg.laps * journey->duration;
    for (int64_t i = 0; (double)i < count && has_room(journey); i++) {
        const int64_t number = way > 0 ? first + i : first - 1 - i;
        const int64_t index = (number % per_lap + per_lap) % per_lap;
        const int64_t lap = (number - index) / per_lap;
        const double gone = clip->events[index].seconds + (double)lap * journey->duration - leg.from;
        const double share = lanes_clamp((float)(gone / length), 0, 1);
        list_event(journey, &clip->events[index], moments.first + share * (moments.last - moments.first));
    }
}

static sn_motion motion_of(const sn_journey *journey, sn_leg leg) {
    const sn_root_path *path = journey->path;
    if (leg.laps == 0) {
        return sn_path_motion(path, leg.from, leg.to);
    }
    const double end = leg.laps > 0 ? journey->duration : 0;
    const double start = journey->duration - end;
    sn_motion motion = sn_path_motion(path, leg.from, end);
    if (fabs(leg.laps) > 1) {
        motion =
            sn_motion_then(motion, sn_motion_times(sn_path_motion(path, start, end), fabs(leg.laps) - 1));
    }
    return sn_motion_then(motion, sn_path_motion(path, start, leg.to));
}

static bool comes_round(sn_leg leg, double duration) {
    if (sn_is_forwards(leg)) {
        return leg.laps + (leg.to >= duration - SN_NEARLY) > (leg.from >= duration - SN_NEARLY);
    }
    return (leg.to <= SN_NEARLY) - leg.laps > (leg.from <= SN_NEARLY);
}

void sn_pass(sn_journey *journey, sn_leg leg, sn_moments moments) {
    if (!sn_moves(leg)) {
        return;
    }
    if (journey->events_of) {
        pass_events(journey, leg, moments);
    }
    if (journey->path) {
        journey->motion = sn_motion_then(journey->motion, motion_of(journey, leg));
    }
    journey->wrapped |= journey->loops && comes_round(leg, journey->duration);
}

void sn_land(sn_journey *journey, double seconds, double moment) {
    const sn_clip *clip = journey->events_of;
    if (!clip) {
        return;
    }
    const uint32_t first = sn_events_before(clip, seconds - SN_NEARLY);
    const uint32_t end = sn_events_before(clip, seconds + SN_NEARLY);
    journey->event_count += end - first;
    for (uint32_t i = first; i < end && has_room(journey); i++) {
        list_event(journey, &clip->events[i], moment);
    }
}

void sn_take_journey(sn_journey *journey, const sn_player *player, const double *numbers) {
    journey->loops = player->loops;
    if (player->route) {
        sn_follow_route(journey, player, numbers);
    } else if (player->has_legs) {
        const sn_leg leg = *SN_AMONG(const sn_leg, numbers, player->leg);
        if (numbers[player->entry] != SN_ENTERED) {
            sn_land(journey, leg.from, 0);
        }
        sn_pass(journey, leg, (sn_moments){0, 1});
    }
}

bool sn_has_ended(const sn_player *player, const sinew_instance *instance) {
    const double duration =
        player->clip == SINEW_NONE ? 1 : instance->animator->clips[player->clip]->duration;
    if (duration == 0) {
        return true;
    }
    if (!player->has_legs) {
        sn_journey journey = {.duration = duration};
        sn_take_journey(&journey, player, instance->numbers);
        return journey.wrapped || sn_read(instance->inputs, player->target) >= 1 - SN_NEARLY;
    }
    const sn_leg leg = *SN_AMONG(const sn_leg, instance->numbers, player->leg);
    if (player->loops) {
        return sn_moves(leg) && comes_round(leg, duration);
    }
    /* Which end counts depends on the way that it plays. */
    return sn_read(instance->inputs, player->target) < 0 ? leg.to <= SN_NEARLY
                                                         : leg.to >= duration - SN_NEARLY;
}
