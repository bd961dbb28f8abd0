/* Between Lua's tables and C's structs. Reading a vector may run metamethods; other fields are read raw. */
#ifndef SN_LUA_TABLES_H
#define SN_LUA_TABLES_H

#include <lua.h>

#include <sinew/types.h>

typedef enum snl_field_type {
    SNL_NUMBER,
    SNL_POSITIVE,
    SNL_AMOUNT,
    SNL_AMOUNT_OR_DEFAULT, /* C takes 0 for the default, so a script's 0 becomes -1 */
    SNL_FLAG,
    SNL_COUNT, /* uint64_t */
    SNL_VECTOR,
    SNL_SCALE, /* a vector, or one number for all three */
    SNL_QUATERNION,
    SNL_RECORD, /* a table of `fields` */
    SNL_OWN     /* the caller reads it */
} snl_field_type;

/* A list of them ends with one that has no name. */
typedef struct snl_field {
    const char *name;
    snl_field_type type;
    size_t offset;
    const struct snl_field *fields;
} snl_field;

#define SNL_FIELD(record, member, field_type)                                                                \
    { #member, field_type, offsetof(record, member), NULL }

/* Fills in what the table has, and raises for any other key. Nil is an empty table. */
void snl_read_fields(lua_State *lua, int index, const char *what, const snl_field *fields, void *record);

/* Pushes an SNL_OWN field of a table that has been read, and says whether it is there. */
bool snl_push_own_field(lua_State *lua, int index, const char *name);

/* From {1, 2, 3}, or a table or userdata with x, y, z and w. Returns how many it has, of 3 or 4. */
int snl_read_vector(lua_State *lua, int index, const char *what, int least, int most, float *numbers);

/* Three numbers from `index` on, or one vector there. */
void snl_read_point(lua_State *lua, int index, const char *what, float *numbers);

sinew_transform snl_read_transform(lua_State *lua, int index);

/* Writes into the vectors that the table has, and makes those that it lacks. */
void snl_write_transform(lua_State *lua, int index, const sinew_transform *transform);

/* Leaves on top of the stack the table that the caller gave at `index` to be filled, or a new one. */
void snl_push_result_table(lua_State *lua, int index, int length);

/* Returns `count`, which is at most 16. */
int snl_push_numbers(lua_State *lua, const float *numbers, int count);

/* These set a field of the table on top of the stack. */
void snl_put_number(lua_State *lua, const char *key, float number);
void snl_put_flag(lua_State *lua, const char *key, bool flag);

#endif
