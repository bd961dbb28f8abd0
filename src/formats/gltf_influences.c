/* The joints and weights of vertices. */
#include <inttypes.h>
#include <stdio.h>

#include "formats/gltf_mesh.h"

/* JOINTS_n and WEIGHTS_n. */
typedef struct influence_set {
    const sn_gltf_accessor *joints, *weights;
} influence_set;

typedef struct influence_table {
    size_t width;
    uint32_t joint_count;
    uint16_t *joints;
    float *weights;
} influence_table;

/* Both are NULL if the primitive has no such set. */
static influence_set find_set(sn_gltf_reader *reader, const sn_gltf_primitive *primitive, uint32_t number) {
    char joints[24];
    char weights[24];
    (void)snprintf(joints, sizeof joints, "JOINTS_%" PRIu32, number);
    (void)snprintf(weights, sizeof weights, "WEIGHTS_%" PRIu32, number);
    influence_set set;
    set.joints = sn_gltf_attribute(reader, primitive, primitive->attributes, joints, SN_VEC4 | SN_UNSIGNED);
    set.weights = sn_gltf_attribute(reader, primitive, primitive->attributes, weights, SN_VEC4 | SN_REALS);
    if (!set.joints != !set.weights) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, primitive->attributes, "there is %s but no %s",
                     set.joints ? joints : weights, set.joints ? weights : joints);
    }
    return set;
}

/* Exporters leave any number in the joint of a weight of 0, so only the others must be in the skin. */
static void read_set(sn_gltf_reader *reader, const sn_gltf_primitive *primitive, influence_set set,
                     size_t first_slot, const influence_table *table) {
    uint32_t *joints = SN_NEW(reader->brief, uint32_t, 4 * (uint64_t)primitive->vertex_count);
    float *weights = SN_NEW(reader->brief, float, 4 * (uint64_t)primitive->vertex_count);
    sn_gltf_decode_unsigned(set.joints, joints);
    sn_gltf_decode(reader, set.weights, weights);
    for (size_t i = 0; i < 4 * (size_t)primitive->vertex_count; i++) {
        size_t slot = (primitive->first_vertex + i / 4) * table->width + first_slot + i % 4;
        if (joints[i] < table->joint_count) {
            table->joints[slot] = (uint16_t)joints[i];
            table->weights[slot] = weights[i] > 0 ? weights[i] : 0;
        } else if (weights[i] > 0) {
            sn_gltf_fail(reader, SINEW_ERROR_VALUE, primitive->attributes,
                         "vertex %" PRIu64 " uses joint %" PRIu32 ", but its skin has only %" PRIu32,
                         (uint64_t)i / 4, joints[i], table->joint_count);
        }
    }
    sn_arena_free(reader->brief);
}

/* A vertex without any weight follows the first joint that it lists. */
static void normalize_weights(float *weights, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += weights[i];
    }
    if (sum == 0) {
        weights[0] = 1;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        weights[i] = (float)(weights[i] / sum);
    }
}

void sn_gltf_read_influences(sn_gltf_reader *reader, const sn_gltf_mesh *mesh, uint32_t joint_count) {
    uint32_t set_count = 0;
    for (int32_t i = 0; i < mesh->primitive_count; i++) {
        while (find_set(reader, &mesh->primitives[i], set_count).joints) {
            set_count++;
        }
    }
    if (set_count == 0) {
        return;
    }
    sn_geometry *geometry = mesh->geometry;
    influence_table table = {.width = 4 * (size_t)set_count, .joint_count = joint_count};
    table.weights = sn_gltf_vertex_floats(reader, mesh, 4 * set_count);
    table.joints = SN_NEW(reader->keep, uint16_t, (uint64_t)geometry->vertex_count * table.width);
    for (int32_t i = 0; i < mesh->primitive_count; i++) {
        const sn_gltf_primitive *primitive = &mesh->primitives[i];
        influence_set set = find_set(reader, primitive, 0);
        for (uint32_t number = 0; set.joints && number < set_count;
             set = find_set(reader, primitive, ++number)) {
            read_set(reader, primitive, set, 4 * (size_t)number, &table);
        }
    }
    for (size_t vertex = 0; vertex < geometry->vertex_count; vertex++) {
        normalize_weights(table.weights + vertex * table.width, table.width);
    }
    geometry->influence_count = (int32_t)table.width;
    geometry->joints = table.joints;
    geometry->weights = table.weights;
}
