/* Runs the example on scripts, and reads its log and its pictures. */
#include "example.h"

#include "cli/command.h"
#include "play/game.h"

/* Straight ahead from the start are the stairs, and then the door. */
#define TO_THE_DOOR "7 0 -10 wr\n"

static outcome replay(const char *script) {
    return EXAMPLE("play", "--size", "240x136", "--script", write_text("script.txt", script));
}

static vec3s logged(const char *log, int line, const char *name) {
    const cJSON *list = member(json_line(log, line), name);
    return (vec3s){{(float)number_at(list, 0), (float)number_at(list, 1), (float)number_at(list, 2)}};
}

typedef struct patch {
    double share, x, y; /* of the picture, from its top left */
} patch;

static patch bright_patch(const char *name, int least_green) {
    const picture seen = read_picture(name);
    patch sum = {0};
    for (int y = 0; y < seen.height; y++) {
        for (int x = 0; x < seen.width; x++) {
            if (seen.bytes[3 * (y * seen.width + x) + 1] >= least_green) {
                sum = (patch){sum.share + 1, sum.x + (x + 0.5) / seen.width, sum.y + (y + 0.5) / seen.height};
            }
        }
    }
    return (patch){sum.share / (seen.width * seen.height), sum.x / sum.share, sum.y / sum.share};
}

START_TEST(walks_crouches_and_runs_over_the_hills) {
    const char *log = output_of(replay("1 0 0 wv\n2 0 0 w\n1 0 0 c\n0.1 90 0 -\n1.5 90 0 wr\n0.5 90 0 wr\n"));
    const vec3s walked = logged(log, 1, "position");
    assert_near(walked.z - logged(log, 0, "position").z, 2 * 1.25, 0.02);
    assert_near(walked.y, hill_height(walked.x, walked.z), 0.005);
    ck_assert(fabsf(walked.y - hill_height(0, -9)) > 0.2F);
    assert_near(logged(log, 1, "eye").y - walked.y, 1.65, 0.1);
    ck_assert(logged(log, 2, "eye").y - logged(log, 2, "position").y < 1.4F);
    assert_near(logged(log, 5, "position").x - logged(log, 4, "position").x, 0.5 * 4, 0.02);
}
END_TEST

START_TEST(climbs_the_stairs_and_opens_the_door) {
    const char *log = output_of(
        replay("0.5 0 0 e\n" TO_THE_DOOR "1 0 0 we\n8 0 0 -\n0.1 70 0 -\n1.1 70 0 w\n0.1 0 0 -\n3 0 0 w\n"));
    assert_near(logged(log, 0, "position").z, -9, 0.001); /* the keypad is out of reach */
    assert_near(logged(log, 1, "position").y, 8 * 0.2, 0.001);
    assert_near(logged(log, 1, "position").z, WALL_Z - 0.3, 0.05);
    assert_near(member(json_line(log, 1), "door")->valuedouble, 0, 0);
    ck_assert_str_eq(member(json_line(log, 3), "typed")->valuestring, "1937");
    assert_near(member(json_line(log, 3), "door")->valuedouble, 1, 0);
    ck_assert(logged(log, 7, "position").z > WALL_Z + 1);
}
END_TEST

/* In first person the spot stays in the middle as the view turns. From the side, which does not pitch, it
 * moves. */
START_TEST(the_lit_spot_follows_the_look) {
    static const float looks[][2] = {{0, -10}, {30, 0}, {-25, 10}};
    const char *log = output_of(replay("4.4 0 -10 wr\n1 0 -10 v 0.bmp\n0.5 30 0 - 1.bmp\n0.5 -25 10 - 2.bmp\n"
                                       "0.5 0 80 - sky.bmp\n0.5 0 15 v high.bmp\n0.5 0 -15 - low.bmp\n"));
    for (int i = 0; i < 3; i++) {
        const vec3s beam = logged(log, i + 1, "beam");
        assert_near(glm_deg(atan2f(beam.x, beam.z)), looks[i][0], 2);
        assert_near(glm_deg(asinf(beam.y)), looks[i][1], 2);
        const patch spot = bright_patch(text("%d.bmp", i), 170);
        ck_assert_msg(spot.share > 0.005 && spot.share < 0.1, "%g of picture %d is lit", spot.share, i);
        assert_near(spot.x, 0.5, 0.1);
        assert_near(spot.y, 0.6, 0.15); /* the hand is below the eye */
    }
    ck_assert(bright_patch("sky.bmp", 170).share < 0.001);
    ck_assert(bright_patch("low.bmp", 170).y > bright_patch("high.bmp", 170).y + 0.1);
}
END_TEST

/* Ten minutes of random keys, from the middle of the stairs again and again. */
START_TEST(no_input_takes_the_player_off_the_ground) {
    uint64_t seed = 6;
    game state;
    input keys = {0};
    ck_assert(game_create(&state, source_path("animators")));
    for (int frame = 0; frame < 36000; frame++) {
        if (frame % 900 == 0 && state.pad.stage == KEYPAD_IDLE) {
            sinew_locomotion_place(state.player.legs, (const float[3]){0, 1, 5.35F});
        }
        if (frame % 40 == 0) {
            const uint32_t bits = random_next(&seed);
            keys = (input){.forward = bits & 3,
                           .back = (bits & 12) == 0,
                           .left = bits & 16,
                           .right = bits & 32,
                           .run = bits & 64,
                           .crouch = (bits & 384) == 0,
                           .use = bits & 512,
                           .turn_left = random_between(&seed, -3, 3)};
        }
        game_update(&state, &keys, 1.0F / 60);
        const vec4s feet = state.player.placement.col[3];
        if (!state.player.body.is_on_ground || !(fabsf(state.player.camera.m31 - feet.y - 1.3F) < 0.8F)) {
            ck_abort_msg("frame %d: lost at %g %g %g", frame, feet.x, feet.y, feet.z);
        }
    }
    game_destroy(&state);
}
END_TEST

START_TEST(an_edit_that_moves_the_handles_reaches_the_hero) {
    static const char *const names[] = {"explorer.json", "keypad.json", "mannequin.glb"};
    for (size_t i = 0; i < SN_COUNT(names); i++) {
        size_t size = 0;
        const char *content = read_file(source_path(text("animators/%s", names[i])), &size);
        write_bytes(names[i], content, size);
    }
    game state;
    ck_assert(game_create(&state, temp_path(".")) && !hero_reload(&state.player));
    write_text("explorer.json", json("{'model':'mannequin.glb','sockets':{'extra':{'bone':'head'},"
                                     "'camera':{'bone':'hips'}}}"));
    ck_assert(hero_reload(&state.player));
    game_update(&state, &(input){0}, 1);
    assert_near(state.player.camera.col[3].y - state.player.placement.col[3].y, 0.95, 0.15);
    game_destroy(&state);
}
END_TEST

START_TEST(bad_input_is_named) {
    assert_refused(replay("# fine\n\n1 0 up w\n"), 1, "script.txt:3: expected SECONDS");
    assert_refused(EXAMPLE("play", "--animators", "nowhere"), 1, "nowhere/explorer.json");
    assert_refused(EXAMPLE("play", "--size", "640"), 2, "usage: play");
}
END_TEST

void add_replay_tests(TCase *tests) {
    tcase_add_test(tests, walks_crouches_and_runs_over_the_hills);
    tcase_add_test(tests, climbs_the_stairs_and_opens_the_door);
    tcase_add_test(tests, the_lit_spot_follows_the_look);
    tcase_add_test(tests, no_input_takes_the_player_off_the_ground);
    tcase_add_test(tests, an_edit_that_moves_the_handles_reaches_the_hero);
    tcase_add_test(tests, bad_input_is_named);
}
