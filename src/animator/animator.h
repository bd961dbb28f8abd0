/* An animator, ready to run. An instance keeps two flat arrays, which the tables here index: `numbers`,
 * doubles that carry on from update to update, and `inputs`, floats that each update leaves for the rules. */
#ifndef SN_ANIMATOR_H
#define SN_ANIMATOR_H

#include <sinew/animator.h>

#include "animator/rule.h"
#include "base/limits.h"
#include "model/model.h"

/* The input that constant targets read. It is 0 before the first update, which gives the rest pose. */
enum { SN_INPUT_ONE = 0 };

/* Controller i's value is number i. */
typedef struct sn_controller {
    double min, max;
    uint32_t goal;        /* the number that is set: its value, unless it is smoothed */
    uint32_t vector;      /* four latched inputs; 0 if it has none */
    uint32_t vector_goal; /* the four that are set: those to be latched, unless it is smoothed */
    uint8_t vector_size;
    bool wrap, frozen;
    bool travels; /* how it is advanced is kept: see playing.h */
} sn_controller;

/* From `x` on, a curve gives y + (value - x)·slope. */
typedef struct sn_segment {
    double x, y, slope;
} sn_segment;

/* Most links have so few points that comparing with all of them beats a search. */
enum { SN_SHORT_LINK_POINTS = 3 };

/* Both kinds have a segment before the first point, and one from each. */
typedef struct sn_short_link {
    uint32_t controller, input;
    sn_segment segments[SN_SHORT_LINK_POINTS + 1]; /* spare ones start at infinity */
} sn_short_link;

/* The inner control points of a Bézier curve, from a segment's start. Each x is a share of its width. */
typedef struct sn_bend {
    double x[2], y[2];
} sn_bend;

typedef struct sn_link {
    uint32_t controller; /* or the number that holds a state's weight */
    uint32_t input;
    uint32_t point_count;
    bool wrap_output;
    const sn_segment *segments;
    const sn_bend *bends; /* one from each point; NULL if the segments are straight */
    double min, max;      /* the source is held within these, and repeats over them */
    double repeat;
} sn_link;

typedef struct sn_inversion {
    sn_target weight;
    uint32_t input;
} sn_inversion;

typedef struct sn_product {
    uint32_t first, second, input;
} sn_product;

typedef struct sn_clock {
    uint32_t number;
    bool loop;
    sn_target speed;
    double duration;
} sn_clock;

/* A snapshot's two poses. One shows while the other is written, so that storing changes nothing until the
 * next update. `shown` is a latched input: 0, or which of them shows, from 1. */
typedef struct sn_store {
    const char *id; /* NULL for the previous update's pose */
    uint32_t shown, poses, pose_floats;
} sn_store;

/* What a game sets must not show before the next update. So it waits in further inputs, which each update
 * copies over the latched ones: four at a time, from the four that lie `distance` on. */
typedef struct sn_latch {
    uint32_t input, distance;
} sn_latch;

/* That distance for a vector or a store, which are four inputs each. */
enum { SN_UNLATCHED = 4 };

/* A controller of an inner file, which keeps to the same place in its range as another does in its own. */
typedef struct sn_connection {
    uint32_t from, to;
} sn_connection;

/* A controller that a locomotion sets or advances. */
typedef struct sn_fed {
    sinew_controller controller;
    int32_t feed;
} sn_fed;

typedef struct sn_controller_list {
    uint32_t count;
    uint32_t *items;
} sn_controller_list;

/* What an update does, in order. */
typedef struct sn_update_plan {
    bool has_start, has_finish; /* anything before the links, and after the clocks */
    sn_controller_list timed, smoothed, triggers;
    uint32_t connection_count;
    uint32_t latch_count, short_link_count, link_count, product_count, clock_count, inversion_count;
    sn_latch *latches;
    sn_short_link *short_links;
    sn_link *links;
    sn_product *products;
    sn_clock *clocks;
    sn_inversion *inversions;
    sn_connection *connections;
    const sn_store *previous_pose;    /* NULL unless a `snapshot` shows it */
    const struct sn_playing *playing; /* or NULL */
    uint32_t commits;                 /* the first input that rules' histories share; 0 if there are none */
} sn_update_plan;

/* Matrices that are each a bone's model pose times a constant: a palette, or the sockets. */
typedef struct sn_attachments {
    int32_t count;
    const sinew_bone *bones;
    const sinew_mat3x4 *factors;
} sn_attachments;

/* A palette as it is written for one instance, and across a crowd. */
typedef struct sn_skin_plan {
    sn_palette_plan alone;
    sn_walk walk;
} sn_skin_plan;

/* The rules and outputs for the instances whose level of detail leaves out the same bones. */
typedef struct sn_level {
    uint32_t rule_count;
    uint32_t first_across; /* from here on every rule can work across instances */
    const sn_gate *gates;
    const sn_rule *rules;

    sn_blocks live, live_bones, live_morphs; /* all that differs from the rest pose at any time */
    sn_blocks fine;                          /* the lanes of the bones that are left out */

    /* These name none of those. */
    const sn_skin_plan *palettes;
    sn_attachments sockets;
    sn_walk socket_walk;
} sn_level;

struct sinew_animator {
    const sn_kernels *kernels;
    int32_t controller_count;
    const sn_controller *controllers;
    sn_update_plan plan;
    const sn_level *levels[SN_MAX_BONE_DETAIL + 1]; /* by level of detail; the last leaves nothing out */
    const sinew_model *model;
    sn_hierarchy hierarchy;
    sn_walk model_walk;

    /* For fades, in which anything may differ from rest. */
    sn_blocks all_blocks;
    sn_hierarchy scaled_hierarchy;

    uint32_t number_count, input_count;
    uint32_t world; /* the first input of the model's place in the world; 0 if no rule needs it */
    uint32_t scratch_poses, most_rules, most_slots;
    size_t work_bytes;
    uint32_t pose_step_count;
    struct sn_pose_step *pose_steps;

    int32_t clip_count, socket_count, store_count;
    int32_t all_controller_count,
        all_clip_count; /* with those of inner files, which come last and have no handles */
    const sinew_controller_info *controller_infos;
    const sinew_clip_info *clip_infos;
    /* Names and "#7" give a clip's number. That is its index, unless a stripped pack leaves some out. */
    int32_t clip_number_count;
    const sinew_clip *clips_by_number; /* NULL if none is left out */
    const sn_clip **clips;             /* while loading, NULL for a cut that is not made */
    const char **clip_name_list;
    int32_t event_name_count;
    const char **event_name_list;
    sn_names event_names;
    sinew_bone root_bone; /* SINEW_NONE without root motion */
    const sinew_socket_info *sockets;
    const sn_store **stores; /* those with an id */
    sn_store *below;         /* the pose under a layer; NULL unless it is one */
    sn_names controller_names, clip_names, socket_names, store_names;
    const struct sn_retargeted *retargeted; /* the first such library, or NULL */

    int32_t mask_count; /* those that a game may change */
    struct sn_runtime_mask *masks;
    sn_names mask_names;
    size_t masking_bytes; /* of work, on top of `work_bytes` */

    uint64_t fingerprint;
    struct sn_save_plan *saving;

    uint32_t fed_count, probed_leg_count;
    sn_fed *fed;
    struct sn_probed_leg *probed_legs;
    float rest_size; /* how far the farthest bone is from the origin, if there are histories */

    uint32_t carried_count;
    struct sn_carried *carried;
    struct sn_lease *lease; /* NULL unless a reloader made it */

    sn_arena arena;
};

/* A file that `animator` rules run, however many do. */
typedef struct sn_inner_file {
    struct sn_inner_file *next;
    const char *path;
    struct sn_pack *pack; /* that it is in, or NULL */
    sn_value *description;
    sn_clip_set model_clips, *libraries;
    bool has_all_clips;

    /* Preparing fills these in at its first use. */
    bool is_listed;
    uint64_t fingerprint;
    int32_t clip_count;
    sinew_clip *clips;
    const sinew_socket_info *sockets;
    sn_names clip_names, socket_names, link_names, mask_names, controller_names;
} sn_inner_file;

/* What an animator is made from. */
typedef struct sn_sources {
    struct sn_pack *pack; /* that the description is from, or NULL */
    sn_value *description;
    const sinew_model *model; /* NULL if it failed to load */
    sn_clip_set *libraries;   /* one for each that the description lists */
    bool has_all_clips;       /* false if a file failed to load, when an unknown clip is no news */
    const struct sn_retargeted *retargeted;
    sn_inner_file *inner_files;
    uint64_t inner_clip_count; /* in the glTF files that only those name */
    int32_t controller_count;  /* with those of each use of an inner file */

    /* Optional. Is called when the animator is complete, with all that preparing knows. */
    void (*when_prepared)(void *user, const sn_preparing *prep);
    void *user;
} sn_sources;

/* Reports all the errors that it can find, and gives up if the load has any. */
sinew_animator *sn_animator_prepare(const sn_sources *sources, sn_arena *keep, sn_arena *scratch);

SN_INLINE int32_t sn_clip_by_number(const sinew_animator *animator, int32_t number) {
    const bool has_moved = animator->clips_by_number && number >= 0 && number < animator->clip_number_count;
    return has_moved ? animator->clips_by_number[number] : number;
}

/* As sinew_find_clip, but it also finds those that a pack leaves out, which have no handles. */
int32_t sn_find_outer_clip(const sinew_animator *animator, const char *name);

/* Also for a clip of an inner file, which has no handle. */
SN_INLINE const char *sn_clip_name(const sinew_animator *animator, int32_t index) {
    return animator->clip_name_list[index];
}

/* The input that holds 1 minus a layer's weight. It is latched together with its store's `shown`. */
SN_INLINE uint32_t sn_share_below_at(const sinew_animator *animator) {
    return animator->below->shown + 1;
}

SN_INLINE const sn_level *sn_level_for(const sinew_animator *animator, int32_t detail) {
    return animator->levels[detail < SN_MAX_BONE_DETAIL ? detail : SN_MAX_BONE_DETAIL];
}

#endif
