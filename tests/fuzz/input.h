/* An input is a file and, after it, more that each start with a line "==> NAME <==". */
#ifndef FUZZ_INPUT_H
#define FUZZ_INPUT_H

#include "base/files.h"

#define PART_OPENING "\n==> "
#define PART_CLOSING " <==\n"

enum { MOST_PARTS = 48, PART_NAME_SIZE = 32 };

typedef struct fuzz_part {
    char name[PART_NAME_SIZE]; /* of letters, digits, `_` and `.`, and starting with a letter */
    size_t offset;             /* of its content in the whole input */
    sn_bytes content;          /* a copy of its exact size, so that a sanitizer sees a read past its end */
} fuzz_part;

typedef struct fuzz_input {
    uint64_t seed; /* follows from the bytes, so an input always does the same */
    int count;
    fuzz_part parts[MOST_PARTS]; /* the first is called "input" */
} fuzz_input;

fuzz_input split_input(sn_bytes bytes, bool has_parts);
void free_input(fuzz_input *input);

/* NULL if there is none. */
const fuzz_part *part_named(const fuzz_input *input, const char *name);

/* Where a text first stands in some bytes, or NULL. */
const uint8_t *find_text(sn_bytes bytes, const char *text);

/* The next seeded number, below `count` unless that is 0. */
uint32_t draw(uint64_t *seed, size_t count);

#endif
