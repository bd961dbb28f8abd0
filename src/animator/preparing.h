/* What a rule type may use at load: state for its instances, room in the workspace, and tables of bones. */
#ifndef SN_PREPARING_H
#define SN_PREPARING_H

#include "animator/animator.h"
#include "animator/keys.h"
#include "animator/memo.h"
#include "model/pairs.h"

struct sn_tree;

/* What `at_end` waits for in a state: one of some players, by `choice`, or else the state of a machine. */
typedef struct sn_ending {
    uint32_t first, count;
    sn_target choice;
    bool is_machine;
    const struct sn_point_endings *points; /* of a blend space */
} sn_ending;

/* While none of the clips that share its phase shows, a space ends with its heaviest point. */
typedef struct sn_point_endings {
    const struct sn_phase *phase; /* NULL if it is an outer space's, and then there is no player either */
    uint32_t parts;               /* inputs */
    uint32_t count;
    sn_ending *items;
} sn_point_endings;

/* The state that the rule at hand is in. */
typedef struct sn_open_state {
    bool is_open;
    sinew_machine machine;
    sinew_state index;
    uint32_t live; /* an input, above 0 while the state runs */
    sn_ending ending;
} sn_open_state;

/* The point of a blend space that the rule at hand is in. */
typedef struct sn_open_point {
    struct sn_phase *phase; /* NULL if clips keep their own clocks here */
    uint32_t weight;        /* an input */
    bool has_lead, has_stride;
} sn_open_point;

/* Of one use of a file. */
typedef struct sn_file_states {
    sn_names machine_names, slot_names;
    uint32_t link_count;
    sn_value **links; /* the `state` of each link that has one */
} sn_file_states;

/* Is shown each rule of a level that is only for looking at, and may wrap it. */
typedef struct sn_rule_watcher {
    void (*wrap)(void *user, const sn_preparing *prep, const sn_value *description, sn_rule *rule);
    void *user;
} sn_rule_watcher;

struct sn_preparing {
    sn_load *load;
    sn_arena *keep;
    sn_arena *scratch;
    sn_memo *memo;
    const sn_skeleton *skeleton;
    sinew_animator *animator;

    /* While names are resolved. Within an inner file, the description, these names and the animator's names
     * of controllers are that file's. */
    struct sn_scope *scope;     /* NULL in the outermost file */
    int32_t lost_files;         /* uses so far of inner files that could not be read in full */
    sn_controller *controllers; /* the animator's, to add to */
    sinew_controller_info *controller_infos;
    bool *broken_controllers;
    sinew_clip_info *clip_infos;
    struct sn_clip_catalog *clip_catalog;
    const sn_sources *sources;
    sn_names link_names, mask_names;
    uint32_t *fraction_inputs, *quantity_inputs; /* per controller; 0 until a rule asks */
    bool enabled;                                /* the rule at hand, and all that it is within */
    int32_t detail;                              /* the least that the rule at hand runs at */
    bool *live_rows;                             /* per row of a pose */
    int32_t *needed_from;                        /* per bone: the least detail of a rule that names it */
    const sn_value *rule;                        /* the one at hand */
    uint64_t rule_names; /* a hash of its name, and of those of the rules that it is within */
    struct sn_playing *playing;
    sn_open_state state;
    sn_open_point point;
    sn_file_states file_states;
    uint32_t followed_count;
    struct sn_followed *followed;

    /* While a level is prepared. */
    struct sn_flow *flow; /* NULL unless shares are being planned */
    uint32_t masked_flow_count;
    struct sn_masked_flow *masked_flows;
    const sn_joint *joints; /* per bone */
    const sn_level *level;
    int32_t level_detail; /* the greatest that it serves */
    const bool *is_fine;  /* per bone */
    sn_arena *temporary;  /* lasts until the next rule of the stack */
    uint32_t scratch_in_use;
    uint32_t masks_around; /* rules with a mask that the game may change */
    bool pose_is_read;     /* a rule around the one at hand follows its links from bones and morphs */
    const sn_rule_watcher *watcher; /* NULL for the animator's own levels */
};

/* ---- In `resolve_keys` and `resolve` */

/* Turns the names in a value into indices, and declares its rules. */
void sn_resolve(sn_preparing *prep, sn_value *value);

/* Resolves one use of the file that `name` names, whose `items` becomes its list of rules. */
void sn_resolve_inner(sn_preparing *prep, sn_value *name, const sn_value *connect, const sn_value *clips);

/* ---- In `declare` */

/* Room in an instance. */
uint32_t sn_new_number(const sn_preparing *prep);
uint32_t sn_new_numbers(const sn_preparing *prep, uint64_t count);
uint32_t sn_new_inputs(const sn_preparing *prep, uint64_t count);

/* The place of a member of a struct that lies among the numbers or the inputs, from `first` on. */
#define SN_NUMBER_OF(first, type, member) ((first) + (uint32_t)(offsetof(type, member) / sizeof(double)))
#define SN_INPUT_OF(first, type, member) ((first) + (uint32_t)(offsetof(type, member) / sizeof(float)))

/* Without `time` the playhead gets a clock, or within a blend space follows its phase. */
sn_playhead sn_declare_playhead(sn_preparing *prep, const sn_value *clip, const sn_value *time,
                                const sn_value *speed, const sn_value *loop);
sn_playhead sn_playhead_at(const sn_preparing *prep, const sn_value *clip, const sn_value *time);

/* Rules with one id share a store. NULL stands for the previous update's pose. */
const sn_store *sn_declare_store(sn_preparing *prep, const char *id);

/* Positions, scales and morphs that no named clip or morph changes are left out of all work, unless a rule
 * says this. */
void sn_declare_changes_anything(const sn_preparing *prep);

/* Has one bone's position take part in the work. The caller sees to `enabled`. */
void sn_declare_moves(const sn_preparing *prep, sinew_bone bone);

/* Whether a bone is scaled at rest, or by any rule that is declared so far. */
bool sn_may_be_scaled(const sn_preparing *prep, sinew_bone bone);

sn_vector_input sn_vector_input_of(const sn_value *value);

/* ---- In `prepare` */

/* Each gives another pose, as an offset into the run's scratch. One from `declare` is no other rule's. */
uint32_t sn_scratch_pose(sn_preparing *prep);
void sn_need_work(const sn_preparing *prep, size_t bytes);

const sn_clip *sn_clip_of(const sn_preparing *prep, const sn_value *clip);

/* Narrows a selection to bones or morphs if the clip has keys for only those. With `keep_missing`, to just
 * what it has keys for. */
void sn_select_for_clip(const sn_clip *clip, bool keep_missing, sn_selection *selection);

void sn_select_rotations(sn_selection *selection);

sn_blocks sn_selected_blocks(const sn_preparing *prep, const sn_selection *selection);

/* The same list without its weights, at an address that lasts and that equal lists share. */
sn_blocks sn_shared_blocks(const sn_preparing *prep, const sn_blocks *blocks);

/* Adds the lanes that have a weight to a selection's `covered`. */
void sn_cover_blocks(const sn_blocks *blocks, uint8_t *covered);

uint32_t sn_morph_row_count(const sn_preparing *prep, const sn_blocks *blocks);

/* Per bone, the weight that its rotation has in a selection. The array is temporary. */
const float *sn_turn_weights(const sn_preparing *prep, const sn_selection *selection);

/* The blocks without their weights, and the rotations of the bones of a tree. The list is temporary. */
sn_blocks sn_with_rotations_of(const sn_preparing *prep, const sn_blocks *blocks, const struct sn_tree *tree);

/* Samples the blocks, and the rotations of any bones in `also`, which may be NULL. */
const sn_sampler *sn_sampler_for(const sn_preparing *prep, const sn_value *clip, const sn_blocks *blocks,
                                 const struct sn_tree *also);

/* A faster copy, whose rotations are only near length 1. */
const sn_sampler *sn_rough_sampler(const sn_preparing *prep, const sn_sampler *sampler);

sn_path sn_path_to(const sn_preparing *prep, sinew_bone bone);
sn_frame sn_frame_of(const sn_preparing *prep, const sn_value *frame);
sn_turned sn_turned_bone(const sn_preparing *prep, const sn_rule *rule, sinew_bone bone, float weight);

/* The bones with a weight above 0, and all that they hang from, with parents first. */
typedef struct sn_tree_bone {
    sn_joint joint;
    int32_t parent; /* counts from 1 within the tree, so that entry 0 of a work array can be the model */
    float weight;
} sn_tree_bone;

typedef struct sn_tree {
    int32_t count;
    const sn_tree_bone *bones;
} sn_tree;

sn_tree sn_tree_of(const sn_preparing *prep, const float *weights);

/* For a rule that holds others. False if the rule is left out at this level. */
bool sn_prepare_rule(sn_preparing *prep, const sn_value *description, bool whole, sn_rule *rule,
                     sn_gate *gate);

bool sn_covers_all_morphs(const sn_preparing *prep, const sn_blocks *blocks);
bool sn_covers_all_bones(const sn_preparing *prep, const sn_blocks *blocks);

/* For one of several rules in order: sets the weight at which it hides those before it, and drops a `start`
 * that leaves any bone out. */
void sn_note_hiding(const sn_preparing *prep, bool morphs_are_set, sn_rule *rule, sn_gate *gate);

#endif
