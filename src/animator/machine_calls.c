/* A game's calls for state machines. */
#include <float.h>
#include <sinew/playing.h>

#include "animator/machines.h"

int32_t sinew_machine_count(const sinew_animator *animator) {
    return animator->plan.playing ? (int32_t)animator->plan.playing->machine_count : 0;
}

static const sn_machine *machine_of(const sinew_animator *animator, sinew_machine machine) {
    return machine >= 0 && machine < sinew_machine_count(animator) ? animator->plan.playing->machines[machine]
                                                                   : NULL;
}

sinew_machine sinew_find_machine(const sinew_animator *animator, const char *name) {
    return animator->plan.playing ? sn_names_find(&animator->plan.playing->machine_names, name) : SINEW_NONE;
}

const char *sinew_machine_name(const sinew_animator *animator, sinew_machine machine) {
    const sn_machine *own = machine_of(animator, machine);
    return own ? own->label.name : NULL;
}

int32_t sinew_state_count(const sinew_animator *animator, sinew_machine machine) {
    const sn_machine *own = machine_of(animator, machine);
    return own ? (int32_t)own->state_count : 0;
}

sinew_state sinew_find_state(const sinew_animator *animator, sinew_machine machine, const char *name) {
    const sn_machine *own = machine_of(animator, machine);
    return own ? sn_names_find(&own->state_names, name) : SINEW_NONE;
}

const char *sinew_state_name(const sinew_animator *animator, sinew_machine machine, sinew_state state) {
    return state >= 0 && state < sinew_state_count(animator, machine)
               ? machine_of(animator, machine)->states[state].name
               : NULL;
}

sinew_state sinew_current_state(const sinew_instance *instance, sinew_machine machine) {
    const sn_machine *own = machine_of(instance->animator, machine);
    return own ? (sinew_state)sn_numbers_of(own, instance)->current : SINEW_NONE;
}

float sinew_state_time(const sinew_instance *instance, sinew_machine machine) {
    const sn_machine *own = machine_of(instance->animator, machine);
    return own ? (float)fmin(sn_numbers_of(own, instance)->seconds, FLT_MAX) : 0;
}

bool sinew_set_state(sinew_instance *instance, sinew_machine machine, sinew_state state, float fade) {
    if (!sinew_state_name(instance->animator, machine, state) || !(fade >= 0 && fade < INFINITY)) {
        return false;
    }
    sn_machine_numbers *own = sn_numbers_of(machine_of(instance->animator, machine), instance);
    own->forced = state + 1;
    own->forced_seconds = fade;
    return true;
}
