/* A character as plain arrays: what never changes about it, and one pose of it. */
#ifndef SN_FIGURE_H
#define SN_FIGURE_H

#include "model/scene.h"
#include "render/stage.h"
#include "render/texture.h"

/* One mesh. Its geometry has surfaces. */
typedef struct sn_figure_piece {
    const sn_geometry *geometry;
    const sn_texture *const *textures; /* per surface, NULL where it has none */
    size_t first_vertex;               /* in a shot's arrays */
    int32_t mesh;                      /* of the model */
    sinew_bone bone;
} sn_figure_piece;

typedef struct sn_figure_joint {
    sinew_bone bone, parent; /* the nearest joint above it, or SINEW_NONE */
} sn_figure_joint;

typedef struct sn_figure {
    int32_t piece_count, joint_count;
    const sn_figure_piece *pieces;
    const sn_figure_joint *joints; /* the bones that make up the drawn skeleton */
    size_t vertex_count;
} sn_figure;

typedef struct sn_marker {
    const char *name;
    vec3s point;
} sn_marker;

/* One frame of a sheet, in model space unless it has been placed. */
typedef struct sn_shot {
    const char *label;
    vec3s origin;                     /* of the model */
    const vec3s *positions, *normals; /* a normal of 0 means flat shading */
    const sinew_mat3x4 *bones;
    int32_t socket_count, marker_count;
    const sinew_mat3x4 *sockets;
    const sn_marker *markers;
} sn_shot;

/* All that one frame is drawn from. */
typedef struct sn_drawing {
    sn_canvas *canvas;
    sn_camera camera;
    const sn_stage *stage;
    const sn_figure *figure;
    const sn_shot *shot;
} sn_drawing;

/* Marks the shadow's samples with a depth, for sn_draw_stage. */
void sn_draw_shadow(const sn_drawing *drawing);

/* `fronts_only` lets a camera inside a mesh see out of it. */
void sn_draw_meshes(const sn_drawing *drawing, bool fronts_only);

/* These draw over the meshes. The skeleton comes with the sockets' axes. */
void sn_draw_skeleton(const sn_drawing *drawing);
void sn_draw_markers(const sn_drawing *drawing);

#endif
