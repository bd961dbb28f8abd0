#include "export/glb.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"

enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };

static void delete_json(void *slot) {
    cJSON_Delete(*(cJSON **)slot);
}

static void free_text(void *slot) {
    cJSON_free(*(char **)slot);
}

static void need(const sn_glb *glb, const void *memory) {
    if (!memory) {
        sn_fail(glb->arena->load, SINEW_ERROR_MEMORY, NULL, "out of memory");
    }
}

sn_glb sn_glb_make(sn_arena *arena) {
    cJSON **root = SN_NEW(arena, cJSON *, 1);
    sn_arena_defer(arena, delete_json, (void *)root);
    *root = cJSON_CreateObject();
    sn_glb glb = {.arena = arena,
                  .root = *root,
                  .views = {.key = "bufferViews"},
                  .accessors = {.key = "accessors"},
                  .meshes = {.key = "meshes"},
                  .materials = {.key = "materials"},
                  .textures = {.key = "textures"},
                  .images = {.key = "images"}};
    need(&glb, glb.root);
    return glb;
}

static cJSON *attach(const sn_glb *glb, cJSON *parent, const char *key, cJSON *item) {
    need(glb, item);
    if (key) {
        cJSON_AddItemToObjectCS(parent, key, item);
    } else {
        cJSON_AddItemToArray(parent, item);
    }
    return item;
}

cJSON *sn_glb_object(sn_glb *glb, cJSON *parent, const char *key) {
    return attach(glb, parent, key, cJSON_CreateObject());
}

cJSON *sn_glb_array(sn_glb *glb, cJSON *parent, const char *key) {
    return attach(glb, parent, key, cJSON_CreateArray());
}

void sn_glb_number(sn_glb *glb, cJSON *parent, const char *key, double number) {
    attach(glb, parent, key, cJSON_CreateNumber(number));
}

void sn_glb_text(sn_glb *glb, cJSON *parent, const char *key, const char *text) {
    if (text) {
        attach(glb, parent, key, cJSON_CreateString(text));
    }
}

/* The double with the fewest digits that reads back as this float: cJSON would print 0.1F with 17.
 * Printing and parsing follow the same locale, whichever it is. */
static double shortest(float number) {
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        char text[40];
        (void)snprintf(text, sizeof text, "%.*g", digits, (double)number);
        double candidate = strtod(text, NULL);
        if (fabs(candidate) <= FLT_MAX && (float)candidate == number) {
            return candidate;
        }
    }
    return number;
}

void sn_glb_floats(sn_glb *glb, cJSON *parent, const char *key, const float *numbers, int32_t count) {
    cJSON *array = sn_glb_array(glb, parent, key);
    for (int32_t i = 0; i < count; i++) {
        sn_glb_number(glb, array, NULL, shortest(numbers[i]));
    }
}

cJSON *sn_glb_push(sn_glb *glb, sn_glb_list *list) {
    if (!list->array) {
        list->array = sn_glb_array(glb, glb->root, list->key);
    }
    list->count++;
    return sn_glb_object(glb, list->array, NULL);
}

static uint64_t padded(uint64_t size) {
    return (size + 3) / 4 * 4;
}

uint64_t sn_glb_append(sn_glb *glb, const void *data, size_t size) {
    uint64_t offset = padded(glb->size);
    sn_check_limit(glb->arena->load, NULL, offset + size, SN_MAX_MODEL_BYTES, "bytes");
    *SN_PUSH(glb->arena, glb->pieces, glb->piece_count) = (sn_bytes){data, size};
    glb->size = offset + size;
    return offset;
}

int32_t sn_glb_view(sn_glb *glb, uint64_t offset, int32_t target) {
    cJSON *view = sn_glb_push(glb, &glb->views);
    sn_glb_number(glb, view, "buffer", 0);
    sn_glb_number(glb, view, "byteOffset", (double)offset);
    sn_glb_number(glb, view, "byteLength", (double)(glb->size - offset));
    if (target != SN_GLB_NO_TARGET) {
        sn_glb_number(glb, view, "target", target);
    }
    return glb->views.count - 1;
}

cJSON *sn_glb_accessor(sn_glb *glb, int32_t component, int32_t width, uint64_t count) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    cJSON *accessor = sn_glb_push(glb, &glb->accessors);
    sn_glb_number(glb, accessor, "componentType", component);
    sn_glb_text(glb, accessor, "type", width <= 4 ? types[width - 1] : "MAT4");
    sn_glb_number(glb, accessor, "count", (double)count);
    return accessor;
}

cJSON *sn_glb_data(sn_glb *glb, const void *data, int32_t component, int32_t width, uint64_t count,
                   int32_t target) {
    size_t component_size = component == SN_GLB_BYTE ? 1 : 2;
    if (component == SN_GLB_INT || component == SN_GLB_FLOAT) {
        component_size = 4;
    }
    uint64_t offset = sn_glb_append(glb, data, (size_t)count * width * component_size);
    cJSON *accessor = sn_glb_accessor(glb, component, width, count);
    sn_glb_number(glb, accessor, "bufferView", sn_glb_view(glb, offset, target));
    return accessor;
}

void sn_glb_bounds(sn_glb *glb, cJSON *accessor, const float *values, int32_t width, uint64_t count) {
    float low[4] = {0};
    float high[4] = {0};
    for (int32_t axis = 0; axis < width; axis++) {
        low[axis] = high[axis] = values[axis];
        for (uint64_t i = 1; i < count; i++) {
            low[axis] = fminf(low[axis], values[i * width + axis]);
            high[axis] = fmaxf(high[axis], values[i * width + axis]);
        }
    }
    sn_glb_floats(glb, accessor, "min", low, width);
    sn_glb_floats(glb, accessor, "max", high, width);
}

static uint8_t *put_word(uint8_t *at, uint64_t word) {
    for (int i = 0; i < 4; i++) {
        *at++ = (uint8_t)(word >> (8 * i));
    }
    return at;
}

static uint8_t *put_tag(uint8_t *at, const char tag[4]) {
    memcpy(at, tag, 4);
    return at + 4;
}

static sn_bytes print_json(sn_glb *glb) {
    char **text = SN_NEW(glb->arena, char *, 1);
    sn_arena_defer(glb->arena, free_text, (void *)text);
    *text = cJSON_PrintUnformatted(glb->root);
    need(glb, *text);
    return (sn_bytes){(const uint8_t *)*text, strlen(*text)};
}

sn_bytes sn_glb_finish(sn_glb *glb, sn_arena *keep) {
    if (glb->size > 0) {
        sn_glb_list buffers = {.key = "buffers"};
        sn_glb_number(glb, sn_glb_push(glb, &buffers), "byteLength", (double)glb->size);
    }
    sn_bytes json = print_json(glb);
    uint64_t size = HEADER_SIZE + CHUNK_HEADER_SIZE + padded(json.size);
    size += glb->size > 0 ? CHUNK_HEADER_SIZE + padded(glb->size) : 0;
    sn_check_limit(keep->load, NULL, size, SN_MAX_MODEL_BYTES, "bytes");

    uint8_t *file = SN_NEW(keep, uint8_t, size);
    uint8_t *at = put_word(put_word(put_tag(file, "glTF"), 2), size);
    at = put_tag(put_word(at, padded(json.size)), "JSON");
    memset(at, ' ', (size_t)padded(json.size));
    memcpy(at, json.data, json.size);
    at += padded(json.size);
    if (glb->size > 0) {
        at = put_tag(put_word(at, padded(glb->size)), "BIN");
    }
    for (size_t i = 0; i < glb->piece_count; i++) {
        memcpy(at, glb->pieces[i].data, glb->pieces[i].size);
        at += padded(glb->pieces[i].size);
    }
    return (sn_bytes){file, (size_t)size};
}
