/* Where a sole fits on the ground. */
#ifndef SN_FOOTHOLDS_H
#define SN_FOOTHOLDS_H

#include "animator/ground.h"

/* How far each part of a flat foot is ahead of its spot, which is the ground under its ankle. */
typedef struct sn_sole {
    float heel, ball, toe;
} sn_sole;

typedef struct sn_fit {
    float shift;    /* along the heading */
    float overhang; /* the share of the way from heel to ball that is then over a brink */
} sn_fit;

/* Fits a foot on one step: the one under it as shifted by `bias`. With a `margin` it looks for a good place,
 * with that much to spare before a riser. Without, any will do that holds the ball. */
sn_fit sn_fit_foot(const sn_terrain *terrain, const sn_sole *sole, sn_vec3 spot, sn_vec3 heading, float bias,
                   float margin);

/* What a foot at a spot rests on. */
sn_patch sn_support(const sn_terrain *terrain, const sn_sole *sole, sn_vec3 spot, sn_vec3 heading);

SN_INLINE sn_vec3 sn_ahead(sn_vec3 from, sn_vec3 heading, float distance) {
    return vec3_add(from, vec3_scale(heading, distance));
}

#endif
