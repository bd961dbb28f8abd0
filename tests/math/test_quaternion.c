#include "math/quaternion.h"
#include "support/exact.h"

enum { TRIALS = 20000 };

static sn_quat narrow(turn q) {
    return (sn_quat){(float)q.x, (float)q.y, (float)q.z, (float)q.w};
}

static turn wide(sn_quat q) {
    assert_near(quat_dot(q, q), 1, 1e-6);
    return (turn){q.x, q.y, q.z, q.w};
}

static sn_vec3 direction(point p) {
    p = point_unit(p);
    return (sn_vec3){(float)p.x, (float)p.y, (float)p.z};
}

START_TEST(slerp_is_within_a_thousandth_of_a_degree) {
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        const turn from = turn_random(&seed);
        const point axis = point_random(&seed, 1, 1);
        const turn to = turn_mul(from, turn_about(axis, random_between(&seed, 0, trial % 4 ? 179.9F : 0.2F)));
        const float t = random_between(&seed, 0, 1);
        assert_turn(wide(quat_slerp(narrow(from), quat_scale(narrow(to), trial % 3 ? 1 : -1), t)),
                    turn_slerp(from, to, t), 0.001);
    }
}
END_TEST

START_TEST(slerp_goes_the_short_way_round) {
    assert_turn(wide(quat_slerp(narrow(turn_euler(0, 170, 0)), narrow(turn_euler(0, -170, 0)), 0.5F)),
                turn_euler(0, 180, 0), 1e-4);
    uint64_t seed = 2;
    for (int trial = 0; trial < 1000; trial++) {
        const turn q = turn_random(&seed);
        assert_turn(wide(quat_slerp(narrow(q), quat_scale(narrow(q), -1), 0.5F)), q, 1e-4);
    }
}
END_TEST

START_TEST(slerp_gives_its_ends_as_they_are) {
    const sn_quat from = narrow(turn_euler(10, 20, 30));
    const sn_quat to = narrow(turn_euler(-70, 5, 100));
    static const float times[] = {-1, 0, 1, 2};
    for (int i = 0; i < 4; i++) {
        const sn_quat result = quat_slerp(from, to, times[i]);
        ck_assert_mem_eq(&result, i < 2 ? &from : &to, sizeof result);
    }
}
END_TEST

START_TEST(a_power_multiplies_the_angle) {
    uint64_t seed = 3;
    for (int trial = 0; trial < TRIALS; trial++) {
        const point axis = point_random(&seed, 1, 1);
        const double degrees = random_between(&seed, -179, 179);
        const float times = random_between(&seed, 0, trial % 2 ? 2 : 1000);
        assert_turn(wide(quat_power(narrow(turn_about(axis, degrees + 360 * (trial % 3))), times)),
                    turn_about(axis, degrees * times), 0.002 * fmax(times, 0.5));
    }
}
END_TEST

START_TEST(products_and_rotations_follow_doubles) {
    uint64_t seed = 4;
    for (int trial = 0; trial < 1000; trial++) {
        const turn a = turn_random(&seed);
        const turn b = turn_random(&seed);
        const point p = point_random(&seed, 1, 1);
        assert_turn(wide(quat_mul(narrow(a), narrow(b))), turn_mul(a, b), 1e-4);
        const sn_vec3 there = quat_rotate(narrow(a), direction(p));
        const sn_vec3 back = quat_unrotate(narrow(a), there);
        assert_point(((point){there.x, there.y, there.z}), turn_point(a, p), 1e-6);
        assert_point(((point){back.x, back.y, back.z}), p, 2e-6);
    }
}
END_TEST

/* Within a tenth of a degree of opposite, the directions' own rounding is a fair part of what is left. */
START_TEST(the_turn_between_directions_has_no_dead_zone) {
    static const double angles[] = {0, 0.001, 0.1, 0.25, 45, 120, 179, 179.9, 179.99, 179.999, 180};
    uint64_t seed = 5;
    for (int trial = 0; trial < TRIALS; trial++) {
        const point from = point_random(&seed, 1, 1);
        const point axis = point_cross(from, point_random(&seed, 1, 1));
        const point to = turn_point(turn_about(axis, angles[trial % 11]), from);
        const turn found = wide(quat_between(direction(from), direction(to), direction(axis)));
        assert_near(point_degrees(turn_point(found, from), to), 0, trial % 11 < 7 ? 1e-4 : 0.01);
        assert_near(turn_degrees(found, (turn){0, 0, 0, 1}), angles[trial % 11], 1e-3);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, slerp_is_within_a_thousandth_of_a_degree);
    tcase_add_test(tests, slerp_goes_the_short_way_round);
    tcase_add_test(tests, slerp_gives_its_ends_as_they_are);
    tcase_add_test(tests, a_power_multiplies_the_angle);
    tcase_add_test(tests, products_and_rotations_follow_doubles);
    tcase_add_test(tests, the_turn_between_directions_has_no_dead_zone);
}
