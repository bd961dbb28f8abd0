/* Reading, writing and comparing whole scenes. */
#ifndef TESTS_SAME_SCENE_H
#define TESTS_SAME_SCENE_H

#include "model/scene.h"
#include "support/harness.h"

/* Runs `step` with the arena of a load, and fails the test if the load gives up. */
void with_arena(void (*step)(sn_arena *arena, const void *context), const void *context);

sn_scene read_scene(sn_arena *arena, const char *path);
sn_scene written_and_read(sn_arena *arena, const sn_scene *scene);

/* Meshes are compared corner by corner, so they may number their vertices differently. */
void assert_same_scene(const sn_scene *actual, const sn_scene *expected, double tolerance);

#endif
