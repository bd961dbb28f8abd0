#include "animator/sheets.h"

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

size_t sn_write_sheet(const sn_sheet *sheet, const sinew_instance *instance, unsigned char *to) {
    const sn_skeleton *skeleton = &instance->animator->model->skeleton;
    const float *values = instance->inputs + sheet->first;
    const bool is_used = !sheet->is_used || sheet->is_used(sheet->owner, instance);
    size_t size = SN_UNUSED_SHEET_BYTES;
    if (to) {
        *to = is_used;
    }
    for (uint32_t group = 0; is_used && group < sheet->count; group += SN_GROUP) {
        const size_t rows_at = size;
        uint16_t rows = 0;
        size += sizeof rows;
        for (uint32_t row = 0; row < floats_in_group(sheet, group) / SN_ROW; row++) {
            const uint32_t at = group + row * SN_ROW;
            const size_t bytes = bytes_in_row(sheet, skeleton, at);
            if (same_bits(values + at, sheet->usual + at, bytes)) {
                continue;
            }
            if (to) {
                copy_row(to + size, values + at, bytes);
            }
            rows |= (uint16_t)(1U << row);
            size += bytes;
        }
        if (to) {
            sn_copy_little_endian(to + rows_at, &rows, sizeof rows, sizeof rows);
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

static bool are_weights(const float *values, uint32_t count) {
    uint32_t within = 0;
    for (uint32_t i = 0; i < count; i++) {
        within += (uint32_t)(values[i] >= 0) & (uint32_t)(values[i] <= 1);
    }
    return within == count;
}

/* A pose may hold anything: a model's own numbers can overflow, and rollback must still be exact. */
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
        from =
            sheet->kind != SN_SHEET_MASK || are_weights(values, floats_in_group(sheet, group)) ? from : NULL;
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
