#include "failure/heap.h"

#include <cjson/cJSON.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/harness.h"

typedef enum source { OURS, CJSON, SOURCES } source;

static struct {
    bool is_watching, has_refused;
    long held, asked[SOURCES];
    source refused_source;
    long first_refused, last_refused;
} heap = {.first_refused = LONG_MAX};

static bool is_refused(source from) {
    const long number = heap.is_watching ? heap.asked[from]++ : -1;
    if (from != heap.refused_source || number < heap.first_refused || number > heap.last_refused) {
        return false;
    }
    heap.has_refused = true;
    errno = ENOMEM;
    return true;
}

static void *counted(void *block) {
    heap.held += block != NULL;
    return block;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
#define WRAPPED(type, name, ...)                                                                             \
    type __real_##name(__VA_ARGS__);                                                                         \
    type __wrap_##name(__VA_ARGS__);                                                                         \
    type __wrap_##name(__VA_ARGS__)

WRAPPED(void *, malloc, size_t size) {
    return is_refused(OURS) ? NULL : counted(__real_malloc(size));
}

WRAPPED(void *, calloc, size_t count, size_t size) {
    return is_refused(OURS) ? NULL : counted(__real_calloc(count, size));
}

WRAPPED(void *, realloc, void *block, size_t size) {
    if (is_refused(OURS)) {
        return NULL;
    }
    return block ? __real_realloc(block, size) : counted(__real_realloc(NULL, size));
}

WRAPPED(char *, strdup, const char *content) {
    return is_refused(OURS) ? NULL : counted(__real_strdup(content));
}

WRAPPED(char *, realpath, const char *path, char *room) {
    if (room) {
        return __real_realpath(path, room);
    }
    return is_refused(OURS) ? NULL : counted(__real_realpath(path, NULL));
}

WRAPPED(void, free, void *block) {
    heap.held -= block != NULL;
    __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void *allocate_for_cjson(size_t size) {
    return is_refused(CJSON) ? NULL : counted(__real_malloc(size));
}

void watch_heap(void) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate_for_cjson, __wrap_free});
    heap.held = heap.asked[OURS] = heap.asked[CJSON] = 0;
    heap.has_refused = false;
    heap.is_watching = true;
}

bool stop_watching_heap(void) {
    const long held = heap.held;
    heap.is_watching = false;
    ck_assert_msg(held == 0, "%ld blocks are left after %s allocation %ld", held,
                  heap.refused_source == OURS ? "our" : "cJSON's", heap.first_refused);
    return heap.has_refused;
}

static long most_tried_in_full = 300;

void spare_no_allocation_of_ours(void) {
    most_tried_in_full = LONG_MAX;
}

static long stride_for(source from, long count) {
    enum { SAMPLE = 16 };
    const bool is_in_full = getenv("SINEW_EVERY_ALLOCATION") || (from == OURS && count <= most_tried_in_full);
    return is_in_full ? 1 : 1 + count / SAMPLE;
}

void refuse_each_allocation(void (*attempt)(void)) {
    heap.first_refused = LONG_MAX;
    attempt();
    const long counts[SOURCES] = {heap.asked[OURS], heap.asked[CJSON]};
    printf("%ld allocations of ours, and %ld of cJSON's\n", counts[OURS], counts[CJSON]);
    ck_assert_int_gt(counts[OURS], 0);
    for (source from = OURS; from < SOURCES; from++) {
        heap.refused_source = from;
        /* From the last, which is the likeliest to come after a file has been replaced. */
        for (long number = counts[from] - 1; number >= 0; number -= stride_for(from, counts[from])) {
            heap.first_refused = number;
            for (int lasts = 0; lasts < 2; lasts++) {
                heap.last_refused = lasts ? LONG_MAX : number;
                attempt();
                ck_assert_msg(heap.has_refused, "allocation %ld of %ld never came", number, counts[from]);
            }
        }
    }
    heap.first_refused = LONG_MAX;
}
