/* Reading glTF 2.0, as .gltf or .glb. */
#ifndef SN_GLTF_H
#define SN_GLTF_H

#include "base/files.h"
#include "model/scene.h"

typedef enum sn_gltf_extent {
    SN_GLTF_CLIPS,     /* nodes, skins and clips; geometries have only their morphs' count and names */
    SN_GLTF_MESHES,    /* and what skinning needs */
    SN_GLTF_APPEARANCE /* and surfaces, texture coordinates and vertex colours */
} sn_gltf_extent;

/* Gives up on a bad file. `path` names it in messages and locates its buffers; it may be NULL.
 * The geometries, with all that they point to, are in `keep`; the rest of the scene is in `scratch`, and may
 * point into `file`. */
sn_scene sn_gltf_read(sn_bytes file, const char *path, sn_gltf_extent extent, sn_arena *keep,
                      sn_arena *scratch);

/* Whether a file is meant as glTF rather than as an animator, judged by its content. It may still be bad. */
bool sn_is_gltf(sn_bytes file);

#endif
