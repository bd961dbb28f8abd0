#include "live/loader.h"

#include <stdlib.h>

/* So that a model or a library is still there after a slip of the keys in its name. */
enum { SPARED_ASSETS = 4, SPARED_AFTER_ERROR = 64 };

sn_version *sn_hold_version(sn_version *version) {
    if (version) {
        SN_COUNT_UP(&version->lease.users);
    }
    return version;
}

void sn_drop_version(sn_version *version) {
    if (version) {
        sn_leave_lease(version->animator);
    }
}

static void end_version(sn_lease *lease) {
    sn_version *version = (sn_version *)lease;
    if (version->inspected) {
        version->inspected->animator->lease = NULL;
        sn_inspected_destroy(version->inspected);
    }
    for (size_t i = 0; i < version->asset_count; i++) {
        sn_leave_asset(version->assets[i]);
    }
    sn_leave_reloader(lease->lender);
    free((void *)version->assets);
    free(version->text);
    free(version);
}

void sn_loader_open(sn_loader *loader, sinew_reloader *reloader) {
    const sinew_allocator heap = sn_allocator_or_default((sinew_allocator){0});
    *loader =
        (sn_loader){.reloader = reloader,
                    .options = reloader->load,
                    .guard = {.path = reloader->path, .host = reloader->load.files},
                    .inner_files = {heap, reloader->load.files, .host_stamp = reloader->watched.host_stamp,
                                    .confine_to = reloader->load.confine_to}};
    loader->options.allocator = heap; /* the game's may be for its own thread alone */
    loader->options.report = sn_collect_problem;
    loader->options.appearance = true;
}

void sn_loader_close(sn_loader *loader) {
    sn_drop_unused_assets(&loader->shelf, 0);
    sn_drop_unused_assets(&loader->shelf, 0); /* and now none is used */
    sn_watchlist_clear(&loader->inner_files);
    sn_guard_free(&loader->guard);
}

typedef struct loading {
    sn_loader *loader;
    sn_version *version;
} loading;

static void admit(void *user, sn_load *load, const sn_value *name) {
    sn_admit(&((loading *)user)->loader->guard, load, name);
}

static sn_supply supply(void *user, sn_load *load, const sn_order *order) {
    sn_loader *loader = ((loading *)user)->loader;
    sn_version *version = ((loading *)user)->version;
    sn_admit(&loader->guard, load, order->name);
    sn_asset *asset = sn_take_asset(&loader->shelf, load, order, &loader->inner_files);
    sn_asset **assets =
        (sn_asset **)realloc((void *)version->assets, (version->asset_count + 1) * sizeof(sn_asset *));
    if (!assets) {
        sn_fail(load, SINEW_ERROR_MEMORY, NULL, "out of memory");
    }
    SN_COUNT_UP(&asset->users);
    assets[version->asset_count++] = asset;
    version->assets = assets;
    if (!order->model) {
        version->model = (sn_numbered_model){asset->supply.model, asset->number};
    }
    return asset->supply;
}

static void inspect(sn_loader *loader, sn_version *version, sn_watchlist *files, sn_problem_list *problems) {
    const sn_supplier supplier = {admit, supply, &(loading){loader, version}};
    const sn_bytes text = {(const uint8_t *)version->text, strlen(version->text)};
    sn_file_observer observer = sn_watchlist_observer(files);
    observer.supplier = &supplier;
    sinew_load_options options = loader->options;
    options.report_user = problems;
    version->inspected = sn_inspected_load(loader->reloader->path, &text, &options, &observer, NULL);
}

sn_outcome sn_load_draft(sn_loader *loader, const char *text, sn_purpose purpose, bool is_trusted) {
    sn_outcome outcome = {0};
    sn_version *version = malloc(sizeof *version);
    char *copy = strdup(text);
    if (!version || !copy) {
        free(version);
        free(copy);
        sn_collect_problem(&outcome.problems, &(sinew_error){SINEW_ERROR_MEMORY, .message = "out of memory"});
        return outcome;
    }
    *version = (sn_version){
        .lease = {1, loader->reloader, end_version, NULL}, .model = {loader->options.model, 0}, .text = copy};
    SN_COUNT_UP(&loader->reloader->users);

    sn_watchlist files = loader->inner_files;
    files.files = NULL;
    files.is_incomplete = false;
    loader->guard.is_trusting = is_trusted;
    loader->guard.has_doubts = false;
    inspect(loader, version, &files, &outcome.problems);
    outcome.names_forbidden_file = loader->guard.has_doubts;
    outcome.model = version->model;
    sn_watchlist_clear(purpose == SN_TO_RUN ? &loader->inner_files : &files);
    if (purpose == SN_TO_RUN) {
        loader->inner_files = files;
    }
    sn_drop_unused_assets(&loader->shelf,
                          version->inspected && purpose == SN_TO_RUN ? SPARED_ASSETS : SPARED_AFTER_ERROR);
    if (!version->inspected) {
        end_version(&version->lease);
        return outcome;
    }
    version->animator = version->lease.animator = version->inspected->animator;
    version->inspected->animator->lease = &version->lease;
    outcome.version = version;
    return outcome;
}

void sn_outcome_free(sn_outcome *outcome) {
    sn_drop_version(outcome->version);
    sn_clear_problems(&outcome->problems);
}

bool sn_named_files_have_changed(sn_loader *loader) {
    return sn_drop_changed_assets(&loader->shelf) || sn_watchlist_has_changed(&loader->inner_files);
}
