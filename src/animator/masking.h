/* How rules work with a mask that the game may change. Such a rule is prepared as if every bone had the
 * weight SN_CHANGEABLE, which rules out all short cuts, and has a `mask`. It is then run with the instance's
 * weights in its own blocks. Only a rule that keeps weights elsewhere has to look them up. */
#ifndef SN_MASKING_H
#define SN_MASKING_H

#include "animator/preparing.h"

#define SN_CHANGEABLE 0.5F

/* A bone's weight now, from the one that a rule was prepared with. That is 1 in a blend's child, where
 * weights count as 0 or 1. */
SN_INLINE float sn_bone_weight(const sn_rule *rule, const float *inputs, sinew_bone bone, float prepared) {
    if (SN_LIKELY(!rule->mask) || prepared == 0) {
        return prepared;
    }
    const float weight = inputs[rule->mask + (uint32_t)bone];
    return prepared == SN_CHANGEABLE || weight == 0 ? weight : 1;
}

/* Blocks that were prepared for a rule with a `mask`, with the weights that it has now. Those are put in the
 * run's `work`, which has room for them. */
sn_blocks sn_masked_blocks(const sn_rule *rule, const sn_run *run, const sn_blocks *prepared);

/* SN_CHANGEABLE for each bone. The array is temporary. */
const float *sn_changeable_weights(const sn_preparing *prep);

/* Has a prepared rule run with its mask's weights, unless `whole` says that its owner applies those. */
void sn_apply_mask_first(const sn_preparing *prep, bool whole, sn_rule *rule);

#endif
