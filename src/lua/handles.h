/* The userdata that scripts hold.
 *
 * Whatever allocates in Lua, or runs a metamethod, may run a finalizer, and that may close or switch
 * anything. So functions read their tables first, take native pointers last, and take them again after each
 * push of a string or a table. */
#ifndef SN_LUA_HANDLES_H
#define SN_LUA_HANDLES_H

#include <lauxlib.h>
#include <lua.h>

#include "things.h"

#if LUA_VERSION_NUM != 504
#error "sinew's binding is for Lua 5.4"
#endif

typedef struct snl_handle {
    snl_binding *binding;
    snl_thing *thing; /* NULL once it is closed */
} snl_handle;

/* A handle's user values. */
enum { SNL_GROUND = 1, SNL_CONTROLLERS, SNL_STATES };

/* NULL until the module has been opened. */
snl_binding *snl_binding_of(lua_State *lua);
void snl_create_binding(lua_State *lua);

/* `methods` is a list of lists, and ends with NULL. A property is called as __index is. */
void snl_define_class(lua_State *lua, snl_kind kind, const luaL_Reg *const *methods,
                      const luaL_Reg *properties);

/* Pushes a handle with no thing. It comes before the native object, which an error would otherwise leak. */
snl_handle *snl_new_handle(lua_State *lua, snl_kind kind);

/* Gives the handle on top of the stack a new object to own, or raises if that is NULL. */
void snl_own(lua_State *lua, snl_kind kind, void *native, snl_thing *needs, size_t bytes);

/* Pushes the open handle of a thing, or a new one. It takes over one use of the thing from the caller. */
void snl_push_thing(lua_State *lua, snl_thing *thing);

/* The first gives NULL where the others raise: for another type, or what is closed, revoked or busy. */
snl_thing *snl_to_thing(lua_State *lua, int index, snl_kind kind);
snl_thing *snl_check_thing(lua_State *lua, int index, snl_kind kind);
const sinew_animator *snl_animator(lua_State *lua, int index);
sinew_instance *snl_instance(lua_State *lua, int index);

#endif
