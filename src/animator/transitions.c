/* Reads a machine's transitions: which states each leaves, and what it waits for. */
#include <float.h>

#include "animator/machines.h"
#include "animator/stages.h"

enum { FROM, EXCEPT, TO, REENTER, WHEN, WINDOW, AT_END, DURATION, CURVE, FADE };

static const char *const fades[] = {
    [SN_CROSS_FADE] = "cross", [SN_FROZEN_FADE] = "frozen", [SN_INERTIAL_FADE] = "inertial", NULL};

static const char *const easings[] = {[SN_LINEAR_EASE] = "linear",
                                      [SN_SMOOTH_EASE] = "smooth",
                                      [SN_EASE_IN] = "ease_in",
                                      [SN_EASE_OUT] = "ease_out",
                                      NULL};

static const sn_key pattern_key = {.name = "state", .kind = SN_KIND_TEXT};

static const sn_key transition_keys[] = {
    [FROM] = {"from", SN_KIND_LIST, .help = "The states that it leaves. A `*` stands for any text.",
              .otherwise = "all", .item = &pattern_key},
    [EXCEPT] = {"except", SN_KIND_LIST, .help = "States that it does not leave after all.",
                .otherwise = "none", .item = &pattern_key},
    [TO] = {"to", SN_KIND_TEXT, .help = "The state that it enters.", .required = true},
    [REENTER] = {"reenter", SN_KIND_BOOLEAN, .help = "Lets it leave that state too, and start it again."},
    [WHEN] = {"when", SN_KIND_FRACTION, .help = "It waits until this is at least 0.5.", .before_pose = true,
              .on_demand = true, .defaults = {1}},
    [WINDOW] = {"window", SN_KIND_RANGE,
                .help = "It waits until the last update has touched this time in the state.",
                .unit = "seconds", .otherwise = "any time"},
    [AT_END] = {"at_end", SN_KIND_BOOLEAN, .help = "It waits until the state's first clip ends or wraps."},
    [DURATION] = {"duration", SN_KIND_NUMBER, .help = "How long the fade takes; 0 cuts.", .unit = "seconds",
                  .defaults = {0.2}, .high = FLT_MAX},
    [CURVE] = {"curve", SN_KIND_LIST,
               .help = "The new state's share as the fade goes on: a word, or points from [0, 0] to [1, 1].",
               .otherwise = "`linear`, or `smooth` for an inertial fade", .words = easings,
               .item = &sn_point_key},
    [FADE] = {"fade", SN_KIND_WORD,
              .help = "While it fades out the old state plays on, holds its pose, or drifts on at the speed "
                      "that it had.",
              .words = fades},
};

const sn_key sn_transition_key = {"transition", SN_KIND_OBJECT,
                                  .help = "A way from some states to another. All its conditions must hold.",
                                  .members = SN_KEYS(transition_keys)};

sinew_state sn_resolve_state(const sn_preparing *prep, const sn_machine *machine, const char *name,
                             const sn_place *place) {
    const sinew_state state = sn_names_find(&machine->state_names, name);
    if (state == SINEW_NONE && machine->state_count > 0) {
        sn_report(prep->load, SINEW_ERROR_NAME, place, "there is no state \"%.200s\"%s", name,
                  sn_did_you_mean(prep->load, name, &machine->state_names));
    }
    return state;
}

/* A name with stars in it, which have become the ends of its parts. */
typedef struct pattern {
    const char *first, *last;
    size_t first_length, last_length;
} pattern;

static pattern pattern_of(const char *text, sn_arena *arena) {
    char *parts = SN_NEW(arena, char, strlen(text) + 1);
    pattern result = {.first = parts, .last = parts};
    for (char *end = parts; *text; text++) {
        if (*text != '*') {
            *end++ = *text;
        } else if (text[1] != '*') {
            result.last = ++end;
        }
    }
    result.first_length = strlen(result.first);
    result.last_length = strlen(result.last);
    return result;
}

/* Each part between two stars is taken where it first fits. */
static bool matches(const pattern *wanted, const char *name) {
    if (strncmp(name, wanted->first, wanted->first_length) != 0) {
        return false;
    }
    name += wanted->first_length;
    size_t length = wanted->first_length;
    for (const char *part = wanted->first + length + 1; part < wanted->last; part += length + 1) {
        name = strstr(name, part);
        if (!name) {
            return false;
        }
        length = strlen(part);
        name += length;
    }
    length = strlen(name);
    return length >= wanted->last_length && strcmp(name + length - wanted->last_length, wanted->last) == 0;
}

static bool is_pattern(const sn_machine *machine, const sn_value *entry) {
    return entry->text && strchr(entry->text, '*') &&
           sn_names_find(&machine->state_names, entry->text) == SINEW_NONE;
}

static bool has_pattern(const sn_machine *machine, const sn_value *list) {
    bool any = false;
    for (int32_t i = 0; i < list->count; i++) {
        any |= is_pattern(machine, &list->items[i]);
    }
    return any;
}

/* Of a set of states, which has a bit for each, and at least one more. */
static size_t bytes_for(const sn_machine *machine) {
    return (size_t)(machine->state_count / 64 + 1) * sizeof(uint64_t);
}

static uint64_t word_at(const uint8_t *bits, size_t byte) {
    uint64_t word;
    memcpy(&word, bits + byte, sizeof word);
    return word;
}

/* The first of the set from `state` on, or else the count of states. */
static uint32_t next_in(const sn_machine *machine, const uint8_t *bits, uint32_t state) {
    while (state < machine->state_count && !(bits[state / 8] >> state % 8 & 1)) {
        state += state % 64 == 0 && word_at(bits, state / 8) == 0 ? 64 : 1;
    }
    return state < machine->state_count ? state : machine->state_count;
}

static void set_bit(uint8_t *bits, uint32_t state, bool value) {
    bits[state / 8] = (uint8_t)((bits[state / 8] & ~(1U << state % 8)) | (unsigned)value << state % 8);
}

static void mark_states(const sn_preparing *prep, const sn_machine *machine, const sn_value *list, bool value,
                        uint8_t *bits) {
    for (const sn_value *entry = list->items; entry < SN_END(list->items, list->count); entry++) {
        if (!is_pattern(machine, entry)) {
            const sinew_state state =
                entry->text ? sn_resolve_state(prep, machine, entry->text, entry->place) : SINEW_NONE;
            if (state != SINEW_NONE) {
                set_bit(bits, (uint32_t)state, value);
            }
            continue;
        }
        if (strcmp(entry->text, "*") == 0) {
            memset(bits, value ? UINT8_MAX : 0, bytes_for(machine));
            continue;
        }
        const pattern wanted = pattern_of(entry->text, prep->scratch);
        bool any = false;
        for (uint32_t state = 0; state < machine->state_count; state++) {
            if (matches(&wanted, machine->states[state].name)) {
                set_bit(bits, state, value);
                any = true;
            }
        }
        if (!any) {
            sn_report(prep->load, SINEW_ERROR_NAME, entry->place, "no state's name is like \"%.200s\"",
                      entry->text);
        }
    }
}

/* Returns whether it leaves any state. */
static bool check_endings(const sn_preparing *prep, const sn_machine *machine, const sn_value *keys,
                          const uint8_t *from) {
    const uint32_t first = next_in(machine, from, 0);
    uint32_t state = first;
    while (sn_flag(&keys[AT_END]) && state < machine->state_count &&
           machine->states[state].ending.count == 0) {
        state = next_in(machine, from, state + 1);
    }
    if (state != first && state == machine->state_count && prep->enabled && prep->load->error_count == 0) {
        sn_report(prep->load, SINEW_WARNING, keys[AT_END].place,
                  "never holds, as the state \"%.200s\" plays no clip; a \"window\" waits for a time",
                  machine->states[first].name);
    }
    return first < machine->state_count;
}

/* The usual set for a wildcard. Each is a view of one of eight longer sets. */
static const uint8_t *all_states_but(const sn_preparing *prep, const sn_machine *machine, uint32_t state) {
    static const char kind[] = "all states but one";
    const size_t bytes = bytes_for(machine);
    const void **known =
        sn_memo_entry(prep->memo, (sn_memo_key){kind, .numbers = {(uint32_t)bytes, state % 8}});
    if (!*known) {
        uint8_t *bits = memset(SN_NEW(prep->keep, uint8_t, 2 * bytes), UINT8_MAX, 2 * bytes);
        set_bit(bits + bytes, state % 8, false);
        *known = bits;
    }
    return (const uint8_t *)*known + bytes - state / 8;
}

static const uint8_t *kept_sources(const sn_preparing *prep, const sn_machine *machine, const uint8_t *from,
                                   uint32_t to) {
    const uint8_t *usual = all_states_but(prep, machine, to);
    const size_t bytes = bytes_for(machine);
    return memcmp(from, usual, bytes) == 0 ? usual : sn_shared_copy(prep->memo, from, bytes, 1);
}

static void list_sources(const sn_preparing *prep, const sn_value *own, uint32_t index, sn_machine *machine,
                         uint8_t *from) {
    const sn_value *keys = own->items;
    const int32_t errors_before = prep->load->error_count;
    const size_t bytes = bytes_for(machine);
    sn_transition *transition = &machine->transitions[index];
    memset(from, keys[FROM].given ? 0 : UINT8_MAX, bytes);
    mark_states(prep, machine, &keys[FROM], true, from);
    mark_states(prep, machine, &keys[EXCEPT], false, from);
    if (!sn_flag(&keys[REENTER])) {
        set_bit(from, transition->to, false);
    }
    if (!check_endings(prep, machine, keys, from) && prep->load->error_count == errors_before &&
        !own->broken) {
        sn_report(prep->load, SINEW_WARNING, own->place,
                  "leaves no state; to start \"%.200s\" again it needs \"reenter\"", keys[TO].text);
    }
    if (!keys[FROM].given || has_pattern(machine, &keys[FROM])) {
        transition->from = kept_sources(prep, machine, from, transition->to);
        *SN_PUSH(prep->keep, machine->patterned.items, machine->patterned.count) = index;
        return;
    }
    for (int32_t i = 0; i < keys[FROM].count; i++) {
        const sinew_state state = sn_names_find(&machine->state_names, keys[FROM].items[i].text);
        if (state != SINEW_NONE && (from[state / 8] >> state % 8 & 1)) {
            sn_indices *list = &machine->states[state].transitions;
            *SN_PUSH(prep->keep, list->items, list->count) = index;
        }
    }
}

static void read_conditions(const sn_preparing *prep, const sn_value *when, sn_transition *transition) {
    sn_condition *conditions = SN_NEW(prep->keep, sn_condition, when->count);
    transition->factor = when->target.factor;
    transition->conditions = conditions;
    for (int32_t i = 0; i < when->count; i++) {
        const sn_followed *followed = sn_followed_at(prep, when->items[i].target.input);
        if (followed && followed->is_short) {
            conditions[transition->condition_count++].brief = sn_shortened_link(&followed->link);
        } else if (followed) {
            const sn_link link = sn_kept_link(prep, followed->link);
            conditions[transition->condition_count++].link = SN_COPY(prep->keep, sn_link, &link, 1);
        }
    }
}

static void read_curve(const sn_preparing *prep, const sn_value *curve, sn_transition *transition) {
    const sn_easing usual = transition->fade == SN_INERTIAL_FADE ? SN_SMOOTH_EASE : SN_LINEAR_EASE;
    transition->easing = curve->index != SINEW_NONE ? (sn_easing)curve->index : usual;
    if (!curve->given || curve->broken || curve->index != SINEW_NONE) {
        return;
    }
    if (curve->count == 0) {
        sn_report(prep->load, SINEW_ERROR_VALUE, curve->place, "a curve needs at least one point");
        return;
    }
    bool has_handles = false;
    for (int32_t i = 0; i < curve->count; i++) {
        has_handles |= curve->items[i].items[SN_POINT_IN].given || curve->items[i].items[SN_POINT_OUT].given;
    }
    sn_link link =
        sn_kept_link(prep, sn_curve_link(prep, curve, has_handles ? SN_CURVE_BEZIER : SN_CURVE_LINEAR));
    link.max = 1;
    transition->curve = SN_COPY(prep->keep, sn_link, &link, 1);
}

static void await_end(const sn_playing *playing, sn_machine_state *state);

static void await_machines(const sn_playing *playing, const sn_ending *ending) {
    for (uint32_t i = 0; ending->points && i < ending->points->count; i++) {
        await_machines(playing, &ending->points->items[i]);
    }
    for (uint32_t i = 0; ending->is_machine && i < playing->machines[ending->first]->state_count; i++) {
        await_end(playing, &playing->machines[ending->first]->states[i]);
    }
}

static void await_end(const sn_playing *playing, sn_machine_state *state) {
    if (!state->awaits_end) {
        await_machines(playing, &state->ending);
    }
    state->awaits_end = true;
}

static void count_patterns(const sn_preparing *prep, const sn_value *transitions, const sn_machine *machine) {
    uint64_t patterns = 0;
    for (int32_t i = 0; i < transitions->count; i++) {
        for (int key = FROM; key <= EXCEPT; key++) {
            const sn_value *list = &transitions->items[i].items[key];
            for (const sn_value *entry = list->items; entry < SN_END(list->items, list->count); entry++) {
                patterns += is_pattern(machine, entry) && strcmp(entry->text, "*") != 0;
            }
        }
    }
    uint64_t letters = 0;
    for (uint32_t state = 0; state < machine->state_count && patterns > 0; state++) {
        letters += strlen(machine->states[state].name);
    }
    sn_count_pairs(prep->load, transitions->place, patterns, letters,
                   "a pattern and a letter of a state's name");
}

void sn_declare_transitions(sn_preparing *prep, const sn_value *transitions, sn_machine *machine) {
    count_patterns(prep, transitions, machine);
    uint8_t *from = SN_NEW(prep->scratch, uint8_t, bytes_for(machine));
    uint8_t *awaited = SN_NEW(prep->scratch, uint8_t, bytes_for(machine));
    machine->transition_count = (uint32_t)transitions->count;
    machine->transitions = SN_NEW(prep->keep, sn_transition, transitions->count);
    for (uint32_t i = 0; i < machine->transition_count; i++) {
        const sn_value *keys = transitions->items[i].items;
        const sinew_state to =
            keys[TO].text ? sn_resolve_state(prep, machine, keys[TO].text, keys[TO].place) : SINEW_NONE;
        sn_transition *transition = &machine->transitions[i];
        *transition = (sn_transition){.has_window = keys[WINDOW].given,
                                      .at_end = sn_flag(&keys[AT_END]),
                                      .window = {keys[WINDOW].numbers[0], keys[WINDOW].numbers[1]},
                                      .to = to != SINEW_NONE ? (uint32_t)to : machine->state_count,
                                      .fade = (sn_fade)keys[FADE].index,
                                      .seconds = keys[DURATION].numbers[0]};
        machine->has_inertia |= transition->fade == SN_INERTIAL_FADE;
        read_conditions(prep, &keys[WHEN], transition);
        read_curve(prep, &keys[CURVE], transition);
        list_sources(prep, &transitions->items[i], i, machine, from);
        for (size_t byte = 0; transition->at_end && byte < bytes_for(machine); byte += sizeof(uint64_t)) {
            const uint64_t both = word_at(awaited, byte) | word_at(from, byte);
            memcpy(awaited + byte, &both, sizeof both);
        }
    }
    for (uint32_t state = next_in(machine, awaited, 0); state < machine->state_count;
         state = next_in(machine, awaited, state + 1)) {
        await_end(prep->playing, &machine->states[state]);
    }
}
