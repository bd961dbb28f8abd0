/* The shooter's twin, on a character that was not made for it. */
#include "shooter_checks.h"

void add_tests(TCase *tests) {
    static const shooter_case twin = {.rig = &player_quaternius,
                                      .shared_model =
                                          "assets/characters/AnimationLibrary_Godot_Standard.gltf",
                                      .left_hand = "DEF-hand.L",
                                      .head = "DEF-head",
                                      .ankles = {"DEF-foot.L", "DEF-foot.R"},
                                      .roll_length = 4.99F,
                                      .aim_degrees = 3,
                                      .ankle_height = 0.16F};
    need_shared_files();
    add_shooter_tests(tests, &twin);
}
