#include <sinew/sinew.h>

#include "support/exact.h"
#include "support/terrain.h"

static const char *const paws[] = {"b_LeftHand_011", "b_RightHand_08", "b_LeftFoot02_018",
                                   "b_RightFoot02_022"};

static sinew_model *model;
static sinew_animator *animator;
static sinew_instance *fox;
static sinew_locomotion *legs;
static terrain hill;

static void make_fox(void) {
    sinew_error error;
    model = sinew_model_load(shared_path("assets/characters/Fox.glb"), NULL, &error);
    animator = sinew_animator_load(source_path("tests/data/fox.json"), &(sinew_load_options){.model = model},
                                   &error);
    ck_assert_msg(animator, "%s", error.message);
    fox = sinew_instance_create(animator, NULL);
    hill = (terrain){.start = -10, .slope = tan(20 * acos(-1) / 180)};
    legs = sinew_locomotion_create(&(sinew_locomotion_options){.ground = ground_of(&hill), .scale = 0.01F});
    sinew_locomotion_place(legs, (const float[3]){0, (float)terrain_height(&hill, 0, 0), 0});
}

static void free_fox(void) {
    sinew_locomotion_destroy(legs);
    sinew_instance_destroy(fox);
    sinew_animator_destroy(animator);
    sinew_model_destroy(model);
}

static void pass_frame(void) {
    sinew_locomotion_update(legs, 1.0F / 60);
    sinew_locomotion_apply(legs, fox);
    sinew_update(fox, 1.0F / 60);
}

static point place_of(const char *bone) {
    const sinew_transform place = sinew_locomotion_body(legs).transform;
    const point own = point_through(&sinew_model_pose(fox)[sinew_find_bone(model, bone)], (point){0, 0, 0});
    return point_add(point_of(place.position), turn_point(turn_of(place.rotation), point_scaled(own, 0.01)));
}

static double back_degrees(void) {
    return 90 - point_degrees(point_sub(place_of("b_Spine02_03"), place_of("b_Hip_01")), (point){0, 1, 0});
}

START_TEST(stands_on_the_slope_with_four_feet_down) {
    double heights[4];
    for (int paw = 0; paw < 4; paw++) {
        heights[paw] = place_of(paws[paw]).y - terrain_height(&hill, 0, 0);
    }
    sinew_update(fox, 0);
    const double level_back = back_degrees();
    sinew_locomotion_set_heading(legs, 45.0F * (float)_i);
    sinew_settle(fox);
    point landed[4];
    for (int frame = 0; frame < 200; frame++) {
        pass_frame();
        for (int paw = 0; paw < 4; paw++) {
            const point place = place_of(paws[paw]);
            landed[paw] = frame == 0 ? place : landed[paw];
            assert_near((place.y - terrain_height(&hill, place.x, place.z)) / hypot(1, hill.slope),
                        heights[paw], 0.002);
            assert_point(place, landed[paw], 0.002);
        }
    }
    assert_near(back_degrees() - level_back, atan(hill.slope * cos(_i * acos(-1) / 4)) * 180 / acos(-1), 2);
}
END_TEST

void add_tests(TCase *tests) {
    need_shared_files();
    tcase_add_checked_fixture(tests, make_fox, free_fox);
    tcase_add_loop_test(tests, stands_on_the_slope_with_four_feet_down, 0, 8);
}
