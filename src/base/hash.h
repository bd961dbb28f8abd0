/* A fast 64-bit hash that is the same on every machine. It finds accidents, and is no proof against forgery.
 */
#ifndef SN_HASH_H
#define SN_HASH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline bool sn_is_little_endian(void) {
    const uint16_t one = 1;
    return *(const unsigned char *)&one == 1;
}

/* Copies numbers of `width` bytes, a power of two, from this machine's byte order to little-endian or back.
 */
static inline void sn_copy_little_endian(void *to, const void *from, size_t bytes, size_t width) {
    if (sn_is_little_endian()) {
        memcpy(to, from, bytes);
        return;
    }
    for (size_t i = 0; i < bytes; i++) {
        ((unsigned char *)to)[i] = ((const unsigned char *)from)[i ^ (width - 1)];
    }
}

/* Each gives the hash of what `hash` stands for, followed by one more thing. */
static inline uint64_t sn_hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return (hash << 29 | hash >> 35) + 1;
}

/* `count` numbers of `width` bytes, which is 1, 2, 4 or 8. */
uint64_t sn_hash_numbers(uint64_t hash, const void *numbers, size_t count, size_t width);

/* Takes NULL too. */
uint64_t sn_hash_text(uint64_t hash, const char *text);

#endif
