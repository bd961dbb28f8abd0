#include "base/bytes.h"

#include <string.h>

bool sn_starts_with(sn_bytes bytes, const char *start, size_t length) {
    return bytes.size >= length && memcmp(bytes.data, start, length) == 0;
}

bool sn_is_png_or_jpeg(sn_bytes file) {
    return file.size >= 4 &&
           (memcmp(file.data, "\x89PNG", 4) == 0 || memcmp(file.data, "\xFF\xD8\xFF", 3) == 0);
}

sn_bytes sn_decode_base64(sn_arena *arena, const char *text, char *wrong) {
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t digit_plus_one[256] = {['-'] = 63, ['_'] = 64};
    for (uint8_t i = 0; i < 64; i++) {
        digit_plus_one[(uint8_t)alphabet[i]] = (uint8_t)(i + 1);
    }
    uint8_t *out = SN_NEW(arena, uint8_t, strlen(text) / 4 * 3 + 3);
    size_t size = 0;
    uint32_t bits = 0;
    int bit_count = 0;
    for (const uint8_t *at = (const uint8_t *)text; *at; at++) {
        if (digit_plus_one[*at]) {
            bits = bits << 6 | (digit_plus_one[*at] - 1U);
            bit_count += 6;
        } else if (*at == '=') {
            bit_count = 0;
        } else if (*at > ' ') {
            *wrong = (char)*at;
            break;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            out[size++] = (uint8_t)(bits >> bit_count);
        }
    }
    return (sn_bytes){out, size};
}
