/* URIs, buffers and buffer views. */
#include <inttypes.h>
#include <string.h>

#include "base/limits.h"
#include "base/paths.h"
#include "formats/gltf_reader.h"
#include "formats/strangers.h"

static int hex_digit(char c) {
    if (c >= '0' && c <= '9') {
        return c - '0';
    }
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

/* A `%` that starts no escape stays. A NUL follows the result. */
static sn_bytes percent_decode(sn_arena *arena, const char *text) {
    uint8_t *out = SN_NEW(arena, uint8_t, strlen(text) + 1);
    size_t size = 0;
    for (const char *at = text; *at; at++) {
        if (*at == '%' && hex_digit(at[1]) >= 0 && hex_digit(at[2]) >= 0) {
            out[size++] = (uint8_t)(hex_digit(at[1]) * 16 + hex_digit(at[2]));
            at += 2;
        } else {
            out[size++] = (uint8_t)*at;
        }
    }
    return (sn_bytes){out, size};
}

static sn_bytes base64_decode(sn_gltf_reader *reader, const cJSON *uri, const char *text) {
    char wrong = 0;
    const sn_bytes bytes = sn_decode_base64(reader->scratch, text, &wrong);
    if (wrong) {
        sn_gltf_fail(reader, SINEW_ERROR_SYNTAX, uri, "the data is not valid base64: it has a '%c'", wrong);
    }
    return bytes;
}

static bool has_word_at(const char *text, const char *word) {
    char start[16] = "";
    for (size_t i = 0; word[i] && text[i]; i++) {
        start[i] = text[i];
    }
    return sn_same_word(start, word);
}

static sn_bytes read_data_uri(sn_gltf_reader *reader, const cJSON *uri) {
    const char *comma = strchr(uri->valuestring, ',');
    if (!comma) {
        sn_gltf_fail(reader, SINEW_ERROR_SYNTAX, uri, "a data URI needs a comma before its data");
    }
    if (comma - uri->valuestring < 7 || !has_word_at(comma - 7, ";base64")) {
        return percent_decode(reader->scratch, comma + 1);
    }
    bool escaped = strchr(comma, '%');
    return base64_decode(reader, uri,
                         escaped ? (const char *)percent_decode(reader->scratch, comma + 1).data : comma + 1);
}

/* One letter before a colon is a Windows drive. Two slashes in front name a host. */
static bool is_remote(const char *uri) {
    size_t scheme = strspn(uri, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-.");
    return (scheme > 1 && uri[scheme] == ':' && uri[scheme + 1] == '/') || strspn(uri, "/\\") > 1;
}

typedef struct file_request {
    sn_gltf_reader *reader;
    const char *name;
    sn_bytes bytes;
} file_request;

static void read_file_once(void *context) {
    file_request *request = context;
    sn_gltf_reader *reader = request->reader;
    const char *path = sn_path_beside(reader->scratch, reader->path, request->name);
    const char *key = sn_path_key(reader->scratch, NULL, path);
    int32_t known = sn_names_find(&reader->file_paths, key);
    if (known != SINEW_NONE) {
        request->bytes = reader->files[known];
        return;
    }
    request->bytes = sn_read_named_file(reader->scratch, path, SN_MAX_MODEL_BYTES, NULL);
    reader->input_bytes += request->bytes.size;
    *SN_PUSH(reader->scratch, reader->files, reader->file_count) = request->bytes;
    sn_names_add(&reader->file_paths, reader->scratch, key, reader->file_count - 1);
}

/* As a browser does, it drops blanks at the ends, and tabs and line ends anywhere. */
static const char *tidied(sn_arena *arena, const char *uri) {
    char *out = SN_NEW(arena, char, strlen(uri) + 1);
    size_t size = 0;
    for (const char *at = uri; *at; at++) {
        if (!strchr("\t\r\n", *at) && (size > 0 || (uint8_t)*at > ' ')) {
            out[size++] = *at;
        }
    }
    while (size > 0 && (uint8_t)out[size - 1] <= ' ') {
        out[--size] = '\0';
    }
    return out;
}

static sn_bytes read_file_uri(sn_gltf_reader *reader, const cJSON *uri) {
    sn_bytes decoded = percent_decode(reader->scratch, tidied(reader->scratch, uri->valuestring));
    const char *name = (const char *)decoded.data;
    if (is_remote(name)) {
        sn_gltf_fail(
            reader, SINEW_ERROR_UNSUPPORTED, uri,
            "\"%.200s\" is an address, and nothing is fetched; put the file beside the model and give "
            "its name",
            uri->valuestring);
    }
    if (decoded.size == 0 || strlen(name) != decoded.size) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, uri, "\"%.200s\" is not a file's name", uri->valuestring);
    }
    file_request request = {reader, name, {0}};
    if (sn_gltf_attempt(reader, read_file_once, &request)) {
        return request.bytes;
    }
    /* Some exporters do not escape the name of a file that has a `%` in it. */
    request.name = uri->valuestring;
    if (strcmp(name, request.name) != 0 && sn_gltf_attempt(reader, read_file_once, &request)) {
        return request.bytes;
    }
    /* Places cost a pass over the text, so one is only made now, to say why the file cannot be read. */
    return sn_read_named_file(reader->scratch, sn_path_beside(reader->scratch, reader->path, name),
                              SN_MAX_MODEL_BYTES, sn_json_place(&reader->json, uri));
}

sn_bytes sn_gltf_uri(sn_gltf_reader *reader, const cJSON *uri) {
    return has_word_at(sn_gltf_string(reader, uri, ""), "data:") ? read_data_uri(reader, uri)
                                                                 : read_file_uri(reader, uri);
}

static void check_content(sn_gltf_reader *reader, const cJSON *uri, sn_bytes bytes, uint32_t length) {
    sn_gltf_spend(reader, uri, bytes.size / sizeof(float));
    const sn_stranger *stranger = sn_stranger_of(bytes);
    if (stranger && (stranger->kind == SN_STAND_IN || bytes.size < length)) {
        sn_gltf_fail(reader, SINEW_ERROR_SYNTAX, uri, "this names %s", stranger->what);
    }
    const char *damage = sn_line_end_damage(bytes, length);
    if (damage) {
        sn_gltf_fail(reader, SINEW_ERROR_SYNTAX, uri, "%s", damage);
    }
}

static sn_bytes read_buffer(sn_gltf_reader *reader, int32_t index) {
    const cJSON *buffer = reader->buffers.items[index];
    const cJSON *uri = sn_gltf_member(reader, buffer, "uri");
    if (!uri && (index > 0 || !reader->binary_chunk.data)) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, buffer, "the buffer has no \"uri\" and no binary chunk");
    }
    uint32_t length = sn_gltf_whole(reader, sn_gltf_required(reader, buffer, "byteLength"), 0);
    sn_bytes bytes = uri ? sn_gltf_uri(reader, uri) : reader->binary_chunk;
    if (uri) {
        check_content(reader, uri, bytes, length);
    }
    if (bytes.size < length) {
        sn_gltf_fail(reader, SINEW_ERROR_SYNTAX, uri ? uri : buffer,
                     "the data is cut short: it has %" PRIu64 " bytes, but \"byteLength\" is %" PRIu32,
                     (uint64_t)bytes.size, length);
    }
    return (sn_bytes){bytes.data, length};
}

sn_bytes sn_gltf_buffer_range(sn_gltf_reader *reader, const cJSON *object) {
    int32_t index = sn_gltf_index(reader, sn_gltf_required(reader, object, "buffer"), &reader->buffers);
    uint64_t offset = sn_gltf_whole(reader, sn_gltf_member(reader, object, "byteOffset"), 0);
    uint32_t length = sn_gltf_whole(reader, sn_gltf_required(reader, object, "byteLength"), 0);
    sn_gltf_data *buffer = &reader->buffer_data[index];
    if (!buffer->ready) {
        *buffer = (sn_gltf_data){.ready = true, .bytes = read_buffer(reader, index)};
    }
    if (offset + length > buffer->bytes.size) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, object,
                     "the data ends at byte %" PRIu64 ", but buffer %" PRId32 " has only %" PRIu64,
                     offset + length, index, (uint64_t)buffer->bytes.size);
    }
    return (sn_bytes){buffer->bytes.data ? buffer->bytes.data + offset : NULL, length};
}

static sn_bytes read_view(sn_gltf_reader *reader, const cJSON *view) {
    const cJSON *compressed = sn_gltf_extension(reader, view, "KHR_meshopt_compression");
    if (!compressed) {
        compressed = sn_gltf_extension(reader, view, "EXT_meshopt_compression");
    }
    /* A file that does not require the extension has the same data uncompressed too. */
    return compressed && sn_gltf_has_meshopt() ? sn_gltf_decompress(reader, compressed)
                                               : sn_gltf_buffer_range(reader, view);
}

const sn_gltf_data *sn_gltf_view(sn_gltf_reader *reader, const cJSON *index) {
    int32_t number = sn_gltf_index(reader, index, &reader->views);
    sn_gltf_data *data = &reader->view_data[number];
    if (!data->ready) {
        const cJSON *view = reader->views.items[number];
        data->stride = sn_gltf_whole(reader, sn_gltf_member(reader, view, "byteStride"), 0);
        data->bytes = read_view(reader, view);
        data->ready = true;
    }
    return data;
}
