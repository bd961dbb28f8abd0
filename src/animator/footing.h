/* A foot on its piece of level floor, and where that piece is put on the ground. All is in model space. */
#ifndef SN_FOOTING_H
#define SN_FOOTING_H

#include "animator/ground.h"

enum { SN_HEEL, SN_BALL, SN_TOE, SN_SOLE_POINTS };

/* A foot as the pose has it, over a level floor. */
typedef struct sn_foot {
    sn_vec3 spot; /* where it would stand if it were flat, so that rolling does not move it */
    sn_vec3 heading;
    float lift; /* of the lower of heel and ball */
    sn_vec3 points[SN_SOLE_POINTS];
    sn_vec3 span; /* from the leg's root to its tip, on the level */
} sn_foot;

/* Where that piece of floor is put. */
typedef struct sn_footing {
    sn_patch patch;
    sn_vec3 heading;
    float sink;  /* how much of the lift is taken away */
    float hover; /* how much higher the foot is shown, so that it does not scrape while it moves */
} sn_footing;

/* What a footing does to the foot: it turns it so, and puts each of its points there. */
sn_quat sn_footing_turn(const sn_foot *foot, const sn_footing *footing);
sn_vec3 sn_footing_point(const sn_foot *foot, const sn_footing *footing, sn_quat turn, sn_vec3 point);
sn_vec3 sn_sole_point(const sn_foot *foot, const sn_footing *footing, sn_quat turn, int which);

/* The share of the way that a value with this time constant gets in `dt`. */
float sn_follow_share(float dt, float seconds);

#endif
