/* The tables of keys, from which a page makes its forms. */
#include "animator/keys.h"
#include "custom/custom.h"
#include "inspect/messages.h"

static const struct {
    const char *name;
    int width; /* of its default */
} kinds[] = {[SN_KIND_BOOLEAN] = {"boolean", 1},
             [SN_KIND_NUMBER] = {"number", 1},
             [SN_KIND_WHOLE] = {"whole", 1},
             [SN_KIND_RANGE] = {"range", 2},
             [SN_KIND_SPAN] = {"span", 2},
             [SN_KIND_POINT] = {"point", 2},
             [SN_KIND_VECTOR] = {"vector", 3},
             [SN_KIND_DIRECTION] = {"direction", 3},
             [SN_KIND_ROTATION] = {"rotation", 4},
             [SN_KIND_TEXT] = {"text", 0},
             [SN_KIND_FILE] = {"file", 0},
             [SN_KIND_ANIMATOR] = {"animator", 0},
             [SN_KIND_WORD] = {"word", 0},
             [SN_KIND_ID] = {"id", 0},
             [SN_KIND_BONE] = {"bone", 0},
             [SN_KIND_MORPH] = {"morph", 0},
             [SN_KIND_CLIP] = {"clip", 0},
             [SN_KIND_CONTROLLER] = {"controller", 0},
             [SN_KIND_FRAME] = {"frame", 0},
             [SN_KIND_VECTOR_INPUT] = {"vector_input", 3},
             [SN_KIND_ROTATION_INPUT] = {"rotation_input", 4},
             [SN_KIND_CONNECTION] = {"connection", 0},
             [SN_KIND_FRACTION] = {"fraction", 1},
             [SN_KIND_QUANTITY] = {"quantity", 1},
             [SN_KIND_BONES] = {"bones", 0},
             [SN_KIND_OBJECT] = {"object", 0},
             [SN_KIND_LIST] = {"list", 0},
             [SN_KIND_MAP] = {"map", 0},
             [SN_KIND_RULE] = {"rule", 0}};

static void put_keys(sn_writer *writer, const char *name, sn_keys keys);

static void put_if_text(sn_writer *writer, const char *name, const char *text) {
    if (text) {
        sn_put_text(writer, name, text);
    }
}

static void put_if_true(sn_writer *writer, const char *name, bool value) {
    if (value) {
        sn_put_bool(writer, name, true);
    }
}

static void put_unless_zeros(sn_writer *writer, const char *name, const double *numbers, int count) {
    bool any = false;
    for (int i = 0; i < count; i++) {
        any |= numbers[i] != 0;
    }
    if (any) {
        sn_begin_array(writer, name);
        for (int i = 0; i < count; i++) {
            sn_put_number(writer, NULL, numbers[i]);
        }
        sn_end_array(writer);
    }
}

static void put_key(sn_writer *writer, const char *name, const sn_key *key) {
    sn_begin_object(writer, name);
    sn_put_text(writer, "name", key->name ? key->name : "");
    sn_put_text(writer, "kind", kinds[key->kind].name);
    sn_put_text(writer, "help", key->help ? key->help : "");
    put_if_text(writer, "unit", key->unit);
    put_if_true(writer, "required", key->required);
    put_if_text(writer, "otherwise", key->otherwise);
    put_unless_zeros(writer, "defaults", key->defaults, kinds[key->kind].width);
    put_unless_zeros(writer, "bounds", (const double[]){key->low, key->high}, 2);
    if (key->words) {
        sn_begin_array(writer, "words");
        for (const char *const *word = key->words; *word; word++) {
            sn_put_text(writer, NULL, *word);
        }
        sn_end_array(writer);
    }
    if (key->members.count > 0 && key->kind != SN_KIND_RULE) {
        put_keys(writer, "members", key->members);
    }
    put_if_true(writer, "shorthand", key->shorthand);
    if (key->item) {
        put_key(writer, "item", key->item);
    }
    put_if_text(writer, "names", key->kind == SN_KIND_MAP ? kinds[key->names].name : NULL);
    put_if_true(writer, "or_boolean", key->or_boolean);
    put_if_true(writer, "or_downward", key->or_downward);
    sn_end_object(writer);
}

static void put_keys(sn_writer *writer, const char *name, sn_keys keys) {
    sn_begin_array(writer, name);
    for (int32_t i = 0; i < keys.count; i++) {
        put_key(writer, NULL, &keys.items[i]);
    }
    sn_end_array(writer);
}

static void find_types(void *load) {
    sn_rule_types_of(load);
}

/* A bad table of the game's is for a load to report, and leaves only our types here. */
void sn_put_tables(sn_writer *writer, const char *key, const sinew_load_options *options) {
    sn_load load;
    sn_load_begin(&load, NULL, options, NULL);
    load.options.report = NULL;
    sn_try(&load, find_types, &load);
    writer->failed |= load.out_of_memory;
    sn_begin_object(writer, key);
    put_key(writer, "file", &sn_file_key);
    put_key(writer, "link", &sn_link_key);
    put_keys(writer, "rule", sn_rule_key.members);
    sn_begin_array(writer, "types");
    for (const sn_rule_type *const *type = load.rule_types ? load.rule_types : sn_rule_types; *type; type++) {
        sn_begin_object(writer, NULL);
        sn_put_text(writer, "name", (*type)->name);
        sn_put_text(writer, "help", (*type)->help ? (*type)->help : "");
        put_keys(writer, "keys", (*type)->keys);
        sn_end_object(writer);
    }
    sn_end_array(writer);
    sn_end_object(writer);
    sn_load_end(&load);
}
