/* What only pictures need: base colours, their textures, texture coordinates and vertex colours. */
#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "formats/gltf_mesh.h"
#include "formats/strangers.h"

static void list_looks(void *context) {
    sn_gltf_reader *reader = context;
    const cJSON *root = reader->json.root;
    reader->materials = sn_gltf_list_of(reader, root, "materials", "material");
    reader->textures = sn_gltf_list_of(reader, root, "textures", "texture");
    reader->images = sn_gltf_list_of(reader, root, "images", "image");
    reader->image_data = SN_NEW(reader->scratch, sn_gltf_data, reader->images.count);
}

void sn_gltf_list_looks(sn_gltf_reader *reader) {
    reader->materials.noun = "material";
    reader->textures.noun = "texture";
    reader->images.noun = "image";
    if (!sn_gltf_attempt(reader, list_looks, reader)) {
        sn_report(reader->load, SINEW_WARNING, &(sn_place){.file = reader->path},
                  "plain colours are drawn: %s", sn_gltf_last_cause(reader));
    }
}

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
    const bool is_read = sn_gltf_attempt(reader, load_image, &request);
    if (is_read && sn_is_png_or_jpeg(request.bytes)) {
        image->bytes.data = SN_COPY(reader->keep, uint8_t, request.bytes.data, request.bytes.size);
        image->bytes.size = request.bytes.size;
    } else {
        const sn_stranger *stranger = sn_stranger_of(request.bytes);
        const char *cause =
            stranger ? sn_format(reader->scratch, "it is %s", stranger->what) : "it is not PNG or JPEG";
        sn_report(reader->load, SINEW_WARNING, sn_json_place(&reader->json, request.item),
                  "plain colour is drawn in place of the image: %s",
                  is_read ? cause : sn_gltf_last_cause(reader));
    }
    return image->bytes;
}

/* Sets the colour, and returns the base colour's texture info, or NULL. */
static const cJSON *read_material(sn_gltf_reader *reader, const cJSON *primitive, float color[4]) {
    const cJSON *item = sn_gltf_member(reader, primitive, "material");
    /* Some exporters write -1 for none. */
    const bool is_none = cJSON_IsNumber(item) && item->valuedouble == -1;
    int32_t index = sn_gltf_index(reader, is_none ? NULL : item, &reader->materials);
    const cJSON *material = index == SINEW_NONE ? NULL : reader->materials.items[index];
    const cJSON *glossy = sn_gltf_extension(reader, material, "KHR_materials_pbrSpecularGlossiness");
    const cJSON *look = glossy ? glossy : sn_gltf_object(reader, material, "pbrMetallicRoughness");
    sn_gltf_vector(reader, sn_gltf_member(reader, look, glossy ? "diffuseFactor" : "baseColorFactor"), 4,
                   color);
    return sn_gltf_object(reader, look, glossy ? "diffuseTexture" : "baseColorTexture");
}

/* One bad number is no reason to draw nothing. */
static float finite_or_zero(double value) {
    return fabs(value) <= FLT_MAX ? (float)value : 0;
}

static void decode_uvs(sn_gltf_reader *reader, const sn_gltf_accessor *accessor, const cJSON *transform,
                       float *uvs) {
    float offset[2] = {0, 0};
    float scale[2] = {1, 1};
    sn_gltf_vector(reader, sn_gltf_member(reader, transform, "offset"), 2, offset);
    sn_gltf_vector(reader, sn_gltf_member(reader, transform, "scale"), 2, scale);
    float angle = sn_gltf_float(reader, sn_gltf_member(reader, transform, "rotation"), 0);
    double sine = sin((double)angle);
    double cosine = cos((double)angle);
    sn_gltf_decode_unchecked(accessor, uvs);
    for (float *uv = uvs; uv < uvs + 2 * (size_t)accessor->count; uv += 2) {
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
    decode_uvs(reader, accessor, transform, *uvs + 2 * (size_t)primitive->first_vertex);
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
        own[i] = fminf(fmaxf(finite_or_zero(given[i / 3 * accessor->width + i % 3]), 0), 1);
    }
    sn_arena_free(reader->brief);
}

/* A mesh's looks so far, and the primitive that is next. */
typedef struct painting {
    sn_gltf_reader *reader;
    const sn_gltf_mesh *mesh;
    const sn_gltf_primitive *primitive;
    const cJSON *texture_info;
    float color[4];
    float *uvs, *colors;
} painting;

static void paint(void *context) {
    painting *job = context;
    const cJSON *texture_info = read_material(job->reader, job->primitive->item, job->color);
    const bool has_uvs = read_uvs(job->reader, job->mesh, job->primitive, texture_info, &job->uvs);
    read_colors(job->reader, job->mesh, job->primitive, &job->colors);
    job->texture_info = has_uvs ? texture_info : NULL;
}

/* What loads without its looks must load with them, so a fault there is only a warning. */
static sn_surface read_surface(painting *job) {
    sn_gltf_reader *reader = job->reader;
    sn_surface surface = {
        job->primitive->first_triangle, job->primitive->triangle_count, {1, 1, 1, 1}, NULL, 0};
    memcpy(job->color, surface.color, sizeof job->color);
    if (!sn_gltf_attempt(reader, paint, job)) {
        sn_report(reader->load, SINEW_WARNING, sn_json_place(&reader->json, job->primitive->item),
                  "it is drawn without its material: %s", sn_gltf_last_cause(reader));
        return surface;
    }
    memcpy(surface.color, job->color, sizeof surface.color);
    if (job->texture_info) {
        const sn_bytes image = texture_image(reader, job->texture_info);
        surface.image = image.data;
        surface.image_size = image.size;
    }
    return surface;
}

void sn_gltf_read_appearance(sn_gltf_reader *reader, const sn_gltf_mesh *mesh) {
    sn_geometry *geometry = mesh->geometry;
    sn_surface *surfaces = SN_NEW(reader->keep, sn_surface, mesh->primitive_count);
    painting job = {.reader = reader, .mesh = mesh};
    for (int32_t i = 0; i < mesh->primitive_count; i++) {
        job.primitive = &mesh->primitives[i];
        if (job.primitive->triangle_count > 0) {
            surfaces[geometry->surface_count++] = read_surface(&job);
        }
    }
    geometry->surfaces = surfaces;
    geometry->uvs = job.uvs;
    geometry->colors = job.colors;
}
