/* The ground that feet stand on, as the game's own rays find it. One thread at a time may use an instance. */
#ifndef SINEW_GROUND_H
#define SINEW_GROUND_H

#include <sinew/types.h>

/* In the world, and its units. The direction has length 1. */
typedef struct sinew_ray {
    float origin[3], direction[3];
    float length;
} sinew_ray;

/* The normal may have any length. It starts as the opposite of the ray's direction. */
typedef struct sinew_hit {
    float distance;
    float normal[3];
} sinew_hit;

/* `cast` returns whether the ray meets the ground, and fills in the nearest hit. One that is not finite, or
 * not on the ray, counts as a miss. It runs on the thread that makes the call, and must not use the instance
 * or the locomotion that asks. */
typedef struct sinew_ground {
    bool (*cast)(void *user, const sinew_ray *ray, sinew_hit *hit);
    void *user;
} sinew_ground;

/* Gives an instance's `feet` rules the ground, for legs that have none in the file; NULL takes it away. A
 * locomotion does this itself. Otherwise call it each frame, between sinew_set_transform and sinew_update.
 *
 * Legs that do not lock cast their rays now, under the feet of the last update's pose. Those that lock cast
 * them inside sinew_update, so the instance keeps `cast` and `user` until the next call, or sinew_reset. They
 * are not saved. */
SINEW_API void sinew_set_ground(sinew_instance *instance, const sinew_ground *ground);

#endif
