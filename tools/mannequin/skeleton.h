/* The mannequin's bones. With no rotation every bone has the model's axes, and limbs and fingers hang
 * along -Y with the palms facing the thighs. */
#ifndef MANNEQUIN_SKELETON_H
#define MANNEQUIN_SKELETON_H

#include "maths.h"

typedef enum body_side { LEFT, RIGHT } body_side;

enum { THUMB, INDEX, MIDDLE, RING, LITTLE, FINGER_COUNT };
enum { FINGER_JOINTS = 3 };

/* From SHOULDER on these are the left side's; `sided` gives the right's. Parents come first. */
enum {
    ROOT,
    HIPS,
    SPINE,
    CHEST,
    NECK,
    HEAD,
    SHOULDER,
    ARM,
    FOREARM,
    HAND,
    THIGH,
    SHIN,
    FOOT,
    TOE,
    FINGERS,
    BONES_PER_SIDE = FINGERS + FINGER_COUNT * FINGER_JOINTS - SHOULDER,
    BONE_COUNT = SHOULDER + 2 * BONES_PER_SIDE
};

typedef struct pose {
    versors rotations[BONE_COUNT]; /* local */
    vec3s hips;                    /* from their place at rest */
    float blink;
    float travel;  /* of the root, forwards */
    float settled; /* the share of the way by which recording brings the lowest skin to the floor */
} pose;

typedef struct frame {
    versors rotation;
    vec3s position;
} frame;

int sided(int bone, body_side side);
int finger_bone(int finger, int joint_number);

/* A left-side point, or left-side angles for `euler`, on either side. */
vec3s sided_point(vec3s point, body_side side);
vec3s sided_angles(vec3s degrees, body_side side);

const char *bone_name(sn_arena *arena, int bone);
int bone_parent(int bone); /* -1 for the root */
vec3s bone_offset(int bone);

/* From the last joint to the tip. */
float fingertip_length(int finger);

/* No bone is rotated: the body is modelled in this pose. */
pose straight_pose(void);

/* The arms are held out and the fingers are relaxed. */
pose rest_pose(void);

frame model_frame(const pose *body, int bone);
vec3s frame_point(frame space, vec3s point);
frame frame_within(frame space, frame local);
frame frame_inverse(frame space);

#endif
