/* Rules of the game's own. List their types in the load option `rule_types`, and a file uses them as it does
 * ours, with the keys that all rules have: `weight`, `mode`, `bones`, `detail` and the rest. */
#ifndef SINEW_RULES_H
#define SINEW_RULES_H

#include <sinew/types.h>

/* What a file may write for a key, and after the colon, what reads it. */
typedef enum sinew_key_kind {
    SINEW_KEY_NUMBER = 0,   /* a constant: sinew_rule_number */
    SINEW_KEY_WHOLE = 1,    /* a whole constant: sinew_rule_index */
    SINEW_KEY_BOOLEAN = 2,  /* sinew_rule_index, as 0 or 1 */
    SINEW_KEY_WORD = 3,     /* one of `words`: sinew_rule_index */
    SINEW_KEY_TEXT = 4,     /* sinew_rule_text */
    SINEW_KEY_FRACTION = 5, /* a target, where a controller gives its place in its range: sinew_rule_number */
    SINEW_KEY_QUANTITY = 6, /* a target, where a controller gives its value: sinew_rule_number */
    SINEW_KEY_DIRECTION = 7, /* three numbers, brought to length 1: sinew_rule_vector */
    SINEW_KEY_VECTOR = 8,    /* three numbers, or a controller with a `vector`: sinew_rule_vector */
    SINEW_KEY_ROTATION = 9, /* angles, a quaternion, or a controller with a `rotation`: sinew_rule_rotation */
    SINEW_KEY_BONE = 10,    /* sinew_rule_index */
    SINEW_KEY_BONE_LIST = 11, /* an array of bones, in the file's order: sinew_rule_bones */
    SINEW_KEY_MORPH = 12,     /* sinew_rule_index, as the first morph of that name */
    SINEW_KEY_CLIP = 13       /* sinew_rule_sample, and its seconds by sinew_rule_number */
} sinew_key_kind;

typedef struct sinew_key {
    const char *name; /* files may write it in any case */
    sinew_key_kind kind;
    const char *help, *unit; /* optional */
    bool required;
    bool before_pose; /* refuses links from bones and morphs in a target. In `update` those count as 1 */
    /* The value if it is left out. A word's is its index, and a rotation's a quaternion or all 0 for none. */
    double defaults[4];
    double low, high;         /* bounds of a number or a whole number; none if both are 0 */
    const char *const *words; /* ended by NULL */
    uint64_t reserved[4];     /* leave zero */
} sinew_key;

/* What a type may change. What no rule changes costs nothing in a frame, so name no more than it does. */
enum {
    SINEW_CHANGES_POSITIONS = 1,
    SINEW_CHANGES_ROTATIONS = 2,
    SINEW_CHANGES_SCALES = 4,
    SINEW_CHANGES_MORPHS = 8
};

/* One rule of a file, for the length of one callback and on its thread. */
typedef struct sinew_rule sinew_rule;

/* A load copies what it needs of this and of the keys. The functions and `user` must outlast the animator.
 * Callbacks must not use the instance that calls them. */
typedef struct sinew_rule_type {
    const char *name; /* none of ours will ever have a dot, so "game.sway" is safe */
    const char *help; /* optional */
    const sinew_key *keys;
    int32_t key_count;
    uint32_t changes;    /* 0 is everything */
    size_t data_size;    /* bytes for each rule, which all instances share; up to 1 MiB */
    int32_t state_count; /* doubles for each rule of each instance; up to 65,536 */

    /* Optional. Called at load for each rule, to check its keys and fill in its `data` and the `state` that
     * instances start with. Both are zeroed first. Targets and controllers read as 0. Nothing is called when
     * the animator is destroyed. */
    void (*prepare)(sinew_rule *rule, void *data, double *state);

    /* Optional. Called in each sinew_update, whatever the weight, while the state that the rule is in runs.
     * It has no pose. A state that it leaves not finite starts again. */
    void (*update)(sinew_rule *rule, const void *data, double *state, float dt);

    /* Changes the pose as at full weight; sinew then mixes what it wrote by the weight, mask and mode. It may
     * be called any number of times for one update, and on many threads at once, so it changes nothing else.
     */
    void (*evaluate)(sinew_rule *rule, const void *data, const double *state);

    void *user;
    uint64_t reserved[8]; /* leave zero */
} sinew_rule_type;

/* ---- In any callback. Nothing here allocates. `key` is an index into the type's keys. One that is unknown
 * or of another kind gives 0, SINEW_NONE, NULL or no rotation, as does a name that the file leaves out. */

SINEW_API void *sinew_rule_user(const sinew_rule *rule);
SINEW_API const sinew_model *sinew_rule_model(const sinew_rule *rule);

SINEW_API bool sinew_rule_has(const sinew_rule *rule, int32_t key);
SINEW_API float sinew_rule_number(const sinew_rule *rule, int32_t key);
SINEW_API int32_t sinew_rule_index(const sinew_rule *rule, int32_t key);
SINEW_API void sinew_rule_vector(const sinew_rule *rule, int32_t key, float vector[3]);
SINEW_API void sinew_rule_rotation(const sinew_rule *rule, int32_t key, float quaternion[4]);

/* Both belong to the animator. */
SINEW_API const char *sinew_rule_text(const sinew_rule *rule, int32_t key);
SINEW_API const sinew_bone *sinew_rule_bones(const sinew_rule *rule, int32_t key, int32_t *count);

/* ---- In `prepare` */

/* Fails the load, with a message at a key's place in the file, or with SINEW_NONE at the rule's. The text is
 * copied, and the first for a rule counts. */
SINEW_API void sinew_rule_refuse(sinew_rule *rule, int32_t key, const char *message);

/* ---- In `evaluate`. Reading gives the pose so far, with what the rule has written. In other callbacks, and
 * for a bone that the level of detail leaves out, it gives the rest pose. An unknown handle gives the
 * identity or 0. */

/* The bones that `bones` and the level of detail let it change, parents first. They belong to the animator.
 */
SINEW_API const sinew_bone *sinew_rule_selection(const sinew_rule *rule, int32_t *count);

SINEW_API sinew_transform sinew_rule_local(const sinew_rule *rule, sinew_bone bone);
SINEW_API sinew_mat3x4 sinew_rule_matrix(sinew_rule *rule, sinew_bone bone); /* to model space */
SINEW_API float sinew_rule_morph(const sinew_rule *rule, int32_t morph);

/* Each returns false, and changes nothing, for what is outside the rule's selection, a value that is not
 * finite or beyond 1e15, or a rotation of length 0. Channels outside `changes` and `channels` stay as they
 * are. A matrix loses its shear, and is refused under a parent of scale 0. */
SINEW_API bool sinew_rule_set_local(sinew_rule *rule, sinew_bone bone, const sinew_transform *local);
SINEW_API bool sinew_rule_set_matrix(sinew_rule *rule, sinew_bone bone, const sinew_mat3x4 *matrix);
SINEW_API bool sinew_rule_set_morph(sinew_rule *rule, int32_t morph, float weight);

/* Samples a key's clip at a time that is held within it, for the two functions below; until then they give
 * the rest pose. It fires no events and gives no root motion. False if there is no clip or the time is NaN.
 */
SINEW_API bool sinew_rule_sample(sinew_rule *rule, int32_t key, float seconds);
SINEW_API sinew_transform sinew_rule_sampled_local(const sinew_rule *rule, sinew_bone bone);
SINEW_API float sinew_rule_sampled_morph(const sinew_rule *rule, int32_t morph);

#endif
