/* A model as a file holds it: plain arrays, in file order, before sorting and compression.
 * Readers fill one and writers take one. A reader vouches for all that the comments here promise, and that
 * every float is finite and every index in range. */
#ifndef SN_SCENE_H
#define SN_SCENE_H

#include <sinew/model.h>

typedef struct sn_scene_node {
    const char *name;       /* NULL if it has none; others may have the same */
    int32_t parent;         /* SINEW_NONE at the top; there are no cycles, but a parent may come later */
    sinew_transform rest;   /* the rotation has length 1 */
    int32_t geometry, skin; /* or SINEW_NONE. With both, the geometry has influences that the skin covers */
    const float *weights;   /* at rest, one per morph of its geometry; NULL for all 0 */
    bool hidden;            /* not part of the file's default scene */
} sn_scene_node;

typedef struct sn_scene_skin {
    int32_t joint_count;
    const int32_t *joints; /* nodes */
    const sinew_mat3x4 *inverse_binds;
} sn_scene_skin;

typedef sinew_morph_target sn_morph_target;
typedef sinew_surface sn_surface;

/* One glTF mesh, its primitives joined in file order. */
typedef struct sn_geometry {
    uint32_t vertex_count;
    const float *positions; /* 3 per vertex */
    const float *normals;   /* 3 per vertex; 0 where the file has none */

    int32_t influence_count; /* per vertex: 0 or a multiple of 4 */
    const uint16_t *joints;  /* indices into a skin's joints */
    const float *weights;    /* a vertex's add up to 1 */

    uint32_t triangle_count;
    const uint32_t *triangles;

    int32_t morph_count;
    const sn_morph_target *morphs;

    /* Only pictures need these, so they are read on request. */
    int32_t surface_count;
    const sn_surface *surfaces;
    const float *uvs;    /* 2 per vertex, or NULL */
    const float *colors; /* linear RGB per vertex, or NULL */
} sn_geometry;

typedef enum sn_channel { SN_POSITION, SN_ROTATION, SN_SCALE, SN_WEIGHTS } sn_channel;
typedef enum sn_interpolation { SN_LINEAR, SN_STEP, SN_CUBIC } sn_interpolation;

typedef struct sn_scene_track {
    int32_t node;
    sn_channel channel;
    sn_interpolation interpolation;
    int32_t width;      /* floats in a value: 3, 4, or the node's morph count */
    uint32_t key_count; /* at least 1 */
    const float *times; /* seconds, never falling; tracks may share the array */
    /* Per key one value; with SN_CUBIC the in-tangent, the value and the out-tangent. Rotations are as the
     * file has them, of any length but 0. */
    const float *values;
} sn_scene_track;

typedef struct sn_scene_clip {
    const char *name; /* NULL if it has none; others may have the same */
    float duration;   /* the latest key in any channel, and at least 0 */
    int32_t track_count;
    const sn_scene_track *tracks; /* at most one per node and channel */
    bool has_excess_curves;       /* more cubic keys than its file has room for, as tracks share their data */
} sn_scene_clip;

typedef struct sn_scene {
    int32_t node_count, skin_count, geometry_count, clip_count;
    const sn_scene_node *nodes;
    const sn_scene_skin *skins;
    const sn_geometry *geometries;
    const sn_scene_clip *clips;
} sn_scene;

#endif
