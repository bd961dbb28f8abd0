#include "formats/animator_read.h"

#include <inttypes.h>
#include <string.h>

#include "animator/keys.h"
#include "animator/rule.h"
#include "base/limits.h"
#include "base/names.h"
#include "custom/custom.h"
#include "formats/animator_values.h"
#include "formats/gltf.h"
#include "formats/strangers.h"

typedef struct reader {
    const sn_json *json;
    sn_load *load;
    sn_arena *arena;
    const sn_rule_type *const *types;
    uint64_t rule_count, link_count;
    uint64_t nesting;
} reader;

static void read_value(reader *in, const cJSON *item, const sn_key *key, sn_value *value);

static const char *article(const char *noun) {
    return strchr("aeiou", noun[0]) ? "an" : "a";
}

static sn_value absent_value(const sn_key *key, const sn_place *place) {
    sn_value value = {.key = key, .place = place, .index = key->words && !key->otherwise ? 0 : SINEW_NONE};
    memcpy(value.numbers, key->defaults, sizeof value.numbers);
    return value;
}

static void make_items(const reader *in, int32_t count, sn_value *value) {
    value->items = SN_NEW(in->arena, sn_value, count);
    value->count = count;
}

/* ---- Objects with fixed keys */

static void report_repeat(const reader *in, const cJSON *member, const sn_place *first) {
    sn_report(in->load, SINEW_ERROR_VALUE, sn_json_key_place(in->json, member),
              "\"%.200s\" is repeated; the first is on line %" PRId32, member->string, first->line);
}

static sn_value *find_member(const sn_value *object, const char *name) {
    for (int32_t i = 0; i < object->count; i++) {
        if (sn_same_word(object->items[i].key->name, name)) {
            return &object->items[i];
        }
    }
    return NULL;
}

/* The key that was probably meant counts as broken, so that its absence is no second error. */
static void report_unknown_key(const reader *in, const cJSON *member, const sn_value *object) {
    sn_suggestion suggestion = {.load = in->load, .wrong = member->string};
    const char *all = "";
    for (int32_t i = 0; i < object->count; i++) {
        sn_suggest(&suggestion, object->items[i].key->name);
        all = sn_format(in->arena, "%s%s%s", all, i == 0 ? "; it takes " : ", ", object->items[i].key->name);
    }
    sn_suggest(&suggestion, "comment");
    const char *what = object->type ? sn_format(in->arena, "%s rule", object->type->name) : object->key->name;
    sn_report(in->load, SINEW_ERROR_VALUE, sn_json_key_place(in->json, member),
              "%s %s has no key \"%.200s\"%s", article(what), what, member->string,
              suggestion.nearest ? sn_suggestion_text(&suggestion) : all);
    sn_value *meant = suggestion.nearest ? find_member(object, suggestion.nearest) : NULL;
    if (meant && !meant->given) {
        meant->broken = true;
    }
}

static void start_object(const reader *in, sn_keys first, sn_keys second, sn_value *object) {
    make_items(in, first.count + second.count, object);
    for (int32_t i = 0; i < object->count; i++) {
        const sn_key *key = i < first.count ? &first.items[i] : &second.items[i - first.count];
        object->items[i] = absent_value(key, object->place);
    }
}

static void read_members(reader *in, const cJSON *item, const sn_value *object) {
    for (const cJSON *member = item->child; member; member = member->next) {
        sn_value *value = find_member(object, member->string);
        if (value && value->given) {
            report_repeat(in, member, value->place);
        } else if (value) {
            read_value(in, member, value->key, value);
        } else if (!sn_json_is_users_key(member->string) &&
                   !(object->type && sn_same_word(member->string, "type"))) {
            report_unknown_key(in, member, object);
        }
    }
    for (sn_value *value = object->items; value < object->items + object->count; value++) {
        if (value->key->required && !value->given && !value->broken) {
            sn_report(in->load, SINEW_ERROR_VALUE, object->place, "\"%s\" is missing", value->key->name);
            value->broken = true;
        }
    }
}

static void read_object(reader *in, const cJSON *item, sn_value *object) {
    if (object->key == &sn_link_key) {
        sn_check_limit(in->load, object->place, ++in->link_count, SN_MAX_LINKS, "links");
    }
    start_object(in, object->key->members, (sn_keys){0}, object);
    if (cJSON_IsObject(item)) {
        read_members(in, item, object);
    } else if (object->key->shorthand && (cJSON_IsString(item) || !sn_has_path_shorthand(object->key))) {
        read_value(in, item, object->items[0].key, &object->items[0]);
    } else {
        sn_report_expected(in->json, item, "an object");
    }
}

/* ---- Rules */

static const sn_rule_type *find_rule_type(const reader *in, const cJSON *type) {
    if (!cJSON_IsString(type)) {
        sn_report_expected(in->json, type, "a rule's type in quotes");
        return NULL;
    }
    for (const sn_rule_type *const *known = in->types; *known; known++) {
        if (sn_same_word((*known)->name, type->valuestring)) {
            return *known;
        }
    }
    sn_suggestion suggestion = {.load = in->load, .wrong = type->valuestring};
    const char *all = "";
    for (const sn_rule_type *const *known = in->types; *known; known++) {
        sn_suggest(&suggestion, (*known)->name);
        all = sn_format(in->arena, "%s%s%s", all, *all ? ", " : "; there are ", (*known)->name);
    }
    sn_report(in->load, SINEW_ERROR_VALUE, sn_json_place(in->json, type),
              "there is no rule type \"%.200s\"%s", type->valuestring,
              suggestion.nearest ? sn_suggestion_text(&suggestion) : all);
    return NULL;
}

static const cJSON *find_type_member(const reader *in, const cJSON *item, const sn_place *place) {
    const cJSON *type = NULL;
    for (const cJSON *member = item->child; member; member = member->next) {
        if (sn_same_word(member->string, "type") && type) {
            report_repeat(in, member, sn_json_place(in->json, type));
        } else if (sn_same_word(member->string, "type")) {
            type = member;
        }
    }
    for (const cJSON *member = item->child; member && !type; member = member->next) {
        sn_suggestion suggestion = {.load = in->load, .wrong = member->string};
        sn_suggest(&suggestion, "type");
        if (suggestion.nearest && !sn_same_word(member->string, "time")) {
            sn_report(in->load, SINEW_ERROR_VALUE, sn_json_key_place(in->json, member),
                      "a rule has no key \"%.200s\"%s", member->string, sn_suggestion_text(&suggestion));
            return NULL;
        }
    }
    if (!type) {
        sn_report(in->load, SINEW_ERROR_VALUE, place, "\"type\" is missing");
    }
    return type;
}

static void read_rule(reader *in, const cJSON *item, sn_value *rule) {
    sn_check_limit(in->load, rule->place, ++in->rule_count, SN_MAX_RULES, "rules");
    if (!cJSON_IsObject(item)) {
        sn_report_expected(in->json, item, "a rule, which is an object");
        return;
    }
    const cJSON *type = find_type_member(in, item, rule->place);
    rule->type = type ? find_rule_type(in, type) : NULL;
    if (rule->type) {
        sn_check_limit(in->load, rule->place, ++in->nesting, SN_MAX_NESTING, "levels of nesting");
        start_object(in, sn_rule_key.members, rule->type->keys, rule);
        read_members(in, item, rule);
        in->nesting--;
    }
}

/* ---- Lists and maps */

static void make_items_for(const reader *in, const cJSON *item, sn_value *value) {
    const int32_t count = cJSON_GetArraySize(item);
    if (value->key->most > 0) {
        sn_check_limit(in->load, value->place, (uint64_t)count, value->key->most, value->key->name);
    }
    make_items(in, count, value);
}

static void read_list(reader *in, const cJSON *item, sn_value *list) {
    const sn_key *key = list->key->item;
    if (cJSON_IsArray(item)) {
        make_items_for(in, item, list);
        sn_value *value = list->items;
        for (const cJSON *child = item->child; child; child = child->next) {
            read_value(in, child, key, value++);
        }
    } else if (list->key->words) {
        sn_read_plain_value(in->json, item, list, in->arena);
    } else if ((cJSON_IsString(item) && sn_needs_no_brackets(key)) ||
               (cJSON_IsObject(item) && sn_has_path_shorthand(key))) {
        make_items(in, 1, list);
        read_value(in, item, key, list->items);
    } else {
        sn_report_expected(in->json, item, "an array");
    }
}

typedef void value_reader(reader *in, const cJSON *item, const sn_key *key, sn_value *value);

/* A repeated name is left out. */
static void read_named(reader *in, const cJSON *item, value_reader *read_one, const sn_key *key,
                       sn_value *map) {
    sn_names seen = {0};
    make_items_for(in, item, map);
    map->count = 0;
    for (const cJSON *member = item->child; member; member = member->next) {
        if (sn_names_add(&seen, in->arena, member->string, map->count)) {
            sn_value *value = &map->items[map->count++];
            read_one(in, member, key, value);
            value->name = member->string;
            value->name_place = sn_json_key_place(in->json, member);
        } else {
            report_repeat(in, member, map->items[sn_names_find(&seen, member->string)].place);
        }
    }
}

static void read_map(reader *in, const cJSON *item, sn_value *map) {
    const char *word = cJSON_IsString(item) ? item->valuestring : "";
    if (map->key->or_boolean) {
        map->numbers[0] = !cJSON_IsFalse(item) && !sn_same_word(word, "false");
        if (!sn_flag(map) || cJSON_IsTrue(item) || sn_same_word(word, "true")) {
            return;
        }
    }
    if (!cJSON_IsObject(item)) {
        sn_report_expected(in->json, item,
                           map->key->or_boolean ? "true, false or an object"
                                                : "an object, with a name for each member");
        return;
    }
    read_named(in, item, read_value, map->key->item, map);
}

/* ---- Selections of bones, and targets */

static sn_value given_value(const reader *in, const cJSON *item, const sn_key *key) {
    sn_value value = absent_value(key, sn_json_place(in->json, item));
    value.given = true;
    return value;
}

static void read_bone_number(reader *in, const cJSON *item, const sn_key *key, sn_value *entry) {
    *entry = given_value(in, item, key);
    sn_read_bounded_number(in->json, item, entry);
}

static void read_bones(reader *in, const cJSON *item, sn_value *bones) {
    if (cJSON_IsString(item)) {
        bones->text = item->valuestring;
    } else if (cJSON_IsObject(item)) {
        read_named(in, item, read_bone_number, bones->key, bones);
    } else if (cJSON_IsArray(item)) {
        bones->items = SN_NEW(in->arena, sn_value, cJSON_GetArraySize(item));
        for (const cJSON *child = item->child; child; child = child->next) {
            if (!cJSON_IsString(child)) {
                sn_report_expected(in->json, child, "a bone's name in quotes");
                continue;
            }
            sn_value *entry = &bones->items[bones->count++];
            *entry = given_value(in, child, bones->key);
            entry->name = child->valuestring;
            entry->name_place = entry->place;
            entry->numbers[0] = 1;
        }
    } else {
        sn_report_expected(in->json, item, "a mask's name, an array of bones or an object of weights");
    }
}

static void read_factor(reader *in, const cJSON *item, const sn_key *key, sn_value *factor) {
    *factor = given_value(in, item, key);
    if (cJSON_IsObject(item)) {
        read_value(in, item, &sn_link_key, factor);
    } else if (cJSON_IsString(item)) {
        factor->text = item->valuestring;
    } else if (cJSON_IsNumber(item)) {
        sn_json_number(in->json, item, factor->numbers);
    } else {
        sn_report_expected(in->json, item, "a number, a link, or the name of a link or a controller");
    }
    factor->is_numeral = factor->text && sn_parse_number(factor->text, factor->numbers);
}

static void read_target(reader *in, const cJSON *item, sn_value *target) {
    const bool several = cJSON_IsArray(item);
    make_items(in, several ? cJSON_GetArraySize(item) : 1, target);
    if (several) {
        sn_json_doubt_commas(in->json, item, true); /* nobody multiplies two whole numbers here */
    }
    const cJSON *factor = several ? item->child : item;
    for (int32_t i = 0; i < target->count; i++, factor = factor->next) {
        read_factor(in, factor, target->key, &target->items[i]);
    }
}

static void read_value(reader *in, const cJSON *item, const sn_key *key, sn_value *value) {
    const int32_t errors_before = in->load->error_count;
    *value = given_value(in, item, key);
    switch (key->kind) {
    case SN_KIND_FRACTION:
    case SN_KIND_QUANTITY:
        read_target(in, item, value);
        break;
    case SN_KIND_BONES:
        read_bones(in, item, value);
        break;
    case SN_KIND_OBJECT:
        read_object(in, item, value);
        break;
    case SN_KIND_LIST:
        read_list(in, item, value);
        break;
    case SN_KIND_MAP:
        read_map(in, item, value);
        break;
    case SN_KIND_RULE:
        read_rule(in, item, value);
        break;
    default:
        sn_read_plain_value(in->json, item, value, in->arena);
        break;
    }
    value->broken = in->load->error_count > errors_before;
}

/* A newer file would otherwise drown the one message that matters in unknown keys. */
static void refuse_newer_version(const sn_json *json) {
    for (const cJSON *member = json->root->child; member; member = member->next) {
        double version = cJSON_IsNumber(member) ? member->valuedouble : 0;
        if (cJSON_IsString(member) && !sn_parse_number(member->valuestring, &version)) {
            continue;
        }
        if (sn_same_word(member->string, "version") && version >= SN_FILE_VERSION + 1) {
            sn_fail(json->load, SINEW_ERROR_UNSUPPORTED, sn_json_place(json, member),
                    "version %.0f is newer than this sinew, which reads up to version %d", version,
                    SN_FILE_VERSION);
        }
    }
}

static sn_value *read_file(const sn_json *json, sn_arena *arena) {
    if (!cJSON_IsObject(json->root)) {
        sn_report_expected(json, json->root, "an animator, which is an object");
        sn_give_up(json->load);
    }
    refuse_newer_version(json);
    if (cJSON_GetObjectItem(json->root, "steps") && !cJSON_GetObjectItem(json->root, "rules")) {
        sn_fail(json->load, SINEW_ERROR_VALUE, sn_json_place(json, json->root),
                "this is a script, not an animator; give it to the command as --script");
    }
    sn_value *file = SN_NEW(arena, sn_value, 1);
    read_value(
        &(reader){.json = json, .load = json->load, .arena = arena, .types = sn_rule_types_of(json->load)},
        json->root, &sn_file_key, file);
    file->data = SN_COPY(arena, sn_json, json, 1);
    return file;
}

sn_value *sn_animator_parse(sn_arena *arena, sn_bytes text, const char *path, const sn_place *named_at) {
    if (sn_is_gltf(text) && !sn_stranger_of(text)) {
        sn_fail(arena->load, SINEW_ERROR_VALUE, named_at,
                "this is a glTF model; an animator file names one as its \"model\"");
    }
    static const sn_json_dialect dialect = {.caps = {{"controllers", SN_MAX_CONTROLLERS, "controllers"},
                                                     {"links", SN_MAX_LINKS, "links"},
                                                     {"rules", SN_MAX_RULES, "rules"}}};
    const sn_json json = sn_json_parse_as(arena, text, path, &dialect);
    return read_file(&json, arena);
}
