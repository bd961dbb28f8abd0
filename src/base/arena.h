/* Memory that is taken piece by piece during a load and given back all at once. */
#ifndef SN_ARENA_H
#define SN_ARENA_H

#include <sinew/loading.h>

#define SN_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* An empty array may be NULL, to which C cannot even add 0. */
#define SN_END(items, count) ((count) > 0 ? (items) + (count) : (items))

/* What the widest kernels want of a row of floats. */
#define SN_ALIGNMENT 32

typedef struct sn_arena {
    struct sn_load *load; /* NULL once the arena has outlived its load, when it can only be freed */
    sinew_allocator allocator;
    struct sn_arena_block *blocks;
    struct sn_arena_cleanup *cleanups;
    char *next;
    size_t left;
    size_t bytes; /* taken from the allocator */
} sn_arena;

sinew_allocator sn_allocator_or_default(sinew_allocator allocator);

sn_arena sn_arena_make(struct sn_load *load);

/* Leaves the arena empty and ready for more. */
void sn_arena_free(sn_arena *arena);

/* An empty arena that is freed with `parent` at the latest: for memory that a load can give back early. */
sn_arena *sn_arena_child(sn_arena *parent);

/* Has `clean_up(context)` called when the arena is freed, the latest first. Call it before taking the
 * resource, as it allocates. */
void sn_arena_defer(sn_arena *arena, void (*clean_up)(void *context), void *context);

/* Zeroed memory, never NULL: the load gives up instead. */
void *sn_allocate(sn_arena *arena, uint64_t count, size_t size, size_t alignment);

#define SN_NEW(arena, type, count)                                                                           \
    ((type *)sn_allocate(arena, (uint64_t)(count), sizeof(type), _Alignof(type)))

/* Floats that kernels may load and store as rows. */
#define SN_NEW_ROWS(arena, floats)                                                                           \
    ((float *)sn_allocate(arena, (uint64_t)(floats), sizeof(float), SN_ALIGNMENT))

void *sn_copy(sn_arena *arena, const void *from, uint64_t count, size_t size, size_t alignment);

#define SN_COPY(arena, type, from, count)                                                                    \
    ((type *)sn_copy(arena, from, (uint64_t)(count), sizeof(type), _Alignof(type)))

/* NULL stays NULL. */
char *sn_copy_text(sn_arena *arena, const char *text);

/* Returns `items`, or a copy with more room, so that items[count] may be written. The array must have been
 * grown by this function alone, one item at a time from NULL. */
void *sn_grow(sn_arena *arena, void *items, size_t count, size_t size);

/* Appends a zeroed item to such an array and gives its address. */
#define SN_PUSH(arena, items, count)                                                                         \
    ((items) = sn_grow(arena, items, (size_t)(count), sizeof *(items)), &(items)[(count)++])

/* For memory that a load takes outside its arenas. The first gives up if that would pass the load's limit. */
void sn_check_memory(struct sn_load *load, uint64_t more_bytes);
_Noreturn void sn_fail_out_of_memory(struct sn_load *load);

#endif
