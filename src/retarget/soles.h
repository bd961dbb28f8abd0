/* Where a humanoid's feet touch the floor. */
#ifndef SN_SOLES_H
#define SN_SOLES_H

#include "retarget/humanoid.h"

/* A point in a bone's frame. */
typedef struct sn_sole_point {
    sinew_bone bone; /* SINEW_NONE if there is no mesh to show it */
    sn_vec3 local;
} sn_sole_point;

typedef struct sn_soles {
    const sn_anatomy *body;
    const sn_humanoid *human;
    sn_sole_point heels[2], tips[2];
} sn_soles;

sn_soles sn_find_soles(const sn_anatomy *body, const sn_humanoid *human);

/* The height of the lower heel or ball of one foot. */
float sn_sole_height(const sn_soles *soles, const sn_placed *placed, int side);

/* The height of any point of a sole, as a change from the stance, where it counts as on the floor. */
float sn_point_height(const sn_soles *soles, const sn_placed *placed, sn_sole_point point);

#endif
