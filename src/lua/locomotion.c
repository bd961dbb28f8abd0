/* Locomotions. */
#include <string.h>

#include "casting.h"
#include "classes.h"
#include "errors.h"
#include "tables.h"

enum { ESTIMATED_BYTES = 1024 };

static const snl_field smoothing_fields[] = {SNL_FIELD(sinew_smoothing, time, SNL_AMOUNT_OR_DEFAULT),
                                             SNL_FIELD(sinew_smoothing, range, SNL_POSITIVE),
                                             {.name = NULL}};

#define OPTION(member, type) SNL_FIELD(sinew_locomotion_options, member, type)
#define SMOOTHING(member)                                                                                    \
    { #member, SNL_RECORD, offsetof(sinew_locomotion_options, member), smoothing_fields }

static const snl_field option_fields[] = {OPTION(ground, SNL_OWN),
                                          OPTION(scale, SNL_POSITIVE),
                                          OPTION(facing, SNL_OWN),
                                          OPTION(body_relative, SNL_FLAG),
                                          OPTION(no_turning, SNL_FLAG),
                                          OPTION(no_turn_in_place, SNL_FLAG),
                                          OPTION(limit_look, SNL_FLAG),
                                          OPTION(keep_height, SNL_FLAG),
                                          OPTION(root_motion, SNL_FLAG),
                                          SMOOTHING(look_x),
                                          SMOOTHING(look_y),
                                          SMOOTHING(direction),
                                          SMOOTHING(velocity),
                                          SMOOTHING(stance),
                                          SMOOTHING(tilt),
                                          OPTION(look_left, SNL_AMOUNT_OR_DEFAULT),
                                          OPTION(look_right, SNL_AMOUNT_OR_DEFAULT),
                                          OPTION(look_up, SNL_AMOUNT_OR_DEFAULT),
                                          OPTION(look_down, SNL_AMOUNT_OR_DEFAULT),
                                          OPTION(turn_time, SNL_AMOUNT_OR_DEFAULT),
                                          OPTION(turn_in_place_left, SNL_AMOUNT_OR_DEFAULT),
                                          OPTION(turn_in_place_right, SNL_AMOUNT_OR_DEFAULT),
                                          OPTION(turn_in_place_time, SNL_AMOUNT_OR_DEFAULT),
                                          OPTION(tilting, SNL_OWN),
                                          OPTION(tilt_left, SNL_AMOUNT_OR_DEFAULT),
                                          OPTION(tilt_right, SNL_AMOUNT_OR_DEFAULT),
                                          OPTION(tilt_up, SNL_AMOUNT_OR_DEFAULT),
                                          OPTION(tilt_down, SNL_AMOUNT_OR_DEFAULT),
                                          OPTION(tilt_width, SNL_AMOUNT_OR_DEFAULT),
                                          OPTION(tilt_length, SNL_AMOUNT_OR_DEFAULT),
                                          OPTION(step_height, SNL_AMOUNT_OR_DEFAULT),
                                          {.name = NULL}};

/* Leaves the ground function, or nil, on top of the stack. */
static sinew_locomotion_options read_options(lua_State *lua, int index) {
    static const char *const facings[] = {"look", "travel", "freely", NULL};
    static const char *const tiltings[] = {"normal", "corners", "level", "frozen", NULL};
    sinew_locomotion_options options = {.allocator = snl_binding_of(lua)->defaults.allocator};
    lua_settop(lua, index);
    snl_read_fields(lua, index, "the options", option_fields, &options);
    if (snl_push_own_field(lua, index, "facing")) {
        options.facing = (sinew_facing)snl_choice(lua, -1, "facing", facings);
    }
    if (snl_push_own_field(lua, index, "tilting")) {
        options.tilting = (sinew_tilting)snl_choice(lua, -1, "tilting", tiltings);
    }
    snl_push_own_field(lua, index, "ground");
    options.ground = snl_ground(lua, -1);
    return options;
}

int snl_new_locomotion(lua_State *lua) {
    const sinew_locomotion_options options = read_options(lua, 1);
    snl_new_handle(lua, SNL_LOCOMOTION);
    lua_insert(lua, -2);
    lua_setiuservalue(lua, -2, SNL_GROUND);
    snl_own(lua, SNL_LOCOMOTION, sinew_locomotion_create(&options), NULL, ESTIMATED_BYTES);
    return 1;
}

static sinew_locomotion *self(lua_State *lua) {
    return snl_check_thing(lua, 1, SNL_LOCOMOTION)->native;
}

static int configure(lua_State *lua) {
    self(lua);
    const sinew_locomotion_options options = read_options(lua, 2);
    sinew_locomotion_configure(self(lua), &options);
    lua_setiuservalue(lua, 1, SNL_GROUND);
    return 0;
}

static int wish(lua_State *lua) {
    static const snl_field fields[] = {
        SNL_FIELD(sinew_wish, speed, SNL_NUMBER),  SNL_FIELD(sinew_wish, direction, SNL_NUMBER),
        SNL_FIELD(sinew_wish, look_x, SNL_NUMBER), SNL_FIELD(sinew_wish, look_y, SNL_NUMBER),
        SNL_FIELD(sinew_wish, stance, SNL_NUMBER), {.name = NULL}};
    sinew_locomotion *locomotion = self(lua);
    sinew_wish wished = {.speed = 0};
    snl_read_fields(lua, 2, "a wish", fields, &wished);
    sinew_locomotion_wish(locomotion, lua_isnoneornil(lua, 2) ? NULL : &wished);
    return 0;
}

static int update(lua_State *lua) {
    self(lua);
    const float dt = snl_number(lua, 2, "dt");
    snl_casting casting;
    sinew_locomotion_update(snl_begin_casting(lua, &casting, SNL_LOCOMOTION), dt);
    snl_end_casting(&casting);
    return 0;
}

static int apply(lua_State *lua) {
    enum { MOST = SNL_MOST_BUSY - 1 };
    snl_thing *things[MOST];
    sinew_instance *instances[MOST];
    self(lua);
    const int count = lua_gettop(lua) > 1 ? lua_gettop(lua) - 1 : 1;
    if (count > MOST) {
        snl_fail(lua, "a locomotion takes up to %d instances", MOST);
    }
    for (int i = 0; i < count; i++) {
        things[i] = snl_check_thing(lua, i + 2, SNL_INSTANCE);
        instances[i] = things[i]->native;
    }
    snl_casting casting;
    sinew_locomotion *locomotion = snl_begin_casting(lua, &casting, SNL_LOCOMOTION);
    for (int i = 0; i < count; i++) {
        snl_keep_busy(&casting, things[i]);
        lua_pushvalue(lua, casting.function);
        lua_setiuservalue(lua, i + 2, SNL_GROUND);
    }
    sinew_locomotion_apply_to_all(locomotion, instances, (size_t)count);
    snl_end_casting(&casting);
    return 0;
}

/* ---- Corrections */

static int correct(lua_State *lua, void (*correction)(sinew_locomotion *)) {
    snl_casting casting;
    correction(snl_begin_casting(lua, &casting, SNL_LOCOMOTION));
    snl_end_casting(&casting);
    return 0;
}

static int correct_vector(lua_State *lua, const char *what,
                          bool (*correction)(sinew_locomotion *, const float *)) {
    float vector[3];
    self(lua);
    snl_read_point(lua, 2, what, vector);
    snl_casting casting;
    correction(snl_begin_casting(lua, &casting, SNL_LOCOMOTION), vector);
    snl_end_casting(&casting);
    return 0;
}

static int place(lua_State *lua) {
    return correct_vector(lua, "the position", sinew_locomotion_place);
}

static int set_velocity(lua_State *lua) {
    return correct_vector(lua, "the velocity", sinew_locomotion_set_velocity);
}

static int set_heading(lua_State *lua) {
    sinew_locomotion *locomotion = self(lua);
    sinew_locomotion_set_heading(locomotion, snl_number(lua, 2, "the heading"));
    return 0;
}

static int turn(lua_State *lua) {
    sinew_locomotion *locomotion = self(lua);
    sinew_locomotion_turn(locomotion, snl_number(lua, 2, "the turn"));
    return 0;
}

static int move(lua_State *lua) {
    self(lua);
    const sinew_motion motion = snl_read_motion(lua, 2);
    snl_casting casting;
    sinew_locomotion_move(snl_begin_casting(lua, &casting, SNL_LOCOMOTION), motion);
    snl_end_casting(&casting);
    return 0;
}

static int face_look(lua_State *lua) {
    return correct(lua, sinew_locomotion_face_look);
}

static int stop(lua_State *lua) {
    return correct(lua, sinew_locomotion_stop);
}

static int cancel_turn_in_place(lua_State *lua) {
    return correct(lua, sinew_locomotion_cancel_turn_in_place);
}

static int settle(lua_State *lua) {
    return correct(lua, sinew_locomotion_settle);
}

/* ---- Outputs */

static int position(lua_State *lua) {
    const sinew_body body = sinew_locomotion_body(self(lua));
    return snl_push_numbers(lua, body.transform.position, 3);
}

static int velocity(lua_State *lua) {
    const sinew_body body = sinew_locomotion_body(self(lua));
    return snl_push_numbers(lua, body.velocity, 3);
}

static int transform(lua_State *lua) {
    const sinew_body body = sinew_locomotion_body(self(lua));
    snl_push_result_table(lua, 2, 0);
    snl_write_transform(lua, -1, &body.transform);
    return 1;
}

static const snl_field body_fields[] = {SNL_FIELD(sinew_body, heading, SNL_NUMBER),
                                        SNL_FIELD(sinew_body, speed, SNL_NUMBER),
                                        SNL_FIELD(sinew_body, signed_speed, SNL_NUMBER),
                                        SNL_FIELD(sinew_body, direction, SNL_NUMBER),
                                        SNL_FIELD(sinew_body, look_x, SNL_NUMBER),
                                        SNL_FIELD(sinew_body, look_y, SNL_NUMBER),
                                        SNL_FIELD(sinew_body, turning, SNL_NUMBER),
                                        SNL_FIELD(sinew_body, stance, SNL_NUMBER),
                                        SNL_FIELD(sinew_body, tilt_offset, SNL_NUMBER),
                                        SNL_FIELD(sinew_body, tilt_x, SNL_NUMBER),
                                        SNL_FIELD(sinew_body, tilt_y, SNL_NUMBER),
                                        SNL_FIELD(sinew_body, is_moving, SNL_FLAG),
                                        SNL_FIELD(sinew_body, is_turning_in_place, SNL_FLAG),
                                        SNL_FIELD(sinew_body, is_on_ground, SNL_FLAG)};

enum { BODY_FIELDS = sizeof body_fields / sizeof *body_fields };

static int get_body_field(lua_State *lua) {
    const sinew_body body = sinew_locomotion_body(self(lua));
    const snl_field *field = body_fields;
    while (strcmp(field->name, lua_tostring(lua, 2)) != 0) {
        field++;
    }
    const void *value = (const char *)&body + field->offset;
    if (field->type == SNL_FLAG) {
        lua_pushboolean(lua, *(const bool *)value);
        return 1;
    }
    return snl_push_numbers(lua, value, 1);
}

static int save(lua_State *lua) {
    const size_t size = sinew_locomotion_save(self(lua), NULL, 0);
    void *block = lua_newuserdatauv(lua, size, 0);
    lua_pushlstring(lua, block, sinew_locomotion_save(self(lua), block, size));
    return 1;
}

static int restore(lua_State *lua) {
    sinew_locomotion *locomotion = self(lua);
    luaL_checktype(lua, 2, LUA_TSTRING);
    return snl_push_outcome(lua,
                            sinew_locomotion_restore(locomotion, lua_tostring(lua, 2), lua_rawlen(lua, 2)),
                            "the saved state is damaged, or is not a locomotion's");
}

void snl_define_locomotion(lua_State *lua) {
    static const luaL_Reg methods[] = {{"configure", configure},
                                       {"wish", wish},
                                       {"update", update},
                                       {"apply", apply},
                                       {"place", place},
                                       {"set_velocity", set_velocity},
                                       {"set_heading", set_heading},
                                       {"move", move},
                                       {"turn", turn},
                                       {"face_look", face_look},
                                       {"stop", stop},
                                       {"cancel_turn_in_place", cancel_turn_in_place},
                                       {"settle", settle},
                                       {"position", position},
                                       {"velocity", velocity},
                                       {"transform", transform},
                                       {"save", save},
                                       {"restore", restore},
                                       {NULL, NULL}};
    luaL_Reg properties[BODY_FIELDS + 1] = {{NULL, NULL}};
    for (int i = 0; i < BODY_FIELDS; i++) {
        properties[i] = (luaL_Reg){body_fields[i].name, get_body_field};
    }
    snl_define_class(lua, SNL_LOCOMOTION, (const luaL_Reg *const[]){methods, NULL}, properties);
}
