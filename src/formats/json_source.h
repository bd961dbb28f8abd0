/* The text behind a JSON document: what the json_* files share. */
#ifndef SN_JSON_SOURCE_H
#define SN_JSON_SOURCE_H

#include "base/characters.h"
#include "formats/json.h"

/* Well below cJSON's own limit, and well above what the deepest animator needs. */
#define SN_JSON_MAX_DEPTH 512

/* Stands in for the later bytes of a blanked character: cJSON skips it, and it takes up no column. */
#define SN_JSON_FILLER 1

/* What is known of one value. Marks are numbered in the order of the text. */
typedef struct sn_json_mark {
    uint32_t offset;
    unsigned key_offset : 31;
    unsigned may_be_decimals : 1; /* as the 5 in [1,5] may */
    int32_t parent, index;
    union {
        double number;   /* until the tree is built */
        const char *key; /* from then on */
    };
} sn_json_mark;

enum { SN_JSON_MARKS_PER_PAGE = 128 };

typedef struct sn_json_position {
    int32_t line, column;
} sn_json_position;

typedef struct sn_json_source {
    sn_arena *arena;
    const char *path;
    uint8_t *text; /* UTF-8, with a NUL added */
    size_t size;
    bool was_utf16;
    sn_json_dialect dialect;

    sn_json_mark **mark_pages;
    int32_t mark_count;
    uint64_t string_bytes;

    /* Made when first asked for. */
    sn_json_position *milestones;
    const sn_place **places;
} sn_json_source;

static inline sn_json_mark *sn_json_mark_at(const sn_json_source *source, int32_t number) {
    return &source->mark_pages[number / SN_JSON_MARKS_PER_PAGE][number % SN_JSON_MARKS_PER_PAGE];
}

typedef struct sn_encoding {
    bool is_utf16, is_big_endian, has_mark;
} sn_encoding;

sn_encoding sn_encoding_of(sn_bytes text);

/* Copies the text as UTF-8 without a byte-order mark. Broken UTF-16 becomes broken UTF-8. */
void sn_json_decode(sn_json_source *source, sn_bytes text);

/* Takes each byte that is not UTF-8 as Windows-1252. Returns where the first was, or the size. */
size_t sn_json_recode(sn_json_source *source);

sn_json_position sn_json_position_at(sn_json_source *source, size_t offset);

/* Checks the grammar, fills the marks, and leaves text that cJSON reads the same in any locale: comments and
 * trailing commas are blanked, and every number is a 0. Lines and columns stay as they were. */
void sn_json_scan(sn_json_source *source);

/* Reads digits, with an optional sign, point and exponent. Returns their end, or NULL if there are none.
 * A number too large for a double is infinite. */
const char *sn_read_decimal(const char *text, double *number);

#endif
