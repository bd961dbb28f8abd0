#include "formats/json.h"

#include "base/names.h"
#include "formats/json_source.h"
#include "formats/strangers.h"

/* cJSON allocates by itself, so the load is charged for its tree here. */
typedef struct held_tree {
    sn_load *load;
    cJSON *root;
    uint64_t bytes;
} held_tree;

static void free_tree(void *context) {
    held_tree *tree = context;
    cJSON_Delete(tree->root);
    tree->load->bytes_held -= tree->bytes;
}

static cJSON *build_tree(const sn_json_source *source) {
    sn_load *load = source->arena->load;
    held_tree *tree = SN_NEW(source->arena, held_tree, 1);
    tree->load = load;
    sn_arena_defer(source->arena, free_tree, tree);

    uint64_t bytes = (uint64_t)source->mark_count * sizeof(cJSON) + source->string_bytes;
    sn_check_memory(load, bytes);
    tree->bytes = bytes;
    load->bytes_held += bytes;

    /* The text has passed the scan, so only memory can fail. */
    tree->root = cJSON_ParseWithLength((const char *)source->text, source->size + 1);
    if (!tree->root) {
        sn_fail_out_of_memory(load);
    }
    return tree->root;
}

/* Ties an item and those in it to their marks. Returns the number of the next mark. */
static int32_t tie_to_marks(const sn_json_source *source, cJSON *item, int32_t number) {
    sn_json_mark *mark = sn_json_mark_at(source, number);
    item->valuedouble = mark->number;
    item->valueint = number++;
    mark->key = item->string;
    for (cJSON *child = item->child; child; child = child->next) {
        number = tie_to_marks(source, child, number);
    }
    return number;
}

sn_json sn_json_parse_as(sn_arena *arena, sn_bytes text, const char *path, const sn_json_dialect *dialect) {
    const bool is_exported = dialect->is_exported;
    sn_refuse_stranger(arena->load, text,
                       &(sn_place){.file = path, .line = !is_exported, .column = !is_exported});
    sn_json_source *source = SN_NEW(arena, sn_json_source, 1);
    source->arena = arena;
    source->path = sn_copy_text(arena, path);
    source->dialect = *dialect;
    sn_json_decode(source, text);
    const size_t recoded = is_exported && !source->was_utf16 ? sn_json_recode(source) : source->size;
    sn_check_limit(arena->load, &(sn_place){.file = path}, source->size, INT32_MAX - 1, "bytes of JSON");
    sn_json_scan(source);
    cJSON *root = build_tree(source);
    tie_to_marks(source, root, 0);
    if (recoded < source->size) {
        const sn_json_position at = sn_json_position_at(source, recoded);
        sn_report(arena->load, SINEW_WARNING, &(sn_place){.file = path, .line = at.line, .column = at.column},
                  "the text is not UTF-8 here, so it is read as Windows-1252");
    }
    return (sn_json){arena->load, root, source};
}

sn_json sn_json_parse(sn_arena *arena, sn_bytes text, const char *path) {
    return sn_json_parse_as(arena, text, path, &(sn_json_dialect){.is_exported = false});
}

static const sn_place *value_place(sn_json_source *source, int32_t number);

static const sn_place *make_place(sn_json_source *source, const sn_json_mark *mark, uint32_t offset) {
    const sn_place *parent = mark->parent == SINEW_NONE ? NULL : value_place(source, mark->parent);
    sn_json_position position = sn_json_position_at(source, offset);
    sn_place *place = SN_NEW(source->arena, sn_place, 1);
    *place = (sn_place){source->path, position.line, position.column, parent, mark->key, mark->index};
    return place;
}

static const sn_place *value_place(sn_json_source *source, int32_t number) {
    if (!source->places) {
        source->places = SN_NEW(source->arena, const sn_place *, source->mark_count);
    }
    if (!source->places[number]) {
        const sn_json_mark *mark = sn_json_mark_at(source, number);
        source->places[number] = make_place(source, mark, mark->offset);
    }
    return source->places[number];
}

const sn_place *sn_json_place(const sn_json *json, const cJSON *item) {
    return value_place(json->source, item->valueint);
}

const sn_place *sn_json_key_place(const sn_json *json, const cJSON *member) {
    const sn_json_mark *mark = sn_json_mark_at(json->source, member->valueint);
    return make_place(json->source, mark, mark->key_offset);
}

bool sn_json_is_users_key(const char *key) {
    return sn_same_word(key, "comment") || sn_same_word(key, "extras") || sn_same_word(key, "$schema");
}

const char *sn_json_describe(const cJSON *item) {
    if (cJSON_IsNumber(item)) {
        return "a number";
    }
    if (cJSON_IsString(item)) {
        return "a string";
    }
    if (cJSON_IsArray(item)) {
        return "an array";
    }
    if (cJSON_IsObject(item)) {
        return "an object";
    }
    if (cJSON_IsBool(item)) {
        return cJSON_IsTrue(item) ? "true" : "false";
    }
    return "null";
}
