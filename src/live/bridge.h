/* All that passes between the game's thread and the link's. Neither side ever waits for the other. */
#ifndef SN_BRIDGE_H
#define SN_BRIDGE_H

#include <sinew/loading.h>

#include "live/ring.h"

/* What a page sets a controller to. It goes by the hash of its name, as handles change with each edit. */
typedef struct sn_override {
    uint64_t controller;
    bool has_value;
    int32_t vector_size; /* 0, 3 or 4 */
    float value, vector[4];
} sn_override;

typedef enum sn_deed {
    SN_DO_OVERRIDE,
    SN_DO_RELEASE,
    SN_DO_RELEASE_ALL,
    SN_DO_PAUSE,
    SN_DO_RESUME,
    SN_DO_STEP,
    SN_DO_PACE,
    SN_DO_RESET,
    SN_DO_SET_STATE,
    SN_DO_PLAY
} sn_deed;

typedef struct sn_command_to_game {
    sn_deed deed;
    uint32_t turn, ticket;
    sn_override setting;
    float amount;          /* of a step or a pace */
    int32_t owner, member; /* a machine and a state, or a slot and a clip */
} sn_command_to_game;

/* One update of the picked instance. It is followed by the hashes of the overridden controllers, the block
 * that was saved before the update, and the one after. */
typedef struct sn_update_record {
    uint64_t fingerprint;
    uint32_t turn, ticket; /* of the last command that shows in it */
    uint32_t override_count, before_size, after_size;
    float dt;
    bool is_paused, has_events;
    sinew_transform place;
    uint64_t overridden[];
} sn_update_record;

static inline const unsigned char *sn_block_before(const sn_update_record *record) {
    return (const unsigned char *)(record->overridden + record->override_count);
}

static inline const unsigned char *sn_block_after(const sn_update_record *record) {
    return sn_block_before(record) + record->before_size;
}

static inline size_t sn_record_size(const sn_update_record *record) {
    return (size_t)(sn_block_after(record) - (const unsigned char *)record) + record->after_size;
}

/* The watched instances, in one allocation with their names. */
typedef struct sn_roster {
    size_t count;
    struct sn_listed {
        uint32_t id; /* from 1 */
        const char *name;
    } items[];
} sn_roster;

/* Whoever exchanges a pointer out owns it. */
typedef struct sn_bridge {
    /* To the game. */
    _Atomic(sinew_animator *) offered; /* with a lease joined */
    _Atomic(sinew_error *) failure;
    _Atomic bool has_pages;
    /* The picked instance's id, or 0, under its turn: a count of picks, which dates commands and records. */
    _Atomic uint64_t pick;
    sn_ring commands;

    /* From the game. */
    _Atomic(sn_roster *) roster;
    sn_ring records;
} sn_bridge;

#endif
