/* The keys of nodes and of their helpers, with what assimp gets wrong in them mended. */
#include <math.h>
#include <string.h>

#include "export/quote.h"
#include "math/functions.h"
#include "math/transform.h"
#include "mocap/take.h"

typedef struct sn_node_keys {
    sn_track position[3], rotation, scale[3];
} sn_node_keys;

static void read_vectors(sn_take *self, const char *name, const struct aiVectorKey *keys, uint32_t count,
                         sn_track tracks[3]) {
    float *times = SN_NEW(self->brief, float, count);
    float *values = SN_NEW(self->brief, float, (uint64_t)count * 3);
    for (size_t i = 0; i < count; i++) {
        times[i] = sn_seconds_in_take(self, keys[i].mTime);
        memcpy(values + 3 * i, (float[]){keys[i].mValue.x, keys[i].mValue.y, keys[i].mValue.z},
               sizeof(float[3]));
    }
    tracks[0] = tracks[1] = tracks[2] = sn_track_in_take(self, name, times, values, count, 3);
    tracks[1].values += 1;
    tracks[2].values += 2;
}

static sn_track read_rotations(sn_take *self, const char *name, const struct aiQuatKey *keys,
                               uint32_t count) {
    float *times = SN_NEW(self->brief, float, count);
    float *values = SN_NEW(self->brief, float, (uint64_t)count * 4);
    for (size_t i = 0; i < count; i++) {
        const struct aiQuaternion *q = &keys[i].mValue;
        times[i] = sn_seconds_in_take(self, keys[i].mTime);
        memcpy(values + 4 * i, (float[]){q->x, q->y, q->z, q->w}, sizeof(float[4]));
    }
    const sn_track track = sn_track_in_take(self, name, times, values, count, 4);
    for (size_t i = 0; i < count; i++) {
        if (!sn_normalize(values + 4 * i, 4)) {
            values[4 * i + 3] = 1;
        }
    }
    return track;
}

void sn_read_node_keys(sn_take *self) {
    self->channels = SN_NEW(self->brief, sn_node_keys, self->found->mNumChannels);
    for (uint32_t i = 0; i < self->found->mNumChannels; i++) {
        const struct aiNodeAnim *keys = self->found->mChannels[i];
        const char *name = keys->mNodeName.data;
        sn_names_add(&self->channel_names, self->brief, name, (int32_t)i);
        if (self->reading->file->kind == SN_BVH) {
            name = sn_bvh_node_name(self->brief, &self->reading->bvh, name);
        }
        sn_node_keys *made = &self->channels[i];
        read_vectors(self, name, keys->mPositionKeys, keys->mNumPositionKeys, made->position);
        made->rotation = read_rotations(self, name, keys->mRotationKeys, keys->mNumRotationKeys);
        read_vectors(self, name, keys->mScalingKeys, keys->mNumScalingKeys, made->scale);
    }
}

static sinew_transform sample(const sn_node_keys *keys, float seconds) {
    sinew_transform local;
    sn_track_sample(&keys->rotation, seconds, local.rotation);
    for (int axis = 0; axis < 3; axis++) {
        sn_track_sample(&keys->position[axis], seconds, &local.position[axis]);
        sn_track_sample(&keys->scale[axis], seconds, &local.scale[axis]);
    }
    return local;
}

/* Per part of a node, its channel or SINEW_NONE. NULL if none has one. */
static const int32_t *find_channels(const sn_take *self, const sn_origin *origin) {
    int32_t *channels = SN_NEW(self->brief, int32_t, origin->part_count);
    bool has_any = false;
    for (int32_t i = 0; i < origin->part_count; i++) {
        channels[i] = sn_names_find(&self->channel_names, origin->parts[i]->mName.data);
        has_any = has_any || channels[i] != SINEW_NONE;
    }
    return has_any ? channels : NULL;
}

static sinew_mat3x4 turn_of(const float q[4]) {
    return sinew_compose(&(sinew_transform){.rotation = {q[0], q[1], q[2], q[3]}, .scale = {1, 1, 1}});
}

/* The helper holds the inverse: once to undo the wrong turn, and once to make the right one. */
static sinew_transform mended(const sn_take *self, const sn_origin *origin, sinew_transform local) {
    if (origin->post_rotation && self->reading->quirks.keys_reverse_post_rotation) {
        const sinew_mat3x4 inverse = sn_matrix_from_assimp(&origin->post_rotation->mTransformation);
        sinew_mat3x4 turn = turn_of(local.rotation);
        turn = sinew_multiply(&turn, &inverse);
        turn = sinew_multiply(&turn, &inverse);
        const sinew_transform turned = sinew_decompose(&turn);
        memcpy(local.rotation, turned.rotation, sizeof turned.rotation);
    }
    return local;
}

static void hold_if_blank(const sn_take *self, sn_track *track, float blank, float rest) {
    for (uint32_t key = 0; key < track->key_count; key++) {
        if (*sn_track_key(track, key) != blank) {
            return;
        }
    }
    track->key_count = 1;
    track->values = SN_COPY(self->brief, float, &rest, 1);
}

/* In the order XYZ, each of three entries of the matrix is 0 just where one of the angles is. */
static bool lacks_an_angle(const sn_track *track, const sinew_mat3x4 *rest) {
    static const int entries[3][2] = {{2, 1}, {2, 0}, {1, 0}};
    for (int axis = 0; axis < 3; axis++) {
        const int *at = entries[axis];
        bool is_blank = fabsf(rest->m[at[0]][at[1]]) > 1e-3F;
        for (uint32_t key = 0; key < track->key_count && is_blank; key++) {
            is_blank = fabsf(turn_of(sn_track_key(track, key)).m[at[0]][at[1]]) < 1e-6F;
        }
        if (is_blank) {
            return true;
        }
    }
    return false;
}

/* In a helper's keys an axis without a curve is blank, where it should rest. An angle cannot be put back, as
 * assimp does not tell the order of rotations. */
static void fill_blanks(const sn_take *self, int32_t node, const int32_t *channels) {
    const sn_origin *origin = &self->reading->origins[node];
    for (int32_t i = 1; i < origin->part_count; i++) {
        if (channels[i] == SINEW_NONE) {
            continue;
        }
        sn_node_keys *keys = &self->channels[channels[i]];
        const sinew_mat3x4 rest = sn_matrix_from_assimp(&origin->parts[i]->mTransformation);
        const bool scales = strcmp(strrchr(origin->parts[i]->mName.data, '_'), "_Scaling") == 0;
        for (int axis = 0; axis < 3; axis++) {
            hold_if_blank(self, &keys->position[axis], 0, rest.m[axis][3]);
            hold_if_blank(self, &keys->scale[axis], 1, scales ? rest.m[axis][axis] : 1);
        }
        if (keys->rotation.key_count > 1 && lacks_an_angle(&keys->rotation, &rest)) {
            sn_report(
                self->brief->load, SINEW_WARNING, &self->reading->place,
                "\"%.200s\" seems to have an angle without keys, which is lost; bake the animation on export",
                sn_printable(self->brief, origin->node->mName.data));
        }
    }
}

/* Keys on the node itself are its whole transform, whatever helpers it has. */
static sinew_transform sample_parts(const sn_take *self, const sn_origin *origin, const int32_t *channels,
                                    float seconds) {
    if (channels[0] != SINEW_NONE) {
        return mended(self, origin, sample(&self->channels[channels[0]], seconds));
    }
    sinew_mat3x4 product = sn_identity;
    for (int32_t i = 0; i < origin->part_count; i++) {
        sinew_mat3x4 part = sn_matrix_from_assimp(&origin->parts[i]->mTransformation);
        if (channels[i] != SINEW_NONE) {
            const sinew_transform keyed = sample(&self->channels[channels[i]], seconds);
            part = sinew_compose(&keyed);
        }
        product = sinew_multiply(&part, &product);
    }
    return sinew_decompose(&product);
}

void sn_record_nodes(const sn_take *self, const sn_recording *recording) {
    const sn_reading *reading = self->reading;
    const char *doing =
        sn_format(self->brief, "converting %s", sn_printable(self->brief, reading->file->path));
    for (int32_t node = 0; node < recording->node_count; node++) {
        const sn_origin *origin = &reading->origins[node];
        const int32_t *channels = find_channels(self, origin);
        if (channels) {
            fill_blanks(self, node, channels);
        }
        for (uint32_t frame = 0; channels && frame < recording->frame_count; frame++) {
            sn_recorded_pose(recording, frame)[node] =
                sn_in_gltf_space(reading, node, sample_parts(self, origin, channels, self->times[frame]));
        }
        sn_progress_show(reading->options->progress, doing, node + 1, recording->node_count);
    }
}

bool sn_moves_about_pivots(const sn_take *self) {
    for (int32_t node = 0; node < self->reading->scene.node_count; node++) {
        const sn_origin *origin = &self->reading->origins[node];
        if (origin->has_pivot && find_channels(self, origin)) {
            return true;
        }
    }
    return false;
}
