/* One file on its way from assimp's scene to ours: what the files of this folder share. */
#ifndef SN_MOCAP_READING_H
#define SN_MOCAP_READING_H

#include <assimp/scene.h>

#include "base/names.h"
#include "export/recording.h"
#include "mocap/bvh.h"
#include "mocap/mocap.h"

/* A node of the file. assimp spreads the transform of an FBX node with pivots over helpers above it. */
typedef struct sn_origin {
    const struct aiNode *node;
    int32_t part_count;
    const struct aiNode **parts; /* whose product is its transform: the node, then its helpers upwards */
    const struct aiNode *post_rotation; /* that helper, or NULL */
    sinew_mat3x4 mesh_offset;           /* FBX's geometric transform, which children do not inherit */
    bool has_pivot;
    float unit;                /* metres in a unit of its own frame */
    const bool *is_in_between; /* per morph: it only leads up to a later one */
} sn_origin;

typedef struct sn_quirks {
    bool keys_reverse_post_rotation; /* those on a node itself turn by it, and not by its inverse */
    bool binds_have_mesh_offset;     /* so it must not move a skin's vertices too */
} sn_quirks;

sn_quirks sn_find_quirks(void);

typedef struct sn_reading {
    sn_arena *arena;
    const sn_mocap_file *file;
    const sn_mocap_options *options;
    sn_place place;
    bool gives_model; /* rather than clips alone */
    sn_bvh bvh;
    const struct aiScene *found;
    sn_quirks quirks;

    float unit;
    sinew_mat3x4 axes; /* from the file's space to glTF's */

    sn_scene scene; /* without clips; parents come before their children */
    sn_scene_node *nodes;
    sn_origin *origins;
    /* By assimp's names. Where nodes share one, the first has the one without meshes, if any. */
    sn_names node_names, mesh_names;
    sn_names images; /* by the file's path for each, to an index in `image_data` */
    sn_bytes *image_data;
    int32_t image_count;

    int32_t take_count;
    sn_recording *takes;
} sn_reading;

/* Gives up on a bad file. */
sn_reading sn_read_mocap(sn_arena *arena, const sn_mocap_file *file, const sn_mocap_options *options,
                         bool gives_model);

/* Its steps, in order. */
void sn_read_space(sn_reading *reading);
void sn_read_nodes(sn_reading *reading);
void sn_read_meshes(sn_reading *reading);
void sn_read_takes(sn_reading *reading);
void sn_stand_bvh(sn_reading *reading);

sinew_mat3x4 sn_matrix_from_assimp(const struct aiMatrix4x4 *matrix);

/* The identity for a matrix that has none. */
sinew_mat3x4 sn_inverse_of(const sinew_mat3x4 *matrix);

/* A node's transform relative to its parent, from the file's units and axes to ours. */
sinew_transform sn_in_gltf_space(const sn_reading *reading, int32_t node, sinew_transform local);

/* Gives up unless all are finite. `what` is a part of the node `name`. */
void sn_need_finite(const sn_reading *reading, const float *numbers, size_t count, const char *what,
                    const char *name);

/* The colour and image of a material. */
sn_surface sn_read_look(sn_reading *reading, uint32_t material);

/* Whether a program gave the take its name, rather than a person. */
bool sn_is_stock_name(const char *name);

#endif
