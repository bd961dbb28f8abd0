/* Someone who plays the shooter at random, at 60 frames a second. The tests and the benchmark share it. */
#ifndef TESTS_PLAYER_H
#define TESTS_PLAYER_H

#include <sinew/sinew.h>

enum { PLAYER_TEN_MINUTES = 36000, PLAYER_SEED = 5 };

typedef enum player_action { PLAYER_SHOOT, PLAYER_HIT, PLAYER_RELOAD, PLAYER_NO_ACTION } player_action;

typedef struct player_input {
    float speed, aim_x, aim_y;
    bool jump, roll, airborne, dead;
    uint8_t action;
} player_input;

typedef struct player_rig {
    const char *animator; /* from the top of the source tree */
    const char *clips[PLAYER_NO_ACTION];
} player_rig;

extern const player_rig player_mannequin, player_quaternius;

typedef struct player_controls {
    sinew_controller speed, aim_x, aim_y, jump, roll, airborne, dead;
    sinew_slot slots[PLAYER_NO_ACTION];
    sinew_clip clips[PLAYER_NO_ACTION];
} player_controls;

/* False if the animator lacks one. */
bool player_find_controls(const sinew_animator *animator, const player_rig *rig, player_controls *controls);

/* Buttons come at any moment, whatever the character is doing, and sticks jump from place to place. */
void player_improvise(uint64_t seed, player_input *script, size_t frames);

/* All of a frame but its update. */
void player_apply(const player_controls *controls, sinew_instance *instance, const player_input *input);

#endif
