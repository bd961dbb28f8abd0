/* Models and libraries that are read once, and shared by the versions of a draft. */
#ifndef SN_ASSETS_H
#define SN_ASSETS_H

#include "formats/animator_files.h"
#include "live/problems.h"
#include "reload/reloader.h"

typedef struct sn_asset {
    sn_count users; /* the shelf and versions, which may leave on any thread */
    sn_supply supply;
    sn_arena arena;

    /* The rest is the shelf's. */
    struct sn_asset *next;
    uint64_t key;
    uint32_t number; /* from 1; no two have the same */
    bool is_sound, is_used;
    sn_watchlist files;
    sn_problem_list problems;
} sn_asset;

typedef struct sn_shelf {
    sn_asset *first;
    uint32_t last_number;
} sn_shelf;

/* Reads the file unless the shelf has it, and reports its problems to `load` either way. Gives up if there
 * are errors. `watching` has the host's ways to watch files. */
sn_asset *sn_take_asset(sn_shelf *shelf, sn_load *load, const sn_order *order, const sn_watchlist *watching);

void sn_leave_asset(sn_asset *asset);

/* Drops those whose files have changed, and returns whether there were any. */
bool sn_drop_changed_assets(sn_shelf *shelf);

/* Drops those that no load has taken since the last call, but for the newest `spared` of them. */
void sn_drop_unused_assets(sn_shelf *shelf, int spared);

#endif
