#include "export/gltf_write.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "export/glb.h"

/* ---- Nodes and skins */

static void add_unless_usual(sn_glb *glb, cJSON *node, const char *key, const float *values,
                             const float *usual, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (values[i] != usual[i]) {
            sn_glb_floats(glb, node, key, values, count);
            return;
        }
    }
}

static void fill_node(sn_glb *glb, cJSON *item, const sn_scene *scene, const sn_scene_node *node) {
    static const sinew_transform identity = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    sn_glb_text(glb, item, "name", node->name);
    add_unless_usual(glb, item, "translation", node->rest.position, identity.position, 3);
    add_unless_usual(glb, item, "rotation", node->rest.rotation, identity.rotation, 4);
    add_unless_usual(glb, item, "scale", node->rest.scale, identity.scale, 3);
    if (node->geometry == SINEW_NONE) {
        return;
    }
    const sn_geometry *geometry = &scene->geometries[node->geometry];
    sn_glb_number(glb, item, "mesh", node->geometry);
    if (node->skin != SINEW_NONE && geometry->vertex_count > 0 && geometry->influence_count > 0) {
        sn_glb_number(glb, item, "skin", node->skin);
    }
    if (node->weights && geometry->morph_count > 0) {
        sn_glb_floats(glb, item, "weights", node->weights, geometry->morph_count);
    }
}

/* glTF has no empty arrays, so each comes with its first item. */
static void add_to_list(sn_glb *glb, cJSON *object, const char *key, int32_t node) {
    cJSON *list = cJSON_GetObjectItemCaseSensitive(object, key);
    sn_glb_number(glb, list ? list : sn_glb_array(glb, object, key), NULL, node);
}

/* Marks the joints of every skin that is shown, and their ancestors: glTF wants them in the scene too. */
static const bool *find_needed_joints(sn_arena *arena, const sn_scene *scene) {
    bool *needed = SN_NEW(arena, bool, scene->node_count);
    for (int32_t index = 0; index < scene->node_count; index++) {
        const sn_scene_node *node = &scene->nodes[index];
        if (node->hidden || node->skin == SINEW_NONE) {
            continue;
        }
        const sn_scene_skin *skin = &scene->skins[node->skin];
        for (int32_t i = 0; i < skin->joint_count; i++) {
            for (int32_t at = skin->joints[i]; at != SINEW_NONE && !needed[at];
                 at = scene->nodes[at].parent) {
                needed[at] = true;
            }
        }
    }
    return needed;
}

static int32_t top_of(const sn_scene *scene, int32_t node) {
    while (scene->nodes[node].parent != SINEW_NONE) {
        node = scene->nodes[node].parent;
    }
    return node;
}

static bool has_skin_over_trees(const sn_scene *scene) {
    for (int32_t index = 0; index < scene->skin_count; index++) {
        const sn_scene_skin *skin = &scene->skins[index];
        for (int32_t i = 1; i < skin->joint_count; i++) {
            if (top_of(scene, skin->joints[i]) != top_of(scene, skin->joints[i - 1])) {
                return true;
            }
        }
    }
    return false;
}

static void add_nodes(sn_glb *glb, const sn_scene *scene) {
    sn_glb_list scenes = {.key = "scenes"};
    sn_glb_list nodes = {.key = "nodes"};
    sn_glb_number(glb, glb->root, "scene", 0);
    cJSON *shown = sn_glb_push(glb, &scenes);
    cJSON **items = SN_NEW(glb->arena, cJSON *, scene->node_count);
    for (int32_t i = 0; i < scene->node_count; i++) {
        items[i] = sn_glb_push(glb, &nodes);
        fill_node(glb, items[i], scene, &scene->nodes[i]);
    }
    const bool *needed = find_needed_joints(glb->arena, scene);
    const char *tops = "nodes";
    if (has_skin_over_trees(scene)) {
        add_to_list(glb, shown, tops, nodes.count);
        shown = sn_glb_push(glb, &nodes);
        tops = "children";
    }
    for (int32_t i = 0; i < scene->node_count; i++) {
        if (scene->nodes[i].parent != SINEW_NONE) {
            add_to_list(glb, items[scene->nodes[i].parent], "children", i);
        } else if (!scene->nodes[i].hidden || needed[i]) {
            add_to_list(glb, shown, tops, i);
        }
    }
}

static void fill_skin(sn_glb *glb, cJSON *item, const sn_scene_skin *skin) {
    cJSON *joints = sn_glb_array(glb, item, "joints");
    for (int32_t i = 0; i < skin->joint_count; i++) {
        sn_glb_number(glb, joints, NULL, skin->joints[i]);
    }
    sinew_mat4 *inverse_binds = SN_NEW(glb->arena, sinew_mat4, skin->joint_count);
    sinew_to_mat4(skin->inverse_binds, skin->joint_count, inverse_binds);
    sn_glb_number(glb, item, "inverseBindMatrices", glb->accessors.count);
    sn_glb_data(glb, inverse_binds, SN_GLB_FLOAT, 16, skin->joint_count, SN_GLB_NO_TARGET);
}

/* ---- Clips. All their keys share the file's last buffer view. */

typedef struct written_times {
    const float *times;
    uint32_t count;
    int32_t accessor;
} written_times;

typedef struct clip_writer {
    sn_glb *glb;
    uint64_t view_offset;
    written_times recent[8]; /* tracks that share their times come close together */
    size_t times_count;
} clip_writer;

static cJSON *add_keys(const clip_writer *writer, const float *numbers, int32_t width, uint64_t count) {
    sn_glb *glb = writer->glb;
    uint64_t offset = sn_glb_append(glb, numbers, (size_t)count * width * sizeof *numbers);
    cJSON *accessor = sn_glb_accessor(glb, SN_GLB_FLOAT, width, count);
    sn_glb_number(glb, accessor, "bufferView", glb->views.count);
    sn_glb_number(glb, accessor, "byteOffset", (double)(offset - writer->view_offset));
    return accessor;
}

static int32_t add_times(clip_writer *writer, const sn_scene_track *track) {
    for (size_t i = 0; i < SN_COUNT(writer->recent); i++) {
        if (writer->recent[i].times == track->times && writer->recent[i].count == track->key_count) {
            return writer->recent[i].accessor;
        }
    }
    sn_glb *glb = writer->glb;
    float *rising = SN_NEW(glb->arena, float, track->key_count);
    float earliest = 0;
    for (uint32_t i = 0; i < track->key_count; i++) {
        rising[i] = fmaxf(track->times[i], earliest);
        earliest = fmaxf(nextafterf(rising[i], INFINITY), FLT_MIN);
    }
    written_times written = {track->times, track->key_count, glb->accessors.count};
    writer->recent[writer->times_count++ % SN_COUNT(writer->recent)] = written;
    sn_glb_bounds(glb, add_keys(writer, rising, 1, track->key_count), rising, 1, track->key_count);
    return written.accessor;
}

static size_t values_per_key(const sn_scene_track *track) {
    return track->interpolation == SN_CUBIC ? 3 : 1;
}

/* Tangents are scaled with their value. */
static const float *unit_rotations(sn_arena *arena, const sn_scene_track *track) {
    size_t stride = values_per_key(track) * 4;
    float *keys = SN_COPY(arena, float, track->values, track->key_count *stride);
    for (float *key = keys; key < keys + track->key_count * stride; key += stride) {
        const float *value = key + (track->interpolation == SN_CUBIC ? 4 : 0);
        double length = hypot(hypot((double)value[0], value[1]), hypot((double)value[2], value[3]));
        for (size_t i = 0; i < stride; i++) {
            key[i] = (float)(key[i] / length);
        }
    }
    return keys;
}

static int32_t add_values(const clip_writer *writer, const sn_scene_track *track) {
    uint64_t count = track->key_count * values_per_key(track);
    if (track->channel == SN_WEIGHTS) {
        add_keys(writer, track->values, 1, count * track->width);
    } else if (track->channel == SN_ROTATION) {
        add_keys(writer, unit_rotations(writer->glb->arena, track), 4, count);
    } else {
        add_keys(writer, track->values, 3, count);
    }
    return writer->glb->accessors.count - 1;
}

static void fill_sampler(clip_writer *writer, cJSON *sampler, sn_scene_track track) {
    static const char *const interpolations[] = {NULL, "STEP", "CUBICSPLINE"};
    if (track.interpolation == SN_CUBIC && track.key_count == 1) { /* a spline needs two */
        track.interpolation = SN_LINEAR;
        track.values += track.width;
    }
    sn_glb_number(writer->glb, sampler, "input", add_times(writer, &track));
    sn_glb_number(writer->glb, sampler, "output", add_values(writer, &track));
    sn_glb_text(writer->glb, sampler, "interpolation", interpolations[track.interpolation]);
}

static void fill_channel(sn_glb *glb, cJSON *channel, const sn_scene_track *track, int32_t sampler) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    sn_glb_number(glb, channel, "sampler", sampler);
    cJSON *target = sn_glb_object(glb, channel, "target");
    sn_glb_number(glb, target, "node", track->node);
    sn_glb_text(glb, target, "path", paths[track->channel]);
}

/* The track with one more key, which holds its last value until `time`. */
static sn_scene_track held_until(sn_arena *arena, sn_scene_track track, float time) {
    size_t width = track.width;
    size_t stride = values_per_key(&track) * width;
    size_t size = track.key_count * stride;
    float *times = SN_NEW(arena, float, (uint64_t)track.key_count + 1);
    float *values = SN_NEW(arena, float, size + stride);
    memcpy(times, track.times, track.key_count * sizeof *times);
    times[track.key_count++] = time;
    size_t tangent = track.interpolation == SN_CUBIC ? width : 0; /* those at the new span stay 0 */
    memcpy(values, track.values, (size - tangent) * sizeof *values);
    memcpy(values + size + tangent, values + size - stride + tangent, width * sizeof *values);
    track.times = times;
    track.values = values;
    return track;
}

static bool keys_end_early(const sn_scene_clip *clip) {
    for (int32_t i = 0; i < clip->track_count; i++) {
        if (clip->tracks[i].times[clip->tracks[i].key_count - 1] >= clip->duration) {
            return false;
        }
    }
    return true;
}

/* A glTF clip lasts until its last key and has at least one channel, so an empty one holds node 0 at rest. */
static void fill_clip(clip_writer *writer, cJSON *item, const sn_scene *scene, const sn_scene_clip *clip) {
    sn_glb *glb = writer->glb;
    sn_glb_text(glb, item, "name", clip->name);
    cJSON *samplers = sn_glb_array(glb, item, "samplers");
    cJSON *channels = sn_glb_array(glb, item, "channels");
    sn_scene_track first = {
        .width = 3, .key_count = 1, .times = &clip->duration, .values = scene->nodes[0].rest.position};
    if (clip->track_count > 0) {
        first = clip->tracks[0];
        first = keys_end_early(clip) ? held_until(glb->arena, first, clip->duration) : first;
    }
    for (int32_t i = 0; i == 0 || i < clip->track_count; i++) {
        const sn_scene_track *track = i == 0 ? &first : &clip->tracks[i];
        fill_sampler(writer, sn_glb_object(glb, samplers, NULL), *track);
        fill_channel(glb, sn_glb_object(glb, channels, NULL), track, i);
    }
}

static void add_clips(sn_glb *glb, const sn_scene *scene) {
    sn_glb_list animations = {.key = "animations"};
    clip_writer writer = {.glb = glb, .view_offset = (glb->size + 3) / 4 * 4};
    for (int32_t i = 0; i < scene->clip_count; i++) {
        fill_clip(&writer, sn_glb_push(glb, &animations), scene, &scene->clips[i]);
    }
    sn_glb_view(glb, writer.view_offset, SN_GLB_NO_TARGET);
}

sn_bytes sn_gltf_write(const sn_scene *scene, sn_arena *arena) {
    sn_glb glb = sn_glb_make(sn_arena_child(arena));
    cJSON *asset = sn_glb_object(&glb, glb.root, "asset");
    sn_glb_text(&glb, asset, "version", "2.0");
    sn_glb_text(&glb, asset, "generator", "sinew");
    add_nodes(&glb, scene);
    sn_glb_list skins = {.key = "skins"};
    for (int32_t i = 0; i < scene->skin_count; i++) {
        fill_skin(&glb, sn_glb_push(&glb, &skins), &scene->skins[i]);
    }
    for (int32_t i = 0; i < scene->geometry_count; i++) {
        sn_glb_mesh(&glb, &scene->geometries[i]);
    }
    if (scene->clip_count > 0 && scene->node_count > 0) {
        add_clips(&glb, scene);
    }
    sn_bytes file = sn_glb_finish(&glb, arena);
    sn_arena_free(glb.arena);
    return file;
}
