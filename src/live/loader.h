/* Loads drafts into versions, which the game's reloader can lend out as it does its own. */
#ifndef SN_LOADER_H
#define SN_LOADER_H

#include "inspect/inspect.h"
#include "live/assets.h"
#include "live/guard.h"

/* A model, and what tells it from all others that a loader has had. */
typedef struct sn_numbered_model {
    const sinew_model *model;
    uint32_t number; /* 0 for the game's own */
} sn_numbered_model;

/* It never changes, and lasts while anyone holds it or has an instance of it. */
typedef struct sn_version {
    sn_lease lease;
    sn_inspected *inspected;
    const sinew_animator *animator;
    sn_numbered_model model;
    char *text;
    size_t asset_count;
    sn_asset **assets;
} sn_version;

/* Both take NULL too. */
sn_version *sn_hold_version(sn_version *version);
void sn_drop_version(sn_version *version);

typedef struct sn_loader {
    sinew_reloader *reloader;
    sinew_load_options options;
    sn_guard guard;
    sn_shelf shelf;
    sn_watchlist inner_files; /* of the draft that was last run */
} sn_loader;

void sn_loader_open(sn_loader *loader, sinew_reloader *reloader);
void sn_loader_close(sn_loader *loader);

typedef enum sn_purpose {
    SN_TO_RUN, /* its files are watched from now on */
    SN_TO_CHECK
} sn_purpose;

typedef struct sn_outcome {
    sn_version *version;     /* held; NULL if there are errors */
    sn_numbered_model model; /* if that loaded; without a version it lasts until the loader is next used */
    sn_problem_list problems;
    bool names_forbidden_file;
} sn_outcome;

/* `is_trusted` is for text that no page wrote. */
sn_outcome sn_load_draft(sn_loader *loader, const char *text, sn_purpose purpose, bool is_trusted);
void sn_outcome_free(sn_outcome *outcome);

/* Whether a file that the draft names has changed since it was run. */
bool sn_named_files_have_changed(sn_loader *loader);

#endif
