/* The game's state, and what a frame of input does to it. */
#ifndef PLAY_GAME_H
#define PLAY_GAME_H

#include "input.h"
#include "keypad.h"

typedef enum camera_view { FROM_BEHIND, FIRST_PERSON, FROM_THE_SIDE, VIEW_COUNT } camera_view;

typedef struct game {
    world level;
    hero player;
    keypad pad;
    float look_x, look_y; /* degrees to the left of +Z, and up */
    camera_view view;
    vec3s eye, gaze;
    float beam; /* the flashlight's strength, from 0 to 1 */
} game;

/* As hero_create. */
bool game_create(game *self, const char *animator_folder);
void game_destroy(game *self);

void game_update(game *self, const input *keys, float dt);

#endif
