/* Writes humanoids of any naming scheme and build, with random bone axes and a random clip. */
#ifndef TESTS_BODY_H
#define TESTS_BODY_H

#include "support/exact.h"

/* `bones` has entries "place=name" or "place=name<parent's place", with ; between. Without a parent a bone
 * hangs from the one before. A name with % is there for each side. The places are in body.c; a + after one
 * makes another bone at the same point. */
typedef struct scheme {
    const char *sides[2], *bones;
} scheme;

typedef struct build {
    uint64_t seed;
    double unit;           /* to a metre */
    double armature_scale; /* of a node above it all; negative to mirror it */
    double yaw, arm_droop; /* degrees */
    double legs, arms;     /* factors on their lengths */
    bool has_skin;
    bool rests_askew;  /* its nodes hold a random pose */
    bool centred_hips; /* at rest, but not in the clip, as in motion capture */
    bool moves_in_steps;
} build;

build plain_build(uint64_t seed);
build random_build(uint64_t *seed);

/* Its clip lasts 1 s. It starts standing as it was built. Then the top bone travels 2 m forwards, the hips
 * rise by 1.5 m, and all other bones turn. Returns the path. */
const char *write_body(const char *file, const scheme *names, build shape);

/* NULL if it has no bone there. */
const char *name_at(const scheme *names, const char *place, int side);

#endif
