/* Looks into an animator: which rules and links its files have, and what each is doing in an instance.
 *
 *     sn_inspected *inspected = sn_inspected_load(path, NULL, &options, NULL, &error);
 *     sinew_instance *hero = sinew_instance_create(inspected->animator, NULL);
 *     sn_inspection *inspection = sn_inspection_create(inspected);
 *     sinew_update(hero, dt);
 *     sn_inspect(inspection, hero);
 *
 * Rules, branches and links go by their indices, and SINEW_NONE stands for none. Lengths are in the model's
 * units and angles in degrees. A pose is rows of floats, as in kernels/pose.h. messages.h has the same things
 * as JSON. */
#ifndef SN_INSPECT_H
#define SN_INSPECT_H

#include <sinew/instance.h>

#include "animator/animator.h"
#include "base/files.h"

/* ---- What the files hold. It never changes, so any thread may read it. */

/* A named link, or one that is written in place. Each use of an inner file has its own. */
typedef struct sn_link_info {
    const sn_value *description; /* with its place; its items go by SN_LINK_* */
    const char *name;            /* NULL if it is written in place */
    bool is_inner;               /* it is in a file that an `animator` rule runs */
    bool is_used;                /* a rule or a transition reads it */
    sinew_controller controller; /* none if it reads a state, a bone or a morph; may be an inner file's */
    const char *source;          /* such as `speed`, `state "jump"` or `head rotation_y` */
    double min, max;             /* of its source */
    sn_link shape;               /* for sn_follow_link */
} sn_link_info;

/* One of the numbers that are multiplied into a weight. */
typedef struct sn_factor_info {
    const sn_value *description;
    const char *label;           /* `link "walking"`, `link`, `controller "reach"` or `constant` */
    int32_t link;                /* or none */
    sinew_controller controller; /* that it reads, by itself or through its link; or none */
} sn_factor_info;

/* A factor of any of a rule's targets, such as its `weight`, its `time` or a transition's `when`. */
typedef struct sn_reading_info {
    int32_t rule;
    const sn_value *target;
    sn_factor_info factor;
} sn_reading_info;

/* A state, a blend space's point, a clip of a `select`, or a place in a `crossfade`. */
typedef struct sn_branch_info {
    const char *label; /* such as `state "walk"` or `point [0, 1]` */
    const sn_place *place;
    int32_t rule;       /* that it is of */
    int32_t clip;       /* that it plays instead of rules, or none; for sn_clip_name */
    int32_t first, end; /* the rules within it, at any depth */
} sn_branch_info;

/* Why a rule does nothing: to any bone, or to one. */
typedef enum sn_idleness {
    SN_WORKS,
    SN_DISABLED,        /* it, or a rule around it */
    SN_EMPTY,           /* its mask, its channels and its clip have nothing in common, or it holds no rules */
    SN_BELOW_DETAIL,    /* the instance's level of detail is below the rule's */
    SN_BRANCH_INACTIVE, /* its state, point or place in a crossfade has no weight */
    SN_OUTER_IDLE,      /* a rule around it does nothing */
    SN_NO_WEIGHT,
    SN_NOTHING_GIVEN, /* a slot that is not playing, or a snapshot that is empty */
    SN_HIDDEN,        /* later rules replace what it did */
    /* Only in a cause. */
    SN_OUTSIDE_MASK,
    SN_BONE_LEFT_OUT, /* by `fine_bones` */
    SN_NO_CHANGE      /* it ran, and left the bone where it was */
} sn_idleness;

/* The list is in the files' order, each rule before those that it holds. An `animator` rule holds its file's.
 */
typedef struct sn_rule_info {
    const sn_value
        *description;       /* with its place and type; its items go by SN_RULE_*, and see sn_rule_key_of */
    const char *label;      /* such as `"aim" (ik)` or `animation "Walk"` */
    int32_t parent, branch; /* the rule that holds it and the branch of that which does, or none */
    int32_t end;            /* the next rule that is not within it */
    int32_t depth;          /* how many rules are around it */
    int32_t outermost;      /* itself, or if it is in an inner file the animator file's rule that runs it */
    sn_idleness dropped;    /* SN_DISABLED or SN_EMPTY if it never runs */
    bool is_inverted;       /* its weight is 1 less the product of its factors */
    bool adds;              /* it is an overlay, or additive by its type */
    bool corrects;          /* it only changes the pose so far, as `ik` does, and covers none of it */
    int32_t first_factor, factor_count;
    int32_t first_branch, branch_count;
    sinew_machine machine; /* or none */
    sinew_slot slot;       /* or none */
} sn_rule_info;

typedef struct sn_inspected {
    /* Just what an ordinary load gives, at the same speed. It goes with this struct, unless it is taken by
     * setting this to NULL just before sn_inspected_destroy. */
    sinew_animator *animator;
    const sn_value *description; /* the whole file, resolved and with places; its items go by SN_FILE_* */
    int32_t rule_count, branch_count, link_count, factor_count;
    const sn_rule_info *rules;
    const sn_branch_info *branches;
    const sn_link_info *links;
    const sn_factor_info *factors;
    int32_t reading_count;
    const sn_reading_info *readings;
    /* Per controller, up to the animator's `all_controller_count`: whether a rule, a transition or a
     * connection to a used controller reads it, by itself or through a link. Disabled rules count. */
    const bool *controller_is_used;
} sn_inspected;

/* As sinew_animator_load, or with `text` as sinew_animator_load_memory. All but one of `path` and `text` may
 * be NULL. The observer is not told of `text`. */
sn_inspected *sn_inspected_load(const char *path, const sn_bytes *text, const sinew_load_options *options,
                                const sn_file_observer *observer, sinew_error *error);
void sn_inspected_destroy(sn_inspected *inspected);

/* One of the keys of a rule's own type, such as "clip", or NULL if it has no such key. */
const sn_value *sn_rule_key_of(const sn_value *rule, const char *name);

/* ---- One moment of one instance */

typedef struct sn_link_state {
    double source;
    float output;
} sn_link_state;

typedef struct sn_playing_state {
    int32_t clip; /* for sn_clip_name; none if it plays nothing */
    float seconds;
} sn_playing_state;

typedef struct sn_branch_state {
    float weight;             /* within its rule */
    sn_playing_state playing; /* of its `clip` */
} sn_branch_state;

/* Of an `ik` or a `track_to`. */
typedef struct sn_goal_state {
    bool is_set, has_pole;
    sinew_mat3x4 frame;   /* from the space that `goal` is written in to model space, as the rule met it */
    float at[3], pole[3]; /* in model space */
    /* At full weight: how far the tip stays from the goal, or how far the line of the last aimed bone passes
     * from it. */
    float miss;
} sn_goal_state;

typedef struct sn_rule_state {
    float weight;    /* its own, as it is applied */
    float effective; /* times those of the rules and branches around it; in a `blend`, its part of the sum */
    float
        shown; /* the most that it has of any bone or morph of the final pose, after masks and later rules */
    sn_idleness idle; /* up to SN_HIDDEN */
    int32_t blamed;   /* the later rule that hides it or the one around it that is idle, or none */
    int32_t held_by;  /* which of its own factors, from 0, is the lowest, if that is under 1; or none */

    /* The pose that it was given, and what it made of it. A hidden rule runs too. For one that did not run,
     * both are the pose that it would have been given. A blend's child runs at weight 1. */
    const float *before, *after;

    sn_playing_state playing; /* its clip, or its heaviest */
    struct {
        sinew_state state;
        float seconds;
        int32_t transition; /* that is fading, or none */
        float fade;         /* from 0 to 1; 1 if it is not fading */
    } machine;
    float x, y; /* of a blend space */
    sn_goal_state goal;
} sn_rule_state;

/* All of it lasts until the next sn_inspect. It is for one thread at a time. */
typedef struct sn_inspection {
    const sn_inspected *inspected;
    sn_rule_state *rules;
    sn_branch_state *branches;
    sn_link_state *links;
    float *factors;      /* their values */
    double *controllers; /* their values, with those of inner files */
    int32_t detail;

    const float *pose;         /* the final one, with the bits of the instance's own */
    const sinew_mat3x4 *model; /* the same as sinew_model_pose */
    /* Per bone: how much of its rotation, from 0 to 1, comes from no clip or stored pose, but from the rest
     * pose that the stack or a group starts from. Rules that only correct or add do not lower it. */
    float *rest_shares;
} sn_inspection;

/* NULL if memory runs out. It must go before `inspected` does. */
sn_inspection *sn_inspection_create(const sn_inspected *inspected);
void sn_inspection_destroy(sn_inspection *inspection);

/* Looks at an instance as its last update or restore left it. It changes nothing there and allocates nothing.
 * The instance may be a crowd's, and may be of another load of the same files. False if it is of neither. */
bool sn_inspect(sn_inspection *inspection, const sinew_instance *instance);

/* Writes a matrix for each bone of a pose, such as a rule's `before`, in model space. */
void sn_inspected_model_pose(const sn_inspected *inspected, const float *pose, sinew_mat3x4 *matrices);

/* ---- Why a bone is where it is */

typedef struct sn_cause {
    /* From the rule's `before` to its `after`: in model space, and in the bone's own rotation. */
    float moved, turned, turned_locally;
    float shown; /* the most that it has, in the final pose, of the bone or of one above it */
    sn_idleness idle;
    int32_t blamed; /* as in a rule's state */
} sn_cause;

sn_cause sn_cause_of(const sn_inspection *inspection, int32_t rule, sinew_bone bone);

/* The most that a rule has of any channel of a bone itself, in the final pose. */
float sn_share_of(const sn_inspection *inspection, int32_t rule, sinew_bone bone);

/* Puts a reason into words, such as `outside its mask` or `hidden by animation "Run"`. It is empty for
 * SN_WORKS. Returns `text`. */
enum { SN_NOTE_SIZE = 512 };
const char *sn_note_of(const sn_inspection *inspection, int32_t rule, sn_idleness idle, int32_t blamed,
                       char text[SN_NOTE_SIZE]);

/* What a factor read, such as `speed = 0.4` or `jump has just fired`. It is empty for a constant. Returns
 * `text`. */
const char *sn_source_of(const sn_inspection *inspection, int32_t factor, char text[SN_NOTE_SIZE]);

#endif
