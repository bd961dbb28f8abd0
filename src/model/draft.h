/* A clip on its way through compression: bind.c cuts it into blocks, grid.c finds what each way of storing a
 * lane would lose, budget.c chooses among them, and compress.c writes the result. */
#ifndef SN_DRAFT_H
#define SN_DRAFT_H

#include "model/compress.h"

/* Ways to store a lane, cheapest first. A block has one for all its lanes but those with their own keys. */
typedef enum sn_storage { SN_AS_REST, SN_AS_STILL, SN_AS_GRID, SN_AS_SWIFT_GRID, SN_AS_TRACK } sn_storage;

/* One rotation, or one component of anything else. A lane with no keys has one, with the rest pose. */
typedef struct sn_lane {
    sn_track track;
    bool keyed;
    bool moves;                    /* by more than noise */
    float largest, smallest;       /* magnitudes that it reaches */
    float errors[SN_AS_TRACK + 1]; /* radians, or its own units */
    float sensitivity;             /* the share of the tolerance that an error of 1 would use up */
    sn_storage storage;
} sn_lane;

typedef struct sn_draft_block {
    uint32_t at;
    sn_channel channel;
    sn_lane lanes[SN_ROW];
    sn_storage storage;
    const int16_t *keys;     /* frame by frame; NULL if it is not worth a place in the grid */
    float range[2 * SN_ROW]; /* as a moving row's values */
} sn_draft_block;

typedef struct sn_draft {
    const sn_skeleton *skeleton;
    float size, precision;
    uint32_t block_count;
    sn_draft_block *blocks; /* in the order of a pose */

    uint32_t frame_count;
    const float *times;
    bool even;
    double rate, shift; /* of even frames, as in sn_grid */

    /* Per bone, over the whole clip: its parent's greatest scale and its greatest distance from its parent,
     * both in model space. */
    float *parent_scales, *lengths;
} sn_draft;

static inline sinew_bone sn_lane_bone(const sn_draft_block *block, int lane) {
    return (sinew_bone)(block->at / SN_GROUP * SN_ROW) + lane;
}

static inline int sn_keys_per_frame(const sn_draft_block *block) {
    return block->channel == SN_ROTATION ? SN_ROTATION_KEYS : SN_ROW;
}

/* Fills in the blocks that the clip has keys for. */
void sn_draft_bind(sn_draft *draft, const sn_scene_clip *clip, const sn_binding *binding, sn_arena *scratch);

/* Finds each lane's magnitudes, and its errors as rest and as still. */
void sn_draft_measure(sn_draft *draft);

/* Finds each lane's sensitivity, and whether it moves. */
void sn_draft_weigh(sn_draft *draft, sn_arena *scratch);

/* Lays frames at the key times of all that moves, with `cuts` from each to the next, and finds the errors. */
void sn_draft_grid(sn_draft *draft, uint32_t cuts, sn_arena *scratch);

/* Chooses every storage. */
void sn_draft_choose(sn_draft *draft, sn_arena *scratch);

sn_clip sn_draft_write(const sn_draft *draft, const char *name, float duration, sn_arena *keep);

#endif
