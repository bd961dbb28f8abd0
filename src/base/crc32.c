#include "base/crc32.h"

enum { STEP = 16 };

/* Table n tells what a byte does to the remainder when n more follow it. They take microseconds to make. */
static void fill_tables(uint32_t tables[STEP][256]) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t remainder = byte;
        for (int bit = 0; bit < 8; bit++) {
            remainder = remainder >> 1 ^ (remainder & 1 ? 0xEDB88320U : 0);
        }
        tables[0][byte] = remainder;
    }
    for (int n = 1; n < STEP; n++) {
        for (int byte = 0; byte < 256; byte++) {
            tables[n][byte] = tables[n - 1][byte] >> 8 ^ tables[0][tables[n - 1][byte] & 0xFF];
        }
    }
}

uint32_t sn_crc32(const uint8_t *bytes, size_t size) {
    uint32_t tables[STEP][256];
    fill_tables(tables);
    uint32_t remainder = UINT32_MAX;
    for (; size >= STEP; size -= STEP, bytes += STEP) {
        uint32_t next = 0;
        for (int i = 4; i < STEP; i++) {
            next ^= tables[STEP - 1 - i][bytes[i]];
        }
        for (int i = 0; i < 4; i++) {
            next ^= tables[STEP - 1 - i][(bytes[i] ^ remainder >> 8 * i) & 0xFF];
        }
        remainder = next;
    }
    for (; size > 0; size--, bytes++) {
        remainder = remainder >> 8 ^ tables[0][(*bytes ^ remainder) & 0xFF];
    }
    return ~remainder;
}
