/* One sweep in progress, and its stages. It runs as a load of its own, for the arena and the messages. */
#ifndef SN_SWEEPING_H
#define SN_SWEEPING_H

#include "animator/keys.h"
#include "inspect/inspect.h"
#include "sweep/sweep.h"

/* A share of the pose that is no more than this is rounding. */
#define SN_TRACE 1e-4F

#define SN_FRAME_SECONDS (1.0F / 60)

typedef struct sn_list {
    int32_t count;
    int32_t *items;
} sn_list;

/* A stretch of a controller in which a curve or a blend space changes all but at once. */
typedef struct sn_cliff {
    float from, to;
} sn_cliff;

/* What a game can turn: first each controller, then each machine, whose value is a state. */
typedef struct sn_dial {
    int32_t leader; /* itself, unless it is an inner file's that follows another */
    bool is_continuous;
    float min, top; /* the top of one that wraps is just below its max */
    float hair;     /* two values that are this near are as good as one */
    int32_t stop_count, cliff_count;
    float *stops; /* the values worth trying, in order; none if it cannot be turned */
    sn_cliff *cliffs;
    sn_list coverers; /* the rules that cover others, and that it has a say in */
} sn_dial;

/* A factor of a target that is no constant. */
typedef struct sn_use {
    const sn_value *target, *factor;
    const sn_link_info *link;    /* NULL for a controller's name */
    sinew_controller controller; /* none if it reads a state, a bone or a morph */
} sn_use;

/* All that decides a pose. */
typedef struct sn_setting {
    float *values;  /* per dial */
    float seconds;  /* that have passed */
    int32_t detail; /* the level */
    int32_t filled; /* the slot or snapshot rule that has something to show, or none */
} sn_setting;

/* Where a rule or a branch was seen to show the most. */
typedef struct sn_witness {
    float shown;
    const sn_setting *setting; /* NULL if it never did */
} sn_witness;

typedef struct sn_swept_rule {
    int32_t use_count;
    sn_use *uses;
    const sn_value *axes[2]; /* the targets that choose its branches, or NULL */
    float extents[2];        /* of a blend space's points */
    sn_list dials;           /* that have a say in whether it runs */
    sn_witness witness;
    int32_t hidden_by; /* the last rule that was seen to hide it, or none */
    bool has_run;
    bool is_undecided;  /* the search for it or its branches was cut short */
    const float *bones; /* see sn_mask_of */
} sn_swept_rule;

typedef struct sn_sweeping {
    sn_load *load;
    sn_arena *arena;
    const sn_sweep_options *options;
    const sn_inspected *inspected;
    const sinew_animator *animator;
    const sn_skeleton *skeleton;
    sinew_instance *instance;
    sn_inspection *inspection, *other_inspection;
    struct sn_trial_room *trial_room; /* trials.c */
    struct sn_gauge *gauge;           /* jumps.c */
    struct sn_loop_room *loop_room;
    struct sn_pop_room *pop_room;

    int32_t dial_count, first_machine;
    sn_dial *dials;
    sn_swept_rule *rules;
    sn_witness *branches;
    int32_t *machine_rules; /* per machine */
    bool *is_unreachable;   /* per branch */
    float *least_rest;      /* per bone: the least share of the rest pose that it was seen to have */
    sn_setting first;       /* as a new instance has it */
    sn_names done;          /* see sn_is_new */

    uint64_t spent, allowed, next_call; /* work, in units of about a nanosecond */
    bool is_cut_short, is_stopped;
} sn_sweeping;

/* ---- sweep.c */

/* Counts work, and gives up if the host says so. False once the stage has used up its allowance, and then
 * the sweep counts as cut short. */
bool sn_spend(sn_sweeping *sweep, uint64_t work);

/* True only the first time that it is asked about a topic and a number. */
bool sn_is_new(sn_sweeping *sweep, const char *topic, uint64_t number);

void sn_warn(const sn_sweeping *sweep, const sn_place *place, const char *format, ...) SN_PRINTF(3, 4);

/* ---- The stages, in their order; each has its file */

void sn_survey_rules(sn_sweeping *sweep);
void sn_survey_dials(sn_sweeping *sweep);
void sn_find_unused(sn_sweeping *sweep);
void sn_find_unreachable_states(sn_sweeping *sweep);
void sn_find_witnesses(sn_sweeping *sweep);
void sn_find_never_shown(sn_sweeping *sweep);
void sn_find_growth(sn_sweeping *sweep);
void sn_find_open_loops(sn_sweeping *sweep);
void sn_find_gaps(sn_sweeping *sweep);
void sn_find_missed_goals(sn_sweeping *sweep);
void sn_find_cuts(sn_sweeping *sweep);
void sn_find_pops(sn_sweeping *sweep);

/* ---- posed_bones.c */

/* Per bone, whether clips move it and it was seen to be covered. NULL for an animator that leaves a limb or
 * the trunk to others, as a layer or a macro does. */
const bool *sn_find_posed_bones(sn_sweeping *sweep);

/* ---- loops.c */

/* Warns of the clips of a rule, or of one branch unless that is none, whose end is not their start. It needs
 * an inspection in which they show. Returns whether there are any, even if that is no news. */
bool sn_check_loop(sn_sweeping *sweep, int32_t rule, int32_t branch, const char *why);

/* ---- pop_causes.c */

typedef struct sn_pop {
    const sn_setting *setting; /* which has been entered */
    int32_t dial;
    float from, to; /* at the seam of a controller that wraps, `to` is the lesser */
    bool is_sudden; /* or else it is only steep */
} sn_pop;

void sn_report_pop(sn_sweeping *sweep, const sn_pop *pop);

/* ---- growth.c */

/* For an instance whose pose is not finite. */
void sn_report_no_number(sn_sweeping *sweep, const char *when);

#endif
