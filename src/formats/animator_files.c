#include "formats/animator_files.h"

#include <string.h>

#include "animator/keys.h"
#include "formats/gltf.h"
#include "formats/model_load.h"
#include "formats/pack.h"

static const sn_supplier *supplier_of(const sn_load *load) {
    return load->observer ? load->observer->supplier : NULL;
}

sn_named_file sn_open_named(sn_load *load, const sn_value *name, uint64_t limit) {
    sn_named_file file = {.arena = sn_arena_child(&load->scratch)};
    if (!name->text[0]) {
        sn_fail(load, SINEW_ERROR_VALUE, name->place, "the path is empty");
    }
    if (strpbrk(name->text, "\b\f\n\r\t")) {
        sn_fail(
            load, SINEW_ERROR_VALUE, name->place,
            "a single backslash before b, f, n, r or t makes a control character; in a path write / or \\\\");
    }
    const sn_supplier *supplier = supplier_of(load);
    if (supplier) {
        supplier->admit(supplier->user, load, name);
    }
    file.path = sn_path_beside(file.arena, name->place->file, name->text);
    file.bytes = sn_read_named_file(file.arena, file.path, limit, name->place);
    return file;
}

typedef struct clip_file {
    sn_clip_set clips;
    bool is_sound;
} clip_file;

typedef struct clip_reading {
    sn_load *load;
    sn_arena *keep;
    sn_sources *sources;
    sn_pack *pack; /* of the description that is being read, or NULL */
    sn_names paths;
    int32_t count;
    clip_file *files;
    const sn_value *name, *retarget; /* of the last of them; `retarget` is NULL unless it is on */
    const sn_retargeted **next_retargeted;
} clip_reading;

sn_supply sn_fill_order(const sn_order *order, sn_arena *keep) {
    sn_load *load = keep->load;
    const sn_supplier *supplier = supplier_of(load);
    if (supplier) {
        return supplier->supply(supplier->user, load, order);
    }
    const sn_place *place = order->name->place;
    const sn_named_file file = sn_open_named(load, order->name, SN_MAX_MODEL_BYTES);
    sn_supply supply = {0};
    if (!order->model) {
        supply.model = sn_model_read(file.bytes, file.path, order->precision, keep, file.arena);
    } else if (!order->retarget) {
        supply.clips =
            sn_library_read(file.bytes, file.path, order->model, order->precision, place, keep, file.arena);
    } else {
        const sn_scene scene = sn_gltf_read(file.bytes, file.path, SN_GLTF_MESHES, file.arena, file.arena);
        if (scene.clip_count == 0) {
            sn_report(load, SINEW_WARNING, place, "%s has no clips", sn_file_name(file.path));
        }
        supply.clips = sn_retarget_clips(&scene, file.path, order->model, order->retarget, order->precision,
                                         &supply.retargeted, keep, file.arena);
    }
    sn_arena_free(file.arena);
    return supply;
}

static void read_clips(void *context) {
    clip_reading *job = context;
    const sn_sources *sources = job->sources;
    if (!sources->model) {
        sn_arena_free(sn_open_named(job->load, job->name, SN_MAX_MODEL_BYTES).arena); /* is it there? */
        return;
    }
    const float precision = sn_number(&sources->description->items[SN_FILE_PRECISION]);
    const sn_supply supply =
        sn_fill_order(&(sn_order){job->name, precision, sources->model, job->retarget}, job->keep);
    job->files[job->count - 1].clips = supply.clips;
    if (job->retarget) {
        sn_retargeted *record = SN_COPY(job->keep, sn_retargeted, &supply.retargeted, 1);
        *job->next_retargeted = record;
        job->next_retargeted = &record->next;
    }
}

static void read_packed_clips(void *context) {
    clip_reading *job = context;
    const int32_t number =
        sn_pack_section_named(job->pack, SN_CLIPS_SECTION, job->name->text, job->name->place);
    if (job->sources->model) {
        job->files[job->count - 1].clips = sn_pack_clips(job->pack, number, job->sources->model,
                                                         job->name->place, job->keep, &job->load->scratch);
    }
}

static const char *key_of(const clip_reading *job, const sn_value *name) {
    sn_arena *scratch = &job->load->scratch;
    return job->pack ? sn_pack_member_name(scratch, job->pack, SN_CLIPS_SECTION, name->text)
                     : sn_path_key(scratch, name->place->file, name->text);
}

/* False if the path is known already. */
static bool add_file(clip_reading *job, const char *key, clip_file file) {
    if (!sn_names_add(&job->paths, &job->load->scratch, key, job->count)) {
        return false;
    }
    *SN_PUSH(&job->load->scratch, job->files, job->count) = file;
    return true;
}

static sn_clip_set clips_of(clip_reading *job, const sn_value *name, const sn_value *retarget,
                            bool *has_all_clips) {
    if (!name->text) {
        *has_all_clips &= !name->broken;
        return (sn_clip_set){0};
    }
    const char *key = key_of(job, name);
    if (retarget && !job->pack) {
        /* Those with pairs of their own share nothing. No path has a line break. */
        key = sn_format(&job->load->scratch, "%s\n%d", key, retarget->count > 0 ? (int)job->count : -1);
    }
    if (add_file(job, key, (clip_file){.is_sound = false})) {
        job->name = name;
        job->retarget = retarget;
        job->files[job->count - 1].is_sound =
            sn_try(job->load, job->pack ? read_packed_clips : read_clips, job);
    }
    const clip_file *file = &job->files[sn_names_find(&job->paths, key)];
    *has_all_clips &= file->is_sound;
    return file->clips;
}

static sn_clip_set *read_libraries(clip_reading *job, const sn_value *description, bool *has_all_clips) {
    const sn_value *libraries = &description->items[SN_FILE_LIBRARIES];
    sn_clip_set *sets = SN_NEW(&job->load->scratch, sn_clip_set, libraries->count);
    *has_all_clips = job->sources->model && !libraries->broken;
    for (int32_t i = 0; i < libraries->count; i++) {
        if (!libraries->items[i].broken) {
            const sn_value *keys = libraries->items[i].items;
            const sn_value *retarget =
                sn_flag(&keys[SN_LIBRARY_RETARGET]) ? &keys[SN_LIBRARY_RETARGET] : NULL;
            sets[i] = clips_of(job, &keys[SN_LIBRARY_FILE], retarget, has_all_clips);
        }
    }
    return sets;
}

/* A model that the game gives stands for the one that the file names, too. */
static void add_own_model(clip_reading *job) {
    const sinew_model *model = job->sources->model;
    const sn_value *name = &job->sources->description->items[SN_FILE_MODEL];
    const clip_file file = {model ? model->clips : (sn_clip_set){0}, model != NULL};
    if (name->text) {
        add_file(job, key_of(job, name), file);
    }
    if (model && model->path) {
        add_file(job, sn_path_key(&job->load->scratch, NULL, model->path), file);
    }
}

void sn_read_clip_files(sn_arena *keep, sn_sources *sources) {
    clip_reading job = {.load = keep->load,
                        .keep = keep,
                        .sources = sources,
                        .pack = sources->pack,
                        .next_retargeted = &sources->retargeted};
    sources->libraries = read_libraries(&job, sources->description, &sources->has_all_clips);
    add_own_model(&job);
    const int32_t outer_count = job.count;
    for (sn_inner_file *file = sources->inner_files; file; file = file->next) {
        job.pack = file->pack;
        file->libraries = read_libraries(&job, file->description, &file->has_all_clips);
        file->model_clips =
            clips_of(&job, &file->description->items[SN_FILE_MODEL], NULL, &file->has_all_clips);
    }
    for (int32_t i = outer_count; i < job.count; i++) {
        sources->inner_clip_count += (uint64_t)job.files[i].clips.count;
    }
}
