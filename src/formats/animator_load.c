/* Gathers an animator's files, and hands them to prepare. */
#include <sinew/animator.h>

#include "animator/animator.h"
#include "animator/keys.h"
#include "base/limits.h"
#include "formats/animator_read.h"
#include "formats/gltf.h"
#include "formats/model_load.h"

typedef struct animator_loading {
    sn_load load;
    sn_arena keep;
    bool from_memory;
    sn_bytes file;
    sn_sources sources;
    int32_t library; /* the one being read */
    sinew_animator *animator;
} animator_loading;

/* A glTF file that the animator names, in an arena to be freed once it is read. */
typedef struct named_file {
    sn_arena *arena;
    const char *path;
    sn_bytes bytes;
} named_file;

static named_file open_named(animator_loading *job, const sn_value *name) {
    named_file file = {.arena = sn_arena_child(&job->load.scratch)};
    if (!name->text[0]) {
        sn_fail(&job->load, SINEW_ERROR_VALUE, name->place, "the path is empty");
    }
    file.path = sn_path_beside(file.arena, job->load.path, name->text);
    file.bytes = sn_read_file(file.arena, file.path, SN_MAX_MODEL_BYTES, name->place);
    return file;
}

static float precision_of(const animator_loading *job) {
    return sn_number(&job->sources.description->items[SN_FILE_PRECISION]);
}

static void load_model(void *context) {
    animator_loading *job = context;
    const sn_value *name = &job->sources.description->items[SN_FILE_MODEL];
    if (!name->given && !name->broken) {
        sn_fail(&job->load, SINEW_ERROR_VALUE, name->place, "\"model\" is missing");
    }
    if (!name->broken) {
        const named_file file = open_named(job, name);
        job->sources.model = sn_model_read(file.bytes, file.path, precision_of(job), &job->keep, file.arena);
        sn_arena_free(file.arena);
    }
}

static void load_library(void *context) {
    animator_loading *job = context;
    const sn_value *library = &job->sources.description->items[SN_FILE_LIBRARIES].items[job->library];
    const sn_value *name = &library->items[SN_LIBRARY_FILE];
    if (library->broken) {
        sn_give_up(&job->load);
    }
    const named_file file = open_named(job, name);
    if (job->sources.model) {
        job->sources.libraries[job->library] =
            sn_library_read(file.bytes, file.path, job->sources.model, precision_of(job), name->place,
                            &job->keep, file.arena);
    }
    sn_arena_free(file.arena);
}

static void load_animator(void *context) {
    animator_loading *job = context;
    sn_load *load = &job->load;
    sn_sources *sources = &job->sources;
    job->file = sn_given_or_read(&load->scratch, job->from_memory ? &job->file : NULL, SN_MAX_ANIMATOR_BYTES);
    if (sn_is_gltf(job->file)) {
        sn_fail(load, SINEW_ERROR_VALUE, NULL,
                "this is a glTF model; an animator file names one as its \"model\"");
    }
    const sn_json json = sn_json_parse(&load->scratch, job->file, load->path);
    sources->description = sn_animator_read(&json, &load->scratch);

    /* A bad model or library does not hide the animator's other errors. */
    sources->model = load->options.model;
    if (!sources->model) {
        sn_try(load, load_model, job);
    }
    const sn_value *libraries = &sources->description->items[SN_FILE_LIBRARIES];
    sources->libraries = SN_NEW(&load->scratch, sn_clip_set, libraries->count);
    sources->has_all_clips = sources->model && !libraries->broken;
    for (job->library = 0; job->library < libraries->count; job->library++) {
        sources->has_all_clips &= sn_try(load, load_library, job);
    }
    job->animator = sn_animator_prepare(sources, &job->keep, &load->scratch);
}

static sinew_animator *finish(animator_loading *job, const char *path, const sinew_load_options *options,
                              sinew_error *error) {
    sn_load_begin(&job->load, path, options, error);
    job->keep = sn_arena_make(&job->load);
    const bool loaded = sn_try(&job->load, load_animator, job);
    return sn_load_hand_over(&job->load, &job->keep, loaded ? &job->animator->arena : NULL) ? job->animator
                                                                                            : NULL;
}

sinew_animator *sinew_animator_load(const char *path, const sinew_load_options *options, sinew_error *error) {
    return finish(&(animator_loading){.from_memory = false}, path, options, error);
}

sinew_animator *sinew_animator_load_memory(const void *data, size_t size, const char *path,
                                           const sinew_load_options *options, sinew_error *error) {
    return finish(&(animator_loading){.from_memory = true, .file = {data, size}}, path, options, error);
}
