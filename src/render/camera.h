/* A perspective camera, and the ways to place one. */
#ifndef SN_CAMERA_H
#define SN_CAMERA_H

#include <cglm/struct.h>
#include <sinew/types.h>

#define SN_VEC3(x, y, z) ((vec3s){{x, y, z}})

typedef struct sn_camera {
    vec3s eye, right, up, forward;
    float spread;  /* the tangent of half the angle from top to bottom */
    float nearest; /* what is closer is cut away */
} sn_camera;

/* Length 1 however long or short the vector is; 0 for 0. */
vec3s sn_direction(vec3s vector);

/* `from` + `step` × `times`. */
vec3s sn_moved(vec3s from, vec3s step, float times);

vec3s sn_origin_of(const sinew_mat3x4 *frame);
bool sn_is_finite_point(vec3s point);

/* Degrees. Yaw 0 and pitch 0 is +Z, yaw 90 is +X, pitch 90 is +Y. */
vec3s sn_heading(float yaw, float pitch);

/* At the origin, turned as if it stood towards sn_heading(yaw, pitch) and looked back. */
sn_camera sn_camera_from(float yaw, float pitch);

/* At a frame's origin, looking along its +Z with its +Y up. */
sn_camera sn_camera_through(const sinew_mat3x4 *frame, float nearest);

/* A point as the camera has it: x to the right, y up, z ahead. */
vec3s sn_camera_space(const sn_camera *camera, vec3s point);

/* Width over height of the points as the camera sees them from afar; 1 if they have no extent. */
float sn_camera_shape(const sn_camera *camera, const vec3s *points, size_t count);

/* Moves the camera, without turning it, as close as shows all the points with a margin. `aspect` is the
 * picture's width over its height; the camera keeps `clearance`, which is above 0, from the nearest point. */
void sn_camera_fit(sn_camera *camera, const vec3s *points, size_t count, float aspect, float clearance);

/* Moves the camera so that `centre` is in the middle and the picture is `span` high there. */
void sn_camera_centre(sn_camera *camera, vec3s centre, float span);

#endif
