/* The poses that snapshots show. */
#include "animator/controllers.h"
#include "animator/saved.h"
#include "animator/stages.h"

static const float *pose_of(const float *inputs, const sn_store *store, float shown) {
    return shown == 0 ? NULL : inputs + store->poses + (shown == 2 ? store->pose_floats : 0);
}

const float *sn_stored_pose(const sn_run *run, const sn_store *store) {
    return pose_of(run->inputs, store, run->inputs[store->shown]);
}

const float *sn_last_stored(const sinew_instance *instance, const sn_store *store) {
    return pose_of(instance->inputs, store, instance->inputs[store->shown + SN_UNLATCHED]);
}

static bool shows_now_or_next(const sn_store *store, const sinew_instance *instance, float which) {
    return instance->inputs[store->shown] == which || instance->inputs[store->shown + SN_UNLATCHED] == which;
}

static bool uses_first(const void *store, const sinew_instance *instance) {
    return shows_now_or_next(store, instance, 1);
}

static bool uses_second(const void *store, const sinew_instance *instance) {
    return shows_now_or_next(store, instance, 2);
}

void sn_declare_saved_store(const sn_preparing *prep, const sn_store *store) {
    sn_bound_whole_input(prep, store->shown, 2);
    sn_bound_whole_input(prep, store->shown + SN_UNLATCHED, 2);
    sn_declare_saved_pose(prep, store->poses, uses_first, store);
    sn_declare_saved_pose(prep, store->poses + store->pose_floats, uses_second, store);
}

/* Fills the pose that does not show, and has it show from the next update on. */
float *sn_store_copy(sinew_instance *instance, const sn_store *store, const float *pose) {
    float *shown = instance->inputs + store->shown;
    const bool second = *shown == 1;
    shown[SN_UNLATCHED] = second ? 2 : 1;
    return memcpy(instance->inputs + store->poses + (second ? store->pose_floats : 0), pose,
                  store->pose_floats * sizeof(float));
}

void sn_capture(sinew_instance *instance, const sn_store *store) {
    sn_store_copy(instance, store, sn_current_pose(instance));
}

static const sn_store *store_of(const sinew_instance *instance, sinew_snapshot snapshot) {
    const sinew_animator *animator = instance->animator;
    return snapshot >= 0 && snapshot < animator->store_count ? animator->stores[snapshot] : NULL;
}

bool sinew_capture(sinew_instance *instance, sinew_snapshot snapshot) {
    const sn_store *store = store_of(instance, snapshot);
    if (store) {
        sn_capture(instance, store);
    }
    return store != NULL;
}

bool sinew_store_frame(sinew_instance *instance, sinew_snapshot snapshot, sinew_clip clip, float seconds) {
    const sinew_animator *animator = instance->animator;
    const sn_store *store = store_of(instance, snapshot);
    if (!store || clip < 0 || clip >= animator->clip_count || !isfinite(seconds)) {
        return false;
    }
    sn_sample(animator->kernels, &animator->clips[clip]->changes,
              lanes_clamp(seconds, 0, animator->clips[clip]->duration),
              sn_store_copy(instance, store, animator->model->skeleton.rest));
    return true;
}

static bool is_sound(const sn_skeleton *skeleton, const sinew_transform *local_pose,
                     const float *morph_weights) {
    bool sound = true;
    for (sinew_bone bone = 0; bone < skeleton->bone_count; bone++) {
        sinew_transform tidy;
        sound &= sn_tidy_transform(&local_pose[bone], &tidy);
    }
    for (int32_t morph = 0; morph_weights && morph < skeleton->morph_count; morph++) {
        sound &= isfinite(morph_weights[morph]) != 0;
    }
    return sound;
}

bool sinew_store_pose(sinew_instance *instance, sinew_snapshot snapshot, const sinew_transform *local_pose,
                      const float *morph_weights) {
    const sn_skeleton *skeleton = &instance->animator->model->skeleton;
    const sn_store *store = store_of(instance, snapshot);
    if (!store || !local_pose || !is_sound(skeleton, local_pose, morph_weights)) {
        return false;
    }
    float *pose = sn_store_copy(instance, store, skeleton->rest);
    for (sinew_bone bone = 0; bone < skeleton->bone_count; bone++) {
        sinew_transform tidy;
        sn_tidy_transform(&local_pose[bone], &tidy);
        sn_pose_set(pose, bone, &tidy);
    }
    if (morph_weights) {
        memcpy(pose + skeleton->morphs_at, morph_weights, (size_t)skeleton->morph_count * sizeof(float));
    }
    return true;
}
