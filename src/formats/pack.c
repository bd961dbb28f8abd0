/* A pack's header and its list of sections. */
#include "formats/pack.h"

#include <inttypes.h>

#include "base/crc32.h"
#include "base/limits.h"
#include "formats/pack_reader.h"

const char *const sn_section_tags[SN_SECTION_KINDS] = {"ANIM", "NODE", "SKIN", "MESH",
                                                       "CLIP", "LOOK", "IMAG"};

enum { SECTION_HEADER_BYTES = 8 };

#define FAIL(pack, status, ...) sn_fail((pack)->load, status, &(sn_place){.file = (pack)->path}, __VA_ARGS__)

bool sn_is_pack(sn_bytes file) {
    const size_t length = file.size < SN_PACK_CHECKSUM_AT ? file.size : SN_PACK_CHECKSUM_AT;
    size_t same = 0;
    for (size_t i = 0; i < length; i++) {
        same += file.data[i] == (uint8_t)SN_PACK_SIGNATURE[i];
    }
    /* A transfer as text changes the last two. */
    return length > 0 && (same == length || same >= SN_PACK_CHECKSUM_AT - 2);
}

/* Every version has this header, so that damage is not mistaken for a newer pack. */
static void check_header(const sn_pack *pack, sn_bytes file) {
    if (file.size < SN_PACK_HEADER_BYTES) {
        FAIL(pack, SINEW_ERROR_SYNTAX, "the pack is damaged: it ends within its header");
    }
    if (memcmp(file.data, SN_PACK_SIGNATURE, SN_PACK_CHECKSUM_AT) != 0) {
        FAIL(pack, SINEW_ERROR_SYNTAX, "the pack is damaged: its signature is wrong; was it copied as text?");
    }
    const uint64_t size = sn_little_u32(file.data + SN_PACK_SIZE_AT) |
                          (uint64_t)sn_little_u32(file.data + SN_PACK_SIZE_AT + 4) << 32;
    if (size != file.size) {
        FAIL(pack, SINEW_ERROR_SYNTAX, "the pack is damaged: it has %" PRIu64 " bytes instead of %" PRIu64,
             (uint64_t)file.size, size);
    }
    const uint32_t version = sn_little_u32(file.data + SN_PACK_VERSION_AT);
    const bool is_whole = sn_crc32(file.data + SN_PACK_VERSION_AT, file.size - SN_PACK_VERSION_AT) ==
                          sn_little_u32(file.data + SN_PACK_CHECKSUM_AT);
    if (version > SN_PACK_VERSION) {
        FAIL(pack, is_whole ? SINEW_ERROR_UNSUPPORTED : SINEW_ERROR_SYNTAX,
             "%sthe pack's version %" PRIu32 " is newer than this sinew, which reads up to version %d",
             is_whole ? "" : "the pack is damaged: its checksum is wrong, and ", version, SN_PACK_VERSION);
    }
    if (!is_whole) {
        FAIL(pack, SINEW_ERROR_SYNTAX, "the pack is damaged: its checksum is wrong");
    }
    if (version == 0) {
        FAIL(pack, SINEW_ERROR_SYNTAX, "the pack is malformed: there is no version 0");
    }
}

static void add_section(sn_pack *pack, sn_arena *arena, const uint8_t *tag, sn_bytes content) {
    for (int kind = 0; kind < SN_SECTION_KINDS; kind++) {
        if (memcmp(tag, sn_section_tags[kind], SN_PACK_TAG_BYTES) == 0) {
            *SN_PUSH(arena, pack->sections[kind], pack->counts[kind]) = content;
            return;
        }
    }
    if (*tag < 'a' || *tag > 'z') {
        FAIL(pack, SINEW_ERROR_UNSUPPORTED, "the pack has a section \"%.4s\", which needs a newer sinew",
             (const char *)tag);
    }
}

sn_pack *sn_pack_open(sn_arena *arena, sn_bytes file, const char *path) {
    sn_pack *pack = SN_NEW(arena, sn_pack, 1);
    *pack = (sn_pack){.load = arena->load, .path = path};
    check_header(pack, file);
    for (size_t at = SN_PACK_HEADER_BYTES; at < file.size;) {
        const uint8_t *header = file.data + at;
        const size_t left = file.size - at;
        if (left < SECTION_HEADER_BYTES ||
            sn_little_u32(header + SN_PACK_TAG_BYTES) > left - SECTION_HEADER_BYTES) {
            FAIL(pack, SINEW_ERROR_SYNTAX, "the pack is malformed: a section runs past its end");
        }
        const sn_bytes content = {header + SECTION_HEADER_BYTES, sn_little_u32(header + SN_PACK_TAG_BYTES)};
        add_section(pack, arena, header, content);
        at += SECTION_HEADER_BYTES + content.size;
    }
    return pack;
}

sn_bytes sn_pack_description(const sn_pack *pack, int32_t number) {
    sn_pack_reader in = sn_pack_section(pack, SN_ANIMATOR_SECTION, number);
    const size_t size = (size_t)sn_take_count(&in, SN_MAX_ANIMATOR_BYTES, 1);
    return (sn_bytes){sn_take_bytes(&in, size, 1), size};
}

int32_t sn_pack_section_named(const sn_pack *pack, sn_section_kind kind, const char *name,
                              const sn_place *place) {
    const int32_t number = sn_numbered_name(name, pack->counts[kind]);
    if (number == SINEW_NONE) {
        sn_fail(pack->load, SINEW_ERROR_SYNTAX, place,
                "the pack is malformed: it has no section %s \"%.80s\"", sn_section_tags[kind], name);
    }
    return number;
}

const char *sn_pack_member_name(sn_arena *arena, const sn_pack *pack, sn_section_kind kind,
                                const char *name) {
    return sn_format(arena, "%s#%" PRId32, pack->path ? pack->path : "<memory>",
                     sn_numbered_name(name, pack->counts[kind]));
}
