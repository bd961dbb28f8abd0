/* Which bone of a humanoid is which. */
#ifndef SN_HUMANOID_H
#define SN_HUMANOID_H

#include "retarget/anatomy.h"

enum { SN_FINGER_COUNT = 5, SN_FINGER_BONES = 3, SN_MOST_SPINE = 16, SN_MOST_NECK = 8 };

/* The roles of one side. A limb's bones follow each other. */
enum {
    SN_SHOULDER,
    SN_UPPER_ARM,
    SN_FOREARM,
    SN_WRIST, /* where the forearm ends, which is mostly the hand itself */
    SN_HAND,
    SN_THIGH,
    SN_SHIN,
    SN_FOOT,
    SN_TOE,
    SN_FINGERS,
    SN_SIDE_ROLES = SN_FINGERS + SN_FINGER_COUNT * SN_FINGER_BONES
};

/* All roles: the left side's, the right side's, and these. The spine leads up to the chest. */
enum {
    SN_ROOT = 2 * SN_SIDE_ROLES,
    SN_HIPS,
    SN_SPINE,
    SN_CHEST = SN_SPINE + SN_MOST_SPINE,
    SN_NECK,
    SN_HEAD = SN_NECK + SN_MOST_NECK,
    SN_ROLE_COUNT
};

typedef struct sn_humanoid {
    sinew_bone bones[SN_ROLE_COUNT]; /* or SINEW_NONE */

    /* It has two legs and hips, and what trunk it has goes on from them. Only then are the rest known. */
    bool is_upright;
    sn_vec3 up, left, forward;
    float leg_length;
    float floor; /* along `up`, under the feet of its stance */
} sn_humanoid;

SN_INLINE int sn_role(int side, int role) {
    return side * SN_SIDE_ROLES + role;
}

/* By names, checked against the hierarchy. A pair of limbs whose names say nothing is found by its shape. */
sn_humanoid sn_find_humanoid(const sn_anatomy *body);

/* Finds what follows from the limbs, such as the trunk and the fingers, for the roles that are still open. */
void sn_complete_humanoid(const sn_anatomy *body, sn_humanoid *human);

/* `limb` is the role of an upper arm or a thigh. */
bool sn_has_limb(const sn_humanoid *human, int limb);

/* The first role that a bone has, hands before wrists, or SINEW_NONE. */
int sn_role_of(const sn_humanoid *human, sinew_bone bone);

/* As in "left upper arm". */
const char *sn_role_name(sn_arena *arena, int role);

/* ---- limbs.c: each sets the roles from the upper arm to the hand, or from the thigh to the foot. */

void sn_find_limbs_by_name(const sn_anatomy *body, sn_humanoid *human);
void sn_find_limbs_by_shape(const sn_anatomy *body, sn_humanoid *human);

/* The likeliest bone with such a name, below `above` unless that is SINEW_NONE. */
sinew_bone sn_find_part(const sn_anatomy *body, sn_part part, sn_side side, sinew_bone above);

#endif
