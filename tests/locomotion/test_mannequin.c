#include "hiking.h"

static const hiker mannequin = {"animators/explorer.json", NULL, "", -0.06, 0.2};

START_TEST(keeps_its_feet_on_slopes_and_stairs) {
    check_hikes(&mannequin, _i);
}
END_TEST

START_TEST(starts_stops_and_turns_on_them) {
    check_wandering(&mannequin);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, keeps_its_feet_on_slopes_and_stairs, 0, HIKING_SPEEDS);
    tcase_add_test(tests, starts_stops_and_turns_on_them);
}
