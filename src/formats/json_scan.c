/* The grammar of JSON, and what to tell someone who breaks it. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/names.h"
#include "formats/json_source.h"

typedef struct scanner {
    sn_json_source *source;
    uint8_t *at;
    const uint8_t *end;
    const uint8_t *open; /* the bracket of the innermost array or object, or NULL */
    int depth;
    const uint8_t *after_whole; /* just after the latest comma that touches a whole number */
} scanner;

static sn_json_position position_of(const scanner *scan, const uint8_t *at) {
    return sn_json_position_at(scan->source, (size_t)(at - scan->source->text));
}

static sn_place place_of(const scanner *scan, const uint8_t *at) {
    sn_json_position position = position_of(scan, at);
    return (sn_place){.file = scan->source->path, .line = position.line, .column = position.column};
}

static _Noreturn void SN_PRINTF(3, 4)
    refuse(const scanner *scan, const uint8_t *at, const char *format, ...) {
    sn_place place = place_of(scan, at);
    va_list list;
    va_start(list, format);
    sn_report_list(scan->source->arena->load, SINEW_ERROR_SYNTAX, &place, format, list);
    va_end(list);
    sn_give_up(scan->source->arena->load);
}

static bool starts_with(const uint8_t *at, const char *start) {
    return *at == (uint8_t)*start && strncmp((const char *)at, start, strlen(start)) == 0;
}

static bool is_digit(uint8_t c) {
    return c >= '0' && c <= '9';
}

static bool is_letter(uint8_t c) {
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c == '$';
}

/* Enough of a word to show in a message. */
static int word_length(const uint8_t *at) {
    int length = 0;
    while (length < 40 && (is_letter(at[length]) || is_digit(at[length]))) {
        length++;
    }
    return length;
}

static bool is_curly_quote(const uint8_t *at) {
    return starts_with(at, "\xE2\x80") && at[2] >= 0x98 && at[2] <= 0x9F;
}

static _Noreturn void refuse_encoding(const scanner *scan, const uint8_t *at) {
    refuse(scan, at, "the text is not valid %s here; save the file as UTF-8",
           scan->source->was_utf16 ? "UTF-16" : "UTF-8");
}

/* Causes that are the same whatever was expected. Returns if there is none. */
static void refuse_stray_character(const scanner *scan) {
    const uint8_t *at = scan->at;
    if (at == scan->end && scan->open) {
        refuse(scan, at, "the file ends before the '%c' on line %" PRId32 " is closed", *scan->open,
               position_of(scan, scan->open).line);
    }
    if (*at == '\'') {
        refuse(scan, at, "strings take double quotes (\"), not single quotes");
    }
    if (sn_utf8_length(at) == 0) {
        refuse_encoding(scan, at);
    }
    if (sn_stray_text((const char *)at)) {
        refuse(scan, at, "%s", sn_stray_text((const char *)at));
    }
    if (*at == '#' || *at == '/') {
        refuse(scan, at, "unexpected '%c'; a comment starts with // or /*", *at);
    }
    if (*at < ' ' || *at == 0x7F) {
        refuse(scan, at, "unexpected byte 0x%02X; this is not JSON text", *at);
    }
}

static _Noreturn void refuse_unexpected(const scanner *scan, const char *expected) {
    refuse_stray_character(scan);
    int length = is_letter(*scan->at) ? word_length(scan->at) : (int)sn_utf8_length(scan->at);
    refuse(scan, scan->at, "expected %s, not '%.*s'", expected, length, (const char *)scan->at);
}

/* Comments may be in any encoding: a byte that is not UTF-8 counts as one character. */
static void blank_until(scanner *scan, const uint8_t *end) {
    while (scan->at < end) {
        size_t length = sn_utf8_length(scan->at);
        if (*scan->at != '\n' && *scan->at != '\r') {
            *scan->at = ' ';
        }
        for (scan->at++; length > 1; length--) {
            *scan->at++ = SN_JSON_FILLER;
        }
    }
}

static void blank_comment(scanner *scan) {
    const uint8_t *end = scan->at + 2;
    if (scan->at[1] == '/') {
        while (end < scan->end && *end != '\n' && *end != '\r') {
            end++;
        }
        blank_until(scan, end);
        return;
    }
    while (end < scan->end && !(end[0] == '*' && end[1] == '/')) {
        end++;
    }
    if (end == scan->end) {
        refuse(scan, scan->at, "this comment is never closed; end it with */");
    }
    blank_until(scan, end + 2);
}

static inline void skip_space(scanner *scan) {
    for (;;) {
        uint8_t *at = scan->at;
        while (*at == ' ' || *at == '\t' || *at == '\n' || *at == '\r') {
            at++;
        }
        scan->at = at;
        if (*at != '/' || (at[1] != '/' && at[1] != '*')) {
            return;
        }
        blank_comment(scan);
    }
}

/* The code of a \uXXXX, or -1. */
static int32_t unicode_escape(const uint8_t *at) {
    if (!starts_with(at, "\\u")) {
        return -1;
    }
    int32_t code = 0;
    for (int i = 2; i < 6; i++) {
        int letter = (at[i] | 0x20) - 'a';
        if (!is_digit(at[i]) && (letter < 0 || letter > 5)) {
            return -1;
        }
        code = code * 16 + (is_digit(at[i]) ? at[i] - '0' : letter + 10);
    }
    return code;
}

static size_t escape_length(const scanner *scan, uint8_t *at) {
    if (at[1] && strchr("\"\\/bfnrt", at[1])) {
        return 2;
    }
    int32_t code = unicode_escape(at);
    if (code < 0) {
        refuse(scan, at, "this backslash starts no valid escape; in a path write / or \\\\");
    }
    if (code != 0 && (code & 0xF800) != 0xD800) {
        return 6;
    }
    if ((code & 0xFC00) == 0xD800 && (unicode_escape(at + 6) & 0xFC00) == 0xDC00) {
        return 12;
    }
    if (scan->source->dialect.is_exported) {
        memcpy(at + 2, (const uint8_t[]){'F', 'F', 'F', 'D'}, 4);
        return 6;
    }
    if (code == 0) {
        refuse(scan, at, "a string cannot hold \\u0000");
    }
    refuse(scan, at, "%.6s is only half of a character", (const char *)at);
}

static void scan_string(scanner *scan) {
    uint8_t *at = scan->at + 1;
    const char *hint = "";
    for (;;) {
        while (*at >= ' ' && *at < 0x80 && *at != '"' && *at != '\\') {
            at++;
        }
        if (*at == '"') {
            break;
        }
        if (at == scan->end || *at == '\n' || *at == '\r') {
            refuse(scan, scan->at, "this string is not closed on its line%s", hint);
        }
        if (*at < ' ' && !(*at == '\t' && scan->source->dialect.is_exported)) {
            refuse(scan, at, "a string cannot hold %s; write \\u%04X", *at == '\t' ? "a tab" : "this byte",
                   *at);
        }
        size_t length = *at == '\\' ? escape_length(scan, at) : sn_utf8_length(at);
        if (length == 0) {
            refuse_encoding(scan, at);
        }
        if (starts_with(at, "\\\"")) {
            hint = "; a backslash before a quote keeps it open";
        } else if (is_curly_quote(at)) {
            hint = "; a curly quote does not close it";
        }
        at += length;
    }
    scan->source->string_bytes += (uint64_t)(at - scan->at);
    scan->at = at + 1;
}

static bool is_not_finite(const uint8_t *at) {
    char word[48];
    (void)snprintf(word, sizeof word, "%.*s", word_length(at), (const char *)at);
    return sn_same_word(word, "nan") || sn_same_word(word, "inf") || sn_same_word(word, "infinity");
}

/* Passes over what Python, JavaScript or printf makes of such a number, if the file may have one. */
static bool skip_not_finite(scanner *scan) {
    const uint8_t *at = scan->at + (*scan->at == '-');
    if (!scan->source->dialect.is_exported ||
        !(starts_with(at, "1.#") || (is_letter(*at) && is_not_finite(at)))) {
        return false;
    }
    at += strcspn((const char *)at, ",]} \t\r\n");
    uint8_t *start = scan->at;
    blank_until(scan, at);
    *start = '0';
    return true;
}

static _Noreturn void refuse_word(const scanner *scan, const uint8_t *at) {
    char word[48];
    (void)snprintf(word, sizeof word, "%.*s", word_length(at), (const char *)at);
    if (is_not_finite(at)) {
        refuse(scan, scan->at, "%s is not allowed: numbers must be finite", word);
    }
    if (sn_same_word(word, "none")) {
        refuse(scan, scan->at, "expected a value, not %s; write null, or put text in double quotes", word);
    }
    refuse(scan, scan->at, "expected a value, not %s; text needs double quotes, as in \"%s\"", word, word);
}

/* Hand-written files have True and NULL as well; cJSON is given them in lower case. */
static void scan_word(scanner *scan) {
    static const char *const keywords[] = {"true", "false", "null"};
    size_t length = (size_t)word_length(scan->at);
    for (size_t i = 0; i < SN_COUNT(keywords); i++) {
        size_t same = 0;
        while (same < length && (scan->at[same] | 0x20) == keywords[i][same]) {
            same++;
        }
        if (same == length && keywords[i][same] == '\0') {
            memcpy(scan->at, keywords[i], length);
            scan->at += length;
            return;
        }
    }
    refuse_word(scan, scan->at);
}

static double scan_number(scanner *scan, bool may_be_decimals) {
    uint8_t *start = scan->at;
    const uint8_t *at = start + (*start == '-');
    if (is_letter(*at)) {
        refuse_word(scan, at);
    }
    if (!is_digit(*at)) {
        refuse(scan, start, "a number starts with a digit, or a minus and a digit, as in 0.5 or -0.5");
    }
    if (at[0] == '0' && is_digit(at[1])) {
        refuse(scan, start, "a number cannot have leading zeros%s",
               may_be_decimals ? "; " SN_DECIMAL_ADVICE : "");
    }
    while (is_digit(*at)) {
        at++;
    }
    if (at[0] == '.' && !is_digit(at[1])) {
        refuse(scan, start, "a number needs a digit after its point, as in 1.0");
    }
    double number = 0;
    scan->at += sn_read_decimal((const char *)start, &number) - (const char *)start;
    if (is_letter(*scan->at) || *scan->at == '.' || *scan->at == '%' || starts_with(scan->at, "\xC2\xB0")) {
        refuse_unexpected(scan, "the number to end here, with no unit or suffix");
    }
    memset(start, ' ', (size_t)(scan->at - start));
    *start = '0';
    return number;
}

static void scan_key(scanner *scan, bool follows_number) {
    const uint8_t *at = scan->at;
    if (is_digit(*at) && follows_number) {
        refuse(scan, at - 1, SN_DECIMAL_ADVICE);
    }
    if (is_letter(*at) || is_digit(*at)) {
        refuse(scan, at, "a key needs double quotes, as in \"%.*s\"", word_length(at), (const char *)at);
    }
    if (*at != '"') {
        refuse_unexpected(scan, "a key in double quotes or '}'");
    }
    scan_string(scan);
    skip_space(scan);
    if (*scan->at != ':') {
        refuse_unexpected(scan, "':' after the key");
    }
    scan->at++;
    skip_space(scan);
}

static _Noreturn void refuse_after_item(const scanner *scan, uint8_t close) {
    uint8_t c = *scan->at;
    if (c == ']' || c == '}') {
        refuse(scan, scan->at, "expected '%c' to close the '%c' on line %" PRId32 ", not '%c'", close,
               *scan->open, position_of(scan, scan->open).line, c);
    }
    if (c == '"' || c == '{' || c == '[' || c == '-' || is_digit(c)) {
        refuse(scan, scan->at, "a comma is missing before this");
    }
    refuse_unexpected(scan, close == ']' ? "a comma or ']'" : "a comma or '}'");
}

static bool is_whole_number(const uint8_t *at) {
    at += *at == '-';
    const uint8_t *end = at;
    while (is_digit(*end)) {
        end++;
    }
    return end > at && *end != '.';
}

static const sn_json_cap *cap_of(const scanner *scan, int32_t container) {
    const sn_json_source *source = scan->source;
    const sn_json_mark *mark = sn_json_mark_at(source, container);
    if (mark->parent != 0 || mark->key_offset == mark->offset) {
        return NULL;
    }
    const char *quoted = (const char *)source->text + mark->key_offset + 1;
    char key[32];
    (void)snprintf(key, sizeof key, "%.*s", (int)strcspn(quoted, "\""), quoted);
    for (const sn_json_cap *cap = source->dialect.caps;
         cap < source->dialect.caps + SN_COUNT(source->dialect.caps); cap++) {
        if (cap->key && sn_same_word(cap->key, key)) {
            return cap;
        }
    }
    return NULL;
}

static void refuse_past_cap(const scanner *scan, const sn_json_cap *cap) {
    const sn_json_position at = position_of(scan, scan->open);
    const sn_place root = {.file = scan->source->path};
    const sn_place place = {root.file, at.line, at.column, &root, cap->key, 0};
    sn_check_limit(scan->source->arena->load, &place, (uint64_t)cap->most + 1, (uint64_t)cap->most,
                   cap->what);
}

static void scan_value(scanner *scan, int32_t parent, int32_t index, const uint8_t *key);

static void scan_items(scanner *scan, int32_t container) {
    const sn_json_cap *cap = cap_of(scan, container);
    const uint8_t close = *scan->open == '{' ? '}' : ']';
    bool follows_number = false;
    for (int32_t index = 0; *scan->at != close; index++) {
        if (cap && index == cap->most) {
            refuse_past_cap(scan, cap);
        }
        const uint8_t *key = scan->at;
        if (close == '}') {
            scan_key(scan, follows_number);
        }
        bool is_number = *scan->at == '-' || is_digit(*scan->at);
        bool is_whole = is_whole_number(scan->at);
        scan_value(scan, container, index, key);
        scan->after_whole = is_whole && *scan->at == ',' ? scan->at + 1 : NULL;
        skip_space(scan);
        if (*scan->at == ',') {
            uint8_t *comma = scan->at++;
            skip_space(scan);
            *comma = *scan->at == close ? ' ' : ',';
            follows_number = is_number && scan->at == comma + 1;
        } else if (*scan->at != close) {
            refuse_after_item(scan, close);
        }
    }
}

static void scan_container(scanner *scan, int32_t container) {
    if (++scan->depth > SN_JSON_MAX_DEPTH) {
        sn_place place = place_of(scan, scan->at);
        sn_fail(scan->source->arena->load, SINEW_ERROR_LIMIT, &place,
                "the nesting of arrays and objects is past the limit of %d", SN_JSON_MAX_DEPTH);
    }
    const uint8_t *outer = scan->open;
    scan->open = scan->at++;
    skip_space(scan);
    scan_items(scan, container);
    scan->at++;
    scan->open = outer;
    scan->depth--;
}

static sn_json_mark *add_mark(sn_json_source *source) {
    if (source->mark_count % SN_JSON_MARKS_PER_PAGE == 0) {
        size_t page = (size_t)source->mark_count / SN_JSON_MARKS_PER_PAGE;
        source->mark_pages = sn_grow(source->arena, source->mark_pages, page, sizeof(sn_json_mark *));
        source->mark_pages[page] = SN_NEW(source->arena, sn_json_mark, SN_JSON_MARKS_PER_PAGE);
    }
    return sn_json_mark_at(source, source->mark_count++);
}

static void scan_value(scanner *scan, int32_t parent, int32_t index, const uint8_t *key) {
    sn_json_source *source = scan->source;
    sn_json_mark *mark = add_mark(source);
    mark->offset = (uint32_t)(scan->at - source->text);
    mark->key_offset = (uint32_t)(key - source->text) & INT32_MAX;
    mark->may_be_decimals = scan->at == scan->after_whole && *scan->at != '-' && is_whole_number(scan->at);
    mark->parent = parent;
    mark->index = index;

    uint8_t c = *scan->at;
    if (c == '"') {
        scan_string(scan);
    } else if (c == '{' || c == '[') {
        scan_container(scan, source->mark_count - 1);
    } else if (skip_not_finite(scan)) {
        mark->number = NAN;
    } else if (is_digit(c) || c == '-' || c == '+' || c == '.') {
        mark->number = scan_number(scan, mark->may_be_decimals);
    } else if (is_letter(c)) {
        scan_word(scan);
    } else {
        refuse_unexpected(scan, "a value");
    }
}

void sn_json_scan(sn_json_source *source) {
    scanner scan = {.source = source, .at = source->text, .end = source->text + source->size};
    skip_space(&scan);
    if (scan.at == scan.end) {
        refuse(&scan, source->text, "the file is empty");
    }
    if (*scan.at == '<' && scan.at[1] != '<') {
        refuse(&scan, scan.at, "this is XML or HTML, not JSON%s",
               strstr((const char *)scan.at, "<animator") ? "; \"sinew import\" converts a .deanimator" : "");
    }
    scan_value(&scan, SINEW_NONE, 0, scan.at);
    skip_space(&scan);
    if (scan.at != scan.end) {
        if (sn_stray_text((const char *)scan.at)) {
            refuse_stray_character(&scan);
        }
        refuse(&scan, scan.at, "there is more text after the end of the JSON; %s",
               *scan.at == ':' ? "is the opening '{' missing?" : "is a bracket closed too early?");
    }
}
