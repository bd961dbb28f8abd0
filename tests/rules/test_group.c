/* The rule `group`. animator/test_random_stacks.c has it among other rules, against a plain evaluator. */
#include "support/animating.h"

#define ALL "{'type':'animation','clip':'All'}"
#define TEN "{'type':'animation','clip':'Ten'}"
#define FIVE "{'type':'animation','clip':'Five'}"
#define ADD_FIVE "{'type':'animation','clip':'Five','mode':'overlay'}"
#define HALF_TEN "{'type':'animation','clip':'Ten','weight':0.5}"
#define SMILE_BY(value) "{'type':'morph','values':{'smile':" value "}}"

/* Before the group the hips are at x = 4, turned by 90 degrees and at scale 2, and the smile is 1. */
static const struct {
    const char *keys, *rules;
    double x, yaw, scale, smile;
} groups[] = {
    {"", "", 4, 90, 2, 1},
    {"'start':'rest',", "", 4, 90, 2, 1},
    {"", TEN "," ADD_FIVE, 15, 0, 1, 1},
    /* The weight is for the whole result. On each rule it would give 6. */
    {"'weight':0.5,", TEN "," FIVE, 4.5, 45, 1.5, 1},
    {"'weight':3,", TEN, 10, 0, 1, 1},
    {"'weight':0.25,'invert_weight':true,", ADD_FIVE, 7.75, 90, 2, 1},
    {"'enabled':false,", TEN, 4, 90, 2, 1},

    {"", HALF_TEN, 7, 45, 1.5, 1},
    {"'start':'rest',", HALF_TEN, 5, 0, 1, 0},
    {"'start':'rest','weight':0.5,", ADD_FIVE, 4.5, 45, 1.5, 0.5},
    {"'start':'masked','bones':['hips'],", HALF_TEN, 7, 45, 1.5, 1},
    {"'start':'rest','mode':'overlay','weight':2,", FIVE "," SMILE_BY("0.25"), 14, 90, 2, 1.5},
    {"'mode':'overlay','weight':0.5,", ADD_FIVE, 8.5, 135, 2.5, 1.5},

    {"'bones':{'hips':0.5},'weight':0.5,", TEN "," SMILE_BY("0"), 5.5, 67.5, 1.75, 1},
    {"'bones':['spine/'],", TEN, 4, 90, 2, 1},
    {"'channels':['rotation'],", TEN, 4, 0, 2, 1},
    {"'morphs':['smile'],", TEN "," SMILE_BY("0.25"), 4, 90, 2, 0.25},
    {"'morphs':['blink'],", SMILE_BY("0.25"), 4, 90, 2, 1},

    {"'crossfade':0,", TEN "," FIVE "," ADD_FIVE, 10, 0, 1, 1},
    {"'crossfade':0.125,", TEN "," FIVE "," ADD_FIVE, 8.75, 0, 1, 1},
    {"'crossfade':0.5,", TEN "," FIVE "," ADD_FIVE, 5, 0, 1, 1},
    {"'crossfade':0.75,", TEN "," FIVE "," ADD_FIVE, 7, 45, 1.5, 1},
    {"'crossfade':7,", TEN "," FIVE "," ADD_FIVE, 9, 90, 2, 1},
    {"'crossfade':-1,", TEN "," FIVE, 10, 0, 1, 1},
    {"'crossfade':0.5,", TEN, 10, 0, 1, 1},
    {"'crossfade':0.5,'weight':0.5,", TEN "," SMILE_BY("0"), 5.5, 67.5, 1.75, 0.75},
    {"'crossfade':0.25,", TEN ",{'type':'animation','clip':'Five','enabled':false}," FIVE, 7, 45, 1.5, 1},
    {"'crossfade':0.5,'start':'rest',", ADD_FIVE "," SMILE_BY("0.5"), 2.5, 0, 1, 0.25},

    {"'weight':0.5,", "{'type':'group','weight':0.5,'rules':[" TEN "]}," ADD_FIVE, 8, 67.5, 1.75, 1},
};

START_TEST(a_group_mixes_its_rules_in_as_one) {
    const actor doll =
        animate_rules(text(ALL ",{'type':'group',%s'rules':[%s]}", groups[_i].keys, groups[_i].rules));
    /* Nothing is left over from the evaluation before. */
    for (int again = 0; again < 2; again++) {
        assert_near(x_of(doll, "hips"), groups[_i].x, 1e-6);
        assert_near(degrees_from_yaw(doll, "hips", groups[_i].yaw), 0, 2e-3);
        assert_near(local_of(doll, "hips").scale[0], groups[_i].scale, 1e-6);
        assert_near(morph_of(doll, SMILE), groups[_i].smile, 1e-6);
        sinew_update(doll.instance, 0);
    }
}
END_TEST

/* The spine is to face +Z. It has to undo the 90 degrees of the hips only if the group sees them. */
START_TEST(a_masked_start_hides_the_other_bones) {
    const actor doll =
        animate_rules(text(ALL ",{'type':'group','start':'%s','bones':['spine'],"
                               "'rules':[{'type':'track_to','bones':['spine'],'goal':[0,1.5,1e7]}]}",
                           _i ? "masked" : "pose"));
    assert_near(degrees_from_yaw(doll, "spine", _i ? 0 : -90), 0, 2e-3);
    assert_near(degrees_from_yaw(doll, "hips", 90), 0, 2e-3);
}
END_TEST

/* A blend leaves its rotations short of length 1 when it starts a pose. */
START_TEST(a_blend_may_come_first) {
    const actor doll = animate_rules("{'type':'group','start':'rest','rules':[{'type':'blend','rules':[" ALL
                                     "," TEN "]},{'type':'animation','clip':'All','weight':0.5}]}");
    assert_near(degrees_from_yaw(doll, "hips", 67.5), 0, 2e-3);
}
END_TEST

START_TEST(links_read_the_pose_before_it_however_its_weight_is_written) {
    const actor doll = animate_rules(text(FIVE ",{'type':'group','weight':%s,'rules':[" TEN
                                               "," SMILE_BY("{'bone':'hips','component':'position_x'}") "]}",
                                          _i ? "'c'" : "1"));
    show_with(doll, "c", 1);
    assert_near(morph_of(doll, SMILE), 5, 0);
}
END_TEST

START_TEST(clocks_run_on_at_weight_0) {
    const actor doll =
        animate_rules("{'type':'group','weight':'c','rules':[{'type':'animation','clip':'Slide'}]}");
    sinew_update(doll.instance, 0.75F);
    assert_near(x_of(doll, "hips"), 0, 0);
    show_with(doll, "c", 1);
    assert_near(x_of(doll, "hips"), 7.5, 0);
}
END_TEST

START_TEST(detail_leaves_out_a_group_its_rules_and_fine_bones) {
    const actor doll = animate("'fine_bones':{'head':2},'rules':[{'type':'group','detail':1,'crossfade':0.5,"
                               "'rules':[" TEN ",{'type':'animation','clip':'Five','detail':3}]}]");
    static const double hips[] = {0, 5, 5, 7.5};
    static const double head[] = {0, 0, 5, 5};
    for (int detail = 3; detail >= 0; detail--) {
        sinew_set_detail(doll.instance, detail);
        sinew_update(doll.instance, 0);
        assert_near(x_of(doll, "hips"), hips[detail], 0);
        assert_near(x_of(doll, "head"), head[detail], 0);
    }
}
END_TEST

static const char *nested(int levels) {
    const char *rule = TEN;
    for (int level = 1; level < levels; level++) {
        rule = text("{'type':'group','weight':0.96875,'rules':[%s]}", rule);
    }
    return rule;
}

START_TEST(rules_nest_64_deep) {
    assert_near(x_of(animate_rules(nested(64)), "hips"), 10 * pow(0.96875, 63), 1e-5);
    const load_report report = try_animator(text("{'model':'doll.gltf','rules':[%s]}", nested(65)));
    ck_assert_int_eq(report.first.status, SINEW_ERROR_LIMIT);
    assert_contains(report.messages, "nesting");
}
END_TEST

START_TEST(faults_within_are_named_by_their_path) {
    const load_report report = try_animator(
        "{'model':'doll.gltf','rules':[{'type':'group'},{'type':'group','start':'rset','enabled':false,"
        "'rules':[" TEN ",{'type':'animation','clip':'Tne'}]}]}");
    ck_assert_int_eq(report.errors, 3);
    assert_contains(report.messages, "rules[0]: \"rules\" is missing");
    assert_contains(report.messages, "did you mean \"rest\"?");
    assert_contains(report.messages, "rules[1].rules[1].clip: doll.gltf has no clip \"Tne\"");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_group_mixes_its_rules_in_as_one, 0, SN_COUNT(groups));
    tcase_add_loop_test(tests, a_masked_start_hides_the_other_bones, 0, 2);
    tcase_add_test(tests, a_blend_may_come_first);
    tcase_add_loop_test(tests, links_read_the_pose_before_it_however_its_weight_is_written, 0, 2);
    tcase_add_test(tests, clocks_run_on_at_weight_0);
    tcase_add_test(tests, detail_leaves_out_a_group_its_rules_and_fine_bones);
    tcase_add_test(tests, rules_nest_64_deep);
    tcase_add_test(tests, faults_within_are_named_by_their_path);
}
