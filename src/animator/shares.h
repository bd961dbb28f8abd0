/* Each clip's share of the final pose, without posing. A tree of flows mirrors the rules, and the whole pose
 * is poured into it backwards. Lanes that all masks treat alike are one column, and are poured once. */
#ifndef SN_SHARES_H
#define SN_SHARES_H

#include "animator/playing.h"
#include "animator/preparing.h"

typedef enum sn_flow_kind {
    SN_FLOW_PASS,      /* it only corrects the pose so far */
    SN_FLOW_COVER,     /* its result is no clip's */
    SN_FLOW_STORE,     /* the same, while the input `at` is not 0 */
    SN_FLOW_CLIP,      /* that of player `at` - 1, or of none that reports */
    SN_FLOW_MIRROR,    /* left and right change places */
    SN_FLOW_CHAIN,     /* children in order */
    SN_FLOW_AVERAGE,   /* children by their weights, with a `threshold` */
    SN_FLOW_CHOICE,    /* the child at `place` */
    SN_FLOW_CROSSFADE, /* the two around `place` */
    SN_FLOW_PARTS,     /* the children that the sn_parts at input `at` name */
    SN_FLOW_SLOT       /* the same, with other parts after those for morphs */
} sn_flow_kind;

/* Inputs: up to three branches of a rule, and their weights. What they leave of 1 is a frozen pose's. */
typedef struct sn_parts {
    float branches[3], weights[3];
} sn_parts;

enum { SN_PARTS_FLOATS = sizeof(sn_parts) / sizeof(float) };

typedef struct sn_flow {
    sn_flow_kind kind;
    uint32_t at;
    sn_target place;
    float threshold;
    bool from_rest;

    bool adds;
    sn_gate gate;
    const float *mask;      /* per column; NULL for all 1 */
    uint32_t changing_mask; /* that of its rule: see masking.h */
    uint32_t count;
    struct sn_flow **children;
} sn_flow;

typedef struct sn_flows {
    sn_flow *top;
    uint32_t column_count;
    uint32_t root_columns[2]; /* of its position and of its rotation */
    const uint32_t *lanes;    /* per column, one of its places in a pose */
    uint32_t shares;          /* inputs: an sn_shares for each player */
} sn_flows;

/* `sideways` is the same less twice what is mirrored. */
typedef struct sn_share {
    float whole, sideways;
} sn_share;

typedef struct sn_shares {
    float largest;
    sn_share root[2];
} sn_shares;

SN_INLINE sn_shares *sn_shares_of(const sinew_instance *instance) {
    return (sn_shares *)(void *)(instance->inputs + instance->animator->plan.playing->flows->shares);
}

/* Each fills in its part of all the reporters' shares. */
void sn_find_largest_shares(sinew_instance *instance);
void sn_find_root_shares(sinew_instance *instance);

/* ---- flows.c, while a level is prepared. These do nothing unless shares are needed. */

/* Says what the rule at hand is, by the members up to `from_rest`. Otherwise it passes. */
void sn_flow_as(const sn_preparing *prep, sn_flow flow);

/* Starts a child of the flow at hand, at weight 1, and returns what to close it with. NULL blocks are all. */
sn_flow *sn_open_flow(sn_preparing *prep, sn_flow flow);
void sn_close_flow(sn_preparing *prep, sn_flow *outer, const sn_blocks *blocks);

/* Both at once, for a clip that shows in the whole of its blocks. */
void sn_add_clip_flow(sn_preparing *prep, uint32_t player, const sn_blocks *blocks);

/* These go around the stack of the fullest level. */
void sn_begin_flows(sn_preparing *prep);
void sn_end_flows(sn_preparing *prep);

#endif
