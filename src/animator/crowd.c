/* Poses a crowd a row of instances at a time. Each is sampled and blended alone, so each may play its own
 * clips. Then the row is turned to lie across the lanes, for the last rules, the hierarchy and the outputs.
 */
#include <sinew/crowd.h>

#include "animator/fade.h"
#include "animator/lease.h"
#include "math/transform.h"

struct sinew_workspace {
    const sinew_animator *animator;
    sn_room room;
    float *poses;  /* one for each instance of a row */
    float *across; /* a group for each bone */
    float *slots;
    sn_outputs *alone; /* for instances that are fading from a switch */
    bool is_leasing;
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
    workspace.across =
        sn_carve(carving, (uint64_t)skeleton->morphs_at * SN_ROW, sizeof(float), SN_CACHE_LINE);
    workspace.slots =
        sn_carve(carving, (uint64_t)animator->most_slots * SN_SLOT_FLOATS, sizeof(float), SN_CACHE_LINE);
    workspace.alone = sn_carve_outputs(carving, animator, true);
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
    workspace->is_leasing = sn_join_lease(animator);
    const sn_skeleton *skeleton = &animator->model->skeleton;
    for (sinew_bone bone = 0; bone < skeleton->bone_count; bone++) {
        for (int i = 0; i < SN_GROUP; i++) {
            workspace->across[bone * SN_GROUP + i] = skeleton->rest[sn_bone_at(bone) + i / SN_ROW * SN_ROW];
        }
    }
    for (int i = 0; i < SN_SLOT_FLOATS; i++) {
        workspace->slots[i] = sn_identity.m[i / SN_ROW / 4][i / SN_ROW % 4];
    }
    return workspace;
}

void sinew_workspace_destroy(sinew_workspace *workspace) {
    if (workspace && workspace->is_leasing) {
        sn_leave_lease(workspace->animator);
    }
    sn_release_carved(workspace);
}

static const sn_walk *walk_of(const sinew_animator *animator, const sn_level *level,
                              const sinew_output *output) {
    switch (output->kind) {
    case SINEW_OUTPUT_PALETTE:
        return &level->palettes[output->skin].walk;
    case SINEW_OUTPUT_SOCKETS:
        return &level->socket_walk;
    default:
        return &animator->model_walk;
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
    const size_t count = (size_t)walk_of(animator, animator->levels[0], output)->matrix_count;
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

static void write_output(const sinew_workspace *workspace, const sinew_output *output, const row *members,
                         const row *next) {
    const sinew_animator *animator = workspace->animator;
    const sn_skeleton *skeleton = &animator->model->skeleton;
    const size_t size = sinew_output_size(animator, output);
    if (size == 0) {
        return;
    }
    if (output->kind == SINEW_OUTPUT_MORPH_WEIGHTS) {
        for (int lane = 0; lane < members->count; lane++) {
            const float *pose = workspace->poses + (size_t)lane * skeleton->pose_floats;
            memcpy(sn_output_memory(output, size, members->indices[lane]), pose + skeleton->morphs_at, size);
        }
        return;
    }
    sn_walk_job job = {.pose = workspace->across, .slots = workspace->slots, .as_4x4 = output->as_4x4};
    for (int lane = 0; lane < SN_ROW; lane++) {
        job.out[lane] = sn_output_memory(output, size, index_in(members, lane));
        job.next[lane] = sn_output_memory(output, size, index_in(next, lane));
    }
    animator->kernels->walk_across(walk_of(animator, members->level, output), &job);
}

SN_INLINE void fetch(const void *memory, size_t from, size_t to) {
    for (size_t at = from; at < to; at += SN_CACHE_LINE) {
        SN_PREFETCH((const char *)memory + at);
    }
}

/* `next` is the row that will be posed after this one, or this one again. */
static void pose_row(const sinew_workspace *workspace, const sinew_crowd *crowd, const row *members,
                     const row *next, bool all_bones) {
    const sinew_animator *animator = workspace->animator;
    const size_t stride = animator->model->skeleton.pose_floats;
    const sn_level *bones_level = all_bones ? animator->levels[SN_MAX_BONE_DETAIL] : members->level;
    const size_t size = crowd->output_count > 0 ? sinew_output_size(animator, crowd->outputs) : 0;
    const size_t matrix_size = size > 0 && crowd->outputs->as_4x4 ? sizeof(sinew_mat4) : sizeof(sinew_mat3x4);
    const size_t fetched = size / matrix_size * SN_FETCHED_PER_MATRIX;
    for (int lane = 0; lane < SN_ROW; lane++) {
        float *pose = workspace->poses + lane * stride;
        if (lane >= members->count) {
            animator->kernels->copy(&bones_level->live_bones, pose - stride, pose);
            continue;
        }
        const sinew_instance *instance = crowd->instances[members->indices[lane]];
        if (size > 0) {
            fetch(sn_output_memory(crowd->outputs, size, members->indices[lane]), fetched, size);
        }
        sn_evaluate(instance, &workspace->room, members->level->first_across, pose);
        if (bones_level != members->level) {
            sn_rest_fine_bones(instance, pose);
        }
    }
    animator->kernels->gather(&bones_level->live_bones, workspace->poses, stride, workspace->across);
    apply_last_rules(workspace, crowd, members);
    for (int32_t i = 0; i < crowd->output_count; i++) {
        write_output(workspace, &crowd->outputs[i], members, next);
    }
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

/* Sorts the instances that are due into rows, each of one level. One that fits no row is posed at once. */
typedef struct sorting {
    const sinew_animator *animator;
    sn_outputs *alone;
    const sinew_crowd *crowd;
    size_t index, end;
    row open[SN_MAX_BONE_DETAIL + 1];
} sorting;

static bool take_row(row *open, row *taken) {
    *taken = *open;
    open->count = 0;
    return true;
}

static bool next_row(sorting *sort, row *next) {
    while (sort->index < sort->end) {
        const size_t index = sort->index++;
        if (!is_due(sort->crowd, index)) {
            continue;
        }
        if (sort->crowd->instances[index]->is_fading) {
            sn_pose_alone(sort->crowd->instances[index], sort->alone, sort->crowd, index);
            continue;
        }
        const sn_level *level = sn_level_for(sort->animator, sort->crowd->instances[index]->detail);
        row *open = sort->open;
        while (open->level && open->level != level) {
            open++;
        }
        open->level = level;
        open->indices[open->count++] = index;
        if (open->count == SN_ROW) {
            return take_row(open, next);
        }
    }
    for (size_t i = 0; i < SN_COUNT(sort->open); i++) {
        if (sort->open[i].count > 0) {
            return take_row(&sort->open[i], next);
        }
    }
    return false;
}

bool sinew_pose_crowd(sinew_workspace *workspace, const sinew_crowd *crowd, size_t first, size_t count) {
    if (!can_pose(workspace->animator, crowd, first, count)) {
        return false;
    }
    bool all_bones = false;
    for (int32_t i = 0; i < crowd->output_count; i++) {
        all_bones |= crowd->outputs[i].kind == SINEW_OUTPUT_MODEL_POSE;
    }
    sorting sort = {.animator = workspace->animator,
                    .alone = workspace->alone,
                    .crowd = crowd,
                    .index = first,
                    .end = first + count};
    row next;
    for (bool more = next_row(&sort, &next); more;) {
        const row members = next;
        more = next_row(&sort, &next);
        pose_row(workspace, crowd, &members, &next, all_bones);
    }
    return true;
}
