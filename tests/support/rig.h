/* Generated characters, with seeded clips and meshes. They are made with + - * / and sqrt alone, so they have
 * the same bits everywhere. */
#ifndef TESTS_RIG_H
#define TESTS_RIG_H

#include <sinew/sinew.h>

#include "support/harness.h"

enum { RIG_MOST_BONES = 64, RIG_VERTICES = 45 };

typedef struct rig {
    int count;
    struct rig_bone {
        const char *name;
        int parent;
        sinew_transform rest;
    } bones[RIG_MOST_BONES];
    /* With a seed it gets the clips "gentle", "swift", "stretchy" (which alone scales), "stepped", "cubic",
     * "sparse" (every third bone, at uneven times) and "face" (morphs alone). It also gets two skins, a
     * skinned mesh on the node "body" and a rigid one on "prop", each with the morphs "smile", "blink" and
     * "frown". */
    uint64_t seed;
} rig;

/* `parent` is a name, or NULL. Returns the new bone's rest pose, to change. */
sinew_transform *rig_add(rig *self, const char *name, const char *parent, float x, float y, float z);

/* The bones "b0", "b1" and so on. The first is at the origin, and each other this far from the one before. */
rig rig_chain(int count, float x, float y, float z);

/* hips, spine, chest, neck, head and tail0 to tail4; with .L and .R: eye, arm, forearm, hand, thigh, shin,
 * foot, toe, and the fingers f00 to f22. */
rig rig_figure(uint64_t seed);

/* Returns the path of a glTF file. */
const char *rig_write(const rig *self);

/* `members` are those of the animator file but for `model`, with ' for ". `options` may be NULL. */
sinew_animator *rig_animator(const char *model_path, const char *members, const sinew_load_options *options);

/* The first error of a file that must not load. */
const char *rig_error(const char *model_path, const char *members);

/* A `spread` of 1 gives any rotation; a small one turns by up to twice as many radians about each axis. */
void rig_random_rotation(uint64_t *seed, float spread, float rotation[4]);

/* Gives the controllers and the place in the world seeded values, often those at the ends of a range, and now
 * and then fills a snapshot. It changes the masks that it may. It asserts nothing, so any thread may call it.
 */
void rig_stir(const sinew_animator *animator, sinew_instance *instance, uint64_t *seed);

/* Writes what sinew_pose_crowd should, from the outputs of a single instance. It asserts nothing either. */
void rig_single_output(const sinew_animator *animator, sinew_instance *instance, const sinew_output *output,
                       void *memory);

#endif
