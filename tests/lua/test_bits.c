/* A script and a C program, given the same random inputs, note the same bits. The C goes first, and each
 * note of the script is compared as it comes. */
#include <stdlib.h>
#include <string.h>

#include "lua/game.h"
#include "support/terrain.h"

enum { FRAMES = 900, MOST_NOTED = 1 << 24 };

static uint64_t seed;
static unsigned char *noted;
static size_t noted_size, compared_size;

static float roll(float low, float high) {
    return random_between(&seed, low, high);
}

static void note(const void *data, size_t size) {
    if (noted_size + size > MOST_NOTED) {
        ck_abort_msg("too much is noted");
    }
    memcpy(noted + noted_size, data, size);
    noted_size += size;
}

static void note_text(const char *name) {
    note(name, strlen(name));
}

static void note_instance(sinew_instance *hero) {
    const sinew_animator *animator = sinew_instance_animator(hero);
    sinew_event event;
    for (int i = 0; sinew_get_event(hero, i, &event); i++) {
        note_text(event.name);
        note_text(event.clip_name);
        note((float[]){event.weight, event.moment}, 2 * sizeof(float));
    }
    for (int32_t joint = 0; joint < sinew_get_skin(sinew_animator_model(animator), 0)->joint_count; joint++) {
        sinew_mat4 matrix;
        sinew_to_mat4(&sinew_palette(hero, 0)[joint], 1, &matrix);
        note(&matrix, sizeof matrix);
    }
    sinew_mat3x4 socket;
    sinew_socket_pose(hero, 0, &socket);
    const sinew_transform split = sinew_decompose(&socket);
    note(&split, sizeof split);
    noted_size += sinew_save(hero, noted + noted_size, MOST_NOTED - noted_size);
}

static void compare(lua_State *lua, const void *data, size_t size) {
    if (compared_size + size > noted_size || memcmp(noted + compared_size, data, size) != 0) {
        luaL_error(lua, "this differs from C, at byte %d", (int)compared_size);
    }
    compared_size += size;
}

static void compare_number(lua_State *lua, int index) {
    const float number = (float)lua_tonumber(lua, index);
    luaL_argcheck(lua, number == lua_tonumber(lua, index), 1, "not a float");
    compare(lua, &number, sizeof number);
}

static int script_note(lua_State *lua) {
    for (int i = 1; i <= lua_gettop(lua); i++) {
        if (lua_type(lua, i) == LUA_TSTRING) {
            compare(lua, lua_tostring(lua, i), lua_rawlen(lua, i));
        } else if (lua_istable(lua, i)) {
            for (int at = 1; lua_rawgeti(lua, i, at) != LUA_TNIL; at++, lua_pop(lua, 1)) {
                compare_number(lua, -1);
            }
            lua_pop(lua, 1);
        } else {
            compare_number(lua, i);
        }
    }
    return 0;
}

static int script_roll(lua_State *lua) {
    lua_pushnumber(lua, roll((float)lua_tonumber(lua, 1), (float)lua_tonumber(lua, 2)));
    return 1;
}

static void compare_with_script(const char *name, void (*play)(const sinew_animator *, sinew_instance *)) {
    sinew_animator *animator = sinew_animator_load(source_path(text("animators/%s.json", name)), NULL, NULL);
    sinew_instance *hero = sinew_instance_create(animator, &(sinew_instance_options){.phase = 0.25F});
    noted = malloc(MOST_NOTED);
    noted_size = compared_size = 0;
    seed = 7;
    play(animator, hero);
    sinew_instance_destroy(hero);
    sinew_animator_destroy(animator);

    lua_State *lua = start_game();
    lua_register(lua, "note", script_note);
    lua_register(lua, "roll", script_roll);
    seed = 7;
    run_code(lua, text("dofile('tests/lua/scripts/bits.lua').%s(%d)", name, FRAMES));
    ck_assert_uint_eq(compared_size, noted_size);
    end_game(lua);
    free(noted);
}

static void play_shooter(const sinew_animator *animator, sinew_instance *hero) {
    sinew_transform place = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    int events = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame % 40 == 0) {
            sinew_set(hero, sinew_find_controller(animator, "speed"), roll(0, 6));
        }
        sinew_advance(hero, sinew_find_controller(animator, "aim_x"), roll(-3, 3));
        sinew_set(hero, sinew_find_controller(animator, "roll"), frame % 250 == 100 ? 1 : 0);
        sinew_set(hero, sinew_find_controller(animator, "jump"), frame % 250 == 20 ? 1 : 0);
        if (frame % 70 == 5) {
            sinew_play(hero, sinew_find_slot(animator, "hands"), sinew_find_clip(animator, "Reload"),
                       &(sinew_play_options){.fade_in = SINEW_NO_FADE, .speed = roll(1, 2), .weight = 0.75F});
        }
        if (frame == 700) {
            const sinew_machine body = sinew_find_machine(animator, "body");
            sinew_set_state(hero, body, sinew_find_state(animator, body, "dead"), 0.25F);
        }
        if (frame == 800) {
            sinew_switch(hero, animator, &(sinew_switch_options){.fade = 0.5F});
        }
        sinew_update(hero, roll(0, 0.03125F));
        sinew_apply_motion(&place, sinew_root_motion(hero));
        note(&place, sizeof place);
        note_instance(hero);
        events += sinew_event_count(hero);
    }
    ck_assert(events > 10 && place.position[2] > 2);
}

static void play_explorer(const sinew_animator *animator, sinew_instance *hero) {
    (void)animator;
    terrain hill = {.start = 1, .slope = 0.25, .side_slope = 0.125};
    sinew_locomotion *legs =
        sinew_locomotion_create(&(sinew_locomotion_options){.ground = ground_of(&hill),
                                                            .facing = SINEW_FACE_TRAVEL,
                                                            .tilting = SINEW_TILT_BY_CORNERS,
                                                            .stance = {.time = SINEW_ZERO},
                                                            .velocity = {0.25F, 3}});
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame % 60 == 0) {
            sinew_wish wish = {.speed = roll(0, 4)};
            wish.direction = roll(-90, 90);
            wish.look_x = roll(-90, 90);
            wish.stance = roll(0, 1);
            sinew_locomotion_wish(legs, frame % 300 == 240 ? NULL : &wish);
        }
        const float dt = roll(0, 0.03125F);
        sinew_locomotion_update(legs, dt);
        sinew_locomotion_apply(legs, hero);
        sinew_update(hero, dt);
        const sinew_body body = sinew_locomotion_body(legs);
        note(&body.transform, sizeof body.transform);
        note((float[]){body.heading, body.speed, body.tilt_y}, 3 * sizeof(float));
        noted_size += sinew_locomotion_save(legs, noted + noted_size, MOST_NOTED - noted_size);
        note_instance(hero);
    }
    ck_assert(hill.rays > FRAMES && sinew_locomotion_body(legs).transform.position[2] > 2);
    sinew_locomotion_destroy(legs);
}

START_TEST(the_shooter_gives_the_same_bits) {
    compare_with_script("shooter", play_shooter);
}
END_TEST

START_TEST(locomotion_gives_the_same_bits) {
    compare_with_script("explorer", play_explorer);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_shooter_gives_the_same_bits);
    tcase_add_test(tests, locomotion_gives_the_same_bits);
}
