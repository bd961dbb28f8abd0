/* Whole poses at a row of times, and the glTF clip that they make. */
#ifndef SN_RECORDING_H
#define SN_RECORDING_H

#include "base/load.h"
#include "model/scene.h"

typedef struct sn_recording {
    const char *name;
    uint32_t frame_count; /* at least 1 */
    int32_t node_count;
    float *times;           /* seconds, rising */
    sinew_transform *poses; /* frame by frame, each node relative to its parent */
    float **weights;        /* per node: its morphs' weights frame by frame, or NULL if it has no morphs */
} sn_recording;

/* Every frame starts as the scene at rest, at time 0. Gives up if no model could hold so many. */
sn_recording sn_recording_make(sn_arena *arena, const sn_scene *scene, const char *name,
                               uint64_t frame_count);

static inline sinew_transform *sn_recorded_pose(const sn_recording *recording, uint32_t frame) {
    return recording->poses + (size_t)frame * recording->node_count;
}

int32_t sn_node_morph_count(const sn_scene *scene, int32_t node);

/* A key per frame in every channel that ever leaves its rest value. Each rotation takes the sign nearer to
 * the one before. Gives up on a number that is not finite, or a clip that is too long to load. */
sn_scene_clip sn_recorded_clip(sn_arena *arena, const sn_scene *scene, const sn_recording *recording);

#endif
