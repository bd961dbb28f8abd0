/* Setting and advancing controllers. */
#include "classes.h"
#include "errors.h"
#include "names.h"
#include "tables.h"

static int vector_size(lua_State *lua) {
    const sinew_instance *instance = snl_instance(lua, 1);
    const sinew_controller controller = snl_find(lua, 2, instance, SNL_CONTROLLER);
    return sinew_get_controller(sinew_instance_animator(instance), controller)->vector_size;
}

static void set_vector(lua_State *lua) {
    const int size = vector_size(lua);
    const char *name = lua_tostring(lua, 2);
    if (size == 0) {
        snl_fail(lua, "%s must be one number, as it has no vector or rotation", name);
    }
    float v[4] = {0};
    int count = lua_gettop(lua) - 2;
    if (count == 1) {
        count = snl_read_vector(lua, 3, name, 3, size, v);
    } else if (count < 3 || count > size) {
        snl_fail(lua, "%s must have 3%s numbers", name, size == 4 ? " or 4" : "");
    } else {
        for (int i = 0; i < count; i++) {
            v[i] = snl_number(lua, 3 + i, name);
        }
    }
    sinew_instance *instance = snl_instance(lua, 1);
    const sinew_controller controller = snl_find(lua, 2, instance, SNL_CONTROLLER);
    if (count == 3 ? !sinew_set_vector(instance, controller, v[0], v[1], v[2])
                   : !sinew_set_rotation(instance, controller, v[0], v[1], v[2], v[3])) {
        snl_fail(lua, "%s must not be a quaternion of length 0", name);
    }
}

static int change_value(lua_State *lua, bool (*change)(sinew_instance *, sinew_controller, float),
                        bool takes_flags) {
    sinew_instance *instance = snl_instance(lua, 1);
    const sinew_controller controller = snl_find(lua, 2, instance, SNL_CONTROLLER);
    const char *name = lua_tostring(lua, 2);
    const float value =
        takes_flags && lua_isboolean(lua, 3) ? (float)lua_toboolean(lua, 3) : snl_number(lua, 3, name);
    if (!change(instance, controller, value)) {
        snl_fail(lua, "the controller \"%s\" is frozen", name);
    }
    return 0;
}

int snl_set_controller(lua_State *lua) {
    if (lua_gettop(lua) > 3 || lua_istable(lua, 3) || lua_isuserdata(lua, 3)) {
        set_vector(lua);
        return 0;
    }
    return change_value(lua, sinew_set, true);
}

static int advance(lua_State *lua) {
    return change_value(lua, sinew_advance, false);
}

const luaL_Reg snl_controller_methods[] = {{"set", snl_set_controller}, {"advance", advance}, {NULL, NULL}};
