#include "model/model.h"

#include <cglm/box.h>

#include "model/compress.h"
#include "model/pairs.h"

/* What exporters leave in a scale that is meant to be 1. Even down a long chain it is far inside `precision`.
 */
#define SCALE_NOISE 2e-6F

static void build_skins(sinew_model *model, const sn_scene *scene, sn_arena *keep) {
    sinew_skin_info *skins = SN_NEW(keep, sinew_skin_info, scene->skin_count);
    for (int32_t i = 0; i < scene->skin_count; i++) {
        const sn_scene_skin *skin = &scene->skins[i];
        sinew_bone *joints = SN_NEW(keep, sinew_bone, skin->joint_count);
        for (int32_t joint = 0; joint < skin->joint_count; joint++) {
            joints[joint] = model->skeleton.node_bones[skin->joints[joint]];
        }
        skins[i] = (sinew_skin_info){skin->joint_count, joints,
                                     sn_copy(keep, skin->inverse_binds, (uint64_t)skin->joint_count,
                                             sizeof(sinew_mat3x4), SN_ALIGNMENT)};
    }
    model->skins = skins;
    model->skin_count = scene->skin_count;
}

static void build_meshes(sinew_model *model, const sn_scene *scene, sn_arena *keep) {
    int32_t count = 0;
    for (int32_t node = 0; node < scene->node_count; node++) {
        count += scene->nodes[node].geometry != SINEW_NONE;
    }
    sn_mesh *meshes = SN_NEW(keep, sn_mesh, count);
    for (int32_t node = 0; node < scene->node_count; node++) {
        if (scene->nodes[node].geometry == SINEW_NONE) {
            continue;
        }
        const sn_geometry *geometry = &scene->geometries[scene->nodes[node].geometry];
        const sinew_bone bone = model->skeleton.node_bones[node];
        const bool is_skinned = scene->nodes[node].skin != SINEW_NONE;
        const sinew_mesh_info info = {.bone = bone,
                                      .skin = scene->nodes[node].skin,
                                      .vertex_count = geometry->vertex_count,
                                      .triangle_count = geometry->triangle_count,
                                      .triangles = geometry->triangles,
                                      .first_morph = model->skeleton.first_morphs[bone],
                                      .morph_count = geometry->morph_count,
                                      .positions = geometry->positions,
                                      .normals = geometry->normals,
                                      .influence_count = is_skinned ? geometry->influence_count : 0,
                                      .joints = is_skinned ? geometry->joints : NULL,
                                      .weights = is_skinned ? geometry->weights : NULL,
                                      .surface_count = geometry->surface_count,
                                      .uvs = geometry->uvs,
                                      .colors = geometry->colors};
        meshes[model->mesh_count++] =
            (sn_mesh){info, *geometry, scene->nodes[node].geometry, scene->nodes[node].hidden};
    }
    model->meshes = meshes;
}

static void include_point(vec3 box[2], const sinew_mat3x4 *frame, const float local[3]) {
    vec3 point;
    for (int i = 0; i < 3; i++) {
        point[i] = frame->m[i][0] * local[0] + frame->m[i][1] * local[1] + frame->m[i][2] * local[2] +
                   frame->m[i][3];
    }
    glm_vec3_minv(box[0], point, box[0]);
    glm_vec3_maxv(box[1], point, box[1]);
}

/* 0 for a box that is empty, or a point as far as floats can tell. */
static float longest_side(vec3 box[2]) {
    vec3 sides;
    glm_vec3_sub(box[1], box[0], sides);
    const float longest = glm_vec3_max(sides);
    const float furthest = glm_max(glm_vec3_max(box[1]), -glm_vec3_min(box[0]));
    return glm_aabb_isvalid(box) && longest > 1e-6F * furthest && longest > 1e-20F && longest < 1e20F
               ? longest
               : 0;
}

static float measure_size(const sinew_model *model, const sn_scene *scene, sn_arena *scratch) {
    static const float origin[3] = {0};
    const sn_skeleton *skeleton = &model->skeleton;
    sinew_mat3x4 *rest = SN_NEW(scratch, sinew_mat3x4, skeleton->bone_count);
    for (sinew_bone bone = 0; bone < skeleton->bone_count; bone++) {
        const sinew_mat3x4 local = sinew_compose(&skeleton->bones[bone].rest);
        rest[bone] = skeleton->parents[bone] == SINEW_NONE
                         ? local
                         : sinew_multiply(&rest[skeleton->parents[bone]], &local);
    }

    vec3 box[2];
    glm_aabb_invalidate(box);
    for (const sinew_skin_info *skin = model->skins; skin < model->skins + model->skin_count; skin++) {
        for (int32_t joint = 0; joint < skin->joint_count; joint++) {
            include_point(box, &rest[skin->joints[joint]], origin);
        }
    }
    for (int32_t clip = 0; clip < scene->clip_count; clip++) {
        for (int32_t track = 0; track < scene->clips[clip].track_count; track++) {
            include_point(box, &rest[skeleton->node_bones[scene->clips[clip].tracks[track].node]], origin);
        }
    }
    if (longest_side(box) > 0) {
        return longest_side(box);
    }
    for (const sn_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        sn_count_pairs(scratch->load, &(sn_place){.file = model->path}, 1, mesh->geometry.vertex_count,
                       "a node and a vertex");
    }
    glm_aabb_invalidate(box);
    for (const sn_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        for (size_t vertex = 0; vertex < mesh->geometry.vertex_count; vertex++) {
            include_point(box, &rest[mesh->info.bone], mesh->geometry.positions + 3 * vertex);
        }
    }
    return longest_side(box) > 0 ? longest_side(box) : 1;
}

sinew_model *sn_model_body(const sn_scene *scene, const char *path, float precision, sn_arena *keep,
                           sn_arena *scratch) {
    sinew_model *model = SN_NEW(keep, sinew_model, 1);
    model->path = sn_copy_text(keep, path);
    model->skeleton = sn_skeleton_build(scene, SCALE_NOISE * glm_min(precision, 1), keep, scratch);
    build_skins(model, scene, keep);
    build_meshes(model, scene, keep);
    return model;
}

sinew_model *sn_model_build(const sn_scene *scene, const char *path, float precision, sn_arena *keep,
                            sn_arena *scratch) {
    sinew_model *model = sn_model_body(scene, path, precision, keep, scratch);
    model->size = measure_size(model, scene, scratch);

    const sn_binding binding = sn_bind(&model->skeleton, &model->skeleton, scratch);
    model->clips = sn_compress_clips(scene, &binding, model->size, precision, keep, scratch);
    return model;
}

void sinew_model_destroy(sinew_model *model) {
    if (model) {
        sn_arena_free(&model->arena);
    }
}

int32_t sinew_bone_count(const sinew_model *model) {
    return model->skeleton.bone_count;
}

sinew_bone sinew_find_bone(const sinew_model *model, const char *name) {
    return sn_find_bone(&model->skeleton, name);
}

const sinew_bone_info *sinew_get_bone(const sinew_model *model, sinew_bone bone) {
    return bone >= 0 && bone < model->skeleton.bone_count ? &model->skeleton.bones[bone] : NULL;
}

int32_t sinew_skin_count(const sinew_model *model) {
    return model->skin_count;
}

const sinew_skin_info *sinew_get_skin(const sinew_model *model, int32_t skin) {
    return skin >= 0 && skin < model->skin_count ? &model->skins[skin] : NULL;
}

int32_t sinew_mesh_count(const sinew_model *model) {
    return model->mesh_count;
}

const sinew_mesh_info *sinew_get_mesh(const sinew_model *model, int32_t mesh) {
    return mesh >= 0 && mesh < model->mesh_count ? &model->meshes[mesh].info : NULL;
}

const sinew_morph_target *sinew_get_morph_target(const sinew_model *model, int32_t mesh, int32_t target) {
    const sinew_mesh_info *info = sinew_get_mesh(model, mesh);
    return info && target >= 0 && target < info->morph_count ? &model->meshes[mesh].geometry.morphs[target]
                                                             : NULL;
}

const sinew_surface *sinew_get_surface(const sinew_model *model, int32_t mesh, int32_t surface) {
    const sinew_mesh_info *info = sinew_get_mesh(model, mesh);
    return info && surface >= 0 && surface < info->surface_count
               ? &model->meshes[mesh].geometry.surfaces[surface]
               : NULL;
}

int32_t sinew_morph_count(const sinew_model *model) {
    return model->skeleton.morph_count;
}

const char *sinew_morph_name(const sinew_model *model, int32_t morph) {
    return morph >= 0 && morph < model->skeleton.morph_count ? model->skeleton.morphs[morph].name : NULL;
}
