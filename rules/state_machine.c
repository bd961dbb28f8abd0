#include <stddef.h>

#include "animator/carrying.h"
#include "animator/machines.h"
#include "animator/players.h"

enum { STATES, INITIAL, TRANSITIONS, SPACE };

static const sn_key state_key = {"state", SN_KIND_LIST,
                                 .help = "Rules, applied in order to the pose so far. None pass it through.",
                                 .item = &sn_rule_key};

static const sn_key own_keys[] = {
    [STATES] = {"states", SN_KIND_MAP, .help = "Its states, by name. Entering one restarts its clocks.",
                .required = true, .item = &state_key, .names = SN_KIND_TEXT, .most = SN_MAX_STATES},
    [INITIAL] = {"initial", SN_KIND_TEXT, .help = "The state that it starts in.", .otherwise = "the first"},
    [TRANSITIONS] = {"transitions", SN_KIND_LIST,
                     .help = "In each update the first that holds fires, before time moves on.",
                     .otherwise = "none", .item = &sn_transition_key, .most = SN_MAX_TRANSITIONS},
    [SPACE] = SN_LAYER_SPACE_KEY,
};

typedef struct state_machine {
    sn_sequence sequence;
    sn_machine *machine;
    uint32_t pose_floats;
} state_machine;

static const float *old_pose(const state_machine *self, const sn_run *run, const float *from) {
    const sn_machine_inputs *shown = sn_inputs_of(self->machine, run->inputs);
    const float *frozen = run->inputs + self->machine->frozen;
    float *old = run->scratch + self->sequence.next_scratch;
    if (shown->fade == SN_FROZEN_FADE) {
        return frozen;
    }
    if (shown->fade == SN_CROSS_FADE) {
        sn_run_steps(self->sequence.branches[(uint32_t)shown->parts.branches[1]], run, from, old);
    } else {
        run->kernels->copy(&self->sequence.faded, frozen, old);
        if (shown->drift > 0) {
            run->kernels->blend(&self->sequence.faded, shown->drift, frozen + self->pose_floats, old);
        }
    }
    return old;
}

static void work_out(const sn_sequence *sequence, const sn_run *run, const float *from, float *result) {
    const state_machine *self = (const state_machine *)sequence;
    const sn_machine_inputs *shown = sn_inputs_of(self->machine, run->inputs);
    /* The old one goes first, as `result` may be `from`. */
    const float *old = shown->fade != SN_NO_FADE && shown->share < 1 ? old_pose(self, run, from) : NULL;
    sn_run_steps(sequence->branches[(uint32_t)shown->parts.branches[0]], run, from, result);
    if (old) {
        run->kernels->blend(&sequence->faded, 1 - shown->share, old, result);
    }
    if (run->catcher) {
        sn_catch_pose(run, self->machine, result);
    }
}

/* ---- At load */

static sn_machine *add_machine(sn_preparing *prep, const sn_value *rule, const sn_value *states) {
    sn_playing *playing = prep->playing;
    sn_machine *machine = SN_NEW(prep->keep, sn_machine, 1);
    *machine = (sn_machine){.state_count = (uint32_t)states->count,
                            .states = SN_NEW(prep->keep, sn_machine_state, states->count),
                            .is_enabled = prep->enabled,
                            .outer = prep->state.is_open ? prep->state.machine : SINEW_NONE,
                            .outer_state = prep->state.index};
    machine->label =
        sn_label_of(prep, rule, &prep->file_states.machine_names, (int32_t)playing->machine_count);
    machine->numbers = SN_NEW_NUMBERS(prep, sn_machine_numbers);
    machine->inputs = sn_new_inputs(prep, sizeof(sn_machine_inputs) / sizeof(float));
    machine->live = prep->enabled ? prep->state.live : sn_new_inputs(prep, 1);
    machine->lives = sn_new_inputs(prep, machine->state_count);
    for (int32_t i = 0; i < states->count; i++) {
        machine->states[i].name = sn_copy_text(prep->keep, states->items[i].name);
        sn_names_add(&machine->state_names, prep->keep, machine->states[i].name, i);
    }
    sn_declare_carried(prep, (sn_carried){SN_CARRIED_MACHINE, .at = playing->machine_count}, NULL,
                       states->count > 0 ? states->items[0].name : NULL);
    playing->machines = sn_grow(prep->keep, playing->machines, playing->machine_count, sizeof(sn_machine *));
    playing->machines[playing->machine_count++] = machine;
    return machine;
}

static void start_at(const sn_preparing *prep, const sn_machine *machine, size_t offset, double value) {
    sn_add_start(prep, (sn_start){machine->numbers + (uint32_t)(offset / sizeof(double)), value, 0});
}

static void add_starts(const sn_preparing *prep, const sn_machine *machine, const sn_value *initial) {
    const sinew_state state =
        initial->text ? sn_resolve_state(prep, machine, initial->text, initial->place) : 0;
    start_at(prep, machine, offsetof(sn_machine_numbers, current), state);
    start_at(prep, machine, offsetof(sn_machine_numbers, seconds), 0);
    start_at(prep, machine, offsetof(sn_machine_numbers, seconds_before), 0);
    start_at(prep, machine, offsetof(sn_machine_numbers, fade), SN_NO_FADE);
    start_at(prep, machine, offsetof(sn_machine_numbers, has_ended), 0);
    start_at(prep, machine, offsetof(sn_machine_numbers, is_fresh), 1);
    start_at(prep, machine, offsetof(sn_machine_numbers, choice), SN_CHOICE_OPEN);
}

/* A state's clocks are its own, even within a blend space. */
static void resolve_states(sn_preparing *prep, sn_value *states, sn_machine *machine) {
    const sinew_machine handle = (sinew_machine)prep->playing->machine_count - 1;
    const sn_open_point point = prep->point;
    sn_open_state outer = prep->state;
    if (outer.is_open && outer.ending.count == 0 && prep->enabled) {
        outer.ending = (sn_ending){.first = (uint32_t)handle, .count = 1, .is_machine = true};
    }
    prep->point = (sn_open_point){.phase = NULL};
    for (int32_t i = 0; i < states->count; i++) {
        sn_machine_state *state = &machine->states[i];
        prep->state = (sn_open_state){true, handle, i, .live = machine->lives + (uint32_t)i};
        state->first_start = prep->playing->start_count;
        sn_resolve(prep, &states->items[i]);
        state->start_count = prep->playing->start_count - state->first_start;
        state->ending = prep->state.ending;
        states->broken |= states->items[i].broken;
    }
    prep->state = outer;
    prep->point = point;
}

static void resolve_keys(sn_preparing *prep, const sn_value *rule, sn_value *keys, void *data) {
    sn_machine *machine = ((state_machine *)data)->machine = add_machine(prep, rule, &keys[STATES]);
    if (keys[STATES].count == 0 && !keys[STATES].broken) {
        sn_report(prep->load, SINEW_ERROR_VALUE, keys[STATES].place, "needs at least one state");
    }
    add_starts(prep, machine, &keys[INITIAL]);
    resolve_states(prep, &keys[STATES], machine);
    sn_resolve(prep, &keys[TRANSITIONS]);
    sn_declare_transitions(prep, &keys[TRANSITIONS], machine);
}

static void declare(sn_preparing *prep, const sn_value *rule, const sn_value *keys, void *data) {
    sn_machine *machine = ((state_machine *)data)->machine;
    (void)rule;
    (void)keys;
    if (!prep->enabled) {
        return;
    }
    machine->earlier_scratch = machine->has_inertia ? sn_scratch_pose(prep) : 0;
    prep->playing->has_inertia |= machine->has_inertia;
    prep->playing->poses_in_update = true;
    sn_rewind_input(prep, SN_INPUT_OF(machine->inputs, sn_machine_inputs, share));
    sn_rewind_input(prep, SN_INPUT_OF(machine->inputs, sn_machine_inputs, drift));
}

static void prepare(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule) {
    state_machine *self = rule->data;
    const sn_branching branching = sn_open_branches(prep, work_out, keys[STATES].count, selection, rule);
    self->pose_floats = prep->skeleton->pose_floats;
    sn_flow_as(prep, (sn_flow){.kind = SN_FLOW_PARTS, .at = self->machine->inputs});
    for (int32_t i = 0; i < keys[STATES].count; i++) {
        sn_add_branch(prep, &branching, keys[STATES].items[i].items, keys[STATES].items[i].count);
    }
    sn_close_branches(prep, &branching);
    if (prep->watcher) {
        return; /* no fade freezes a pose from there */
    }
    struct sn_machine_level *level = self->machine->levels;
    while (level->level) {
        level++;
    }
    *level = (struct sn_machine_level){prep->level, &self->sequence, prep->level->rule_count};
}

static sn_insides insides(const void *data) {
    return (sn_insides){.machine = ((const state_machine *)data)->machine};
}

/* clang-format off */
static const char example[] = SN_JSON({
    "controllers": {"speed": {"range": [0, 4]}, "jump": {"trigger": true}},
    "rules": [{"type": "state_machine", "name": "body",
        "states": {
            "idle": [{"type": "animation", "clip": "Idle"}],
            "walk": [{"type": "animation", "clip": "Walk"}],
            "jump": [{"type": "animation", "clip": "Jump", "loop": false}]},
        "transitions": [
            {"from": "*", "to": "jump", "when": "jump", "fade": "inertial"},
            {"from": "jump", "to": "idle", "at_end": true},
            {"from": "idle", "to": "walk", "when": {"controller": "speed", "above": 0.1}},
            {"from": "walk", "to": "idle", "when": {"controller": "speed", "below": 0.1}}]}]});
/* clang-format on */

const sn_rule_type sn_state_machine_rule = {
    .name = "state_machine",
    .help = "Shows one of its states, and fades to another when a transition's conditions hold.",
    .keys = SN_KEYS(own_keys),
    .example = example,
    .layer_space = &own_keys[SPACE],
    .data_size = sizeof(state_machine),
    .resolve_keys = resolve_keys,
    .declare = declare,
    .prepare = prepare,
    .insides = insides};
