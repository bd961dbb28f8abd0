/* Animations. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "formats/gltf_accessors.h"

enum { CHANNEL_COUNT = SN_WEIGHTS + 1, SPARE_CUBIC_KEYS = 1 << 15, LEAST_BYTES_PER_CUBIC_KEY = 4 };

static bool find_channel(const char *path, sn_channel *channel) {
    static const char *const paths[CHANNEL_COUNT] = {"translation", "rotation", "scale", "weights"};
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        if (strcmp(path, paths[i]) == 0) {
            *channel = (sn_channel)i;
            return true;
        }
    }
    return false;
}

/* Of all that KHR_animation_pointer can name, "/nodes/7/rotation" and its like are part of a pose. */
static bool follow_pointer(sn_gltf_reader *reader, const cJSON *pointer, sn_scene_track *track) {
    static const char prefix[] = "/nodes/";
    const char *text = sn_gltf_string(reader, pointer, "");
    if (strncmp(text, prefix, strlen(prefix)) != 0) {
        return false;
    }
    const char *digits = text + strlen(prefix);
    const char *end = digits + strspn(digits, "0123456789");
    if (strncmp(end, "/weights/", strlen("/weights/")) == 0) {
        sn_report(reader->load, SINEW_WARNING, sn_json_place(&reader->json, pointer),
                  "a channel for one morph alone is left out; export the node's weights as one channel");
    }
    if (end == digits || *end != '/' || !find_channel(end + 1, &track->channel)) {
        return false;
    }
    unsigned long node = strtoul(digits, NULL, 10);
    if (node >= (unsigned long)reader->nodes.count) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, pointer, "there is no such node: the list has %" PRId32,
                     reader->nodes.count);
    }
    track->node = (int32_t)node;
    return true;
}

/* Sets the track's node, channel and width; false if the target is no part of a pose. */
static bool read_target(sn_gltf_reader *reader, const cJSON *target, sn_scene_track *track) {
    const char *path = sn_gltf_string(reader, sn_gltf_required(reader, target, "path"), "");
    track->node = sn_gltf_index(reader, sn_gltf_member(reader, target, "node"), &reader->nodes);
    const bool is_known = find_channel(path, &track->channel);
    if (!is_known && strcmp(path, "pointer") != 0) {
        sn_report(
            reader->load, SINEW_WARNING, sn_json_place(&reader->json, target),
            "the path \"%.60s\" is not translation, rotation, scale or weights; the channel is left out",
            path);
    }
    if (track->node == SINEW_NONE || !is_known) {
        const cJSON *extension = sn_gltf_extension(reader, target, "KHR_animation_pointer");
        if (!follow_pointer(reader, sn_gltf_member(reader, extension, "pointer"), track)) {
            return false;
        }
    }
    track->width = track->channel == SN_ROTATION ? 4 : 3;
    if (track->channel == SN_WEIGHTS) {
        int32_t geometry = reader->scene_nodes[track->node].geometry;
        track->width = geometry == SINEW_NONE ? 0 : reader->geometries[geometry].morph_count;
    }
    return track->width > 0;
}

static void read_times(sn_gltf_reader *reader, const cJSON *sampler, sn_scene_track *track) {
    const cJSON *input = sn_gltf_required(reader, sampler, "input");
    sn_gltf_accessor *accessor = sn_gltf_accessor_at(reader, input, SN_SCALAR | SN_FLOATS);
    if (accessor->count == 0) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, input, "the accessor has no key times");
    }
    const float *times = sn_gltf_floats(reader, accessor);
    for (uint32_t key = 1; key < accessor->count && !accessor->checked_as_times; key++) {
        if (times[key] < times[key - 1]) {
            sn_gltf_fail(reader, SINEW_ERROR_VALUE, input,
                         "key times must not fall, but key %" PRIu32 " is earlier than key %" PRIu32, key,
                         key - 1);
        }
    }
    accessor->checked_as_times = true;
    if (times[accessor->count - 1] > SN_MAX_CLIP_SECONDS || times[0] < -SN_MAX_CLIP_SECONDS) {
        sn_gltf_fail(reader, SINEW_ERROR_LIMIT, input,
                     "a key is past the limit of %d hours (%d s) for a clip", SN_MAX_CLIP_SECONDS / 3600,
                     SN_MAX_CLIP_SECONDS);
    }
    track->key_count = accessor->count;
    track->times = times;
}

static sn_interpolation read_interpolation(sn_gltf_reader *reader, const cJSON *sampler) {
    static const char *const names[] = {
        [SN_LINEAR] = "LINEAR", [SN_STEP] = "STEP", [SN_CUBIC] = "CUBICSPLINE"};
    const cJSON *item = sn_gltf_member(reader, sampler, "interpolation");
    const char *name = sn_gltf_string(reader, item, names[SN_LINEAR]);
    for (size_t i = 0; i < SN_COUNT(names); i++) {
        if (sn_same_word(name, names[i])) {
            return (sn_interpolation)i;
        }
    }
    sn_gltf_fail(reader, SINEW_ERROR_VALUE, item, "expected LINEAR, STEP or CUBICSPLINE, not \"%.40s\"",
                 name);
}

static void check_rotations(sn_gltf_reader *reader, const cJSON *output, const sn_scene_track *track) {
    for (uint32_t key = 0; key < track->key_count; key++) {
        size_t value = track->interpolation == SN_CUBIC ? 3 * (size_t)key + 1 : key;
        if (sn_gltf_rotation_length(track->values + 4 * value) == 0) {
            sn_gltf_fail(reader, SINEW_ERROR_VALUE, output,
                         "key %" PRIu32 " is not a rotation: a quaternion has length 1", key);
        }
    }
}

static void read_values(sn_gltf_reader *reader, const cJSON *sampler, sn_scene_track *track) {
    static const unsigned shapes[CHANNEL_COUNT] = {SN_VEC3, SN_VEC4, SN_VEC3, SN_SCALAR};
    track->interpolation = read_interpolation(reader, sampler);
    const cJSON *output = sn_gltf_required(reader, sampler, "output");
    sn_gltf_accessor *accessor = sn_gltf_accessor_at(reader, output, shapes[track->channel] | SN_REALS);
    uint64_t numbers =
        (uint64_t)track->key_count * (uint64_t)track->width * (track->interpolation == SN_CUBIC ? 3 : 1);
    if (accessor->count != numbers / accessor->width) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, output,
                     "the accessor has %" PRIu32 " elements, but %" PRIu32 " keys need %" PRIu64,
                     accessor->count, track->key_count, numbers / accessor->width);
    }
    /* Tracks may share their values here, but each is compressed by itself. */
    if (accessor->floats) {
        sn_gltf_spend(reader, output, numbers);
    }
    track->values = sn_gltf_floats(reader, accessor);
    if (track->channel == SN_ROTATION && accessor->checked_rotations != track->key_count) {
        check_rotations(reader, output, track);
        accessor->checked_rotations = track->key_count;
    }
}

/* `slots` has an entry per node and channel, for finding a clip's track. Entries left by earlier clips are
 * told apart by checking the track that they point to. */
static sn_scene_clip read_clip(sn_gltf_reader *reader, const cJSON *animation, int32_t *slots) {
    const sn_gltf_list samplers = sn_gltf_list_of(reader, animation, "samplers", "sampler");
    const sn_gltf_list channels = sn_gltf_list_of(reader, animation, "channels", "channel");
    sn_scene_track *tracks = SN_NEW(reader->scratch, sn_scene_track, channels.count);
    sn_scene_clip clip = {.name = sn_gltf_name(reader->scratch, sn_gltf_member(reader, animation, "name")),
                          .tracks = tracks};
    for (int32_t i = 0; i < channels.count; i++) {
        const cJSON *channel = channels.items[i];
        const cJSON *sampler =
            samplers.items[sn_gltf_index(reader, sn_gltf_required(reader, channel, "sampler"), &samplers)];
        sn_scene_track track = {0};
        read_times(reader, sampler, &track);
        float last = track.times[track.key_count - 1];
        clip.duration = last > clip.duration ? last : clip.duration;
        if (!read_target(reader, sn_gltf_required(reader, channel, "target"), &track)) {
            continue;
        }
        read_values(reader, sampler, &track);
        if (track.interpolation == SN_CUBIC) {
            reader->cubic_keys +=
                (uint64_t)track.key_count * (track.channel == SN_WEIGHTS ? (uint64_t)track.width : 1);
            clip.has_excess_curves =
                reader->cubic_keys > SPARE_CUBIC_KEYS + reader->input_bytes / LEAST_BYTES_PER_CUBIC_KEY;
        }
        int32_t *slot = &slots[track.node * CHANNEL_COUNT + (int32_t)track.channel];
        if (*slot < clip.track_count && tracks[*slot].node == track.node &&
            tracks[*slot].channel == track.channel) {
            sn_report(reader->load, SINEW_WARNING, sn_json_place(&reader->json, channel),
                      "an earlier channel has the same target; this one replaces it");
        } else {
            *slot = clip.track_count++;
        }
        tracks[*slot] = track;
    }
    return clip;
}

const sn_scene_clip *sn_gltf_read_clips(sn_gltf_reader *reader, const sn_gltf_list *animations) {
    sn_scene_clip *clips = SN_NEW(reader->scratch, sn_scene_clip, animations->count);
    int32_t *slots = SN_NEW(reader->scratch, int32_t, reader->nodes.count * CHANNEL_COUNT);
    for (int32_t i = 0; i < animations->count; i++) {
        clips[i] = read_clip(reader, animations->items[i], slots);
    }
    return clips;
}
