/* A BVH file as people save it, checked and written again in the one form that assimp reads rightly. */
#ifndef SN_BVH_H
#define SN_BVH_H

#include "base/files.h"

typedef struct sn_bvh {
    sn_bytes text; /* its lines keep their numbers, and its joints are called 0, 1, 2 and so on */
    int32_t joint_count;
    const char **names;
    bool has_frames;
} sn_bvh;

/* Gives up on a bad file. */
sn_bvh sn_tidy_bvh(sn_arena *arena, sn_bytes file, const char *path);

/* What the file calls a node that assimp made from the text. */
const char *sn_bvh_node_name(sn_arena *arena, const sn_bvh *bvh, const char *numbered);

#endif
