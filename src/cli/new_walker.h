/* The animator that `sinew new` writes for a model that walks. */
#ifndef SN_NEW_WALKER_H
#define SN_NEW_WALKER_H

#include "cli/repertoire.h"

/* `sources` are its members "model" and "libraries", as lines of JSON that each end in a comma. */
const char *sn_walker_animator(const sn_walker *walker, const sn_repertoire *repertoire, const char *sources,
                               sn_arena *arena);

#endif
