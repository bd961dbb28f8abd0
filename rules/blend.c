#include <float.h>

#include "animator/masking.h"
#include "animator/shares.h"

enum { RULES, THRESHOLD };

static const sn_key own_keys[] = {
    [RULES] = {"rules", SN_KIND_LIST,
               .help = "Each works on its own copy of the pose so far. Its weight and mask give its share of "
                       "the average.",
               .required = true, .item = &sn_rule_key},
    [THRESHOLD] =
        {"threshold", SN_KIND_NUMBER,
         .help = "Where a bone's weights add up to less than this, the pose so far takes what is missing.",
         .defaults = {0.1}, .high = FLT_MAX},
};

typedef struct layer {
    sn_gate gate;
    sn_rule rule;
    sn_blocks shares;
} layer;

typedef struct blend {
    uint32_t count;
    const layer *layers;
    float threshold;
    uint32_t sum_scratch, layer_scratch, totals_scratch;
} blend;

static void evaluate_layer(const layer *child, const sn_run *run, const float *pose, float *result) {
    if (!child->rule.replaces || run->catcher) {
        sn_copy_pose(run, pose, result);
    }
    child->rule.evaluate(&child->rule, run, 1, result);
}

/* For children that all cover the same, where one total serves every bone. The rotations of `sum` still have
 * to be normalised. */
SN_INLINE void average_evenly(const sn_rule *rule, const sn_run *run, const float *pose, float *sum) {
    const blend *self = rule->data;
    float total = 0;
    for (const layer *child = self->layers; child < self->layers + self->count; child++) {
        const float weight = sn_gate_weight(&child->gate, run->inputs, run->detail);
        if (weight == 0) {
            continue;
        }
        if (total == 0) {
            evaluate_layer(child, run, pose, sum);
        } else {
            float *result = run->scratch + self->layer_scratch;
            evaluate_layer(child, run, pose, result);
            run->kernels->average_evenly(&rule->blocks, weight / (total + weight), result, sum);
        }
        total += weight;
    }
    if (total == 0) {
        run->kernels->copy(&rule->blocks, pose, sum);
    } else if (total < self->threshold) {
        run->kernels->average_evenly(&rule->blocks, 1 - total / self->threshold, pose, sum);
    }
}

static void evaluate_evenly(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    float *sum = run->scratch + ((const blend *)rule->data)->sum_scratch;
    average_evenly(rule, run, pose, sum);
    run->kernels->normalize(&rule->blocks, sum);
    sn_mix(rule, run, weight, sum, pose);
}

static void start_evenly(const sn_rule *rule, const sn_run *run, float *pose) {
    average_evenly(rule, run, run->rest, pose);
}

static void evaluate_by_bone(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const blend *self = rule->data;
    float *sum = run->scratch + self->sum_scratch;
    float *result = run->scratch + self->layer_scratch;
    float *totals = run->scratch + self->totals_scratch;
    const sn_blocks *live = &run->level->live;
    for (uint32_t block = 0; block < live->rotation_count + live->row_count; block++) {
        memset(totals + live->at[block], 0, SN_ROW * sizeof(float));
    }
    for (const layer *child = self->layers; child < self->layers + self->count; child++) {
        const float share = sn_gate_weight(&child->gate, run->inputs, run->detail);
        if (share > 0) {
            evaluate_layer(child, run, pose, result);
            const sn_blocks shares =
                child->rule.mask ? sn_masked_blocks(&child->rule, run, &child->shares) : child->shares;
            run->kernels->average_masked(&shares, share, result, sum, totals);
        }
    }
    run->kernels->average_finish(&rule->blocks, self->threshold, pose, sum, totals);
    sn_mix(rule, run, weight, sum, pose);
}

static void prepare(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule) {
    blend *self = rule->data;
    layer *layers = SN_NEW(prep->keep, layer, keys[RULES].count);
    *self =
        (blend){.layers = layers, .threshold = lanes_clamp(sn_number(&keys[THRESHOLD]), 0, SN_MOST_AVERAGED)};
    sn_flow_as(prep, (sn_flow){.kind = SN_FLOW_AVERAGE, .threshold = self->threshold});
    self->layer_scratch = sn_scratch_pose(prep);
    self->sum_scratch = sn_scratch_pose(prep);
    self->totals_scratch = sn_scratch_pose(prep);

    const uint32_t row_count = prep->skeleton->pose_floats / SN_ROW;
    uint8_t *covered = SN_NEW(prep->temporary, uint8_t, row_count);
    for (int32_t i = 0; i < keys[RULES].count; i++) {
        layer *child = &layers[self->count];
        if (sn_prepare_rule(prep, &keys[RULES].items[i], true, &child->rule, &child->gate)) {
            child->gate.most = SN_MOST_AVERAGED;
            child->shares = child->rule.blocks;
            child->rule.blocks.weights = NULL;
            sn_cover_blocks(&child->shares, covered);
            self->count++;
        }
    }
    selection->covered = covered;
    rule->blocks = sn_selected_blocks(prep, selection);

    uint32_t covered_count = 0;
    for (uint32_t row = 0; row < row_count; row++) {
        covered_count += covered[row] != 0;
    }
    bool even = true;
    for (const layer *child = layers; child < layers + self->count; child++) {
        even &=
            !child->shares.weights && child->shares.rotation_count + child->shares.row_count == covered_count;
    }
    rule->evaluate = even ? evaluate_evenly : evaluate_by_bone;
    /* Working in the pose itself, the children must keep within the rule's own blocks. */
    if (even && rule->blocks.rotation_count + rule->blocks.row_count == covered_count) {
        rule->start = start_evenly;
    }
}

/* clang-format off */
static const char example[] = SN_JSON({
    "controllers": {"walk": {"value": 1}, "run": {}},
    "rules": [{"type": "blend", "rules": [
        {"type": "animation", "clip": "Walk", "weight": "walk"},
        {"type": "animation", "clip": "Run", "weight": "run"}]}]});
/* clang-format on */

const sn_rule_type sn_blend_rule = {
    .name = "blend",
    .help = "The weighted average of its children, whose weights need not add up to 1.",
    .keys = SN_KEYS(own_keys),
    .example = example,
    .data_size = sizeof(blend),
    .prepare = prepare};
