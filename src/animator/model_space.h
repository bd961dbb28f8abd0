/* Mixes a result into a pose by the rotations that its bones have in model space. */
#ifndef SN_MODEL_SPACE_H
#define SN_MODEL_SPACE_H

#include "animator/preparing.h"

/* At full weight a bone under another that has taken the result's rotation needs only the result's local one,
 * so the second tree has just the bones at the mask's edges. */
typedef struct sn_model_space {
    sn_tree all, edges;
} sn_model_space;

/* Asks for the work that mixing needs too. */
sn_model_space sn_plan_model_space(const sn_preparing *prep, const sn_selection *selection,
                                   const sn_rule *rule);

/* As sn_mix. `result` must also hold the rotations of the bones of `all`, and is spoilt. */
void sn_mix_in_model_space(const sn_rule *rule, const sn_run *run, const sn_model_space *space, float weight,
                           float *result, float *pose);

/* ---- model_layer.c */

/* Takes the place of a type's `prepare`, if its `layer_space` says `model`. False if it does not. */
bool sn_prepare_model_layer(sn_preparing *prep, const sn_value *description, sn_selection *selection,
                            sn_rule *rule);

#endif
