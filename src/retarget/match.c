#include "retarget/match.h"

static const char *name_of(const sn_anatomy *body, sinew_bone bone) {
    return body->stance.skeleton->bones[bone].name;
}

/* ---- The user's pairs */

static sinew_bone find_bone(sn_load *load, const sn_anatomy *body, const char *file, const char *name,
                            const sn_place *place) {
    const sn_skeleton *skeleton = body->stance.skeleton;
    const sinew_bone bone = sn_find_bone(skeleton, name);
    if (bone == SINEW_NONE) {
        sn_report(load, SINEW_ERROR_NAME, place, "%s has no bone \"%.200s\"%s", file, name,
                  sn_did_you_mean(load, name, &skeleton->bone_names));
    }
    return bone;
}

typedef struct pair {
    sinew_bone ours, theirs; /* SINEW_NONE for "", which leaves ours alone */
} pair;

static const pair *read_pairs(const sn_match *match, const sn_match_request *request, sn_arena *arena) {
    sn_load *load = arena->load;
    const int32_t errors_before = load->error_count;
    pair *pairs = SN_NEW(arena, pair, request->retarget->count);
    for (int32_t i = 0; i < request->retarget->count; i++) {
        const sn_value *item = &request->retarget->items[i];
        pairs[i].ours = find_bone(load, match->ours, request->our_file, item->name, item->name_place);
        pairs[i].theirs = *item->text
                              ? find_bone(load, match->theirs, request->their_file, item->text, item->place)
                              : SINEW_NONE;
    }
    if (load->error_count > errors_before) {
        sn_give_up(load);
    }
    return pairs;
}

static bool is_in_spine_or_neck(int role) {
    return (role >= SN_SPINE && role < SN_CHEST) || (role >= SN_NECK && role < SN_HEAD);
}

static void set_role(sn_humanoid *human, int role, sinew_bone bone) {
    const bool is_hand = role < SN_ROOT && role % SN_SIDE_ROLES == SN_HAND;
    if (human->bones[role] != bone) {
        human->bones[role] = bone;
        human->bones[is_hand ? role - 1 : role] = bone;
    }
}

/* A bone that has a role gives it to its partner. */
static void share_roles(sn_match *match, const pair *pairs, int32_t count) {
    const sn_humanoid our_own = match->our_roles;
    const sn_humanoid their_own = match->their_roles;
    for (const pair *given = pairs; given < pairs + count; given++) {
        const int our_role = sn_role_of(&our_own, given->ours);
        if (given->theirs == SINEW_NONE || is_in_spine_or_neck(our_role)) {
            continue;
        }
        const int their_role = sn_role_of(&their_own, given->theirs);
        if (our_role != SINEW_NONE) {
            set_role(&match->their_roles, our_role, given->theirs);
        } else if (their_role != SINEW_NONE && our_own.bones[their_role] == SINEW_NONE) {
            set_role(&match->our_roles, their_role, given->ours);
        }
    }
    sn_complete_humanoid(match->ours, &match->our_roles);
    sn_complete_humanoid(match->theirs, &match->their_roles);
}

/* ---- Limbs without a partner */

static bool is_paired(const pair *pairs, int32_t count, sinew_bone ours) {
    for (int32_t i = 0; i < count; i++) {
        if (pairs[i].ours == ours) {
            return true;
        }
    }
    return false;
}

static const char *example_pairs(const sn_match *match, int limb, sn_arena *arena) {
    const char *text = "";
    for (int role = limb; role < limb + 3; role++) {
        const char *name = sn_role_name(arena, role % SN_SIDE_ROLES == SN_WRIST ? role + 1 : role);
        const sinew_bone ours = match->our_roles.bones[role];
        const sinew_bone theirs = match->their_roles.bones[role];
        text = sn_format(arena, "%s%s\"%.40s\": \"%.40s\"", text, role > limb ? ", " : "",
                         ours == SINEW_NONE ? sn_format(arena, "<our %s>", name) : name_of(match->ours, ours),
                         theirs == SINEW_NONE ? sn_format(arena, "<its %s>", name)
                                              : name_of(match->theirs, theirs));
    }
    return text;
}

/* With pairs of the user's, a limb that the model lacks may be meant, as may a creature of any shape. */
static void check_limbs(const sn_match *match, const sn_match_request *request, const pair *pairs,
                        sn_arena *arena) {
    static const char *const limb_names[] = {"left arm", "left leg", "right arm", "right leg"};
    sn_load *load = arena->load;
    const int32_t errors_before = load->error_count;
    const int32_t count = request->retarget->count;
    for (int i = 0; i < 4 && (count == 0 || match->is_humanoid); i++) {
        const int limb = sn_role(i / 2, i % 2 ? SN_THIGH : SN_UPPER_ARM);
        const bool we_have = sn_has_limb(&match->our_roles, limb);
        const bool they_have = sn_has_limb(&match->their_roles, limb);
        if ((we_have && they_have) ||
            (count > 0 && (we_have ? is_paired(pairs, count, match->our_roles.bones[limb]) : !they_have))) {
            continue;
        }
        sn_report(load, count > 0 && !we_have ? SINEW_WARNING : SINEW_ERROR_NAME, request->retarget->place,
                  "no %s was found in %s; map it from our bones to theirs, as in \"retarget\": {%s}",
                  limb_names[i], we_have ? request->their_file : request->our_file,
                  example_pairs(match, limb, arena));
    }
    if (count == 0 && !match->is_humanoid && load->error_count == errors_before) {
        sn_report(load, SINEW_ERROR_VALUE, request->retarget->place,
                  "%s is no humanoid that stands on two legs; map each of our bones to theirs, as in "
                  "\"retarget\": {%s}",
                  match->our_roles.is_upright ? request->their_file : request->our_file,
                  example_pairs(match, SN_THIGH, arena));
    }
    if (load->error_count > errors_before) {
        sn_give_up(load);
    }
}

/* ---- Who drives whom */

/* The bones that a humanoid has of the roles from `first` to `last`. */
static int list_chain(const sn_humanoid *human, int first, int last, sinew_bone *chain) {
    int count = 0;
    for (int role = first; role <= last; role++) {
        if (human->bones[role] != SINEW_NONE) {
            chain[count++] = human->bones[role];
        }
    }
    return count;
}

/* Spreads their chain evenly over ours, end to end. */
static void drive_chain(const sn_match *match, int first, int last) {
    sinew_bone ours[SN_MOST_SPINE + 2];
    sinew_bone theirs[SN_MOST_SPINE + 2];
    const int our_steps = list_chain(&match->our_roles, first, last, ours) - 1;
    const int their_steps = list_chain(&match->their_roles, first, last, theirs) - 1;
    for (int i = 1; i <= our_steps && their_steps >= 0; i++) {
        const int step = i * their_steps / our_steps;
        const int left_over = i * their_steps % our_steps;
        sn_drive *drive = &match->drives[ours[i]];
        drive->from = theirs[step];
        drive->toward = left_over ? theirs[step + 1] : SINEW_NONE;
        drive->share = (float)left_over / (float)our_steps;
    }
}

static void drive_by_roles(const sn_match *match) {
    for (int role = 0; role < SN_ROLE_COUNT; role++) {
        const sinew_bone bone = match->our_roles.bones[role];
        if (bone != SINEW_NONE && (role >= SN_ROOT || role % SN_SIDE_ROLES != SN_WRIST)) {
            match->drives[bone].role = role;
            match->drives[bone].from = match->their_roles.bones[role];
        }
    }
    drive_chain(match, SN_HIPS, SN_CHEST);
    drive_chain(match, SN_CHEST, SN_HEAD);
}

/* Tails, twist bones and the like. In a humanoid they must hang from bones that match too. */
static void drive_by_names(const sn_match *match) {
    const sn_skeleton *ours = match->ours->stance.skeleton;
    const sn_skeleton *theirs = match->theirs->stance.skeleton;
    for (sinew_bone bone = 0; bone < ours->bone_count; bone++) {
        const char *name = ours->bones[bone].name;
        const sinew_bone twin = name[0] == '#' ? SINEW_NONE : sn_names_find(&theirs->bone_names, name);
        sn_drive *drive = &match->drives[bone];
        if (twin == SINEW_NONE || drive->role != SINEW_NONE || !match->ours->stance.is_joint[bone]) {
            continue;
        }
        const sinew_bone parent = ours->parents[bone];
        if (!match->is_humanoid || (parent != SINEW_NONE && theirs->parents[twin] != SINEW_NONE &&
                                    match->drives[parent].from == theirs->parents[twin])) {
            drive->from = twin;
        }
    }
}

sn_match sn_match_bones(const sn_anatomy *ours, const sn_anatomy *theirs, const sn_match_request *request,
                        sn_arena *arena) {
    sn_match match = {.ours = ours,
                      .theirs = theirs,
                      .our_roles = sn_find_humanoid(ours),
                      .their_roles = sn_find_humanoid(theirs),
                      .drives = SN_NEW(arena, sn_drive, ours->count)};
    const pair *pairs = read_pairs(&match, request, arena);
    share_roles(&match, pairs, request->retarget->count);
    match.is_humanoid = match.our_roles.is_upright && match.their_roles.is_upright;
    check_limbs(&match, request, pairs, arena);

    for (sinew_bone bone = 0; bone < ours->count; bone++) {
        match.drives[bone] = (sn_drive){.from = SINEW_NONE,
                                        .toward = SINEW_NONE,
                                        .role = SINEW_NONE,
                                        .aim = SINEW_NONE,
                                        .their_aim = SINEW_NONE,
                                        .alignment = quat_identity(),
                                        .carrier = SINEW_NONE};
    }
    if (match.is_humanoid) {
        drive_by_roles(&match);
    }
    drive_by_names(&match);
    for (const pair *given = pairs; given < pairs + request->retarget->count; given++) {
        match.drives[given->ours].from = given->theirs;
        match.drives[given->ours].toward = SINEW_NONE;
    }
    sn_align(&match, arena);
    return match;
}
