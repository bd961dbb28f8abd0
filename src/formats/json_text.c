/* Encodings, lines and columns. */
#include <string.h>

#include "formats/json_source.h"

enum { MILESTONE_BYTES = 64, NOT_UTF8 = 0xFF };

static uint8_t *put_utf8(uint8_t *out, uint32_t code) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (uint8_t)(leads[more] | code >> (6 * more));
    while (more-- > 0) {
        *out++ = (uint8_t)(0x80 | (code >> (6 * more) & 0x3F));
    }
    return out;
}

static uint32_t utf16_unit(sn_bytes text, size_t at, bool big_endian) {
    return at + 1 < text.size ? (uint32_t)text.data[at + !big_endian] << 8 | text.data[at + big_endian] : 0;
}

static void decode_utf16(sn_json_source *source, sn_bytes text, bool big_endian) {
    uint8_t *out = SN_NEW(source->arena, uint8_t, (uint64_t)text.size / 2 * 3 + 2);
    source->text = out;
    source->was_utf16 = true;
    for (size_t at = utf16_unit(text, 0, big_endian) == 0xFEFF ? 2 : 0; at < text.size; at += 2) {
        uint32_t unit = utf16_unit(text, at, big_endian);
        uint32_t next = utf16_unit(text, at + 2, big_endian);
        if ((unit & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            out = put_utf8(out, 0x10000 + ((unit & 0x3FF) << 10) + (next & 0x3FF));
            at += 2;
        } else if ((unit & 0xF800) == 0xD800 || at + 1 == text.size) {
            *out++ = NOT_UTF8;
        } else {
            out = put_utf8(out, unit);
        }
    }
    source->size = (size_t)(out - source->text);
}

sn_encoding sn_encoding_of(sn_bytes text) {
    /* JSON starts with an ASCII character, so a zero byte beside it gives unmarked UTF-16 away. */
    if (text.size >= 2 && (text.data[0] == 0) != (text.data[1] == 0)) {
        return (sn_encoding){.is_utf16 = true, .is_big_endian = text.data[0] == 0};
    }
    if (sn_starts_with(text, "\xFF\xFE", 2) || sn_starts_with(text, "\xFE\xFF", 2)) {
        return (sn_encoding){.is_utf16 = true, .is_big_endian = text.data[0] == 0xFE, .has_mark = true};
    }
    return (sn_encoding){.has_mark = sn_starts_with(text, "\xEF\xBB\xBF", 3)};
}

static void decode(sn_json_source *source, sn_bytes text) {
    if (sn_starts_with(text, "\xFF\xFE\0\0", 4) || sn_starts_with(text, "\0\0\xFE\xFF", 4)) {
        const sn_place place = {.file = source->path, .line = 1, .column = 1};
        sn_fail(source->arena->load, SINEW_ERROR_SYNTAX, &place, "the file is UTF-32; save it as UTF-8");
    }
    const sn_encoding encoding = sn_encoding_of(text);
    if (encoding.is_utf16) {
        decode_utf16(source, text, encoding.is_big_endian);
        return;
    }
    size_t skipped = encoding.has_mark ? 3 : 0;
    source->size = text.size - skipped;
    source->text = SN_NEW(source->arena, uint8_t, (uint64_t)source->size + 1);
    if (source->size > 0) {
        memcpy(source->text, text.data + skipped, source->size);
    }
}

void sn_json_decode(sn_json_source *source, sn_bytes text) {
    decode(source, text);
    /* A host may count the zero that ends a C string, and some exporters pad a GLB's JSON with zeros. */
    while (source->size > 0 && source->text[source->size - 1] == 0) {
        source->size--;
    }
}

/* The first byte from `at` on that is not UTF-8, or the size. */
static size_t next_foreign_byte(const sn_json_source *source, size_t at) {
    for (size_t length = 1; at < source->size && length > 0; at += length) {
        length = source->text[at] < 0x80 ? 1 : sn_utf8_length(source->text + at);
    }
    return at;
}

size_t sn_json_recode(sn_json_source *source) {
    const size_t first = next_foreign_byte(source, 0);
    uint64_t count = 0;
    for (size_t at = first; at < source->size; at = next_foreign_byte(source, at + 1)) {
        count++;
    }
    if (count == 0) {
        return first;
    }
    uint8_t *const text = SN_NEW(source->arena, uint8_t, source->size + 2 * count + 1);
    uint8_t *out = text;
    for (size_t at = 0; at < source->size;) {
        const size_t end = next_foreign_byte(source, at);
        memcpy(out, source->text + at, end - at);
        out += end - at;
        out = end < source->size ? put_utf8(out, sn_from_windows_1252(source->text[end])) : out;
        at = end + 1;
    }
    source->text = text;
    source->size = (size_t)(out - text);
    return first;
}

static sn_json_position advance(sn_json_position position, const uint8_t *at, size_t count) {
    for (const uint8_t *end = at + count; at < end; at++) {
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            position = (sn_json_position){position.line + 1, 1};
        } else {
            position.column += (*at & 0xC0) != 0x80 && *at != SN_JSON_FILLER;
        }
    }
    return position;
}

/* Counting starts from the nearest milestone, so one long line costs no more than many short ones. */
sn_json_position sn_json_position_at(sn_json_source *source, size_t offset) {
    if (!source->milestones) {
        size_t last = source->size / MILESTONE_BYTES;
        sn_json_position *milestones = SN_NEW(source->arena, sn_json_position, last + 1);
        milestones[0] = (sn_json_position){1, 1};
        for (size_t i = 0; i < last; i++) {
            milestones[i + 1] = advance(milestones[i], source->text + i * MILESTONE_BYTES, MILESTONE_BYTES);
        }
        source->milestones = milestones;
    }
    size_t rest = offset % MILESTONE_BYTES;
    return advance(source->milestones[offset / MILESTONE_BYTES], source->text + offset - rest, rest);
}
