/* A model, ready to animate. */
#ifndef SN_MODEL_H
#define SN_MODEL_H

#include "model/clip.h"

typedef struct sn_mesh {
    sinew_mesh_info info;
    sn_geometry geometry;
    int32_t geometry_number; /* in the file: meshes with the same one share their arrays */
    bool hidden;             /* not part of the file's default scene */
} sn_mesh;

struct sinew_model {
    sn_arena arena;   /* all of its memory; empty for a model that is part of an animator */
    const char *path; /* NULL if it was loaded from memory without one */
    float size;       /* the length that `precision` takes a share of */
    sn_skeleton skeleton;

    int32_t skin_count, mesh_count;
    const sinew_skin_info *skins;
    const sn_mesh *meshes; /* in the file's order of nodes */
    sn_clip_set clips;
};

/* The scene's geometries must already be in `keep`. */
sinew_model *sn_model_build(const sn_scene *scene, const char *path, float precision, sn_arena *keep,
                            sn_arena *scratch);

/* The same without its size and clips. */
sinew_model *sn_model_body(const sn_scene *scene, const char *path, float precision, sn_arena *keep,
                           sn_arena *scratch);

/* `matrices` is the palette of the mesh's skin, or its bone's model pose. */
void sn_skin_mesh(const sn_kernels *kernels, const sn_mesh *mesh, const sinew_mat3x4 *matrices,
                  const float *morph_weights, float *positions, float *normals);

#endif
