#include "casting.h"

#include <float.h>
#include <math.h>

#include "errors.h"
#include "tables.h"

/* An instance keeps its ground, and a game's may outlast the state or be updated on another thread. So the
 * ground points at nothing, and finds the script only while that is calling. */
static _Thread_local snl_casting *current;

static bool read_result(lua_State *lua, int index, float *number) {
    const double value = lua_tonumber(lua, index);
    *number = fabs(value) <= FLT_MAX ? (float)value : INFINITY;
    return lua_type(lua, index) == LUA_TNUMBER && !isnan(value);
}

/* An error must not unwind through sinew, so it waits on the stack while the remaining rays miss. */
static bool cast(void *user, const sinew_ray *ray, sinew_hit *hit) {
    (void)user;
    snl_casting *casting = current;
    if (!casting || casting->status != SNL_CASTING || lua_isnil(casting->lua, casting->function)) {
        return false;
    }
    lua_State *lua = casting->lua;
    lua_pushvalue(lua, casting->function);
    snl_push_numbers(lua, ray->origin, 3);
    snl_push_numbers(lua, ray->direction, 3);
    lua_pushnumber(lua, ray->length);
    if (lua_pcall(lua, 7, 4, 0) != LUA_OK) {
        casting->status = SNL_RAISED;
        return false;
    }
    const bool is_hit = lua_toboolean(lua, -4);
    bool is_valid = !is_hit || read_result(lua, -4, &hit->distance);
    for (int i = 0; is_hit && i < 3 && !lua_isnil(lua, -3); i++) {
        is_valid = read_result(lua, i - 3, &hit->normal[i]) && is_valid;
    }
    lua_pop(lua, 4);
    if (!is_valid) {
        casting->status = SNL_BAD_RESULT;
    }
    return is_hit && is_valid;
}

sinew_ground snl_ground(lua_State *lua, int index) {
    if (lua_isnoneornil(lua, index)) {
        return (sinew_ground){NULL, NULL};
    }
    if (!lua_isfunction(lua, index)) {
        snl_fail_type(lua, index, "ground", "a function");
    }
    return (sinew_ground){cast, NULL};
}

void snl_keep_busy(snl_casting *casting, snl_thing *thing) {
    thing->users++;
    thing->is_busy = true;
    casting->busy[casting->busy_count++] = thing;
}

void *snl_begin_casting(lua_State *lua, snl_casting *casting, snl_kind kind) {
    snl_thing *thing = snl_check_thing(lua, 1, kind);
    lua_getiuservalue(lua, 1, SNL_GROUND);
    casting->lua = lua;
    casting->function = lua_gettop(lua);
    casting->status = SNL_CASTING;
    casting->outer = current;
    casting->busy_count = 0;
    current = casting;
    snl_keep_busy(casting, thing);
    return thing->native;
}

void snl_end_casting(snl_casting *casting) {
    current = casting->outer;
    for (int i = 0; i < casting->busy_count; i++) {
        casting->busy[i]->is_busy = false;
        snl_release(casting->busy[i]);
    }
    if (casting->status == SNL_RAISED) {
        lua_error(casting->lua);
    }
    if (casting->status == SNL_BAD_RESULT) {
        snl_fail(casting->lua,
                 "a ground function must return nil, a distance, or a distance and a normal's x, "
                 "y and z, as numbers that are not NaN");
    }
}
