#include "base/hash.h"

/* So many hashes run side by side, as each waits for its own multiplications. */
enum { STRANDS = 4, STRIDE = STRANDS * sizeof(uint64_t) };

static inline void hash_stride(uint64_t strands[STRANDS], const unsigned char *bytes, size_t width) {
    for (size_t i = 0; i < STRANDS; i++) {
        unsigned char little[sizeof(uint64_t)];
        uint64_t word = 0;
        sn_copy_little_endian(little, bytes + i * sizeof word, sizeof word, width);
        sn_copy_little_endian(&word, little, sizeof word, sizeof word);
        strands[i] = sn_hash_word(strands[i], word);
    }
}

uint64_t sn_hash_numbers(uint64_t hash, const void *numbers, size_t count, size_t width) {
    const unsigned char *bytes = numbers;
    uint64_t strands[STRANDS] = {0};
    size_t left = count * width;
    for (; left >= STRIDE; left -= STRIDE, bytes += STRIDE) {
        hash_stride(strands, bytes, width);
    }
    if (left > 0) {
        unsigned char last[STRIDE] = {0};
        memcpy(last, bytes, left);
        hash_stride(strands, last, width);
    }
    for (size_t i = 0; i < STRANDS; i++) {
        hash = sn_hash_word(hash, strands[i]);
    }
    return sn_hash_word(hash, count);
}

uint64_t sn_hash_text(uint64_t hash, const char *text) {
    return text ? sn_hash_numbers(hash, text, strlen(text), 1) : sn_hash_word(hash, 0);
}
