#include "export/quote.h"

#include <stdio.h>
#include <string.h>

#include "base/files.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

typedef struct character {
    uint32_t code;
    size_t length; /* in bytes */
    bool is_plain; /* well-formed, and no control character */
} character;

static character character_at(const char *text) {
    static const uint32_t lowest[] = {0, 0x80, 0x800, 0x10000};
    const character broken = {REPLACEMENT_CHARACTER, 1, false};
    const unsigned char *bytes = (const unsigned char *)text;
    const size_t more = (size_t)(bytes[0] >= 0xC0) + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    if ((bytes[0] & 0xC0) == 0x80 || bytes[0] >= 0xF8) {
        return broken;
    }
    uint32_t code = bytes[0] & (0x7FU >> more);
    for (size_t i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return broken;
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    if (code < lowest[more] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
        return broken;
    }
    /* Some programs split lines at U+2028 and U+2029. */
    bool control = code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0x2028 || code == 0x2029;
    return (character){code, more + 1, !control};
}

const char *sn_quoted(sn_arena *arena, const char *text) {
    const size_t escape_size = sizeof "\\u0000";
    char *quoted = SN_NEW(arena, char, (strlen(text) + 1) * escape_size);
    char *out = quoted;
    *out++ = '"';
    while (*text) {
        character next = character_at(text);
        if (next.code == '"' || next.code == '\\') {
            *out++ = '\\';
        }
        if (next.is_plain) {
            memcpy(out, text, next.length);
            out += next.length;
        } else {
            out += snprintf(out, escape_size, "\\u%04x", (unsigned)next.code & 0xFFFFU);
        }
        text += next.length;
    }
    *out = '"';
    return quoted;
}

const char *sn_printable(sn_arena *arena, const char *text) {
    char *printable = SN_NEW(arena, char, strlen(text) + 1);
    for (char *out = printable; *text;) {
        character next = character_at(text);
        size_t length = next.is_plain ? next.length : 1;
        memcpy(out, next.is_plain ? text : "?", length);
        out += length;
        text += next.length;
    }
    return printable;
}

const char *sn_distinct_name(sn_arena *arena, const char *text) {
    const size_t escape_size = sizeof "%FF";
    char *name = SN_NEW(arena, char, (strlen(text) + 1) * escape_size);
    for (char *out = name; *text;) {
        const character next = character_at(text);
        if (next.is_plain) {
            memcpy(out, text, next.length);
            out += next.length;
            text += next.length;
        } else {
            out += snprintf(out, escape_size, "%%%02X", (unsigned char)*text++);
        }
    }
    return name;
}

const char *sn_file_stem(sn_arena *arena, const char *path) {
    const char *name = sn_file_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? sn_format(arena, "%.*s", (int)(dot - name), name) : name;
}
