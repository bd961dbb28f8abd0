/* Root motion in the shared characters. */
#include "support/harness.h"
#include "support/stripping.h"

static const struct {
    const char *file, *bone;
    struct travel {
        const char *clip;
        double x, z;
    } travels[5];
} characters[] = {
    {"AnimationLibrary_Godot_Standard.gltf",
     "root",
     {{"Roll_RM", 0, 4.99}, {"Sword_Attack_RM", 0, 1.5}, {"Roll", 0, 0}}},
    {"Knight.glb",
     "root",
     {{"Dodge_Forward", 0, 0.25},
      {"Dodge_Backward", 0, -0.65},
      {"Dodge_Left", 0.5, 0},
      {"Dodge_Right", -0.5, 0}}},
    {"mannequiny-0.3.0.glb", "pelvis", {{"dash", 0, 4}, {"run", 0, 0}}},
    {"AnimationLibrary_Godot_Standard.gltf", "DEF-hips", {{"Walk_Loop", 0, 0}}},
};

START_TEST(clips_travel_as_they_were_made_to) {
    stripping both = open_stripping(shared_path(text("assets/characters/%s", characters[_i].file)), false,
                                    text("'root_motion':'%s'", characters[_i].bone));
    const sinew_animator *animator = both.stripped.animator;
    for (const struct travel *travel = characters[_i].travels; travel->clip; travel++) {
        const sinew_clip_info *info = sinew_get_clip(animator, sinew_find_clip(animator, travel->clip));
        assert_near(info->root_travel[0], travel->x, 0.005);
        assert_near(info->root_travel[2], travel->z, 0.005);
        assert_near(info->root_turn, 0, 0.1);
    }
    for (sinew_clip clip = 0; clip < sinew_clip_count(animator); clip++) {
        assert_nothing_is_lost(&both, clip, 2e-4, 0.03);
    }
    close_stripping(&both);
}
END_TEST

void add_tests(TCase *tests) {
    need_shared_files();
    tcase_add_loop_test(tests, clips_travel_as_they_were_made_to, 0, SN_COUNT(characters));
}
