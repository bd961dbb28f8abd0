/* Clips for the upper body. The gun is placed first, and the arms follow by IK. All keep the hips at rest,
 * and all but the sweeps start and end aiming straight ahead. */
#include "gunplay.h"

#include "clips.h"
#include "props.h"

enum { SWEEP_FRAMES = 12 };

#define AIM_YAW 60.0F
#define AIM_PITCH 50.0F
#define CHEST_TURN (-25.0F) /* brings the left shoulder forward */

/* Angles are in model space. */
typedef struct stance {
    vec3s chest, head, gun;
    vec3s gun_shift; /* of the butt from the shoulder, in the chest's frame */
    vec3s left_hand; /* from the foregrip, in the gun's frame */
} stance;

static void grasp(pose *body, body_side side, frame handle, vec3s elbow_in_chest) {
    static const grip hold = {{{20, 10, 15}, {58, 75, 40}, {64, 80, 42}, {68, 80, 45}, {72, 80, 45}}};
    vec3s elbow = glms_quat_rotatev(model_frame(body, CHEST).rotation, elbow_in_chest);
    reach_with_arm(body, side, frame_within(handle, frame_inverse(grip_in_hand(side))), elbow);
    set_grip(body, side, &hold, 1);
}

static void hold_gun(pose *body, versors rotation, vec3s shift, vec3s left_hand) {
    vec3s butt = frame_point(model_frame(body, CHEST), glms_vec3_add(xyz(-0.115F, 0.185F, 0.085F), shift));
    frame gun = {rotation, frame_point((frame){rotation, butt}, xyz(0, -0.075F, -GUN_BUTT))};
    frame foregrip = {euler(xyz(-15, -30, 0)), glms_vec3_add(xyz(0, 0, GUN_FOREGRIP), left_hand)};
    grasp(body, RIGHT, gun, xyz(-0.7F, -1, 0));
    grasp(body, LEFT, frame_within(gun, foregrip), xyz(0.7F, -1, 0));
}

void carry_gun(pose *body, float across) {
    vec3s angles = glms_vec3_lerp(xyz(0, -CHEST_TURN, 0), xyz(-8, 78, 0), across);
    hold_gun(body, glms_quat_mul(model_frame(body, CHEST).rotation, euler(angles)),
             glms_vec3_scale(xyz(-0.2F, -0.08F, 0.1F), across), glms_vec3_zero());
}

static stance aiming(float yaw, float pitch) {
    return (stance){.chest = xyz(5 - 0.5F * pitch, CHEST_TURN + 0.8F * yaw, 0.2F * pitch),
                    .head = xyz(6 - 0.9F * pitch, yaw - 4, 9),
                    .gun = xyz(-pitch, yaw, 0)};
}

static pose pose_in(stance upper) {
    figure shape = standing();
    shape.chest = upper.chest;
    shape.head = upper.head;
    pose body = pose_of(&shape);
    /* The spine takes no pitch, so that one clip can hold it steady for all three. */
    set_model_rotation(&body, SPINE, euler(xyz(2, 0.5F * upper.chest.y, 0)));
    set_model_rotation(&body, CHEST, euler(upper.chest));
    hold_gun(&body, euler(upper.gun), upper.gun_shift, upper.left_hand);
    return body;
}

static pose aim(const motion *clip, float seconds) {
    float swept = seconds * FRAMES_PER_SECOND / SWEEP_FRAMES;
    return pose_in(aiming(AIM_YAW * (1 - 2 * swept), AIM_PITCH * clip->direction));
}

static pose shoot(const motion *clip, float seconds) {
    static const key kick[] = {{0, 0}, {0.067F, 1}, {0.3F, 0}};
    static const key rock[] = {{0, 0}, {0.1F, 1}, {0.3F, 0}};
    (void)clip;
    stance upper = aiming(0, 0);
    upper.gun.x -= 7 * CURVE(kick, seconds);
    upper.gun_shift.z -= 0.015F * CURVE(kick, seconds);
    upper.chest = glms_vec3_muladds(xyz(-4, -4, 0), CURVE(rock, seconds), upper.chest);
    upper.head.x -= 2 * CURVE(rock, seconds);
    return pose_in(upper);
}

/* The left hand goes to the magazine, down to the belt, back up, and slaps the new one home. */
static pose reload(const motion *clip, float seconds) {
    static const key lowered[] = {{0, 0}, {0.3F, 1}, {1.25F, 1}, {1.6F, 0}};
    static const key at_magazine[] = {{0.08F, 0}, {0.32F, 1}, {1.2F, 1}, {1.45F, 0}};
    static const key at_belt[] = {{0.36F, 0}, {0.62F, 1}, {0.72F, 1}, {1, 0.12F}, {1.1F, 0}};
    static const key slap[] = {{1.05F, 0}, {1.13F, 1}, {1.3F, 0}};
    (void)clip;
    float low = CURVE(lowered, seconds);
    stance upper = aiming(0, 0);
    upper.chest = glms_vec3_muladds(xyz(3, 12, 0), low, upper.chest);
    upper.head = glms_vec3_muladds(xyz(22, 6, -9), low, upper.head);
    upper.gun = xyz(-18 * low - 5 * CURVE(slap, seconds), 22 * low, 20 * low);
    upper.gun_shift = glms_vec3_scale(xyz(-0.04F, -0.17F, 0.04F), low);
    upper.left_hand =
        glms_vec3_scale(xyz(0, -0.04F, GUN_MAGAZINE - GUN_FOREGRIP), CURVE(at_magazine, seconds));
    upper.left_hand = glms_vec3_muladds(xyz(0.08F, -0.27F, -0.17F), CURVE(at_belt, seconds), upper.left_hand);
    return pose_in(upper);
}

static pose hit(const motion *clip, float seconds) {
    static const key jolt[] = {{0, 0}, {0.13F, 1}, {0.38F, -0.12F}, {0.5F, 0}};
    static const key whip[] = {{0, 0}, {0.07F, -0.3F}, {0.2F, 1}, {0.5F, 0}};
    (void)clip;
    stance upper = aiming(0, 0);
    upper.chest = glms_vec3_muladds(xyz(-17, 9, -4), CURVE(jolt, seconds), upper.chest);
    upper.gun = glms_vec3_muladds(xyz(-12, 14, -8), CURVE(jolt, seconds), upper.gun);
    upper.head = glms_vec3_muladds(xyz(-20, 8, -9), CURVE(whip, seconds), upper.head);
    return pose_in(upper);
}

motion_list gunplay(void) {
    static const motion motions[] = {
        {"Aim_Up", SWEEP_FRAMES, aim, NULL, 1},    {"Aim_Level", SWEEP_FRAMES, aim, NULL, 0},
        {"Aim_Down", SWEEP_FRAMES, aim, NULL, -1}, {"Shoot", 9, shoot, NULL, 0},
        {"Reload", 48, reload, NULL, 0},           {"Hit", 15, hit, NULL, 0},
    };
    return (motion_list){motions, SN_COUNT(motions)};
}
