/* Matrices, units and axes. */
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <cglm/mat4.h>

#include "math/transform.h"
#include "mocap/reading.h"

sinew_mat3x4 sn_matrix_from_assimp(const struct aiMatrix4x4 *matrix) {
    return (sinew_mat3x4){{{matrix->a1, matrix->a2, matrix->a3, matrix->a4},
                           {matrix->b1, matrix->b2, matrix->b3, matrix->b4},
                           {matrix->c1, matrix->c2, matrix->c3, matrix->c4}}};
}

sinew_mat3x4 sn_inverse_of(const sinew_mat3x4 *matrix) {
    sinew_mat4 columns;
    mat4 square;
    sinew_mat3x4 inverse;
    sinew_to_mat4(matrix, 1, &columns);
    memcpy(square, columns.m, sizeof square);
    glm_mat4_inv(square, square);
    for (int i = 0; i < 12; i++) {
        inverse.m[i / 4][i % 4] = square[i % 4][i / 4];
        if (!isfinite(square[i % 4][i / 4])) {
            return sn_identity;
        }
    }
    return inverse;
}

static double setting(const sn_reading *reading, const char *key, double absent) {
    const struct aiMetadata *settings = reading->found->mMetaData;
    for (uint32_t i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (!entry->mData || strcmp(settings->mKeys[i].data, key) != 0) {
            continue;
        }
        if (entry->mType == AI_INT32) {
            return *(const int32_t *)entry->mData;
        }
        if (entry->mType == AI_FLOAT) {
            return *(const float *)entry->mData;
        }
        if (entry->mType == AI_DOUBLE) {
            return *(const double *)entry->mData;
        }
    }
    return absent;
}

/* As in sn_mocap_options; 0 for a number that is no axis. */
static int32_t axis_setting(const sn_reading *reading, const char *key, int32_t absent) {
    const double axis = setting(reading, key, absent - 1);
    const double sign = setting(reading, sn_format(reading->arena, "%sSign", key), 1);
    if (!(axis >= 0 && axis <= 2)) {
        return 0;
    }
    return sign < 0 ? -1 - (int32_t)axis : 1 + (int32_t)axis;
}

static int32_t cross_axes(int32_t a, int32_t b) {
    const int32_t third = 6 - abs(a) - abs(b);
    return (abs(b) == abs(a) % 3 + 1) == (a * b > 0) ? third : -third;
}

static void read_axes(sn_reading *reading) {
    const sn_mocap_options *options = reading->options;
    int32_t axes[3] = {axis_setting(reading, "CoordAxis", 1), axis_setting(reading, "UpAxis", 2),
                       axis_setting(reading, "FrontAxis", 3)};
    if (options->up) {
        axes[1] = options->up;
        axes[2] = abs(options->up) == 3 ? -2 * options->up / 3 : 3;
    }
    axes[2] = options->forward ? options->forward : axes[2];
    axes[0] = options->up || options->forward ? cross_axes(axes[1], axes[2]) : axes[0];
    if (abs(axes[0] * axes[1] * axes[2]) != 6 || abs(axes[0]) + abs(axes[1]) + abs(axes[2]) != 6) {
        sn_fail(reading->arena->load, SINEW_ERROR_VALUE, &reading->place,
                "the up and forward axes are not at right angles; give both --up and --forward");
    }
    for (int row = 0; row < 3; row++) {
        reading->axes.m[row][abs(axes[row]) - 1] = axes[row] < 0 ? -1.0F : 1.0F;
    }
}

void sn_read_space(sn_reading *reading) {
    const double stated = reading->file->kind == SN_FBX ? setting(reading, "UnitScaleFactor", 1) / 100 : 1;
    const double unit = reading->options->unit > 0 ? reading->options->unit : stated;
    if (!(unit >= 1e-9 && unit <= 1e9)) {
        sn_fail(reading->arena->load, SINEW_ERROR_VALUE, &reading->place,
                "the file's unit is %g m, which cannot be; give --unit", unit);
    }
    reading->unit = (float)unit;
    read_axes(reading);
}

sinew_transform sn_in_gltf_space(const sn_reading *reading, int32_t node, sinew_transform local) {
    const int32_t parent = reading->nodes[node].parent;
    const float outer = parent == SINEW_NONE ? reading->unit : reading->origins[parent].unit;
    for (int axis = 0; axis < 3; axis++) {
        local.position[axis] *= outer;
        local.scale[axis] *= outer / reading->origins[node].unit;
    }
    const sinew_mat3x4 *axes = &reading->axes;
    if (parent == SINEW_NONE && (axes->m[0][0] != 1 || axes->m[1][1] != 1 || axes->m[2][2] != 1)) {
        const sinew_mat3x4 matrix = sinew_compose(&local);
        const sinew_mat3x4 turned = sinew_multiply(axes, &matrix);
        local = sinew_decompose(&turned);
    }
    return local;
}

static void doubt_space(const sn_reading *reading, const float sides[3]) {
    const float longest = fmaxf(sides[0], fmaxf(sides[1], sides[2]));
    if (reading->options->unit == 0 && longest > 4) {
        sn_report(reading->arena->load, SINEW_WARNING, &reading->place,
                  "BVH has no unit, so lengths stay as they are, and the skeleton is %.4g long; "
                  "for metres give --unit, such as cm, in, or %.3g to make it 1.7 m",
                  longest, 1.7 / longest);
    }
    if (reading->options->up == 0 && sides[2] > 3 * sides[1]) {
        sn_report(reading->arena->load, SINEW_WARNING, &reading->place,
                  "BVH has no up axis, and with Y up the skeleton lies flat; if Z is up, give --up z");
    }
}

/* Most files rest with the hips at the origin, and leave it to the keys to lift them over the floor. */
void sn_stand_bvh(sn_reading *reading) {
    const int32_t count = reading->scene.node_count;
    sinew_mat3x4 *rest = SN_NEW(reading->arena, sinew_mat3x4, count);
    float low[3] = {FLT_MAX, FLT_MAX, FLT_MAX};
    float high[3] = {-FLT_MAX, -FLT_MAX, -FLT_MAX};
    for (int32_t i = 0; i < count; i++) {
        const sinew_mat3x4 local = sinew_compose(&reading->nodes[i].rest);
        rest[i] = i == 0 ? local : sinew_multiply(&rest[reading->nodes[i].parent], &local);
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = fminf(low[axis], rest[i].m[axis][3]);
            high[axis] = fmaxf(high[axis], rest[i].m[axis][3]);
        }
    }
    const float sides[3] = {high[0] - low[0], high[1] - low[1], high[2] - low[2]};
    sn_need_finite(reading, sides, 3, "the skeleton", reading->nodes[0].name);
    reading->nodes[0].rest.position[1] -= fminf(low[1], 0);
    doubt_space(reading, sides);
}
