/* Rigs that are valid glTF but easy to get wrong, from the file to the pose. */
#include "support/clip_player.h"
#include "support/harness.h"
#include "support/scene_reading.h"

static const sinew_mat3x4 *pose_of(const clip_player *player, int32_t node) {
    return &sinew_model_pose(player->instance)[bone_of_node(player->model, node)];
}

static void assert_translation(const sinew_mat3x4 *matrix, const char *expected) {
    assert_floats(((float[]){matrix->m[0][3], matrix->m[1][3], matrix->m[2][3]}), expected);
}

START_TEST(plain_nodes_above_and_between_joints_count) {
    clip_player player =
        open_tiny_player("'skins':[{'joints':[1,3]}],'nodes':["
                         "{'rotation':[0.70710678,0,0,0.70710678],'children':[1]},{'children':[2]},"
                         "{'translation':[0,1,0],'children':[3]},{'translation':[0,1,0]}]",
                         false);
    assert_translation(pose_of(&player, 3), "0 0 2");
    assert_translation(&sinew_palette(player.instance, 0)[1], "0 0 2");
    close_player(&player);
}
END_TEST

#define SHIFT(x) " 1 0 0 0  0 1 0 0  0 0 1 0  " #x " 0 0 1 "

START_TEST(skins_that_share_a_joint_have_their_own_palettes) {
    clip_player player =
        open_tiny_player("'nodes':[{'translation':[0,1,0]},{'translation':[0,2,0]}],'skins':["
                         "{'joints':[0],'inverseBindMatrices':<MAT4 f32" SHIFT(
                             3) ">},"
                                "{'joints':[1,0],'inverseBindMatrices':<MAT4 f32" SHIFT(4) SHIFT(5) ">}]",
                         false);
    const sinew_mat3x4 *first = sinew_palette(player.instance, 0);
    const sinew_mat3x4 *second = sinew_palette(player.instance, 1);
    assert_translation(&first[0], "3 1 0");
    assert_translation(&second[0], "4 2 0");
    assert_translation(&second[1], "5 1 0");
    close_player(&player);
}
END_TEST

#define MOVE(node) "{'sampler':" #node ",'target':{'node':" #node ",'path':'translation'}}"
#define TO(x) "{'input':<SCALAR f32 0>,'output':<VEC3 f32 " #x " 0 0>}"

START_TEST(nodes_that_share_a_name_or_have_none_move_by_themselves) {
    clip_player player =
        open_tiny_player("'nodes':[{'name':'arm'},{'name':'arm'},{},{}],'skins':[{'joints':[1]}],"
                         "'animations':[{'samplers':[" TO(0) "," TO(1) "," TO(2) "," TO(
                             3) "],"
                                "'channels':[" MOVE(3) "," MOVE(2) "," MOVE(1) "," MOVE(0) "]}]",
                         true);
    show_frame(&player, 0, 0);
    const char *names[] = {"#0", "arm", "#2", "#3"};
    for (int32_t node = 0; node < 4; node++) {
        sinew_bone bone = bone_of_node(player.model, node);
        ck_assert_str_eq(sinew_get_bone(player.model, bone)->name, names[node]);
        ck_assert_int_eq(sinew_find_bone(player.model, names[node]), bone);
        assert_translation(pose_of(&player, node), text("%d 0 0", (int)node));
    }
    close_player(&player);
}
END_TEST

START_TEST(a_mirrored_or_flattened_matrix_is_rebuilt) {
    const char *z = _i ? "0" : "-1";
    clip_player player =
        open_tiny_player(text("'nodes':[{'matrix':[1,0,0,0, 0,1,0,0, 0,0,%s,0, 0,0,0,1]}]", z), false);
    const float *q = sinew_local_pose(player.instance)->rotation;
    assert_near(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3], 1, 1e-6);
    assert_floats(pose_of(&player, 0)->m[0], "1 0 0 0");
    assert_floats(pose_of(&player, 0)->m[1], "0 1 0 0");
    assert_floats(pose_of(&player, 0)->m[2], text("0 0 %s 0", z));
    close_player(&player);
}
END_TEST

START_TEST(normalised_integer_keys_have_their_values) {
    clip_player player = open_tiny_player(
        "'nodes':[{'mesh':0},{'mesh':0}],'meshes':[{'primitives':[{'attributes':{},'targets':[{}]}]}],"
        "'animations':[{'samplers':[{'input':<SCALAR f32 0>,'output':<VEC4 i16n 0 23170 0 23170>},"
        "{'input':0,'output':<SCALAR i8n -128>},{'input':0,'output':<SCALAR u8n 255>}],"
        "'channels':[{'sampler':0,'target':{'node':0,'path':'rotation'}},"
        "{'sampler':1,'target':{'node':0,'path':'weights'}},{'sampler':2,'target':{'node':1,'path':'weights'}"
        "}]}]",
        true);
    show_frame(&player, 0, 0);
    assert_floats(pose_of(&player, 0)->m[0], "0 0 1 0");
    assert_floats(sinew_morph_weights(player.instance), "-1 1");
    close_player(&player);
}
END_TEST

START_TEST(a_skinned_mesh_ignores_its_node_and_a_rigid_one_follows_it) {
    clip_player player = open_tiny_player(
        "'nodes':[{'mesh':0,'skin':0,'translation':[0,0,9]},{'mesh':0,'translation':[0,0,9],'weights':[0.5]},"
        "{'translation':[4,0,0]},{'translation':[0,4,0]}],'scenes':[{'nodes':[0,1]}],'skins':[{'joints':[2,3]"
        "}],"
        "'meshes':[{'primitives':[{'mode':0,'targets':[{'POSITION':<VEC3 f32 2 0 0>}],'attributes':{"
        "'POSITION':<VEC3 f32 0 0 1>,'JOINTS_0':<VEC4 u8 0 0 0 0>,'WEIGHTS_0':<VEC4 f32 1 0 0 0>,"
        "'JOINTS_1':<VEC4 u8 0 0 0 1>,'WEIGHTS_1':<VEC4 f32 0 0 0 3>}}]}]",
        false);
    float position[3];
    ck_assert(sinew_skin_mesh(player.instance, 0, position, NULL));
    assert_floats(position, "1 3 1");
    ck_assert(sinew_skin_mesh(player.instance, 1, position, NULL));
    assert_floats(position, "1 0 10");
    close_player(&player);
}
END_TEST

START_TEST(a_file_without_nodes_plays_nothing) {
    clip_player player = open_tiny_player("'animations':[{}]", false);
    show_frame(&player, 0, 1);
    (void)sinew_model_pose(player.instance);
    ck_assert_int_eq(sinew_bone_count(player.model), 0);
    ck_assert_str_eq(sinew_get_clip(player.animator, 0)->name, "#0");
    close_player(&player);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, plain_nodes_above_and_between_joints_count);
    tcase_add_test(tests, skins_that_share_a_joint_have_their_own_palettes);
    tcase_add_test(tests, nodes_that_share_a_name_or_have_none_move_by_themselves);
    tcase_add_loop_test(tests, a_mirrored_or_flattened_matrix_is_rebuilt, 0, 2);
    tcase_add_test(tests, normalised_integer_keys_have_their_values);
    tcase_add_test(tests, a_skinned_mesh_ignores_its_node_and_a_rigid_one_follows_it);
    tcase_add_test(tests, a_file_without_nodes_plays_nothing);
}
