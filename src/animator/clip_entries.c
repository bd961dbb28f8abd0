/* A file's `clips`: events for the clips that it has, and new clips cut from those. */
#include <stdlib.h>

#include "animator/stages.h"
#include "model/cut.h"
#include "model/root_path.h"

/* People write 0.917 for 0.91667. */
#define MOST_SECONDS_PAST_END 0.005

typedef struct cut_entry {
    const sn_value *entry;
    sinew_clip source;
    enum { WAITING, UNDER_WAY, DONE } progress;
    struct cut_entry *needed_by;
} cut_entry;

typedef struct cut_list {
    sinew_clip first; /* the others follow it */
    int32_t count;
    cut_entry *items;
} cut_list;

/* A copy shares its keys, but the animator's fingerprint reads them again. */
static void count_copy(const sn_preparing *prep, const sn_value *entry, const sn_clip *source) {
    const sn_grid *grid = &source->changes.grid;
    const uint64_t frame_bytes = (uint64_t)grid->frame_count * grid->frame_keys * sizeof *grid->frames;
    const uint64_t bytes = (source->bytes > frame_bytes ? source->bytes : frame_bytes) +
                           (source->root_path ? sn_path_bytes(source->root_path) : 0);
    sn_count_pairs(prep->load, entry->place, 1,
                   bytes / 1024 + source->keyed_count + (uint64_t)entry->items[SN_CLIP_EVENTS].count,
                   "an entry of \"clips\" and a KiB or event of its clip");
}

/* ---- Events */

/* False after an error. */
static bool hold_within(const sn_preparing *prep, const sn_place *place, const char *name, float duration,
                        float *seconds) {
    if (*seconds > (float)(duration + MOST_SECONDS_PAST_END)) {
        sn_report(prep->load, SINEW_ERROR_VALUE, place,
                  "%g s is past the end of \"%.200s\", which lasts %g s", *seconds, name, duration);
        return false;
    }
    *seconds = *seconds > 0 ? fminf(*seconds, duration) : 0;
    return true;
}

static sinew_event_id event_id(const sn_preparing *prep, const char *name) {
    sinew_animator *animator = prep->animator;
    sinew_event_id id = sinew_find_event(animator, name);
    if (id == SINEW_NONE) {
        id = animator->event_name_count;
        name = sn_copy_text(prep->keep, name);
        *SN_PUSH(prep->keep, animator->event_name_list, animator->event_name_count) = name;
        sn_names_add(&animator->event_names, prep->keep, name, id);
    }
    return id;
}

static int by_time_then_id(const void *first, const void *second) {
    const sn_clip_event *a = first;
    const sn_clip_event *b = second;
    if (a->seconds != b->seconds) {
        return a->seconds > b->seconds ? 1 : -1;
    }
    return (a->id > b->id) - (a->id < b->id);
}

static void set_events(const sn_preparing *prep, const sn_value *entry, sn_clip *clip) {
    const sn_value *list = &entry->items[SN_CLIP_EVENTS];
    if (!list->given) {
        return;
    }
    sn_clip_event *events = SN_NEW(prep->keep, sn_clip_event, list->count);
    uint32_t count = 0;
    for (int32_t i = 0; i < list->count; i++) {
        if (list->items[i].broken) {
            continue;
        }
        /* A float, as the steps of time that should reach it are. */
        const sn_value *time = &list->items[i].items[SN_EVENT_TIME];
        float seconds = sn_number(time);
        if (hold_within(prep, time->place, entry->name, clip->duration, &seconds)) {
            events[count++] = (sn_clip_event){seconds, i};
        }
    }
    /* Until they are sorted, an id is a place in the list. */
    qsort(events, count, sizeof *events, by_time_then_id);
    for (uint32_t i = 0; i < count; i++) {
        events[i].id = event_id(prep, list->items[events[i].id].items[SN_EVENT_NAME].text);
    }
    clip->events = events;
    clip->event_count = count;
}

static void report_second_entry(const sn_preparing *prep, const sn_value *entry, sinew_clip clip) {
    sn_report(prep->load, SINEW_ERROR_VALUE, entry->name_place, "the clip \"%.200s\" has another entry",
              sn_clip_name(prep->animator, clip));
}

static void add_events(const sn_preparing *prep, const sn_value *entry, sinew_clip clip) {
    sinew_animator *animator = prep->animator;
    if (!prep->scope && animator->clips[clip]->events) {
        report_second_entry(prep, entry, clip);
        return;
    }
    count_copy(prep, entry, animator->clips[clip]);
    sn_clip *own = SN_COPY(prep->keep, sn_clip, animator->clips[clip], 1);
    set_events(prep, entry, own);
    if (prep->scope) {
        sn_add_private_version(prep, clip,
                               sn_add_clip(prep, own, sn_clip_name(animator, clip), entry->place));
    } else {
        animator->clips[clip] = own;
    }
}

/* ---- Cuts */

/* One that cannot be read may have been meant as a cut, and counts as one that failed. */
static bool is_cut(const sn_value *entry) {
    const sn_value *keys = entry->items;
    return keys[SN_CLIP_FROM].given || keys[SN_CLIP_FROM].broken || keys[SN_CLIP_RANGE].given ||
           (entry->broken && !keys[SN_CLIP_EVENTS].given);
}

static void declare_cut(const sn_preparing *prep, const sn_value *entry, cut_list *cuts) {
    const sn_value *from = &entry->items[SN_CLIP_FROM];
    const sn_names *taken = prep->scope ? &prep->scope->file->clip_names : &prep->animator->clip_names;
    if (!from->given && !entry->broken) {
        sn_report(prep->load, SINEW_ERROR_VALUE, entry->place,
                  "\"from\" is missing: a range is cut from another clip");
    }
    if (sn_names_find(taken, entry->name) != SINEW_NONE) {
        if (from->given) {
            sn_report(prep->load, SINEW_ERROR_NAME, entry->name_place,
                      "there is a clip \"%.200s\" already; a cut needs a name of its own", entry->name);
        }
        return;
    }
    const char *name = sn_copy_text(prep->keep, entry->name);
    sn_names_add(prep->scope ? &prep->scope->cut_names : &prep->animator->clip_names,
                 prep->scope ? prep->scratch : prep->keep, name, sn_add_clip(prep, NULL, name, entry->place));
    cuts->items[cuts->count++] = (cut_entry){.entry = entry};
}

static void make_cut(const sn_preparing *prep, const cut_entry *cut, sinew_clip index) {
    sinew_animator *animator = prep->animator;
    const sn_clip *source = cut->source != SINEW_NONE ? animator->clips[cut->source] : NULL;
    const sn_value *range = &cut->entry->items[SN_CLIP_RANGE];
    if (!source || range->broken) {
        return;
    }
    float ends[2] = {0, source->duration};
    sn_numbers(range, range->given ? 2 : 0, ends);
    if (ends[0] < 0) {
        sn_report(prep->load, SINEW_ERROR_VALUE, range->place, "must start at 0 or later");
        return;
    }
    if (!hold_within(prep, range->place, sn_clip_name(animator, cut->source), source->duration, &ends[1])) {
        return;
    }
    count_copy(prep, cut->entry, source);
    const float start = ends[0] > 0 ? fminf(ends[0], ends[1]) : 0;
    sn_clip *clip = SN_NEW(prep->keep, sn_clip, 1);
    *clip = sn_cut_clip(source, start, ends[1], prep->keep);
    clip->name = sn_clip_name(animator, index);
    set_events(prep, cut->entry, clip);
    animator->clips[index] = clip;
    if (!prep->scope) {
        prep->clip_infos[index].source = cut->source;
        prep->clip_infos[index].start = start;
    }
}

/* Makes a cut, after any that it is cut from. Such a chain may be too long for recursion. */
static void make_chain(const sn_preparing *prep, const cut_list *cuts, cut_entry *cut) {
    for (;;) {
        const sn_value *from = &cut->entry->items[SN_CLIP_FROM];
        cut->progress = UNDER_WAY;
        cut->source = from->text ? sn_resolve_clip_name(prep, from->text, from->place) : SINEW_NONE;
        const int32_t other = cut->source - cuts->first;
        if (other < 0 || other >= cuts->count || cuts->items[other].progress == DONE) {
            break;
        }
        if (cuts->items[other].progress == UNDER_WAY) {
            sn_report(prep->load, SINEW_ERROR_VALUE, from->place, "\"%.200s\" would be cut from itself",
                      cut->entry->name);
            break;
        }
        cuts->items[other].needed_by = cut;
        cut = &cuts->items[other];
    }
    for (; cut; cut = cut->needed_by) {
        make_cut(prep, cut, cuts->first + (sinew_clip)(cut - cuts->items));
        cut->progress = DONE;
    }
}

/* ---- All the entries */

void sn_read_clip_entries(const sn_preparing *prep) {
    const sn_value *entries = &prep->sources->description->items[SN_FILE_CLIPS];
    if (!prep->skeleton) {
        return;
    }
    cut_list cuts = {prep->animator->all_clip_count, 0, SN_NEW(prep->scratch, cut_entry, entries->count)};
    for (int32_t i = 0; i < entries->count; i++) {
        if (!sn_is_clip_renamed(prep, entries->items[i].name) && is_cut(&entries->items[i])) {
            declare_cut(prep, &entries->items[i], &cuts);
        }
    }
    if (!prep->scope) {
        sn_give_clip_handles(prep);
    }
    for (int32_t i = 0; i < entries->count; i++) {
        const sn_value *entry = &entries->items[i];
        if (sn_is_clip_renamed(prep, entry->name) || is_cut(entry)) {
            continue;
        }
        const sinew_clip clip = sn_resolve_clip_name(prep, entry->name, entry->name_place);
        if (clip >= cuts.first) {
            report_second_entry(prep, entry, clip);
        } else if (clip != SINEW_NONE && prep->animator->clips[clip]) {
            add_events(prep, entry, clip);
        }
    }
    for (int32_t i = 0; i < cuts.count; i++) {
        if (cuts.items[i].progress == WAITING) {
            make_chain(prep, &cuts, &cuts.items[i]);
        }
    }
}
