/* All the kernels, for the lanes of the file that includes this. */
#ifndef SN_TABLE_H
#define SN_TABLE_H

#include "kernels/across.h"
#include "kernels/average.h"
#include "kernels/blend.h"
#include "kernels/hierarchy.h"
#include "kernels/limb_pair.h"
#include "kernels/one_lane.h"
#include "kernels/sample.h"
#include "kernels/skin.h"

static const sn_kernels kernels = {
    .simd = SN_THIS_SIMD,
    .sample = sample_pieces,
    .copy = copy_blocks,
    .blend = blend_blocks,
    .add_inside = add_inside,
    .add_outside = add_outside,
    .average_evenly = average_evenly,
    .normalize = normalize_rotations,
    .average_masked = average_masked,
    .average_finish = average_finish,
    .model_pose = model_pose,
    .palette = write_palette,
#if LANE_COUNT == 8
    .reach = sn_reach_one_avx2,
    .aim = sn_aim_one_avx2,
    .reach_pair = sn_reach_pair_avx2,
#else
    .reach = sn_reach_one,
    .aim = sn_aim_one,
    .reach_pair = sn_reach_pair,
#endif
    .bend_pair = bend_pair,
    .gather = gather_poses,
    .reach_across = reach_across,
    .aim_across = aim_across,
    .walk_across = walk_across,
    .skin = skin_vertices,
};

#endif
