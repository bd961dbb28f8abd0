/* What per-bone solvers are told about bones and inputs. These types hold no lanes, so any code may use them.
 */
#ifndef SN_JOINTS_H
#define SN_JOINTS_H

#include <sinew/types.h>

#include "kernels/pose.h"

typedef struct sn_joint {
    sinew_bone bone;
    bool scaled; /* false if its scale is always 1 */
} sn_joint;

/* Bones from the top of the hierarchy down. */
typedef struct sn_path {
    int32_t count;
    const sn_joint *joints;
} sn_path;

/* A bone that a rule turns. */
typedef struct sn_turned {
    sn_joint joint;
    float weight; /* from the rule's mask */
    bool overlay;
    float rest[4];
} sn_turned;

/* A vector or a rotation: among the instance's inputs, or with an `input` of 0 the constant. */
typedef struct sn_vector_input {
    uint32_t input;
    float constant[4];
} sn_vector_input;

/* Where the model's place in the world lies among the inputs, from the first of them. */
enum { SN_WORLD_POSITION = 0, SN_WORLD_ROTATION = 4, SN_WORLD_SCALE = 8, SN_WORLD_FLOATS = 12 };

/* What a point or a rotation is relative to. All zero is the model. */
typedef struct sn_frame {
    uint32_t world; /* its first input, or 0 */
    sn_path path;
    const sinew_transform *socket; /* or NULL */
} sn_frame;

/* A chain that brings its tip to a goal. */
typedef struct sn_reach {
    sn_path above;
    int32_t count; /* joints, from root to tip */
    const sn_turned *joints;
    sn_frame frame;
    sn_vector_input goal, pole, rotation;
    bool has_pole, has_rotation;
    float offset[3];
    bool ends_in_point; /* the last joint is no bone: it holds the offset for the one before, which turns */
    /* In the root's frame: what a straight chain bends about. A pole overrules it unless the rest pose is
     * bent. */
    float hinge[3];
    bool bent_at_rest;
} sn_reach;

/* Two limbs of one instance, to be bent side by side in lanes 0 and 1. The first stands for the options of
 * both. */
typedef struct sn_limb_pair {
    const sn_reach *reaches[2];
    float weights[2];
    float points[2][3], poles[2][3], effectors[2][3]; /* as in sn_goals */
    float bent[2][4 * SN_ROW]; /* the results: the roots' rotations, and the middles' */
} sn_limb_pair;

/* A bone that points at a goal. */
typedef struct sn_aim {
    sn_path above;
    sn_turned bone;
    sn_frame frame, up_frame;
    sn_vector_input goal, up;
    bool has_up, is_locked;
    float axis[3];
    float second_axis[3]; /* square to the first: the one to keep up, or the one that is locked */
} sn_aim;

/* A row of instances at once: their pose with one in each lane, and for each its inputs and a rule's weight.
 */
typedef struct sn_across {
    float *pose;
    const float *inputs[SN_ROW];
    float weights[SN_ROW];
} sn_across;

#endif
