/* A locomotion as a block of bytes: the header of an instance's block, and then the body's numbers. */
#include <math.h>

#include "animator/saved.h"
#include "base/hash.h"
#include "locomotion/locomotion.h"

enum { BODY_AT = SN_BLOCK_FINGERPRINT + sizeof(uint64_t), BLOCK_BYTES = BODY_AT + sizeof(sn_body) };

/* In place of an animator's. */
static uint64_t fingerprint(void) {
    return sn_hash_text(sizeof(sn_body), "locomotion");
}

size_t sinew_locomotion_save(const sinew_locomotion *locomotion, void *block, size_t capacity) {
    if (block && capacity >= BLOCK_BYTES) {
        sn_copy_little_endian((unsigned char *)block + BODY_AT, &locomotion->body, sizeof(sn_body),
                              sizeof(double));
        sn_seal_block(block, BLOCK_BYTES, fingerprint());
    }
    return BLOCK_BYTES;
}

bool sinew_locomotion_restore(sinew_locomotion *locomotion, const void *block, size_t size) {
    if (!block || size < BLOCK_BYTES || !sn_is_sealed(block, BLOCK_BYTES, fingerprint())) {
        return false;
    }
    double numbers[sizeof(sn_body) / sizeof(double)];
    sn_copy_little_endian(numbers, (const unsigned char *)block + BODY_AT, sizeof numbers, sizeof(double));
    for (size_t i = 0; i < SN_COUNT(numbers); i++) {
        if (!(fabs(numbers[i]) <= SN_FARTHEST * SN_FARTHEST)) {
            return false;
        }
    }
    memcpy(&locomotion->body, numbers, sizeof numbers);
    return true;
}
