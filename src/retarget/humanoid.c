#include "retarget/humanoid.h"

#define RIGHT(role) sn_role(SN_RIGHT, role)

bool sn_has_limb(const sn_humanoid *human, int limb) {
    const sinew_bone *joints = &human->bones[limb];
    return joints[0] != SINEW_NONE && joints[1] != SINEW_NONE && joints[2] != SINEW_NONE;
}

int sn_role_of(const sn_humanoid *human, sinew_bone bone) {
    for (int role = 0; role < SN_ROLE_COUNT; role++) {
        if (human->bones[role] == bone) {
            const bool is_wrist = role < SN_ROOT && role % SN_SIDE_ROLES == SN_WRIST;
            return is_wrist && human->bones[role + 1] == bone ? role + 1 : role;
        }
    }
    return SINEW_NONE;
}

const char *sn_role_name(sn_arena *arena, int role) {
    static const char *const parts[] = {"shoulder", "upper arm", "forearm", "wrist", "hand",
                                        "thigh",    "shin",      "foot",    "toe"};
    static const char *const fingers[] = {"thumb", "index", "middle", "ring", "little"};
    if (role < SN_ROOT) {
        const char *side = role < SN_SIDE_ROLES ? "left" : "right";
        const int finger = role % SN_SIDE_ROLES - SN_FINGERS;
        return finger < 0 ? sn_format(arena, "%s %s", side, parts[role % SN_SIDE_ROLES])
                          : sn_format(arena, "%s %s %d", side, fingers[finger / SN_FINGER_BONES],
                                      finger % SN_FINGER_BONES + 1);
    }
    if (role >= SN_SPINE && role < SN_CHEST) {
        return sn_format(arena, "spine %d", role - SN_SPINE + 1);
    }
    if (role >= SN_NECK && role < SN_HEAD) {
        return sn_format(arena, "neck %d", role - SN_NECK + 1);
    }
    if (role < SN_SPINE) {
        return role == SN_ROOT ? "root" : "hips";
    }
    return role == SN_CHEST ? "chest" : "head";
}

/* Only an open role is filled, and only with a bone that has none. */
static void offer(sn_humanoid *human, int role, sinew_bone bone) {
    if (human->bones[role] == SINEW_NONE && bone != SINEW_NONE && sn_role_of(human, bone) == SINEW_NONE) {
        human->bones[role] = bone;
    }
}

/* ---- The ends of the limbs */

static void find_hand(const sn_anatomy *body, sn_humanoid *human, sn_side side) {
    sinew_bone *bones = &human->bones[sn_role(side, 0)];
    bones[SN_WRIST] = bones[SN_WRIST] == SINEW_NONE ? bones[SN_HAND] : bones[SN_WRIST];
    if (bones[SN_WRIST] != SINEW_NONE && bones[SN_HAND] == SINEW_NONE) {
        const sn_anatomy_bone *wrist = &body->bones[bones[SN_WRIST]];
        /* Fingers that grow straight from the forearm are no hand. */
        const bool is_finger = wrist->name.part != SN_PART_WRIST && wrist->name.part != SN_PART_HAND &&
                               wrist->parent != SINEW_NONE && body->bones[wrist->parent].child_count > 2;
        if (wrist->name.part == SN_PART_WRIST && wrist->child_count == 1) {
            offer(human, sn_role(side, SN_HAND), sn_find_part(body, SN_PART_HAND, side, bones[SN_WRIST]));
        }
        bones[SN_HAND] = bones[SN_HAND] == SINEW_NONE && !is_finger ? bones[SN_WRIST] : bones[SN_HAND];
    }
    for (int finger = 0; finger < SN_FINGER_COUNT; finger++) {
        sinew_bone last = bones[SN_HAND];
        for (int i = 0; i < SN_FINGER_BONES && last != SINEW_NONE; i++) {
            const int role = sn_role(side, SN_FINGERS + finger * SN_FINGER_BONES + i);
            offer(human, role, sn_find_part(body, (sn_part)(SN_PART_THUMB + finger), side, last));
            last = human->bones[role];
        }
    }
}

static void find_toe(const sn_anatomy *body, sn_humanoid *human, sn_side side) {
    const sinew_bone foot = human->bones[sn_role(side, SN_FOOT)];
    if (foot != SINEW_NONE) {
        offer(human, sn_role(side, SN_TOE), sn_find_part(body, SN_PART_TOE, side, foot));
        offer(human, sn_role(side, SN_TOE), body->bones[foot].main_child);
    }
}

static void find_shoulder(const sn_anatomy *body, sn_humanoid *human, sn_side side) {
    const int role = sn_role(side, SN_SHOULDER);
    const sinew_bone arm = human->bones[sn_role(side, SN_UPPER_ARM)];
    if (arm == SINEW_NONE) {
        return;
    }
    offer(human, role, sn_find_part(body, SN_PART_CLAVICLE, side, SINEW_NONE));
    offer(human, role, sn_find_part(body, SN_PART_SHOULDER, side, SINEW_NONE));
    const sinew_bone parent = body->bones[arm].parent;
    if (sn_hangs_from(body, parent, human->bones[SN_CHEST]) && body->bones[parent].is_body &&
        !sn_hangs_from(body, human->bones[sn_role(!side, SN_UPPER_ARM)], parent)) {
        offer(human, role, parent);
    }
}

/* ---- The trunk */

static sinew_bone common_of_pair(const sn_anatomy *body, const sn_humanoid *human, int role) {
    const sinew_bone right = human->bones[RIGHT(role)];
    return right == SINEW_NONE ? SINEW_NONE : sn_common_ancestor(body, human->bones[role], right);
}

static void find_hips(const sn_anatomy *body, sn_humanoid *human) {
    const sinew_bone arms = common_of_pair(body, human, SN_UPPER_ARM);
    const sinew_bone legs = common_of_pair(body, human, SN_THIGH);
    const sinew_bone fork = arms == SINEW_NONE ? legs : sn_common_ancestor(body, legs, arms);
    for (sinew_bone bone = fork; bone != SINEW_NONE; bone = body->bones[bone].parent) {
        if (body->bones[bone].name.part == SN_PART_HIP) {
            offer(human, SN_HIPS, bone);
        }
    }
    /* Where all hangs from a bone on the ground, the hierarchy says nothing. */
    const sn_placed *placed = body->stance.placed;
    const sinew_bone thigh = human->bones[SN_THIGH];
    if (fork == SINEW_NONE ||
        sn_distance(placed, fork, thigh) > sn_distance(placed, fork, human->bones[SN_FOOT])) {
        offer(human, SN_HIPS, sn_find_part(body, SN_PART_HIP, SN_MIDDLE, SINEW_NONE));
        offer(human, SN_HIPS, legs);
    }
    offer(human, SN_HIPS, fork);
}

/* The joints strictly between two bones, from the top of the hierarchy down. */
static void fill_between(const sn_anatomy *body, sn_humanoid *human, sinew_bone above, sinew_bone below,
                         int first_role, int most) {
    sinew_bone chain[SN_MOST_SPINE];
    int count = 0;
    for (sinew_bone bone = below; count < most && sn_hangs_from(body, bone, above);
         bone = body->bones[bone].parent) {
        if (body->bones[bone].is_body && sn_role_of(human, bone) == SINEW_NONE) {
            chain[count++] = bone;
        }
    }
    for (int i = 0; i < count; i++) {
        offer(human, first_role + i, chain[count - 1 - i]);
    }
}

/* For a trunk that the hierarchy does not join up: the free bone of a part that is nearest to the hips. */
static sinew_bone next_loose(const sn_anatomy *body, const sn_humanoid *human, sn_part part) {
    const sn_placed *placed = body->stance.placed;
    const sinew_bone hips = human->bones[SN_HIPS];
    sinew_bone best = SINEW_NONE;
    for (sinew_bone bone = 0; bone < body->count; bone++) {
        if (body->bones[bone].name.part == part && body->bones[bone].is_body &&
            sn_role_of(human, bone) == SINEW_NONE &&
            (best == SINEW_NONE || sn_distance(placed, hips, bone) < sn_distance(placed, hips, best))) {
            best = bone;
        }
    }
    return best;
}

static void find_spine(const sn_anatomy *body, sn_humanoid *human) {
    sinew_bone chest = common_of_pair(body, human, SN_UPPER_ARM);
    /* 3ds Max hangs the arms from the neck. */
    while (chest != SINEW_NONE && body->bones[chest].name.part == SN_PART_NECK) {
        chest = body->bones[chest].parent;
    }
    if (sn_hangs_from(body, chest, human->bones[SN_HIPS])) {
        offer(human, SN_CHEST, chest);
    }
    fill_between(body, human, human->bones[SN_HIPS], human->bones[SN_CHEST], SN_SPINE, SN_MOST_SPINE);
    if (human->bones[SN_CHEST] == SINEW_NONE) {
        int role = SN_SPINE;
        for (; role < SN_CHEST && next_loose(body, human, SN_PART_SPINE) != SINEW_NONE; role++) {
            offer(human, role, next_loose(body, human, SN_PART_SPINE));
        }
        if (role > SN_SPINE) {
            human->bones[SN_CHEST] = human->bones[role - 1];
            human->bones[role - 1] = SINEW_NONE;
        }
    }
}

/* From the chest, up the highest chain that is no arm, until it ends or forks into a face. */
static sinew_bone head_by_shape(const sn_anatomy *body, const sn_humanoid *human) {
    sinew_bone head = SINEW_NONE;
    for (sinew_bone bone = 0; bone < body->count; bone++) {
        const sn_anatomy_bone *neck = &body->bones[bone];
        const bool is_arm = sn_role_of(human, bone) != SINEW_NONE || neck->name.side != SN_MIDDLE;
        if (neck->parent == human->bones[SN_CHEST] && neck->is_body && !is_arm &&
            (head == SINEW_NONE || neck->highest > body->bones[head].highest)) {
            head = bone;
        }
    }
    while (head != SINEW_NONE && body->bones[head].child_count == 1) {
        head = body->bones[head].main_child;
    }
    return head;
}

static void find_head(const sn_anatomy *body, sn_humanoid *human) {
    const sinew_bone chest = human->bones[SN_CHEST];
    offer(human, SN_HEAD, sn_find_part(body, SN_PART_HEAD, SN_MIDDLE, chest));
    if (chest != SINEW_NONE && human->bones[SN_HEAD] == SINEW_NONE) {
        offer(human, SN_HEAD, head_by_shape(body, human));
    }
    offer(human, SN_HEAD, sn_find_part(body, SN_PART_HEAD, SN_MIDDLE, SINEW_NONE));
    fill_between(body, human, chest, human->bones[SN_HEAD], SN_NECK, SN_MOST_NECK);
    offer(human, SN_NECK, next_loose(body, human, SN_PART_NECK));
}

/* A bone above the hips that stands on the ground. */
static void find_root(const sn_anatomy *body, sn_humanoid *human) {
    for (int by_name = 1; by_name >= 0; by_name--) {
        for (sinew_bone bone = body->bones[human->bones[SN_HIPS]].parent; bone != SINEW_NONE;
             bone = body->bones[bone].parent) {
            const float height =
                vec3_dot(sn_position_of(body->stance.placed, bone), human->up) - human->floor;
            if ((by_name ? body->bones[bone].name.part == SN_PART_ROOT : body->stance.is_joint[bone]) &&
                height < 0.3F * human->leg_length) {
                offer(human, SN_ROOT, bone);
            }
        }
    }
}

/* ---- Its size, and which way it faces */

/* The nearest axis, if the cosine to it is at least `least`. */
static sn_vec3 snapped(sn_vec3 v, float least) {
    const sn_vec3 signs = vec3_signs(v);
    const sn_vec3 sizes = vec3_mul(v, signs);
    if (sizes.y >= least) {
        return (sn_vec3){0, signs.y, 0};
    }
    if (sizes.x >= least || sizes.z >= least) {
        return sizes.x >= least ? (sn_vec3){signs.x, 0, 0} : (sn_vec3){0, 0, signs.z};
    }
    return v;
}

/* Summed over the sides that have both roles. */
static sn_vec3 both_spans(const sn_anatomy *body, const sn_humanoid *human, int from, int to) {
    sn_vec3 sum = {0, 0, 0};
    for (int side = SN_LEFT; side <= SN_RIGHT; side++) {
        const sinew_bone *bones = &human->bones[sn_role(side, 0)];
        if (bones[from] != SINEW_NONE && bones[to] != SINEW_NONE) {
            sum = vec3_add(sum, sn_span(body->stance.placed, bones[from], bones[to]));
        }
    }
    return sum;
}

/* The origin is on the ground unless the feet say otherwise, as where the hips are at the origin. */
static float find_floor(const sn_anatomy *body, const sn_humanoid *human) {
    const bool has_toe = human->bones[SN_TOE] != SINEW_NONE;
    const float lowest =
        vec3_dot(sn_position_of(body->stance.placed, human->bones[has_toe ? SN_TOE : SN_FOOT]), human->up);
    const float share = lowest / human->leg_length;
    if (share > -0.05F && share < (has_toe ? 0.2F : 0.45F)) {
        return 0;
    }
    return lowest - (has_toe ? 0.025F : 0.1F) * human->leg_length;
}

static void measure(const sn_anatomy *body, sn_humanoid *human) {
    const sn_placed *placed = body->stance.placed;
    const sinew_bone *bones = human->bones;
    const sn_vec3 y = {0, 1, 0};
    const sn_vec3 legs = vec3_direction(both_spans(body, human, SN_FOOT, SN_THIGH), y);
    const sn_vec3 trunk = vec3_direction(both_spans(body, human, SN_THIGH, SN_UPPER_ARM), legs);
    human->up = snapped(vec3_direction(vec3_add(legs, trunk), y), 0.7F);
    const sn_vec3 across = vec3_across(sn_span(placed, bones[RIGHT(SN_THIGH)], bones[SN_THIGH]), human->up);
    human->left = snapped(vec3_direction(across, vec3_any_across(human->up)), 0.96F);
    human->left = vec3_direction(vec3_across(human->left, human->up), vec3_any_across(human->up));
    human->forward = vec3_cross(human->left, human->up);
    human->leg_length = 0;
    for (int side = SN_LEFT; side <= SN_RIGHT; side++) {
        const sinew_bone *leg = &bones[sn_role(side, SN_THIGH)];
        human->leg_length += (sn_distance(placed, leg[0], leg[1]) + sn_distance(placed, leg[1], leg[2])) / 2;
    }
    human->is_upright =
        vec3_dot(legs, trunk) > 0.5F && human->leg_length > 1e-12F && human->leg_length < 1e12F;
    human->floor = human->is_upright ? find_floor(body, human) : 0;
}

void sn_complete_humanoid(const sn_anatomy *body, sn_humanoid *human) {
    human->is_upright = false;
    for (int side = SN_LEFT; side <= SN_RIGHT; side++) {
        find_hand(body, human, (sn_side)side);
        find_toe(body, human, (sn_side)side);
    }
    if (!sn_has_limb(human, SN_THIGH) || !sn_has_limb(human, RIGHT(SN_THIGH))) {
        return;
    }
    find_hips(body, human);
    if (human->bones[SN_HIPS] == SINEW_NONE) {
        return;
    }
    find_spine(body, human);
    find_shoulder(body, human, SN_LEFT);
    find_shoulder(body, human, SN_RIGHT);
    find_head(body, human);
    measure(body, human);
    find_root(body, human);
}

sn_humanoid sn_find_humanoid(const sn_anatomy *body) {
    sn_humanoid human = {.is_upright = false};
    for (int role = 0; role < SN_ROLE_COUNT; role++) {
        human.bones[role] = SINEW_NONE;
    }
    sn_find_limbs_by_name(body, &human);
    sn_find_limbs_by_shape(body, &human);
    sn_complete_humanoid(body, &human);

    /* Toes point forwards, whatever the names say. */
    const sn_vec3 toes = vec3_direction(both_spans(body, &human, SN_FOOT, SN_TOE), human.up);
    if (human.is_upright && vec3_dot(toes, human.forward) < -0.25F) {
        for (int role = 0; role < SN_SIDE_ROLES; role++) {
            const sinew_bone left = human.bones[role];
            human.bones[role] = human.bones[RIGHT(role)];
            human.bones[RIGHT(role)] = left;
        }
        measure(body, &human);
    }
    return human;
}
