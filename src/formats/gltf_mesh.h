/* A mesh while its primitives are joined into one geometry. */
#ifndef SN_GLTF_MESH_H
#define SN_GLTF_MESH_H

#include "formats/gltf_accessors.h"

typedef struct sn_gltf_primitive {
    const cJSON *item, *attributes;
    const sn_gltf_accessor *positions, *indices; /* either may be NULL */
    uint32_t mode;
    uint32_t first_vertex, vertex_count;
    uint32_t first_triangle, triangle_count;
} sn_gltf_primitive;

typedef struct sn_gltf_mesh {
    const cJSON *item;
    int32_t primitive_count;
    sn_gltf_primitive *primitives;
    sn_geometry *geometry;
} sn_gltf_mesh;

/* The accessor of an attribute, with an element for each of the primitive's vertices; or NULL. `attributes`
 * are the primitive's own or a morph target's. */
sn_gltf_accessor *sn_gltf_attribute(sn_gltf_reader *reader, const sn_gltf_primitive *primitive,
                                    const cJSON *attributes, const char *name, unsigned wanted);

/* Zeroed room in the geometry's arena for `width` numbers per vertex. */
float *sn_gltf_vertex_floats(sn_gltf_reader *reader, const sn_gltf_mesh *mesh, uint32_t width);

/* `joint_count` is that of the smallest skin that the mesh is used with. */
void sn_gltf_read_influences(sn_gltf_reader *reader, const sn_gltf_mesh *mesh, uint32_t joint_count);
void sn_gltf_read_morphs(sn_gltf_reader *reader, const sn_gltf_mesh *mesh);
void sn_gltf_read_appearance(sn_gltf_reader *reader, const sn_gltf_mesh *mesh);

#endif
