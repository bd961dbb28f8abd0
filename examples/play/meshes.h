/* Meshes on the GPU. They last as long as the OpenGL context. */
#ifndef PLAY_MESHES_H
#define PLAY_MESHES_H

#include <sinew/sinew.h>

#include "shaders.h"

typedef struct gpu_mesh {
    GLuint vertex_array, morph_texture;
    uint32_t triangle_count;
} gpu_mesh;

/* Uses the positions, normals and triangles, and the joints and weights if there are any. */
gpu_mesh mesh_upload(const sinew_mesh_info *mesh);

/* With its morphs. Says why it fails. */
bool mesh_upload_from_model(gpu_mesh *self, const sinew_model *model, int32_t index);

/* Each readies a mesh for mesh_draw: in an instance's pose, or moved by one matrix. */
void mesh_pose(const gpu_mesh *self, sinew_instance *instance, int32_t index);
void mesh_place(const gpu_mesh *self, const sinew_mat3x4 *matrix);

void mesh_draw(uint32_t first_triangle, uint32_t triangle_count);

#endif
