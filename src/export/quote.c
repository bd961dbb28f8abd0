#include "export/quote.h"

#include <stdio.h>
#include <string.h>

#include "base/characters.h"
#include "base/files.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

typedef struct character {
    uint32_t code;
    size_t length; /* in bytes */
    bool is_plain; /* well-formed, and no control character */
} character;

static character character_at(const char *text) {
    const uint8_t *bytes = (const uint8_t *)text;
    const size_t length = sn_utf8_length(bytes);
    if (length == 0) {
        return (character){REPLACEMENT_CHARACTER, 1, false};
    }
    uint32_t code = bytes[0] & (0xFFU >> length);
    for (size_t i = 1; i < length; i++) {
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    /* Some programs split lines at U+2028 and U+2029. */
    bool control = code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0x2028 || code == 0x2029;
    return (character){code, length, !control};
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

bool sn_is_printable(const char *text) {
    while (*text && character_at(text).is_plain) {
        text += character_at(text).length;
    }
    return !*text;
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

const char *sn_unique_name(sn_arena *arena, sn_names *taken, const char *wish) {
    /* Starting from the count keeps a file full of equal names from taking quadratic time. */
    enum { MOST_TRIES = 20 };
    const char *name = wish;
    for (uint32_t number = 2; !sn_names_add(taken, arena, name, 0); number++) {
        name =
            sn_format(arena, "%s_%u", wish, (unsigned)(number > MOST_TRIES ? number + taken->count : number));
    }
    return name;
}

const char *sn_file_stem(sn_arena *arena, const char *path) {
    const char *name = sn_file_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? sn_format(arena, "%.*s", (int)(dot - name), name) : name;
}
