#include "animator/shares.h"
#include "animator/transform_keys.h"

enum { MORPH_WEIGHT = SN_TRANSFORM_KEY_COUNT };

static const sn_key weight_keys[] = {
    [SN_SWEEP_TO] = {"to", SN_KIND_NUMBER, .help = "The weight at an amount of 1.", .required = true},
    [SN_SWEEP_FROM] = {"from", SN_KIND_NUMBER, .help = "The weight at an amount of 0."},
    [SN_SWEEP_AMOUNT] = SN_SWEEP_AMOUNT_KEY,
};

static const sn_key own_keys[] = {
    SN_TRANSFORM_KEYS,
    [MORPH_WEIGHT] = {"morph_weight", SN_KIND_OBJECT, .help = "The weight to give each of its morphs.",
                      .otherwise = "none", .members = SN_KEYS(weight_keys), .shorthand = true},
};

typedef struct set_state {
    sn_placing placing;
    sn_transform_input offset;
    float from_weight, to_weight;
    sn_target weight_amount;
} set_state;

static unsigned place(const void *offset, const sn_matrix *parent, const sn_trs *rest, sn_trs *local) {
    (void)parent;
    *local = sn_rest_with_offset(rest, offset);
    return SN_PLACES;
}

static void evaluate(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const set_state *self = rule->data;
    sn_trs offset = sn_no_offset();
    sn_read_transform(run, &self->offset, &offset);
    sn_place_bones(rule, run, &self->placing, weight, pose, place, &offset);

    const float amount = lanes_clamp(sn_read(run->inputs, self->weight_amount), 0, 1);
    const float value = self->from_weight * (1 - amount) + self->to_weight * amount;
    for (uint32_t i = 0; i < self->placing.morph_count; i++) {
        sn_mix_morph(rule, run, self->placing.morphs[i], value, weight, pose);
    }
}

static void declare(sn_preparing *prep, const sn_value *rule, const sn_value *keys, void *data) {
    set_state *self = data;
    const sn_value *morph_weight = &keys[MORPH_WEIGHT];
    self->offset = sn_declare_transform(prep, keys);
    if (morph_weight->given) {
        self->from_weight = sn_number(&morph_weight->items[SN_SWEEP_FROM]);
        self->to_weight = sn_number(&morph_weight->items[SN_SWEEP_TO]);
        self->weight_amount = sn_sweep_amount(keys, morph_weight);
    } else if (!self->offset.channels && !keys[SN_TRANSFORM_ANGLE].given) {
        sn_report(prep->load, SINEW_ERROR_VALUE, rule->place,
                  "it sets nothing: give it a \"position\", \"angles\", a \"scale\" or a \"morph_weight\"");
    }
    self->placing = (sn_placing){.channels = self->offset.channels, .sets_morphs = morph_weight->given};
    sn_check_reaches_morphs(prep, rule, morph_weight);
    sn_declare_placing(prep, rule, &self->placing);
}

static void prepare(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule) {
    (void)keys;
    sn_prepare_placing(prep, selection, rule, &((set_state *)rule->data)->placing);
    sn_flow_as(prep, (sn_flow){.kind = SN_FLOW_COVER});
    rule->evaluate = evaluate;
}

/* clang-format off */
static const char example[] = SN_JSON({
    "controllers": {"nod": {"value": 1}},
    "rules": [
        {"type": "animation", "clip": "Walk"},
        {"type": "set_state", "bones": ["head"],
         "angles": {"from": [-20, 0, 0], "to": [30, 0, 0]}, "amount": "nod"}]});
/* clang-format on */

const sn_rule_type sn_set_state_rule = {
    .name = "set_state",
    .help = "Puts its bones at an offset from rest, along their own axes, whatever the pose so far. What it "
            "has no key for is left alone.",
    .keys = SN_KEYS(own_keys),
    .example = example,
    .data_size = sizeof(set_state),
    .declare = declare,
    .prepare = prepare};
