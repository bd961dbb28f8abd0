/* Uses what has loaded as a game would, with seeded inputs. */
#ifndef FUZZ_EXERCISE_H
#define FUZZ_EXERCISE_H

#include <sinew/sinew.h>

/* Sets some of its inputs, now and then to extremes, and updates it. */
void stir_and_update(sinew_instance *instance, uint64_t *seed);

/* Asks for all that an instance gives, but for skinned meshes. */
void read_outputs(sinew_instance *instance);

/* These load a file, read its model's arrays as a renderer would, and exercise it. False if it is refused. */
bool exercise_animator_file(const char *path, const sinew_load_options *options, uint64_t seed);
bool exercise_model_file(const char *path, const sinew_load_options *options, uint64_t seed);

#endif
