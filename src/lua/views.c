/* `hero.controllers` and `hero.states`: userdata that act as tables. Each holds only its instance's handle.
 */
#include "classes.h"
#include "names.h"

typedef struct view {
    const char *class_name;
    int user_value;
    snl_topic topic;
    lua_CFunction set;
} view;

static const view controllers = {"sinew.Controllers", SNL_CONTROLLERS, SNL_CONTROLLER, snl_set_controller};
static const view states = {"sinew.States", SNL_STATES, SNL_MACHINE, snl_set_state};

/* Puts the instance in the place of the view, at index 1. */
static const view *unwrap(lua_State *lua) {
    const view *own = lua_touserdata(lua, lua_upvalueindex(1));
    luaL_checkudata(lua, 1, own->class_name);
    lua_getiuservalue(lua, 1, 1);
    lua_replace(lua, 1);
    return own;
}

static void push_value(lua_State *lua, const view *own, int32_t handle) {
    const sinew_instance *instance = snl_instance(lua, 1);
    if (own->topic == SNL_CONTROLLER) {
        lua_pushnumber(lua, sinew_value(instance, handle));
    } else {
        snl_push_name(lua, sinew_state_name(sinew_instance_animator(instance), handle,
                                            sinew_current_state(instance, handle)));
    }
}

static int get(lua_State *lua) {
    const view *own = unwrap(lua);
    push_value(lua, own, snl_find(lua, 2, snl_instance(lua, 1), own->topic));
    return 1;
}

static int set(lua_State *lua) {
    return unwrap(lua)->set(lua);
}

static int next(lua_State *lua) {
    const view *own = unwrap(lua);
    const sinew_instance *instance = snl_instance(lua, 1);
    const int32_t handle = lua_isnoneornil(lua, 2) ? 0 : snl_find(lua, 2, instance, own->topic) + 1;
    const char *name = snl_name_at((snl_names){sinew_instance_animator(instance), own->topic, 0}, handle);
    snl_push_name(lua, name);
    push_value(lua, own, handle);
    return name ? 2 : 0;
}

static int pairs(lua_State *lua) {
    luaL_getmetafield(lua, 1, "next");
    lua_pushvalue(lua, 1);
    return 2;
}

static void define(lua_State *lua, const view *own) {
    static const luaL_Reg functions[] = {
        {"__index", get}, {"__newindex", set}, {"__pairs", pairs}, {"next", next}, {NULL, NULL}};
    luaL_newmetatable(lua, own->class_name);
    lua_pushlightuserdata(lua, (void *)own);
    luaL_setfuncs(lua, functions, 1);
    lua_pushstring(lua, own->class_name);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 1);
}

void snl_define_views(lua_State *lua) {
    define(lua, &controllers);
    define(lua, &states);
}

static int push_view(lua_State *lua, const view *own) {
    snl_instance(lua, 1);
    if (lua_getiuservalue(lua, 1, own->user_value) == LUA_TNIL) {
        lua_newuserdatauv(lua, 0, 1);
        luaL_setmetatable(lua, own->class_name);
        lua_pushvalue(lua, 1);
        lua_setiuservalue(lua, -2, 1);
        lua_pushvalue(lua, -1);
        lua_setiuservalue(lua, 1, own->user_value);
    }
    return 1;
}

int snl_get_controllers(lua_State *lua) {
    return push_view(lua, &controllers);
}

int snl_get_states(lua_State *lua) {
    return push_view(lua, &states);
}
