/* The character. All that the game asks of sinew in a frame is here. */
#ifndef PLAY_HERO_H
#define PLAY_HERO_H

#include <sinew/live.h>
#include <sinew/sinew.h>

#include "world.h"

typedef struct hero {
    const world *level;
    sinew_reloader *walking_files, *typing_files;
    sinew_live *link;                       /* to the editor, for the walking animator; or NULL */
    const sinew_animator *walking, *typing; /* their newest versions */
    sinew_instance *instance;
    sinew_locomotion *legs;
    sinew_socket camera_socket, flashlight_socket, typist_camera_socket, fingertip_socket;
    sinew_controller action, key, press;

    /* After each update, in the world. A socket's column 2 is where it points, and column 3 where it is. */
    sinew_body body;
    mat4s placement, camera, flashlight, fingertip;
} hero;

/* Says why it fails. The hero must not move in memory, and is destroyed either way. */
bool hero_create(hero *self, const char *animator_folder, const world *level, vec3s start);
void hero_destroy(hero *self);

/* Lets the editor watch and edit the walk, and prints its address. Says why it fails. */
bool hero_go_live(hero *self);

/* Takes in edits to the animators and their model. True if there were any. */
bool hero_reload(hero *self);

/* Each frame: move, type if at the keypad, and animate. */
void hero_move(hero *self, const sinew_wish *wish, bool squarely, float dt);
void hero_type(hero *self, float action, vec3s key, float press);
void hero_animate(hero *self, float dt);

bool hero_is_typing(const hero *self);
void hero_start_typing(hero *self);
void hero_stop_typing(hero *self);

#endif
