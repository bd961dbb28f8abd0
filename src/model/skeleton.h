/* Bones and morphs: their order, names, and rest pose. */
#ifndef SN_SKELETON_H
#define SN_SKELETON_H

#include <sinew/model.h>

#include "base/names.h"
#include "kernels/pose.h"
#include "model/scene.h"

typedef struct sn_morph {
    const char *name;
    sinew_bone bone;   /* of its mesh */
    int32_t target;    /* within that mesh */
    int32_t same_name; /* the next morph that has this real name, or SINEW_NONE */
} sn_morph;

typedef struct sn_skeleton {
    int32_t bone_count, group_count;
    const sinew_bone_info *bones;
    const int32_t *parents;
    const sinew_bone *node_bones;
    sn_names bone_names;

    int32_t morph_count;
    const sn_morph *morphs;      /* by bone, then by target */
    const int32_t *first_morphs; /* per bone, and one more for the end */
    sn_names morph_names;        /* real names, to the first morph that has each */

    uint32_t morphs_at, pose_floats;
    const float *rest;
} sn_skeleton;

/* Scales within `scale_noise` of 1 become 1: exporters leave rounding there, and the kernels skip a scale
 * that is exactly 1. */
sn_skeleton sn_skeleton_build(const sn_scene *scene, float scale_noise, sn_arena *keep, sn_arena *scratch);

/* By name, else by node as in "#7". */
sinew_bone sn_find_bone(const sn_skeleton *skeleton, const char *name);

/* The morphs that a name stands for, one by one: start with `previous` SINEW_NONE, and stop at the same. */
int32_t sn_next_morph(const sn_skeleton *skeleton, const char *name, int32_t previous);

sn_channel sn_channel_at(const sn_skeleton *skeleton, uint32_t at);

sinew_transform sn_pose_get(const float *pose, sinew_bone bone);
void sn_pose_set(float *pose, sinew_bone bone, const sinew_transform *transform);

#endif
