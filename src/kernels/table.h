/* All the kernels, for the lanes of the file that includes this. */
#ifndef SN_TABLE_H
#define SN_TABLE_H

#include "kernels/blend.h"
#include "kernels/hierarchy.h"
#include "kernels/sample.h"
#include "kernels/skin.h"

static const sn_kernels kernels = {
    .simd = SN_THIS_SIMD,
    .sample = sample_pieces,
    .copy = copy_blocks,
    .blend = blend_blocks,
    .add_inside = add_inside,
    .add_outside = add_outside,
    .model_pose = model_pose,
    .palette = skin_palette,
    .skin = skin_vertices,
};

#endif
