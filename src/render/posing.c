#include "render/posing.h"

#include <string.h>

#include "export/bare_scene.h"

typedef struct known_texture {
    sn_bytes file;
    const sn_texture *texture;
} known_texture;

/* Many surfaces share a texture, which is decoded once. */
typedef struct texture_store {
    sn_arena *arena;
    const sn_place *place;
    known_texture *known;
    size_t count;
} texture_store;

static const sn_texture *texture_for(texture_store *store, sn_bytes file) {
    for (size_t i = 0; i < store->count; i++) {
        sn_bytes other = store->known[i].file;
        if (other.size == file.size &&
            (other.data == file.data || memcmp(other.data, file.data, file.size) == 0)) {
            return store->known[i].texture;
        }
    }
    const sn_texture *texture = sn_texture_decode(store->arena, file);
    if (!texture) {
        sn_report(store->arena->load, SINEW_WARNING, store->place,
                  "a texture cannot be read as PNG or JPEG, so its surfaces are drawn in their base colour");
    }
    *SN_PUSH(store->arena, store->known, store->count) = (known_texture){file, texture};
    return texture;
}

static const sn_texture *const *textures_of(texture_store *store, const sn_geometry *geometry) {
    const sn_texture **textures = SN_NEW(store->arena, const sn_texture *, geometry->surface_count);
    for (int32_t i = 0; i < geometry->surface_count; i++) {
        const sn_surface *surface = &geometry->surfaces[i];
        textures[i] =
            surface->image ? texture_for(store, (sn_bytes){surface->image, surface->image_size}) : NULL;
    }
    return textures;
}

static void add_pieces(sn_figure *figure, texture_store *store, const sinew_model *model,
                       const sn_scene *scene) {
    sn_figure_piece *pieces = SN_NEW(store->arena, sn_figure_piece, sinew_mesh_count(model));
    for (int32_t i = 0; i < sinew_mesh_count(model); i++) {
        const sinew_mesh_info *mesh = sinew_get_mesh(model, i);
        const int32_t index = sinew_get_bone(model, mesh->bone)->node;
        const sn_scene_node *node = index < scene->node_count ? &scene->nodes[index] : NULL;
        if (!node || node->geometry == SINEW_NONE ||
            scene->geometries[node->geometry].vertex_count != mesh->vertex_count) {
            sn_fail(store->arena->load, SINEW_ERROR_FILE, store->place, "the file changed while it was read");
        }
        const sn_geometry *geometry = &scene->geometries[node->geometry];
        if (!node->hidden && geometry->triangle_count > 0) {
            pieces[figure->piece_count++] = (sn_figure_piece){geometry, textures_of(store, geometry),
                                                              figure->vertex_count, i, mesh->bone};
            figure->vertex_count += mesh->vertex_count;
        }
    }
    figure->pieces = pieces;
}

/* The skins' joints, or every bone of a model that has no skin. */
static void add_joints(sn_figure *figure, sn_arena *arena, const sinew_model *model) {
    const int32_t bone_count = sinew_bone_count(model);
    bool *in_skin = SN_NEW(arena, bool, bone_count);
    for (int32_t i = 0; i < sinew_skin_count(model); i++) {
        const sinew_skin_info *skin = sinew_get_skin(model, i);
        for (int32_t joint = 0; joint < skin->joint_count; joint++) {
            in_skin[skin->joints[joint]] = true;
        }
    }
    sn_figure_joint *joints = SN_NEW(arena, sn_figure_joint, bone_count);
    sinew_bone *nearest_joint = SN_NEW(arena, sinew_bone, bone_count);
    for (sinew_bone bone = 0; bone < bone_count; bone++) {
        sinew_bone parent = sinew_get_bone(model, bone)->parent;
        nearest_joint[bone] = parent == SINEW_NONE ? SINEW_NONE : nearest_joint[parent];
        if (in_skin[bone] || sinew_skin_count(model) == 0) {
            joints[figure->joint_count++] = (sn_figure_joint){bone, nearest_joint[bone]};
            nearest_joint[bone] = bone;
        }
    }
    figure->joints = joints;
}

sn_figure sn_figure_of(sn_arena *arena, const sinew_model *model, sn_bytes file, const char *path) {
    const sn_scene scene = sn_bare_scene(arena, file, path);
    texture_store store = {.arena = arena, .place = &(sn_place){.file = path}};
    sn_figure figure = {0};
    add_pieces(&figure, &store, model, &scene);
    add_joints(&figure, arena, model);
    return figure;
}

sn_shot sn_shot_of(sn_arena *arena, const sn_figure *figure, const sinew_animator *animator,
                   sinew_instance *instance) {
    _Static_assert(sizeof(vec3s) == 3 * sizeof(float), "skinning writes three floats to a vertex");
    vec3s *positions = SN_NEW(arena, vec3s, figure->vertex_count);
    vec3s *normals = SN_NEW(arena, vec3s, figure->vertex_count);
    for (int32_t i = 0; i < figure->piece_count; i++) {
        const sn_figure_piece *piece = &figure->pieces[i];
        sinew_skin_mesh(instance, piece->mesh, (float *)(positions + piece->first_vertex),
                        (float *)(normals + piece->first_vertex));
    }
    const int32_t socket_count = sinew_socket_count(animator);
    sinew_mat3x4 *sockets = SN_NEW(arena, sinew_mat3x4, socket_count);
    for (sinew_socket i = 0; i < socket_count; i++) {
        sinew_socket_pose(instance, i, &sockets[i]);
    }
    const int32_t bone_count = sinew_bone_count(sinew_animator_model(animator));
    return (sn_shot){.label = "",
                     .positions = positions,
                     .normals = normals,
                     .bones = SN_COPY(arena, sinew_mat3x4, sinew_model_pose(instance), bone_count),
                     .socket_count = socket_count,
                     .sockets = sockets};
}

static vec3s placed_point(versors turn, vec3s origin, vec3s point) {
    return glms_vec3_add(glms_quat_rotatev(turn, point), origin);
}

static const vec3s *placed_points(sn_arena *arena, versors turn, vec3s origin, const vec3s *points,
                                  size_t count) {
    vec3s *placed = SN_NEW(arena, vec3s, count);
    for (size_t i = 0; i < count; i++) {
        placed[i] = placed_point(turn, origin, points[i]);
    }
    return placed;
}

static const sinew_mat3x4 *placed_frames(sn_arena *arena, versors turn, vec3s origin,
                                         const sinew_mat3x4 *frames, int32_t count) {
    sinew_mat3x4 *placed = SN_NEW(arena, sinew_mat3x4, count);
    for (int32_t i = 0; i < count; i++) {
        for (int column = 0; column < 4; column++) {
            const vec3s own = SN_VEC3(frames[i].m[0][column], frames[i].m[1][column], frames[i].m[2][column]);
            const vec3s moved = placed_point(turn, column == 3 ? origin : glms_vec3_zero(), own);
            for (int row = 0; row < 3; row++) {
                placed[i].m[row][column] = moved.raw[row];
            }
        }
    }
    return placed;
}

void sn_place_shot(sn_arena *arena, const sn_figure *figure, const sinew_model *model,
                   const sinew_transform *place, sn_shot *shot) {
    const float *rotation = place->rotation;
    const versors turn = glms_quat_init(rotation[0], rotation[1], rotation[2], rotation[3]);
    const vec3s origin = SN_VEC3(place->position[0], place->position[1], place->position[2]);
    sn_marker *markers = SN_NEW(arena, sn_marker, shot->marker_count);
    for (int32_t i = 0; i < shot->marker_count; i++) {
        markers[i] = (sn_marker){shot->markers[i].name, placed_point(turn, origin, shot->markers[i].point)};
    }
    shot->origin = origin;
    shot->markers = markers;
    shot->positions = placed_points(arena, turn, origin, shot->positions, figure->vertex_count);
    shot->normals = placed_points(arena, turn, glms_vec3_zero(), shot->normals, figure->vertex_count);
    shot->bones = placed_frames(arena, turn, origin, shot->bones, sinew_bone_count(model));
    shot->sockets = placed_frames(arena, turn, origin, shot->sockets, shot->socket_count);
}
