/* Finding what a script or an option names, and saying what was meant. */
#include "base/names.h"
#include "cli/subject.h"

int32_t sn_find_name(const sn_subject *subject, sn_name_kind kind, const char *name) {
    switch (kind) {
    case SN_BONE_NAME:
        return sinew_find_bone(subject->model, name);
    case SN_CLIP_NAME:
        return sinew_find_clip(subject->animator, name);
    case SN_CONTROLLER_NAME:
        return sinew_find_controller(subject->animator, name);
    case SN_SOCKET_NAME:
        return sinew_find_socket(subject->animator, name);
    case SN_MASK_NAME:
        return sinew_find_mask(subject->animator, name);
    case SN_MACHINE_NAME:
        return sinew_find_machine(subject->animator, name);
    case SN_SLOT_NAME:
        return sinew_find_slot(subject->animator, name);
    default:
        return sinew_find_snapshot(subject->animator, name);
    }
}

/* NULL past the last. */
static const char *name_at(const sn_subject *subject, sn_name_kind kind, int32_t index) {
    const sinew_animator *animator = subject->animator;
    switch (kind) {
    case SN_BONE_NAME:
        return index < sinew_bone_count(subject->model) ? sinew_get_bone(subject->model, index)->name : NULL;
    case SN_CLIP_NAME:
        return index < sinew_clip_count(animator) ? sinew_get_clip(animator, index)->name : NULL;
    case SN_CONTROLLER_NAME:
        return index < sinew_controller_count(animator) ? sinew_get_controller(animator, index)->name : NULL;
    case SN_SOCKET_NAME:
        return index < sinew_socket_count(animator) ? sinew_get_socket(animator, index)->name : NULL;
    case SN_MASK_NAME:
        return index < sinew_mask_count(animator) ? sinew_get_mask(animator, index)->name : NULL;
    case SN_MACHINE_NAME:
        return sinew_machine_name(animator, index);
    case SN_SLOT_NAME:
        return sinew_slot_name(animator, index);
    default:
        return index < sinew_snapshot_count(animator) ? sinew_snapshot_id(animator, index) : NULL;
    }
}

/* The nearest name, or else the first few. */
static const char *hint(sn_load *load, const sn_subject *subject, sn_name_kind kind, const char *wrong) {
    enum { MOST_LISTED = 6 };
    sn_suggestion suggestion = {.load = load, .wrong = wrong};
    for (int32_t i = 0; name_at(subject, kind, i) && sn_may_suggest(load, 0); i++) {
        sn_suggest(&suggestion, name_at(subject, kind, i));
    }
    if (suggestion.nearest) {
        return sn_suggestion_text(&suggestion);
    }
    const char *list = name_at(subject, kind, 0) ? "; it has " : "; it has none";
    for (int32_t i = 0; i < MOST_LISTED && name_at(subject, kind, i); i++) {
        list = sn_format(&load->scratch, "%s%s\"%.60s\"", list, i > 0 ? ", " : "", name_at(subject, kind, i));
    }
    return name_at(subject, kind, MOST_LISTED) ? sn_format(&load->scratch, "%s and more", list) : list;
}

int32_t sn_look_up(sn_load *load, const sn_subject *subject, sn_name_kind kind, const char *name,
                   const sn_place *place) {
    static const char *const kinds[] = {[SN_BONE_NAME] = "bone",
                                        [SN_CLIP_NAME] = "clip",
                                        [SN_CONTROLLER_NAME] = "controller",
                                        [SN_SOCKET_NAME] = "socket",
                                        [SN_MASK_NAME] = "entry in \"runtime_masks\" for",
                                        [SN_MACHINE_NAME] = "state machine",
                                        [SN_SLOT_NAME] = "slot",
                                        [SN_SNAPSHOT_NAME] = "snapshot rule with the id"};
    const int32_t handle = sn_find_name(subject, kind, name);
    if (handle == SINEW_NONE) {
        sn_report(load, SINEW_ERROR_NAME, place, "%s has no %s \"%.200s\"%s", sn_file_name(subject->path),
                  kinds[kind], name, hint(load, subject, kind, name));
    }
    return handle;
}

int32_t sn_look_up_argument(sn_call *call, const sn_subject *subject, sn_name_kind kind, const char *name) {
    const int32_t handle = name ? sn_look_up(call->load, subject, kind, name, &sn_the_command) : SINEW_NONE;
    if (name && handle == SINEW_NONE) {
        call->is_bad = true;
        sn_give_up(call->load);
    }
    return handle;
}
