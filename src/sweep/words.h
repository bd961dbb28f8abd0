/* The parts that warnings are made of. The text lasts as long as the sweep. */
#ifndef SN_WORDS_H
#define SN_WORDS_H

#include "sweep/sweeping.h"

/* With three digits. */
const char *sn_rough_text(const sn_sweeping *sweep, double number);

/* A controller's value, without the hair by which it may be beside a round one. */
const char *sn_value_text(const sn_sweeping *sweep, int32_t dial, double value);

/* What a factor reads, as its own file calls it. */
const char *sn_source_name(const sn_sweeping *sweep, const sn_factor_info *factor);

/* A controller's name, in quotes. */
const char *sn_dial_text(const sn_sweeping *sweep, int32_t dial);

/* Such as `link "walking"`, `the link from speed` or `controller "reach"`. */
const char *sn_use_text(const sn_sweeping *sweep, const sn_use *use);

/* Such as `animation "Walk" (line 12)`. */
const char *sn_rule_text(const sn_sweeping *sweep, int32_t rule);

/* What differs from a new instance, such as ` (with "stance" at 1, state "roll")`, or nothing. It leaves out
 * one dial, unless that is none. */
const char *sn_setting_text(const sn_sweeping *sweep, const sn_setting *setting, int32_t but_for);

/* Joins two parts of a list, of which the first may be empty. */
const char *sn_joined(const sn_sweeping *sweep, const char *list, const char *joint, const char *item);

#endif
