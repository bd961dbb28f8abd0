#include "same_scene.h"

#include <string.h>

#include "base/limits.h"
#include "export/gltf_write.h"
#include "formats/gltf.h"

typedef struct job {
    sn_load load;
    void (*step)(sn_arena *arena, const void *context);
    const void *context;
} job;

static void run_job(void *context) {
    job *work = context;
    work->step(&work->load.scratch, work->context);
}

void with_arena(void (*step)(sn_arena *arena, const void *context), const void *context) {
    sinew_error error;
    job work = {.step = step, .context = context};
    sn_load_begin(&work.load, NULL, NULL, &error);
    bool done = sn_try(&work.load, run_job, &work);
    sn_load_end(&work.load);
    ck_assert_msg(done, "%s", error.message);
}

sn_scene read_scene(sn_arena *arena, const char *path) {
    sn_bytes file = sn_read_file(arena, path, SN_MAX_MODEL_BYTES, NULL);
    return sn_gltf_read(file, path, SN_GLTF_APPEARANCE, arena, arena);
}

sn_scene written_and_read(sn_arena *arena, const sn_scene *scene) {
    return sn_gltf_read(sn_gltf_write(scene, arena), "written.glb", SN_GLTF_APPEARANCE, arena, arena);
}

/* NULL stands for zeros. */
static void same_floats(const char *what, const float *a, const float *b, size_t count, double tolerance) {
    for (size_t i = 0; i < count; i++) {
        double actual = a ? a[i] : 0;
        double expected = b ? b[i] : 0;
        if (!(fabs(actual - expected) <= tolerance)) {
            ck_abort_msg("%s: %.9g instead of %.9g", what, actual, expected);
        }
    }
}

static void same_name(const char *a, const char *b) {
    ck_assert_str_eq(a ? a : "", b ? b : "");
}

static void same_node(const sn_scene_node *a, const sn_scene_node *b, size_t morphs, double tolerance) {
    same_name(a->name, b->name);
    ck_assert(a->parent == b->parent && a->geometry == b->geometry);
    ck_assert(a->skin == b->skin && a->hidden == b->hidden);
    same_floats("rest position", a->rest.position, b->rest.position, 3, tolerance);
    same_floats("rest rotation", a->rest.rotation, b->rest.rotation, 4, tolerance);
    same_floats("rest scale", a->rest.scale, b->rest.scale, 3, tolerance);
    same_floats("rest weights", a->weights, b->weights, morphs, tolerance);
}

static void same_skin(const sn_scene_skin *a, const sn_scene_skin *b, double tolerance) {
    ck_assert_int_eq(a->joint_count, b->joint_count);
    ck_assert(memcmp(a->joints, b->joints, a->joint_count * sizeof *a->joints) == 0);
    for (int32_t i = 0; i < a->joint_count * 3; i++) {
        same_floats("inverse bind", a->inverse_binds[i / 3].m[i % 3], b->inverse_binds[i / 3].m[i % 3], 4,
                    tolerance);
    }
}

static const float *row(const float *values, size_t index, size_t width) {
    return values ? values + index * width : NULL;
}

static const float *delta(const sn_morph_target *morph, const float *deltas, uint32_t vertex) {
    for (uint32_t i = 0; i < morph->count && morph->vertices[i] <= vertex; i++) {
        if (morph->vertices[i] == vertex) {
            return row(deltas, i, 3);
        }
    }
    return NULL;
}

static float weight_of(const sn_geometry *geometry, size_t vertex, uint16_t joint) {
    float sum = 0;
    size_t count = geometry->influence_count;
    for (size_t i = vertex * count; i < (vertex + 1) * count; i++) {
        sum += geometry->joints[i] == joint ? geometry->weights[i] : 0;
    }
    return sum;
}

static void same_vertex(const sn_geometry *a, uint32_t i, const sn_geometry *b, uint32_t j,
                        double tolerance) {
    same_floats("position", row(a->positions, i, 3), row(b->positions, j, 3), 3, tolerance);
    same_floats("normal", row(a->normals, i, 3), row(b->normals, j, 3), 3, 0.01); /* some files round them */
    same_floats("uv", row(a->uvs, i, 2), row(b->uvs, j, 2), 2, tolerance);
    same_floats("colour", row(a->colors, i, 3), row(b->colors, j, 3), 3, tolerance);
    for (int32_t k = 0; k < b->influence_count; k++) {
        uint16_t joint = b->joints[j * b->influence_count + k];
        float weights[] = {weight_of(a, i, joint), weight_of(b, j, joint)};
        same_floats("weight", &weights[0], &weights[1], 1, tolerance);
    }
    for (int32_t k = 0; k < b->morph_count; k++) {
        const sn_morph_target *p = &a->morphs[k];
        const sn_morph_target *q = &b->morphs[k];
        same_floats("morph", delta(p, p->positions, i), delta(q, q->positions, j), 3, tolerance);
        same_floats("morph normal", delta(p, p->normals, i), delta(q, q->normals, j), 3, tolerance);
    }
}

static void same_surface(const sn_surface *a, const sn_surface *b, double tolerance) {
    ck_assert(a->first_triangle == b->first_triangle && a->triangle_count == b->triangle_count);
    same_floats("surface colour", a->color, b->color, 4, tolerance);
    ck_assert_uint_eq(a->image_size, b->image_size);
    ck_assert(a->image_size == 0 || memcmp(a->image, b->image, a->image_size) == 0);
}

static void same_geometry(const sn_geometry *a, const sn_geometry *b, double tolerance) {
    ck_assert(a->triangle_count == b->triangle_count && a->influence_count == b->influence_count);
    ck_assert(a->morph_count == b->morph_count && a->surface_count == b->surface_count);
    for (int32_t i = 0; i < b->morph_count; i++) {
        same_name(a->morphs[i].name, b->morphs[i].name);
    }
    for (int32_t i = 0; i < b->surface_count; i++) {
        same_surface(&a->surfaces[i], &b->surfaces[i], tolerance);
    }
    for (size_t i = 0; i < (size_t)b->triangle_count * 3; i++) {
        same_vertex(a, a->triangles[i], b, b->triangles[i], tolerance);
    }
}

static void same_track(const sn_scene_track *a, const sn_scene_track *b, double tolerance) {
    ck_assert(a->node == b->node && a->channel == b->channel && a->interpolation == b->interpolation &&
              a->width == b->width && a->key_count == b->key_count);
    same_floats("key time", a->times, b->times, b->key_count, tolerance);
    size_t per_key = (size_t)b->width * (b->interpolation == SN_CUBIC ? 3 : 1);
    for (size_t i = 0; i < b->key_count * per_key; i++) {
        float expected = b->values[i];
        if (b->channel == SN_ROTATION) {
            const float *q = b->values + i / per_key * per_key + (b->interpolation == SN_CUBIC ? 4 : 0);
            expected /= sqrtf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
        }
        same_floats("key", &a->values[i], &expected, 1, tolerance);
    }
}

static void same_clip(const sn_scene_clip *a, const sn_scene_clip *b, double tolerance) {
    same_name(a->name, b->name);
    assert_near(a->duration, b->duration, tolerance);
    ck_assert_int_eq(a->track_count, b->track_count);
    for (int32_t i = 0; i < b->track_count; i++) {
        same_track(&a->tracks[i], &b->tracks[i], tolerance);
    }
}

void assert_same_scene(const sn_scene *actual, const sn_scene *expected, double tolerance) {
    ck_assert(actual->node_count == expected->node_count && actual->skin_count == expected->skin_count);
    ck_assert(actual->geometry_count == expected->geometry_count);
    ck_assert(actual->clip_count == expected->clip_count);
    for (int32_t i = 0; i < expected->node_count; i++) {
        int32_t geometry = expected->nodes[i].geometry;
        size_t morphs = geometry == SINEW_NONE ? 0 : expected->geometries[geometry].morph_count;
        same_node(&actual->nodes[i], &expected->nodes[i], morphs, tolerance);
    }
    for (int32_t i = 0; i < expected->skin_count; i++) {
        same_skin(&actual->skins[i], &expected->skins[i], tolerance);
    }
    for (int32_t i = 0; i < expected->geometry_count; i++) {
        same_geometry(&actual->geometries[i], &expected->geometries[i], tolerance);
    }
    for (int32_t i = 0; i < expected->clip_count; i++) {
        same_clip(&actual->clips[i], &expected->clips[i], tolerance);
    }
}
