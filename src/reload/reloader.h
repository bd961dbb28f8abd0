/* A reloader, as a live link sees it. */
#ifndef SN_RELOADER_H
#define SN_RELOADER_H

#include <sinew/reload.h>

#include "animator/lease.h"
#include "reload/watch.h"

struct sinew_reloader {
    sn_count users; /* the game and each version, so that no other reloader can take the address they know */
    sinew_load_options load;
    float fade;
    sn_watchlist watched;
    sinew_animator *newest, *previous;
    bool lacked_memory; /* so the last load is tried again, though no file changes */
    bool is_linked;     /* a live link does its watching and loading */
    bool has_draft;     /* `newest` is from a link, so the files may say otherwise */
    char path[];        /* and then `load.confine_to` */
};

/* As sinew_reloader_create, but with no version yet. */
sinew_reloader *sn_empty_reloader(const char *path, const sinew_load_options *load,
                                  const sinew_reloader_options *options, sinew_error *error);

/* For one of its `users`. The last frees it. */
void sn_leave_reloader(sinew_reloader *self);

#endif
