#include "names.h"

#include <stdio.h>
#include <string.h>

#include "errors.h"
#include "handles.h"

enum { MOST_KEPT_NAMES = 4096 };

static const char kept_names_key[] = "sinew.names";

const char *snl_name_at(snl_names names, int32_t index) {
    const sinew_animator *animator = names.animator;
    switch (names.topic) {
    case SNL_BONE: {
        const sinew_bone_info *bone = sinew_get_bone(sinew_animator_model(animator), index);
        return bone ? bone->name : NULL;
    }
    case SNL_CLIP:
        return sinew_get_clip(animator, index) ? sinew_get_clip(animator, index)->name : NULL;
    case SNL_CONTROLLER:
        return sinew_get_controller(animator, index) ? sinew_get_controller(animator, index)->name : NULL;
    case SNL_EVENT:
        return sinew_event_name(animator, index);
    case SNL_MACHINE:
        return sinew_machine_name(animator, index);
    case SNL_MASK:
        return sinew_get_mask(animator, index) ? sinew_get_mask(animator, index)->name : NULL;
    case SNL_MORPH:
        return sinew_morph_name(sinew_animator_model(animator), index);
    case SNL_SLOT:
        return sinew_slot_name(animator, index);
    case SNL_SNAPSHOT:
        return sinew_snapshot_id(animator, index);
    case SNL_SOCKET:
        return sinew_get_socket(animator, index) ? sinew_get_socket(animator, index)->name : NULL;
    case SNL_STATE:
        return sinew_state_name(animator, names.machine, index);
    }
    return NULL;
}

static int32_t find_first(snl_names names, const char *name) {
    const char *candidate;
    for (int32_t i = 0; (candidate = snl_name_at(names, i)) != NULL; i++) {
        if (strcmp(candidate, name) == 0) {
            return i;
        }
    }
    return SINEW_NONE;
}

static int32_t find(snl_names names, const char *name) {
    switch (names.topic) {
    case SNL_BONE:
        return sinew_find_bone(sinew_animator_model(names.animator), name);
    case SNL_CLIP:
        return sinew_find_clip(names.animator, name);
    case SNL_CONTROLLER:
        return sinew_find_controller(names.animator, name);
    case SNL_MACHINE:
        return sinew_find_machine(names.animator, name);
    case SNL_MASK:
        return sinew_find_mask(names.animator, name);
    case SNL_SLOT:
        return sinew_find_slot(names.animator, name);
    case SNL_SNAPSHOT:
        return sinew_find_snapshot(names.animator, name);
    case SNL_SOCKET:
        return sinew_find_socket(names.animator, name);
    case SNL_STATE:
        return sinew_find_state(names.animator, names.machine, name);
    default:
        return find_first(names, name);
    }
}

int32_t snl_find_among(lua_State *lua, int index, snl_names names) {
    static const char *const nouns[] = {"bone",  "clip", "controller", "event",  "machine", "runtime mask",
                                        "morph", "slot", "snapshot",   "socket", "state"};
    char text[40];
    const char *name = text;
    if (names.topic == SNL_SNAPSHOT && lua_isinteger(lua, index)) {
        (void)snprintf(text, sizeof text, "%lld", (long long)lua_tointeger(lua, index));
    } else if (lua_type(lua, index) == LUA_TSTRING) {
        name = snl_text(lua, index, "a name");
    } else {
        (void)snprintf(text, sizeof text, "the %s's name", nouns[names.topic]);
        snl_fail_type(lua, index, text, "a string");
    }
    const int32_t found = find(names, name);
    if (found == SINEW_NONE) {
        snl_guess guess = {.wrong = name};
        for (int32_t i = 0; snl_name_at(names, i); i++) {
            snl_consider(&guess, snl_name_at(names, i));
        }
        snl_fail_guess(lua, &guess, nouns[names.topic]);
    }
    return found;
}

int32_t snl_find(lua_State *lua, int index, const sinew_instance *instance, snl_topic topic) {
    return snl_find_among(lua, index, (snl_names){sinew_instance_animator(instance), topic, SINEW_NONE});
}

/* They are kept by address, and another animator may have come to lie there. */
static bool push_kept_name(lua_State *lua, const char *name) {
    const int top = lua_gettop(lua);
    if (lua_getfield(lua, LUA_REGISTRYINDEX, kept_names_key) == LUA_TTABLE &&
        lua_rawgetp(lua, -1, name) == LUA_TSTRING && strcmp(lua_tostring(lua, -1), name) == 0) {
        lua_remove(lua, -2);
        return true;
    }
    lua_settop(lua, top);
    return false;
}

void snl_push_name(lua_State *lua, const char *name) {
    if (!name) {
        lua_pushnil(lua);
    } else if (!push_kept_name(lua, name)) {
        lua_pushstring(lua, name);
        snl_binding *binding = snl_binding_of(lua);
        if (++binding->kept_names > MOST_KEPT_NAMES) {
            binding->kept_names = 0;
            lua_pushnil(lua);
            lua_setfield(lua, LUA_REGISTRYINDEX, kept_names_key);
        }
        luaL_getsubtable(lua, LUA_REGISTRYINDEX, kept_names_key);
        lua_pushvalue(lua, -2);
        lua_rawsetp(lua, -2, name);
        lua_pop(lua, 1);
    }
}
