/* Handles, transforms and matrices. */
#ifndef SINEW_TYPES_H
#define SINEW_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SINEW_VERSION "0.1.0"

/* The CMake package and pkg-config define SINEW_SHARED for the shared library. Without it a call into the DLL
 * takes one more jump. */
#if defined(_WIN32) && defined(SINEW_BUILDING_SHARED)
#define SINEW_LINKAGE __declspec(dllexport)
#elif defined(_WIN32) && defined(SINEW_SHARED)
#define SINEW_LINKAGE __declspec(dllimport)
#elif !defined(_WIN32) && defined(__GNUC__)
#define SINEW_LINKAGE __attribute__((visibility("default")))
#else
#define SINEW_LINKAGE
#endif

#ifdef __cplusplus
#define SINEW_API extern "C" SINEW_LINKAGE
#else
#define SINEW_API extern SINEW_LINKAGE
#endif

typedef struct sinew_model sinew_model;
typedef struct sinew_animator sinew_animator;
typedef struct sinew_instance sinew_instance;

/* For a fade in seconds, where 0 asks for the default. */
#define SINEW_NO_FADE (-1.0F)

/* A handle counts from 0 within its model or animator. A name that is not found gives SINEW_NONE. */
#define SINEW_NONE (-1)
typedef int32_t sinew_bone;
typedef int32_t sinew_clip;
typedef int32_t sinew_controller;
typedef int32_t sinew_socket;
typedef int32_t sinew_snapshot;
typedef int32_t sinew_mask;
typedef int32_t sinew_event_id;
typedef int32_t sinew_machine;
typedef int32_t sinew_state; /* within its machine */
typedef int32_t sinew_slot;

/* Scale first, then rotation, then position. */
typedef struct sinew_transform {
    float position[3];
    float rotation[4]; /* quaternion x, y, z, w */
    float scale[3];
} sinew_transform;

/* Rows, with the translation in the last column. */
typedef struct sinew_mat3x4 {
    float m[3][4];
} sinew_mat3x4;

/* Column-major, as OpenGL and glTF have it: m[3] is the translation. */
typedef struct sinew_mat4 {
    float m[4][4];
} sinew_mat4;

/* ---- Matrices. Any thread may call these, and they keep no pointer. */

/* The rotation must have length 1. */
SINEW_API sinew_mat3x4 sinew_compose(const sinew_transform *transform);

/* `inner` first, then `outer`: a character's composed place times a socket's pose is that socket in the
 * world. */
SINEW_API sinew_mat3x4 sinew_multiply(const sinew_mat3x4 *outer, const sinew_mat3x4 *inner);

/* Writes `count` matrices to `out`, which must not overlap `in`. */
SINEW_API void sinew_to_mat4(const sinew_mat3x4 *in, size_t count, sinew_mat4 *out);

/* Splits a matrix. Shear is lost, a mirrored matrix gets a negative X scale, and the rotation has length 1
 * even where a scale is 0. */
SINEW_API sinew_transform sinew_decompose(const sinew_mat3x4 *matrix);

#endif
