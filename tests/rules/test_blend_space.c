/* The rule `blend_space`. Walk, Run and Long each move a bone of their own from 0 to 1, so that bone's x is
 * the clip's weight times how far through it is. */
#include "support/playing.h"

#define WALK_RUN "'points':[{'at':0,'clip':'Walk','stride':1},{'at':1,'clip':'Run','stride':3}]"

/* Run starts on the other foot, and Long has two strides. */
static actor space(const char *keys) {
    const actor doll = play_with(
        text("'clips':{'Walk':{'events':[{'name':'l','time':0.1},{'name':'r','time':0.5}]},"
             "'Run':{'events':[{'name':'r','time':0.15},{'name':'l','time':0.45}]},"
             "'Long':{'events':[{'name':'l','time':0},{'name':'r','time':0.5},{'name':'l','time':1},{'name':'"
             "r','time':1.5}]}},"
             "'controllers':{'x':{'range':[-9,9],'value':0.5},'y':{'range':[-9,9]},'t':{'wrap':true}},"
             "'rules':[{'type':'blend_space','x':'x',%s}]",
             keys));
    return doll;
}

static float x_at(actor doll, float x, float y) {
    set(doll, "x", x);
    show_with(doll, "y", y);
    return x_of(doll, "hips");
}

START_TEST(a_line_blends_its_neighbours) {
    const actor doll =
        space("'points':[{'at':4,'clip':'Minus'},{'at':-1,'clip':'Five'},{'at':[2],'clip':'Ten'}]");
    static const float expected[][2] = {{-5, 5}, {-1, 5}, {0.5F, 7.5F}, {2, 10}, {3, 3}, {4, -4}, {9, -4}};
    for (size_t i = 0; i < SN_COUNT(expected); i++) {
        assert_near(x_at(doll, expected[i][0], 0), expected[i][1], 1e-5);
    }
}
END_TEST

START_TEST(a_plane_blends_a_triangle_or_its_nearest_edge) {
    const actor doll = space("'y':'y','points':[{'at':[0,0],'clip':'Five'},{'at':[2,0],'clip':'Ten'},{'at':["
                             "0,2],'clip':'Minus'}]");
    static const float expected[][3] = {{0, 0, 5}, {0.5F, 0.5F, 4}, {1, -7, 7.5F}, {3, 3, 3}, {-1, 5, -4}};
    for (size_t i = 0; i < SN_COUNT(expected); i++) {
        assert_near(x_at(doll, expected[i][0], expected[i][1]), expected[i][2], 1e-5);
    }
}
END_TEST

START_TEST(rotations_blend_by_slerp) {
    const actor doll = space("'points':[{'at':0,'clip':'Zero'},{'at':1,'clip':'All'}]");
    x_at(doll, 0.25F, 0);
    assert_near(degrees_from_yaw(doll, "hips", 22.5), 0, 2e-3);
    assert_near(morph_of(doll, SMILE), 0.25, 1e-6);
}
END_TEST

START_TEST(additive_points_add_to_the_pose_so_far) {
    const actor doll =
        play_with("'rules':[{'type':'animation','clip':'Five'},{'type':'blend_space','x':0.25,'points':[{'at'"
                  ":0,'rules':[]},"
                  "{'at':1,'rules':[{'type':'difference','clip':'Minus','reference':'Zero'}]}]}]");
    sinew_update(doll.instance, 0);
    assert_near(x_of(doll, "hips"), 4, 1e-6);
}
END_TEST

static const char *const halves[] = {WALK_RUN, "'points':[{'at':0,'rules':[{'type':'animation','clip':'Walk'}"
                                               "]},{'at':1,'rules':[{'type':'blend_space','x':7,"
                                               "'points':[{'at':0,'clip':'Long'},{'at':1,'clip':'Run'}]}]}]"};

/* The period is 0.8 s. */
START_TEST(a_walk_and_a_run_stay_in_step) {
    const actor doll = space(halves[_i]);
    for (int frame = 1; frame <= 640; frame++) {
        sinew_update(doll.instance, 1.0F / 64);
        const double gap = fabs(2 * x_of(doll, "spine") - fmod(frame / 64.0 / 0.8, 1));
        assert_near(x_of(doll, "spine"), x_of(doll, "head"), 1e-6);
        assert_near(fmin(gap, 1 - gap), 0, 1e-5);
    }
}
END_TEST

START_TEST(a_change_of_weights_keeps_the_phase) {
    const actor doll = space(WALK_RUN);
    set(doll, "x", 0);
    sinew_update(doll.instance, 0.25F);
    set(doll, "x", 1);
    sinew_update(doll.instance, 0.15F);
    assert_near(x_of(doll, "head"), 0.5, 1e-6);
}
END_TEST

/* The segments take 0.35 s from left to right and 0.45 s back. Walk starts 1/6 of the second before its mark.
 */
START_TEST(marks_are_reached_together_and_fire_once) {
    const actor doll = space("'sync':['l','r']," WALK_RUN);
    sinew_update(doll.instance, 0);
    assert_near(x_of(doll, "spine"), 0, 1e-6);
    ck_assert_str_eq(events_after(doll, 0.075F), "l ");
    for (int cycle = 0; cycle < 3; cycle++) {
        assert_near(2 * x_of(doll, "spine"), 0.1, 1e-5);
        assert_near(2 * x_of(doll, "head"), 0.45 / 0.6, 1e-5);
        sinew_update(doll.instance, 0.35F);
        ck_assert_str_eq(event_details(doll), "r:Walk:0.5 ");
        assert_near(2 * x_of(doll, "spine"), 0.5, 1e-5);
        assert_near(2 * x_of(doll, "head"), 0.15 / 0.6, 1e-5);
        ck_assert_str_eq(events_after(doll, 0.45F), "l ");
    }
    set(doll, "x", 0.75F);
    sinew_update(doll.instance, 0.35F);
    ck_assert_str_eq(event_details(doll), "r:Run:0.75 ");
}
END_TEST

static const char *const listings[] = {"'sync':['a','c','b']," WALK_RUN, "'sync':['c','b','a']," WALK_RUN,
                                       "'sync':['a','b','c'],'points':[{'at':0,'rules':[{'type':'blend_space'"
                                       ",'x':0.5,'sync':['b','a','c']," WALK_RUN "}]}]"};

/* From a to b takes the mean of 0.5 s and 0.1 s. */
START_TEST(marks_may_be_listed_in_any_order) {
    const actor doll = play_with(text(
        "'clips':{'Walk':{'events':[{'name':'a','time':0},{'name':'b','time':0.5},{'name':'c','time':0.7}]},"
        "'Run':{'events':[{'name':'a','time':0},{'name':'b','time':0.1},{'name':'c','time':0.4}]}},"
        "'rules':[{'type':'blend_space','x':0.5,%s}]",
        listings[_i]));
    ck_assert_str_eq(events_after(doll, 0.3F), "a b ");
    assert_near(2 * x_of(doll, "spine"), 0.5, 1e-5);
    assert_near(2 * x_of(doll, "head"), 0.1 / 0.6, 1e-5);
}
END_TEST

START_TEST(a_clip_alone_plays_as_it_is) {
    static const char *const bones[] = {"spine", "leg", "hips"};
    static const double slopes[] = {1, 0.5, 10};
    const actor doll = space(
        "'sync':['l','r'],'points':[{'at':0,'clip':'Walk'},{'at':1,'clip':'Long'},{'at':2,'clip':'Slide'}]");
    x_at(doll, (float)_i, 0);
    /* Long starts with the others, 1/6 of a segment before a left foot. */
    const double start = _i == 1 ? 11.0 / 12 : 0;
    for (int frame = 1; frame < 40; frame++) {
        sinew_update(doll.instance, 0.11F);
        assert_near(x_of(doll, bones[_i]), fmod(start + frame * 0.11, _i == 1 ? 2 : 1) * slopes[_i], 1e-4);
    }
}
END_TEST

START_TEST(the_weights_never_drop_or_double_a_step) {
    const actor doll = space(
        "'sync':['l','r'],'points':[{'at':0,'clip':'Walk'},{'at':1,'clip':'Run'},{'at':2,'clip':'Long'}]");
    uint64_t seed = 5;
    int steps = 0;
    for (int frame = 0; frame < 2000; frame++) {
        set(doll, "x", random_between(&seed, 0, 2));
        sinew_update(doll.instance, random_between(&seed, 0, 0.2F));
        sinew_event event;
        for (int32_t i = 0; sinew_get_event(doll.instance, i, &event); i++) {
            ck_assert_int_eq(event.name[0], "lr"[steps++ % 2]);
        }
    }
    ck_assert_int_gt(steps, 400);
}
END_TEST

START_TEST(a_distance_moves_it_over_the_mean_stride) {
    const actor doll = space("'distance':'t'," WALK_RUN);
    show_with(doll, "t", 0.7F);
    sinew_update(doll.instance, 5);
    assert_near(x_of(doll, "spine"), 0, 0);
    advance(doll, "t", 4.5F);
    ck_assert_str_eq(events_after(doll, 0), "l r l r l ");
    assert_near(2 * x_of(doll, "spine"), 0.25, 1e-6);
    advance(doll, "t", -1);
    ck_assert_str_eq(events_after(doll, 0), "l ");
    assert_near(2 * x_of(doll, "head"), 0.75, 1e-6);
}
END_TEST

START_TEST(root_motion_gives_the_strides) {
    const actor doll =
        play_with("'root_motion':{'bone':'hips'},'controllers':{'d':{}},'rules':[{'type':'blend_space',"
                  "'x':0.25,'distance':'d','points':[{'at':0,'clip':'Zero'},{'at':1,'clip':'Ahead'}]}]");
    advance(doll, "d", 7.3F);
    sinew_update(doll.instance, 0);
    assert_near(sinew_root_motion(doll.instance).move[2], 7.3, 1e-5);
}
END_TEST

START_TEST(a_time_says_where_the_phase_is) {
    const actor doll = space("'time':'t'," WALK_RUN);
    show_with(doll, "t", 0.4F);
    assert_near(2 * x_of(doll, "head"), 0.4, 1e-6);
    ck_assert_str_eq(event_names(doll), "");
    advance(doll, "t", 0.8F);
    ck_assert_str_eq(events_after(doll, 0), "r l ");
}
END_TEST

START_TEST(a_point_may_keep_its_own_clock) {
    const actor doll =
        space("'speed':2,'points':[{'at':0,'clip':'Long','sync':false},{'at':1,'clip':'Walk'}]");
    sinew_update(doll.instance, 0.25F);
    assert_near(2 * x_of(doll, "leg"), 0.125, 1e-6);
    assert_near(2 * x_of(doll, "spine"), 0.5, 1e-6);
    ck_assert_str_eq(event_details(doll), "l:Long:0.5 l:Walk:0.5 r:Walk:0.5 ");
}
END_TEST

START_TEST(it_may_play_once_or_start_at_an_instances_phase) {
    const actor once = space("'loop':false," WALK_RUN);
    sinew_update(once.instance, 5);
    assert_near(2 * x_of(once, "head"), 1, 1e-6);
    const actor late = another_actor(space(WALK_RUN), &(sinew_instance_options){.phase = 0.75F});
    sinew_update(late.instance, 0);
    assert_near(2 * x_of(late, "head"), 0.75, 1e-6);
}
END_TEST

static const char *const faults[][2] = {
    {"'points':[]", "needs at least one point"},
    {"'points':[{'at':0}]", "points[0]: a point needs a \"clip\" or \"rules\""},
    {"'points':[{'at':0,'clip':'Ten','rules':[]}]", "cannot have this too"},
    {"'points':[{'at':0,'clip':'Tne'}]", "did you mean \"Ten\"?"},
    {"'points':[3]", "expected an object"},
    {"'points':[{'at':[0,1],'clip':'Ten'}]", "has no \"y\""},
    {"'y':0,'points':[{'at':0,'clip':'Ten'}]", "this needs [x, y]"},
    {"'points':[{'at':1,'clip':'Ten'},{'at':0,'clip':'Ten'},{'at':1,'clip':'Five'}]",
     "points[2].at: points[0] is there too"},
    {"'y':{'morph':'smile'},'points':[{'at':[0,0],'clip':'Ten'}]", "\"y\" cannot come from"},
    {"'time':0,'distance':'d','points':[{'at':0,'clip':'Slide'}]", "it has a \"time\""},
    {"'distance':'d','points':[{'at':0,'clip':'Slide'}]", "no point has a \"stride\""},
    {"'distance':'e','points':[{'at':0,'clip':'Slide','stride':1}]", "there is no controller \"e\""},
    {"'sync':['left','rihgt'],'points':[{'at':0,'clip':'Slide'}]", "did you mean \"right\"?"},
    {"'sync':['left','left'],'points':[{'at':0,'clip':'Slide'}]", "is repeated"},
    {"'sync':['left','right'],'points':[{'at':0,'clip':'Turn'}]",
     "has \"left\" at 1 s where \"right\" is due"},
    {"'sync':'left','loop':false,'points':[{'at':0,'clip':'Slide'}]", "only clips that loop"},
    {"'sync':'left','points':[{'at':0,'rules':[{'type':'blend_space','x':0,'sync':'right','points':[{'at':0,'"
     "clip':'Slide'}]}]}]",
     "lines up other events"}};

START_TEST(a_fault_is_named_once) {
    const load_report report = try_animator(text(
        "{'model':'doll.gltf','controllers':{'d':{}},'clips':{'Turn':{'events':[{'name':'left','time':1}]},"
        "'Slide':{'events':[{'name':'left','time':0},{'name':'right','time':0.5}]}},"
        "'rules':[{'type':'blend_space','x':0,%s}]}",
        faults[_i][0]));
    assert_contains(report.messages, faults[_i][1]);
    ck_assert_msg(report.errors == 1 && report.warnings == 0, "%s", report.messages);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_line_blends_its_neighbours);
    tcase_add_test(tests, a_plane_blends_a_triangle_or_its_nearest_edge);
    tcase_add_test(tests, rotations_blend_by_slerp);
    tcase_add_test(tests, additive_points_add_to_the_pose_so_far);
    tcase_add_loop_test(tests, a_walk_and_a_run_stay_in_step, 0, SN_COUNT(halves));
    tcase_add_test(tests, a_change_of_weights_keeps_the_phase);
    tcase_add_test(tests, marks_are_reached_together_and_fire_once);
    tcase_add_loop_test(tests, marks_may_be_listed_in_any_order, 0, SN_COUNT(listings));
    tcase_add_loop_test(tests, a_clip_alone_plays_as_it_is, 0, 3);
    tcase_add_test(tests, the_weights_never_drop_or_double_a_step);
    tcase_add_test(tests, a_distance_moves_it_over_the_mean_stride);
    tcase_add_test(tests, root_motion_gives_the_strides);
    tcase_add_test(tests, a_time_says_where_the_phase_is);
    tcase_add_test(tests, a_point_may_keep_its_own_clock);
    tcase_add_test(tests, it_may_play_once_or_start_at_an_instances_phase);
    tcase_add_loop_test(tests, a_fault_is_named_once, 0, SN_COUNT(faults));
}
