/* Names to indices, and suggestions for names that are not there. */
#ifndef SN_NAMES_H
#define SN_NAMES_H

#include "base/load.h"

/* A hash table that borrows its names. All zero is empty. */
typedef struct sn_names {
    struct sn_name_entry *entries;
    uint32_t capacity, count;
} sn_names;

/* False, and no change, if the name is taken. */
bool sn_names_add(sn_names *names, sn_arena *arena, const char *name, int32_t index);

/* SINEW_NONE if the name is absent or NULL. */
int32_t sn_names_find(const sn_names *names, const char *name);

/* The 7 of "#7" if that is below `count`, else SINEW_NONE. */
int32_t sn_numbered_name(const char *name, int32_t count);

/* "#7" for 7, with as many more `#` in front as it takes to differ from every real name. */
const char *sn_name_by_number(const sn_names *names, sn_arena *arena, int32_t number);

/* Compares ASCII letters without their case, whatever the locale. */
bool sn_same_word(const char *a, const char *b);

/* Books `work`, in characters compared; false once a load has spent enough on suggestions. */
bool sn_may_suggest(sn_load *load, uint64_t work);

/* Finds the known name nearest to a wrong one. Start with {load, wrong}, then offer the candidates. */
typedef struct sn_suggestion {
    sn_load *load;
    const char *wrong;
    const char *nearest;
    size_t distance;
} sn_suggestion;

void sn_suggest(sn_suggestion *suggestion, const char *candidate);
void sn_suggest_names(sn_suggestion *suggestion, const sn_names *names);

/* The end of a message: `; did you mean "Walk"?`, or nothing if no candidate was near enough. */
const char *sn_suggestion_text(const sn_suggestion *suggestion);

/* All three steps for one table. */
const char *sn_did_you_mean(sn_load *load, const char *wrong, const sn_names *names);

#endif
