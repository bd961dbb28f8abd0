/* sinew in a game's own Lua 5.4 state. Link sinew::lua; <sinew/sinew.h> does not include this.
 *
 * One thread at a time may use a state, and with it all that it has been lent. Functions that push a value
 * raise a Lua error if memory runs out, as lua_newtable does; the others never raise. None may be called from
 * a script's ground function. */
#ifndef SINEW_LUA_H
#define SINEW_LUA_H

#include <sinew/loading.h>

#ifdef __cplusplus
#define SINEW_LUA_API extern "C"
#else
#define SINEW_LUA_API extern
#endif

struct lua_State;

/* Pushes the module's table, and has `require "sinew"` give it. What scripts load or create takes its
 * allocator, files, report, limits, `confine_to` and so on from `defaults`, which is copied and may be NULL.
 * Its `model` is not used, and its callbacks must not use the state. Its `rule_types`, and each `user`, must
 * outlive the state. */
SINEW_LUA_API void sinew_lua_open(struct lua_State *lua, const sinew_load_options *defaults);

/* Each pushes a value that stands for the game's own object, or nil for NULL. Lua never destroys the object.
 * Lending it again gives the same value, unless a script has closed that. */
SINEW_LUA_API void sinew_lua_lend_animator(struct lua_State *lua, const sinew_animator *animator);
SINEW_LUA_API void sinew_lua_lend_instance(struct lua_State *lua, sinew_instance *instance);

/* Call it before destroying an animator or an instance that was lent or taken, unless the state is closed.
 * A script that then uses it gets an error. What scripts made from an animator, which is instances and
 * animators that share its model, is destroyed now. Any other pointer is passed over. */
SINEW_LUA_API void sinew_lua_revoke(struct lua_State *lua, const void *animator_or_instance);

/* The object at a stack index; NULL for any other value, or one that is closed or revoked. Its owner stays
 * the same. A script's is good until Lua next runs or allocates, and must not be switched or destroyed. */
SINEW_LUA_API const sinew_animator *sinew_lua_to_animator(struct lua_State *lua, int index);
SINEW_LUA_API sinew_instance *sinew_lua_to_instance(struct lua_State *lua, int index);

/* Makes a script's object the game's, to destroy when it likes, even after lua_close. The script goes on with
 * it as with one that was lent. NULL, with no change, unless the value is an open one that scripts own, or if
 * it needs another that they own: so take an animator before its instances, and before those that share its
 * model. */
SINEW_LUA_API sinew_animator *sinew_lua_take_animator(struct lua_State *lua, int index);
SINEW_LUA_API sinew_instance *sinew_lua_take_instance(struct lua_State *lua, int index);

#endif
