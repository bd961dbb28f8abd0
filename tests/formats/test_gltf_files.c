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
    tcase_add_test(tests, only_the_files_of_the_extent_are_opened);
    tcase_add_loop_test(tests, other_files_are_told_what_they_are, 0, SN_COUNT(strangers));
    tcase_add_test(tests, a_model_past_the_size_limit_is_refused_unread);
    tcase_add_loop_test(tests, gltf_is_told_from_an_animator_in_any_encoding, 0, SN_COUNT(kinds));
}
