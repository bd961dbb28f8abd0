/* Elements come in blocks. A block holds one plane of deltas for each byte of an element, packed in groups
 * of 16. The tail holds the element before the first, and how each 4-byte channel's deltas were taken. */
#include <string.h>

#include "formats/gltf_meshopt.h"
#include "formats/gltf_reader.h"

enum { GROUP = 16, BLOCK_BYTES = 8192, BLOCK_ELEMENTS = 256, LEAST_TAIL = 24 };
enum { NARROW_PLANE, WIDE_PLANE, ZERO_PLANE, RAW_PLANE };
enum { BYTE_DELTAS, SHORT_DELTAS, XOR_DELTAS };

/* NULL if fewer are left. */
static const uint8_t *take(sn_bytes *stream, size_t count) {
    if (count > stream->size) {
        return NULL;
    }
    stream->data += count;
    stream->size -= count;
    return stream->data - count;
}

static unsigned two_bits(const uint8_t *packed, size_t index) {
    return packed[index / 4] >> index % 4 * 2 & 3U;
}

static bool read_group(sn_bytes *stream, size_t bits, uint8_t *out) {
    const uint8_t *packed = take(stream, GROUP * bits / 8);
    if (!packed) {
        return false;
    }
    const unsigned escape = (1U << bits) - 1;
    for (size_t i = 0; i < GROUP && bits > 0; i++) {
        size_t shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
        out[i] = (uint8_t)(packed[i * bits / 8] >> shift & escape);
        if (bits < 8 && out[i] == escape) {
            const uint8_t *whole = take(stream, 1);
            if (!whole) {
                return false;
            }
            out[i] = *whole;
        }
    }
    return true;
}

static bool read_plane(sn_bytes *stream, unsigned kind, size_t count, uint8_t plane[BLOCK_ELEMENTS]) {
    static const uint8_t bit_widths[] = {0, 1, 2, 4, 8};
    memset(plane, 0, BLOCK_ELEMENTS);
    if (kind == ZERO_PLANE) {
        return true;
    }
    size_t groups = (count + GROUP - 1) / GROUP;
    const uint8_t *head = take(stream, kind == RAW_PLANE ? count : (groups + 3) / 4);
    if (head && kind == RAW_PLANE) {
        memcpy(plane, head, count);
        return true;
    }
    for (size_t group = 0; head && group < groups; group++) {
        if (!read_group(stream, bit_widths[kind + two_bits(head, group)], plane + group * GROUP)) {
            return false;
        }
    }
    return head != NULL;
}

static uint32_t apply_delta(uint32_t before, uint32_t delta, uint8_t channel) {
    if ((channel & 0xF) == XOR_DELTAS) {
        unsigned turn = channel >> 4;
        return before ^ (delta >> turn | delta << (32 - turn) % 32);
    }
    const unsigned bits = channel == SHORT_DELTAS ? 16 : 8;
    const uint32_t mask = (1U << bits) - 1;
    uint32_t after = 0;
    for (unsigned shift = 0; shift < 32; shift += bits) {
        uint32_t zigzag = delta >> shift & mask;
        uint32_t step = zigzag % 2 ? ~(zigzag / 2) : zigzag / 2;
        after |= (((before >> shift) + step) & mask) << shift;
    }
    return after;
}

static bool read_block(sn_bytes *stream, const uint8_t *before, const uint8_t *channels, size_t count,
                       size_t stride, uint8_t *out) {
    const uint8_t *kinds = take(stream, stride / 4);
    for (size_t first = 0; kinds && first < stride; first += 4) {
        uint8_t planes[4][BLOCK_ELEMENTS];
        for (size_t k = 0; k < 4; k++) {
            if (!read_plane(stream, two_bits(kinds, first + k), count, planes[k])) {
                return false;
            }
        }
        uint32_t value = sn_little_u32(before + first);
        for (size_t i = 0; i < count; i++) {
            const uint8_t delta[4] = {planes[0][i], planes[1][i], planes[2][i], planes[3][i]};
            value = apply_delta(value, sn_little_u32(delta), channels[first / 4]);
            for (size_t k = 0; k < 4; k++) {
                out[i * stride + first + k] = (uint8_t)(value >> 8 * k);
            }
        }
    }
    return kinds != NULL;
}

bool sn_meshopt_decode_v1(uint8_t *out, size_t count, size_t stride, sn_bytes data) {
    const size_t tail = stride + stride / 4;
    const size_t padded_tail = tail < LEAST_TAIL ? LEAST_TAIL : tail;
    if (data.size < 1 + padded_tail) {
        return false;
    }
    const uint8_t *before = data.data + data.size - tail;
    const uint8_t *channels = before + stride;
    for (size_t i = 0; i < stride / 4; i++) {
        if (channels[i] > SHORT_DELTAS && (channels[i] & 0xF) != XOR_DELTAS) {
            return false;
        }
    }
    size_t per_block = BLOCK_BYTES / stride / GROUP * GROUP;
    per_block = per_block > BLOCK_ELEMENTS ? BLOCK_ELEMENTS : per_block;
    sn_bytes stream = {data.data + 1, data.size - 1 - padded_tail};
    for (size_t done = 0; done < count;) {
        size_t now = count - done < per_block ? count - done : per_block;
        if (!read_block(&stream, before, channels, now, stride, out + done * stride)) {
            return false;
        }
        done += now;
        before = out + (done - 1) * stride;
    }
    return stream.size == 0;
}
