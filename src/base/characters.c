#include "base/characters.h"

#include <string.h>

size_t sn_utf8_length(const uint8_t *at) {
    static const uint32_t lowest[] = {0, 0x80, 0x800, 0x10000};
    if (*at < 0xC0 || *at > 0xF4) {
        return *at < 0x80;
    }
    size_t more = 1U + (*at >= 0xE0) + (*at >= 0xF0);
    uint32_t code = *at & (0x3FU >> more);
    for (size_t i = 1; i <= more; i++) {
        if ((at[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (at[i] & 0x3FU);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= lowest[more] && code <= 0x10FFFF && !surrogate ? more + 1 : 0;
}

uint32_t sn_from_windows_1252(uint8_t byte) {
    static const uint16_t from_0x80[] = {0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021,
                                         0x2C6,  0x2030, 0x160,  0x2039, 0x152,  0x8D,   0x17D,  0x8F,
                                         0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                         0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};
    return byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
}

/* Steps over a character, but stays at the end. A byte that is not UTF-8 counts as Windows-1252. */
static uint32_t take(const char **text) {
    const uint8_t *at = (const uint8_t *)*text;
    const size_t length = sn_utf8_length(at);
    uint32_t code = length > 1 ? *at & (0x7FU >> length) : sn_from_windows_1252(*at);
    for (size_t i = 1; i < length; i++) {
        code = code << 6 | (at[i] & 0x3FU);
    }
    *text += length > 1 ? length : (size_t)(*at != 0);
    return code;
}

static uint32_t peek(const char *text) {
    return take(&text);
}

static bool within(uint32_t code, uint32_t first, uint32_t last) {
    return code >= first && code <= last;
}

/* ---- Kinds of character */

typedef enum kind { PLAIN, INVISIBLE, NO_BREAK_SPACE, ODD_SPACE, ACCENT, JAMO, DASH, QUOTE, WIDE } kind;

static kind kind_of(uint32_t code) {
    static const struct {
        uint16_t first, last;
        kind is;
    } ranges[] = {{0x01, 0x1F, INVISIBLE},     {0x7F, 0x9F, INVISIBLE},     {0xA0, 0xA0, NO_BREAK_SPACE},
                  {0xAD, 0xAD, INVISIBLE},     {0x300, 0x36F, ACCENT},      {0x1161, 0x11C2, JAMO},
                  {0x2000, 0x200A, ODD_SPACE}, {0x200B, 0x200F, INVISIBLE}, {0x2010, 0x2015, DASH},
                  {0x2018, 0x201F, QUOTE},     {0x2028, 0x202E, INVISIBLE}, {0x202F, 0x202F, NO_BREAK_SPACE},
                  {0x2060, 0x2069, INVISIBLE}, {0x2212, 0x2212, DASH},      {0x3000, 0x3000, ODD_SPACE},
                  {0x3099, 0x309A, ACCENT},    {0xFE00, 0xFE0F, INVISIBLE}, {0xFEFF, 0xFEFF, INVISIBLE},
                  {0xFF01, 0xFF5E, WIDE}};
    for (size_t i = 0; i < SN_COUNT(ranges) && code >= ranges[i].first; i++) {
        if (code <= ranges[i].last) {
            return ranges[i].is;
        }
    }
    return PLAIN;
}

/* For Latin, Greek and Cyrillic letters. Turkish pairs I with a dotless i, so all four count as one. */
static uint32_t small_letter(uint32_t code) {
    if (within(code, 'A', 'Z') || (within(code, 0xC0, 0xDE) && code != 0xD7) || within(code, 0x391, 0x3AB) ||
        within(code, 0x410, 0x42F)) {
        return code + 0x20;
    }
    if (code == 0x130 || code == 0x131) {
        return 'i';
    }
    if (within(code, 0x139, 0x148) || within(code, 0x179, 0x17E)) {
        return code + code % 2;
    }
    if (within(code, 0x100, 0x177) || within(code, 0x1EA0, 0x1EFF)) {
        return code | 1;
    }
    return within(code, 0x400, 0x40F) ? code + 0x50 : code;
}

/* ---- Names */

/* What is seen as one character. */
typedef struct glyph {
    uint32_t code; /* of the usual character that looks like it, or 0 at the end */
    bool is_split; /* a letter with accents after it, or the parts of a Korean syllable */
} glyph;

static uint32_t usual(uint32_t code) {
    switch (kind_of(code)) {
    case NO_BREAK_SPACE:
    case ODD_SPACE:
        return ' ';
    case DASH:
        return '-';
    case QUOTE:
        return code < 0x201C ? '\'' : '"';
    case WIDE:
        return code - 0xFF01 + '!';
    default:
        return code;
    }
}

static glyph take_glyph(const char **text) {
    uint32_t code = take(text);
    while (kind_of(code) == INVISIBLE) {
        code = take(text);
    }
    glyph seen = {usual(code), false};
    for (kind next = kind_of(peek(*text)); next == ACCENT || next == JAMO; next = kind_of(peek(*text))) {
        const uint32_t part = take(text);
        /* Syllables are numbered by their first consonant, their vowel and their last consonant. */
        if (within(part, 0x1161, 0x1175) && within(seen.code, 0x1100, 0x1112)) {
            seen.code = 0xAC00 + ((seen.code - 0x1100) * 21 + part - 0x1161) * 28;
        } else if (within(part, 0x11A8, 0x11C2)) {
            seen.code += part - 0x11A7;
        } else {
            seen.is_split = true;
        }
    }
    return seen;
}

static glyph take_past_spaces(const char **text, glyph seen) {
    while (seen.code == ' ') {
        seen = take_glyph(text);
    }
    return seen;
}

/* Without Unicode's tables, a letter with accents after it matches any one letter beyond ASCII. */
static bool same_glyph(glyph a, glyph b, bool in_any_case) {
    if (a.is_split != b.is_split) {
        return (a.is_split ? b : a).code >= 0xC0;
    }
    return in_any_case ? small_letter(a.code) == small_letter(b.code) : a.code == b.code;
}

static bool same_glyphs(const char *a, const char *b, bool in_any_case) {
    glyph from_a = take_past_spaces(&a, take_glyph(&a));
    glyph from_b = take_past_spaces(&b, take_glyph(&b));
    while (from_a.code && same_glyph(from_a, from_b, in_any_case)) {
        const bool was_space = from_a.code == ' ';
        from_a = was_space ? take_past_spaces(&a, from_a) : take_glyph(&a);
        from_b = was_space ? take_past_spaces(&b, from_b) : take_glyph(&b);
    }
    return !take_past_spaces(&a, from_a).code && !take_past_spaces(&b, from_b).code;
}

bool sn_look_alike(const char *a, const char *b) {
    return same_glyphs(a, b, true);
}

/* The first thing in a name that cannot be told by eye from nothing, or from something else, or NULL. */
static const char *unseen_part(const char *name) {
    static const char *const parts[] = {[INVISIBLE] = "an invisible character",
                                        [NO_BREAK_SPACE] = "a no-break space",
                                        [ODD_SPACE] = "a space of another width",
                                        [ACCENT] = "an accent that is stored apart from its letter",
                                        [JAMO] = "a syllable that is stored as separate letters",
                                        [DASH] = "a dash that is not a hyphen",
                                        [QUOTE] = "a curly quote",
                                        [WIDE] = "a full-width character"};
    for (const char *at = name; *at;) {
        const kind found = kind_of(take(&at));
        if (found != PLAIN) {
            return parts[found];
        }
    }
    if (*name && (*name == ' ' || name[strlen(name) - 1] == ' ')) {
        return *name == ' ' ? "a space at its start" : "a space at its end";
    }
    return strstr(name, "  ") ? "two spaces in a row" : NULL;
}

const char *sn_unseen_difference(sn_arena *arena, const char *first, const char *second) {
    const char *in_first = unseen_part(first);
    const char *in_second = unseen_part(second);
    if (in_first != in_second) {
        return sn_format(arena, " The %s has %s", in_first ? "first" : "second",
                         in_first ? in_first : in_second);
    }
    return sn_look_alike(first, second) && !same_glyphs(first, second, false) ? " They differ in letter case"
                                                                              : "";
}

/* ---- Syntax */

const char *sn_stray_text(const char *at) {
    static const char invisible[] =
        "there is a no-break space or another invisible character here; delete it";
    static const char *const causes[] = {
        [INVISIBLE] = invisible,
        [NO_BREAK_SPACE] = invisible,
        [ODD_SPACE] = invisible,
        [DASH] = "there is a dash or a typographic minus here; type a plain -",
        [QUOTE] = "text takes straight double quotes (\"), not curly quotes",
        [WIDE] = "there is a full-width character here; type its plain form"};
    if (strncmp(at, "<<<<<<<", 7) == 0 || strncmp(at, "=======", 7) == 0 || strncmp(at, ">>>>>>>", 7) == 0) {
        return "this is the marker of a merge conflict; resolve the conflict first";
    }
    if (strncmp(at, "```", 3) == 0) {
        return "this is the fence of a code block in Markdown; delete its line";
    }
    if (sn_utf8_length((const uint8_t *)at) == 0) {
        return "the text is not valid UTF-8 here; save the file as UTF-8";
    }
    return (uint8_t)*at < 0x80 ? NULL : causes[kind_of(peek(at))];
}

const char *sn_stray_hint(sn_arena *arena, const char *word) {
    for (const char *at = word; *at; take(&at)) {
        if (sn_stray_text(at)) {
            return sn_format(arena, "; %s", sn_stray_text(at));
        }
    }
    return "";
}

const char *sn_number_hint(sn_arena *arena, const char *text) {
    static const char digits[] = "0123456789";
    const char *whole = text + strspn(text, " +-");
    const char *end = whole + strspn(whole, digits);
    const bool has_comma = end > whole && *end == ',' && strspn(end + 1, digits) > 0;
    return has_comma ? "; " SN_DECIMAL_ADVICE : sn_stray_hint(arena, text);
}
