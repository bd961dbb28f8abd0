/* A pose and its inputs as a solver sees them: one instance's, or as many as there are lanes. */
#ifndef SN_VIEW_H
#define SN_VIEW_H

#include "kernels/joints.h"

typedef struct sn_view {
    float *pose;
    const float *const *inputs; /* one array for each lane */
    bool across;
} sn_view;

typedef struct sn_trs {
    sn_vec3 position;
    sn_quat rotation;
    sn_vec3 scale;
} sn_trs;

/* A frame without its sizes. A mirrored one is this rotation times -1. */
typedef struct sn_facing {
    sn_quat rotation;
    lanes sign;
} sn_facing;

SN_INLINE float *view_bone(const sn_view *view, sinew_bone bone) {
    return view->pose + (view->across ? (uint32_t)bone * SN_GROUP : sn_bone_at(bone));
}

SN_INLINE sn_trs view_trs(const sn_view *view, sinew_bone bone) {
    const float *rows = view_bone(view, bone);
    return (sn_trs){vec3_load(rows + SN_POSITION_AT), quat_load(rows), vec3_load(rows + SN_SCALE_AT)};
}

SN_INLINE sn_quat view_inputs(const sn_view *view, uint32_t first) {
    lanes values[4];
    lanes_gather4(view->inputs, (int)first, values);
    return (sn_quat){values[0], values[1], values[2], values[3]};
}

SN_INLINE sn_quat view_rotation_input(const sn_view *view, const sn_vector_input *input) {
    return input->input ? view_inputs(view, input->input) : quat_all(input->constant);
}

SN_INLINE sn_vec3 view_vector_input(const sn_view *view, const sn_vector_input *input) {
    return quat_vector(view_rotation_input(view, input));
}

/* The signs of a scale, as half a turn or none. */
SN_INLINE sn_facing facing_of_scale(sn_vec3 scale) {
    const lanes one = lanes_all(1);
    const lanes x = lanes_flip(lanes_flip(one, scale.y), scale.z);
    const lanes y = lanes_flip(lanes_flip(one, scale.x), scale.z);
    const sn_quat sides = {(1.0F + x) * (1.0F - y), (1.0F - x) * (1.0F + y), (1.0F - x) * (1.0F - y),
                           (1.0F + x) * (1.0F + y)};
    return (sn_facing){quat_scale(sides, lanes_all(0.25F)), lanes_flip(x, scale.x)};
}

SN_INLINE sn_facing facing_of_child(sn_facing parent, sn_quat rotation, sn_vec3 scale, bool scaled) {
    parent.rotation = quat_mul(parent.rotation, rotation);
    if (!scaled) {
        return parent;
    }
    const sn_facing own = facing_of_scale(scale);
    return (sn_facing){quat_mul(parent.rotation, own.rotation), parent.sign * own.sign};
}

/* To and from the rotation that users see, which goes with a negative X scale where the frame is mirrored. */
SN_INLINE sn_quat facing_as_shown(sn_quat rotation, lanes sign) {
    return quat_select(sign < 0.0F, (sn_quat){rotation.w, rotation.z, -rotation.y, -rotation.x}, rotation);
}

SN_INLINE sn_facing path_facing(const sn_view *view, const sn_path *path) {
    sn_facing facing = {quat_identity(), lanes_all(1)};
    for (int32_t i = 0; i < path->count; i++) {
        const sn_trs local = view_trs(view, path->joints[i].bone);
        facing = facing_of_child(facing, local.rotation, local.scale, path->joints[i].scaled);
    }
    return facing;
}

#if LANE_COUNT == 1 && defined(__GNUC__)

/* path_enter for one instance, with its two vectors side by side in one register. */
SN_INLINE void path_enter(const sn_view *view, const sn_path *path, sn_vec3 *point, sn_vec3 *second,
                          bool second_is_point) {
    typedef float both __attribute__((vector_size(16)));
    const both moves = {1, second_is_point ? 1 : 0};
    both x = {point->x, second->x};
    both y = {point->y, second->y};
    both z = {point->z, second->z};
    for (int32_t i = 0; i < path->count; i++) {
        const sn_trs local = view_trs(view, path->joints[i].bone);
        const sn_quat q = local.rotation;
        x -= moves * local.position.x;
        y -= moves * local.position.y;
        z -= moves * local.position.z;
        const sn_vec3 d = vec3_add(quat_vector(q), quat_vector(q));
        const both twice[3] = {d.y * z - d.z * y, d.z * x - d.x * z, d.x * y - d.y * x};
        x = (x - twice[0] * q.w) + (q.y * twice[2] - q.z * twice[1]);
        y = (y - twice[1] * q.w) + (q.z * twice[0] - q.x * twice[2]);
        z = (z - twice[2] * q.w) + (q.x * twice[1] - q.y * twice[0]);
        if (path->joints[i].scaled) {
            x *= lanes_reciprocal(local.scale.x);
            y *= lanes_reciprocal(local.scale.y);
            z *= lanes_reciprocal(local.scale.z);
        }
    }
    *point = (sn_vec3){x[0], y[0], z[0]};
    *second = (sn_vec3){x[1], y[1], z[1]};
}

#else

/* Takes a point, and a second point or a direction, from model space into the frame of a path's last bone. */
SN_INLINE void path_enter(const sn_view *view, const sn_path *path, sn_vec3 *point, sn_vec3 *second,
                          bool second_is_point) {
    for (int32_t i = 0; i < path->count; i++) {
        const sn_trs local = view_trs(view, path->joints[i].bone);
        *point = quat_unrotate(local.rotation, vec3_sub(*point, local.position));
        *second =
            quat_unrotate(local.rotation,
                          vec3_sub(*second, vec3_scale(local.position, lanes_all(second_is_point ? 1 : 0))));
        if (path->joints[i].scaled) {
            const sn_vec3 shrink = vec3_reciprocal(local.scale);
            *point = vec3_mul(*point, shrink);
            *second = vec3_mul(*second, shrink);
        }
    }
}

#endif

/* From a frame to model space. */
SN_INLINE sn_vec3 frame_leave(const sn_view *view, const sn_frame *frame, sn_vec3 v, bool is_point) {
    if (frame->world) {
        v = is_point ? vec3_sub(v, quat_vector(view_inputs(view, frame->world + SN_WORLD_POSITION))) : v;
        return vec3_mul(quat_unrotate(view_inputs(view, frame->world + SN_WORLD_ROTATION), v),
                        vec3_reciprocal(quat_vector(view_inputs(view, frame->world + SN_WORLD_SCALE))));
    }
    if (frame->socket) {
        v = quat_rotate(quat_all(frame->socket->rotation), v);
        v = is_point ? vec3_add(v, vec3_all(frame->socket->position)) : v;
    }
    for (int32_t i = frame->path.count - 1; i >= 0; i--) {
        const sn_trs local = view_trs(view, frame->path.joints[i].bone);
        v = quat_rotate(local.rotation, vec3_mul(v, local.scale));
        v = is_point ? vec3_add(v, local.position) : v;
    }
    return v;
}

SN_INLINE sn_quat frame_leave_rotation(const sn_view *view, const sn_frame *frame, sn_quat rotation) {
    if (frame->world) {
        return quat_mul(quat_inverse(view_inputs(view, frame->world + SN_WORLD_ROTATION)), rotation);
    }
    sn_facing facing = path_facing(view, &frame->path);
    if (frame->socket) {
        facing.rotation = quat_mul(facing.rotation, quat_all(frame->socket->rotation));
    }
    return quat_mul(facing_as_shown(facing.rotation, facing.sign), rotation);
}

/* The direction of the part of `v` that is square to `line`, or `fallback` if there is next to none. */
SN_INLINE sn_vec3 direction_square_to(sn_vec3 line, sn_vec3 v, sn_vec3 fallback) {
    return vec3_direction_over(vec3_across(v, line), vec3_dot(v, v) * 1e-8F + 1e-30F, fallback);
}

/* The shortest turn from `line` to `goal_line`; if they are opposite, half a turn about `side`, which is
 * square to `line`. With a pole it then twists, so that `side` faces that. The result still has to be
 * normalised. */
SN_INLINE sn_quat swing_and_twist(sn_vec3 line, sn_vec3 side, sn_vec3 goal_line, const sn_vec3 *pole) {
    const sn_vec3 halfway = vec3_add(line, goal_line);
    const lanes squared = vec3_dot(halfway, halfway);
    const lane_mask apart = squared > 1e-10F;
    const sn_quat swing = quat_select(apart, quat_from_parts(vec3_cross(line, halfway), squared * 0.5F),
                                      quat_from_parts(side, lanes_all(0)));
    if (!pole) {
        return swing;
    }
    /* To what is square to `line`, the swing is a reflection. */
    const lanes depth = 2.0F * vec3_dot(halfway, side) / lanes_select(apart, squared, lanes_all(1));
    const sn_vec3 swung = vec3_sub(side, vec3_scale(halfway, depth));
    return quat_mul(quat_direction_about(goal_line, swung, direction_square_to(goal_line, *pole, swung)),
                    swing);
}

/* Solvers work in a bone's own frame, without its sizes. These go into that from its parent's, and back. */
SN_INLINE sn_vec3 bone_enter(const sn_trs *local, bool scaled, sn_vec3 v) {
    v = quat_unrotate(local->rotation, v);
    return scaled ? vec3_mul(v, vec3_signs(local->scale)) : v;
}

SN_INLINE sn_quat bone_turned(const sn_trs *local, bool scaled, sn_quat turn) {
    if (scaled) {
        const sn_vec3 signs = vec3_signs(local->scale);
        turn = quat_from_parts(vec3_mul(quat_vector(turn), signs), turn.w * (signs.x * signs.y * signs.z));
    }
    return quat_normalize(quat_mul(local->rotation, turn));
}

/* Mixes in a rule's result for one bone. A lane keeps its bits at weight 0, and where sizes beyond a float
 * have spoilt the result. */
SN_INLINE void view_turn(const sn_view *view, const sn_turned *bone, sn_quat result, lanes weight) {
    float *rows = view_bone(view, bone->joint.bone);
    const sn_quat old = quat_load(rows);
    weight = lanes_select(quat_dot(result, result) > 0.5F, weight * bone->weight, lanes_all(0));
    if (bone->overlay) {
        const sn_quat part = quat_power(quat_mul(result, quat_inverse(quat_all(bone->rest))), weight);
        quat_store(rows, quat_select(weight > 0.0F, quat_normalize(quat_mul(part, old)), old));
    } else {
        quat_store(rows, quat_slerp(old, result, weight));
    }
}

#endif
