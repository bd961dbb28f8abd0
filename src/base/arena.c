#include "base/arena.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/load.h"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define SANITIZED
#endif

/* The address sanitizer only sees overruns of whole blocks, so under it no pieces share one. */
#ifdef SANITIZED
enum { SHARED_BLOCK_BYTES = 0 };
#else
enum { SHARED_BLOCK_BYTES = 16384 };
#endif

typedef struct sn_arena_block {
    struct sn_arena_block *next;
    size_t size;
} sn_arena_block;

typedef struct sn_arena_cleanup {
    struct sn_arena_cleanup *next;
    void (*clean_up)(void *context);
    void *context;
} sn_arena_cleanup;

static void *heap_allocate(void *user, size_t size) {
    (void)user;
    return malloc(size);
}

static void heap_release(void *user, void *block, size_t size) {
    (void)user;
    (void)size;
    free(block);
}

/* For a host that frees a whole level's memory at once. */
static void keep_block(void *user, void *block, size_t size) {
    (void)user;
    (void)block;
    (void)size;
}

sinew_allocator sn_allocator_or_default(sinew_allocator allocator) {
    if (!allocator.allocate) {
        return (sinew_allocator){heap_allocate, heap_release, NULL};
    }
    if (!allocator.release) {
        allocator.release = keep_block;
    }
    return allocator;
}

sn_arena sn_arena_make(sn_load *load) {
    return (sn_arena){.load = load, .allocator = load->options.allocator};
}

void sn_arena_free(sn_arena *arena) {
    for (sn_arena_cleanup *cleanup = arena->cleanups; cleanup; cleanup = cleanup->next) {
        cleanup->clean_up(cleanup->context);
    }
    /* The arena may live in one of its own blocks, so it is emptied before they go. */
    const sn_arena full = *arena;
    *arena = (sn_arena){.load = full.load, .allocator = full.allocator};
    if (full.load) {
        full.load->bytes_held -= full.bytes;
    }
    for (sn_arena_block *block = full.blocks; block;) {
        sn_arena_block *next = block->next;
        full.allocator.release(full.allocator.user, block, block->size);
        block = next;
    }
}

static void free_child(void *child) {
    sn_arena_free(child);
}

sn_arena *sn_arena_child(sn_arena *parent) {
    sn_arena *child = SN_NEW(parent, sn_arena, 1);
    *child = sn_arena_make(parent->load);
    sn_arena_defer(parent, free_child, child);
    return child;
}

void sn_arena_defer(sn_arena *arena, void (*clean_up)(void *context), void *context) {
    sn_arena_cleanup *cleanup = SN_NEW(arena, sn_arena_cleanup, 1);
    *cleanup = (sn_arena_cleanup){arena->cleanups, clean_up, context};
    arena->cleanups = cleanup;
}

static _Noreturn void fail_over_limit(sn_load *load) {
    load->out_of_memory = true;
    sn_fail(load, SINEW_ERROR_LIMIT, NULL, "loading needs more memory than the limit of %" PRIu64 " bytes",
            load->options.memory_limit);
}

void sn_check_memory(sn_load *load, uint64_t more_bytes) {
    if (more_bytes > load->options.memory_limit - load->bytes_held) {
        fail_over_limit(load);
    }
}

void sn_fail_out_of_memory(sn_load *load) {
    load->out_of_memory = true;
    sn_fail(load, SINEW_ERROR_MEMORY, NULL, "out of memory");
}

static char *add_block(sn_arena *arena, size_t room) {
    sn_load *load = arena->load;
    size_t size = sizeof(sn_arena_block) + room;
    sn_check_memory(load, size);
    sn_arena_block *block = arena->allocator.allocate(arena->allocator.user, size);
    if (!block) {
        sn_fail_out_of_memory(load);
    }
    *block = (sn_arena_block){arena->blocks, size};
    arena->blocks = block;
    arena->bytes += size;
    load->bytes_held += size;
    return (char *)(block + 1);
}

static size_t padding_before(const char *address, size_t alignment) {
    return (size_t)(0 - (uintptr_t)address) & (alignment - 1);
}

void *sn_allocate(sn_arena *arena, uint64_t count, size_t size, size_t alignment) {
    if (count > SIZE_MAX / 2 / size) {
        fail_over_limit(arena->load);
    }
    size_t bytes = (size_t)count * size;
    size_t room = bytes + (alignment > sizeof(void *) ? alignment : 0);
    if (room + 1 > SHARED_BLOCK_BYTES / 4) {
        char *own = add_block(arena, room);
        return memset(own + padding_before(own, alignment), 0, bytes);
    }
    if (bytes + alignment > arena->left) {
        arena->next = add_block(arena, SHARED_BLOCK_BYTES);
        arena->left = SHARED_BLOCK_BYTES;
    }
    char *piece = arena->next + padding_before(arena->next, alignment);
    arena->left -= (size_t)(piece + bytes - arena->next);
    arena->next = piece + bytes;
    return memset(piece, 0, bytes);
}

void *sn_copy(sn_arena *arena, const void *from, uint64_t count, size_t size, size_t alignment) {
    void *to = sn_allocate(arena, count, size, alignment);
    return count ? memcpy(to, from, (size_t)count * size) : to;
}

char *sn_copy_text(sn_arena *arena, const char *text) {
    return text ? SN_COPY(arena, char, text, strlen(text) + 1) : NULL;
}

void *sn_grow(sn_arena *arena, void *items, size_t count, size_t size) {
    /* The room is always a power of two, so the count tells when it is used up. */
    if (count & (count - 1)) {
        return items;
    }
    void *grown = sn_allocate(arena, count ? 2 * (uint64_t)count : 1, size, sizeof(double));
    return count ? memcpy(grown, items, count * size) : grown;
}
