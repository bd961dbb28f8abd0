/* The masks that a game may change. Each is latched inputs, a weight for each bone. masking.h has how rules
 * read them. */
#ifndef SN_RUNTIME_MASKS_H
#define SN_RUNTIME_MASKS_H

#include <sinew/masks.h>

#include "animator/preparing.h"

typedef struct sn_runtime_mask {
    sinew_mask_info info;
    uint32_t shown, set; /* the first inputs of the latched weights, and of those that the game writes */
    uint32_t is_changed; /* an input: 1 if they are the game's, not the file's */
} sn_runtime_mask;

/* Both resolve the masks of the file at hand. Those that an inner file lists follow the game's of the same
 * name, if there are such. */
void sn_resolve_masks(sn_preparing *prep);
void sn_resolve_inner_masks(sn_preparing *prep);

/* For a switch. Only what the game has changed is kept, so that an edited file's weights show. */
void sn_keep_masks(const sinew_instance *old, sinew_instance *next);

#endif
