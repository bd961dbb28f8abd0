#include "support/tiny_gltf.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/harness.h"

typedef struct builder {
    uint8_t data[8192];
    size_t size;
    const char *views, *accessors;
    int view_count, accessor_count;
} builder;

/* Memory that lasts until the test ends. */
static char *room_for(size_t size) {
    return (char *)text("%*s", (int)size, "");
}

static void put_little(uint8_t *at, size_t size, uint32_t bits) {
    for (size_t i = 0; i < size; i++) {
        at[i] = (uint8_t)(bits >> 8 * i);
    }
}

static int add_accessor(builder *file, const char *accessor) {
    file->accessors = text("%s%s%s", file->accessors, file->accessor_count ? "," : "", accessor);
    return file->accessor_count++;
}

static int add_numbers(builder *file, const char *numbers, bool floats, size_t size) {
    for (int count = 0;; count++) {
        char *end = NULL;
        double number = strtod(numbers, &end);
        if (end == numbers) {
            return count;
        }
        numbers = end;
        float single = (float)number;
        uint32_t bits = floats ? 0 : (uint32_t)(int64_t)number;
        if (floats) {
            memcpy(&bits, &single, sizeof bits);
        }
        ck_assert(file->size + size <= sizeof file->data);
        put_little(file->data + file->size, size, bits);
        file->size += size;
    }
}

static int add_data(builder *file, const char *tag) {
    char shape[16];
    char kind[8];
    int length = 0;
    ck_assert_int_eq(sscanf(tag, "%15s %7[a-z0-9]%n", shape, kind, &length), 2);
    size_t size = strtoul(kind + 1, NULL, 10) / 8;
    size_t start = file->size = (file->size + 3) / 4 * 4;
    int count = add_numbers(file, tag + length, kind[0] == 'f', size);

    bool is_view = strncmp(shape, "view", 4) == 0;
    file->views = text("%s%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu%s%s}", file->views,
                       file->view_count ? "," : "", start, file->size - start,
                       is_view && shape[4] ? ",'byteStride':" : "", is_view ? shape + 4 : "");
    int view = file->view_count++;
    if (is_view) {
        return view;
    }
    int width = shape[0] == 'S' ? 1 : shape[3] - '0';
    int component = kind[0] == 'f' ? 5126 : 5120 + (int)(size / 2 * 2) + (kind[0] == 'u');
    return add_accessor(file, text("{'bufferView':%d,'type':'%s','componentType':%d,'count':%d%s}", view,
                                   shape, component, count / (shape[0] == 'M' ? width * width : width),
                                   strchr(kind, 'n') ? ",'normalized':true" : ""));
}

/* The first `>` always closes a tag that holds no other. */
static const char *expand(builder *file, const char *members) {
    file->views = file->accessors = "";
    for (const char *end = strchr(members, '>'); end; end = strchr(members, '>')) {
        const char *start = end;
        while (*start != '<') {
            start--;
        }
        const char *tag = text("%.*s", (int)(end - start - 1), start + 1);
        int index = tag[0] == '{' ? add_accessor(file, tag) : add_data(file, tag);
        members = text("%.*s%d%s", (int)(start - members), members, index, end + 1);
    }
    return members;
}

static const char *document(const builder *file, const char *members, const char *uri) {
    return json(text("{'asset':{'version':'2.0'},\n%s,\n'accessors':[%s],\n'bufferViews':[%s],\n"
                     "'buffers':[{'byteLength':%zu%s}]}",
                     members, file->accessors, file->views, file->size, uri ? text(",'uri':'%s'", uri) : ""));
}

const char *tiny_gltf(const char *members) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    builder file = {0};
    members = expand(&file, members);
    size_t length = (file.size + 2) / 3 * 4;
    char *encoded = room_for(length);
    for (size_t i = 0; i < length; i++) {
        size_t byte = i * 6 / 8;
        int pair = byte < file.size ? file.data[byte] << 8 : 0;
        pair |= byte + 1 < file.size ? file.data[byte + 1] : 0;
        encoded[i] = digits[byte < file.size ? pair >> (10 - i * 6 % 8) & 63 : 64];
    }
    return document(&file, members, text("data:application/octet-stream;base64,%s", encoded));
}

const char *tiny_gltf_beside(const char *members, const char *file_name, const char *uri) {
    builder file = {0};
    members = expand(&file, members);
    write_bytes(file_name, file.data, file.size);
    return document(&file, members, uri);
}

sn_bytes tiny_glb(const char *members) {
    builder file = {0};
    members = expand(&file, members);
    const char *content = document(&file, members, NULL);
    size_t json_size = (strlen(content) + 3) / 4 * 4;
    size_t data_size = (file.size + 3) / 4 * 4;
    size_t size = 28 + json_size + data_size;
    uint8_t *glb =
        (uint8_t *)text("glTF............JSON%-*s....BIN.%*s", (int)json_size, content, (int)data_size, "");
    put_little(glb + 4, 4, 2);
    put_little(glb + 8, 4, (uint32_t)size);
    put_little(glb + 12, 4, (uint32_t)json_size);
    put_little(glb + 20 + json_size, 4, (uint32_t)data_size);
    glb[27 + json_size] = 0;
    memcpy(glb + 28 + json_size, file.data, data_size);
    return (sn_bytes){glb, size};
}

const char *repeated(const char *item, int count) {
    size_t step = strlen(item) + 1;
    char *list = room_for(step * (size_t)count);
    for (int i = 0; i < count; i++) {
        memcpy(list + step * (size_t)i, item, step);
        list[step * (size_t)i + step - 1] = i + 1 < count ? ',' : '\0';
    }
    return list;
}
