#include "maths.h"

versors euler(vec3s degrees) {
    versors x = glms_quatv(glm_rad(degrees.x), xyz(1, 0, 0));
    versors y = glms_quatv(glm_rad(degrees.y), xyz(0, 1, 0));
    versors z = glms_quatv(glm_rad(degrees.z), xyz(0, 0, 1));
    return glms_quat_mul(y, glms_quat_mul(x, z));
}

/* cglm's slerp fails for nearly equal rotations of opposite sign. */
versors rotation_between(versors from, versors to, float fraction) {
    return glms_quat_nlerp(from, to, fraction);
}

float sine(float turns) {
    return sinf(2 * GLM_PIf * turns);
}

float cosine(float turns) {
    return cosf(2 * GLM_PIf * turns);
}

float hermite(float from, float from_slope, float to, float to_slope, float t) {
    float left = 1 - t;
    return from + (to - from) * t * t * (3 - 2 * t) + t * left * (from_slope * left - to_slope * t);
}

/* The harmonic mean of the slopes on either side, which is 0 at a peak (Fritsch and Butland). */
static float slope_at(const key *keys, size_t count, size_t i) {
    if (i == 0 || i == count - 1) {
        return 0;
    }
    float before = (keys[i].value - keys[i - 1].value) / (keys[i].time - keys[i - 1].time);
    float after = (keys[i + 1].value - keys[i].value) / (keys[i + 1].time - keys[i].time);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

float curve_at(const key *keys, size_t count, float time) {
    if (time <= keys[0].time) {
        return keys[0].value;
    }
    for (size_t i = 1; i < count; i++) {
        if (time < keys[i].time) {
            float span = keys[i].time - keys[i - 1].time;
            return hermite(keys[i - 1].value, slope_at(keys, count, i - 1) * span, keys[i].value,
                           slope_at(keys, count, i) * span, (time - keys[i - 1].time) / span);
        }
    }
    return keys[count - 1].value;
}
