/* A file's bytes, and what every reader asks of them. */
#ifndef SN_BYTES_H
#define SN_BYTES_H

#include "base/arena.h"

typedef struct sn_bytes {
    const uint8_t *data;
    size_t size;
} sn_bytes;

static inline uint32_t sn_little_u16(const uint8_t *at) {
    return at[0] | (uint32_t)at[1] << 8;
}

static inline uint32_t sn_little_u32(const uint8_t *at) {
    return sn_little_u16(at) | sn_little_u16(at + 2) << 16;
}

bool sn_starts_with(sn_bytes bytes, const char *start, size_t length);

bool sn_is_png_or_jpeg(sn_bytes file);

/* It stops at a character that base64 lacks, and only then writes that to `wrong`. */
sn_bytes sn_decode_base64(sn_arena *arena, const char *text, char *wrong);

#endif
