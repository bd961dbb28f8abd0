#include "hiking.h"

static const hiker quaternius = {"tests/data/quaternius_explorer.json",
                                 "assets/characters/AnimationLibrary_Godot_Standard.gltf", "DEF-", -0.065,
                                 0.22};

START_TEST(keeps_its_feet_on_slopes_and_stairs) {
    check_hikes(&quaternius, _i);
}
END_TEST

START_TEST(keeps_them_at_any_speed_and_heading) {
    check_random_hikes(&quaternius);
}
END_TEST

START_TEST(starts_stops_and_turns_on_them) {
    check_wandering(&quaternius);
}
END_TEST

void add_tests(TCase *tests) {
    need_shared_files();
    tcase_add_loop_test(tests, keeps_its_feet_on_slopes_and_stairs, 0, HIKING_SPEEDS);
    tcase_add_test(tests, keeps_them_at_any_speed_and_heading);
    tcase_add_test(tests, starts_stops_and_turns_on_them);
}
