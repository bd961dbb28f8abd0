#include "export/bare_scene.h"

#include "formats/gltf.h"
#include "formats/pack.h"
#include "model/model.h"

static int32_t node_of(const sinew_model *model, sinew_bone bone) {
    return bone == SINEW_NONE ? SINEW_NONE : sinew_get_bone(model, bone)->node;
}

static const sn_scene_skin *skins_of(sn_arena *arena, const sinew_model *model) {
    sn_scene_skin *skins = SN_NEW(arena, sn_scene_skin, model->skin_count);
    for (int32_t i = 0; i < model->skin_count; i++) {
        const sinew_skin_info *skin = &model->skins[i];
        int32_t *joints = SN_NEW(arena, int32_t, skin->joint_count);
        for (int32_t joint = 0; joint < skin->joint_count; joint++) {
            joints[joint] = node_of(model, skin->joints[joint]);
        }
        skins[i] = (sn_scene_skin){skin->joint_count, joints, skin->inverse_binds};
    }
    return skins;
}

static sn_scene scene_of_model(sn_arena *arena, const sinew_model *model) {
    const sn_skeleton *skeleton = &model->skeleton;
    sn_scene_node *nodes = SN_NEW(arena, sn_scene_node, skeleton->bone_count);
    for (sinew_bone i = 0; i < skeleton->bone_count; i++) {
        const sinew_bone_info *bone = &skeleton->bones[i];
        nodes[bone->node] = (sn_scene_node){.name = bone->name,
                                            .parent = node_of(model, bone->parent),
                                            .rest = bone->rest,
                                            .geometry = SINEW_NONE,
                                            .skin = SINEW_NONE};
    }
    sn_geometry *geometries = SN_NEW(arena, sn_geometry, model->mesh_count);
    for (int32_t i = 0; i < model->mesh_count; i++) {
        const sn_mesh *mesh = &model->meshes[i];
        sn_scene_node *node = &nodes[node_of(model, mesh->info.bone)];
        node->geometry = i;
        node->skin = mesh->info.skin;
        node->weights = skeleton->rest + skeleton->morphs_at + mesh->info.first_morph;
        node->hidden = mesh->hidden;
        geometries[i] = mesh->geometry;
    }
    return (sn_scene){.node_count = skeleton->bone_count,
                      .skin_count = model->skin_count,
                      .geometry_count = model->mesh_count,
                      .nodes = nodes,
                      .skins = skins_of(arena, model),
                      .geometries = geometries};
}

sn_scene sn_bare_scene(sn_arena *arena, sn_bytes file, const char *path) {
    if (sn_is_pack(file)) {
        arena->load->options.appearance = true;
        return scene_of_model(arena, sn_pack_model(sn_pack_open(arena, file, path), arena, arena));
    }
    sn_scene scene = sn_gltf_read(file, path, SN_GLTF_APPEARANCE, arena, arena);
    scene.clip_count = 0;
    return scene;
}
