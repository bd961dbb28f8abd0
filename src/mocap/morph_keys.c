/* The keys of morphs. FBX keys a *channel*, which has one shape, or several that lead up to its last. */
#include <math.h>
#include <string.h>

#include "mocap/take.h"

typedef struct sn_morph_curve {
    int32_t node, morph;
    sn_track track;
} sn_morph_curve;

bool sn_morph_key_range(const sn_take *self, double range[2]) {
    range[0] = INFINITY;
    range[1] = -INFINITY;
    for (uint32_t i = 0; i < self->found->mNumMorphMeshChannels; i++) {
        const struct aiMeshMorphAnim *keys = self->found->mMorphMeshChannels[i];
        for (uint32_t key = 0; key < keys->mNumKeys; key++) {
            range[0] = fmin(range[0], keys->mKeys[key].mTime);
            range[1] = fmax(range[1], keys->mKeys[key].mTime);
        }
    }
    return range[0] <= range[1];
}

/* A key lists only the channels that are keyed at its time. Unlike a node's, it may lie outside the take. */
static sn_track read_channel(sn_take *self, const struct aiMeshMorphAnim *keys, uint32_t channel) {
    float *times = SN_NEW(self->brief, float, keys->mNumKeys);
    float *values = SN_NEW(self->brief, float, keys->mNumKeys);
    uint32_t count = 0;
    for (uint32_t i = 0; i < keys->mNumKeys; i++) {
        const struct aiMeshMorphKey *key = &keys->mKeys[i];
        for (uint32_t at = 0; at < key->mNumValuesAndWeights; at++) {
            if (key->mValues[at] == channel) {
                times[count] = sn_seconds_in_take(self, key->mTime);
                values[count++] = (float)key->mWeights[at];
                break;
            }
        }
    }
    return count > 0 ? sn_track_in_take(self, keys->mName.data, times, values, count, 1) : (sn_track){0};
}

/* assimp calls a mesh's keys NODE*N. */
static int32_t node_of(const sn_take *self, const struct aiMeshMorphAnim *keys) {
    char *name = sn_copy_text(self->brief, keys->mName.data);
    char *star = strrchr(name, '*');
    if (star) {
        *star = '\0';
    }
    return sn_names_find(&self->reading->mesh_names, name);
}

void sn_read_morph_keys(sn_take *self) {
    const sn_reading *reading = self->reading;
    for (uint32_t i = 0; i < self->found->mNumMorphMeshChannels; i++) {
        const struct aiMeshMorphAnim *keys = self->found->mMorphMeshChannels[i];
        const int32_t node = node_of(self, keys);
        const int32_t morphs = node == SINEW_NONE ? 0 : sn_node_morph_count(&reading->scene, node);
        uint32_t channel = 0;
        for (int32_t morph = 0; morph < morphs; morph++) {
            if (reading->origins[node].is_in_between[morph]) {
                continue;
            }
            const sn_track track = read_channel(self, keys, channel++);
            if (track.key_count > 0) {
                *SN_PUSH(self->brief, self->curves, self->curve_count) = (sn_morph_curve){node, morph, track};
            }
        }
    }
}

void sn_record_morphs(const sn_take *self, const sn_recording *recording) {
    for (int32_t i = 0; i < self->curve_count; i++) {
        const sn_morph_curve *curve = &self->curves[i];
        const size_t width = sn_node_morph_count(&self->reading->scene, curve->node);
        for (uint32_t frame = 0; frame < recording->frame_count; frame++) {
            sn_track_sample(&curve->track, self->times[frame],
                            &recording->weights[curve->node][frame * width + curve->morph]);
        }
    }
}
