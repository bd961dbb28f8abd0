/* The rule `select`. */
#include "support/animating.h"

static actor choosing(const char *keys) {
    return animate_rules(text("{'type':'select','choice':'c',%s}", keys));
}

static const struct {
    const char *choice;
    double x;
} choices[] = {{"0", 10},   {"0.2499", 10}, {"0.25", 5}, {"0.4999", 5}, {"0.5", 4},
               {"0.75", 1}, {"1", 1},       {"-3", 10},  {"3e38", 1}};

START_TEST(each_clip_has_an_equal_part) {
    const actor doll = animate_rules(text(
        "{'type':'select','clips':['Ten','Five','All','Slide'],'time':0.1,'choice':%s}", choices[_i].choice));
    assert_near(x_of(doll, "hips"), choices[_i].x, 1e-6);
}
END_TEST

START_TEST(a_controller_from_0_picks_by_number) {
    for (int count = 2; count <= 40; count++) {
        const char *clips = "'Ten'";
        for (int i = 1; i < count; i++) {
            clips = text("%s,'%s'", clips, (const char *[]){"Ten", "Five", "All"}[i % 3]);
        }
        const actor doll = animate(text("'controllers':{'n':{'range':[0,%d]}},"
                                        "'rules':[{'type':'select','clips':[%s],'choice':'n'}]",
                                        count - 1, clips));
        for (int i = 0; i < count; i++) {
            show_with(doll, "n", (float)i);
            assert_near(x_of(doll, "hips"), ((const double[]){10, 5, 4}[i % 3]), 0);
        }
    }
}
END_TEST

START_TEST(time_is_a_fraction_of_each_clip) {
    const actor doll = choosing("'clips':['Slide','Turn'],'time':0.5");
    assert_near(x_of(doll, "hips"), 5, 0);
    show_with(doll, "c", 1);
    assert_near(x_of(doll, "hips"), 0, 0);
    assert_near(degrees_from_yaw(doll, "hips", 45), 0, 2e-3);
}
END_TEST

/* After 2.5 s of their time Slide, of 1 s, has looped twice and Turn, of 2 s, once. */
START_TEST(clocks_run_on_unchosen) {
    const actor doll = choosing(text("'clips':['Slide','Turn'],'speed':2,'loop':%s", _i ? "true" : "false"));
    sinew_update(doll.instance, 1.25F);
    assert_near(x_of(doll, "hips"), _i ? 5 : 10, 1e-6);
    show_with(doll, "c", 1);
    assert_near(degrees_from_yaw(doll, "hips", _i ? 22.5 : 90), 0, 2e-3);
}
END_TEST

/* Before the rule the hips are at x = 4, turned by 90 degrees and at scale 2, and the smile is 1. */
static const struct {
    const char *keys;
    double x, yaw, scale, smile;
} mixes[] = {
    {"'clips':['Ten']", 10, 0, 1, 1},
    {"'clips':['Ten','Five'],'weight':0.25", 5.5, 67.5, 1.75, 1},
    {"'clips':['Ten','Five'],'mode':'overlay','weight':2", 24, 90, 2, 1},
    {"'clips':['Ten','Five'],'bones':{'hips':0.5}", 7, 45, 1.5, 1},
    {"'clips':['Ten','Five'],'bones':['spine/']", 4, 90, 2, 1},
    {"'clips':['Ten','Five'],'channels':['rotation']", 4, 0, 2, 1},
    /* What only another of its clips changes is left alone. */
    {"'clips':['Ten','Turn'],'missing':'keep'", 10, 90, 2, 1},
    {"'clips':['Ten','Smile'],'time':0.25", 10, 0, 1, 1},
    {"'clips':['Smile','Ten'],'time':0.25", 4, 90, 2, 0.25},
    {"'clips':['Smile','Ten'],'time':0.25,'morphs':['blink']", 4, 90, 2, 1},
};

START_TEST(the_chosen_clip_mixes_as_an_animation_does) {
    const actor doll =
        animate_rules(text("{'type':'animation','clip':'All'},{'type':'select',%s}", mixes[_i].keys));
    assert_near(x_of(doll, "hips"), mixes[_i].x, 1e-6);
    assert_near(degrees_from_yaw(doll, "hips", mixes[_i].yaw), 0, 2e-3);
    assert_near(local_of(doll, "hips").scale[0], mixes[_i].scale, 1e-6);
    assert_near(morph_of(doll, SMILE), mixes[_i].smile, 1e-6);
}
END_TEST

static const struct {
    const char *keys, *message;
    int errors, warnings;
} faults[] = {
    {"'choice':0", "\"clips\" is missing", 1, 0},
    {"'clips':[]", "rules[0].clips: needs at least one clip", 1, 0},
    {"'clips':['Ten','Slied']", "rules[0].clips[1]: doll.gltf has no clip \"Slied\"; did you mean \"Slide\"?",
     1, 0},
    {"'clips':['Slide','Turn'],'time':0,'speed':2", "rules[0].speed: has no effect", 0, 1},
};

START_TEST(a_fault_is_named_once) {
    const load_report report =
        try_animator(text("{'model':'doll.gltf','rules':[{'type':'select',%s}]}", faults[_i].keys));
    assert_contains(report.messages, faults[_i].message);
    ck_assert_int_eq(report.errors, faults[_i].errors);
    ck_assert_int_eq(report.warnings, faults[_i].warnings);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_clip_has_an_equal_part, 0, SN_COUNT(choices));
    tcase_add_test(tests, a_controller_from_0_picks_by_number);
    tcase_add_test(tests, time_is_a_fraction_of_each_clip);
    tcase_add_loop_test(tests, clocks_run_on_unchosen, 0, 2);
    tcase_add_loop_test(tests, the_chosen_clip_mixes_as_an_animation_does, 0, SN_COUNT(mixes));
    tcase_add_loop_test(tests, a_fault_is_named_once, 0, SN_COUNT(faults));
}
