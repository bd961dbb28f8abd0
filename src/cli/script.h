/* A script: steps of inputs, each followed by an update. */
#ifndef SN_SCRIPT_H
#define SN_SCRIPT_H

#include "cli/subject.h"

typedef enum sn_action_kind {
    SN_SET,
    SN_SET_VECTOR,
    SN_ADVANCE,
    SN_CAPTURE,
    SN_STORE_FRAME,
    SN_SET_MASK,
    SN_SET_STATE,
    SN_STOP,
    SN_PLAY
} sn_action_kind;

typedef struct sn_action {
    sn_action_kind kind;
    int32_t target; /* a controller, a snapshot, a mask, a machine or a slot */
    sinew_clip clip;
    sinew_state state;
    int32_t count; /* of a vector's numbers */
    float numbers[4];
    const float *weights; /* of a mask; NULL for the file's */
    const sinew_play_options *options;
} sn_action;

typedef struct sn_script_step {
    int32_t action_count;
    sn_action *actions;           /* in the order that they act */
    const sinew_transform *place; /* or NULL */
    sn_bytes block;               /* that is restored after the update; or empty */
    double dt;                    /* 0 or more */
    int32_t repeat;
} sn_script_step;

typedef struct sn_script {
    int32_t step_count;
    sn_script_step *steps;
} sn_script;

/* Gives up on a bad file, after reporting all its errors. */
sn_script sn_read_script(sn_arena *arena, const char *path, const sn_subject *subject);

/* Why a controller cannot take the numbers of an SN_SET_VECTOR, as words to follow its name; else NULL. */
const char *sn_vector_problem(const sinew_animator *animator, const sn_action *action);

#endif
