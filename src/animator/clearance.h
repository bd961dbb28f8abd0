/* What keeps a locking foot out of the ground, and within its leg's reach. */
#ifndef SN_CLEARANCE_H
#define SN_CLEARANCE_H

#include "animator/stepping.h"

/* The farthest that a foot is raised or lowered in this update. */
float sn_most_climb(const sn_stepping *now);

/* The nearest offset from the posed spot at which the leg still reaches its foot. */
sn_vec3 sn_within_reach(const sn_stepping *now, sn_vec3 offset);

/* Sets the hover of a foot that moves this fast. */
void sn_hover(const sn_stepping *now, float speed, sn_footstep *step);

/* A foot that would enter the ground rises, and waits before a riser until it is high enough. `level` is its
 * height before this update. */
void sn_keep_clear(const sn_stepping *now, float level, sn_footstep *step);

#endif
