/* Crowds: many instances posed in one call, straight into the caller's memory. */
#ifndef SINEW_CROWD_H
#define SINEW_CROWD_H

#include <sinew/loading.h>

/* Room to pose the instances of one animator. Make one for each thread. */
typedef struct sinew_workspace sinew_workspace;

/* The caller owns the workspace, and the animator must outlive it. With a NULL `allocator` the animator's is
 * used. Returns NULL if memory runs out. Threads may call it at once, if the allocator allows. */
SINEW_API sinew_workspace *sinew_workspace_create(const sinew_animator *animator,
                                                  const sinew_allocator *allocator);

/* Takes NULL too. */
SINEW_API void sinew_workspace_destroy(sinew_workspace *workspace);

typedef enum sinew_output_kind {
    SINEW_OUTPUT_PALETTE = 0,      /* a matrix for each joint of `skin` */
    SINEW_OUTPUT_MODEL_POSE = 1,   /* a matrix for each bone */
    SINEW_OUTPUT_SOCKETS = 2,      /* a matrix for each socket */
    SINEW_OUTPUT_MORPH_WEIGHTS = 3 /* a float for each morph */
} sinew_output_kind;

/* Where a crowd's results go: those of instance i start i·stride bytes into `memory`. */
typedef struct sinew_output {
    sinew_output_kind kind;
    int32_t skin;
    bool as_4x4;   /* sinew_mat4 instead of sinew_mat3x4 */
    void *memory;  /* aligned for floats; it is only written, so it may be mapped from a GPU */
    size_t stride; /* a multiple of 4; 0 leaves no gaps */
} sinew_output;

/* The bytes that an output takes for one instance; 0 for an unknown kind or skin. Any thread may ask. */
SINEW_API size_t sinew_output_size(const sinew_animator *animator, const sinew_output *output);

typedef struct sinew_crowd {
    sinew_instance *const *instances; /* NULL entries are passed over */
    const sinew_output *outputs;
    int32_t output_count;
    /* Count it up once a frame, so that instances with a pose interval take turns. At 0 all are posed. */
    uint64_t frame;
    uint64_t reserved[4]; /* leave zero */
} sinew_crowd;

/* Poses instances[first] to instances[first + count - 1] as their last updates left them, with the same bits
 * as sinew_palette and its kin give. It changes no instance, so threads may run it at once, each with its own
 * workspace and range. Ranges of a multiple of 8 are the fastest.
 *
 * Returns false, and writes nothing, if an output is unknown, has no memory or too short a stride, or if an
 * instance is not of the workspace's animator. */
SINEW_API bool sinew_pose_crowd(sinew_workspace *workspace, const sinew_crowd *crowd, size_t first,
                                size_t count);

/* Has sinew_pose_crowd pose an instance on every nth frame only, and leave its memory as it is on the others.
 * Its turn is when frame + its index is a multiple of n. False if `frames` is below 1. No other thread may
 * use the instance during the call. */
SINEW_API bool sinew_set_pose_interval(sinew_instance *instance, int32_t frames);

#endif
