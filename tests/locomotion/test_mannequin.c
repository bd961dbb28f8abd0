#include <inttypes.h>

#include "base/hash.h"
#include "hiking.h"

static const hiker mannequin = {"animators/explorer.json", NULL, "", -0.06, 0.2};

START_TEST(keeps_its_feet_on_slopes_and_stairs) {
    check_hikes(&mannequin, _i);
}
END_TEST

START_TEST(keeps_them_at_any_speed_and_heading) {
    check_random_hikes(&mannequin);
}
END_TEST

START_TEST(starts_stops_and_turns_on_them) {
    check_wandering(&mannequin);
}
END_TEST

static sinew_wish looking_round(double seconds, double speed) {
    return (sinew_wish){.look_x = seconds < 1 ? 0 : (float)speed};
}

START_TEST(turns_in_place_without_sliding) {
    const hike worst = go_hiking(&mannequin, (terrain){.start = -0.5, .slope = 0.2}, looking_round,
                                 _i ? 75 : -75, 60, 0.5, 1.4);
    assert_near(worst.slide, 0, 0.01);
    assert_near(worst.gap, 0, 0.01);
    ck_assert(worst.planted > 0.5 && worst.planted < 0.9);
}
END_TEST

static uint64_t hash_of_a_walk(sinew_simd simd) {
    terrain stairs = {.start = 1, .rise = 0.2, .tread = 0.3, .side_slope = 0.1};
    sinew_animator *animator =
        sinew_animator_load(source_path(mannequin.path), &(sinew_load_options){.simd = simd}, NULL);
    sinew_instance *hero = sinew_instance_create(animator, NULL);
    sinew_locomotion *legs =
        sinew_locomotion_create(&(sinew_locomotion_options){.ground = ground_of(&stairs)});
    const size_t floats = 12 * (size_t)sinew_bone_count(sinew_animator_model(animator));
    uint64_t seed = 6;
    uint64_t hash = 0;
    for (int frame = 0; frame < 900; frame++) {
        if (frame % 60 == 0) {
            sinew_wish wish = {.speed = (float)(random_next(&seed) % 4)};
            wish.direction = wish.look_x = random_between(&seed, -120, 120);
            sinew_locomotion_wish(legs, &wish);
        }
        const float dt = random_between(&seed, 0.005F, 0.03F);
        sinew_locomotion_update(legs, dt);
        sinew_locomotion_apply(legs, hero);
        sinew_update(hero, dt);
        hash = sn_hash_numbers(hash, sinew_model_pose(hero), floats, sizeof(float));
    }
    sinew_locomotion_destroy(legs);
    sinew_instance_destroy(hero);
    sinew_animator_destroy(animator);
    return hash;
}

/* Any change to the mannequin, its animator or the arithmetic changes this. */
START_TEST(a_walk_has_the_same_bits_everywhere) {
    const uint64_t hash = hash_of_a_walk(SINEW_SIMD_BEST);
    ck_assert_uint_eq(hash_of_a_walk(SINEW_SIMD_SCALAR), hash);
    ck_assert_msg(hash == 0x41B71CF8869C2C73U, "both ways give 0x%016" PRIX64 ", not the pinned hash", hash);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, keeps_its_feet_on_slopes_and_stairs, 0, HIKING_SPEEDS);
    tcase_add_test(tests, keeps_them_at_any_speed_and_heading);
    tcase_add_test(tests, starts_stops_and_turns_on_them);
    tcase_add_loop_test(tests, turns_in_place_without_sliding, 0, 2);
    tcase_add_test(tests, a_walk_has_the_same_bits_everywhere);
}
