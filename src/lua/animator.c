/* Loading animators, and asking what they hold. */
#include "classes.h"
#include "errors.h"
#include "names.h"
#include "tables.h"

/* Near enough to pace the collector. Counting would tie the animator's allocator to the state. */
static size_t estimate_bytes(const sinew_animator *animator, bool has_own_model) {
    const sinew_model *model = sinew_animator_model(animator);
    size_t bytes = 32768 + 1024 * (size_t)sinew_bone_count(model);
    for (sinew_clip clip = 0; has_own_model && clip < sinew_clip_count(animator); clip++) {
        bytes += sinew_get_clip(animator, clip)->bytes;
    }
    for (int32_t i = 0; has_own_model && i < sinew_mesh_count(model); i++) {
        const sinew_mesh_info *mesh = sinew_get_mesh(model, i);
        bytes +=
            (size_t)mesh->vertex_count * (24 + 6 * mesh->influence_count) + (size_t)mesh->triangle_count * 12;
    }
    return bytes;
}

void snl_warn(void *lua, const sinew_error *problem) {
    if (problem->status == SINEW_WARNING) {
        /* Lua takes a warning of one piece that starts with @, as a file's name may, for a command. */
        if (problem->message[0] == '@') {
            lua_warning(lua, "", true);
        }
        lua_warning(lua, problem->message, false);
    }
}

/* Without `data` it reads the file. */
static int load(lua_State *lua, const char *data, size_t size, const char *path, int options_at) {
    static const snl_field fields[] = {{.name = "model_of", .type = SNL_OWN},
                                       SNL_FIELD(sinew_load_options, layer, SNL_FLAG),
                                       SNL_FIELD(sinew_load_options, max_events, SNL_COUNT),
                                       {.name = NULL}};
    lua_settop(lua, options_at);
    sinew_load_options options = snl_binding_of(lua)->defaults;
    snl_read_fields(lua, options_at, "the options", fields, &options);
    if (!options.report) {
        options.report = snl_warn;
        options.report_user = lua;
    }
    const bool shares = snl_push_own_field(lua, options_at, "model_of");
    snl_new_handle(lua, SNL_ANIMATOR);
    snl_thing *sharing = shares ? snl_to_thing(lua, -2, SNL_ANIMATOR) : NULL;
    if (shares && !sharing) {
        snl_fail(lua, "model_of must be an animator that is not closed");
    }
    options.model = sharing ? sinew_animator_model(sharing->native) : NULL;

    sinew_error error;
    sinew_animator *animator = data ? sinew_animator_load_memory(data, size, path, &options, &error)
                                    : sinew_animator_load(path, &options, &error);
    if (!animator) {
        return snl_push_outcome(lua, false, error.message);
    }
    snl_own(lua, SNL_ANIMATOR, animator, sharing, estimate_bytes(animator, !shares));
    return 1;
}

int snl_load(lua_State *lua) {
    return load(lua, NULL, 0, snl_text(lua, 1, "the path"), 2);
}

int snl_load_string(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TSTRING);
    const char *path = lua_isnoneornil(lua, 2) ? NULL : snl_text(lua, 2, "the path");
    return load(lua, lua_tostring(lua, 1), lua_rawlen(lua, 1), path, 3);
}

static int32_t find(lua_State *lua, int index, snl_topic topic) {
    return snl_find_among(lua, index, (snl_names){snl_animator(lua, 1), topic, SINEW_NONE});
}

static int list_names(lua_State *lua) {
    static const char *const topics[] = {"bones",  "clips", "controllers", "events",  "machines", "masks",
                                         "morphs", "slots", "snapshots",   "sockets", "states",   NULL};
    snl_animator(lua, 1);
    const snl_topic topic = (snl_topic)snl_choice(lua, 2, "topic", topics);
    const sinew_machine machine = topic == SNL_STATE ? find(lua, 3, SNL_MACHINE) : SINEW_NONE;
    lua_newtable(lua);
    for (int32_t i = 0;
         lua_pushstring(lua, snl_name_at((snl_names){snl_animator(lua, 1), topic, machine}, i)); i++) {
        lua_rawseti(lua, -2, i + 1);
    }
    lua_pop(lua, 1);
    return 1;
}

static const sinew_controller_info *named_controller(lua_State *lua) {
    return sinew_get_controller(snl_animator(lua, 1), find(lua, 2, SNL_CONTROLLER));
}

static int describe_controller(lua_State *lua) {
    const sinew_controller_info info = *named_controller(lua);
    lua_newtable(lua);
    snl_put_number(lua, "min", info.min);
    snl_put_number(lua, "max", info.max);
    snl_put_number(lua, "value", info.value);
    snl_put_number(lua, "smooth", info.smooth);
    snl_put_flag(lua, "wrap", info.wrap);
    snl_put_flag(lua, "frozen", info.frozen);
    snl_put_flag(lua, "trigger", info.trigger);
    lua_pushstring(lua, named_controller(lua)->feed);
    lua_setfield(lua, -2, "feed");
    if (info.vector_size > 0) {
        lua_createtable(lua, info.vector_size, 0);
        for (int i = 0; i < info.vector_size; i++) {
            lua_pushnumber(lua, info.vector[i]);
            lua_rawseti(lua, -2, i + 1);
        }
        lua_setfield(lua, -2, info.vector_size == 3 ? "vector" : "rotation");
    }
    return 1;
}

static const sinew_clip_info *named_clip(lua_State *lua) {
    return sinew_get_clip(snl_animator(lua, 1), find(lua, 2, SNL_CLIP));
}

static int describe_clip(lua_State *lua) {
    lua_settop(lua, 2);
    lua_newtable(lua);
    snl_put_number(lua, "duration", named_clip(lua)->duration);
    lua_newtable(lua);
    for (int32_t i = 0; lua_newtable(lua), i < named_clip(lua)->event_count; i++) {
        const sinew_clip_event event = named_clip(lua)->events[i];
        lua_pushstring(lua, event.name);
        lua_setfield(lua, -2, "name");
        snl_put_number(lua, "time", event.time);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_pop(lua, 1);
    lua_setfield(lua, -2, "events");
    return 1;
}

static int get_fingerprint(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)sinew_animator_fingerprint(snl_animator(lua, 1)));
    return 1;
}

void snl_define_animator(lua_State *lua) {
    static const luaL_Reg methods[] = {{"instance", snl_new_instance},
                                       {"names", list_names},
                                       {"controller", describe_controller},
                                       {"clip", describe_clip},
                                       {NULL, NULL}};
    static const luaL_Reg properties[] = {{"fingerprint", get_fingerprint}, {NULL, NULL}};
    snl_define_class(lua, SNL_ANIMATOR, (const luaL_Reg *const[]){methods, NULL}, properties);
}
