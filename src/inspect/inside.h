/* What the files of this folder share.
 *
 * The animator itself is left as it is. Beside it lies a *tracer*: a copy with one more level, in which no
 * rule hides another and each is wrapped to record the pose before and after it. */
#ifndef SN_INSIDE_H
#define SN_INSIDE_H

#include "animator/pose_links.h"
#include "animator/shares.h"
#include "inspect/inspect.h"

/* How a rule runs those that it holds, or its clips. */
typedef enum sn_holding {
    SN_IN_ORDER, /* also if it holds none */
    SN_AVERAGED,
    SN_CROSSFADED,
    SN_CHOSEN,
    SN_BY_STATE,
    SN_BY_POINT
} sn_holding;

/* What it takes to find where an `ik` or a `track_to` is going. */
typedef struct sn_goal_plan {
    sn_frame frame;
    sn_vector_input goal, pole;
    bool has_pole, aims;
    sn_vector_input offset; /* in the tip's frame: the point that goes to the goal, or the axis that aims */
    sinew_bone root, tip;
} sn_goal_plan;

typedef struct sn_rule_plan {
    sn_holding holding;
    sn_insides insides;
    int32_t clip;
    int32_t previous;   /* the rule whose result it is given, or none */
    int32_t reader;     /* the rule, itself or one around it, whose `before` its links read */
    sn_target place[2]; /* x and y, or the first alone for a choice or a crossfade */
    sn_goal_plan *goal; /* or NULL */

    /* These stay zero for one that is dropped. */
    sn_rule rule;
    sn_flow flow;
    float *coverage; /* per lane: its weight in the rule's blocks */
} sn_rule_plan;

typedef struct sn_link_plan {
    sn_pose_step step; /* if it reads a bone or a morph */
    bool reads_pose;
    int32_t reader; /* as of the first rule that uses it, or none */
} sn_link_plan;

/* The whole of an sn_inspected. */
typedef struct sn_inspecting {
    sn_inspected shown;
    sn_rule_info *rules;
    sn_rule_plan *rule_plans;
    sn_link_plan *link_plans;
    int32_t *factor_rules;

    sinew_animator tracer;
    uint32_t records; /* the first of the tracer's scratch poses that hold a `before` or an `after` */
    uint32_t lane_count;
    uint32_t *lanes; /* the places in a pose that can change, with one for each rotation */

    /* The load never ends, so that the description lasts. All the above is in its scratch arena. */
    sn_load load;
    sinew_files host;
} sn_inspecting;

/* The whole of an sn_inspection. */
typedef struct sn_looking {
    sn_inspection shown;
    sn_outputs *outputs;
    sn_room room; /* the tracer's */
    float *traced, *probed;
    double *factor_sources;
    /* Per rule and bone: its share of the final pose, and if that is 0 the rule that hides it there. */
    float *bone_shares;
    int32_t *bone_hiders;
} sn_looking;

SN_INLINE const sn_inspecting *sn_inside_of(const sn_inspected *inspected) {
    return (const sn_inspecting *)inspected;
}

/* ---- At load, in this order. The `prep` keeps everything in the scratch arena. */

/* listing.c. It leaves each rule's number in the `index` of its description. */
void sn_list_contents(sn_inspecting *self, const sn_preparing *prep);

/* tracing.c */
void sn_prepare_tracer(sn_inspecting *self, sn_preparing *prep);

/* ---- labels.c */

const char *sn_rule_label(sn_arena *arena, const sn_value *rule);
const char *sn_point_label(sn_arena *arena, const sn_value *point, bool has_y);
const char *sn_source_label(const sn_preparing *prep, const sn_value *link);

/* ---- For one moment, in this order */

/* tracing.c: gives each rule its `before` and `after`, and leaves the run's inputs complete. */
void sn_trace(sn_looking *self, const sn_run *run);

/* weighing.c */
void sn_weigh_rules(sn_looking *self, const sn_run *run, const sinew_instance *instance);

/* pouring.c: what shows of each rule and of the rest pose. */
void sn_pour_shares(sn_looking *self, const sn_run *run);

/* The greatest part that a blend's child has of the average, for any lane. */
float sn_part_in_blend(const sn_looking *self, const sn_run *run, int32_t child);

/* ---- goals.c */

/* NULL for a rule that has no goal. */
sn_goal_plan *sn_plan_goal(const sn_preparing *prep, const sn_value *rule);
sn_goal_state sn_find_goal(const sn_looking *self, const sn_run *run, int32_t rule);

#endif
