/* Rules in order, within another rule. */
#ifndef SN_STEPS_H
#define SN_STEPS_H

#include "animator/preparing.h"

typedef struct sn_step {
    sn_gate gate;
    sn_rule rule;
} sn_step;

typedef struct sn_steps {
    uint32_t count;
    const sn_step *items; /* never NULL */
} sn_steps;

/* Leaves in `pose` what the steps make of `from`, which may be the same. */
void sn_run_steps(sn_steps steps, const sn_run *run, const float *from, float *pose);

/* Takes `count` rules. One that is left out at this level gets no step. */
sn_steps sn_prepare_steps(sn_preparing *prep, const sn_value *rules, int32_t count);

/* One step that samples a clip into those of the selection's blocks that it is for, without their weights. */
sn_steps sn_prepare_clip_step(sn_preparing *prep, const sn_value *clip, sn_playhead playhead,
                              sn_selection selection);

/* Whether their result never owes anything to the bones, or to the bones and morphs, that they start from. */
bool sn_steps_replace(const sn_preparing *prep, sn_steps steps, bool with_morphs);

#endif
