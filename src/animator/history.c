#include "animator/history.h"

#include "animator/placing.h"
#include "animator/stages.h"

/* The inputs that all of an animator's histories share. */
enum { UPDATES, FORGETS, MOST_UPDATES = 1 << 20 };
enum { LAST_WORLD = FORGETS + 1, SHARED_INPUTS = LAST_WORLD + SN_WORLD_FLOATS };

static float rest_size(const sn_preparing *prep) {
    const sn_skeleton *skeleton = prep->skeleton;
    sn_matrix *matrices = SN_NEW(prep->scratch, sn_matrix, skeleton->bone_count);
    float size = 0;
    for (sinew_bone bone = 0; bone < skeleton->bone_count; bone++) {
        const sn_trs rest = sn_trs_in(skeleton->rest, bone);
        const sn_matrix local = sn_matrix_of(&rest);
        const sinew_bone parent = skeleton->parents[bone];
        matrices[bone] = parent == SINEW_NONE ? local : sn_matrix_mul(&matrices[parent], &local);
        size = fmaxf(size, vec3_length(sn_column(&matrices[bone], 3)));
    }
    return size;
}

sn_history sn_declare_history(const sn_preparing *prep, uint64_t bytes) {
    sinew_animator *animator = prep->animator;
    if (!prep->enabled) {
        return (sn_history){0};
    }
    if (!animator->plan.commits) {
        sn_need_world(prep);
        animator->plan.commits = sn_new_inputs(prep, SHARED_INPUTS);
        animator->rest_size = rest_size(prep);
    }
    const uint64_t count = bytes / sizeof(float);
    return (sn_history){animator->plan.commits + UPDATES, sn_new_inputs(prep, 1 + count), (uint32_t)count};
}

static float count_after(float updates) {
    return updates < MOST_UPDATES ? updates + 1 : 1;
}

void *sn_open_history(const sn_run *run, const sn_history *history, bool *is_new) {
    if (!run->commit || run->commit->inputs[history->stamp] == run->commit->inputs[history->updates]) {
        return NULL;
    }
    float *stamp = run->commit->inputs + history->stamp;
    const float updates = run->commit->inputs[history->updates];
    *is_new = *stamp == 0 || count_after(*stamp) != updates;
    *stamp = updates;
    return *is_new ? memset(stamp + 1, 0, history->count * sizeof(float)) : stamp + 1;
}

void sn_close_history(const sn_run *run, const sn_history *history) {
    float *stamp = run->commit->inputs + history->stamp;
    bool is_sound = true;
    for (uint32_t i = 1; i <= history->count; i++) {
        is_sound &= fabsf(stamp[i]) < SN_MOST_VALUE;
    }
    if (!is_sound) {
        memset(stamp, 0, (1 + (size_t)history->count) * sizeof(float));
    }
}

const void *sn_shown_history(const sn_run *run, const sn_history *history) {
    const float *inputs = run->commit ? run->commit->inputs : run->inputs;
    const float *stamp = inputs + history->stamp;
    return *stamp != 0 && *stamp == inputs[history->updates] ? stamp + 1 : NULL;
}

sn_trs sn_world_at(const float *floats) {
    return (sn_trs){vec3_all(floats + SN_WORLD_POSITION), quat_all(floats + SN_WORLD_ROTATION),
                    vec3_all(floats + SN_WORLD_SCALE)};
}

/* False for a teleport: farther than half the model's size, and 20 sizes a second. */
static bool find_carry(const float *before, const sn_commit *commit, float size, sn_matrix *carry) {
    /* Far from the origin, only the difference of the two places is exact enough. */
    sn_trs was = sn_world_at(before);
    sn_trs is = commit->world;
    was.position = vec3_sub(was.position, is.position);
    is.position = (sn_vec3){0, 0, 0};
    const sn_matrix from = sn_matrix_of(&was);
    const sn_matrix to = sn_matrix_of(&is);
    sn_matrix back;
    if (!sn_invert(&to, &back)) {
        return false;
    }
    *carry = sn_matrix_mul(&back, &from);
    return vec3_length(sn_column(carry, 3)) <= size * (0.5F + 20 * commit->dt);
}

static bool has_moved(const float *before, const float *now) {
    bool moved = false;
    for (int i = 0; i < SN_WORLD_FLOATS; i++) {
        moved |= before[i] != now[i];
    }
    return moved;
}

void sn_commit_histories(sinew_instance *instance, double dt) {
    const sinew_animator *animator = instance->animator;
    float *shared = instance->inputs + animator->plan.commits;
    const float *world = instance->inputs + animator->world;
    sn_commit commit = {.inputs = instance->inputs,
                        .dt = (float)dt,
                        .carry = matrix_identity(),
                        .world = sn_world_at(world),
                        .ground = instance->outputs->ground};
    if (has_moved(shared + LAST_WORLD, world)) {
        sn_matrix carry;
        commit.has_jumped = !find_carry(shared + LAST_WORLD, &commit, animator->rest_size, &carry);
        commit.carry = commit.has_jumped ? commit.carry : carry;
    }
    memcpy(shared + LAST_WORLD, world, SN_WORLD_FLOATS * sizeof(float));
    shared[UPDATES] = count_after(shared[FORGETS] != 0 ? count_after(shared[UPDATES]) : shared[UPDATES]);
    shared[FORGETS] = 0;

    instance->is_stale = true;
    instance->outputs->room.commit = &commit;
    sn_current_pose(instance);
    instance->outputs->room.commit = NULL;
}

void sn_forget_histories(sinew_instance *instance) {
    if (instance->animator->plan.commits) {
        instance->inputs[instance->animator->plan.commits + FORGETS] = 1;
    }
}
