/* Animations, sampled whole at every time that has a key. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "export/quote.h"
#include "math/functions.h"
#include "math/transform.h"
#include "mocap/reading.h"
#include "model/track.h"

/* Keys that are nearer than this, in seconds, are at one time. */
#define SAME_TIME 2e-5F
/* A node that turns about a pivot moves along an arc, which takes keys this near. */
#define ARC_SECONDS (1.0 / 60)

typedef struct channel {
    sn_track position[3], rotation, scale[3];
} channel;

typedef struct take {
    sn_reading *reading;
    sn_arena *brief;
    const struct aiAnimation *found;
    float duration;
    const float *times;
    uint32_t time_count;
    sn_names channel_names;
    channel *channels;
} take;

bool sn_is_stock_name(const char *name) {
    static const char *const stock[] = {"",      "Take",      "Default Take", "Unreal Take",   "mixamo.com",
                                        "Scene", "Motion",    "Animation",    "AnimStack",     "Action",
                                        "Layer", "BaseLayer", "Base Layer",   "ArmatureAction"};
    char word[32] = {0};
    size_t length = strlen(name);
    while (length > 0 && strchr("0123456789 ._", name[length - 1])) {
        length--;
    }
    if (length >= sizeof word || (length == 0 && *name)) {
        return false;
    }
    (void)snprintf(word, sizeof word, "%.*s", (int)length, name);
    for (size_t i = 0; i < SN_COUNT(stock); i++) {
        if (sn_same_word(word, stock[i])) {
            return true;
        }
    }
    return false;
}

/* Blender writes "Armature|Walk", and adds a part each time that a file passes through it. */
static const char *name_of(const take *self) {
    const sn_reading *reading = self->reading;
    char *name = sn_copy_text(reading->arena, sn_distinct_name(self->brief, self->found->mName.data));
    for (char *bar = strrchr(name, '|'); bar; bar = strrchr(name, '|')) {
        *bar = '\0';
        if (!strchr(name, '|') ||
            (!sn_is_stock_name(bar + 1) && sn_names_find(&reading->node_names, bar + 1) == SINEW_NONE)) {
            return bar + 1;
        }
    }
    return name;
}

static float seconds_of(const take *self, double ticks) {
    return (float)(ticks / (self->found->mTicksPerSecond > 0 ? self->found->mTicksPerSecond : 1));
}

/* Returns how many times both lists have together, and writes them unless `out` is NULL. */
static uint32_t merge(const take *self, const float *more, uint32_t more_count, float *out) {
    uint32_t count = 0;
    uint32_t next = 0;
    float latest = 0;
    for (uint32_t i = 0; i < self->time_count; i++) {
        for (; next < more_count && more[next] < self->times[i] - SAME_TIME; next++) {
            if (more[next] > latest + SAME_TIME) {
                latest = more[next];
                if (out) {
                    out[count] = latest;
                }
                count++;
            }
        }
        latest = self->times[i];
        if (out) {
            out[count] = latest;
        }
        count++;
    }
    return count;
}

static void add_times(take *self, const float *more, uint32_t more_count) {
    const uint32_t count = merge(self, more, more_count, NULL);
    if (count > self->time_count) {
        float *times = SN_NEW(self->brief, float, count);
        self->time_count = merge(self, more, more_count, times);
        self->times = times;
    }
}

static void add_arc_times(take *self) {
    float *times = NULL;
    uint32_t count = 0;
    for (uint32_t i = 1; i < self->time_count; i++) {
        const double gap = (double)self->times[i] - self->times[i - 1];
        const int32_t steps = (int32_t)ceil(gap / ARC_SECONDS - 0.01);
        for (int32_t step = 1; step < steps; step++) {
            *SN_PUSH(self->brief, times, count) = (float)(self->times[i - 1] + gap * step / steps);
        }
    }
    add_times(self, times, count);
}

static sn_track make_track(take *self, const char *name, float *times, const float *values, uint32_t count,
                           uint32_t stride) {
    if (count == 0) {
        sn_fail(self->brief->load, SINEW_ERROR_VALUE, &self->reading->place,
                "\"%.200s\" has a curve without keys", sn_printable(self->brief, name));
    }
    sn_need_finite(self->reading, times, count, "a key's time", sn_printable(self->brief, name));
    sn_need_finite(self->reading, values, (size_t)count * stride, "a key", sn_printable(self->brief, name));
    for (uint32_t i = 1; i < count; i++) {
        times[i] = fmaxf(times[i], times[i - 1]);
    }
    add_times(self, times, count);
    return (sn_track){
        .width = stride == 4 ? 4 : 1, .stride = stride, .key_count = count, .times = times, .values = values};
}

static void read_vectors(take *self, const char *name, const struct aiVectorKey *keys, uint32_t count,
                         sn_track tracks[3]) {
    float *times = SN_NEW(self->brief, float, count);
    float *values = SN_NEW(self->brief, float, (uint64_t)count * 3);
    for (size_t i = 0; i < count; i++) {
        times[i] = seconds_of(self, keys[i].mTime);
        memcpy(values + 3 * i, (float[]){keys[i].mValue.x, keys[i].mValue.y, keys[i].mValue.z},
               sizeof(float[3]));
    }
    tracks[0] = tracks[1] = tracks[2] = make_track(self, name, times, values, count, 3);
    tracks[1].values += 1;
    tracks[2].values += 2;
}

static sn_track read_rotations(take *self, const char *name, const struct aiQuatKey *keys, uint32_t count) {
    float *times = SN_NEW(self->brief, float, count);
    float *values = SN_NEW(self->brief, float, (uint64_t)count * 4);
    for (size_t i = 0; i < count; i++) {
        const struct aiQuaternion *q = &keys[i].mValue;
        times[i] = seconds_of(self, keys[i].mTime);
        memcpy(values + 4 * i, (float[]){q->x, q->y, q->z, q->w}, sizeof(float[4]));
    }
    const sn_track track = make_track(self, name, times, values, count, 4);
    for (size_t i = 0; i < count; i++) {
        if (!sn_normalize(values + 4 * i, 4)) {
            values[4 * i + 3] = 1;
        }
    }
    return track;
}

static void read_channels(take *self) {
    self->channels = SN_NEW(self->brief, channel, self->found->mNumChannels);
    for (uint32_t i = 0; i < self->found->mNumChannels; i++) {
        const struct aiNodeAnim *keys = self->found->mChannels[i];
        const char *name = keys->mNodeName.data;
        sn_names_add(&self->channel_names, self->brief, name, (int32_t)i);
        if (self->reading->file->kind == SN_BVH) {
            name = sn_bvh_node_name(self->brief, &self->reading->bvh, name);
        }
        channel *made = &self->channels[i];
        read_vectors(self, name, keys->mPositionKeys, keys->mNumPositionKeys, made->position);
        made->rotation = read_rotations(self, name, keys->mRotationKeys, keys->mNumRotationKeys);
        read_vectors(self, name, keys->mScalingKeys, keys->mNumScalingKeys, made->scale);
    }
}

static sinew_transform sample(const channel *keys, float seconds) {
    sinew_transform local;
    sn_track_sample(&keys->rotation, seconds, local.rotation);
    for (int axis = 0; axis < 3; axis++) {
        sn_track_sample(&keys->position[axis], seconds, &local.position[axis]);
        sn_track_sample(&keys->scale[axis], seconds, &local.scale[axis]);
    }
    return local;
}

/* Per part of a node, its channel or SINEW_NONE. NULL if none has one. */
static const int32_t *find_channels(const take *self, const sn_origin *origin) {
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
static sinew_transform mended(const take *self, const sn_origin *origin, sinew_transform local) {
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

static void hold_if_blank(const take *self, sn_track *track, float blank, float rest) {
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
static void fill_blanks(const take *self, int32_t node, const int32_t *channels) {
    const sn_origin *origin = &self->reading->origins[node];
    for (int32_t i = 1; i < origin->part_count; i++) {
        if (channels[i] == SINEW_NONE) {
            continue;
        }
        channel *keys = &self->channels[channels[i]];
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
static sinew_transform sample_parts(const take *self, const sn_origin *origin, const int32_t *channels,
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

static void record_nodes(const take *self, const sn_recording *recording) {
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
                sn_converted(reading, node, sample_parts(self, origin, channels, self->times[frame]));
        }
        sn_progress_show(reading->options->progress, doing, node + 1, recording->node_count);
    }
}

static bool moves_about_pivots(const take *self) {
    for (int32_t node = 0; node < self->reading->scene.node_count; node++) {
        const sn_origin *origin = &self->reading->origins[node];
        if (origin->has_pivot && find_channels(self, origin)) {
            return true;
        }
    }
    return false;
}

typedef struct morph_curve {
    int32_t node, morph;
    sn_track track;
} morph_curve;

/* A key lists only the morphs that are keyed at its time. assimp counts these times from the scene's start
 * and not the take's, and tells neither: keys that overrun the take are taken to begin with it. */
static sn_track read_morph_keys(take *self, const struct aiMeshMorphAnim *keys, uint32_t morph) {
    float *times = SN_NEW(self->brief, float, keys->mNumKeys);
    float *values = SN_NEW(self->brief, float, keys->mNumKeys);
    uint32_t count = 0;
    for (uint32_t i = 0; i < keys->mNumKeys; i++) {
        const struct aiMeshMorphKey *key = &keys->mKeys[i];
        const bool overruns =
            seconds_of(self, keys->mKeys[keys->mNumKeys - 1].mTime) > self->duration + 1e-3F;
        for (uint32_t at = 0; at < key->mNumValuesAndWeights; at++) {
            if (key->mValues[at] == morph) {
                times[count] = seconds_of(self, key->mTime - (overruns ? keys->mKeys[0].mTime : 0));
                values[count++] = (float)key->mWeights[at];
                break;
            }
        }
    }
    return count > 0 ? make_track(self, keys->mName.data, times, values, count, 1) : (sn_track){0};
}

/* Their channels are called NODE*N. */
static morph_curve *read_morph_curves(take *self, int32_t *count) {
    morph_curve *curves = NULL;
    for (uint32_t i = 0; i < self->found->mNumMorphMeshChannels; i++) {
        const struct aiMeshMorphAnim *keys = self->found->mMorphMeshChannels[i];
        char *name = sn_copy_text(self->brief, keys->mName.data);
        char *star = strrchr(name, '*');
        if (star) {
            *star = '\0';
        }
        const int32_t node = sn_names_find(&self->reading->node_names, name);
        const int32_t morphs = node == SINEW_NONE ? 0 : sn_node_morph_count(&self->reading->scene, node);
        for (int32_t morph = 0; morph < morphs; morph++) {
            const sn_track track = read_morph_keys(self, keys, morph);
            if (track.key_count > 0) {
                *SN_PUSH(self->brief, curves, *count) = (morph_curve){node, morph, track};
            }
        }
    }
    return curves;
}

static sn_recording read_take(take *self) {
    const sn_scene *scene = &self->reading->scene;
    self->duration = seconds_of(self, self->found->mDuration);
    if (!(self->duration >= 0 && self->duration <= SN_MAX_CLIP_SECONDS)) {
        sn_fail(self->brief->load, SINEW_ERROR_LIMIT, &self->reading->place,
                "the take \"%.200s\" lasts %g s; a clip may last from 0 s to 24 hours", name_of(self),
                self->duration);
    }
    self->times = SN_COPY(self->brief, float, ((float[]){0, self->duration}), 2);
    self->time_count = self->duration > 0 ? 2 : 1;
    int32_t curve_count = 0;
    read_channels(self);
    const morph_curve *curves = read_morph_curves(self, &curve_count);
    if (moves_about_pivots(self)) {
        add_arc_times(self);
    }

    const sn_recording recording =
        sn_recording_make(self->reading->arena, scene, name_of(self), self->time_count);
    memcpy(recording.times, self->times, self->time_count * sizeof *self->times);
    record_nodes(self, &recording);
    for (int32_t i = 0; i < curve_count; i++) {
        const size_t width = sn_node_morph_count(scene, curves[i].node);
        for (uint32_t frame = 0; frame < recording.frame_count; frame++) {
            sn_track_sample(&curves[i].track, self->times[frame],
                            &recording.weights[curves[i].node][frame * width + curves[i].morph]);
        }
    }
    return recording;
}

void sn_read_takes(sn_reading *reading) {
    const bool is_bare = reading->file->kind == SN_BVH && !reading->bvh.has_frames;
    for (uint32_t i = 0; i < reading->found->mNumAnimations && !is_bare; i++) {
        take self = {reading, sn_arena_child(reading->arena), .found = reading->found->mAnimations[i]};
        const sn_recording recording = read_take(&self);
        *SN_PUSH(reading->arena, reading->takes, reading->take_count) = recording;
        sn_arena_free(self.brief);
    }
}
