/* The game's side of a link. It makes no system call, but for the odd allocation. */
#ifndef SN_TAP_H
#define SN_TAP_H

#include <sinew/reload.h>

#include "live/holds.h"

typedef struct sn_watched_instance {
    sinew_instance *instance;
    uint32_t id;
    char *name;
} sn_watched_instance;

typedef struct sn_tap {
    sinew_instance *picked; /* or NULL. Only polling and forgetting change it, so any update may read it */
    sinew_reloader *reloader;
    sn_bridge bridge;
    bool is_game; /* so a pause must keep the game from moving the controllers */

    size_t count, capacity;
    sn_watched_instance *watched;
    uint32_t last_id;
    bool has_new_roster;

    uint32_t turn, ticket;
    sn_holds holds;
    bool is_paused, has_step;
    bool was_reset; /* for the puppet, which clears it */
    float pace, step;
} sn_tap;

/* False if memory runs out. It is closed either way. */
bool sn_tap_open(sn_tap *tap, sinew_reloader *reloader, bool is_game);
void sn_tap_close(sn_tap *tap);

/* As in <sinew/live.h>. */
bool sn_tap_watch(sn_tap *tap, sinew_instance *instance, const char *name);
void sn_tap_forget(sn_tap *tap, const sinew_instance *instance);
sinew_reload_result sn_tap_poll(sn_tap *tap, sinew_error *error);

/* An update of the picked instance is these two. The first does what the page has asked for, and returns
 * what is left of `dt` for the second. */
float sn_tap_obey(sn_tap *tap, float dt);
void sn_tap_update(sn_tap *tap, float dt, const sinew_transform *place);

#endif
