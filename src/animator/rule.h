/* What a rule type provides, and what it may use while it runs. preparing.h has what it may use at load. */
#ifndef SN_RULE_H
#define SN_RULE_H

#include "animator/description.h"
#include "kernels/view.h"
#include "model/clip.h"

/* How far the weight of an additive rule may pass 1. */
#define SN_MOST_ADDED 1000.0F

/* The same for a blend's child. It keeps the sum of all their weights finite. */
#define SN_MOST_AVERAGED 1e30F

struct sn_store;

/* One evaluation: an instance as its last update left it, and a workspace. */
typedef struct sn_run {
    const sn_kernels *kernels;
    const struct sn_level *level;
    const float *rest;
    const float *inputs;
    float *own_inputs;     /* the same, if they are a copy for links from the pose to write to */
    const double *numbers; /* controllers and clocks */
    int32_t detail;

    const struct sn_commit *commit; /* NULL unless histories are moved on now: see history.h */

    float *scratch; /* poses, which hold the rest pose outside the level's live blocks */
    void *work;     /* for one rule at a time, and only while it calls no other */

    /* NULL unless an update is freezing a machine's pose. Then no rule hides another. */
    const struct sn_catcher *catcher;
} sn_run;

/* A place in a clip: a clock's, or a target's fraction of it. */
typedef struct sn_playhead {
    bool has_clock;
    uint32_t clock;
    sn_target fraction;
    float duration;
    uint32_t player; /* + 1, or 0 if nothing follows its travel: see playing.h */
} sn_playhead;

typedef struct sn_rule {
    /* Mixes the rule's result into `pose` by a weight above 0. It changes nothing but that and the workspace.
     */
    void (*evaluate)(const struct sn_rule *rule, const sn_run *run, float weight, float *pose);
    /* Optional: the same for a row of instances, with the same bits. */
    void (*across)(const struct sn_rule *rule, const sn_kernels *kernels, const sn_across *across);
    /* Optional: `evaluate` of this rule and of the next in its array, at once and with the same bits. */
    void (*with_next)(const struct sn_rule *rule, const sn_run *run, float weight, float next_weight,
                      float *pose);
    /* Optional, for a first rule at weight 1: gives what `evaluate` would on the rest pose, in all its
     * blocks, but with rotations of any length. */
    void (*start)(const struct sn_rule *rule, const sn_run *run, float *pose);
    void *data;
    sn_blocks blocks; /* what it may change */
    uint32_t mask;    /* the first input of a mask that the game may change, or 0: see masking.h */
    bool overlay;
    bool normalizes; /* it takes rotations of any length in its blocks, and leaves them at length 1 */
    bool replaces;   /* at weight 1 it writes all of its blocks, whatever they held */
} sn_rule;

/* Whether a rule runs, and by how much. */
typedef struct sn_gate {
    sn_target weight;
    float most;
    float hides_at; /* the weight from which nothing of the rules before it shows; NaN if there is none */
    int32_t detail;
} sn_gate;

/* What a rule may change, as its keys `bones`, `morphs` and `channels` say. */
typedef struct sn_selection {
    bool any_bones, any_morphs;
    bool channels[3];
    const float *bones;               /* a weight for each; NULL for all 1 */
    const bool *morphs;               /* NULL for all */
    const sn_clip *keyed;             /* if set, only what this clip has keys for */
    const uint8_t *covered;           /* if set, per row of a pose a bit for each lane that is in */
    const struct sn_selection *outer; /* if set, the true one: its result is masked afterwards */
    bool whole; /* a blend applies the bones' weights, so here they count as 0 or 1, and normalises */
} sn_selection;

/* What src/inspect shows of a rule, where it has any. */
typedef struct sn_insides {
    const sn_playhead *playheads; /* of its `clip`, or one for each of its `clips` or `points` */
    const struct sn_machine *machine;
    const struct sn_slot *slot;
    const struct sn_triangles *triangles;
} sn_insides;

typedef struct sn_preparing sn_preparing;

/* JSON as a string, without the escapes. */
#define SN_JSON(...) #__VA_ARGS__

typedef struct sn_rule_type {
    const char *name;
    const char *help;
    sn_keys keys;
    const char *example; /* for the manual: an animator of animators/mannequin.glb, without its "model" */
    bool additive;       /* its weight may pass 1 */
    size_t data_size;
    const sn_key *layer_space; /* optional: its SN_LAYER_SPACE_KEY, which is then seen to for it */

    /* Optional. Resolves its own keys, for a rule that sets the scene for those that it holds. The keys may
     * have errors, and there may be no skeleton. `declare` gets the same data. */
    void (*resolve_keys)(sn_preparing *prep, const sn_value *rule, sn_value *keys, void *data);

    /* Optional. Called once the names in its keys are resolved, even if some are wrong. */
    void (*resolve)(sn_preparing *prep, sn_value *keys);

    /* Optional. The list of rules that it does no more than apply in order, or NULL. */
    const sn_value *(*plain_rules)(const sn_value *keys);

    /* Optional. Whether links from bones and morphs in the rules that it holds read the pose that those work
     * on, instead of the one before it. */
    bool (*shows_own_pose)(const sn_value *rule);

    /* Optional. Called once, with names resolved and `data` zeroed: it checks the rule, and asks for state.
     * `keys` are the values of the type's own keys. */
    void (*declare)(sn_preparing *prep, const sn_value *rule, const sn_value *keys, void *data);

    /* Called for each level of detail, with a fresh copy of the data, if the whole file is free of errors.
     * It fills in `rule`, or leaves `evaluate` NULL if there is nothing to do. */
    void (*prepare)(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule);

    /* Optional. Called for a prepared rule and the one before it, of any type. It may set the `with_next` of
     * that one. */
    void (*pair)(sn_rule *before, const sn_rule *rule);

    /* Optional. Takes the data as `declare` left it. */
    sn_insides (*insides)(const void *data);
} sn_rule_type;

/* Ended by NULL. */
extern const sn_rule_type *const sn_rule_types[];

SN_INLINE float sn_read(const float *inputs, sn_target target) {
    return inputs[target.input] * target.factor;
}

SN_INLINE float sn_fraction_seconds(const float *inputs, const sn_playhead *playhead) {
    return lanes_clamp(sn_read(inputs, playhead->fraction), 0, 1) * playhead->duration;
}

/* Rounding a clock to a float would add ten cycles to the wait before each sample. */
SN_INLINE double sn_seconds(const sn_run *run, const sn_playhead *playhead) {
    return playhead->has_clock ? run->numbers[playhead->clock] : sn_fraction_seconds(run->inputs, playhead);
}

SN_INLINE float sn_gate_weight(const sn_gate *gate, const float *inputs, int32_t detail) {
    return detail < gate->detail ? 0 : lanes_clamp(sn_read(inputs, gate->weight), 0, gate->most);
}

SN_INLINE sn_view sn_view_of(const sn_run *run, float *pose) {
    return (sn_view){pose, &run->inputs, false};
}

/* Whether a rule may write its result straight into the pose. */
SN_INLINE bool sn_takes_over(const sn_rule *rule, float weight) {
    return weight >= 1 && !rule->overlay && !rule->blocks.weights;
}

/* Mixes a result into the rule's blocks, in the rule's mode. */
SN_INLINE void sn_mix(const sn_rule *rule, const sn_run *run, float weight, const float *result,
                      float *pose) {
    if (rule->overlay) {
        run->kernels->add_outside(&rule->blocks, weight, result, run->rest, pose);
    } else {
        run->kernels->blend(&rule->blocks, weight, result, pose);
    }
}

/* Copies all that any rule can change. */
void sn_copy_pose(const sn_run *run, const float *from, float *to);

/* The pose that a snapshot shows, or NULL while it is empty. */
const float *sn_stored_pose(const sn_run *run, const struct sn_store *store);

#endif
