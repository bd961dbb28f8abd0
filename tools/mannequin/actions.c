/* The clips that are not gaits. */
#include "clips.h"
#include "props.h"

/* ---- Standing and crouching */

static float phase_of(const motion *clip, float seconds) {
    return seconds * FRAMES_PER_SECOND / (float)clip->frames;
}

static void breathe(figure *shape, float phase) {
    shape->chest.x -= 1.2F * sine(phase);
    shape->head.x -= 0.6F * sine(phase - 0.1F);
    for (body_side side = LEFT; side <= RIGHT; side++) {
        shape->arms[side].forward -= sine(phase - 0.1F);
        shape->arms[side].out += 0.8F * sine(phase);
    }
}

static pose idle(const motion *clip, float seconds) {
    float phase = phase_of(clip, seconds);
    figure shape = standing();
    breathe(&shape, phase);
    shape.hips.x += 0.008F * sine(phase);
    shape.pelvis.z += 0.7F * sine(phase);
    return pose_of(&shape);
}

static pose crouch(const motion *clip, float seconds) {
    float phase = phase_of(clip, seconds);
    figure shape = crouching();
    shape.hips.y += 0.004F * sine(phase);
    breathe(&shape, phase);
    return pose_of(&shape);
}

/* ---- Jumping */

#define TAKE_OFF 0.5F
#define TOUCH_DOWN 1.0F
#define GRAVITY 9.81F

static pose jump(const motion *clip, float seconds) {
    static const key sink[] = {{0, 0},         {0.3F, 0.25F}, {TAKE_OFF, -0.06F}, {TOUCH_DOWN, -0.04F},
                               {1.17F, 0.22F}, {1.6F, 0}};
    static const key lean[] = {{0, 0}, {0.3F, 38}, {0.55F, 0}, {0.95F, 8}, {1.2F, 30}, {1.6F, 0}};
    static const key swing[] = {{0, 0}, {0.27F, -45}, {0.58F, 115}, {1, 35}, {1.2F, 45}, {1.6F, 0}};
    static const key elbow[] = {{0, 0}, {0.27F, 0}, {0.5F, 45}, {0.8F, 30}, {1.2F, 40}, {1.6F, 0}};
    static const key pitch[] = {{0.37F, 0}, {TAKE_OFF, 42}, {0.62F, 48}, {TOUCH_DOWN, 28}, {1.1F, 0}};
    static const key tuck[] = {{TAKE_OFF, 0}, {0.77F, 0.16F}, {TOUCH_DOWN, 0}};
    (void)clip;
    float height = fmaxf(GRAVITY / 2 * (seconds - TAKE_OFF) * (TOUCH_DOWN - seconds), 0);
    float bow = CURVE(lean, seconds);
    figure shape = standing();
    shape.hips.y += height - CURVE(sink, seconds);
    shape.hips.z -= 0.003F * bow;
    shape.pelvis.x = 0.65F * bow;
    shape.chest.x = bow;
    shape.head.x = 0.25F * bow;
    for (body_side side = LEFT; side <= RIGHT; side++) {
        shape.arms[side].forward += CURVE(swing, seconds);
        shape.arms[side].elbow += CURVE(elbow, seconds);
        shape.arms[side].out += 0.25F * CURVE(elbow, seconds);
        shape.feet[side].place.y = height + CURVE(tuck, seconds);
        shape.feet[side].pitch = CURVE(pitch, seconds);
    }
    return pose_of(&shape);
}

/* ---- Pressing a button */

/* The right index finger points along +Z, `gap` short of the middle of the pad. */
static pose pointing(float gap) {
    static const grip point = {{{25, 25, 35}, {18, 0, 0}, {72, 95, 45}, {78, 95, 45}, {80, 95, 45}}};
    figure shape = standing();
    shape.chest = xyz(4, 7, 0);
    shape.head = xyz(31, -13, 0);
    pose body = pose_of(&shape);
    set_grip(&body, RIGHT, &point, 1);

    frame hand = {.rotation = euler(xyz(-25, 90, -108))};
    set_model_rotation(&body, sided(HAND, RIGHT), hand.rotation);
    frame last_joint = model_frame(&body, sided(finger_bone(INDEX, 2), RIGHT));
    vec3s fingertip = frame_point(last_joint, xyz(0, -fingertip_length(INDEX), 0));
    vec3s to_wrist = glms_vec3_sub(model_frame(&body, sided(HAND, RIGHT)).position, fingertip);
    hand.position = glms_vec3_add(xyz(PAD_X, PAD_Y, PAD_Z - gap), to_wrist);
    reach_with_arm(&body, RIGHT, hand, xyz(-0.6F, -1, 0));
    return body;
}

static pose press(const motion *clip, float seconds) {
    static const key raised[] = {{0, 0}, {0.7F, 1}, {1.3F, 1}, {2, 0}};
    static const key gap[] = {{0.7F, 0.06F}, {0.97F, 0}, {1.03F, 0}, {1.3F, 0.06F}};
    (void)clip;
    const figure shape = standing();
    const pose down = pose_of(&shape);
    const pose up = pointing(CURVE(gap, seconds));
    return pose_between(&down, &up, CURVE(raised, seconds));
}

/* ---- Looking */

#define LOOK_YAW 60.0F
#define LOOK_PITCH 50.0F

/* The head and the right hand, which holds the torch, turn by the whole angles, and the bones that lead to
 * them by a share. The left arm goes on hanging. */
static pose look(const motion *clip, float seconds) {
    static const grip torch = {{{8, 4, 4}, {38, 62, 35}, {55, 75, 40}, {68, 80, 45}, {78, 82, 45}}};
    static const struct {
        int bone;
        body_side side;
        float yaw, pitch;
    } shares[] = {{SPINE, LEFT, 0.2F, 0.18F},    {CHEST, LEFT, 0.45F, 0.4F},
                  {NECK, LEFT, 0.7F, 0.7F},      {HEAD, LEFT, 1, 1},
                  {ARM, LEFT, 0.45F, 0.1F},      {ARM, RIGHT, 0.75F, 0.6F},
                  {FOREARM, RIGHT, 0.9F, 0.85F}, {HAND, RIGHT, 1, 1}};
    figure shape = standing();
    shape.arms[RIGHT] = (arm_swing){.forward = 24, .out = 13, .inward_twist = 12, .elbow = 52};
    pose ahead = pose_of(&shape);
    set_model_rotation(&ahead, sided(HAND, RIGHT), euler(xyz(-TORCH_TILT, 0, 0)));
    set_grip(&ahead, RIGHT, &torch, 1);

    float yaw = LOOK_YAW * (1 - 2 * seconds);
    float pitch = LOOK_PITCH * clip->direction;
    pose body = ahead;
    for (size_t i = 0; i < SN_COUNT(shares); i++) {
        int bone = sided(shares[i].bone, shares[i].side);
        versors turn = euler(xyz(-pitch * shares[i].pitch, yaw * shares[i].yaw, 0));
        set_model_rotation(&body, bone, glms_quat_mul(turn, model_frame(&ahead, bone).rotation));
    }
    return body;
}

/* The same sweeps, by the neck and the head alone. */
static pose glance(const motion *clip, float seconds) {
    const figure shape = standing();
    const pose ahead = pose_of(&shape);
    pose body = ahead;
    for (int bone = NECK; bone <= HEAD; bone++) {
        float share = bone == HEAD ? 1 : 0.45F;
        versors turn =
            euler(xyz(-LOOK_PITCH * clip->direction * share, LOOK_YAW * (1 - 2 * seconds) * share, 0));
        set_model_rotation(&body, bone, glms_quat_mul(turn, model_frame(&ahead, bone).rotation));
    }
    return body;
}

static pose blink(const motion *clip, float seconds) {
    static const key closed[] = {{0, 0}, {0.1F, 1}, {0.134F, 1}, {0.3F, 0}};
    (void)clip;
    pose body = rest_pose();
    body.blink = CURVE(closed, seconds);
    return body;
}

motion_list actions(void) {
    static const motion motions[] = {
        {"Idle", 90, idle, NULL, 0},           {"Crouch_Idle", 72, crouch, NULL, 0},
        {"Jump", 48, jump, NULL, 0},           {"Press", 60, press, NULL, 0},
        {"Blink", 9, blink, NULL, 0},          {"Look_Up", 30, look, NULL, 1},
        {"Look_Level", 30, look, NULL, 0},     {"Look_Down", 30, look, NULL, -1},
        {"Glance_Up", 30, glance, NULL, 1},    {"Glance_Level", 30, glance, NULL, 0},
        {"Glance_Down", 30, glance, NULL, -1},
    };
    return (motion_list){motions, SN_COUNT(motions)};
}
