/* Finds the states that transitions can lead to. The others are not tried. */
#include <sinew/playing.h>

#include "animator/curves.h"
#include "animator/machines.h"
#include "sweep/climbing.h"
#include "sweep/survey.h"
#include "sweep/trials.h"

enum { CONDITION_WORK = 40 };

/* A transition, and those that would be taken instead if they held. */
typedef struct opening {
    const sn_machine *machine;
    int32_t transition;
    sn_list rivals;
} opening;

static const sn_machine *machine_at(const sn_sweeping *sweep, sinew_machine machine) {
    return sweep->animator->plan.playing->machines[machine];
}

/* None if it reads a state. */
static sinew_controller source_of(const sn_sweeping *sweep, const sn_condition *condition) {
    const uint32_t number = condition->link ? condition->link->controller : condition->brief.controller;
    return number < (uint32_t)sweep->first_machine ? (sinew_controller)number : SINEW_NONE;
}

/* The product of a `when`, in which a link from a state gives `unknown`. */
static double when_of(sn_sweeping *sweep, const sn_transition *transition, const sn_setting *setting,
                      double unknown, double *score) {
    double product = transition->factor;
    for (uint32_t i = 0; i < transition->condition_count; i++) {
        const sn_condition *condition = &transition->conditions[i];
        const sinew_controller source = source_of(sweep, condition);
        double factor = unknown;
        if (source != SINEW_NONE) {
            const double value = sn_controller_value(sweep, setting, source);
            sn_short_link brief = condition->brief;
            brief.controller = 0;
            factor = condition->link ? sn_follow_link(condition->link, value)
                                     : sn_follow_short_link(&brief, &value);
        }
        product *= factor;
        *score += sn_factor_score(fmax(factor, 0));
        sweep->spent += CONDITION_WORK;
    }
    return product;
}

bool sn_leaves(const sn_machine *machine, int32_t index, sinew_state state) {
    const uint8_t *from = machine->transitions[index].from;
    const sn_indices *named = &machine->states[state].transitions;
    bool is_listed = from && (from[state / 8] >> state % 8 & 1);
    for (uint32_t i = 0; !from && i < named->count; i++) {
        is_listed |= named->items[i] == (uint32_t)index;
    }
    return is_listed;
}

static bool waits(const sn_transition *transition) {
    return transition->at_end || (transition->has_window && transition->window[0] > 0);
}

/* Whether a transition, where its `when` holds, leaves no moment to another. */
static bool forestalls(const sn_transition *rival, const sn_transition *own) {
    const bool is_any_time = !rival->at_end && !rival->has_window;
    if (rival > own) {
        return is_any_time && rival->condition_count == 0 && waits(own);
    }
    return !rival->has_window && (!rival->at_end || own->at_end);
}

static int32_t holding_rivals(sn_sweeping *sweep, const opening *way, const sn_setting *setting) {
    int32_t count = 0;
    double unused = 0;
    for (int32_t i = 0; i < way->rivals.count; i++) {
        count += when_of(sweep, &way->machine->transitions[way->rivals.items[i]], setting, 0, &unused) >= 0.5;
    }
    return count;
}

static double opening_score(sn_sweeping *sweep, const void *wish, const sn_setting *setting, int32_t dial) {
    const opening *way = wish;
    double score = 0;
    const bool holds = when_of(sweep, &way->machine->transitions[way->transition], setting, 1, &score) >= 0.5;
    (void)dial;
    return score + (holds ? 100 : 0) - 10.0 * holding_rivals(sweep, way, setting);
}

static void add_sources(const sn_sweeping *sweep, const sn_transition *transition, sn_list *dials) {
    for (uint32_t i = 0; i < transition->condition_count; i++) {
        sn_add_once(sweep, dials, sn_dial_of(sweep, source_of(sweep, &transition->conditions[i])));
    }
}

/* Rivals join the climb only once they are seen to hold, as a machine may have hundreds. */
bool sn_open_transition(sn_sweeping *sweep, sinew_machine machine, int32_t transition, sinew_state from,
                        sn_setting *setting) {
    opening way = {machine_at(sweep, machine), transition, {0}};
    const sn_transition *all = way.machine->transitions;
    sn_list dials = {0};
    double unused = 0;
    if (!sn_leaves(way.machine, transition, from) ||
        (all[transition].at_end && way.machine->states[from].ending.count == 0)) {
        return false;
    }
    add_sources(sweep, &all[transition], &dials);
    for (int32_t known = -1;
         way.rivals.count > known && sn_spend(sweep, 20 * (uint64_t)way.machine->transition_count);) {
        known = way.rivals.count;
        sn_climb(sweep, opening_score, &way, &dials, setting);
        for (int32_t i = 0; i < (int32_t)way.machine->transition_count; i++) {
            if (i != transition && forestalls(&all[i], &all[transition]) && sn_leaves(way.machine, i, from) &&
                when_of(sweep, &all[i], setting, 0, &unused) >= 0.5) {
                sn_add_once(sweep, &way.rivals, i);
                add_sources(sweep, &all[i], &dials);
            }
        }
    }
    return when_of(sweep, &all[transition], setting, 1, &unused) >= 0.5 &&
           holding_rivals(sweep, &way, setting) == 0;
}

bool sn_is_being_left(sn_sweeping *sweep, sinew_machine machine, const sn_setting *setting) {
    const sn_machine *own = machine_at(sweep, machine);
    const sinew_state state = (sinew_state)setting->values[sweep->first_machine + machine];
    for (int32_t i = 0; i < (int32_t)own->transition_count; i++) {
        const sn_transition *transition = &own->transitions[i];
        bool weighs_clips = false;
        double unused = 0;
        for (uint32_t k = 0; k < transition->condition_count; k++) {
            const int32_t dial = sn_dial_of(sweep, source_of(sweep, &transition->conditions[k]));
            weighs_clips |= dial != SINEW_NONE && sweep->dials[dial].coverers.count > 0;
        }
        if (weighs_clips && !transition->at_end && !transition->has_window &&
            transition->to != (uint32_t)state && sn_leaves(own, i, state) &&
            when_of(sweep, transition, setting, 0, &unused) >= 0.5) {
            return true;
        }
    }
    return false;
}

/* Leaves the states that can be reached as the dial's stops. */
static void explore(sn_sweeping *sweep, sinew_machine machine, bool *is_unreachable, sn_setting *setting) {
    const sn_machine *own = machine_at(sweep, machine);
    sn_dial *dial = &sweep->dials[sweep->first_machine + machine];
    for (int32_t next = 0; next < dial->stop_count; next++) {
        for (int32_t i = 0; i < (int32_t)own->transition_count && sn_spend(sweep, 20); i++) {
            const uint32_t to = own->transitions[i].to;
            if (is_unreachable[to] && sn_leaves(own, i, (sinew_state)dial->stops[next])) {
                sn_copy_setting(sweep, &sweep->first, setting);
                is_unreachable[to] =
                    !sn_open_transition(sweep, machine, i, (sinew_state)dial->stops[next], setting);
                dial->stops[dial->stop_count] = (float)to;
                dial->stop_count += !is_unreachable[to];
            }
        }
    }
}

void sn_find_unreachable_states(sn_sweeping *sweep) {
    sn_setting *setting = sn_new_setting(sweep, &sweep->first);
    for (sinew_machine machine = 0; machine < sweep->dial_count - sweep->first_machine; machine++) {
        const sn_machine *own = machine_at(sweep, machine);
        const int32_t rule = sweep->machine_rules[machine];
        const sn_rule_info *info = &sweep->inspected->rules[rule];
        const sn_value *initial = sn_given_key(sweep, rule, "initial");
        const sinew_state first = initial ? sinew_find_state(sweep->animator, machine, initial->text) : 0;
        bool *is_unreachable = &sweep->is_unreachable[info->first_branch];
        sn_dial *dial = &sweep->dials[sweep->first_machine + machine];
        dial->stops = SN_NEW(sweep->arena, float, own->state_count + 1);
        dial->stops[dial->stop_count++] = sweep->first.values[sweep->first_machine + machine] = (float)first;
        for (sinew_state state = 0; state < info->branch_count; state++) {
            is_unreachable[state] = state != first;
        }
        explore(sweep, machine, is_unreachable, setting);
        /* One that has a name and no transitions is there for the game to set. */
        const bool is_open = sweep->is_cut_short ||
                             (own->transition_count == 0 && info->description->items[SN_RULE_NAME].given);
        for (sinew_state state = 0; state < info->branch_count && is_open; state++) {
            is_unreachable[state] = false;
            dial->stops[state] = (float)state;
            dial->stop_count = state + 1;
        }
    }
}
