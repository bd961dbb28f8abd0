/* The files that a load read or missed, as it found them. While none differs, loading again would only give
 * the same. */
#ifndef SN_WATCH_H
#define SN_WATCH_H

#include "base/files.h"

typedef struct sn_watchlist {
    sinew_allocator allocator;
    sinew_files host;
    uint64_t (*host_stamp)(void *user, const char *path);
    struct sn_watched *files; /* the latest first */
    bool is_incomplete;       /* memory ran out */
    const char *confine_to;   /* or NULL */
} sn_watchlist;

/* Has a load add its files to the list. */
sn_file_observer sn_watchlist_observer(sn_watchlist *list);

bool sn_watchlist_has_changed(const sn_watchlist *list);
void sn_watchlist_clear(sn_watchlist *list);

#endif
