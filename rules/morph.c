#include "animator/placing.h"

enum { VALUES };

static const sn_key own_keys[] = {
    [VALUES] = {"values", SN_KIND_MAP,
                .help = "The weight to give each morph, by name. It may lie outside 0 to 1.",
                .required = true, .item = &(const sn_key){.name = "value", .kind = SN_KIND_FRACTION},
                .names = SN_KIND_MORPH},
};

typedef struct setting {
    uint32_t at;
    sn_target value;
} setting;

typedef struct morph {
    uint32_t count;
    setting *settings;
} morph;

static void evaluate(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const morph *self = rule->data;
    for (const setting *one = self->settings; one < self->settings + self->count; one++) {
        sn_mix_morph(rule, run, one->at, sn_read(run->inputs, one->value), weight, pose);
    }
}

static void prepare(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule) {
    const sn_skeleton *skeleton = prep->skeleton;
    morph *self = rule->data;
    bool *is_set = SN_NEW(prep->temporary, bool, skeleton->morph_count);
    /* Backwards, as a morph that is named in two ways takes the later value. */
    for (int32_t i = keys[VALUES].count - 1; i >= 0; i--) {
        const sn_value *value = &keys[VALUES].items[i];
        for (int32_t index = value->index; index != SINEW_NONE;
             index = sn_next_morph(skeleton, value->name, index)) {
            if (!is_set[index] && selection->any_morphs && (!selection->morphs || selection->morphs[index])) {
                *SN_PUSH(prep->keep, self->settings, self->count) =
                    (setting){skeleton->morphs_at + index, value->target};
                is_set[index] = true;
            }
        }
    }
    selection->any_bones = false;
    selection->morphs = is_set;
    rule->blocks = sn_selected_blocks(prep, selection);
    rule->evaluate = evaluate;
}

/* clang-format off */
static const char example[] = SN_JSON({
    "controllers": {"sleepy": {}},
    "rules": [{"type": "morph", "values": {"blink": "sleepy"}}]});
/* clang-format on */

const sn_rule_type sn_morph_rule = {.name = "morph",
                                    .help = "Sets morph weights.",
                                    .keys = SN_KEYS(own_keys),
                                    .example = example,
                                    .data_size = sizeof(morph),
                                    .prepare = prepare};
