/* Raising errors, and checking single values. `what` names a value in the message. */
#ifndef SN_LUA_ERRORS_H
#define SN_LUA_ERRORS_H

#include <lua.h>
#include <stdbool.h>
#include <stddef.h>

/* Unlike luaL_error, it has copied its arguments before a finalizer can free them. */
#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
_Noreturn void
snl_fail(lua_State *lua, const char *format, ...);

_Noreturn void snl_fail_type(lua_State *lua, int index, const char *what, const char *expected);

/* The search for what a wrong name was meant to be. Start it with `wrong` alone. */
typedef struct snl_guess {
    const char *wrong, *nearest;
    size_t distance;
    char known[640]; /* the candidates, as far as they fit */
    bool has_more;
} snl_guess;

void snl_consider(snl_guess *guess, const char *candidate);
_Noreturn void snl_fail_guess(lua_State *lua, const snl_guess *guess, const char *noun);

/* None converts between strings and numbers, so none allocates. */
const char *snl_text(lua_State *lua, int index, const char *what);
float snl_number(lua_State *lua, int index, const char *what);
float snl_number_or(lua_State *lua, int index, const char *what, float absent);
float snl_amount(lua_State *lua, int index, const char *what); /* 0 or more */
lua_Integer snl_integer(lua_State *lua, int index, const char *what, lua_Integer least, lua_Integer most);

/* The place of a string in a list that ends with NULL. */
int snl_choice(lua_State *lua, int index, const char *what, const char *const *choices);

#endif
