/* A game with a Lua state, which works from the checkout's root and counts sinew's memory.
 *
 * Scripts get a table `game`: bytes() is what sinew holds now; animator(text) and instance(animator) make one
 * of the game's own, and return it, lent, and its number; take(object) returns such a number or nil;
 * lend(number) lends again; and destroy(number) revokes and destroys, instances first. */
#ifndef TESTS_LUA_GAME_H
#define TESTS_LUA_GAME_H

#include <lauxlib.h>
#include <lualib.h>

#include <sinew/lua.h>
#include <sinew/sinew.h>

#include "support/harness.h"

lua_State *start_game(void);

/* Closes the state, destroys what the game owns, and fails if any memory is left. */
void end_game(lua_State *lua);

/* Both fail the test on an error. What the code returns stays on the stack. */
void run_code(lua_State *lua, const char *code);
void run_script(lua_State *lua, const char *name);

#endif
