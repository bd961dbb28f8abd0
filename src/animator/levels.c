/* Prepares each level of detail: which bones it leaves out, and which blocks are left to work on. */
#include "animator/pose_links.h"
#include "animator/shares.h"
#include "animator/stages.h"

/* Per bone, the least level of detail at which it moves. That of a parent is never above its children's. */
static const int32_t *bone_details(const sn_preparing *prep) {
    const sn_skeleton *skeleton = prep->skeleton;
    const sn_value *fine_bones = &prep->sources->description->items[SN_FILE_FINE_BONES];
    const float *marked = sn_bone_numbers(skeleton, fine_bones, prep->scratch);
    int32_t *details = SN_NEW(prep->scratch, int32_t, skeleton->bone_count);
    for (sinew_bone bone = 0; bone < skeleton->bone_count; bone++) {
        const sinew_bone parent = skeleton->parents[bone];
        const int32_t own = (int32_t)ceilf(marked[bone]);
        if (parent != SINEW_NONE) {
            details[bone] = own > details[parent] ? own : details[parent];
        }
    }
    for (sinew_bone bone = skeleton->bone_count - 1; bone >= 0; bone--) {
        const sinew_bone parent = skeleton->parents[bone];
        details[bone] = prep->needed_from[bone] < details[bone] ? prep->needed_from[bone] : details[bone];
        if (parent != SINEW_NONE && details[bone] < details[parent]) {
            details[parent] = details[bone];
        }
    }
    return details;
}

static void prepare_hierarchy(sn_preparing *prep) {
    const sn_skeleton *skeleton = prep->skeleton;
    bool *scaled = SN_NEW(prep->keep, bool, skeleton->group_count);
    sn_joint *joints = SN_NEW(prep->scratch, sn_joint, skeleton->bone_count);
    for (sinew_bone bone = 0; bone < skeleton->bone_count; bone++) {
        joints[bone] = (sn_joint){bone, sn_may_be_scaled(prep, bone)};
        scaled[bone / SN_ROW] |= joints[bone].scaled;
    }
    int32_t *parents_at = SN_NEW(prep->keep, int32_t, skeleton->group_count * SN_ROW);
    for (sinew_bone bone = 0; bone < skeleton->group_count * SN_ROW; bone++) {
        const sinew_bone parent = bone < skeleton->bone_count ? skeleton->parents[bone] : SINEW_NONE;
        parents_at[bone] = parent * (int32_t)sizeof(sinew_mat3x4);
    }
    prep->joints = joints;
    prep->animator->hierarchy = (sn_hierarchy){skeleton->bone_count, parents_at, scaled};
}

static bool group_has(const sn_preparing *prep, uint32_t at, bool fine) {
    const sinew_bone first = sn_bone_of(at);
    for (sinew_bone bone = first; bone < first + SN_ROW && bone < prep->skeleton->bone_count; bone++) {
        if (prep->is_fine[bone] == fine) {
            return true;
        }
    }
    return false;
}

/* The blocks that can change, in the groups that have a fine bone, or that have a coarse one. There is room
 * for the morphs after them. */
static uint32_t *list_bone_blocks(const sn_preparing *prep, bool fine, sn_blocks *blocks) {
    const sn_skeleton *skeleton = prep->skeleton;
    uint32_t *list = SN_NEW(prep->keep, uint32_t, skeleton->pose_floats / SN_ROW);
    *blocks = (sn_blocks){.at = list};
    for (uint32_t at = 0; at < skeleton->morphs_at; at += SN_GROUP) {
        if (group_has(prep, at, fine)) {
            *list++ = at;
            blocks->rotation_count++;
        }
    }
    for (uint32_t at = 0; at < skeleton->morphs_at; at += SN_ROW) {
        if (at % SN_GROUP >= SN_POSITION_AT && prep->live_rows[at / SN_ROW] && group_has(prep, at, fine)) {
            *list++ = at;
            blocks->row_count++;
        }
    }
    return list;
}

static void list_blocks(const sn_preparing *prep, sn_level *level) {
    const sn_skeleton *skeleton = prep->skeleton;
    uint32_t *morphs = list_bone_blocks(prep, false, &level->live_bones);
    level->live_morphs.at = morphs;
    for (uint32_t at = skeleton->morphs_at; at < skeleton->pose_floats; at += SN_ROW) {
        if (prep->live_rows[at / SN_ROW]) {
            morphs[level->live_morphs.row_count++] = at;
        }
    }
    level->live = level->live_bones;
    level->live.row_count += level->live_morphs.row_count;

    list_bone_blocks(prep, true, &level->fine);
    const uint32_t lane_count = (level->fine.rotation_count + level->fine.row_count) * SN_ROW;
    float *weights = SN_NEW_ROWS(prep->keep, lane_count);
    for (uint32_t i = 0; i < lane_count; i++) {
        const sinew_bone bone = sn_bone_of(level->fine.at[i / SN_ROW] + i % SN_ROW);
        weights[i] = bone >= skeleton->bone_count || prep->is_fine[bone] ? 1 : 0;
    }
    level->fine.weights = weights;
}

static bool always_applies_in_full(const sn_value *keys) {
    const sn_target weight = keys[SN_RULE_WEIGHT].target;
    return sn_flag(&keys[SN_RULE_ENABLED]) && keys[SN_RULE_DETAIL].numbers[0] == 0 &&
           weight.input == SN_INPUT_ONE && weight.factor >= 1 && keys[SN_RULE_MODE].index == SN_MODE_BLEND &&
           !keys[SN_RULE_BONES].given && !keys[SN_RULE_MORPHS].given && !keys[SN_RULE_CHANNELS].given;
}

/* A group that only gathers rules gives way to them, so that they cost what they would without it. One whose
 * links read the pose before it has to stay. */
static void unfold(const sn_preparing *prep, const sn_value *rules, sn_value *flat) {
    for (int32_t i = 0; i < rules->count; i++) {
        const sn_value *rule = &rules->items[i];
        const bool gives_way =
            rule->type->plain_rules && always_applies_in_full(rule->items) && sn_own_step_count(rule) == 0;
        const sn_value *inner = gives_way ? rule->type->plain_rules(rule->items + SN_RULE_OWN_KEYS) : NULL;
        if (inner) {
            unfold(prep, inner, flat);
        } else {
            *SN_PUSH(prep->scratch, flat->items, flat->count) = *rule;
        }
    }
}

void sn_prepare_levels(sn_preparing *prep) {
    sinew_animator *animator = prep->animator;
    const int32_t *details = bone_details(prep);
    bool *is_fine = SN_NEW(prep->scratch, bool, prep->skeleton->bone_count);
    prep->is_fine = is_fine;
    prep->temporary = sn_arena_child(prep->scratch);
    prepare_hierarchy(prep);
    sn_value rules = {0};
    unfold(prep, &prep->sources->description->items[SN_FILE_RULES], &rules);
    for (int32_t detail = SN_MAX_BONE_DETAIL; detail >= 0; detail--) {
        bool is_new = detail == SN_MAX_BONE_DETAIL;
        for (sinew_bone bone = 0; bone < prep->skeleton->bone_count; bone++) {
            is_fine[bone] = details[bone] > detail;
            is_new |= details[bone] == detail + 1;
        }
        if (!is_new) {
            animator->levels[detail] = animator->levels[detail + 1];
            continue;
        }
        sn_level *level = SN_NEW(prep->keep, sn_level, 1);
        prep->level = animator->levels[detail] = level;
        prep->level_detail = detail == SN_MAX_BONE_DETAIL ? INT32_MAX : detail;
        list_blocks(prep, level);
        sn_plan_outputs(prep, level);
        if (detail == SN_MAX_BONE_DETAIL) {
            sn_begin_flows(prep);
        }
        sn_prepare_stack(prep, &rules, level);
        sn_end_flows(prep);
    }
}
