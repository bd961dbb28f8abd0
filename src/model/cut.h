/* A clip that is a part of another. */
#ifndef SN_CUT_H
#define SN_CUT_H

#include "model/clip.h"

/* The times are within the source, and in order. The cut shares its keys and its root's path, and has its
 * events from `from` up to `to`: at `to` only if the source ends there. */
sn_clip sn_cut_clip(const sn_clip *source, float from, float to, sn_arena *keep);

#endif
