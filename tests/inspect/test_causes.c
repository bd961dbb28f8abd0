#include "looking.h"

START_TEST(a_bone_is_moved_by_those_above_it) {
    const watched own = watch("'rules':[{'type':'animation','clip':'Five','weight':0.5},"
                              "{'type':'bone_rotator','bones':['spine'],'axis':[0,0,1],'angle':60}]");
    assert_near(cause_for(own, 0, "head").moved, 2.5, 1e-5);
    const sn_cause head = cause_for(own, 1, "head");
    assert_near(head.moved, 1, 1e-5); /* the chord of 60 degrees */
    assert_near(head.turned, 60, 1e-3);
    assert_near(head.turned_locally, 0, 1e-3);
    assert_near(cause_for(own, 1, "spine").turned_locally, 60, 1e-3);
    ck_assert_str_eq(note_for(own, 1, "leg"), "outside its mask");
}
END_TEST

START_TEST(a_later_rule_hides_some_bones_or_all) {
    const watched own = watch("'rules':[{'type':'group','rules':[{'type':'animation','clip':'Five'}]},"
                              "{'type':'animation','clip':'Ten'},"
                              "{'type':'animation','name':'legs','clip':'Minus','bones':['hips','leg']}]");
    ck_assert_str_eq(note_for(own, 0, NULL), "hidden by animation \"Ten\"");
    ck_assert_int_eq(own.seen->rules[1].idle, SN_HIDDEN);
    ck_assert_int_eq(own.seen->rules[2].idle, SN_WORKS);
    ck_assert_str_eq(note_for(own, 2, "leg"), "hidden by \"legs\" (animation)");
    ck_assert_str_eq(note_for(own, 2, "head"), "");
}
END_TEST

START_TEST(a_rule_that_is_read_first_is_not_hidden) {
    const watched own = watch("'rules':[{'type':'animation','clip':'Five','bones':['hips']},"
                              "{'type':'animation','clip':'Ten','bones':['leg'],'weight':{'bone':'hips','"
                              "component':'position_x','range':[0,10]}},"
                              "{'type':'animation','clip':'Zero','bones':['hips']}]");
    assert_near(x_of(own.doll, "leg"), 5, 1e-5);
    ck_assert_int_eq(own.seen->rules[0].idle, SN_WORKS);
    ck_assert_int_eq(cause_for(own, 0, "hips").idle, SN_HIDDEN);
}
END_TEST

START_TEST(rules_that_do_not_run_say_why) {
    const watched own =
        watch("'fine_bones':['leg'],'rules':[{'type':'animation','clip':'Ten'},"
              "{'type':'group','enabled':false,'rules':[{'type':'animation','clip':'Five'}]},"
              "{'type':'group','name':'off','weight':0,'rules':[{'type':'animation','clip':'Five'}]},"
              "{'type':'animation','clip':'Five','detail':2},"
              "{'type':'animation','clip':'Smile','bones':['hips']},{'type':'snapshot','id':1},"
              "{'type':'animation','clip':'Ten','weight':0.5}]");
    sinew_set_detail(own.doll.instance, 0);
    look_after(own, 0);
    const char *const notes[] = {"",
                                 "disabled",
                                 "disabled",
                                 "its weight is 0",
                                 "the group around it is off",
                                 "it needs level of detail 2, and this is 0",
                                 "it has nothing to change",
                                 "no pose is stored",
                                 "it leaves the bone where it is"};
    for (int32_t i = 0; i < 9; i++) {
        ck_assert_str_eq(note_for(own, i, "hips"), notes[i]);
        assert_near(sn_pose_get(own.seen->rules[i].after, 0).position[0], 10, 1e-5);
    }
    ck_assert_str_eq(note_for(own, 0, "leg"), "this level of detail leaves the bone at rest");
}
END_TEST

START_TEST(the_rest_pose_leaks_where_nothing_covers_it) {
    const watched own = watch("'masks':{'top':{'spine':0.5}},'runtime_masks':['top'],'rules':["
                              "{'type':'animation','clip':'Ten','bones':['hips','leg']},"
                              "{'type':'animation','clip':'Ten','bones':'top','weight':0.5},"
                              "{'type':'animation','clip':'Ten','mode':'overlay'},"
                              "{'type':'group','start':'rest','bones':['leg'],'weight':0.5,'rules':["
                              "{'type':'animation','clip':'Ten','weight':0.25}]}]");
    assert_near(rest_share_of(own, "hips"), 0, 0);
    assert_near(rest_share_of(own, "spine"), 0.75, 1e-6);
    assert_near(rest_share_of(own, "head"), 1, 0);
    assert_near(rest_share_of(own, "leg"), 0.5 * 0.75, 1e-6);
    sinew_set_mask(own.doll.instance, 0, (const float[]){1, 1, 1, 1, 1, 1, 1, 1});
    look_after(own, 0);
    assert_near(rest_share_of(own, "head"), 0.5, 1e-6);
}
END_TEST

/* The hips are at x = 5, and the head is 2 from them at the most. */
START_TEST(a_goal_has_its_frame_and_its_miss_at_any_weight) {
    const watched own =
        watch(text("'rules':[{'type':'animation','clip':'Five'},"
                   "{'type':'ik','root':'hips','tip':'head','relative_to':'leg','goal':[3,1,4],"
                   "'pole':[0,0,1],'weight':%g}]",
                   _i * 0.5));
    const sn_goal_state *goal = &own.seen->rules[1].goal;
    ck_assert(goal->is_set && goal->has_pole && !own.seen->rules[0].goal.is_set);
    assert_near(goal->frame.m[0][3], 5, 1e-6);
    assert_near(goal->frame.m[1][3], -1, 1e-6);
    assert_near(goal->at[0], 8, 1e-6);
    assert_near(goal->pole[2], 1, 1e-6);
    assert_near(goal->miss, 5 - 2, 1e-3);
}
END_TEST

START_TEST(a_turret_misses_by_what_it_cannot_turn) {
    const watched own =
        watch("'rules':[{'type':'track_to','bones':['hips'],'goal':[4,3,0],'locked_axis':[0,1,0]},"
              "{'type':'track_to','bones':['hips'],'goal':[4,3,0]}]");
    assert_near(own.seen->rules[0].goal.miss, 3, 1e-4);
    assert_near(own.seen->rules[1].goal.miss, 0, 1e-4);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_bone_is_moved_by_those_above_it);
    tcase_add_test(tests, a_later_rule_hides_some_bones_or_all);
    tcase_add_test(tests, a_rule_that_is_read_first_is_not_hidden);
    tcase_add_test(tests, rules_that_do_not_run_say_why);
    tcase_add_test(tests, the_rest_pose_leaks_where_nothing_covers_it);
    tcase_add_loop_test(tests, a_goal_has_its_frame_and_its_miss_at_any_weight, 0, 3);
    tcase_add_test(tests, a_turret_misses_by_what_it_cannot_turn);
}
