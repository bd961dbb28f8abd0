#include <string.h>

#include "support/animating.h"

START_TEST(without_an_id_it_is_the_previous_pose_read_or_not) {
    const actor doll =
        animate("'rules':[{'type':'animation','clip':'Ten'},{'type':'snapshot','weight':0.5}]");
    ck_assert_int_eq(sinew_snapshot_count(doll.animator), 0);
    for (int updates = 1; updates <= 9; updates++) {
        sinew_update(doll.instance, 0.1F);
        if (updates % 4 == 1) {
            assert_near(x_of(doll, "leg"), 10 - ldexp(10, -updates), 0);
        }
    }
}
END_TEST

START_TEST(at_full_weight_it_holds_the_pose) {
    const actor doll = animate_rules("{'type':'animation','clip':'Slide'},{'type':'snapshot','weight':'c'}");
    sinew_update(doll.instance, 0.25F);
    show_with(doll, "c", 1);
    sinew_update(doll.instance, 0.25F);
    sinew_update(doll.instance, 0.25F);
    assert_near(x_of(doll, "hips"), 2.5, 1e-6);
    show_with(doll, "c", 0);
    assert_near(x_of(doll, "hips"), 7.5, 1e-6);
}
END_TEST

static actor with_snapshot(void) {
    return animate_rules("{'type':'animation','clip':'Slide','time':'c'},{'type':'snapshot','id':3}");
}

START_TEST(a_capture_takes_the_last_update_and_shows_from_the_next) {
    const actor doll = with_snapshot();
    show_with(doll, "c", 0.25F);
    ck_assert(sinew_set(doll.instance, 0, 1));
    ck_assert(sinew_capture(doll.instance, sinew_find_snapshot(doll.animator, "3")));
    for (int i = 0; i < 3; i++) {
        sinew_update(doll.instance, 0);
        assert_near(x_of(doll, "hips"), 2.5, 1e-6);
    }
}
END_TEST

START_TEST(a_stored_frame_is_in_seconds_and_the_last_one_stored_shows) {
    const actor doll = with_snapshot();
    show_with(doll, "c", 1);
    ck_assert(sinew_store_frame(doll.instance, 0, sinew_find_clip(doll.animator, "All"), 0));
    ck_assert(sinew_store_frame(doll.instance, 0, sinew_find_clip(doll.animator, "Turn"), 0.5F));
    assert_near(x_of(doll, "hips"), 10, 0);
    sinew_update(doll.instance, 0);
    assert_near(x_of(doll, "hips"), 0, 0);
    assert_near(degrees_from_yaw(doll, "hips", 22.5), 0, 0.002);
    ck_assert(sinew_store_frame(doll.instance, 0, sinew_find_clip(doll.animator, "Turn"), 99));
    sinew_update(doll.instance, 0);
    assert_near(degrees_from_yaw(doll, "hips", 90), 0, 0.002);
}
END_TEST

START_TEST(a_stored_pose_may_change_what_no_clip_does) {
    const actor doll = with_snapshot();
    const sinew_bone head = sinew_find_bone(sinew_animator_model(doll.animator), "head");
    sinew_transform pose[5];
    memcpy(pose, sinew_local_pose(doll.instance), sizeof pose);
    pose[head] = (sinew_transform){{0, 0, 7}, {0, 3, 0, 3}, {1, 5, 1}};
    ck_assert(sinew_store_pose(doll.instance, 0, pose, (const float[2]){2, -1}));
    sinew_update(doll.instance, 0);
    const sinew_mat3x4 *matrix = &sinew_model_pose(doll.instance)[head];
    assert_near(matrix->m[2][3], 7, 0);
    assert_near(matrix->m[1][1], 5, 1e-6);
    assert_near(matrix->m[0][2], 1, 1e-6);
    assert_near(morph_of(doll, BLINK), -1, 0);
    ck_assert(sinew_store_pose(doll.instance, 0, pose, NULL));
    sinew_update(doll.instance, 0);
    assert_near(morph_of(doll, BLINK), 0.25, 0);
}
END_TEST

START_TEST(a_refused_store_leaves_it_doing_nothing) {
    const actor doll = with_snapshot();
    sinew_instance *instance = doll.instance;
    sinew_transform pose[5];
    memcpy(pose, sinew_local_pose(instance), sizeof pose);
    ck_assert(!sinew_capture(instance, 1) && !sinew_capture(instance, SINEW_NONE));
    ck_assert(!sinew_store_frame(instance, 1, 0, 0) && !sinew_store_frame(instance, 0, 0, NAN));
    ck_assert(!sinew_store_frame(instance, 0, SINEW_NONE, 0));
    ck_assert(!sinew_store_frame(instance, 0, sinew_clip_count(doll.animator), 0));
    ck_assert(!sinew_store_pose(instance, 0, NULL, NULL) && !sinew_store_pose(instance, 1, pose, NULL));
    ck_assert(!sinew_store_pose(instance, 0, pose, (const float[2]){0, INFINITY}));
    pose[4].rotation[3] = 0;
    ck_assert(!sinew_store_pose(instance, 0, pose, NULL));
    show_with(doll, "c", 1);
    assert_near(x_of(doll, "hips"), 10, 0);
}
END_TEST

START_TEST(rules_with_one_id_share_a_pose_within_an_instance) {
    const actor doll =
        animate_rules("{'type':'snapshot','id':'a','bones':['leg']},{'type':'snapshot','id':'b'},"
                      "{'type':'snapshot','id':'a','bones':['head'],'weight':0.5}");
    const actor other = another_actor(doll, NULL);
    ck_assert_int_eq(sinew_snapshot_count(doll.animator), 2);
    ck_assert_str_eq(sinew_snapshot_id(doll.animator, 1), "b");
    ck_assert(sinew_store_frame(doll.instance, 0, sinew_find_clip(doll.animator, "Ten"), 0));
    sinew_update(doll.instance, 0);
    sinew_update(other.instance, 0);
    assert_near(x_of(doll, "leg"), 10, 0);
    assert_near(x_of(doll, "head"), 5, 0);
    assert_near(x_of(other, "leg"), 0, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, without_an_id_it_is_the_previous_pose_read_or_not);
    tcase_add_test(tests, at_full_weight_it_holds_the_pose);
    tcase_add_test(tests, a_capture_takes_the_last_update_and_shows_from_the_next);
    tcase_add_test(tests, a_stored_frame_is_in_seconds_and_the_last_one_stored_shows);
    tcase_add_test(tests, a_stored_pose_may_change_what_no_clip_does);
    tcase_add_test(tests, a_refused_store_leaves_it_doing_nothing);
    tcase_add_test(tests, rules_with_one_id_share_a_pose_within_an_instance);
}
