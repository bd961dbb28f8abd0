/* What `sinew info` finds out about real characters. */
#include <string.h>

#include "cli/command.h"

#define QUATERNIUS "assets/characters/AnimationLibrary_Godot_Standard.gltf"
#define KNIGHT "assets/characters/Knight.glb"

static const cJSON *info_of(const char *path) {
    return json_text(output_of(SINEW("info", path, "--json")));
}

static const cJSON *named(const cJSON *list, const char *name) {
    const cJSON *item = list->child;
    while (item && strcmp(member(item, "name")->valuestring, name) != 0) {
        item = item->next;
    }
    ck_assert_msg(item, "there is no %s", name);
    return item;
}

static const cJSON *gait_of(const cJSON *info, const char *clip) {
    return member(named(member(info, "clips"), clip), "gait");
}

static void assert_goes(const cJSON *info, const char *clip, double speed, double share, double degrees) {
    const cJSON *gait = gait_of(info, clip);
    const double measured = member(gait, "speed")->valuedouble;
    ck_assert_msg(fabs(measured - speed) <= share * speed, "%s goes at %g, not %g", clip, measured, speed);
    assert_near(remainder(member(gait, "direction")->valuedouble - degrees, 360), 0, 3);
}

START_TEST(ground_speeds_are_those_that_the_assets_state) {
    const cJSON *info = info_of(shared_path(QUATERNIUS));
    assert_goes(info, "Walk_Loop", 1.09, 0.1, 0);
    assert_goes(info, "Jog_Fwd_Loop", 5.9, 0.1, 0);
    assert_goes(info, "Sprint_Loop", 8.7, 0.1, 0);
    assert_goes(info, "Crouch_Fwd_Loop", 0.7, 0.1, 0);
    assert_goes(info, "Roll_RM", 4.99 / 1.458, 0.1, 0);
    assert_goes(info, "Idle_Loop", 0, 0, 0);
    assert_goes(info, "A_TPose", 0, 0, 0);
    ck_assert(cJSON_IsTrue(member(gait_of(info, "Roll_RM"), "travels")));
    ck_assert(cJSON_IsFalse(member(gait_of(info, "Walk_Loop"), "travels")));
}
END_TEST

START_TEST(the_mannequins_gaits_are_found_as_they_were_made) {
    const cJSON *info = info_of(source_path("animators/mannequin.glb"));
    assert_goes(info, "Walk_Slow", 0.35, 0.03, 0);
    assert_goes(info, "Walk", 1.25, 0.03, 0);
    assert_goes(info, "Crouch_Walk_Back", 1.25, 0.03, 180);
    assert_goes(info, "Run", 4, 0.03, 0);
    assert_near(member(gait_of(info, "Walk"), "stride")->valuedouble, 1.25 * 1.067, 0.04);
    /* Each starts with the left foot halfway through its time on the ground. */
    const cJSON *contacts = member(gait_of(info, "Run"), "contacts");
    ck_assert(cJSON_GetArraySize(member(contacts, "foot.L")) == 1 &&
              cJSON_GetArraySize(member(contacts, "foot.R")) == 1);
    const cJSON *left = member(contacts, "foot.L")->child;
    const cJSON *right = member(contacts, "foot.R")->child;
    assert_near(number_at(left, 0) + number_at(left, 1), 0.733, 0.04);
    assert_near(number_at(right, 0) + number_at(right, 1), 0.733, 0.04);
    ck_assert(number_at(left, 0) > number_at(left, 1) && number_at(right, 0) < number_at(right, 1));
    assert_contains(output_of(SINEW("info", source_path("animators/mannequin.glb"))),
                    "ground speed 1.25 towards 0 degrees, stride 1.33, in place");
}
END_TEST

START_TEST(a_models_roles_pass_over_its_controls) {
    const cJSON *roles = member(info_of(shared_path(KNIGHT)), "humanoid");
    static const char *const expected[][2] = {{"root", "root"},
                                              {"hips", "hips"},
                                              {"chest", "chest"},
                                              {"head", "head"},
                                              {"left wrist", "wrist.l"},
                                              {"left hand", "hand.l"},
                                              {"right shin", "lowerleg.r"},
                                              {"right foot", "foot.r"},
                                              {"left toe", "toes.l"}};
    for (size_t i = 0; i < SN_COUNT(expected); i++) {
        ck_assert_str_eq(member(roles, expected[i][0])->valuestring, expected[i][1]);
    }
    ck_assert(cJSON_IsNull(member(info_of(shared_path("assets/characters/Fox.glb")), "humanoid")));
}
END_TEST

START_TEST(an_animator_shows_its_match_and_its_gaits_to_scale) {
    write_text("hero.json",
               json(text("{'model': '%s', 'libraries': {'file': '%s', 'retarget': true}, 'rules': []}",
                         shared_path("assets/characters/mannequiny-0.3.0.glb"), shared_path(QUATERNIUS))));
    const cJSON *info = info_of("hero.json");
    const cJSON *library = member(info, "retargeted")->child;
    const cJSON *calf = named(member(library, "bones"), "calf.l");
    ck_assert_str_eq(member(calf, "from")->valuestring, "DEF-shin.L");
    ck_assert_str_eq(member(calf, "role")->valuestring, "left shin");
    assert_goes(info, "Jog_Fwd_Loop", 5.9 * member(library, "scale")->valuedouble, 0.1, 0);
    assert_contains(output_of(SINEW("info", "hero.json")), "from DEF-spine.001 and DEF-spine.002");
}
END_TEST

START_TEST(a_fox_does_not_drive_a_knight) {
    write_text("hero.json",
               json(text("{'model': '%s', 'libraries': {'file': '%s', 'retarget': true}, 'rules': []}",
                         shared_path(KNIGHT), shared_path("assets/characters/Fox.glb"))));
    assert_refused(SINEW("check", "hero.json"), 1,
                   "Fox.glb is no humanoid that stands on two legs; map each");
}
END_TEST

void add_tests(TCase *tests) {
    need_shared_files();
    tcase_add_test(tests, ground_speeds_are_those_that_the_assets_state);
    tcase_add_test(tests, the_mannequins_gaits_are_found_as_they_were_made);
    tcase_add_test(tests, a_models_roles_pass_over_its_controls);
    tcase_add_test(tests, an_animator_shows_its_match_and_its_gaits_to_scale);
    tcase_add_test(tests, a_fox_does_not_drive_a_knight);
}
