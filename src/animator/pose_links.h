/* Links from bones and morphs. An update cannot follow them, so they and the targets made of them become
 * steps, which an evaluation takes on its own copy of the inputs just before their rule runs. */
#ifndef SN_POSE_LINKS_H
#define SN_POSE_LINKS_H

#include "animator/preparing.h"

typedef enum sn_step_kind { SN_STEP_BONE, SN_STEP_MORPH, SN_STEP_PRODUCT, SN_STEP_INVERSION } sn_step_kind;

typedef struct sn_pose_step {
    sn_step_kind kind;
    union {
        struct {
            const sn_link *link;
            uint32_t at;        /* the bone's or the morph's place in a pose */
            uint32_t component; /* of a bone */
            uint32_t input;
        } source;
        sn_product product;
        sn_inversion inversion;
    } as;
} sn_pose_step;

/* For looking at them from outside an evaluation. The first gives what a bone's or a morph's step reads. */
float sn_pose_step_source(const sn_pose_step *step, const float *rest, const float *pose);
void sn_take_pose_step(const sn_pose_step *step, const sn_run *run, const float *pose);

void sn_add_pose_step(const sn_preparing *prep, sn_pose_step step);

/* How many of its steps a rule takes itself: all, or if it shows its own pose only those of its weight. */
uint32_t sn_own_step_count(const sn_value *description);

/* Has a prepared rule take those on the pose that it is given. */
void sn_read_pose_first(const sn_preparing *prep, const sn_value *description, sn_rule *rule, sn_gate *gate);

#endif
