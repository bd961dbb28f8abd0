/* From what an animator thinks in (where the feet are, where the chest and head face) to bone rotations. */
#ifndef MANNEQUIN_POSING_H
#define MANNEQUIN_POSING_H

#include "skeleton.h"

/* In model space, on the foot's own side. */
typedef struct footing {
    vec3s place;   /* the point under the ankle while the foot is flat; y lifts it off the ground */
    float heading; /* to the left */
    float pitch;   /* above 0 the foot stands on its ball, below 0 on its heel */
} footing;

/* Relative to the chest, the same for either side. */
typedef struct arm_swing {
    float forward, out, inward_twist;
    float elbow;
    float fist; /* 0 relaxed, 1 closed */
} arm_swing;

/* Floats only, for figure_between. */
typedef struct figure {
    vec3s hips;                /* from their place at rest */
    vec3s pelvis, chest, head; /* angles in model space */
    arm_swing arms[2];
    footing feet[2];
    float knees_out, knees_up; /* from where the feet point */
} figure;

/* How far each joint of each finger is curled; the thumb's first is its swing across the palm. */
typedef struct grip {
    float curls[FINGER_COUNT][FINGER_JOINTS];
} grip;

figure standing(void);
figure crouching(void);

figure figure_between(const figure *from, const figure *to, float fraction);

pose pose_of(const figure *shape);

/* Every bone goes the same fraction of its way. */
pose pose_between(const pose *from, const pose *to, float fraction);

void set_model_rotation(pose *body, int bone, versors rotation);
void set_grip(pose *body, body_side side, const grip *hold, float fraction);

/* Brings a hand to a frame, with the elbow pointing in a direction. */
void reach_with_arm(pose *body, body_side side, frame hand, vec3s elbow_direction);

#endif
