/* The reference page of the manual, in Markdown. */
#include "reference.h"

static const char introduction[] =
    "# Reference\n\n"
    "Every key of an animator file. [The animator file](animator-file.md) explains the ideas. The examples\n"
    "load as they are beside `animators/mannequin.glb`. `./run generate` makes this page from the tables "
    "that\n"
    "the loader reads.\n\n"
    "| Kind | Is written as |\n"
    "|---|---|\n"
    "| range | `[min, max]` |\n"
    "| span | `[from, to]`, or one number for both |\n"
    "| point | `[x, y]` |\n"
    "| vector, direction | `[x, y, z]`; a direction may have any length but 0 |\n"
    "| rotation | degrees `[x, y, z]`, composed as Ry·Rx·Rz, or a quaternion `[x, y, z, w]` |\n"
    "| vector input, rotation input | a constant, or the name of a controller that has a `vector` or a "
    "`rotation` |\n"
    "| fraction, quantity | a [target](animator-file.md#targets). A controller's name gives its place in its "
    "range as a fraction, and its value as a quantity |\n"
    "| selection | a [mask's name, an array of bones, or an object from bone to "
    "number](animator-file.md#masks) |\n"
    "| frame | the name of a bone or a socket, `\"model\"` or `\"world\"` |\n"
    "| connection | a controller's name, a number, a vector, a rotation or `null` |\n"
    "| id | a name or a whole number |\n"
    "| path | from the animator file's folder |\n"
    "| {name: …} | an object with any number of members |";

/* No default case, so that the compiler asks for a new kind's. NULL where the key says more. */
static const char *name_of_kind(sn_kind kind) {
    switch (kind) {
    case SN_KIND_BOOLEAN:
        return "true or false";
    case SN_KIND_NUMBER:
        return "number";
    case SN_KIND_WHOLE:
        return "whole number";
    case SN_KIND_RANGE:
        return "range";
    case SN_KIND_SPAN:
        return "span";
    case SN_KIND_POINT:
        return "point";
    case SN_KIND_VECTOR:
        return "vector";
    case SN_KIND_DIRECTION:
        return "direction";
    case SN_KIND_ROTATION:
        return "rotation";
    case SN_KIND_TEXT:
        return "text";
    case SN_KIND_FILE:
    case SN_KIND_ANIMATOR:
        return "path";
    case SN_KIND_ID:
        return "id";
    case SN_KIND_BONE:
        return "bone";
    case SN_KIND_MORPH:
        return "morph";
    case SN_KIND_CLIP:
        return "clip";
    case SN_KIND_CONTROLLER:
        return "controller";
    case SN_KIND_FRAME:
        return "frame";
    case SN_KIND_VECTOR_INPUT:
        return "vector input";
    case SN_KIND_ROTATION_INPUT:
        return "rotation input";
    case SN_KIND_CONNECTION:
        return "connection";
    case SN_KIND_FRACTION:
        return "fraction";
    case SN_KIND_QUANTITY:
        return "quantity";
    case SN_KIND_BONES:
        return "selection";
    case SN_KIND_RULE:
        return "[rule](#rules)";
    case SN_KIND_WORD:
    case SN_KIND_OBJECT:
    case SN_KIND_LIST:
    case SN_KIND_MAP:
        break;
    }
    return NULL;
}

/* `words` may be NULL. */
static void print_words(const char *const *words, const char *ending) {
    for (const char *const *word = words; word && *word; word++) {
        const char *joint = word[1] || *ending ? ", " : " or ";
        printf("%s`%s`%s", word == words ? "" : joint, *word, word[1] ? "" : ending);
    }
}

static void print_kind(const sn_key *key) {
    if (key->kind == SN_KIND_LIST) {
        print_words(key->words, " or ");
        printf("[");
        print_kind(key->item);
        printf(", …]");
    } else if (key->kind == SN_KIND_MAP) {
        printf("%s{%s: ", key->or_boolean ? "true, false or " : "",
               key->names == SN_KIND_TEXT ? "name" : name_of_kind(key->names));
        print_kind(key->item);
        printf("}");
    } else if (key->kind == SN_KIND_OBJECT) {
        printf("%s", key->name);
    } else if (key->kind == SN_KIND_WORD) {
        print_words(key->words, "");
    } else if (has_most(key) && key->low == key->high) {
        printf("only %g", key->low);
    } else if (has_most(key)) {
        printf("%s, %g to %g", name_of_kind(key->kind), key->low, key->high);
    } else if (has_least(key)) {
        printf("%s, from %g", name_of_kind(key->kind), key->low);
    } else {
        printf("%s", name_of_kind(key->kind));
    }
}

static void print_default(const sn_key *key) {
    cJSON *value = default_of(key);
    if (!value) {
        printf("%s", key->required ? "**required**" : key->otherwise);
    } else if (cJSON_IsString(value)) {
        printf("`%s`", value->valuestring);
    } else {
        printf("`");
        print_json_line(value);
        printf("`");
    }
    cJSON_Delete(value);
}

static void print_table(sn_keys keys) {
    if (keys.count > 0) {
        puts("\n| Key | Kind | Default | Unit | Meaning |\n|---|---|---|---|---|");
    }
    for (const sn_key *key = keys.items; key < keys.items + keys.count; key++) {
        if (!key->help) {
            stop(key->name, "the key has no `help`");
        }
        printf("| `%s` | ", key->name);
        print_kind(key);
        printf(" | ");
        print_default(key);
        printf(" | %s | %s |\n", key->unit ? key->unit : "", key->help);
    }
}

/* The table, and then one for each kind of object within it. */
static void print_keys(sn_keys keys, const char *heading) {
    print_table(keys);
    for (int32_t i = 0; i < keys.count; i++) {
        const sn_key *inner = &keys.items[i];
        while (inner->item) {
            inner = inner->item;
        }
        if (inner->kind != SN_KIND_OBJECT) {
            continue;
        }
        printf("\n%s %s\n\n%s", heading, inner->name, inner->help ? inner->help : keys.items[i].help);
        if (inner->shorthand) {
            printf(" It may be written as its `%s` alone.", inner->members.items[0].name);
        }
        putchar('\n');
        print_keys(inner->members, heading);
    }
}

static void print_example(const sn_rule_type *type) {
    cJSON *example = cJSON_Parse(type->example);
    if (!example || !cJSON_IsObject(example)) {
        stop(type->name, "the rule type needs an `example`, which is a JSON object");
    }
    cJSON *file = cJSON_CreateObject();
    cJSON_AddStringToObject(file, "model", "mannequin.glb");
    for (cJSON *member = example->child; member; member = member->next) {
        cJSON_AddItemReferenceToObject(file, member->string, member);
    }
    puts("\n```json");
    print_json(file);
    puts("```");
    cJSON_Delete(file);
    cJSON_Delete(example);
}

void print_manual(void) {
    puts(introduction);
    puts("\n## The file");
    print_keys(sn_file_key.members, "###");

    printf("\n## Rules\n\n%s Its `type` is one of these:\n\n| Type | Does |\n|---|---|\n", sn_rule_key.help);
    for (const sn_rule_type *const *type = sn_rule_types; *type; type++) {
        printf("| [`%s`](#%s) | %s |\n", (*type)->name, (*type)->name, (*type)->help);
    }
    puts("\nEvery rule takes these keys, beside those of its type:");
    print_keys(sn_rule_key.members, "###");

    for (const sn_rule_type *const *type = sn_rule_types; *type; type++) {
        printf("\n### %s\n\n%s%s\n", (*type)->name, (*type)->help,
               (*type)->additive ? " Its weight may pass 1." : "");
        print_example(*type);
        print_keys((*type)->keys, "####");
    }
}
