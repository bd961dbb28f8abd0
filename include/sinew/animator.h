/* An animator: the controllers, links and rules of one animator file, ready to run.
 * Everything returned here belongs to the animator and lasts as long as it does. Any thread may read it, and
 * any number may load at once. */
#ifndef SINEW_ANIMATOR_H
#define SINEW_ANIMATOR_H

#include <sinew/loading.h>

/* Loads an animator file with its model and libraries, or a pack; the content tells which. The caller owns
 * the result. On failure returns NULL, with the first error in `error`, which may be NULL; `options->report`
 * is given all of them. */
SINEW_API sinew_animator *sinew_animator_load(const char *path, const sinew_load_options *options,
                                              sinew_error *error);

/* The same from memory, which is not kept. `path` names the data in messages and locates the files that it
 * refers to; it may be NULL. */
SINEW_API sinew_animator *sinew_animator_load_memory(const void *data, size_t size, const char *path,
                                                     const sinew_load_options *options, sinew_error *error);

/* Takes NULL too. Destroy the animator's instances first, unless it is from sinew_reloader_keep. */
SINEW_API void sinew_animator_destroy(sinew_animator *animator);

SINEW_API const sinew_model *sinew_animator_model(const sinew_animator *animator);

/* The instruction set in use; never SINEW_SIMD_BEST. */
SINEW_API sinew_simd sinew_animator_simd(const sinew_animator *animator);

typedef struct sinew_controller_info {
    const char *name;
    const char *feed;      /* NULL if it has none */
    float min, max, value; /* its range and first value, in its own units */
    float smooth;          /* seconds */
    bool wrap, frozen, trigger;
    int32_t vector_size; /* 3 with a vector, 4 with a rotation, else 0 */
    float vector[4];
} sinew_controller_info;

typedef struct sinew_clip_event {
    const char *name;
    sinew_event_id id; /* of that name */
    float time;        /* seconds from the clip's start */
} sinew_clip_event;

typedef struct sinew_clip_info {
    const char *name;  /* unique: "#7" for clip 7 if it has no name of its own */
    float duration;    /* seconds */
    size_t bytes;      /* after compression; a cut shares its source's keys */
    sinew_clip source; /* the clip that it is cut from, or SINEW_NONE */
    float start;       /* seconds into that */
    int32_t event_count;
    const sinew_clip_event *events; /* by time, and then as the file lists them */
    /* The root motion of playing it once, in the character's frame at the start: model units with a Y of 0,
     * and degrees about +Y. */
    float root_travel[3], root_turn;
} sinew_clip_info;

typedef struct sinew_socket_info {
    const char *name;
    sinew_bone bone;
    sinew_transform offset; /* in the bone's frame */
} sinew_socket_info;

/* Look names up once and keep the handles. The `get` functions return NULL for an unknown handle. */
SINEW_API int32_t sinew_controller_count(const sinew_animator *animator);
SINEW_API sinew_controller sinew_find_controller(const sinew_animator *animator, const char *name);
SINEW_API const sinew_controller_info *sinew_get_controller(const sinew_animator *animator,
                                                            sinew_controller controller);

/* The model's clips in file order, then those of each library, then the cuts. */
SINEW_API int32_t sinew_clip_count(const sinew_animator *animator);
SINEW_API sinew_clip sinew_find_clip(const sinew_animator *animator, const char *name);
SINEW_API const sinew_clip_info *sinew_get_clip(const sinew_animator *animator, sinew_clip clip);

/* The names that events have, in any clip and in the files that `animator` rules run. An id stands for one
 * name; an unknown id gives NULL. */
SINEW_API int32_t sinew_event_name_count(const sinew_animator *animator);
SINEW_API sinew_event_id sinew_find_event(const sinew_animator *animator, const char *name);
SINEW_API const char *sinew_event_name(const sinew_animator *animator, sinew_event_id id);

/* The bone that `root_motion` names, or SINEW_NONE. */
SINEW_API sinew_bone sinew_root_motion_bone(const sinew_animator *animator);

SINEW_API int32_t sinew_socket_count(const sinew_animator *animator);
SINEW_API sinew_socket sinew_find_socket(const sinew_animator *animator, const char *name);
SINEW_API const sinew_socket_info *sinew_get_socket(const sinew_animator *animator, sinew_socket socket);

/* The stored poses of `snapshot` rules, by `id`. The id 3 is found as "3". */
SINEW_API int32_t sinew_snapshot_count(const sinew_animator *animator);
SINEW_API sinew_snapshot sinew_find_snapshot(const sinew_animator *animator, const char *id);
SINEW_API const char *sinew_snapshot_id(const sinew_animator *animator, sinew_snapshot snapshot);

#endif
