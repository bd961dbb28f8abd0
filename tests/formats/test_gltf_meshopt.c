/* The compressed data here is what meshoptimizer's encoder made of the values that the tests expect. */
#include <stdlib.h>
#include <string.h>

#include "formats/gltf_meshopt.h"
#include "formats/gltf_reader.h"
#include "support/harness.h"
#include "support/scene_reading.h"

enum { COUNT = 260 };

/* Two blocks of elements of three words, with every kind of plane. */
static const uint8_t encoded[] = {
    0xA1, 0x80, 0x00, 0x2A, 0x10, 0x11, 0x11, 0x11, 0x01, 0x00, 0x02, 0x01, 0x00, 0x02, 0x01, 0x00, 0x02,
    0x01, 0x00, 0x02, 0x01, 0x00, 0x02, 0x01, 0x00, 0x02, 0x01, 0x00, 0x02, 0x15, 0x00, 0x00, 0x00, 0xFE,
    0xFF, 0x02, 0x06, 0x0A, 0x0E, 0x12, 0x16, 0x1A, 0x1E, 0x22, 0x26, 0x2A, 0x2E, 0x32, 0x36, 0x3A, 0xFF,
    0xFF, 0x3E, 0x42, 0x46, 0x4A, 0x4E, 0x52, 0x56, 0x5A, 0x5E, 0x62, 0x66, 0x6A, 0x6E, 0x72, 0x76, 0x7A,
    0x01, 0x00, 0x7E, 0x1F, 0x00, 0x00, 0x00, 0x06, 0x66, 0x66, 0x6F, 0x66, 0x66, 0x66, 0xF6, 0x23, 0x23,
    0x66, 0x66, 0x6F, 0x66, 0x66, 0x66, 0xF6, 0x66, 0x23, 0x23, 0x01, 0x00, 0x11, 0x7F, 0x00, 0x00, 0x00,
    0x01, 0x14, 0x11, 0x41, 0x14, 0x11, 0x41, 0x14, 0x11, 0x41, 0x14, 0x11, 0x41, 0x14, 0x11, 0x41, 0x14,
    0x11, 0x41, 0x14, 0x11, 0x41, 0x14, 0x11, 0x01, 0x00, 0x34, 0x7F, 0x00, 0x00, 0x00, 0x02, 0x23, 0x22,
    0x32, 0x23, 0x22, 0x32, 0x23, 0x22, 0x32, 0x23, 0x22, 0x32, 0x23, 0x22, 0x32, 0x23, 0x22, 0x32, 0x23,
    0x22, 0x32, 0x23, 0x22, 0x01, 0x00, 0x09, 0x7F, 0x00, 0x00, 0x00, 0x01, 0x14, 0x11, 0x41, 0x14, 0x11,
    0x41, 0x14, 0x11, 0x41, 0x14, 0x11, 0x41, 0x14, 0x11, 0x41, 0x14, 0x11, 0x41, 0x14, 0x11, 0x41, 0x14,
    0x11, 0x01, 0x00, 0x34, 0x7F, 0x00, 0x00, 0x00, 0x02, 0x23, 0x22, 0x32, 0x23, 0x22, 0x32, 0x23, 0x22,
    0x32, 0x23, 0x22, 0x32, 0x23, 0x22, 0x32, 0x23, 0x22, 0x32, 0x23, 0x22, 0x32, 0x23, 0x22, 0x01, 0x00,
    0x09, 0xFF, 0x01, 0x00, 0x00, 0x07, 0x9B, 0x9F, 0x9B, 0x97, 0x9B, 0x9F, 0x9B, 0x0F, 0x0F, 0x97, 0x9B,
    0x9F, 0x9B, 0x97, 0x9B, 0x9F, 0x9B, 0x0F, 0x0F, 0x97, 0x9B, 0x9F, 0x9B, 0x97, 0x9B, 0x9F, 0x9B, 0x0F,
    0x0F, 0x97, 0x9B, 0x9F, 0x9B, 0x97, 0x9B, 0x9F, 0x9B, 0x0F, 0x0F, 0x01, 0x00, 0x09, 0xFF, 0xAA, 0xAA,
    0x0D, 0x9D, 0x9D, 0x9D, 0x9D, 0xF2, 0xF4, 0xF4, 0xF2, 0x70, 0x6E, 0x70, 0x6E, 0xC3, 0xC3, 0xC1, 0x00,
    0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xE8, 0x03, 0xE8, 0x03, 0x00,
    0x00, 0x00, 0x00, 0x00, 0x00, 0x22};

static uint32_t encoded_word(uint32_t i, size_t word) {
    if (word == 1) {
        return i < 48 ? (1000 + 255 * (i % 3)) * 65537 : 0;
    }
    if (word == 2) {
        return i < 64 ? i * 7 % 16 << 22 : 0;
    }
    if (i >= 256) {
        return i * 2654435761U;
    }
    return i < 32 ? (i * i << 8 & 0xFF00) + (i % 7 * 3 << 16) : i / 32;
}

START_TEST(version_1_decodes) {
    uint8_t out[COUNT * 12];
    ck_assert(sn_meshopt_decode_v1(out, COUNT, 12, (sn_bytes){encoded, sizeof encoded}));
    for (size_t i = 0; i < sizeof out / 4; i++) {
        ck_assert_uint_eq(sn_little_u32(out + 4 * i), encoded_word((uint32_t)i / 3, i % 3));
    }
}
END_TEST

START_TEST(deltas_of_shorts_carry_between_their_bytes) {
    /* Raw planes with the deltas +1 and -1, after the shorts 0x00FF and 0x0100. */
    const uint8_t data[30] = {SN_MESHOPT_V1_HEADER, 0xFF, 2, 0, 1, 0, [25] = 0xFF, 0, 0, 1, 1};
    uint8_t out[4];
    ck_assert(sn_meshopt_decode_v1(out, 1, 4, (sn_bytes){data, sizeof data}));
    ck_assert_uint_eq(sn_little_u32(out), 0x00FF0100);
}
END_TEST

START_TEST(damaged_data_is_never_overrun) {
    uint64_t seed = 4;
    uint8_t out[COUNT * 12];
    for (size_t size = 1; size < sizeof encoded; size++) {
        uint8_t *data = memcpy(malloc(size), encoded, size);
        ck_assert(!sn_meshopt_decode_v1(out, COUNT, 12, (sn_bytes){data, size}));
        for (int changes = 0; changes < 8; changes++) {
            data[random_next(&seed) % size] = (uint8_t)random_next(&seed);
            (void)sn_meshopt_decode_v1(out, COUNT, 12, (sn_bytes){data, size});
        }
        free(data);
    }
}
END_TEST

static const struct {
    const char *filter;
    size_t stride;
    int32_t in[4], out[4];
} filtered[] = {
    {"OCTAHEDRAL", 4, {3, 0, 7, 9}, {76, 0, 102, 9}},                    /* 0.6, 0, 0.8 */
    {"OCTAHEDRAL", 8, {-3, 7, 7, -1}, {0, 26214, -19660, -1}},           /* 0, 0.8, -0.6 */
    {"OCTAHEDRAL", 4, {0, 0, 0, 0}, {0, 0, 0, 0}},                       /* damaged */
    {"QUATERNION", 8, {0, -2047, 0, 2044 + 2}, {-23170, 0, 23170, 0}},   /* z is left out */
    {"COLOR", 4, {30, 10, -5, 32 + 31}, {182, 101, 101, 255}},           /* 45, 25, 25 of 63 */
    {"COLOR", 8, {1, -1, 0, 2}, {0, 21845, 43690, 0}},                   /* 0, 1, 2 of 3 */
    {"EXPONENTIAL", 8, {3, 0xFF00, -1, 0x02FF}, {0, 0x3FC0, 0, 0xC080}}, /* the floats 1.5 and -4 */
};

static void pack(const int32_t values[4], size_t stride, uint8_t *out) {
    for (size_t i = 0; i < 4; i++) {
        for (size_t byte = 0; byte < stride / 4; byte++) {
            *out++ = (uint8_t)((uint32_t)values[i] >> 8 * byte);
        }
    }
}

START_TEST(filters_are_undone) {
    uint8_t data[8];
    uint8_t expected[8];
    pack(filtered[_i].in, filtered[_i].stride, data);
    pack(filtered[_i].out, filtered[_i].stride, expected);
    ck_assert(sn_meshopt_unfilter(filtered[_i].filter, data, 1, filtered[_i].stride));
    ck_assert_mem_eq(data, expected, filtered[_i].stride);
}
END_TEST

/* The floats 1 to 9 in each version, and the indices 0 1 2 and 2 0 1. */
#define BUFFER(length, base64) "{'byteLength':" #length ",'uri':'data:;base64," base64 "'},"
static const char buffers[] = BUFFER(
    74,
    "oAAAAQwAAADAASAAAAAAAAE8AAAAv8ABCAAAAAAAATwAAAD/oAEIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/AAAAQAAAQEA=")
    BUFFER(46, "ofr6+gAAwAACAAC/wAAAAgAAoAABAAAAAAAAAAAAAAAAgD8AAABAAABAQAAAAQ==")
        BUFFER(18, "4fAAdodWZ3iphmWJaJgBaQAA") BUFFER(8, "0QgGBAAAAAA=") "{'byteLength':36}";

#define VERSION_0 "'buffer':0,'byteLength':74,'mode':'ATTRIBUTES','byteStride':12,'count':3"
#define VERSION_1 "'buffer':1,'byteLength':46,'mode':'ATTRIBUTES','byteStride':12,'count':3"
#define TRIANGLES "'buffer':2,'byteLength':18,'mode':'TRIANGLES','byteStride':2,'count':3"
#define INDICES "'buffer':3,'byteLength':8,'mode':'INDICES','byteStride':2,'count':3"

static scene_reading try_compressed(const char *prefix, const char *vertices, const char *indices) {
    return try_scene_text(
        json(text("{'asset':{'version':'2.0'},'extensionsRequired':['%s_meshopt_compression'],'buffers':[%s],"
                  "'bufferViews':[{'buffer':4,'byteLength':36,'extensions':{'%s_meshopt_compression':{%s}}},"
                  "  {'buffer':4,'byteLength':6,'extensions':{'%s_meshopt_compression':{%s}}}],"
                  "'accessors':[{'bufferView':0,'type':'VEC3','componentType':5126,'count':3},"
                  "  {'bufferView':1,'type':'SCALAR','componentType':5123,'count':3}],"
                  "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1}]}]}",
                  prefix, buffers, prefix, vertices, prefix, indices)));
}

START_TEST(compressed_views_load) {
    scene_reading reading =
        _i ? try_compressed("KHR", VERSION_1, INDICES) : try_compressed("EXT", VERSION_0, TRIANGLES);
    ck_assert_msg(reading.loaded, "%s", reading.error.message);
    assert_floats(reading.scene.geometries[0].positions, "1 2 3 4 5 6 7 8 9");
    static const uint32_t triangles[2][3] = {{0, 1, 2}, {2, 0, 1}};
    ck_assert_mem_eq(reading.scene.geometries[0].triangles, triangles[_i], sizeof triangles[_i]);
}
END_TEST

/* Of repeated keys, the last counts. */
static const char *const faults[][3] = {
    {VERSION_0 ",'byteLength':70", INDICES, "damaged"},
    {VERSION_0 ",'byteLength':0", INDICES, "damaged"},
    {VERSION_1 ",'count':4", INDICES, "damaged"},
    {VERSION_1 ",'count':4e9", INDICES, "unpacks to more than"},
    {VERSION_0 ",'count':0", INDICES, "damaged"},
    {VERSION_0 ",'byteStride':6", INDICES, "no mode \"ATTRIBUTES\" for 3 elements of 6 bytes"},
    {VERSION_0 ",'byteStride':260", INDICES, "no mode"},
    {VERSION_0 ",'mode':'ZIP'", INDICES, "no mode \"ZIP\""},
    {VERSION_0 ",'filter':'QUATERNION'", INDICES, "no filter \"QUATERNION\" for elements of 12 bytes"},
    {VERSION_0, TRIANGLES ",'count':4", "no mode"},
    {VERSION_0, TRIANGLES ",'count':300", "damaged"},
    {VERSION_0, INDICES ",'byteStride':1", "no mode"},
};

START_TEST(bad_compressed_views_are_refused) {
    sinew_error error = try_compressed("KHR", faults[_i][0], faults[_i][1]).error;
    assert_contains(error.message, "].extensions.KHR_meshopt_compression: ");
    assert_contains(error.message, faults[_i][2]);
}
END_TEST

START_TEST(a_build_without_meshoptimizer_says_so) {
    sinew_error error = try_compressed("EXT", VERSION_0, TRIANGLES).error;
    ck_assert_int_eq(error.status, SINEW_ERROR_UNSUPPORTED);
    assert_contains(error.message, "built without meshoptimizer");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, version_1_decodes);
    tcase_add_test(tests, deltas_of_shorts_carry_between_their_bytes);
    tcase_add_test(tests, damaged_data_is_never_overrun);
    tcase_add_loop_test(tests, filters_are_undone, 0, SN_COUNT(filtered));
    if (sn_gltf_has_meshopt()) {
        tcase_add_loop_test(tests, compressed_views_load, 0, 2);
        tcase_add_loop_test(tests, bad_compressed_views_are_refused, 0, SN_COUNT(faults));
    } else {
        tcase_add_test(tests, a_build_without_meshoptimizer_says_so);
    }
}
