#include "posing.h"

#define HEEL_BEHIND_ANKLE 0.06F

/* Degrees that the toes may point down for each metre of lift, and still clear the ground. */
#define TOE_DROOP 570.0F

static const grip fist = {{{22, 25, 40}, {70, 95, 50}, {75, 95, 50}, {78, 95, 50}, {80, 95, 50}}};

void set_model_rotation(pose *body, int bone, versors rotation) {
    versors parent = model_frame(body, bone_parent(bone)).rotation;
    body->rotations[bone] = glms_quat_mul(glms_quat_conjugate(parent), rotation);
}

/* The rotation of a bone that hangs along `direction` and hinges about `hinge`. */
static versors bone_along(vec3s direction, vec3s hinge) {
    mat3s axes;
    axes.col[0] = hinge;
    axes.col[1] = glms_vec3_negate(glms_vec3_normalize(direction));
    axes.col[2] = glms_vec3_cross(axes.col[0], axes.col[1]);
    return glms_mat3_quat(axes);
}

/* Two-bone IK for `upper` and the next bone. A knee (`facing` 1) or an elbow (-1) points along `bend`. */
static void reach(pose *body, int upper, vec3s goal, vec3s bend, float facing) {
    float first = glms_vec3_norm(bone_offset(upper + 1));
    float second = glms_vec3_norm(bone_offset(upper + 2));
    vec3s span = glms_vec3_sub(goal, model_frame(body, upper).position);
    float distance = fminf(glms_vec3_norm(span), (first + second) * 0.9995F);
    vec3s along = glms_vec3_normalize(span);
    vec3s hinge = glms_vec3_normalize(glms_vec3_cross(bend, along));
    vec3s outward = glms_vec3_cross(along, hinge);

    float ahead = (distance * distance + first * first - second * second) / (2 * distance);
    float aside = sqrtf(first * first - ahead * ahead);
    vec3s middle = glms_vec3_add(glms_vec3_scale(along, ahead), glms_vec3_scale(outward, aside));
    hinge = glms_vec3_scale(hinge, facing);
    set_model_rotation(body, upper, bone_along(middle, hinge));
    set_model_rotation(body, upper + 1,
                       bone_along(glms_vec3_sub(glms_vec3_scale(along, distance), middle), hinge));
}

void reach_with_arm(pose *body, body_side side, frame hand, vec3s elbow_direction) {
    reach(body, sided(ARM, side), hand.position, elbow_direction, -1);
    set_model_rotation(body, sided(HAND, side), hand.rotation);
}

/* The foot rolls about its ball or its heel, so that point stays where a flat foot would have it. */
static void place_leg(pose *body, body_side side, footing foot, float knee_out, float knee_up) {
    const pose straight = straight_pose();
    vec3s ankle = xyz(0, model_frame(&straight, FOOT).position.y, 0);
    vec3s pivot = foot.pitch > 0 ? glms_vec3_add(ankle, bone_offset(TOE)) : xyz(0, 0, -HEEL_BEHIND_ANKLE);
    frame flat = {euler(xyz(0, foot.heading, 0)), foot.place};
    frame rolled = {euler(xyz(foot.pitch, foot.heading, 0)), frame_point(flat, pivot)};
    vec3s knee = glms_quat_rotatev(
        euler(xyz(-knee_up, foot.heading + (side == LEFT ? knee_out : -knee_out), 0)), xyz(0, 0, 1));
    reach(body, sided(THIGH, side), frame_point(rolled, glms_vec3_sub(ankle, pivot)), knee, 1);
    set_model_rotation(body, sided(FOOT, side), rolled.rotation);

    float toe_pitch = fminf(foot.pitch, TOE_DROOP * foot.place.y);
    body->rotations[sided(TOE, side)] = euler(xyz(toe_pitch - foot.pitch, 0, 0));
}

void set_grip(pose *body, body_side side, const grip *hold, float fraction) {
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        for (int joint = 0; joint < FINGER_JOINTS; joint++) {
            float curl = hold->curls[finger][joint];
            vec3s angles = xyz(0, 0, -curl);
            if (finger == THUMB) {
                angles = joint == 0 ? xyz(-30, 0, -18 - curl) : xyz(curl, 0, 0);
            }
            versors *rotation = &body->rotations[sided(finger_bone(finger, joint), side)];
            *rotation = rotation_between(*rotation, euler(sided_angles(angles, side)), fraction);
        }
    }
}

static void swing_arm(pose *body, body_side side, arm_swing arm) {
    versors swing = euler(sided_angles(xyz(-arm.forward, 0, arm.out), side));
    versors twist = euler(sided_angles(xyz(0, -arm.inward_twist, 0), side));
    body->rotations[sided(ARM, side)] = glms_quat_mul(swing, twist);
    body->rotations[sided(FOREARM, side)] = euler(xyz(-arm.elbow, 0, 0));
    set_grip(body, side, &fist, arm.fist);
}

figure figure_between(const figure *from, const figure *to, float fraction) {
    typedef union {
        figure shape;
        float numbers[sizeof(figure) / sizeof(float)];
    } flat_figure;
    flat_figure mixed = {*from};
    const flat_figure goal = {*to};
    for (size_t i = 0; i < SN_COUNT(mixed.numbers); i++) {
        mixed.numbers[i] = glm_lerp(mixed.numbers[i], goal.numbers[i], fraction);
    }
    return mixed.shape;
}

pose pose_of(const figure *shape) {
    pose body = rest_pose();
    body.hips = shape->hips;
    set_model_rotation(&body, HIPS, euler(shape->pelvis));
    set_model_rotation(&body, SPINE, euler(glms_vec3_lerp(shape->pelvis, shape->chest, 0.5F)));
    set_model_rotation(&body, CHEST, euler(shape->chest));
    set_model_rotation(&body, NECK, euler(glms_vec3_lerp(shape->chest, shape->head, 0.5F)));
    set_model_rotation(&body, HEAD, euler(shape->head));
    for (body_side side = LEFT; side <= RIGHT; side++) {
        swing_arm(&body, side, shape->arms[side]);
        place_leg(&body, side, shape->feet[side], shape->knees_out, shape->knees_up);
    }
    return body;
}

pose pose_between(const pose *from, const pose *to, float fraction) {
    pose body = {.hips = glms_vec3_lerp(from->hips, to->hips, fraction)};
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        body.rotations[bone] = rotation_between(from->rotations[bone], to->rotations[bone], fraction);
    }
    return body;
}

figure standing(void) {
    const arm_swing hanging = {.forward = -3, .out = 8, .inward_twist = 15, .elbow = 16};
    return (figure){.hips = {{0, -0.0035F, 0.015F}},
                    .arms = {hanging, hanging},
                    .feet = {{{{0.115F, 0, 0}}, 8, 0}, {{{-0.115F, 0, 0}}, -8, 0}}};
}

figure crouching(void) {
    const arm_swing ready = {.forward = 40, .out = 20, .inward_twist = 26, .elbow = 80};
    return (figure){.hips = {{0, -0.34F, -0.15F}},
                    .pelvis = {{26, 0, 0}},
                    .chest = {{40, 0, 0}},
                    .head = {{5, 0, 0}},
                    .arms = {ready, ready},
                    .feet = {standing().feet[LEFT], standing().feet[RIGHT]}};
}
