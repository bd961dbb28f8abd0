#include "tables.h"

#include <stdio.h>
#include <string.h>

#include "errors.h"
#include "names.h"

static const char *const axes[] = {"x", "y", "z", "w"};

static bool is_vector(lua_State *lua, int index) {
    return lua_type(lua, index) == LUA_TTABLE || lua_type(lua, index) == LUA_TUSERDATA;
}

static bool is_list(lua_State *lua, int index) {
    return lua_istable(lua, index) && lua_rawlen(lua, index) > 0;
}

/* A key that the vector lacks would be made anew after each collection, unless it is kept. */
static int push_axis(lua_State *lua, int index, int axis) {
    snl_push_name(lua, axes[axis]);
    return lua_gettable(lua, index);
}

int snl_read_vector(lua_State *lua, int index, const char *what, int least, int most, float *numbers) {
    index = lua_absindex(lua, index);
    if (!is_vector(lua, index)) {
        snl_fail_type(lua, index, what, "a table of numbers");
    }
    const bool by_number = is_list(lua, index);
    int count = 0;
    for (; count < most && count < 4; count++) {
        const int type = by_number ? lua_rawgeti(lua, index, count + 1) : push_axis(lua, index, count);
        if (type == LUA_TNIL) {
            lua_pop(lua, 1);
            break;
        }
        if (type != LUA_TNUMBER) {
            char place[160];
            (void)snprintf(place, sizeof place, "the %s of %.100s", axes[count], what);
            snl_fail_type(lua, -1, place, "a number");
        }
        numbers[count] = snl_number(lua, -1, what);
        lua_pop(lua, 1);
    }
    if (count < least || (by_number && lua_rawlen(lua, index) > (size_t)most)) {
        snl_fail(lua, "%s must have %d%s numbers", what, least, most > least ? " or 4" : "");
    }
    return count;
}

void snl_read_point(lua_State *lua, int index, const char *what, float *numbers) {
    if (is_vector(lua, index)) {
        snl_read_vector(lua, index, what, 3, 3, numbers);
        return;
    }
    for (int i = 0; i < 3; i++) {
        numbers[i] = snl_number(lua, index + i, axes[i]);
    }
}

/* The value is on top of the stack. */
static void read_field(lua_State *lua, const snl_field *field, void *place) {
    float *number = place;
    switch (field->type) {
    case SNL_NUMBER:
        *number = snl_number(lua, -1, field->name);
        break;
    case SNL_POSITIVE:
        *number = snl_number(lua, -1, field->name);
        if (*number <= 0) {
            snl_fail(lua, "%s must be above 0, not %g", field->name, *number);
        }
        break;
    case SNL_AMOUNT:
        *number = snl_amount(lua, -1, field->name);
        break;
    case SNL_AMOUNT_OR_DEFAULT:
        *number = snl_amount(lua, -1, field->name);
        *number = *number > 0 ? *number : -1;
        break;
    case SNL_FLAG:
        if (!lua_isboolean(lua, -1)) {
            snl_fail_type(lua, -1, field->name, "true or false");
        }
        *(bool *)place = lua_toboolean(lua, -1);
        break;
    case SNL_COUNT:
        *(uint64_t *)place = (uint64_t)snl_integer(lua, -1, field->name, 1, UINT16_MAX);
        break;
    case SNL_SCALE:
    case SNL_VECTOR:
        if (field->type == SNL_SCALE && !is_vector(lua, -1)) {
            number[0] = number[1] = number[2] = snl_number(lua, -1, field->name);
        } else {
            snl_read_vector(lua, -1, field->name, 3, 3, number);
        }
        break;
    case SNL_QUATERNION:
        snl_read_vector(lua, -1, field->name, 4, 4, number);
        if (number[0] == 0 && number[1] == 0 && number[2] == 0 && number[3] == 0) {
            snl_fail(lua, "%s must not be all 0", field->name);
        }
        break;
    case SNL_RECORD:
        snl_read_fields(lua, -1, field->name, field->fields, place);
        break;
    case SNL_OWN:
        break;
    }
}

static const snl_field *find_field(lua_State *lua, const snl_field *fields, const char *key) {
    for (const snl_field *field = fields; field->name; field++) {
        if (strcmp(field->name, key) == 0) {
            return field;
        }
    }
    snl_guess guess = {.wrong = key};
    for (; fields->name; fields++) {
        snl_consider(&guess, fields->name);
    }
    snl_fail_guess(lua, &guess, "key");
}

void snl_read_fields(lua_State *lua, int index, const char *what, const snl_field *fields, void *record) {
    if (lua_isnoneornil(lua, index)) {
        return;
    }
    if (!lua_istable(lua, index)) {
        snl_fail_type(lua, index, what, "a table");
    }
    index = lua_absindex(lua, index);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING) {
            snl_fail(lua, "%s must have names for keys, such as %s", what, fields->name);
        }
        const snl_field *field = find_field(lua, fields, snl_text(lua, -2, "a key"));
        read_field(lua, field, (char *)record + field->offset);
    }
}

bool snl_push_own_field(lua_State *lua, int index, const char *name) {
    if (!lua_istable(lua, index)) {
        lua_pushnil(lua);
        return false;
    }
    lua_pushstring(lua, name);
    return lua_rawget(lua, index) != LUA_TNIL;
}

sinew_transform snl_read_transform(lua_State *lua, int index) {
    static const snl_field fields[] = {SNL_FIELD(sinew_transform, position, SNL_VECTOR),
                                       SNL_FIELD(sinew_transform, rotation, SNL_QUATERNION),
                                       SNL_FIELD(sinew_transform, scale, SNL_SCALE),
                                       {.name = NULL}};
    sinew_transform transform = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    if (!lua_istable(lua, index)) {
        snl_fail_type(lua, index, "a transform", "a table");
    }
    snl_read_fields(lua, index, "a transform", fields, &transform);
    return transform;
}

static void write_vector(lua_State *lua, int table, const char *key, const float *numbers, int count) {
    lua_getfield(lua, table, key);
    bool by_name = false;
    if (!is_vector(lua, -1)) {
        lua_pop(lua, 1);
        lua_createtable(lua, count, 0);
        lua_pushvalue(lua, -1);
        lua_setfield(lua, table, key);
    } else if (!is_list(lua, -1)) {
        by_name = lua_getfield(lua, -1, axes[0]) != LUA_TNIL;
        lua_pop(lua, 1);
    }
    for (int i = 0; i < count; i++) {
        lua_pushnumber(lua, numbers[i]);
        if (by_name) {
            lua_setfield(lua, -2, axes[i]);
        } else {
            lua_seti(lua, -2, i + 1);
        }
    }
    lua_pop(lua, 1);
}

void snl_write_transform(lua_State *lua, int index, const sinew_transform *transform) {
    index = lua_absindex(lua, index);
    write_vector(lua, index, "position", transform->position, 3);
    write_vector(lua, index, "rotation", transform->rotation, 4);
    const float *scale = transform->scale;
    const bool is_one_number = lua_getfield(lua, index, "scale") == LUA_TNUMBER;
    lua_pop(lua, 1);
    if (is_one_number && scale[0] == scale[1] && scale[0] == scale[2]) {
        lua_pushnumber(lua, scale[0]);
        lua_setfield(lua, index, "scale");
    } else {
        write_vector(lua, index, "scale", scale, 3);
    }
}

void snl_push_result_table(lua_State *lua, int index, int length) {
    if (lua_isnoneornil(lua, index)) {
        lua_createtable(lua, length, 0);
    } else if (lua_istable(lua, index)) {
        lua_pushvalue(lua, index);
    } else {
        snl_fail_type(lua, index, "what is to be filled", "a table");
    }
}

int snl_push_numbers(lua_State *lua, const float *numbers, int count) {
    for (int i = 0; i < count; i++) {
        lua_pushnumber(lua, numbers[i]);
    }
    return count;
}

void snl_put_number(lua_State *lua, const char *key, float number) {
    lua_pushnumber(lua, number);
    lua_setfield(lua, -2, key);
}

void snl_put_flag(lua_State *lua, const char *key, bool flag) {
    lua_pushboolean(lua, flag);
    lua_setfield(lua, -2, key);
}
