#include "lua/game.h"
#include "support/ledger.h"

#include <string.h>
#include <unistd.h>

enum { MOST_OWNED = 4096 };

static ledger memory;
static struct owned {
    sinew_animator *animator;
    sinew_instance *instance;
} owned[MOST_OWNED];
static int owned_count;

static const sinew_load_options counting = {.allocator = LEDGER_ALLOCATOR(&memory)};

static int bytes(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)memory.bytes);
    return 1;
}

static void push_loan(lua_State *lua, struct owned object) {
    if (object.animator) {
        sinew_lua_lend_animator(lua, object.animator);
    } else {
        sinew_lua_lend_instance(lua, object.instance);
    }
}

static int keep(lua_State *lua, struct owned object) {
    if (!object.animator && !object.instance) {
        return 0;
    }
    ck_assert_int_lt(owned_count, MOST_OWNED);
    lua_pushinteger(lua, owned_count);
    owned[owned_count++] = object;
    return 1;
}

static int keep_and_lend(lua_State *lua, struct owned object) {
    if (!keep(lua, object)) {
        return 0;
    }
    push_loan(lua, object);
    lua_insert(lua, -2);
    return 2;
}

static int new_animator(lua_State *lua) {
    const char *content = luaL_checkstring(lua, 1);
    return keep_and_lend(
        lua,
        (struct owned){sinew_animator_load_memory(content, strlen(content), NULL, &counting, NULL), NULL});
}

static int new_instance(lua_State *lua) {
    const sinew_animator *animator = owned[luaL_checkinteger(lua, 1)].animator;
    return keep_and_lend(lua, (struct owned){NULL, sinew_instance_create(animator, NULL)});
}

static int take(lua_State *lua) {
    return keep(lua, (struct owned){sinew_lua_take_animator(lua, 1), sinew_lua_take_instance(lua, 1)});
}

static int lend(lua_State *lua) {
    push_loan(lua, owned[luaL_checkinteger(lua, 1)]);
    return 1;
}

static bool needs(struct owned user, const sinew_animator *animator) {
    return user.instance && sinew_instance_animator(user.instance) == animator;
}

/* `lua` is NULL once the state is closed. */
static void destroy_owned(lua_State *lua, int number) {
    const struct owned object = owned[number];
    owned[number] = (struct owned){NULL, NULL};
    for (int i = 0; object.animator && i < owned_count; i++) {
        /* One that shares a model was taken after the one that it shares it with. */
        const bool shares = i > number && owned[i].animator &&
                            sinew_animator_model(owned[i].animator) == sinew_animator_model(object.animator);
        if (shares || needs(owned[i], object.animator)) {
            destroy_owned(lua, i);
        }
    }
    if (lua) {
        sinew_lua_revoke(lua, object.instance);
        sinew_lua_revoke(lua, object.animator);
    }
    sinew_instance_destroy(object.instance);
    sinew_animator_destroy(object.animator);
}

static int destroy(lua_State *lua) {
    destroy_owned(lua, (int)luaL_checkinteger(lua, 1));
    return 0;
}

lua_State *start_game(void) {
    static const luaL_Reg functions[] = {{"bytes", bytes},
                                         {"animator", new_animator},
                                         {"instance", new_instance},
                                         {"take", take},
                                         {"lend", lend},
                                         {"destroy", destroy},
                                         {NULL, NULL}};
    ck_assert_int_eq(chdir(source_path(".")), 0);
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    /* It is older than the module, so its finalizer runs after the module's. */
    run_code(lua, "early = setmetatable({}, {__gc = function(self) if self.last then self.last() end end})");
    sinew_lua_open(lua, &counting);
    lua_setglobal(lua, "sinew");
    lua_newtable(lua);
    luaL_setfuncs(lua, functions, 0);
    lua_setglobal(lua, "game");
    lua_pushstring(
        lua, write_text("tiny.gltf", json("{'asset': {'version': '2.0'}, 'nodes': [{'name': 'root'}]}")));
    lua_setglobal(lua, "tiny_model");
    return lua;
}

void end_game(lua_State *lua) {
    lua_close(lua);
    for (int i = 0; i < owned_count; i++) {
        destroy_owned(NULL, i);
    }
    owned_count = 0;
    ck_assert_uint_eq(memory.bytes, 0);
}

void run_code(lua_State *lua, const char *code) {
    if (luaL_dostring(lua, code)) {
        ck_abort_msg("%s", lua_tostring(lua, -1));
    }
}

void run_script(lua_State *lua, const char *name) {
    if (luaL_dofile(lua, text("tests/lua/scripts/%s.lua", name))) {
        ck_abort_msg("%s", lua_tostring(lua, -1));
    }
}
