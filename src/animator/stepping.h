/* A foot that locks: planted, it stays where it is in the world; in the air, it is steered over the ground to
 * where it will land. All is in model space. */
#ifndef SN_STEPPING_H
#define SN_STEPPING_H

#include "animator/footholds.h"
#include "animator/history.h"

enum { SN_HEEL, SN_BALL, SN_TOE, SN_SOLE_POINTS };

/* A foot as the pose has it, over a level floor. */
typedef struct sn_foot {
    sn_vec3 spot; /* where it would stand if it were flat, so that rolling does not move it */
    sn_vec3 heading;
    float lift; /* of the lower of heel and ball */
    sn_vec3 points[SN_SOLE_POINTS];
} sn_foot;

/* Where that piece of floor is put. */
typedef struct sn_footing {
    sn_patch patch;
    sn_vec3 heading;
    float sink; /* how much of the lift is taken away */
} sn_footing;

/* A leg's history. Flags are floats too. */
typedef struct sn_footstep {
    sn_footing footing;
    sn_vec3 posed_spot, posed_heading;
    float posed_lift;
    sn_vec3 points[SN_SOLE_POINTS];
    sn_vec3 anchor; /* where it stands, or is to land */
    sn_vec3 drift;  /* how fast the spot leaves the posed one */
    float is_planted;
    float is_shuffling; /* it takes a step that the pose does not have */
    float has_shuffled;
    float steps_down;
    float seconds;  /* in the air */
    float ahead;    /* of its home, the way that the body goes */
    float passed;   /* the seconds after which it came by its home; 0 until then */
    float deadline; /* the seconds by which its fall will have brought it down, at the latest */

    /* What it expects of a swing. */
    float duration;
    float midway; /* the share of that after which it comes by its home */
    float lead;   /* how many seconds of travel ahead of there it lands */
} sn_footstep;

typedef struct sn_stepping {
    const sn_commit *commit;
    sn_terrain terrain;
    sn_sole sole;
    sn_vec3 home;     /* its spot when standing */
    sn_vec3 velocity; /* the model's, on the level */
    float contact;    /* the lift under which it may be planted */
    bool may_shuffle; /* all the other feet are down */
    sn_foot foot;
} sn_stepping;

void sn_start_step(const sn_stepping *now, sn_footstep *step);
void sn_advance_step(const sn_stepping *now, sn_footstep *step);

/* What a footing does to the foot: it turns it so, and puts each of its points there. */
sn_quat sn_footing_turn(const sn_foot *foot, const sn_footing *footing);
sn_vec3 sn_footing_point(const sn_foot *foot, const sn_footing *footing, sn_quat turn, sn_vec3 point);

/* The share of the way that a value with this time constant gets in `dt`. */
float sn_follow_share(float dt, float seconds);

#endif
