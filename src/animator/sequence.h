/* Rules within a rule, which run on a pose of their own: what `group` and `animator` share. */
#ifndef SN_SEQUENCE_H
#define SN_SEQUENCE_H

#include "animator/preparing.h"

enum { SN_START_POSE, SN_START_REST, SN_START_MASKED };
extern const char *const sn_start_words[];

#define SN_START_KEY                                                                                         \
    {                                                                                                        \
        "start", SN_KIND_WORD,                                                                               \
            .help = "Its rules start from the pose so far, or from rest. With `masked` its own `bones` and " \
                    "`morphs` start from the pose so far, and the others from rest.",                        \
            .words = sn_start_words                                                                          \
    }

/* The data of such a rule. */
typedef struct sn_sequence {
    uint32_t count;
    const struct sn_step *steps;
    int32_t start;
    uint32_t kept_count;    /* the floats that a masked start takes from the pose so far */
    uint32_t kept_of_bones; /* they come before those of morphs */
    const uint32_t *kept;
    bool is_direct; /* at weight 1 the steps may run on the outer pose itself */
    bool crossfades;
    sn_target place; /* of a cross-fade, from the first step to the last */
    sn_blocks faded;
    uint32_t scratch, next_scratch;
} sn_sequence;

/* `crossfade` is a target, or NULL to run all the rules in order. */
void sn_prepare_sequence(sn_preparing *prep, const sn_value *rules, const sn_value *start,
                         const sn_value *crossfade, sn_selection *selection, sn_rule *rule);

#endif
