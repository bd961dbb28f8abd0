/* Masks that a game changes for one instance: to make a hurt arm go limp, say. An animator file must list
 * them in "runtime_masks"; all others are fixed, and have no handle. One thread at a time may use an
 * instance. */
#ifndef SINEW_MASKS_H
#define SINEW_MASKS_H

#include <sinew/types.h>

typedef struct sinew_mask_info {
    const char *name;
    const float *weights; /* one for each bone, as the file has them */
} sinew_mask_info;

/* The info belongs to the animator, and is NULL for an unknown handle. */
SINEW_API int32_t sinew_mask_count(const sinew_animator *animator);
SINEW_API sinew_mask sinew_find_mask(const sinew_animator *animator, const char *name);
SINEW_API const sinew_mask_info *sinew_get_mask(const sinew_animator *animator, sinew_mask mask);

/* These show after the next update, and last until they are set again. Weights are held within 0 to 1. They
 * return false, and change nothing, for an unknown handle or a weight that is not finite. */

/* Copies one weight for each bone. NULL goes back to the file's. */
SINEW_API bool sinew_set_mask(sinew_instance *instance, sinew_mask mask, const float *weights);

/* The first changes one bone, and the second that bone and all below it. The others keep their weights. */
SINEW_API bool sinew_set_mask_bone(sinew_instance *instance, sinew_mask mask, sinew_bone bone, float weight);
SINEW_API bool sinew_set_mask_branch(sinew_instance *instance, sinew_mask mask, sinew_bone bone,
                                     float weight);

/* One for each bone, as last set; NULL for an unknown handle. They belong to the instance, and are good until
 * its next switch or restore. */
SINEW_API const float *sinew_mask_weights(const sinew_instance *instance, sinew_mask mask);

#endif
