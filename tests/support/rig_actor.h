/* One instance that runs some rules over a pose that the test chooses. */
#ifndef TESTS_RIG_ACTOR_H
#define TESTS_RIG_ACTOR_H

#include "support/exact.h"
#include "support/rig.h"

typedef struct rig_actor {
    sinew_animator *animator;
    const sinew_model *model;
    sinew_instance *instance;
    sinew_transform before[2 * RIG_MOST_BONES]; /* by bone: the pose that the rules are given */
    bool posable;
} rig_actor;

/* The rules may use the controllers "weight" (0 to 4, at first 1), "amount", the vectors "goal" and "pole",
 * the rotation "turn", and the socket "socket", which is on the bone "b1" of a rig that has one, at (0.1,
 * 0.2, 0.3) and turned by (10, 20, 30). Clips are exact. Unless it is `posable`, the rules are given the rest
 * pose. */
rig_actor actor_open(const rig *character, bool posable, const char *rules);
void actor_close(rig_actor *self);

/* It must be there. */
sinew_bone actor_bone(const rig_actor *self, const char *name);

sinew_transform *actor_before(rig_actor *self, const char *bone);

/* Turns every bone of `before` by up to this much from rest. */
void actor_scramble(rig_actor *self, uint64_t *seed, float degrees);

void actor_set(const rig_actor *self, const char *controller, double value);
void actor_set_point(const rig_actor *self, const char *controller, point value);
void actor_set_turn(const rig_actor *self, turn value);

/* Updates, and asserts that the result has unit rotations and the positions and scales of `before`. */
void actor_solve(rig_actor *self);

/* In model space. */
point actor_point(const rig_actor *self, const char *bone, point local);
point actor_origin(const rig_actor *self, const char *bone);
point actor_direction(const rig_actor *self, const char *bone, point local);
turn actor_facing(const rig_actor *self, const char *bone);

turn actor_local(const rig_actor *self, const char *bone);
bool actor_kept(const rig_actor *self, const char *bone);

#endif
