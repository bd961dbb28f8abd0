/* Runs the scripts that check themselves. Each must also leave no memory behind. */
#include <stdlib.h>

#include "lua/game.h"

static const char *const scripts[] = {"usage",       "errors", "garbage",  "lifetimes",
                                      "annotations", "manual", "reloading"};

START_TEST(a_script_passes) {
    lua_State *lua = start_game();
    run_code(lua, "print = function() end");
    lua_pushstring(lua, SINEW_SOURCE_DIR);
    lua_setglobal(lua, "root");
    run_script(lua, scripts[_i]);
    end_game(lua);
}
END_TEST

START_TEST(any_order_of_collection_is_safe) {
    lua_State *lua = start_game();
    run_code(lua, text("seed = %d", _i));
    run_script(lua, "random_lives");
    end_game(lua);
}
END_TEST

void add_tests(TCase *tests) {
    const char *seeds = getenv("SINEW_LUA_SEEDS"); /* for a longer search */
    tcase_add_loop_test(tests, a_script_passes, 0, (int)(sizeof scripts / sizeof *scripts));
    tcase_add_loop_test(tests, any_order_of_collection_is_safe, 0, seeds ? (int)strtol(seeds, NULL, 10) : 6);
}
