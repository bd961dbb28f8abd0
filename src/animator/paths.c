/* Tables for rules that work bone by bone, and need no more of the hierarchy than what those hang from. */
#include "animator/preparing.h"

sn_path sn_path_to(const sn_preparing *prep, sinew_bone bone) {
    const int32_t *parents = prep->skeleton->parents;
    int32_t count = 0;
    for (sinew_bone above = bone; above != SINEW_NONE; above = parents[above]) {
        count++;
    }
    sn_count_pairs(prep->load, NULL, 1, (uint64_t)count, "a bone that a rule places and one above it");
    sn_joint *joints = SN_NEW(prep->keep, sn_joint, count);
    for (int32_t i = count - 1; i >= 0; i--, bone = parents[bone]) {
        joints[i] = prep->joints[bone];
    }
    return (sn_path){count, joints};
}

sn_frame sn_frame_of(const sn_preparing *prep, const sn_value *frame) {
    return (sn_frame){frame->target.input, sn_path_to(prep, frame->index), frame->data};
}

sn_turned sn_turned_bone(const sn_preparing *prep, const sn_rule *rule, sinew_bone bone, float weight) {
    sn_turned turned = {.joint = prep->joints[bone], .weight = weight, .overlay = rule->overlay};
    memcpy(turned.rest, prep->skeleton->bones[bone].rest.rotation, sizeof turned.rest);
    return turned;
}

sn_tree sn_tree_of(const sn_preparing *prep, const float *weights) {
    const sn_skeleton *skeleton = prep->skeleton;
    /* By bone + 1: first whether it is in the tree, then where. */
    int32_t *entries = SN_NEW(prep->temporary, int32_t, skeleton->bone_count + 1);
    int32_t count = 0;
    for (sinew_bone bone = skeleton->bone_count - 1; bone >= 0; bone--) {
        if (weights[bone] > 0 || entries[bone + 1]) {
            entries[bone + 1] = entries[skeleton->parents[bone] + 1] = 1;
            count++;
        }
    }
    sn_tree_bone *bones = SN_NEW(prep->keep, sn_tree_bone, count);
    entries[0] = count = 0;
    for (sinew_bone bone = 0; bone < skeleton->bone_count; bone++) {
        if (entries[bone + 1]) {
            bones[count] =
                (sn_tree_bone){prep->joints[bone], entries[skeleton->parents[bone] + 1], weights[bone]};
            entries[bone + 1] = ++count;
        }
    }
    return (sn_tree){count, bones};
}
