/* What a game does through <sinew/lua.h>. */
#include <stdlib.h>

#include "lua/game.h"

static sinew_animator *load(const char *name) {
    sinew_animator *animator = sinew_animator_load(source_path(text("animators/%s.json", name)), NULL, NULL);
    ck_assert_ptr_nonnull(animator);
    return animator;
}

START_TEST(a_lent_instance_is_the_games_own) {
    lua_State *lua = start_game();
    sinew_animator *animator = load("flashlight");
    sinew_instance *hero = sinew_instance_create(animator, NULL);
    sinew_lua_lend_instance(lua, hero);
    sinew_lua_lend_instance(lua, hero);
    ck_assert(lua_rawequal(lua, -1, -2));
    ck_assert_ptr_eq(sinew_lua_to_instance(lua, -1), hero);
    ck_assert(!sinew_lua_to_animator(lua, -1) && !sinew_lua_take_instance(lua, -1));
    lua_setglobal(lua, "hero");
    run_code(lua, "hero.controllers.speed = 1.25; assert(hero.animator == nil); hero:close()");
    ck_assert(!sinew_lua_to_instance(lua, -1));
    sinew_lua_lend_animator(lua, NULL);
    ck_assert(lua_isnil(lua, -1) && !sinew_lua_to_animator(lua, -1));
    sinew_lua_revoke(lua, animator);
    end_game(lua);
    ck_assert(sinew_value(hero, sinew_find_controller(animator, "speed")) == 1.25F);
    sinew_instance_destroy(hero);
    sinew_animator_destroy(animator);
}
END_TEST

START_TEST(what_is_taken_outlasts_the_state) {
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    sinew_lua_open(lua, NULL);
    lua_pushstring(lua, source_path("animators/explorer.json"));
    lua_setglobal(lua, "path");
    run_code(lua, "local sinew = require 'sinew'\n"
                  "local explorer = sinew.load(path)\n"
                  "local hero = explorer:instance()\n"
                  "sinew.locomotion{ground = function(_, y) return y end}:apply(hero)\n"
                  "hero.controllers.look_x = 30\n"
                  "return explorer, hero");
    ck_assert_ptr_null(sinew_lua_take_instance(lua, -1));
    sinew_animator *animator = sinew_lua_take_animator(lua, -2);
    sinew_instance *hero = sinew_lua_take_instance(lua, -1);
    ck_assert(animator && hero && !sinew_lua_take_animator(lua, -2));
    lua_close(lua);

    sinew_update(hero, 0.1F); /* its feet still have the script's ground */
    ck_assert(sinew_value(hero, sinew_find_controller(animator, "look_x")) == 30);
    sinew_instance_destroy(hero);
    sinew_animator_destroy(animator);
}
END_TEST

START_TEST(scripts_stay_in_the_games_folder) {
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    char folder[1024];
    (void)snprintf(folder, sizeof folder, "%s", source_path("animators"));
    sinew_lua_open(lua, &(sinew_load_options){.confine_to = folder});
    lua_pushstring(lua, folder);
    lua_setglobal(lua, "folder");
    folder[0] = '\0';
    lua_gc(lua, LUA_GCCOLLECT);
    run_code(lua, "local sinew = require 'sinew'\n"
                  "for _, load in ipairs {sinew.load, sinew.watch} do\n"
                  "    assert(select(2, load(folder .. '/../README.md')):find 'confined')\n"
                  "    assert(select(2, load(folder .. '/absent.json')):find 'No such file')\n"
                  "end\n"
                  "assert(select(2, sinew.load_string('{\"model\": \"x.glb\"}')):find 'confined')\n"
                  "assert(not pcall(sinew.load, folder .. '/a.json', {confine_to = '/'}))");
    lua_close(lua);
}
END_TEST

START_TEST(a_crowd_instance_has_no_pose) {
    lua_State *lua = start_game();
    sinew_animator *animator = load("flashlight");
    sinew_instance *hero = sinew_instance_create(animator, &(sinew_instance_options){.crowd = true});
    sinew_lua_lend_instance(lua, hero);
    lua_setglobal(lua, "hero");
    run_code(lua, "hero:update(1)\n"
                  "for method, name in pairs {socket = 'camera', bone = 'head', local_bone = 'head',\n"
                  "                           palette = 1, morph = 'blink'} do\n"
                  "    assert(select(2, pcall(hero[method], hero, name)):find 'made for crowds')\n"
                  "end");
    end_game(lua);
    sinew_instance_destroy(hero);
    sinew_animator_destroy(animator);
}
END_TEST

static void *allocate_until_spent(void *allowance, void *block, size_t old_size, size_t size) {
    if (size == 0) {
        free(block);
        return NULL;
    }
    return (!block || size > old_size) && --*(long *)allowance < 0 ? NULL : realloc(block, size);
}

START_TEST(lua_may_run_out_of_memory_anywhere) {
    int status = LUA_ERRMEM;
    int tries = 0;
    for (; status != LUA_OK; tries++) {
        lua_State *lua = start_game();
        run_code(lua, "local text = ('{\"model\": %q, \"controllers\": {\"a\": {}}}'):format(tiny_model)\n"
                      "return function()\n"
                      "    local first <close> = sinew.load_string(text)\n"
                      "    local hero = sinew.load_string(text, nil, {model_of = first}):instance()\n"
                      "    sinew.locomotion{ground = function() return #{} end}:update(0.01)\n"
                      "    for name in pairs(hero.controllers) do hero.animator:controller(name) end\n"
                      "    return hero:restore(hero:save()), game.animator(text)\n"
                      "end");
        long allowance = tries;
        lua_setallocf(lua, allocate_until_spent, &allowance);
        status = lua_pcall(lua, 0, 0, 0);
        if (status != LUA_OK) {
            assert_contains(lua_tostring(lua, -1), "not enough memory");
        }
        end_game(lua);
    }
    ck_assert_int_gt(tries, 10);
}
END_TEST

/* As Lua's own warning function does, it takes a whole message that starts with @ for a command. */
static void keep_warning(void *user, const char *piece, int goes_on) {
    const char **kept = user;
    if (*kept || goes_on || piece[0] != '@') {
        *kept = text("%s%s", *kept ? *kept : "", piece);
    }
}

START_TEST(a_warning_about_any_file_is_shown) {
    lua_State *lua = start_game();
    const char *kept = NULL;
    lua_setwarnf(lua, keep_warning, (void *)&kept);
    run_code(
        lua,
        "require('sinew').load_string('{\"controllers\": {\"c\": {\"rotation\": [0, 1,5, 0]}}}', '@a.json')");
    ck_assert_ptr_nonnull(kept);
    assert_contains(kept, "@a.json:1:");
    end_game(lua);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_warning_about_any_file_is_shown);
    tcase_add_test(tests, a_lent_instance_is_the_games_own);
    tcase_add_test(tests, what_is_taken_outlasts_the_state);
    tcase_add_test(tests, scripts_stay_in_the_games_folder);
    tcase_add_test(tests, a_crowd_instance_has_no_pose);
    tcase_add_test(tests, lua_may_run_out_of_memory_anywhere);
}
