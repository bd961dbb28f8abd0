#include "ozz_import.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <string>

#include <ozz/animation/offline/additive_animation_builder.h>
#include <ozz/animation/offline/animation_builder.h>
#include <ozz/animation/offline/animation_optimizer.h>
#include <ozz/animation/offline/raw_animation.h>
#include <ozz/animation/offline/raw_skeleton.h>
#include <ozz/animation/offline/skeleton_builder.h>

namespace bench {
namespace {

namespace offline = ozz::animation::offline;
using ozz::math::Float3;
using ozz::math::Quaternion;

constexpr float optimizer_tolerance = 0.001F;

// The default of ozz's own importer. In clips as short as these, closer seek points make seeking no faster.
constexpr float iframe_seconds = 10;

// ozz has only linear keys, so a step becomes a ramp this short.
constexpr float step_seconds = 1e-4F;

Float3 to_vector(const float *v) {
    return {v[0], v[1], v[2]};
}

Quaternion to_rotation(const float *q) {
    return Normalize(Quaternion(q[0], q[1], q[2], q[3]));
}

template <typename Item> int find_named(const Item *items, int count, const char *name) {
    for (int i = 0; i < count; i++) {
        if (items[i].name && std::strcmp(items[i].name, name) == 0) {
            return i;
        }
    }
    bench_fail("nothing in the model is named \"%s\"", name);
}

bool is_identity(const sinew_transform &transform) {
    return to_vector(transform.position) == Float3::zero() && to_vector(transform.scale) == Float3::one() &&
           to_rotation(transform.rotation) == Quaternion::identity();
}

// The joints, and the nodes above them that are not at the identity.
std::vector<bool> needed_nodes(const sn_scene &scene) {
    std::vector<bool> needed(scene.node_count);
    const sn_scene_skin &skin = scene.skins[0];
    for (int i = 0; i < skin.joint_count; i++) {
        needed[skin.joints[i]] = true;
        for (int node = skin.joints[i]; node != SINEW_NONE; node = scene.nodes[node].parent) {
            needed[node] = needed[node] || !is_identity(scene.nodes[node].rest);
        }
    }
    return needed;
}

// ozz reorders joints, so each is named by its node's number.
void add_children(const sn_scene &scene, const std::vector<bool> &needed, int parent,
                  offline::RawSkeleton::Joint::Children &children) {
    for (int node = 0; node < scene.node_count; node++) {
        if (scene.nodes[node].parent != parent) {
            continue;
        }
        if (!needed[node]) {
            add_children(scene, needed, node, children);
            continue;
        }
        const sinew_transform &rest = scene.nodes[node].rest;
        offline::RawSkeleton::Joint &joint = children.emplace_back();
        joint.name.append(std::to_string(node));
        joint.transform = {to_vector(rest.position), to_rotation(rest.rotation), to_vector(rest.scale)};
        add_children(scene, needed, node, joint.children);
    }
}

template <typename Keys, typename Convert>
void copy_keys(const sn_scene_track &track, Convert convert, Keys &keys) {
    if (track.interpolation == SN_CUBIC) {
        bench_fail("ozz's side takes no cubic keys");
    }
    keys.clear();
    for (uint32_t i = 0; i < track.key_count; i++) {
        const auto value = convert(track.values + i * track.width);
        if (track.interpolation == SN_STEP && i > 0 && value != keys.back().value) {
            keys.push_back({track.times[i] - step_seconds, keys.back().value});
        }
        keys.push_back({track.times[i], value});
    }
}

offline::RawAnimation raw_clip(const sn_scene &scene, const ImportedSkeleton &imported,
                               const sn_scene_clip &clip) {
    offline::RawAnimation raw;
    raw.duration = clip.duration;
    raw.tracks.resize(imported.skeleton->num_joints());
    for (int node = 0; node < scene.node_count; node++) {
        if (imported.joint_of_node[node] >= 0) {
            const sinew_transform &rest = scene.nodes[node].rest;
            offline::RawAnimation::JointTrack &joint = raw.tracks[imported.joint_of_node[node]];
            joint.translations = {{0, to_vector(rest.position)}};
            joint.rotations = {{0, to_rotation(rest.rotation)}};
            joint.scales = {{0, to_vector(rest.scale)}};
        }
    }
    for (const sn_scene_track &track : ozz::span(clip.tracks, static_cast<size_t>(clip.track_count))) {
        const int joint = imported.joint_of_node[track.node];
        if (joint >= 0 && track.channel == SN_POSITION) {
            copy_keys(track, to_vector, raw.tracks[joint].translations);
        } else if (joint >= 0 && track.channel == SN_ROTATION) {
            copy_keys(track, to_rotation, raw.tracks[joint].rotations);
        } else if (joint >= 0 && track.channel == SN_SCALE) {
            copy_keys(track, to_vector, raw.tracks[joint].scales);
        }
    }
    return raw;
}

// ozz joins rotation keys by nlerp, which strays from glTF's slerp unless they are close.
offline::RawAnimation with_close_keys(offline::RawAnimation raw) {
    constexpr int cuts = 4;
    for (offline::RawAnimation::JointTrack &track : raw.tracks) {
        const auto keys = track.rotations;
        track.rotations.resize(1);
        for (size_t i = 1; i < keys.size(); i++) {
            const Quaternion from = keys[i - 1].value;
            const Quaternion to = Dot(from, keys[i].value) < 0 ? -keys[i].value : keys[i].value;
            for (int cut = 1; cut < cuts; cut++) {
                const float share = static_cast<float>(cut) / cuts;
                const float time = ozz::math::Lerp(keys[i - 1].time, keys[i].time, share);
                track.rotations.push_back({time, slerp(from, to, share)});
            }
            track.rotations.push_back(keys[i]);
        }
    }
    return raw;
}

} // namespace

Quaternion slerp(const Quaternion &from, const Quaternion &to, float share) {
    const float angle = std::max(std::acos(std::min(Dot(from, to), 1.0F)), 1e-3F);
    return Normalize(from * std::sin((1 - share) * angle) + to * std::sin(share * angle));
}

ImportedSkeleton import_skeleton(const sn_scene &scene) {
    offline::RawSkeleton raw;
    add_children(scene, needed_nodes(scene), SINEW_NONE, raw.roots);
    ImportedSkeleton imported{offline::SkeletonBuilder()(raw), std::vector<int>(scene.node_count, -1)};
    if (!imported.skeleton) {
        bench_fail("ozz refuses the skeleton");
    }
    for (int joint = 0; joint < imported.skeleton->num_joints(); joint++) {
        imported.joint_of_node[std::stoi(imported.skeleton->joint_names()[joint])] = joint;
    }
    return imported;
}

int find_joint(const sn_scene &scene, const ImportedSkeleton &imported, const char *name) {
    const int joint = imported.joint_of_node[find_named(scene.nodes, scene.node_count, name)];
    if (joint < 0) {
        bench_fail("\"%s\" is not a joint", name);
    }
    return joint;
}

ozz::unique_ptr<ozz::animation::Animation> import_clip(const sn_scene &scene,
                                                       const ImportedSkeleton &imported, const char *name,
                                                       bool is_additive, bool is_faithful) {
    const sn_scene_clip &clip = scene.clips[find_named(scene.clips, scene.clip_count, name)];
    offline::AnimationOptimizer optimizer;
    optimizer.setting.tolerance = optimizer_tolerance;
    offline::AnimationBuilder builder;
    builder.iframe_interval = iframe_seconds;

    // The optimiser needs the bones' lengths, which an additive clip no longer has.
    const offline::RawAnimation raw = raw_clip(scene, imported, clip);
    offline::RawAnimation optimized = is_faithful ? with_close_keys(raw) : offline::RawAnimation();
    offline::RawAnimation additive;
    const bool prepared = (is_faithful || optimizer(raw, *imported.skeleton, &optimized)) &&
                          (!is_additive || offline::AdditiveAnimationBuilder()(optimized, &additive));
    auto animation = prepared ? builder(is_additive ? additive : optimized) : nullptr;
    if (!animation) {
        bench_fail("ozz refuses the clip \"%s\"", name);
    }
    return animation;
}

} // namespace bench
