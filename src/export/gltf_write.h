/* Writing glTF 2.0, as .glb. */
#ifndef SN_GLTF_WRITE_H
#define SN_GLTF_WRITE_H

#include "base/files.h"
#include "model/scene.h"

/* The whole file, in `arena`. Gives up if memory runs out or the file would be too large to load.
 *
 * Nodes, skins, meshes and clips keep their numbers. Each surface becomes a primitive, so vertices that
 * surfaces share are repeated and those that no triangle uses are dropped. What glTF forbids is mended:
 * the joints of a shown skin join the scene, a last node becomes the top if a skin has none in common,
 * rotations and normals get length 1, a key before 0 moves to 0, and a key at the time of the one before it
 * moves on by the least step. */
sn_bytes sn_gltf_write(const sn_scene *scene, sn_arena *arena);

#endif
