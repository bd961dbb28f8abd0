/* Writes out what the key tables say of an animator file: as a JSON Schema, and as a page of the manual. */
#ifndef REFERENCE_H
#define REFERENCE_H

#include <cjson/cJSON.h>
#include <stdio.h>

#include "animator/keys.h"
#include "animator/rule.h"

/* These write to standard output. */
void print_schema(void);
void print_manual(void);

/* What fits stays on one line, as a person would write it. */
void print_json(const cJSON *value);
void print_json_line(const cJSON *value);

/* The value of a key that is left out; NULL if it is required, or only words can say. The caller deletes it.
 */
cJSON *default_of(const sn_key *key);

static inline bool has_least(const sn_key *key) {
    return key->low != 0 || key->high != 0;
}

/* A bound that is only the end of the number's type is not worth telling. */
static inline bool has_most(const sn_key *key) {
    return has_least(key) && key->high < INT32_MAX;
}

_Noreturn void stop(const char *subject, const char *fault);

#endif
