/* Prepares each level of detail: which bones it leaves out, which blocks are left to work on, and how its
 * outputs follow from the bones that remain. */
#include "animator/stages.h"
#include "math/matrix.h"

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

static bool is_scaled(const sn_preparing *prep, sinew_bone bone) {
    const uint32_t at = sn_bone_at(bone) + SN_SCALE_AT;
    bool scaled = false;
    for (uint32_t row = at; row < at + 3 * SN_ROW; row += SN_ROW) {
        scaled |= prep->live_rows[row / SN_ROW] || prep->skeleton->rest[row] != 1;
    }
    return scaled;
}

static void prepare_hierarchy(const sn_preparing *prep) {
    const sn_skeleton *skeleton = prep->skeleton;
    bool *scaled = SN_NEW(prep->keep, bool, skeleton->group_count);
    for (sinew_bone bone = 0; bone < skeleton->bone_count; bone++) {
        scaled[bone / SN_ROW] |= is_scaled(prep, bone);
    }
    prep->animator->hierarchy = (sn_hierarchy){skeleton->bone_count, skeleton->parents, scaled};
}

static sn_path coarse_bones(const sn_preparing *prep) {
    sn_joint *joints = SN_NEW(prep->keep, sn_joint, prep->skeleton->bone_count);
    int32_t count = 0;
    for (sinew_bone bone = 0; bone < prep->skeleton->bone_count; bone++) {
        if (!prep->is_fine[bone]) {
            joints[count++] = (sn_joint){bone, is_scaled(prep, bone)};
        }
    }
    return (sn_path){count, joints};
}

static bool group_has(const sn_preparing *prep, uint32_t at, bool fine) {
    const sinew_bone first = (sinew_bone)(at / SN_GROUP * SN_ROW);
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
        const sinew_bone bone = (sinew_bone)(level->fine.at[i / SN_ROW] / SN_GROUP * SN_ROW + i % SN_ROW);
        weights[i] = bone >= skeleton->bone_count || prep->is_fine[bone] ? 1 : 0;
    }
    level->fine.weights = weights;
}

static sn_matrix matrix_of(const sinew_transform *transform) {
    sn_matrix matrix = matrix_from_parts(vec3_all(transform->position), quat_all(transform->rotation));
    matrix_scale(&matrix, vec3_all(transform->scale));
    return matrix;
}

/* A fine bone stays at rest under the nearest coarse one, its anchor. */
typedef struct anchoring {
    sinew_bone anchor;
    sn_matrix offset;
} anchoring;

static const anchoring *anchor_bones(const sn_preparing *prep) {
    anchoring *anchors = SN_NEW(prep->temporary, anchoring, prep->skeleton->bone_count);
    for (sinew_bone bone = 0; bone < prep->skeleton->bone_count; bone++) {
        const sinew_bone parent = prep->skeleton->parents[bone];
        if (prep->is_fine[bone]) {
            const sn_matrix local = matrix_of(&prep->skeleton->bones[bone].rest);
            anchors[bone] = prep->is_fine[parent] ? (anchoring){anchors[parent].anchor,
                                                                matrix_mul(&anchors[parent].offset, &local)}
                                                  : (anchoring){parent, local};
        }
    }
    return anchors;
}

static sn_products anchored(const sn_preparing *prep, const anchoring *anchors, sn_products products) {
    sinew_bone *bones = SN_COPY(prep->keep, sinew_bone, products.bones, products.count);
    sinew_mat3x4 *factors =
        sn_copy(prep->keep, products.factors, (uint64_t)products.count, sizeof *factors, SN_ALIGNMENT);
    for (int32_t i = 0; i < products.count; i++) {
        if (prep->is_fine[bones[i]]) {
            sn_matrix factor;
            memcpy(factor.m, factors[i].m, sizeof factor.m);
            factor = matrix_mul(&anchors[bones[i]].offset, &factor);
            memcpy(factors[i].m, factor.m, sizeof factor.m);
            bones[i] = anchors[bones[i]].anchor;
        }
    }
    return (sn_products){products.count, bones, factors};
}

static void list_products(const sn_preparing *prep, sn_level *level) {
    const sinew_animator *animator = prep->animator;
    const anchoring *anchors = anchor_bones(prep);
    sn_products *palettes = SN_NEW(prep->keep, sn_products, animator->model->skin_count);
    for (int32_t i = 0; i < animator->model->skin_count; i++) {
        const sinew_skin_info *skin = &animator->model->skins[i];
        palettes[i] = (sn_products){skin->joint_count, skin->joints, skin->inverse_binds};
        if (level->fine.rotation_count > 0) {
            palettes[i] = anchored(prep, anchors, palettes[i]);
        }
    }
    level->palettes = palettes;

    sinew_bone *bones = SN_NEW(prep->temporary, sinew_bone, animator->socket_count);
    sinew_mat3x4 *offsets = SN_NEW(prep->temporary, sinew_mat3x4, animator->socket_count);
    for (sinew_socket i = 0; i < animator->socket_count; i++) {
        const sn_matrix offset = matrix_of(&animator->sockets[i].offset);
        bones[i] = animator->sockets[i].bone;
        memcpy(offsets[i].m, offset.m, sizeof offset.m);
    }
    level->sockets = anchored(prep, anchors, (sn_products){animator->socket_count, bones, offsets});
}

void sn_prepare_levels(sn_preparing *prep) {
    sinew_animator *animator = prep->animator;
    const int32_t *details = bone_details(prep);
    bool *is_fine = SN_NEW(prep->scratch, bool, prep->skeleton->bone_count);
    prep->is_fine = is_fine;
    prep->temporary = sn_arena_child(prep->scratch);
    prepare_hierarchy(prep);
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
        prep->whole_samplers = SN_NEW(prep->scratch, const sn_sampler *, 2 * animator->clip_count);
        level->coarse = coarse_bones(prep);
        list_blocks(prep, level);
        list_products(prep, level);
        sn_prepare_stack(prep, &prep->sources->description->items[SN_FILE_RULES], level);
    }
}
