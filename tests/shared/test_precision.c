/* Every clip of the shared characters, compressed as a model's own and as a library's. */
#include "support/clip_player.h"
#include "support/harness.h"
#include "support/plain_pose.h"
#include "support/scene_reading.h"

static const char *const characters[] = {"AnimationLibrary_Godot_Standard.gltf", "Knight.glb",
                                         "mannequiny-0.3.0.glb", "RobotExpressive.glb", "Fox.glb"};

static double size_at_rest(const char *path, const clip_player *player) {
    size_t size = 0;
    const uint8_t *data = (const uint8_t *)read_file(path, &size);
    const sn_scene scene = try_scene((sn_bytes){data, size}, path, SN_GLTF_CLIPS, NULL).scene;
    bool is_counted[256] = {false};
    ck_assert_int_le(scene.node_count, 256);
    for (const sn_scene_clip *clip = scene.clips; clip < scene.clips + scene.clip_count; clip++) {
        for (int32_t track = 0; track < clip->track_count; track++) {
            is_counted[bone_of_node(player->model, clip->tracks[track].node)] = true;
        }
    }
    const sinew_skin_info *skin = sinew_get_skin(player->model, 0);
    for (int32_t joint = 0; joint < skin->joint_count; joint++) {
        is_counted[skin->joints[joint]] = true;
    }
    return longest_side_around(player->instance, is_counted, scene.node_count);
}

START_TEST(clips_stay_within_their_precision) {
    const char *path = shared_path(text("assets/characters/%s", characters[_i]));
    clip_player exact = open_player(path, &(sinew_load_options){.exact = true});
    const double size = size_at_rest(path, &exact);
    const char *file =
        text("{'model':'%s','libraries':['%s'],'rules':[{'type':'snapshot','id':0}]}", path, path);
    clip_player packed = {.animator = sinew_animator_load(write_text("a.json", json(file)), NULL, NULL)};
    ck_assert_ptr_nonnull(packed.animator);
    packed.instance = sinew_instance_create(packed.animator, NULL);
    const int32_t count = sinew_clip_count(exact.animator);
    pose_gap gap = {0};
    uint64_t seed = 1;
    for (int i = 0; i < 40 * count; i++) {
        const float seconds = random_between(&seed, 0, sinew_get_clip(exact.animator, i % count)->duration);
        show_frame(&exact, i % count, seconds);
        show_frame(&packed, i % (2 * count), seconds);
        widen_gap(&gap, exact.model, packed.instance, exact.instance);
    }
    assert_within_precision(gap, size, 1);
    close_player(&packed);
    close_player(&exact);
}
END_TEST

void add_tests(TCase *tests) {
    need_shared_files();
    tcase_add_loop_test(tests, clips_stay_within_their_precision, 0, SN_COUNT(characters));
}
