/* A .derig: the skeleton, in glTF's space. */
#ifndef SN_RIG_H
#define SN_RIG_H

#include "import/space.h"

typedef struct sn_rig_axis {
    bool is_locked, is_limited;
    double lower, upper; /* degrees from rest */
    double resistance;
} sn_rig_axis;

typedef struct sn_rig_bone {
    const char *name;
    int32_t parent; /* an earlier bone, or SINEW_NONE */
    sn_triple position;
    sn_turn rotation;
    sn_rig_axis ik[3];
} sn_rig_bone;

typedef struct sn_rig {
    int32_t count;
    sn_rig_bone *bones;
    sn_names names;
} sn_rig;

sn_rig sn_read_rig(sn_arena *arena, sn_bytes file, const char *path);

/* A new bone at the origin with no parent, or NULL if the name is taken. */
sn_rig_bone *sn_add_bone(sn_arena *arena, sn_rig *rig, const char *name);

/* True too if they are the same bone. */
bool sn_is_below(const sn_rig *rig, int32_t bone, int32_t top);

#endif
