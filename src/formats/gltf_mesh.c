/* Vertices and triangles. */
#include "formats/gltf_mesh.h"

#include <inttypes.h>

enum { TRIANGLES = 4, TRIANGLE_STRIP = 5, TRIANGLE_FAN = 6 };

sn_gltf_accessor *sn_gltf_attribute(sn_gltf_reader *reader, const sn_gltf_primitive *primitive,
                                    const cJSON *attributes, const char *name, unsigned wanted) {
    const cJSON *index = primitive->positions ? sn_gltf_member(reader, attributes, name) : NULL;
    sn_gltf_accessor *accessor = sn_gltf_accessor_at(reader, index, wanted);
    if (accessor && accessor->count != primitive->vertex_count) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, index,
                     "the accessor has %" PRIu32 " elements for the primitive's %" PRIu32 " vertices",
                     accessor->count, primitive->vertex_count);
    }
    return accessor;
}

float *sn_gltf_vertex_floats(sn_gltf_reader *reader, const sn_gltf_mesh *mesh, uint32_t width) {
    uint64_t count = (uint64_t)mesh->geometry->vertex_count * width;
    sn_gltf_spend(reader, mesh->item, count);
    return SN_NEW(reader->keep, float, count);
}

static uint32_t count_triangles(const sn_gltf_primitive *primitive) {
    uint32_t corners = primitive->indices ? primitive->indices->count : primitive->vertex_count;
    if (primitive->mode < TRIANGLES || corners < 3) {
        return 0;
    }
    return primitive->mode == TRIANGLES ? corners / 3 : corners - 2;
}

/* A primitive without positions has nothing to show, and is left empty. */
static sn_gltf_primitive read_primitive(sn_gltf_reader *reader, const cJSON *item) {
    sn_gltf_primitive primitive = {.item = item, .attributes = sn_gltf_required(reader, item, "attributes")};
    const cJSON *mode = sn_gltf_member(reader, item, "mode");
    primitive.mode = sn_gltf_whole(reader, mode, TRIANGLES);
    if (primitive.mode > TRIANGLE_FAN) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, mode, "a primitive's mode is from 0 to 6");
    }
    primitive.positions = sn_gltf_accessor_at(
        reader, sn_gltf_member(reader, primitive.attributes, "POSITION"), SN_VEC3 | SN_REALS);
    if (primitive.positions) {
        primitive.indices =
            sn_gltf_accessor_at(reader, sn_gltf_member(reader, item, "indices"), SN_SCALAR | SN_UNSIGNED);
        primitive.vertex_count = primitive.positions->count;
        primitive.triangle_count = count_triangles(&primitive);
    }
    return primitive;
}

/* A file may hold the same data uncompressed too. */
static bool needs_draco(sn_gltf_reader *reader, const sn_gltf_primitive *primitive) {
    const cJSON *draco = sn_gltf_extension(reader, primitive->item, "KHR_draco_mesh_compression");
    if (!draco || (primitive->positions && primitive->positions->data)) {
        return false;
    }
    if (!reader->warned_of_draco) {
        sn_report(reader->load, SINEW_WARNING, sn_json_place(&reader->json, draco),
                  "meshes with Draco compression are left without vertices; the skeleton and clips are read");
        reader->warned_of_draco = true;
    }
    return true;
}

static void lay_out_primitives(sn_gltf_reader *reader, sn_gltf_mesh *mesh) {
    sn_gltf_list list = sn_gltf_list_of(reader, mesh->item, "primitives", "primitive");
    mesh->primitives = SN_NEW(reader->scratch, sn_gltf_primitive, list.count);
    uint64_t vertex_count = 0;
    uint64_t triangle_count = 0;
    for (int32_t i = 0; i < list.count; i++) {
        sn_gltf_primitive *primitive = &mesh->primitives[i];
        *primitive = read_primitive(reader, list.items[i]);
        if (needs_draco(reader, primitive)) {
            return;
        }
        primitive->first_vertex = (uint32_t)vertex_count;
        primitive->first_triangle = (uint32_t)triangle_count;
        vertex_count += primitive->vertex_count;
        triangle_count += primitive->triangle_count;
    }
    sn_gltf_check_limit(reader, mesh->item, vertex_count, INT32_MAX, "vertices");
    sn_gltf_check_limit(reader, mesh->item, triangle_count, INT32_MAX, "triangles");
    sn_gltf_spend(reader, mesh->item, 6 * vertex_count + 3 * triangle_count);
    mesh->primitive_count = list.count;
    mesh->geometry->vertex_count = (uint32_t)vertex_count;
    mesh->geometry->triangle_count = (uint32_t)triangle_count;
}

static const float *read_vectors(sn_gltf_reader *reader, const sn_gltf_mesh *mesh, const char *name) {
    float *vectors = SN_NEW(reader->keep, float, 3 * (uint64_t)mesh->geometry->vertex_count);
    for (int32_t i = 0; i < mesh->primitive_count; i++) {
        const sn_gltf_primitive *primitive = &mesh->primitives[i];
        const sn_gltf_accessor *accessor =
            sn_gltf_attribute(reader, primitive, primitive->attributes, name, SN_VEC3 | SN_REALS);
        if (accessor) {
            sn_gltf_decode(reader, accessor, vectors + 3 * (size_t)primitive->first_vertex);
        }
    }
    return vectors;
}

/* Which of the primitive's indices makes a corner of a triangle. */
static size_t corner_position(uint32_t mode, size_t triangle, size_t corner) {
    if (mode == TRIANGLES) {
        return 3 * triangle + corner;
    }
    if (mode == TRIANGLE_FAN) {
        return corner == 2 ? 0 : triangle + 1 + corner;
    }
    /* Every other triangle of a strip is turned over, so that all face the same way. */
    return triangle + (triangle % 2 && corner > 0 ? 3 - corner : corner);
}

static void read_triangles(sn_gltf_reader *reader, const sn_gltf_primitive *primitive, uint32_t *out) {
    uint32_t *indices = NULL;
    if (primitive->indices && primitive->triangle_count > 0) {
        indices = SN_NEW(reader->brief, uint32_t, primitive->indices->count);
        sn_gltf_decode_unsigned(primitive->indices, indices);
    }
    for (size_t triangle = 0; triangle < primitive->triangle_count; triangle++) {
        for (size_t corner = 0; corner < 3; corner++) {
            size_t position = corner_position(primitive->mode, triangle, corner);
            uint32_t vertex = indices ? indices[position] : (uint32_t)position;
            if (vertex >= primitive->vertex_count) {
                sn_gltf_fail(reader, SINEW_ERROR_VALUE, sn_gltf_member(reader, primitive->item, "indices"),
                             "there is no vertex %" PRIu32 ": the primitive has %" PRIu32, vertex,
                             primitive->vertex_count);
            }
            *out++ = primitive->first_vertex + vertex;
        }
    }
    sn_arena_free(reader->brief);
}

static void read_mesh(sn_gltf_reader *reader, const sn_gltf_mesh *mesh, uint32_t joint_count) {
    sn_geometry *geometry = mesh->geometry;
    geometry->positions = read_vectors(reader, mesh, "POSITION");
    geometry->normals = read_vectors(reader, mesh, "NORMAL");

    uint32_t *triangles = SN_NEW(reader->keep, uint32_t, 3 * (uint64_t)geometry->triangle_count);
    for (int32_t i = 0; i < mesh->primitive_count; i++) {
        read_triangles(reader, &mesh->primitives[i],
                       triangles + 3 * (size_t)mesh->primitives[i].first_triangle);
    }
    geometry->triangles = triangles;

    if (joint_count > 0) {
        sn_gltf_read_influences(reader, mesh, joint_count);
    }
    sn_gltf_read_morphs(reader, mesh);
    if (reader->extent == SN_GLTF_APPEARANCE) {
        sn_gltf_read_appearance(reader, mesh);
    }
}

/* Per mesh, the joints of the smallest skin that it is used with, or 0. */
static const uint32_t *count_joints(const sn_gltf_reader *reader) {
    uint32_t *counts = SN_NEW(reader->scratch, uint32_t, reader->meshes.count);
    for (int32_t i = 0; i < reader->nodes.count; i++) {
        const sn_scene_node *node = &reader->scene_nodes[i];
        if (node->geometry != SINEW_NONE && node->skin != SINEW_NONE) {
            uint32_t count = (uint32_t)reader->scene_skins[node->skin].joint_count;
            uint32_t *least = &counts[node->geometry];
            *least = *least == 0 || count < *least ? count : *least;
        }
    }
    return counts;
}

void sn_gltf_read_meshes(sn_gltf_reader *reader) {
    const uint32_t *joint_counts = count_joints(reader);
    const int32_t count = reader->extent == SN_GLTF_CLIPS ? 0 : reader->meshes.count;
    sn_gltf_mesh *meshes = SN_NEW(reader->scratch, sn_gltf_mesh, count);
    /* All are measured first, so a model that is too large is refused before it takes the memory. */
    for (int32_t i = 0; i < count; i++) {
        meshes[i] = (sn_gltf_mesh){.item = reader->meshes.items[i], .geometry = &reader->geometries[i]};
        lay_out_primitives(reader, &meshes[i]);
    }
    for (int32_t i = 0; i < count; i++) {
        read_mesh(reader, &meshes[i], joint_counts[i]);
    }
    /* A skin does nothing to a mesh without influences, which is then a rigid piece. */
    for (int32_t i = 0; i < reader->nodes.count; i++) {
        sn_scene_node *node = &reader->scene_nodes[i];
        if (node->geometry != SINEW_NONE && reader->geometries[node->geometry].influence_count == 0) {
            node->skin = SINEW_NONE;
        }
    }
}
