/* Puts the sweep's instance into a setting, and compares the poses that come of it. */
#ifndef SN_TRIALS_H
#define SN_TRIALS_H

#include "sweep/sweeping.h"

/* ---- trials.c */

void sn_open_trials(sn_sweeping *sweep);

sn_setting *sn_new_setting(const sn_sweeping *sweep, const sn_setting *like);
void sn_copy_setting(const sn_sweeping *sweep, const sn_setting *from, sn_setting *to);

/* It leaves out one dial, unless that is none. */
uint64_t sn_hash_setting(const sn_sweeping *sweep, const sn_setting *setting, int32_t but_for);

/* Starts the instance afresh, and brings it there. */
void sn_enter(sn_sweeping *sweep, const sn_setting *setting);

/* Goes back to the moment of sn_enter, and turns one controller. No time passes. */
void sn_turn_dial(sn_sweeping *sweep, int32_t dial, float value);

/* Lets time pass with the setting's values. Machines stay in their states, but for `free`, or none. */
void sn_play_frame(sn_sweeping *sweep, const sn_setting *setting, sinew_machine free);

/* Fills in the sweep's own inspection, or another. */
const sn_inspection *sn_look(sn_sweeping *sweep);
void sn_look_with(sn_sweeping *sweep, sn_inspection *inspection);

/* ---- jumps.c. A *figure* is a pose as the eye has it: each bone's matrix in model space, then the morphs.
 * Figures are so many *notices* apart, where 1 is the least that is worth a warning. */

void sn_open_gauge(sn_sweeping *sweep);

/* The length of one notice. */
float sn_noticed_length(const sn_sweeping *sweep);

/* Whether a mesh or a socket follows the bone. */
bool sn_is_seen(const sn_sweeping *sweep, sinew_bone bone);

float *sn_new_figure(const sn_sweeping *sweep);
void sn_take_figure(sn_sweeping *sweep, float *figure);
void sn_pose_to_figure(sn_sweeping *sweep, const float *pose, float *figure);
bool sn_is_finite_figure(const sn_sweeping *sweep, const float *figure);

float sn_bone_distance(const float *figure, sinew_bone a, sinew_bone b);

float sn_apart(const sn_sweeping *sweep, const float *a, const float *b);

/* How far `middle` is from halfway between the others. */
float sn_off_line(const sn_sweeping *sweep, const float *a, const float *middle, const float *b);

/* For four figures in a row: by how much the step in the middle is more than those beside it explain. */
float sn_beyond_motion(const sn_sweeping *sweep, float *const figures[4]);

/* Such as `"foot.L" jumps by 0.31 units and 42 degrees`. */
const char *sn_jump_text(const sn_sweeping *sweep, const float *a, const float *b);

#endif
