/* An instance as a whole: making, updating, placing, switching and saving it. */
#include "casting.h"
#include "classes.h"
#include "errors.h"
#include "tables.h"

int snl_new_instance(lua_State *lua) {
    static const snl_field fields[] = {SNL_FIELD(sinew_instance_options, phase, SNL_NUMBER), {.name = NULL}};
    snl_animator(lua, 1);
    sinew_instance_options options = {.allocator = snl_binding_of(lua)->defaults.allocator};
    snl_read_fields(lua, 2, "the options", fields, &options);
    snl_new_handle(lua, SNL_INSTANCE);
    snl_thing *animator = snl_check_thing(lua, 1, SNL_ANIMATOR);
    sinew_instance *instance = sinew_instance_create(animator->native, &options);
    snl_own(lua, SNL_INSTANCE, instance, animator, instance ? sinew_instance_size(instance) : 0);
    return 1;
}

static int update(lua_State *lua) {
    snl_instance(lua, 1);
    const float dt = snl_number(lua, 2, "dt");
    snl_casting casting;
    sinew_update(snl_begin_casting(lua, &casting, SNL_INSTANCE), dt);
    snl_end_casting(&casting);
    return 0;
}

static int set_ground(lua_State *lua) {
    snl_instance(lua, 1);
    lua_settop(lua, 2);
    const sinew_ground ground = snl_ground(lua, 2);
    lua_setiuservalue(lua, 1, SNL_GROUND);
    snl_casting casting;
    sinew_set_ground(snl_begin_casting(lua, &casting, SNL_INSTANCE), &ground);
    snl_end_casting(&casting);
    return 0;
}

static int set_transform(lua_State *lua) {
    snl_instance(lua, 1);
    const sinew_transform transform = snl_read_transform(lua, 2);
    if (!sinew_set_transform(snl_instance(lua, 1), &transform)) {
        snl_fail(lua, "the transform's rotation is too short to have a direction");
    }
    return 0;
}

static int set_detail(lua_State *lua) {
    sinew_instance *instance = snl_instance(lua, 1);
    sinew_set_detail(instance, lua_isnoneornil(lua, 2)
                                   ? SINEW_FULL_DETAIL
                                   : (int32_t)snl_integer(lua, 2, "the level", 0, INT32_MAX));
    return 0;
}

static int settle(lua_State *lua) {
    sinew_settle(snl_instance(lua, 1));
    return 0;
}

static int switch_animator(lua_State *lua) {
    static const snl_field fields[] = {SNL_FIELD(sinew_switch_options, fade, SNL_AMOUNT),
                                       SNL_FIELD(sinew_switch_options, phase, SNL_NUMBER),
                                       SNL_FIELD(sinew_switch_options, reset_controllers, SNL_FLAG),
                                       SNL_FIELD(sinew_switch_options, carry_on, SNL_FLAG),
                                       {.name = NULL}};
    snl_thing *instance = snl_check_thing(lua, 1, SNL_INSTANCE);
    snl_thing *animator = snl_check_thing(lua, 2, SNL_ANIMATOR);
    sinew_switch_options options = {.fade = 0};
    snl_read_fields(lua, 3, "the options", fields, &options);
    if (animator->is_owned && !instance->is_owned) {
        snl_fail(lua, "the game's instance can switch only to one of the game's animators, as it may outlast "
                      "a script's");
    }
    if (!sinew_switch(instance->native, animator->native, &options)) {
        snl_fail(lua, "not enough memory");
    }
    snl_need(instance, instance->is_owned ? animator : NULL);
    return 0;
}

static int layer_over(lua_State *lua) {
    sinew_instance *layer = snl_instance(lua, 1);
    sinew_instance *below = lua_isnoneornil(lua, 2) ? NULL : snl_instance(lua, 2);
    if (!sinew_layer_over(layer, below, snl_number_or(lua, 3, "the weight", 1))) {
        snl_fail(lua, "a layer needs an animator that was loaded with layer = true, and below it an instance "
                      "with a pose and the same bones and morphs");
    }
    return 0;
}

static int save(lua_State *lua) {
    size_t capacity = 0;
    void *block = NULL;
    size_t size;
    /* Making room may run a finalizer, which may change the size. */
    while ((size = sinew_save(snl_instance(lua, 1), block, capacity)) > capacity) {
        lua_settop(lua, 1);
        capacity = size;
        block = lua_newuserdatauv(lua, capacity, 0);
    }
    lua_pushlstring(lua, block, size);
    return 1;
}

int snl_push_outcome(lua_State *lua, bool is_done, const char *otherwise) {
    if (is_done) {
        lua_pushboolean(lua, true);
        return 1;
    }
    luaL_pushfail(lua);
    lua_pushstring(lua, otherwise);
    return 2;
}

static int restore(lua_State *lua) {
    sinew_instance *instance = snl_instance(lua, 1);
    luaL_checktype(lua, 2, LUA_TSTRING);
    return snl_push_outcome(lua, sinew_restore(instance, lua_tostring(lua, 2), lua_rawlen(lua, 2)),
                            "the saved state is damaged, or is of another animator, or memory ran out");
}

static int reset(lua_State *lua) {
    sinew_instance *instance = snl_instance(lua, 1);
    if (lua_isnoneornil(lua, 2)) {
        sinew_reset(instance);
    } else {
        sinew_reset_to_phase(instance, snl_number(lua, 2, "the phase"));
    }
    lua_pushnil(lua);
    lua_setiuservalue(lua, 1, SNL_GROUND);
    return 0;
}

/* The game would not know to revoke an animator that it never lent, so that one is nil. */
static int get_animator(lua_State *lua) {
    snl_thing *animator = snl_find_thing(snl_binding_of(lua), sinew_instance_animator(snl_instance(lua, 1)));
    if (!animator) {
        return 0;
    }
    animator->users++;
    snl_push_thing(lua, animator);
    return 1;
}

void snl_define_instance(lua_State *lua) {
    static const luaL_Reg methods[] = {{"update", update},
                                       {"set_ground", set_ground},
                                       {"set_transform", set_transform},
                                       {"set_detail", set_detail},
                                       {"settle", settle},
                                       {"switch", switch_animator},
                                       {"layer_over", layer_over},
                                       {"save", save},
                                       {"restore", restore},
                                       {"reset", reset},
                                       {NULL, NULL}};
    static const luaL_Reg properties[] = {{"animator", get_animator},
                                          {"controllers", snl_get_controllers},
                                          {"states", snl_get_states},
                                          {"dropped_events", snl_get_dropped_events},
                                          {NULL, NULL}};
    snl_define_class(lua, SNL_INSTANCE,
                     (const luaL_Reg *const[]){methods, snl_controller_methods, snl_playing_methods,
                                               snl_pose_methods, NULL},
                     properties);
}
