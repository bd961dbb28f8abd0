/* Gathers an update's events and root motion. Shares are worked out only once there is something to weigh. */
#include <float.h>
#include <sinew/playing.h>

#include "animator/phases.h"
#include "animator/routes.h"
#include "animator/shares.h"
#include "math/functions.h"

typedef struct gathering {
    sinew_instance *instance;
    const sn_playing *playing;
    bool has_largest_shares, has_root_shares;
    sn_listing listing;
    double event_count;
    sn_motion motion;
} gathering;

/* Of the clips with events that share a phase. Of two as heavy, the first is. */
static bool is_heaviest(const gathering *job, uint32_t index) {
    const sn_member *own = job->playing->players[index].member;
    const sn_shares *shares = sn_shares_of(job->instance);
    const float share = shares[index].largest;
    for (uint32_t i = 0; own && i < own->phase->member_count; i++) {
        const sn_member *other = own->phase->members[i];
        const float its = other->has_events ? shares[other->player - 1].largest : 0;
        if (its > share || (its == share && other->player - 1 < index)) {
            return false;
        }
    }
    return true;
}

static void list_events(gathering *job, uint32_t index, int32_t clip) {
    const sn_player *player = &job->playing->players[index];
    sinew_instance *instance = job->instance;
    if (!job->has_largest_shares) {
        sn_find_largest_shares(instance);
        job->has_largest_shares = true;
    }
    const float share = sn_shares_of(instance)[index].largest;
    if (share > 0 && is_heaviest(job, index)) {
        sn_journey journey = {.events_of = instance->animator->clips[clip],
                              .duration = instance->animator->clips[clip]->duration,
                              .listing = &job->listing,
                              .clip = clip,
                              .weight = share < 1 ? share : 1};
        sn_take_journey(&journey, player, instance->numbers);
        job->event_count += journey.event_count;
        instance->numbers[player->entry] = SN_ENTERED;
    }
}

static void add_motion(gathering *job, uint32_t index, sn_motion motion) {
    if (!job->has_root_shares) {
        sn_find_root_shares(job->instance);
        job->has_root_shares = true;
    }
    const sn_share *root = sn_shares_of(job->instance)[index].root;
    job->motion.x += motion.x * root[0].sideways;
    job->motion.z += motion.z * root[0].whole;
    job->motion.degrees += motion.degrees * root[1].sideways;
}

/* The usual update, which is quicker told than taken: a step ahead that stays between two events. */
SN_INLINE bool is_uneventful(const sn_player *player, const sn_clip *clip, const double *numbers) {
    if (player->route || clip->root_path || numbers[player->entry] != SN_ENTERED) {
        return false;
    }
    const sn_leg *leg = SN_AMONG(const sn_leg, numbers, player->leg);
    const uint32_t next = sn_events_before(clip, leg->from);
    const double limit = next < clip->event_count ? clip->events[next].seconds : clip->duration;
    return leg->laps == 0 && leg->from <= leg->to && leg->to + SN_NEARLY < limit;
}

static void gather_from(gathering *job, uint32_t index) {
    const sn_player *player = &job->playing->players[index];
    const double *numbers = job->instance->numbers;
    const int32_t handle = player->is_in_slot ? (int32_t)numbers[player->clip_number] - 1 : player->clip;
    if (handle < 0) {
        return;
    }
    const sn_clip *clip = job->instance->animator->clips[handle];
    if (is_uneventful(player, clip, numbers)) {
        return;
    }
    sn_journey journey = {.events_of = clip->event_count > 0 ? clip : NULL,
                          .path = clip->root_path,
                          .duration = clip->duration};
    sn_take_journey(&journey, player, numbers);
    if (journey.event_count > 0) {
        list_events(job, index, handle);
    }
    if (journey.motion.x != 0 || journey.motion.z != 0 || journey.motion.degrees != 0) {
        add_motion(job, index, journey.motion);
    }
}

void sn_report_travel(sinew_instance *instance) {
    const sn_playing *playing = instance->animator->plan.playing;
    gathering job = {instance, playing, .listing = {sn_listed_events(instance), 0, sn_event_room(instance)}};
    const float *inputs = instance->inputs;
    const sn_player *players = playing->players;
    const uint32_t *end = playing->reporters + playing->reporter_count;
    for (const uint32_t *reporter = playing->reporters; reporter < end; reporter++) {
        const sn_player *player = &players[*reporter];
        if (player->route && inputs[player->live] > 0) {
            sn_note_route_entry(player, instance->numbers);
        }
        if (inputs[player->shown] > 0 && inputs[player->live] > 0) {
            gather_from(&job, *reporter);
        }
    }
    *SN_AMONG(sn_report_numbers, instance->numbers, playing->report) =
        (sn_report_numbers){job.listing.count, job.event_count - job.listing.count, job.motion.x,
                            job.motion.z, job.motion.degrees};
}

static sn_report_numbers report_of(const sinew_instance *instance) {
    const sn_playing *playing = instance->animator->plan.playing;
    return playing && playing->reporter_count > 0
               ? *SN_AMONG(const sn_report_numbers, instance->numbers, playing->report)
               : (sn_report_numbers){.listed = 0};
}

int32_t sinew_event_count(const sinew_instance *instance) {
    return (int32_t)report_of(instance).listed;
}

bool sinew_get_event(const sinew_instance *instance, int32_t index, sinew_event *event) {
    if (index < 0 || index >= sinew_event_count(instance)) {
        return false;
    }
    const sinew_animator *animator = instance->animator;
    const sn_listed_event *listed = &sn_listed_events(instance)[index];
    *event = (sinew_event){.name = sinew_event_name(animator, listed->id),
                           .id = listed->id,
                           .clip = listed->clip < animator->clip_count ? listed->clip : SINEW_NONE,
                           .clip_name = sn_clip_name(animator, listed->clip),
                           .weight = listed->weight,
                           .moment = listed->moment};
    return true;
}

uint64_t sinew_dropped_events(const sinew_instance *instance) {
    const double dropped = report_of(instance).dropped;
    return dropped < 0x1p64 ? (uint64_t)fmax(dropped, 0) : UINT64_MAX;
}

static float bounded(double value) {
    return isnan(value) ? 0 : (float)fmin(fmax(value, -FLT_MAX), FLT_MAX);
}

sinew_motion sinew_root_motion(const sinew_instance *instance) {
    const sn_report_numbers report = report_of(instance);
    return (sinew_motion){{bounded(report.x), 0, bounded(report.z)}, bounded(report.degrees)};
}

void sinew_apply_motion(sinew_transform *place, sinew_motion motion) {
    const sn_quat facing = quat_all(place->rotation);
    const sn_vec3 move =
        quat_rotate(facing, (sn_vec3){motion.move[0] * place->scale[0], motion.move[1] * place->scale[1],
                                      motion.move[2] * place->scale[2]});
    place->position[0] += move.x;
    place->position[1] += move.y;
    place->position[2] += move.z;
    if (motion.turn != 0) {
        float turn[4];
        const float handedness = place->scale[0] * place->scale[2] < 0 ? -1 : 1;
        sn_rotation_from_degrees((const float[3]){0, motion.turn * handedness, 0}, turn);
        const sn_quat turned = quat_normalize(quat_mul(facing, quat_all(turn)));
        memcpy(place->rotation, (const float[4]){turned.x, turned.y, turned.z, turned.w}, sizeof turn);
    }
}
