/* Moves the machines in an update: chooses their transitions, fades, and notes which states have ended. */
#include "animator/machines.h"

#include "animator/curves.h"
#include "animator/journeys.h"
#include "animator/phases.h"

SN_INLINE bool is_live(const sn_machine *machine, const float *inputs) {
    return machine->live == SN_INPUT_ONE || inputs[machine->live] > 0;
}

/* ---- Choosing */

SN_INLINE bool holds(const sn_transition *transition, const sn_machine_numbers *own, const double *numbers) {
    if (transition->at_end && own->has_ended == 0) {
        return false;
    }
    if (transition->has_window && (own->seconds < transition->window[0] - SN_NEARLY ||
                                   (own->seconds > transition->window[1] + SN_NEARLY &&
                                    own->seconds_before >= transition->window[1] - SN_NEARLY))) {
        return false;
    }
    float product = transition->factor;
    const sn_condition *condition = transition->conditions;
    for (uint32_t left = transition->condition_count; left > 0 && product != 0; left--, condition++) {
        product *= condition->link ? sn_follow_link(condition->link, numbers[condition->link->controller])
                                   : sn_follow_short_link(&condition->brief, numbers);
    }
    return product >= 0.5F;
}

static int32_t first_that_holds(const sn_machine *machine, const sn_machine_numbers *own,
                                const double *numbers) {
    const uint32_t state = (uint32_t)own->current;
    const sn_indices *named = &machine->states[state].transitions;
    uint32_t first = machine->transition_count;
    for (uint32_t i = 0; i < named->count; i++) {
        if (holds(&machine->transitions[named->items[i]], own, numbers)) {
            first = named->items[i];
            break;
        }
    }
    for (uint32_t i = 0; i < machine->patterned.count && machine->patterned.items[i] < first; i++) {
        const sn_transition *transition = &machine->transitions[machine->patterned.items[i]];
        if ((transition->from[state / 8] >> state % 8 & 1) && holds(transition, own, numbers)) {
            first = machine->patterned.items[i];
        }
    }
    return first < machine->transition_count ? (int32_t)first + 1 : SN_CHOICE_STAY;
}

static sn_transition chosen(const sn_machine *machine, const sn_machine_numbers *own) {
    return own->choice > 0 ? machine->transitions[(uint32_t)own->choice - 1]
                           : (sn_transition){.to = (uint32_t)own->forced - 1, .seconds = own->forced_seconds};
}

/* One state cannot show twice, and a fade has no room for a third, so there the pose freezes instead. A
 * machine that has just started has no pose to freeze. */
static sn_fade fade_for(const sn_transition *transition, const sn_machine_numbers *own) {
    const bool is_again = transition->to == own->current;
    if (transition->seconds == 0 || (own->is_fresh != 0 && is_again)) {
        return SN_NO_FADE;
    }
    if (own->is_fresh != 0) {
        return SN_CROSS_FADE;
    }
    const bool must_freeze = is_again || own->fade != SN_NO_FADE;
    return transition->fade == SN_CROSS_FADE && must_freeze ? SN_FROZEN_FADE : transition->fade;
}

/* Returns whether it leaves its state. */
SN_INLINE bool choose(const sn_machine *machine, sn_machine_numbers *own, const double *numbers) {
    if (own->forced != 0) {
        own->choice = own->forced - 1 == own->current ? SN_CHOICE_STAY : SN_CHOICE_FORCED;
    } else {
        own->choice = first_that_holds(machine, own, numbers);
    }
    if (own->choice == SN_CHOICE_STAY) {
        return false;
    }
    const sn_transition transition = chosen(machine, own);
    own->next_fade = fade_for(&transition, own);
    return true;
}

/* ---- Fading */

static double eased(const sn_machine *machine, const sn_machine_numbers *own) {
    const double gone = own->fade_gone / own->fade_seconds;
    if (own->transition == 0) {
        return gone;
    }
    const sn_transition *transition = &machine->transitions[(uint32_t)own->transition - 1];
    if (transition->curve) {
        return sn_follow_link(transition->curve, gone);
    }
    switch (transition->easing) {
    case SN_SMOOTH_EASE:
        return gone * gone * (3 - 2 * gone);
    case SN_EASE_IN:
        return gone * gone;
    case SN_EASE_OUT:
        return gone * (2 - gone);
    default:
        return gone;
    }
}

static sn_machine_inputs fading_inputs(const sn_machine *machine, const sn_machine_numbers *own) {
    const float share = lanes_clamp((float)eased(machine, own), 0, 1);
    sn_machine_inputs shown = {.parts = {{(float)own->current, (float)own->previous}, {share}},
                               .fade = (float)own->fade,
                               .share = share};
    if (own->fade == SN_CROSS_FADE) {
        shown.parts.weights[1] = 1 - share;
    } else if (own->fade == SN_INERTIAL_FADE) {
        const float left =
            1 - lanes_clamp((float)(own->fade_gone / sn_drift_seconds(own->fade_seconds)), 0, 1);
        shown.parts.weights[0] = 1;
        shown.drift = 1 - (left * left) * (left * left);
    }
    return shown;
}

SN_INLINE void show(const sn_machine *machine, const sn_machine_numbers *own, float *inputs) {
    sn_machine_inputs *shown = (sn_machine_inputs *)(void *)(inputs + machine->inputs);
    float *lives = inputs + machine->lives;
    lives[(uint32_t)shown->parts.branches[0]] = lives[(uint32_t)shown->parts.branches[1]] = 0;
    *shown = own->fade == SN_NO_FADE
                 ? (sn_machine_inputs){{{(float)own->current}, {1}}, .fade = SN_NO_FADE, .share = 1}
                 : fading_inputs(machine, own);
    if (is_live(machine, inputs)) {
        lives[(uint32_t)own->previous] = own->fade == SN_CROSS_FADE;
        lives[(uint32_t)own->current] = 1;
    }
}

static void weigh_states(const sn_playing *playing, const float *inputs, double *numbers) {
    for (const sn_watch *watch = playing->watches; watch < SN_END(playing->watches, playing->watch_count);
         watch++) {
        const sn_machine_inputs *shown = sn_inputs_of(watch->machine, inputs);
        const bool crosses = shown->fade == SN_CROSS_FADE;
        double weight = shown->parts.branches[0] == (float)watch->state ? shown->share : 0;
        weight += crosses && shown->parts.branches[1] == (float)watch->state ? 1 - shown->share : 0;
        weight *= watch->follows ? numbers[watch[-1].weight] : 1;
        numbers[watch->weight] = weight + (crosses ? 0 : numbers[watch->held] * (1 - shown->share));
    }
}

void sn_show_machines(sinew_instance *instance) {
    const sn_playing *playing = instance->animator->plan.playing;
    for (uint32_t i = 0; i < playing->machine_count; i++) {
        show(playing->machines[i], sn_numbers_of(playing->machines[i], instance), instance->inputs);
    }
    weigh_states(playing, instance->inputs, instance->numbers);
}

static void leave(const sn_machine *machine, sn_machine_numbers *own, sinew_instance *instance) {
    const sn_playing *playing = instance->animator->plan.playing;
    const sn_transition transition = chosen(machine, own);
    const sn_machine_state *state = &machine->states[transition.to];
    double *numbers = instance->numbers;
    *own = (sn_machine_numbers){.current = transition.to,
                                .previous = own->current,
                                .fade = own->next_fade,
                                .fade_seconds = transition.seconds,
                                .transition = own->choice > 0 ? own->choice : 0};
    const sn_start *starts = playing->starts + state->first_start;
    for (uint32_t i = 0; i < state->start_count; i++) {
        numbers[starts[i].number] = starts[i].value;
    }
}

/* Of the machines that run, only those that have just left a state are open to a choice again. */
static void hold_weights(const sn_playing *playing, sinew_instance *instance) {
    for (const sn_watch *watch = playing->watches; watch < SN_END(playing->watches, playing->watch_count);
         watch++) {
        if (is_live(watch->machine, instance->inputs) &&
            sn_numbers_of(watch->machine, instance)->choice == SN_CHOICE_OPEN) {
            instance->numbers[watch->held] = instance->numbers[watch->weight];
        }
    }
}

/* Entering a state starts the machines within it afresh, so those choose again. */
static void take_transitions(const sn_playing *playing, sinew_instance *instance) {
    for (uint32_t i = 0; i < playing->machine_count; i++) {
        const sn_machine *machine = playing->machines[i];
        sn_machine_numbers *own = sn_numbers_of(machine, instance);
        if (is_live(machine, instance->inputs) &&
            (own->choice == SN_CHOICE_OPEN ? choose(machine, own, instance->numbers)
                                           : own->choice != SN_CHOICE_STAY)) {
            leave(machine, own, instance);
        }
        show(machine, own, instance->inputs);
    }
    hold_weights(playing, instance);
}

SN_INLINE void move_on(sn_machine_numbers *own, double dt) {
    own->seconds_before = own->seconds;
    own->seconds += dt;
    own->is_fresh = own->forced = 0;
    if (own->fade != SN_NO_FADE) {
        own->fade_gone += dt;
        own->fade = own->fade_gone < own->fade_seconds * (1 - SN_NEARLY) ? own->fade : SN_NO_FADE;
    }
}

void sn_move_machines(sinew_instance *instance, double dt) {
    const sn_playing *playing = instance->animator->plan.playing;
    bool any_leaves = false;
    bool any_freezes = false;
    bool any_changes = false; /* or else the inputs show all machines as they are */
    for (uint32_t i = 0; i < playing->machine_count; i++) {
        const sn_machine *machine = playing->machines[i];
        sn_machine_numbers *own = sn_numbers_of(machine, instance);
        own->next_fade = SN_NO_FADE;
        own->choice = SN_CHOICE_OPEN;
        any_changes |= own->fade != SN_NO_FADE || own->is_fresh != 0;
        if (is_live(machine, instance->inputs) && choose(machine, own, instance->numbers)) {
            any_leaves = any_changes = true;
            any_freezes |= own->next_fade == SN_FROZEN_FADE || own->next_fade == SN_INERTIAL_FADE;
        }
    }
    if (any_freezes) {
        sn_freeze_machines(instance);
    }
    if (any_leaves) {
        take_transitions(playing, instance);
    }
    if (playing->has_inertia) {
        sn_note_earlier_times(instance, dt);
    }
    for (uint32_t i = 0; i < playing->machine_count; i++) {
        const sn_machine *machine = playing->machines[i];
        sn_machine_numbers *own = sn_numbers_of(machine, instance);
        if (is_live(machine, instance->inputs)) {
            move_on(own, dt);
        }
        if (any_changes) {
            show(machine, own, instance->inputs);
        }
    }
    weigh_states(playing, instance->inputs, instance->numbers);
}

/* NULL if no point that shows plays a clip. */
static const sn_ending *heaviest_ending(const sn_point_endings *points, const float *inputs) {
    const sn_parts *parts = (const sn_parts *)(const void *)(inputs + points->parts);
    const sn_ending *heaviest = NULL;
    float most = 0;
    for (int i = 0; i < 3; i++) {
        const sn_ending *own = &points->items[(uint32_t)parts->branches[i]];
        if (own->count > 0 && parts->weights[i] > most) {
            heaviest = own;
            most = parts->weights[i];
        }
    }
    return heaviest;
}

static bool has_ended(const sn_playing *playing, const sn_ending *ending, const sinew_instance *instance) {
    const sn_point_endings *points = ending->points;
    if (points && !(points->phase && sn_phase_runs(points->phase, instance->inputs))) {
        const sn_ending *heaviest = heaviest_ending(points, instance->inputs);
        return heaviest && has_ended(playing, heaviest, instance);
    }
    if (ending->is_machine) {
        return sn_numbers_of(playing->machines[ending->first], instance)->has_ended != 0;
    }
    const float place = sn_read(instance->inputs, ending->choice) * (float)ending->count;
    const uint32_t player = ending->first + (uint32_t)lanes_clamp(place, 0, (float)(ending->count - 1));
    return sn_has_ended(&playing->players[player], instance);
}

void sn_note_endings(sinew_instance *instance) {
    const sn_playing *playing = instance->animator->plan.playing;
    for (uint32_t i = playing->machine_count; i > 0; i--) {
        const sn_machine *machine = playing->machines[i - 1];
        sn_machine_numbers *own = sn_numbers_of(machine, instance);
        const sn_machine_state *state = &machine->states[(uint32_t)own->current];
        if (state->awaits_end && is_live(machine, instance->inputs)) {
            own->has_ended = state->ending.count > 0 && has_ended(playing, &state->ending, instance);
        }
    }
}
