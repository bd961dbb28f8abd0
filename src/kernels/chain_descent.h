/* A chain while it is being solved, and the descent that brings its end nearer to the goal. */
#ifndef SN_CHAIN_DESCENT_H
#define SN_CHAIN_DESCENT_H

#include "kernels/joint_limits.h"
#include "kernels/reach.h"
#include "math/matrix.h"

/* As a share of the chain's length. */
#define SN_CLOSE_ENOUGH 1e-5F

/* What a pose of the chain is put aside for. */
typedef enum sn_kept_pose {
    SN_BEFORE_STEP,
    SN_BEFORE_POLE,
    SN_UNLIMITED,
    SN_BEST,
    SN_KEPT_POSES
} sn_kept_pose;

typedef struct sn_chain_joint {
    sn_vec3 origin; /* from the root */
    sn_matrix parent_frame;
    sn_quat parent_facing;
    float degrees[3];   /* if it is limited */
    sn_vec3 columns[3]; /* how each of its axes moves the effector */
    float gains[3];     /* the factor on each column, while resistance counts */
    struct {
        sn_quat rotation;
        float degrees[3];
    } kept[SN_KEPT_POSES];
} sn_chain_joint;

typedef struct sn_chain {
    const sn_reach *reach;
    const sn_joint_limits *limits;
    sn_goals goals;
    int32_t count; /* of the joints that move the effector: all but the tip */
    sn_trs *locals;
    sn_chain_joint *joints;
    sn_vec3 effector;
    float length;
    bool resisting;
} sn_chain;

/* Works out where the joints and the effector are. Returns how far that is from the goal. */
float sn_chain_place(sn_chain *ik);

/* `turn` is in the space of the root's parent. */
void sn_chain_turn(const sn_chain *ik, int32_t joint, sn_quat turn);

void sn_chain_keep(const sn_chain *ik, sn_kept_pose pose);
void sn_chain_restore(sn_chain *ik, sn_kept_pose pose);

/* Takes and returns the distance from the goal. The joints must be placed, and within their limits. */
float sn_chain_descend(sn_chain *ik, float miss);

#endif
