/* animators/keypad.json on the mannequin. */
#include "checks.h"

static character flashlight;
static character keypad;

static void load_both(void) {
    flashlight = load_character(source_path("animators/flashlight.json"), NULL);
    keypad = load_character(source_path("animators/keypad.json"), sinew_animator_model(flashlight.animator));
}

static void free_both(void) {
    free_character(keypad);
    free_character(flashlight);
}

START_TEST(the_fingertip_meets_each_key) {
    check_typing(keypad);
}
END_TEST

START_TEST(it_enters_without_a_jump) {
    check_handover(flashlight, keypad);
}
END_TEST

START_TEST(it_has_no_more_controllers_than_the_flashlight) {
    ck_assert_int_le(sinew_controller_count(keypad.animator), sinew_controller_count(flashlight.animator));
}
END_TEST

/* The fingertip goes with a moved key as far as the IK is on. */
START_TEST(it_turns_ik_on_and_off_by_itself) {
    static const struct {
        float action, share;
    } moments[] = {{0, 0}, {0.5F, 0}, {0.75F, 0.5F}, {1, 1}, {1.25F, 0.5F}, {1.5F, 0}, {2, 0}};
    vec3s tips[2];
    set(keypad, "action", moments[_i].action);
    for (int i = 0; i < 2; i++) {
        set_vector(keypad, "key", (vec3s){{-0.12F + 0.1F * (float)i, 1.32F, 0.56F}});
        sinew_update(keypad.instance, 0);
        tips[i] = socket_column(keypad, "fingertip", 3);
    }
    assert_near((tips[1].x - tips[0].x) / 0.1, moments[_i].share, moments[_i].share == 0.5F ? 0.1 : 0.001);
}
END_TEST

START_TEST(the_hand_moves_smoothly_there_and_back) {
    sinew_update(keypad.instance, 0);
    const vec3s start = socket_column(keypad, "fingertip", 3);
    vec3s previous = start;
    float fastest = 0;
    for (int step = 1; step <= 400; step++) {
        set(keypad, "action", (float)step / 200);
        sinew_update(keypad.instance, 0);
        vec3s tip = socket_column(keypad, "fingertip", 3);
        fastest = fmaxf(fastest, glms_vec3_distance(tip, previous) * 200);
        previous = tip;
    }
    assert_at_most("fingertip's top speed in metres a second", fastest, 2.5);
    assert_near(glms_vec3_distance(previous, start), 0, 1e-5);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, load_both, free_both);
    tcase_add_test(tests, the_fingertip_meets_each_key);
    tcase_add_test(tests, it_enters_without_a_jump);
    tcase_add_test(tests, it_has_no_more_controllers_than_the_flashlight);
    tcase_add_loop_test(tests, it_turns_ik_on_and_off_by_itself, 0, 7);
    tcase_add_test(tests, the_hand_moves_smoothly_there_and_back);
}
