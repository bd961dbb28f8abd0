/* Plans how a level's palettes, sockets and model pose follow from the bones that it leaves in. */
#include "animator/stages.h"

/* A fine bone stays at rest under the nearest coarse one, its anchor. */
typedef struct anchoring {
    sinew_bone anchor;
    sinew_mat3x4 offset;
} anchoring;

static const anchoring *anchor_bones(const sn_preparing *prep) {
    anchoring *anchors = SN_NEW(prep->temporary, anchoring, prep->skeleton->bone_count);
    for (sinew_bone bone = 0; bone < prep->skeleton->bone_count; bone++) {
        const sinew_bone parent = prep->skeleton->parents[bone];
        if (prep->is_fine[bone]) {
            const sinew_mat3x4 local = sinew_compose(&prep->skeleton->bones[bone].rest);
            anchors[bone] =
                prep->is_fine[parent]
                    ? (anchoring){anchors[parent].anchor, sinew_multiply(&anchors[parent].offset, &local)}
                    : (anchoring){parent, local};
        }
    }
    return anchors;
}

static sn_attachments anchored(const sn_preparing *prep, const anchoring *anchors,
                               sn_attachments attachments) {
    sinew_bone *bones = SN_COPY(prep->keep, sinew_bone, attachments.bones, attachments.count);
    sinew_mat3x4 *factors =
        sn_copy(prep->keep, attachments.factors, (uint64_t)attachments.count, sizeof *factors, SN_ALIGNMENT);
    for (int32_t i = 0; i < attachments.count; i++) {
        if (prep->is_fine[bones[i]]) {
            factors[i] = sinew_multiply(&anchors[bones[i]].offset, &factors[i]);
            bones[i] = anchors[bones[i]].anchor;
        }
    }
    return (sn_attachments){attachments.count, bones, factors};
}

/* What a walk knows of a bone. It is all zero again after each walk. */
typedef struct visit {
    int32_t last_use; /* a step, from 1 */
    uint32_t slot_at;
} visit;

/* Each step is first just a bone, in `bone_at`: those of the output in order, after any above that are new.
 */
static sn_walk_step *order_steps(const sn_preparing *prep, const sn_attachments *attachments, visit *visits,
                                 int32_t *count) {
    const int32_t *parents = prep->skeleton->parents;
    sn_walk_step *steps = NULL;
    for (int32_t i = 0; i < attachments->count; i++) {
        const sinew_bone written = attachments->bones ? attachments->bones[i] : i;
        const int32_t first = *count;
        for (sinew_bone bone = written; bone != SINEW_NONE && !visits[bone].last_use; bone = parents[bone]) {
            SN_PUSH(prep->temporary, steps, *count)->places = true;
        }
        if (*count == first) {
            SN_PUSH(prep->temporary, steps, *count)->places = false;
        }
        sinew_bone bone = written;
        for (int32_t step = *count - 1; step >= first; step--, bone = parents[bone]) {
            steps[step].bone_at = (uint32_t)bone;
            steps[step].writes = bone == written;
        }
        for (int32_t step = first; step < *count; step++) {
            bone = (sinew_bone)steps[step].bone_at;
            visits[bone].last_use = step + 1;
            if (steps[step].places && parents[bone] != SINEW_NONE) {
                visits[parents[bone]].last_use = step + 1;
            }
        }
    }
    return steps;
}

typedef struct slot_pool {
    uint32_t made, free_count;
    uint32_t *free;
} slot_pool;

static void release_after(int32_t step, visit *bone, slot_pool *pool) {
    if (bone->last_use == step + 1) {
        pool->free[pool->free_count++] = bone->slot_at;
        *bone = (visit){0};
    }
}

static sn_walk plan_walk(const sn_preparing *prep, const sn_attachments *attachments, visit *visits) {
    int32_t count = 0;
    const sn_walk_step *ordered = order_steps(prep, attachments, visits, &count);
    sn_walk_step *steps = SN_COPY(prep->keep, sn_walk_step, ordered, count);
    slot_pool pool = {.made = 1, .free = SN_NEW(prep->temporary, uint32_t, count)};
    for (int32_t i = 0; i < count; i++) {
        sn_walk_step *step = &steps[i];
        const sinew_bone bone = (sinew_bone)step->bone_at;
        const sinew_bone parent = prep->skeleton->parents[bone];
        step->bone_at = (uint32_t)bone * SN_GROUP;
        step->scaled = prep->joints[bone].scaled;
        /* A bone may take over its parent's slot: each row is read before it is written. */
        if (step->places && parent != SINEW_NONE) {
            step->parent_at = visits[parent].slot_at;
            release_after(i, &visits[parent], &pool);
        }
        if (step->places) {
            visits[bone].slot_at =
                pool.free_count > 0 ? pool.free[--pool.free_count] : pool.made++ * SN_SLOT_FLOATS;
        }
        step->slot_at = visits[bone].slot_at;
        release_after(i, &visits[bone], &pool);
    }
    if (pool.made > prep->animator->most_slots) {
        prep->animator->most_slots = pool.made;
    }
    return (sn_walk){count, attachments->count, steps, attachments->factors};
}

static sn_palette_plan pair_up(const sn_preparing *prep, const sn_attachments *attachments) {
    const int32_t pair_count = (attachments->count + 1) / 2;
    int32_t *bones_at = SN_NEW(prep->keep, int32_t, 2 * pair_count);
    sn_joint_pair *pairs = sn_allocate(prep->keep, (uint64_t)pair_count, sizeof *pairs, SN_ALIGNMENT);
    for (int32_t i = 0; i < attachments->count; i++) {
        bones_at[i] = attachments->bones[i] * (int32_t)sizeof(sinew_mat3x4);
        for (int row = 0; row < 3; row++) {
            memcpy(&pairs[i / 2].factors[row * SN_ROW + i % 2 * 4], attachments->factors[i].m[row],
                   4 * sizeof(float));
        }
    }
    return (sn_palette_plan){pair_count, bones_at, pairs};
}

static sn_attachments socket_attachments(const sn_preparing *prep) {
    const sinew_animator *animator = prep->animator;
    sinew_bone *bones = SN_NEW(prep->temporary, sinew_bone, animator->socket_count);
    sinew_mat3x4 *offsets = SN_NEW(prep->temporary, sinew_mat3x4, animator->socket_count);
    for (sinew_socket i = 0; i < animator->socket_count; i++) {
        bones[i] = animator->sockets[i].bone;
        offsets[i] = sinew_compose(&animator->sockets[i].offset);
    }
    return (sn_attachments){animator->socket_count, bones, offsets};
}

void sn_plan_outputs(const sn_preparing *prep, sn_level *level) {
    sinew_animator *animator = prep->animator;
    const anchoring *anchors = anchor_bones(prep);
    const bool leaves_out = level->fine.rotation_count > 0;
    visit *visits = SN_NEW(prep->temporary, visit, prep->skeleton->bone_count);
    sn_skin_plan *palettes = SN_NEW(prep->keep, sn_skin_plan, animator->model->skin_count);
    for (int32_t i = 0; i < animator->model->skin_count; i++) {
        const sinew_skin_info *skin = &animator->model->skins[i];
        const sn_attachments own = {skin->joint_count, skin->joints, skin->inverse_binds};
        const sn_attachments attachments = leaves_out ? anchored(prep, anchors, own) : own;
        palettes[i] = (sn_skin_plan){pair_up(prep, &attachments), plan_walk(prep, &attachments, visits)};
    }
    level->palettes = palettes;
    level->sockets = anchored(prep, anchors, socket_attachments(prep));
    level->socket_walk = plan_walk(prep, &level->sockets, visits);
    if (prep->level_detail == INT32_MAX) {
        animator->model_walk =
            plan_walk(prep, &(sn_attachments){.count = prep->skeleton->bone_count}, visits);
    }
}
