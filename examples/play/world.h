/* The level: hills, boxes, and the rays and collisions that a physics engine would give. */
#ifndef PLAY_WORLD_H
#define PLAY_WORLD_H

#include <cglm/struct.h>

#define WORLD_RADIUS 22.0F
#define TERRACE_HEIGHT 1.6F
#define WALL_Z 10.0F

typedef struct box {
    vec3s low, high, color;
} box;

typedef struct world {
    box boxes[80];
    int box_count;
    float door_opening; /* from 0 to 1 */
} world;

void world_build(world *self);
void world_open_door(world *self, float opening);

float hill_height(float x, float z);
vec3s hill_normal(float x, float z);

/* The distance to the nearest surface, which is `length` if there is none before that. */
float world_cast(const world *self, vec3s origin, vec3s direction, float length, vec3s *normal);

/* What takes a body whose feet are there out of all that is too high to step on. */
vec3s world_push(const world *self, vec3s feet);

#endif
