/* Packs of real characters, with clips retargeted from another. */
#include "packs/packing.h"

START_TEST(the_quaternius_character_keeps_its_bits) {
    const char *source = write_text(
        "hero.json",
        json(text(
            "{'model': '%s', 'libraries': {'file': '%s', 'prefix': 'm/', 'retarget': true},"
            " 'root_motion': 'root', 'rules': [{'type': 'animation', 'clip': 'm/Walk'}, {'type': 'slot'}]}",
            shared_path("assets/characters/AnimationLibrary_Godot_Standard.gltf"),
            source_path("animators/mannequin.glb"))));
    const sinew_load_options options = {.appearance = true};
    sinew_animator *original = load_file(source, &options);
    sinew_animator *copy = load_file(pack_file(source, "hero.sinew", false).path, &options);
    assert_same_animators(original, copy, 30);
    sinew_animator_destroy(original);
    sinew_animator_destroy(copy);
}
END_TEST

void add_tests(TCase *tests) {
    need_shared_files();
    tcase_add_test(tests, the_quaternius_character_keeps_its_bits);
}
