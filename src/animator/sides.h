/* The left and right of a model: which bones and morphs are partners, and how their frames correspond. */
#ifndef SN_SIDES_H
#define SN_SIDES_H

#include "animator/placing.h"

/* ---- side_names.c */

enum { SN_PATTERN_LEFT, SN_PATTERN_RIGHT };

/* Reports patterns whose stars are misplaced. */
void sn_check_side_patterns(const sn_preparing *prep, const sn_value *patterns);

/* Each gives every bone or morph its partner, or SINEW_NONE, in the load's scratch. `pairs` is a map of names
 * and comes first. Unless `patterns` is given, the usual ways of writing left and right follow. */
const int32_t *sn_bone_partners(const sn_preparing *prep, const sn_value *pairs, const sn_value *patterns);
const int32_t *sn_morph_partners(const sn_preparing *prep, const sn_value *pairs, const sn_value *patterns);

/* ---- symmetry.c */

typedef struct sn_symmetry {
    sn_vec3 normal;           /* of the plane between left and right, in the model */
    const sn_vec3 *normals;   /* the same in each bone's frame */
    const sn_facing *reflect; /* per bone: what its partner's mirror image is multiplied by, to be the bone */
    const bool *aside; /* per bone: whether it lies well off that plane */
} sn_symmetry;

/* Goes by the bind pose, and where there is none by the rest pose. `normal` serves if no pair shows the
 * plane. The arrays are temporary. */
sn_symmetry sn_find_symmetry(const sn_preparing *prep, const int32_t *partners, sn_vec3 normal);

SN_INLINE sn_facing sn_reflection(sn_vec3 normal) {
    return (sn_facing){quat_from_parts(normal, 0), -1};
}

SN_INLINE sn_facing sn_facing_of(const sn_trs *trs) {
    return facing_of_child((sn_facing){quat_identity(), 1}, trs->rotation, trs->scale, true);
}

#endif
