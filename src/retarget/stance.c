#include "retarget/stance.h"

static const sn_placed origin = {{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}, {0, 0, 0, 1}};

sn_quat sn_turn_of_scale(sn_vec3 scale) {
    const bool x = scale.x < 0;
    const bool y = scale.y < 0;
    const bool z = scale.z < 0;
    return x == y && y == z ? quat_identity() : (sn_quat){y == z, x == z, x == y, 0};
}

const sn_placed *sn_placed_parent(const sn_skeleton *skeleton, const sn_placed *placed, sinew_bone bone) {
    return skeleton->parents[bone] == SINEW_NONE ? &origin : &placed[skeleton->parents[bone]];
}

sn_placed sn_place_below(const sn_placed *parent, const sn_trs *local) {
    const sn_matrix own = sn_matrix_of(local);
    return (sn_placed){sn_matrix_mul(&parent->matrix, &own),
                       quat_mul(quat_mul(parent->rotation, local->rotation), sn_turn_of_scale(local->scale))};
}

void sn_place_all(const sn_skeleton *skeleton, const sn_trs *locals, sn_placed *placed) {
    for (sinew_bone bone = 0; bone < skeleton->bone_count; bone++) {
        placed[bone] = sn_place_below(sn_placed_parent(skeleton, placed, bone), &locals[bone]);
    }
}

/* One skin's joints, in the space that its mesh was bound in. */
typedef struct bound_skin {
    const sn_skeleton *skeleton;
    bool *is_bound;
    sn_matrix *matrices;
} bound_skin;

/* False for a skin without inverse bind matrices, whose joints are all in one place. */
static bool read_skin(const bound_skin *bound, const sinew_skin_info *skin) {
    bool differs = false;
    for (int32_t i = 0; i < skin->joint_count; i++) {
        sn_matrix inverse;
        memcpy(inverse.m, skin->inverse_binds[i].m, sizeof inverse.m);
        bound->is_bound[skin->joints[i]] = sn_invert(&inverse, &bound->matrices[skin->joints[i]]);
        for (int row = 0; row < 3; row++) {
            differs |= inverse.m[row][3] != skin->inverse_binds[0].m[row][3];
        }
    }
    return differs;
}

/* The bone keeps its scale, and its position too if the matrix is in other units. */
static void take_local(const sn_matrix *parent, const sn_matrix *matrix, sn_trs *local) {
    sn_matrix inverse;
    if (!sn_invert(parent, &inverse)) {
        return;
    }
    sn_matrix own = sn_matrix_mul(&inverse, matrix);
    matrix_scale(&own, vec3_signs(local->scale));
    const sn_trs parts = sn_split(&own);
    const float ratio = vec3_length(parts.scale) / vec3_length(local->scale);
    if (parts.scale.x > 0 && isfinite(ratio) && isfinite(vec3_length(parts.position))) {
        local->rotation = parts.rotation;
        local->position = ratio > 0.8F && ratio < 1.25F ? parts.position : local->position;
    }
}

static void take_inner_joints(const bound_skin *bound, const sinew_skin_info *skin, sn_trs *locals) {
    for (int32_t i = 0; i < skin->joint_count; i++) {
        const sinew_bone bone = skin->joints[i];
        const sinew_bone parent = bound->skeleton->parents[bone];
        if (parent != SINEW_NONE && bound->is_bound[bone] && bound->is_bound[parent]) {
            take_local(&bound->matrices[parent], &bound->matrices[bone], &locals[bone]);
        }
    }
}

/* How well the bind pose, put in `space`, lines up with the rest pose: up to 1, and a little more for the
 * same size and place. */
static float agreement(const bound_skin *bound, const sinew_skin_info *skin, const sn_placed *rest,
                       const sn_matrix *space) {
    enum { MOST_COMPARED = 64 };
    const int32_t count = skin->joint_count < MOST_COMPARED ? skin->joint_count : MOST_COMPARED;
    float sum = 0;
    for (int32_t i = 0; i < count; i++) {
        const sn_matrix matrix = sn_matrix_mul(space, &bound->matrices[skin->joints[i]]);
        const sn_trs bind = sn_split(&matrix);
        const sn_trs posed = sn_split(&rest[skin->joints[i]].matrix);
        const float cosine = quat_dot(bind.rotation, posed.rotation);
        const float ratio = bind.scale.y / posed.scale.y;
        const float gap = vec3_length(vec3_sub(bind.position, posed.position));
        sum += cosine * cosine + (ratio > 0.8F && ratio < 1.25F ? 0.1F : 0) +
               (gap < 0.25F * vec3_length(posed.position) ? 0.05F : 0);
    }
    return sum / (float)count;
}

/* glTF does not say where a mesh's space lies in the model. Exporters use the model's own, the armature's or
 * the mesh node's. NULL if the rest pose is the better guide. */
static const sn_matrix *find_space(const bound_skin *bound, const sinew_skin_info *skin,
                                   const sn_placed *rest, sinew_bone top) {
    enum { MOST_TRIED = 64 };
    const sn_matrix *best = &origin.matrix;
    float best_score = agreement(bound, skin, rest, best);
    for (sinew_bone bone = 0, tried = 0; bone < bound->skeleton->bone_count && tried < MOST_TRIED; bone++) {
        const sinew_bone parent = bound->skeleton->parents[bone];
        if (!bound->is_bound[bone] && (parent == SINEW_NONE || parent < top)) {
            const float score = agreement(bound, skin, rest, &rest[bone].matrix);
            best = score > best_score + 0.01F ? &rest[bone].matrix : best;
            best_score = score > best_score + 0.01F ? score : best_score;
            tried++;
        }
    }
    sn_matrix inverse;
    if (!sn_invert(&bound->matrices[top], &inverse)) {
        return NULL;
    }
    const sn_matrix as_at_rest = sn_matrix_mul(&rest[top].matrix, &inverse);
    return agreement(bound, skin, rest, &as_at_rest) > 1.145F || best_score < 0.3F ? NULL : best;
}

/* Joints whose parents are no joints. `placed` starts as the rest pose. */
static void take_top_joints(const bound_skin *bound, const sinew_skin_info *skin, sn_trs *locals,
                            sn_placed *placed) {
    const sn_skeleton *skeleton = bound->skeleton;
    sinew_bone top = 0;
    while (top < skeleton->bone_count && !bound->is_bound[top]) {
        top++;
    }
    const sn_matrix *found = top < skeleton->bone_count ? find_space(bound, skin, placed, top) : NULL;
    const sn_matrix space = found ? *found : origin.matrix;
    for (sinew_bone bone = 0; bone < skeleton->bone_count && found; bone++) {
        const sinew_bone parent = skeleton->parents[bone];
        const sn_placed *above = sn_placed_parent(skeleton, placed, bone);
        if (bound->is_bound[bone] && (parent == SINEW_NONE || !bound->is_bound[parent])) {
            const sn_matrix matrix = sn_matrix_mul(&space, &bound->matrices[bone]);
            take_local(&above->matrix, &matrix, &locals[bone]);
        }
        placed[bone] = sn_place_below(above, &locals[bone]);
    }
}

sn_stance sn_stance_of(const sinew_model *model, sn_arena *arena) {
    const sn_skeleton *skeleton = &model->skeleton;
    const int32_t count = skeleton->bone_count;
    sn_trs *locals = SN_NEW(arena, sn_trs, count);
    sn_placed *placed = SN_NEW(arena, sn_placed, count);
    bool *is_joint = SN_NEW(arena, bool, count);
    for (sinew_bone bone = 0; bone < count; bone++) {
        locals[bone] = sn_trs_in(skeleton->rest, bone);
        is_joint[bone] = model->skin_count == 0;
    }
    sn_place_all(skeleton, locals, placed);

    const bound_skin bound = {skeleton, SN_NEW(arena, bool, count), SN_NEW(arena, sn_matrix, count)};
    const sinew_skin_info *largest = NULL;
    for (int32_t i = 0; i < model->skin_count; i++) {
        const sinew_skin_info *skin = &model->skins[i];
        if (read_skin(&bound, skin)) {
            take_inner_joints(&bound, skin, locals);
            largest = !largest || skin->joint_count > largest->joint_count ? skin : largest;
        }
        for (int32_t joint = 0; joint < skin->joint_count; joint++) {
            is_joint[skin->joints[joint]] = true;
            bound.is_bound[skin->joints[joint]] = false;
        }
    }
    /* Skins may disagree, and then the largest has the last word. */
    if (largest) {
        read_skin(&bound, largest);
        take_inner_joints(&bound, largest, locals);
        take_top_joints(&bound, largest, locals, placed);
    }
    sn_place_all(skeleton, locals, placed);
    return (sn_stance){model, skeleton, is_joint, locals, placed};
}
