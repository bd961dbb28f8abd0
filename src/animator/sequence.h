/* What the rules share that work out branches of other rules on a pose of their own, and mix that in. */
#ifndef SN_SEQUENCE_H
#define SN_SEQUENCE_H

#include "animator/steps.h"

enum { SN_START_POSE, SN_START_REST, SN_START_MASKED };
extern const char *const sn_start_words[];

#define SN_START_KEY                                                                                         \
    {                                                                                                        \
        "start", SN_KIND_WORD,                                                                               \
            .help = "Its rules start from the pose so far, or from rest. With `masked` its own `bones` and " \
                    "`morphs` start from the pose so far, and the others from rest.",                        \
            .words = sn_start_words                                                                          \
    }

typedef struct sn_sequence sn_sequence;

/* Leaves in `result` what the branches make of `from`, which may be the same. */
typedef void sn_work_out(const sn_sequence *self, const sn_run *run, const float *from, float *result);

/* The data of such a rule, or the start of it. */
struct sn_sequence {
    sn_work_out *work_out;
    uint32_t count;
    sn_steps *branches;
    int32_t start;
    uint32_t kept_count;    /* the floats that a masked start takes from the pose so far */
    uint32_t kept_of_bones; /* they come before those of morphs */
    const uint32_t *kept;
    bool is_direct;  /* at weight 1 the steps may run on the outer pose itself */
    sn_target place; /* of a cross-fade, from the first branch to the last */
    sn_blocks faded; /* what any branch may change */
    uint32_t scratch;
    uint32_t next_scratch; /* for `work_out` */
};

typedef struct sn_branching {
    sn_selection *selection;
    sn_rule *rule;
    int32_t level_detail;
} sn_branching;

/* Open, add `count` branches, and close. Scratch poses are asked for before the first branch. */
sn_branching sn_open_branches(sn_preparing *prep, sn_work_out *work_out, int32_t count,
                              sn_selection *selection, sn_rule *rule);
void sn_add_branch(sn_preparing *prep, const sn_branching *branching, const sn_value *rules, int32_t count);
void sn_add_clip_branch(sn_preparing *prep, const sn_branching *branching, const sn_value *clip,
                        sn_playhead playhead);
void sn_close_branches(sn_preparing *prep, const sn_branching *branching);

/* `crossfade` is a target, or NULL to run all the rules in order. */
void sn_prepare_sequence(sn_preparing *prep, const sn_value *rules, const sn_value *start,
                         const sn_value *crossfade, sn_selection *selection, sn_rule *rule);

#endif
