/* Runs small animators through the public API alone. What these functions make lasts until the test ends.
 *
 * Unless a test brings its own, the model is this one, loaded exactly:
 *
 *     bones    hips, with spine (0, 1, 0) and leg (0, -1, 0) below it; head (0, 1, 0) below spine; face
 *     morphs   smile, at rest 0; blink, at rest 0.25
 *     Slide    hips x from 0 to 10 in 1 s
 *     Turn     hips from 0 to 90 degrees about Y in 2 s
 *     Grow     hips scale from 1 to 3 in 1 s
 *     Smile    smile from 0 to 1 in 1 s, with blink at 0.5; no bone keys
 *     Ten      x = 10 on hips, spine, head and leg; no length
 *     Five     hips x = 5; no length
 *     All      hips x = 4, 90 degrees about Y and scale 2, with both morphs at 1; no length */
#ifndef TESTS_ANIMATING_H
#define TESTS_ANIMATING_H

#include <sinew/sinew.h>

#include "support/harness.h"

enum { SMILE, BLINK };

typedef struct actor {
    const sinew_animator *animator;
    sinew_instance *instance;
} actor;

/* Writes the model above, with any more clips, to temp_path("doll.gltf"), and returns that path. */
const char *write_doll(const char *more_clips);

/* For tiny_gltf: a clip with one linear channel. `values` is an accessor's tag. */
const char *one_channel_clip(const char *name, int node, const char *path, const char *times,
                             const char *values);

/* `members` are an animator's top-level members but for `model` and `precision`, with ' for ". */
actor animate(const char *members);
actor animate_model(const char *model_path, const char *members);

/* With these rules and the controller `c`, after an update of no time. */
actor animate_rules(const char *rules);

actor another_actor(actor first, const sinew_instance_options *options);

sinew_controller controller_named(actor doll, const char *name);
float value_of(actor doll, const char *controller);

/* Sets a controller, and updates by no time. */
void show_with(actor doll, const char *controller, float value);

sinew_transform local_of(actor doll, const char *bone);
float x_of(actor doll, const char *bone);
float morph_of(actor doll, int32_t morph);

/* How far a bone's local rotation is from a turn about Y. */
double degrees_from_yaw(actor doll, const char *bone, double degrees);

/* A load from memory as "hero.json", beside the doll, with every message on a line of its own. */
typedef struct load_report {
    bool loaded;
    int errors, warnings;
    sinew_error first;
    const char *messages;
} load_report;

load_report try_animator(const char *quoted_json);

#endif
