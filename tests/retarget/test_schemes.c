#include <string.h>

#include "retarget/body.h"
#include "retarget/pairing.h"
#include "support/animating.h"
#include "support/tiny_gltf.h"

enum { MIXAMO, PLAIN_MIXAMO, UNREAL, NAMELESS };

/* clang-format off */
static const scheme schemes[] = {
    [MIXAMO] = {{"Left", "Right"},
     "hips=mixamorig:Hips; spine=mixamorig:Spine; spine2=mixamorig:Spine1; chest=mixamorig:Spine2;"
     "neck=mixamorig:Neck; head=mixamorig:Head; crown=mixamorig:HeadTop_End;"
     "shoulder=mixamorig:%Shoulder<chest; arm=mixamorig:%Arm; forearm=mixamorig:%ForeArm;"
     "hand=mixamorig:%Hand; index=mixamorig:%HandIndex1; index2=mixamorig:%HandIndex2;"
     "little=mixamorig:%HandPinky1<hand; thigh=mixamorig:%UpLeg<hips; shin=mixamorig:%Leg;"
     "foot=mixamorig:%Foot; toe=mixamorig:%ToeBase"},
    [PLAIN_MIXAMO] = {{"Left", "Right"},
     "hips=Hips; spine=LowerBack; spine2=Spine; chest=Spine1; neck=Neck; neck2=Neck1; head=Head;"
     "shoulder=%Shoulder<chest; arm=%Arm; forearm=%ForeArm; hand=%Hand; hand+=%FingerBase;"
     "hips+=%HipJoint<hips; thigh=%UpLeg; shin=%Leg; foot=%Foot; toe=%ToeBase"},
    [UNREAL] = {{"l", "r"},
     "root=root; root+=ik_foot_root; foot+=ik_foot_%; hand+=ik_hand_%<root; hips=pelvis<root; spine=spine_01;"
     "spine2=spine_02; spine3=spine_03; chest=spine_04; neck=neck_01; head=head; shoulder=clavicle_%<chest;"
     "arm=upperarm_%; biceps=upperarm_twist_01_%; arm+=upperarm_correctiveRoot_%<arm; forearm=lowerarm_%<arm;"
     "cuff=lowerarm_twist_01_%; cuff+=wrist_inner_%<forearm; hand=hand_%<forearm; hand++=index_metacarpal_%;"
     "index=index_01_%; index2=index_02_%; little=pinky_01_%<hand; thigh=thigh_%<hips; quad=thigh_twist_01_%;"
     "shin=calf_%<thigh; foot=foot_%; toe=ball_%"},
    [NAMELESS] = {{"1", "2"},
     "root=a; hips=b; spine=c; chest=d; neck=e; head=f; shoulder=g%<chest; arm=h%; forearm=i%; hand=j%;"
     "thigh=k%<hips; shin=m%; foot=n%; toe=o%"},
    /* Rigify, with its controls */
    {{"L", "R"},
     "root=root; hips=DEF-spine; spine=DEF-spine.001; chest=DEF-spine.002; neck=DEF-spine.004;"
     "head=DEF-spine.006; hips+=torso<root; hips++=hips; hips+++=ORG-spine; spine+=ORG-spine.001;"
     "chest+=ORG-spine.002; shoulder+=ORG-shoulder.%; shoulder=DEF-shoulder.%; arm+=upper_arm_fk.%<shoulder+;"
     "forearm+=forearm_fk.%; hand+=hand_fk.%; arm=DEF-upper_arm.%<shoulder+; biceps=DEF-upper_arm.%.001;"
     "forearm=DEF-forearm.%; cuff=DEF-forearm.%.001; hand=DEF-hand.%; hand++=DEF-palm.01.%;"
     "index=DEF-f_index.01.%; index2=DEF-f_index.02.%; little=DEF-f_pinky.01.%<hand;"
     "thigh+=thigh_parent.%<hips+++; thigh=DEF-thigh.%<hips+++; quad=DEF-thigh.%.001; shin=DEF-shin.%;"
     "foot=DEF-foot.%; toe=DEF-toe.%; foot+=foot_ik.%<root; pole=thigh_ik_target.%<root"},
    /* VRoid */
    {{"L", "R"},
     "root=Root; hips=J_Bip_C_Hips; spine=J_Bip_C_Spine; spine2=J_Bip_C_Chest; chest=J_Bip_C_UpperChest;"
     "neck=J_Bip_C_Neck; head=J_Bip_C_Head; shoulder=J_Bip_%_Shoulder<chest; arm=J_Bip_%_UpperArm;"
     "forearm=J_Bip_%_LowerArm; hand=J_Bip_%_Hand; index=J_Bip_%_Index1; index2=J_Bip_%_Index2;"
     "little=J_Bip_%_Little1<hand; thigh=J_Bip_%_UpperLeg<hips; quad=J_Sec_%_SkirtSide; shin=J_Bip_%_LowerLeg<thigh;"
     "foot=J_Bip_%_Foot; toe=J_Bip_%_ToeBase"},
    /* VRM and Unity */
    {{"left", "right"},
     "hips=hips; chest=chest; head=head; arm=%UpperArm<chest; forearm=%LowerArm; hand=%Hand;"
     "index=%IndexProximal; index2=%IndexIntermediate; little=%LittleProximal<hand; thigh=%UpperLeg<hips;"
     "shin=%LowerLeg; foot=%Foot; toe=%Toes"},
    /* 3ds Max */
    {{"L", "R"},
     "hips+=Bip01; hips=Bip01 Pelvis; spine=Bip01 Spine; chest=Bip01 Spine1; neck=Bip01 Neck; head=Bip01 Head;"
     "crown=Bip01 HeadNub; shoulder=Bip01 % Clavicle<neck; arm=Bip01 % UpperArm; forearm=Bip01 % Forearm;"
     "cuff=Bip01 % ForeTwist; hand=Bip01 % Hand<forearm; index=Bip01 % Finger1; index2=Bip01 % Finger11;"
     "little=Bip01 % Finger4<hand; thigh=Bip01 % Thigh<spine; shin=Bip01 % Calf; foot=Bip01 % Foot;"
     "toe=Bip01 % Toe0"},
    /* CMU's ASF */
    {{"l", "r"},
     "hips=root; spine=lowerback; spine2=upperback; chest=thorax; neck=lowerneck; neck2=upperneck; head=head;"
     "shoulder=%clavicle<chest; arm=%humerus; forearm=%radius; cuff=%wrist; hand=%hand; hips+=%hipjoint<hips;"
     "thigh=%femur; shin=%tibia; foot=%foot; toe=%toes"},
    /* Named by joints, as SMPL is */
    {{"L", "R"},
     "hips=Pelvis; spine=Spine1; chest=Spine2; neck=Neck; head=Head; shoulder=%_Collar<chest; arm=%_Shoulder;"
     "forearm=%_Elbow; hand=%_Wrist; thigh=%_Hip<hips; shin=%_Knee; foot=%_Ankle; toe=%_Foot"},
    /* Daz, with twist bones in its limbs */
    {{"l", "r"},
     "hips=hip; spine=abdomenLower; chest=chestUpper; neck=neckLower; head=head; shoulder=%Collar<chest;"
     "arm=%ShldrBend; biceps=%ShldrTwist; forearm=%ForearmBend; cuff=%ForearmTwist; hand=%Hand;"
     "hips+=pelvis<hips; thigh=%ThighBend; quad=%ThighTwist; shin=%Shin; foot=%Foot; toe=%Toe"},
    /* Numbered, with no toes */
    {{"L", "R"},
     "hips=torso_joint_1; chest=torso_joint_2; neck=neck_joint_1; head=neck_joint_2; arm=arm_joint_%_1<chest;"
     "forearm=arm_joint_%_2; hand=arm_joint_%_3; thigh=leg_joint_%_1<hips; shin=leg_joint_%_2; foot=leg_joint_%_3"},
};
/* clang-format on */

typedef struct trial {
    const scheme *our_names, *their_names;
    build ours, theirs;
    pairing pair;
} trial;

static trial open_trial(const scheme *our_names, build ours, const scheme *their_names, build theirs,
                        const char *retarget) {
    return (trial){our_names, their_names, ours, theirs,
                   open_pairing(write_body("ours.gltf", our_names, ours),
                                write_body("theirs.gltf", their_names, theirs), retarget)};
}

static point our_point(const trial *run, const char *place, int side) {
    const point at =
        joint_at(&run->pair.ours, bone_named(&run->pair.ours, name_at(run->our_names, place, side)));
    return point_scaled(turn_point(turn_euler(0, -run->ours.yaw, 0), at), 1 / run->ours.unit);
}

static point their_point(const trial *run, const char *place, int side) {
    const point at =
        joint_at(&run->pair.theirs, bone_named(&run->pair.theirs, name_at(run->their_names, place, side)));
    return point_scaled(turn_point(turn_euler(0, -run->theirs.yaw, 0), at), 1 / run->theirs.unit);
}

static bool both_have(const trial *run, const char *place) {
    return name_at(run->our_names, place, 0) && name_at(run->their_names, place, 0);
}

/* Where a wrist bone comes before the hand, the forearm ends there. */
static const char *end_of(const scheme *names, const char *place) {
    const char *cuff = name_at(names, "cuff", 0);
    return strcmp(place, "hand") == 0 && cuff && strstr(cuff, "wrist") ? "cuff" : place;
}

static void assert_limbs_alike(const trial *run, float seconds, double degrees) {
    static const char *const limbs[][2] = {
        {"arm", "forearm"}, {"forearm", "hand"}, {"thigh", "shin"}, {"shin", "foot"}, {"index", "index2"}};
    show_both(&run->pair, 0, seconds);
    for (size_t i = 0; i < 2 * SN_COUNT(limbs); i++) {
        const char *const *limb = limbs[i / 2];
        const int side = (int)i % 2;
        if (both_have(run, limb[1])) {
            const point ours = point_sub(our_point(run, end_of(run->our_names, limb[1]), side),
                                         our_point(run, limb[0], side));
            const point theirs = point_sub(their_point(run, end_of(run->their_names, limb[1]), side),
                                           their_point(run, limb[0], side));
            ck_assert_msg(point_degrees(ours, theirs) < degrees, "%s is %g degrees from %s at %g s",
                          name_at(run->our_names, limb[0], side), point_degrees(ours, theirs),
                          name_at(run->their_names, limb[0], side), seconds);
        }
    }
}

static point between_thighs(const trial *run, point (*point_at)(const trial *, const char *, int)) {
    return point_scaled(point_add(point_at(run, "thigh", 0), point_at(run, "thigh", 1)), 0.5);
}

static void assert_stands_and_travels(const trial *run) {
    show_both(&run->pair, 0, 0);
    for (int side = 0; side < 2; side++) {
        assert_point(our_point(run, "foot", side), ((point){side ? -0.1 : 0.1, 0.1 * run->ours.legs, 0}),
                     0.01);
    }
    assert_point(our_point(run, "head", 0), ((point){0, 0.7 + 0.9 * run->ours.legs, 0}), 0.01);
    show_both(&run->pair, 0, 1);
    assert_point(between_thighs(run, our_point),
                 point_scaled(between_thighs(run, their_point), run->ours.legs / run->theirs.legs), 0.01);
}

START_TEST(each_scheme_drives_and_is_driven_whatever_its_build) {
    uint64_t seed = 600 + (uint64_t)_i;
    for (int round = 0; round < 4; round++) {
        const scheme *other = &schemes[random_next(&seed) % SN_COUNT(schemes)];
        const build ours = random_build(&seed);
        const build theirs = random_build(&seed);
        trial run = round % 2 ? open_trial(other, ours, &schemes[_i], theirs, "true")
                              : open_trial(&schemes[_i], ours, other, theirs, "true");
        assert_limbs_alike(&run, 1, 0.3);
        assert_limbs_alike(&run, random_between(&seed, 0, 1), 0.5);
        assert_stands_and_travels(&run);
        close_pairing(&run.pair);
    }
}
END_TEST

/* Directions alone would not show a hand, a foot or a head that is twisted. */
START_TEST(palms_soles_and_the_head_face_as_theirs_do) {
    build ours = plain_build(1);
    ours.arm_droop = 50;
    ours.rests_askew = true;
    const scheme crowned = {{"l", "r"}, text("%s; crown=head_end<head", schemes[UNREAL].bones)};
    trial run = open_trial(&crowned, ours, &schemes[MIXAMO], plain_build(2), "true");
    show_both(&run.pair, 0, 1);
    static const char *const lines[][2] = {{"index", "little"}, {"hand", "index"}, {"foot", "toe"},
                                           {"head", "crown"},   {"chest", "neck"}, {"shoulder", "arm"}};
    for (size_t i = 0; i < 2 * SN_COUNT(lines); i++) {
        const char *const *line = lines[i / 2];
        const int side = (int)i % 2;
        assert_near(
            point_degrees(point_sub(our_point(&run, line[1], side), our_point(&run, line[0], side)),
                          point_sub(their_point(&run, line[1], side), their_point(&run, line[0], side))),
            0, 0.3);
    }
    close_pairing(&run.pair);
}
END_TEST

START_TEST(a_roots_travel_stays_on_the_root_to_scale) {
    build ours = plain_build(3);
    ours.legs = 0.5;
    trial run = open_trial(&schemes[NAMELESS], ours, &schemes[UNREAL], plain_build(4), "true");
    show_both(&run.pair, 0, 1);
    assert_point(our_point(&run, "root", 0), ((point){0, 0, 1}), 0.002);
    close_pairing(&run.pair);
}
END_TEST

START_TEST(motion_capture_that_rests_with_its_hips_at_the_origin_stands_on_the_floor) {
    build theirs = plain_build(5);
    theirs.has_skin = false;
    theirs.centred_hips = true;
    trial run = open_trial(&schemes[UNREAL], plain_build(6), &schemes[PLAIN_MIXAMO], theirs, "true");
    assert_stands_and_travels(&run);
    close_pairing(&run.pair);
}
END_TEST

START_TEST(steps_stay_steps) {
    build theirs = plain_build(7);
    theirs.moves_in_steps = true;
    trial run = open_trial(&schemes[UNREAL], plain_build(8), &schemes[MIXAMO], theirs, "true");
    assert_limbs_alike(&run, 0.999F, 0.5);
    assert_limbs_alike(&run, 1, 0.5);
    close_pairing(&run.pair);
}
END_TEST

START_TEST(bones_that_all_hang_from_the_root_stay_together) {
    const scheme flat = {
        {"L", "R"},
        "root=root; hips=hips; spine=spine<root; chest=chest<root; head=head<root; arm=upper_arm.%<root;"
        "forearm=forearm.%<root; hand=hand.%<root; thigh=thigh.%<root; shin=shin.%<root; foot=foot.%<root"};
    trial run = open_trial(&flat, plain_build(9), &schemes[MIXAMO], plain_build(10), "true");
    assert_limbs_alike(&run, 0.7F, 0.5);
    assert_near(point_distance(our_point(&run, "shin", 1), our_point(&run, "foot", 1)), 0.4, 0.003);
    assert_near(point_distance(our_point(&run, "chest", 0), our_point(&run, "arm", 0)), 0.25, 0.003);
    assert_stands_and_travels(&run);
    close_pairing(&run.pair);
}
END_TEST

/* ---- Pairs, and errors */

static const scheme odd_arm = {{"L", "R"},
                               "hips=hips; chest=chest; head=head; arm=upper_arm.%<chest; forearm=forearm.%; "
                               "hand=hand.%; thigh=thigh.%<hips;"
                               "shin=shin.%; foot=foot.%"};

/* Its left arm has names that say nothing. */
static const char *write_odd_body(const char *file) {
    static const char *const names[][2] = {
        {"upper_arm.L", "tentacle_01"}, {"forearm.L", "sucker_02"}, {"hand.L", "claw_3"}};
    const char *content = read_file(write_body(file, &odd_arm, plain_build(11)), NULL);
    for (size_t i = 0; i < SN_COUNT(names); i++) {
        const char *old = strstr(content, names[i][0]);
        content = text("%.*s%s%s", (int)(old - content), content, names[i][1], old + strlen(names[i][0]));
    }
    return write_text(file, content);
}

static load_report try_retarget(const char *model, const char *library, const char *retarget) {
    return try_animator(
        text("{'model': '%s', 'libraries': [{'file': '%s', 'prefix': 'x', 'retarget': %s}], 'rules': []}",
             model, library, retarget));
}

START_TEST(an_unmatched_limb_is_an_error_that_says_how_to_map_it) {
    const char *odd = write_odd_body("odd.gltf");
    const char *usual = write_body("usual.gltf", &schemes[UNREAL], plain_build(12));
    load_report report = try_retarget(usual, odd, "true");
    ck_assert(!report.loaded && report.errors == 1);
    assert_contains(
        report.messages,
        json("libraries[0].retarget: no left arm was found in odd.gltf; map it from our bones to theirs, as "
             "in "
             "'retarget': {'upperarm_l': '<its left upper arm>', 'lowerarm_l': '<its left forearm>', "));
    report = try_retarget(odd, usual, "true");
    ck_assert(!report.loaded);
    assert_contains(report.messages, json("{'<our left upper arm>': 'upperarm_l', "));
    ck_assert(!try_retarget(usual, odd, "{'head': 'head'}").loaded);
    ck_assert(try_retarget(usual, odd, "{'upperarm_l': ''}").loaded);
    report = try_retarget(odd, usual, "{'head': 'head'}");
    ck_assert(report.loaded && report.warnings == 1);
}
END_TEST

START_TEST(pairs_complete_the_match_either_way) {
    static const char *const odd_names[] = {"tentacle_01", "sucker_02", "claw_3"};
    static const char *const usual_names[] = {"LeftArm", "LeftForeArm", "LeftHand"};
    build drooping = plain_build(13);
    drooping.arm_droop = 45;
    const char *files[] = {write_odd_body("odd.gltf"),
                           write_body("usual.gltf", &schemes[PLAIN_MIXAMO], drooping)};
    const char *const *ours = _i ? usual_names : odd_names;
    const char *const *theirs = _i ? odd_names : usual_names;
    pairing pair = open_pairing(files[_i], files[!_i],
                                text("{'%s': '%s', '%s': '%s', '%s': '%s'}", ours[0], theirs[0], ours[1],
                                     theirs[1], ours[2], theirs[2]));
    show_both(&pair, 0, 0.6F);
    for (int i = 0; i < 2; i++) {
        assert_near(point_degrees(span_of(&pair.ours, bone_named(&pair.ours, ours[i]),
                                          bone_named(&pair.ours, ours[i + 1])),
                                  span_of(&pair.theirs, bone_named(&pair.theirs, theirs[i]),
                                          bone_named(&pair.theirs, theirs[i + 1]))),
                    0, 0.5);
    }
    close_pairing(&pair);
}
END_TEST

START_TEST(pairs_match_a_creature_that_is_no_humanoid) {
    const scheme our_names = {{"1", "2"},
                              "hips=a; arm=b%; forearm=c%; hand=d%; thigh=e<hips; shin=f; foot=g"};
    const scheme their_names = {
        {"1", "2"}, "hips=A; arm=B%; biceps=X%; forearm=C%; hand=D%; thigh=E<hips; shin=F; foot=G"};
    build ours = plain_build(14);
    ours.unit = 100;
    ours.legs = 0.5;
    ours.arm_droop = 30;
    ours.yaw = 180;
    trial run = open_trial(&our_names, ours, &their_names, plain_build(15),
                           "{'a': 'A', 'b1': 'B1', 'b2': 'B2', 'c1': 'C1', 'c2': 'C2', 'd1': 'D1', 'd2': "
                           "'D2', 'e': 'E', 'f': 'F', 'g': 'G'}");
    assert_limbs_alike(&run, 1, 0.3);
    assert_point(our_point(&run, "hips", 0), ((point){0, 0.5 + 0.75, 1}), 0.003);
    close_pairing(&run.pair);
    assert_contains(try_retarget("ours.gltf", "theirs.gltf", "true").messages,
                    "no left leg was found in ours.gltf");
}
END_TEST

START_TEST(bad_pairs_are_reported_together) {
    const char *model = write_body("usual.gltf", &schemes[UNREAL], plain_build(16));
    const load_report report = try_retarget(model, model, "{'pelvs': 'pelvis', 'head': 'haed'}");
    ck_assert_int_eq(report.errors, 2);
    assert_contains(report.messages, json("usual.gltf has no bone 'pelvs'; did you mean 'pelvis'?"));
    assert_contains(report.messages, json("did you mean 'head'?"));
    assert_contains(try_retarget(model, model, "3").messages, "true, false or an object");
    ck_assert(!try_retarget(model, model, "{'head': 3}").loaded);
    ck_assert(try_retarget(model, model, "false").loaded && try_retarget(model, model, "'TRUE'").loaded);
}
END_TEST

START_TEST(morphs_keep_their_keys_and_one_file_may_be_read_both_ways) {
    const actor doll = animate("'libraries': [{'file': 'doll.gltf', 'prefix': 'plain '},"
                               " {'file': 'doll.gltf', 'prefix': 'swapped ', 'retarget': {'hips': '', 'leg': "
                               "'hips'}}], 'controllers': {'c': {}},"
                               "'rules': [{'type': 'animation', 'clip': 'swapped Turn', 'time': 1}, {'type': "
                               "'animation', 'clip': 'swapped Smile', 'time': 0.5},"
                               " {'type': 'animation', 'clip': 'plain Turn', 'time': 1, 'weight': 'c'}]");
    show_with(doll, "c", 0);
    assert_near(morph_of(doll, SMILE), 0.5, 1e-6);
    assert_near(degrees_from_yaw(doll, "leg", 90), 0, 0.1);
    assert_near(degrees_from_yaw(doll, "hips", 0), 0, 0.1);
    show_with(doll, "c", 1);
    assert_near(degrees_from_yaw(doll, "hips", 90), 0, 0.1);
}
END_TEST

START_TEST(skeletons_without_size_or_beyond_a_float_give_an_error_or_finite_poses) {
    static const double units[] = {0, 1e-30, 1e-11, 1e11, 1e30};
    build odd = plain_build(17);
    odd.unit = units[_i / 2];
    const char *files[] = {write_body("odd.gltf", &schemes[MIXAMO], odd),
                           write_body("usual.gltf", &schemes[MIXAMO], plain_build(18))};
    for (int with_pairs = 0; with_pairs < 2; with_pairs++) {
        const char *retarget = with_pairs ? "{'mixamorig:Hips': 'mixamorig:Hips'}" : "true";
        const load_report report = try_retarget(files[_i % 2], files[!(_i % 2)], retarget);
        ck_assert(report.loaded == (report.errors == 0));
        if (report.loaded) {
            pairing pair = open_pairing(files[_i % 2], files[!(_i % 2)], retarget);
            show_both(&pair, 0, 0.5F);
            ck_assert(
                isfinite(point_length(joint_at(&pair.ours, bone_named(&pair.ours, "mixamorig:LeftHand")))));
            close_pairing(&pair);
        }
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_scheme_drives_and_is_driven_whatever_its_build, 0, SN_COUNT(schemes));
    tcase_add_test(tests, palms_soles_and_the_head_face_as_theirs_do);
    tcase_add_test(tests, a_roots_travel_stays_on_the_root_to_scale);
    tcase_add_test(tests, motion_capture_that_rests_with_its_hips_at_the_origin_stands_on_the_floor);
    tcase_add_test(tests, steps_stay_steps);
    tcase_add_test(tests, bones_that_all_hang_from_the_root_stay_together);
    tcase_add_test(tests, an_unmatched_limb_is_an_error_that_says_how_to_map_it);
    tcase_add_loop_test(tests, pairs_complete_the_match_either_way, 0, 2);
    tcase_add_test(tests, pairs_match_a_creature_that_is_no_humanoid);
    tcase_add_test(tests, bad_pairs_are_reported_together);
    tcase_add_test(tests, morphs_keep_their_keys_and_one_file_may_be_read_both_ways);
    tcase_add_loop_test(tests, skeletons_without_size_or_beyond_a_float_give_an_error_or_finite_poses, 0, 10);
}
