/* Plays a script instead of the keyboard, at a fixed time step. docs/play.md describes the lines. */
#ifndef PLAY_SCRIPT_H
#define PLAY_SCRIPT_H

#include "renderer.h"
#include "window.h"

/* Says why it fails. */
bool script_replay(const char *path, game *state, const renderer *painter, SDL_Window *window);

/* Prints where things are, as a line of JSON. */
void log_state(const game *state);

#endif
