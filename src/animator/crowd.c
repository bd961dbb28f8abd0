/* Poses a crowd a row of instances at a time. Each is sampled and blended alone, so each may play its own
 * clips. Then the row is turned to lie across the lanes, for the last rules, the hierarchy and the outputs.
 */
#include <sinew/crowd.h>

#include "animator/instance.h"

enum { CACHE_LINE = 64 };

struct sinew_workspace {
    const sinew_animator *animator;
    sn_room room;
    float *poses;  /* one for each instance of a row */
    float *across; /* a group for each bone */
    float *model;
};

/* Instances that share a level, by their indices in the crowd. */
typedef struct row {
    const sn_level *level;
    int count;
    size_t indices[SN_ROW];
} row;

static sinew_workspace *carve_workspace(sn_carving *carving, const sinew_animator *animator) {
    const sn_skeleton *skeleton = &animator->model->skeleton;
    sinew_workspace *place = SN_CARVE(carving, sinew_workspace, 1);
    sinew_workspace workspace = {.animator = animator, .room = sn_carve_room(carving, animator)};
    workspace.poses = sn_carve_poses(carving, animator, SN_ROW);
    workspace.across = sn_carve(carving, (uint64_t)skeleton->morphs_at * SN_ROW, sizeof(float), CACHE_LINE);
    workspace.model =
        sn_carve(carving, (uint64_t)skeleton->bone_count * SN_MATRIX_ROWS, sizeof(float), CACHE_LINE);
    if (place) {
        *place = workspace;
    }
    return place;
}

sinew_workspace *sinew_workspace_create(const sinew_animator *animator, const sinew_allocator *allocator) {
    if (!animator) {
        return NULL;
    }
    sn_carving carving = {0};
    carve_workspace(&carving, animator);
    const bool has_own = allocator && allocator->allocate;
    if (!sn_carving_allocate(&carving,
                             has_own ? sn_allocator_or_default(*allocator) : animator->arena.allocator)) {
        return NULL;
    }
    sinew_workspace *workspace = carve_workspace(&carving, animator);
    const sn_skeleton *skeleton = &animator->model->skeleton;
    for (sinew_bone bone = 0; bone < skeleton->bone_count; bone++) {
        for (int i = 0; i < SN_GROUP; i++) {
            workspace->across[bone * SN_GROUP + i] = skeleton->rest[sn_bone_at(bone) + i / SN_ROW * SN_ROW];
        }
    }
    return workspace;
}

void sinew_workspace_destroy(sinew_workspace *workspace) {
    sn_release_carved(workspace);
}

static sn_products products_of(const sinew_animator *animator, const sn_level *level,
                               const sinew_output *output) {
    switch (output->kind) {
    case SINEW_OUTPUT_PALETTE:
        return level->palettes[output->skin];
    case SINEW_OUTPUT_SOCKETS:
        return level->sockets;
    default:
        return (sn_products){.count = animator->hierarchy.bone_count};
    }
}

static bool is_known(const sinew_animator *animator, const sinew_output *output) {
    if (output->kind == SINEW_OUTPUT_PALETTE) {
        return output->skin >= 0 && output->skin < animator->model->skin_count;
    }
    return (unsigned)output->kind <= SINEW_OUTPUT_MORPH_WEIGHTS;
}

size_t sinew_output_size(const sinew_animator *animator, const sinew_output *output) {
    if (!is_known(animator, output)) {
        return 0;
    }
    if (output->kind == SINEW_OUTPUT_MORPH_WEIGHTS) {
        return (size_t)animator->model->skeleton.morph_count * sizeof(float);
    }
    const size_t count = (size_t)products_of(animator, animator->levels[0], output).count;
    return count * (output->as_4x4 ? sizeof(sinew_mat4) : sizeof(sinew_mat3x4));
}

/* Lanes past the end of a short row repeat its last instance, and so write the same once more. */
static size_t index_in(const row *members, int lane) {
    return members->indices[lane < members->count ? lane : members->count - 1];
}

static void apply_last_rules(const sinew_workspace *workspace, const sinew_crowd *crowd, const row *members) {
    const sn_level *level = members->level;
    sn_across across = {.pose = workspace->across};
    for (uint32_t rule = level->first_across; rule < level->rule_count; rule++) {
        bool any = false;
        for (int lane = 0; lane < SN_ROW; lane++) {
            const sinew_instance *instance = crowd->instances[index_in(members, lane)];
            across.inputs[lane] = instance->inputs;
            across.weights[lane] = sn_gate_weight(&level->gates[rule], instance->inputs, instance->detail);
            any |= across.weights[lane] > 0;
        }
        if (any) {
            level->rules[rule].across(&level->rules[rule], workspace->animator->kernels, &across);
        }
    }
}

static void write_output(const sinew_workspace *workspace, const sinew_output *output, const row *members) {
    const sinew_animator *animator = workspace->animator;
    const sn_skeleton *skeleton = &animator->model->skeleton;
    const size_t size = sinew_output_size(animator, output);
    if (size == 0) {
        return;
    }
    float *out[SN_ROW];
    for (int lane = 0; lane < SN_ROW; lane++) {
        out[lane] = (void *)((char *)output->memory +
                             index_in(members, lane) * (output->stride ? output->stride : size));
    }
    if (output->kind == SINEW_OUTPUT_MORPH_WEIGHTS) {
        for (int lane = 0; lane < members->count; lane++) {
            memcpy(out[lane], workspace->poses + (size_t)lane * skeleton->pose_floats + skeleton->morphs_at,
                   size);
        }
        return;
    }
    const sn_products products = products_of(animator, members->level, output);
    animator->kernels->write_across(&products, workspace->model, output->as_4x4, out);
}

static void pose_row(const sinew_workspace *workspace, const sinew_crowd *crowd, row *members,
                     bool all_bones) {
    const sinew_animator *animator = workspace->animator;
    const size_t stride = animator->model->skeleton.pose_floats;
    const sn_level *bones_level = all_bones ? animator->levels[SN_MAX_BONE_DETAIL] : members->level;
    for (int lane = 0; lane < SN_ROW; lane++) {
        float *pose = workspace->poses + lane * stride;
        if (lane >= members->count) {
            animator->kernels->copy(&bones_level->live_bones, pose - stride, pose);
            continue;
        }
        const sinew_instance *instance = crowd->instances[members->indices[lane]];
        sn_evaluate(instance, &workspace->room, members->level->first_across, pose);
        if (bones_level != members->level) {
            sn_rest_fine_bones(instance, pose);
        }
    }
    animator->kernels->gather(&bones_level->live_bones, workspace->poses, stride, workspace->across);
    apply_last_rules(workspace, crowd, members);
    animator->kernels->model_pose_across(&animator->hierarchy, &bones_level->coarse, workspace->across,
                                         workspace->model);
    for (int32_t i = 0; i < crowd->output_count; i++) {
        write_output(workspace, &crowd->outputs[i], members);
    }
    members->count = 0;
}

static bool can_pose(const sinew_animator *animator, const sinew_crowd *crowd, size_t first, size_t count) {
    for (int32_t i = 0; i < crowd->output_count; i++) {
        const sinew_output *output = &crowd->outputs[i];
        const size_t size = sinew_output_size(animator, output);
        if (!is_known(animator, output) || (!output->memory && size > 0) ||
            output->stride % sizeof(float) != 0 || (output->stride > 0 && output->stride < size)) {
            return false;
        }
    }
    for (size_t i = first; i < first + count; i++) {
        if (crowd->instances[i] && crowd->instances[i]->animator != animator) {
            return false;
        }
    }
    return true;
}

static bool is_due(const sinew_crowd *crowd, size_t index) {
    const sinew_instance *instance = crowd->instances[index];
    return instance && (instance->pose_interval == 1 || crowd->frame == 0 ||
                        (crowd->frame + index) % instance->pose_interval == 0);
}

bool sinew_pose_crowd(sinew_workspace *workspace, const sinew_crowd *crowd, size_t first, size_t count) {
    const sinew_animator *animator = workspace->animator;
    if (!can_pose(animator, crowd, first, count)) {
        return false;
    }
    bool all_bones = false;
    for (int32_t i = 0; i < crowd->output_count; i++) {
        all_bones |= crowd->outputs[i].kind == SINEW_OUTPUT_MODEL_POSE;
    }
    row rows[SN_MAX_BONE_DETAIL + 1] = {{0}};
    for (size_t index = first; index < first + count; index++) {
        if (!is_due(crowd, index)) {
            continue;
        }
        const sn_level *level = sn_level_for(animator, crowd->instances[index]->detail);
        row *members = rows;
        while (members->level && members->level != level) {
            members++;
        }
        members->level = level;
        members->indices[members->count++] = index;
        if (members->count == SN_ROW) {
            pose_row(workspace, crowd, members, all_bones);
        }
    }
    for (size_t i = 0; i < SN_COUNT(rows); i++) {
        if (rows[i].count > 0) {
            pose_row(workspace, crowd, &rows[i], all_bones);
        }
    }
    return true;
}
