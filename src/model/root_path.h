/* The way over the ground that was taken out of a clip's root bone. */
#ifndef SN_ROOT_PATH_H
#define SN_ROOT_PATH_H

#include "base/arena.h"

/* A move over the ground and then a turn about +Y, in the frame of whoever makes it. */
typedef struct sn_motion {
    double x, z, degrees;
} sn_motion;

typedef struct sn_root_path sn_root_path;

/* `second` starts from where `first` ends. */
sn_motion sn_motion_then(sn_motion first, sn_motion second);

/* A whole number of times, from 0 up. The cost does not grow with it, and the result is finite. */
sn_motion sn_motion_times(sn_motion motion, double times);

/* From one time within the clip to another, which may be earlier. */
sn_motion sn_path_motion(const sn_root_path *path, double from, double to);

/* `places` are motions from the model's origin, joined by straight lines. Their times go from 0 to something
 * later, and never fall: two at one time make a jump. */
const sn_root_path *sn_path_through(const double *times, const sn_motion *places, uint32_t count,
                                    sn_arena *keep);

/* The same way, with its time counted from `seconds`. */
const sn_root_path *sn_path_from(const sn_root_path *path, double seconds, sn_arena *keep);

/* How much the hash reads. */
uint64_t sn_path_bytes(const sn_root_path *path);
uint64_t sn_hash_path(uint64_t hash, const sn_root_path *path);

#endif
