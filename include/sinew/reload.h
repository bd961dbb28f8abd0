/* Hot reload: the game polls, and an animator is loaded again when a file that it is made of has changed.
 *
 * Each good load is a version: an ordinary animator that the game does not own. A version is freed once it is
 * not the newest, another poll has been made, and no instance or workspace has it. So neither of those is
 * ever left without its animator, whatever is destroyed first. */
#ifndef SINEW_RELOAD_H
#define SINEW_RELOAD_H

#include <sinew/loading.h>

typedef struct sinew_reloader sinew_reloader;

/* All zero, or a NULL pointer, gives the defaults. */
typedef struct sinew_reloader_options {
    float fade; /* seconds over which an instance's old pose gives way; 0 is 0.2, and SINEW_NO_FADE cuts */

    /* Optional, and given the `user` of the load's `files`. Returns a number that changes whenever the file
     * does, or comes or goes. Without it each poll opens and reads all the host's files; those on disk are
     * read only if their times say so. */
    uint64_t (*stamp)(void *user, const char *path);

    uint64_t reserved[8]; /* leave zero */
} sinew_reloader_options;

/* Loads the first version into a reloader that the caller owns, and fails as sinew_animator_load does. `path`
 * and both structs are copied, but what they point to is used for every version. A `model` in `load` is not
 * watched. */
SINEW_API sinew_reloader *sinew_reloader_create(const char *path, const sinew_load_options *load,
                                                const sinew_reloader_options *options, sinew_error *error);

/* Takes NULL too. Instances and workspaces go on with the version that they have. */
SINEW_API void sinew_reloader_destroy(sinew_reloader *reloader);

typedef enum sinew_reload_result {
    SINEW_RELOAD_UNCHANGED = 0,
    SINEW_RELOAD_LOADED = 1, /* catch instances up, look handles up again, and make new workspaces */
    SINEW_RELOAD_FAILED = 2  /* the last good version stays. It is told once for each change */
} sinew_reload_result;

/* Looks at every file that the last load read or missed, and loads again if one differs. Otherwise it
 * allocates nothing. `error` may be NULL, and is written only on failure; the load's `report` is given all
 * problems. No other thread may use the reloader during the call, but any may use its versions. */
SINEW_API sinew_reload_result sinew_reloader_poll(sinew_reloader *reloader, sinew_error *error);

/* The newest version, to make instances and workspaces of. Ask again after each poll that loads. Any thread
 * may, while none polls. */
SINEW_API const sinew_animator *sinew_reloader_animator(const sinew_reloader *reloader);

/* The same, but it also lasts until the caller has given it to sinew_animator_destroy, once for each call:
 * for a model that is shared with other animators, or that another thread still draws. Any thread may destroy
 * it. */
SINEW_API sinew_animator *sinew_reloader_keep(const sinew_reloader *reloader);

/* Moves an instance of an older version to the newest, as sinew_switch does with `carry_on`, and returns
 * true. From then on it takes the new version's handles. Any other instance, or NULL, is left alone at next
 * to no cost; so is one for which memory runs out, until the next call. Call it before an update, as the last
 * one's events and root motion are dropped. Threads may call it at once, for different instances. */
SINEW_API bool sinew_reloader_catch_up(const sinew_reloader *reloader, sinew_instance *instance);

#endif
