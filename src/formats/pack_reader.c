#include "formats/pack_reader.h"

#include <inttypes.h>

#include "base/characters.h"
#include "base/hash.h"

sn_pack_reader sn_pack_section(const sn_pack *pack, sn_section_kind kind, int32_t number) {
    sn_pack_reader in = {.pack = pack, .kind = kind, .number = number};
    sn_pack_require(&in, number < pack->counts[kind], "it is missing");
    in.left = pack->sections[kind][number];
    return in;
}

void sn_pack_refuse(const sn_pack_reader *in, const char *fault) {
    sn_fail(in->pack->load, SINEW_ERROR_SYNTAX, &(sn_place){.file = in->pack->path},
            "the pack is malformed, in section %s %" PRId32 ": %s", sn_section_tags[in->kind], in->number,
            fault);
}

const uint8_t *sn_take_bytes(sn_pack_reader *in, uint64_t count, size_t size) {
    sn_pack_require(in, count <= UINT32_MAX && count * size <= in->left.size, "it ends too early");
    const uint8_t *bytes = in->left.data;
    in->left.data += count * size;
    in->left.size -= (size_t)count * size;
    return bytes;
}

void *sn_take_array(sn_pack_reader *in, uint64_t count, size_t size, sn_arena *arena) {
    const uint8_t *bytes = sn_take_bytes(in, count, size);
    void *array = sn_allocate(arena, count, size, size);
    sn_copy_little_endian(array, bytes, (size_t)count * size, size);
    return array;
}

uint32_t sn_take_u32(sn_pack_reader *in) {
    return sn_little_u32(sn_take_bytes(in, 1, sizeof(uint32_t)));
}

uint8_t sn_take_byte(sn_pack_reader *in, uint8_t most) {
    const uint8_t byte = *sn_take_bytes(in, 1, 1);
    sn_pack_require(in, byte <= most, "a flag or a choice has an unknown value");
    return byte;
}

int32_t sn_take_count(sn_pack_reader *in, uint32_t most, size_t least_bytes) {
    const uint32_t count = sn_take_u32(in);
    sn_pack_require(in, count <= most && (uint64_t)count * least_bytes <= in->left.size,
                    "a count is too large");
    return (int32_t)count;
}

int32_t sn_take_index(sn_pack_reader *in, int32_t count) {
    const uint32_t index = sn_take_u32(in);
    sn_pack_require(in, index == UINT32_MAX || index < (uint32_t)count, "an index is out of range");
    return index == UINT32_MAX ? SINEW_NONE : (int32_t)index;
}

/* By their bits, which leaves a loop that compilers make wide. */
static void require_finite(const sn_pack_reader *in, const float *floats, size_t count) {
    const uint32_t exponent = 0x7F800000;
    uint32_t faults = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &floats[i], sizeof bits);
        faults |= (bits & exponent) == exponent;
    }
    sn_pack_require(in, !faults, "a number is not finite");
}

void sn_take_floats_into(sn_pack_reader *in, size_t count, float *floats) {
    sn_copy_little_endian(floats, sn_take_bytes(in, count, sizeof(float)), count * sizeof(float),
                          sizeof(float));
    require_finite(in, floats, count);
}

float *sn_take_floats(sn_pack_reader *in, uint64_t count, sn_arena *arena) {
    float *floats = sn_take_array(in, count, sizeof(float), arena);
    require_finite(in, floats, (size_t)count);
    return floats;
}

double sn_take_double(sn_pack_reader *in) {
    double number = 0;
    sn_copy_little_endian(&number, sn_take_bytes(in, 1, sizeof number), sizeof number, sizeof number);
    sn_pack_require(in, isfinite(number), "a number is not finite");
    return number;
}

const char *sn_take_name(sn_pack_reader *in, sn_arena *arena) {
    const size_t length = (size_t)sn_take_count(in, INT32_MAX, 1);
    if (length == 0) {
        return NULL;
    }
    uint8_t *name = memcpy(SN_NEW(arena, uint8_t, length + 1), sn_take_bytes(in, length, 1), length);
    for (const uint8_t *at = name; at < name + length; at += sn_utf8_length(at)) {
        sn_pack_require(in, *at && sn_utf8_length(at) > 0, "a name is not UTF-8");
    }
    return (const char *)name;
}

void sn_require_rotation(const sn_pack_reader *in, const float rotation[4]) {
    const float squared = quat_dot(quat_all(rotation), quat_all(rotation));
    sn_pack_require(in, fabsf(squared - 1) < 1e-3F, "a rotation does not have length 1");
}
