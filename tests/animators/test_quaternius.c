/* The two animators' twins, on a character that was not made for them. */
#include "checks.h"

static sinew_model *model;
static character flashlight;
static character keypad;

static void load_twins(void) {
    sinew_error error;
    model =
        sinew_model_load(shared_path("assets/characters/AnimationLibrary_Godot_Standard.gltf"), NULL, &error);
    ck_assert_msg(model, "%s", error.message);
    flashlight = load_character(source_path("tests/data/quaternius_flashlight.json"), model);
    keypad = load_character(source_path("tests/data/quaternius_keypad.json"), model);
}

static void free_twins(void) {
    free_character(keypad);
    free_character(flashlight);
    sinew_model_destroy(model);
}

START_TEST(camera_and_flashlight_follow_the_look) {
    check_aim(flashlight);
}
END_TEST

START_TEST(the_fingertip_meets_each_key) {
    check_typing(keypad);
}
END_TEST

START_TEST(the_keypad_enters_without_a_jump) {
    check_handover(flashlight, keypad);
}
END_TEST

/* These clips slide by themselves, so only the average over the time on the ground can match. */
START_TEST(a_planted_toe_goes_back_at_about_the_speed) {
    static const float speeds[] = {-1.25F, 0.6F, 1.25F};
    set(flashlight, "speed", speeds[_i]);
    float way = 0;
    int steps_down = 0;
    vec3s previous = {{0, 1, 0}};
    for (int step = 0; step < 700; step++) {
        sinew_update(flashlight.instance, 0.01F);
        vec3s toe = bone_position(flashlight, "DEF-toe.L");
        if (toe.y < 0.02F && previous.y < 0.02F) {
            way += previous.z - toe.z;
            steps_down++;
        }
        previous = toe;
    }
    ck_assert_int_gt(steps_down, 200);
    assert_near(way / ((float)steps_down * 0.01F), speeds[_i], 0.15);
}
END_TEST

void add_tests(TCase *tests) {
    need_shared_files();
    tcase_add_checked_fixture(tests, load_twins, free_twins);
    tcase_add_test(tests, camera_and_flashlight_follow_the_look);
    tcase_add_test(tests, the_fingertip_meets_each_key);
    tcase_add_test(tests, the_keypad_enters_without_a_jump);
    tcase_add_loop_test(tests, a_planted_toe_goes_back_at_about_the_speed, 0, 3);
}
