/* Small glTF files, written with their data in line.
 *
 * `members` are the top-level members but for asset, buffers, bufferViews and accessors, with ' for ".
 * Each of these is replaced by the index of what it adds:
 *
 *     <VEC3 f32 0 0 0  1 2 3>    an accessor of f32, u32, u16, i16, u8 or i8; u8n and the like are normalised
 *     <view u8 1 2 3>            a buffer view; <view16 ...> has a stride of 16
 *     <{'type': 'VEC3', ...}>    an accessor as it stands, which may hold views */
#ifndef TESTS_TINY_GLTF_H
#define TESTS_TINY_GLTF_H

#include "base/files.h"

/* The buffer is a data URI. */
const char *tiny_gltf(const char *members);

/* The buffer is written to temp_path(file_name), and referred to as `uri`. */
const char *tiny_gltf_beside(const char *members, const char *file_name, const char *uri);

sn_bytes tiny_glb(const char *members);

/* `item` that many times, with commas between. */
const char *repeated(const char *item, int count);

#endif
