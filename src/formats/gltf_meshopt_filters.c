#include <math.h>
#include <string.h>

#include "formats/gltf_meshopt.h"
#include "formats/gltf_reader.h"

/* An element of four integers, each of `size` bytes. */
typedef struct quad {
    uint8_t *at;
    size_t size;
} quad;

static int32_t largest_unsigned(quad element) {
    return element.size == 1 ? 0xFF : 0xFFFF;
}

static int32_t get_unsigned(quad element, size_t i) {
    return element.size == 1 ? element.at[i] : (int32_t)sn_little_u16(element.at + 2 * i);
}

static int32_t get_signed(quad element, size_t i) {
    int32_t value = get_unsigned(element, i);
    return value > largest_unsigned(element) / 2 ? value - largest_unsigned(element) - 1 : value;
}

static void put_bytes(uint8_t *at, size_t size, uint32_t bits) {
    for (size_t i = 0; i < size; i++) {
        at[i] = (uint8_t)(bits >> 8 * i);
    }
}

/* Stores a value from -1 to 1 as a normalised integer. Damaged data can give any other value, even NaN. */
static void put(quad element, size_t i, float value, int32_t largest) {
    float magnitude = fabsf(value) <= 1 ? fabsf(value) : 1;
    int32_t whole = (int32_t)(magnitude * (float)largest + 0.5F);
    put_bytes(element.at + i * element.size, element.size, (uint32_t)(value < 0 ? -whole : whole));
}

static void undo_octahedral(quad element) {
    float v[3] = {(float)get_signed(element, 0), (float)get_signed(element, 1)};
    v[2] = (float)get_signed(element, 2) - fabsf(v[0]) - fabsf(v[1]);
    for (size_t i = 0; i < 2 && v[2] < 0; i++) {
        v[i] += v[i] < 0 ? -v[2] : v[2];
    }
    float length = sqrtf(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
    for (size_t i = 0; i < 3; i++) {
        put(element, i, length > 0 ? v[i] / length : 0, largest_unsigned(element) / 2);
    }
}

static void undo_quaternion(quad element) {
    size_t omitted = (size_t)get_unsigned(element, 3) % 4;
    float scale = 0.70710678F / (float)(get_unsigned(element, 3) | 3);
    float q[4];
    float rest = 1;
    for (size_t i = 0; i < 3; i++) {
        q[i + 1] = (float)get_signed(element, i) * scale;
        rest -= q[i + 1] * q[i + 1];
    }
    q[0] = rest > 0 ? sqrtf(rest) : 0;
    for (size_t i = 0; i < 4; i++) {
        put(element, (omitted + i) % 4, q[i], INT16_MAX);
    }
}

/* The colour is in YCoCg, and the highest bit that is set in the alpha tells how many bits each part has. */
static void undo_color(quad element) {
    int32_t luma = get_unsigned(element, 0);
    int32_t orange = get_signed(element, 1);
    int32_t green = get_signed(element, 2);
    int32_t alpha = get_unsigned(element, 3);
    int32_t full = 1;
    while (full < alpha) {
        full = 2 * full + 1;
    }
    alpha &= full / 2;
    const int32_t rgba[4] = {luma + orange - green, luma + green, luma - orange - green,
                             2 * alpha + alpha % 2};
    for (size_t i = 0; i < 4; i++) {
        put(element, i, rgba[i] > 0 ? (float)rgba[i] / (float)full : 0, largest_unsigned(element));
    }
}

/* A signed mantissa of 24 bits, then a signed exponent of 8. */
static void undo_exponential(uint8_t *at) {
    int32_t mantissa = (int32_t)(sn_little_u32(at) & 0x7FFFFF) - (at[2] & 0x80 ? 0x800000 : 0);
    uint64_t power_bits = (uint64_t)(1023 + (at[3] & 0x7F) - (at[3] & 0x80)) << 52;
    double power = 0;
    memcpy(&power, &power_bits, sizeof power);
    float value = (float)(mantissa * power);
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    put_bytes(at, sizeof bits, bits);
}

bool sn_meshopt_unfilter(const char *filter, uint8_t *data, size_t count, size_t stride) {
    static const struct {
        const char *name;
        size_t least_stride;
        void (*undo)(quad element);
    } filters[] = {
        {"OCTAHEDRAL", 4, undo_octahedral}, {"QUATERNION", 8, undo_quaternion}, {"COLOR", 4, undo_color}};
    if (strcmp(filter, "EXPONENTIAL") == 0 && stride % 4 == 0) {
        for (size_t at = 0; at < count * stride; at += 4) {
            undo_exponential(data + at);
        }
        return true;
    }
    for (size_t f = 0; f < SN_COUNT(filters); f++) {
        if (strcmp(filter, filters[f].name) == 0 && (stride == filters[f].least_stride || stride == 8)) {
            for (size_t i = 0; i < count; i++) {
                filters[f].undo((quad){data + i * stride, stride / 4});
            }
            return true;
        }
    }
    return strcmp(filter, "NONE") == 0;
}
