/* What a game calls, while memory runs out. The doll has every type of rule, an inner file and libraries. */
#include <stdio.h>
#include <string.h>

#include <sinew/sinew.h>

#include "export/pack.h"
#include "failure/heap.h"
#include "support/harness.h"

#ifdef SINEW_HAS_LUA
#include <lauxlib.h>
#include <lualib.h>

#include <sinew/lua.h>
#endif

#define DOLL SINEW_SOURCE_DIR "/tests/data/version_1/doll"

static void assert_told(bool has_failed, const sinew_error *error) {
    ck_assert_msg(stop_watching_heap() == has_failed, "%s", has_failed ? error->message : "no error is told");
    if (has_failed) {
        ck_assert_msg(error->status == SINEW_ERROR_MEMORY, "%s", error->message);
        assert_contains(error->message, "out of memory");
    }
}

static const char *path;

static void load_animator(void) {
    const sinew_load_options options = {.appearance = true, .confine_to = SINEW_SOURCE_DIR};
    sinew_error error;
    watch_heap();
    sinew_animator *animator = sinew_animator_load(path, &options, &error);
    sinew_animator_destroy(animator);
    assert_told(!animator, &error);
}

START_TEST(loading_an_animator_or_a_pack) {
    path = _i == 0 ? DOLL ".json" : DOLL ".sinew";
    refuse_each_allocation(load_animator);
}
END_TEST

static void load_model(void) {
    sinew_error error;
    watch_heap();
    sinew_model *model = sinew_model_load(path, &(sinew_load_options){.appearance = true}, &error);
    sinew_model_destroy(model);
    assert_told(!model, &error);
}

START_TEST(loading_a_model) {
    path = _i == 0 ? DOLL ".glb" : DOLL ".sinew";
    refuse_each_allocation(load_model);
}
END_TEST

static void pack(void *load) {
    sn_pack_animator(load, sn_read_file(&((sn_load *)load)->scratch, DOLL ".json", UINT32_MAX, NULL), true);
}

static void pack_doll(void) {
    sn_load load;
    sinew_error error;
    watch_heap();
    sn_load_begin(&load, DOLL ".json", NULL, &error);
    const bool is_packed = sn_try(&load, pack, &load);
    sn_load_end(&load);
    assert_told(!is_packed, &error);
}

START_TEST(packing) {
    refuse_each_allocation(pack_doll);
}
END_TEST

static sinew_animator *doll;

/* A call that fails leaves the block of its instance as it was. */
static bool copy_fade(sinew_instance *hero, sinew_instance *twin, bool *has_changed) {
    static uint8_t blocks[3][8192];
    const size_t size = sinew_save(hero, blocks[0], sizeof blocks[0]);
    sinew_instance *failed = hero;
    if (sinew_switch(hero, doll, &(sinew_switch_options){.fade = 1, .carry_on = true})) {
        failed = sinew_restore(twin, blocks[1], sinew_save(hero, blocks[1], sizeof blocks[1])) ? NULL : twin;
    }
    *has_changed =
        size > sizeof blocks[0] || (failed && (sinew_save(failed, blocks[2], sizeof blocks[2]) != size ||
                                               memcmp(blocks[0], blocks[2], size) != 0));
    return !failed;
}

static void make_characters(void) {
    bool has_changed = false;
    watch_heap();
    sinew_instance *hero = sinew_instance_create(doll, &(sinew_instance_options){.crowd = true});
    sinew_instance *twin = sinew_instance_create(doll, NULL);
    sinew_workspace *workspace = sinew_workspace_create(doll, NULL);
    sinew_locomotion *locomotion = sinew_locomotion_create(NULL);
    bool has_all = hero && twin && workspace && locomotion;
    if (has_all) {
        sinew_update(hero, 0.1F);
        sinew_update(twin, 0.1F);
        has_all = copy_fade(hero, twin, &has_changed);
    }
    sinew_locomotion_destroy(locomotion);
    sinew_workspace_destroy(workspace);
    sinew_instance_destroy(twin);
    sinew_instance_destroy(hero);
    ck_assert(stop_watching_heap() != has_all && !has_changed);
}

START_TEST(creating_switching_and_restoring) {
    doll = sinew_animator_load(DOLL ".json", NULL, NULL);
    ck_assert_ptr_nonnull(doll);
    refuse_each_allocation(make_characters);
    sinew_animator_destroy(doll);
}
END_TEST

static void start_reloader(void) {
    sinew_error error;
    watch_heap();
    sinew_reloader *reloader = sinew_reloader_create(DOLL ".json", NULL, NULL, &error);
    sinew_reloader_destroy(reloader);
    assert_told(!reloader, &error);
}

START_TEST(starting_a_reloader) {
    refuse_each_allocation(start_reloader);
}
END_TEST

#ifdef SINEW_HAS_LUA
/* Lua's own memory is not touched. */
static void run_script(void) {
    static const char script[] =
        "local doll = assert(sinew.load(...))\n"
        "local hero, twin = doll:instance(), doll:instance()\n"
        "local watched = assert(sinew.watch(...))\n"
        "sinew.locomotion():update(0.1)\n"
        "hero:update(0.1)\n"
        "hero:switch(assert(sinew.load_string('{}', nil, {model_of = doll})), {fade = 1})\n"
        "hero:switch(doll, {fade = 1})\n"
        "assert(twin:restore(hero:save()), 'no memory to restore')\n";
    char message[1024] = "";
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    sinew_lua_open(lua, NULL);
    lua_setglobal(lua, "sinew");
    ck_assert_int_eq(luaL_loadstring(lua, script), LUA_OK);
    lua_pushstring(lua, path);
    watch_heap();
    if (lua_pcall(lua, 1, 0, 0) != LUA_OK) {
        (void)snprintf(message, sizeof message, "%s", lua_tostring(lua, -1));
    }
    lua_close(lua);
    ck_assert_msg(stop_watching_heap() ? strstr(message, "memory") != NULL : !*message, "the error is \"%s\"",
                  message);
}

START_TEST(running_a_lua_script) {
    write_text("tiny.gltf", json("{'asset': {'version': '2.0'}, 'nodes': [{'name': 'root'}]}"));
    path = write_text("tiny.json", json("{'model': 'tiny.gltf', 'rules': [{'type': 'snapshot', 'id': 1}]}"));
    refuse_each_allocation(run_script);
}
END_TEST
#endif

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, loading_an_animator_or_a_pack, 0, 2);
    tcase_add_loop_test(tests, loading_a_model, 0, 2);
    tcase_add_test(tests, packing);
    tcase_add_test(tests, creating_switching_and_restoring);
    tcase_add_test(tests, starting_a_reloader);
#ifdef SINEW_HAS_LUA
    tcase_add_test(tests, running_a_lua_script);
#endif
}
