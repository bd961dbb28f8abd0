/* The doll of animating.h with more clips, and readable accounts of an update. Beside its own clips it has:
 *
 *     Ahead    hips z from 0 to 2 in 1 s
 *     Aside    hips turned 90 degrees about Y, and x from 0 to 2 in 1 s
 *     Left     hips x from 0 to 3 in 1 s
 *     Walk     spine x from 0 to 1 in 1 s
 *     Run      head x from 0 to 1 in 0.6 s
 *     Long     leg x from 0 to 1 in 2 s
 *     Minus    hips x = -4; no length
 *     Zero     hips x = 0; no length */
#ifndef TESTS_PLAYING_H
#define TESTS_PLAYING_H

#include "support/animating.h"

const char *write_player(void);

/* `members` are as for `animate`. */
actor play_with(const char *members);

/* The last update's events, each as its name and a space. */
const char *event_names(actor doll);

/* The same as "name:clip:weight ", with three digits. */
const char *event_details(actor doll);

/* Updates, and returns event_names. */
const char *events_after(actor doll, float dt);

void advance(actor doll, const char *controller, float delta);

const char *state_of(actor doll, const char *machine);

/* Inline, as the tests of characters link to another function of this name. */
static inline void set(actor doll, const char *controller, float value) {
    ck_assert(sinew_set(doll.instance, controller_named(doll, controller), value));
}

#endif
