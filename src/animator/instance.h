/* An instance's state, and the room that a pose is worked out in. */
#ifndef SN_INSTANCE_H
#define SN_INSTANCE_H

#include <sinew/ground.h>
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
    const struct sn_commit *commit;
} sn_room;

/* Each stamp is the count of updates at which its output was worked out. */
typedef struct sn_outputs {
    sn_room room;
    uint64_t updates; /* those after which an output was asked for */
    uint64_t pose_stamp, model_stamp, local_stamp;
    bool holds_fade;     /* so `pose` may differ from rest outside the live blocks */
    sinew_ground ground; /* the game's, and no part of the state */
    float *pose;
    sinew_mat3x4 *model;
    sinew_transform *local;
    struct sn_palette {
        uint64_t stamp;
        sinew_mat3x4 *matrices;
    } * palettes;
} sn_outputs;

/* Three weeks of frames, which is as good as never. */
enum { SN_POSE_INTERVAL_BITS = 27, SN_MOST_POSE_INTERVAL = (1 << SN_POSE_INTERVAL_BITS) - 1 };

/* A crowd walks thousands of these each frame, so it holds only what all of them need. */
struct sinew_instance {
    const sinew_animator *animator;
    double *numbers;
    float *inputs;
    sn_outputs *outputs; /* NULL in a crowd instance that keeps no poses */
    int32_t detail, next_detail;
    float phase;
    uint32_t pose_interval : SN_POSE_INTERVAL_BITS;
    uint32_t is_stale : 1; /* it has changed since an output was last asked for */
    uint32_t is_for_crowds : 1;
    uint32_t is_fading : 1;
    uint32_t is_leasing : 1;   /* see lease.h */
    uint32_t was_switched : 1; /* its state is then an allocation of its own, and has room for a fade */
};

void sn_start_state(sinew_instance *instance, float phase);

/* Points an instance at a new, zeroed state, with room for a fade. False if memory runs out. */
bool sn_allocate_switched_state(sinew_instance *instance, sinew_allocator allocator);

sn_outputs *sn_carve_outputs(sn_carving *carving, const sinew_animator *animator, bool with_matrices);

/* A stand-in that shares an instance's state, to be read through other outputs. */
SN_INLINE sinew_instance sn_with_outputs(const sinew_instance *instance, sn_outputs *outputs) {
    sinew_instance stand_in = *instance;
    stand_in.outputs = outputs;
    stand_in.is_stale = true;
    stand_in.is_for_crowds = false;
    return stand_in;
}

sn_room sn_carve_room(sn_carving *carving, const sinew_animator *animator);

/* Poses at rest, one after another. */
float *sn_carve_poses(sn_carving *carving, const sinew_animator *animator, size_t count);

SN_INLINE sn_run sn_run_of(const sinew_instance *instance, const sn_room *room) {
    const sinew_animator *animator = instance->animator;
    return (sn_run){.kernels = animator->kernels,
                    .level = sn_level_for(animator, instance->detail),
                    .rest = animator->model->skeleton.rest,
                    .inputs = room->inputs ? room->inputs : instance->inputs,
                    .own_inputs = room->inputs,
                    .numbers = instance->numbers,
                    .detail = instance->detail,
                    .commit = room->commit,
                    .scratch = room->scratch,
                    .work = room->work};
}

/* Applies the first `rule_count` rules of the instance's level. Fine bones hold nothing of use afterwards. */
void sn_evaluate(const sinew_instance *instance, const sn_room *room, uint32_t rule_count, float *pose);

void sn_rest_fine_bones(const sinew_instance *instance, float *pose);

/* The pose of the last update, for an instance that has outputs. */
const float *sn_current_pose(sinew_instance *instance);

/* The evaluation inside an update, in which rules move their histories on. */
void sn_commit_histories(sinew_instance *instance, double dt);

/* Has the next update start them all afresh. */
void sn_forget_histories(sinew_instance *instance);

/* Copies the current pose into a store, to show from the next update on. */
void sn_capture(sinew_instance *instance, const sn_store *store);

/* The same for any pose. Returns the copy. */
float *sn_store_copy(sinew_instance *instance, const sn_store *store, const float *pose);

/* The pose that a store will show after the next update, or NULL. */
const float *sn_last_stored(const sinew_instance *instance, const sn_store *store);

/* Whether their bones and morphs have the same names, order and parents, so that poses lie alike. */
bool sn_same_skeleton(const sn_skeleton *a, const sn_skeleton *b);

/* Copies a pose by name. What `from` lacks is put to rest. */
void sn_transfer_pose(const sn_skeleton *from, const float *pose, const sn_skeleton *to, float *result);

#endif
