/* Tells an animator that poses the whole body from one that leaves a part of it to others. */
#include "sweep/trials.h"

/* A bone that carries this many notices of length is in a limb or the trunk. */
#define LARGE_BONE 15

static void mark_turned(const sn_sweeping *sweep, int32_t index, float *pose, bool *is_turned) {
    const sn_clip *clip = sweep->animator->clips[index];
    const float *rest = sweep->skeleton->rest;
    memcpy(pose, rest, sweep->skeleton->pose_floats * sizeof *pose);
    for (int i = 0; i < 4; i++) {
        sn_sample(sweep->animator->kernels, &clip->changes, clip->duration * (float)i / 3.3F, pose);
        for (sinew_bone bone = 0; bone < sweep->skeleton->bone_count; bone++) {
            const uint32_t at = sn_bone_at(bone);
            const float moved = vec3_length(
                vec3_sub(vec3_load(pose + at + SN_POSITION_AT), vec3_load(rest + at + SN_POSITION_AT)));
            is_turned[bone] |= fabsf(quat_dot(quat_load(pose + at), quat_load(rest + at))) < 0.9997F ||
                               moved > sn_noticed_length(sweep);
        }
    }
}

/* Per bone, the longest way down from it to a bone that is seen; below 0 if there is none. */
static float *find_reaches(sn_sweeping *sweep) {
    const sn_skeleton *skeleton = sweep->skeleton;
    float *reaches = SN_NEW(sweep->arena, float, skeleton->bone_count);
    float *figure = sn_new_figure(sweep);
    sn_pose_to_figure(sweep, skeleton->rest, figure);
    for (sinew_bone bone = 0; bone < skeleton->bone_count; bone++) {
        reaches[bone] = sn_is_seen(sweep, bone) ? 0 : -1;
    }
    for (sinew_bone bone = skeleton->bone_count - 1; bone >= 0; bone--) {
        const sinew_bone parent = skeleton->parents[bone];
        if (parent != SINEW_NONE && reaches[bone] >= 0) {
            reaches[parent] = fmaxf(reaches[parent], reaches[bone] + sn_bone_distance(figure, bone, parent));
        }
    }
    return reaches;
}

const bool *sn_find_posed_bones(sn_sweeping *sweep) {
    const sn_skeleton *skeleton = sweep->skeleton;
    const float *reaches = find_reaches(sweep);
    bool *is_posed = SN_NEW(sweep->arena, bool, skeleton->bone_count);
    bool *is_turned = SN_NEW(sweep->arena, bool, skeleton->bone_count);
    bool *holds_covered = SN_NEW(sweep->arena, bool, skeleton->bone_count);
    float *pose = SN_NEW_ROWS(sweep->arena, skeleton->pose_floats);
    for (int32_t clip = 0; clip < sweep->animator->all_clip_count; clip++) {
        if (sweep->animator->clips[clip] && !sweep->animator->clips[clip]->is_left_out) {
            mark_turned(sweep, clip, pose, is_turned);
        }
    }
    bool any = false;
    for (sinew_bone bone = skeleton->bone_count - 1; bone >= 0; bone--) {
        const bool is_covered = sweep->least_rest[bone] < 1 - SN_TRACE;
        is_posed[bone] = is_covered && is_turned[bone] && reaches[bone] >= 0;
        holds_covered[bone] |= is_covered;
        any |= is_posed[bone];
        if (skeleton->parents[bone] != SINEW_NONE) {
            holds_covered[skeleton->parents[bone]] |= holds_covered[bone];
        }
        if (is_turned[bone] && !holds_covered[bone] &&
            reaches[bone] > LARGE_BONE * sn_noticed_length(sweep)) {
            return NULL;
        }
    }
    return any ? is_posed : NULL;
}
