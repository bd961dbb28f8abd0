// Gives a glTF scene to ozz-animation's offline builders.
#ifndef BENCH_OZZ_IMPORT_HPP
#define BENCH_OZZ_IMPORT_HPP

#include <vector>

#include <ozz/animation/runtime/animation.h>
#include <ozz/animation/runtime/skeleton.h>
#include <ozz/base/maths/quaternion.h>
#include <ozz/base/memory/unique_ptr.h>

#include "bench.h"

namespace bench {

struct ImportedSkeleton {
    ozz::unique_ptr<ozz::animation::Skeleton> skeleton;
    std::vector<int> joint_of_node; // -1 for a node that ozz does without
};

// ozz's own returns its first argument for turns under 5 degrees.
ozz::math::Quaternion slerp(const ozz::math::Quaternion &from, const ozz::math::Quaternion &to, float share);

// Only what skin 0 needs, which is fewer nodes than sinew poses.
ImportedSkeleton import_skeleton(const sn_scene &scene);

int find_joint(const sn_scene &scene, const ImportedSkeleton &imported, const char *name);

// An additive clip is the difference from its first frame.
ozz::unique_ptr<ozz::animation::Animation> import_clip(const sn_scene &scene,
                                                       const ImportedSkeleton &imported, const char *name,
                                                       bool is_additive, bool is_faithful);

} // namespace bench

#endif
