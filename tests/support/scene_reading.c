#include "support/scene_reading.h"

#include <stdlib.h>
#include <string.h>

#include "support/harness.h"
#include "support/tiny_gltf.h"

static sn_load load;
static sn_arena keep;
static scene_reading reading;

#define require(condition) require_at(condition, #condition)

/* Cheaper than Check's own assertion, which matters for every vertex of a real model. */
static void require_at(bool holds, const char *what) {
    if (!holds) {
        ck_abort_msg("the scene breaks its promise that %s", what);
    }
}

static void require_finite(const float *numbers, size_t count) {
    for (size_t i = 0; numbers && i < count; i++) {
        require(isfinite(numbers[i]));
    }
}

static void check_geometry(const sn_geometry *geometry) {
    const size_t count = geometry->vertex_count;
    require_finite(geometry->positions, 3 * count);
    require_finite(geometry->normals, 3 * count);
    require_finite(geometry->uvs, 2 * count);
    require_finite(geometry->colors, 3 * count);
    for (size_t i = 0; i < 3 * (size_t)geometry->triangle_count; i++) {
        require(geometry->triangles[i] < count);
    }
    for (size_t vertex = 0; vertex < count && geometry->influence_count > 0; vertex++) {
        double sum = 0;
        for (int32_t i = 0; i < geometry->influence_count; i++) {
            sum += fabsf(geometry->weights[vertex * geometry->influence_count + i]);
        }
        require(fabs(sum - 1) < 1e-6);
    }
    for (int32_t m = 0; m < geometry->morph_count; m++) {
        const sn_morph_target *morph = &geometry->morphs[m];
        require_finite(morph->positions, 3 * (size_t)morph->count);
        require_finite(morph->normals, 3 * (size_t)morph->count);
        for (size_t i = 0; i < morph->count; i++) {
            require(morph->vertices[i] < (i + 1 < morph->count ? morph->vertices[i + 1] : count));
        }
    }
}

static void check_node(const sn_scene *scene, const sn_scene_node *node) {
    const float *q = node->rest.rotation;
    require(fabsf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3] - 1) < 1e-6);
    require_finite(node->rest.position, 3);
    require_finite(node->rest.scale, 3);
    require(node->parent < scene->node_count && node->geometry < scene->geometry_count);
    require(node->skin < scene->skin_count);
    if (node->geometry != SINEW_NONE && node->skin != SINEW_NONE) {
        const sn_geometry *geometry = &scene->geometries[node->geometry];
        require(geometry->influence_count > 0);
        for (size_t i = 0; i < (size_t)geometry->vertex_count * geometry->influence_count; i++) {
            require(geometry->joints[i] < scene->skins[node->skin].joint_count);
        }
    }
}

static void check_clip(const sn_scene *scene, const sn_scene_clip *clip) {
    for (int32_t t = 0; t < clip->track_count; t++) {
        const sn_scene_track *track = &clip->tracks[t];
        require(track->node >= 0 && track->node < scene->node_count && track->key_count > 0);
        for (size_t key = 0; key < track->key_count; key++) {
            require(track->times[key] <=
                    (key + 1 < track->key_count ? track->times[key + 1] : clip->duration));
        }
        require_finite(track->values,
                       (size_t)track->key_count * track->width * (track->interpolation == SN_CUBIC ? 3 : 1));
    }
}

static void check_scene(const sn_scene *scene) {
    for (int32_t i = 0; i < scene->node_count; i++) {
        check_node(scene, &scene->nodes[i]);
    }
    for (int32_t i = 0; i < scene->geometry_count; i++) {
        check_geometry(&scene->geometries[i]);
    }
    for (int32_t i = 0; i < scene->clip_count; i++) {
        check_clip(scene, &scene->clips[i]);
    }
}

static void note_warning(void *user, const sinew_error *problem) {
    (void)user;
    if (problem->status == SINEW_WARNING) {
        reading.warning_count++;
        reading.last_warning = *problem;
    }
}

typedef struct request {
    sn_bytes file;
    sn_gltf_extent extent;
} request;

static void read_step(void *context) {
    const request *asked = context;
    reading.scene = sn_gltf_read(asked->file, load.path, asked->extent, &keep, &load.scratch);
}

void release_scene(void) {
    sn_arena_free(&keep);
    sn_load_end(&load);
}

scene_reading try_scene(sn_bytes file, const char *path, sn_gltf_extent extent,
                        const sinew_load_options *options) {
    release_scene();
    reading = (scene_reading){0};
    sn_load_begin(&load, path, options, &reading.error);
    load.options.report = note_warning;
    keep = sn_arena_make(&load);
    reading.loaded = sn_try(&load, read_step, &(request){file, extent});
    require(reading.loaded == (reading.error.status == SINEW_OK));
    if (reading.loaded) {
        check_scene(&reading.scene);
    }
    return reading;
}

scene_reading try_scene_text(const char *content) {
    return try_scene((sn_bytes){(const uint8_t *)content, strlen(content)}, temp_path("a.gltf"),
                     SN_GLTF_APPEARANCE, NULL);
}

sn_scene tiny_scene(const char *members) {
    scene_reading result = try_scene_text(tiny_gltf(members));
    ck_assert_msg(result.loaded, "%s", result.error.message);
    return result.scene;
}

void check_floats(const float *actual, const char *expected, const char *file, int line) {
    ck_assert_msg(actual, "%s:%d: there are no numbers", file, line);
    for (int i = 0; *expected; i++) {
        char *end = NULL;
        double number = strtod(expected, &end);
        ck_assert(end != expected);
        check_near(actual[i], number, 1e-6, text("number %d", i), file, line);
        expected = end;
    }
}
