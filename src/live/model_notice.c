/* A `Model` of the protocol. */
#include <stdlib.h>

#include "live/state.h"
#include "math/transform.h"

static void put_array(sn_writer *writer, const char *key, const void *items, size_t count, size_t size) {
    if (items) {
        sn_put_packed(writer, key, items, count * size);
    }
}

static void put_bones(sn_writer *writer, const sinew_model *model) {
    const int32_t count = sinew_bone_count(model);
    sinew_mat3x4 *rest = calloc((size_t)count + 1, sizeof *rest);
    writer->failed |= !rest;
    sn_begin_array(writer, "bones");
    for (sinew_bone i = 0; rest && i < count; i++) {
        const sinew_bone_info *bone = sinew_get_bone(model, i);
        const sinew_mat3x4 local = sinew_compose(&bone->rest);
        rest[i] = bone->parent == SINEW_NONE ? local : sinew_multiply(&rest[bone->parent], &local);
        sn_begin_object(writer, NULL);
        sn_put_text(writer, "name", bone->name);
        sn_put_number(writer, "parent", bone->parent);
        sn_end_object(writer);
    }
    sn_end_array(writer);
    put_array(writer, "rest", rest, (size_t)count, sizeof *rest);
    free(rest);
}

static void put_skin(sn_writer *writer, const sinew_skin_info *skin) {
    sn_begin_object(writer, NULL);
    sn_begin_array(writer, "joints");
    for (int32_t i = 0; i < skin->joint_count; i++) {
        sn_put_number(writer, NULL, skin->joints[i]);
    }
    sn_end_array(writer);
    sn_put_packed(writer, "inverse_binds", skin->inverse_binds,
                  (size_t)skin->joint_count * sizeof(sinew_mat3x4));
    sn_end_object(writer);
}

/* The surfaces that first have each image. */
typedef struct gallery {
    size_t count;
    sinew_surface *items;
} gallery;

static void put_surface(sn_writer *writer, const sinew_surface *surface, gallery *images) {
    sn_begin_object(writer, NULL);
    sn_put_number(writer, "first_triangle", surface->first_triangle);
    sn_put_number(writer, "triangle_count", surface->triangle_count);
    sn_put_floats(writer, "color", surface->color, 4);
    if (surface->image) {
        size_t index = 0;
        while (index < images->count && images->items[index].image != surface->image) {
            index++;
        }
        if (index == images->count) {
            images->items[images->count++] = *surface;
        }
        sn_put_number(writer, "image", (double)index);
    }
    sn_end_object(writer);
}

static void put_target(sn_writer *writer, const sinew_morph_target *target) {
    sn_begin_object(writer, NULL);
    sn_put_packed(writer, "vertices", target->vertices, target->count * sizeof(uint32_t));
    sn_put_packed(writer, "positions", target->positions, target->count * sizeof(float[3]));
    put_array(writer, "normals", target->normals, target->count, sizeof(float[3]));
    sn_end_object(writer);
}

static void put_mesh(sn_writer *writer, const sinew_model *model, int32_t index, gallery *images) {
    const sinew_mesh_info *mesh = sinew_get_mesh(model, index);
    const size_t influences = (size_t)mesh->vertex_count * (size_t)mesh->influence_count;
    sn_begin_object(writer, NULL);
    sn_put_number(writer, "bone", mesh->bone);
    sn_put_number(writer, "skin", mesh->skin);
    sn_put_packed(writer, "triangles", mesh->triangles, mesh->triangle_count * sizeof(uint32_t[3]));
    sn_put_packed(writer, "positions", mesh->positions, mesh->vertex_count * sizeof(float[3]));
    sn_put_packed(writer, "normals", mesh->normals, mesh->vertex_count * sizeof(float[3]));
    put_array(writer, "uvs", mesh->uvs, mesh->vertex_count, sizeof(float[2]));
    put_array(writer, "colors", mesh->colors, mesh->vertex_count, sizeof(float[3]));
    sn_put_number(writer, "influence_count", mesh->influence_count);
    put_array(writer, "joints", mesh->joints, influences, sizeof(uint16_t));
    put_array(writer, "weights", mesh->weights, influences, sizeof(float));
    sn_put_number(writer, "first_morph", mesh->first_morph);
    sn_begin_array(writer, "targets");
    for (int32_t i = 0; i < mesh->morph_count; i++) {
        put_target(writer, sinew_get_morph_target(model, index, i));
    }
    sn_end_array(writer);
    sn_begin_array(writer, "surfaces");
    for (int32_t i = 0; i < mesh->surface_count; i++) {
        put_surface(writer, sinew_get_surface(model, index, i), images);
    }
    if (mesh->surface_count == 0) { /* a model that the game has loaded without its appearance */
        put_surface(writer, &(sinew_surface){0, mesh->triangle_count, .color = {0.6F, 0.6F, 0.6F, 1}},
                    images);
    }
    sn_end_array(writer);
    sn_end_object(writer);
}

static void put_meshes(sn_writer *writer, const sinew_model *model) {
    size_t surface_count = 1;
    for (int32_t i = 0; i < model->mesh_count; i++) {
        surface_count += (size_t)model->meshes[i].info.surface_count;
    }
    gallery images = {0, calloc(surface_count, sizeof(sinew_surface))};
    writer->failed |= !images.items;
    sn_begin_array(writer, "meshes");
    for (int32_t i = 0; images.items && i < model->mesh_count; i++) {
        if (!model->meshes[i].hidden) {
            put_mesh(writer, model, i, &images);
        }
    }
    sn_end_array(writer);
    sn_begin_array(writer, "images");
    for (size_t i = 0; i < images.count; i++) {
        sn_put_packed(writer, NULL, images.items[i].image, images.items[i].image_size);
    }
    sn_end_array(writer);
    free(images.items);
}

void sn_put_model_members(sn_writer *writer, const sinew_model *model) {
    put_bones(writer, model);
    sn_begin_array(writer, "morphs");
    for (int32_t i = 0; i < sinew_morph_count(model); i++) {
        sn_put_text(writer, NULL, sinew_morph_name(model, i));
    }
    sn_end_array(writer);
    sn_begin_array(writer, "skins");
    for (int32_t i = 0; i < sinew_skin_count(model); i++) {
        put_skin(writer, sinew_get_skin(model, i));
    }
    sn_end_array(writer);
    put_meshes(writer, model);
}
