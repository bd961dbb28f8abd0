#include "fuzz/json_mutation.h"

#include <stdio.h>
#include <string.h>

#include "fuzz/host.h"

enum { MOST_WORDS = 4096, WORD_SIZE = 64, TRIES = 40 };

static char words[MOST_WORDS][WORD_SIZE];
static size_t word_count;

void learn_words(const char *path) {
    FILE *file = fopen(path, "r");
    REQUIRE(file);
    for (char line[256]; word_count < MOST_WORDS && fgets(line, sizeof line, file);) {
        word_count += sscanf(line, "\"%63[^\"]", words[word_count]) == 1;
    }
    (void)fclose(file);
}

typedef struct spot {
    cJSON *parent, *item;
} spot;

static void choose_within(cJSON *parent, spot *chosen, size_t *seen, uint64_t *seed) {
    for (cJSON *item = parent->child; item; item = item->next) {
        *chosen = draw(seed, ++*seen) == 0 ? (spot){parent, item} : *chosen;
        choose_within(item, chosen, seen, seed);
    }
}

/* Any item but the tree itself; NULL if there is none. */
static spot any_spot(cJSON *tree, uint64_t *seed) {
    spot chosen = {0};
    choose_within(tree, &chosen, &(size_t){0}, seed);
    return chosen;
}

static double any_number(double old, uint64_t *seed) {
    static const double numbers[] = {
        0,    1,    2,     3,    4,    8,     0.5,   0.01,   64,     65,         90,     180,    360,
        255,  5120, 5121,  5122, 5123, 5125,  5126,  32767,  65535,  65536,      86400,  1e6,    1e-6,
        1e-9, 1e19, 1e-20, 1e30, 3e38, 1e-38, 1e-45, 1e-300, 0x1p24, 0x1p31 - 1, 0x1p31, 0x1p32, 0x1p53};
    const double nearby[] = {old + 1, old - 1, -old, old * 2, old / 2, old * (1 + 1e-7)};
    if (draw(seed, 3) == 0) {
        return nearby[draw(seed, SN_COUNT(nearby))];
    }
    const double number = numbers[draw(seed, SN_COUNT(numbers))];
    return draw(seed, 5) ? number : -number;
}

/* Names are made up in one part of a file and used in another, so the tree has the best strings. */
static const char *any_string(cJSON *tree, uint64_t *seed) {
    const cJSON *item = draw(seed, 3) ? any_spot(tree, seed).item : NULL;
    if (item && (item->valuestring || item->string)) {
        return item->valuestring ? item->valuestring : item->string;
    }
    return words[draw(seed, word_count)];
}

static cJSON *any_value(cJSON *tree, uint64_t *seed) {
    switch (draw(seed, 8)) {
    case 0:
        return cJSON_CreateBool((int)draw(seed, 2));
    case 1:
        return (draw(seed, 2) ? cJSON_CreateArray : cJSON_CreateObject)();
    case 2:
    case 3:
        return cJSON_CreateString(any_string(tree, seed));
    case 4:
    case 5:
        return cJSON_CreateNumber(any_number(1, seed));
    default: {
        const cJSON *item = any_spot(tree, seed).item;
        return item ? cJSON_Duplicate(item, true) : cJSON_CreateNull();
    }
    }
}

/* Both take the value. */
static void put_member(cJSON *object, const char *key, cJSON *value) {
    cJSON *old = cJSON_GetObjectItemCaseSensitive(object, key);
    cJSON_AddItemToObject(object, key, value);
    cJSON_Delete(cJSON_DetachItemViaPointer(object, old));
}

static void replace(spot at, cJSON *value) {
    if (cJSON_IsObject(at.parent)) {
        put_member(at.parent, at.item->string, value);
    } else {
        cJSON_ReplaceItemViaPointer(at.parent, at.item, value);
    }
}

static bool same_text(const char *a, const char *b) {
    return a && b && strcmp(a, b) == 0;
}

static const char *type_of(const cJSON *object) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, "type"));
}

static bool are_alike(spot a, spot b) {
    return a.parent->type == b.parent->type &&
           (same_text(a.parent->string, b.parent->string) || same_text(a.item->string, b.item->string) ||
            same_text(type_of(a.parent), type_of(b.parent)) || (type_of(a.item) && type_of(b.item)));
}

void graft_tree(cJSON *tree, cJSON *donor, uint64_t *seed) {
    spot from = any_spot(donor, seed);
    for (int i = 0; from.item && i < TRIES && draw(seed, 2) && !from.item->child; i++) {
        from = any_spot(donor, seed); /* whole rules are few beside numbers */
    }
    for (int i = 0; from.item && i < TRIES; i++) {
        const spot to = any_spot(tree, seed);
        if (to.item && to.item != from.item && are_alike(from, to)) {
            cJSON *copy = cJSON_Duplicate(from.item, true);
            if (cJSON_IsObject(to.parent)) {
                put_member(to.parent, from.item->string, copy);
            } else {
                cJSON_AddItemToArray(to.parent, copy);
            }
            return;
        }
    }
}

void mutate_tree(cJSON *tree, uint64_t *seed) {
    const spot at = any_spot(tree, seed);
    const uint32_t way = draw(seed, 10);
    if (!at.item) {
        return;
    }
    if (way == 0) {
        cJSON_Delete(cJSON_DetachItemViaPointer(at.parent, at.item));
    } else if (way == 1) {
        graft_tree(tree, tree, seed);
    } else if (way == 2 && cJSON_IsObject(at.parent)) {
        const char *key = words[draw(seed, word_count)];
        put_member(at.parent, key, any_value(tree, seed));
    } else if (way == 2) {
        cJSON_AddItemToArray(at.parent, cJSON_Duplicate(at.item, true));
    } else if (way > 3 && cJSON_IsNumber(at.item)) {
        cJSON_SetNumberHelper(at.item, any_number(at.item->valuedouble, seed));
    } else if (way > 3 && cJSON_IsString(at.item)) {
        replace(at, cJSON_CreateString(any_string(tree, seed)));
    } else {
        replace(at, any_value(tree, seed));
    }
}
