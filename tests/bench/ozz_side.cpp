// ozz-animation's side, at its best: optimised clips, a context kept for each character and clip, scratch
// poses that all characters share, and no joint worked out twice unless IK has moved it.
#include <array>
#include <cstring>

#include <ozz/animation/runtime/blending_job.h>
#include <ozz/animation/runtime/ik_aim_job.h>
#include <ozz/animation/runtime/ik_two_bone_job.h>
#include <ozz/animation/runtime/local_to_model_job.h>
#include <ozz/animation/runtime/sampling_job.h>
#include <ozz/base/containers/vector.h>
#include <ozz/base/maths/simd_quaternion.h>
#include <ozz/base/maths/soa_transform.h>

#include "ozz_import.hpp"

namespace bench {
namespace {

namespace math = ozz::math;
namespace animation = ozz::animation;
using Pose = ozz::vector<math::SoaTransform>;
using Matrices = ozz::span<math::Float4x4>;

constexpr int mixed_clip_count = BENCH_GAIT_COUNT + 1;

template <typename Job> void run(const Job &job) {
    if (!job.Run()) {
        bench_fail("ozz refuses a job");
    }
}

math::SimdFloat4 load(const float *vector) {
    return math::simd_float4::Load3PtrU(vector);
}

// ozz weighs an added rotation by nlerp. This weighs it by slerp, for adding at a weight of 1.
void weigh_by_slerp(Pose &added, float weight) {
    const math::SimdFloat4 weights = math::simd_float4::Load1(weight);
    for (math::SoaTransform &joints : added) {
        math::SimdFloat4 rotations[4];
        math::Transpose4x4(&joints.rotation.x, rotations);
        for (math::SimdFloat4 &rotation : rotations) {
            math::Quaternion whole;
            math::StorePtrU(rotation, &whole.x);
            const math::Quaternion part =
                slerp(math::Quaternion::identity(), Normalize(whole.w < 0 ? -whole : whole), weight);
            rotation = math::simd_float4::LoadPtrU(&part.x);
        }
        math::Transpose4x4(rotations, &joints.rotation.x);
        joints.translation = Lerp(math::SoaFloat3::zero(), joints.translation, weights);
        joints.scale = Lerp(math::SoaFloat3::one(), joints.scale, weights);
    }
}

// ozz's keys hold positions as half floats. A leg that is 0.05 mm short for it moves a straight knee by 3 mm.
void restore_bone_lengths(Pose &pose, ozz::span<const math::SoaTransform> rest) {
    const math::SimdFloat4 rounding = math::simd_float4::Load1(1.0F / 2048);
    for (size_t i = 0; i < pose.size(); i++) {
        math::SoaFloat3 &own = pose[i].translation;
        const math::SoaFloat3 &exact = rest[i].translation;
        const math::SimdInt4 rests = math::CmpLe(Length(own - exact), Length(exact) * rounding);
        own = {math::Select(rests, exact.x, own.x), math::Select(rests, exact.y, own.y),
               math::Select(rests, exact.z, own.z)};
    }
}

struct Playback {
    const animation::Animation *clip = nullptr;
    float ratio = 0;
    float ratio_per_frame = 0;
    animation::SamplingJob::Context context;

    void advance() {
        ratio += ratio_per_frame;
        ratio -= ratio >= 1 ? 1.0F : 0.0F;
    }

    void sample(Pose &pose) {
        animation::SamplingJob job;
        job.animation = clip;
        job.context = &context;
        job.ratio = ratio;
        job.output = make_span(pose);
        run(job);
    }
};

struct Leg {
    int thigh, shin, foot;
};

class Crowd {
  public:
    Crowd(const bench_cell &work, bool is_faithful)
        : cell(work), faithful(is_faithful), imported(import_skeleton(*work.scene)) {
        const animation::Skeleton &skeleton = *imported.skeleton;
        locals.resize(skeleton.num_soa_joints());
        layer_poses.fill(locals);
        models.resize(skeleton.num_joints());
        prepare_skin();
        prepare_clips();
        prepare_playbacks();
        prepare_solvers();
        matrix_count = cell.workload->palette ? skin_joints.size() : models.size();
        outputs.resize(matrix_count * cell.character_count);
    }

    void step(uint32_t frame) {
        const bench_workload &workload = *cell.workload;
        for (int32_t i = 0; i < cell.character_count; i++) {
            if (workload.mixes) {
                mix(cell.characters[i], &playbacks[i * mixed_clip_count]);
            } else {
                play(i, frame);
            }
            const Matrices own(&outputs[i * matrix_count], matrix_count);
            const Matrices model_pose = workload.palette ? ozz::make_span(models) : own;
            to_model(animation::Skeleton::kNoParent, model_pose);
            if (workload.solves) {
                aim_head(cell.characters[i], model_pose);
                place_foot(cell.characters[i], 0, model_pose);
                place_foot(cell.characters[i], 1, model_pose);
            }
            if (workload.palette) {
                write_palette(own);
            }
        }
    }

    sinew_mat4 output(int32_t character, int32_t joint) const {
        const int index = cell.workload->palette ? joint : skin_joints[joint];
        sinew_mat4 matrix;
        std::memcpy(matrix.m, outputs[character * matrix_count + index].cols, sizeof matrix.m);
        return matrix;
    }

  private:
    void prepare_skin() {
        const sn_scene_skin &skin = cell.scene->skins[0];
        for (int i = 0; i < skin.joint_count; i++) {
            sinew_mat4 matrix;
            sinew_to_mat4(&skin.inverse_binds[i], 1, &matrix);
            std::memcpy(inverse_binds.emplace_back().cols, matrix.m, sizeof matrix.m);
            skin_joints.push_back(imported.joint_of_node[skin.joints[i]]);
        }
    }

    void prepare_clips() {
        for (int i = 0; i < BENCH_CLIP_COUNT; i++) {
            clips[i] = import_clip(*cell.scene, imported, cell.rig->clips[i], i == BENCH_TALK, faithful);
        }
    }

    void prepare_playbacks() {
        const std::array<int, mixed_clip_count> mixed = {BENCH_WALK, BENCH_JOG, BENCH_SPRINT, BENCH_TALK};
        const size_t each = cell.workload->mixes ? mixed.size() : 1;
        playbacks = std::vector<Playback>(each * cell.character_count);
        for (size_t i = 0; i < playbacks.size(); i++) {
            const bench_character &character = cell.characters[i / each];
            Playback &playback = playbacks[i];
            playback.clip =
                clips[cell.workload->mixes ? mixed[i % each] : static_cast<int>(character.clip)].get();
            playback.ratio = character.phase;
            playback.ratio_per_frame = BENCH_DT / playback.clip->duration();
            playback.context.Resize(playback.clip->num_tracks());
        }
    }

    void prepare_solvers() {
        const auto joint = [this](const char *name) { return find_joint(*cell.scene, imported, name); };
        head = joint(cell.rig->head);
        for (size_t side = 0; side < legs.size(); side++) {
            const bench_leg &leg = cell.rig->legs[side];
            legs[side] = {joint(leg.thigh), joint(leg.shin), joint(leg.foot)};
        }
    }

    void play(int32_t character, uint32_t frame) {
        Playback &playback = playbacks[character];
        if (cell.workload->seeks) {
            playback.ratio = bench_random(character, frame);
        } else {
            playback.advance();
        }
        playback.sample(locals);
    }

    void mix(const bench_character &character, Playback *own) {
        std::array<animation::BlendingJob::Layer, mixed_clip_count> layers;
        for (int i = 0; i < mixed_clip_count; i++) {
            own[i].advance();
            own[i].sample(layer_poses[i]);
            layers[i].transform = make_span(layer_poses[i]);
            layers[i].weight = i < BENCH_GAIT_COUNT ? character.gaits[i] : character.talk;
        }
        if (faithful) {
            weigh_by_slerp(layer_poses.back(), character.talk);
            layers.back().weight = 1;
        }
        animation::BlendingJob job;
        job.layers = {layers.data(), size_t{BENCH_GAIT_COUNT}};
        job.additive_layers = {&layers[BENCH_GAIT_COUNT], size_t{1}};
        job.rest_pose = imported.skeleton->joint_rest_poses();
        job.output = make_span(locals);
        run(job);
        if (faithful) {
            restore_bone_lengths(locals, job.rest_pose);
        }
    }

    // Works out a joint and all below it.
    void to_model(int from, Matrices model_pose) const {
        animation::LocalToModelJob job;
        job.skeleton = imported.skeleton.get();
        job.from = from;
        job.input = make_span(locals);
        job.output = model_pose;
        run(job);
    }

    void turn(int joint, const math::SimdQuaternion &correction) {
        math::SimdFloat4 *components = &locals[joint / 4].rotation.x;
        math::SimdFloat4 rotations[4];
        math::Transpose4x4(components, rotations);
        rotations[joint % 4] = (math::SimdQuaternion{rotations[joint % 4]} * correction).xyzw;
        math::Transpose4x4(rotations, components);
    }

    void aim_head(const bench_character &character, Matrices model_pose) {
        math::SimdQuaternion correction;
        animation::IKAimJob job;
        job.joint = &model_pose[head];
        job.target = load(character.look);
        job.forward = math::simd_float4::z_axis();
        job.joint_correction = &correction;
        run(job);
        turn(head, correction);
        to_model(head, model_pose);
    }

    // sinew bends a knee in the plane that the pose gives it, which is a little off the bone's own axis.
    static math::SimdFloat4 hinge_of(const Leg &leg, Matrices model_pose) {
        const math::Float4x4 into_shin = math::Invert(model_pose[leg.shin]);
        const math::SimdFloat4 hip = math::TransformPoint(into_shin, model_pose[leg.thigh].cols[3]);
        const math::SimdFloat4 ankle = math::TransformPoint(into_shin, model_pose[leg.foot].cols[3]);
        return math::Normalize3(math::Cross3(hip, ankle));
    }

    void place_foot(const bench_character &character, int side, Matrices model_pose) {
        const Leg &leg = legs[side];
        math::SimdQuaternion thigh_correction;
        math::SimdQuaternion shin_correction;
        animation::IKTwoBoneJob job;
        job.start_joint = &model_pose[leg.thigh];
        job.mid_joint = &model_pose[leg.shin];
        job.end_joint = &model_pose[leg.foot];
        job.target = load(character.feet[side]);
        job.mid_axis = faithful ? hinge_of(leg, model_pose) : load(cell.rig->legs[side].hinge);
        job.pole_vector = load(cell.rig->legs[side].pole) - model_pose[leg.thigh].cols[3];
        job.start_joint_correction = &thigh_correction;
        job.mid_joint_correction = &shin_correction;
        run(job);
        turn(leg.thigh, thigh_correction);
        turn(leg.shin, shin_correction);
        to_model(leg.thigh, model_pose);
    }

    // Through plain pointers, which the compiler need not load again after each matrix that it stores.
    void write_palette(Matrices palette) const {
        const math::Float4x4 *model_pose = models.data();
        const math::Float4x4 *inverse_bind = inverse_binds.data();
        const int *joint = skin_joints.data();
        for (math::Float4x4 &matrix : palette) {
            matrix = model_pose[*joint++] * *inverse_bind++;
        }
    }

    bench_cell cell;
    bool faithful;
    ImportedSkeleton imported;
    std::array<ozz::unique_ptr<animation::Animation>, BENCH_CLIP_COUNT> clips;
    std::vector<int> skin_joints;
    ozz::vector<math::Float4x4> inverse_binds;
    int head = 0;
    std::array<Leg, 2> legs{};

    // Scratch.
    Pose locals;
    std::array<Pose, mixed_clip_count> layer_poses;
    ozz::vector<math::Float4x4> models;

    // Each character's own.
    std::vector<Playback> playbacks;
    ozz::vector<math::Float4x4> outputs;
    size_t matrix_count = 0;
};

} // namespace
} // namespace bench

bench_side bench_ozz(const bench_cell *cell, bool is_faithful) {
    using bench::Crowd;
    return {
        "ozz",
        new Crowd(*cell, is_faithful),
        [](void *state, uint32_t frame) { static_cast<Crowd *>(state)->step(frame); },
        [](const void *state, int32_t character, int32_t joint) {
            return static_cast<const Crowd *>(state)->output(character, joint);
        },
        [](void *state) { delete static_cast<Crowd *>(state); },
    };
}
