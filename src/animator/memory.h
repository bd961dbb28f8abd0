/* One allocation, cut into arrays. The same code runs twice: first to measure, then to carve. */
#ifndef SN_MEMORY_H
#define SN_MEMORY_H

#include "base/arena.h"

typedef struct sn_carving {
    char *memory; /* NULL while measuring */
    uint64_t used;
    size_t alignment; /* the greatest so far */
} sn_carving;

/* Zeroed; NULL while measuring. The alignment is at most 128. */
void *sn_carve(sn_carving *carving, uint64_t count, size_t size, size_t alignment);

#define SN_CARVE(carving, type, count)                                                                       \
    ((type *)sn_carve(carving, (uint64_t)(count), sizeof(type), _Alignof(type)))

/* Allocates what was measured, and starts the carving again. False if memory runs out. */
bool sn_carving_allocate(sn_carving *carving, sinew_allocator allocator);

/* These take the first thing that was carved. */
sinew_allocator sn_carved_allocator(const void *first);
size_t sn_carved_bytes(const void *first);
void sn_release_carved(void *first);

#endif
