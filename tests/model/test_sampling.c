/* What a clip gives between, on and beyond its keys. Each test runs compressed and then exact. */
#include "support/clip_player.h"
#include "support/harness.h"

/* Compression may move a bone by 0.05% of the rig's size, which is 1 here, and turn it by 0.1 degrees. */
#define POSITION_TOLERANCE 0.0005
#define DEGREE_TOLERANCE 0.1

static clip_player player;

static void open_track(int exact, const char *path, const char *interpolation, const char *times,
                       const char *values) {
    player = open_tiny_player(
        text("'nodes':[{}],'animations':[{'channels':[{'sampler':0,'target':{'node':0,'path':'%s'}}],"
             "'samplers':[{'interpolation':'%s','input':<SCALAR f32 %s>,'output':<%s>}]}]",
             path, interpolation, times, values),
        exact);
}

static const sinew_transform *pose_at(float seconds) {
    show_frame(&player, 0, seconds);
    return sinew_local_pose(player.instance);
}

#define assert_x(seconds, expected) assert_near(pose_at(seconds)->position[0], expected, POSITION_TOLERANCE)

static double degrees_off_turn_about_y(float seconds, double degrees) {
    double half = degrees * acos(-1) / 360;
    return degrees_between(pose_at(seconds)->rotation, (float[]){0, (float)sin(half), 0, (float)cos(half)});
}

START_TEST(the_last_key_holds_at_and_past_the_end) {
    open_track(_i, "translation", "LINEAR", "0 1 2", "VEC3 f32 0 0 0  10 0 0  20 0 0");
    assert_x(2, 20);
    assert_x(3, 20);
    assert_x(0.25F, 2.5);
    close_player(&player);
}
END_TEST

START_TEST(a_late_first_key_holds_from_the_start) {
    open_track(_i, "translation", "LINEAR", "0.5 1.5", "VEC3 f32 4 0 0  8 0 0");
    assert_near(sinew_get_clip(player.animator, 0)->duration, 1.5, 0);
    assert_x(0, 4);
    assert_x(0.5F, 4);
    assert_x(1, 6);
    close_player(&player);
}
END_TEST

START_TEST(a_step_changes_on_its_key) {
    open_track(_i, "translation", "STEP", "0 1 2", "VEC3 f32 0 0 0  10 0 0  20 0 0");
    assert_x(0.99F, 0);
    assert_x(1, 10);
    assert_x(2, 20);
    close_player(&player);
}
END_TEST

START_TEST(a_repeated_key_time_is_a_jump) {
    open_track(_i, "translation", "LINEAR", "0 1 1 2", "VEC3 f32 0 0 0  1 0 0  5 0 0  6 0 0");
    assert_x(0.99F, 0.99);
    assert_x(1, 5);
    assert_x(1.5F, 5.5);
    close_player(&player);
}
END_TEST

START_TEST(keys_before_time_zero_shape_the_start) {
    open_track(_i, "translation", "LINEAR", "-1 1", "VEC3 f32 0 0 0  2 0 0");
    assert_x(0, 1);
    assert_x(1, 2);
    close_player(&player);
}
END_TEST

START_TEST(a_cubic_rotation_is_normalised) {
    open_track(_i, "rotation", "CUBICSPLINE", "0 1",
               "VEC4 f32 0 0 0 0  0 0 0 1  0 0 0 0   0 0 0 0  0 0.70710678 0 0.70710678  0 0 0 0");
    assert_near(degrees_off_turn_about_y(0.5F, 45), 0, DEGREE_TOLERANCE);
    const float *q = pose_at(0.5F)->rotation;
    assert_near(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3], 1, 1e-5);
    close_player(&player);
}
END_TEST

START_TEST(cubic_tangents_are_per_second) {
    /* These keys and tangents are those of x = t^3. */
    open_track(_i, "translation", "CUBICSPLINE", "0 2",
               "VEC3 f32 9 0 0  0 0 0  0 0 0   12 0 0  8 0 0  9 0 0");
    assert_x(0.5F, 0.125);
    assert_x(1.7F, 4.913);
    close_player(&player);
}
END_TEST

START_TEST(a_wide_turn_goes_the_short_way_at_an_even_speed) {
    /* The second key is 170 degrees about Y, negated and of length 2. */
    open_track(_i, "rotation", "LINEAR", "0 1", "VEC4 f32 0 0 0 1  0 -1.9923894 0 -0.1743115");
    for (int tenths = 0; tenths <= 10; tenths++) {
        assert_near(degrees_off_turn_about_y((float)tenths / 10, 17 * tenths), 0, DEGREE_TOLERANCE);
    }
    close_player(&player);
}
END_TEST

START_TEST(uneven_keys_are_joined_by_straight_lines) {
    enum { KEYS = 12 };
    uint64_t seed = 5;
    for (int round = 0; round < 20; round++) {
        float times[KEYS];
        float xs[KEYS];
        const char *time_list = "";
        const char *value_list = "VEC3 f32";
        for (int key = 0; key < KEYS; key++) {
            times[key] = (key ? times[key - 1] : 0) + random_between(&seed, 0.01F, 0.5F);
            xs[key] = random_between(&seed, -2, 2);
            time_list = text("%s %.9g", time_list, times[key]);
            value_list = text("%s %.9g 0 0", value_list, xs[key]);
        }
        open_track(_i, "translation", "LINEAR", time_list, value_list);
        for (int key = 0; key + 1 < KEYS; key++) {
            float time = random_between(&seed, times[key], times[key + 1]);
            assert_x(times[key], xs[key]);
            assert_x(time,
                     xs[key] + (xs[key + 1] - xs[key]) * (time - times[key]) / (times[key + 1] - times[key]));
        }
        close_player(&player);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_last_key_holds_at_and_past_the_end, 0, 2);
    tcase_add_loop_test(tests, a_late_first_key_holds_from_the_start, 0, 2);
    tcase_add_loop_test(tests, a_step_changes_on_its_key, 0, 2);
    tcase_add_loop_test(tests, a_repeated_key_time_is_a_jump, 0, 2);
    tcase_add_loop_test(tests, keys_before_time_zero_shape_the_start, 0, 2);
    tcase_add_loop_test(tests, a_cubic_rotation_is_normalised, 0, 2);
    tcase_add_loop_test(tests, cubic_tangents_are_per_second, 0, 2);
    tcase_add_loop_test(tests, a_wide_turn_goes_the_short_way_at_an_even_speed, 0, 2);
    tcase_add_loop_test(tests, uneven_keys_are_joined_by_straight_lines, 0, 2);
}
