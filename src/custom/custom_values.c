/* How a game's rule reads its keys. */
#include <stdio.h>

#include "custom/custom.h"

const sn_custom_value *sn_custom_value_at(const sinew_rule *rule, int32_t key) {
    return key >= 0 && key < rule->self->type.key_count ? &rule->self->values[key] : NULL;
}

#define KIND(name) (1U << SINEW_KEY_##name)

static const sn_custom_value *value_of(const sinew_rule *rule, int32_t key, unsigned kinds) {
    const sn_custom_value *value = sn_custom_value_at(rule, key);
    return value && (kinds >> value->kind & 1) ? value : NULL;
}

void *sinew_rule_user(const sinew_rule *rule) {
    return rule->self->type.user;
}

const sinew_model *sinew_rule_model(const sinew_rule *rule) {
    return rule->self->model;
}

bool sinew_rule_has(const sinew_rule *rule, int32_t key) {
    const sn_custom_value *value = sn_custom_value_at(rule, key);
    return value && value->is_given;
}

float sinew_rule_number(const sinew_rule *rule, int32_t key) {
    const sn_custom_value *value = value_of(rule, key, KIND(FRACTION) | KIND(QUANTITY));
    if (value) {
        return rule->inputs ? sn_read(rule->inputs, rule->run ? value->target : value->steady) : 0;
    }
    value = value_of(rule, key, KIND(NUMBER) | KIND(WHOLE) | KIND(CLIP));
    return value ? value->constant.constant[0] : 0;
}

int32_t sinew_rule_index(const sinew_rule *rule, int32_t key) {
    const sn_custom_value *value =
        value_of(rule, key, KIND(WHOLE) | KIND(BOOLEAN) | KIND(WORD) | KIND(BONE) | KIND(MORPH));
    return value ? value->index : SINEW_NONE;
}

/* NULL for a controller's, at load. */
static const float *floats_of(const sinew_rule *rule, const sn_custom_value *value) {
    if (!value || !value->constant.input) {
        return value ? value->constant.constant : NULL;
    }
    return rule->inputs ? rule->inputs + value->constant.input : NULL;
}

void sinew_rule_vector(const sinew_rule *rule, int32_t key, float vector[3]) {
    const float *floats = floats_of(rule, value_of(rule, key, KIND(VECTOR) | KIND(DIRECTION)));
    memcpy(vector, floats ? floats : (const float[3]){0}, 3 * sizeof(float));
}

void sinew_rule_rotation(const sinew_rule *rule, int32_t key, float quaternion[4]) {
    const float *floats = floats_of(rule, value_of(rule, key, KIND(ROTATION)));
    memcpy(quaternion, floats ? floats : (const float[4]){0, 0, 0, 1}, 4 * sizeof(float));
}

const char *sinew_rule_text(const sinew_rule *rule, int32_t key) {
    const sn_custom_value *value = sn_custom_value_at(rule, key);
    return value ? value->text : NULL;
}

const sinew_bone *sinew_rule_bones(const sinew_rule *rule, int32_t key, int32_t *count) {
    const sn_custom_value *value = sn_custom_value_at(rule, key);
    *count = value ? value->bone_count : 0;
    return value ? value->bones : NULL;
}

void sinew_rule_refuse(sinew_rule *rule, int32_t key, const char *message) {
    struct sn_refusal *refusal = rule->refusal;
    if (refusal && !refusal->is_made) {
        refusal->is_made = true;
        refusal->key = key;
        (void)snprintf(refusal->message, sizeof refusal->message, "%s", message ? message : "it is refused");
    }
}
