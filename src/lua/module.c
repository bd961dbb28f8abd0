/* The module's table, and what <sinew/lua.h> gives a game. */
#include <sinew/lua.h>

#include "classes.h"
#include "errors.h"

static snl_binding *prepare(lua_State *lua) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (!snl_binding_of(lua)) {
        luaL_checkversion(lua);
        snl_define_animator(lua);
        snl_define_instance(lua);
        snl_define_locomotion(lua);
        snl_define_reloader(lua);
        snl_define_views(lua);
        snl_create_binding(lua);
    }
    return snl_binding_of(lua);
}

int luaopen_sinew(lua_State *lua) {
    static const luaL_Reg functions[] = {{"load", snl_load},
                                         {"load_string", snl_load_string},
                                         {"watch", snl_watch},
                                         {"locomotion", snl_new_locomotion},
                                         {"apply_motion", snl_apply_motion},
                                         {NULL, NULL}};
    prepare(lua);
    lua_newtable(lua);
    luaL_setfuncs(lua, functions, 0);
    lua_pushliteral(lua, SINEW_VERSION);
    lua_setfield(lua, -2, "version");
    return 1;
}

void sinew_lua_open(lua_State *lua, const sinew_load_options *defaults) {
    snl_binding *binding = prepare(lua);
    binding->defaults = defaults ? *defaults : (sinew_load_options){.model = NULL};
    binding->defaults.model = NULL;
    if (binding->defaults.confine_to) {
        binding->defaults.confine_to = lua_pushstring(lua, binding->defaults.confine_to);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &binding->defaults.confine_to);
    }
    luaL_requiref(lua, "sinew", luaopen_sinew, false);
}

static void lend(lua_State *lua, snl_kind kind, void *native) {
    snl_binding *binding = prepare(lua);
    if (!native || binding->is_closed) {
        lua_pushnil(lua);
        return;
    }
    snl_thing *thing = snl_find_thing(binding, native);
    if (thing) {
        thing->users++;
    } else {
        thing = snl_add_thing(binding, kind, native, false);
    }
    if (!thing) {
        snl_fail(lua, "not enough memory");
    }
    snl_push_thing(lua, thing);
}

void sinew_lua_lend_animator(lua_State *lua, const sinew_animator *animator) {
    lend(lua, SNL_ANIMATOR, (void *)animator);
}

void sinew_lua_lend_instance(lua_State *lua, sinew_instance *instance) {
    lend(lua, SNL_INSTANCE, instance);
}

void sinew_lua_revoke(lua_State *lua, const void *animator_or_instance) {
    (void)lua_checkstack(lua, 1);
    snl_binding *binding = snl_binding_of(lua);
    snl_thing *thing = binding ? snl_find_thing(binding, animator_or_instance) : NULL;
    if (thing && !thing->is_owned) {
        snl_revoke(binding, thing);
    }
}

static snl_thing *thing_at(lua_State *lua, int index, snl_kind kind) {
    return lua_checkstack(lua, 2) ? snl_to_thing(lua, index, kind) : NULL;
}

const sinew_animator *sinew_lua_to_animator(lua_State *lua, int index) {
    const snl_thing *thing = thing_at(lua, index, SNL_ANIMATOR);
    return thing ? thing->native : NULL;
}

sinew_instance *sinew_lua_to_instance(lua_State *lua, int index) {
    const snl_thing *thing = thing_at(lua, index, SNL_INSTANCE);
    return thing ? thing->native : NULL;
}

static void *take(snl_thing *thing) {
    if (!thing || !thing->is_owned || (thing->needs && thing->needs->is_owned)) {
        return NULL;
    }
    thing->is_owned = false;
    snl_need(thing, NULL);
    return thing->native;
}

sinew_animator *sinew_lua_take_animator(lua_State *lua, int index) {
    return take(thing_at(lua, index, SNL_ANIMATOR));
}

sinew_instance *sinew_lua_take_instance(lua_State *lua, int index) {
    return take(thing_at(lua, index, SNL_INSTANCE));
}
