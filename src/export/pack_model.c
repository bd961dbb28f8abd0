/* The sections of a pack that hold the model, but for its clips. */
#include "export/pack_writer.h"

static void put_skin(sn_pack_writer *out, const sinew_skin_info *skin, const sn_skeleton *skeleton) {
    const size_t section = sn_put_section(out, SN_SKIN_SECTION);
    sn_put_i32(out, skin->joint_count);
    for (int32_t i = 0; i < skin->joint_count; i++) {
        sn_put_i32(out, skeleton->bones[skin->joints[i]].node);
    }
    sn_put_array(out, skin->inverse_binds, 12 * (size_t)skin->joint_count, sizeof(float));
    sn_put_end(out, section);
}

static void put_geometry(sn_pack_writer *out, const sn_geometry *geometry) {
    const size_t section = sn_put_section(out, SN_MESH_SECTION);
    const size_t vertices = geometry->vertex_count;
    sn_put_u32(out, geometry->vertex_count);
    sn_put_f32s(out, geometry->positions, 3 * vertices);
    sn_put_f32s(out, geometry->normals, 3 * vertices);
    sn_put_i32(out, geometry->influence_count);
    sn_put_array(out, geometry->joints, vertices * (size_t)geometry->influence_count, sizeof(uint16_t));
    sn_put_f32s(out, geometry->weights, vertices * (size_t)geometry->influence_count);
    sn_put_u32(out, geometry->triangle_count);
    sn_put_array(out, geometry->triangles, 3 * (size_t)geometry->triangle_count, sizeof(uint32_t));
    sn_put_i32(out, geometry->morph_count);
    for (int32_t i = 0; i < geometry->morph_count; i++) {
        const sn_morph_target *morph = &geometry->morphs[i];
        sn_put_name(out, morph->name);
        sn_put_u32(out, morph->count);
        sn_put_byte(out, morph->normals != NULL);
        sn_put_array(out, morph->vertices, morph->count, sizeof(uint32_t));
        sn_put_f32s(out, morph->positions, 3 * (size_t)morph->count);
        sn_put_f32s(out, morph->normals, morph->normals ? 3 * (size_t)morph->count : 0);
    }
    sn_put_end(out, section);
}

typedef struct image_list {
    int32_t count;
    sn_bytes *items;
} image_list;

static int32_t image_number(sn_arena *arena, image_list *images, const sn_surface *surface) {
    for (int32_t i = 0; i < images->count; i++) {
        if (images->items[i].data == surface->image && images->items[i].size == surface->image_size) {
            return i;
        }
    }
    *SN_PUSH(arena, images->items, images->count) = (sn_bytes){surface->image, surface->image_size};
    return images->count - 1;
}

static void put_look(sn_pack_writer *out, const sn_geometry *geometry, image_list *images) {
    const size_t section = sn_put_section(out, SN_LOOK_SECTION);
    sn_put_i32(out, geometry->surface_count);
    for (int32_t i = 0; i < geometry->surface_count; i++) {
        const sn_surface *surface = &geometry->surfaces[i];
        sn_put_u32(out, surface->first_triangle);
        sn_put_u32(out, surface->triangle_count);
        sn_put_f32s(out, surface->color, 4);
        sn_put_i32(out, surface->image ? image_number(out->arena, images, surface) : SINEW_NONE);
    }
    sn_put_byte(out, geometry->uvs != NULL);
    sn_put_f32s(out, geometry->uvs, geometry->uvs ? 2 * (size_t)geometry->vertex_count : 0);
    sn_put_byte(out, geometry->colors != NULL);
    sn_put_f32s(out, geometry->colors, geometry->colors ? 3 * (size_t)geometry->vertex_count : 0);
    sn_put_end(out, section);
}

/* Returns the number of the section for each of the model's meshes. Nodes that share a geometry share one. */
static const int32_t *put_geometries(sn_pack_writer *out, const sinew_model *model) {
    int32_t *numbers = SN_NEW(out->arena, int32_t, model->mesh_count);
    sn_names written = {0};
    image_list images = {0};
    for (int32_t i = 0; i < model->mesh_count; i++) {
        const char *key = sn_format(out->arena, "%ld", (long)model->meshes[i].geometry_number);
        if (sn_names_add(&written, out->arena, key, (int32_t)written.count)) {
            put_geometry(out, &model->meshes[i].geometry);
            put_look(out, &model->meshes[i].geometry, &images);
        }
        numbers[i] = sn_names_find(&written, key);
    }
    for (int32_t i = 0; i < images.count; i++) {
        const size_t section = sn_put_section(out, SN_IMAGE_SECTION);
        sn_put_u32(out, (uint32_t)images.items[i].size);
        sn_put_array(out, images.items[i].data, images.items[i].size, 1);
        sn_put_end(out, section);
    }
    return numbers;
}

static void put_nodes(sn_pack_writer *out, const sinew_model *model, const int32_t *geometries) {
    const sn_skeleton *skeleton = &model->skeleton;
    const size_t section = sn_put_section(out, SN_NODES_SECTION);
    sn_put_f32s(out, &model->size, 1);
    sn_put_i32(out, skeleton->bone_count);
    int32_t next_mesh = 0;
    for (int32_t node = 0; node < skeleton->bone_count; node++) {
        const sinew_bone index = skeleton->node_bones[node];
        const sinew_bone_info *bone = &skeleton->bones[index];
        sn_put_name(out, bone->name);
        sn_put_i32(out, bone->parent == SINEW_NONE ? SINEW_NONE : skeleton->bones[bone->parent].node);
        sn_put_f32s(out, bone->rest.position, 3);
        sn_put_f32s(out, bone->rest.rotation, 4);
        sn_put_f32s(out, bone->rest.scale, 3);
        const bool has_mesh = next_mesh < model->mesh_count && model->meshes[next_mesh].info.bone == index;
        const sn_mesh *mesh = has_mesh ? &model->meshes[next_mesh] : NULL;
        sn_put_i32(out, mesh ? geometries[next_mesh++] : SINEW_NONE);
        sn_put_i32(out, mesh ? mesh->info.skin : SINEW_NONE);
        sn_put_byte(out, mesh && mesh->hidden);
        if (mesh) {
            sn_put_f32s(out, skeleton->rest + skeleton->morphs_at + mesh->info.first_morph,
                        (size_t)mesh->info.morph_count);
        }
    }
    sn_put_end(out, section);
}

void sn_put_model(sn_pack_writer *out, const sinew_model *model) {
    put_nodes(out, model, put_geometries(out, model));
    for (int32_t i = 0; i < model->skin_count; i++) {
        put_skin(out, &model->skins[i], &model->skeleton);
    }
}
