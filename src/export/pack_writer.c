#include "export/pack_writer.h"

#include "base/crc32.h"
#include "base/hash.h"
#include "base/limits.h"

void sn_put_array(sn_pack_writer *out, const void *numbers, size_t count, size_t size) {
    const uint64_t end = out->size + (uint64_t)count * size;
    sn_check_limit(out->arena->load, NULL, end, SN_MAX_MODEL_BYTES, "bytes in a pack");
    if (end > out->room) {
        sn_arena *larger = sn_arena_child(out->arena);
        out->room = (size_t)(end + end / 2);
        uint8_t *bytes = SN_NEW(larger, uint8_t, out->room);
        if (out->bytes) {
            memcpy(bytes, out->bytes, out->size);
            sn_arena_free(out->buffer_arena);
        }
        out->bytes = bytes;
        out->buffer_arena = larger;
    }
    if (count > 0) {
        sn_copy_little_endian(out->bytes + out->size, numbers, count * size, size);
    }
    out->size = (size_t)end;
}

void sn_put_f32s(sn_pack_writer *out, const float *floats, size_t count) {
    sn_put_array(out, floats, count, sizeof *floats);
}

void sn_put_u32(sn_pack_writer *out, uint32_t number) {
    sn_put_array(out, &number, 1, sizeof number);
}

void sn_put_i32(sn_pack_writer *out, int32_t number) {
    sn_put_u32(out, (uint32_t)number);
}

void sn_put_byte(sn_pack_writer *out, uint32_t byte) {
    sn_put_array(out, &(uint8_t){(uint8_t)byte}, 1, 1);
}

void sn_put_name(sn_pack_writer *out, const char *name) {
    const size_t length = name ? strlen(name) : 0;
    sn_put_u32(out, (uint32_t)length);
    sn_put_array(out, name, length, 1);
}

static void fill_in(const sn_pack_writer *out, size_t at, uint32_t number) {
    sn_copy_little_endian(out->bytes + at, &number, sizeof number, sizeof number);
}

size_t sn_put_length(sn_pack_writer *out) {
    sn_put_u32(out, 0);
    return out->size;
}

size_t sn_put_section(sn_pack_writer *out, sn_section_kind kind) {
    sn_put_array(out, sn_section_tags[kind], SN_PACK_TAG_BYTES, 1);
    return sn_put_length(out);
}

void sn_put_end(sn_pack_writer *out, size_t start) {
    fill_in(out, start - sizeof(uint32_t), (uint32_t)(out->size - start));
}

sn_pack_writer sn_pack_begin(sn_arena *arena) {
    sn_pack_writer out = {.arena = arena};
    sn_put_array(&out, SN_PACK_SIGNATURE, SN_PACK_CHECKSUM_AT, 1);
    sn_put_array(&out, (const uint32_t[]){0, SN_PACK_VERSION, 0, 0}, 4, sizeof(uint32_t));
    return out;
}

sn_bytes sn_pack_seal(sn_pack_writer *out) {
    fill_in(out, SN_PACK_SIZE_AT, (uint32_t)out->size);
    fill_in(out, SN_PACK_CHECKSUM_AT,
            sn_crc32(out->bytes + SN_PACK_VERSION_AT, out->size - SN_PACK_VERSION_AT));
    return (sn_bytes){out->bytes, out->size};
}
