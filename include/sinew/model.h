/* A model: the skeleton, skins, meshes and compressed clips of one glTF file.
 * Everything returned here belongs to the model and lasts as long as it does. */
#ifndef SINEW_MODEL_H
#define SINEW_MODEL_H

#include <sinew/loading.h>

/* Loads a .gltf or .glb for animators to share. On failure returns NULL, with the first error in `error`,
 * which may be NULL. */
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
} sinew_mesh_info;

/* Functions that take a handle or an index return NULL for one that is out of range. */
SINEW_API int32_t sinew_bone_count(const sinew_model *model);
SINEW_API sinew_bone sinew_find_bone(const sinew_model *model, const char *name);
SINEW_API const sinew_bone_info *sinew_get_bone(const sinew_model *model, sinew_bone bone);

SINEW_API int32_t sinew_skin_count(const sinew_model *model);
SINEW_API const sinew_skin_info *sinew_get_skin(const sinew_model *model, int32_t skin);

SINEW_API int32_t sinew_mesh_count(const sinew_model *model);
SINEW_API const sinew_mesh_info *sinew_get_mesh(const sinew_model *model, int32_t mesh);

/* One morph per target of each mesh, so meshes may repeat a name. Target 2 is "#2" if it has none. */
SINEW_API int32_t sinew_morph_count(const sinew_model *model);
SINEW_API const char *sinew_morph_name(const sinew_model *model, int32_t morph);

#endif
