/* A foot that locks: planted, it stays where it is in the world; in the air, it is steered over the ground to
 * where it will land. All is in model space. */
#ifndef SN_STEPPING_H
#define SN_STEPPING_H

#include "animator/footholds.h"
#include "animator/footing.h"
#include "animator/history.h"

/* The farthest out from its root, in lengths of the leg, that a foot is taken. */
#define SN_WIDEST_REACH 0.92F

/* A leg's history. Flags are floats too. */
typedef struct sn_footstep {
    sn_footing footing;
    sn_vec3 posed_spot, posed_heading;
    float posed_lift;
    sn_vec3 points[SN_SOLE_POINTS];
    sn_vec3 anchor; /* where it stands, or is to land */
    sn_vec3 aim;    /* where the pose was expected to land when that was chosen */
    sn_vec3 landing_normal;
    sn_vec3 drift; /* how fast the spot leaves the posed one */
    float is_planted;
    float is_shuffling; /* it takes a step that the pose does not have */
    float has_shuffled;
    float steps_down;
    float leash;    /* how far a planted foot may be from the posed one before it is dragged */
    float overhang; /* the share of the sole, from heel to ball, that is over a brink */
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

/* Returns whether it has ended a swing, and learnt from it. */
bool sn_advance_step(const sn_stepping *now, sn_footstep *step);

/* For legs that take the same steps in turn. */
void sn_learn_from(const sn_footstep *landed, sn_footstep *step);

#endif
