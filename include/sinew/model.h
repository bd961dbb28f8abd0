/* A model: the skeleton, skins, meshes and compressed clips of one glTF file.
 * Everything returned here belongs to the model and lasts as long as it does. Any thread may read it,
 * and any number may load at once. Lengths are in the file's own units. */
#ifndef SINEW_MODEL_H
#define SINEW_MODEL_H

#include <sinew/loading.h>

/* Loads a .gltf or .glb, or the model of a pack, for animators to share. The caller owns the result. On
 * failure returns NULL, with the first error in `error`, which may be NULL. */
SINEW_API sinew_model *sinew_model_load(const char *path, const sinew_load_options *options,
                                        sinew_error *error);

/* The same from memory, which is not kept. `path` names the data in messages and locates the files that it
 * refers to; it may be NULL. */
SINEW_API sinew_model *sinew_model_load_memory(const void *data, size_t size, const char *path,
                                               const sinew_load_options *options, sinew_error *error);

/* Takes NULL too. Destroy the animators that share the model first. */
SINEW_API void sinew_model_destroy(sinew_model *model);

/* Every glTF node is a bone. Bones are sorted by depth, so a parent comes before its children. */
typedef struct sinew_bone_info {
    const char *name; /* unique: "#7" for node 7 if it has no name of its own */
    sinew_bone parent;
    int32_t node; /* index in the glTF file */
    sinew_transform rest;
} sinew_bone_info;

typedef struct sinew_skin_info {
    int32_t joint_count;
    const sinew_bone *joints; /* in the file's order, which is the palette's */
    const sinew_mat3x4 *inverse_binds;
} sinew_skin_info;

/* A node that has a mesh, with the mesh's primitives joined in file order. */
typedef struct sinew_mesh_info {
    sinew_bone bone;
    int32_t skin; /* SINEW_NONE for a rigid piece, which follows `bone` */
    uint32_t vertex_count, triangle_count;
    const uint32_t *triangles;        /* three vertices each, counter-clockwise */
    int32_t first_morph, morph_count; /* its share of sinew_morph_weights, in file order */

    /* For skinning on a GPU: the vertices before any morph or pose. */
    const float *positions, *normals; /* 3 per vertex. A normal is 0 where the file has none */
    int32_t influence_count;          /* per vertex: a multiple of 4, or 0 for a rigid piece */
    const uint16_t *joints;           /* indices into the skin's palette; NULL for a rigid piece */
    const float *weights;             /* the same shape; a vertex's add up to 1 */

    /* These are 0 and NULL without the load option `appearance`. */
    int32_t surface_count;
    const float *uvs;    /* 2 per vertex, for the surfaces' images; NULL if the mesh has none */
    const float *colors; /* linear RGB per vertex; NULL if the mesh has none */
} sinew_mesh_info;

/* What a morph adds to a mesh at a weight of 1, before skinning. It lists only the vertices that move. */
typedef struct sinew_morph_target {
    const char *name; /* as in the file, or NULL */
    uint32_t count;
    const uint32_t *vertices; /* ascending */
    const float *positions;   /* 3 deltas each */
    const float *normals;     /* 3 deltas each, or NULL */
} sinew_morph_target;

/* A run of a mesh's triangles with one look: a glTF primitive. */
typedef struct sinew_surface {
    uint32_t first_triangle, triangle_count;
    float color[4];       /* the base colour, as linear RGBA */
    const uint8_t *image; /* the base colour's texture as its file has it (PNG or JPEG), or NULL */
    size_t image_size;    /* bytes */
} sinew_surface;

/* Functions that take a handle or an index return NULL for one that is out of range. */
SINEW_API int32_t sinew_bone_count(const sinew_model *model);
SINEW_API sinew_bone sinew_find_bone(const sinew_model *model, const char *name);
SINEW_API const sinew_bone_info *sinew_get_bone(const sinew_model *model, sinew_bone bone);

SINEW_API int32_t sinew_skin_count(const sinew_model *model);
SINEW_API const sinew_skin_info *sinew_get_skin(const sinew_model *model, int32_t skin);

SINEW_API int32_t sinew_mesh_count(const sinew_model *model);
SINEW_API const sinew_mesh_info *sinew_get_mesh(const sinew_model *model, int32_t mesh);

/* Both count within the mesh: the weight of a target is at `first_morph + target`. */
SINEW_API const sinew_morph_target *sinew_get_morph_target(const sinew_model *model, int32_t mesh,
                                                           int32_t target);
SINEW_API const sinew_surface *sinew_get_surface(const sinew_model *model, int32_t mesh, int32_t surface);

/* One morph per target of each mesh, so meshes may repeat a name. Target 2 is "#2" if it has none. */
SINEW_API int32_t sinew_morph_count(const sinew_model *model);
SINEW_API const char *sinew_morph_name(const sinew_model *model, int32_t morph);

#endif
