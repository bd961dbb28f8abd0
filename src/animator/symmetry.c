/* Works out how the frames of partners correspond, from a pose in which the model is symmetric. */
#include "animator/sides.h"

typedef struct standing {
    bool known;
    sn_matrix matrix;
    sn_facing facing;
} standing;

static standing standing_below(const standing *parent, const sn_trs *local) {
    const sn_matrix own = sn_matrix_of(local);
    if (!parent) {
        return (standing){true, own, sn_facing_of(local)};
    }
    return (standing){parent->known, sn_matrix_mul(&parent->matrix, &own),
                      facing_of_child(parent->facing, local->rotation, local->scale, true)};
}

/* Bones that are not known yet hang from their parents as they do at rest. */
static void hang_at_rest(const sn_skeleton *skeleton, standing *pose, bool roots_too) {
    for (sinew_bone bone = 0; bone < skeleton->bone_count; bone++) {
        const sinew_bone parent = skeleton->parents[bone];
        const sn_trs local = sn_trs_in(skeleton->rest, bone);
        if (!pose[bone].known && (parent == SINEW_NONE ? roots_too : pose[parent].known)) {
            pose[bone] = standing_below(parent == SINEW_NONE ? NULL : &pose[parent], &local);
        }
    }
}

/* Each skin is bound in a space of its own, so only the largest is used. */
static const standing *bind_pose(const sn_preparing *prep) {
    const sinew_model *model = prep->animator->model;
    standing *pose = SN_NEW(prep->temporary, standing, prep->skeleton->bone_count);
    sinew_skin_info skin = {0};
    for (int32_t i = 0; i < model->skin_count; i++) {
        skin = model->skins[i].joint_count > skin.joint_count ? model->skins[i] : skin;
    }
    for (int32_t i = 0; i < skin.joint_count; i++) {
        standing *joint = &pose[skin.joints[i]];
        sn_matrix inverse;
        memcpy(inverse.m, skin.inverse_binds[i].m, sizeof inverse.m);
        joint->known = sn_invert(&inverse, &joint->matrix);
        if (joint->known) {
            const sn_trs parts = sn_split(&joint->matrix);
            joint->facing = sn_facing_of(&parts);
        }
    }
    hang_at_rest(prep->skeleton, pose, false);
    return pose;
}

static sn_vec3 nearest_axis(sn_vec3 v) {
    v = vec3_mul(v, vec3_signs(v));
    if (v.y > v.x && v.y > v.z) {
        return (sn_vec3){0, 1, 0};
    }
    return v.z > v.x ? (sn_vec3){0, 0, 1} : (sn_vec3){1, 0, 0};
}

/* The axis along which partners lie apart. False, with no change, if none do. */
static bool find_normal(const sn_preparing *prep, const standing *pose, const int32_t *partners,
                        sn_vec3 *normal) {
    sn_vec3 sum = {0, 0, 0};
    for (sinew_bone bone = 0; bone < prep->skeleton->bone_count; bone++) {
        if (partners[bone] > bone && pose[bone].known && pose[partners[bone]].known) {
            const sn_vec3 gap =
                vec3_sub(sn_column(&pose[bone].matrix, 3), sn_column(&pose[partners[bone]].matrix, 3));
            sum = vec3_add(sum, vec3_mul(gap, vec3_signs(gap)));
        }
    }
    const bool apart = sum.x + sum.y + sum.z > 0;
    *normal = apart ? nearest_axis(sum) : *normal;
    return apart;
}

static float across_at(const standing *bone, sn_vec3 normal) {
    return vec3_dot(sn_column(&bone->matrix, 3), normal);
}

/* Of the widest gap between partners. Rigs are made by hand, so the middle is seldom exact. */
#define MIDDLE_SHARE 0.03F

/* Marks the known bones that lie well to one side of the middle, and clears the other known ones. */
static void mark_aside(const sn_preparing *prep, const standing *pose, const int32_t *partners,
                       sn_vec3 normal, bool *aside) {
    float sum = 0;
    float widest = 0;
    int32_t pairs = 0;
    for (sinew_bone bone = 0; bone < prep->skeleton->bone_count; bone++) {
        if (partners[bone] > bone && pose[bone].known && pose[partners[bone]].known) {
            const float one = across_at(&pose[bone], normal);
            const float other = across_at(&pose[partners[bone]], normal);
            sum += (one + other) / 2;
            widest = fabsf(one - other) > widest ? fabsf(one - other) : widest;
            pairs++;
        }
    }
    for (sinew_bone bone = 0; bone < prep->skeleton->bone_count && widest > 0; bone++) {
        if (pose[bone].known) {
            aside[bone] = fabsf(across_at(&pose[bone], normal) - sum / (float)pairs) > widest * MIDDLE_SHARE;
        }
    }
}

sn_symmetry sn_find_symmetry(const sn_preparing *prep, const int32_t *partners, sn_vec3 normal) {
    const int32_t count = prep->skeleton->bone_count;
    standing *rest = SN_NEW(prep->temporary, standing, count);
    hang_at_rest(prep->skeleton, rest, true);
    const standing *bind = bind_pose(prep);
    sn_vec3 bind_normal = normal;
    const bool is_bound = find_normal(prep, bind, partners, &bind_normal);
    if (is_bound) {
        /* The rest pose may be mid-stride, but its topmost joint says which way the character faces. */
        sinew_bone top = 0;
        while (!bind[top].known) {
            top++;
        }
        normal = nearest_axis(
            quat_rotate(rest[top].facing.rotation, quat_unrotate(bind[top].facing.rotation, bind_normal)));
    } else {
        find_normal(prep, rest, partners, &normal);
    }

    bool *aside = SN_NEW(prep->temporary, bool, count);
    mark_aside(prep, rest, partners, normal, aside);
    mark_aside(prep, bind, partners, bind_normal, aside);

    sn_vec3 *normals = SN_NEW(prep->temporary, sn_vec3, count);
    sn_facing *reflect = SN_NEW(prep->temporary, sn_facing, count);
    for (sinew_bone bone = 0; bone < count; bone++) {
        const sinew_bone partner = partners[bone] == SINEW_NONE ? bone : partners[bone];
        const bool by_bind = is_bound && bind[bone].known && bind[partner].known;
        const sn_facing own = (by_bind ? bind : rest)[bone].facing;
        const sn_facing other = (by_bind ? bind : rest)[partner].facing;
        const sn_vec3 across = by_bind ? bind_normal : normal;
        const sn_quat image = quat_mul(sn_reflection(across).rotation, own.rotation);
        normals[bone] = vec3_direction(quat_unrotate(own.rotation, across), across);
        reflect[bone] = (sn_facing){quat_normalize(quat_mul(quat_inverse(other.rotation), image)),
                                    -own.sign * other.sign};
    }
    return (sn_symmetry){normal, normals, reflect, aside};
}
