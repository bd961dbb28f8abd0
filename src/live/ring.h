/* Records of any size from one thread to one other. Neither ever waits. */
#ifndef SN_RING_H
#define SN_RING_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct sn_ring {
    unsigned char *bytes;
    size_t capacity;           /* a power of two */
    _Atomic size_t put, taken; /* bytes since the start */
    size_t reserved_at;        /* the writer's */
} sn_ring;

bool sn_ring_create(sn_ring *ring, size_t capacity);
void sn_ring_destroy(sn_ring *ring);

/* The writer's. Room for a record, aligned to 8, or NULL if the ring is too full. It is passed on by
 * committing as many bytes or fewer. */
void *sn_ring_reserve(sn_ring *ring, size_t size);
void sn_ring_commit(sn_ring *ring, size_t size);

/* The reader's. The oldest record, which stays until it is popped, or NULL. */
const void *sn_ring_peek(sn_ring *ring);
void sn_ring_pop(sn_ring *ring);

#endif
