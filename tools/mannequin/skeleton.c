#include "skeleton.h"

#include "base/load.h"

typedef struct joint {
    const char *name;
    int parent;
    vec3s offset; /* from the parent */
    vec3s rest;   /* degrees */
} joint;

static const joint joints[SHOULDER + BONES_PER_SIDE] = {
    {"root", -1, {{0, 0, 0}}, {{0, 0, 0}}},
    {"hips", ROOT, {{0, 0.98F, 0}}, {{0, 0, 0}}},
    {"spine", HIPS, {{0, 0.1F, -0.01F}}, {{0, 0, 0}}},
    {"chest", SPINE, {{0, 0.16F, 0}}, {{0, 0, 0}}},
    {"neck", CHEST, {{0, 0.27F, -0.01F}}, {{0, 0, 0}}},
    {"head", NECK, {{0, 0.1F, 0.02F}}, {{0, 0, 0}}},
    {"shoulder", CHEST, {{0.03F, 0.21F, 0}}, {{0, 0, 0}}},
    {"arm", SHOULDER, {{0.155F, -0.02F, 0}}, {{0, 0, 30}}},
    {"forearm", ARM, {{0, -0.29F, 0}}, {{-10, 0, 0}}},
    {"hand", FOREARM, {{0, -0.255F, 0}}, {{0, 0, 0}}},
    {"thigh", HIPS, {{0.09F, -0.05F, 0}}, {{0, 0, 0}}},
    {"shin", THIGH, {{0, -0.425F, 0}}, {{0, 0, 0}}},
    {"foot", SHIN, {{0, -0.425F, 0}}, {{0, 0, 0}}},
    {"toe", FOOT, {{0, -0.06F, 0.135F}}, {{0, 0, 0}}},
    {"thumb1", HAND, {{-0.008F, -0.02F, 0.02F}}, {{-35, 0, -18}}},
    {"thumb2", FINGERS, {{0, -0.042F, 0}}, {{14, 0, -4}}},
    {"thumb3", FINGERS + 1, {{0, -0.032F, 0}}, {{14, 0, -4}}},
    {"index1", HAND, {{0, -0.095F, 0.03F}}, {{-3, 0, -12}}},
    {"index2", FINGERS + 3, {{0, -0.04F, 0}}, {{0, 0, -20}}},
    {"index3", FINGERS + 4, {{0, -0.025F, 0}}, {{0, 0, -12}}},
    {"middle1", HAND, {{0, -0.097F, 0.01F}}, {{0, 0, -16}}},
    {"middle2", FINGERS + 6, {{0, -0.044F, 0}}, {{0, 0, -26}}},
    {"middle3", FINGERS + 7, {{0, -0.028F, 0}}, {{0, 0, -14}}},
    {"ring1", HAND, {{0, -0.094F, -0.01F}}, {{2, 0, -20}}},
    {"ring2", FINGERS + 9, {{0, -0.041F, 0}}, {{0, 0, -30}}},
    {"ring3", FINGERS + 10, {{0, -0.026F, 0}}, {{0, 0, -16}}},
    {"little1", HAND, {{0, -0.088F, -0.029F}}, {{5, 0, -24}}},
    {"little2", FINGERS + 12, {{0, -0.032F, 0}}, {{0, 0, -32}}},
    {"little3", FINGERS + 13, {{0, -0.02F, 0}}, {{0, 0, -18}}},
};

int sided(int bone, body_side side) {
    return side == RIGHT && bone >= SHOULDER ? bone + BONES_PER_SIDE : bone;
}

static body_side side_of(int bone) {
    return bone >= SHOULDER + BONES_PER_SIDE ? RIGHT : LEFT;
}

static const joint *joint_of(int bone) {
    return &joints[side_of(bone) == RIGHT ? bone - BONES_PER_SIDE : bone];
}

int finger_bone(int finger, int joint_number) {
    return FINGERS + finger * FINGER_JOINTS + joint_number;
}

vec3s sided_point(vec3s point, body_side side) {
    return side == LEFT ? point : xyz(-point.x, point.y, point.z);
}

vec3s sided_angles(vec3s degrees, body_side side) {
    return side == LEFT ? degrees : xyz(degrees.x, -degrees.y, -degrees.z);
}

const char *bone_name(sn_arena *arena, int bone) {
    if (bone < SHOULDER) {
        return joints[bone].name;
    }
    return sn_format(arena, "%s.%c", joint_of(bone)->name, side_of(bone) == LEFT ? 'L' : 'R');
}

int bone_parent(int bone) {
    return sided(joint_of(bone)->parent, side_of(bone));
}

vec3s bone_offset(int bone) {
    return sided_point(joint_of(bone)->offset, side_of(bone));
}

float fingertip_length(int finger) {
    return finger == THUMB ? 0.028F : 0.025F;
}

pose straight_pose(void) {
    pose body = {0};
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        body.rotations[bone] = glms_quat_identity();
    }
    return body;
}

pose rest_pose(void) {
    pose body = {0};
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        body.rotations[bone] = euler(sided_angles(joint_of(bone)->rest, side_of(bone)));
    }
    return body;
}

vec3s frame_point(frame space, vec3s point) {
    return glms_vec3_add(space.position, glms_quat_rotatev(space.rotation, point));
}

frame frame_within(frame space, frame local) {
    return (frame){glms_quat_mul(space.rotation, local.rotation), frame_point(space, local.position)};
}

frame frame_inverse(frame space) {
    versors back = glms_quat_conjugate(space.rotation);
    return (frame){back, glms_quat_rotatev(back, glms_vec3_negate(space.position))};
}

frame model_frame(const pose *body, int bone) {
    if (bone == ROOT) {
        return (frame){body->rotations[ROOT], bone_offset(ROOT)};
    }
    frame parent = model_frame(body, bone_parent(bone));
    vec3s offset = bone == HIPS ? glms_vec3_add(bone_offset(HIPS), body->hips) : bone_offset(bone);
    return frame_within(parent, (frame){body->rotations[bone], offset});
}
