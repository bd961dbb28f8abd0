/* Compares a model's clips with and without `root_motion`. */
#ifndef TESTS_STRIPPING_H
#define TESTS_STRIPPING_H

#include "model/root_path.h"
#include "support/clip_player.h"

typedef struct stripping {
    clip_player whole, stripped;
} stripping;

/* `members` are the animator's, with ' for ", and include `root_motion`. */
stripping open_stripping(const char *model_path, bool exact, const char *members);
void close_stripping(stripping *both);

sn_motion motion_of(const stripping *both, sinew_clip clip, double from, double to);

/* The root bone's model pose in a stripped clip. */
sinew_mat3x4 stripped_root(const stripping *both, sinew_clip clip, float seconds);

/* Throughout the clip, the stripped root moved along its path is within these of the whole one. */
void assert_nothing_is_lost(const stripping *both, sinew_clip clip, double length, double degrees);

#endif
