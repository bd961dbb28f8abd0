/* Containers, URIs, images, and telling glTF from other files. */
#include <string.h>

#include "support/harness.h"
#include "support/scene_reading.h"
#include "support/tiny_gltf.h"

#define POINT "'meshes':[{'primitives':[{'attributes':{'POSITION':<VEC3 f32 1 2 3>}}]}]"

static sn_bytes bytes_of(const char *content) {
    return (sn_bytes){(const uint8_t *)content, strlen(content)};
}

static scene_reading try_bytes(sn_bytes file) {
    return try_scene(file, "a.glb", SN_GLTF_MESHES, NULL);
}

static void assert_point(scene_reading reading) {
    ck_assert_msg(reading.loaded, "%s", reading.error.message);
    assert_floats(reading.scene.geometries[0].positions, "1 2 3");
}

static void assert_refused(scene_reading reading, sinew_status status, const char *cause) {
    assert_contains(reading.error.message, cause);
    ck_assert_int_eq(reading.error.status, status);
}

START_TEST(a_glb_may_be_padded_with_zeros_and_followed_by_more) {
    sn_bytes glb = tiny_glb(POINT ",'ab':0");
    uint8_t copy[1024] = {0};
    memcpy(copy, glb.data, glb.size);
    uint8_t *last_of_json = &copy[19 + copy[12] + 256 * copy[13]];
    ck_assert_int_eq(*last_of_json, ' ');
    *last_of_json = 0;
    assert_point(try_bytes((sn_bytes){copy, sizeof copy}));
}
END_TEST

START_TEST(a_damaged_glb_is_refused) {
    sn_bytes glb = tiny_glb(POINT);
    assert_refused(try_bytes((sn_bytes){glb.data, 11}), SINEW_ERROR_SYNTAX,
                   "a.glb: error: the file is cut short");
    assert_refused(try_bytes((sn_bytes){glb.data, glb.size - 1}), SINEW_ERROR_SYNTAX, "cut short");
    static const struct {
        size_t at;
        sinew_status status;
        const char *cause;
    } changes[] = {{4, SINEW_ERROR_UNSUPPORTED, "binary glTF version 1"},
                   {15, SINEW_ERROR_SYNTAX, "chunk at byte 12 runs past the end"},
                   {16, SINEW_ERROR_SYNTAX, "no JSON chunk"}};
    for (size_t i = 0; i < SN_COUNT(changes); i++) {
        uint8_t copy[1024];
        memcpy(copy, glb.data, glb.size);
        copy[changes[i].at] = 1;
        assert_refused(try_bytes((sn_bytes){copy, glb.size}), changes[i].status, changes[i].cause);
    }
}
END_TEST

START_TEST(buffers_are_found_by_their_uris) {
    assert_point(try_scene_text(tiny_gltf_beside(POINT, "my \xC3\xA9.bin", "my%20%C3%a9.bin")));
    assert_point(try_scene_text(tiny_gltf_beside(POINT, "b c.bin", ".\\\\b c.bin")));
    assert_point(try_scene_text(tiny_gltf_beside(POINT, "100%.bin", "100%.bin")));
    assert_point(try_scene_text(tiny_gltf_beside(POINT, "d%20e.bin", "d%20e.bin")));
    assert_point(try_scene_text(tiny_gltf_beside(POINT, "g.bin", " g.bin\\r\\n")));
    assert_point(try_scene_text(tiny_gltf_beside(POINT, "f.bin", temp_path("f.bin"))));
    assert_point(
        try_scene_text(tiny_gltf_beside(POINT, "unused", "DATA:;BASE64,AACAPw%3D%3DAAAAQA==\\nAABAQA")));
    assert_point(try_scene_text(tiny_gltf_beside(POINT, "unused", "data:,%00%00%80?%00%00%00@%00%00@@")));
}
END_TEST

static scene_reading try_uri(const char *uri) {
    return try_scene_text(tiny_gltf_beside(POINT, "unused", uri));
}

START_TEST(bad_buffers_are_refused) {
    write_text("short.bin", "abc");
    write_text("pointer.bin", "version https://git-lfs.github.com/spec/v1\n");
    assert_refused(try_uri("absent.bin"), SINEW_ERROR_FILE,
                   "a.gltf:5:35: error: buffers[0].uri: cannot read");
    assert_refused(try_uri("short.bin"), SINEW_ERROR_SYNTAX, "it has 3 bytes, but \"byteLength\" is 12");
    assert_refused(
        try_scene_text(json("{'asset':{'version':'2.0'},'buffers':[{'byteLength':3,'uri':'short.bin'}],"
                            "'bufferViews':[{'buffer':0,'byteLength':12}],'meshes':[{'primitives':[{'"
                            "attributes':{'POSITION':0}}]}],"
                            "'accessors':[{'bufferView':0,'type':'VEC3','componentType':5126,'count':1}]}")),
        SINEW_ERROR_VALUE, "bufferViews[0]: the data ends at byte 12, but buffer 0 has only 3");
#ifdef __unix__ /* elsewhere letter case does not count, or folders cannot be listed */
    assert_refused(try_uri("Short.BIN"), SINEW_ERROR_FILE, "short.bin\"? They differ in letter case");
#endif
    write_text("converted.bin", "1\r\n2\r\n3\r\n456789");
    assert_refused(try_uri("converted.bin"), SINEW_ERROR_SYNTAX, "copied as text");
    assert_refused(try_uri("pointer.bin"), SINEW_ERROR_SYNTAX, "Git LFS");
    assert_refused(try_uri("data:;base64,AA*A"), SINEW_ERROR_SYNTAX, "not valid base64");
    assert_refused(try_uri("data:AAAA"), SINEW_ERROR_SYNTAX, "needs a comma");
    assert_refused(try_uri(""), SINEW_ERROR_VALUE, "not a file's name");
    assert_refused(try_uri("short.bin%00"), SINEW_ERROR_VALUE, "not a file's name");
    assert_refused(try_uri(NULL), SINEW_ERROR_VALUE, "no \"uri\"");
}
END_TEST

static bool count_and_refuse(void *count, const char *path, const void **data, size_t *size) {
    (void)path;
    *data = NULL;
    *size = 0;
    ++*(int *)count;
    return false;
}

START_TEST(an_address_never_reaches_the_host) {
    const char *uri = (const char *[]){"https://example.invalid/a.bin", "//example.invalid/a.bin",
                                       "%5C%5Cexample.invalid/a.bin"}[_i];
    int asked = 0;
    const sinew_load_options options = {.files = {.open = count_and_refuse, .user = &asked}};
    scene_reading reading =
        try_scene(bytes_of(tiny_gltf_beside(POINT, "unused", uri)), NULL, SN_GLTF_MESHES, &options);
    assert_refused(reading, SINEW_ERROR_UNSUPPORTED, "nothing is fetched");
    ck_assert_int_eq(asked, 0);
}
END_TEST

static const char *textured(const char *image) {
    return tiny_gltf(text("'meshes':[{'primitives':[{'material':0,'attributes':{"
                          "  'POSITION':<VEC3 u8 0 0 0 1 0 0 0 1 0>,'TEXCOORD_0':<VEC2 u8 0 0 1 0 0 1>}}]}],"
                          "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],"
                          "'textures':[{'source':0}],'images':[%s]",
                          image));
}

START_TEST(images_come_from_files_views_and_data_uris) {
    write_text("a b.png", "\x89PNG!");
    const char *image = (const char *[]){"{'uri':'a%20b.png'}", "{'bufferView':<view u8 137 80 78 71 33>}",
                                         "{'uri':'data:image/png;base64,iVBORyE='}"}[_i];
    const sn_surface *surface = try_scene_text(textured(image)).scene.geometries[0].surfaces;
    ck_assert_uint_eq(surface->image_size, 5);
    ck_assert_mem_eq(surface->image, "\x89PNG!", 5);
}
END_TEST

static const char *const bad_images[] = {"{'uri':'absent.png'}",
                                         "{'uri':'data:;base64,*'}",
                                         "{'uri':'data:,RIFF'}",
                                         "{'bufferView':99}",
                                         "{}",
                                         ""};

START_TEST(a_bad_image_is_no_error) {
    scene_reading reading = try_scene_text(textured(bad_images[_i]));
    ck_assert_msg(reading.loaded, "%s", reading.error.message);
    ck_assert_ptr_null(reading.scene.geometries[0].surfaces[0].image);
    ck_assert_int_eq(reading.warning_count, bad_images[_i][0] != '\0');
}
END_TEST

START_TEST(a_bad_image_is_told_why) {
    write_text("pointer.png", "version https://git-lfs.github.com/spec/v1\n");
    assert_contains(try_scene_text(textured("{'uri':'pointer.png'}")).last_warning.message, "Git LFS");
#ifdef __unix__
    assert_contains(try_scene_text(textured("{'uri':'Pointer.png'}")).last_warning.message, "letter case");
#endif
}
END_TEST

/* More members of a primitive, more of its attributes, the materials, and the warning. */
static const char *const bad_looks[][4] = {
    {"'material':-1", "", "", NULL},
    {"'material':1", "", "{}", "primitives[0].material: there is no material 1"},
    {"'material':0", "", "{'pbrMetallicRoughness':{'baseColorFactor':[0,0,NaN,1]}}", "baseColorFactor[2]"},
    {"'mode':4", "", "null", "materials[0]: expected an object"},
    {"'mode':4", ",'COLOR_0':<VEC3 f32 0 0 0>", "", "COLOR_0: the accessor has 1 elements"}};

START_TEST(bad_looks_are_drawn_white) {
    const char *const *row = bad_looks[_i];
    const scene_reading reading =
        try_scene_text(tiny_gltf(text("'meshes':[{'primitives':[{%s,'attributes':{'POSITION':<VEC3 u8 0 0 0 "
                                      "1 0 0 0 1 0>%s}}]}],'materials':[%s]",
                                      row[0], row[1], row[2])));
    ck_assert_msg(reading.loaded, "%s", reading.error.message);
    assert_floats(reading.scene.geometries[0].surfaces[0].color, "1 1 1 1");
    ck_assert_int_eq(reading.warning_count, row[3] != NULL);
    assert_contains(reading.last_warning.message, row[3] ? row[3] : "");
}
END_TEST

START_TEST(vertex_colours_stay_within_0_to_1) {
    const sn_scene scene =
        tiny_scene("'meshes':[{'primitives':[{'attributes':{'POSITION':<VEC3 u8 0 0 0 1 0 0 0 1 0>,"
                   "'COLOR_0':<VEC3 f32 -1 0.5 255 0 0 0 0 0 0>}}]}]");
    assert_floats(scene.geometries[0].colors, "0 0.5 1");
}
END_TEST

START_TEST(what_exporters_get_wrong_in_text_is_mended) {
    const scene_reading reading = try_scene_text(
        tiny_gltf("'extras':[NaN,-Infinity,-nan(ind),1.#INF00],'nodes':[{'name':'caf\xE9 \x80 \xC3\xA9'},"
                  "{'name':'a\\u0000\\ud800'},{'name':'first','name':'last','scale':[1,2,3]}]"));
    ck_assert_msg(reading.loaded, "%s", reading.error.message);
    ck_assert_str_eq(reading.scene.nodes[0].name, "caf\xC3\xA9 \xE2\x82\xAC \xC3\xA9");
    ck_assert_str_eq(reading.scene.nodes[1].name, "a\xEF\xBF\xBD\xEF\xBF\xBD");
    ck_assert_str_eq(reading.scene.nodes[2].name, "last");
    assert_floats(reading.scene.nodes[2].rest.scale, "1 2 3");
    ck_assert_int_eq(reading.warning_count, 1);
    assert_contains(reading.last_warning.message, "Windows-1252");
}
END_TEST

START_TEST(a_newer_file_loads_if_2_0_is_enough) {
    ck_assert(try_scene_text(json("{'asset':{'version':'3.0','minVersion':'2.0'}}")).loaded);
}
END_TEST

START_TEST(a_node_that_is_switched_off_hides_all_below_it) {
    const sn_scene scene = tiny_scene(
        "'extensionsRequired':['KHR_node_visibility'],'nodes':[{'extensions':{'KHR_node_visibility':{'"
        "visible':true}}},"
        "{'children':[0],'extensions':{'KHR_node_visibility':{'visible':false}}},{'children':[1]}]");
    ck_assert(scene.nodes[0].hidden && scene.nodes[1].hidden && !scene.nodes[2].hidden);
}
END_TEST

START_TEST(a_pointer_to_one_morph_is_warned_of) {
    const scene_reading reading = try_scene_text(tiny_gltf(
        "'nodes':[{}],'animations':[{'samplers':[{'input':<SCALAR f32 "
        "0>}],'channels':[{'sampler':0,'target':{"
        "'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'/nodes/0/weights/0'}}}}]}]"));
    ck_assert(reading.loaded);
    assert_contains(reading.last_warning.message, "one morph alone is left out");
}
END_TEST

START_TEST(only_the_files_of_the_extent_are_opened) {
    int asked = 0;
    const sinew_load_options options = {.files = {.open = count_and_refuse, .user = &asked}};
    ck_assert(try_scene(bytes_of(textured("{'uri':'a.png'}")), NULL, SN_GLTF_MESHES, &options).loaded);
    ck_assert(
        try_scene(bytes_of(tiny_gltf_beside(POINT, "a.bin", "a.bin")), NULL, SN_GLTF_CLIPS, &options).loaded);
    ck_assert_int_eq(asked, 0);
    ck_assert(try_scene(bytes_of(textured("{'uri':'a.png'}")), NULL, SN_GLTF_APPEARANCE, &options).loaded);
    ck_assert_int_gt(asked, 0);
}
END_TEST

static const struct {
    const char *content;
    sinew_status status;
    const char *cause;
} strangers[] = {
    {"", SINEW_ERROR_SYNTAX, "empty"},
    {"[]", SINEW_ERROR_SYNTAX, "not glTF 2.0"},
    {"{'rules':[]}", SINEW_ERROR_SYNTAX, "not glTF 2.0"},
    {"version https://git-lfs.github.com/spec/v1", SINEW_ERROR_SYNTAX, "Git LFS"},
    {"Kaydara FBX Binary  ", SINEW_ERROR_UNSUPPORTED, "an FBX file"},
    {"PK\x03\x04", SINEW_ERROR_UNSUPPORTED, "a ZIP archive"},
    {"{'asset':{'version':'1.0'},'nodes':{}}", SINEW_ERROR_UNSUPPORTED, "asset.version: this is glTF 1.0"},
    {"{'nodes':{'a':{}}}", SINEW_ERROR_UNSUPPORTED, "this is glTF 1"},
    {"\n<!DOCTYPE html>", SINEW_ERROR_SYNTAX, "download the raw file"},
    {"{'asset':{'version':1}}", SINEW_ERROR_UNSUPPORTED, "this is glTF 1"},
    {"{'asset':{'version':'20'}}", SINEW_ERROR_UNSUPPORTED, "this is glTF 20"},
    {"{'asset':{'version':'2.1','minVersion':'2.1'}}", SINEW_ERROR_UNSUPPORTED, "needs glTF 2.1"},
    {"{'asset':{}}", SINEW_ERROR_VALUE, "asset: \"version\" is missing"},
    {"{'asset':{'version':'2.0'},'buffers':[{'byteLength':3e9}]}", SINEW_ERROR_LIMIT, "limit of 2147483648"},
};

START_TEST(other_files_are_told_what_they_are) {
    assert_refused(try_scene_text(json(strangers[_i].content)), strangers[_i].status, strangers[_i].cause);
}
END_TEST

START_TEST(a_model_past_the_size_limit_is_refused_unread) {
    assert_refused(try_bytes((sn_bytes){(const uint8_t *)"", ((size_t)2 << 30) + 1}), SINEW_ERROR_LIMIT,
                   "limit of");
}
END_TEST

static const struct {
    const char *content;
    bool is_gltf;
} kinds[] = {
    {"{'asset':{'version':'2.0'}}", true},
    {"\xEF\xBB\xBF{'extras':{'rules':'\\'}'},'accessors' : [{'cou", true},
    {"// 'model':\n{/* 'rules': */'asset':{", true},
    {"{'comment':'asset','extras':{'asset':{}},'rules':[]}", false},
    {"{'model':'a.glb','asset':{}}", false},
    {"{'asset':'a.glb'}", false},
    {"{}", false},
    {"{", false},
};

START_TEST(gltf_is_told_from_an_animator_in_any_encoding) {
    const char *content = json(kinds[_i].content);
    ck_assert(sn_is_gltf(bytes_of(content)) == kinds[_i].is_gltf);
    uint8_t wide[256] = {0};
    size_t length = strlen(content);
    for (size_t i = 0; i < length; i++) {
        wide[2 * i + 1] = (uint8_t)content[i];
    }
    ck_assert(sn_is_gltf((sn_bytes){wide, 2 * length}) == kinds[_i].is_gltf);
    ck_assert(sn_is_gltf((sn_bytes){wide + 1, 2 * length}) == kinds[_i].is_gltf);
    ck_assert(sn_is_gltf(tiny_glb(POINT)) && !sn_is_gltf((sn_bytes){NULL, 0}));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_glb_may_be_padded_with_zeros_and_followed_by_more);
    tcase_add_test(tests, a_damaged_glb_is_refused);
    tcase_add_test(tests, buffers_are_found_by_their_uris);
    tcase_add_test(tests, bad_buffers_are_refused);
    tcase_add_loop_test(tests, an_address_never_reaches_the_host, 0, 3);
    tcase_add_loop_test(tests, images_come_from_files_views_and_data_uris, 0, 3);
    tcase_add_loop_test(tests, a_bad_image_is_no_error, 0, SN_COUNT(bad_images));
    tcase_add_test(tests, a_bad_image_is_told_why);
    tcase_add_test(tests, vertex_colours_stay_within_0_to_1);
    tcase_add_test(tests, what_exporters_get_wrong_in_text_is_mended);
    tcase_add_test(tests, a_newer_file_loads_if_2_0_is_enough);
    tcase_add_test(tests, a_node_that_is_switched_off_hides_all_below_it);
    tcase_add_test(tests, a_pointer_to_one_morph_is_warned_of);
    tcase_add_loop_test(tests, bad_looks_are_drawn_white, 0, SN_COUNT(bad_looks));
    tcase_add_test(tests, only_the_files_of_the_extent_are_opened);
    tcase_add_loop_test(tests, other_files_are_told_what_they_are, 0, SN_COUNT(strangers));
    tcase_add_test(tests, a_model_past_the_size_limit_is_refused_unread);
    tcase_add_loop_test(tests, gltf_is_told_from_an_animator_in_any_encoding, 0, SN_COUNT(kinds));
}
