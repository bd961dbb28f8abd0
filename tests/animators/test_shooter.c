/* animators/shooter.json on the mannequin. */
#include "shooter_checks.h"

START_TEST(feet_slide_little_at_any_speed) {
    character hero = load_character(source_path(player_mannequin.animator), NULL);
    footwork worst = {0};
    for (int eighths = 1; eighths <= 48; eighths++) {
        set(hero, "speed", (float)eighths / 8);
        const footwork feet = watch_feet(hero, 2.2F, (float)eighths / 8, 0, 0.001F);
        worst.slide = fmaxf(worst.slide, feet.slide);
        worst.sink = fmaxf(worst.sink, feet.sink);
        ck_assert_float_gt(feet.contact_time, 0.25F);
    }
    assert_at_most("slide at any speed", worst.slide, 0.045);
    assert_at_most("sink at any speed", worst.sink, 0.02);
    free_character(hero);
}
END_TEST

void add_tests(TCase *tests) {
    static const shooter_case mannequin = {.rig = &player_mannequin,
                                           .left_hand = "hand.L",
                                           .head = "head",
                                           .ankles = {"foot.L", "foot.R"},
                                           .roll_length = 2.5F,
                                           .aim_degrees = 2,
                                           .ankle_height = 0.11F};
    add_shooter_tests(tests, &mannequin);
    tcase_add_test(tests, feet_slide_little_at_any_speed);
}
