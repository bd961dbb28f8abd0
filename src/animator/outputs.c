/* One instance's outputs, each worked out when it is first asked for. */
#include "animator/fade.h"

/* Whether an output has to be worked out now. */
static bool is_due(sinew_instance *instance, uint64_t *stamp) {
    const uint64_t updates = instance->outputs->updates += instance->is_stale;
    const bool stale = *stamp != updates;
    instance->is_stale = false;
    *stamp = updates;
    return stale;
}

/* A fade may show fine bones away from rest. */
static const sn_level *output_level(const sinew_instance *instance) {
    return sn_level_for(instance->animator, instance->is_fading ? SINEW_FULL_DETAIL : instance->detail);
}

const float *sn_current_pose(sinew_instance *instance) {
    sn_outputs *outputs = instance->outputs;
    if (is_due(instance, &outputs->pose_stamp)) {
        const sinew_animator *animator = instance->animator;
        if (outputs->holds_fade) {
            animator->kernels->copy(&animator->all_blocks, animator->model->skeleton.rest, outputs->pose);
        }
        sn_evaluate(instance, &outputs->room, sn_level_for(animator, instance->detail)->rule_count,
                    outputs->pose);
        sn_rest_fine_bones(instance, outputs->pose);
        outputs->holds_fade = instance->is_fading;
        if (instance->is_fading) {
            sn_mix_fade(instance, outputs->pose);
        }
    }
    return outputs->pose;
}

const sinew_transform *sinew_local_pose(sinew_instance *instance) {
    sn_outputs *outputs = instance->outputs;
    if (instance->is_for_crowds) {
        return NULL;
    }
    if (is_due(instance, &outputs->local_stamp)) {
        const float *pose = sn_current_pose(instance);
        for (sinew_bone bone = 0; bone < instance->animator->hierarchy.bone_count; bone++) {
            outputs->local[bone] = sn_pose_get(pose, bone);
        }
    }
    return outputs->local;
}

const sinew_mat3x4 *sinew_model_pose(sinew_instance *instance) {
    const sinew_animator *animator = instance->animator;
    sn_outputs *outputs = instance->outputs;
    if (instance->is_for_crowds) {
        return NULL;
    }
    if (is_due(instance, &outputs->model_stamp)) {
        animator->kernels->model_pose(instance->is_fading ? &animator->scaled_hierarchy
                                                          : &animator->hierarchy,
                                      sn_current_pose(instance), outputs->model);
    }
    return outputs->model;
}

const sinew_mat3x4 *sinew_palette(sinew_instance *instance, int32_t skin) {
    const sinew_animator *animator = instance->animator;
    if (instance->is_for_crowds || skin < 0 || skin >= animator->model->skin_count) {
        return NULL;
    }
    struct sn_palette *palette = &instance->outputs->palettes[skin];
    if (is_due(instance, &palette->stamp)) {
        animator->kernels->palette(&output_level(instance)->palettes[skin].alone, sinew_model_pose(instance),
                                   palette->matrices);
    }
    return palette->matrices;
}

const float *sinew_morph_weights(sinew_instance *instance) {
    return instance->is_for_crowds
               ? NULL
               : sn_current_pose(instance) + instance->animator->model->skeleton.morphs_at;
}

bool sinew_socket_pose(sinew_instance *instance, sinew_socket socket, sinew_mat3x4 *out) {
    const sn_attachments *sockets = &output_level(instance)->sockets;
    if (instance->is_for_crowds || socket < 0 || socket >= sockets->count) {
        return false;
    }
    *out = sinew_multiply(&sinew_model_pose(instance)[sockets->bones[socket]], &sockets->factors[socket]);
    return true;
}

bool sinew_skin_mesh(sinew_instance *instance, int32_t mesh, float *positions, float *normals) {
    const sinew_model *model = instance->animator->model;
    if (instance->is_for_crowds || mesh < 0 || mesh >= model->mesh_count) {
        return false;
    }
    const sinew_mesh_info *info = &model->meshes[mesh].info;
    const sinew_mat3x4 *matrices = info->skin == SINEW_NONE ? sinew_model_pose(instance) + info->bone
                                                            : sinew_palette(instance, info->skin);
    sn_skin_mesh(instance->animator->kernels, &model->meshes[mesh], matrices, sinew_morph_weights(instance),
                 positions, normals);
    return true;
}
