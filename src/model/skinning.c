/* Morphs a mesh in the caller's arrays, then skins it there. */
#include "model/model.h"

static void add_deltas(const sn_morph_target *morph, const float *deltas, float weight, float *values) {
    for (uint32_t i = 0; i < morph->count; i++, deltas += 3) {
        float *value = values + 3 * (size_t)morph->vertices[i];
        for (int axis = 0; axis < 3; axis++) {
            value[axis] += weight * deltas[axis];
        }
    }
}

void sn_skin_mesh(const sn_kernels *kernels, const sn_mesh *mesh, const sinew_mat3x4 *matrices,
                  const float *morph_weights, float *positions, float *normals) {
    const sn_geometry *geometry = &mesh->geometry;
    sn_skinning skinning = {.vertex_count = geometry->vertex_count,
                            .influence_count = mesh->info.skin == SINEW_NONE ? 0 : geometry->influence_count,
                            .joints = geometry->joints,
                            .weights = geometry->weights,
                            .matrices = matrices,
                            .positions = geometry->positions,
                            .normals = geometry->normals};
    const size_t bytes = 3 * sizeof(float) * geometry->vertex_count;
    for (int32_t i = 0; i < geometry->morph_count; i++) {
        const sn_morph_target *morph = &geometry->morphs[i];
        const float weight = morph_weights[mesh->info.first_morph + i];
        if (weight == 0 || morph->count == 0) {
            continue;
        }
        if (skinning.positions != positions) {
            skinning.positions = memcpy(positions, geometry->positions, bytes);
        }
        add_deltas(morph, morph->positions, weight, positions);
        if (normals && morph->normals) {
            if (skinning.normals != normals) {
                skinning.normals = memcpy(normals, geometry->normals, bytes);
            }
            add_deltas(morph, morph->normals, weight, normals);
        }
    }
    kernels->skin(&skinning, positions, normals);
}
