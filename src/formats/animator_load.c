/* Gathers an animator's files, and hands them to prepare. */
#include "formats/animator_load.h"

#include <sinew/animator.h>

#include "animator/keys.h"
#include "base/limits.h"
#include "base/problems.h"
#include "formats/animator_files.h"
#include "formats/animator_read.h"
#include "formats/pack.h"

typedef struct animator_loading {
    sn_load load;
    sn_arena keep;
    bool from_memory;
    const sn_file_observer *observer;
    sn_bytes file;
    sn_sources sources;
    sn_problems problems;
    sinew_animator *animator;
} animator_loading;

typedef struct model_reading {
    sn_arena *keep;
    sn_sources *sources;
} model_reading;

static void load_model(void *context) {
    const model_reading *job = context;
    sn_load *load = job->keep->load;
    sn_sources *sources = job->sources;
    const sn_value *name = &sources->description->items[SN_FILE_MODEL];
    if (sources->pack) {
        sources->model = sn_pack_model(sources->pack, job->keep, &load->scratch);
    } else if (!name->given && !name->broken) {
        sn_fail(load, SINEW_ERROR_VALUE, name->place, "\"model\" is missing");
    } else if (!name->broken) {
        const float precision = sn_number(&sources->description->items[SN_FILE_PRECISION]);
        sources->model = sn_fill_order(&(sn_order){.name = name, .precision = precision}, job->keep).model;
    }
}

void sn_gather_sources(sn_bytes file, sn_arena *keep, sn_sources *sources) {
    sn_load *load = keep->load;
    if (sn_is_pack(file)) {
        sources->pack = sn_pack_open(&load->scratch, file, load->path);
        file = sn_pack_description(sources->pack, 0);
    }
    sources->description = sn_animator_parse(&load->scratch, file, load->path, NULL);
    sn_read_inner_files(load, sources);

    /* A bad model or library does not hide the animator's other errors. */
    sources->model = load->options.model;
    if (!sources->model) {
        sn_try(load, load_model, &(model_reading){keep, sources});
    }
    sn_read_clip_files(keep, sources);
}

static void load_animator(void *context) {
    animator_loading *job = context;
    sn_load *load = &job->load;
    job->file = sn_given_or_read(&load->scratch, job->from_memory ? &job->file : NULL, SN_MAX_ANIMATOR_BYTES);
    sn_gather_sources(job->file, &job->keep, &job->sources);
    job->animator = sn_animator_prepare(&job->sources, &job->keep, &load->scratch);
    job->animator->retargeted = job->sources.retargeted;
}

static sinew_animator *finish(animator_loading *job, const char *path, const sinew_load_options *options,
                              sinew_error *error) {
    sn_load_begin(&job->load, path, options, error);
    job->keep = sn_arena_make(&job->load);
    job->load.held = &job->problems;
    job->load.observer = job->observer;
    const bool loaded = sn_try(&job->load, load_animator, job);
    sn_release_problems(&job->load);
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

sinew_animator *sn_animator_load_observed(const char *path, const sinew_load_options *options,
                                          const sn_file_observer *observer, sinew_error *error) {
    return finish(&(animator_loading){.observer = observer}, path, options, error);
}

sinew_animator *sn_animator_read_observed(sn_bytes file, const char *path, const sinew_load_options *options,
                                          const sn_file_observer *observer, sinew_error *error) {
    return finish(&(animator_loading){.from_memory = true, .observer = observer, .file = file}, path, options,
                  error);
}
