/* Converting one rule. Each kind adds its own keys, and rules.c those that all have. */
#ifndef SN_IMPORT_RULES_H
#define SN_IMPORT_RULES_H

#include "import/converting.h"

enum { SN_OLD_POSITION = 1, SN_OLD_ROTATION = 2, SN_OLD_SCALE = 4, SN_OLD_BONES = 7, SN_OLD_MORPHS = 8 };

typedef struct sn_old_rule {
    sn_converting *file;
    sn_importing *import;
    sn_arena *arena;
    sn_xml *element;
    bool is_overlay;
    unsigned channels; /* that are switched on; morphs only if there are any */
    sn_subset bones, morphs;

    /* What the conversion gives. */
    const char *type;
    sn_item *keys;
    sn_item *morph_keys;  /* those that only concern morphs */
    sn_item *rules;       /* inside it, or NULL */
    const char *left_out; /* why it does nothing, or NULL */
    const char *hint;     /* ends the warning of that, or NULL */
    unsigned reach;       /* the channels that the new rule changes unless it is told otherwise */
    bool needs_bones;     /* the new rule wants its bones listed */
    bool follows_order;   /* a bone's result depends on whether its parent went before it */
    int32_t reads_bone;   /* in model space, before it changes any; or SINEW_NONE */
    int32_t reads_offset; /* the same for a bone whose own offset from rest it reads */
} sn_old_rule;

/* ---- targets.c */

typedef struct sn_old_target {
    sn_item *item; /* NULL if no link is live */
    double least, most;
} sn_old_target;

/* `names` has spaces between them. */
void sn_check_targets(const sn_old_rule *rule, const char *names);

sn_old_target sn_number_target(const sn_old_rule *rule, const char *name);

/* The target, or else the constant. That is left out if it is `usual`, which may be NAN. */
void sn_put_target(const sn_old_rule *rule, const char *key, const char *name, double constant, double usual);

/* The controller that a target with one of the names reads, or NULL. */
sn_item *sn_vector_target(const sn_old_rule *rule, const char *names, sn_vector_use use);

/* ---- clip_rules.c */

void sn_convert_animation(sn_old_rule *rule);
void sn_convert_difference(sn_old_rule *rule);
void sn_convert_select(sn_old_rule *rule);
void sn_convert_snapshot(sn_old_rule *rule);

/* ---- nesting_rules.c */

void sn_convert_group(sn_old_rule *rule);
void sn_convert_sub_animator(sn_old_rule *rule);

/* ---- bone_rules.c */

void sn_convert_transformator(sn_old_rule *rule);
void sn_convert_manipulator(sn_old_rule *rule);
void sn_convert_foreign_state(sn_old_rule *rule);
void sn_convert_limit(sn_old_rule *rule);

/* ---- mirror_rule.c */

void sn_convert_mirror(sn_old_rule *rule);

/* ---- goal_rules.c */

void sn_convert_track_to(sn_old_rule *rule);
void sn_convert_ik(sn_old_rule *rule);

#endif
