/* Takes each piece of an instance's state over into that of another animator. */
#include "animator/carrying.h"

#include <sinew/playing.h>

#include "animator/controllers.h"
#include "animator/machines.h"
#include "animator/phases.h"
#include "animator/slots.h"

/* A smoothed value is written before its goal, which wins where the two are one. */
void sn_keep_controller(const sinew_instance *old, sinew_controller was, sinew_instance *next,
                        sinew_controller is) {
    const sn_controller *from = &old->animator->controllers[was];
    const sn_controller *to = &next->animator->controllers[is];
    if (!to->frozen) {
        next->numbers[is] = sn_into_range(to, old->numbers[was]);
        next->numbers[to->goal] = sn_into_range(to, old->numbers[from->goal]);
    }
    if (to->vector && to->vector_size == from->vector_size) {
        memcpy(next->inputs + to->vector + SN_UNLATCHED, old->inputs + from->vector + SN_UNLATCHED,
               4 * sizeof(float));
        memcpy(next->inputs + to->vector_goal, old->inputs + from->vector_goal, 4 * sizeof(float));
    }
}

static sn_travel *travel_of(const sinew_instance *instance, sinew_controller controller) {
    return SN_AMONG(sn_travel, instance->numbers, instance->animator->plan.playing->travels[controller]);
}

void sn_carry_travel(const sinew_instance *old, sinew_controller was, sinew_instance *next,
                     sinew_controller is) {
    const sn_controller *from = &old->animator->controllers[was];
    const sn_controller *to = &next->animator->controllers[is];
    if (!to->travels || !next->animator->plan.playing) {
        return;
    }
    const bool is_alike = from->travels && old->animator->plan.playing && !to->frozen &&
                          from->min == to->min && from->max == to->max && from->wrap == to->wrap;
    *travel_of(next, is) =
        is_alike ? *travel_of(old, was) : (sn_travel){.leg = {next->numbers[is], next->numbers[is], 0}};
}

/* A clip of another length goes on from the same share of it. */
static double rescaled(double seconds, double from, double to) {
    if (from == to) {
        return seconds;
    }
    return from > 0 ? fmin(seconds / from, 1) * to : 0;
}

static void carry_clock(const sinew_instance *old, const sn_carried *from, sinew_instance *next,
                        const sn_carried *to) {
    const bool has_seconds = from->at != SN_NO_NUMBER;
    if (has_seconds && to->at != SN_NO_NUMBER) {
        const double seconds = rescaled(old->numbers[from->at], from->duration, to->duration);
        next->numbers[to->at] = to->loops && seconds >= to->duration ? 0 : seconds;
    }
    if (to->entry != SN_NO_NUMBER && from->entry != SN_NO_NUMBER) {
        next->numbers[to->entry] = old->numbers[from->entry];
    } else if (to->entry != SN_NO_NUMBER && has_seconds && old->numbers[from->at] != 0) {
        next->numbers[to->entry] = SN_ENTERED;
    }
}

/* With other marks a place means something else, so then it goes by its share of the cycle. */
static void carry_phase(const sinew_instance *old, const sn_phase *from, sinew_instance *next,
                        const sn_phase *to) {
    const sn_phase_state *was = SN_AMONG(sn_phase_state, old->numbers, from->state);
    sn_phase_state *is = SN_AMONG(sn_phase_state, next->numbers, to->state);
    if (from->mark_count == to->mark_count) {
        is->place = was->place;
        is->cycle = sn_wrap(was->cycle, 0, to->cycles);
    } else {
        const double share = (was->place - from->origin) / from->segment_count;
        is->place = to->origin + (share < 0 ? share + 1 : fmin(share, 1)) * to->segment_count;
    }
    is->place = to->loops ? is->place : fmin(is->place, to->segment_count);
    is->entry = was->entry;
}

static void carry_pose(const sinew_instance *old, uint32_t from, sinew_instance *next, uint32_t to) {
    sn_transfer_pose(&old->animator->model->skeleton, old->inputs + from, &next->animator->model->skeleton,
                     next->inputs + to);
}

/* The transition gives a fade only its shape. Returns its number + 1, or 0 for an even one. */
static uint32_t transition_like(const sn_machine *from, const sn_machine_numbers *was, const sn_machine *to,
                                uint32_t state) {
    const sn_transition *taken = was->transition > 0 ? &from->transitions[(int)was->transition - 1] : NULL;
    for (uint32_t i = 0; taken && i < to->transition_count; i++) {
        const sn_transition *own = &to->transitions[i];
        if (own->to == state && own->easing == taken->easing && !own->curve == !taken->curve) {
            return i + 1;
        }
    }
    return 0;
}

static sinew_state state_like(const sn_machine *from, double state, const sn_machine *to) {
    return sn_names_find(&to->state_names, from->states[(uint32_t)state].name);
}

static void carry_fade(const sinew_instance *old, const sn_machine *from, sinew_instance *next,
                       const sn_machine *to) {
    const sn_machine_numbers *was = sn_numbers_of(from, old);
    sn_machine_numbers *is = sn_numbers_of(to, next);
    const sinew_state previous = state_like(from, was->previous, to);
    if (was->fade == SN_NO_FADE || (was->fade == SN_CROSS_FADE && previous == SINEW_NONE)) {
        return;
    }
    is->previous = previous != SINEW_NONE ? previous : is->current;
    is->fade = was->fade == SN_INERTIAL_FADE && !to->has_inertia ? SN_FROZEN_FADE : was->fade;
    is->fade_gone = was->fade_gone;
    is->fade_seconds = was->fade_seconds;
    is->transition = transition_like(from, was, to, (uint32_t)is->current);
    if (is->fade != SN_CROSS_FADE) {
        carry_pose(old, from->frozen, next, to->frozen);
    }
    if (is->fade == SN_INERTIAL_FADE) {
        carry_pose(old, from->frozen + old->animator->model->skeleton.pose_floats, next,
                   to->frozen + next->animator->model->skeleton.pose_floats);
    }
}

/* It stays fresh, as the next update has no inputs to freeze a pose from. */
static void carry_machine(const sinew_instance *old, const sn_machine *from, sinew_instance *next,
                          const sn_machine *to) {
    const sn_machine_numbers *was = sn_numbers_of(from, old);
    sn_machine_numbers *is = sn_numbers_of(to, next);
    const sinew_state current = state_like(from, was->current, to);
    is->forced = was->forced != 0 ? state_like(from, was->forced - 1, to) + 1 : 0;
    is->forced_seconds = was->forced_seconds;
    if (current != SINEW_NONE) {
        is->current = current;
        is->seconds = was->seconds;
        is->seconds_before = was->seconds_before;
        is->has_ended = was->has_ended;
        carry_fade(old, from, next, to);
    }
}

/* None, if the slot no longer plays a clip of that name. */
static sn_slot_playback playback_like(const sinew_animator *from, sn_slot_playback playback,
                                      const sinew_animator *to, const sn_slot *slot) {
    const sinew_clip handle =
        playback.clip != 0 ? sinew_find_clip(to, sn_clip_name(from, (int32_t)playback.handle)) : SINEW_NONE;
    if (handle == SINEW_NONE || slot->plays[handle] == 0) {
        return (sn_slot_playback){.clip = 0};
    }
    const double was = from->clips[(uint32_t)playback.clip - 1]->duration;
    const double is = to->clips[slot->plays[handle] - 1]->duration;
    const double stretch = was > 0 && is > 0 ? is / was : 1;
    playback.clip = slot->plays[handle];
    playback.handle = handle;
    playback.leg.from = playback.leg.to = rescaled(playback.leg.to, was, is);
    playback.age *= stretch;
    playback.seconds *= stretch;
    playback.fade_in *= stretch;
    playback.fade_out *= stretch;
    return playback;
}

static void carry_slot(const sinew_instance *old, const sn_slot *from, sinew_instance *next,
                       const sn_slot *to) {
    sn_slot_numbers *own = SN_AMONG(sn_slot_numbers, next->numbers, to->numbers);
    *own = *SN_AMONG(sn_slot_numbers, old->numbers, from->numbers);
    own->older = playback_like(old->animator, own->older, next->animator, to);
    own->newer = playback_like(old->animator, own->newer, next->animator, to);
    own->next = playback_like(old->animator, own->next, next->animator, to);
    if (own->frozen_weights[0] + own->frozen_weights[1] > 0) {
        carry_pose(old, from->frozen, next, to->frozen);
    }
}

static void carry(const sinew_instance *old, const sn_carried *from, sinew_instance *next,
                  const sn_carried *to) {
    const sn_playing *was = old->animator->plan.playing;
    const sn_playing *is = next->animator->plan.playing;
    switch (to->kind) {
    case SN_CARRIED_CLOCK:
        carry_clock(old, from, next, to);
        break;
    case SN_CARRIED_PHASE:
        carry_phase(old, from->phase, next, to->phase);
        break;
    case SN_CARRIED_MACHINE:
        carry_machine(old, was->machines[from->at], next, is->machines[to->at]);
        break;
    case SN_CARRIED_SLOT:
        carry_slot(old, was->slots[from->at], next, is->slots[to->at]);
        break;
    case SN_CARRIED_CONTROLLER:
        sn_keep_controller(old, (sinew_controller)from->at, next, (sinew_controller)to->at);
        sn_carry_travel(old, (sinew_controller)from->at, next, (sinew_controller)to->at);
        break;
    case SN_CARRIED_NUMBERS:
        if (from->count == to->count) {
            memcpy(next->numbers + to->at, old->numbers + from->at, to->count * sizeof(double));
        }
        break;
    }
}

/* A state that was over would show the times that it was left with, so one that a machine falls back to
 * starts afresh. */
static void restart_if_lost(const sinew_instance *old, const sn_machine *from, sinew_instance *next,
                            const sn_machine *to) {
    if (state_like(from, sn_numbers_of(from, old)->current, to) == SINEW_NONE) {
        const sn_machine_state *state = &to->states[(uint32_t)sn_numbers_of(to, next)->current];
        for (uint32_t i = 0; i < state->start_count; i++) {
            const sn_start *start = &next->animator->plan.playing->starts[state->first_start + i];
            next->numbers[start->number] = start->value;
        }
    }
}

void sn_carry_on(const sinew_instance *old, sinew_instance *next, const uint32_t *pairs) {
    const sinew_animator *from = old->animator;
    const sinew_animator *to = next->animator;
    for (uint32_t i = 0; i < to->carried_count; i++) {
        if (pairs[i]) {
            carry(old, &from->carried[pairs[i] - 1], next, &to->carried[i]);
        }
    }
    for (uint32_t i = 0; i < to->carried_count; i++) {
        if (pairs[i] && to->carried[i].kind == SN_CARRIED_MACHINE) {
            restart_if_lost(old, from->plan.playing->machines[from->carried[pairs[i] - 1].at], next,
                            to->plan.playing->machines[to->carried[i].at]);
        }
    }
    if (sinew_machine_count(to) > 0) {
        sn_show_machines(next);
    }
}
