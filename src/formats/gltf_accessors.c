#include "formats/gltf_accessors.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { I8 = 5120, U8 = 5121, I16 = 5122, U16 = 5123, U32 = 5125, F32 = 5126 };

/* In the order of their flags. */
static const struct {
    const char *name;
    uint32_t width;
} shapes[] = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};

/* From I8 on. */
static const struct {
    const char *name;
    uint32_t size;
    unsigned kinds;
} components[] = {
    {"signed bytes", 1, SN_QUANTISED},
    {"unsigned bytes", 1, SN_QUANTISED | SN_UNSIGNED},
    {"signed shorts", 2, SN_QUANTISED},
    {"unsigned shorts", 2, SN_QUANTISED | SN_UNSIGNED},
    {"signed ints", 4, 0},
    {"unsigned ints", 4, SN_UNSIGNED},
    {"floats", 4, SN_FLOATS},
};

static uint32_t component_size(uint32_t component) {
    return components[component - I8].size;
}

static uint32_t read_component(sn_gltf_reader *reader, const cJSON *object) {
    const cJSON *item = sn_gltf_required(reader, object, "componentType");
    uint32_t component = sn_gltf_whole(reader, item, 0);
    if (component < I8 || component > F32) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, item, "%" PRIu32 " is not a component type of glTF",
                     component);
    }
    return component;
}

static uint32_t read_unsigned(const uint8_t *at, uint32_t size) {
    if (size == 4) {
        return sn_little_u32(at);
    }
    return size == 2 ? sn_little_u16(at) : *at;
}

/* Where `count` elements start, going by the `byteOffset` of `object`. */
static const uint8_t *locate(sn_gltf_reader *reader, const cJSON *object, sn_bytes view, uint32_t count,
                             uint32_t size, uint32_t stride) {
    uint64_t offset = sn_gltf_whole(reader, sn_gltf_member(reader, object, "byteOffset"), 0);
    if (count == 0) {
        return NULL;
    }
    uint64_t end = offset + (uint64_t)(count - 1) * stride + size;
    if (end > view.size) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, object,
                     "its %" PRIu32 " elements end at byte %" PRIu64
                     ", but its buffer view has only %" PRIu64,
                     count, end, (uint64_t)view.size);
    }
    return view.data + offset;
}

static const uint8_t *locate_packed(sn_gltf_reader *reader, const cJSON *object, uint32_t count,
                                    uint32_t size) {
    const sn_gltf_data *view = sn_gltf_view(reader, sn_gltf_required(reader, object, "bufferView"));
    return locate(reader, object, view->bytes, count, size, size);
}

static uint32_t sparse_index(const sn_gltf_accessor *accessor, size_t i) {
    return read_unsigned(accessor->sparse_indices + i * accessor->sparse_index_size,
                         accessor->sparse_index_size);
}

static uint32_t element_size(const sn_gltf_accessor *accessor) {
    return accessor->width * component_size(accessor->component);
}

static void read_sparse(sn_gltf_reader *reader, const cJSON *sparse, sn_gltf_accessor *accessor) {
    uint32_t count = sn_gltf_whole(reader, sn_gltf_required(reader, sparse, "count"), 0);
    if (count > accessor->count) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, sparse, "it replaces %" PRIu32 " elements of only %" PRIu32,
                     count, accessor->count);
    }
    const cJSON *indices = sn_gltf_required(reader, sparse, "indices");
    uint32_t component = read_component(reader, indices);
    if (!(components[component - I8].kinds & SN_UNSIGNED)) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, indices, "expected unsigned integers, not %s",
                     components[component - I8].name);
    }
    accessor->sparse_count = count;
    accessor->sparse_index_size = component_size(component);
    accessor->sparse_indices = locate_packed(reader, indices, count, accessor->sparse_index_size);
    accessor->sparse_values =
        locate_packed(reader, sn_gltf_required(reader, sparse, "values"), count, element_size(accessor));
    sn_gltf_spend(reader, sparse, count);
    for (uint32_t i = 0; i < count; i++) {
        if (sparse_index(accessor, i) >= accessor->count) {
            sn_gltf_fail(reader, SINEW_ERROR_VALUE, indices,
                         "there is no element %" PRIu32 ": the accessor has %" PRIu32,
                         sparse_index(accessor, i), accessor->count);
        }
    }
}

static sn_gltf_accessor *read_accessor(sn_gltf_reader *reader, const cJSON *item, uint32_t width) {
    sn_gltf_accessor *accessor = SN_NEW(reader->scratch, sn_gltf_accessor, 1);
    accessor->item = item;
    accessor->width = width;
    accessor->count = sn_gltf_whole(reader, sn_gltf_required(reader, item, "count"), 0);
    accessor->component = read_component(reader, item);
    accessor->normalized = cJSON_IsTrue(sn_gltf_member(reader, item, "normalized"));

    const cJSON *view_index = sn_gltf_member(reader, item, "bufferView");
    if (view_index) {
        const sn_gltf_data *view = sn_gltf_view(reader, view_index);
        uint32_t size = element_size(accessor);
        accessor->stride = view->stride ? view->stride : size;
        if (accessor->stride < size) {
            sn_gltf_fail(reader, SINEW_ERROR_VALUE, item,
                         "its elements take %" PRIu32 " bytes, but its view's \"byteStride\" is %" PRIu32,
                         size, view->stride);
        }
        accessor->data = locate(reader, item, view->bytes, accessor->count, size, accessor->stride);
    }
    const cJSON *sparse = sn_gltf_object(reader, item, "sparse");
    if (sparse) {
        read_sparse(reader, sparse, accessor);
    }
    return accessor;
}

static uint32_t wanted_width(sn_gltf_reader *reader, const cJSON *index, int32_t number, unsigned wanted) {
    const char *type =
        sn_gltf_string(reader, sn_gltf_required(reader, reader->accessors.items[number], "type"), "");
    const char *expected = "";
    for (size_t i = SN_COUNT(shapes); i-- > 0;) {
        if (wanted & 1U << i) {
            if (strcmp(type, shapes[i].name) == 0) {
                return shapes[i].width;
            }
            expected = shapes[i].name;
        }
    }
    sn_gltf_fail(reader, SINEW_ERROR_VALUE, index, "accessor %" PRId32 " is %.20s, but this needs %s", number,
                 type, expected);
}

sn_gltf_accessor *sn_gltf_accessor_at(sn_gltf_reader *reader, const cJSON *index, unsigned wanted) {
    if (!index) {
        return NULL;
    }
    int32_t number = sn_gltf_index(reader, index, &reader->accessors);
    uint32_t width = wanted_width(reader, index, number, wanted);
    if (!reader->accessor_data[number]) {
        reader->accessor_data[number] = read_accessor(reader, reader->accessors.items[number], width);
    }
    sn_gltf_accessor *accessor = reader->accessor_data[number];
    if (!(components[accessor->component - I8].kinds & wanted)) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, index, "accessor %" PRId32 " holds %s, but this needs %s",
                     number, components[accessor->component - I8].name,
                     wanted & SN_UNSIGNED ? "unsigned integers" : "floats");
    }
    return accessor;
}

static void decode_element(const sn_gltf_accessor *accessor, const uint8_t *from, float *out) {
    if (accessor->component == F32) {
        for (size_t i = 0; i < accessor->width; i++) {
            uint32_t bits = sn_little_u32(from + 4 * i);
            memcpy(&out[i], &bits, sizeof bits);
        }
        return;
    }
    uint32_t size = component_size(accessor->component);
    int32_t span = size == 1 ? 0x100 : 0x10000;
    int32_t largest = accessor->component == I8 || accessor->component == I16 ? span / 2 - 1 : span - 1;
    for (size_t i = 0; i < accessor->width; i++) {
        int32_t whole = (int32_t)read_unsigned(from + i * size, size);
        whole -= whole > largest ? span : 0;
        out[i] = (float)whole;
        if (accessor->normalized) {
            out[i] = whole < -largest ? -1 : (float)whole / (float)largest;
        }
    }
}

void sn_gltf_decode_unchecked(const sn_gltf_accessor *accessor, float *out) {
    if (!accessor->data) {
        memset(out, 0, (size_t)accessor->count * accessor->width * sizeof *out);
    }
    for (size_t i = 0; accessor->data && i < accessor->count; i++) {
        decode_element(accessor, accessor->data + i * accessor->stride, out + i * accessor->width);
    }
    for (size_t i = 0; i < accessor->sparse_count; i++) {
        decode_element(accessor, accessor->sparse_values + i * element_size(accessor),
                       out + (size_t)sparse_index(accessor, i) * accessor->width);
    }
}

static _Noreturn void fail_not_finite(sn_gltf_reader *reader, const sn_gltf_accessor *accessor,
                                      size_t element) {
    sn_gltf_fail(reader, SINEW_ERROR_VALUE, accessor->item,
                 "element %" PRIu64 " is NaN or infinite; numbers must be finite", (uint64_t)element);
}

static void check_finite(sn_gltf_reader *reader, const sn_gltf_accessor *accessor, const float *floats) {
    for (size_t i = 0; i < (size_t)accessor->count * accessor->width; i++) {
        if (!isfinite(floats[i])) {
            fail_not_finite(reader, accessor, i / accessor->width);
        }
    }
}

void sn_gltf_decode(sn_gltf_reader *reader, const sn_gltf_accessor *accessor, float *out) {
    sn_gltf_decode_unchecked(accessor, out);
    check_finite(reader, accessor, out);
}

void sn_gltf_decode_unsigned(const sn_gltf_accessor *accessor, uint32_t *out) {
    const size_t width = accessor->width;
    const uint32_t size = component_size(accessor->component);
    for (size_t i = 0; i < accessor->count; i++) {
        for (size_t k = 0; k < width; k++) {
            out[i * width + k] =
                accessor->data ? read_unsigned(accessor->data + i * accessor->stride + k * size, size) : 0;
        }
    }
    for (size_t i = 0; i < accessor->sparse_count * width; i++) {
        out[sparse_index(accessor, i / width) * width + i % width] =
            read_unsigned(accessor->sparse_values + i * size, size);
    }
}

/* Whether the buffer holds an array of floats as this processor has them. */
static bool is_float_array(const sn_gltf_accessor *accessor) {
    const uint32_t one = 1;
    return accessor->component == F32 && accessor->data && accessor->sparse_count == 0 &&
           accessor->stride == element_size(accessor) && (uintptr_t)accessor->data % sizeof(float) == 0 &&
           sn_little_u32((const uint8_t *)&one) == 1;
}

static const float *floats_of(sn_gltf_reader *reader, const sn_gltf_accessor *accessor, sn_arena *arena) {
    uint64_t count = (uint64_t)accessor->count * accessor->width;
    sn_gltf_spend(reader, accessor->item, count);
    if (is_float_array(accessor)) {
        const float *own = (const void *)accessor->data;
        check_finite(reader, accessor, own);
        return own;
    }
    float *floats = SN_NEW(arena, float, count);
    sn_gltf_decode(reader, accessor, floats);
    return floats;
}

const float *sn_gltf_floats(sn_gltf_reader *reader, sn_gltf_accessor *accessor) {
    if (!accessor->floats) {
        accessor->floats = floats_of(reader, accessor, reader->scratch);
    }
    return accessor->floats;
}

/* Such an accessor is a list of deltas as it stands, however many zeros lie between them. */
static bool is_sorted_list(const sn_gltf_accessor *accessor) {
    for (size_t i = 1; i < accessor->sparse_count; i++) {
        if (sparse_index(accessor, i - 1) >= sparse_index(accessor, i)) {
            return false;
        }
    }
    return !accessor->data;
}

static const float *decode_list(sn_gltf_reader *reader, const sn_gltf_accessor *accessor) {
    float *values = SN_NEW(reader->brief, float, 3 * (uint64_t)accessor->sparse_count);
    for (size_t i = 0; i < accessor->sparse_count; i++) {
        float *value = values + 3 * i;
        decode_element(accessor, accessor->sparse_values + i * element_size(accessor), value);
        if (!isfinite(value[0]) || !isfinite(value[1]) || !isfinite(value[2])) {
            fail_not_finite(reader, accessor, sparse_index(accessor, i));
        }
    }
    return values;
}

static bool moves(const float delta[3]) {
    return delta[0] != 0 || delta[1] != 0 || delta[2] != 0;
}

const sn_gltf_deltas *sn_gltf_deltas_of(sn_gltf_reader *reader, sn_gltf_accessor *accessor) {
    if (accessor->deltas) {
        return accessor->deltas;
    }
    const bool listed = is_sorted_list(accessor);
    const size_t count = listed ? accessor->sparse_count : accessor->count;
    const float *all = listed ? decode_list(reader, accessor) : floats_of(reader, accessor, reader->brief);
    uint32_t moving = 0;
    for (size_t i = 0; i < count; i++) {
        moving += moves(all + 3 * i);
    }
    uint32_t *indices = SN_NEW(reader->scratch, uint32_t, moving);
    float *values = SN_NEW(reader->scratch, float, 3 * (uint64_t)moving);
    for (size_t i = 0, kept = 0; i < count; i++) {
        if (moves(all + 3 * i)) {
            indices[kept] = listed ? sparse_index(accessor, i) : (uint32_t)i;
            memcpy(values + 3 * kept++, all + 3 * i, 3 * sizeof *values);
        }
    }
    sn_arena_free(reader->brief);
    const sn_gltf_deltas deltas = {moving, indices, values};
    accessor->deltas = SN_COPY(reader->scratch, sn_gltf_deltas, &deltas, 1);
    return accessor->deltas;
}
