#include "retarget/soles.h"

#include <float.h>

/* A vertex in the frame of the bone that holds most of it. */
static sn_sole_point vertex_of(const sinew_model *model, const sn_mesh *mesh, size_t vertex) {
    const sn_geometry *geometry = &mesh->geometry;
    const sn_vec3 position = vec3_all(geometry->positions + 3 * vertex);
    if (mesh->info.skin == SINEW_NONE || geometry->influence_count == 0) {
        return (sn_sole_point){mesh->info.bone, position};
    }
    const size_t first = vertex * (size_t)geometry->influence_count;
    size_t heaviest = first;
    for (size_t i = first; i < first + (size_t)geometry->influence_count; i++) {
        heaviest = geometry->weights[i] > geometry->weights[heaviest] ? i : heaviest;
    }
    const sinew_skin_info *skin = &model->skins[mesh->info.skin];
    sn_matrix inverse_bind;
    memcpy(inverse_bind.m, skin->inverse_binds[geometry->joints[heaviest]].m, sizeof inverse_bind.m);
    return (sn_sole_point){skin->joints[geometry->joints[heaviest]], matrix_point(&inverse_bind, position)};
}

static void find_ends(sn_soles *soles, int side) {
    const sn_stance *stance = &soles->body->stance;
    const sn_humanoid *human = soles->human;
    const sinew_bone foot = human->bones[sn_role(side, SN_FOOT)];
    float best_heel = -FLT_MAX;
    float best_tip = -FLT_MAX;
    soles->heels[side].bone = SINEW_NONE;
    soles->tips[side].bone = SINEW_NONE;
    for (const sn_mesh *mesh = stance->model->meshes;
         mesh < stance->model->meshes + stance->model->mesh_count; mesh++) {
        for (size_t vertex = 0; vertex < mesh->geometry.vertex_count; vertex++) {
            const sn_sole_point point = vertex_of(stance->model, mesh, vertex);
            if (point.bone != foot && !sn_hangs_from(soles->body, point.bone, foot)) {
                continue;
            }
            const sn_vec3 position = matrix_point(&stance->placed[point.bone].matrix, point.local);
            const float ahead = vec3_dot(position, human->forward);
            const float height = vec3_dot(position, human->up);
            if (-ahead - 3 * height > best_heel) {
                best_heel = -ahead - 3 * height;
                soles->heels[side] = point;
            }
            if (ahead - 2 * height > best_tip) {
                best_tip = ahead - 2 * height;
                soles->tips[side] = point;
            }
        }
    }
}

sn_soles sn_find_soles(const sn_anatomy *body, const sn_humanoid *human) {
    sn_soles soles = {.body = body, .human = human};
    find_ends(&soles, SN_LEFT);
    find_ends(&soles, SN_RIGHT);
    return soles;
}

float sn_point_height(const sn_soles *soles, const sn_placed *placed, sn_sole_point point) {
    const sn_vec3 moved = vec3_sub(matrix_point(&placed[point.bone].matrix, point.local),
                                   matrix_point(&soles->body->stance.placed[point.bone].matrix, point.local));
    return vec3_dot(moved, soles->human->up) + soles->human->floor;
}

float sn_sole_height(const sn_soles *soles, const sn_placed *placed, int side) {
    const sinew_bone *bones = &soles->human->bones[sn_role(side, 0)];
    const sn_sole_point points[] = {{.bone = bones[SN_FOOT]}, {.bone = bones[SN_TOE]}, soles->heels[side]};
    float lowest = FLT_MAX;
    for (size_t i = 0; i < SN_COUNT(points); i++) {
        const float height =
            points[i].bone == SINEW_NONE ? FLT_MAX : sn_point_height(soles, placed, points[i]);
        lowest = height < lowest ? height : lowest;
    }
    return lowest;
}
