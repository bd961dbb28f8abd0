/* Checks a game's tables, and turns them into ours. */
#include <float.h>

#include "custom/custom.h"
#include "math/functions.h"

enum { MOST_TYPES = 1024, MOST_KEYS = 256, MOST_DATA = 1 << 20, MOST_STATE = 1 << 16 };
enum { ALL_CHANGES = 2 * SINEW_CHANGES_MORPHS - 1 };

static const sn_kind kinds[] = {
    [SINEW_KEY_NUMBER] = SN_KIND_NUMBER,       [SINEW_KEY_WHOLE] = SN_KIND_WHOLE,
    [SINEW_KEY_BOOLEAN] = SN_KIND_BOOLEAN,     [SINEW_KEY_WORD] = SN_KIND_WORD,
    [SINEW_KEY_TEXT] = SN_KIND_TEXT,           [SINEW_KEY_FRACTION] = SN_KIND_FRACTION,
    [SINEW_KEY_QUANTITY] = SN_KIND_QUANTITY,   [SINEW_KEY_DIRECTION] = SN_KIND_DIRECTION,
    [SINEW_KEY_VECTOR] = SN_KIND_VECTOR_INPUT, [SINEW_KEY_ROTATION] = SN_KIND_ROTATION_INPUT,
    [SINEW_KEY_BONE] = SN_KIND_BONE,           [SINEW_KEY_BONE_LIST] = SN_KIND_LIST,
    [SINEW_KEY_MORPH] = SN_KIND_MORPH,         [SINEW_KEY_CLIP] = SN_KIND_CLIP};

static const sn_key listed_bone = {.name = "bone", .kind = SN_KIND_BONE};

static bool is_taken(const sinew_rule_type *type, int32_t index) {
    const char *name = type->keys[index].name;
    bool taken = sn_same_word(name, "type") || sn_same_word(name, "comment");
    for (int32_t i = 0; i < sn_rule_key.members.count; i++) {
        taken |= sn_same_word(name, sn_rule_key.members.items[i].name);
    }
    for (int32_t i = 0; i < index; i++) {
        taken |= sn_same_word(name, type->keys[i].name);
    }
    return taken;
}

static bool has_default_word(const sinew_key *key) {
    for (int32_t i = 0; key->words && key->words[i]; i++) {
        if (key->defaults[0] == i) {
            return true;
        }
    }
    return false;
}

/* These return what is wrong, or NULL. */
static const char *fault_of_numbers(const sinew_key *key) {
    const double usual = key->defaults[0];
    const bool is_bounded = key->low != 0 || key->high != 0;
    for (int i = 0; i < 4; i++) {
        if (!(fabs(key->defaults[i]) <= FLT_MAX)) {
            return "its default is not finite";
        }
    }
    if (is_bounded && key->kind != SINEW_KEY_NUMBER && key->kind != SINEW_KEY_WHOLE) {
        return "only a number or a whole number can have bounds";
    }
    if (!(key->low <= key->high)) {
        return "`low` must be at most `high`";
    }
    if (key->kind == SINEW_KEY_WHOLE && (usual != floor(usual) || fabs(usual) > INT32_MAX)) {
        return "its default is not a whole number of 32 bits";
    }
    const bool is_outside = is_bounded && !key->required && (usual < key->low || usual > key->high);
    return is_outside ? "its default is outside its bounds" : NULL;
}

static const char *fault_of_key(const sinew_rule_type *type, int32_t index) {
    const sinew_key *key = &type->keys[index];
    if (!key->name || !key->name[0]) {
        return "it has no name";
    }
    if (is_taken(type, index)) {
        return "an earlier key, or one that all rules have, has that name";
    }
    if ((unsigned)key->kind >= SN_COUNT(kinds)) {
        return "its kind is unknown";
    }
    if (key->kind == SINEW_KEY_WORD && !has_default_word(key)) {
        return "it needs `words`, and a default that is the index of one";
    }
    return fault_of_numbers(key);
}

static const char *fault_of_type(const sinew_rule_type *type, const sn_rule_type *const *known) {
    if (!type->name || !type->name[0]) {
        return "it has no name";
    }
    for (; *known; known++) {
        if (sn_same_word((*known)->name, type->name)) {
            return "another rule type has that name";
        }
    }
    if (!type->evaluate) {
        return "it has no `evaluate`";
    }
    if (type->key_count < 0 || type->key_count > MOST_KEYS || (type->key_count > 0 && !type->keys)) {
        return "`keys` must point to `key_count` keys, from 0 to 256";
    }
    if (type->data_size > MOST_DATA || type->state_count < 0 || type->state_count > MOST_STATE) {
        return "`data_size` may be up to 1 MiB, and `state_count` from 0 to 65,536";
    }
    return type->changes > ALL_CHANGES ? "`changes` has an unknown flag" : NULL;
}

static void normalize_default(sn_key *key, int count) {
    float floats[4];
    for (int i = 0; i < count; i++) {
        floats[i] = (float)key->defaults[i];
    }
    const bool has_length = sn_normalize(floats, count);
    for (int i = 0; i < count; i++) {
        key->defaults[i] = has_length ? floats[i] : (float)(i == 3);
    }
}

static sn_key key_of(const sinew_key *given) {
    sn_key key = {given->name,
                  kinds[given->kind],
                  given->help,
                  given->unit,
                  .required = given->required,
                  .before_pose = given->before_pose,
                  .low = given->low,
                  .high = given->high,
                  .words = given->kind == SINEW_KEY_WORD ? given->words : NULL};
    memcpy(key.defaults, given->defaults, sizeof key.defaults);
    if (given->kind == SINEW_KEY_WHOLE) {
        const bool is_bounded = key.low != 0 || key.high != 0;
        key.low = is_bounded ? fmax(key.low, -INT32_MAX) : -INT32_MAX;
        key.high = is_bounded ? fmin(key.high, INT32_MAX) : INT32_MAX;
    } else if (given->kind == SINEW_KEY_BONE_LIST) {
        key.item = &listed_bone;
        key.most = SN_MAX_BONES;
    } else if (given->kind == SINEW_KEY_DIRECTION || given->kind == SINEW_KEY_ROTATION) {
        normalize_default(&key, given->kind == SINEW_KEY_ROTATION ? 4 : 3);
    }
    return key;
}

static const sn_rule_type *type_of(sn_load *load, int index, const sn_rule_type *const *known) {
    const sinew_rule_type *given = load->options.rule_types[index];
    const char *fault = fault_of_type(given, known);
    if (fault) {
        sn_fail(load, SINEW_ERROR_VALUE, NULL, "the option rule_types[%d] (\"%.100s\"): %s", index,
                given->name ? given->name : "", fault);
    }
    sn_key *keys = SN_NEW(&load->scratch, sn_key, given->key_count);
    for (int32_t i = 0; i < given->key_count; i++) {
        fault = fault_of_key(given, i);
        if (fault) {
            sn_fail(load, SINEW_ERROR_VALUE, NULL,
                    "the option rule_types[%d] (\"%.100s\"), keys[%d] (\"%.100s\"): %s", index, given->name,
                    (int)i, given->keys[i].name ? given->keys[i].name : "", fault);
        }
        keys[i] = key_of(&given->keys[i]);
    }
    sn_custom_type *custom = SN_NEW(&load->scratch, sn_custom_type, 1);
    custom->given = given;
    custom->type = (sn_rule_type){.name = given->name,
                                  .help = given->help,
                                  .keys = {keys, given->key_count},
                                  .data_size = sizeof(sn_custom),
                                  .declare = sn_declare_custom,
                                  .prepare = sn_prepare_custom};
    return &custom->type;
}

const sn_rule_type *const *sn_rule_types_of(sn_load *load) {
    if (!load->options.rule_types) {
        return sn_rule_types;
    }
    if (load->rule_types) {
        return load->rule_types;
    }
    size_t ours = 0;
    int theirs = 0;
    while (sn_rule_types[ours]) {
        ours++;
    }
    while (load->options.rule_types[theirs]) {
        sn_check_limit(load, NULL, (uint64_t)++theirs, MOST_TYPES, "rule types");
    }
    const sn_rule_type **types = SN_NEW(&load->scratch, const sn_rule_type *, ours + (size_t)theirs + 1);
    memcpy(types, sn_rule_types, ours * sizeof(const sn_rule_type *));
    for (int i = 0; i < theirs; i++) {
        types[ours + (size_t)i] = type_of(load, i, types);
    }
    load->rule_types = types;
    return types;
}
