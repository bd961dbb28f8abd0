#include "formats/model_load.h"

#include <inttypes.h>

#include "base/limits.h"
#include "formats/gltf.h"
#include "formats/pack.h"
#include "model/compress.h"

sinew_model *sn_model_read(sn_bytes file, const char *path, float precision, sn_arena *keep,
                           sn_arena *scratch) {
    if (sn_is_pack(file)) {
        return sn_pack_model(sn_pack_open(scratch, file, path), keep, scratch);
    }
    const sn_gltf_extent extent = keep->load->options.appearance ? SN_GLTF_APPEARANCE : SN_GLTF_MESHES;
    const sn_scene scene = sn_gltf_read(file, path, extent, keep, scratch);
    return sn_model_build(&scene, path, precision, keep, scratch);
}

static bool is_bound(const sn_binding *binding, sinew_bone bone, const sn_scene_track *track) {
    if (track->channel != SN_WEIGHTS) {
        return binding->bones[bone] != SINEW_NONE;
    }
    for (int32_t i = 0; i < track->width; i++) {
        if (binding->first_morphs[binding->source->first_morphs[bone] + i] != SINEW_NONE) {
            return true;
        }
    }
    return false;
}

static void check_binding(const sn_scene *scene, const sn_binding *binding, const char *path,
                          const sn_place *named_at, sn_arena *scratch) {
    bool *is_lost = SN_NEW(scratch, bool, binding->source->bone_count);
    bool any_bound = false;
    int32_t lost_count = 0;
    const char *first_lost = NULL;
    for (const sn_scene_clip *clip = scene->clips; clip < scene->clips + scene->clip_count; clip++) {
        for (const sn_scene_track *track = clip->tracks; track < clip->tracks + clip->track_count; track++) {
            const sinew_bone bone = binding->source->node_bones[track->node];
            if (is_bound(binding, bone, track)) {
                any_bound = true;
            } else if (!is_lost[bone]) {
                is_lost[bone] = true;
                first_lost = lost_count++ == 0 ? binding->source->bones[bone].name : first_lost;
            }
        }
    }
    sn_load *load = scratch->load;
    if (scene->clip_count == 0) {
        sn_report(load, SINEW_WARNING, named_at, "%s has no clips", sn_file_name(path));
    } else if (first_lost && !any_bound) {
        sn_report(load, SINEW_ERROR_NAME, named_at,
                  "the model has none of the bones that %s animates, such as \"%.200s\"%s",
                  sn_file_name(path), first_lost,
                  sn_did_you_mean(load, first_lost, &binding->skeleton->bone_names));
    } else if (first_lost) {
        sn_report(load, SINEW_WARNING, named_at,
                  "the model lacks %" PRId32 " of the bones that %s animates, such as \"%.200s\"%s",
                  lost_count, sn_file_name(path), first_lost,
                  sn_did_you_mean(load, first_lost, &binding->skeleton->bone_names));
    }
}

sn_clip_set sn_library_read(sn_bytes file, const char *path, const sinew_model *model, float precision,
                            const sn_place *named_at, sn_arena *keep, sn_arena *scratch) {
    const sn_scene scene = sn_gltf_read(file, path, SN_GLTF_CLIPS, scratch, scratch);
    const sn_skeleton source = sn_skeleton_build(&scene, 0, scratch, scratch);
    const sn_binding binding = sn_bind(&model->skeleton, &source, scratch);
    check_binding(&scene, &binding, path, named_at, scratch);
    return sn_compress_clips(&scene, &binding, model->size, precision, keep, scratch);
}

typedef struct model_loading {
    sn_load load;
    sn_arena keep;
    bool from_memory;
    const sn_file_observer *observer;
    sn_bytes file;
    sinew_model *model;
} model_loading;

static void load_model(void *context) {
    model_loading *job = context;
    sn_load *load = &job->load;
    const float precision = load->options.precision;
    if (!(precision >= 0) || isinf(precision)) {
        sn_fail(load, SINEW_ERROR_VALUE, NULL, "the option `precision` must be finite and at least 0");
    }
    job->file = sn_given_or_read(&load->scratch, job->from_memory ? &job->file : NULL, SN_MAX_MODEL_BYTES);
    const float factor = precision == 0 ? 1 : precision;
    job->model =
        sn_model_read(job->file, load->path, load->options.exact ? 0 : factor, &job->keep, &load->scratch);
}

static sinew_model *finish(model_loading *job, const char *path, const sinew_load_options *options,
                           sinew_error *error) {
    sn_load_begin(&job->load, path, options, error);
    job->keep = sn_arena_make(&job->load);
    job->load.observer = job->observer;
    const bool loaded = sn_try(&job->load, load_model, job);
    return sn_load_hand_over(&job->load, &job->keep, loaded ? &job->model->arena : NULL) ? job->model : NULL;
}

sinew_model *sinew_model_load(const char *path, const sinew_load_options *options, sinew_error *error) {
    return finish(&(model_loading){.from_memory = false}, path, options, error);
}

sinew_model *sinew_model_load_memory(const void *data, size_t size, const char *path,
                                     const sinew_load_options *options, sinew_error *error) {
    return finish(&(model_loading){.from_memory = true, .file = {data, size}}, path, options, error);
}

sinew_model *sn_model_read_observed(sn_bytes file, const char *path, const sinew_load_options *options,
                                    const sn_file_observer *observer) {
    return finish(&(model_loading){.from_memory = true, .observer = observer, .file = file}, path, options,
                  NULL);
}
