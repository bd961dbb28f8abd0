/* The `space` of a rule that holds others. It is prepared without its mask and mode, runs
 * at weight 1 on a copy of the pose, and that is mixed in. */
#include "animator/model_space.h"

typedef struct model_layer {
    sn_rule within;
    sn_model_space space;
    bool needs_pose;
    uint32_t scratch;
} model_layer;

static void evaluate(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const model_layer *self = rule->data;
    float *result = run->scratch + self->scratch;
    if (self->needs_pose || run->catcher) {
        sn_copy_pose(run, pose, result);
    }
    self->within.evaluate(&self->within, run, 1, result);
    sn_mix_in_model_space(rule, run, &self->space, weight, result, pose);
}

/* Whatever it turns, all the bones below have other rotations in model space. */
static const uint8_t *covered_by(const sn_preparing *prep, const sn_blocks *blocks) {
    uint8_t *covered = SN_NEW(prep->temporary, uint8_t, prep->skeleton->pose_floats / SN_ROW);
    sn_cover_blocks(blocks, covered);
    for (sinew_bone bone = 0; bone < prep->skeleton->bone_count; bone++) {
        const sinew_bone parent = prep->skeleton->parents[bone];
        if (parent != SINEW_NONE && (covered[sn_bone_at(parent) / SN_ROW] >> parent % SN_ROW & 1)) {
            covered[sn_bone_at(bone) / SN_ROW] |= (uint8_t)(1U << bone % SN_ROW);
        }
    }
    return covered;
}

static void prepare(sn_preparing *prep, const sn_value *description, sn_selection *selection, sn_rule *rule) {
    model_layer *self = SN_NEW(prep->keep, model_layer, 1);
    sn_selection all = {.any_bones = true,
                        .any_morphs = selection->any_morphs,
                        .channels = {true, true, true},
                        .whole = selection->whole,
                        .outer = selection};
    const sn_blocks *blocks = &self->within.blocks;
    self->scratch = sn_scratch_pose(prep);
    self->within = (sn_rule){.data = rule->data, .mask = rule->mask};
    description->type->prepare(prep, description->items + SN_RULE_OWN_KEYS, &all, &self->within);
    if (!self->within.evaluate) {
        return;
    }
    selection->covered = rule->overlay ? NULL : covered_by(prep, blocks);
    rule->blocks = sn_selected_blocks(prep, selection);
    self->space = sn_plan_model_space(prep, selection, rule);
    self->needs_pose = !self->within.replaces || !sn_covers_all_bones(prep, blocks);
    rule->data = self;
    rule->evaluate = evaluate;
}

bool sn_prepare_model_layer(sn_preparing *prep, const sn_value *description, sn_selection *selection,
                            sn_rule *rule) {
    const sn_rule_type *type = description->type;
    const sn_value *keys = description->items + SN_RULE_OWN_KEYS;
    const bool is_one =
        type->layer_space && keys[type->layer_space - type->keys.items].index == SN_SPACE_MODEL;
    if (is_one) {
        prepare(prep, description, selection, rule);
    }
    return is_one;
}
