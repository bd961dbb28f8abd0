/* Scripts know all by name, so nothing that they hold goes stale when an instance changes its animator. */
#ifndef SN_LUA_NAMES_H
#define SN_LUA_NAMES_H

#include <lua.h>

#include <sinew/types.h>

typedef enum snl_topic {
    SNL_BONE,
    SNL_CLIP,
    SNL_CONTROLLER,
    SNL_EVENT,
    SNL_MACHINE,
    SNL_MASK,
    SNL_MORPH,
    SNL_SLOT,
    SNL_SNAPSHOT,
    SNL_SOCKET,
    SNL_STATE
} snl_topic;

/* The names of one topic in one animator. */
typedef struct snl_names {
    const sinew_animator *animator;
    snl_topic topic;
    sinew_machine machine; /* for states */
} snl_names;

/* NULL past the last. */
const char *snl_name_at(snl_names names, int32_t index);

/* The handle of the name at a stack index. They raise, with a suggestion, if there is none. */
int32_t snl_find_among(lua_State *lua, int index, snl_names names);
int32_t snl_find(lua_State *lua, int index, const sinew_instance *instance, snl_topic topic);

/* Pushes nil for NULL. It keeps the string, so that the same name makes no garbage the next time. */
void snl_push_name(lua_State *lua, const char *name);

#endif
