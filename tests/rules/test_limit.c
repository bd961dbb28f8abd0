#include <string.h>

#include "support/placement.h"

static rig_actor open_rule(const char *keys) {
    const rig crooked = rig_crooked();
    return actor_open(&crooked, true, text("{'type': 'limit', %s}", keys));
}

static point held(point value, point low, point high) {
    return (point){fmin(fmax(value.x, low.x), high.x), fmin(fmax(value.y, low.y), high.y),
                   fmin(fmax(value.z, low.z), high.z)};
}

static point random_angles(uint64_t *seed) {
    point angles;
    angles.x = random_between(seed, -80, 80);
    angles.y = random_between(seed, -179, 179);
    angles.z = random_between(seed, -179, 179);
    return angles;
}

static turn turn_of_angles(point angles) {
    return turn_euler(angles.x, angles.y, angles.z);
}

#define BOUNDS                                                                                               \
    "'min_position': {'x': -0.2, 'z': 0.1}, 'max_position': {'x': 0.3, 'y': 0},"                             \
    "'min_rotation': {'x': -30, 'y': -100}, 'max_rotation': {'x': 45, 'y': 20, 'z': 60},"                    \
    "'min_scale': {'x': 0.8, 'y': 1}, 'max_scale': {'y': 1, 'z': 1.5}"

static placement within_bounds(placement value, point angles) {
    return (placement){held(value.position, (point){-0.2, -INFINITY, 0.1}, (point){0.3, 0, INFINITY}),
                       turn_of_angles(held(angles, (point){-30, -100, -INFINITY}, (point){45, 20, 60})),
                       held(value.scale, (point){0.8, 1, -INFINITY}, (point){INFINITY, 1, 1.5})};
}

START_TEST(the_offset_from_rest_is_held_axis_by_axis) {
    rig_actor self = open_rule("'bones': ['b2'], " BOUNDS);
    const placement rest = rest_of(&self, "b2");
    uint64_t seed = 1;
    for (int trial = 0; trial < 300; trial++) {
        actor_scatter(&self, &seed, false);
        const point angles = random_angles(&seed);
        placement offset = placement_random(&seed, false);
        offset.rotation = turn_of_angles(angles);
        placement_store(placement_at_offset(rest, offset), actor_before(&self, "b2"));
        actor_pose(&self);
        assert_placement(after_of(&self, "b2"), placement_at_offset(rest, within_bounds(offset, angles)));
        assert_placement(after_of(&self, "b3"), before_of(&self, "b3"));
    }
    actor_close(&self);
}
END_TEST

static placement of_even_affine(affine a) {
    sinew_mat3x4 matrix;
    for (int i = 0; i < 4; i++) {
        const point column = i < 3 ? a.axes[i] : a.origin;
        matrix.m[0][i] = (float)column.x;
        matrix.m[1][i] = (float)column.y;
        matrix.m[2][i] = (float)column.z;
    }
    const sinew_transform parts = sinew_decompose(&matrix);
    return placement_of(&parts);
}

START_TEST(bounds_hold_in_any_frame) {
    rig_actor self = open_rule(text("'bones': ['b3'], 'relative_to': '%s', " BOUNDS, frame_names[_i]));
    uint64_t seed = 2;
    for (int trial = 0; trial < 200; trial++) {
        actor_scatter(&self, &seed, true);
        const affine frame = frame_before(&self, _i, &seed);
        const point angles = random_angles(&seed);
        placement seen = placement_random(&seed, false);
        seen.rotation = turn_of_angles(angles);
        const affine to_local = affine_mul(affine_inverse(model_before(&self, "b2")), frame);
        placement_store(of_even_affine(affine_mul(to_local, affine_of(seen))), actor_before(&self, "b3"));
        actor_pose(&self);
        assert_affine(affine_mul(affine_inverse(frame), model_after(&self, "b3")),
                      affine_of(within_bounds(seen, angles)));
    }
    actor_close(&self);
}
END_TEST

START_TEST(no_bone_of_a_chain_ends_under_a_floor) {
    rig_actor self = open_rule("'relative_to': 'model', 'min_position': {'y': 0.25}");
    uint64_t seed = 3;
    for (int trial = 0; trial < 100; trial++) {
        actor_scatter(&self, &seed, false);
        actor_before(&self, "b1")->scale[2] *= trial % 2 ? -1 : 1;
        actor_pose(&self);
        affine parent = affine_of(no_placement);
        for (int i = 0; i < 4; i++) {
            const char *bone = text("b%d", i);
            affine expected = affine_mul(parent, affine_of(before_of(&self, bone)));
            expected.origin.y = fmax(expected.origin.y, 0.25);
            assert_affine(model_after(&self, bone), expected);
            parent = expected;
        }
    }
    actor_close(&self);
}
END_TEST

START_TEST(a_knee_bends_past_a_right_angle) {
    rig_actor self = open_rule("'bones': ['b2'], 'min_rotation': {'x': 0, 'y': -5, 'z': -5},"
                               "'max_rotation': {'x': 150, 'y': 5, 'z': 5}");
    const placement rest = rest_of(&self, "b2");
    for (int bend = -75; bend < 180; bend += 10) {
        turn_store(turn_mul(rest.rotation, turn_euler(bend, 12, -3)), actor_before(&self, "b2")->rotation);
        actor_pose(&self);
        assert_turn(after_of(&self, "b2").rotation,
                    turn_mul(rest.rotation, turn_euler(fmin(fmax(bend, 0), 150), 5, -3)), 0.01);
    }
    actor_close(&self);
}
END_TEST

START_TEST(a_hinge_does_not_jump_at_a_right_angle) {
    rig_actor self = open_rule("'bones': ['b2'], 'min_rotation': {'x': 0, 'y': -5, 'z': -5},"
                               "'max_rotation': {'x': 150, 'y': 5, 'z': 5}");
    const placement rest = rest_of(&self, "b2");
    for (int step = -40; step <= 40; step++) {
        /* A little to one side, which near a right angle reads as large angles about both Y and Z. */
        const turn bent =
            turn_mul(rest.rotation, turn_mul(turn_euler(0, 0, 2), turn_euler(90 + step / 4.0, 0, 0)));
        turn_store(bent, actor_before(&self, "b2")->rotation);
        actor_pose(&self);
        assert_turn(after_of(&self, "b2").rotation, bent, 4);
    }
    actor_close(&self);
}
END_TEST

START_TEST(what_is_within_the_bounds_keeps_its_bits) {
    rig_actor self =
        open_rule(text("'min_position': {'x': -99}, 'max_rotation': {'y': 180}, 'max_scale': {'z': 99},"
                       "'weight': 'weight', 'mode': 'overlay'%s",
                       _i ? ", 'relative_to': 'model'" : ""));
    uint64_t seed = 4;
    actor_scatter(&self, &seed, true);
    actor_set(&self, "weight", 0);
    actor_pose(&self);
    sinew_transform without[5];
    memcpy(without, sinew_local_pose(self.instance), sizeof without);
    actor_set(&self, "weight", 1);
    actor_pose(&self);
    ck_assert_mem_eq(sinew_local_pose(self.instance), without, sizeof without);
    actor_close(&self);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_offset_from_rest_is_held_axis_by_axis);
    tcase_add_loop_test(tests, bounds_hold_in_any_frame, 0, FRAME_COUNT);
    tcase_add_test(tests, no_bone_of_a_chain_ends_under_a_floor);
    tcase_add_test(tests, a_knee_bends_past_a_right_angle);
    tcase_add_test(tests, a_hinge_does_not_jump_at_a_right_angle);
    tcase_add_loop_test(tests, what_is_within_the_bounds_keeps_its_bits, 0, 2);
}
