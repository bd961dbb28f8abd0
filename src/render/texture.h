/* Base colour textures. */
#ifndef SN_TEXTURE_H
#define SN_TEXTURE_H

#include "base/files.h"
#include "render/camera.h"

typedef struct sn_texture sn_texture;

/* Decodes a PNG or JPEG file. NULL if it is neither, or damaged, or over 16,384 pixels a side. */
const sn_texture *sn_texture_decode(sn_arena *arena, sn_bytes file);

/* Linear RGB, filtered. (0, 0) is the top left corner, and the texture repeats. */
vec3s sn_texture_color(const sn_texture *texture, float u, float v);

#endif
