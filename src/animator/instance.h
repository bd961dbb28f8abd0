/* An instance's state, and the room that a pose is worked out in. */
#ifndef SN_INSTANCE_H
#define SN_INSTANCE_H

#include <sinew/instance.h>

#include "animator/animator.h"
#include "animator/memory.h"

typedef struct sn_active {
    uint32_t rule;
    float weight;
} sn_active;

/* What evaluating takes, beside the pose itself. */
typedef struct sn_room {
    float *scratch;
    void *work;
    sn_active *active;
    float *inputs; /* NULL unless a link reads the pose */
} sn_room;

/* Each stamp is the count of updates at which its output was worked out. */
typedef struct sn_outputs {
    sn_room room;
    uint64_t pose_stamp, model_stamp, local_stamp;
    float *pose;
    sinew_mat3x4 *model;
    sinew_transform *local;
    struct sn_palette {
        uint64_t stamp;
        sinew_mat3x4 *matrices;
    } * palettes;
} sn_outputs;

struct sinew_instance {
    const sinew_animator *animator;
    float *inputs;
    sn_outputs *outputs; /* NULL in a crowd instance that keeps no poses */
    uint64_t updates;    /* from 1, so that a stamp of 0 is stale */
    int32_t detail, next_detail;
    uint32_t pose_interval;
    bool is_for_crowds;
    double numbers[];
};

sn_room sn_carve_room(sn_carving *carving, const sinew_animator *animator);

/* Poses at rest, one after another. */
float *sn_carve_poses(sn_carving *carving, const sinew_animator *animator, size_t count);

/* Applies the first `rule_count` rules of the instance's level. Fine bones hold nothing of use afterwards. */
void sn_evaluate(const sinew_instance *instance, const sn_room *room, uint32_t rule_count, float *pose);

void sn_rest_fine_bones(const sinew_instance *instance, float *pose);

/* The pose of the last update, for an instance that has outputs. */
const float *sn_current_pose(sinew_instance *instance);

/* Copies it into a store, to show from the next update on. */
void sn_capture(sinew_instance *instance, const sn_store *store);

#endif
