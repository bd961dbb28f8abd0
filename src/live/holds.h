/* Keeps an instance's controllers where a page wants them, whatever the game sets, and gives them back. */
#ifndef SN_HOLDS_H
#define SN_HOLDS_H

#include "live/bridge.h"

/* All zero holds nothing. */
typedef struct sn_holds {
    uint64_t fingerprint; /* of the animator whose controllers the items are */
    int32_t count;
    struct sn_hold *items;
} sn_holds;

uint64_t sn_controller_hash(const char *name);

/* Call before any of the others. It allocates only for another animator; false if memory runs out. */
bool sn_fit_holds(sn_holds *holds, const sinew_animator *animator);
void sn_free_holds(sn_holds *holds);

/* A trigger is only fired. An unknown controller is ignored. */
void sn_hold(sn_holds *holds, sinew_instance *instance, const sn_override *given);
void sn_let_go(sn_holds *holds, uint64_t controller);
void sn_let_all_go(sn_holds *holds);

/* After a reset, which leaves nothing to go on from. */
void sn_restart_holds(sn_holds *holds);

typedef struct sn_holding {
    double dt;    /* of the coming update */
    bool at_once; /* no smoothing */
    bool of_all;  /* the others stay as they are, too */
} sn_holding;

/* These go around each update. */
void sn_apply_holds(sn_holds *holds, sinew_instance *instance, sn_holding how);
void sn_note_holds(sn_holds *holds, const sinew_instance *instance);

/* Writes up to `holds->count` hashes, and returns how many. */
uint32_t sn_list_overrides(const sn_holds *holds, uint64_t *hashes);

#endif
