#include "export/recording.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"

/* What rounding leaves in a value that is meant to be at rest, as a share of its size. */
#define NOISE 5e-7F

int32_t sn_node_morph_count(const sn_scene *scene, int32_t node) {
    const int32_t geometry = scene->nodes[node].geometry;
    return geometry == SINEW_NONE ? 0 : scene->geometries[geometry].morph_count;
}

sn_recording sn_recording_make(sn_arena *arena, const sn_scene *scene, const char *name,
                               uint64_t frame_count) {
    uint64_t frame_bytes = sizeof(float);
    for (int32_t node = 0; node < scene->node_count; node++) {
        frame_bytes += sizeof(sinew_transform) + sn_node_morph_count(scene, node) * sizeof(float);
    }
    sn_check_limit(arena->load, NULL, frame_count, SN_MAX_MODEL_BYTES / frame_bytes,
                   "keys in a clip of this model");
    const sn_recording recording = {.name = name,
                                    .frame_count = (uint32_t)frame_count,
                                    .node_count = scene->node_count,
                                    .times = SN_NEW(arena, float, frame_count),
                                    .poses = SN_NEW(arena, sinew_transform, frame_count * scene->node_count),
                                    .weights = SN_NEW(arena, float *, scene->node_count)};
    for (int32_t node = 0; node < scene->node_count; node++) {
        const size_t morphs = sn_node_morph_count(scene, node);
        recording.weights[node] = morphs > 0 ? SN_NEW(arena, float, frame_count *morphs) : NULL;
        for (uint32_t frame = 0; frame < frame_count; frame++) {
            sn_recorded_pose(&recording, frame)[node] = scene->nodes[node].rest;
            if (morphs > 0 && scene->nodes[node].weights) {
                memcpy(recording.weights[node] + frame * morphs, scene->nodes[node].weights,
                       morphs * sizeof(float));
            }
        }
    }
    return recording;
}

static const float *part_of(const sinew_transform *transform, sn_channel channel) {
    if (channel == SN_ROTATION) {
        return transform->rotation;
    }
    return channel == SN_POSITION ? transform->position : transform->scale;
}

static const float *recorded_value(const sn_recording *recording, const sn_scene_track *track,
                                   uint32_t frame) {
    return track->channel == SN_WEIGHTS
               ? recording->weights[track->node] + (size_t)frame * track->width
               : part_of(&sn_recorded_pose(recording, frame)[track->node], track->channel);
}

static float nearer_sign(const float *rotation, const float *other) {
    const float agreement =
        rotation[0] * other[0] + rotation[1] * other[1] + rotation[2] * other[2] + rotation[3] * other[3];
    return agreement < 0 ? -1.0F : 1.0F;
}

/* A NULL `rest` is all 0. */
static bool leaves_rest(const sn_recording *recording, const sn_scene_track *track, const float *rest) {
    float size = 0;
    for (int32_t i = 0; rest && i < track->width; i++) {
        size = fmaxf(size, fabsf(rest[i]));
    }
    for (uint32_t frame = 0; frame < recording->frame_count; frame++) {
        const float *value = recorded_value(recording, track, frame);
        const float sign = rest && track->channel == SN_ROTATION ? nearer_sign(value, rest) : 1;
        for (int32_t i = 0; i < track->width; i++) {
            if (!(fabsf(sign * value[i] - (rest ? rest[i] : 0)) <= NOISE * size)) {
                return true;
            }
        }
    }
    return false;
}

static const float *gather_keys(sn_arena *arena, const sn_scene *scene, const sn_recording *recording,
                                const sn_scene_track *track) {
    const sn_scene_node *node = &scene->nodes[track->node];
    float *keys = SN_NEW(arena, float, (uint64_t)recording->frame_count * track->width);
    const float *before = node->rest.rotation;
    for (uint32_t frame = 0; frame < recording->frame_count; frame++) {
        const float *value = recorded_value(recording, track, frame);
        const float sign = track->channel == SN_ROTATION ? nearer_sign(value, before) : 1;
        float *key = keys + (size_t)frame * track->width;
        for (int32_t i = 0; i < track->width; i++) {
            key[i] = sign * value[i];
            if (!isfinite(key[i])) {
                sn_fail(arena->load, SINEW_ERROR_VALUE, NULL, "the pose of \"%.200s\" overflows at %g s",
                        node->name ? node->name : sn_format(arena, "#%d", (int)track->node),
                        recording->times[frame]);
            }
        }
        before = key;
    }
    return keys;
}

sn_scene_clip sn_recorded_clip(sn_arena *arena, const sn_scene *scene, const sn_recording *recording) {
    sn_scene_clip clip = {.name = recording->name, .duration = recording->times[recording->frame_count - 1]};
    if (!(clip.duration <= SN_MAX_CLIP_SECONDS)) {
        sn_fail(arena->load, SINEW_ERROR_LIMIT, NULL, "the clip would last %g s, and the limit is 24 hours",
                clip.duration);
    }
    sn_scene_track *tracks = NULL;
    for (int32_t node = 0; node < scene->node_count; node++) {
        const int32_t widths[] = {3, 4, 3, sn_node_morph_count(scene, node)};
        for (int channel = SN_POSITION; channel <= SN_WEIGHTS; channel++) {
            sn_scene_track track = {.node = node,
                                    .channel = (sn_channel)channel,
                                    .width = widths[channel],
                                    .key_count = recording->frame_count,
                                    .times = recording->times};
            const float *rest = channel == SN_WEIGHTS ? scene->nodes[node].weights
                                                      : part_of(&scene->nodes[node].rest, track.channel);
            /* A clip in which nothing moves still has its keys. */
            const bool is_last_chance =
                clip.track_count == 0 && node == scene->node_count - 1 && channel == SN_SCALE;
            if (track.width > 0 && (is_last_chance || leaves_rest(recording, &track, rest))) {
                track.values = gather_keys(arena, scene, recording, &track);
                *SN_PUSH(arena, tracks, clip.track_count) = track;
            }
        }
    }
    clip.tracks = tracks;
    return clip;
}
