/* Calls into sinew during which it may cast rays, and so run a script's ground function. */
#ifndef SN_LUA_CASTING_H
#define SN_LUA_CASTING_H

#include "handles.h"

enum { SNL_MOST_BUSY = 33 };

typedef struct snl_casting {
    lua_State *lua;
    int function; /* its place on the stack */
    enum { SNL_CASTING, SNL_RAISED, SNL_BAD_RESULT } status;
    struct snl_casting *outer;
    snl_thing *busy[SNL_MOST_BUSY];
    int busy_count;
} snl_casting;

/* The ground for the function, or the nil, at `index`. It raises for any other value. */
sinew_ground snl_ground(lua_State *lua, int index);

/* Rays go to the ground function of the handle at index 1, whose thing it returns. Nothing may raise until
 * snl_end_casting, which raises what the function did. */
void *snl_begin_casting(lua_State *lua, snl_casting *casting, snl_kind kind);
void snl_keep_busy(snl_casting *casting, snl_thing *thing);
void snl_end_casting(snl_casting *casting);

#endif
