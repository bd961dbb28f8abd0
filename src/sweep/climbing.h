/* Searches for settings by the links alone, which costs far less than a pose. */
#ifndef SN_CLIMBING_H
#define SN_CLIMBING_H

#include "animator/machines.h"
#include "sweep/sweeping.h"

/* ---- climbing.c */

/* It need only count what `dial` has a say in. */
typedef double sn_score(sn_sweeping *sweep, const void *wish, const sn_setting *setting, int32_t dial);

/* Turns one controller after another to where the score is highest. One that gains nothing stays. */
void sn_climb(sn_sweeping *sweep, sn_score *score, const void *wish, const sn_list *dials,
              sn_setting *setting);

/* A factor's part in the score of a product that is to be high. Each 0 counts, so that a climb can mend them
 * one by one. */
double sn_factor_score(double factor);

/* A link from a state, a bone or a morph gives the best that it can: its greatest or its least. */
double sn_use_value(const sn_sweeping *sweep, const sn_use *use, const sn_setting *setting, bool wants_high);

/* A rule's own weight, not yet held within any bounds. */
double sn_weight_value(const sn_sweeping *sweep, int32_t rule, const sn_setting *setting, bool wants_high);

typedef struct sn_wish {
    int32_t rule;         /* that is to run, or none */
    int32_t branch;       /* of that rule, which is to show, or none */
    int32_t lower_from;   /* the rules from this one on are to cover as little as they can */
    bool ignores_weights; /* only the branches on the way to the rule count */
    bool is_alone;        /* the rules around it do not count */
} sn_wish;

void sn_climb_to(sn_sweeping *sweep, sn_wish wish, sn_setting *setting);

/* ---- states.c */

/* Whether a transition is from a state. */
bool sn_leaves(const sn_machine *machine, int32_t index, sinew_state state);

/* Looks for values at which a machine takes a transition from a state, once its time has come. */
bool sn_open_transition(sn_sweeping *sweep, sinew_machine machine, int32_t transition, sinew_state from,
                        sn_setting *setting);

/* Whether a machine would leave its state at once, by a controller that also weighs clips. */
bool sn_is_being_left(sn_sweeping *sweep, sinew_machine machine, const sn_setting *setting);

#endif
