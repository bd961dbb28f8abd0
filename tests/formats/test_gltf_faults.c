/* Files that break the rules, the limits, and memory that runs out. */
#include <stdlib.h>
#include <string.h>

#include <sinew/sinew.h>

#include "base/limits.h"
#include "support/harness.h"
#include "support/ledger.h"
#include "support/scene_reading.h"
#include "support/tiny_gltf.h"

#define MESH(primitive)                                                                                      \
    "'nodes':[{'mesh':0,'skin':0}],'skins':[{'joints':[0]}],'meshes':[{'primitives':[{" primitive "}]}]"
#define POSITIONS(accessor) MESH("'attributes':{'POSITION':" accessor "}")
#define VEC3S(members) "<{'type':'VEC3','componentType':5126," members "}>"
#define POINT_WITH(attributes) MESH("'attributes':{'POSITION':<VEC3 f32 0 0 0>," attributes "}")
#define SPARSE(count, type, indices, values)                                                                 \
    VEC3S("'count':1,'sparse':{'count':" count ",'indices':{'componentType':" type                           \
          ",'bufferView':<view u8 " indices ">},'values':{'bufferView':<view f32 " values ">}}")
#define CLIP(path, sampler)                                                                                  \
    "'nodes':[{}],'animations':[{'samplers':[{" sampler                                                      \
    "}],'channels':[{'sampler':0,'target':{'node':0,'path':'" path "'}}]}]"
#define TIMES(input) CLIP("scale", "'input':" input ",'output':<VEC3 f32 1 1 1 1 1 1>")

static const char *const faults[][2] = {
    {"'nodes':{}", "a.gltf:2:9: error: nodes: expected an array, not an object"},
    {"'nodes':[null]", "nodes[0]: expected an object, not null"},
    {"'nodes':[{'children':[1]}]", "nodes[0].children[0]: there is no node 1: the list has 1"},
    {"'nodes':[{'children':[-1]}]", "children[0]: expected a whole number"},
    {"'nodes':[{'children':[0.5]}]", "children[0]: expected a whole number"},
    {"'nodes':[{'children':[0]}]", "nodes[0]: the hierarchy has a cycle"},
    {"'nodes':[{},{'children':[2]},{'children':[0,1]}]", "nodes[2]: the hierarchy has a cycle"},
    {"'nodes':[{'children':[2]},{'children':[2]},{}]", "nodes[1].children[0]: node 2 has two parents"},
    {"'nodes':[{'mesh':0}]", "nodes[0].mesh: there is no mesh 0"},
    {"'nodes':[{'skin':0}]", "nodes[0].skin: there is no skin 0"},
    {"'nodes':[{'scale':[1,1]}]", "nodes[0].scale: expected 3 numbers, not 2"},
    {"'nodes':[{'scale':[1,null,1]}]", "scale[1]: expected a number, not null"},
    {"'nodes':[{'translation':[1e39,0,0]}]", "translation[0]: the number is too large"},
    {"'nodes':[{'translation':[NaN,0,0]}]", "translation[0]: this is NaN or infinite"},
    {"'nodes':[{'mesh':NaN}]", "mesh: expected a whole number"},
    {"'nodes':[{'translation':[0,5,0,0]}]", "not 4; write decimals with a point"},
    {"'nodes':[{'rotation':[0,0,0,0]}]", "rotation: this is not a rotation"},
    {"'nodes':[{'matrix':[3e38,3e38,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]}]",
     "matrix: the matrix's scale is too large"},
    {"'scene':1,'scenes':[{}]", "scene: there is no scene 1"},
    {"'scenes':[{'nodes':[0]}]", "scenes[0].nodes[0]: there is no node 0"},
    {"'skins':[{'joints':[]}]", "skins[0]: the skin has no \"joints\""},
    {"'skins':[{'joints':[3]}]", "joints[0]: there is no node 3"},
    {"'nodes':[{}],'skins':[{'joints':[0],'inverseBindMatrices':<MAT4 f32>}]", "0 matrices for the skin's 1"},
    {"'nodes':[{}],'skins':[{'joints':[0],'inverseBindMatrices':<VEC4 f32 1 2 3 4>}]",
     "is VEC4, but this needs MAT4"},
    {MESH(""), "primitives[0]: \"attributes\" is missing"},
    {MESH("'attributes':{},'mode':7"), "mode: a primitive's mode is from 0 to 6"},
    {POSITIONS("3"), "attributes.POSITION: there is no accessor 3"},
    {POSITIONS("<VEC2 f32 0 0>"), "POSITION: accessor 0 is VEC2, but this needs VEC3"},
    {POSITIONS("<VEC3 u32 0 0 0>"), "accessor 0 holds unsigned ints, but this needs floats"},
    {POSITIONS("<VEC3 f32 0 0 0  0 nan 0>"), "accessors[0]: element 1 is NaN or infinite"},
    {POSITIONS("<{'type':'VEC3','count':1,'componentType':7}>"), "7 is not a component type"},
    {POSITIONS(VEC3S("'count':1,'bufferView':4")), "accessors[0].bufferView: there is no buffer view 4"},
    {POSITIONS(VEC3S("'count':4294967295,'bufferView':<view f32 1 2 3>")), "its buffer view has only 12"},
    {POSITIONS(VEC3S("'count':1,'byteOffset':4,'bufferView':<view f32 1 2 3>")), "end at byte 16"},
    {POSITIONS(VEC3S("'count':1,'bufferView':<view8 f32 1 2 3>")), "\"byteStride\" is 8"},
    {POSITIONS(SPARSE("1", "5121", "1", "1 2 3")), "sparse.indices: there is no element 1"},
    {POSITIONS(SPARSE("2", "5121", "0 0", "1 2 3 4 5 6")), "sparse: it replaces 2 elements of only 1"},
    {POSITIONS(SPARSE("1", "5120", "0", "1 2 3")), "expected unsigned integers, not signed bytes"},
    {POSITIONS(SPARSE("1", "5121", "0", "1 2")), "sparse.values: its 1 elements end at byte 12"},
    {MESH("'attributes':{'POSITION':<VEC3 f32 0 0 0>},'targets':[{'NORMAL':" SPARSE("1", "5121", "0",
                                                                                    "1 2 inf") "}]"),
     "accessors[1]: element 0 is NaN or infinite"},
    {MESH("'attributes':{'POSITION':<VEC3 f32 0 0 0>},'indices':<SCALAR u8 0 0 1>"),
     "indices: there is no vertex 1"},
    {MESH("'attributes':{'POSITION':<VEC3 f32 0 0 0>},'indices':<SCALAR f32 0 0 0>"),
     "needs unsigned integers"},
    {POINT_WITH("'NORMAL':<VEC3 f32 0 0 1 0 0 1>"),
     "NORMAL: the accessor has 2 elements for the primitive's 1"},
    {POINT_WITH("'JOINTS_0':<VEC4 u8 0 0 0 0>"), "there is JOINTS_0 but no WEIGHTS_0"},
    {POINT_WITH("'JOINTS_0':<VEC4 u8 0 1 0 0>,'WEIGHTS_0':<VEC4 f32 0 1 0 0>"),
     "uses joint 1, but its skin has only 1"},
    {"'animations':[{'channels':[{'sampler':0}]}]", "channels[0].sampler: there is no sampler 0"},
    {TIMES("<SCALAR f32 1 0.5>"), "samplers[0].input: key times must not fall, but key 1"},
    {TIMES("<SCALAR f32 0 nan>"), "element 1 is NaN"},
    {TIMES("<SCALAR u8 0 1>"), "input: accessor 0 holds unsigned bytes"},
    {TIMES("<SCALAR f32>"), "no key times"},
    {TIMES("<SCALAR f32 0 1 2>"), "output: the accessor has 2 elements, but 3 keys need 3"},
    {TIMES("<SCALAR f32 0 1>,'interpolation':'CUBICSPLINE'"), "2 keys need 6"},
    {TIMES("<SCALAR f32 0 1>,'interpolation':'BEZIER'"),
     "interpolation: expected LINEAR, STEP or CUBICSPLINE"},
    {CLIP("rotation", "'input':<SCALAR f32 0>,'output':<VEC3 f32 0 0 1>"), "is VEC3, but this needs VEC4"},
    {CLIP("rotation", "'input':<SCALAR f32 0>,'output':<VEC4 f32 0 0 0 0>"),
     "output: key 0 is not a rotation"},
    {CLIP("pointer','extensions':{'KHR_animation_pointer':{'pointer':'/nodes/99999999999999999999/"
          "scale'}},'a':'",
          "'input':<SCALAR f32 0>"),
     "pointer: there is no such node"},
};

static void assert_refused(const char *members, sinew_status status, const char *cause) {
    sinew_error error = try_scene_text(tiny_gltf(members)).error;
    assert_contains(error.message, cause);
    ck_assert_int_eq(error.status, status);
    ck_assert_int_gt(error.line, 0);
}

START_TEST(faults_name_their_place_and_cause) {
    assert_refused(faults[_i][0], SINEW_ERROR_VALUE, faults[_i][1]);
}
END_TEST

START_TEST(an_unknown_required_extension_is_named) {
    assert_refused("'extensionsRequired':['EXT_mesh_gpu_instancing']", SINEW_ERROR_UNSUPPORTED,
                   "requires the extension EXT_mesh_gpu_instancing");
}
END_TEST

static const char *morphed_nodes(int nodes, int targets) {
    return text("'nodes':[%s],'meshes':[{'primitives':[{'attributes':{},'targets':[%s]}]}]",
                repeated("{'mesh':0}", nodes), repeated("{}", targets));
}

START_TEST(limits_hold_exactly) {
    assert_refused(text("'nodes':[%s]", repeated("{}", SN_MAX_BONES + 1)), SINEW_ERROR_LIMIT,
                   "32768 bones are past the limit of 32767");
    ck_assert_int_eq(tiny_scene(text("'animations':[%s]", repeated("{}", SN_MAX_CLIPS))).clip_count,
                     SN_MAX_CLIPS);
    assert_refused(text("'animations':[%s]", repeated("{}", SN_MAX_CLIPS + 1)), SINEW_ERROR_LIMIT,
                   "65536 clips");
    ck_assert_int_eq(tiny_scene(morphed_nodes(7, SN_MAX_MORPHS / 7)).node_count, 7);
    assert_refused(morphed_nodes(256, 128), SINEW_ERROR_LIMIT, "nodes[255]: 32768 morphs");
    assert_refused(morphed_nodes(1, SN_MAX_MORPHS + 1), SINEW_ERROR_LIMIT, "targets: 32768 morphs");
    ck_assert(tiny_scene(TIMES("<SCALAR f32 0 86400>")).clips[0].duration == 86400);
    assert_refused(TIMES("<SCALAR f32 0 86401>"), SINEW_ERROR_LIMIT, "24 hours");
}
END_TEST

START_TEST(a_small_file_cannot_claim_a_huge_model) {
    assert_refused(POSITIONS(VEC3S("'count':1e12")), SINEW_ERROR_LIMIT,
                   "count: the number is past the limit");
    assert_refused(POSITIONS(VEC3S("'count':100000000")), SINEW_ERROR_LIMIT, "unpacks to more than");
    assert_refused(TIMES("<{'type':'SCALAR','componentType':5126,'count':500000000}>"), SINEW_ERROR_LIMIT,
                   "unpacks to more than");
    assert_refused(
        text("'meshes':[{'primitives':[{'attributes':{'POSITION':" VEC3S("'count':100000") "}},%s]}]",
             repeated("{'attributes':{'POSITION':0}}", 1000)),
        SINEW_ERROR_LIMIT, "unpacks to more than");
}
END_TEST

/* Each mesh alone would take more memory than the load may have. */
START_TEST(shared_vertices_are_counted_before_they_take_memory) {
    const char *content = tiny_gltf(
        text("'meshes':[{'primitives':[{'attributes':{'POSITION':" VEC3S("'count':100000") "}}]},%s]",
             repeated("{'primitives':[{'attributes':{'POSITION':0}}]}", 100)));
    const scene_reading reading = try_scene((sn_bytes){(const uint8_t *)content, strlen(content)}, NULL,
                                            SN_GLTF_MESHES, &(sinew_load_options){.memory_limit = 1 << 20});
    assert_contains(reading.error.message, "unpacks to more than");
}
END_TEST

/* A tree of these would take 24 MB. */
START_TEST(a_long_list_is_refused_before_its_tree_is_built) {
    static const char *const lists[][2] = {{"{'asset':{},'nodes':[", "1:21: error: nodes: 32768 bones"},
                                           {"{'asset':{},'animations':[", "animations: 65536 clips"},
                                           {"{'Rules':[", "1:10: error: rules: 65536 rules"},
                                           {"{'links':[", "links: 65536 links"},
                                           {"{'controllers':[", "controllers: 65536 controllers"}};
    const char *content = json(text("%s%s]}", lists[_i][0], repeated("0", 300000)));
    const sinew_load_options options = {.memory_limit = 6 << 20};
    sinew_error error;
    if (strstr(lists[_i][0], "asset")) {
        ck_assert_ptr_null(sinew_model_load_memory(content, strlen(content), NULL, &options, &error));
    } else {
        ck_assert_ptr_null(sinew_animator_load_memory(content, strlen(content), NULL, &options, &error));
    }
    assert_contains(error.message, lists[_i][1]);
    ck_assert_int_eq(error.status, SINEW_ERROR_LIMIT);
}
END_TEST

static const char everything[] =
    "'scenes':[{'nodes':[0]}],'nodes':[{'name':'a','children':[1,2],'rotation':[0,1,0,1]},"
    "{'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,1,0,1]},{'mesh':0,'skin':0,'weights':[1]}],"
    "'skins':[{'joints':[1],'inverseBindMatrices':<MAT4 f32 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1>}],"
    "'meshes':[{'extras':{'targetNames':['b']},'primitives':[{'mode':5,'material':0,'indices':<SCALAR u8 0 0 "
    "0 0>,"
    "'attributes':{'POSITION':<VEC3 i16 1 2 3>,'NORMAL':<VEC3 i8n 0 0 127>,'JOINTS_0':<VEC4 u8 0 0 0 0>,"
    "'WEIGHTS_0':<VEC4 f32 1 0 0 0>,'TEXCOORD_0':<VEC2 f32 0 1>,'COLOR_0':<VEC3 f32 1 1 1>},"
    "'targets':[{'NORMAL':<VEC3 f32 1 0 0>,'POSITION':" SPARSE(
        "1", "5121", "0",
        "1 2 3") "}]}]}],"
                 "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],'textures':[{'"
                 "source':0}],"
                 "'images':[{'uri':'data:;base64,iVBORyE='}],"
                 "'animations':[{'samplers':[{'input':<SCALAR f32 0 1>,'output':<VEC4 i16n 0 0 0 1 0 1 0 0>},"
                 "{'input':<SCALAR f32 1>,'output':<SCALAR f32 0 1 0>,'interpolation':'CUBICSPLINE'}],"
                 "'channels':[{'sampler':0,'target':{'node':1,'path':'rotation'}},{'sampler':1,'target':{'"
                 "node':2,'path':'weights'}}]}]";

/* Changing a digit to another keeps the JSON whole, and so reaches the checks behind it. */
static void mutate(uint8_t *data, size_t size, uint64_t *seed) {
    size_t at = random_next(seed) % size;
    if (random_next(seed) % 4 == 0) {
        data[random_next(seed) % 2 ? at : size - 1 - at % 200] = (uint8_t)random_next(seed);
        return;
    }
    while (at < size - 1 && (data[at] < '0' || data[at] > '9')) {
        at++;
    }
    data[at] = (uint8_t)('0' + random_next(seed) % 10);
}

START_TEST(a_mutated_file_is_refused_or_keeps_every_promise) {
    const sn_bytes whole = tiny_glb(everything);
    uint8_t *data = malloc(whole.size);
    uint64_t seed = 3;
    int loaded = 0;
    for (int i = 0; i < 4000; i++) {
        memcpy(data, whole.data, whole.size);
        for (int changes = 0; changes <= i % 3; changes++) {
            mutate(data, whole.size, &seed);
        }
        loaded += try_scene((sn_bytes){data, whole.size}, NULL, SN_GLTF_APPEARANCE, NULL).loaded;
    }
    free(data);
    ck_assert(loaded > 400 && loaded < 3600);
}
END_TEST

START_TEST(a_file_cut_anywhere_is_refused) {
    const char *content = tiny_gltf(everything);
    const sn_bytes whole = _i ? tiny_glb(everything) : (sn_bytes){(const uint8_t *)content, strlen(content)};
    for (size_t size = 1; size < whole.size; size += 1 + size / 200) {
        uint8_t *start = memcpy(malloc(size), whole.data, size);
        (void)sn_is_gltf((sn_bytes){start, size});
        sinew_status status = try_scene((sn_bytes){start, size}, NULL, SN_GLTF_MESHES, NULL).error.status;
        free(start);
        ck_assert_int_eq(status, SINEW_ERROR_SYNTAX);
    }
}
END_TEST

START_TEST(each_allocation_may_fail_without_a_leak) {
    const char *content = tiny_gltf_beside(everything, "a.bin", "a.bin");
    for (int failing = 0;; failing++) {
        ledger memory = {.refuses_only = failing + 1};
        const sinew_load_options options = {.allocator = LEDGER_ALLOCATOR(&memory)};
        scene_reading reading = try_scene((sn_bytes){(const uint8_t *)content, strlen(content)},
                                          temp_path("a.gltf"), SN_GLTF_APPEARANCE, &options);
        release_scene();
        ck_assert_uint_eq(memory.bytes, 0);
        ck_assert_int_eq(reading.error.status, memory.requests > failing ? SINEW_ERROR_MEMORY : SINEW_OK);
        if (reading.loaded) {
            ck_assert_int_gt(failing, 0);
            break;
        }
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, faults_name_their_place_and_cause, 0, SN_COUNT(faults));
    tcase_add_test(tests, an_unknown_required_extension_is_named);
    tcase_add_test(tests, limits_hold_exactly);
    tcase_add_test(tests, a_small_file_cannot_claim_a_huge_model);
    tcase_add_test(tests, shared_vertices_are_counted_before_they_take_memory);
    tcase_add_loop_test(tests, a_long_list_is_refused_before_its_tree_is_built, 0, 5);
    tcase_add_test(tests, a_mutated_file_is_refused_or_keeps_every_promise);
    tcase_add_loop_test(tests, a_file_cut_anywhere_is_refused, 0, 2);
    tcase_add_test(tests, each_allocation_may_fail_without_a_leak);
}
