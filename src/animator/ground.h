/* Rays at the game's ground, and the ground as a foot sees it. */
#ifndef SN_GROUND_H
#define SN_GROUND_H

#include <sinew/ground.h>

#include "animator/preparing.h"

/* A place on the ground, in model space. */
typedef struct sn_patch {
    sn_vec3 point, normal;
} sn_patch;

/* What one leg walks on. */
typedef struct sn_terrain {
    const sinew_ground *ground; /* NULL if it is all `plane` */
    const sn_trs *world;
    sn_patch plane; /* also where a ray misses */
    float leg;      /* its length */
} sn_terrain;

/* A leg that does not lock, for which sinew_set_ground fills in four latched inputs: a normal and a height.
 */
typedef struct sn_probed_leg {
    sinew_bone tip;
    float length;
    uint32_t input;
} sn_probed_leg;

/* False for a miss, and for a hit that makes no sense. The normal has length 1, and faces the ray. */
bool sn_cast(const sinew_ground *ground, const sinew_ray *ray, sinew_hit *hit);

/* At length 1, and no steeper than a foot can stand on. */
sn_vec3 sn_standable(sn_vec3 normal);

/* The ground above or below a point. */
sn_patch sn_ground_at(const sn_terrain *terrain, sn_vec3 point);

/* The height of a patch's plane there. */
SN_INLINE float sn_height_on(const sn_patch *patch, sn_vec3 point) {
    const sn_vec3 normal = patch->normal;
    return patch->point.y -
           (normal.x * (point.x - patch->point.x) + normal.z * (point.z - patch->point.z)) / normal.y;
}

SN_INLINE sn_vec3 sn_level_part(sn_vec3 v) {
    return (sn_vec3){v.x, 0, v.z};
}

SN_INLINE sn_vec3 sn_shortened(sn_vec3 v, float most) {
    const float length = vec3_length(v);
    return length > most ? vec3_scale(v, most / length) : v;
}

SN_INLINE float sn_level_distance(sn_vec3 a, sn_vec3 b) {
    return vec3_length(sn_level_part(vec3_sub(a, b)));
}

#endif
