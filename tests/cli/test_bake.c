#include <string.h>

#include "cli/command.h"
#include "formats/gltf.h"

static sn_load load;

static void bake_steps(const char *animator, const char *steps, const char *option) {
    write_puppet();
    write_text("travel.json", json("{'model': 'puppet.gltf', 'precision': 0, 'root_motion': {'bone': 'root'},"
                                   " 'rules': [{'type': 'animation', 'clip': 'Push'}]}"));
    write_text("spin.json",
               json("{'model': 'puppet.gltf', 'controllers': {'turn': {'wrap': true, 'feed': 'time'}},"
                    " 'rules': [{'type': 'bone_rotator', 'bones': ['arm'], 'axis': [0, 1, 0],"
                    " 'angle': [0, 360], 'amount': 'turn'}]}"));
    write_text("steps.json", json(text("{'steps': [%s]}", steps)));
    output_of(SINEW("bake", animator, "--script", "steps.json", "-o", "out.glb", option));
}

static sn_scene baked(void) {
    size_t size = 0;
    const char *file = read_file(temp_path("out.glb"), &size);
    sn_load_begin(&load, "out.glb", NULL, NULL);
    return sn_gltf_read((sn_bytes){(const uint8_t *)file, size}, NULL, SN_GLTF_APPEARANCE, &load.scratch,
                        &load.scratch);
}

static const sn_scene_track *track_of(const sn_scene *scene, int32_t node, sn_channel channel) {
    for (int32_t i = 0; i < scene->clips[0].track_count; i++) {
        if (scene->clips[0].tracks[i].node == node && scene->clips[0].tracks[i].channel == channel) {
            return &scene->clips[0].tracks[i];
        }
    }
    return NULL;
}

static const char *sampled(const char *times) {
    return output_of(SINEW("play", "out.glb", "--clip", "#0", "--time", times, "--precision", "0", "--json"));
}

START_TEST(the_clip_plays_as_the_animator_did) {
    uint64_t seed = 7;
    const char *steps = "";
    for (int i = 0; i < 4; i++) {
        steps = text("%s{'set': {'place': %g, 'turn': %g, 'a=b': %g, 'reach': %g}, 'dt': 0.25},", steps,
                     random_between(&seed, 0, 1), random_between(&seed, 0, 90), random_between(&seed, 0, 1),
                     random_between(&seed, 0, 1));
    }
    const char *file = _i == 0 ? "puppet.json" : "puppet.sinew";
    write_puppet();
    output_of(SINEW("pack", "puppet.json", "-o", "puppet.sinew"));
    bake_steps(file, steps, NULL);
    const char *played = output_of(SINEW("play", file, "--script", "steps.json", "--json"));
    const char *again = sampled("0.25,0.5,0.75,1");
    for (int line = 0; line < 4; line++) {
        for (int part = 0; part < 2; part++) {
            const char *key = part == 0 ? "bones" : "morphs";
            const cJSON *found = member(json_line(again, line), key);
            const cJSON *wanted = NULL;
            cJSON_ArrayForEach (wanted, member(json_line(played, line), key)) {
                for (int i = 0; i < cJSON_GetArraySize(wanted); i++) {
                    assert_near(number_at(member(found, wanted->string), i), number_at(wanted, i), 1e-5);
                }
            }
        }
    }
    const sn_scene scene = baked();
    ck_assert(scene.node_count == 5 && scene.clip_count == 1 && scene.nodes[4].hidden);
    ck_assert_str_eq(scene.clips[0].name, "out");
    const sn_geometry *flag = &scene.geometries[scene.nodes[3].geometry];
    ck_assert(flag->morph_count == 1 && flag->surfaces[0].color[1] == 0 &&
              scene.nodes[3].weights[0] == 0.25F);
}
END_TEST

START_TEST(an_update_of_no_time_replaces_the_key_before_it) {
    bake_steps("puppet.json",
               "{'set': {'place': 3}}, {'set': {'place': 1}}, {'dt': 0.5}, {'set': {'place': 2}, 'dt': -1},"
               " {'dt': 1e-12}, {'set': {'place': 4}, 'dt': 0.25}",
               NULL);
    const sn_scene scene = baked();
    const sn_scene_track *track = track_of(&scene, 0, SN_POSITION);
    ck_assert_int_eq(track->key_count, 3);
    for (int i = 0; i < 3; i++) {
        assert_near(track->times[i], ((double[]){0, 0.5, 0.75})[i], 0);
        assert_near(track->values[3 * i], 1 << i, 1e-6);
    }
    ck_assert_ptr_null(track_of(&scene, 1, SN_POSITION));
}
END_TEST

START_TEST(rotations_keep_their_sign_through_whole_turns) {
    bake_steps("spin.json", "{'dt': 0.1, 'repeat': 35}", NULL);
    const sn_scene scene = baked();
    const sn_scene_track *track = track_of(&scene, 1, SN_ROTATION);
    ck_assert_int_eq(track->key_count, 35);
    for (int i = 0; i < 35; i++) {
        const double half_angle = (i + 1) * acos(-1) / 10;
        assert_near(track->values[4 * i + 1], sin(half_angle), 1e-4);
        assert_near(track->values[4 * i + 3], cos(half_angle), 1e-4);
    }
}
END_TEST

START_TEST(root_motion_travels_unless_in_place) {
    bake_steps("travel.json", "{'dt': 0.25, 'repeat': 10}", _i == 0 ? NULL : "--in-place");
    const cJSON *hand = member(member(json_line(sampled("2.5"), 0), "bones"), "hand");
    assert_near(number_at(hand, 0), 1, 1e-5);
    assert_near(number_at(hand, 2), _i == 0 ? 7.5 : 0, 1e-5);
    const sn_scene scene = baked();
    ck_assert_int_eq(scene.clips[0].tracks[0].key_count, 10);
}
END_TEST

START_TEST(a_clip_is_sampled_sixty_times_a_second) {
    write_puppet();
    output_of(SINEW("bake", "puppet.gltf", "--clip", "Slide", "-o", "out.glb"));
    const sn_scene scene = baked();
    ck_assert_str_eq(scene.clips[0].name, "Slide");
    ck_assert_int_eq(track_of(&scene, 0, SN_POSITION)->key_count, 121);
    assert_near(track_of(&scene, 0, SN_POSITION)->values[3 * 30], 1, 1e-3);
}
END_TEST

static outcome try_steps(const char *steps) {
    write_text("steps.json", json(text("{'steps': [%s]}", steps)));
    return SINEW("bake", "puppet.json", "--script", "steps.json", "-o", "out.glb");
}

START_TEST(what_cannot_be_baked_is_refused) {
    write_puppet();
    assert_refused(SINEW("bake", "puppet.json"), 2, "-o OUT.glb");
    assert_refused(SINEW("bake", "puppet.json", "-o", "puppet.gltf"), 2, "would replace the input");
    assert_refused(SINEW("bake", "puppet.gltf", "--clip", "Slide", "--time", "1,0", "-o", "out.glb"), 2,
                   "must not fall");
    assert_refused(try_steps(""), 1, "nothing to bake");
    assert_refused(try_steps("{'dt': 50000, 'repeat': 2}"), 1, "24 hours");
    assert_refused(try_steps("{'dt': 0.00001, 'repeat': 100000000}"), 1, "keys in a clip");
    assert_contains(try_steps("{'repeat': 3}").err, "only the last is kept");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_clip_plays_as_the_animator_did, 0, 2);
    tcase_add_test(tests, an_update_of_no_time_replaces_the_key_before_it);
    tcase_add_test(tests, rotations_keep_their_sign_through_whole_turns);
    tcase_add_loop_test(tests, root_motion_travels_unless_in_place, 0, 2);
    tcase_add_test(tests, a_clip_is_sampled_sixty_times_a_second);
    tcase_add_test(tests, what_cannot_be_baked_is_refused);
}
