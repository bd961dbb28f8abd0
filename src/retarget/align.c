/* Works out the turns that bring the model's stance into the library's. */
#include "math/functions.h"
#include "retarget/match.h"

sn_quat sn_swing(sn_vec3 from, sn_vec3 to) {
    const sn_vec3 none = {0, 0, 0};
    from = vec3_direction(vec3_bounded(from), none);
    to = vec3_direction(vec3_bounded(to), none);
    if (vec3_dot(from, from) == 0 || vec3_dot(to, to) == 0) {
        return quat_identity();
    }
    return quat_between(from, to, vec3_any_across(from));
}

static sn_quat twist(sn_vec3 axis, sn_vec3 from, sn_vec3 to) {
    const sn_vec3 any = vec3_any_across(axis);
    from = vec3_direction(vec3_across(from, axis), any);
    return quat_between_about(axis, from, vec3_direction(vec3_across(to, axis), from));
}

static sn_vec3 our_span(const sn_match *match, sinew_bone from, sinew_bone to) {
    return sn_span(match->ours->stance.placed, from, to);
}

/* In our model's space. */
static sn_vec3 their_span(const sn_match *match, sinew_bone from, sinew_bone to) {
    return quat_rotate(match->facing, sn_span(match->theirs->stance.placed, from, to));
}

static void align_to_aim(const sn_match *match, sinew_bone bone, sn_quat inherited) {
    sn_drive *drive = &match->drives[bone];
    drive->alignment = inherited;
    if (drive->aim != SINEW_NONE) {
        const sn_vec3 ours = quat_rotate(inherited, our_span(match, bone, drive->aim));
        drive->alignment =
            quat_mul(sn_swing(ours, their_span(match, drive->from, drive->their_aim)), inherited);
    }
}

/* The nearest driven bone above each of ours, or SINEW_NONE. */
static sinew_bone *driven_parents(const sn_match *match, sn_arena *arena) {
    sinew_bone *driven = SN_NEW(arena, sinew_bone, match->ours->count);
    for (sinew_bone bone = 0; bone < match->ours->count; bone++) {
        const sinew_bone parent = match->ours->stance.skeleton->parents[bone];
        driven[bone] =
            parent == SINEW_NONE || match->drives[parent].from != SINEW_NONE ? parent : driven[parent];
    }
    return driven;
}

/* ---- Humanoids */

static bool both_have(const sn_match *match, int role) {
    return match->our_roles.bones[role] != SINEW_NONE && match->their_roles.bones[role] != SINEW_NONE;
}

/* NULL unless a bone of ours has the role, and is driven. */
static sn_drive *drive_of(const sn_match *match, int role) {
    const sinew_bone bone = match->our_roles.bones[role];
    return bone != SINEW_NONE && match->drives[bone].from != SINEW_NONE ? &match->drives[bone] : NULL;
}

/* Returns the alignment, for the next bone of the limb to start from. */
static sn_quat align_role(const sn_match *match, int role, int aim, sn_quat inherited) {
    sn_drive *drive = drive_of(match, role);
    if (!drive) {
        return inherited;
    }
    if (aim != SINEW_NONE && both_have(match, aim)) {
        drive->aim = match->our_roles.bones[aim];
        drive->their_aim = match->their_roles.bones[aim];
    }
    align_to_aim(match, match->our_roles.bones[role], inherited);
    return drive->alignment;
}

/* The knuckles show where a hand points, and which way its palm faces. */
static sn_quat align_hand(const sn_match *match, int side, sn_quat forearm) {
    int knuckles[SN_FINGER_COUNT];
    int count = 0;
    for (int finger = 1; finger < SN_FINGER_COUNT; finger++) {
        const int role = sn_role(side, SN_FINGERS + finger * SN_FINGER_BONES);
        knuckles[count] = role;
        count += both_have(match, role);
    }
    const int hand = sn_role(side, SN_HAND);
    sn_drive *drive = drive_of(match, hand);
    align_role(match, hand, count > 1 ? knuckles[1] : SINEW_NONE, forearm);
    if (drive && count > 1) {
        const sinew_bone *ours = match->our_roles.bones;
        const sinew_bone *theirs = match->their_roles.bones;
        const int first = knuckles[0];
        const int last = knuckles[count - 1];
        const sn_vec3 along =
            vec3_direction(their_span(match, drive->from, drive->their_aim), match->our_roles.left);
        const sn_vec3 across = quat_rotate(drive->alignment, our_span(match, ours[first], ours[last]));
        drive->alignment =
            quat_mul(twist(along, across, their_span(match, theirs[first], theirs[last])), drive->alignment);
    }
    return drive ? drive->alignment : forearm;
}

static void align_arm(const sn_match *match, int side) {
    const int arm = sn_role(side, SN_UPPER_ARM);
    const sn_quat upper = align_role(match, arm, arm + 1, quat_identity());
    const sn_quat hand = align_hand(match, side, align_role(match, arm + 1, arm + 2, upper));
    for (int finger = 0; finger < SN_FINGER_COUNT; finger++) {
        sn_quat alignment = hand;
        for (int i = 0; i < SN_FINGER_BONES; i++) {
            const int role = sn_role(side, SN_FINGERS + finger * SN_FINGER_BONES + i);
            alignment = align_role(match, role, i + 1 < SN_FINGER_BONES ? role + 1 : SINEW_NONE, alignment);
        }
    }
}

/* Soles are modelled flat, unless the legs are spread wide, as in motion capture: then they follow the legs.
 */
static sn_vec3 sole_normal(const sn_anatomy *body, const sn_humanoid *human, int side) {
    const sinew_bone *leg = &human->bones[sn_role(side, SN_THIGH)];
    const sn_vec3 along =
        vec3_direction(vec3_across(sn_span(body->stance.placed, leg[2], leg[0]), human->forward), human->up);
    return vec3_dot(along, human->up) < 0.97F ? along : human->up;
}

/* A foot keeps its own slope from ankle to toe, which is its shape and not its pose. */
static void align_leg(const sn_match *match, int side) {
    const int thigh = sn_role(side, SN_THIGH);
    const int foot = sn_role(side, SN_FOOT);
    const int toe = sn_role(side, SN_TOE);
    align_role(match, thigh + 1, foot, align_role(match, thigh, thigh + 1, quat_identity()));
    const sn_vec3 normal = quat_rotate(match->facing, sole_normal(match->theirs, &match->their_roles, side));
    sn_quat sole = sn_swing(sole_normal(match->ours, &match->our_roles, side), normal);
    if (both_have(match, toe)) {
        const sinew_bone *ours = match->our_roles.bones;
        const sinew_bone *theirs = match->their_roles.bones;
        const sn_quat heading = twist(normal, quat_rotate(sole, our_span(match, ours[foot], ours[toe])),
                                      their_span(match, theirs[foot], theirs[toe]));
        /* Over 45 degrees, one of them is no toe in front of its ankle. */
        sole = heading.w > 0.92F ? quat_mul(heading, sole) : sole;
    }
    align_role(match, foot, SINEW_NONE, sole);
    align_role(match, toe, SINEW_NONE, sole);
}

/* The role that one grows from, in a body that has them all. */
static int role_above(int role) {
    const int part = role % SN_SIDE_ROLES;
    if (role >= SN_ROOT) {
        return role > SN_HIPS ? role - 1 : SINEW_NONE;
    }
    if (part == SN_SHOULDER || part == SN_THIGH) {
        return part == SN_SHOULDER ? SN_CHEST : SN_HIPS;
    }
    if (part >= SN_FINGERS && (part - SN_FINGERS) % SN_FINGER_BONES == 0) {
        return role - part + SN_HAND;
    }
    return part == SN_HAND ? role - 2 : role - 1;
}

/* Control rigs hang bones from elsewhere, and leave it to constraints to keep them on the body. */
static void find_carriers(const sn_match *match) {
    const sinew_bone *bones = match->our_roles.bones;
    const int32_t *parents = match->ours->stance.skeleton->parents;
    for (int role = 0; role < SN_ROLE_COUNT; role++) {
        int above = role_above(role);
        while (above != SINEW_NONE && bones[above] == SINEW_NONE) {
            above = role_above(above);
        }
        if (above == SINEW_NONE || bones[role] == SINEW_NONE || match->drives[bones[role]].role != role) {
            continue;
        }
        sinew_bone parent = parents[bones[role]];
        while (parent != SINEW_NONE && match->drives[parent].role == SINEW_NONE) {
            parent = parents[parent];
        }
        match->drives[bones[role]].carrier = parent == bones[above] ? SINEW_NONE : bones[above];
    }
}

static void align_humanoids(sn_match *match) {
    const sn_humanoid *ours = &match->our_roles;
    const sn_humanoid *theirs = &match->their_roles;
    const sn_quat upright = sn_swing(theirs->up, ours->up);
    match->facing = quat_mul(twist(ours->up, quat_rotate(upright, theirs->left), ours->left), upright);
    match->scale = ours->leg_length / theirs->leg_length;
    for (int side = SN_LEFT; side <= SN_RIGHT; side++) {
        align_arm(match, side);
        align_leg(match, side);
    }
    for (int role = SN_ROOT; role <= SN_HIPS; role++) {
        if (drive_of(match, role)) {
            drive_of(match, role)->travels = true;
        }
    }
    find_carriers(match);
}

/* ---- Other creatures */

/* The quarter turn about +Y under which the bones point most alike. No turn is the likeliest. */
static sn_quat find_facing(const sn_match *match, const sinew_bone *above) {
    const sn_vec3 none = {0, 0, 0};
    sn_quat best = quat_identity();
    float best_score = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        float turn[4];
        sn_rotation_from_degrees((const float[]){0, 90.0F * (float)quarter, 0}, turn);
        float score = quarter == 0 ? 2.5F : 0;
        for (sinew_bone bone = 0; bone < match->ours->count; bone++) {
            if (match->drives[bone].from != SINEW_NONE && above[bone] != SINEW_NONE) {
                const sn_vec3 theirs = sn_span(match->theirs->stance.placed, match->drives[above[bone]].from,
                                               match->drives[bone].from);
                score += vec3_dot(vec3_direction(our_span(match, above[bone], bone), none),
                                  quat_rotate(quat_all(turn), vec3_direction(theirs, none)));
            }
        }
        if (quarter == 0 || score > best_score) {
            best = quat_all(turn);
            best_score = score;
        }
    }
    return best;
}

/* By the limb that reaches lowest, or in a creature without limbs by all its bones. */
static float find_scale(const sn_match *match, const sinew_bone *above, const int32_t *child_counts) {
    const sn_placed *placed = match->ours->stance.placed;
    sinew_bone lowest = SINEW_NONE;
    for (sinew_bone bone = 0; bone < match->ours->count; bone++) {
        if (match->drives[bone].from != SINEW_NONE && child_counts[bone] == 0 && above[bone] != SINEW_NONE &&
            child_counts[above[bone]] == 1 &&
            (lowest == SINEW_NONE || sn_position_of(placed, bone).y < sn_position_of(placed, lowest).y)) {
            lowest = bone;
        }
    }
    float ours = 0;
    float theirs = 0;
    for (sinew_bone bone = match->ours->count - 1, next = lowest; bone >= 0; bone--) {
        if (match->drives[bone].from != SINEW_NONE && above[bone] != SINEW_NONE &&
            (lowest == SINEW_NONE || (bone == next && child_counts[above[bone]] == 1))) {
            ours += sn_distance(placed, above[bone], bone);
            theirs +=
                vec3_length(their_span(match, match->drives[above[bone]].from, match->drives[bone].from));
            next = above[bone];
        }
    }
    return ours > 0 && theirs > 0 && isfinite(ours / theirs) ? ours / theirs : 1;
}

/* The top bones travel: down to the first fork, or in a plain chain the first alone. */
static void find_travellers(const sn_match *match, const sinew_bone *above, const int32_t *child_counts) {
    bool has_fork = false;
    for (sinew_bone bone = 0; bone < match->ours->count; bone++) {
        has_fork |= child_counts[bone] > 1;
    }
    for (sinew_bone bone = 0; bone < match->ours->count; bone++) {
        const sinew_bone parent = above[bone];
        match->drives[bone].travels = match->drives[bone].from != SINEW_NONE &&
                                      (parent == SINEW_NONE || (has_fork && match->drives[parent].travels &&
                                                                child_counts[parent] == 1));
    }
}

/* A bone without a role points at its only driven child. */
static void align_others(const sn_match *match, const sinew_bone *above, const int32_t *child_counts) {
    for (sinew_bone bone = 0; bone < match->ours->count; bone++) {
        const sn_drive *child = &match->drives[bone];
        if (above[bone] == SINEW_NONE) {
            continue;
        }
        sn_drive *drive = &match->drives[above[bone]];
        if (drive->role == SINEW_NONE && child->from != SINEW_NONE && !child->travels &&
            child_counts[above[bone]] == 1 && sn_hangs_from(match->theirs, child->from, drive->from)) {
            drive->aim = bone;
            drive->their_aim = child->from;
        }
    }
    for (sinew_bone bone = 0; bone < match->ours->count; bone++) {
        if (match->drives[bone].role == SINEW_NONE && match->drives[bone].from != SINEW_NONE) {
            align_to_aim(match, bone,
                         above[bone] == SINEW_NONE ? quat_identity() : match->drives[above[bone]].alignment);
        }
    }
}

void sn_align(sn_match *match, sn_arena *arena) {
    const sinew_bone *above = driven_parents(match, arena);
    int32_t *child_counts = SN_NEW(arena, int32_t, match->ours->count + 1) + 1;
    for (sinew_bone bone = 0; bone < match->ours->count; bone++) {
        child_counts[above[bone]] += match->drives[bone].from != SINEW_NONE;
    }
    if (match->is_humanoid) {
        align_humanoids(match);
    } else {
        match->facing = find_facing(match, above);
        match->scale = find_scale(match, above, child_counts);
        find_travellers(match, above, child_counts);
    }
    align_others(match, above, child_counts);
}
