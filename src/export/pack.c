/* Loads an animator as a game would, and writes what that load had to hand. */
#include "export/pack.h"

#include "animator/rule.h"
#include "base/problems.h"
#include "export/pack_writer.h"
#include "formats/animator_load.h"

typedef struct packing {
    sn_load *load;
    sn_bytes file;
    bool strips;
    sn_pack_writer out;
} packing;

static void warn_of_open_slots(sn_load *load, const sn_value *value) {
    const bool is_slot = value->type && strcmp(value->type->name, "slot") == 0;
    for (int32_t i = 0; i < value->count; i++) {
        const sn_value *item = &value->items[i];
        if (is_slot && !item->given && strcmp(item->key->name, "clips") == 0) {
            sn_report(load, SINEW_WARNING, value->place,
                      "this slot has no \"clips\", so in a stripped pack it can play only those that other "
                      "rules name");
        }
        warn_of_open_slots(load, item);
    }
}

/* The clips are this load's own, so it may write to them. */
static void start_stripping(sn_load *load, const sn_sources *sources, sn_set_list sets) {
    for (const sn_clip_set *set = sets.items; set < sets.items + sets.count; set++) {
        bool *marks = SN_NEW(&load->scratch, bool, set->count);
        for (int32_t i = 0; i < set->count; i++) {
            ((sn_clip *)set->items)[i].is_named = &marks[i];
        }
    }
    warn_of_open_slots(load, sources->description);
    for (const sn_inner_file *file = sources->inner_files; file; file = file->next) {
        warn_of_open_slots(load, file->description);
    }
}

static void write_pack(void *context) {
    packing *job = context;
    sn_load *load = job->load;
    sn_arena *keep = sn_arena_child(&load->scratch);
    sn_sources sources = {0};
    sn_gather_sources(sn_given_or_read(&load->scratch, &job->file, SN_MAX_ANIMATOR_BYTES), keep, &sources);
    job->out = sn_pack_begin(&load->scratch);
    sn_set_list sets = {0};
    if (load->error_count == 0) {
        sets = sn_put_descriptions(&job->out, &sources);
        if (job->strips) {
            start_stripping(load, &sources, sets);
        }
    }
    sn_animator_prepare(&sources, keep, &load->scratch);
    sn_put_model(&job->out, sources.model);
    for (int32_t i = 0; i < sets.count; i++) {
        sn_put_clips(&job->out, sets.items[i], &sources.model->skeleton);
    }
}

sn_bytes sn_pack_animator(sn_load *load, sn_bytes file, bool strips) {
    packing job = {.load = load, .file = file, .strips = strips};
    load->options.appearance = true;
    load->options.model = NULL;
    load->held = SN_NEW(&load->scratch, sn_problems, 1);
    const bool is_written = sn_try(load, write_pack, &job);
    sn_release_problems(load);
    if (!is_written) {
        sn_give_up(load);
    }
    return sn_pack_seal(&job.out);
}

sn_bytes sn_pack_with_description(sn_load *load, sn_bytes pack, const char *json) {
    const sn_pack *old = sn_pack_open(&load->scratch, pack, load->path);
    sn_pack_writer out = sn_pack_begin(&load->scratch);
    for (sn_section_kind kind = 0; kind < SN_SECTION_KINDS; kind++) {
        for (int32_t i = 0; i < old->counts[kind]; i++) {
            const size_t section = sn_put_section(&out, kind);
            if (kind == SN_ANIMATOR_SECTION && i == 0) {
                sn_put_name(&out, json);
            } else {
                sn_put_array(&out, old->sections[kind][i].data, old->sections[kind][i].size, 1);
            }
            sn_put_end(&out, section);
        }
    }
    return sn_pack_seal(&out);
}
