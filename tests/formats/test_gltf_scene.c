/* Nodes, skins and clips. */
#include <stdio.h>
#include <stdlib.h>

#include "base/limits.h"
#include "support/harness.h"
#include "support/scene_reading.h"
#include "support/tiny_gltf.h"

#define MORPHED "'nodes':[{},{'mesh':0}],'meshes':[{'primitives':[{'attributes':{},'targets':[{},{}]}]}],"

START_TEST(nodes_have_defaults_and_unit_rotations) {
    sn_scene scene = tiny_scene("'nodes':[{'name':'','mesh':null},{'name':'a','children':[0,0],"
                                "'translation':[1,2,3],'rotation':[0,3,0,4],'scale':[4,5,6]}]");
    ck_assert_ptr_null(scene.nodes[0].name);
    ck_assert(scene.nodes[0].parent == 1 && scene.nodes[1].parent == SINEW_NONE);
    assert_floats(scene.nodes[0].rest.rotation, "0 0 0 1");
    assert_floats(scene.nodes[0].rest.scale, "1 1 1");
    ck_assert_str_eq(scene.nodes[1].name, "a");
    assert_floats(scene.nodes[1].rest.position, "1 2 3");
    assert_floats(scene.nodes[1].rest.rotation, "0 0.6 0 0.8");
    assert_floats(scene.nodes[1].rest.scale, "4 5 6");
}
END_TEST

START_TEST(matrices_are_split) {
    scene_reading reading =
        try_scene_text(tiny_gltf("'nodes':[{'matrix':[0,2,0,0, -3,0,0,0, 0,0,4,0, 5,6,7,1]},"
                                 "{'matrix':[0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,1]},"
                                 "{'matrix':[1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]}]"));
    const sn_scene_node *nodes = reading.scene.nodes;
    assert_floats(nodes[0].rest.position, "5 6 7");
    assert_floats(nodes[0].rest.rotation, "0 0 0.7071068 0.7071068");
    assert_floats(nodes[0].rest.scale, "2 3 4");
    assert_floats(nodes[1].rest.scale, "0 0 0");
    ck_assert_int_eq(reading.warning_count, 1);
    assert_contains(reading.last_warning.message, "nodes[2].matrix: the matrix has shear");
}
END_TEST

START_TEST(nodes_outside_the_default_scene_are_hidden) {
    const char *nodes = "'nodes':[{},{'children':[0]},{}]";
    sn_scene scene = tiny_scene(text("%s,'scene':1,'scenes':[{'nodes':[2]},{'nodes':[1]}]", nodes));
    ck_assert(!scene.nodes[0].hidden && !scene.nodes[1].hidden && scene.nodes[2].hidden);
    scene = tiny_scene(text("%s,'scenes':[{'nodes':[2]},{'nodes':[1]}]", nodes));
    ck_assert(scene.nodes[0].hidden && scene.nodes[1].hidden && !scene.nodes[2].hidden);
    scene = tiny_scene(nodes);
    ck_assert(!scene.nodes[0].hidden && !scene.nodes[2].hidden);
}
END_TEST

START_TEST(a_chain_of_the_most_bones_loads) {
    char *chain = malloc(24 * (size_t)SN_MAX_BONES);
    char *end = chain;
    for (int child = 0; child < SN_MAX_BONES - 1; child++) {
        end += sprintf(end, ",{'children':[%d]}", child);
    }
    sn_scene scene = tiny_scene(text("'nodes':[{}%s],'scenes':[{'nodes':[%d]}]", chain, SN_MAX_BONES - 1));
    free(chain);
    ck_assert_int_eq(scene.node_count, SN_MAX_BONES);
    ck_assert(scene.nodes[0].parent == 1 && !scene.nodes[0].hidden);
}
END_TEST

START_TEST(skins_keep_their_order_and_default_to_identity_binds) {
    sn_scene scene =
        tiny_scene("'nodes':[{},{}],'scenes':[{'nodes':[0]}],'skins':[{'joints':[1,0]},"
                   "{'joints':[1],'inverseBindMatrices':<MAT4 f32 1 2 3 0 4 5 6 0 7 8 9 0 10 11 12 1>}]");
    ck_assert(scene.skins[0].joints[0] == 1 && scene.skins[0].joints[1] == 0);
    assert_floats(scene.skins[0].inverse_binds[1].m[1], "0 1 0 0");
    assert_floats(scene.skins[1].inverse_binds[0].m[0], "1 4 7 10");
    assert_floats(scene.skins[1].inverse_binds[0].m[2], "3 6 9 12");
}
END_TEST

START_TEST(tracks_keep_their_keys_and_share_their_times) {
    sn_scene scene =
        tiny_scene(MORPHED "'animations':[{'name':'','samplers':[{'input':<SCALAR f32 -1 2 2>,'output':<VEC3 "
                           "f32 1 2 3 4 5 6 7 8 9>},"
                           "{'input':0,'output':<SCALAR u8n 0 255 51 0 0 0>,'interpolation':'STEP'},"
                           "{'input':<SCALAR f32 0>,'output':<VEC4 f32 0 0 0 0  0 0 0 2  0 0 0 "
                           "0>,'interpolation':'CUBICSPLINE'}],"
                           "'channels':[{'sampler':0,'target':{'node':0,'path':'scale'}},"
                           "{'sampler':1,'target':{'node':1,'path':'weights'}},{'sampler':2,'target':{'node':"
                           "1,'path':'rotation'}}]}]");
    const sn_scene_track *tracks = scene.clips[0].tracks;
    ck_assert(!scene.clips[0].name && scene.clips[0].duration == 2 && scene.clips[0].track_count == 3);
    ck_assert(tracks[0].channel == SN_SCALE && tracks[0].interpolation == SN_LINEAR &&
              tracks[0].key_count == 3);
    assert_floats(tracks[0].times, "-1 2 2");
    ck_assert_ptr_eq(tracks[0].times, tracks[1].times);
    ck_assert(tracks[1].channel == SN_WEIGHTS && tracks[1].interpolation == SN_STEP && tracks[1].width == 2);
    assert_floats(tracks[1].values, "0 1 0.2 0");
    ck_assert(tracks[2].node == 1 && tracks[2].interpolation == SN_CUBIC && tracks[2].width == 4);
    assert_floats(tracks[2].values, "0 0 0 0  0 0 0 2");
}
END_TEST

#define POINTER(to) "'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'" to "'}}"

static sn_scene_clip clip_with_target(const char *target) {
    return tiny_scene(text(MORPHED "'animations':[{'channels':[{'sampler':0,'target':{%s}}],"
                                   "'samplers':[{'input':<SCALAR f32 7>,'output':<SCALAR f32 0.5 1>}]}]",
                           target))
        .clips[0];
}

static const char *const foreign_targets[] = {
    "'path':'translation'", "'node':0,'path':'colour'", "'node':0,'path':'weights'",
    POINTER("/materials/0/alphaCutoff"), POINTER("/nodes/1/extensions/KHR_node_visibility/visible")};

START_TEST(other_targets_only_count_towards_the_duration) {
    sn_scene_clip clip = clip_with_target(foreign_targets[_i]);
    ck_assert(clip.track_count == 0 && clip.duration == 7);
}
END_TEST

START_TEST(an_unknown_path_is_warned_of) {
    scene_reading reading = try_scene_text(
        tiny_gltf("'nodes':[{}],'animations':[{'channels':[{'sampler':0,'target':{'node':0,'path':'Scale'}}],"
                  "'samplers':[{'input':<SCALAR f32 0>,'output':<VEC3 f32 2 2 2>}]}]"));
    ck_assert_int_eq(reading.warning_count, 1);
    assert_contains(reading.last_warning.message, "animations[0].channels[0].target: the path \"Scale\"");
}
END_TEST

START_TEST(a_pointer_to_a_node_is_a_track) {
    sn_scene_clip clip = clip_with_target(POINTER("/nodes/1/weights"));
    ck_assert(clip.track_count == 1 && clip.tracks[0].node == 1 && clip.tracks[0].channel == SN_WEIGHTS);
}
END_TEST

START_TEST(the_last_of_repeated_channels_wins_within_its_clip) {
    const char *clip =
        "{'samplers':[{'input':<SCALAR f32 -3>,'output':<VEC3 f32 1 1 1>},"
        "{'input':0,'output':<VEC3 f32 2 2 2>}],'channels':["
        "{'sampler':0,'target':{'node':0,'path':'scale'}},{'sampler':1,'target':{'node':0,'path':'scale'}}]}";
    scene_reading reading =
        try_scene_text(tiny_gltf(text("'nodes':[{}],'animations':[%s,%s,{}]", clip, clip)));
    ck_assert_int_eq(reading.warning_count, 2);
    assert_contains(reading.last_warning.message, "animations[1].channels[1]");
    ck_assert(reading.scene.clips[1].track_count == 1 && reading.scene.clips[1].duration == 0);
    assert_floats(reading.scene.clips[1].tracks[0].values, "2 2 2");
    ck_assert_int_eq(reading.scene.clips[2].track_count, 0);
}
END_TEST

START_TEST(extensions_about_looks_may_be_required) {
    sn_scene scene = tiny_scene("'nodes':[{}],'extensionsUsed':['ACME_other'],'extensionsRequired':["
                                "'KHR_materials_unlit','KHR_texture_basisu','EXT_texture_webp',"
                                "'KHR_lights_punctual','KHR_mesh_quantization','KHR_animation_pointer']");
    ck_assert_int_eq(scene.node_count, 1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, nodes_have_defaults_and_unit_rotations);
    tcase_add_test(tests, matrices_are_split);
    tcase_add_test(tests, nodes_outside_the_default_scene_are_hidden);
    tcase_add_test(tests, a_chain_of_the_most_bones_loads);
    tcase_add_test(tests, skins_keep_their_order_and_default_to_identity_binds);
    tcase_add_test(tests, tracks_keep_their_keys_and_share_their_times);
    tcase_add_loop_test(tests, other_targets_only_count_towards_the_duration, 0, SN_COUNT(foreign_targets));
    tcase_add_test(tests, an_unknown_path_is_warned_of);
    tcase_add_test(tests, a_pointer_to_a_node_is_a_track);
    tcase_add_test(tests, the_last_of_repeated_channels_wins_within_its_clip);
    tcase_add_test(tests, extensions_about_looks_may_be_required);
}
