#include "handles.h"

#include "errors.h"

static const char binding_key[] = "sinew.binding";
static const char handles_key[] = "sinew.handles";
static const char *const class_names[] = {"sinew.Animator", "sinew.Instance", "sinew.Locomotion",
                                          "sinew.Reloader"};
static const char *const nouns[] = {"animator", "instance", "locomotion", "reloader"};

snl_binding *snl_binding_of(lua_State *lua) {
    lua_getfield(lua, LUA_REGISTRYINDEX, binding_key);
    snl_binding *binding = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return binding;
}

static int close_binding(lua_State *lua) {
    snl_close_binding(lua_touserdata(lua, 1));
    return 0;
}

void snl_create_binding(lua_State *lua) {
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushliteral(lua, "v");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_setfield(lua, LUA_REGISTRYINDEX, handles_key);

    snl_binding *binding = lua_newuserdatauv(lua, sizeof *binding, 0);
    *binding = (snl_binding){.is_closed = false};
    lua_newtable(lua);
    lua_pushcfunction(lua, close_binding);
    lua_setfield(lua, -2, "__gc");
    lua_setmetatable(lua, -2);
    lua_setfield(lua, LUA_REGISTRYINDEX, binding_key);
}

static snl_thing *thing_of(const snl_handle *handle) {
    return handle && !handle->binding->is_closed ? handle->thing : NULL;
}

snl_thing *snl_to_thing(lua_State *lua, int index, snl_kind kind) {
    snl_thing *thing = thing_of(luaL_testudata(lua, index, class_names[kind]));
    return thing && thing->native && !thing->is_busy ? thing : NULL;
}

snl_thing *snl_check_thing(lua_State *lua, int index, snl_kind kind) {
    snl_thing *thing = thing_of(luaL_checkudata(lua, index, class_names[kind]));
    if (!thing) {
        snl_fail(lua, "the %s is closed", nouns[kind]);
    }
    if (!thing->native) {
        snl_fail(lua, "the game has revoked %s %s", thing->is_owned ? "the animator behind this" : "this",
                 nouns[kind]);
    }
    if (thing->is_busy) {
        snl_fail(lua, "a ground function cannot use the %s that called it", nouns[kind]);
    }
    return thing;
}

const sinew_animator *snl_animator(lua_State *lua, int index) {
    return snl_check_thing(lua, index, SNL_ANIMATOR)->native;
}

sinew_instance *snl_instance(lua_State *lua, int index) {
    return snl_check_thing(lua, index, SNL_INSTANCE)->native;
}

snl_handle *snl_new_handle(lua_State *lua, snl_kind kind) {
    snl_handle *handle = lua_newuserdatauv(lua, sizeof *handle, SNL_STATES);
    *handle = (snl_handle){snl_binding_of(lua), NULL};
    if (handle->binding->is_closed) {
        snl_fail(lua, "the Lua state is closing");
    }
    luaL_setmetatable(lua, class_names[kind]);
    return handle;
}

static void remember_handle(lua_State *lua, const snl_thing *thing) {
    lua_getfield(lua, LUA_REGISTRYINDEX, handles_key);
    lua_pushvalue(lua, -2);
    lua_rawsetp(lua, -2, thing);
    lua_pop(lua, 1);
}

/* The collector sees only the small handle, so it is made to work as if Lua had allocated the rest. */
static void charge(lua_State *lua, snl_binding *binding, size_t bytes) {
    const size_t most = (size_t)1 << 30;
    binding->uncharged_bytes += bytes < most ? bytes : most;
    const int kilobytes = (int)(binding->uncharged_bytes / 1024);
    binding->uncharged_bytes %= 1024;
    if (kilobytes > 0 && lua_gc(lua, LUA_GCISRUNNING) == 1) {
        lua_gc(lua, LUA_GCSTEP, kilobytes);
    }
}

void snl_own(lua_State *lua, snl_kind kind, void *native, snl_thing *needs, size_t bytes) {
    snl_handle *handle = lua_touserdata(lua, -1);
    handle->thing = snl_add_thing(handle->binding, kind, native, true);
    if (!handle->thing) {
        snl_fail(lua, "not enough memory");
    }
    snl_need(handle->thing, needs);
    remember_handle(lua, handle->thing);
    charge(lua, handle->binding, bytes);
}

void snl_push_thing(lua_State *lua, snl_thing *thing) {
    lua_getfield(lua, LUA_REGISTRYINDEX, handles_key);
    lua_rawgetp(lua, -1, thing);
    lua_remove(lua, -2);
    if (thing_of(lua_touserdata(lua, -1)) == thing) {
        snl_release(thing);
        return;
    }
    lua_pop(lua, 1);
    snl_new_handle(lua, thing->kind)->thing = thing;
    remember_handle(lua, thing);
}

/* ---- What all classes share. Each function has the same upvalues. */

enum { METHODS = 1, PROPERTIES, KIND };

static snl_kind own_kind(lua_State *lua) {
    return (snl_kind)lua_tointeger(lua, lua_upvalueindex(KIND));
}

static int close_handle(lua_State *lua) {
    snl_handle *handle = luaL_checkudata(lua, 1, class_names[own_kind(lua)]);
    snl_thing *thing = thing_of(handle);
    handle->thing = NULL;
    if (thing) {
        snl_release(thing);
    }
    return 0;
}

static int describe(lua_State *lua) {
    const char *name = class_names[own_kind(lua)];
    const snl_thing *thing = thing_of(luaL_checkudata(lua, 1, name));
    if (thing && thing->native) {
        lua_pushfstring(lua, "%s: %p", name, thing->native);
    } else {
        lua_pushfstring(lua, "%s (%s)", name, thing ? "revoked" : "closed");
    }
    return 1;
}

static bool push_member(lua_State *lua, int members) {
    lua_pushvalue(lua, 2);
    return lua_rawget(lua, lua_upvalueindex(members)) != LUA_TNIL;
}

static _Noreturn void fail_member(lua_State *lua) {
    snl_guess guess = {.wrong = snl_text(lua, 2, "a field's name")};
    for (int members = METHODS; members <= PROPERTIES; members++) {
        for (lua_pushnil(lua); lua_next(lua, lua_upvalueindex(members)); lua_pop(lua, 1)) {
            snl_consider(&guess, lua_tostring(lua, -2));
        }
    }
    const snl_thing *instance = snl_to_thing(lua, 1, SNL_INSTANCE);
    if (instance &&
        sinew_find_controller(sinew_instance_animator(instance->native), guess.wrong) != SINEW_NONE) {
        snl_fail(lua, "no field \"%s\"; did you mean controllers.%s?", guess.wrong, guess.wrong);
    }
    snl_fail_guess(lua, &guess, "field");
}

static int get_member(lua_State *lua) {
    if (push_member(lua, METHODS)) {
        return 1;
    }
    if (!push_member(lua, PROPERTIES)) {
        fail_member(lua);
    }
    return lua_tocfunction(lua, -1)(lua);
}

static int set_member(lua_State *lua) {
    if (!push_member(lua, METHODS) && !push_member(lua, PROPERTIES)) {
        fail_member(lua);
    }
    snl_fail(lua, "the field \"%s\" can only be read", lua_tostring(lua, 2));
}

void snl_define_class(lua_State *lua, snl_kind kind, const luaL_Reg *const *methods,
                      const luaL_Reg *properties) {
    static const luaL_Reg shared[] = {{"__index", get_member},  {"__newindex", set_member},
                                      {"__gc", close_handle},   {"__close", close_handle},
                                      {"__tostring", describe}, {NULL, NULL}};
    lua_newtable(lua);
    for (; *methods; methods++) {
        luaL_setfuncs(lua, *methods, 0);
    }
    luaL_newmetatable(lua, class_names[kind]);
    lua_pushvalue(lua, -2);
    lua_newtable(lua);
    luaL_setfuncs(lua, properties, 0);
    lua_pushinteger(lua, kind);
    luaL_setfuncs(lua, shared, KIND);
    lua_pushstring(lua, class_names[kind]);
    lua_setfield(lua, -2, "__metatable");
    lua_getfield(lua, -1, "__close");
    lua_setfield(lua, -3, "close");
    lua_pop(lua, 2);
}
