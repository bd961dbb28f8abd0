/* An animator as its file describes it: a tree of values, shaped by tables of keys.
 * The same tables drive the reader, its messages, the JSON Schema and the reference in the manual. */
#ifndef SN_DESCRIPTION_H
#define SN_DESCRIPTION_H

#include "base/load.h"

typedef enum sn_kind {
    /* In `numbers`. */
    SN_KIND_BOOLEAN,
    SN_KIND_NUMBER,
    SN_KIND_WHOLE,
    SN_KIND_RANGE, /* [min, max] */
    SN_KIND_SPAN,  /* [from, to], or one number for both; `width` says which */
    SN_KIND_POINT, /* [x, y] */
    SN_KIND_VECTOR,
    SN_KIND_DIRECTION, /* brought to length 1 */
    SN_KIND_ROTATION,  /* always a unit quaternion */

    /* In `text`. Words, and once they are resolved names, have an `index` too. */
    SN_KIND_TEXT,
    SN_KIND_FILE,
    SN_KIND_ANIMATOR, /* a path, which has a `file` once that is read */
    SN_KIND_WORD,
    SN_KIND_ID, /* a name or a whole number */
    SN_KIND_BONE,
    SN_KIND_MORPH,
    SN_KIND_CLIP,
    SN_KIND_CONTROLLER,
    SN_KIND_FRAME, /* a bone, a socket, "model" or "world" */

    /* A constant in `numbers`, or a controller's name in `text`. */
    SN_KIND_VECTOR_INPUT,
    SN_KIND_ROTATION_INPUT,
    SN_KIND_CONNECTION, /* a constant has a `width`, and null has none */

    /* Targets. Their `items` are the factors: each a number, a name in `text`, or a link's own `items`.
     * A controller's name gives its place in its range as a fraction, and its value as a quantity. */
    SN_KIND_FRACTION,
    SN_KIND_QUANTITY,

    /* A mask's name in `text`, or `items` that each have a `name` and a number. */
    SN_KIND_BONES,

    /* In `items`. */
    SN_KIND_OBJECT, /* one for each of its keys, given or not */
    SN_KIND_LIST,
    SN_KIND_MAP, /* each has a `name` */
    SN_KIND_RULE /* one for each key that all rules have, then for each of its type's */
} sn_kind;

typedef struct sn_keys {
    const struct sn_key *items;
    int32_t count;
} sn_keys;

#define SN_KEYS(array)                                                                                       \
    { array, (int32_t)SN_COUNT(array) }

typedef struct sn_key {
    const char *name;
    sn_kind kind;
    const char *help;
    const char *unit;

    bool required;
    bool before_pose;      /* a target that an update reads, so that no bone or morph can drive it */
    bool on_demand;        /* a target whose factors are followed by their reader, so it has no input */
    const char *otherwise; /* what leaving it out means; NULL if that is `defaults`, or the first word */
    double defaults[4];

    double low, high;          /* bounds of a number, or of a selection's numbers; none if both are 0 */
    const char *const *words;  /* ended by NULL; a list that has some may be one of them instead */
    sn_keys members;           /* of an object */
    bool shorthand;            /* the object may be written as its first member alone */
    const struct sn_key *item; /* of a list or a map */
    sn_kind names;             /* of a map: SN_KIND_TEXT for new ones, or what they name */
    bool or_boolean;           /* the map may be true or false instead. Its number is 1 unless it is false */
    bool or_downward;          /* the vector may be one number instead: its length, straight down */
    uint32_t most;             /* items, if there is a limit */
} sn_key;

/* A number that a rule reads: one of the instance's inputs, times a constant. */
typedef struct sn_target {
    uint32_t input;
    float factor;
} sn_target;

typedef struct sn_value {
    const sn_key *key;
    const sn_place *place; /* of the object that lacks it, if it is not given */
    bool given;
    bool broken;     /* it, or something in it, has had an error reported */
    bool is_numeral; /* a factor whose text also reads as a number, which counts if nothing has that name */

    const char *name;
    const sn_place *name_place;
    const char *text;
    double numbers[4];
    int32_t width, count;
    struct sn_value *items;
    const struct sn_rule_type *type; /* of a rule */
    struct sn_inner_file *file;

    /* Preparing fills these in. */
    int32_t index;
    bool branch;                     /* an entry of a selection that takes in all the bones below its own */
    sn_target target;                /* and the first input of a link, a vector, a mask or the world */
    sn_target steady;                /* the same target, with its links from bones and morphs as 1 */
    const void *data;                /* of a rule as declared, a frame's socket, or a file's sn_json */
    uint32_t first_step, step_count; /* of a target or a rule that reads the pose: see pose_links.h */
} sn_value;

/* Whether an object may be written as a path alone. */
static inline bool sn_has_path_shorthand(const sn_key *key) {
    return key->shorthand && key->members.items->kind == SN_KIND_FILE;
}

/* Whether a list of such items may be written as one of them, without brackets. */
static inline bool sn_needs_no_brackets(const sn_key *item) {
    return sn_has_path_shorthand(item) || item->kind == SN_KIND_WORD || item->kind == SN_KIND_MORPH ||
           item->kind == SN_KIND_TEXT;
}

static inline float sn_number(const sn_value *value) {
    return (float)value->numbers[0];
}

static inline bool sn_flag(const sn_value *value) {
    return value->numbers[0] != 0;
}

static inline void sn_numbers(const sn_value *value, int count, float *floats) {
    for (int i = 0; i < count; i++) {
        floats[i] = (float)value->numbers[i];
    }
}

#endif
