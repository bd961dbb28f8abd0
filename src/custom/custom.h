/* A game's rule types. Each becomes an sn_rule_type, whose callbacks run the game's. */
#ifndef SN_CUSTOM_H
#define SN_CUSTOM_H

#include <sinew/rules.h>

#include "animator/placing.h"

typedef struct sn_custom_type {
    sn_rule_type type;
    const sinew_rule_type *given; /* good only during the load */
} sn_custom_type;

typedef struct sn_custom_value {
    sinew_key_kind kind;
    bool is_given;
    int32_t index, bone_count;
    sn_vector_input constant; /* or a controller's vector */
    sn_target target, steady;
    const char *text;
    const sinew_bone *bones;
} sn_custom_value;

/* One rule, at one level. */
typedef struct sn_custom {
    sinew_rule_type type; /* without its text and keys */
    const sinew_model *model;
    const sn_custom_value *values;
    const void *data;
    uint32_t state; /* numbers */
    const double *first_state;
    sn_placing placing;

    int32_t selected_count;
    const sinew_bone *selected;
    const float *weights;        /* per bone */
    const bool *is_fine, *sets;  /* per bone, and per morph */
    const sn_sampler **samplers; /* per key */
    uint32_t scratch;
} sn_custom;

/* An evaluation's room. The rule writes into the pose itself, and what was there is kept here. */
typedef struct sn_custom_room {
    sn_matrix *matrices;
    sn_trs *bones_before;
    float *morphs_before;
    sinew_bone *written, *chain;
    bool *is_written, *is_morph_written, *has_matrix;
} sn_custom_room;

struct sinew_rule {
    const sn_custom *self;
    const float *inputs; /* NULL at load */

    /* In `prepare`. */
    struct sn_refusal {
        bool is_made;
        int32_t key;
        char message[400];
    } * refusal;

    /* In `evaluate`. */
    const sn_rule *rule;
    const sn_run *run;
    float *pose;
    const float *sampled;
    sn_custom_room room;
    int32_t written_count;
    bool has_written_morphs;
};

/* ---- custom_types.c */

/* Ours and then the game's, ended by NULL. Gives up over a bad table. */
const sn_rule_type *const *sn_rule_types_of(sn_load *load);

/* ---- custom_rule.c */

void sn_declare_custom(sn_preparing *prep, const sn_value *rule, const sn_value *keys, void *data);
void sn_prepare_custom(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule);

/* ---- custom_pose.c */

size_t sn_custom_work_bytes(const sn_skeleton *skeleton);
void sn_evaluate_custom(const sn_rule *rule, const sn_run *run, float weight, float *pose);

/* ---- custom_values.c */

/* NULL for an unknown key. */
const sn_custom_value *sn_custom_value_at(const sinew_rule *rule, int32_t key);

#endif
