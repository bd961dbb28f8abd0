/* Poses from one model for another. */
#include "animator/instance.h"

bool sn_same_skeleton(const sn_skeleton *a, const sn_skeleton *b) {
    if (a == b) {
        return true;
    }
    bool same = a->bone_count == b->bone_count && a->morph_count == b->morph_count;
    for (sinew_bone bone = 0; same && bone < a->bone_count; bone++) {
        same = a->parents[bone] == b->parents[bone] && strcmp(a->bones[bone].name, b->bones[bone].name) == 0;
    }
    for (int32_t i = 0; same && i < a->morph_count; i++) {
        same = a->morphs[i].bone == b->morphs[i].bone && strcmp(a->morphs[i].name, b->morphs[i].name) == 0;
    }
    return same;
}

/* The morph of that name on the mesh of that name, or else on the first mesh that has one. */
static int32_t find_morph(const sn_skeleton *skeleton, const char *mesh, const char *name) {
    const sinew_bone bone = sn_names_find(&skeleton->bone_names, mesh);
    const int32_t first = sn_next_morph(skeleton, name, SINEW_NONE);
    for (int32_t morph = first; morph != SINEW_NONE; morph = sn_next_morph(skeleton, name, morph)) {
        if (skeleton->morphs[morph].bone == bone) {
            return morph;
        }
    }
    return first;
}

void sn_transfer_pose(const sn_skeleton *from, const float *pose, const sn_skeleton *to, float *result) {
    const bool same = sn_same_skeleton(from, to);
    memcpy(result, same ? pose : to->rest, to->pose_floats * sizeof(float));
    for (sinew_bone bone = 0; !same && bone < to->bone_count; bone++) {
        const sinew_bone source = sn_names_find(&from->bone_names, to->bones[bone].name);
        if (source != SINEW_NONE) {
            const sinew_transform local = sn_pose_get(pose, source);
            sn_pose_set(result, bone, &local);
        }
    }
    for (int32_t i = 0; !same && i < to->morph_count; i++) {
        const int32_t source = find_morph(from, to->bones[to->morphs[i].bone].name, to->morphs[i].name);
        if (source != SINEW_NONE) {
            result[to->morphs_at + i] = pose[from->morphs_at + source];
        }
    }
}
