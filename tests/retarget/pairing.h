/* Plays a library's clips on its own skeleton and on a model side by side, through the public API alone. */
#ifndef TESTS_PAIRING_H
#define TESTS_PAIRING_H

#include "support/clip_player.h"
#include "support/exact.h"

typedef struct pairing {
    clip_player ours, theirs; /* ours has no model of its own */
    sinew_clip first_clip;    /* of the library, among ours */
} pairing;

/* `retarget` is the key's value, with ' for ". The load must succeed. */
pairing open_pairing(const char *model, const char *library, const char *retarget);
void close_pairing(pairing *pair);

/* `clip` is the library's number. */
void show_both(const pairing *pair, sinew_clip clip, float seconds);

/* The bone must be there. */
sinew_bone bone_named(const clip_player *player, const char *name);

point joint_at(const clip_player *player, sinew_bone bone);
point span_of(const clip_player *player, sinew_bone from, sinew_bone to);

#endif
