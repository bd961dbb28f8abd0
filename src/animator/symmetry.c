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
    v = sn_sizes_of(v);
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
            sum = vec3_add(sum, sn_sizes_of(gap));
        }
    }
    const bool apart = sum.x + sum.y + sum.z > 0;
    *normal = apart ? nearest_axis(sum) : *normal;
    return apart;
}

/* The plane between left and right in one pose. */
typedef struct middle {
    const standing *pose;
    sn_vec3 normal;
    float at;    /* along the normal */
    float width; /* the widest gap between partners */
} middle;

static float distance_from(const middle *plane, sinew_bone bone) {
    return vec3_dot(sn_column(&plane->pose[bone].matrix, 3), plane->normal) - plane->at;
}

static middle find_middle(const sn_preparing *prep, const standing *pose, const int32_t *partners,
                          sn_vec3 normal) {
    middle plane = {pose, normal, 0, 0};
    float sum = 0;
    int32_t count = 0;
    for (sinew_bone bone = 0; bone < prep->skeleton->bone_count; bone++) {
        if (partners[bone] > bone && pose[bone].known && pose[partners[bone]].known) {
            const float one = distance_from(&plane, bone);
            const float other = distance_from(&plane, partners[bone]);
            plane.width = fabsf(one - other) > plane.width ? fabsf(one - other) : plane.width;
            sum += one + other;
            count += 2;
        }
    }
    plane.at = count > 0 ? sum / (float)count : 0;
    return plane;
}

/* Rigs are made by hand, so the middle is seldom exact. */
static bool is_aside(const middle *plane, sinew_bone bone) {
    return plane->width > 0 && fabsf(distance_from(plane, bone)) > plane->width * 0.03F;
}

sn_vec3 sn_sizes_along(sn_vec3 sizes, sn_quat rotation) {
    const sn_matrix axes = matrix_from_parts((sn_vec3){0, 0, 0}, rotation);
    float along[3];
    for (int i = 0; i < 3; i++) {
        const sn_vec3 axis = sn_column(&axes, i);
        along[i] =
            sizes.x + (sizes.y - sizes.x) * (axis.y * axis.y) + (sizes.z - sizes.x) * (axis.z * axis.z);
    }
    return sn_sizes_of(vec3_all(along));
}

static sn_vec3 axis_lengths(const sn_matrix *matrix) {
    return (sn_vec3){vec3_length(sn_column(matrix, 0)), vec3_length(sn_column(matrix, 1)),
                     vec3_length(sn_column(matrix, 2))};
}

/* 1 if they differ only by rounding, or if either is next to nothing. */
static float size_ratio(float own, float partners) {
    const bool comparable = own > partners * 1e-6F && partners > own * 1e-6F;
    return comparable && fabsf(own - partners) > own * 1e-5F ? own / partners : 1;
}

static sn_likeness likeness_of(const middle *plane, sinew_bone bone, sinew_bone partner) {
    const standing *own = &plane->pose[bone];
    const standing *other = &plane->pose[partner];
    const sn_quat image = quat_mul(sn_reflection(plane->normal).rotation, own->facing.rotation);
    const sn_quat turn = quat_normalize(quat_mul(quat_inverse(other->facing.rotation), image));
    const sn_vec3 sizes = axis_lengths(&own->matrix);
    const sn_vec3 others = sn_sizes_along(axis_lengths(&other->matrix), turn);
    return (sn_likeness){.facing = {turn, -own->facing.sign * other->facing.sign},
                         .sizes = {size_ratio(sizes.x, others.x), size_ratio(sizes.y, others.y),
                                   size_ratio(sizes.z, others.z)}};
}

static sn_vec3 origin_seen_by(const middle *plane, sinew_bone bone, sinew_bone partner) {
    sn_matrix inverse;
    if (!sn_invert(&plane->pose[partner].matrix, &inverse)) {
        return (sn_vec3){0, 0, 0};
    }
    const sn_vec3 image = vec3_sub(sn_column(&plane->pose[bone].matrix, 3),
                                   vec3_scale(plane->normal, 2 * distance_from(plane, bone)));
    const sn_matrix there = matrix_from_parts(image, quat_identity());
    const sn_matrix seen = sn_matrix_mul(&inverse, &there);
    return vec3_bounded(sn_column(&seen, 3));
}

/* Joints are symmetric, but the origin of a rigid mesh may be anywhere. */
static const bool *rigid_pieces(const sn_preparing *prep) {
    const sinew_model *model = prep->animator->model;
    bool *pieces = SN_NEW(prep->temporary, bool, prep->skeleton->bone_count);
    for (int32_t i = 0; i < model->mesh_count; i++) {
        pieces[model->meshes[i].info.bone] = model->meshes[i].info.skin == SINEW_NONE;
    }
    return pieces;
}

/* The pairs that show where the middle is: rigid pieces only if there are no others. */
static const int32_t *telling_pairs(const sn_preparing *prep, const int32_t *partners, const bool *pieces) {
    int32_t *joints = SN_NEW(prep->temporary, int32_t, prep->skeleton->bone_count);
    bool any = false;
    for (sinew_bone bone = 0; bone < prep->skeleton->bone_count; bone++) {
        joints[bone] = pieces[bone] ? SINEW_NONE : partners[bone];
        any |= joints[bone] > bone;
    }
    return any ? joints : partners;
}

/* The rest pose may be mid-stride, but its topmost joint says which way the character faces. */
static sn_vec3 normal_at_rest(const standing *rest, const standing *bind, sn_vec3 bind_normal) {
    sinew_bone top = 0;
    while (!bind[top].known) {
        top++;
    }
    return nearest_axis(
        quat_rotate(rest[top].facing.rotation, quat_unrotate(bind[top].facing.rotation, bind_normal)));
}

sn_symmetry sn_find_symmetry(const sn_preparing *prep, const int32_t *partners, sn_vec3 normal) {
    const int32_t count = prep->skeleton->bone_count;
    standing *rest = SN_NEW(prep->temporary, standing, count);
    hang_at_rest(prep->skeleton, rest, true);
    const standing *bind = bind_pose(prep);
    const bool *pieces = rigid_pieces(prep);
    const int32_t *pairs = telling_pairs(prep, partners, pieces);
    sn_vec3 bind_normal = normal;
    const bool is_bound = find_normal(prep, bind, pairs, &bind_normal);
    if (is_bound) {
        normal = normal_at_rest(rest, bind, bind_normal);
    } else {
        find_normal(prep, rest, pairs, &normal);
    }
    const middle at_rest = find_middle(prep, rest, pairs, normal);
    const middle bound = find_middle(prep, bind, pairs, bind_normal);

    sn_vec3 *normals = SN_NEW(prep->temporary, sn_vec3, count);
    bool *aside = SN_NEW(prep->temporary, bool, count);
    sn_likeness *likenesses = SN_NEW(prep->temporary, sn_likeness, count);
    for (sinew_bone bone = 0; bone < count; bone++) {
        const sinew_bone partner = partners[bone] == SINEW_NONE ? bone : partners[bone];
        const bool by_bind = is_bound && bind[bone].known && bind[partner].known;
        const middle *plane = by_bind ? &bound : &at_rest;
        normals[bone] =
            vec3_direction(quat_unrotate(plane->pose[bone].facing.rotation, plane->normal), plane->normal);
        aside[bone] = is_aside(plane, bone);
        likenesses[bone] = likeness_of(plane, bone, partner);
        const bool may_differ = partner != bone || (!aside[bone] && plane->width > 0);
        if (pieces[bone] && pieces[partner] && by_bind == is_bound && may_differ) {
            likenesses[bone].origin = origin_seen_by(plane, bone, partner);
        }
    }
    return (sn_symmetry){normal, normals, aside, likenesses};
}
