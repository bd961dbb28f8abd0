/* Who owns what. A thing is an animator, instance, locomotion or reloader that a state knows of. Things live
 * outside Lua and count their users, so the order in which Lua finalizes its values does not matter. */
#ifndef SN_LUA_THINGS_H
#define SN_LUA_THINGS_H

#include <sinew/sinew.h>

typedef enum snl_kind { SNL_ANIMATOR, SNL_INSTANCE, SNL_LOCOMOTION, SNL_RELOADER } snl_kind;

typedef struct snl_thing {
    snl_kind kind;
    void *native;            /* NULL once it is revoked */
    bool is_owned;           /* by scripts, and not by the game */
    bool is_busy;            /* in a call that may run a ground function */
    size_t users;            /* handles, calls and the things that need it */
    struct snl_thing *needs; /* the animator that an owned one runs, or shares a model with */
    struct snl_thing *next, **link;
} snl_thing;

enum { SNL_BUCKETS = 1024 };

/* One for each Lua state. */
typedef struct snl_binding {
    snl_thing *buckets[SNL_BUCKETS]; /* by the address of `native` */
    sinew_load_options defaults;
    size_t uncharged_bytes;
    int kept_names;
    bool is_closed; /* all things are gone, whatever handles still point at */
} snl_binding;

/* The caller is its first user. If memory runs out it gives NULL, and destroys what it was to own. */
snl_thing *snl_add_thing(snl_binding *binding, snl_kind kind, void *native, bool is_owned);

snl_thing *snl_find_thing(const snl_binding *binding, const void *native);

/* Replaces what a thing needs. `needed` may be NULL. */
void snl_need(snl_thing *thing, snl_thing *needed);

void snl_release(snl_thing *thing);

/* Ends a thing and all that need it, whoever still uses them. */
void snl_revoke(snl_binding *binding, snl_thing *thing);

void snl_close_binding(snl_binding *binding);

#endif
