/* Measures how far apart two poses look. */
#include <sinew/sinew.h>

#include "animator/instance.h"
#include "math/functions.h"
#include "sweep/trials.h"
#include "sweep/words.h"

/* One notice: a share of the model's size, a turn of 3 degrees or a scaling by 5%, and a morph's weight. */
#define NOTICED_MOVE 0.01F
#define NOTICED_TURN 0.0524F
#define NOTICED_MORPH 0.1F

enum { MATRIX = 12 };

typedef struct sn_gauge {
    float length;
    float *axis_lengths; /* per bone: one notice at the end of an axis; 0 unless the bone is seen */
    size_t floats;
    float *spare;
    uint64_t figure_work;
} sn_gauge;

static const sinew_mat3x4 *matrix_in(const float *figure, sinew_bone bone) {
    return (const sinew_mat3x4 *)(const void *)(figure + (size_t)bone * MATRIX);
}

static float squared_between(const float *a, const float *b, int column) {
    const float x = a[column] - b[column];
    const float y = a[4 + column] - b[4 + column];
    const float z = a[8 + column] - b[8 + column];
    return x * x + y * y + z * z;
}

/* Rigs are full of helpers that move nothing, and exporters leave those as they please. */
static void find_seen_bones(const sn_sweeping *sweep, bool *is_seen) {
    const sinew_model *model = sweep->animator->model;
    for (sinew_bone bone = 0; bone < sweep->skeleton->bone_count; bone++) {
        is_seen[bone] = model->mesh_count == 0;
    }
    for (int32_t i = 0; i < model->mesh_count; i++) {
        const sinew_mesh_info *mesh = &model->meshes[i].info;
        const size_t influences = (size_t)mesh->vertex_count * (size_t)mesh->influence_count;
        is_seen[mesh->bone] |= mesh->skin == SINEW_NONE;
        for (size_t k = 0; k < influences && mesh->skin != SINEW_NONE; k++) {
            is_seen[model->skins[mesh->skin].joints[mesh->joints[k]]] |= mesh->weights[k] > 0;
        }
    }
    for (int32_t i = 0; i < sweep->animator->socket_count; i++) {
        is_seen[sweep->animator->sockets[i].bone] = true;
    }
}

void sn_open_gauge(sn_sweeping *sweep) {
    static const float origin[MATRIX] = {0};
    const sn_skeleton *skeleton = sweep->skeleton;
    const float size = sweep->animator->model->size;
    sn_gauge *gauge = sweep->gauge = SN_NEW(sweep->arena, sn_gauge, 1);
    bool *is_seen = SN_NEW(sweep->arena, bool, skeleton->bone_count);
    gauge->length = NOTICED_MOVE * (size > 0 ? size : 1);
    gauge->floats = (size_t)skeleton->bone_count * MATRIX + (size_t)skeleton->morph_count;
    gauge->figure_work = gauge->floats * (6 + (uint64_t)sweep->inspected->rule_count / 4);
    gauge->axis_lengths = SN_NEW(sweep->arena, float, skeleton->bone_count);
    gauge->spare = sn_new_figure(sweep);
    find_seen_bones(sweep, is_seen);
    sn_pose_to_figure(sweep, skeleton->rest, gauge->spare);
    for (sinew_bone bone = 0; bone < skeleton->bone_count; bone++) {
        float longest = 0;
        for (int axis = 0; axis < 3; axis++) {
            longest = fmaxf(longest, squared_between(gauge->spare + bone * MATRIX, origin, axis));
        }
        gauge->axis_lengths[bone] = is_seen[bone] ? NOTICED_TURN * (longest > 0 ? sqrtf(longest) : 1) : 0;
    }
}

float sn_noticed_length(const sn_sweeping *sweep) {
    return sweep->gauge->length;
}

bool sn_is_seen(const sn_sweeping *sweep, sinew_bone bone) {
    return sweep->gauge->axis_lengths[bone] > 0;
}

float *sn_new_figure(const sn_sweeping *sweep) {
    return SN_NEW(sweep->arena, float, sweep->gauge->floats);
}

void sn_take_figure(sn_sweeping *sweep, float *figure) {
    const size_t floats = (size_t)sweep->skeleton->bone_count * MATRIX;
    memcpy(figure, sinew_model_pose(sweep->instance), floats * sizeof *figure);
    memcpy(figure + floats, sn_current_pose(sweep->instance) + sweep->skeleton->morphs_at,
           (size_t)sweep->skeleton->morph_count * sizeof *figure);
    sn_spend(sweep, sweep->gauge->figure_work);
}

void sn_pose_to_figure(sn_sweeping *sweep, const float *pose, float *figure) {
    sn_inspected_model_pose(sweep->inspected, pose, (sinew_mat3x4 *)(void *)figure);
    memcpy(figure + (size_t)sweep->skeleton->bone_count * MATRIX, pose + sweep->skeleton->morphs_at,
           (size_t)sweep->skeleton->morph_count * sizeof *figure);
    sn_spend(sweep, 6 * sweep->gauge->floats);
}

bool sn_is_finite_figure(const sn_sweeping *sweep, const float *figure) {
    bool is_finite = true;
    for (size_t i = 0; i < sweep->gauge->floats; i++) {
        is_finite &= isfinite(figure[i]) != 0;
    }
    return is_finite;
}

float sn_bone_distance(const float *figure, sinew_bone a, sinew_bone b) {
    return sqrtf(squared_between(figure + a * MATRIX, figure + b * MATRIX, 3));
}

static int32_t part_count(const sn_sweeping *sweep) {
    return sweep->skeleton->bone_count + sweep->skeleton->morph_count;
}

/* A part is a bone, or after those a morph. */
static float part_apart(const sn_sweeping *sweep, int32_t part, const float *a, const float *b) {
    const int32_t bones = sweep->skeleton->bone_count;
    if (part >= bones) {
        const size_t at = (size_t)bones * (MATRIX - 1) + (size_t)part;
        return fabsf(a[at] - b[at]) / NOTICED_MORPH;
    }
    if (!sn_is_seen(sweep, part)) {
        return 0;
    }
    float turned = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float own = squared_between(a + part * MATRIX, b + part * MATRIX, axis);
        turned = own > turned ? own : turned;
    }
    const float moved =
        sqrtf(squared_between(a + part * MATRIX, b + part * MATRIX, 3)) / sweep->gauge->length;
    turned = sqrtf(turned) / sweep->gauge->axis_lengths[part];
    return moved > turned ? moved : turned;
}

float sn_apart(const sn_sweeping *sweep, const float *a, const float *b) {
    float most = 0;
    for (int32_t part = 0; part < part_count(sweep); part++) {
        const float own = part_apart(sweep, part, a, b);
        most = own > most ? own : most;
    }
    return most;
}

float sn_off_line(const sn_sweeping *sweep, const float *a, const float *middle, const float *b) {
    float *halfway = sweep->gauge->spare;
    for (size_t i = 0; i < sweep->gauge->floats; i++) {
        halfway[i] = (a[i] + b[i]) / 2;
    }
    return sn_apart(sweep, halfway, middle);
}

float sn_beyond_motion(const sn_sweeping *sweep, float *const figures[4]) {
    float most = 0;
    for (int32_t part = 0; part < part_count(sweep); part++) {
        const float motion = fmaxf(part_apart(sweep, part, figures[0], figures[1]),
                                   part_apart(sweep, part, figures[2], figures[3]));
        most = fmaxf(most, part_apart(sweep, part, figures[1], figures[2]) - 1.25F * motion);
    }
    return most;
}

static const char *bone_jump_text(const sn_sweeping *sweep, sinew_bone bone, const float *a, const float *b) {
    const sinew_transform from = sinew_decompose(matrix_in(a, bone));
    const sinew_transform to = sinew_decompose(matrix_in(b, bone));
    const double cosine = fminf(fabsf(quat_dot(quat_all(from.rotation), quat_all(to.rotation))), 1);
    const double degrees = round(2 * acos(cosine) * 180 / SN_PI);
    const float moved = sqrtf(squared_between(a + bone * MATRIX, b + bone * MATRIX, 3));
    const char *name = sweep->skeleton->bones[bone].name;
    if (moved >= sweep->gauge->length / 10) {
        return sn_format(sweep->arena, "\"%.60s\" jumps by %s units%s", name, sn_rough_text(sweep, moved),
                         degrees > 1 ? sn_format(sweep->arena, " and %d degrees", (int)degrees) : "");
    }
    return degrees > 1 ? sn_format(sweep->arena, "\"%.60s\" jumps by %d degrees", name, (int)degrees)
                       : sn_format(sweep->arena, "\"%.60s\" jumps in scale", name);
}

/* A bone that is seen to move says more than one that only turns. */
const char *sn_jump_text(const sn_sweeping *sweep, const float *a, const float *b) {
    const int32_t bones = sweep->skeleton->bone_count;
    int32_t worst = 0;
    float most = -1;
    for (int32_t part = 0; part < part_count(sweep); part++) {
        const bool is_seen = part < bones && sn_is_seen(sweep, part);
        const float moved =
            is_seen ? sqrtf(squared_between(a + part * MATRIX, b + part * MATRIX, 3)) / sweep->gauge->length
                    : 0;
        const float own = moved >= 1 ? 1000 + moved : fminf(part_apart(sweep, part, a, b), 1000);
        worst = own > most ? part : worst;
        most = fmaxf(most, own);
    }
    if (worst < bones) {
        return bone_jump_text(sweep, worst, a, b);
    }
    return sn_format(sweep->arena, "the morph \"%.60s\" jumps by %s",
                     sinew_morph_name(sweep->animator->model, worst - bones),
                     sn_rough_text(sweep, part_apart(sweep, worst, a, b) * NOTICED_MORPH));
}
