/* The two animators that `sinew new` writes. `sources` are their members "model" and "libraries", as lines of
 * JSON that each end in a comma. */
#ifndef SN_NEW_H
#define SN_NEW_H

#include "cli/repertoire.h"
#include "cli/subject.h"

const char *sn_walker_animator(const sn_walker *walker, const sn_repertoire *repertoire, const char *sources,
                               sn_arena *arena);
const char *sn_plain_animator(const sn_subject *subject, const char *sources, sn_arena *arena);

#endif
