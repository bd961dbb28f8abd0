/* JSON Schema, draft 7, which is the one that all editors know. It takes the plain spelling of a file, so
 * that an editor completes keys, and leaves to the loader whatever needs the model. */
#include "reference.h"

/* All that does not come from a table. */
/* clang-format off */
static const char frame[] = SN_JSON({
    "$schema": "http://json-schema.org/draft-07/schema#",
    "$comment": "Made from sinew's key tables by ./run generate.",
    "title": "A sinew animator",
    "allowComments": true,
    "allowTrailingCommas": true,
    "allOf": [{"$ref": "#/definitions/file"}],
    "definitions": {
        "pair": {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2},
        "vector": {"type": "array", "items": {"type": "number"}, "minItems": 3, "maxItems": 3},
        "rotation": {"type": "array", "items": {"type": "number"}, "minItems": 3, "maxItems": 4},
        "selection": {"type": ["string", "array", "object"], "items": {"type": "string"}},
        "factor": {"anyOf": [{"type": ["number", "string"]}, {"$ref": "#/definitions/link"}]},
        "target": {"anyOf": [{"$ref": "#/definitions/factor"},
                             {"type": "array", "items": {"$ref": "#/definitions/factor"}}]}}});
/* clang-format on */

static cJSON *schema_of(const sn_key *key);

static cJSON *parse(const char *json) {
    cJSON *value = cJSON_Parse(json);
    if (!value) {
        stop(json, "is not JSON");
    }
    return value;
}

static cJSON *object_with(const char *name, cJSON *member) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToObject(object, name, member);
    return object;
}

static cJSON *of_type(const char *type) {
    return object_with("type", cJSON_CreateString(type));
}

static cJSON *array_with(cJSON *item) {
    cJSON *array = cJSON_CreateArray();
    cJSON_AddItemToArray(array, item);
    return array;
}

static cJSON *either(cJSON *first, cJSON *second) {
    cJSON *choices = array_with(first);
    cJSON_AddItemToArray(choices, second);
    return object_with("anyOf", choices);
}

/* Draft 7 ignores whatever stands beside a $ref, hence the allOf. */
static cJSON *defined(const char *name) {
    char path[64];
    (void)snprintf(path, sizeof path, "#/definitions/%s", name);
    return object_with("allOf", array_with(object_with("$ref", cJSON_CreateString(path))));
}

static cJSON *number_schema(const sn_key *key) {
    cJSON *schema = of_type(key->kind == SN_KIND_WHOLE ? "integer" : "number");
    if (has_least(key)) {
        cJSON_AddNumberToObject(schema, "minimum", key->low);
    }
    if (has_most(key)) {
        cJSON_AddNumberToObject(schema, "maximum", key->high);
    }
    return schema;
}

static cJSON *word_schema(const sn_key *key) {
    int count = 0;
    while (key->words[count]) {
        count++;
    }
    return object_with("enum", cJSON_CreateStringArray(key->words, count));
}

static cJSON *selection_schema(const sn_key *key) {
    cJSON *schema = defined("selection");
    cJSON_AddItemToObject(schema, "additionalProperties", number_schema(key));
    return schema;
}

static void describe(const sn_key *key, cJSON *schema) {
    if (!key->help) {
        return;
    }
    char unit[128] = "";
    char otherwise[256] = "";
    char description[1024];
    if (key->unit) {
        (void)snprintf(unit, sizeof unit, " In %s.", key->unit);
    }
    if (key->otherwise) {
        (void)snprintf(otherwise, sizeof otherwise, " Default: %s.", key->otherwise);
    }
    if (snprintf(description, sizeof description, "%s%s%s", key->help, unit, otherwise) >=
        (int)sizeof description) {
        stop(key->name, "its help is too long");
    }
    cJSON_AddStringToObject(schema, "description", description);
}

static cJSON *described_schema_of(const sn_key *key) {
    cJSON *schema = schema_of(key);
    describe(key, schema);
    return schema;
}

/* An object with these keys, which may have others too. */
static cJSON *members_schema(sn_keys keys) {
    cJSON *schema = of_type("object");
    cJSON *properties = cJSON_AddObjectToObject(schema, "properties");
    cJSON *required = NULL;
    for (const sn_key *key = keys.items; key < keys.items + keys.count; key++) {
        cJSON *property = described_schema_of(key);
        cJSON *value = default_of(key);
        if (value) {
            cJSON_AddItemToObject(property, "default", value);
        }
        cJSON_AddItemToObject(properties, key->name, property);
        if (key->required) {
            required = required ? required : cJSON_AddArrayToObject(schema, "required");
            cJSON_AddItemToArray(required, cJSON_CreateString(key->name));
        }
    }
    return schema;
}

static cJSON *closed_members_schema(sn_keys keys) {
    cJSON *schema = members_schema(keys);
    cJSON_AddTrueToObject(cJSON_AddObjectToObject(schema, "patternProperties"),
                          "^(comment|extras|\\$schema)$");
    cJSON_AddFalseToObject(schema, "additionalProperties");
    return schema;
}

static cJSON *object_schema(const sn_key *key) {
    if (key == &sn_link_key) {
        return defined("link");
    }
    cJSON *schema = closed_members_schema(key->members);
    return key->shorthand ? either(schema_of(key->members.items), schema) : schema;
}

static cJSON *list_schema(const sn_key *key) {
    cJSON *schema = of_type("array");
    cJSON_AddItemToObject(schema, "items", described_schema_of(key->item));
    if (key->most > 0) {
        cJSON_AddNumberToObject(schema, "maxItems", key->most);
    }
    if (key->words) {
        return either(word_schema(key), schema);
    }
    return sn_needs_no_brackets(key->item) ? either(schema, schema_of(key->item)) : schema;
}

static cJSON *map_schema(const sn_key *key) {
    cJSON *schema = of_type("object");
    cJSON_AddItemToObject(schema, "additionalProperties", described_schema_of(key->item));
    if (key->most > 0) {
        cJSON_AddNumberToObject(schema, "maxProperties", key->most);
    }
    return key->or_boolean ? either(of_type("boolean"), schema) : schema;
}

/* No default case, so that the compiler asks for a new kind's. */
static cJSON *schema_of(const sn_key *key) {
    switch (key->kind) {
    case SN_KIND_BOOLEAN:
        return of_type("boolean");
    case SN_KIND_NUMBER:
    case SN_KIND_WHOLE:
        return number_schema(key);
    case SN_KIND_RANGE:
    case SN_KIND_POINT:
        return defined("pair");
    case SN_KIND_SPAN:
        return either(defined("pair"), of_type("number"));
    case SN_KIND_VECTOR:
    case SN_KIND_DIRECTION:
        return defined("vector");
    case SN_KIND_ROTATION:
        return defined("rotation");
    case SN_KIND_TEXT:
    case SN_KIND_FILE:
    case SN_KIND_ANIMATOR:
    case SN_KIND_BONE:
    case SN_KIND_MORPH:
    case SN_KIND_CLIP:
    case SN_KIND_CONTROLLER:
    case SN_KIND_FRAME:
        return of_type("string");
    case SN_KIND_WORD:
        return word_schema(key);
    case SN_KIND_ID:
        return either(of_type("string"), of_type("integer"));
    case SN_KIND_VECTOR_INPUT:
        return either(defined("vector"), key->or_downward ? parse(SN_JSON({"type" : [ "string", "number" ]}))
                                                          : of_type("string"));
    case SN_KIND_ROTATION_INPUT:
        return either(defined("rotation"), of_type("string"));
    case SN_KIND_CONNECTION:
        return either(defined("rotation"), parse(SN_JSON({"type" : [ "string", "number", "null" ]})));
    case SN_KIND_FRACTION:
    case SN_KIND_QUANTITY:
        return defined("target");
    case SN_KIND_BONES:
        return selection_schema(key);
    case SN_KIND_OBJECT:
        return object_schema(key);
    case SN_KIND_LIST:
        return list_schema(key);
    case SN_KIND_MAP:
        return map_schema(key);
    case SN_KIND_RULE:
        return defined("rule");
    }
    stop(key->name, "its kind is unknown");
}

/* If a rule is of this type, then it takes the type's keys and those of all rules, and no others. */
static cJSON *rule_type_schema(const sn_rule_type *type) {
    cJSON *condition =
        object_with("properties", object_with("type", object_with("const", cJSON_CreateString(type->name))));
    cJSON_AddItemToObject(condition, "required", array_with(cJSON_CreateString("type")));

    cJSON *keys = closed_members_schema(type->keys);
    cJSON *properties = cJSON_GetObjectItemCaseSensitive(keys, "properties");
    cJSON_AddTrueToObject(properties, "type");
    for (int32_t i = 0; i < sn_rule_key.members.count; i++) {
        cJSON_AddTrueToObject(properties, sn_rule_key.members.items[i].name);
    }
    cJSON *schema = object_with("if", condition);
    cJSON_AddItemToObject(schema, "then", keys);
    return schema;
}

static cJSON *rule_schema(void) {
    cJSON *schema = members_schema(sn_rule_key.members);
    cJSON *type_key = cJSON_AddObjectToObject(cJSON_GetObjectItemCaseSensitive(schema, "properties"), "type");
    cJSON_AddStringToObject(type_key, "description", "What the rule does.");
    cJSON *names = cJSON_AddArrayToObject(type_key, "enum");
    cJSON *helps = cJSON_AddArrayToObject(type_key, "enumDescriptions");
    cJSON_AddItemToObject(schema, "required", array_with(cJSON_CreateString("type")));
    cJSON *types = cJSON_AddArrayToObject(schema, "allOf");
    for (const sn_rule_type *const *type = sn_rule_types; *type; type++) {
        cJSON_AddItemToArray(names, cJSON_CreateString((*type)->name));
        cJSON_AddItemToArray(helps, cJSON_CreateString((*type)->help));
        cJSON_AddItemToArray(types, rule_type_schema(*type));
    }
    return schema;
}

/* A link needs exactly one of the keys that name a source. */
static cJSON *link_schema(void) {
    cJSON *schema = closed_members_schema(sn_link_key.members);
    cJSON *sources = cJSON_AddArrayToObject(schema, "oneOf");
    for (int32_t i = SN_LINK_CONTROLLER; i <= SN_LINK_MORPH; i++) {
        cJSON *name = cJSON_CreateString(sn_link_key.members.items[i].name);
        cJSON_AddItemToArray(sources, object_with("required", array_with(name)));
    }
    return schema;
}

void print_schema(void) {
    cJSON *schema = parse(frame);
    cJSON *definitions = cJSON_GetObjectItemCaseSensitive(schema, "definitions");
    cJSON_AddItemToObject(definitions, "link", link_schema());
    cJSON_AddItemToObject(definitions, "rule", rule_schema());
    cJSON_AddItemToObject(definitions, "file", closed_members_schema(sn_file_key.members));
    print_json(schema);
    cJSON_Delete(schema);
}
