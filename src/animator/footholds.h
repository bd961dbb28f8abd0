/* Where a sole fits on the ground. */
#ifndef SN_FOOTHOLDS_H
#define SN_FOOTHOLDS_H

#include "animator/ground.h"

/* How far each part of a flat foot is ahead of its spot, which is the ground under its ankle. */
typedef struct sn_sole {
    float heel, ball, toe;
} sn_sole;

/* How far along `heading` a foot has to shift to stand on one step, with `margin` to spare before a riser.
 * The step is the one under the foot as shifted by `bias`. */
float sn_foothold_shift(const sn_terrain *terrain, const sn_sole *sole, sn_vec3 spot, sn_vec3 heading,
                        float bias, float margin);

/* What a foot at a spot rests on. */
sn_patch sn_support(const sn_terrain *terrain, const sn_sole *sole, sn_vec3 spot, sn_vec3 heading);

SN_INLINE sn_vec3 sn_ahead(sn_vec3 from, sn_vec3 heading, float distance) {
    return vec3_add(from, vec3_scale(heading, distance));
}

#endif
