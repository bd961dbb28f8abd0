/* Links from a state's weight. Their machines may come later in the file, so they are looked up at its end.
 */
#include "animator/machines.h"
#include "animator/stages.h"

void sn_note_state_link(sn_preparing *prep, sn_value *state) {
    sn_file_states *own = &prep->file_states;
    state->index = (int32_t)sn_new_number(prep);
    own->links = sn_grow(prep->scratch, own->links, own->link_count, sizeof(sn_value *));
    own->links[own->link_count++] = state;
}

static void watch(const sn_preparing *prep, const sn_machine *machine, sinew_state state, uint32_t number) {
    sn_playing *playing = prep->playing;
    for (bool follows = false;; follows = true) {
        const bool is_last = machine->outer == SINEW_NONE;
        const uint32_t weight = is_last ? number : sn_new_number(prep);
        *SN_PUSH(prep->keep, playing->watches, playing->watch_count) =
            (sn_watch){machine, (uint32_t)state, weight, sn_new_number(prep), follows};
        if (is_last) {
            return;
        }
        state = machine->outer_state;
        machine = playing->machines[machine->outer];
    }
}

static void report_unknown_machine(const sn_preparing *prep, const sn_value *link) {
    const char *slash = strchr(link->text, '/');
    if (!slash) {
        sn_report(prep->load, SINEW_ERROR_NAME, link->place,
                  "\"%.200s\" needs its machine's name in front, as in \"machine/state\"", link->text);
        return;
    }
    const char *name = sn_format(prep->scratch, "%.*s", (int)(slash - link->text), link->text);
    sn_report(prep->load, SINEW_ERROR_NAME, link->place, "this file has no state machine \"%.200s\"%s", name,
              sn_did_you_mean(prep->load, name, &prep->file_states.machine_names));
}

/* Either name may have a slash of its own. */
static void resolve_state_link(const sn_preparing *prep, const sn_value *link) {
    char *name = sn_copy_text(prep->scratch, link->text);
    const sn_machine *machine = NULL;
    const char *state_name = NULL;
    for (char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        const sinew_machine found = sn_names_find(&prep->file_states.machine_names, name);
        *slash = '/';
        if (found != SINEW_NONE &&
            (!machine || sn_names_find(&machine->state_names, state_name) == SINEW_NONE)) {
            machine = prep->playing->machines[found];
            state_name = slash + 1;
        }
    }
    if (!machine) {
        report_unknown_machine(prep, link);
        return;
    }
    const sinew_state state = sn_resolve_state(prep, machine, state_name, link->place);
    if (state != SINEW_NONE && machine->is_enabled) {
        watch(prep, machine, state, (uint32_t)link->index);
    }
}

void sn_resolve_state_links(const sn_preparing *prep) {
    for (uint32_t i = 0; i < prep->file_states.link_count; i++) {
        resolve_state_link(prep, prep->file_states.links[i]);
    }
}
