#include "base/names.h"

#include <inttypes.h>
#include <string.h>

#include "base/characters.h"

enum { LONGEST_COMPARED = 96, SUGGESTION_WORK_LIMIT = 50000000 };

typedef struct sn_name_entry {
    const char *name;
    int32_t index;
} sn_name_entry;

/* Linear probing; the table is never full. The hash starts from the table's address, so that no file can
 * bring names that collide. Nothing may depend on the order of the entries. */
static sn_name_entry *entry_for(const sn_names *names, const char *name) {
    uint64_t hash = (uintptr_t)names->entries;
    for (const char *at = name; *at; at++) {
        hash = (hash ^ (unsigned char)*at) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }
    for (;; hash++) {
        sn_name_entry *entry = &names->entries[hash & (names->capacity - 1)];
        if (!entry->name || strcmp(entry->name, name) == 0) {
            return entry;
        }
    }
}

bool sn_names_add(sn_names *names, sn_arena *arena, const char *name, int32_t index) {
    if (names->count >= names->capacity / 2) {
        sn_names grown = {.capacity = names->capacity ? 2 * names->capacity : 8, .count = names->count};
        grown.entries = SN_NEW(arena, sn_name_entry, grown.capacity);
        for (uint32_t i = 0; i < names->capacity; i++) {
            if (names->entries[i].name) {
                *entry_for(&grown, names->entries[i].name) = names->entries[i];
            }
        }
        *names = grown;
    }
    sn_name_entry *entry = entry_for(names, name);
    if (entry->name) {
        return false;
    }
    *entry = (sn_name_entry){name, index};
    names->count++;
    return true;
}

int32_t sn_names_find(const sn_names *names, const char *name) {
    if (!name || names->count == 0) {
        return SINEW_NONE;
    }
    const sn_name_entry *entry = entry_for(names, name);
    return entry->name ? entry->index : SINEW_NONE;
}

int32_t sn_numbered_name(const char *name, int32_t count) {
    if (!name || name[0] != '#' || !name[1]) {
        return SINEW_NONE;
    }
    int64_t number = 0;
    for (const char *digit = name + 1; *digit; digit++) {
        number = number * 10 + (*digit - '0');
        if (*digit < '0' || *digit > '9' || number >= count) {
            return SINEW_NONE;
        }
    }
    return (int32_t)number;
}

const char *sn_name_by_number(const sn_names *names, sn_arena *arena, int32_t number) {
    const char *name = sn_format(arena, "#%" PRId32, number);
    while (sn_names_find(names, name) != SINEW_NONE) {
        name = sn_format(arena, "#%s", name);
    }
    return name;
}

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool sn_same_word(const char *a, const char *b) {
    while (*a && lower(*a) == lower(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours each count 1; letter case is free. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST_COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] =
                least(least(above[j], row[j - 1]) + 1, above[j - 1] + (lower(a[i - 1]) != lower(b[j - 1])));
            if (i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) && lower(a[i - 2]) == lower(b[j - 1])) {
                row[j] = least(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

bool sn_may_suggest(sn_load *load, uint64_t work) {
    load->suggestion_work += work;
    return load->suggestion_work <= SUGGESTION_WORK_LIMIT;
}

void sn_suggest(sn_suggestion *suggestion, const char *candidate) {
    size_t wrong_length = strlen(suggestion->wrong);
    size_t length = strlen(candidate);
    if (!sn_may_suggest(suggestion->load, wrong_length * length + LONGEST_COMPARED) ||
        wrong_length > LONGEST_COMPARED || length > LONGEST_COMPARED) {
        return;
    }
    size_t distance = sn_look_alike(suggestion->wrong, candidate)
                          ? 0
                          : edit_distance(suggestion->wrong, wrong_length, candidate, length);
    size_t shorter = least(wrong_length, length);
    size_t longer = wrong_length + length - shorter;
    /* "Walk" is near "Walk_Loop" and "head" near "DEF-head": all of the one is in the other. */
    bool contained = shorter >= 3 && distance == longer - shorter;
    if (!contained && (distance > (longer + 2) / 3 || distance >= longer)) {
        return;
    }
    if (!suggestion->nearest || distance < suggestion->distance ||
        (distance == suggestion->distance && strcmp(candidate, suggestion->nearest) < 0)) {
        suggestion->nearest = candidate;
        suggestion->distance = distance;
    }
}

void sn_suggest_names(sn_suggestion *suggestion, const sn_names *names) {
    const sn_suggestion before = *suggestion;
    for (uint32_t i = 0; i < names->capacity && sn_may_suggest(suggestion->load, 0); i++) {
        if (names->entries[i].name) {
            sn_suggest(suggestion, names->entries[i].name);
        }
    }
    /* The best of only some would depend on their order. */
    if (!sn_may_suggest(suggestion->load, 0)) {
        *suggestion = before;
    }
}

const char *sn_suggestion_text(const sn_suggestion *suggestion) {
    if (!suggestion->nearest) {
        return "";
    }
    sn_arena *scratch = &suggestion->load->scratch;
    return sn_format(scratch, "; did you mean \"%s\"?%s", suggestion->nearest,
                     sn_unseen_difference(scratch, suggestion->wrong, suggestion->nearest));
}

const char *sn_did_you_mean(sn_load *load, const char *wrong, const sn_names *names) {
    sn_suggestion suggestion = {.load = load, .wrong = wrong};
    sn_suggest_names(&suggestion, names);
    return sn_suggestion_text(&suggestion);
}
