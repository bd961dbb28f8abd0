/* A finished picture as a file. */
#ifndef SN_PNG_H
#define SN_PNG_H

#include "base/files.h"
#include "render/canvas.h"

/* It lasts until `arena` is freed. */
sn_bytes sn_encode_png(sn_arena *arena, sn_image image);

#endif
