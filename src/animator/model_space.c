#include "animator/model_space.h"

#include "animator/masking.h"
#include "math/packed_quat.h"

/* No rotation in model space is worked out, only how a bone's differs, which takes fewer products. */
typedef struct turns {
    sn_packed whole; /* in the bone's frame, from where the pose has it to where the result does */
    sn_packed undo;  /* back from where the mix has it, of any length */
    sn_packed local; /* its new rotation, of any length */
    bool is_turned, is_mixed;
    bool is_needed; /* only with a mask that the game may change */
} turns;

SN_INLINE sn_packed seen_from(sn_packed frame, sn_packed turn) {
    return packed_mul(packed_inverse(frame), packed_mul(turn, frame));
}

SN_INLINE sn_packed part_of(sn_packed turn, const sn_slerp_factor *factor) {
    const float w = PACKED_PART(turn, 3);
    const float t = slerp_corrected(factor, w);
    return packed_add(packed_scale(turn, lanes_flip(t, w)), PACKED(0, 0, 0, 1 - t));
}

SN_INLINE float share_of(const sn_rule *rule, const sn_run *run, const sn_tree_bone *bone, float weight) {
    return weight * sn_bone_weight(rule, run->inputs, bone->joint.bone, bone->weight);
}

/* Finds what the tree of edges would hold for the mask as it is now. */
static void mark_needed(const sn_rule *rule, const sn_run *run, const sn_tree *tree, float weight) {
    turns *work = run->work;
    for (int32_t i = 0; i <= tree->count; i++) {
        work[i].is_needed = work[i].is_mixed = false;
    }
    for (int32_t i = tree->count; i > 0; i--) {
        const sn_tree_bone *bone = &tree->bones[i - 1];
        const float share = share_of(rule, run, bone, weight);
        const bool is_inside = share >= 1 && bone->parent > 0 &&
                               share_of(rule, run, &tree->bones[bone->parent - 1], weight) >= 1;
        work[i].is_needed |= share > 0 && !is_inside;
        work[bone->parent].is_needed |= work[i].is_needed;
    }
}

/* Its children see a mirrored bone's turns in the mirror. */
SN_INLINE void mirror_turns(sn_vec3 scale, turns *own) {
    if (!(scale.x > 0 && scale.y > 0 && scale.z > 0)) {
        const sn_packed flip = packed_of(facing_of_scale(scale).rotation);
        own->whole = seen_from(flip, own->whole);
        if (own->is_turned) {
            own->undo = seen_from(flip, own->undo);
        }
    }
}

static void find_turns(const sn_rule *rule, const sn_run *run, const sn_tree *tree, float weight,
                       const float *result, const float *pose) {
    turns *work = run->work;
    sn_slerp_factor factor = {0};
    work[0].whole = PACKED(0, 0, 0, 1);
    work[0].is_turned = false;
    if (rule->mask) {
        mark_needed(rule, run, tree, weight);
    }
    for (int32_t i = 0; i < tree->count; i++) {
        if (rule->mask && !work[i + 1].is_needed) {
            continue;
        }
        const sn_tree_bone *bone = &tree->bones[i];
        const uint32_t at = sn_bone_at(bone->joint.bone);
        const turns *parent = &work[bone->parent];
        turns *own = &work[i + 1];
        const float share = share_of(rule, run, bone, weight);
        const sn_packed old = packed_of(quat_load(pose + at));
        own->whole =
            packed_mul(packed_inverse(old), packed_mul(parent->whole, packed_of(quat_load(result + at))));
        own->is_mixed = share > 0;
        own->is_turned = share > 0 || parent->is_turned;
        if (share > 0) {
            if (share < 1 && share != factor.t) {
                factor = slerp_factor(share);
            }
            const sn_packed taken = share < 1 ? part_of(own->whole, &factor) : own->whole;
            own->undo = packed_inverse(taken);
            own->local = packed_mul(parent->is_turned ? packed_mul(parent->undo, old) : old, taken);
        } else if (parent->is_turned) {
            own->undo = seen_from(old, parent->undo);
        }
        if (bone->joint.scaled) {
            mirror_turns(vec3_load(pose + at + SN_SCALE_AT), own);
        }
    }
}

static void store_locals(const sn_tree *tree, const turns *work, float *pose) {
    for (int32_t i = 0; i < tree->count; i++) {
        if (work[i + 1].is_mixed) {
            quat_store(pose + sn_bone_at(tree->bones[i].joint.bone),
                       quat_of_packed(packed_normalize(work[i + 1].local)));
        }
    }
}

void sn_mix_in_model_space(const sn_rule *rule, const sn_run *run, const sn_model_space *space, float weight,
                           float *result, float *pose) {
    const sn_blocks *blocks = &rule->blocks;
    if (rule->overlay) {
        find_turns(rule, run, &space->edges, 1, result, pose);
        store_locals(&space->edges, run->work, result);
        sn_mix(rule, run, weight, result, pose);
        return;
    }
    const sn_tree *tree = weight >= 1 ? &space->edges : &space->all;
    const uint32_t turned = weight >= 1 ? 0 : blocks->rotation_count;
    const sn_blocks others = {blocks->rotation_count - turned, blocks->row_count, blocks->at + turned,
                              blocks->weights ? blocks->weights + (size_t)turned * SN_ROW : NULL};
    find_turns(rule, run, tree, weight, result, pose);
    run->kernels->blend(&others, weight, result, pose);
    store_locals(tree, run->work, pose);
}

static sn_tree tree_of_edges(const sn_preparing *prep, const float *weights) {
    const sn_skeleton *skeleton = prep->skeleton;
    float *edges = SN_NEW(prep->temporary, float, skeleton->bone_count);
    bool *needed = SN_NEW(prep->temporary, bool, skeleton->bone_count);
    for (sinew_bone bone = skeleton->bone_count - 1; bone >= 0; bone--) {
        const sinew_bone parent = skeleton->parents[bone];
        const bool inside = weights[bone] == 1 && (parent == SINEW_NONE || weights[parent] == 1);
        needed[bone] |= weights[bone] > 0 && !inside;
        edges[bone] = needed[bone] ? weights[bone] : 0;
        if (parent != SINEW_NONE) {
            needed[parent] |= needed[bone];
        }
    }
    return sn_tree_of(prep, edges);
}

sn_model_space sn_plan_model_space(const sn_preparing *prep, const sn_selection *selection,
                                   const sn_rule *rule) {
    const float *weights = sn_turn_weights(prep, selection);
    const sn_tree all = sn_tree_of(prep, weights);
    sn_need_work(prep, ((size_t)all.count + 1) * sizeof(turns));
    return (sn_model_space){all, rule->mask ? all : tree_of_edges(prep, weights)};
}
