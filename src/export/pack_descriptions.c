/* An animator's JSON as a pack holds it: without comments, and with numbers of sections for paths. */
#include <stdio.h>

#include "animator/keys.h"
#include "export/pack_writer.h"
#include "export/quote.h"
#include "formats/json.h"

typedef struct description_writer {
    sn_pack_writer *out;
    const sn_sources *sources;
    sn_set_list sets;
    const sn_json *json;
    const sn_value *file;
    sn_clip_set model_clips;
    const sn_clip_set *libraries;
    int32_t next_library;
} description_writer;

static void put_text(const description_writer *job, const char *text) {
    sn_put_array(job->out, text, strlen(text), 1);
}

/* With digits enough to read back the same. */
static void put_number(const description_writer *job, double number) {
    char text[32];
    double read = 0;
    (void)snprintf(text, sizeof text, "%.15g", number);
    if (!sn_parse_number(text, &read) || read != number) {
        (void)snprintf(text, sizeof text, "%.17g", number);
    }
    put_text(job, text);
}

static int32_t set_number(description_writer *job, sn_clip_set set) {
    sn_set_list *sets = &job->sets;
    for (int32_t i = 0; i < sets->count; i++) {
        if (sets->items[i].count == set.count && (set.count == 0 || sets->items[i].items == set.items)) {
            return i;
        }
    }
    *SN_PUSH(job->out->arena, sets->items, sets->count) = set;
    return sets->count - 1;
}

static int32_t section_for(description_writer *job, const sn_value *path) {
    if (path->key->kind == SN_KIND_FILE) {
        const bool is_model = path == &job->file->items[SN_FILE_MODEL];
        return set_number(job, is_model ? job->model_clips : job->libraries[job->next_library++]);
    }
    int32_t number = 1;
    for (const sn_inner_file *file = job->sources->inner_files; file != path->file; file = file->next) {
        number++;
    }
    return number;
}

static bool has_fixed_keys(const sn_value *value) {
    return value && (value->key->kind == SN_KIND_OBJECT || value->key->kind == SN_KIND_RULE);
}

/* What was read from a child of `value`'s JSON, or NULL. */
static const sn_value *value_of_child(const sn_value *value, const cJSON *child, int32_t index) {
    if (!has_fixed_keys(value)) {
        return value && index < value->count ? &value->items[index] : NULL;
    }
    for (int32_t i = 0; i < value->count; i++) {
        if (sn_same_word(value->items[i].key->name, child->string)) {
            return &value->items[i];
        }
    }
    return NULL;
}

static void put_item(description_writer *job, const cJSON *item, const sn_value *value);

static void put_children(description_writer *job, const cJSON *item, const sn_value *value) {
    const bool is_object = cJSON_IsObject(item);
    const char *separator = "";
    int32_t index = 0;
    put_text(job, is_object ? "{" : "[");
    for (const cJSON *child = item->child; child; child = child->next) {
        const sn_value *read = value_of_child(value, child, index++);
        if (!read && has_fixed_keys(value) && sn_json_is_users_key(child->string)) {
            continue;
        }
        put_text(job, separator);
        separator = ",";
        if (is_object) {
            put_text(job, sn_quoted(job->out->arena, child->string));
            put_text(job, ":");
        }
        put_item(job, child, read);
    }
    put_text(job, is_object ? "}" : "]");
}

static void put_item(description_writer *job, const cJSON *item, const sn_value *value) {
    /* A list may be written as its one item, and an object as its first member. */
    const sn_place *place = sn_json_place(job->json, item);
    while (value && value->count > 0 && value->items->given && value->items->place == place) {
        value = value->items;
    }
    if (value && (value->key->kind == SN_KIND_FILE || value->key->kind == SN_KIND_ANIMATOR)) {
        put_text(job, sn_format(job->out->arena, "\"#%ld\"", (long)section_for(job, value)));
    } else if (cJSON_IsObject(item) || cJSON_IsArray(item)) {
        put_children(job, item, value);
    } else if (cJSON_IsString(item)) {
        put_text(job, sn_quoted(job->out->arena, item->valuestring));
    } else if (cJSON_IsNumber(item)) {
        put_number(job, item->valuedouble);
    } else {
        put_text(job, sn_json_describe(item));
    }
}

static void put_file(description_writer *job, const sn_value *file, sn_clip_set model_clips,
                     const sn_clip_set *libraries) {
    job->json = file->data;
    job->file = file;
    job->model_clips = model_clips;
    job->libraries = libraries;
    job->next_library = 0;
    const size_t section = sn_put_section(job->out, SN_ANIMATOR_SECTION);
    const size_t text = sn_put_length(job->out);
    put_item(job, job->json->root, file);
    sn_put_end(job->out, text);
    sn_put_end(job->out, section);
}

sn_set_list sn_put_descriptions(sn_pack_writer *out, const sn_sources *sources) {
    description_writer job = {.out = out, .sources = sources};
    set_number(&job, sources->model->clips);
    put_file(&job, sources->description, sources->model->clips, sources->libraries);
    for (const sn_inner_file *file = sources->inner_files; file; file = file->next) {
        put_file(&job, file->description, file->model_clips, file->libraries);
    }
    return job.sets;
}
