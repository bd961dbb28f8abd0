/* What only pictures need: base colours, their textures, texture coordinates and vertex colours. */
#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "formats/gltf_mesh.h"

typedef struct image_request {
    sn_gltf_reader *reader;
    const cJSON *item;
    int32_t image;
    sn_bytes bytes;
} image_request;

static void find_image(void *context) {
    image_request *request = context;
    sn_gltf_reader *reader = request->reader;
    int32_t texture =
        sn_gltf_index(reader, sn_gltf_required(reader, request->item, "index"), &reader->textures);
    request->image = sn_gltf_index(
        reader, sn_gltf_required(reader, reader->textures.items[texture], "source"), &reader->images);
}

static void load_image(void *context) {
    image_request *request = context;
    sn_gltf_reader *reader = request->reader;
    const cJSON *uri = sn_gltf_member(reader, request->item, "uri");
    request->bytes = uri ? sn_gltf_uri(reader, uri)
                         : sn_gltf_view(reader, sn_gltf_required(reader, request->item, "bufferView"))->bytes;
    sn_gltf_spend(reader, request->item, request->bytes.size / sizeof(float));
}

/* Empty if the texture has no image that can be had. */
static sn_bytes texture_image(sn_gltf_reader *reader, const cJSON *texture_info) {
    image_request request = {.reader = reader, .item = texture_info};
    if (!sn_gltf_attempt(reader, find_image, &request)) {
        return (sn_bytes){0};
    }
    sn_gltf_data *image = &reader->image_data[request.image];
    if (image->ready) {
        return image->bytes;
    }
    image->ready = true;
    request.item = reader->images.items[request.image];
    if (sn_gltf_attempt(reader, load_image, &request) && sn_is_png_or_jpeg(request.bytes)) {
        image->bytes.data = SN_COPY(reader->keep, uint8_t, request.bytes.data, request.bytes.size);
        image->bytes.size = request.bytes.size;
    } else {
        sn_report(reader->load, SINEW_WARNING, sn_json_place(&reader->json, request.item),
                  "the image is missing, or is not PNG or JPEG; plain colour is drawn instead");
    }
    return image->bytes;
}

/* Sets the surface's colour, and returns the base colour's texture info, or NULL. */
static const cJSON *read_material(sn_gltf_reader *reader, const cJSON *primitive, sn_surface *surface) {
    int32_t index = sn_gltf_index(reader, sn_gltf_member(reader, primitive, "material"), &reader->materials);
    const cJSON *material = index == SINEW_NONE ? NULL : reader->materials.items[index];
    const cJSON *glossy = sn_gltf_extension(reader, material, "KHR_materials_pbrSpecularGlossiness");
    const cJSON *look = glossy ? glossy : sn_gltf_object(reader, material, "pbrMetallicRoughness");
    sn_gltf_vector(reader, sn_gltf_member(reader, look, glossy ? "diffuseFactor" : "baseColorFactor"), 4,
                   surface->color);
    return sn_gltf_object(reader, look, glossy ? "diffuseTexture" : "baseColorTexture");
}

/* One bad number is no reason to draw nothing. */
static float finite_or_zero(double value) {
    return fabs(value) <= FLT_MAX ? (float)value : 0;
}

static void transform_uvs(sn_gltf_reader *reader, const cJSON *transform, float *uvs, size_t count) {
    float offset[2] = {0, 0};
    float scale[2] = {1, 1};
    sn_gltf_vector(reader, sn_gltf_member(reader, transform, "offset"), 2, offset);
    sn_gltf_vector(reader, sn_gltf_member(reader, transform, "scale"), 2, scale);
    float angle = sn_gltf_float(reader, sn_gltf_member(reader, transform, "rotation"), 0);
    double sine = sin((double)angle);
    double cosine = cos((double)angle);
    for (float *uv = uvs; uv < uvs + 2 * count; uv += 2) {
        double u = (double)uv[0] * scale[0];
        double v = (double)uv[1] * scale[1];
        uv[0] = finite_or_zero(offset[0] + cosine * u + sine * v);
        uv[1] = finite_or_zero(offset[1] + cosine * v - sine * u);
    }
}

/* Reads the set of coordinates that the texture uses; false if the primitive lacks it. */
static bool read_uvs(sn_gltf_reader *reader, const sn_gltf_mesh *mesh, const sn_gltf_primitive *primitive,
                     const cJSON *texture_info, float **uvs) {
    const cJSON *transform = sn_gltf_extension(reader, texture_info, "KHR_texture_transform");
    uint32_t set = sn_gltf_whole(reader, sn_gltf_member(reader, texture_info, "texCoord"), 0);
    set = sn_gltf_whole(reader, sn_gltf_member(reader, transform, "texCoord"), set);
    char name[24];
    (void)snprintf(name, sizeof name, "TEXCOORD_%" PRIu32, set);
    const sn_gltf_accessor *accessor =
        sn_gltf_attribute(reader, primitive, primitive->attributes, name, SN_VEC2 | SN_REALS);
    if (!accessor) {
        return false;
    }
    if (!*uvs) {
        *uvs = sn_gltf_vertex_floats(reader, mesh, 2);
    }
    float *own = *uvs + 2 * (size_t)primitive->first_vertex;
    sn_gltf_decode_unchecked(accessor, own);
    transform_uvs(reader, transform, own, primitive->vertex_count);
    return true;
}

static void read_colors(sn_gltf_reader *reader, const sn_gltf_mesh *mesh, const sn_gltf_primitive *primitive,
                        float **colors) {
    const sn_gltf_accessor *accessor =
        sn_gltf_attribute(reader, primitive, primitive->attributes, "COLOR_0", SN_VEC3 | SN_VEC4 | SN_REALS);
    if (!accessor) {
        return;
    }
    if (!*colors) {
        *colors = sn_gltf_vertex_floats(reader, mesh, 3);
        for (size_t i = 0; i < 3 * (size_t)mesh->geometry->vertex_count; i++) {
            (*colors)[i] = 1;
        }
    }
    float *given = SN_NEW(reader->brief, float, (uint64_t)accessor->count * accessor->width);
    sn_gltf_decode_unchecked(accessor, given);
    float *own = *colors + 3 * (size_t)primitive->first_vertex;
    for (size_t i = 0; i < 3 * (size_t)primitive->vertex_count; i++) {
        own[i] = finite_or_zero(given[i / 3 * accessor->width + i % 3]);
    }
    sn_arena_free(reader->brief);
}

void sn_gltf_read_appearance(sn_gltf_reader *reader, const sn_gltf_mesh *mesh) {
    sn_geometry *geometry = mesh->geometry;
    sn_surface *surfaces = SN_NEW(reader->keep, sn_surface, mesh->primitive_count);
    float *uvs = NULL;
    float *colors = NULL;
    for (int32_t i = 0; i < mesh->primitive_count; i++) {
        const sn_gltf_primitive *primitive = &mesh->primitives[i];
        if (primitive->triangle_count == 0) {
            continue;
        }
        sn_surface *surface = &surfaces[geometry->surface_count++];
        *surface = (sn_surface){primitive->first_triangle, primitive->triangle_count, {1, 1, 1, 1}, NULL, 0};
        const cJSON *texture_info = read_material(reader, primitive->item, surface);
        if (read_uvs(reader, mesh, primitive, texture_info, &uvs) && texture_info) {
            sn_bytes image = texture_image(reader, texture_info);
            surface->image = image.data;
            surface->image_size = image.size;
        }
        read_colors(reader, mesh, primitive, &colors);
    }
    geometry->surfaces = surfaces;
    geometry->uvs = uvs;
    geometry->colors = colors;
}
