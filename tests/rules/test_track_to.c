#include <string.h>

#include "support/rig_actor.h"

enum { TRIALS = 200 };

static const point x_axis = {1, 0, 0};
static const point y_axis = {0, 1, 0};
static const point z_axis = {0, 0, 1};

static rig_actor open_aim(const char *keys) {
    const rig chain = rig_chain(4, 0.1F, 0.5F, 0);
    return actor_open(&chain, true, text("{'type': 'track_to', 'weight': 'weight', %s}", keys));
}

/* A random pose, in which the bones down to "b2" may be scaled or mirrored. The goal is set too. */
static point show_unaimed(rig_actor *self, uint64_t *seed) {
    static const float scales[][3] = {{1, 1, 1}, {1, 1, 1}, {2, 2, 2}, {-1, 1, 1}, {1, -1, -1}, {1, 1, -1}};
    actor_scramble(self, seed, 180);
    for (int bone = 0; bone < 3; bone++) {
        memcpy(self->before[bone].scale, scales[random_next(seed) % 6], sizeof scales[0]);
    }
    const point goal = point_random(seed, 4, 9);
    actor_set_point(self, "goal", goal);
    actor_set(self, "weight", 0);
    actor_solve(self);
    actor_set(self, "weight", 1);
    return goal;
}

static void assert_aimed(const rig_actor *self, const char *bone, point axis, point goal) {
    assert_near(point_degrees(actor_direction(self, bone, axis), point_sub(goal, actor_origin(self, bone))),
                0, 0.02);
}

START_TEST(it_takes_the_shortest_turn_to_the_goal) {
    rig_actor self = open_aim(_i ? "'bones': ['b2'], 'goal': 'goal', 'axis': [1, -2, 2]"
                                 : "'bones': ['b2'], 'goal': 'goal'");
    const point axis = _i ? (point){1, -2, 2} : z_axis;
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        const point goal = show_unaimed(&self, &seed);
        const double off =
            point_degrees(actor_direction(&self, "b2", axis), point_sub(goal, actor_origin(&self, "b2")));
        actor_solve(&self);
        assert_aimed(&self, "b2", axis, goal);
        assert_near(turn_degrees(actor_local(&self, "b2"), turn_of(self.before[2].rotation)), off, 0.02);
        ck_assert(actor_kept(&self, "b1") && actor_kept(&self, "b3"));
    }
    actor_close(&self);
}
END_TEST

START_TEST(it_aims_several_bones_under_uneven_scales) {
    rig_actor self = open_aim("'bones': ['b1/'], 'goal': 'goal'");
    uint64_t seed = 2;
    for (int trial = 0; trial < TRIALS; trial++) {
        const point goal = show_unaimed(&self, &seed);
        self.before[trial % 3].scale[1] *= 1.5F;
        actor_solve(&self);
        for (int bone = 1; bone < 4; bone++) {
            assert_aimed(&self, text("b%d", bone), z_axis, goal);
        }
    }
    actor_close(&self);
}
END_TEST

START_TEST(it_has_no_dead_zone_ahead_or_behind) {
    rig_actor self = open_aim("'bones': ['b0'], 'goal': 'goal'");
    static const double angles[] = {0, 0.001, 0.01, 0.2, 179.8, 179.99, 179.999, 180};
    for (int i = 0; i < 8; i++) {
        const point goal = turn_point(turn_euler(angles[i], 0, 0), z_axis);
        actor_set_point(&self, "goal", goal);
        actor_solve(&self);
        assert_near(point_degrees(actor_direction(&self, "b0", z_axis), goal), 0, i < 4 ? 1e-4 : 1e-3);
    }
    actor_close(&self);
}
END_TEST

START_TEST(the_goal_and_up_are_relative_to_frames) {
    static const char *const frames[] = {"", "'relative_to': 'b1', 'up_relative_to': 'b1'",
                                         "'relative_to': 'socket', 'up_relative_to': 'socket'",
                                         "'relative_to': 'world', 'up_relative_to': 'world'"};
    rig_actor self =
        open_aim(text("'bones': ['b2'], 'goal': 'goal', 'up': 'pole', 'up_axis': [1, 0, 1], %s", frames[_i]));
    const sinew_transform place = {{1, 2, 3}, {0.5F, 0.5F, 0.5F, 0.5F}, {2, 2, 2}};
    ck_assert(sinew_set_transform(self.instance, &place));
    uint64_t seed = 3;
    for (int trial = 0; trial < TRIALS; trial++) {
        point goal = show_unaimed(&self, &seed);
        point up = point_random(&seed, 0.1F, 5);
        actor_set_point(&self, "pole", up);
        actor_solve(&self);
        if (_i == 2) {
            goal = point_add(turn_point(turn_euler(10, 20, 30), goal), (point){0.1, 0.2, 0.3});
            up = turn_point(turn_euler(10, 20, 30), up);
        }
        if (_i == 1 || _i == 2) {
            goal = actor_point(&self, "b1", goal);
            up = actor_direction(&self, "b1", up);
        } else if (_i == 3) {
            goal = (point){(goal.y - 2) / 2, (goal.z - 3) / 2, (goal.x - 1) / 2};
            up = (point){up.y, up.z, up.x};
        }
        assert_aimed(&self, "b2", z_axis, goal);
        assert_near(point_degrees(actor_direction(&self, "b2", x_axis),
                                  point_across(up, actor_direction(&self, "b2", z_axis))),
                    0, 0.05);
    }
    actor_close(&self);
}
END_TEST

START_TEST(a_turret_turns_only_about_its_locked_axis) {
    rig_actor self = open_aim("'bones': ['b2'], 'goal': 'goal', 'locked_axis': [0, 3, 0], 'axis': [0, 1, 1]");
    uint64_t seed = 4;
    for (int trial = 0; trial < TRIALS; trial++) {
        const point goal = show_unaimed(&self, &seed);
        const point mast = actor_direction(&self, "b2", y_axis);
        actor_solve(&self);
        assert_near(point_degrees(actor_direction(&self, "b2", y_axis), mast), 0, 0.01);
        assert_near(point_degrees(actor_direction(&self, "b2", z_axis),
                                  point_across(point_sub(goal, actor_origin(&self, "b2")), mast)),
                    0, 0.05);
    }
    actor_close(&self);
}
END_TEST

START_TEST(weights_masks_and_overlay_share_out_the_turn) {
    rig_actor self =
        open_aim(text("'bones': {'b0': 0.5}, 'goal': [1, 0, 0], 'mode': '%s'", _i ? "overlay" : "blend"));
    turn_store(turn_euler(0, 10, 0), self.before[0].rotation);
    actor_set(&self, "weight", 0.5);
    actor_solve(&self);
    assert_turn(actor_local(&self, "b0"), turn_euler(0, 10 + (_i ? 90 : 80) * 0.25, 0), 0.002);
    actor_close(&self);
}
END_TEST

START_TEST(goals_with_no_direction_leave_the_bone_alone) {
    static const char *const keys[] = {"'goal': [0, 0, 0]", "'goal': [0, 0, 3e38], 'up': [0, 0, 1]",
                                       "'goal': [0, 0, 1], 'up': [0, 0, 0]",
                                       "'goal': [0, 2, 0], 'locked_axis': [0, 1, 0]"};
    rig_actor self = open_aim(text("'bones': ['b0'], %s", keys[_i]));
    actor_solve(&self);
    ck_assert(actor_kept(&self, "b0"));
    actor_close(&self);
}
END_TEST

/* "b3" is the goal, gives the up, and hangs from both bones that aim. */
START_TEST(a_tracked_bone_counts_as_it_was_before_the_rule) {
    rig_actor self =
        open_aim("'bones': ['b0', 'b1'], 'relative_to': 'b3', 'up': [1, 0, 0], 'up_relative_to': 'b3'");
    uint64_t seed = 6;
    for (int trial = 0; trial < TRIALS; trial++) {
        show_unaimed(&self, &seed);
        const point goal = actor_origin(&self, "b3");
        const point up = actor_direction(&self, "b3", x_axis);
        actor_solve(&self);
        assert_aimed(&self, "b0", z_axis, goal);
        assert_aimed(&self, "b1", z_axis, goal);
        assert_near(point_degrees(actor_direction(&self, "b1", y_axis),
                                  point_across(up, actor_direction(&self, "b1", z_axis))),
                    0, 0.05);
    }
    actor_close(&self);
}
END_TEST

START_TEST(any_two_signed_axes_serve_to_aim_and_as_the_top) {
    const point axes[] = {x_axis, y_axis, z_axis};
    const point axis = point_scaled(axes[_i % 3], _i / 3 % 2 ? -1 : 1);
    const point top = point_scaled(axes[(_i + 1 + _i / 6 % 2) % 3], _i / 12 ? -1 : 1);
    rig_actor self =
        open_aim(text("'bones': ['b2'], 'goal': 'goal', 'axis': [%g, %g, %g], 'up_axis': [%g, %g, %g],"
                      " 'up': [0, 0, -1]",
                      axis.x, axis.y, axis.z, top.x, top.y, top.z));
    uint64_t seed = 7;
    for (int trial = 0; trial < 20; trial++) {
        const point goal = show_unaimed(&self, &seed);
        actor_solve(&self);
        assert_aimed(&self, "b2", axis, goal);
        assert_near(point_degrees(actor_direction(&self, "b2", top),
                                  point_across((point){0, 0, -1}, actor_direction(&self, "b2", axis))),
                    0, 0.05);
    }
    actor_close(&self);
}
END_TEST

START_TEST(an_up_controller_at_zero_is_straight_up) {
    rig_actor self = open_aim("'bones': ['b0'], 'goal': [1, 0, 0], 'up': 'pole'");
    turn_store(turn_euler(0, 0, 70), self.before[0].rotation);
    actor_solve(&self);
    assert_turn(actor_local(&self, "b0"), turn_euler(0, 90, 0), 0.002);
    actor_close(&self);
}
END_TEST

START_TEST(a_bone_that_tracks_itself_stays) {
    rig_actor self = open_aim("'bones': ['b2'], 'relative_to': 'b2', 'up': [0, 1, 0]");
    uint64_t seed = 8;
    for (int trial = 0; trial < TRIALS; trial++) {
        show_unaimed(&self, &seed);
        actor_solve(&self);
        ck_assert(actor_kept(&self, "b2"));
    }
    actor_close(&self);
}
END_TEST

START_TEST(a_flat_parent_gives_a_finite_pose) {
    rig_actor self = open_aim("'bones': ['b2/'], 'goal': 'goal', 'up': [0, 1, 0]");
    uint64_t seed = 5;
    for (int trial = 0; trial < TRIALS; trial++) {
        show_unaimed(&self, &seed);
        for (int axis = 0; axis <= trial % 3; axis++) {
            self.before[trial % 4].scale[axis] = trial % 5 ? 0 : 1e-29F;
        }
        actor_solve(&self);
        ck_assert(isfinite(point_length(actor_point(&self, "b3", z_axis))));
    }
    actor_close(&self);
}
END_TEST

START_TEST(faults_are_named) {
    static const char *const cases[][2] = {
        {"'goal': [0, 0, 1]", "\"bones\" is missing"},
        {"'bones': ['b0'], 'locked_axis': [0, 0, -2]", "are in line"},
        {"'bones': ['b0'], 'axis': [0, 1, 0], 'up': [1, 0, 0]", "are in line"},
        {"'bones': ['b0'], 'locked_axis': [0, 1, 0], 'up': [0, 1, 0]", "cannot roll"}};
    const rig chain = rig_chain(2, 0, 1, 0);
    assert_contains(rig_error(rig_write(&chain), text("'rules': [{'type': 'track_to', %s}]", cases[_i][0])),
                    cases[_i][1]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, it_takes_the_shortest_turn_to_the_goal, 0, 2);
    tcase_add_test(tests, it_aims_several_bones_under_uneven_scales);
    tcase_add_test(tests, it_has_no_dead_zone_ahead_or_behind);
    tcase_add_loop_test(tests, the_goal_and_up_are_relative_to_frames, 0, 4);
    tcase_add_test(tests, a_turret_turns_only_about_its_locked_axis);
    tcase_add_loop_test(tests, weights_masks_and_overlay_share_out_the_turn, 0, 2);
    tcase_add_loop_test(tests, goals_with_no_direction_leave_the_bone_alone, 0, 4);
    tcase_add_test(tests, a_tracked_bone_counts_as_it_was_before_the_rule);
    tcase_add_loop_test(tests, any_two_signed_axes_serve_to_aim_and_as_the_top, 0, 24);
    tcase_add_test(tests, an_up_controller_at_zero_is_straight_up);
    tcase_add_test(tests, a_bone_that_tracks_itself_stays);
    tcase_add_test(tests, a_flat_parent_gives_a_finite_pose);
    tcase_add_loop_test(tests, faults_are_named, 0, 4);
}
