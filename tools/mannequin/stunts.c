/* Clips of the whole body that leave its feet. */
#include "clips.h"
#include "gunplay.h"

/* ---- A jump in three parts. The game lifts the character, so the feet come down to the origin. */

typedef struct leap {
    float sink, lean;
    float tiptoe; /* the feet's pitch */
    float tuck;   /* 1 in the air */
    float paddle; /* of the legs, against each other */
} leap;

static pose leaping(leap now) {
    figure shape = standing();
    shape.hips = glms_vec3_add(shape.hips, xyz(0, -now.sink, -0.003F * now.lean));
    shape.pelvis.x = 0.65F * now.lean;
    shape.chest.x = now.lean;
    shape.head.x = 0.25F * now.lean;
    const vec3s tucked[] = {xyz(0, 0.24F + 0.02F * now.paddle, 0.14F + 0.04F * now.paddle),
                            xyz(0, 0.12F - 0.02F * now.paddle, -0.16F - 0.04F * now.paddle)};
    for (body_side side = LEFT; side <= RIGHT; side++) {
        shape.feet[side].place = glms_vec3_muladds(tucked[side], now.tuck, shape.feet[side].place);
        shape.feet[side].pitch = now.tiptoe;
        shape.arms[side].forward += 0.9F * now.lean + 15 * now.tuck;
        shape.arms[side].out += (24 + 3 * now.paddle) * now.tuck;
        shape.arms[side].elbow += now.lean + 35 * now.tuck;
    }
    return pose_of(&shape);
}

#define AIR_LEAN 8.0F
#define AIR_TIPTOE 32.0F

static pose jump_start(const motion *clip, float seconds) {
    static const key sink[] = {{0, 0}, {0.133F, 0.15F}, {0.267F, -0.05F}, {0.5F, 0}};
    static const key lean[] = {{0, 0}, {0.133F, 24}, {0.3F, 2}, {0.5F, AIR_LEAN}};
    static const key tiptoe[] = {{0.15F, 0}, {0.267F, 42}, {0.5F, AIR_TIPTOE}};
    static const key tuck[] = {{0.267F, 0}, {0.5F, 1}};
    (void)clip;
    return leaping(
        (leap){CURVE(sink, seconds), CURVE(lean, seconds), CURVE(tiptoe, seconds), CURVE(tuck, seconds), 0});
}

static pose jump_loop(const motion *clip, float seconds) {
    return leaping(
        (leap){0, AIR_LEAN, AIR_TIPTOE, 1, sine(seconds * FRAMES_PER_SECOND / (float)clip->frames)});
}

static pose jump_land(const motion *clip, float seconds) {
    static const key sink[] = {{0, -0.02F}, {0.167F, 0.21F}, {0.5F, 0}};
    static const key lean[] = {{0, AIR_LEAN}, {0.2F, 28}, {0.5F, 0}};
    static const key tiptoe[] = {{0, 24}, {0.1F, 0}};
    (void)clip;
    return leaping((leap){CURVE(sink, seconds), CURVE(lean, seconds), CURVE(tiptoe, seconds), 0, 0});
}

/* ---- A forward roll */

#define ROLL_LENGTH 2.5F

static void fold_leg(pose *body, body_side side, float hip, float knee, float fraction) {
    const vec3s angles[] = {xyz(-hip, 0, 9), xyz(knee, 0, 0), xyz(20, 0, 0), xyz(0, 0, 0)};
    for (int bone = THIGH; bone <= TOE; bone++) {
        versors *rotation = &body->rotations[sided(bone, side)];
        *rotation = rotation_between(*rotation, euler(sided_angles(angles[bone - THIGH], side)), fraction);
    }
}

/* The feet stand at the start of the way or at its end, and between the two they are folded. */
static pose roll(const motion *clip, float seconds) {
    static const key travel[] = {{0, 0},         {0.2F, 0.22F}, {0.35F, 0.62F}, {0.5F, 1.15F},
                                 {0.65F, 1.68F}, {0.8F, 2.08F}, {0.95F, 2.33F}, {1.3F, ROLL_LENGTH}};
    static const key spin[] = {{0, 0},      {0.2F, 42},   {0.35F, 98},  {0.5F, 170}, {0.65F, 245},
                               {0.8F, 315}, {0.95F, 368}, {1.05F, 380}, {1.3F, 360}};
    static const key curl[] = {{0, 0}, {0.2F, 22}, {0.4F, 55}, {0.75F, 52}, {1, 22}, {1.3F, 0}};
    static const key nod[] = {{0.1F, 0}, {0.38F, 50}, {0.7F, 40}, {1, -15}, {1.3F, 0}};
    static const key sink[] = {{0, 0},       {0.2F, 0.25F},  {0.35F, 0.22F}, {0.8F, 0.8F},
                               {0.9F, 0.7F}, {1.05F, 0.38F}, {1.3F, 0}};
    static const key tiptoe[] = {{0.08F, 0}, {0.3F, 65}, {0.5F, 65}, {0.6F, -20}, {0.83F, -20}, {0.93F, 0}};
    static const key folded[] = {{0.2F, 0}, {0.5F, 1}, {0.7F, 1}, {0.867F, 0}};
    static const key hip[] = {{0.3F, 80}, {0.45F, 98}, {0.65F, 88}};
    static const key knee[] = {{0.3F, 65}, {0.65F, 115}};
    static const key settled[] = {{0.2F, 0}, {0.233F, 1}, {0.867F, 1}, {0.9F, 0}};
    static const key across[] = {{0, 0}, {0.27F, 1}, {0.95F, 1}, {1.3F, 0}};
    (void)clip;
    float way = CURVE(travel, seconds);
    bool rising = seconds > 0.55F;
    figure shape = standing();
    shape.hips.y -= CURVE(sink, seconds);
    shape.pelvis.x = CURVE(spin, seconds);
    shape.chest.x = shape.pelvis.x + CURVE(curl, seconds);
    shape.head.x = shape.chest.x + CURVE(nod, seconds);
    shape.knees_up = rising ? 60 * CURVE(sink, seconds) : 0;
    for (body_side side = LEFT; side <= RIGHT; side++) {
        shape.feet[side].place.z = (rising ? ROLL_LENGTH : 0) - way;
        shape.feet[side].pitch = CURVE(tiptoe, seconds);
    }
    pose body = pose_of(&shape);
    for (body_side side = LEFT; side <= RIGHT; side++) {
        fold_leg(&body, side, CURVE(hip, seconds), CURVE(knee, seconds), CURVE(folded, seconds));
    }
    carry_gun(&body, CURVE(across, seconds));
    body.travel = way;
    body.settled = CURVE(settled, seconds);
    return body;
}

/* ---- Dying: the knees give way, and the body sits and falls on its back. */

static pose death(const motion *clip, float seconds) {
    static const key sink[] = {{0, 0}, {0.25F, 0.04F}, {0.6F, 0.36F}, {0.87F, 0.835F}, {1.15F, 0.858F}};
    static const key back[] = {{0, 0}, {0.25F, 0.08F}, {0.6F, 0.3F}, {0.87F, 0.6F}, {1.3F, 0.84F}};
    static const key pelvis[] = {{0, 0}, {0.2F, -6}, {0.55F, 8}, {0.87F, -38}, {1.17F, -88}};
    static const key chest[] = {{0, 0},      {0.2F, -18}, {0.6F, 20},  {0.87F, -18},
                                {1.2F, -88}, {1.3F, -85}, {1.43F, -88}};
    static const key head[] = {{0, 0},       {0.25F, -30}, {0.65F, 38}, {0.93F, 0},
                               {1.27F, -96}, {1.37F, -90}, {1.5F, -96}};
    static const key limp[] = {{0.85F, 0}, {1.5F, 1}};
    static const key let_go[] = {{0.1F, 0}, {0.7F, 1}};
    static const key raised[] = {{0.5F, 30}, {0.95F, 45}, {1.37F, -6}};
    (void)clip;
    float slack = CURVE(limp, seconds);
    figure shape = standing();
    shape.hips = glms_vec3_sub(shape.hips, xyz(0, CURVE(sink, seconds), CURVE(back, seconds)));
    shape.pelvis.x = CURVE(pelvis, seconds);
    shape.chest.x = CURVE(chest, seconds);
    shape.head.x = CURVE(head, seconds);
    shape.knees_up = 55 * CURVE(sink, seconds);
    shape.knees_out = 12 * slack;
    for (body_side side = LEFT; side <= RIGHT; side++) {
        shape.feet[side].heading *= 1 + (side == LEFT ? 3 : 1.5F) * slack;
        shape.feet[side].place.z = (side == LEFT ? 0.01F : -0.04F) * slack;
        shape.feet[side].pitch = (side == LEFT ? -62 : -50) * slack;
        shape.arms[side] = (arm_swing){.forward = CURVE(raised, seconds),
                                       .out = 30 + (side == LEFT ? 32 : 18) * slack,
                                       .inward_twist = -85 * slack,
                                       .elbow = 55 - 30 * slack,
                                       .fist = side == RIGHT ? 0.8F : 0};
    }
    pose fallen = pose_of(&shape);
    fallen.rotations[HEAD] = glms_quat_mul(fallen.rotations[HEAD], euler(xyz(0, 35 * slack, 0)));
    pose armed = fallen;
    carry_gun(&armed, 0);
    pose body = pose_between(&armed, &fallen, CURVE(let_go, seconds));
    body.blink = slack;
    return body;
}

motion_list stunts(void) {
    static const motion motions[] = {
        {"Jump_Start", 15, jump_start, NULL, 0}, {"Jump_Loop", 24, jump_loop, NULL, 0},
        {"Jump_Land", 15, jump_land, NULL, 0},   {"Roll", 39, roll, NULL, 0},
        {"Death", 45, death, NULL, 0},
    };
    return (motion_list){motions, SN_COUNT(motions)};
}
