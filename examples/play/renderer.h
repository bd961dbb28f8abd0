/* Draws the game: first from the flashlight, for its shadows, and then from the eye. */
#ifndef PLAY_RENDERER_H
#define PLAY_RENDERER_H

#include "game.h"
#include "meshes.h"

#define MAX_MESHES 16

typedef struct renderer {
    GLuint lit_program, depth_program, shadow_buffer;
    gpu_mesh hills, cube, character[MAX_MESHES];
    const sinew_model *model; /* that those came from */
} renderer;

/* Says why it fails. All that it makes goes with the OpenGL context. */
bool renderer_create(renderer *self, const sinew_model *model);

/* Replaces the character's meshes. Says why it fails. */
bool renderer_set_model(renderer *self, const sinew_model *model);

void renderer_draw(const renderer *self, const game *state, int width, int height);

#endif
