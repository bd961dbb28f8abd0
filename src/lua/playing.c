/* Events, root motion, states and one-shots. */
#include <math.h>

#include "classes.h"
#include "errors.h"
#include "names.h"
#include "tables.h"

/* Pushes its name, weight, clip and moment, or nothing past the last. */
static bool push_event(lua_State *lua, int32_t index) {
    sinew_event event;
    if (!sinew_get_event(snl_instance(lua, 1), index, &event)) {
        return false;
    }
    snl_push_name(lua, event.name);
    lua_pushnumber(lua, event.weight);
    snl_push_name(lua, sinew_get_event(snl_instance(lua, 1), index, &event) ? event.clip_name : NULL);
    lua_pushnumber(lua, event.moment);
    return true;
}

static int list_events(lua_State *lua) {
    lua_createtable(lua, sinew_event_count(snl_instance(lua, 1)), 0);
    for (int32_t i = 0; push_event(lua, i); i++) {
        lua_createtable(lua, 0, 4);
        lua_insert(lua, -5);
        lua_setfield(lua, -5, "moment");
        lua_setfield(lua, -4, "clip");
        lua_setfield(lua, -3, "weight");
        lua_setfield(lua, -2, "name");
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int next_event(lua_State *lua) {
    const lua_Integer passed = snl_integer(lua, 2, "the event's number", 0, INT32_MAX);
    lua_pushinteger(lua, passed + 1);
    return push_event(lua, (int32_t)passed) ? 5 : 0;
}

static int each_event(lua_State *lua) {
    snl_instance(lua, 1);
    lua_pushcfunction(lua, next_event);
    lua_pushvalue(lua, 1);
    lua_pushinteger(lua, 0);
    return 3;
}

int snl_get_dropped_events(lua_State *lua) {
    const uint64_t count = sinew_dropped_events(snl_instance(lua, 1));
    lua_pushinteger(lua, count > (uint64_t)LUA_MAXINTEGER ? LUA_MAXINTEGER : (lua_Integer)count);
    return 1;
}

static int root_motion(lua_State *lua) {
    const sinew_motion motion = sinew_root_motion(snl_instance(lua, 1));
    snl_push_numbers(lua, motion.move, 3);
    lua_pushnumber(lua, motion.turn);
    return 4;
}

sinew_motion snl_read_motion(lua_State *lua, int index) {
    sinew_motion motion;
    motion.move[0] = snl_number(lua, index, "x");
    motion.move[1] = snl_number(lua, index + 1, "y");
    motion.move[2] = snl_number(lua, index + 2, "z");
    motion.turn = snl_number_or(lua, index + 3, "the turn", 0);
    return motion;
}

int snl_apply_motion(lua_State *lua) {
    sinew_transform place = snl_read_transform(lua, 1);
    sinew_apply_motion(&place, snl_read_motion(lua, 2));
    snl_write_transform(lua, 1, &place);
    lua_settop(lua, 1);
    return 1;
}

static float read_fade(lua_State *lua, int index) {
    return lua_isnoneornil(lua, index) ? 0 : snl_amount(lua, index, "the fade");
}

int snl_set_state(lua_State *lua) {
    sinew_instance *instance = snl_instance(lua, 1);
    const sinew_machine machine = snl_find(lua, 2, instance, SNL_MACHINE);
    const sinew_state state =
        snl_find_among(lua, 3, (snl_names){sinew_instance_animator(instance), SNL_STATE, machine});
    sinew_set_state(instance, machine, state, read_fade(lua, 4));
    return 0;
}

static int state_time(lua_State *lua) {
    const sinew_instance *instance = snl_instance(lua, 1);
    lua_pushnumber(lua, sinew_state_time(instance, snl_find(lua, 2, instance, SNL_MACHINE)));
    return 1;
}

static int play(lua_State *lua) {
    static const snl_field fields[] = {SNL_FIELD(sinew_play_options, fade_in, SNL_AMOUNT_OR_DEFAULT),
                                       SNL_FIELD(sinew_play_options, fade_out, SNL_AMOUNT_OR_DEFAULT),
                                       SNL_FIELD(sinew_play_options, speed, SNL_NUMBER),
                                       SNL_FIELD(sinew_play_options, skip, SNL_AMOUNT),
                                       SNL_FIELD(sinew_play_options, weight, SNL_AMOUNT),
                                       {.name = NULL}};
    sinew_instance *instance = snl_instance(lua, 1);
    const sinew_slot slot = snl_find(lua, 2, instance, SNL_SLOT);
    const sinew_clip clip = snl_find(lua, 3, instance, SNL_CLIP);
    sinew_play_options options = {.speed = 1, .weight = 1};
    snl_read_fields(lua, 4, "the options", fields, &options);
    if (options.speed == 0) {
        snl_fail(lua, "speed must not be 0");
    }
    /* C would take a weight of 0 for 1. */
    options.weight = fmaxf(options.weight, 1e-30F);
    if (!sinew_play(instance, slot, clip, &options)) {
        snl_fail(lua, "the slot \"%s\" does not list the clip \"%s\"", lua_tostring(lua, 2),
                 lua_tostring(lua, 3));
    }
    return 0;
}

static int stop(lua_State *lua) {
    sinew_instance *instance = snl_instance(lua, 1);
    const sinew_slot slot = snl_find(lua, 2, instance, SNL_SLOT);
    sinew_stop(instance, slot, read_fade(lua, 3));
    return 0;
}

static int playing(lua_State *lua) {
    const sinew_instance *instance = snl_instance(lua, 1);
    const sinew_clip clip = sinew_playing(instance, snl_find(lua, 2, instance, SNL_SLOT));
    snl_push_name(lua, snl_name_at((snl_names){sinew_instance_animator(instance), SNL_CLIP, 0}, clip));
    return 1;
}

const luaL_Reg snl_playing_methods[] = {{"events", list_events},
                                        {"each_event", each_event},
                                        {"root_motion", root_motion},
                                        {"set_state", snl_set_state},
                                        {"state_time", state_time},
                                        {"play", play},
                                        {"stop", stop},
                                        {"playing", playing},
                                        {NULL, NULL}};
