#include "animator/masking.h"

static size_t weight_bytes(const sn_blocks *blocks) {
    return (size_t)(blocks->rotation_count + blocks->row_count) * SN_ROW * sizeof(float);
}

sn_blocks sn_masked_blocks(const sn_rule *rule, const sn_run *run, const sn_blocks *prepared) {
    if (!prepared->weights) {
        return *prepared;
    }
    const float *mask = run->inputs + rule->mask;
    float *weights = run->work;
    for (uint32_t block = 0; block < prepared->rotation_count + prepared->row_count; block++) {
        const size_t first_bone = (size_t)(prepared->at[block] / SN_GROUP) * SN_ROW;
        for (uint32_t lane = 0, at = block * SN_ROW; lane < SN_ROW; lane++, at++) {
            const float weight = prepared->weights[at];
            weights[at] = weight == SN_CHANGEABLE ? mask[first_bone + lane] : weight;
        }
    }
    return (sn_blocks){prepared->rotation_count, prepared->row_count, prepared->at, weights};
}

/* The weights hold the start of the work area for as long as the rule runs. */
static void evaluate_masked(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    sn_rule masked = *(const sn_rule *)rule->data;
    sn_run within = *run;
    masked.blocks = sn_masked_blocks(rule, run, &masked.blocks);
    within.work = (char *)run->work + weight_bytes(&masked.blocks);
    masked.evaluate(&masked, &within, weight, pose);
}

const float *sn_changeable_weights(const sn_preparing *prep) {
    float *weights = SN_NEW(prep->temporary, float, prep->skeleton->bone_count);
    for (sinew_bone bone = 0; bone < prep->skeleton->bone_count; bone++) {
        weights[bone] = SN_CHANGEABLE;
    }
    return weights;
}

void sn_apply_mask_first(const sn_preparing *prep, bool whole, sn_rule *rule) {
    const size_t bytes = weight_bytes(&prep->level->live);
    const size_t held = (prep->masks_around + 1) * bytes;
    sn_need_work(prep, bytes);
    if (held > prep->animator->masking_bytes) {
        prep->animator->masking_bytes = held;
    }
    if (!whole) {
        *rule = (sn_rule){.evaluate = evaluate_masked,
                          .data = SN_COPY(prep->keep, sn_rule, rule, 1),
                          .blocks = rule->blocks,
                          .mask = rule->mask,
                          .overlay = rule->overlay};
    }
}
