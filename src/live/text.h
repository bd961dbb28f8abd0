/* Text on the heap. */
#ifndef SN_LIVE_TEXT_H
#define SN_LIVE_TEXT_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* All zero is empty. Whoever gathers frees `bytes`, which end with an added NUL. */
typedef struct sn_text {
    char *bytes;
    size_t size, capacity;
} sn_text;

/* Both return false, and change nothing, if memory runs out. */
static inline bool sn_append_bytes(sn_text *text, const char *bytes, size_t size) {
    if (text->size + size >= text->capacity) {
        char *more = realloc(text->bytes, 2 * (text->size + size) + 1);
        if (!more) {
            return false;
        }
        text->bytes = more;
        text->capacity = 2 * (text->size + size) + 1;
    }
    if (size > 0) {
        memcpy(text->bytes + text->size, bytes, size);
    }
    text->size += size;
    text->bytes[text->size] = '\0';
    return true;
}

static inline bool sn_append(sn_text *text, const char *more) {
    return sn_append_bytes(text, more, strlen(more));
}

/* Frees a string, and puts a copy of another, or NULL, in its place. False, with no change, if memory runs
 * out. */
static inline bool sn_replace_text(char **place, const char *text) {
    char *copy = text ? strdup(text) : NULL;
    if (text && !copy) {
        return false;
    }
    free(*place);
    *place = copy;
    return true;
}

#endif
