#include "inspect/writer.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "formats/json_source.h"

/* Room for `count` more bytes and a NUL, or NULL. */
static char *room_for(sn_writer *writer, size_t count) {
    writer->failed |= count > SIZE_MAX / 4 - writer->size;
    if (!writer->failed && writer->size + count >= writer->capacity) {
        const sinew_allocator allocator = sn_allocator_or_default(writer->allocator);
        const size_t capacity = 2 * (writer->size + count) + 256;
        char *text = allocator.allocate(allocator.user, capacity);
        writer->failed = !text;
        if (text && writer->text) {
            memcpy(text, writer->text, writer->size + 1);
            allocator.release(allocator.user, writer->text, writer->capacity);
        }
        if (text) {
            writer->text = text;
            writer->capacity = capacity;
        }
    }
    return writer->failed ? NULL : writer->text + writer->size;
}

static void append(sn_writer *writer, const char *bytes, size_t count) {
    char *room = room_for(writer, count);
    if (room) {
        memcpy(room, bytes, count);
        room[count] = '\0';
        writer->size += count;
    }
}

void sn_writer_clear(sn_writer *writer) {
    writer->size = 0;
    writer->failed = false;
    if (writer->text) {
        writer->text[0] = '\0';
    }
}

void sn_writer_free(sn_writer *writer) {
    if (writer->text) {
        const sinew_allocator allocator = sn_allocator_or_default(writer->allocator);
        allocator.release(allocator.user, writer->text, writer->capacity);
    }
    *writer = (sn_writer){.allocator = writer->allocator};
}

/* The text need not end in a NUL, so a character is measured in a copy that does. */
static size_t character_length(const char *at, size_t left) {
    uint8_t copy[5] = {0};
    memcpy(copy, at, left < 4 ? left : 4);
    return sn_utf8_length(copy);
}

static void quote(sn_writer *writer, const char *text, size_t size) {
    size_t plain = 0;
    append(writer, "\"", 1);
    for (size_t at = 0; at < size;) {
        const uint8_t byte = (uint8_t)text[at];
        const size_t length = byte < 0x80 ? 1 : character_length(text + at, size - at);
        if (length > 0 && byte >= ' ' && byte != 0x7F && byte != '"' && byte != '\\') {
            at += length;
            continue;
        }
        char escape[8] = {'\\', (char)(byte == '\n' ? 'n' : byte)};
        if (byte != '"' && byte != '\\' && byte != '\n') {
            (void)snprintf(escape, sizeof escape, "\\u%04x", length > 0 ? byte : 0xFFFDU);
        }
        append(writer, text + plain, at - plain);
        append(writer, escape, strlen(escape));
        plain = ++at;
    }
    append(writer, text + plain, size - plain);
    append(writer, "\"", 1);
}

static void begin_value(sn_writer *writer, const char *key) {
    if (writer->size > 0 && writer->text[writer->size - 1] != '{' && writer->text[writer->size - 1] != '[') {
        append(writer, ",", 1);
    }
    if (key) {
        quote(writer, key, strlen(key));
        append(writer, ":", 1);
    }
}

void sn_put_json(sn_writer *writer, const char *key, const char *json) {
    begin_value(writer, key);
    append(writer, json, strlen(json));
}

void sn_begin_object(sn_writer *writer, const char *key) {
    sn_put_json(writer, key, "{");
}

void sn_end_object(sn_writer *writer) {
    append(writer, "}", 1);
}

void sn_begin_array(sn_writer *writer, const char *key) {
    sn_put_json(writer, key, "[");
}

void sn_end_array(sn_writer *writer) {
    append(writer, "]", 1);
}

void sn_put_sized_text(sn_writer *writer, const char *key, const char *text, size_t size) {
    begin_value(writer, key);
    quote(writer, size > 0 ? text : "", size);
}

void sn_put_text(sn_writer *writer, const char *key, const char *text) {
    if (text) {
        sn_put_sized_text(writer, key, text, strlen(text));
    } else {
        sn_put_json(writer, key, "null");
    }
}

void sn_put_bool(sn_writer *writer, const char *key, bool value) {
    sn_put_json(writer, key, value ? "true" : "false");
}

/* A locale's point may be any run of bytes that is no part of a number. */
const char *sn_number_text(double number, int digits, char text[SN_NUMBER_SIZE]) {
    char local[SN_NUMBER_SIZE];
    const double finite = isnan(number) || number == 0 ? 0 : number;
    const bool is_whole = fabs(finite) < 1e15 && finite == floor(finite);
    (void)snprintf(local, sizeof local, "%.*g", is_whole ? 15 : digits,
                   isinf(finite) ? copysign(FLT_MAX, finite) : finite);
    char *to = text;
    for (const char *from = local; *from; from++) {
        if (strchr("0123456789e+-", *from)) {
            *to++ = *from;
        } else if (to == text || to[-1] != '.') {
            *to++ = '.';
        }
    }
    *to = '\0';
    return text;
}

void sn_put_number(sn_writer *writer, const char *key, double number) {
    char text[SN_NUMBER_SIZE];
    const bool fits_float = fabs(number) <= FLT_MAX && (double)(float)number == number;
    sn_put_json(writer, key, sn_number_text(number, fits_float ? 7 : 15, text));
}

void sn_put_floats(sn_writer *writer, const char *key, const float *numbers, size_t count) {
    sn_begin_array(writer, key);
    for (size_t i = 0; i < count; i++) {
        sn_put_number(writer, NULL, numbers[i]);
    }
    sn_end_array(writer);
}

void sn_put_packed(sn_writer *writer, const char *key, const void *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    const uint8_t *from = bytes;
    const size_t length = (size + 2) / 3 * 4;
    sn_put_json(writer, key, "\"");
    char *to = room_for(writer, length);
    for (size_t at = 0; to && at < size; at += 3) {
        const size_t left = size - at;
        const uint32_t three = (uint32_t)from[at] << 16 | (left > 1 ? (uint32_t)from[at + 1] << 8 : 0) |
                               (left > 2 ? from[at + 2] : 0U);
        for (size_t digit = 0; digit < 4; digit++) {
            *to++ = digits[digit <= left ? three >> (18 - 6 * digit) & 63 : 64];
        }
    }
    writer->size += to ? length : 0;
    append(writer, "\"", 1);
}

static void put_steps(sn_writer *writer, const sn_place *place) {
    if (place && place->parent) {
        put_steps(writer, place->parent);
        if (place->key) {
            sn_put_text(writer, NULL, place->key);
        } else {
            sn_put_number(writer, NULL, place->index);
        }
    }
}

void sn_put_path(sn_writer *writer, const char *key, const sn_place *place) {
    sn_begin_array(writer, key);
    put_steps(writer, place);
    sn_end_array(writer);
}
