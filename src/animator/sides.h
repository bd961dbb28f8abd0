/* The left and right of a model: which bones and morphs are partners, and how their frames correspond. */
#ifndef SN_SIDES_H
#define SN_SIDES_H

#include "animator/placing.h"

/* ---- side_names.c */

enum { SN_PATTERN_LEFT, SN_PATTERN_RIGHT };

/* Reports patterns whose stars are misplaced, and then returns false. */
bool sn_check_side_patterns(const sn_preparing *prep, const sn_value *patterns);

/* Each gives every bone or morph its partner, or SINEW_NONE, in the load's scratch. `pairs` is a map of names
 * and comes first. Unless `patterns` is given, the usual ways of writing left and right follow. */
const int32_t *sn_bone_partners(const sn_preparing *prep, const sn_value *pairs, const sn_value *patterns);
const int32_t *sn_morph_partners(const sn_preparing *prep, const sn_value *pairs, const sn_value *patterns);

/* ---- symmetry.c */

/* A bone's frame, as seen from the mirror image of its partner's. */
typedef struct sn_likeness {
    sn_facing facing;
    sn_vec3 origin, sizes;
} sn_likeness;

typedef struct sn_symmetry {
    sn_vec3 normal; /* of the plane between left and right, in the model */
    /* The rest are by bone. */
    const sn_vec3 *normals; /* the same in its own frame */
    const bool *aside;      /* whether it lies well off that plane */
    const sn_likeness *likenesses;
} sn_symmetry;

/* Goes by the bind pose, and where there is none by the rest pose. `normal` serves if no pair shows the
 * plane. The arrays are temporary. */
sn_symmetry sn_find_symmetry(const sn_preparing *prep, const int32_t *partners, sn_vec3 normal);

SN_INLINE sn_facing sn_reflection(sn_vec3 normal) {
    return (sn_facing){quat_from_parts(normal, 0), -1};
}

SN_INLINE sn_vec3 sn_sizes_of(sn_vec3 scale) {
    return vec3_mul(scale, vec3_signs(scale));
}

/* The sizes along the axes of a turned frame: exact if the axes line up, or if all sizes are the same. */
sn_vec3 sn_sizes_along(sn_vec3 sizes, sn_quat rotation);

SN_INLINE sn_facing sn_facing_of(const sn_trs *trs) {
    return facing_of_child((sn_facing){quat_identity(), 1}, trs->rotation, trs->scale, true);
}

#endif
