#include "meshes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static GLuint upload(gpu_mesh *self, GLenum target, const void *data, size_t size) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
    self->buffers[self->buffer_count++] = buffer;
    return buffer;
}

static void upload_floats(gpu_mesh *self, GLuint attribute, const float *values, int width, size_t count) {
    upload(self, GL_ARRAY_BUFFER, values, count * width * sizeof *values);
    glVertexAttribPointer(attribute, width, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(attribute);
}

gpu_mesh mesh_upload(const sinew_mesh_info *mesh) {
    gpu_mesh self = {.triangle_count = mesh->triangle_count};
    glGenVertexArrays(1, &self.vertex_array);
    glBindVertexArray(self.vertex_array);
    upload(&self, GL_ELEMENT_ARRAY_BUFFER, mesh->triangles, 3 * sizeof(uint32_t) * mesh->triangle_count);
    upload_floats(&self, POSITION_ATTRIBUTE, mesh->positions, 3, mesh->vertex_count);
    upload_floats(&self, NORMAL_ATTRIBUTE, mesh->normals, 3, mesh->vertex_count);
    if (mesh->joints) {
        upload_floats(&self, WEIGHTS_ATTRIBUTE, mesh->weights, 4, mesh->vertex_count);
        upload(&self, GL_ARRAY_BUFFER, mesh->joints, 4 * sizeof(uint16_t) * mesh->vertex_count);
        glVertexAttribIPointer(JOINTS_ATTRIBUTE, 4, GL_UNSIGNED_SHORT, 0, NULL);
        glEnableVertexAttribArray(JOINTS_ATTRIBUTE);
    }
    return self;
}

/* sinew lists only the vertices that a morph moves, and the shader wants them all. */
static bool upload_morphs(gpu_mesh *self, const sinew_model *model, int32_t index) {
    const sinew_mesh_info *mesh = sinew_get_mesh(model, index);
    const size_t count = (size_t)mesh->vertex_count * mesh->morph_count;
    struct {
        float position[4], normal[4];
    } *deltas = calloc(count + 1, sizeof *deltas);
    if (!deltas) {
        return false;
    }
    for (int32_t morph = 0; morph < mesh->morph_count; morph++) {
        const sinew_morph_target *target = sinew_get_morph_target(model, index, morph);
        for (size_t i = 0; i < target->count; i++) {
            const size_t at = (size_t)target->vertices[i] * mesh->morph_count + morph;
            memcpy(deltas[at].position, target->positions + 3 * i, sizeof(float[3]));
            if (target->normals) {
                memcpy(deltas[at].normal, target->normals + 3 * i, sizeof(float[3]));
            }
        }
    }
    glGenTextures(1, &self->morph_texture);
    glBindTexture(GL_TEXTURE_BUFFER, self->morph_texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F,
                upload(self, GL_TEXTURE_BUFFER, deltas, count * sizeof *deltas));
    free(deltas);
    return true;
}

bool mesh_upload_from_model(gpu_mesh *self, const sinew_model *model, int32_t index) {
    const sinew_mesh_info *mesh = sinew_get_mesh(model, index);
    const sinew_skin_info *skin = sinew_get_skin(model, mesh->skin);
    if (mesh->influence_count > 4 || mesh->morph_count > MAX_MORPHS ||
        (skin && skin->joint_count > MAX_JOINTS)) {
        (void)fprintf(stderr,
                      "play: the shader takes %d joints, 4 to a vertex, and %d morphs; mesh %d has more\n",
                      MAX_JOINTS, MAX_MORPHS, index);
        return false;
    }
    *self = mesh_upload(mesh);
    return upload_morphs(self, model, index);
}

void mesh_delete(gpu_mesh *self) {
    glDeleteVertexArrays(1, &self->vertex_array);
    glDeleteTextures(1, &self->morph_texture);
    glDeleteBuffers(self->buffer_count, self->buffers);
    *self = (gpu_mesh){.buffer_count = 0};
}

/* Without joints of its own, every vertex follows the palette's first matrix. */
void mesh_place(const gpu_mesh *self, const sinew_mat3x4 *matrix) {
    glBindVertexArray(self->vertex_array);
    glVertexAttribI4ui(JOINTS_ATTRIBUTE, 0, 0, 0, 0);
    glVertexAttrib4f(WEIGHTS_ATTRIBUTE, 1, 0, 0, 0);
    glUniformMatrix3x4fv(uniform("palette"), 1, GL_FALSE, matrix->m[0]);
    glUniform1i(uniform("morph_count"), 0);
}

void mesh_pose(const gpu_mesh *self, sinew_instance *instance, int32_t index) {
    const sinew_model *model = sinew_animator_model(sinew_instance_animator(instance));
    const sinew_mesh_info *mesh = sinew_get_mesh(model, index);
    if (mesh->skin == SINEW_NONE) {
        mesh_place(self, &sinew_model_pose(instance)[mesh->bone]);
    } else {
        glBindVertexArray(self->vertex_array);
        glUniformMatrix3x4fv(uniform("palette"), sinew_get_skin(model, mesh->skin)->joint_count, GL_FALSE,
                             sinew_palette(instance, mesh->skin)->m[0]);
    }
    glUniform1i(uniform("morph_count"), mesh->morph_count);
    if (mesh->morph_count > 0) {
        glUniform1fv(uniform("morph_weights"), mesh->morph_count,
                     sinew_morph_weights(instance) + mesh->first_morph);
        glBindTexture(GL_TEXTURE_BUFFER, self->morph_texture);
    }
}

void mesh_draw(uint32_t first_triangle, uint32_t triangle_count) {
    const uintptr_t offset = 3 * sizeof(uint32_t) * first_triangle;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer */
    glDrawElements(GL_TRIANGLES, (GLsizei)(3 * triangle_count), GL_UNSIGNED_INT, (const void *)offset);
}
