/* What can be told of rules and dials from the file alone. */
#ifndef SN_SURVEY_H
#define SN_SURVEY_H

#include "sweep/sweeping.h"

/* ---- survey.c */

bool sn_is_type(const sn_sweeping *sweep, int32_t rule, const char *type);

/* A key of the rule's own type, or NULL if it has none such or leaves it out. */
const sn_value *sn_given_key(const sn_sweeping *sweep, int32_t rule, const char *name);

const sn_value *sn_weight_of(const sn_sweeping *sweep, int32_t rule);

/* Whether it shows only what a game plays or stores. */
bool sn_needs_filling(const sn_sweeping *sweep, int32_t rule);

bool sn_shows_last_pose(const sn_sweeping *sweep, int32_t rule);

/* Whether it holds no rules, and takes the place of the pose so far. */
bool sn_is_coverer(const sn_sweeping *sweep, int32_t rule);

/* Per bone, the weight that the masks of a rule and of those around it give. */
const float *sn_mask_of(sn_sweeping *sweep, int32_t rule);

/* Whether those rules may all change a channel of a bone, or a morph. */
bool sn_has_channel(const sn_sweeping *sweep, int32_t rule, sn_channel channel);
bool sn_has_morph(const sn_sweeping *sweep, int32_t rule, int32_t morph);

/* Adds an item, unless it is there already or is none. */
void sn_add_once(const sn_sweeping *sweep, sn_list *list, int32_t item);

/* ---- dials.c */

/* The dial that turns a controller, or none. It takes none too. */
int32_t sn_dial_of(const sn_sweeping *sweep, sinew_controller controller);

double sn_controller_value(const sn_sweeping *sweep, const sn_setting *setting, sinew_controller controller);

/* Adds the dials that any of its own keys read. */
void sn_add_read_dials(const sn_sweeping *sweep, int32_t rule, sn_list *dials);

/* The least and the greatest result of a link, whatever its source does. */
void sn_link_bounds(const sn_link *link, double bounds[2]);

#endif
