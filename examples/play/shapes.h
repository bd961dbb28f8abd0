/* The two meshes that the level is drawn with. */
#ifndef PLAY_SHAPES_H
#define PLAY_SHAPES_H

#include "meshes.h"

gpu_mesh make_hills(void);

/* From 0 to 1 on each axis. */
gpu_mesh make_cube(void);

#endif
