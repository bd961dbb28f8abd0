/* The window with its OpenGL context, the keyboard and the mouse. */
#ifndef PLAY_WINDOW_H
#define PLAY_WINDOW_H

#include <SDL.h>

#include "input.h"

extern const char key_help[];

/* NULL on failure, and SDL_GetError says why. */
SDL_Window *window_open(int width, int height);
void window_close(SDL_Window *window);

/* False once the player wants to quit. */
bool window_read_input(input *keys);

/* Writes what was drawn since the last swap, as a BMP. */
bool window_save_picture(SDL_Window *window, const char *path);

#endif
