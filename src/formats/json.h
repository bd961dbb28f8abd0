/* JSON as people write it, parsed by cJSON, with the place of every value.
 *
 * Comments, trailing commas, True and NULL, a byte-order mark, UTF-16 and any line ends are taken. What cJSON
 * would let through or misread is refused. Items are cJSON's own, but their `valueint` is ours: read
 * `valuedouble`. */
#ifndef SN_JSON_H
#define SN_JSON_H

#include <cjson/cJSON.h>

#include "base/files.h"

typedef struct sn_json {
    sn_load *load;
    const cJSON *root;
    struct sn_json_source *source;
} sn_json;

/* Gives up on a syntax error. The document lasts until `arena` is freed. `path` may be NULL. */
sn_json sn_json_parse(sn_arena *arena, sn_bytes text, const char *path);

/* The most items that a member of the root may have. */
typedef struct sn_json_cap {
    const char *key; /* in any letter case */
    int32_t most;
    const char *what; /* a plural */
} sn_json_cap;

typedef struct sn_json_dialect {
    /* A user cannot mend what an exporter wrote. So NaN and Infinity are read as NaN, what no C string can
     * hold as U+FFFD, and text that is not UTF-8 as Windows-1252, with a warning. */
    bool is_exported;
    sn_json_cap caps[3]; /* they stop the parse at once, before the tree takes its memory */
} sn_json_dialect;

sn_json sn_json_parse_as(sn_arena *arena, sn_bytes text, const char *path, const sn_json_dialect *dialect);

/* Where a value stands, and where the key of an object's member does, with the path from the root. Places
 * last as long as the document. Asking for every item's place takes time in step with the text. */
const sn_place *sn_json_place(const sn_json *json, const cJSON *item);
const sn_place *sn_json_key_place(const sn_json *json, const cJSON *member);

/* Reads a number, or one in quotes, whatever the locale. Reports an error and returns false for anything
 * else, and for a number that is too large for a float. */
bool sn_json_number(const sn_json *json, const cJSON *item, double *number);

/* The end of a message about an array with too many numbers: how to write decimals, if that may be why. */
const char *sn_json_comma_hint(const sn_json *json, const cJSON *array);

/* Warns of an array such as [0, 22,5, 0], which has a length that fits but spacing that says otherwise. One
 * that `is_unlikely` as it stands is doubted whatever its spacing. */
void sn_json_doubt_commas(const sn_json *json, const cJSON *array, bool is_unlikely);

/* Whether an array is four numbers that are far from being a rotation's. */
bool sn_json_is_odd_quaternion(const cJSON *array);

/* Reads the whole of `text` as a finite decimal number, whatever the locale. Spaces around it and a leading
 * `+` are taken. */
bool sn_parse_number(const char *text, double *number);

/* Among fixed keys, those that are left to the user. */
bool sn_json_is_users_key(const char *key);

/* For messages: "a number", "a string", "an array", "an object", "true", "false" or "null". */
const char *sn_json_describe(const cJSON *item);

#endif
