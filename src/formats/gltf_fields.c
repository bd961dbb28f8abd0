/* Typed access to the JSON of a glTF file, and the ways to refuse one. */
#include <inttypes.h>
#include <string.h>

#include "formats/gltf_reader.h"

/* Real files make less than one value per byte, or some dozens where many primitives share their vertices. */
enum { FREE_VALUES = 1 << 25, VALUES_PER_BYTE = 64 };

void sn_gltf_fail(sn_gltf_reader *reader, sinew_status status, const cJSON *at, const char *format, ...) {
    const sn_place whole_file = {.file = reader->path};
    const sn_place *place = at ? sn_json_place(&reader->json, at) : &whole_file;
    va_list list;
    va_start(list, format);
    sn_report_list(reader->load, status, place, format, list);
    va_end(list);
    sn_give_up(reader->load);
}

void sn_gltf_check_limit(sn_gltf_reader *reader, const cJSON *at, uint64_t count, uint64_t limit,
                         const char *what) {
    if (count > limit) {
        sn_check_limit(reader->load, sn_json_place(&reader->json, at), count, limit, what);
    }
}

void sn_gltf_spend(sn_gltf_reader *reader, const cJSON *at, uint64_t values) {
    uint64_t limit = FREE_VALUES + VALUES_PER_BYTE * reader->input_bytes;
    if (values > limit - reader->work_done) {
        sn_gltf_fail(reader, SINEW_ERROR_LIMIT, at,
                     "the model unpacks to more than the limit of %" PRIu64 " values for its %" PRIu64
                     " bytes",
                     limit, reader->input_bytes);
    }
    reader->work_done += values;
}

bool sn_gltf_attempt(sn_gltf_reader *reader, void (*step)(void *context), void *context) {
    sn_load *load = reader->load;
    const sn_load before = *load;
    sinew_error error = {.status = SINEW_OK};
    load->options.report = NULL;
    load->held = NULL;
    load->first_error = &error;
    load->error_count = 0;
    load->way_out = NULL;
    bool done = sn_try(load, step, context);
    load->options.report = before.options.report;
    load->held = before.held;
    load->first_error = before.first_error;
    load->error_count = before.error_count;
    load->way_out = before.way_out;
    reader->setback = error;
    if (load->out_of_memory) {
        sn_gltf_fail(reader, error.status, NULL, "%s",
                     error.status == SINEW_ERROR_LIMIT ? "loading needs more memory than the limit"
                                                       : "out of memory");
    }
    return done;
}

const char *sn_gltf_last_cause(const sn_gltf_reader *reader) {
    static const char mark[] = ": error: ";
    const char *found = strstr(reader->setback.message, mark);
    return found ? found + strlen(mark) : reader->setback.message;
}

static const cJSON *expect(sn_gltf_reader *reader, const cJSON *item, int type, const char *kind) {
    if (item && item->type != type) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, item, "expected %s, not %s", kind, sn_json_describe(item));
    }
    return item;
}

const cJSON *sn_gltf_member(sn_gltf_reader *reader, const cJSON *object, const char *key) {
    if (!expect(reader, object, cJSON_Object, "an object")) {
        return NULL;
    }
    /* Of keys that are the same, glTF takes the last. */
    const cJSON *member = NULL;
    uint64_t passed = 0;
    for (const cJSON *each = object->child; each; each = each->next, passed++) {
        member = each->string[0] == key[0] && strcmp(each->string, key) == 0 ? each : member;
    }
    sn_gltf_spend(reader, object, passed);
    return member && member->type != cJSON_NULL ? member : NULL;
}

const cJSON *sn_gltf_object(sn_gltf_reader *reader, const cJSON *object, const char *key) {
    return expect(reader, sn_gltf_member(reader, object, key), cJSON_Object, "an object");
}

const cJSON *sn_gltf_array(sn_gltf_reader *reader, const cJSON *object, const char *key) {
    return expect(reader, sn_gltf_member(reader, object, key), cJSON_Array, "an array");
}

const cJSON *sn_gltf_extension(sn_gltf_reader *reader, const cJSON *object, const char *name) {
    const cJSON *extensions = sn_gltf_member(reader, object, "extensions");
    /* Some exporters write an empty array for none. */
    return cJSON_IsObject(extensions) ? sn_gltf_object(reader, extensions, name) : NULL;
}

const char *sn_gltf_name(sn_arena *arena, const cJSON *item) {
    return item && cJSON_IsString(item) && item->valuestring[0] ? sn_copy_text(arena, item->valuestring)
                                                                : NULL;
}

const cJSON *sn_gltf_required(sn_gltf_reader *reader, const cJSON *object, const char *key) {
    const cJSON *member = sn_gltf_member(reader, object, key);
    if (!member) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, object, "\"%s\" is missing", key);
    }
    return member;
}

sn_gltf_list sn_gltf_list_of(sn_gltf_reader *reader, const cJSON *object, const char *key, const char *noun) {
    const cJSON *array = sn_gltf_array(reader, object, key);
    sn_gltf_list list = {noun, 0, SN_NEW(reader->scratch, const cJSON *, cJSON_GetArraySize(array))};
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, array) {
        list.items[list.count++] = expect(reader, item, cJSON_Object, "an object");
    }
    return list;
}

const char *sn_gltf_string(sn_gltf_reader *reader, const cJSON *item, const char *absent) {
    return expect(reader, item, cJSON_String, "a string") ? item->valuestring : absent;
}

uint32_t sn_gltf_whole(sn_gltf_reader *reader, const cJSON *item, uint32_t absent) {
    if (!expect(reader, item, cJSON_Number, "a whole number")) {
        return absent;
    }
    double number = item->valuedouble;
    if (number > UINT32_MAX) {
        sn_gltf_fail(reader, SINEW_ERROR_LIMIT, item, "the number is past the limit of %" PRIu32, UINT32_MAX);
    }
    if (!(number >= 0) || number != (uint32_t)number) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, item, "expected a whole number, 0 or more");
    }
    return (uint32_t)number;
}

float sn_gltf_float(sn_gltf_reader *reader, const cJSON *item, float absent) {
    double number = absent;
    if (item && !sn_json_number(&reader->json, item, &number)) {
        sn_give_up(reader->load);
    }
    return (float)number;
}

int32_t sn_gltf_index(sn_gltf_reader *reader, const cJSON *item, const sn_gltf_list *list) {
    if (!item) {
        return SINEW_NONE;
    }
    uint32_t index = sn_gltf_whole(reader, item, 0);
    if (index >= (uint32_t)list->count) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, item, "there is no %s %" PRIu32 ": the list has %" PRId32,
                     list->noun, index, list->count);
    }
    return (int32_t)index;
}

void sn_gltf_vector(sn_gltf_reader *reader, const cJSON *item, int count, float *out) {
    if (!expect(reader, item, cJSON_Array, "an array of numbers")) {
        return;
    }
    if (cJSON_GetArraySize(item) != count) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, item, "expected %d numbers, not %d%s", count,
                     cJSON_GetArraySize(item),
                     cJSON_GetArraySize(item) > count ? sn_json_comma_hint(&reader->json, item) : "");
    }
    for (const cJSON *number = item->child; number; number = number->next) {
        *out++ = sn_gltf_float(reader, number, 0);
    }
}
