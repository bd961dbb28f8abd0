/* How the travel of clips is mixed and reported. model/test_root_paths.c has how it leaves their poses. */
#include "support/playing.h"

static actor travelling(const char *rules) {
    return play_with(
        text("'root_motion':{'bone':'hips'},'clips':{'Ahead':{'events':[{'name':'a','time':0.5}]}},"
             "'controllers':{'t':{'wrap':true},'go':{'trigger':true}},'rules':[%s]",
             rules));
}

static void assert_motion(actor doll, double x, double z, double turn) {
    const sinew_motion motion = sinew_root_motion(doll.instance);
    assert_near(motion.move[0], x, 1e-5);
    assert_near(motion.move[1], 0, 0);
    assert_near(motion.move[2], z, 1e-5);
    assert_near(motion.turn, turn, 2e-3);
}

#define AHEAD "{'type':'animation','clip':'Ahead'"
#define LEFT "{'type':'animation','clip':'Left'"

START_TEST(a_step_across_the_wrap_goes_forwards) {
    const actor doll = travelling(AHEAD "}");
    sinew_update(doll.instance, 0.9F);
    sinew_update(doll.instance, 0.2F);
    assert_motion(doll, 0, 0.4, 0);
    assert_near(local_of(doll, "hips").position[2], 0, 1e-6);
    sinew_update(doll.instance, 0);
    assert_motion(doll, 0, 0, 0);
}
END_TEST

START_TEST(a_long_frame_adds_up_its_laps) {
    const actor doll = travelling(AHEAD "},{'type':'animation','clip':'Walk','bones':['spine']}");
    sinew_update(doll.instance, 0.25F);
    ck_assert_str_eq(events_after(doll, 2.5F), "a a a ");
    assert_motion(doll, 0, 5, 0);
    assert_near(x_of(doll, "spine"), 0.75, 1e-6);
}
END_TEST

START_TEST(a_controller_moves_it_only_by_travel) {
    const actor doll = travelling(AHEAD ",'time':'t'}");
    show_with(doll, "t", 0.5F);
    assert_motion(doll, 0, 0, 0);
    advance(doll, "t", -7.25F);
    sinew_update(doll.instance, 0);
    assert_motion(doll, 0, -14.5, 0);
}
END_TEST

/* Each over half a second. Turn makes 45 degrees a second. */
static const struct {
    const char *rules;
    double x, z, turn;
} mixes[] = {
    /* One of the two has already turned by 90 degrees. */
    {AHEAD "},{'type':'animation','clip':'Aside','weight':0.5}", 0, 1, 0},
    {AHEAD ",'speed':-3}", 0, -3, 0},
    {AHEAD ",'speed':3,'loop':false}", 0, 2, 0},
    {AHEAD "}," LEFT ",'weight':0.25}", 0.375, 0.75, 0},
    {AHEAD "}," LEFT ",'bones':['spine/']}", 0, 1, 0},
    {AHEAD "}," LEFT ",'bones':{'hips':0.5}}", 0.75, 0.5, 0},
    {AHEAD "}," LEFT ",'mode':'overlay'},{'type':'difference','clip':'Left'}", 0, 1, 0},
    {AHEAD "},{'type':'group','mode':'overlay','rules':[" LEFT "}]}", 0, 1, 0},
    {AHEAD "},{'type':'snapshot','weight':0.25}", 0, 0.75, 0},
    {AHEAD "},{'type':'animation','clip':'Turn','channels':'rotation'}", 0, 1, 22.5},
    {AHEAD "},{'type':'animation','clip':'Turn','weight':0.5}", 0, 0.5, 11.25},
    {LEFT "},{'type':'animation','clip':'Turn','weight':0.5},{'type':'mirror','patterns':[]}", -0.75, 0,
     -11.25},
    {"{'type':'blend','rules':[" AHEAD ",'weight':3}," LEFT "}]}", 0.375, 0.75, 0},
    {"{'type':'blend_space','x':0.25,'points':[{'at':0,'clip':'Ahead'},{'at':1,'clip':'Left'}]}", 0.375, 0.75,
     0},
    {"{'type':'state_machine','states':{'a':[" AHEAD "}],'b':[" LEFT
     "}]},'transitions':[{'to':'b','duration':2}]}",
     0.375, 0.75, 0}};

START_TEST(travel_is_mixed_by_the_shares_in_the_root) {
    const actor doll = travelling(mixes[_i].rules);
    sinew_update(doll.instance, 0.5F);
    assert_motion(doll, mixes[_i].x, mixes[_i].z, mixes[_i].turn);
}
END_TEST

/* A frozen pose does not travel. In an inertial fade the new state counts in full. */
START_TEST(a_fade_from_a_frozen_pose_has_only_the_new_state) {
    const actor doll = travelling(text("{'type':'state_machine','states':{'a':[" AHEAD "}],'b':[" LEFT "}]},"
                                       "'transitions':[{'to':'b','when':'go','duration':2,'fade':'%s'}]}",
                                       _i ? "inertial" : "frozen"));
    sinew_update(doll.instance, 0.1F);
    set(doll, "go", 1);
    sinew_update(doll.instance, 0.5F);
    assert_motion(doll, _i ? 1.5 : 0.375, 0, 0);
}
END_TEST

START_TEST(a_motion_is_applied_in_the_characters_frame) {
    sinew_transform place = {{1, 2, 3}, {0, 0, 0, 1}, {2, 2, 2}};
    for (int side = 0; side < 3; side++) {
        sinew_apply_motion(&place, (sinew_motion){{0, 0, 1}, 90});
    }
    assert_near(place.position[0], 3, 1e-5);
    assert_near(place.position[1], 2, 0);
    assert_near(place.position[2], 3, 1e-5);
    assert_near(place.rotation[1] * place.rotation[3], -0.5, 1e-6);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_step_across_the_wrap_goes_forwards);
    tcase_add_test(tests, a_long_frame_adds_up_its_laps);
    tcase_add_test(tests, a_controller_moves_it_only_by_travel);
    tcase_add_loop_test(tests, travel_is_mixed_by_the_shares_in_the_root, 0, SN_COUNT(mixes));
    tcase_add_loop_test(tests, a_fade_from_a_frozen_pose_has_only_the_new_state, 0, 2);
    tcase_add_test(tests, a_motion_is_applied_in_the_characters_frame);
}
