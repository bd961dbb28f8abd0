/* Making instances. */
#include "animator/instance.h"

#include <sinew/saving.h>

#include "animator/fade.h"
#include "animator/lease.h"
#include "animator/playing.h"
#include "animator/saved.h"
#include "math/transform.h"

float *sn_carve_poses(sn_carving *carving, const sinew_animator *animator, size_t count) {
    const sn_skeleton *skeleton = &animator->model->skeleton;
    float *poses = sn_carve(carving, (uint64_t)count * skeleton->pose_floats, sizeof(float), SN_CACHE_LINE);
    for (size_t i = 0; poses && i < count; i++) {
        memcpy(poses + i * skeleton->pose_floats, skeleton->rest, skeleton->pose_floats * sizeof(float));
    }
    return poses;
}

sn_room sn_carve_room(sn_carving *carving, const sinew_animator *animator) {
    sn_room room = {0};
    room.active = SN_CARVE(carving, sn_active, animator->most_rules + 1);
    room.scratch = sn_carve_poses(carving, animator, animator->scratch_poses);
    room.work = sn_carve(carving, animator->masking_bytes + animator->work_bytes, 1, SN_ALIGNMENT);
    room.inputs = animator->pose_step_count > 0 ? SN_CARVE(carving, float, animator->input_count) : NULL;
    return room;
}

/* The kernels want the identity just before it. Four matrices fill whole cache lines, and its first page ends
 * between two such fours: a matrix that lies on two pages slows a whole pose by up to 8%. */
static sinew_mat3x4 *carve_model_pose(sn_carving *carving, const sn_skeleton *skeleton) {
    enum { PAGE = 4096, FOUR = 4 * sizeof(sinew_mat3x4) };
    char *memory = sn_carve(carving, 2 + (uint64_t)skeleton->group_count * SN_ROW / 4, FOUR, SN_CACHE_LINE);
    if (!memory) {
        return NULL;
    }
    memory += FOUR;
    sinew_mat3x4 *matrices = (void *)(memory + (0 - (uintptr_t)memory) % PAGE % FOUR);
    matrices[-1] = sn_identity;
    return matrices;
}

static void carve_matrices(sn_carving *carving, const sinew_model *model, sn_outputs *outputs) {
    outputs->model = carve_model_pose(carving, &model->skeleton);
    outputs->palettes = SN_CARVE(carving, struct sn_palette, model->skin_count);
    for (int32_t skin = 0; skin < model->skin_count; skin++) {
        sinew_mat3x4 *matrices =
            sn_carve(carving, (uint64_t)model->skins[skin].joint_count + 1, sizeof *matrices, SN_CACHE_LINE);
        if (outputs->palettes) {
            outputs->palettes[skin].matrices = matrices;
        }
    }
    outputs->local = SN_CARVE(carving, sinew_transform, model->skeleton.bone_count);
}

sn_outputs *sn_carve_outputs(sn_carving *carving, const sinew_animator *animator, bool with_matrices) {
    sn_outputs *place = SN_CARVE(carving, sn_outputs, 1);
    sn_outputs outputs = {.room = sn_carve_room(carving, animator)};
    outputs.pose = sn_carve_poses(carving, animator, 1);
    if (with_matrices) {
        carve_matrices(carving, animator->model, &outputs);
    }
    if (place) {
        *place = outputs;
    }
    return place;
}

/* Sets `numbers`, which are the first thing carved, `inputs` and `outputs`. */
static void carve_state(sn_carving *carving, sinew_instance *instance) {
    const sinew_animator *animator = instance->animator;
    const uint32_t fade_numbers = instance->was_switched ? SN_FADE_NUMBERS : 0;
    const uint32_t fade_inputs = instance->was_switched ? animator->model->skeleton.pose_floats : 0;
    instance->numbers = SN_CARVE(carving, double, animator->number_count + fade_numbers);
    instance->inputs = SN_CARVE(carving, float, animator->input_count + fade_inputs);
    SN_CARVE(carving, sn_listed_event, sn_event_room(instance));
    /* Snapshots, histories, rays under feet and frozen fades need the pose outside of any crowd call. */
    const bool needs_pose = !instance->is_for_crowds || animator->store_count > 0 ||
                            animator->plan.previous_pose || animator->plan.commits ||
                            animator->probed_leg_count > 0 ||
                            (animator->plan.playing && animator->plan.playing->poses_in_update);
    instance->outputs = needs_pose ? sn_carve_outputs(carving, animator, !instance->is_for_crowds) : NULL;
}

bool sn_allocate_switched_state(sinew_instance *instance, sinew_allocator allocator) {
    const sn_outputs *before = instance->outputs;
    sn_carving carving = {0};
    instance->was_switched = true;
    carve_state(&carving, instance);
    if (!sn_carving_allocate(&carving, allocator)) {
        return false;
    }
    carve_state(&carving, instance);
    if (before && instance->outputs) {
        instance->outputs->ground = before->ground;
    }
    return true;
}

static sinew_instance *carve_instance(sn_carving *carving, const sinew_animator *animator,
                                      bool is_for_crowds) {
    sinew_instance *place = SN_CARVE(carving, sinew_instance, 1);
    sinew_instance instance = {.animator = animator,
                               .detail = SINEW_FULL_DETAIL,
                               .next_detail = SINEW_FULL_DETAIL,
                               .pose_interval = 1,
                               .is_stale = true,
                               .is_for_crowds = is_for_crowds};
    carve_state(carving, &instance);
    if (place) {
        *place = instance;
    }
    return place;
}

void sn_start_state(sinew_instance *instance, float phase) {
    const sinew_animator *animator = instance->animator;
    for (sinew_controller i = 0; i < animator->all_controller_count; i++) {
        const sn_controller *controller = &animator->controllers[i];
        const sinew_controller_info *info = &animator->controller_infos[i];
        instance->numbers[i] = instance->numbers[controller->goal] = info->value;
        if (controller->vector) {
            memcpy(instance->inputs + controller->vector + SN_UNLATCHED, info->vector, sizeof info->vector);
            memcpy(instance->inputs + controller->vector_goal, info->vector, sizeof info->vector);
        }
    }
    instance->phase = isfinite(phase) ? phase : 0;
    const double share = instance->phase - floor((double)instance->phase);
    for (uint32_t i = 0; i < animator->plan.clock_count; i++) {
        const sn_clock *clock = &animator->plan.clocks[i];
        instance->numbers[clock->number] = clock->loop ? share * clock->duration : 0;
    }
    if (animator->plan.playing) {
        sn_start_playing(instance, share);
    }
    sn_start_sheets(instance);
    sinew_set_transform(instance, &(sinew_transform){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}});
}

sinew_instance *sinew_instance_create(const sinew_animator *animator, const sinew_instance_options *options) {
    const sinew_instance_options chosen = options ? *options : (sinew_instance_options){.phase = 0};
    if (!animator) {
        return NULL;
    }
    sn_carving carving = {0};
    carve_instance(&carving, animator, chosen.crowd);
    const sinew_allocator allocator =
        chosen.allocator.allocate ? sn_allocator_or_default(chosen.allocator) : animator->arena.allocator;
    if (!sn_carving_allocate(&carving, allocator)) {
        return NULL;
    }
    sinew_instance *instance = carve_instance(&carving, animator, chosen.crowd);
    instance->is_leasing = sn_join_lease(animator);
    sn_start_state(instance, chosen.phase);
    return instance;
}

void sinew_reset_to_phase(sinew_instance *instance, float phase) {
    memset(instance->numbers, 0, instance->animator->number_count * sizeof(double));
    memset(instance->inputs, 0, instance->animator->input_count * sizeof(float));
    instance->detail = instance->next_detail = SINEW_FULL_DETAIL;
    instance->pose_interval = 1;
    instance->is_stale = true;
    instance->is_fading = false;
    sn_start_state(instance, phase);
    if (instance->outputs) {
        instance->outputs->ground = (sinew_ground){NULL, NULL};
    }
}

void sinew_reset(sinew_instance *instance) {
    sinew_reset_to_phase(instance, instance->phase);
}

void sinew_instance_destroy(sinew_instance *instance) {
    if (instance && instance->is_leasing) {
        sn_leave_lease(instance->animator);
    }
    if (instance && instance->was_switched) {
        sn_release_carved(instance->numbers);
    }
    sn_release_carved(instance);
}

size_t sinew_instance_size(const sinew_instance *instance) {
    return sn_carved_bytes(instance) + (instance->was_switched ? sn_carved_bytes(instance->numbers) : 0);
}

const sinew_animator *sinew_instance_animator(const sinew_instance *instance) {
    return instance->animator;
}
