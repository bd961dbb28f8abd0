/* The fade from the pose that an instance had when it was switched. Its state follows the animator's own, at
 * the end of both flat arrays. That pose may differ from rest where the animator's rules never do, so a fade
 * takes none of the short cuts that were planned for them. */
#ifndef SN_FADE_H
#define SN_FADE_H

#include <sinew/crowd.h>

#include "animator/instance.h"

enum { SN_FADE_SHARE, SN_FADE_SECONDS, SN_FADE_NUMBERS };

SN_INLINE double *sn_fade_numbers(const sinew_instance *instance) {
    return instance->numbers + instance->animator->number_count;
}

SN_INLINE float *sn_faded_pose(const sinew_instance *instance) {
    return instance->inputs + instance->animator->input_count;
}

void sn_advance_fade(sinew_instance *instance, double dt);
void sn_mix_fade(const sinew_instance *instance, float *pose);

/* Where an output of `size` bytes goes for one instance of a crowd. */
SN_INLINE void *sn_output_memory(const sinew_output *output, size_t size, size_t index) {
    return (char *)output->memory + index * (output->stride ? output->stride : size);
}

/* Writes a crowd's outputs for a fading instance, which it does not change, by way of `outputs`. */
void sn_pose_alone(const sinew_instance *instance, sn_outputs *outputs, const sinew_crowd *crowd,
                   size_t index);

#endif
