/* Accessors: typed arrays in a glTF file's buffers. Every function gives up on a bad one. */
#ifndef SN_GLTF_ACCESSORS_H
#define SN_GLTF_ACCESSORS_H

#include "formats/gltf_reader.h"

/* The shapes and kinds of number that a use takes, or'ed together. */
enum {
    SN_SCALAR = 1 << 0,
    SN_VEC2 = 1 << 1,
    SN_VEC3 = 1 << 2,
    SN_VEC4 = 1 << 3,
    SN_MAT4 = 1 << 4,
    SN_FLOATS = 1 << 5,
    SN_QUANTISED = 1 << 6, /* integers of 8 or 16 bits */
    SN_UNSIGNED = 1 << 7,
    SN_REALS = SN_FLOATS | SN_QUANTISED
};

/* The elements of a VEC3 accessor that are not 0. */
typedef struct sn_gltf_deltas {
    uint32_t count;
    const uint32_t *indices; /* ascending */
    const float *values;
} sn_gltf_deltas;

typedef struct sn_gltf_accessor {
    const cJSON *item;
    uint32_t count, width; /* elements, and numbers in each */
    uint32_t component;
    bool normalized;
    const uint8_t *data; /* NULL for zeros */
    uint32_t stride;

    uint32_t sparse_count, sparse_index_size;
    const uint8_t *sparse_indices, *sparse_values;

    /* Kept for the next user. */
    const float *floats;
    const sn_gltf_deltas *deltas;
    bool checked_as_times;
    uint32_t checked_rotations; /* a third of `count` for a spline */
} sn_gltf_accessor;

/* The accessor that the item `index` names, which must be `wanted`. NULL for NULL. */
sn_gltf_accessor *sn_gltf_accessor_at(sn_gltf_reader *reader, const cJSON *index, unsigned wanted);

/* These write count * width numbers, which the caller has accounted for. Only the last lets through floats
 * that are not finite. */
void sn_gltf_decode_unsigned(const sn_gltf_accessor *accessor, uint32_t *out);
void sn_gltf_decode(sn_gltf_reader *reader, const sn_gltf_accessor *accessor, float *out);
void sn_gltf_decode_unchecked(const sn_gltf_accessor *accessor, float *out);

/* These decode once, into the scratch arena. Floats that need no decoding stay in their buffer. */
const float *sn_gltf_floats(sn_gltf_reader *reader, sn_gltf_accessor *accessor);
const sn_gltf_deltas *sn_gltf_deltas_of(sn_gltf_reader *reader, sn_gltf_accessor *accessor);

#endif
