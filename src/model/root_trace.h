/* Follows one bone through a clip, in model space. */
#ifndef SN_ROOT_TRACE_H
#define SN_ROOT_TRACE_H

#include "math/quaternion.h"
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
    const sn_parent_frame *parent;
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

/* Starts on a clip, with the sample of the rest pose. Its samples' parents last as long as `arena`. */
sn_root_sample sn_start_tracing(const sn_root_tracer *tracer, sn_arena *arena);

/* `sampler` writes the tracer's blocks. */
void sn_trace_root(const sn_root_tracer *tracer, const sn_sampler *sampler, float seconds,
                   sn_root_sample *sample);

/* In order: the clip's ends, its keys for the chain, and the last float before each step. */
const float *sn_root_key_times(const sn_root_tracer *tracer, const sn_sampler *sampler, float duration,
                               uint32_t *count, sn_arena *arena);

/* The rotation as it looks from behind a mirror on each axis with a sign of -1. */
SN_INLINE sn_quat sn_reflected(sn_quat q, sn_vec3 signs) {
    return quat_from_parts(vec3_scale(vec3_mul(quat_vector(q), signs), signs.x * signs.y * signs.z), q.w);
}

SN_INLINE void sn_position_in_model(const sn_parent_frame *parent, const float local[3], double position[3]) {
    for (int row = 0; row < 3; row++) {
        const double *m = parent->matrix[row];
        position[row] = m[0] * local[0] + m[1] * local[1] + m[2] * local[2] + m[3];
    }
}

SN_INLINE sn_quat sn_rotation_in_model(const sn_parent_frame *parent, sn_quat local) {
    return quat_normalize(quat_mul(parent->rotation, sn_reflected(local, parent->signs)));
}

SN_INLINE sn_quat sn_rotation_in_parent(const sn_parent_frame *parent, sn_quat rotation) {
    return quat_normalize(sn_reflected(quat_mul(quat_inverse(parent->rotation), rotation), parent->signs));
}

/* Moves a local position by a way in model space. It stays if the parent is scaled to nothing. */
void sn_move_in_parent(const sn_parent_frame *parent, const double way[3], float local[3]);

#endif
