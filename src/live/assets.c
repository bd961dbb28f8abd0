#include "live/assets.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/problems.h"

static uint64_t hash_value(uint64_t hash, const sn_value *value) {
    hash = sn_hash_text(sn_hash_text(hash, value->name), value->text);
    for (int32_t i = 0; i < value->count; i++) {
        hash = hash_value(hash, &value->items[i]);
    }
    return sn_hash_numbers(hash, value->numbers, SN_COUNT(value->numbers), sizeof *value->numbers);
}

/* A model goes by its number, as another may come to have its address. One of the game's has none. */
static uint64_t key_of(const sn_shelf *shelf, sn_load *load, const sn_order *order) {
    uint64_t key =
        sn_hash_text(0, sn_path_beside(&load->scratch, order->name->place->file, order->name->text));
    key = sn_hash_word(sn_hash_numbers(key, &order->precision, 1, sizeof(float)), order->model != NULL);
    for (const sn_asset *asset = shelf->first; order->model && asset; asset = asset->next) {
        key = asset->supply.model == order->model ? sn_hash_word(key, asset->number) : key;
    }
    return order->retarget ? hash_value(key, order->retarget) : key;
}

typedef struct reading {
    sn_load load;
    sn_arena keep;
    const sn_order *order;
    sn_asset *asset;
} reading;

static void fill(void *context) {
    reading *job = context;
    job->asset->supply = sn_fill_order(job->order, &job->keep);
}

static void read_asset(sn_asset *asset, const sn_load *outer, const sn_order *order) {
    const sn_file_observer observer = sn_watchlist_observer(&asset->files);
    sinew_load_options options = outer->options;
    options.files = asset->files.host;
    options.report = sn_collect_problem;
    options.report_user = &asset->problems;
    reading job = {.order = order, .asset = asset};
    sn_load_begin(&job.load, outer->path, &options, NULL);
    job.load.observer = &observer;
    job.keep = sn_arena_make(&job.load);
    const bool is_sound = sn_try(&job.load, fill, &job);
    asset->is_sound = sn_load_hand_over(&job.load, &job.keep, is_sound ? &asset->arena : NULL);
    if (!asset->is_sound) {
        asset->supply = (sn_supply){0};
    }
}

void sn_leave_asset(sn_asset *asset) {
    if (SN_COUNT_DOWN(&asset->users) == 0) {
        if (asset->is_sound) {
            sn_arena_free(&asset->arena);
        }
        free(asset);
    }
}

static void drop(sn_asset **link) {
    sn_asset *asset = *link;
    *link = asset->next;
    sn_watchlist_clear(&asset->files);
    sn_clear_problems(&asset->problems);
    sn_leave_asset(asset);
}

/* An edit may have moved the places in the animator since they were found, so those go where it names the
 * file. */
static void repeat_problems(const sn_asset *asset, sn_load *load, const sn_place *named_at, bool is_fresh) {
    const sn_place place = {.file = named_at->file, .line = named_at->line, .column = named_at->column};
    for (size_t i = 0; i < asset->problems.count; i++) {
        const sinew_error *problem = &asset->problems.items[i];
        const bool is_in_animator = strncmp(problem->message, place.file, strlen(place.file)) == 0;
        if (is_in_animator && !is_fresh) {
            sn_report(load, problem->status, &place, "%s", sn_problem_gist(problem));
        } else {
            load->error_count += problem->status != SINEW_WARNING;
            sn_hold_problem(load, is_in_animator ? place.file : "", problem);
        }
    }
}

sn_asset *sn_take_asset(sn_shelf *shelf, sn_load *load, const sn_order *order, const sn_watchlist *watching) {
    const uint64_t key = key_of(shelf, load, order);
    sn_asset *asset = shelf->first;
    while (asset && asset->key != key) {
        asset = asset->next;
    }
    const bool is_fresh = !asset;
    if (is_fresh) {
        asset = malloc(sizeof *asset);
        if (!asset) {
            sn_fail(load, SINEW_ERROR_MEMORY, NULL, "out of memory");
        }
        *asset = (sn_asset){.users = 1,
                            .next = shelf->first,
                            .key = key,
                            .number = ++shelf->last_number,
                            .files = {watching->allocator, watching->host, .host_stamp = watching->host_stamp,
                                      .confine_to = watching->confine_to}};
        read_asset(asset, load, order);
        shelf->first = asset;
    }
    asset->is_used = true;
    repeat_problems(asset, load, order->name->place, is_fresh);
    if (!asset->is_sound && !sn_first_error(&asset->problems)) {
        sn_fail(load, SINEW_ERROR_MEMORY, NULL, "out of memory");
    }
    if (!asset->is_sound) {
        sn_give_up(load);
    }
    return asset;
}

bool sn_drop_changed_assets(sn_shelf *shelf) {
    bool any = false;
    for (sn_asset **link = &shelf->first; *link;) {
        if (sn_watchlist_has_changed(&(*link)->files)) {
            drop(link);
            any = true;
        } else {
            link = &(*link)->next;
        }
    }
    return any;
}

void sn_drop_unused_assets(sn_shelf *shelf, int spared) {
    for (sn_asset **link = &shelf->first; *link;) {
        if (!(*link)->is_used && spared-- <= 0) {
            drop(link);
        } else {
            (*link)->is_used = false;
            link = &(*link)->next;
        }
    }
}
