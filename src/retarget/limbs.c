/* Finds a humanoid's arms and legs. */
#include "retarget/humanoid.h"

/* ---- By name */

static int32_t doubt_of(const sn_anatomy *body, sinew_bone bone) {
    return body->bones[bone].name.other_letters + (body->stance.is_joint[bone] ? 0 : 100);
}

sinew_bone sn_find_part(const sn_anatomy *body, sn_part part, sn_side side, sinew_bone above) {
    sinew_bone best = SINEW_NONE;
    for (sinew_bone bone = 0; bone < body->count; bone++) {
        const sn_bone_name *name = &body->bones[bone].name;
        const bool fits = above == SINEW_NONE ? name->side == side
                                              : sn_hangs_from(body, bone, above) &&
                                                    (name->side == side || name->side == SN_MIDDLE);
        /* A bone below the best so far is a later part of the same thing, however plain its name. */
        if (name->part == part && fits &&
            (best == SINEW_NONE ||
             (doubt_of(body, bone) < doubt_of(body, best) && !sn_hangs_from(body, bone, best)))) {
            best = bone;
        }
    }
    return best;
}

typedef struct limb_names {
    int role;
    sn_part tops[3]; /* the surest first */
    sn_part any, middle, end, other_end;
} limb_names;

static const limb_names limbs[] = {
    {SN_UPPER_ARM,
     {SN_PART_UPPER_ARM, SN_PART_ARM, SN_PART_SHOULDER},
     SN_PART_ARM,
     SN_PART_FOREARM,
     SN_PART_WRIST,
     SN_PART_HAND},
    {SN_THIGH,
     {SN_PART_THIGH, SN_PART_LEG, SN_PART_HIP},
     SN_PART_LEG,
     SN_PART_SHIN,
     SN_PART_FOOT,
     SN_PART_FOOT},
};

/* The next joint of a limb: by name below the last, else by name anywhere, as the feet of a rig made for IK
 * are, else the last one's child. Adds to the score for how sure that is. */
static sinew_bone next_joint(const sn_anatomy *body, const sn_part parts[3], sn_side side, sinew_bone last,
                             int32_t *score) {
    sinew_bone best = SINEW_NONE;
    for (int i = 0; i < 3; i++) {
        const sinew_bone bone =
            i < 2 || best == SINEW_NONE ? sn_find_part(body, parts[i], side, last) : SINEW_NONE;
        if (bone != SINEW_NONE && (best == SINEW_NONE || !sn_hangs_from(body, bone, best))) {
            best = bone;
        }
    }
    *score += best != SINEW_NONE ? 4000 : 0;
    for (int i = 0; i < 2 && best == SINEW_NONE; i++) {
        const sinew_bone bone = sn_find_part(body, parts[i], side, SINEW_NONE);
        if (bone != SINEW_NONE && bone != last && body->stance.is_joint[bone] &&
            !sn_hangs_from(body, last, bone)) {
            best = bone;
            *score += 2000;
        }
    }
    best = best == SINEW_NONE ? body->bones[last].main_child : best;
    return best != SINEW_NONE && sn_distance(body->stance.placed, last, best) > 0 ? best : SINEW_NONE;
}

static void find_limb(const sn_anatomy *body, const limb_names *names, sn_side side, sinew_bone joints[3]) {
    enum { MOST_TRIED = 16 };
    int32_t best_score = INT32_MIN;
    for (int rank = 0; rank < 3; rank++) {
        for (sinew_bone top = 0, tried = 0; top < body->count && tried < MOST_TRIED; top++) {
            if (body->bones[top].name.part != names->tops[rank] || body->bones[top].name.side != side) {
                continue;
            }
            tried++;
            int32_t score = -500 * rank - doubt_of(body, top);
            const sinew_bone middle =
                next_joint(body, (sn_part[]){names->middle, names->middle, names->any}, side, top, &score);
            const sinew_bone end =
                middle == SINEW_NONE ? SINEW_NONE
                                     : next_joint(body, (sn_part[]){names->end, names->other_end, names->any},
                                                  side, middle, &score);
            score -= end == SINEW_NONE ? 20000 : 0;
            if (score > best_score) {
                best_score = score;
                memcpy(joints, (sinew_bone[]){top, middle, end}, 3 * sizeof *joints);
            }
        }
    }
}

void sn_find_limbs_by_name(const sn_anatomy *body, sn_humanoid *human) {
    for (int side = SN_LEFT; side <= SN_RIGHT; side++) {
        for (size_t i = 0; i < SN_COUNT(limbs); i++) {
            find_limb(body, &limbs[i], (sn_side)side, &human->bones[sn_role(side, limbs[i].role)]);
        }
    }
}

/* ---- By shape */

/* The two longest bones in a row, down the longest chain. */
static void joints_of_chain(const sn_anatomy *body, sinew_bone first, sinew_bone joints[3]) {
    float best = 0;
    for (sinew_bone top = first; body->bones[top].chain_count >= 3; top = body->bones[top].main_child) {
        const sinew_bone middle = body->bones[top].main_child;
        const sinew_bone end = body->bones[middle].main_child;
        const float size =
            sn_distance(body->stance.placed, top, middle) * sn_distance(body->stance.placed, middle, end);
        if (size > best) {
            best = size;
            memcpy(joints, (sinew_bone[]){top, middle, end}, 3 * sizeof *joints);
        }
    }
}

static sinew_bone end_of_chain(const sn_anatomy *body, sinew_bone bone) {
    while (body->bones[bone].main_child != SINEW_NONE) {
        bone = body->bones[bone].main_child;
    }
    return bone;
}

/* The first two chains that hang from one bone down to the ground. */
static bool find_legs(const sn_anatomy *body, sinew_bone legs[2]) {
    enum { MOST_TRIED = 256 };
    for (sinew_bone first = 0, tried = 0; first < body->count && tried < MOST_TRIED; first++) {
        const sinew_bone hips = body->bones[first].parent;
        if (hips == SINEW_NONE || body->bones[first].chain_count < 3) {
            continue;
        }
        tried++;
        const float lowest = body->bones[hips].lowest;
        const float drop = sn_position_of(body->stance.placed, hips).y - lowest;
        const float ground = lowest + 0.2F * drop;
        if (!(drop > 0.15F * (body->bones[hips].highest - lowest)) || body->bones[first].lowest > ground) {
            continue;
        }
        for (sinew_bone second = first + 1; second < body->count; second++) {
            const sn_anatomy_bone *other = &body->bones[second];
            if (other->parent == hips && other->chain_count >= 3 && other->lowest <= ground) {
                legs[0] = first;
                legs[1] = second;
                return true;
            }
        }
    }
    return false;
}

/* Up the trunk from the hips, the first bone with a long chain out to each side. */
static void find_arms(const sn_anatomy *body, sn_humanoid *human) {
    const sn_placed *placed = body->stance.placed;
    const sinew_bone thighs[2] = {human->bones[SN_THIGH], human->bones[sn_role(SN_RIGHT, SN_THIGH)]};
    const sn_vec3 left = vec3_direction(sn_span(placed, thighs[1], thighs[0]), (sn_vec3){1, 0, 0});
    const float least = 0.25F * sn_distance(placed, thighs[0], human->bones[SN_FOOT]);
    sinew_bone trunk = sn_common_ancestor(body, thighs[0], thighs[1]);
    for (int step = 0; step <= SN_MOST_SPINE && trunk != SINEW_NONE; step++) {
        sinew_bone arms[2] = {SINEW_NONE, SINEW_NONE};
        sinew_bone next = SINEW_NONE;
        for (sinew_bone bone = trunk + 1; bone < body->count; bone++) {
            const sn_anatomy_bone *child = &body->bones[bone];
            if (child->parent != trunk || child->chain_count < 3) {
                continue;
            }
            const float aside = vec3_dot(sn_span(placed, trunk, end_of_chain(body, bone)), left);
            sinew_bone *arm = &arms[aside > 0 ? SN_LEFT : SN_RIGHT];
            if (step > 0 && fabsf(aside) > least &&
                (*arm == SINEW_NONE || child->chain_length > body->bones[*arm].chain_length)) {
                *arm = bone;
            }
            next = next == SINEW_NONE || child->highest > body->bones[next].highest ? bone : next;
        }
        if (arms[SN_LEFT] != SINEW_NONE && arms[SN_RIGHT] != SINEW_NONE) {
            joints_of_chain(body, arms[SN_LEFT], &human->bones[SN_UPPER_ARM]);
            joints_of_chain(body, arms[SN_RIGHT], &human->bones[sn_role(SN_RIGHT, SN_UPPER_ARM)]);
            return;
        }
        trunk = next;
    }
}

static bool lacks_both(const sn_humanoid *human, int limb) {
    return human->bones[limb] == SINEW_NONE && human->bones[sn_role(SN_RIGHT, limb)] == SINEW_NONE;
}

void sn_find_limbs_by_shape(const sn_anatomy *body, sn_humanoid *human) {
    sinew_bone legs[2];
    if (lacks_both(human, SN_THIGH) && find_legs(body, legs)) {
        /* Left is at +X, until the toes show otherwise. */
        const bool swapped =
            sn_span(body->stance.placed, end_of_chain(body, legs[0]), end_of_chain(body, legs[1])).x > 0;
        joints_of_chain(body, legs[swapped], &human->bones[SN_THIGH]);
        joints_of_chain(body, legs[!swapped], &human->bones[sn_role(SN_RIGHT, SN_THIGH)]);
    }
    if (lacks_both(human, SN_UPPER_ARM) && sn_has_limb(human, SN_THIGH) &&
        sn_has_limb(human, sn_role(SN_RIGHT, SN_THIGH))) {
        find_arms(body, human);
    }
}
