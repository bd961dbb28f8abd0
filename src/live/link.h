/* What `sinew edit` needs of a link, beyond <sinew/live.h>. */
#ifndef SN_LIVE_LINK_H
#define SN_LIVE_LINK_H

#include <sinew/live.h>

/* A link with no game, which runs one instance itself. The file may be broken, or absent if there is a
 * `blank` to start from. Call nothing but sinew_live_address and sn_live_stop with it. */
sinew_live *sn_live_start_alone(const char *path, const char *blank, const sinew_load_options *load,
                                int32_t port, sinew_error *error);

/* As sinew_live_stop. Returns whether there were unsaved edits, and then `news` has the file that keeps them
 * or, with a status other than SINEW_OK, why there is none. */
bool sn_live_stop(sinew_live *live, sinew_error *news);

#endif
