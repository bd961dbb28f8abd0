/* Hot reload. Each version that scripts come to know is kept for them, and is then an animator like any. */
#include "classes.h"
#include "errors.h"
#include "tables.h"

/* What a version may weigh, to pace the collector. */
enum { USUAL_BYTES = 1 << 20 };

typedef struct watch_options {
    float fade;
    bool layer;
    uint64_t max_events;
} watch_options;

int snl_watch(lua_State *lua) {
    static const snl_field fields[] = {SNL_FIELD(watch_options, fade, SNL_AMOUNT_OR_DEFAULT),
                                       SNL_FIELD(watch_options, layer, SNL_FLAG),
                                       SNL_FIELD(watch_options, max_events, SNL_COUNT),
                                       {.name = NULL}};
    const char *path = snl_text(lua, 1, "the path");
    lua_settop(lua, 2);
    sinew_load_options load = snl_binding_of(lua)->defaults;
    watch_options chosen = {0, load.layer, load.max_events};
    snl_read_fields(lua, 2, "the options", fields, &chosen);
    load.layer = chosen.layer;
    load.max_events = chosen.max_events;
    if (!load.report) {
        /* A coroutine may be gone by the next load. */
        lua_rawgeti(lua, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
        load.report = snl_warn;
        load.report_user = lua_tothread(lua, -1);
    }
    snl_new_handle(lua, SNL_RELOADER);
    sinew_error error;
    sinew_reloader *reloader =
        sinew_reloader_create(path, &load, &(sinew_reloader_options){.fade = chosen.fade}, &error);
    if (!reloader) {
        return snl_push_outcome(lua, false, error.message);
    }
    snl_own(lua, SNL_RELOADER, reloader, NULL, USUAL_BYTES);
    return 1;
}

static sinew_reloader *reloader_of(lua_State *lua) {
    return snl_check_thing(lua, 1, SNL_RELOADER)->native;
}

/* The caller is one of its users. */
static snl_thing *newest_version(lua_State *lua) {
    snl_binding *binding = snl_binding_of(lua);
    const sinew_reloader *reloader = reloader_of(lua);
    snl_thing *version = snl_find_thing(binding, sinew_reloader_animator(reloader));
    if (version) {
        version->users++;
        return version;
    }
    version = snl_add_thing(binding, SNL_ANIMATOR, sinew_reloader_keep(reloader), true);
    if (!version) {
        snl_fail(lua, "not enough memory");
    }
    return version;
}

static int get_animator(lua_State *lua) {
    snl_push_thing(lua, newest_version(lua));
    return 1;
}

static int poll_files(lua_State *lua) {
    sinew_error error;
    const sinew_reload_result result = sinew_reloader_poll(reloader_of(lua), &error);
    if (result == SINEW_RELOAD_FAILED) {
        return snl_push_outcome(lua, false, error.message);
    }
    lua_pushboolean(lua, result == SINEW_RELOAD_LOADED);
    if (result == SINEW_RELOAD_LOADED && lua_gc(lua, LUA_GCISRUNNING) == 1) {
        /* The collector cannot see what the handles of old versions hold. */
        lua_gc(lua, LUA_GCSTEP, USUAL_BYTES >> 10);
    }
    return 1;
}

static int catch_up(lua_State *lua) {
    const sinew_reloader *reloader = reloader_of(lua);
    snl_thing *instance = snl_check_thing(lua, 2, SNL_INSTANCE);
    bool has_moved = false;
    if (instance->is_owned &&
        sinew_instance_animator(instance->native) != sinew_reloader_animator(reloader)) {
        snl_thing *version = newest_version(lua);
        has_moved = sinew_reloader_catch_up(reloader, instance->native);
        if (has_moved) {
            snl_need(instance, version);
        }
        snl_release(version);
    }
    lua_pushboolean(lua, has_moved);
    return 1;
}

void snl_define_reloader(lua_State *lua) {
    static const luaL_Reg methods[] = {{"poll", poll_files}, {"catch_up", catch_up}, {NULL, NULL}};
    static const luaL_Reg properties[] = {{"animator", get_animator}, {NULL, NULL}};
    snl_define_class(lua, SNL_RELOADER, (const luaL_Reg *const[]){methods, NULL}, properties);
}
