/* The live link: serves the editor's page for an animator, so that an artist can watch and edit it in the
 * running game. It is a library of its own, sinew::live.
 *
 * Sockets, files and loads are on the link's own threads, and only starting and stopping wait for those.
 * Every function takes NULL for the link, and then does nothing but update. A link owns neither its reloader
 * nor any instance. A call that runs "alone" may be on any thread, while no other call uses the link, its
 * reloader or a watched instance. */
#ifndef SINEW_LIVE_H
#define SINEW_LIVE_H

#include <sinew/instance.h>
#include <sinew/reload.h>

typedef struct sinew_live sinew_live;

/* All zero, or a NULL pointer, gives the defaults. */
typedef struct sinew_live_options {
    int32_t port;         /* on 127.0.0.1; 0 takes a free one */
    uint64_t reserved[8]; /* leave zero */
} sinew_live_options;

#ifndef SINEW_NO_LIVE

/* Takes over a reloader's watching and loading, until the link stops. The `files`, `stamp` and `rule_types`
 * of its options are then called on the link's threads too; its `allocator` and `report` are not. Returns
 * NULL, with the cause in `error` unless that is NULL, for a port that is taken, a pack, or a reloader that
 * has a link already. The caller owns the link, until sinew_live_stop. It runs alone, and not while another
 * link starts or stops. */
SINEW_API sinew_live *sinew_live_start(sinew_reloader *reloader, const sinew_live_options *options,
                                       sinew_error *error);

/* Frees the link. Call it before destroying the reloader or an instance that is still watched. Unsaved edits
 * are kept in a new file beside the animator, and the reloader's next poll goes back to the files. Instances
 * go on with the version that they have. Returns false, with the cause in `error` unless that is NULL, if
 * that file could not be written. It runs alone, and not while another link starts or stops. */
SINEW_API bool sinew_live_stop(sinew_live *live, sinew_error *error);

/* What to open in a browser. It belongs to the link, and holds the token that lets a page in. Any thread may
 * ask at any time. */
SINEW_API const char *sinew_live_address(const sinew_live *live);

/* Lists an instance for the page to pick, or renames it; `name` is copied. False if either is NULL, or memory
 * runs out. The instance stays the caller's, who forgets it before destroying it. It runs alone. */
SINEW_API bool sinew_live_watch(sinew_live *live, sinew_instance *instance, const char *name);

/* Takes an instance off the list, if it is there, and ends the page's overrides of it. It runs alone. */
SINEW_API void sinew_live_forget(sinew_live *live, const sinew_instance *instance);

/* Call once a frame, in place of sinew_reloader_poll. After SINEW_RELOAD_LOADED the reloader has a new
 * version, from the page or the disk: catch instances up, and look handles up again. SINEW_RELOAD_FAILED is
 * only for a broken file on disk, whose cause is copied to `error` unless that is NULL. Versions belong to
 * the reloader, as ever. It runs alone. */
SINEW_API sinew_reload_result sinew_live_poll(sinew_live *live, sinew_error *error);

/* Call in place of sinew_update, which is all that it does unless a page has picked the instance. Then it
 * also applies the page's overrides, pause and pace, and leaves a copy of the state for the page. `place` is
 * where the model is in the world, or NULL, and is copied. Several threads may call it at once, for different
 * instances. */
SINEW_API void sinew_live_update(sinew_live *live, sinew_instance *instance, float dt,
                                 const sinew_transform *place);

#else /* A game that defines SINEW_NO_LIVE, as for its release, needs no library: a link never starts. */

static inline sinew_live *sinew_live_start(sinew_reloader *reloader, const sinew_live_options *options,
                                           sinew_error *error) {
    const sinew_error absent = {SINEW_ERROR_UNSUPPORTED, 0, 0, "this build has no live link"};
    (void)reloader, (void)options;
    if (error) {
        *error = absent;
    }
    return NULL;
}

static inline bool sinew_live_stop(sinew_live *live, sinew_error *error) {
    (void)live, (void)error;
    return true;
}

static inline const char *sinew_live_address(const sinew_live *live) {
    (void)live;
    return "";
}

static inline bool sinew_live_watch(sinew_live *live, sinew_instance *instance, const char *name) {
    (void)live, (void)instance, (void)name;
    return false;
}

static inline void sinew_live_forget(sinew_live *live, const sinew_instance *instance) {
    (void)live, (void)instance;
}

static inline sinew_reload_result sinew_live_poll(sinew_live *live, sinew_error *error) {
    (void)live, (void)error;
    return SINEW_RELOAD_UNCHANGED;
}

static inline void sinew_live_update(sinew_live *live, sinew_instance *instance, float dt,
                                     const sinew_transform *place) {
    (void)live, (void)place;
    sinew_update(instance, dt);
}

#endif

#endif
