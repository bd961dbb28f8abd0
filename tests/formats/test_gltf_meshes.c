#include "support/harness.h"
#include "support/scene_reading.h"
#include "support/tiny_gltf.h"

#define TWO "'POSITION':<VEC3 u8 0 0 0  1 0 0>"
#define THREE "'POSITION':<VEC3 u8 0 0 0  1 0 0  0 1 0>"
#define FIVE "'POSITION':<{'type':'VEC3','componentType':5126,'count':5}>"

static const sn_geometry *geometry_of(const char *primitives) {
    return tiny_scene(text("'nodes':[{'mesh':0,'skin':0},{},{}],'skins':[{'joints':[0,1,2]}],"
                           "'meshes':[{'primitives':[%s]}]",
                           primitives))
        .geometries;
}

static const char *listed(const uint32_t *numbers, size_t count) {
    const char *list = "";
    for (size_t i = 0; i < count; i++) {
        list = text("%s%s%u", list, i ? " " : "", (unsigned)numbers[i]);
    }
    return list;
}

static const char *const accessors[][2] = {
    {"<VEC3 i8n -128 -127 127>", "-1 -1 1"},
    {"<VEC3 u8n 0 51 255>", "0 0.2 1"},
    {"<VEC3 i16n -32768 4681 32767>", "-1 0.14285714 1"},
    {"<VEC3 u16n 0 13107 65535>", "0 0.2 1"},
    {"<VEC3 i8 -128 0 127>", "-128 0 127"},
    {"<VEC3 i16 -32768 -1 32767>", "-32768 -1 32767"},
    {"<VEC3 u16 0 300 65535>", "0 300 65535"},
    {"<{'type':'VEC3','componentType':5126,'count':2,'byteOffset':4,'bufferView':<view16 f32 9 1 2 3  9 4 5 "
     "6>}>",
     "1 2 3  4 5 6"},
    {"<{'type':'VEC3','componentType':5123,'count':1,'byteOffset':1,'bufferView':<view0 u8 9 1 0 2 0 0 1>}>",
     "1 2 256"},
    {"<{'type':'VEC3','componentType':5126,'count':2,'bufferView':<view f32 1 2 3 4 5 6>,'sparse':{'count':1,"
     "'indices':{'componentType':5123,'byteOffset':2,'bufferView':<view u16 9 1>},"
     "'values':{'bufferView':<view f32 7 8 9>}}}>",
     "1 2 3  7 8 9"},
    {"<{'type':'VEC3','componentType':5121,'normalized':true,'count':3,'sparse':{'count':2,"
     "'indices':{'componentType':5125,'bufferView':<view u32 0 2>},"
     "'values':{'bufferView':<view u8 255 0 0  0 51 0>}}}>",
     "1 0 0  0 0 0  0 0.2 0"},
};

START_TEST(every_kind_of_accessor_decodes) {
    assert_floats(geometry_of(text("{'attributes':{'POSITION':%s}}", accessors[_i][0]))->positions,
                  accessors[_i][1]);
}
END_TEST

static const char *const topologies[][2] = {
    {"", "0 1 2"},
    {",'indices':<SCALAR u8 4 3 2 1 0 4>", "4 3 2 1 0 4"},
    {",'indices':<SCALAR u32 4 3 2>", "4 3 2"},
    {",'indices':<{'type':'SCALAR','componentType':5123,'count':3,'sparse':{'count':2,"
     "'indices':{'componentType':5121,'bufferView':<view u8 0 2>},'values':{'bufferView':<view u16 3 4>}}}>",
     "3 0 4"},
    {",'mode':5", "0 1 2 1 3 2 2 3 4"},
    {",'mode':5,'indices':<SCALAR u8 0>", ""},
    {",'mode':6,'indices':<SCALAR u16 4 3 2 1>", "3 2 4 2 1 4"},
    {",'mode':0", ""},
    {",'mode':3", ""},
};

START_TEST(every_mode_gives_its_triangles) {
    const sn_geometry *geometry = geometry_of(text("{'attributes':{" FIVE "}%s}", topologies[_i][0]));
    ck_assert_uint_eq(geometry->vertex_count, 5);
    ck_assert_str_eq(listed(geometry->triangles, 3 * geometry->triangle_count), topologies[_i][1]);
}
END_TEST

START_TEST(primitives_that_differ_are_joined) {
    const sn_geometry *geometry = geometry_of(
        "{'attributes':{" TWO "},'mode':1},{'attributes':{'NORMAL':<VEC3 f32 1 1 1>}},"
        "{'attributes':{" THREE ",'NORMAL':<VEC3 f32 0 0 1 0 0 1 0 0 1>,"
        "  'COLOR_0':<VEC4 u8n 255 0 0 9  0 51 0 9  0 0 0 9>,"
        "  'JOINTS_0':<VEC4 u8 2 0 0 0  2 0 0 0  2 0 0 0>,'WEIGHTS_0':<VEC4 f32 1 0 0 0 1 0 0 0 1 0 0 0>}}");
    ck_assert_uint_eq(geometry->vertex_count, 5);
    ck_assert_str_eq(listed(geometry->triangles, 3 * geometry->triangle_count), "2 3 4");
    assert_floats(geometry->positions, "0 0 0  1 0 0  0 0 0  1 0 0  0 1 0");
    assert_floats(geometry->normals, "0 0 0  0 0 0  0 0 1");
    assert_floats(geometry->colors, "1 1 1  1 1 1  1 0 0  0 0.2 0");
    ck_assert(geometry->joints[0] == 0 && geometry->joints[8] == 2 && geometry->weights[0] == 1);
    ck_assert_int_eq(geometry->surface_count, 1);
    assert_floats(geometry->surfaces[0].color, "1 1 1 1");
    ck_assert_ptr_null(geometry->uvs);
}
END_TEST

START_TEST(weights_add_up_to_one_over_all_sets) {
    const sn_geometry *geometry =
        geometry_of("{'attributes':{" TWO ",'JOINTS_0':<VEC4 u8 1 0 255 0  2 0 0 0>,"
                    "'WEIGHTS_0':<VEC4 f32 0.6 -0.01 0 0  0 0 0 0>,"
                    "'JOINTS_1':<VEC4 u16 0 2 0 0  0 0 0 0>,'WEIGHTS_1':<VEC4 u8n 0 51 0 0  0 0 0 0>}}");
    ck_assert_int_eq(geometry->influence_count, 8);
    assert_floats(geometry->weights, "0.75 0 0 0 0 0.25 0 0  1 0 0 0 0 0 0 0");
    const uint16_t joints[] = {1, 0, 0, 0, 0, 2, 0, 0, 2};
    ck_assert_mem_eq(geometry->joints, joints, sizeof joints);
}
END_TEST

START_TEST(a_mesh_without_influences_is_rigid_even_with_a_skin) {
    sn_scene scene = tiny_scene("'nodes':[{'mesh':0,'skin':0}],'skins':[{'joints':[0]}],"
                                "'meshes':[{'primitives':[{'attributes':{" THREE "}}]}]");
    ck_assert_int_eq(scene.nodes[0].skin, SINEW_NONE);
    ck_assert_int_eq(scene.nodes[0].geometry, 0);
}
END_TEST

START_TEST(morphs_list_the_vertices_that_move) {
    const sn_geometry *geometry = geometry_of(
        "{'attributes':{" THREE "},'targets':[{'POSITION':<VEC3 f32 0 0 0  0 0 0  1 2 3>,"
        "  'NORMAL':<VEC3 f32 4 5 6  0 0 0  7 8 9>}]},"
        "{'attributes':{" FIVE "},'targets':[{},{'POSITION':<{'type':'VEC3','componentType':5120,'count':5,"
        "  'sparse':{'count':2,'indices':{'componentType':5121,'bufferView':<view u8 4 1>},"
        "  'values':{'bufferView':<view i8 0 0 -4  0 -1 0>}}}>}]}");
    ck_assert_int_eq(geometry->morph_count, 2);
    const sn_morph_target *morphs = geometry->morphs;
    ck_assert_str_eq(listed(morphs[0].vertices, morphs[0].count), "0 2");
    assert_floats(morphs[0].positions, "0 0 0  1 2 3");
    assert_floats(morphs[0].normals, "4 5 6  7 8 9");
    ck_assert_str_eq(listed(morphs[1].vertices, morphs[1].count), "4 7");
    assert_floats(morphs[1].positions, "0 -1 0  0 0 -4");
    ck_assert_ptr_null(morphs[1].normals);
}
END_TEST

START_TEST(sparse_morphs_cost_only_what_they_list) {
    const char *target =
        "{'POSITION':<{'type':'VEC3','componentType':5126,'count':100000,'sparse':{'count':1,"
        "'indices':{'componentType':5125,'bufferView':<view u32 99999>},"
        "'values':{'bufferView':<view f32 1 2 3>}}}>}";
    const sn_geometry *geometry =
        geometry_of(text("{'attributes':{'POSITION':<{'type':'VEC3','componentType':5126,'count':100000}>},"
                         "'targets':[%s]}",
                         repeated(target, 200)));
    ck_assert_str_eq(listed(geometry->morphs[199].vertices, geometry->morphs[199].count), "99999");
    assert_floats(geometry->morphs[199].positions, "1 2 3");
}
END_TEST

START_TEST(morphs_have_names_and_rest_weights) {
    sn_scene scene = tiny_scene(
        "'nodes':[{'mesh':0},{'mesh':0,'weights':[1]},{'mesh':1}],'meshes':["
        "{'weights':[0.25,0.5,0.75,1],'extras':{'targetNames':['smile','']},"
        "  'primitives':[{'attributes':{},'targets':[{},{},{}],'extras':{'targetNames':['a',7,'blink']}}]},"
        "{'extras':'mine','primitives':[{'attributes':{},'targets':[{}]}]}]");
    ck_assert_str_eq(scene.geometries[0].morphs[0].name, "smile");
    ck_assert_ptr_null(scene.geometries[0].morphs[1].name);
    ck_assert_str_eq(scene.geometries[0].morphs[2].name, "blink");
    assert_floats(scene.nodes[0].weights, "0.25 0.5 0.75");
    assert_floats(scene.nodes[1].weights, "1 0 0");
    ck_assert_ptr_null(scene.nodes[2].weights);
}
END_TEST

START_TEST(the_base_colour_picks_and_transforms_its_coordinates) {
    const sn_geometry *geometry =
        tiny_scene("'meshes':[{'primitives':[{'material':0,'attributes':{" THREE ","
                   "  'TEXCOORD_0':<VEC2 u8 9 9 9 9 9 9>,'TEXCOORD_1':<VEC2 f32 1 0  0 1  nan 0>}}]}],"
                   "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[1,0.5,0.25,0.75],"
                   "  'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':"
                   "    {'texCoord':1,'offset':[0.5,1],'scale':[2,3],'rotation':1.57079633}}}}}]")
            .geometries;
    assert_floats(geometry->surfaces[0].color, "1 0.5 0.25 0.75");
    assert_floats(geometry->uvs, "0.5 -1  3.5 1  0 0");
}
END_TEST

START_TEST(draco_meshes_are_left_empty_unless_they_have_plain_data_too) {
    const char *draco = "'extensions':{'KHR_draco_mesh_compression':{}}";
    scene_reading reading = try_scene_text(tiny_gltf(text(
        "'extensionsRequired':['KHR_draco_mesh_compression'],'nodes':[{'mesh':0,'skin':0}],'skins':[{'joints'"
        ":[0]}],"
        "'meshes':[{'primitives':[{'attributes':{" FIVE "},'targets':[{}],%s}]},"
        "  {'primitives':[{'attributes':{" FIVE "},%s}]},{'primitives':[{'attributes':{" THREE "},%s}]}]",
        draco, draco, draco)));
    ck_assert_int_eq(reading.warning_count, 1);
    assert_contains(reading.last_warning.message, "Draco");
    const sn_geometry *geometries = reading.scene.geometries;
    ck_assert(geometries[0].vertex_count == 0 && geometries[0].triangle_count == 0);
    ck_assert_int_eq(geometries[0].morph_count, 1);
    ck_assert_uint_eq(geometries[2].vertex_count, 3);
    ck_assert_int_eq(reading.scene.skin_count, 1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_kind_of_accessor_decodes, 0, SN_COUNT(accessors));
    tcase_add_loop_test(tests, every_mode_gives_its_triangles, 0, SN_COUNT(topologies));
    tcase_add_test(tests, primitives_that_differ_are_joined);
    tcase_add_test(tests, weights_add_up_to_one_over_all_sets);
    tcase_add_test(tests, a_mesh_without_influences_is_rigid_even_with_a_skin);
    tcase_add_test(tests, morphs_list_the_vertices_that_move);
    tcase_add_test(tests, sparse_morphs_cost_only_what_they_list);
    tcase_add_test(tests, morphs_have_names_and_rest_weights);
    tcase_add_test(tests, the_base_colour_picks_and_transforms_its_coordinates);
    tcase_add_test(tests, draco_meshes_are_left_empty_unless_they_have_plain_data_too);
}
