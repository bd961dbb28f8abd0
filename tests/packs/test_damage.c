/* Damaged, newer and forged packs. SINEW_FORGERIES sets how many of the last are tried, for a soak. */
#include <stdlib.h>
#include <string.h>

#include "base/crc32.h"
#include "base/limits.h"
#include "formats/pack.h"
#include "packs/packing.h"
#include "support/rig.h"

typedef struct copy {
    uint8_t *bytes;
    size_t size;
} copy;

/* Of its own exact size, so that a sanitizer sees a read past its end. */
static copy copy_of(const void *bytes, size_t size, size_t more) {
    const copy made = {calloc(size + more, 1), size + more};
    ck_assert_ptr_nonnull(made.bytes);
    memcpy(made.bytes, bytes, size);
    return made;
}

static copy kept_pack(const char *name, size_t more) {
    size_t size = 0;
    const char *bytes = read_file(source_path(text("tests/data/version_1/%s", name)), &size);
    return copy_of(bytes, size, more);
}

static sinew_error verdict(const uint8_t *bytes, size_t size) {
    sinew_error error;
    sinew_animator_destroy(sinew_animator_load_memory(bytes, size, "hero.sinew",
                                                      &(sinew_load_options){.appearance = true}, &error));
    return error;
}

static void expect_damage(const uint8_t *bytes, size_t size, size_t where) {
    const sinew_error error = verdict(bytes, size);
    if (error.status != SINEW_ERROR_SYNTAX ||
        !strstr(error.message, "hero.sinew: error: the pack is damaged")) {
        ck_abort_msg("at %lu: %s", (unsigned long)where, error.message);
    }
}

START_TEST(the_checksum_is_the_usual_one) {
    ck_assert_uint_eq(sn_crc32((const uint8_t *)"123456789", 9), 0xCBF43926);
    ck_assert_uint_eq(sn_crc32((const uint8_t *)"The quick brown fox jumps over the lazy dog", 43),
                      0x414FA339);
}
END_TEST

START_TEST(every_truncation_and_changed_byte_is_refused) {
    const copy pack = kept_pack("doll.sinew", 1);
    const size_t size = pack.size - 1;
    ck_assert_int_eq(verdict(pack.bytes, size).status, SINEW_OK);
    expect_damage(pack.bytes, size + 1, size);
    for (size_t at = 1; at < size; at++) {
        expect_damage(pack.bytes, at, at);
    }
    uint64_t seed = 1;
    for (size_t at = 0; at < size; at += at < 256 || at + 64 > size ? 1 : 7) {
        for (int bit = 0; bit < (at < SN_PACK_HEADER_BYTES ? 8 : 1); bit++) {
            const uint8_t change =
                (uint8_t)(at < SN_PACK_HEADER_BYTES ? 1U << bit : 1 + random_next(&seed) % 255);
            pack.bytes[at] ^= change;
            expect_damage(pack.bytes, size, at);
            pack.bytes[at] ^= change;
        }
    }
    memmove(pack.bytes + 6, pack.bytes + 7, size - 7);
    assert_contains(text("%s", verdict(pack.bytes, size - 1).message), "was it copied as text?");
    free(pack.bytes);
}
END_TEST

START_TEST(a_newer_pack_says_so) {
    const copy pack = kept_pack("doll.sinew", 11);
    uint8_t *section = memcpy(pack.bytes + pack.size - 11, (const uint8_t[]){'n', 'o', 't', 'e', 3}, 5);
    reseal(pack.bytes, pack.size);
    ck_assert_int_eq(verdict(pack.bytes, pack.size).status, SINEW_OK);

    section[0] = 'N';
    reseal(pack.bytes, pack.size);
    sinew_error error = verdict(pack.bytes, pack.size);
    ck_assert_int_eq(error.status, SINEW_ERROR_UNSUPPORTED);
    assert_contains(error.message, "a section \"Note\", which needs a newer sinew");

    pack.bytes[SN_PACK_VERSION_AT] = 200;
    reseal(pack.bytes, pack.size);
    error = verdict(pack.bytes, pack.size);
    ck_assert_int_eq(error.status, SINEW_ERROR_UNSUPPORTED);
    assert_contains(error.message, "error: the pack's version 200 is newer than this sinew");
    free(pack.bytes);
}
END_TEST

START_TEST(a_pack_may_be_larger_than_an_animator_file) {
    const size_t more = SN_MAX_ANIMATOR_BYTES + 8;
    const copy pack = kept_pack("doll.sinew", more);
    /* Its size is checked first, which spares the test a checksum. */
    assert_contains(text("%s", verdict(pack.bytes, pack.size).message), "bytes instead of");
    pack.bytes[0] = '{';
    assert_contains(text("%s", verdict(pack.bytes, pack.size).message), "limit of 64 MiB");
    free(pack.bytes);
}
END_TEST

static size_t length_at(const uint8_t *bytes) {
    return bytes[0] | (size_t)bytes[1] << 8 | (size_t)bytes[2] << 16;
}

/* Small sections get as much attention as large ones, and their starts the most. */
static void forge(copy pack, const uint8_t *original, uint64_t *seed) {
    static const uint32_t words[] = {0,          1,          2,          7,          8,
                                     12,         255,        0x7FFF,     0x8000,     0xFFFF,
                                     0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0x3F800000, 0xBF800000,
                                     0x7F7FFFFF, 0xFF7FFFFF, 0x7F800000, 0x7FC00000, 0x47A8C000};
    size_t start = 0;
    uint32_t seen = 0;
    for (size_t at = SN_PACK_HEADER_BYTES; at < pack.size; at += 8 + length_at(original + at + 4)) {
        const uint32_t share = memcmp(original + at, "CLIP", 4) == 0 ? 3 : 1;
        seen += share;
        start = random_next(seed) % seen < share ? at : start;
    }
    const size_t length = 8 + length_at(original + start + 4);
    const size_t reach = random_next(seed) % 2 || length < 1000 ? length : 1000;
    const size_t at = start + random_next(seed) % reach;
    const uint32_t word = words[random_next(seed) % SN_COUNT(words)];
    const uint32_t way = random_next(seed) % 4;
    for (size_t i = 0; way == 0 && i < 4 && at + i < pack.size; i++) {
        pack.bytes[at + i] = (uint8_t)(word >> 8 * i);
    }
    if (way > 0) {
        pack.bytes[at] = (uint8_t)(way == 1   ? word
                                   : way == 2 ? random_next(seed)
                                              : pack.bytes[at] ^ 1U << random_next(seed) % 8);
    }
}

static void use_all_of(const sinew_animator *animator, uint64_t *seed) {
    const sinew_model *model = sinew_animator_model(animator);
    sinew_instance *instance = sinew_instance_create(animator, NULL);
    for (sinew_clip clip = 0; clip < sinew_clip_count(animator); clip++) {
        rig_stir(animator, instance, seed);
        sinew_store_frame(instance, 0, clip, random_between(seed, 0, 2));
        sinew_update(instance, random_between(seed, 0, 0.5F));
        sinew_model_pose(instance);
    }
    for (int32_t i = 0; i < sinew_mesh_count(model); i++) {
        const size_t floats = 3 * (size_t)sinew_get_mesh(model, i)->vertex_count;
        float *vertices = calloc(2 * floats + 1, sizeof(float));
        sinew_skin_mesh(instance, i, vertices, vertices + floats);
        free(vertices);
    }
    sinew_instance_destroy(instance);
}

START_TEST(forgeries_are_refused_or_harmless) {
    const copy original = kept_pack(_i == 0 ? "doll.sinew" : "figure.sinew", 0);
    const copy pack = copy_of(original.bytes, original.size, 0);
    const char *asked = getenv("SINEW_FORGERIES");
    const long count = (asked ? strtol(asked, NULL, 10) : 600) / (_i == 0 ? 1 : 10);
    long loaded = 0;
    uint64_t seed = (uint64_t)count;
    for (long i = 0; i < count; i++) {
        memcpy(pack.bytes, original.bytes, pack.size);
        for (long changes = 0; changes <= i % 3; changes++) {
            forge(pack, original.bytes, &seed);
        }
        reseal(pack.bytes, pack.size);
        sinew_error error;
        const sinew_load_options options = {.appearance = true, .memory_limit = 64 << 20};
        sinew_animator *animator = sinew_animator_load_memory(pack.bytes, pack.size, NULL, &options, &error);
        if (animator) {
            use_all_of(animator, &seed);
            loaded++;
        } else if (error.status == SINEW_OK || strstr(error.message, "memory than")) {
            ck_abort_msg("forgery %ld: %s", i, error.message);
        }
        sinew_animator_destroy(animator);
    }
    ck_assert(loaded > 0 && loaded < count);
    free(original.bytes);
    free(pack.bytes);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_checksum_is_the_usual_one);
    tcase_add_test(tests, every_truncation_and_changed_byte_is_refused);
    tcase_add_test(tests, a_newer_pack_says_so);
    tcase_add_test(tests, a_pack_may_be_larger_than_an_animator_file);
    tcase_add_loop_test(tests, forgeries_are_refused_or_harmless, 0, 2);
}
