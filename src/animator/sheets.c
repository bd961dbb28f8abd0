#include "animator/sheets.h"

#include <float.h>

#include "animator/instance.h"
#include "base/hash.h"

enum { ROW_BYTES = SN_ROW * sizeof(float) };

static uint32_t floats_in_group(const sn_sheet *sheet, uint32_t at) {
    return sheet->count - at < SN_GROUP ? sheet->count - at : SN_GROUP;
}

static size_t bytes_in_row(const sn_sheet *sheet, const sn_skeleton *skeleton, uint32_t at) {
    if (sheet->kind == SN_SHEET_MASK) {
        return ROW_BYTES;
    }
    const uint32_t left = at < skeleton->morphs_at
                              ? (uint32_t)skeleton->bone_count - at / SN_GROUP * SN_ROW
                              : (uint32_t)skeleton->morph_count - (at - skeleton->morphs_at);
    return left < SN_ROW ? left * sizeof(float) : ROW_BYTES;
}

/* Both spare whole rows the call that a variable size takes. */
SN_INLINE void copy_row(void *to, const void *from, size_t bytes) {
    if (bytes == ROW_BYTES) {
        sn_copy_little_endian(to, from, ROW_BYTES, sizeof(float));
    } else {
        sn_copy_little_endian(to, from, bytes, sizeof(float));
    }
}

SN_INLINE bool same_bits(const void *row, const void *other, size_t bytes) {
    return (bytes == ROW_BYTES ? memcmp(row, other, ROW_BYTES) : memcmp(row, other, bytes)) == 0;
}

static bool are_within(const float *values, uint32_t count, float low, float high) {
    uint32_t within = 0;
    for (uint32_t i = 0; i < count; i++) {
        within += (uint32_t)(values[i] >= low) & (uint32_t)(values[i] <= high);
    }
    return within == count;
}

static bool is_sound(const sn_sheet *sheet, const sn_skeleton *skeleton, uint32_t group,
                     const float *values) {
    if (sheet->kind == SN_SHEET_MASK) {
        return are_within(values, floats_in_group(sheet, group), 0, 1);
    }
    float squares[SN_ROW];
    for (int lane = 0; lane < SN_ROW; lane++) {
        const sn_quat rotation = quat_load(values + lane);
        squares[lane] = quat_dot(rotation, rotation);
    }
    return are_within(values, floats_in_group(sheet, group), -FLT_MAX, FLT_MAX) &&
           (group >= skeleton->morphs_at || are_within(squares, SN_ROW, 0.9F, 1.1F));
}

/* A bit for each row of a group that is not the usual. A group that has overflowed has none, or its own block
 * would be refused. */
static uint16_t rows_to_save(const sn_sheet *sheet, const sn_skeleton *skeleton, uint32_t group,
                             const float *values) {
    float restored[SN_GROUP] = {0};
    uint16_t rows = 0;
    memcpy(restored, sheet->usual + group, floats_in_group(sheet, group) * sizeof(float));
    for (uint32_t at = 0; at < floats_in_group(sheet, group); at += SN_ROW) {
        const size_t bytes = bytes_in_row(sheet, skeleton, group + at);
        if (!same_bits(values + at, restored + at, bytes)) {
            memcpy(restored + at, values + at, bytes);
            rows |= (uint16_t)(1U << at / SN_ROW);
        }
    }
    return rows != 0 && is_sound(sheet, skeleton, group, restored) ? rows : 0;
}

size_t sn_write_sheet(const sn_sheet *sheet, const sinew_instance *instance, unsigned char *to) {
    const sn_skeleton *skeleton = &instance->animator->model->skeleton;
    const float *values = instance->inputs + sheet->first;
    const bool is_used = !sheet->is_used || sheet->is_used(sheet->owner, instance);
    size_t size = SN_UNUSED_SHEET_BYTES;
    if (to) {
        *to = is_used;
    }
    for (uint32_t group = 0; is_used && group < sheet->count; group += SN_GROUP) {
        uint16_t rows = rows_to_save(sheet, skeleton, group, values + group);
        if (to) {
            sn_copy_little_endian(to + size, &rows, sizeof rows, sizeof rows);
        }
        size += sizeof rows;
        for (uint32_t at = group; rows; at += SN_ROW, rows >>= 1) {
            const size_t bytes = rows & 1 ? bytes_in_row(sheet, skeleton, at) : 0;
            if (to && bytes > 0) {
                copy_row(to + size, values + at, bytes);
            }
            size += bytes;
        }
    }
    return size;
}

size_t sn_sheet_bound(const sn_sheet *sheet) {
    return 1 + (sheet->count + SN_GROUP - 1) / SN_GROUP * sizeof(uint16_t) + sheet->count * sizeof(float);
}

/* Writes the rows that a block has over `values`. Returns where they end, or NULL if that is past `end`,
 * which may be NULL. */
SN_INLINE const unsigned char *read_group(const sn_sheet *sheet, const sn_skeleton *skeleton, uint32_t group,
                                          const unsigned char *from, const unsigned char *end,
                                          float *values) {
    uint16_t rows = 0;
    if (end && (size_t)(end - from) < sizeof rows) {
        return NULL;
    }
    sn_copy_little_endian(&rows, from, sizeof rows, sizeof rows);
    from += sizeof rows;
    if (rows >> floats_in_group(sheet, group) / SN_ROW) {
        return NULL;
    }
    for (uint32_t at = 0; rows; at += SN_ROW, rows >>= 1) {
        if (rows & 1) {
            const size_t bytes = bytes_in_row(sheet, skeleton, group + at);
            if (end && (size_t)(end - from) < bytes) {
                return NULL;
            }
            copy_row(values + at, from, bytes);
            from += bytes;
        }
    }
    return from;
}

const unsigned char *sn_check_sheet(const sn_sheet *sheet, const sn_skeleton *skeleton,
                                    const unsigned char *from, const unsigned char *end) {
    if (from == end || *from > 1) {
        return NULL;
    }
    const bool is_used = *from++;
    float values[SN_GROUP] = {0};
    for (uint32_t group = 0; from && is_used && group < sheet->count; group += SN_GROUP) {
        memcpy(values, sheet->usual + group, floats_in_group(sheet, group) * sizeof(float));
        from = read_group(sheet, skeleton, group, from, end, values);
        from = is_sound(sheet, skeleton, group, values) ? from : NULL;
    }
    return from;
}

const unsigned char *sn_read_sheet(const sn_sheet *sheet, sinew_instance *instance,
                                   const unsigned char *from) {
    float *values = instance->inputs + sheet->first;
    const bool is_used = *from++;
    memcpy(values, sheet->usual, sheet->count * sizeof(float));
    for (uint32_t group = 0; from && is_used && group < sheet->count; group += SN_GROUP) {
        from = read_group(sheet, &instance->animator->model->skeleton, group, from, NULL, values + group);
    }
    return from;
}
