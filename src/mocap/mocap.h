/* Turns FBX and BVH files into one model in glTF's space. */
#ifndef SN_MOCAP_H
#define SN_MOCAP_H

#include "base/files.h"
#include "export/progress.h"
#include "model/scene.h"

typedef enum sn_mocap_kind { SN_NOT_MOCAP, SN_FBX, SN_BVH } sn_mocap_kind;

/* By the file's first bytes. It may still be bad. */
sn_mocap_kind sn_mocap_kind_of(sn_arena *arena, sn_bytes file);

typedef struct sn_mocap_file {
    const char *path;
    sn_bytes content;
    sn_mocap_kind kind;
} sn_mocap_file;

/* 0 leaves each to the file. An axis is 1, 2 or 3 for X, Y or Z, or the negative. */
typedef struct sn_mocap_options {
    double unit; /* metres */
    int32_t up, forward;
    sn_progress *progress;
} sn_mocap_options;

/* The first file gives the nodes and meshes, and all give clips. Gives up over errors. */
sn_scene sn_import_mocap(sn_arena *arena, const sn_mocap_file *files, int32_t count,
                         const sn_mocap_options *options);

#endif
