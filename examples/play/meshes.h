/* Meshes on the GPU. Unless deleted, they last as long as the OpenGL context. */
#ifndef PLAY_MESHES_H
#define PLAY_MESHES_H

#include <sinew/sinew.h>

#include "shaders.h"

typedef struct gpu_mesh {
    GLuint vertex_array, morph_texture;
    GLuint buffers[6];
    int buffer_count;
    uint32_t triangle_count;
} gpu_mesh;

/* Uses the positions, normals and triangles, and the joints and weights if there are any. */
gpu_mesh mesh_upload(const sinew_mesh_info *mesh);

/* With its morphs. Says why it fails. */
bool mesh_upload_from_model(gpu_mesh *self, const sinew_model *model, int32_t index);

/* Takes one that is all zero too, and leaves it so. */
void mesh_delete(gpu_mesh *self);

/* Each readies a mesh for mesh_draw: in an instance's pose, or moved by one matrix. */
void mesh_pose(const gpu_mesh *self, sinew_instance *instance, int32_t index);
void mesh_place(const gpu_mesh *self, const sinew_mat3x4 *matrix);

void mesh_draw(uint32_t first_triangle, uint32_t triangle_count);

#endif
