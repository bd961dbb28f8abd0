#include "fuzz/input.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/crc32.h"
#include "fuzz/host.h"

const uint8_t *find_text(sn_bytes bytes, const char *text) {
    const size_t length = strlen(text);
    for (size_t at = 0; at + length <= bytes.size; at++) {
        const uint8_t *first = memchr(bytes.data + at, *text, bytes.size - length - at + 1);
        if (!first || memcmp(first, text, length) == 0) {
            return first;
        }
        at = (size_t)(first - bytes.data);
    }
    return NULL;
}

static sn_bytes from(sn_bytes bytes, size_t at) {
    return (sn_bytes){bytes.data + at, bytes.size - at};
}

/* Fills in the name and offset of the next part from `at` on. Returns where its line starts, or the end. */
static size_t find_part(sn_bytes bytes, size_t at, fuzz_part *part) {
    for (const uint8_t *line; (line = find_text(from(bytes, at), PART_OPENING));) {
        at = (size_t)(line - bytes.data) + strlen(PART_OPENING);
        const sn_bytes rest = from(bytes, at);
        size_t length = 0;
        while (length < rest.size && length + 1 < PART_NAME_SIZE &&
               (isalnum(rest.data[length]) || rest.data[length] == '_' || rest.data[length] == '.')) {
            length++;
        }
        if (length + strlen(PART_CLOSING) <= rest.size && isalpha(rest.data[0]) &&
            memcmp(rest.data + length, PART_CLOSING, strlen(PART_CLOSING)) == 0) {
            memcpy(part->name, rest.data, length);
            part->offset = at + length + strlen(PART_CLOSING);
            return (size_t)(line - bytes.data);
        }
    }
    return bytes.size;
}

fuzz_input split_input(sn_bytes bytes, bool has_parts) {
    fuzz_input input = {.seed = sn_crc32(bytes.data, bytes.size), .parts[0].name = "input"};
    for (size_t end = 0; input.count == 0 || end < bytes.size;) {
        fuzz_part *part = &input.parts[input.count++];
        end = has_parts && input.count < MOST_PARTS ? find_part(bytes, part->offset, part + 1) : bytes.size;
        const size_t size = end - part->offset;
        uint8_t *copy = malloc(size > 0 ? size : 1);
        REQUIRE(copy);
        part->content = (sn_bytes){memcpy(copy, bytes.data + part->offset, size), size};
    }
    return input;
}

void free_input(fuzz_input *input) {
    while (input->count > 0) {
        free((void *)input->parts[--input->count].content.data);
    }
}

const fuzz_part *part_named(const fuzz_input *input, const char *name) {
    for (int i = 0; i < input->count; i++) {
        if (strcmp(input->parts[i].name, name) == 0) {
            return &input->parts[i];
        }
    }
    return NULL;
}

uint32_t draw(uint64_t *seed, size_t count) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return count > 0 ? (uint32_t)((*seed >> 32) % count) : 0;
}
