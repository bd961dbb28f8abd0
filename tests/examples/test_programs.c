/* Runs the examples as their first comments say. */
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"

#define RADIANS (3.14159265358979 / 180)

/* Reads the three numbers after the next `words`, and returns what follows them. */
static const char *read_point(const char *output, const char *words, double point[3]) {
    assert_contains(output, words);
    const char *rest = strstr(output, words) + strlen(words);
    for (int axis = 0; axis < 3; axis++) {
        rest += strspn(rest, " ");
        point[axis] = strtod(rest, NULL);
        rest += strcspn(rest, " ,\n");
    }
    return rest;
}

START_TEST(the_flashlight_shines_where_it_is_told) {
    const char *output = output_of(EXAMPLE("flashlight", source_path("animators/flashlight.json")));
    ck_assert_int_eq(count_lines(output), 9);
    for (int halves = 0; halves < 9; halves++) {
        const double yaw = (60 - 15 * halves) * RADIANS;
        const double pitch = (5 * halves - 20) * RADIANS;
        double beam[3];
        output = read_point(output, "shines along", beam);
        assert_near(beam[0], sin(yaw) * cos(pitch), 2 * RADIANS);
        assert_near(beam[1], sin(pitch), 2 * RADIANS);
        assert_near(beam[2], cos(yaw) * cos(pitch), 2 * RADIANS);
    }
}
END_TEST

START_TEST(the_keypad_types_its_code) {
    const char *output = output_of(
        EXAMPLE("keypad", source_path("animators/flashlight.json"), source_path("animators/keypad.json")));
    for (const char *digit = "1937"; *digit; digit++) {
        double key[3];
        double tip[3];
        output = read_point(read_point(output, text("key %c is at", *digit), key), "fingertip at", tip);
        assert_near(hypot(hypot(tip[0] - key[0], tip[1] - key[1]), tip[2] - key[2]), 0, 0.001);
    }
}
END_TEST

START_TEST(the_shooter_plays_the_same_after_a_rollback) {
    const char *output = output_of(EXAMPLE("shooter", source_path("animators/shooter.json")));
    const char *const pause = "back to frame 60\n";
    assert_contains(output, pause);
    const char *again = strstr(output, pause) + strlen(pause);
    const size_t length = strlen(again);
    ck_assert_uint_ge(again - output, strlen(pause) + length);
    ck_assert_mem_eq(again - strlen(pause) - length, again, length);
    assert_contains(again, "left_step");
    assert_contains(again, "reloaded");
    assert_contains(again, "rolled 2.5 m");
}
END_TEST

START_TEST(a_rule_of_the_games_own_sways_the_head) {
    const char *output = output_of(EXAMPLE("own_rule", source_path("animators/mannequin.glb")));
    double head[5][3];
    for (int i = 0; i < 5; i++) {
        output = read_point(output, "head is at", head[i]);
    }
    /* Each line is a quarter of a sway on. */
    ck_assert(fabs(head[1][0]) > 0.05);
    assert_near(head[3][0], -head[1][0], 0.002);
    assert_near(head[2][0], 0, 0.002);
    assert_near(head[4][1], head[0][1], 0.002);
}
END_TEST

static const char *crowd_checksum(const char *count, const char *threads) {
    ck_assert_int_eq(setenv("OMP_NUM_THREADS", threads, 1), 0);
    const char *output = output_of(EXAMPLE("crowd", source_path("animators/flashlight.json"), count));
    assert_contains(output, text("%s characters", count));
    assert_contains(output, "checksum");
    return strstr(output, "checksum");
}

START_TEST(a_crowd_is_the_same_on_any_number_of_threads) {
    const char *alone = crowd_checksum("301", "1");
    ck_assert_str_eq(crowd_checksum("301", "3"), alone);
    ck_assert_str_ne(crowd_checksum("1", "3"), alone);
}
END_TEST

START_TEST(bad_arguments_are_reported) {
    static const char *const examples[] = {"flashlight", "keypad", "crowd", "shooter"};
    for (size_t i = 0; i < SN_COUNT(examples); i++) {
        assert_refused(EXAMPLE(examples[i], "absent.json"), 1, "absent.json");
    }
    assert_refused(EXAMPLE("crowd", source_path("animators/flashlight.json"), "many"), 2, "usage");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_flashlight_shines_where_it_is_told);
    tcase_add_test(tests, the_keypad_types_its_code);
    tcase_add_test(tests, the_shooter_plays_the_same_after_a_rollback);
    tcase_add_test(tests, a_rule_of_the_games_own_sways_the_head);
    tcase_add_test(tests, a_crowd_is_the_same_on_any_number_of_threads);
    tcase_add_test(tests, bad_arguments_are_reported);
}
