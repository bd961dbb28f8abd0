/* What a rule that moves through time may ask for while it is declared. */
#ifndef SN_PLAYERS_H
#define SN_PLAYERS_H

#include "animator/playing.h"
#include "animator/preparing.h"

/* Within a state, the number gets this value again at each entry. */
void sn_add_start(const sn_preparing *prep, sn_start start);

/* It is called in each update, in the order of asking, unless its rule is disabled or its state is over. */
void sn_add_updater(const sn_preparing *prep, void (*update)(const void *, sinew_instance *, double),
                    const void *data);

/* Numbers for an sn_leg whose end a rule reads as a clock. */
uint32_t sn_new_leg(const sn_preparing *prep);

/* For an input that moves with time. An inertial fade carries on what these and the legs were doing. */
void sn_rewind_input(const sn_preparing *prep, uint32_t input);

/* Fills in `live`, and returns its number + 1. The first in a state is the one that `at_end` means. */
uint32_t sn_add_player(sn_preparing *prep, sn_player player);

/* For a player without legs. If it is needed, and its target passes travel on, it gets a route. */
void sn_give_route(sn_preparing *prep, sn_player *player, bool is_needed);

bool sn_may_report(const sn_preparing *prep, const sn_clip *clip);

/* Warns of a `speed` or a `loop` beside the key that does their job. */
void sn_warn_of_idle_clock(const sn_preparing *prep, const sn_value *speed, const sn_value *loop,
                           const char *key);

/* Adds a rule's name to those that are taken in its file. */
sn_label sn_label_of(const sn_preparing *prep, const sn_value *rule, sn_names *taken, int32_t index);

/* Follows the resolving of all rules. */
void sn_finish_playing(sn_preparing *prep);

#endif
