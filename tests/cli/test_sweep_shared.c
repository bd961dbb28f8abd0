/* The sweep is quiet on our animators for the shared characters, and on what `sinew new` writes for them. */
#include <string.h>

#include "cli/command.h"

static const char *const animators[] = {"fox", "quaternius_explorer", "quaternius_flashlight",
                                        "quaternius_keypad", "quaternius_shooter"};

static const char *const characters[] = {"AnimationLibrary_Godot_Standard.gltf", "Fox.glb", "Knight.glb",
                                         "RobotExpressive.glb", "mannequiny-0.3.0.glb"};

static void assert_quiet(const char *path) {
    const outcome run = SINEW("check", "--sweep", path);
    assert_contains(output_of(run), ": ok");
    ck_assert_msg(!strstr(run.err, "warning"), "%s", run.err);
}

START_TEST(our_animators_are_sound) {
    assert_quiet(source_path(text("tests/data/%s.json", animators[_i])));
}

START_TEST(new_animators_are_sound) {
    output_of(
        SINEW("new", shared_path(text("assets/characters/%s", characters[_i])), "-o", "new.json", "--force"));
    assert_quiet("new.json");
}

void add_tests(TCase *tests) {
    need_shared_files();
    tcase_add_loop_test(tests, our_animators_are_sound, 0, SN_COUNT(animators));
    tcase_add_loop_test(tests, new_animators_are_sound, 0, SN_COUNT(characters));
}
