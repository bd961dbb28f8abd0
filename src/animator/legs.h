/* One leg of a `feet` rule: its keys, the shape of its foot, and reading and placing it in a pose.
 * An sn_leg is something else: a stretch of travel, in playing.h. */
#ifndef SN_LEGS_H
#define SN_LEGS_H

#include "animator/placing.h"
#include "animator/stepping.h"
#include "kernels/joint_limits.h"

extern const sn_key sn_leg_key;

typedef struct sn_standing_leg {
    sinew_bone tip, toe; /* it may have no toe */
    sn_target ground;
    sn_vector_input normal;
    bool casts; /* the file gives it no ground */

    /* As it stands. */
    float length, root_ahead;
    sn_vec3 home;
    sn_sole sole;
    sn_vec3 side;                   /* in the tip's frame */
    sn_vec3 points[SN_SOLE_POINTS]; /* the heel is in the tip's frame, and the others in the toe's if there is
                                       one */
    float ball_height;

    sn_reach reach;
    const sn_joint_limits *limits; /* NULL for two bones */
} sn_standing_leg;

/* In model space. */
typedef struct sn_posed_leg {
    sn_vec3 root, tip;
    sn_quat rotation; /* of the tip */
    sn_foot foot;
} sn_posed_leg;

/* `standing` is a pose with the foot flat at a height of 0. */
void sn_declare_leg(sn_preparing *prep, const sn_value *value, const sn_value *hips, const float *standing,
                    bool locks, sn_standing_leg *leg);

/* Returns the bytes of work memory that placing it takes. */
size_t sn_prepare_leg(const sn_preparing *prep, const sn_rule *rule, const float *weights,
                      sn_standing_leg *leg);

sn_posed_leg sn_read_leg(const sn_standing_leg *leg, const sn_view *view);
void sn_place_leg(const sn_standing_leg *leg, const sn_rule *rule, const sn_run *run, sn_vec3 goal,
                  sn_quat rotation, void *work, float *pose);

#endif
