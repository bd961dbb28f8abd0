/* Reading an animator file into its description. */
#ifndef SN_ANIMATOR_READ_H
#define SN_ANIMATOR_READ_H

#include "animator/description.h"
#include "formats/json.h"

/* Reports every error that it finds, and marks what is broken. Gives up on a file that is no animator, is of
 * a newer version or is past a limit. The description is in `arena`, and does not need `text`. `named_at` is
 * where another file asks for this one, or NULL. */
sn_value *sn_animator_parse(sn_arena *arena, sn_bytes text, const char *path, const sn_place *named_at);

#endif
