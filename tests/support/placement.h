/* Positions, rotations and scales in doubles, for checking the rules that change all three. */
#ifndef TESTS_PLACEMENT_H
#define TESTS_PLACEMENT_H

#include "support/rig_actor.h"

typedef struct placement {
    point position;
    turn rotation;
    point scale;
} placement;

/* Where the three axes and the origin go. */
typedef struct affine {
    point axes[3], origin;
} affine;

extern const placement no_placement;

point point_times(point a, point b);
point point_between(point from, point to, double share);

placement placement_of(const sinew_transform *transform);
void placement_store(placement value, sinew_transform *transform);

/* Within a unit of the origin, with any rotation, and a scale from 0.5 to 2. */
placement placement_random(uint64_t *seed, bool even_scale);

/* A move along the rest pose's axes, a turn after its rotation and a factor on its scale. */
placement placement_at_offset(placement rest, placement offset);

affine affine_of(placement value);
affine affine_of_matrix(const sinew_mat3x4 *matrix);
affine affine_mul(affine a, affine b);
affine affine_inverse(affine a);

/* In the plane through the origin that is square to `normal`. */
affine affine_reflection(point normal);

double affine_gap(affine a, affine b);
double placement_gap(placement a, placement b);

#define assert_affine(actual, expected) assert_near(affine_gap(actual, expected), 0, 2e-4)
#define assert_placement(actual, expected) assert_near(placement_gap(actual, expected), 0, 1e-4)

/* The bones b0 to b3 in a chain, and `other` below b0, each with a seeded rest pose of an even scale. */
rig rig_crooked(void);

/* Gives every bone of `before` a random placement. */
void actor_scatter(rig_actor *self, uint64_t *seed, bool even_scale);

/* Gives the rules `before`, and updates. */
void actor_pose(rig_actor *self);

placement rest_of(const rig_actor *self, const char *bone);
placement before_of(rig_actor *self, const char *bone);
placement after_of(const rig_actor *self, const char *bone);

/* In model space. */
affine model_before(rig_actor *self, const char *bone);
affine model_after(const rig_actor *self, const char *bone);

/* What `relative_to` may name, and where that is in `before`. For "world" it places the actor. */
enum { FRAME_COUNT = 4 };
extern const char *const frame_names[FRAME_COUNT];
affine frame_before(rig_actor *self, int frame, uint64_t *seed);

#endif
