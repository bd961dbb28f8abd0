/* Gives each rule's clip what moves it, and keeps its legs only where something needs them. */
#include "animator/players.h"

#include "animator/carrying.h"
#include "animator/machines.h"
#include "animator/phases.h"
#include "animator/routes.h"
#include "animator/slots.h"
#include "animator/stages.h"

enum { DEFAULT_EVENTS = 1024, DEFAULT_CROWD_EVENTS = 16 };

void sn_add_start(const sn_preparing *prep, sn_start start) {
    *SN_PUSH(prep->keep, prep->playing->starts, prep->playing->start_count) = start;
}

void sn_add_updater(const sn_preparing *prep, void (*update)(const void *, sinew_instance *, double),
                    const void *data) {
    if (prep->enabled) {
        *SN_PUSH(prep->keep, prep->playing->updaters, prep->playing->updater_count) =
            (sn_updater){update, data, prep->state.live};
    }
}

uint32_t sn_new_leg(const sn_preparing *prep) {
    sn_rewinds *legs = &prep->playing->legs;
    const uint32_t leg = SN_NEW_NUMBERS(prep, sn_leg);
    *SN_PUSH(prep->keep, legs->items, legs->count) = (sn_rewind){leg + SN_LEG_TO, leg};
    return leg;
}

void sn_rewind_input(const sn_preparing *prep, uint32_t input) {
    sn_rewinds *inputs = &prep->playing->inputs;
    if (input != SN_INPUT_ONE && prep->enabled) {
        *SN_PUSH(prep->keep, inputs->items, inputs->count) = (sn_rewind){input, 0};
    }
}

uint32_t sn_add_player(sn_preparing *prep, sn_player player) {
    sn_playing *playing = prep->playing;
    player.live = prep->enabled ? prep->state.live : sn_new_inputs(prep, 1);
    *SN_PUSH(prep->keep, playing->players, playing->player_count) = player;
    if (prep->enabled && !player.is_in_slot && prep->state.is_open && prep->state.ending.count == 0) {
        prep->state.ending = (sn_ending){.first = playing->player_count - 1, .count = 1};
    }
    return playing->player_count;
}

void sn_give_route(sn_preparing *prep, sn_player *player, bool is_needed) {
    player->route = is_needed ? sn_declare_route(prep, player->target) : NULL;
    if (player->route) {
        player->entry = sn_new_number(prep);
        sn_add_start(prep, (sn_start){player->entry, SN_WAITING, 0});
        sn_declare_carried_clock(prep, player->clip, SN_NO_NUMBER, player->entry, false);
    }
}

bool sn_may_report(const sn_preparing *prep, const sn_clip *clip) {
    return clip->event_count > 0 || prep->animator->root_bone != SINEW_NONE;
}

void sn_warn_of_idle_clock(const sn_preparing *prep, const sn_value *speed, const sn_value *loop,
                           const char *key) {
    if (speed->given || loop->given) {
        sn_report(prep->load, SINEW_WARNING, speed->given ? speed->place : loop->place,
                  "has no effect, as \"%s\" says where the clip is", key);
    }
}

sn_playhead sn_playhead_at(const sn_preparing *prep, const sn_value *clip, const sn_value *time) {
    return (sn_playhead){.fraction = time->target, .duration = sn_clip_of(prep, clip)->duration};
}

static sn_playhead timed_playhead(sn_preparing *prep, const sn_value *clip, sn_clock clock) {
    const uint32_t entry = sn_new_number(prep);
    clock.number = sn_new_leg(prep);
    sn_add_start(prep, (sn_start){clock.number + SN_LEG_TO, 0, clock.loop ? clock.duration : 0});
    sn_add_start(prep, (sn_start){entry, SN_WAITING, 0});
    sn_declare_carried_clock(prep, clip->index, clock.number + SN_LEG_TO, entry, clock.loop);
    *SN_PUSH(prep->keep, prep->playing->timers, prep->playing->timer_count) =
        (sn_timer){clock, prep->state.live, entry};
    const sn_player player = {.clip = clip->index,
                              .leg = clock.number,
                              .entry = entry,
                              .has_legs = true,
                              .loops = clock.loop,
                              .target = clock.speed};
    return (sn_playhead){.has_clock = true,
                         .clock = clock.number + SN_LEG_TO,
                         .duration = (float)clock.duration,
                         .player = sn_add_player(prep, player)};
}

sn_playhead sn_declare_playhead(sn_preparing *prep, const sn_value *clip, const sn_value *time,
                                const sn_value *speed, const sn_value *loop) {
    sn_playhead playhead = sn_playhead_at(prep, clip, time);
    const bool is_followed = prep->state.is_open || sn_may_report(prep, sn_clip_of(prep, clip));
    sn_clock clock = {.loop = sn_flag(loop) && playhead.duration > 0,
                      .speed = speed->target,
                      .duration = playhead.duration};
    if (time->given) {
        sn_player player = {.clip = clip->index, .target = time->target};
        sn_warn_of_idle_clock(prep, speed, loop, "time");
        sn_rewind_input(prep, time->target.input);
        sn_give_route(prep, &player, is_followed);
        playhead.player = is_followed ? sn_add_player(prep, player) : 0;
    } else if (prep->point.phase && prep->enabled && clock.loop && !speed->given) {
        return sn_join_phase(prep, clip);
    } else if (is_followed) {
        return timed_playhead(prep, clip, clock);
    } else if (playhead.duration > 0) {
        sn_update_plan *plan = &prep->animator->plan;
        playhead.has_clock = true;
        playhead.clock = clock.number = sn_new_number(prep);
        *SN_PUSH(prep->keep, plan->clocks, plan->clock_count) = clock;
        sn_declare_carried_clock(prep, clip->index, clock.number, SN_NO_NUMBER, clock.loop);
    }
    return playhead;
}

static void list_reporters(const sn_preparing *prep) {
    const sinew_animator *animator = prep->animator;
    sn_playing *playing = prep->playing;
    bool any_events = false;
    bool any_paths = false;
    for (int32_t i = 0; i < animator->all_clip_count; i++) {
        any_events |= animator->clips[i]->event_count > 0;
        any_paths |= animator->clips[i]->root_path != NULL;
    }
    for (uint32_t i = 0; i < playing->player_count; i++) {
        const sn_player *player = &playing->players[i];
        const sn_clip *clip = player->clip != SINEW_NONE ? animator->clips[player->clip] : NULL;
        const bool has_any =
            clip ? clip->event_count > 0 || clip->root_path : player->is_in_slot && (any_events || any_paths);
        if (has_any && (player->has_legs || player->route)) {
            *SN_PUSH(prep->keep, playing->reporters, playing->reporter_count) = i;
        }
    }
    if (playing->reporter_count > 0) {
        playing->report = SN_NEW_NUMBERS(prep, sn_report_numbers);
    }
    if (playing->reporter_count > 0 && any_events) {
        const uint64_t asked = prep->load->options.max_events;
        sn_check_limit(prep->load, NULL, asked, SN_MAX_EVENTS, "events in an update");
        playing->max_events = asked ? (uint32_t)asked : DEFAULT_EVENTS;
        playing->max_crowd_events = asked ? (uint32_t)asked : DEFAULT_CROWD_EVENTS;
    }
}

/* Several clips may go by one input, which must be wound back only once. */
static void plan_rewinds(const sn_preparing *prep) {
    const sn_update_plan *plan = &prep->animator->plan;
    sn_playing *playing = prep->playing;
    bool *is_listed = SN_NEW(prep->scratch, bool, prep->animator->input_count);
    const sn_rewinds asked = playing->inputs;
    playing->inputs.count = 0;
    for (const sn_rewind *own = asked.items; own < SN_END(asked.items, asked.count); own++) {
        if (!is_listed[own->at]) {
            is_listed[own->at] = true;
            asked.items[playing->inputs.count++] = (sn_rewind){own->at, sn_new_inputs(prep, 1)};
        }
    }
    for (uint32_t i = 0; i < plan->clock_count; i++) {
        *SN_PUSH(prep->keep, playing->clocks.items, playing->clocks.count) =
            (sn_rewind){plan->clocks[i].number, sn_new_number(prep)};
    }
    playing->last_dt = sn_new_number(prep);
}

/* The outermost file's names go first. What is left without one of its own goes by its number. */
static void add_name(const sn_preparing *prep, sn_label *label, int pass, sn_names *names, int32_t index) {
    if (pass == label->is_inner && label->name && !sn_names_add(names, prep->keep, label->name, index)) {
        label->name = NULL;
    } else if (pass == 2 && !label->name) {
        label->name = sn_name_by_number(names, prep->keep, index);
        sn_names_add(names, prep->keep, label->name, index);
    }
}

/* They are seldom used, so they come last, and what every update uses lies close together. */
static void place_frozen_poses(const sn_preparing *prep) {
    const sn_playing *playing = prep->playing;
    const uint64_t pose_floats = prep->skeleton->pose_floats;
    for (uint32_t i = 0; i < playing->machine_count; i++) {
        sn_machine *machine = playing->machines[i];
        machine->frozen =
            sn_new_inputs(prep, pose_floats * ((unsigned)machine->is_enabled + machine->has_inertia));
    }
    for (uint32_t i = 0; i < playing->slot_count; i++) {
        playing->slots[i]->frozen = sn_new_inputs(prep, pose_floats);
    }
}

void sn_finish_playing(sn_preparing *prep) {
    sn_update_plan *plan = &prep->animator->plan;
    sn_playing *playing = prep->playing;
    for (int pass = 0; pass < 3; pass++) {
        for (uint32_t i = 0; i < playing->machine_count; i++) {
            add_name(prep, &playing->machines[i]->label, pass, &playing->machine_names, (int32_t)i);
        }
        for (uint32_t i = 0; i < playing->slot_count; i++) {
            add_name(prep, &playing->slots[i]->label, pass, &playing->slot_names, (int32_t)i);
        }
    }
    list_reporters(prep);
    if (playing->has_inertia) {
        plan_rewinds(prep);
    }
    place_frozen_poses(prep);
    if (playing->machine_count > 0) {
        playing->catch_scratch = sn_scratch_pose(prep);
    }
    if (playing->player_count + playing->machine_count + playing->updater_count + playing->start_count > 0) {
        plan->playing = playing;
    }
    plan->has_start =
        plan->timed.count + plan->smoothed.count + plan->connection_count > 0 || playing->machine_count > 0;
    plan->has_finish = plan->commits || plan->inversion_count + plan->triggers.count > 0 ||
                       plan->previous_pose || plan->playing;
}

sn_label sn_label_of(const sn_preparing *prep, const sn_value *rule, sn_names *taken, int32_t index) {
    const sn_value *name = &rule->items[SN_RULE_NAME];
    if (name->text && !sn_names_add(taken, prep->scratch, name->text, index)) {
        sn_report(prep->load, SINEW_ERROR_VALUE, name->place,
                  "another %s is called \"%.200s\" too, and games find them by name", rule->type->name,
                  name->text);
    }
    return (sn_label){sn_copy_text(prep->keep, name->text), prep->scope != NULL};
}
