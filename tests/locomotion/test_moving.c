#include <float.h>

#include "support/animating.h"
#include "support/terrain.h"

static sinew_locomotion *walker;

static void destroy(void) {
    sinew_locomotion_destroy(walker);
    walker = NULL;
}

static void start(sinew_locomotion_options options) {
    destroy();
    walker = sinew_locomotion_create(&options);
    ck_assert_ptr_nonnull(walker);
}

static sinew_body run(sinew_wish wish, double seconds, int rate) {
    for (long frame = lround(seconds * rate); frame > 0; frame--) {
        sinew_locomotion_wish(walker, &wish);
        sinew_locomotion_update(walker, 1.0F / (float)rate);
    }
    return sinew_locomotion_body(walker);
}

static sinew_body hold(sinew_wish wish, double seconds) {
    return run(wish, seconds, 60);
}

static double gap_between(sinew_body a, sinew_body b) {
    return hypot((double)a.transform.position[0] - b.transform.position[0],
                 (double)a.transform.position[2] - b.transform.position[2]);
}

/* From rest the speed gains 64 t^2 / 2 until that meets 8 (4 - speed), at t = 0.25 s and 2 m/s. Up to then it
 * falls 1 - 1/6 m behind a body at full speed, and 2/8 m after. */
START_TEST(gathers_speed_along_the_curve) {
    start((sinew_locomotion_options){0});
    const sinew_wish ahead = {.speed = 4};
    assert_near(hold(ahead, 0.25).speed, 2, 0.04);
    assert_near(hold(ahead, 0.25).speed, 4 - 2 * exp(-2), 0.01);
    const sinew_body end = hold(ahead, 2.5);
    assert_near(end.transform.position[2], 12 - 5.0 / 6 - 0.25, 0.02);
    ck_assert(end.speed == 4 && end.is_moving);
    ck_assert(hold((sinew_wish){0}, 2).speed == 0);
}
END_TEST

START_TEST(left_is_positive_and_towards_x) {
    start((sinew_locomotion_options){0});
    sinew_body now = hold((sinew_wish){.speed = 2, .direction = 90}, 2);
    assert_near(now.velocity[0], 2, 1e-4);
    assert_near(now.direction, 90, 1e-3);
    ck_assert(now.heading == 0 && now.signed_speed > 0);
    now = hold((sinew_wish){.speed = -2, .direction = 40, .look_x = 40, .look_y = 100}, 4);
    assert_near(now.heading, 40, 1e-3);
    assert_near(now.transform.rotation[1], sin(20 * acos(-1) / 180), 1e-5);
    assert_near(now.signed_speed, -2, 1e-4);
    assert_near(fabsf(now.direction), 180, 1e-2);
    assert_near(now.look_x, 0, 1e-3);
    assert_near(now.look_y, 90, 0);
}
END_TEST

static sinew_body tour(sinew_locomotion_options options, uint64_t seed, int rate) {
    start(options);
    run((sinew_wish){.speed = 4}, 3, rate);
    for (int leg = 0; leg < 12; leg++) {
        const float speeds[] = {3, 0, -2, 1};
        const sinew_wish wish = {.speed = speeds[leg % 4],
                                 .direction = random_between(&seed, -100, 100),
                                 .look_x =
                                     random_between(&seed, -80, 80) * (options.body_relative ? 0.5F : 1)};
        run(wish, (1 + random_next(&seed) % 8) / 6.0, rate);
    }
    return sinew_locomotion_body(walker);
}

START_TEST(any_frame_rate_ends_in_the_same_place) {
    const sinew_locomotion_options kinds[] = {{.facing = SINEW_FACE_LOOK},
                                              {.facing = SINEW_FACE_TRAVEL, .direction = {0.3F, 0}},
                                              {.limit_look = true, .look_x = {0.2F, 0}},
                                              {.body_relative = true}};
    static const int rates[] = {30, 240, 6, 144, 1800};
    const sinew_body origin = {.speed = 0};
    for (uint64_t seed = 1; seed <= 12; seed++) {
        const sinew_body usual = tour(kinds[seed % 4], seed, 60);
        for (size_t i = 0; i < SN_COUNT(rates); i++) {
            const sinew_body other = tour(kinds[seed % 4], seed, rates[i]);
            assert_near(gap_between(usual, other), 0, (i < 3 ? 0.0001 : 0.01) * gap_between(usual, origin));
        }
    }
}
END_TEST

START_TEST(takes_any_dt) {
    const sinew_wish wish = {.speed = 2, .direction = 60, .look_x = 60, .stance = 1};
    start((sinew_locomotion_options){0});
    const sinew_body by_frames = hold(wish, 30);
    start((sinew_locomotion_options){0});
    sinew_locomotion_wish(walker, &wish);
    const float idle[] = {0, -1, NAN, INFINITY, FLT_TRUE_MIN, 1e-20F};
    for (size_t i = 0; i < SN_COUNT(idle); i++) {
        sinew_locomotion_update(walker, idle[i]);
        assert_near(sinew_locomotion_body(walker).speed, 0, 1e-30);
    }
    sinew_locomotion_update(walker, 30);
    assert_near(gap_between(sinew_locomotion_body(walker), by_frames), 0, 1e-3);
    sinew_locomotion_update(walker, FLT_MAX);
    const sinew_body far = sinew_locomotion_body(walker);
    ck_assert(isfinite(far.transform.position[0]) && far.stance == 1);
    assert_near(far.heading, 60, 1e-3);

    start((sinew_locomotion_options){0});
    assert_near(run((sinew_wish){.speed = 4}, 0.25, 200000).speed, 2, 0.001);
}
END_TEST

START_TEST(turns_in_place_by_a_quarter) {
    start((sinew_locomotion_options){0});
    ck_assert(hold((sinew_wish){.look_x = 69}, 1).heading == 0);
    sinew_body now = hold((sinew_wish){.look_x = 75}, 0.5);
    ck_assert(now.is_turning_in_place);
    assert_near(now.heading, 45, 1e-3);
    assert_near(now.turning, 90, 1e-2);
    now = hold((sinew_wish){.look_x = 75}, 2);
    assert_near(now.heading, 90, 1e-3);
    assert_near(now.look_x, -15, 1e-3);

    /* A third of the way into the next, it goes back to where it started. */
    hold((sinew_wish){.look_x = 165}, 1.0 / 3);
    assert_near(hold((sinew_wish){.look_x = 45}, 2).heading, 90, 1e-3);

    hold((sinew_wish){.look_x = 165}, 0.5);
    ck_assert(!hold((sinew_wish){.speed = 1, .look_x = 165}, 0.1).is_turning_in_place);
}
END_TEST

START_TEST(a_look_past_its_limit_drags_the_body_or_stops) {
    const sinew_wish far_right = {.look_x = -130};
    start((sinew_locomotion_options){.no_turn_in_place = true, .look_right = 80});
    assert_near(hold(far_right, 1.0 / 60).heading, -50, 1e-4);
    assert_near(hold(far_right, 1).heading, -50, 1e-4);
    const sinew_locomotion_options stopping[] = {
        {.no_turn_in_place = true, .limit_look = true}, {.no_turning = true}, {.facing = SINEW_FACE_TRAVEL}};
    for (size_t i = 0; i < SN_COUNT(stopping); i++) {
        start(stopping[i]);
        const sinew_body now = hold(far_right, 1);
        ck_assert(now.heading == 0 && now.look_x == -90);
    }
    assert_near(hold((sinew_wish){.speed = 1, .direction = 170}, 5).heading, 170, 0.01);
}
END_TEST

START_TEST(turns_as_far_as_it_is_asked_either_way) {
    for (int side = -1; side <= 1; side += 2) {
        start((sinew_locomotion_options){.facing = SINEW_FACE_FREELY, .body_relative = true});
        sinew_locomotion_turn(walker, (float)side * 150);
        sinew_locomotion_update(walker, 0);
        /* 315 degrees a second more each second, up to 90. */
        assert_near(hold((sinew_wish){0}, 1).heading, side * (90 - 90.0 * 90 / 315 / 2), 0.3);
        assert_near(hold((sinew_wish){0}, 6).heading, side * 150, 0.01);
    }
    start((sinew_locomotion_options){.turn_time = SINEW_ZERO});
    hold((sinew_wish){.look_x = 50}, 0.1);
    sinew_locomotion_face_look(walker);
    assert_near(hold((sinew_wish){.look_x = 50}, 1.0 / 60).heading, 50, 1e-4);
}
END_TEST

START_TEST(settles_stops_and_cancels) {
    start((sinew_locomotion_options){0});
    sinew_locomotion_set_heading(walker, 390);
    sinew_locomotion_wish(walker, &(sinew_wish){.speed = 2, .direction = 30, .look_x = 40, .stance = 1});
    sinew_locomotion_settle(walker);
    sinew_body now = sinew_locomotion_body(walker);
    assert_near(now.velocity[0], 1, 1e-6);
    assert_near(now.velocity[2], sqrt(3), 1e-6);
    ck_assert(now.stance == 1 && now.look_x == 10);
    sinew_locomotion_stop(walker);
    sinew_locomotion_update(walker, 1);
    ck_assert(sinew_locomotion_body(walker).transform.position[0] == 0);
    sinew_locomotion_wish(walker, NULL);
    sinew_locomotion_update(walker, 3);
    now = sinew_locomotion_body(walker);
    ck_assert(now.stance == 0 && now.look_x == 0 && now.heading == 30);

    hold((sinew_wish){.look_x = 110}, 0.5);
    sinew_locomotion_cancel_turn_in_place(walker);
    assert_near(hold((sinew_wish){.look_x = 110}, 1).heading, 75, 1e-3);
}
END_TEST

START_TEST(follows_the_ground_and_tilts_with_it) {
    terrain hill = {.start = -100, .slope = tan(20 * acos(-1) / 180)};
    for (sinew_tilting tilting = SINEW_TILT_BY_NORMAL; tilting <= SINEW_TILT_BY_CORNERS; tilting++) {
        start((sinew_locomotion_options){.ground = ground_of(&hill), .tilting = tilting, .tilt_down = 15});
        sinew_locomotion_place(walker, (const float[3]){0, (float)terrain_height(&hill, 0, 0), 0});
        sinew_body now = hold((sinew_wish){.speed = 3}, 3);
        assert_near(now.transform.position[1], terrain_height(&hill, 0, now.transform.position[2]), 1e-4);
        assert_near(now.tilt_y, 20, 0.01);
        assert_near(now.tilt_x, 0, 0.01);
        ck_assert(now.is_on_ground);
        assert_near(hold((sinew_wish){.speed = 1, .look_x = -90}, 5).tilt_x, 20, 0.01);
        assert_near(hold((sinew_wish){.speed = 1, .look_x = -179.9F}, 5).tilt_y, -15, 0.01);
    }
    sinew_locomotion_options options = {.ground = ground_of(&hill), .tilting = SINEW_TILT_FROZEN};
    sinew_locomotion_configure(walker, &options);
    assert_near(hold((sinew_wish){.speed = 1}, 3).tilt_y, -15, 0.01);
    options.tilting = SINEW_TILT_LEVEL;
    sinew_locomotion_configure(walker, &options);
    assert_near(hold((sinew_wish){.speed = 1}, 3).tilt_y, 0, 0);
}
END_TEST

START_TEST(forgets_the_tilt_offset_once_it_no_longer_tilts) {
    terrain floor = {0};
    const sinew_locomotion_options later[] = {
        {.ground = ground_of(&floor), .keep_height = true, .tilting = SINEW_TILT_LEVEL},
        {.keep_height = true}};
    for (size_t i = 0; i < sizeof later / sizeof *later; i++) {
        start((sinew_locomotion_options){.ground = ground_of(&floor), .keep_height = true});
        sinew_locomotion_place(walker, (const float[3]){0, 0.25F, 0});
        ck_assert(sinew_locomotion_body(walker).tilt_offset == -0.25F);
        sinew_locomotion_configure(walker, &later[i]);
        ck_assert(hold((sinew_wish){0}, 0.1).tilt_offset == 0);
    }
}
END_TEST

START_TEST(takes_the_games_physics_and_root_motion) {
    terrain floor = {0};
    start((sinew_locomotion_options){.ground = ground_of(&floor), .keep_height = true});
    sinew_locomotion_place(walker, (const float[3]){1, 0.25F, 2});
    sinew_body now = hold((sinew_wish){0}, 0.1);
    ck_assert(now.transform.position[1] == 0.25F && now.tilt_offset == -0.25F);
    sinew_locomotion_place(walker, (const float[3]){1, 3, 2});
    now = sinew_locomotion_body(walker);
    ck_assert(!now.is_on_ground && now.tilt_offset == 0);
    sinew_locomotion_set_velocity(walker, (const float[3]){-3, 9, 0});
    assert_near(sinew_locomotion_body(walker).direction, -90, 1e-4);

    start((sinew_locomotion_options){.root_motion = true, .no_turning = true, .scale = 2});
    ck_assert(hold((sinew_wish){.speed = 2}, 2).speed == 2);
    sinew_locomotion_move(walker, (sinew_motion){{0, 0, 1}, 90});
    sinew_locomotion_move(walker, (sinew_motion){{0.5F, 0, 3}, 0});
    now = sinew_locomotion_body(walker);
    assert_near(now.transform.position[0], 6, 1e-6);
    assert_near(now.transform.position[2], 1, 1e-6);
    assert_near(now.heading, 90, 0);
}
END_TEST

static actor fed_doll(void) {
    static const char *const feeds[] = {
        "speed",      "signed_speed", "direction", "distance",    "signed_distance", "look_x",
        "look_y",     "turning",      "stance",    "tilt_offset", "tilt_x",          "tilt_y",
        "velocity_x", "velocity_z",   "moving",    "time",        "turning_in_place"};
    const char *controllers = "'turn_in_place':{'feed':'turn_in_place'}";
    for (size_t i = 0; i < SN_COUNT(feeds); i++) {
        controllers = text("%s,'%s':{'range':[-999,999],'feed':'%s'}", controllers, feeds[i], feeds[i]);
    }
    return animate(text("'controllers':{%s}", controllers));
}

START_TEST(feeds_every_controller) {
    const actor doll = fed_doll();
    const actor twin = another_actor(doll, NULL);
    terrain hill = {.start = -1e-9, .side_slope = 0.1};
    start((sinew_locomotion_options){.ground = ground_of(&hill), .facing = SINEW_FACE_FREELY});
    const sinew_wish wish = {.speed = 2, .direction = 150, .look_x = 20, .look_y = -10, .stance = 0.5F};
    hold(wish, 0.1);
    sinew_locomotion_settle(walker);
    sinew_locomotion_apply_to_all(walker, NULL, 0);
    hold(wish, 1.5);
    sinew_locomotion_apply_to_all(walker, (sinew_instance *[]){doll.instance, twin.instance}, 2);
    sinew_locomotion_apply(walker, doll.instance);
    const struct {
        const char *name;
        double value;
    } expected[] = {{"speed", 2},      {"signed_speed", -2},    {"direction", 150},
                    {"distance", 3},   {"signed_distance", -3}, {"look_x", 20},
                    {"look_y", -10},   {"turning", 0},          {"stance", 0.5},
                    {"tilt_y", 0},     {"tilt_offset", 0},      {"tilt_x", atan(0.1) * 180 / acos(-1)},
                    {"velocity_x", 1}, {"moving", 1},           {"velocity_z", -sqrt(3)},
                    {"time", 0},       {"turning_in_place", 0}};
    for (size_t i = 0; i < SN_COUNT(expected); i++) {
        assert_near(value_of(doll, expected[i].name), expected[i].value, 1e-4);
        assert_near(value_of(twin, expected[i].name), expected[i].value, 1e-4);
    }
}
END_TEST

START_TEST(times_a_turn_in_place) {
    const actor doll = fed_doll();
    start((sinew_locomotion_options){0});
    hold((sinew_wish){0}, 2);
    sinew_locomotion_apply(walker, doll.instance);
    hold((sinew_wish){.look_x = 75}, 0.2);
    sinew_locomotion_apply(walker, doll.instance);
    assert_near(value_of(doll, "turn_in_place"), 0.2, 1e-5);
    assert_near(value_of(doll, "turning_in_place"), 1, 0);
    hold((sinew_wish){.look_x = 75}, 0.2);
    hold((sinew_wish){.look_x = -40}, 0.1);
    sinew_locomotion_apply(walker, doll.instance);
    assert_near(value_of(doll, "turn_in_place"), 1 - 0.4 + 0.1, 1e-5);
}
END_TEST

START_TEST(saves_and_restores) {
    unsigned char saved[512];
    unsigned char ends[2][512] = {{0}};
    const sinew_wish wish = {.speed = 3, .direction = 100, .look_x = 60, .stance = 1};
    start((sinew_locomotion_options){0});
    hold(wish, 0.2);
    const size_t size = sinew_locomotion_save(walker, NULL, 0);
    ck_assert_uint_eq(sinew_locomotion_save(walker, saved + 1, sizeof saved - 1), size);
    for (int i = 0; i < 2; i++) {
        sinew_locomotion_update(walker, 0.5F);
        sinew_locomotion_save(walker, ends[i], size);
        start((sinew_locomotion_options){0});
        ck_assert(sinew_locomotion_restore(walker, saved + 1, size + 1));
    }
    ck_assert_mem_eq(ends[0], ends[1], size);
    ck_assert_mem_ne(ends[0], saved + 1, size);

    for (size_t i = 0; i < size; i++) {
        ends[0][i] ^= 4;
        ck_assert(!sinew_locomotion_restore(walker, ends[0], size) &&
                  !sinew_locomotion_restore(walker, ends[1], i));
        ends[0][i] ^= 4;
    }
    ck_assert(!sinew_restore(fed_doll().instance, ends[0], size));
    sinew_locomotion_save(walker, ends[0], size);
    ck_assert_mem_eq(ends[0], saved + 1, size);
}
END_TEST

static bool cast_nonsense(void *user, const sinew_ray *ray, sinew_hit *hit) {
    const float values[] = {NAN, INFINITY, -1, 0, FLT_MAX, ray->length / 2};
    hit->distance = values[random_next(user) % 6];
    for (int axis = 0; axis < 3; axis++) {
        hit->normal[axis] = values[random_next(user) % 6];
    }
    return true;
}

START_TEST(refuses_or_survives_bad_input) {
    ck_assert_ptr_null(sinew_locomotion_create(&(sinew_locomotion_options){.turn_time = NAN}));
    ck_assert_ptr_null(sinew_locomotion_create(&(sinew_locomotion_options){.facing = (sinew_facing)3}));
    uint64_t seed = 5;
    start((sinew_locomotion_options){.ground = {cast_nonsense, &seed}});
    const float bad[3] = {0, 0, NAN};
    ck_assert(!sinew_locomotion_wish(walker, &(sinew_wish){.look_y = INFINITY}));
    ck_assert(!sinew_locomotion_place(walker, bad) && !sinew_locomotion_place(walker, NULL));
    ck_assert(!sinew_locomotion_set_velocity(walker, bad) &&
              !sinew_locomotion_move(walker, (sinew_motion){.turn = NAN}));
    ck_assert(!sinew_locomotion_turn(walker, NAN) && !sinew_locomotion_set_heading(walker, NAN));
    const float values[] = {0, 1e-30F, 0.01F, -3, 200, FLT_MAX, -FLT_MAX};
    for (int round = 0; round < 300; round++) {
        float v[8];
        for (int i = 0; i < 8; i++) {
            v[i] = values[random_next(&seed) % SN_COUNT(values)];
        }
        sinew_locomotion_configure(walker, &(sinew_locomotion_options){.ground = {cast_nonsense, &seed},
                                                                       .tilting = (sinew_tilting)(round % 4),
                                                                       .velocity = {v[7], v[0]},
                                                                       .look_x = {v[1], v[2]},
                                                                       .turn_time = v[3]});
        sinew_locomotion_wish(walker, &(sinew_wish){v[0], v[1], v[2], v[3], v[4], {0}});
        sinew_locomotion_turn(walker, v[5]);
        sinew_locomotion_update(walker, v[6]);
        const sinew_body now = sinew_locomotion_body(walker);
        const float *at = now.transform.position;
        ck_assert(isfinite(at[0] + at[1] + at[2] + now.speed + now.heading + now.look_x + now.turning +
                           now.tilt_x + now.tilt_offset + now.stance));
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, NULL, destroy);
    tcase_add_test(tests, gathers_speed_along_the_curve);
    tcase_add_test(tests, left_is_positive_and_towards_x);
    tcase_add_test(tests, any_frame_rate_ends_in_the_same_place);
    tcase_add_test(tests, takes_any_dt);
    tcase_add_test(tests, turns_in_place_by_a_quarter);
    tcase_add_test(tests, a_look_past_its_limit_drags_the_body_or_stops);
    tcase_add_test(tests, turns_as_far_as_it_is_asked_either_way);
    tcase_add_test(tests, settles_stops_and_cancels);
    tcase_add_test(tests, follows_the_ground_and_tilts_with_it);
    tcase_add_test(tests, forgets_the_tilt_offset_once_it_no_longer_tilts);
    tcase_add_test(tests, takes_the_games_physics_and_root_motion);
    tcase_add_test(tests, feeds_every_controller);
    tcase_add_test(tests, times_a_turn_in_place);
    tcase_add_test(tests, saves_and_restores);
    tcase_add_test(tests, refuses_or_survives_bad_input);
}
