/* Geometries as glTF meshes: a primitive for each surface, with only the vertices that it uses. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "export/glb.h"

typedef struct primitive {
    sn_glb *glb;
    const sn_geometry *geometry;
    uint32_t *vertices; /* the geometry's, ascending */
    uint32_t count;
    bool has_normals;
} primitive;

static int compare_vertices(const void *a, const void *b) {
    uint32_t left = *(const uint32_t *)a;
    uint32_t right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

static void choose_vertices(primitive *part, const uint32_t *corners, size_t corner_count) {
    part->vertices = SN_COPY(part->glb->arena, uint32_t, corners, corner_count);
    qsort(part->vertices, corner_count, sizeof *corners, compare_vertices);
    for (size_t i = 0; i < corner_count; i++) {
        if (part->count == 0 || part->vertices[i] != part->vertices[part->count - 1]) {
            part->vertices[part->count++] = part->vertices[i];
        }
    }
}

/* A vertex's number within the primitive, or -1. */
static ptrdiff_t place_of(const primitive *part, uint32_t vertex) {
    const uint32_t *found = bsearch(&vertex, part->vertices, part->count, sizeof vertex, compare_vertices);
    return found ? found - part->vertices : -1;
}

static float *gather(const primitive *part, const float *values, size_t width) {
    float *gathered = SN_NEW(part->glb->arena, float, (uint64_t)part->count *width);
    for (size_t i = 0; i < part->count; i++) {
        memcpy(gathered + i * width, values + part->vertices[i] * width, width * sizeof *values);
    }
    return gathered;
}

static cJSON *add_attribute(const primitive *part, cJSON *attributes, const char *name, const void *values,
                            int32_t component, int32_t width) {
    sn_glb_number(part->glb, attributes, name, part->glb->accessors.count);
    return sn_glb_data(part->glb, values, component, width, part->count, SN_GLB_VERTICES);
}

/* glTF wants length 1, so a primitive with a vertex that has no normal gets none at all. */
static bool add_normals(const primitive *part, cJSON *attributes) {
    float *normals = gather(part, part->geometry->normals, 3);
    for (float *normal = normals; normal < normals + (size_t)part->count * 3; normal += 3) {
        double length = hypot(hypot((double)normal[0], normal[1]), normal[2]);
        if (length == 0) {
            return false;
        }
        for (int axis = 0; axis < 3; axis++) {
            normal[axis] = (float)(normal[axis] / length);
        }
    }
    add_attribute(part, attributes, "NORMAL", normals, SN_GLB_FLOAT, 3);
    return true;
}

static float fraction(float value) {
    return fminf(fmaxf(value, 0), 1);
}

static void add_colors(const primitive *part, cJSON *attributes) {
    float *colors = gather(part, part->geometry->colors, 3);
    for (size_t i = 0; i < (size_t)part->count * 3; i++) {
        colors[i] = fraction(colors[i]);
    }
    add_attribute(part, attributes, "COLOR_0", colors, SN_GLB_FLOAT, 3);
}

/* A joint may appear once per vertex, so its first place takes all of its weight. */
static float merged_weight(const uint16_t *joints, const float *weights, int32_t count, int32_t place) {
    float sum = 0;
    for (int32_t i = 0; i < count; i++) {
        if (joints[i] == joints[place]) {
            if (i < place) {
                return 0;
            }
            sum += weights[i];
        }
    }
    return sum;
}

static void add_influences(const primitive *part, cJSON *attributes, int32_t set) {
    const sn_geometry *geometry = part->geometry;
    sn_arena *arena = part->glb->arena;
    size_t total = (size_t)part->count * 4;
    float *weights = SN_NEW(arena, float, total);
    uint16_t *wide = SN_NEW(arena, uint16_t, total);
    uint8_t *narrow = SN_NEW(arena, uint8_t, total);
    bool fits = true;
    for (size_t i = 0; i < total; i++) {
        size_t first = (size_t)part->vertices[i / 4] * geometry->influence_count;
        int32_t place = set * 4 + (int32_t)(i % 4);
        const uint16_t *joints = geometry->joints + first;
        weights[i] = merged_weight(joints, geometry->weights + first, geometry->influence_count, place);
        wide[i] = weights[i] > 0 ? joints[place] : 0;
        narrow[i] = (uint8_t)wide[i];
        fits = fits && wide[i] <= UINT8_MAX;
    }
    add_attribute(part, attributes, sn_format(arena, "JOINTS_%d", (int)set), fits ? (void *)narrow : wide,
                  fits ? SN_GLB_BYTE : SN_GLB_SHORT, 4);
    add_attribute(part, attributes, sn_format(arena, "WEIGHTS_%d", (int)set), weights, SN_GLB_FLOAT, 4);
}

static void add_attributes(primitive *part, cJSON *attributes) {
    const sn_geometry *geometry = part->geometry;
    const float *positions = gather(part, geometry->positions, 3);
    cJSON *accessor = add_attribute(part, attributes, "POSITION", positions, SN_GLB_FLOAT, 3);
    sn_glb_bounds(part->glb, accessor, positions, 3, part->count);
    part->has_normals = geometry->normals && add_normals(part, attributes);
    if (geometry->uvs) {
        add_attribute(part, attributes, "TEXCOORD_0", gather(part, geometry->uvs, 2), SN_GLB_FLOAT, 2);
    }
    if (geometry->colors) {
        add_colors(part, attributes);
    }
    for (int32_t set = 0; set < geometry->influence_count / 4; set++) {
        add_influences(part, attributes, set);
    }
}

static void add_sparse_data(sn_glb *glb, cJSON *accessor, const uint32_t *places, const float *deltas,
                            uint32_t count) {
    cJSON *sparse = sn_glb_object(glb, accessor, "sparse");
    sn_glb_number(glb, sparse, "count", count);
    cJSON *indices = sn_glb_object(glb, sparse, "indices");
    uint64_t offset = sn_glb_append(glb, places, count * sizeof *places);
    sn_glb_number(glb, indices, "bufferView", sn_glb_view(glb, offset, SN_GLB_NO_TARGET));
    sn_glb_number(glb, indices, "componentType", SN_GLB_INT);
    offset = sn_glb_append(glb, deltas, count * sizeof(float[3]));
    sn_glb_number(glb, sn_glb_object(glb, sparse, "values"), "bufferView",
                  sn_glb_view(glb, offset, SN_GLB_NO_TARGET));
}

/* Sparse, unless every vertex moves. */
static void add_deltas(const primitive *part, cJSON *target, const char *name, const sn_morph_target *morph,
                       const float *all_deltas) {
    sn_glb *glb = part->glb;
    size_t most = morph->count < part->count ? morph->count : part->count;
    uint32_t *places = SN_NEW(glb->arena, uint32_t, most);
    float *deltas = SN_NEW(glb->arena, float, (most + 1) * 3);
    uint32_t count = 0;
    for (size_t i = 0; i < morph->count; i++) {
        ptrdiff_t place = place_of(part, morph->vertices[i]);
        if (place >= 0) {
            memcpy(deltas + (size_t)count * 3, all_deltas + i * 3, sizeof(float[3]));
            places[count++] = (uint32_t)place;
        }
    }
    if (count == part->count) {
        sn_glb_bounds(glb, add_attribute(part, target, name, deltas, SN_GLB_FLOAT, 3), deltas, 3, count);
        return;
    }
    sn_glb_number(glb, target, name, glb->accessors.count);
    cJSON *accessor = sn_glb_accessor(glb, SN_GLB_FLOAT, 3, part->count);
    sn_glb_bounds(glb, accessor, deltas, 3, count + 1); /* the last is the 0 of the vertices that stay */
    if (count > 0) {
        add_sparse_data(glb, accessor, places, deltas, count);
    }
}

static void add_targets(const primitive *part, cJSON *targets) {
    for (int32_t i = 0; i < part->geometry->morph_count; i++) {
        const sn_morph_target *morph = &part->geometry->morphs[i];
        cJSON *target = sn_glb_object(part->glb, targets, NULL);
        add_deltas(part, target, "POSITION", morph, morph->positions);
        if (morph->normals && part->has_normals) {
            add_deltas(part, target, "NORMAL", morph, morph->normals);
        }
    }
}

static cJSON *add_primitive(primitive *part, cJSON *primitives) {
    cJSON *item = sn_glb_object(part->glb, primitives, NULL);
    add_attributes(part, sn_glb_object(part->glb, item, "attributes"));
    if (part->geometry->morph_count > 0) {
        add_targets(part, sn_glb_array(part->glb, item, "targets"));
    }
    return item;
}

static void add_indices(const primitive *part, cJSON *item, const uint32_t *corners, size_t count) {
    sn_glb *glb = part->glb;
    uint32_t *wide = SN_NEW(glb->arena, uint32_t, count);
    uint16_t *narrow = SN_NEW(glb->arena, uint16_t, count);
    for (size_t i = 0; i < count; i++) {
        wide[i] = (uint32_t)place_of(part, corners[i]);
        narrow[i] = (uint16_t)wide[i];
    }
    bool fits = part->count <= UINT16_MAX; /* the index 65,535 would restart a strip */
    sn_glb_number(glb, item, "indices", glb->accessors.count);
    sn_glb_data(glb, fits ? (void *)narrow : wide, fits ? SN_GLB_SHORT : SN_GLB_INT, 1, count,
                SN_GLB_INDICES);
}

/* NULL for what is neither of the two kinds that glTF takes. */
static const char *image_type(const sn_surface *surface) {
    if (!surface->image || surface->image_size < 4) {
        return NULL;
    }
    if (memcmp(surface->image, "\x89PNG", 4) == 0) {
        return "image/png";
    }
    return memcmp(surface->image, "\xFF\xD8\xFF", 3) == 0 ? "image/jpeg" : NULL;
}

static size_t texture_of(sn_glb *glb, const sn_surface *surface) {
    for (size_t i = 0; i < glb->image_count; i++) {
        if (glb->image_data[i] == surface->image) {
            return i;
        }
    }
    sn_glb_number(glb, sn_glb_push(glb, &glb->textures), "source", glb->images.count);
    cJSON *image = sn_glb_push(glb, &glb->images);
    uint64_t offset = sn_glb_append(glb, surface->image, surface->image_size);
    sn_glb_number(glb, image, "bufferView", sn_glb_view(glb, offset, SN_GLB_NO_TARGET));
    sn_glb_text(glb, image, "mimeType", image_type(surface));
    *SN_PUSH(glb->arena, glb->image_data, glb->image_count) = surface->image;
    return glb->image_count - 1;
}

static void add_material(const primitive *part, cJSON *item, const sn_surface *surface) {
    sn_glb *glb = part->glb;
    sn_glb_number(glb, item, "material", glb->materials.count);
    cJSON *material = sn_glb_push(glb, &glb->materials);
    cJSON *shading = sn_glb_object(glb, material, "pbrMetallicRoughness");
    float color[4];
    for (int i = 0; i < 4; i++) {
        color[i] = fraction(surface->color[i]);
    }
    sn_glb_floats(glb, shading, "baseColorFactor", color, 4);
    sn_glb_number(glb, shading, "metallicFactor", 0);
    if (color[3] < 1) {
        sn_glb_text(glb, material, "alphaMode", "BLEND");
    }
    if (part->geometry->uvs && image_type(surface)) {
        sn_glb_number(glb, sn_glb_object(glb, shading, "baseColorTexture"), "index",
                      (double)texture_of(glb, surface));
    }
}

/* `surface` is NULL for triangles that have none. */
static void add_triangles(sn_glb *glb, cJSON *primitives, const sn_geometry *geometry, uint32_t first,
                          uint32_t count, const sn_surface *surface) {
    if (count == 0) {
        return;
    }
    const uint32_t *corners = geometry->triangles + (size_t)first * 3;
    primitive part = {.glb = glb, .geometry = geometry};
    choose_vertices(&part, corners, (size_t)count * 3);
    cJSON *item = add_primitive(&part, primitives);
    add_indices(&part, item, corners, (size_t)count * 3);
    if (surface) {
        add_material(&part, item, surface);
    }
}

/* A mesh cannot be empty, and clips may still move its morphs, so one without vertices gets a point. */
static void add_points(sn_glb *glb, cJSON *primitives, const sn_geometry *geometry) {
    static const float origin[3] = {0};
    const sn_geometry stand_in = {.vertex_count = 1,
                                  .positions = origin,
                                  .morph_count = geometry->morph_count,
                                  .morphs = geometry->morphs};
    primitive part = {.glb = glb, .geometry = geometry->vertex_count > 0 ? geometry : &stand_in};
    part.count = part.geometry->vertex_count;
    part.vertices = SN_NEW(glb->arena, uint32_t, part.count);
    for (uint32_t i = 0; i < part.count; i++) {
        part.vertices[i] = i;
    }
    sn_glb_number(glb, add_primitive(&part, primitives), "mode", 0);
}

static void add_morph_names(sn_glb *glb, cJSON *mesh, const sn_geometry *geometry) {
    cJSON *names = sn_glb_array(glb, sn_glb_object(glb, mesh, "extras"), "targetNames");
    for (int32_t i = 0; i < geometry->morph_count; i++) {
        sn_glb_text(glb, names, NULL, geometry->morphs[i].name ? geometry->morphs[i].name : "");
    }
}

void sn_glb_mesh(sn_glb *glb, const sn_geometry *geometry) {
    cJSON *mesh = sn_glb_push(glb, &glb->meshes);
    cJSON *primitives = sn_glb_array(glb, mesh, "primitives");
    if (geometry->surface_count == 0) {
        add_triangles(glb, primitives, geometry, 0, geometry->triangle_count, NULL);
    }
    for (int32_t i = 0; i < geometry->surface_count; i++) {
        const sn_surface *surface = &geometry->surfaces[i];
        add_triangles(glb, primitives, geometry, surface->first_triangle, surface->triangle_count, surface);
    }
    if (!primitives->child) {
        add_points(glb, primitives, geometry);
    }
    if (geometry->morph_count > 0) {
        add_morph_names(glb, mesh, geometry);
    }
}
