#include "render/camera.h"

#define OUTSIDE_DEGREES 26.0F
#define SOCKET_DEGREES 70.0F
#define FILLED 0.84F /* of the picture's width or height */

vec3s sn_direction(vec3s vector) {
    float largest = fmaxf(fmaxf(fabsf(vector.x), fabsf(vector.y)), fabsf(vector.z));
    return largest > 0 ? glms_vec3_normalize(glms_vec3_divs(vector, largest)) : glms_vec3_zero();
}

vec3s sn_moved(vec3s from, vec3s step, float times) {
    return glms_vec3_muladds(step, times, from);
}

vec3s sn_origin_of(const sinew_mat3x4 *frame) {
    return SN_VEC3(frame->m[0][3], frame->m[1][3], frame->m[2][3]);
}

bool sn_is_finite_point(vec3s point) {
    return isfinite(point.x) && isfinite(point.y) && isfinite(point.z);
}

vec3s sn_heading(float yaw, float pitch) {
    float level = cosf(glm_rad(pitch));
    return SN_VEC3(level * sinf(glm_rad(yaw)), sinf(glm_rad(pitch)), level * cosf(glm_rad(yaw)));
}

static sn_camera looking(vec3s forward, vec3s up, float degrees) {
    return (sn_camera){.right = glms_vec3_cross(forward, up),
                       .up = up,
                       .forward = forward,
                       .spread = tanf(glm_rad(degrees / 2))};
}

sn_camera sn_camera_from(float yaw, float pitch) {
    return looking(glms_vec3_negate(sn_heading(yaw, pitch)), sn_heading(yaw, pitch + 90), OUTSIDE_DEGREES);
}

sn_camera sn_camera_through(const sinew_mat3x4 *frame, float nearest) {
    const sinew_transform split = sinew_decompose(frame);
    versors turn = glms_quat_init(split.rotation[0], split.rotation[1], split.rotation[2], split.rotation[3]);
    sn_camera camera = looking(glms_quat_rotatev(turn, SN_VEC3(0, 0, 1)),
                               glms_quat_rotatev(turn, SN_VEC3(0, 1, 0)), SOCKET_DEGREES);
    camera.eye = sn_origin_of(frame);
    camera.nearest = nearest;
    return camera;
}

vec3s sn_camera_space(const sn_camera *camera, vec3s point) {
    vec3s offset = glms_vec3_sub(point, camera->eye);
    return SN_VEC3(glms_vec3_dot(offset, camera->right), glms_vec3_dot(offset, camera->up),
                   glms_vec3_dot(offset, camera->forward));
}

/* How far the points reach along a direction; 0 if there are none. */
static float reach(const vec3s *points, size_t count, vec3s direction) {
    float most = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        float along = glms_vec3_dot(points[i], direction);
        most = isfinite(along) && along > most ? along : most;
    }
    return isfinite(most) ? most : 0;
}

static float extent(const vec3s *points, size_t count, vec3s direction) {
    return reach(points, count, direction) + reach(points, count, glms_vec3_negate(direction));
}

float sn_camera_shape(const sn_camera *camera, const vec3s *points, size_t count) {
    float shape = extent(points, count, camera->right) / extent(points, count, camera->up);
    return isnan(shape) ? 1 : shape;
}

typedef struct apex {
    float aside, back;
} apex;

/* Pushes two opposite sides of the view in until each touches a point, and finds where they meet. */
static apex fit_sides(const vec3s *points, size_t count, vec3s aside, vec3s back, float slope) {
    float one = reach(points, count, sn_moved(aside, back, slope));
    float other = reach(points, count, sn_moved(glms_vec3_negate(aside), back, slope));
    return (apex){(one - other) / 2, (one + other) / (2 * slope)};
}

void sn_camera_fit(sn_camera *camera, const vec3s *points, size_t count, float aspect, float clearance) {
    vec3s back = glms_vec3_negate(camera->forward);
    apex across = fit_sides(points, count, camera->right, back, camera->spread * FILLED * aspect);
    apex upright = fit_sides(points, count, camera->up, back, camera->spread * FILLED);
    float distance = fmaxf(fmaxf(across.back, upright.back), reach(points, count, back) + clearance);
    camera->eye = glms_vec3_scale(back, distance);
    camera->eye = sn_moved(sn_moved(camera->eye, camera->right, across.aside), camera->up, upright.aside);
    camera->nearest = clearance / 16;
}

void sn_camera_centre(sn_camera *camera, vec3s centre, float span) {
    float distance = span / (2 * camera->spread);
    camera->eye = sn_moved(centre, camera->forward, -distance);
    camera->nearest = distance / 16;
}
