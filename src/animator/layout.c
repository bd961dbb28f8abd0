/* Hands out room in an instance's state, and in the workspace, and notes which rows of a pose are live. */
#include "animator/stages.h"

static void check_room(const sn_preparing *prep, uint64_t more_bytes) {
    const uint64_t bytes = (uint64_t)prep->animator->number_count * sizeof(double) +
                           (uint64_t)prep->animator->input_count * sizeof(float);
    sn_check_limit(prep->load, prep->rule ? prep->rule->place : NULL, bytes + more_bytes,
                   SN_MAX_INSTANCE_BYTES, "bytes per instance");
}

uint32_t sn_new_numbers(const sn_preparing *prep, uint64_t count) {
    const uint32_t first = prep->animator->number_count;
    check_room(prep, count * sizeof(double));
    prep->animator->number_count += (uint32_t)count;
    return first;
}

uint32_t sn_new_number(const sn_preparing *prep) {
    return sn_new_numbers(prep, 1);
}

uint32_t sn_new_inputs(const sn_preparing *prep, uint64_t count) {
    const uint32_t first = prep->animator->input_count;
    check_room(prep, count * sizeof(float));
    prep->animator->input_count += (uint32_t)count;
    return first;
}

uint32_t sn_new_latched_inputs(const sn_preparing *prep, uint32_t count) {
    sn_update_plan *plan = &prep->animator->plan;
    const uint32_t first = sn_new_inputs(prep, 2 * (uint64_t)count);
    for (uint32_t i = 0; i < count; i += 4) {
        *SN_PUSH(prep->keep, plan->latches, plan->latch_count) = (sn_latch){first + i, count};
    }
    return first;
}

void sn_need_world(const sn_preparing *prep) {
    if (!prep->animator->world) {
        prep->animator->world = sn_new_latched_inputs(prep, SN_WORLD_FLOATS);
    }
}

sn_store *sn_new_store(const sn_preparing *prep, const char *id) {
    sn_store *store = SN_NEW(prep->keep, sn_store, 1);
    store->id = sn_copy_text(prep->keep, id);
    store->pose_floats = prep->skeleton->pose_floats;
    store->shown = sn_new_latched_inputs(prep, 4);
    store->poses = sn_new_inputs(prep, 2 * (uint64_t)store->pose_floats);
    sn_declare_saved_store(prep, store);
    return store;
}

const sn_store *sn_declare_store(sn_preparing *prep, const char *id) {
    sinew_animator *animator = prep->animator;
    if (!id) {
        if (!animator->plan.previous_pose && prep->enabled) {
            animator->plan.previous_pose = sn_new_store(prep, NULL);
        }
        return animator->plan.previous_pose;
    }
    const int32_t known = sn_names_find(&animator->store_names, id);
    if (known != SINEW_NONE) {
        return animator->stores[known];
    }
    const sn_store *store = sn_new_store(prep, id);
    sn_names_add(&animator->store_names, prep->keep, store->id, animator->store_count);
    animator->stores =
        sn_grow(prep->keep, animator->stores, (size_t)animator->store_count, sizeof(sn_store *));
    animator->stores[animator->store_count++] = store;
    return store;
}

void sn_declare_changes_anything(const sn_preparing *prep) {
    if (prep->enabled) {
        memset(prep->live_rows, true, prep->skeleton->pose_floats / SN_ROW);
    }
}

void sn_declare_moves(const sn_preparing *prep, sinew_bone bone) {
    memset(prep->live_rows + (sn_bone_at(bone) + SN_POSITION_AT) / SN_ROW, true, 3);
}

bool sn_may_be_scaled(const sn_preparing *prep, sinew_bone bone) {
    const uint32_t at = sn_bone_at(bone) + SN_SCALE_AT;
    bool scaled = false;
    for (uint32_t row = at; row < at + 3 * SN_ROW; row += SN_ROW) {
        scaled |= prep->live_rows[row / SN_ROW] || prep->skeleton->rest[row] != 1;
    }
    return scaled;
}

uint32_t sn_scratch_pose(sn_preparing *prep) {
    const uint32_t pose = prep->scratch_in_use++;
    if (prep->scratch_in_use > prep->animator->scratch_poses) {
        prep->animator->scratch_poses = prep->scratch_in_use;
    }
    return pose * prep->skeleton->pose_floats;
}

void sn_need_work(const sn_preparing *prep, size_t bytes) {
    if (bytes > prep->animator->work_bytes) {
        prep->animator->work_bytes = bytes;
    }
}
