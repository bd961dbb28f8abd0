/* What `sinew import` writes, and the poses that come of it. */
#include <string.h>

#include "import/engine_files.h"

#define RADIANS_PER_DEGREE 0.017453292519943295

#define TARGET(name, link) "<target name='" name "'><link>" #link "</link></target>"
#define CONTROLLER(name, more) "<controller><name>" name "</name>" more "</controller>"
#define LINK(controller, more) "<link><controller>" #controller "</controller>" more "</link>"
#define POINT(x, y) "<point><coordinates x='" #x "' y='" #y "'/></point>"
#define CURVE(mode, points) "<curve><interpolation>" mode "</interpolation>" points "</curve>"
#define PLAY(move, more) "<ruleAnimation><moveName>" move "</moveName>" more "</ruleAnimation>"
#define AT_END "<moveTime>1</moveTime>"
#define AT_REST PLAY("slide", "")

/* Lifts L_Lamp by what a link gives. */
#define GAUGE(link)                                                                                          \
    "<ruleStateManipulator><bone>L_Lamp</bone><enablePosition>1</enablePosition>"                            \
    "<positionMaximum y='1'/>" TARGET("position", link) "</ruleStateManipulator>"

static const char *written(const char *name) {
    return read_file(temp_path(name), NULL);
}

static void import_quietly(const char *content) {
    const outcome run = import(content);
    ck_assert_str_eq(run.err, "");
    ck_assert_int_eq(run.status, 0);
}

static void import_with_warning(const char *content, const char *warning) {
    const outcome run = import(content);
    assert_contains(run.err, warning);
    ck_assert_msg(run.status == 0, "%s", run.err);
}

static void assert_at(const cJSON *update, const char *bone, double x, double y, double z) {
    const cJSON *numbers = member(member(update, "bones"), bone);
    assert_near(number_at(numbers, 0), x, 3e-4);
    assert_near(number_at(numbers, 1), y, 3e-4);
    assert_near(number_at(numbers, 2), z, 3e-4);
}

static double gauge(const char *steps) {
    return number_at(member(member(played(steps), "bones"), "L_Lamp"), 1);
}

static void assert_morphs(const cJSON *update, double smile, double frown) {
    const cJSON *weights = member(member(update, "morphs"), "base");
    assert_near(number_at(weights, 0), smile, 1e-5);
    assert_near(number_at(weights, 1), frown, 1e-5);
}

/* clang-format off */
START_TEST(writes_names_and_units_and_no_defaults) {
    write_robot(false);
    const outcome run = import(
        CONTROLLER("clock", "<clamp>false</clamp><locomotionAttribute>elapsedTime</locomotionAttribute>")
        CONTROLLER("speed", "<limits min='-2' max='6'/><value>1.5</value><frozen>no</frozen>")
        LINK(0, "<name>unchanged</name>")
        LINK(1, "<name>moving</name>" CURVE("linear", POINT(0.5, 1) POINT(0.25, 0)))
        PLAY("slide", "<name>go</name><blendFactor>1</blendFactor>"
             TARGET("moveTime", 0) TARGET("blendFactor", 1)));
    ck_assert_str_eq(output_of(run), "out.json\nout.glb\n");
    ck_assert_str_eq(
        written("out.json"),
        json("{\n  'version': 1,\n  'comment': 'From in.deanimator',\n  'model': 'out.glb',\n"
             "  'controllers': {\n"
             "    'clock': {'wrap': true, 'feed': 'time'},\n"
             "    'speed': {'range': [-2, 6], 'value': 1.5}\n  },\n"
             "  'links': {\n    'moving': {'controller': 'speed', 'curve': [[0, 0], [2, 1]]}\n  },\n"
             "  'rules': [\n"
             "    {'type': 'animation', 'name': 'go', 'clip': 'slide', 'time': 'clock', 'weight': 'moving'}\n"
             "  ]\n}\n"));
    assert_at(played("{'dt': 0.5}"), "hand", 0, 1, -1 - 0.75);
}
END_TEST

/* A quarter of the way along the chord from no turn to 120 degrees. */
START_TEST(follows_the_engine_between_far_keys) {
    write_robot(false);
    import_quietly(PLAY("turn", "<moveTime>0.25</moveTime>"));
    const double angle = 2 * atan2(0.25 * sin(60 * RADIANS_PER_DEGREE), 0.75 + 0.25 * 0.5);
    assert_at(played("{}"), "hand", -sin(angle), 1, -cos(angle));
}
END_TEST

/* The arm is put at z = the controller, and the link reads that from -1 to 3. */
static void import_link_from_z(const char *more) {
    write_robot(false);
    import_quietly(text(
        CONTROLLER("z", "<limits min='-4' max='4'/>") LINK(0, "")
        "<link><bone>arm</bone><boneLimits min='-1' max='3'/>%s</link>"
        "<ruleStateManipulator><bone>arm</bone><enablePosition>1</enablePosition>"
        "<positionMinimum z='-4'/><positionMaximum z='4'/>" TARGET("position", 0) "</ruleStateManipulator>"
        GAUGE(1), more));
}

START_TEST(keeps_the_sides_of_jumps_along_a_mirrored_axis) {
    static const double places[] = {-2, -1, -0.5, 0, 1, 2.5, 3, 4};
    static const struct {
        const char *link;
        double results[SN_COUNT(places)];
    } links[] = {
        {"", {0, 0, 0.125, 0.25, 0.5, 0.875, 1, 1}},
        {"<repeat>2</repeat>", {0, 0, 0.25, 0.5, 0, 0.75, 0, 0}},
        {CURVE("constant", POINT(0, 0.1) POINT(0.25, 0.5) POINT(1, 0.9)),
         {0.1, 0.1, 0.1, 0.5, 0.5, 0.5, 0.9, 0.9}},
        {CURVE("linear", POINT(0, 0) POINT(0.5, 0.5) POINT(0.5, 1)), {0, 0, 0.125, 0.25, 1, 1, 1, 1}},
    };
    import_link_from_z(links[_i].link);
    for (size_t i = 0; i < SN_COUNT(places); i++) {
        assert_near(gauge(text("{'set': {'z': %g}}", places[i])), links[_i].results[i], 1e-4);
    }
}
END_TEST

START_TEST(an_empty_range_gives_the_start_of_the_curve) {
    write_robot(false);
    import_quietly(
        CONTROLLER("stuck", "<limits min='7' max='5'/>")
        LINK(0, CURVE("linear", POINT(0, 0.25) POINT(1, 1))) GAUGE(0));
    assert_contains(written("out.json"), "[5, 5]");
    assert_near(gauge("{'set': {'stuck': 6}}"), 0.25, 1e-6);
}
END_TEST

START_TEST(gives_every_controller_and_link_its_own_name) {
    write_robot(false);
    import_with_warning(
        CONTROLLER("a", "") CONTROLLER("a", "") CONTROLLER("a_2", "") "<controller/>"
        LINK(1, "<name>a</name>" CURVE("linear", POINT(0, 0) POINT(1, 0.5))) GAUGE(0),
        "has the name of an earlier one, so it is called \"a_3\"");
    assert_near(gauge("{'set': {'a': 0.2, 'a_2': 0.4, 'a_3': 0.6, 'controller_3': 0.8}}"), 0.3, 1e-6);
}
END_TEST

START_TEST(feeds_what_a_locomotion_makes) {
    static const char *const feeds[][2] = {{"movingSpeed", "speed"}, {"relativeMovingSpeed", "signed_speed"},
        {"movingDirection", "direction"}, {"turningSpeed", "turning"}, {"stance", "stance"}, {"displacement", "distance"},
        {"relativeDisplacement", "signed_distance"}, {"timeTurnIP", "turn_in_place"}};
    write_robot(false);
    for (size_t i = 0; i < SN_COUNT(feeds); i++) {
        import_quietly(text(CONTROLLER("c", "<locomotionAttribute>%s</locomotionAttribute>"), feeds[i][0]));
        assert_contains(written("out.json"), json(text("'feed': '%s'", feeds[i][1])));
    }
}
END_TEST

START_TEST(knows_both_names_of_a_feed) {
    static const char *const feeds[][3] = {{"lookUpDown", "lookVertical", "look_y"},
                                           {"lookLeftRight", "lookHorizontal", "look_x"},
                                           {"bodyTiltOffset", "tiltOffset", "tilt_offset"},
                                           {"bodyTiltUpDown", "tiltVertical", "tilt_y"},
                                           {"bodyTiltLeftRight", "tiltHorizontal", "tilt_x"}};
    write_robot(false);
    for (size_t i = 0; i < SN_COUNT(feeds) * 2; i++) {
        import_quietly(text(CONTROLLER("c", "<locomotionAttribute>%s</locomotionAttribute>"),
                            feeds[i / 2][i % 2]));
        assert_contains(written("out.json"), json(text("'feed': '%s'", feeds[i / 2][2])));
    }
}
END_TEST

START_TEST(mirrors_each_vector_by_its_use) {
    write_robot(false);
    import_with_warning(
        CONTROLLER("v", "<vector x='1' y='2' z='3'/>") LINK(0, "")
        "<ruleBoneTransformator><bone>base</bone><inputSource>targetDirect</inputSource>"
        TARGET("translation", 0) TARGET("rotation", 0) TARGET("scaling", 0) "</ruleBoneTransformator>",
        "also serves as a rotation, which the new controller \"v_rotation\" takes");
    const cJSON *controllers = member(json_text(written("out.json")), "controllers");
    assert_near(number_at(member(member(controllers, "v"), "vector"), 2), -3, 0);
    assert_near(number_at(member(member(controllers, "v_rotation"), "rotation"), 2), -3 / RADIANS_PER_DEGREE,
                1e-4);
    assert_near(number_at(member(member(controllers, "v_scale"), "vector"), 2), 3, 0);
}
END_TEST

/* To the engine a rule that lists only bones takes all morphs too, and the reverse. */
START_TEST(keeps_what_an_empty_list_means) {
    static const struct {
        const char *rules;
        double z, smile, frown;
    } stacks[] = {
        {PLAY("slide", AT_END), -2, 1, 0.25},
        {PLAY("slide", AT_END "<bone>arm</bone>"), 0, 1, 0.25},
        {PLAY("slide", AT_END "<vertexPositionSet>frown</vertexPositionSet>"), -2, 0, 0.25},
        {PLAY("slide", AT_END "<enableVertexPositionSet>0</enableVertexPositionSet>"), -2, 0, 0},
        {PLAY("slide", AT_END) PLAY("turn", "<bone>arm</bone>"), -2, 0, 0},
        {"<vertexPositionSet>smile</vertexPositionSet>" PLAY("slide", AT_END), -2, 1, 0},
        {PLAY("slide", AT_END) "<ruleForeignState><bone>arm</bone><foreignVertexPositionSet>frown"
         "</foreignVertexPositionSet><scaleVertexPositionSet>2"
         "</scaleVertexPositionSet></ruleForeignState>",
         -2, 0.5, 0.5},
        {PLAY("slide", AT_END)
         "<ruleStateManipulator><vertexPositionSetMinimum>0.75</vertexPositionSetMinimum>"
         "</ruleStateManipulator>",
         -2, 0.75, 0.75},
        {PLAY("slide", AT_END) "<ruleLimit><maximumVertexPositionSet>0.5</maximumVertexPositionSet>"
         "<enableVertexPositionSetMax>true</enableVertexPositionSetMax></ruleLimit>",
         -2, 0.5, 0.25},
        {PLAY("slide", AT_END)
         "<ruleMirror><matchName first='smile' second='frown' type='first'/></ruleMirror>",
         -2, 0.25, 1},
        {PLAY("slide", AT_END) "<ruleLimit><bone>hand</bone><bone>arm</bone><enablePosMin y='true'/>"
         "<blendFactor>0.5</blendFactor><maximumVertexPositionSet>0.5</maximumVertexPositionSet>"
         "<enableVertexPositionSetMax>true</enableVertexPositionSetMax></ruleLimit>",
         -2, 0.75, 0.25},
    };
    write_robot(true);
    import_quietly(stacks[_i].rules);
    const cJSON *update = played("{}");
    assert_at(update, "base", 0, 0, stacks[_i].z);
    assert_morphs(update, stacks[_i].smile, stacks[_i].frown);
}
END_TEST

/* The hand goes first, to point up, and then the arm takes it along. Parents first, it would stay upright. */
START_TEST(takes_bones_in_the_order_of_their_list) {
    write_robot(false);
    import_quietly(
        CONTROLLER("goal", "<vector y='2' z='1'/>") LINK(0, "")
        "<ruleTrackTo><bone>hand</bone><bone>arm</bone><lockedAxis>x</lockedAxis>" TARGET("position", 0)
        "</ruleTrackTo>");
    assert_at(played("{}"), "finger", 0, 1 + 2 * sqrt(0.5), 0);
}
END_TEST

/* Each step reads the input bone anew. Only a change to its own offset shows in that. */
START_TEST(warns_if_steps_change_their_input_bone) {
    static const char rule[] =
        PLAY("turn", AT_END) "<ruleBoneTransformator><bone>hand</bone><bone>base</bone><cframe>%s</cframe>"
        "<targetBone>L_Lamp</targetBone><inputSource>boneState</inputSource><inputBone>%s</inputBone>"
        "</ruleBoneTransformator>";
    write_robot(false);
    import_with_warning(text(rule, "target", "hand"), "move \"hand\", which the rule reads");
    import_with_warning(text(rule, "component", "hand"), "move \"hand\", which the rule reads");
    import_quietly(text(rule, "component", "finger"));
}
END_TEST

/* "R_Lamp" has an L, so to the engine it is a left bone, and neither finds a partner. */
START_TEST(pairs_bones_as_the_engine_does) {
    write_robot(false);
    import_quietly(AT_REST "<ruleMirror><matchName first='L' second='R' type='middle'/></ruleMirror>");
    assert_at(played("{}"), "L_Lamp", -1, 0, 0);
    import_quietly(AT_REST "<ruleMirror><matchName first='L_' second='R_' type='first'/></ruleMirror>");
    assert_at(played("{}"), "L_Lamp", 1, 0, 0);
}
END_TEST

START_TEST(a_rule_that_is_left_out_keeps_its_place) {
    write_robot(false);
    import_with_warning(
        CONTROLLER("c", "") LINK(0, "") "<ruleGroup><applicationType>selection</applicationType>"
        TARGET("selection", 0) PLAY("swim", "") PLAY("slide", AT_END) "</ruleGroup>",
        "there is no move \"swim\", so the rule is left out");
    assert_at(played("{'set': {'c': 0.25}}"), "base", 0, 0, -0.5);
}
END_TEST

START_TEST(a_move_in_another_case_is_pointed_out) {
    write_robot(false);
    import_with_warning(PLAY("Slide", ""), "left out; did you mean \"slide\"? They differ in letter case");
}
END_TEST

START_TEST(what_is_missing_gives_the_rest_pose) {
    static const char *const rules[][2] = {
        {"<ruleAnimationSelect><move>swim</move><move>slide</move></ruleAnimationSelect>",
         "there is no move \"swim\""},
        {"<ruleSubAnimator><pathAnimator>gone</pathAnimator></ruleSubAnimator>", "there is no file \"gone\""},
        {"<ruleForeignState><foreignBone>tail</foreignBone></ruleForeignState>",
         "the rig has no bone \"tail\""},
        {"<ruleStateSnapshot><useLastState>0</useLastState><id>123456789</id></ruleStateSnapshot>", ""},
    };
    write_robot(true);
    import_with_warning(text(PLAY("slide", AT_END "<blendFactor>0.5</blendFactor>") "%s", rules[_i][0]),
                        rules[_i][1]);
    assert_at(played("{}"), "base", 0, 0, 0);
    assert_morphs(played("{}"), 0, 0);
}
END_TEST

START_TEST(writes_a_sub_animator_once_for_each_way_it_is_connected) {
    write_robot(false);
    write_animator("lift.deanimator",
        CONTROLLER("high", "<limits min='3' max='3'/>") LINK(0, "")
        "<ruleStateManipulator><bone>L_Lamp</bone><enablePosition>1</enablePosition><blendMode>overlay"
        "</blendMode><positionMinimum y='1'/><blendFactor>10</blendFactor>" TARGET("blendFactor", 0)
        "</ruleStateManipulator>");
    const char *start = "<ruleSubAnimator><pathAnimator>/lift.deanimator</pathAnimator>";
    const outcome run = import(text(
        CONTROLLER("a", "<limits min='0' max='8'/>") CONTROLLER("b", "")
        "%s<connection controller='0'>high</connection></ruleSubAnimator>"
        "%s<connection target='0' controller='1'/></ruleSubAnimator>%s</ruleSubAnimator>",
        start, start, start));
    ck_assert_str_eq(output_of(run), "out.json\nout.glb\nout.lift_2.json\nout.lift.json\n");
    assert_near(gauge("{'set': {'a': 2, 'b': 0.5}}"), 0.25 + 0.5 + 10, 1e-5);
}
END_TEST

/* At a weight of a half the engine works on a copy of the pose, but its links read the original. */
START_TEST(a_sub_animators_links_read_the_main_pose) {
    write_robot(false);
    write_animator("inner.deanimator",
        "<link><bone>base</bone><boneLimits min='-2' max='2'/></link>" PLAY("slide", AT_END) GAUGE(0));
    import_quietly("<ruleSubAnimator><pathAnimator>inner.deanimator</pathAnimator></ruleSubAnimator>");
    assert_near(gauge("{}"), 1, 1e-5);
    import_quietly(AT_REST "<ruleSubAnimator><pathAnimator>inner.deanimator</pathAnimator><blendFactor>0.5"
                   "</blendFactor></ruleSubAnimator>");
    assert_near(gauge("{}"), 0.25, 1e-5);
}
END_TEST

START_TEST(inverts_a_sub_animators_weight_from_a_bone) {
    write_robot(false);
    write_animator("inner.deanimator", PLAY("slide", AT_END));
    import_quietly(AT_REST
        "<link><bone>arm</bone><boneLimits min='-1' max='3'/></link><ruleSubAnimator><pathAnimator>"
        "inner.deanimator</pathAnimator><invertBlendFactor>1</invertBlendFactor>" TARGET("blendFactor", 0)
        "</ruleSubAnimator>");
    assert_at(played("{}"), "base", 0, 0, -1.5);
}
END_TEST

START_TEST(takes_ik_limits_from_the_rig) {
    write_robot(false);
    write_text("robot.derig",
               "<rig><bone name='base'/><bone name='arm'><parent>base</parent><ikX><locked>1</locked></ikX>"
               "<ikY><lower>1</lower><upper>0</upper><locked>1</locked></ikY><ikZ><lower>0</lower><upper>30"
               "</upper></ikZ></bone>"
               "<bone name='hand'><parent>arm</parent><position y='1'/></bone></rig>");
    for (int x = -1; x <= 1; x += 2) {
        import_quietly(
            text("<ruleInverseKinematic><bone>hand</bone><bone>arm</bone><position x='%d' y='0.1'/>"
                 "</ruleInverseKinematic>",
                 x));
        assert_at(played("{}"), "hand", x > 0 ? 0.5 : 0, x > 0 ? sqrt(0.75) : 1, 0);
    }
}
END_TEST

START_TEST(measures_a_ball_joint_from_the_middle_of_its_ranges) {
    write_robot(false);
    write_text("robot.derig",
               "<rig><bone name='base'/><bone name='arm'><parent>base</parent>"
               "<ikX><lower>10</lower><upper>50</upper></ikX><ikZ><lower>0</lower><upper>30</upper></ikZ></bone>"
               "<bone name='hand'><parent>arm</parent><position y='1'/></bone></rig>");
    import_quietly("<ruleInverseKinematic><bone>hand</bone><bone>arm</bone></ruleInverseKinematic>");
    assert_contains(written("out.json"), json("'x': [-20, 20], 'z': [-15, 15], 'center': [30, 0, -15]"));
}
END_TEST

START_TEST(a_bone_may_be_called_model) {
    write_robot(false);
    write_text(
        "robot.derig",
        "<rig><bone name='base'/><bone name='arm'/><bone name='model'><rotation y='90'/></bone></rig>");
    import_quietly(AT_REST "<ruleBoneTransformator><bone>base</bone><enablePosition>1</enablePosition>"
                   "<minimumTranslation z='1'/></ruleBoneTransformator>");
    assert_at(played("{}"), "base", 0, 0, -1);
}
END_TEST

START_TEST(warns_of_a_first_rule_that_builds_on_the_last_pose) {
    static const char *const builders[] = {
        PLAY("slide", "<blendFactor>0.5</blendFactor>"), PLAY("slide", "<blendMode>overlay</blendMode>"),
        CONTROLLER("c", "") LINK(0, "") PLAY("slide", TARGET("blendFactor", 0)), "<ruleBoneTransformator/>"};
    write_robot(false);
    for (size_t i = 0; i < SN_COUNT(builders); i++) {
        import_with_warning(text(PLAY("slide", "<enabled>0</enabled>") "%s", builders[i]),
                            "with no rule under it");
        import_quietly(text(AT_REST "%s", builders[i]));
        import_quietly(text("<ruleStateSnapshot/>%s", builders[i]));
    }
}
END_TEST

START_TEST(names_what_it_cannot_carry_over) {
    static const char *const slips[][2] = {
        {"<ruleWobble/>", "in.deanimator:2:1: warning: <ruleWobble> means nothing in <animator>"},
        {PLAY("slide", "<speed>2</speed>"), "<speed> means nothing in <ruleAnimation>"},
        {PLAY("slide", "<bone>hnad</bone>"), "the rig has no bone \"hnad\"; did you mean \"hand\"?"},
        {"<bone>base</bone>" PLAY("slide", "<bone>arm</bone>"), "own list lacks the bone \"arm\""},
        {PLAY("slide", "<blendFactor>1.5</blendFactor>"), "the blend factor reaches 1.5"},
        {PLAY("slide", TARGET("moveTime", 3)), "there is no link 3"},
        {LINK(2, ""), "there is no controller 2"},
        {"<link><mapping x='0' y='1'/></link>", "no longer reads <mapping>"},
        {"<link><vertexPositionSet>smile</vertexPositionSet></link>",
         "the engine ignores a link from a vertex"},
        {"<animation>gone.deanim</animation>", "there is no file \"gone.deanim\", so its moves are left out"},
        {"<ruleInverseKinematic><bone>hand</bone><bone>L_Lamp</bone></ruleInverseKinematic>",
         "not the two ends of a chain"},
        {"<ruleTrackTo><trackAxis>negY</trackAxis></ruleTrackTo>", "its track axis is its up axis"},
        {"<ruleLimit><cframe>target</cframe><enablePosMin x='true'/></ruleLimit>",
         "its target bone is missing"},
        {"<ruleBoneTransformator><useAxis>1</useAxis><axis/></ruleBoneTransformator>",
         "the axis has no length"},
    };
    write_robot(true);
    import_with_warning(slips[_i][0], slips[_i][1]);
    ck_assert_str_eq(SINEW("check", "out.json").err, "");
}
END_TEST

START_TEST(takes_each_rule_with_all_its_defaults) {
    static const char *const rules[] = {
        "Animation", "AnimationDifference", "AnimationSelect", "BoneTransformator", "StateManipulator",
        "StateSnapshot", "ForeignState", "Group", "SubAnimator", "TrackTo", "Limit", "Mirror",
        "InverseKinematic"};
    write_robot(_i == 1);
    for (size_t i = 0; i < SN_COUNT(rules); i++) {
        const outcome run = import(text("<rule%s/>", rules[i]));
        ck_assert_msg(run.status == 0 && !strstr(run.err, "out.json") && !strstr(run.err, "means nothing"),
                      "%s", run.err);
        ck_assert_int_eq(cJSON_GetArraySize(member(json_text(written("out.json")), "rules")), 1);
    }
}
END_TEST
/* clang-format on */

void add_tests(TCase *tests) {
    tcase_add_test(tests, writes_names_and_units_and_no_defaults);
    tcase_add_test(tests, follows_the_engine_between_far_keys);
    tcase_add_loop_test(tests, keeps_the_sides_of_jumps_along_a_mirrored_axis, 0, 4);
    tcase_add_test(tests, an_empty_range_gives_the_start_of_the_curve);
    tcase_add_test(tests, gives_every_controller_and_link_its_own_name);
    tcase_add_test(tests, feeds_what_a_locomotion_makes);
    tcase_add_test(tests, knows_both_names_of_a_feed);
    tcase_add_test(tests, mirrors_each_vector_by_its_use);
    tcase_add_loop_test(tests, keeps_what_an_empty_list_means, 0, 11);
    tcase_add_test(tests, takes_bones_in_the_order_of_their_list);
    tcase_add_test(tests, warns_if_steps_change_their_input_bone);
    tcase_add_test(tests, pairs_bones_as_the_engine_does);
    tcase_add_test(tests, a_rule_that_is_left_out_keeps_its_place);
    tcase_add_loop_test(tests, what_is_missing_gives_the_rest_pose, 0, 4);
    tcase_add_test(tests, a_move_in_another_case_is_pointed_out);
    tcase_add_test(tests, writes_a_sub_animator_once_for_each_way_it_is_connected);
    tcase_add_test(tests, a_sub_animators_links_read_the_main_pose);
    tcase_add_test(tests, inverts_a_sub_animators_weight_from_a_bone);
    tcase_add_test(tests, takes_ik_limits_from_the_rig);
    tcase_add_test(tests, measures_a_ball_joint_from_the_middle_of_its_ranges);
    tcase_add_test(tests, a_bone_may_be_called_model);
    tcase_add_test(tests, warns_of_a_first_rule_that_builds_on_the_last_pose);
    tcase_add_loop_test(tests, names_what_it_cannot_carry_over, 0, 14);
    tcase_add_loop_test(tests, takes_each_rule_with_all_its_defaults, 0, 2);
}
