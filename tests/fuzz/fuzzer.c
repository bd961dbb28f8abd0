/* What libFuzzer calls. The option --target=NAME, which it passes over, chooses the reader. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/json_mutation.h"
#include "fuzz/targets.h"
#include "mocap/guard.h"

int LLVMFuzzerInitialize(const int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t room, unsigned seed);

static const fuzz_target *target;

/* In place of the command's guard, which would end the program without a word of the input. */
void sn_begin_guard(const char *message) {
    (void)message;
}

void sn_end_guard(void) {
}

static const char *option(int count, char **words, const char *start) {
    for (int i = 1; i < count; i++) {
        if (strncmp(words[i], start, strlen(start)) == 0) {
            return words[i] + strlen(start);
        }
    }
    return NULL;
}

int LLVMFuzzerInitialize(const int *count, char ***words) {
    const char *name = option(*count, *words, "--target=");
    const char *dictionary = option(*count, *words, "-dict=");
    for (target = fuzz_targets; target->name && !(name && strcmp(target->name, name) == 0); target++) {
    }
    if (!target->name) {
        (void)fprintf(stderr, "--target= must name one of these:\n");
        for (target = fuzz_targets; target->name; target++) {
            (void)fprintf(stderr, "%s\n", target->name);
        }
        exit(2);
    }
    if (dictionary) {
        learn_words(dictionary);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    run_target(target, (sn_bytes){data, size});
    return 0;
}

typedef struct piece {
    size_t offset, size;
    cJSON *tree; /* NULL unless it is JSON */
} piece;

static piece any_part(sn_bytes whole, uint64_t *seed) {
    fuzz_input input = split_input(whole, target->has_parts);
    const fuzz_part *part = &input.parts[draw(seed, input.count)];
    const piece chosen = {part->offset, part->content.size,
                          cJSON_ParseWithLength((const char *)part->content.data, part->content.size)};
    free_input(&input);
    return chosen;
}

/* Puts a part's tree in its place, and deletes it. Returns the new size, or 0 if there is no room. */
static size_t write_back(piece part, uint8_t *data, size_t size, size_t room) {
    char *text = cJSON_PrintUnformatted(part.tree);
    const sn_bytes json = {(const uint8_t *)text, text ? strlen(text) : 0};
    const size_t new_size = size - part.size + json.size;
    const bool fits = text && new_size <= room;
    if (fits) {
        memmove(data + part.offset + json.size, data + part.offset + part.size,
                size - part.offset - part.size);
        memcpy(data + part.offset, json.data, json.size);
    }
    cJSON_free(text);
    cJSON_Delete(part.tree);
    return fits ? new_size : 0;
}

/* Binary files have no slack, so most changes must keep all else where it is. */
static void mutate_in_place(uint8_t *data, size_t size, uint64_t *seed) {
    static const float floats[] = {0, -1, 1, 0.5F, 2, 1e-45F, 1e-20F, 86400, 1e9F, 1e20F, 3.4e38F, -3.4e38F};
    static const double doubles[] = {0, -1, 1, 0.5, 2, 3, 1e-300, 1e9, 1e19, 1e39, 1.7e308, -1.7e308};
    enum { WINDOW = 8 };
    uint8_t *at = data + draw(seed, size - WINDOW + 1);
    const uint32_t way = draw(seed, 4);
    if (way == 0) {
        memcpy(at, &floats[draw(seed, SN_COUNT(floats))], sizeof(float));
    } else if (way == 1) {
        memcpy(at, &doubles[draw(seed, SN_COUNT(doubles))], sizeof(double));
    } else {
        LLVMFuzzerMutate(at, WINDOW, WINDOW);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    uint64_t state = seed;
    if (size <= sizeof(double) || draw(&state, 5) == 0) {
        return LLVMFuzzerMutate(data, size, room);
    }
    const piece part = any_part((sn_bytes){data, size}, &state);
    if (part.tree) {
        mutate_tree(part.tree, &state);
        const size_t new_size = write_back(part, data, size, room);
        return new_size > 0 ? new_size : LLVMFuzzerMutate(data, size, room);
    }
    if (part.size > sizeof(double) && memchr(data + part.offset, 0, part.size)) {
        mutate_in_place(data + part.offset, part.size, &state);
        return size;
    }
    return LLVMFuzzerMutate(data, size, room);
}

static size_t line_start(const uint8_t *data, size_t at) {
    while (at > 0 && data[at - 1] != '\n') {
        at--;
    }
    return at;
}

/* JSON gets a piece of the other's tree, and anything else some of its lines. */
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t room, unsigned seed) {
    uint64_t state = seed;
    if (size > room || size == 0 || other_size == 0) {
        return 0;
    }
    memcpy(out, data, size);
    const piece part = any_part((sn_bytes){data, size}, &state);
    const piece donor = any_part((sn_bytes){other, other_size}, &state);
    if (part.tree && donor.tree && draw(&state, 4) > 0) {
        graft_tree(part.tree, donor.tree, &state);
        cJSON_Delete(donor.tree);
        return write_back(part, out, size, room);
    }
    cJSON_Delete(part.tree);
    cJSON_Delete(donor.tree);
    const size_t at = line_start(data, draw(&state, size));
    const size_t first = line_start(other, draw(&state, other_size));
    const size_t length = line_start(other, first + draw(&state, other_size - first + 1)) - first;
    if (size + length > room) {
        return 0;
    }
    memcpy(out + at, other + first, length);
    memcpy(out + at + length, data + at, size - at);
    return size + length;
}
