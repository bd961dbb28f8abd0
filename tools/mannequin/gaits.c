/* Gaits are built from the feet up. A planted foot moves back under the body at exactly the gait's speed,
 * and lands and leaves on a frame; the legs follow by IK. */
#include "clips.h"

enum {
    WALK_FRAMES = 32,
    TROT_FRAMES = 26,
    RUN_FRAMES = 22,
    SPRINT_FRAMES = 18,
    TURN_FRAMES = 30,
    TURN_CONTACT = 18
};

#define TURN_DEGREES 90.0F

/* What a foot does in one cycle. Times are in frames since it landed. */
typedef struct step {
    float speed;   /* metres a second */
    float contact; /* frames on the ground */
    key pitch[8];
    key lift[5];
} step;

static const step walking = {
    .speed = 1.25F,
    .contact = 18,
    .pitch = {{0, -19}, {4, 0}, {9, 0}, {14, 9}, {18, 44}, {21, 63}, {27, 3}, {32, -19}},
    .lift = {{18, 0}, {21, 0.035F}, {25, 0.027F}, {29, 0.028F}, {32, 0}}};

/* Mixed straight with standing, a walk's knees would not bend enough to keep the free foot off the floor.
 * These short steps go between the two. */
static const step inching = {
    .speed = 0.35F,
    .contact = 18,
    .pitch = {{0, -2}, {2, 0}, {9, 0}, {16, 0}, {18, 6}, {22, 16}, {28, 4}, {32, -2}},
    .lift = {{18, 0}, {20, 0.028F}, {25, 0.045F}, {30, 0.026F}, {32, 0}}};

static const step sneaking = {
    .speed = 1.25F,
    .contact = 18,
    .pitch = {{0, -12}, {3, 0}, {7, 0}, {14, 28}, {18, 56}, {21, 66}, {27, 20}, {32, -12}},
    .lift = {{18, 0}, {21, 0.04F}, {25, 0.055F}, {29, 0.04F}, {32, 0}}};

static const step creeping = {
    .speed = 0.35F,
    .contact = 18,
    .pitch = {{0, -3}, {3, 0}, {8, 0}, {14, 14}, {18, 32}, {21, 42}, {27, 15}, {32, -3}},
    .lift = {{18, 0}, {20, 0.045F}, {25, 0.06F}, {30, 0.04F}, {32, 0}}};

static const step trotting = {
    .speed = 2.2F,
    .contact = 10,
    .pitch = {{0, -10}, {2, 0}, {4, 0}, {10, 50}, {14, 78}, {18, 36}, {23, -4}, {26, -10}},
    .lift = {{10, 0}, {12, 0.075F}, {16, 0.11F}, {22, 0.075F}, {26, 0}}};

static const step running = {
    .speed = 4,
    .contact = 6,
    .pitch = {{0, -6}, {1, 0}, {2, 0}, {6, 57}, {10, 102}, {14, 48}, {19, -4}, {22, -6}},
    .lift = {{6, 0}, {8, 0.14F}, {12, 0.22F}, {18, 0.13F}, {22, 0}}};

static const step sprinting = {
    .speed = 6,
    .contact = 4,
    .pitch = {{0, 4}, {1, 4}, {2, 14}, {4, 55}, {8, 112}, {12, 50}, {16, 6}, {18, 4}},
    .lift = {{4, 0}, {6, 0.2F}, {10, 0.36F}, {15, 0.22F}, {18, 0}}};

/* With the heels kept low, for running crouched or backwards. */
static const step scurrying = {
    .speed = 4,
    .contact = 6,
    .pitch = {{0, -4}, {1, 0}, {2, 0}, {6, 57}, {9, 84}, {14, 42}, {19, 0}, {22, -4}},
    .lift = {{6, 0}, {8, 0.12F}, {12, 0.14F}, {18, 0.1F}, {22, 0}}};

typedef struct gait {
    const step *feet;
    float landing;      /* how far ahead of the origin a foot lands */
    float track, splay; /* each foot's distance from the middle, and how far it points out */
    float sink;         /* of the hips, on average */
    float bob;          /* their rise over a planted foot: a run dips there instead */
    float sway, setback;
    float hip_turn, hip_roll, chest_turn;
    float lean;
    arm_swing arms;          /* on average */
    float swing, elbow_pump; /* how far they go either way */
} gait;

/* clang-format off */
static const gait walk = {
    &walking, .landing = 0.305F, .track = 0.075F, .splay = 5, .sink = 0.0245F, .bob = 0.0115F, .sway = 0.018F,
    .hip_turn = 6, .hip_roll = 2, .chest_turn = 5, .lean = 3,
    .arms = {.forward = -4, .out = 8, .inward_twist = 10, .elbow = 24}, .swing = 19, .elbow_pump = 10};

static const gait walk_back = {
    &walking, .landing = 0.3F, .track = 0.09F, .splay = 4, .sink = 0.03F, .bob = 0.011F, .sway = 0.02F,
    .hip_turn = 5, .hip_roll = 2, .chest_turn = 3, .lean = 5,
    .arms = {.forward = 0, .out = 10, .inward_twist = 12, .elbow = 30}, .swing = 12, .elbow_pump = 6};

static const gait slow_walk = {
    &inching, .landing = 0.1F, .track = 0.1F, .splay = 7, .sink = 0.008F, .bob = 0.001F, .sway = 0.024F,
    .setback = -0.01F, .hip_turn = 2, .hip_roll = 1, .chest_turn = 1.5F, .lean = 1,
    .arms = {.forward = -3, .out = 8, .inward_twist = 14, .elbow = 18}, .swing = 5, .elbow_pump = 3};

static const gait trot = {
    &trotting, .landing = 0.25F, .track = 0.075F, .splay = 4, .sink = 0.05F, .bob = -0.012F, .sway = 0.012F,
    .hip_turn = 6, .hip_roll = 2.5F, .chest_turn = 8, .lean = 6,
    .arms = {.forward = -6, .out = 11, .inward_twist = 15, .elbow = 68, .fist = 0.5F},
    .swing = 24, .elbow_pump = 11};

static const gait run = {
    &running, .landing = 0.225F, .track = 0.06F, .splay = 3, .sink = 0.068F, .bob = -0.028F, .sway = 0.008F,
    .hip_turn = 7, .hip_roll = 3, .chest_turn = 12, .lean = 11,
    .arms = {.forward = -6, .out = 12, .inward_twist = 18, .elbow = 88, .fist = 0.7F},
    .swing = 36, .elbow_pump = 14};

static const gait dash = {
    &sprinting, .landing = 0.23F, .track = 0.055F, .splay = 2, .sink = 0.085F, .bob = -0.024F, .sway = 0.005F,
    .hip_turn = 9, .hip_roll = 3, .chest_turn = 15, .lean = 19,
    .arms = {.forward = 2, .out = 13, .inward_twist = 14, .elbow = 88, .fist = 0.7F},
    .swing = 54, .elbow_pump = 20};

static const gait run_back = {
    &scurrying, .landing = 0.235F, .track = 0.08F, .splay = 3, .sink = 0.075F, .bob = -0.022F, .sway = 0.008F,
    .hip_turn = 6, .hip_roll = 2, .chest_turn = 8, .lean = 3,
    .arms = {.forward = -8, .out = 14, .inward_twist = 18, .elbow = 80, .fist = 0.7F},
    .swing = 26, .elbow_pump = 10};

static const gait crouch_walk = {
    &sneaking, .landing = 0.33F, .track = 0.11F, .splay = 9, .sink = 0.28F, .bob = 0.01F, .sway = 0.02F,
    .setback = 0.08F, .hip_turn = 8, .hip_roll = 2, .chest_turn = 4, .lean = 38,
    .arms = {.forward = 30, .out = 20, .inward_twist = 16, .elbow = 88}, .swing = 14, .elbow_pump = 6};

static const gait slow_crouch_walk = {
    &creeping, .landing = 0.095F, .track = 0.115F, .splay = 8, .sink = 0.3F, .bob = 0.004F, .sway = 0.024F,
    .setback = 0.14F, .hip_turn = 3, .hip_roll = 1, .chest_turn = 2, .lean = 40,
    .arms = {.forward = 38, .out = 20, .inward_twist = 24, .elbow = 82}, .swing = 4, .elbow_pump = 2};

static const gait crouch_trot = {
    &trotting, .landing = 0.29F, .track = 0.1F, .splay = 7, .sink = 0.25F, .bob = -0.006F, .sway = 0.015F,
    .setback = 0.07F, .hip_turn = 7, .hip_roll = 2, .chest_turn = 6, .lean = 40,
    .arms = {.forward = 24, .out = 20, .inward_twist = 16, .elbow = 91}, .swing = 20, .elbow_pump = 8};

static const gait crouch_run = {
    &scurrying, .landing = 0.26F, .track = 0.09F, .splay = 6, .sink = 0.22F, .bob = -0.018F, .sway = 0.01F,
    .setback = 0.06F, .hip_turn = 7, .hip_roll = 2, .chest_turn = 8, .lean = 42,
    .arms = {.forward = 18, .out = 20, .inward_twist = 16, .elbow = 95}, .swing = 28, .elbow_pump = 10};
/* clang-format on */

/* Frames since a foot landed, at a phase of the cycle from -1 to 1. */
static float since_landing(float phase, body_side side, float contact, float frames) {
    return fmodf((phase + (side == LEFT ? 1.0F : 1.5F)) * frames + contact / 2, frames);
}

/* How far the ground has carried a foot since it landed, in cycles. In the air the foot comes back, and it
 * leaves and meets the ground at the ground's own speed. */
static float carried(float since, float contact, float frames) {
    if (since <= contact) {
        return since / frames;
    }
    float air = (frames - contact) / frames;
    return hermite(contact / frames, air, 0, air, (since - contact) / (frames - contact));
}

static footing stepping_foot(const gait *style, body_side side, float phase, float frames) {
    const step *feet = style->feet;
    float since = since_landing(phase, side, feet->contact, frames);
    float stride = feet->speed * frames / FRAMES_PER_SECOND;
    vec3s place = xyz(style->track, CURVE(feet->lift, since),
                      style->landing - stride * carried(since, feet->contact, frames));
    return (footing){sided_point(place, side), side == LEFT ? style->splay : -style->splay,
                     CURVE(feet->pitch, since)};
}

/* Going back is going forward with time reversed: toes land first and heels leave last. */
static figure travelling(const gait *style, const motion *clip, float seconds) {
    float frames = (float)clip->frames;
    float phase = clip->direction * seconds * FRAMES_PER_SECOND / frames;
    float over_left = cosine(phase);
    float right_ahead = sine(phase);
    float bounce = cosine(2 * phase);
    figure shape = {.hips = xyz(style->sway * over_left, style->bob * bounce - style->sink, -style->setback),
                    .pelvis =
                        xyz(style->lean * 0.6F, style->hip_turn * right_ahead, style->hip_roll * over_left),
                    .chest = xyz(style->lean - 30 * style->bob * bounce, -style->chest_turn * right_ahead,
                                 -0.3F * style->hip_roll * over_left),
                    .head = xyz(style->lean * 0.15F, 0, 0)};
    for (body_side side = LEFT; side <= RIGHT; side++) {
        float own_phase = side == LEFT ? phase : phase + 0.5F;
        shape.feet[side] = stepping_foot(style, side, phase, frames);
        shape.arms[side] = style->arms;
        shape.arms[side].forward += style->swing * sine(own_phase);
        shape.arms[side].elbow += style->elbow_pump * sine(own_phase - 0.06F * clip->direction);
    }
    return shape;
}

static pose travel(const motion *clip, float seconds) {
    const figure shape = travelling(clip->settings, clip, seconds);
    return pose_of(&shape);
}

/* Halfway between two gaits. Mixing where the feet are keeps them planted, which mixing rotations does not.
 */
static pose travel_between(const motion *clip, float seconds) {
    const gait *const *styles = clip->settings;
    const figure slower = travelling(styles[0], clip, seconds);
    const figure faster = travelling(styles[1], clip, seconds);
    const figure shape = figure_between(&slower, &faster, 0.5F);
    return pose_of(&shape);
}

/* The game turns the whole character, so planted feet turn the other way about the origin. */
static pose turn(figure shape, const motion *clip, float seconds) {
    static const key lift[] = {{TURN_CONTACT, 0}, {19, 0.022F}, {24, 0.045F}, {29, 0.02F}, {TURN_FRAMES, 0}};
    static const key pitch[] = {{16, 0}, {22, 12}, {TURN_FRAMES, 0}};
    float phase = seconds * FRAMES_PER_SECOND / TURN_FRAMES;
    float degrees = TURN_DEGREES * clip->direction;
    shape.hips = glms_vec3_add(shape.hips, xyz(0.024F * cosine(phase), -0.003F, 0));
    shape.pelvis = xyz(shape.pelvis.x, -2 * clip->direction * sine(2 * phase), cosine(phase));
    shape.chest = xyz(shape.chest.x + 2, 8 * clip->direction, -cosine(phase));
    shape.head.y = 20 * clip->direction;
    for (body_side side = LEFT; side <= RIGHT; side++) {
        float since = since_landing(phase, side, TURN_CONTACT, TURN_FRAMES);
        float angle =
            degrees * (0.5F * TURN_CONTACT / TURN_FRAMES - carried(since, TURN_CONTACT, TURN_FRAMES));
        footing *foot = &shape.feet[side];
        foot->place = glms_quat_rotatev(euler(xyz(0, angle, 0)), foot->place);
        foot->place.y = CURVE(lift, since);
        foot->heading += angle;
        foot->pitch = CURVE(pitch, since);
        shape.arms[side].out += 3;
        shape.arms[side].forward += (side == LEFT ? 3.0F : -3.0F) * sine(phase);
    }
    return pose_of(&shape);
}

static pose turn_upright(const motion *clip, float seconds) {
    return turn(standing(), clip, seconds);
}

static pose turn_crouched(const motion *clip, float seconds) {
    figure shape = crouching();
    shape.knees_out = 20; /* or they would cross when the toes point inwards */
    return turn(shape, clip, seconds);
}

motion_list gaits(void) {
    static const motion motions[] = {
        {"Walk", WALK_FRAMES, travel, &walk, 1},
        {"Walk_Back", WALK_FRAMES, travel, &walk_back, -1},
        {"Walk_Slow", WALK_FRAMES, travel, &slow_walk, 1},
        {"Walk_Slow_Back", WALK_FRAMES, travel, &slow_walk, -1},
        {"Run", RUN_FRAMES, travel, &run, 1},
        {"Run_Back", RUN_FRAMES, travel, &run_back, -1},
        {"Crouch_Walk", WALK_FRAMES, travel, &crouch_walk, 1},
        {"Crouch_Walk_Back", WALK_FRAMES, travel, &crouch_walk, -1},
        {"Crouch_Walk_Slow", WALK_FRAMES, travel, &slow_crouch_walk, 1},
        {"Crouch_Walk_Slow_Back", WALK_FRAMES, travel, &slow_crouch_walk, -1},
        {"Crouch_Run", RUN_FRAMES, travel, &crouch_run, 1},
        {"Crouch_Run_Back", RUN_FRAMES, travel, &crouch_run, -1},
        {"Turn_Left", TURN_FRAMES, turn_upright, NULL, 1},
        {"Turn_Right", TURN_FRAMES, turn_upright, NULL, -1},
        {"Crouch_Turn_Left", TURN_FRAMES, turn_crouched, NULL, 1},
        {"Crouch_Turn_Right", TURN_FRAMES, turn_crouched, NULL, -1},
    };
    return (motion_list){motions, SN_COUNT(motions)};
}

motion_list more_gaits(void) {
    static const gait *const ahead[] = {&slow_walk, &walk};
    static const gait *const back[] = {&slow_walk, &walk_back};
    static const gait *const crouched[] = {&slow_crouch_walk, &crouch_walk};
    static const motion motions[] = {
        {"Stroll", WALK_FRAMES, travel_between, ahead, 1},
        {"Stroll_Back", WALK_FRAMES, travel_between, back, -1},
        {"Crouch_Stroll", WALK_FRAMES, travel_between, crouched, 1},
        {"Crouch_Stroll_Back", WALK_FRAMES, travel_between, crouched, -1},
        {"Trot", TROT_FRAMES, travel, &trot, 1},
        {"Trot_Back", TROT_FRAMES, travel, &trot, -1},
        {"Crouch_Trot", TROT_FRAMES, travel, &crouch_trot, 1},
        {"Crouch_Trot_Back", TROT_FRAMES, travel, &crouch_trot, -1},
    };
    return (motion_list){motions, SN_COUNT(motions)};
}

motion_list sprint(void) {
    static const motion motions[] = {{"Sprint", SPRINT_FRAMES, travel, &dash, 1}};
    return (motion_list){motions, SN_COUNT(motions)};
}
