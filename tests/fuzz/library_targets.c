/* The targets for what a game loads. */
#include <stdlib.h>
#include <string.h>

#include "animator/saved.h"
#include "base/crc32.h"
#include "formats/pack.h"
#include "fuzz/exercise.h"
#include "fuzz/host.h"
#include "fuzz/stock.h"
#include "fuzz/targets.h"

static sinew_load_options seeded_options(const fuzz_input *input, uint64_t *seed) {
    sinew_load_options options = host_options(input);
    const sinew_simd simd = (sinew_simd)draw(seed, 12);
    options.simd = simd <= SINEW_SIMD_NEON && sinew_simd_available(simd) ? simd : SINEW_SIMD_BEST;
    options.appearance = draw(seed, 4) > 0;
    options.exact = draw(seed, 4) == 0;
    options.layer = draw(seed, 8) == 0;
    options.max_events = 1 + draw(seed, 16);
    return options;
}

bool fuzz_animator(const fuzz_input *input) {
    uint64_t seed = input->seed;
    sinew_load_options options = seeded_options(input, &seed);
    options.model = stock_model(input->parts[0].content);
    return exercise_animator_file("input", &options, seed);
}

bool fuzz_gltf(const fuzz_input *input) {
    uint64_t seed = input->seed;
    const sinew_load_options options = seeded_options(input, &seed);
    return exercise_model_file("input", &options, seed);
}

static void put_little_endian(uint8_t *to, uint64_t number, int size) {
    for (int i = 0; i < size; i++) {
        to[i] = (uint8_t)(number >> 8 * i);
    }
}

bool fuzz_pack(const fuzz_input *input) {
    uint64_t seed = input->seed;
    const sinew_load_options options = seeded_options(input, &seed);
    uint8_t *pack = (uint8_t *)input->parts[0].content.data;
    const size_t size = input->parts[0].content.size;
    if (size >= SN_PACK_HEADER_BYTES) {
        put_little_endian(pack + SN_PACK_SIZE_AT, size, 8);
        put_little_endian(pack + SN_PACK_CHECKSUM_AT,
                          sn_crc32(pack + SN_PACK_VERSION_AT, size - SN_PACK_VERSION_AT), 4);
    }
    return (draw(&seed, 8) ? exercise_animator_file : exercise_model_file)("input", &options, seed);
}

static void mend_block(uint8_t *block, size_t size, const uint8_t *sound) {
    uint64_t fingerprint = 0;
    for (int i = 0; i < 8; i++) {
        fingerprint |= (uint64_t)sound[SN_BLOCK_FINGERPRINT + i] << 8 * i;
    }
    if (size >= SN_BLOCK_FINGERPRINT + sizeof fingerprint) {
        sn_seal_block(block, size, fingerprint);
    }
}

static bool restore_instance(const sinew_animator *animator, uint8_t *block, size_t size, uint64_t seed) {
    const size_t bound = sinew_save_bound(animator);
    uint8_t *before = malloc(2 * bound);
    sinew_instance *instance = sinew_instance_create(animator, NULL);
    REQUIRE(before && instance);
    const size_t size_before = sinew_save(instance, before, bound);
    mend_block(block, size, before);
    const bool is_restored = sinew_restore(instance, block, size);
    const size_t size_after = sinew_save(instance, before + bound, bound);
    REQUIRE(size_after <= bound);
    REQUIRE(is_restored || (size_after == size_before && memcmp(before, before + bound, size_before) == 0));
    if (is_restored) {
        read_outputs(instance);
        sinew_update(instance, 0.02F);
        read_outputs(instance);
        if (draw(&seed, 2)) {
            REQUIRE(sinew_switch(instance, animator, &(sinew_switch_options){.fade = 1, .carry_on = true}));
        }
        stir_and_update(instance, &seed);
        read_outputs(instance);
        REQUIRE(sinew_save(instance, before, bound) <= bound);
    }
    sinew_instance_destroy(instance);
    free(before);
    return is_restored;
}

static bool restore_locomotion(uint8_t *block, size_t size) {
    sinew_locomotion *locomotion = sinew_locomotion_create(NULL);
    sinew_instance *instance = sinew_instance_create(stock_animator(STOCK_ANIMATORS - 1), NULL);
    uint8_t before[1024];
    REQUIRE(locomotion && instance &&
            sinew_locomotion_save(locomotion, before, sizeof before) <= sizeof before);
    mend_block(block, size, before);
    const bool is_restored = sinew_locomotion_restore(locomotion, block, size);
    for (int frame = 0; is_restored && frame < 3; frame++) {
        sinew_locomotion_apply(locomotion, instance);
        sinew_update(instance, 0.1F);
        sinew_locomotion_update(locomotion, 0.1F);
    }
    read_outputs(instance);
    sinew_instance_destroy(instance);
    sinew_locomotion_destroy(locomotion);
    return is_restored;
}

bool fuzz_saved(const fuzz_input *input) {
    const sn_bytes bytes = input->parts[0].content;
    if (bytes.size == 0 || bytes.data[0] > STOCK_ANIMATORS) {
        return false;
    }
    uint8_t *block = (uint8_t *)bytes.data + 1;
    return bytes.data[0] == STOCK_ANIMATORS
               ? restore_locomotion(block, bytes.size - 1)
               : restore_instance(stock_animator(bytes.data[0]), block, bytes.size - 1, input->seed);
}
