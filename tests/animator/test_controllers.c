#include <float.h>

#include "support/animating.h"

/* The controller `c`, whose place in its range shows as the morph `smile`. */
static actor with_controller(const char *keys) {
    return animate(text("'controllers':{'c':{%s}},'rules':[{'type':'morph','values':{'smile':'c'}}]", keys));
}

static const struct {
    const char *keys;
    float set, value, place;
} settings[] = {
    {"", 0.25F, 0.25F, 0.25F},
    {"", 7, 1, 1},
    {"", -FLT_MAX, 0, 0},
    {"'range':[-90,90]", 45, 45, 0.75F},
    {"'range':[-8,-4]", 0, -4, 1},
    {"'range':[-3e38,3e38]", 0, 0, 0.5F},
    {"'range':[0,1e-30]", 1, 1e-30F, 1},
    {"'range':[3,3]", 5, 3, 0},
    {"'range':[3,3],'wrap':true", 5, 3, 0},
    {"'range':[0,1.6],'wrap':true", 1.6F, 0, 0},
    {"'range':[-180,180],'wrap':true", 180, -180, 0},
    {"'range':[-180,180],'wrap':true", 270, -90, 0.25F},
    {"'range':[-180,180],'wrap':true", -270 - 3600, 90, 0.75F},
    {"'wrap':true", -1e-30F, 0, 0},
    {"'wrap':true", FLT_MAX, 0, 0},
};

START_TEST(a_value_is_brought_into_its_range) {
    const actor doll = with_controller(settings[_i].keys);
    show_with(doll, "c", settings[_i].set);
    assert_near(value_of(doll, "c"), settings[_i].value, 0);
    assert_near(morph_of(doll, SMILE), settings[_i].place, 0);
}
END_TEST

START_TEST(a_first_value_is_brought_into_its_range) {
    const char *keys = settings[_i].keys;
    const actor doll = with_controller(text("'value':%.9g,%s", (double)settings[_i].set, keys));
    assert_near(value_of(doll, "c"), settings[_i].value, 0);
    assert_near(sinew_get_controller(doll.animator, 0)->value, settings[_i].value, 0);
}
END_TEST

START_TEST(the_first_value_is_as_near_zero_as_may_be) {
    assert_near(value_of(with_controller("'range':[-4,4]"), "c"), 0, 0);
    assert_near(value_of(with_controller("'range':[2,4]"), "c"), 2, 0);
}
END_TEST

START_TEST(a_wrapping_value_never_reads_as_its_max) {
    const actor doll = with_controller("'wrap':true");
    ck_assert(sinew_advance(doll.instance, 0, -1e-10F));
    ck_assert_float_lt(value_of(doll, "c"), 1);
    const actor started = with_controller("'wrap':true,'value':-1e-10");
    ck_assert_float_lt(value_of(started, "c"), 1);
}
END_TEST

START_TEST(advancing_adds_up_across_wraps_and_stops_at_ends) {
    const actor round = with_controller("'range':[0,2],'wrap':true,'value':0.5");
    ck_assert(sinew_advance(round.instance, 0, 7));
    assert_near(value_of(round, "c"), 1.5, 0);
    ck_assert(sinew_advance(round.instance, 0, -9.25F));
    assert_near(value_of(round, "c"), 0.25, 0);
    const actor straight = with_controller("'range':[0,2]");
    ck_assert(sinew_advance(straight.instance, 0, 7) && sinew_advance(straight.instance, 0, -0.5F));
    assert_near(value_of(straight, "c"), 1.5, 0);
}
END_TEST

START_TEST(a_frozen_controller_keeps_its_value) {
    const actor doll = with_controller("'frozen':true,'value':0.5,'feed':'time','trigger':true");
    ck_assert(!sinew_set(doll.instance, 0, 1) && !sinew_advance(doll.instance, 0, 0.1F));
    sinew_update(doll.instance, 0.1F);
    sinew_update(doll.instance, 0.1F);
    assert_near(morph_of(doll, SMILE), 0.5, 0);
}
END_TEST

START_TEST(a_trigger_shows_for_one_update) {
    const actor doll = with_controller("'trigger':true,'range':[-1,1]");
    show_with(doll, "c", 1);
    assert_near(value_of(doll, "c"), -1, 0);
    assert_near(morph_of(doll, SMILE), 1, 0);
    sinew_update(doll.instance, 0);
    assert_near(morph_of(doll, SMILE), 0, 0);
}
END_TEST

START_TEST(only_the_time_feed_moves_by_itself) {
    const actor doll = animate("'controllers':{'round':{'feed':'time','wrap':true,'range':[0,2]},"
                               "'once':{'feed':'time'},'far':{'feed':'distance'}}");
    for (int i = 0; i < 10; i++) {
        sinew_update(doll.instance, 0.25F);
    }
    assert_near(value_of(doll, "round"), 0.5, 0);
    assert_near(value_of(doll, "once"), 1, 0);
    assert_near(value_of(doll, "far"), 0, 0);
    ck_assert_str_eq(sinew_get_controller(doll.animator, 2)->feed, "distance");
}
END_TEST

START_TEST(a_bad_dt_counts_as_zero) {
    const actor doll = animate("'controllers':{'t':{'feed':'time'},'s':{'smooth':1}},"
                               "'rules':[{'type':'animation','clip':'Slide'}]");
    sinew_update(doll.instance, 0.5F);
    ck_assert(sinew_set(doll.instance, 1, 1));
    const float bad[] = {-1, NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < SN_COUNT(bad); i++) {
        sinew_update(doll.instance, bad[i]);
        assert_near(value_of(doll, "t"), 0.5, 0);
        assert_near(value_of(doll, "s"), 0, 0);
        assert_near(x_of(doll, "hips"), 5, 1e-6);
    }
}
END_TEST

START_TEST(setters_refuse_bad_handles_and_values) {
    const actor doll =
        animate("'controllers':{'c':{'value':0.5},'v':{'vector':[1,2,3]},'r':{'rotation':[0,0,0]}}");
    sinew_instance *instance = doll.instance;
    const sinew_controller unknown[] = {SINEW_NONE, 3, INT32_MIN, INT32_MAX};
    for (size_t i = 0; i < SN_COUNT(unknown); i++) {
        ck_assert(!sinew_set(instance, unknown[i], 1) && !sinew_advance(instance, unknown[i], 1));
        ck_assert(!sinew_set_vector(instance, unknown[i], 1, 0, 0));
        ck_assert(!sinew_set_rotation(instance, unknown[i], 0, 0, 0, 1));
        ck_assert(sinew_value(instance, unknown[i]) == 0 && !sinew_get_controller(doll.animator, unknown[i]));
    }
    const float bad[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < SN_COUNT(bad); i++) {
        ck_assert(!sinew_set(instance, 0, bad[i]) && !sinew_advance(instance, 0, bad[i]));
        ck_assert(!sinew_set_vector(instance, 1, 0, 0, bad[i]) &&
                  !sinew_set_vector(instance, 2, bad[i], 0, 0));
        ck_assert(!sinew_set_rotation(instance, 2, 0, bad[i], 0, 1));
        ck_assert(!sinew_set_transform(instance, &(sinew_transform){{bad[i]}, {0, 0, 0, 1}, {1, 1, 1}}));
    }
    ck_assert(!sinew_set_vector(instance, 0, 1, 0, 0) && !sinew_set_rotation(instance, 1, 0, 0, 0, 1));
    ck_assert(!sinew_set_rotation(instance, 2, 0, 0, 0, 0) && !sinew_set_detail(instance, -1));
    ck_assert(sinew_set_rotation(instance, 2, 3e38F, 0, 0, 3e38F) &&
              sinew_set_rotation(instance, 2, 0, 0, 0, 1e-30F));
    ck_assert_int_eq(sinew_find_controller(doll.animator, "C"), SINEW_NONE);
    ck_assert_int_eq(sinew_find_controller(doll.animator, NULL), SINEW_NONE);
    assert_near(value_of(doll, "c"), 0.5, 0);
}
END_TEST

static const int steps_per_second[] = {1, 7, 60, 1000};

static void run_a_second(actor doll, int steps) {
    for (int i = 0; i < steps; i++) {
        sinew_update(doll.instance, 1.0F / (float)steps);
    }
}

START_TEST(smoothing_is_the_same_at_any_frame_rate) {
    const actor doll = with_controller("'smooth':0.5,'range':[0,10]");
    show_with(doll, "c", 25);
    assert_near(value_of(doll, "c"), 0, 0);
    run_a_second(doll, steps_per_second[_i]);
    assert_near(value_of(doll, "c"), 10 * (1 - exp(-2)), 1e-5);
    assert_near(morph_of(doll, SMILE), 1 - exp(-2), 1e-6);
    for (int second = 0; second < 10; second++) {
        run_a_second(doll, steps_per_second[_i]);
    }
    assert_near(value_of(doll, "c"), 10, 0);
}
END_TEST

/* The head, at the end of a chain that is 2 long, shows the vector `v` and the rotation `r`. */
static actor with_smooth_goal(void) {
    return animate(
        "'controllers':{'v':{'vector':[0,1,1],'smooth':0.5},'r':{'rotation':[0,0,0],'smooth':0.5}},"
        "'rules':[{'type':'ik','root':'hips','tip':'head','goal':'v','goal_rotation':'r'}]");
}

static void assert_head(actor doll, double x, double degrees) {
    const sinew_bone head = sinew_find_bone(sinew_animator_model(doll.animator), "head");
    const sinew_mat3x4 *matrix = &sinew_model_pose(doll.instance)[head];
    assert_near(matrix->m[0][3], x, 1e-4);
    assert_near(matrix->m[1][3], 1, 1e-4);
    assert_near(atan2((double)matrix->m[0][2], (double)matrix->m[2][2]) * 180 / acos(-1), degrees, 0.02);
}

START_TEST(vectors_and_rotations_are_smoothed_alike) {
    const actor doll = with_smooth_goal();
    ck_assert(sinew_set_vector(doll.instance, 0, 1, 1, 1) && sinew_set_vector(doll.instance, 1, 0, 150, 0));
    sinew_update(doll.instance, 0);
    assert_head(doll, 0, 0);
    run_a_second(doll, steps_per_second[_i]);
    assert_head(doll, 1 - exp(-2), 150 * (1 - exp(-2)));
}
END_TEST

START_TEST(settling_arrives_at_once_and_shows_after_an_update) {
    const actor doll = with_smooth_goal();
    sinew_update(doll.instance, 0);
    ck_assert(sinew_set(doll.instance, 0, 0.75F) && sinew_set_vector(doll.instance, 0, 1, 1, 1));
    ck_assert(sinew_set_rotation(doll.instance, 1, 0, -5, 0, -5));
    sinew_settle(doll.instance);
    assert_near(value_of(doll, "v"), 0.75, 0);
    assert_head(doll, 0, 0);
    sinew_update(doll.instance, 0);
    assert_head(doll, 1, 90);
}
END_TEST

START_TEST(a_smoothed_wrapping_controller_goes_the_short_way) {
    const actor doll = with_controller("'smooth':1,'range':[-180,180],'wrap':true,'value':170");
    show_with(doll, "c", -150);
    sinew_update(doll.instance, logf(2));
    assert_near(value_of(doll, "c"), -170, 1e-4);
}
END_TEST

START_TEST(advancing_is_not_smoothed_and_carries_the_goal_along) {
    const actor doll = with_controller("'smooth':1,'range':[0,10]");
    ck_assert(sinew_set(doll.instance, 0, 4) && sinew_advance(doll.instance, 0, 3));
    assert_near(value_of(doll, "c"), 3, 0);
    sinew_update(doll.instance, 1000);
    assert_near(value_of(doll, "c"), 7, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_value_is_brought_into_its_range, 0, SN_COUNT(settings));
    tcase_add_loop_test(tests, a_first_value_is_brought_into_its_range, 0, SN_COUNT(settings));
    tcase_add_test(tests, the_first_value_is_as_near_zero_as_may_be);
    tcase_add_test(tests, a_wrapping_value_never_reads_as_its_max);
    tcase_add_test(tests, advancing_adds_up_across_wraps_and_stops_at_ends);
    tcase_add_test(tests, a_frozen_controller_keeps_its_value);
    tcase_add_test(tests, a_trigger_shows_for_one_update);
    tcase_add_test(tests, only_the_time_feed_moves_by_itself);
    tcase_add_test(tests, a_bad_dt_counts_as_zero);
    tcase_add_test(tests, setters_refuse_bad_handles_and_values);
    tcase_add_loop_test(tests, smoothing_is_the_same_at_any_frame_rate, 0, SN_COUNT(steps_per_second));
    tcase_add_loop_test(tests, vectors_and_rotations_are_smoothed_alike, 0, SN_COUNT(steps_per_second));
    tcase_add_test(tests, settling_arrives_at_once_and_shows_after_an_update);
    tcase_add_test(tests, a_smoothed_wrapping_controller_goes_the_short_way);
    tcase_add_test(tests, advancing_is_not_smoothed_and_carries_the_goal_along);
}
