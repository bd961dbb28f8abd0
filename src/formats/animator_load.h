/* The part of loading an animator that comes before preparing it. */
#ifndef SN_ANIMATOR_LOAD_H
#define SN_ANIMATOR_LOAD_H

#include "animator/animator.h"
#include "base/files.h"

/* Reads the animator or pack at the load's path, whose bytes are `file`, and all that it names. Most errors
 * are only reported, so that preparing can find the rest. */
void sn_gather_sources(sn_bytes file, sn_arena *keep, sn_sources *sources);

/* sinew_animator_load, which tells of every file that it reads. */
sinew_animator *sn_animator_load_observed(const char *path, const sinew_load_options *options,
                                          const sn_file_observer *observer, sinew_error *error);

/* The same for sinew_animator_load_memory. */
sinew_animator *sn_animator_read_observed(sn_bytes file, const char *path, const sinew_load_options *options,
                                          const sn_file_observer *observer, sinew_error *error);

#endif
