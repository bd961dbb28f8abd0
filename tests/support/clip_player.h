/* Samples a model's clips through the public API alone. */
#ifndef TESTS_CLIP_PLAYER_H
#define TESTS_CLIP_PLAYER_H

#include <sinew/sinew.h>

typedef struct clip_player {
    sinew_model *model;
    sinew_animator *animator;
    sinew_instance *instance;
} clip_player;

/* The model must load. `options` may be NULL. */
clip_player open_player(const char *path, const sinew_load_options *options);

/* The same for tiny_gltf(members). */
clip_player open_tiny_player(const char *members, bool exact);

void close_player(clip_player *player);

void show_frame(const clip_player *player, sinew_clip clip, float seconds);

sinew_bone bone_of_node(const sinew_model *model, int32_t node);

/* Between two rotations of any length and sign. */
double degrees_between(const float a[4], const float b[4]);

#endif
