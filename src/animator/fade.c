#include "animator/fade.h"

#include "animator/stages.h"

/* Steps of 1/60 s as floats add up to a hair more or less than a round time. */
#define FADED_OUT 1e-6

void sn_plan_fades(const sn_preparing *prep) {
    const sn_skeleton *skeleton = prep->skeleton;
    sinew_animator *animator = prep->animator;
    uint32_t *list = SN_NEW(prep->keep, uint32_t, skeleton->pose_floats / SN_ROW);
    bool *scaled = SN_NEW(prep->keep, bool, skeleton->group_count);
    sn_blocks blocks = {.at = list};
    for (int32_t group = 0; group < skeleton->group_count; group++) {
        list[blocks.rotation_count++] = (uint32_t)group * SN_GROUP;
        scaled[group] = true;
    }
    for (uint32_t at = 0; at < skeleton->pose_floats; at += SN_ROW) {
        if (at >= skeleton->morphs_at || at % SN_GROUP >= SN_POSITION_AT) {
            list[blocks.rotation_count + blocks.row_count++] = at;
        }
    }
    animator->all_blocks = blocks;
    animator->scaled_hierarchy = animator->hierarchy;
    animator->scaled_hierarchy.scaled = scaled;
}

void sn_advance_fade(sinew_instance *instance, double dt) {
    double *fade = sn_fade_numbers(instance);
    const double share = fade[SN_FADE_SECONDS] > 0 ? fade[SN_FADE_SHARE] - dt / fade[SN_FADE_SECONDS] : 0;
    instance->is_fading = share > FADED_OUT;
    fade[SN_FADE_SHARE] = instance->is_fading ? share : 0;
}

void sn_mix_fade(const sinew_instance *instance, float *pose) {
    const sinew_animator *animator = instance->animator;
    animator->kernels->blend(&animator->all_blocks, (float)sn_fade_numbers(instance)[SN_FADE_SHARE],
                             sn_faded_pose(instance), pose);
}

static void write_matrices(const sinew_mat3x4 *matrices, size_t count, bool as_4x4, void *memory) {
    if (as_4x4) {
        sinew_to_mat4(matrices, count, memory);
    } else {
        memcpy(memory, matrices, count * sizeof *matrices);
    }
}

static void write_output(sinew_instance *instance, const sinew_output *output, size_t size, char *memory) {
    const size_t matrix_size = output->as_4x4 ? sizeof(sinew_mat4) : sizeof(sinew_mat3x4);
    if (output->kind == SINEW_OUTPUT_MORPH_WEIGHTS) {
        memcpy(memory, sinew_morph_weights(instance), size);
    } else if (output->kind == SINEW_OUTPUT_SOCKETS) {
        sinew_mat3x4 matrix;
        for (sinew_socket socket = 0; sinew_socket_pose(instance, socket, &matrix); socket++) {
            write_matrices(&matrix, 1, output->as_4x4, memory + (size_t)socket * matrix_size);
        }
    } else {
        write_matrices(output->kind == SINEW_OUTPUT_PALETTE ? sinew_palette(instance, output->skin)
                                                            : sinew_model_pose(instance),
                       size / matrix_size, output->as_4x4, memory);
    }
}

void sn_pose_alone(const sinew_instance *instance, sn_outputs *outputs, const sinew_crowd *crowd,
                   size_t index) {
    sinew_instance single = sn_with_outputs(instance, outputs);
    for (int32_t i = 0; i < crowd->output_count; i++) {
        const sinew_output *output = &crowd->outputs[i];
        const size_t size = sinew_output_size(instance->animator, output);
        if (size > 0) {
            write_output(&single, output, size, sn_output_memory(output, size, index));
        }
    }
}
