/* What people are told that things are called. */
#include "inspect/inside.h"
#include "inspect/writer.h"

enum { MOST_NAMED_BONES = 3 };

static const char *bones_label(sn_arena *arena, const sn_value *bones) {
    if (bones->text) {
        return sn_format(arena, " on %s", bones->text);
    }
    const char *label = "";
    for (int32_t i = 0; i < bones->count && i < MOST_NAMED_BONES; i++) {
        label = sn_format(arena, "%s%s%s", label, i > 0 ? ", " : " on ", bones->items[i].name);
    }
    return bones->count > MOST_NAMED_BONES ? sn_format(arena, "%s, ...", label) : label;
}

const char *sn_rule_label(sn_arena *arena, const sn_value *rule) {
    static const char *const telling_keys[] = {"clip", "file", "id", "morph"};
    const char *type = rule->type->name;
    if (rule->items[SN_RULE_NAME].text) {
        return sn_format(arena, "\"%s\" (%s)", rule->items[SN_RULE_NAME].text, type);
    }
    for (size_t i = 0; i < SN_COUNT(telling_keys); i++) {
        const sn_value *key = sn_rule_key_of(rule, telling_keys[i]);
        if (key && key->text) {
            return sn_format(arena, "%s \"%s\"", type,
                             key->key->kind == SN_KIND_ANIMATOR ? sn_file_name(key->text) : key->text);
        }
    }
    const sn_value *tip = sn_rule_key_of(rule, "tip");
    return tip && tip->text ? sn_format(arena, "%s on %s", type, tip->text)
                            : sn_format(arena, "%s%s", type, bones_label(arena, &rule->items[SN_RULE_BONES]));
}

const char *sn_point_label(sn_arena *arena, const sn_value *point, bool has_y) {
    char x[SN_NUMBER_SIZE];
    char y[SN_NUMBER_SIZE];
    const double *at = point->items[0].numbers;
    sn_number_text(at[0], 4, x);
    return has_y ? sn_format(arena, "point [%s, %s]", x, sn_number_text(at[1], 4, y))
                 : sn_format(arena, "point %s", x);
}

const char *sn_source_label(const sn_preparing *prep, const sn_value *link) {
    const sn_value *keys = link->items;
    const sn_value *component = &keys[SN_LINK_COMPONENT];
    if (keys[SN_LINK_CONTROLLER].given) {
        return keys[SN_LINK_CONTROLLER].text;
    }
    if (keys[SN_LINK_BONE].given) {
        return sn_format(prep->scratch, "%s %s", keys[SN_LINK_BONE].text,
                         component->key->words[component->index]);
    }
    const sn_value *source = &keys[keys[SN_LINK_STATE].given ? SN_LINK_STATE : SN_LINK_MORPH];
    return sn_format(prep->scratch, "%s \"%s\"", source->key->name, source->text);
}
