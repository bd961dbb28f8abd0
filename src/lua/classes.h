/* What each file gives the module. */
#ifndef SN_LUA_CLASSES_H
#define SN_LUA_CLASSES_H

#include "handles.h"

void snl_define_animator(lua_State *lua);
void snl_define_instance(lua_State *lua);
void snl_define_locomotion(lua_State *lua);
void snl_define_reloader(lua_State *lua);
void snl_define_views(lua_State *lua);

/* An instance's, beside those of instance.c. */
extern const luaL_Reg snl_controller_methods[], snl_playing_methods[], snl_pose_methods[];
int snl_get_controllers(lua_State *lua);
int snl_get_states(lua_State *lua);
int snl_get_dropped_events(lua_State *lua);

/* These take an instance, a name and a value: they are methods, and what assigning to a view does. */
int snl_set_controller(lua_State *lua);
int snl_set_state(lua_State *lua);

int snl_load(lua_State *lua);
int snl_load_string(lua_State *lua);
int snl_watch(lua_State *lua);
int snl_new_instance(lua_State *lua);
int snl_new_locomotion(lua_State *lua);
int snl_apply_motion(lua_State *lua);

/* x, y, z and a turn, from `index` on. */
sinew_motion snl_read_motion(lua_State *lua, int index);

/* A load's `report` that gives warnings to Lua. */
void snl_warn(void *lua, const sinew_error *problem);

/* Pushes true, or nil and a message. */
int snl_push_outcome(lua_State *lua, bool is_done, const char *otherwise);

int luaopen_sinew(lua_State *lua);

#endif
