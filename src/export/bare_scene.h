/* A model with its looks and without its clips, to draw or to write again. */
#ifndef SN_BARE_SCENE_H
#define SN_BARE_SCENE_H

#include "base/files.h"
#include "model/scene.h"

/* From glTF or a pack. Nodes have the numbers that the loaded model's bones give. Gives up on a bad file. */
sn_scene sn_bare_scene(sn_arena *arena, sn_bytes file, const char *path);

#endif
