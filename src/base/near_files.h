/* Why a path that looks right names no file. */
#ifndef SN_NEAR_FILES_H
#define SN_NEAR_FILES_H

#include "base/load.h"

/* The end of a message, as in `; did you mean "Hero.glb"? They differ in letter case`, or "". Only a file
 * whose path looks like `path` is ever named, and none outside `confine_to`. */
const char *sn_missing_file_hint(sn_arena *arena, const char *path);

#endif
