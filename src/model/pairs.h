/* Some work is the product of two sizes, so that a small file could ask for hours of it. A load counts all
 * such pairs against one limit, before it does the work. docs/limits.md lists them. */
#ifndef SN_PAIRS_H
#define SN_PAIRS_H

#include "base/load.h"

/* Gives up past the limit. `what` completes "pairs of", as in "a clip and a bone". `place` may be NULL. */
void sn_count_pairs(sn_load *load, const sn_place *place, uint64_t these, uint64_t those, const char *what);

#endif
