#include "support/plain_pose.h"

#include "support/clip_player.h"
#include "support/harness.h"

plain plain_from(const float *values, int count) {
    plain a = {{0}};
    for (int i = 0; i < count; i++) {
        a.v[i] = values[i];
    }
    return a;
}

plain plain_sum(plain a, double a_factor, plain b, double b_factor) {
    for (int i = 0; i < 4; i++) {
        a.v[i] = a.v[i] * a_factor + b.v[i] * b_factor;
    }
    return a;
}

double plain_dot(plain a, plain b) {
    return a.v[0] * b.v[0] + a.v[1] * b.v[1] + a.v[2] * b.v[2] + a.v[3] * b.v[3];
}

plain plain_unit(plain a) {
    return plain_sum(a, 1 / sqrt(plain_dot(a, a)), a, 0);
}

plain plain_product(plain a, plain b) {
    const double *p = a.v;
    const double *q = b.v;
    return (plain){{p[3] * q[0] + p[0] * q[3] + p[1] * q[2] - p[2] * q[1],
                    p[3] * q[1] + p[1] * q[3] + p[2] * q[0] - p[0] * q[2],
                    p[3] * q[2] + p[2] * q[3] + p[0] * q[1] - p[1] * q[0],
                    p[3] * q[3] - p[0] * q[0] - p[1] * q[1] - p[2] * q[2]}};
}

plain plain_inverse(plain q) {
    return (plain){{-q.v[0], -q.v[1], -q.v[2], q.v[3]}};
}

plain plain_power(plain q, double times) {
    const double sine = sqrt(q.v[0] * q.v[0] + q.v[1] * q.v[1] + q.v[2] * q.v[2]);
    const double half = atan2(sine, fabs(q.v[3])) * times;
    plain result = plain_sum(q, sine > 0 ? copysign(1, q.v[3]) * sin(half) / sine : 0, q, 0);
    result.v[3] = cos(half);
    return result;
}

plain plain_slerp(plain from, plain to, double t) {
    return plain_product(from, plain_power(plain_product(plain_inverse(from), to), t));
}

const char *plain_text(plain a, int count, const char *between) {
    const char *numbers = text("%.9g", (double)(float)a.v[0]);
    for (int i = 1; i < count; i++) {
        numbers = text("%s%s%.9g", numbers, between, (double)(float)a.v[i]);
    }
    return numbers;
}

plain plain_random(uint64_t *seed, plain middle, float spread) {
    for (int i = 0; i < 4; i++) {
        middle.v[i] = (float)middle.v[i] + random_between(seed, -spread, spread);
    }
    return middle;
}

/* Unlike fmax, it keeps a NaN. */
static void widen(double *gap, double own) {
    *gap = own > *gap || isnan(own) ? own : *gap;
}

static plain column(const sinew_mat3x4 *matrix, int index) {
    return (plain){{matrix->m[0][index], matrix->m[1][index], matrix->m[2][index], 0}};
}

static double length(plain a) {
    return sqrt(plain_dot(a, a));
}

void widen_gap(pose_gap *gap, const sinew_model *model, sinew_instance *actual, sinew_instance *exact) {
    for (sinew_bone bone = 0; bone < sinew_bone_count(model); bone++) {
        const sinew_mat3x4 *is = &sinew_model_pose(actual)[bone];
        const sinew_mat3x4 *should = &sinew_model_pose(exact)[bone];
        widen(&gap->position, length(plain_sum(column(is, 3), 1, column(should, 3), -1)));
        for (int axis = 0; axis < 3; axis++) {
            widen(&gap->scale, fabs(length(column(is, axis)) / length(column(should, axis)) - 1));
        }
        const sinew_transform is_split = sinew_decompose(is);
        const sinew_transform should_split = sinew_decompose(should);
        widen(&gap->degrees, degrees_between(is_split.rotation, should_split.rotation));
    }
    for (int32_t morph = 0; morph < sinew_morph_count(model); morph++) {
        widen(&gap->morph, fabsf(sinew_morph_weights(actual)[morph] - sinew_morph_weights(exact)[morph]));
    }
}

void assert_within_precision(pose_gap gap, double size, double precision) {
    assert_near(gap.position, 0, precision * 0.0005 * size);
    assert_near(gap.degrees, 0, precision * 0.1);
    assert_near(gap.scale, 0, precision * 0.001);
    assert_near(gap.morph, 0, precision * 0.001);
}

double longest_side_around(sinew_instance *instance, const bool *is_counted, int32_t bone_count) {
    double longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        double least = INFINITY;
        double most = -INFINITY;
        for (sinew_bone bone = 0; bone < bone_count; bone++) {
            const double at = sinew_model_pose(instance)[bone].m[axis][3];
            least = is_counted[bone] ? fmin(least, at) : least;
            most = is_counted[bone] ? fmax(most, at) : most;
        }
        longest = fmax(longest, most - least);
    }
    return longest;
}
