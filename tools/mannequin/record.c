/* Turning a motion into keys. */
#include <string.h>

#include "clips.h"

/* Well above rounding and well below any motion, so that every machine writes the same tracks. */
#define STILL 2e-5F

typedef struct recorder {
    sn_arena *arena;
    uint32_t key_count;
    float *times;
    pose *poses;
    sn_scene_track *tracks;
    int32_t track_count;
} recorder;

static bool stays_at(const sn_scene_track *track, const float *value) {
    for (size_t i = 0; i < (size_t)track->key_count * track->width; i++) {
        if (fabsf(track->values[i] - value[i % track->width]) > STILL) {
            return false;
        }
    }
    return true;
}

static void add_track(recorder *take, int32_t node, sn_channel channel, int32_t width, const float *values,
                      const float *rest) {
    sn_scene_track track = {node, channel, SN_LINEAR, width, take->key_count, take->times, values};
    if (!stays_at(&track, rest)) {
        track.key_count = stays_at(&track, values) ? 1 : track.key_count;
        *SN_PUSH(take->arena, take->tracks, take->track_count) = track;
    }
}

static void add_rotations(recorder *take, int bone, versors rest) {
    float *values = SN_NEW(take->arena, float, take->key_count * 4);
    versors previous = rest;
    for (size_t i = 0; i < take->key_count; i++) {
        versors rotation = glms_quat_normalize(take->poses[i].rotations[bone]);
        if (glms_quat_dot(rotation, previous) < 0) {
            glm_vec4_negate(rotation.raw);
        }
        memcpy(values + i * 4, rotation.raw, sizeof rotation.raw);
        previous = rotation;
    }
    add_track(take, bone, SN_ROTATION, 4, values, rest.raw);
}

static void add_hips(recorder *take) {
    const vec3s rest = bone_offset(HIPS);
    float *values = SN_NEW(take->arena, float, take->key_count * 3);
    for (size_t i = 0; i < take->key_count; i++) {
        vec3s position = glms_vec3_add(rest, take->poses[i].hips);
        memcpy(values + i * 3, position.raw, sizeof position.raw);
    }
    add_track(take, HIPS, SN_POSITION, 3, values, rest.raw);
}

static void add_travel(recorder *take) {
    const vec3s rest = bone_offset(ROOT);
    float *values = SN_NEW(take->arena, float, take->key_count * 3);
    for (size_t i = 0; i < take->key_count; i++) {
        values[i * 3 + 2] = take->poses[i].travel;
    }
    add_track(take, ROOT, SN_POSITION, 3, values, rest.raw);
}

static void add_blink(recorder *take, int32_t face_node) {
    const float open = 0;
    float *values = SN_NEW(take->arena, float, take->key_count);
    for (size_t i = 0; i < take->key_count; i++) {
        values[i] = take->poses[i].blink;
    }
    add_track(take, face_node, SN_WEIGHTS, 1, values, &open);
}

sn_scene_clip record(sn_arena *arena, const motion *clip, const mesh *skin, int32_t face_node) {
    recorder take = {.arena = arena, .key_count = (uint32_t)clip->frames + 1};
    take.times = SN_NEW(arena, float, take.key_count);
    take.poses = SN_NEW(arena, pose, take.key_count);
    for (uint32_t i = 0; i < take.key_count; i++) {
        take.times[i] = (float)i / FRAMES_PER_SECOND;
        take.poses[i] = clip->pose_at(clip, take.times[i]);
        if (take.poses[i].settled > 0) {
            take.poses[i].hips.y -= take.poses[i].settled * lowest_point(skin, &take.poses[i]);
        }
    }
    const pose rest = rest_pose();
    add_travel(&take);
    add_hips(&take);
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        add_rotations(&take, bone, rest.rotations[bone]);
    }
    add_blink(&take, face_node);
    return (sn_scene_clip){clip->name, take.times[clip->frames], take.track_count, .tracks = take.tracks};
}
