/* The host of `sinew edit`: one instance, which stands in for a game's. It runs on the session's thread, so
 * that a request shows without a wait. */
#ifndef SN_PUPPET_H
#define SN_PUPPET_H

#include <sinew/locomotion.h>

#include "live/tap.h"

typedef struct sn_puppet {
    sn_tap *tap;
    sinew_instance *instance; /* NULL until a draft has loaded */
    sinew_locomotion *legs;   /* they hold its place, driven or not */
    bool is_driven;
    sinew_wish wish;
    float root_speed; /* over the last update that took time */
} sn_puppet;

void sn_puppet_destroy(sn_puppet *puppet);

/* Takes in the newest version and the pick. */
void sn_puppet_poll(sn_puppet *puppet);
void sn_puppet_update(sn_puppet *puppet, float dt);

#endif
