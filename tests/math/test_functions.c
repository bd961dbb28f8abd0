/* The functions that stand in for libm's. */
#include "math/functions.h"
#include "support/exact.h"

enum { TRIALS = 20000 };

#define DEGREE (SN_PI / 180)

START_TEST(sine_and_cosine_follow_libm) {
    static const float sizes[] = {1, 360, 800, 1e6F, 3e38F};
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        const double degrees = (double)random_between(&seed, -1, 1) * sizes[trial % 5];
        double sine = 0;
        double cosine = 0;
        sn_sin_cos_degrees(degrees, &sine, &cosine);
        assert_near(sine, sin(fmod(degrees, 360) * DEGREE), 2e-10);
        assert_near(cosine, cos(fmod(degrees, 360) * DEGREE), 2e-10);
    }
}
END_TEST

START_TEST(right_angles_are_exact_and_what_is_not_finite_counts_as_0) {
    double sine = 0;
    double cosine = 0;
    for (int quarter = -12; quarter <= 12; quarter++) {
        sn_sin_cos_degrees(90.0 * quarter, &sine, &cosine);
        assert_near(sine, round(sin(quarter * SN_PI / 2)), 0);
        assert_near(cosine, round(cos(quarter * SN_PI / 2)), 0);
    }
    sn_sin_cos_degrees(NAN, &sine, &cosine);
    ck_assert(sine == 0 && cosine == 1);
    sn_sin_cos_degrees(-INFINITY, &sine, &cosine);
    ck_assert(sine == 0 && cosine == 1);
}
END_TEST

START_TEST(the_arc_tangent_follows_libm) {
    static const double sizes[] = {1, 1, 1e-6, 1e200, 1e-200};
    uint64_t seed = 2;
    for (int trial = 0; trial < TRIALS; trial++) {
        const double y = random_between(&seed, -1, 1) * sizes[trial % 5];
        const double x = random_between(&seed, -1, 1) * sizes[trial / 5 % 5];
        assert_near(sn_atan2_degrees(y, x), atan2(y, x) / DEGREE, 1e-9);
    }
    ck_assert(sn_atan2_degrees(0, 0) == 0 && sn_atan2_degrees(0, -1) == 180 &&
              sn_atan2_degrees(-1, 0) == -90);
}
END_TEST

START_TEST(approach_follows_libm) {
    for (int step = -2000; step < 400; step++) {
        const double x = exp(step / 80.0);
        assert_near(sn_approach(x) / -expm1(-x), 1, 1e-10);
    }
    ck_assert(sn_approach(0) == 0 && sn_approach(INFINITY) == 1);
}
END_TEST

START_TEST(euler_angles_go_there_and_back) {
    static const float locks[] = {90, -90, 89.999F, -90.01F};
    uint64_t seed = 3;
    for (int trial = 0; trial < TRIALS; trial++) {
        float degrees[3];
        for (int axis = 0; axis < 3; axis++) {
            degrees[axis] = random_between(&seed, -179, 179);
        }
        degrees[0] = trial % 10 < 4 ? locks[trial % 10] : degrees[0];
        float rotation[4];
        float back[3];
        sn_rotation_from_degrees(degrees, rotation);
        sn_degrees_from_rotation(rotation, back);
        assert_turn(turn_of(rotation), turn_euler(degrees[0], degrees[1], degrees[2]), 1e-5);
        assert_turn(turn_of(rotation), turn_euler(back[0], back[1], back[2]), 3e-5);
        assert_near(back[0], 0, 90);
        for (int axis = 0; axis < 3 && fabsf(degrees[0]) < 85; axis++) {
            assert_near(back[axis], degrees[axis], 2e-4);
        }
    }
}
END_TEST

START_TEST(any_size_can_be_normalised) {
    static const float sizes[] = {0x1p-149F, 1e-30F, 1, 8e37F};
    for (int i = 0; i < 4; i++) {
        float v[3] = {3 * sizes[i], 0, -4 * sizes[i]};
        ck_assert(sn_normalize(v, 3));
        assert_point(point_of(v), ((point){0.6, 0, -0.8}), 1e-7);
    }
    ck_assert(!sn_normalize((float[4]){0}, 4));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, sine_and_cosine_follow_libm);
    tcase_add_test(tests, right_angles_are_exact_and_what_is_not_finite_counts_as_0);
    tcase_add_test(tests, the_arc_tangent_follows_libm);
    tcase_add_test(tests, approach_follows_libm);
    tcase_add_test(tests, euler_angles_go_there_and_back);
    tcase_add_test(tests, any_size_can_be_normalised);
}
