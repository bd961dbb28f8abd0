/* A locking foot in the air. */
#ifndef SN_SWINGING_H
#define SN_SWINGING_H

#include "animator/stepping.h"

#define SN_RISER_MARGIN 0.09F /* in lengths of the leg; the others are in seconds */
#define SN_LONGEST_SWING 3.0F
#define SN_SHUFFLE_TIME 0.3F
#define SN_PRESSING 0.012F /* how soon a planted foot is flat on the ground */

/* In every update, on the ground too. */
void sn_time_swing(const sn_stepping *now, sn_footstep *step);

/* At a landing. False if this was no stride to go by. */
bool sn_learn_swing(const sn_stepping *now, sn_footstep *step);

/* Chooses where to land, and moves the foot on towards there. */
void sn_fly(const sn_stepping *now, sn_footstep *step, bool lands);

#endif
