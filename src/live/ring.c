/* Each record follows its length. One that would pass the end starts at the beginning, after a length of 0.
 */
#include "live/ring.h"

#include <stdint.h>
#include <stdlib.h>

typedef uint64_t length;

bool sn_ring_create(sn_ring *ring, size_t capacity) {
    *ring = (sn_ring){.bytes = malloc(capacity), .capacity = capacity};
    return ring->bytes != NULL;
}

void sn_ring_destroy(sn_ring *ring) {
    free(ring->bytes);
}

static length *length_at(const sn_ring *ring, size_t at) {
    return (length *)(void *)(ring->bytes + at % ring->capacity);
}

static size_t padded(size_t size) {
    return (size + 2 * sizeof(length) - 1) / sizeof(length) * sizeof(length);
}

static size_t to_end(const sn_ring *ring, size_t at) {
    return ring->capacity - at % ring->capacity;
}

void *sn_ring_reserve(sn_ring *ring, size_t size) {
    const size_t put = ring->put;
    const size_t skipped = padded(size) > to_end(ring, put) ? to_end(ring, put) : 0;
    if (skipped + padded(size) > ring->capacity - (put - ring->taken)) {
        return NULL;
    }
    *length_at(ring, put) = 0;
    ring->reserved_at = put + skipped;
    return length_at(ring, ring->reserved_at) + 1;
}

void sn_ring_commit(sn_ring *ring, size_t size) {
    *length_at(ring, ring->reserved_at) = padded(size);
    ring->put = ring->reserved_at + padded(size);
}

const void *sn_ring_peek(sn_ring *ring) {
    if (ring->taken == ring->put) {
        return NULL;
    }
    if (*length_at(ring, ring->taken) == 0) {
        ring->taken += to_end(ring, ring->taken);
    }
    return length_at(ring, ring->taken) + 1;
}

void sn_ring_pop(sn_ring *ring) {
    ring->taken += (size_t)*length_at(ring, ring->taken);
}
