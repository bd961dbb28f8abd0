#include "live/tap.h"

#include <stdlib.h>

#include <sinew/crowd.h>
#include <sinew/playing.h>
#include <sinew/saving.h>

#include "animator/controllers.h"
#include "kernels/joints.h"
#include "reload/reloader.h"

enum { COMMAND_BYTES = 1 << 17, RECORD_BYTES = 1 << 22 };

/* A state that the page forces is faded to, as a cut would hide how the two meet. */
#define FORCED_FADE 0.2F

bool sn_tap_open(sn_tap *tap, sinew_reloader *reloader, bool is_game) {
    *tap = (sn_tap){.reloader = reloader, .is_game = is_game, .pace = 1};
    SN_COUNT_UP(&reloader->users);
    reloader->is_linked = true;
    return sn_ring_create(&tap->bridge.commands, COMMAND_BYTES) &&
           sn_ring_create(&tap->bridge.records, RECORD_BYTES);
}

/* One that the game has switched to another animator is not the link's to touch. */
static bool is_ours(const sn_tap *tap, const sinew_instance *instance) {
    return instance->is_leasing && instance->animator->lease->lender == tap->reloader;
}

static void unpick(sn_tap *tap) {
    if (tap->picked && is_ours(tap, tap->picked) && sn_fit_holds(&tap->holds, tap->picked->animator)) {
        sn_let_all_go(&tap->holds);
        sn_apply_holds(&tap->holds, tap->picked, (sn_holding){0});
    }
    sn_free_holds(&tap->holds);
    tap->picked = NULL;
    tap->is_paused = tap->has_step = false;
    tap->pace = 1;
}

void sn_tap_close(sn_tap *tap) {
    unpick(tap);
    for (size_t i = 0; i < tap->count; i++) {
        free(tap->watched[i].name);
    }
    free(tap->watched);
    sinew_animator_destroy(tap->bridge.offered);
    free(tap->bridge.failure);
    free(tap->bridge.roster);
    sn_ring_destroy(&tap->bridge.commands);
    sn_ring_destroy(&tap->bridge.records);
    tap->reloader->is_linked = false;
    sn_leave_reloader(tap->reloader);
}

/* ---- The watched instances */

static size_t index_of(const sn_tap *tap, const sinew_instance *instance) {
    size_t index = 0;
    while (index < tap->count && tap->watched[index].instance != instance) {
        index++;
    }
    return index;
}

bool sn_tap_watch(sn_tap *tap, sinew_instance *instance, const char *name) {
    if (tap->count == tap->capacity) {
        sn_watched_instance *more = realloc(tap->watched, (2 * tap->capacity + 8) * sizeof *more);
        if (!more) {
            return false;
        }
        tap->watched = more;
        tap->capacity = 2 * tap->capacity + 8;
    }
    char *copy = strdup(name);
    if (!copy) {
        return false;
    }
    const size_t index = index_of(tap, instance);
    if (index == tap->count) {
        tap->watched[tap->count++] = (sn_watched_instance){instance, ++tap->last_id, NULL};
    }
    free(tap->watched[index].name);
    tap->watched[index].name = copy;
    tap->has_new_roster = true;
    return true;
}

void sn_tap_forget(sn_tap *tap, const sinew_instance *instance) {
    const size_t index = index_of(tap, instance);
    if (index == tap->count) {
        return;
    }
    if (instance == tap->picked) {
        unpick(tap);
    }
    free(tap->watched[index].name);
    memmove(tap->watched + index, tap->watched + index + 1, (--tap->count - index) * sizeof *tap->watched);
    tap->has_new_roster = true;
}

static void publish_roster(sn_tap *tap) {
    size_t size = sizeof(sn_roster) + tap->count * sizeof(struct sn_listed);
    for (size_t i = 0; i < tap->count; i++) {
        size += strlen(tap->watched[i].name) + 1;
    }
    sn_roster *roster = malloc(size);
    if (!roster) {
        return;
    }
    roster->count = tap->count;
    char *names = (char *)(roster->items + tap->count);
    for (size_t i = 0; i < tap->count; i++) {
        const size_t name_size = strlen(tap->watched[i].name) + 1;
        roster->items[i] =
            (struct sn_listed){tap->watched[i].id, memcpy(names, tap->watched[i].name, name_size)};
        names += name_size;
    }
    free(atomic_exchange(&tap->bridge.roster, roster));
    tap->has_new_roster = false;
}

/* ---- Each frame */

static void follow_pick(sn_tap *tap) {
    const uint64_t pick = tap->bridge.pick;
    if (pick >> 32 == tap->turn) {
        return;
    }
    unpick(tap);
    tap->turn = (uint32_t)(pick >> 32);
    for (size_t i = 0; i < tap->count; i++) {
        tap->picked = tap->watched[i].id == (uint32_t)pick ? tap->watched[i].instance : tap->picked;
    }
}

sinew_reload_result sn_tap_poll(sn_tap *tap, sinew_error *error) {
    sinew_reloader *reloader = tap->reloader;
    sinew_animator_destroy(reloader->previous);
    reloader->previous = NULL;
    if (tap->has_new_roster && tap->bridge.has_pages) {
        publish_roster(tap);
    }
    follow_pick(tap);
    sinew_animator *offered = tap->bridge.offered ? atomic_exchange(&tap->bridge.offered, NULL) : NULL;
    if (offered) {
        reloader->previous = reloader->newest;
        reloader->newest = offered;
        reloader->has_draft = true;
        return SINEW_RELOAD_LOADED;
    }
    sinew_error *failure = tap->bridge.failure ? atomic_exchange(&tap->bridge.failure, NULL) : NULL;
    if (!failure) {
        return SINEW_RELOAD_UNCHANGED;
    }
    if (error) {
        *error = *failure;
    }
    free(failure);
    return SINEW_RELOAD_FAILED;
}

/* ---- Each update */

static sinew_transform place_of(const sinew_instance *instance) {
    sinew_transform place = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    if (instance->animator->world) {
        const float *world = instance->inputs + instance->animator->world + SN_WORLD_FLOATS;
        memcpy(place.position, world + SN_WORLD_POSITION, sizeof place.position);
        memcpy(place.rotation, world + SN_WORLD_ROTATION, sizeof place.rotation);
        memcpy(place.scale, world + SN_WORLD_SCALE, sizeof place.scale);
    }
    return place;
}

/* What a game may have given the instance just once stays. */
static void reset(sn_tap *tap) {
    sinew_instance *instance = tap->picked;
    const sinew_transform place = place_of(instance);
    const sinew_ground ground = instance->outputs ? instance->outputs->ground : (sinew_ground){NULL, NULL};
    const int32_t detail = instance->next_detail;
    const int32_t interval = instance->pose_interval;
    sinew_reset(instance);
    sinew_set_transform(instance, &place);
    sinew_set_detail(instance, detail);
    sinew_set_pose_interval(instance, interval);
    if (instance->outputs) {
        instance->outputs->ground = ground;
    }
    sn_restart_holds(&tap->holds);
    tap->was_reset = true;
}

static void obey(sn_tap *tap, const sn_command_to_game *command) {
    switch (command->deed) {
    case SN_DO_OVERRIDE:
        sn_hold(&tap->holds, tap->picked, &command->setting);
        break;
    case SN_DO_RELEASE:
        sn_let_go(&tap->holds, command->setting.controller);
        break;
    case SN_DO_RELEASE_ALL:
        sn_let_all_go(&tap->holds);
        break;
    case SN_DO_PAUSE:
    case SN_DO_RESUME:
        tap->is_paused = command->deed == SN_DO_PAUSE;
        break;
    case SN_DO_STEP:
        tap->has_step = tap->is_paused;
        tap->step = command->amount;
        break;
    case SN_DO_PACE:
        tap->pace = command->amount;
        break;
    case SN_DO_RESET:
        reset(tap);
        break;
    case SN_DO_SET_STATE:
        sinew_set_state(tap->picked, command->owner, command->member, tap->is_paused ? 0 : FORCED_FADE);
        break;
    case SN_DO_PLAY:
        sinew_play(tap->picked, command->owner, command->member, NULL);
        break;
    }
    tap->ticket = command->ticket;
}

static bool can_tap(sn_tap *tap) {
    return is_ours(tap, tap->picked) && sn_fit_holds(&tap->holds, tap->picked->animator);
}

float sn_tap_obey(sn_tap *tap, float dt) {
    if (!can_tap(tap)) {
        return dt;
    }
    /* Those of a later turn wait for the poll that brings it, and those after a step for the next update. */
    const sn_command_to_game *command = NULL;
    while (!tap->has_step && (command = sn_ring_peek(&tap->bridge.commands)) && command->turn <= tap->turn) {
        if (command->turn == tap->turn) {
            obey(tap, command);
        }
        sn_ring_pop(&tap->bridge.commands);
    }
    if (tap->is_paused) {
        return tap->has_step ? tap->step : 0;
    }
    return dt * tap->pace;
}

void sn_tap_update(sn_tap *tap, float dt, const sinew_transform *place) {
    sinew_instance *instance = tap->picked;
    if (!can_tap(tap)) {
        sinew_update(instance, dt);
        return;
    }
    dt = dt > 0 && dt < INFINITY ? dt : 0;
    const bool is_still = tap->is_paused && !tap->has_step;
    tap->has_step = false;
    sn_apply_holds(&tap->holds, instance, (sn_holding){dt, tap->is_paused, is_still && tap->is_game});

    /* With the ring full this update goes unrecorded. */
    const size_t bound = sinew_save_bound(instance->animator);
    sn_update_record *record = sn_ring_reserve(
        &tap->bridge.records, sizeof *record + (size_t)tap->holds.count * sizeof(uint64_t) + 2 * bound);
    unsigned char *blocks = NULL;
    if (record) {
        sinew_transform tidy;
        *record = (sn_update_record){.fingerprint = instance->animator->fingerprint,
                                     .turn = tap->turn,
                                     .ticket = tap->ticket,
                                     .dt = dt,
                                     .is_paused = tap->is_paused,
                                     .place = place && sn_tidy_transform(place, &tidy) ? *place
                                                                                       : place_of(instance)};
        record->override_count = sn_list_overrides(&tap->holds, record->overridden);
        blocks = (unsigned char *)(record->overridden + record->override_count);
        record->before_size = (uint32_t)sinew_save(instance, blocks, bound);
    }
    sinew_update(instance, dt);
    sn_note_holds(&tap->holds, instance);
    if (record) {
        record->after_size = (uint32_t)sinew_save(instance, blocks + record->before_size, bound);
        record->has_events = sinew_event_count(instance) > 0;
        sn_ring_commit(&tap->bridge.records, sn_record_size(record));
    }
}
