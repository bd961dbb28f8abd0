/* Follows one bone through a clip, in model space. */
#ifndef SN_ROOT_TRACE_H
#define SN_ROOT_TRACE_H

#include "model/clip.h"

/* All that a bone hangs from, as one transform. */
typedef struct sn_parent_frame {
    double matrix[3][4];
    /* The same without sizes or shear: first these signs on the axes, then this rotation. */
    sn_vec3 signs;
    sn_quat rotation;
} sn_parent_frame;

typedef struct sn_root_sample {
    float seconds;
    float local_position[3];
    sn_quat local_rotation;
    sn_parent_frame parent;
} sn_root_sample;

typedef struct sn_root_tracer {
    const sn_kernels *kernels;
    const sn_skeleton *skeleton;
    int32_t depth;
    const sinew_bone *chain; /* from the top down to the bone */
    sn_blocks blocks;        /* that hold those */
    bool *is_in_chain;       /* per bone */
    float *pose;
    struct sn_last_frame *last;
} sn_root_tracer;

sn_root_tracer sn_root_tracer_for(const sn_kernels *kernels, const sn_skeleton *skeleton, sinew_bone bone,
                                  sn_arena *arena);

/* `sampler` writes the tracer's blocks; NULL gives the rest pose. */
sn_root_sample sn_trace_root(const sn_root_tracer *tracer, const sn_sampler *sampler, float seconds);

/* In order: the clip's ends, its keys for the chain, and the last float before each step. */
const float *sn_root_key_times(const sn_root_tracer *tracer, const sn_sampler *sampler, float duration,
                               uint32_t *count, sn_arena *arena);

void sn_position_in_model(const sn_parent_frame *parent, const float local[3], double position[3]);
sn_quat sn_rotation_in_model(const sn_parent_frame *parent, sn_quat local);

/* Moves a local position by a way in model space. It stays if the parent is scaled to nothing. */
void sn_move_in_parent(const sn_parent_frame *parent, const double way[3], float local[3]);
sn_quat sn_rotation_in_parent(const sn_parent_frame *parent, sn_quat rotation);

#endif
