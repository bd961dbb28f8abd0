/* Locks, resistance and the center of a joint's limits. */
#include "support/rig_actor.h"

enum { TRIALS = 300 };

static const point axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

/* It hangs straight down from the origin, and each link is 1 long. */
static rig_actor open_limb(int links, const char *limits) {
    const rig chain = rig_chain(links + 1, 0, -1, 0);
    return actor_open(&chain, true,
                      text("{'type': 'ik', 'root': 'b0', 'tip': 'b%d', 'goal': 'goal', 'weight': 'weight',"
                           " 'limits': {%s}}",
                           links, limits));
}

static void solve_for(rig_actor *self, point goal, double weight) {
    actor_set_point(self, "goal", goal);
    actor_set(self, "weight", weight);
    actor_solve(self);
}

static turn before(const rig_actor *self, int bone) {
    return turn_of(self->before[bone].rotation);
}

static double turned(const rig_actor *self, int bone) {
    return turn_degrees(actor_local(self, text("b%d", bone)), before(self, bone));
}

/* The pose is a little off the hinge, as clips are, and goes through 90 degrees. */
START_TEST(two_locks_make_a_hinge_of_the_axis_as_it_is_posed) {
    static const char *const limits[] = {"'locked': ['y', 'z']", "'locked': ['x', 'y']",
                                         "'resistance': [0, 1, 1]", "'locked': ['y', 'z'], 'x': [0, 170]"};
    const point hinge = axes[_i == 1 ? 2 : 0];
    rig_actor self = open_limb(2, text("'b1': {%s}", limits[_i]));
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        const turn askew = turn_about(point_random(&seed, 1, 1), 5);
        turn_store(turn_mul(askew, turn_about(hinge, 10 + trial % 15 * 10)), self.before[1].rotation);
        const point goal = point_random(&seed, 0.5F, 1.9F);
        solve_for(&self, goal, 1);
        assert_point(actor_origin(&self, "b2"), goal, 2e-3);
        assert_point(turn_point(actor_local(&self, "b1"), hinge), turn_point(askew, hinge), 1e-4);
    }
    actor_close(&self);
}
END_TEST

START_TEST(the_range_of_a_locked_hinge_counts_from_rest) {
    rig_actor self = open_limb(2, "'b1': {'locked': ['y', 'z'], 'x': [20, 130]}");
    turn_store(turn_euler(100, 0, 0), self.before[1].rotation);
    solve_for(&self, (point){0, _i ? -0.1 : -5, 0}, 1);
    assert_turn(actor_local(&self, "b1"), turn_euler(_i ? 130 : 20, 0, 0), 0.05);
    actor_close(&self);
}
END_TEST

/* One link cannot do with less than both of its free angles, so the goal's own angles must come out. */
START_TEST(one_lock_keeps_its_angle) {
    rig_actor self = open_limb(1, "'b0': {'locked': 'y', 'x': [-60, 150], 'z': [-60, 60]}");
    uint64_t seed = 2;
    for (int trial = 0; trial < TRIALS; trial++) {
        const double y = random_between(&seed, -40, 40);
        const turn wanted = turn_euler(random_between(&seed, -50, 140), y, random_between(&seed, -50, 50));
        turn_store(turn_euler(trial % 2 ? 120 : 30, y, 15), self.before[0].rotation);
        solve_for(&self, turn_point(wanted, (point){0, -1, 0}), 1);
        assert_turn(actor_local(&self, "b0"), wanted, 0.2);
    }
    actor_close(&self);
}
END_TEST

START_TEST(a_bone_with_three_locks_keeps_its_pose_while_the_others_reach) {
    rig_actor self = open_limb(4, text("'b%d': {'locked': ['x', 'y', 'z']}", _i));
    uint64_t seed = 3;
    for (int trial = 0; trial < TRIALS; trial++) {
        actor_scramble(&self, &seed, 120);
        const turn held = before(&self, _i);
        solve_for(&self, axes[0], 0);
        const point goal = actor_origin(&self, "b4");
        actor_scramble(&self, &seed, 120);
        turn_store(held, self.before[_i].rotation);
        solve_for(&self, goal, 1);
        assert_near(turned(&self, _i), 0, 1e-3);
        assert_point(actor_origin(&self, "b4"), goal, 5e-3);
    }
    actor_close(&self);
}
END_TEST

START_TEST(angles_count_from_the_center) {
    rig_actor self = open_limb(1, "'b0': {'center': [0, 40, 70], 'x': [-10, 25], 'y': [0, 0], 'z': [0, 0]}");
    const turn center = turn_euler(0, 40, 70);
    for (int x = -40; x <= 40; x += 10) {
        solve_for(&self, turn_point(turn_mul(center, turn_euler(x, 0, 0)), (point){0, -1, 0}), 1);
        assert_turn(actor_local(&self, "b0"), turn_mul(center, turn_euler(fmin(fmax(x, -10), 25), 0, 0)),
                    0.02);
    }
    actor_close(&self);
}
END_TEST

/* "b0" and "b1" are both at the origin, where they have the same leverage on a rigid arm. */
static rig_actor open_double_joint(const char *limits) {
    rig chain = rig_chain(4, 0, -0.5F, 0);
    chain.bones[1].rest.position[1] = 0;
    return actor_open(&chain, true,
                      text("{'type': 'ik', 'root': 'b0', 'tip': 'b3', 'goal': 'goal',"
                           " 'limits': {'b2': {'locked': ['x', 'y', 'z']}, %s}}",
                           limits));
}

START_TEST(joints_share_a_turn_by_what_resistance_leaves_of_them) {
    static const double resistances[][2] = {{0.5, 0}, {0, 0.75}, {0.9, 0}, {0.99, 0.97}, {0.5, 0.5}};
    const double *resistance = resistances[_i / 2];
    rig_actor self =
        open_double_joint(text("'b0': {'resistance': [0.2, 0, %g], %s}, 'b1': {'resistance': [0, 0.4, %g]}",
                               resistance[0], _i % 2 ? "'z': [-90, 90]" : "", resistance[1]));
    solve_for(&self, turn_point(turn_euler(0, 0, 30), (point){0, -1, 0}), 1);
    for (int bone = 0; bone < 2; bone++) {
        const double share = (1 - resistance[bone]) / (2 - resistance[0] - resistance[1]);
        assert_turn(actor_local(&self, text("b%d", bone)), turn_euler(0, 0, 30 * share), 0.1);
    }
    actor_close(&self);
}
END_TEST

/* Rolled a quarter turn, the root's own X is what swings it about the model's Z. */
START_TEST(resistance_is_about_the_bones_own_axes) {
    rig_actor self = open_double_joint("'b0': {'resistance': [0.75, 0, 0]}");
    turn_store(turn_euler(0, 90 * _i, 0), self.before[0].rotation);
    solve_for(&self, turn_point(turn_euler(0, 0, 30), (point){0, -1, 0}), 1);
    assert_near(turned(&self, 0), _i ? 6 : 15, 0.1);
    actor_close(&self);
}
END_TEST

START_TEST(resistance_never_keeps_the_tip_from_the_goal) {
    const int links = 2 + _i;
    rig_actor self =
        open_limb(links, "'b0': {'resistance': [0.99, 0.9, 0.999]}, 'b1': {'resistance': [0.5, 0, 0.9]}");
    uint64_t seed = 4;
    for (int trial = 0; trial < TRIALS; trial++) {
        actor_scramble(&self, &seed, trial % 3 ? 120 : 0);
        const point goal = trial % 9 ? point_random(&seed, 0.2F, 1.3F * (float)links) : (point){0, -1.5, 0};
        solve_for(&self, goal, 1);
        assert_point(actor_origin(&self, text("b%d", links)),
                     point_scaled(point_unit(goal), fmin(point_length(goal), links)), 2e-3);
    }
    actor_close(&self);
}
END_TEST

/* The goal circles out of reach and back in, before a bent arm on a stiff shoulder. */
START_TEST(a_resisting_chain_follows_a_moving_goal_smoothly) {
    rig_actor self = open_limb(3, "'b0': {'resistance': [0.9, 0.9, 0.9]}");
    turn_store(turn_euler(-20, 0, 10), self.before[1].rotation);
    turn_store(turn_euler(-50, 0, 0), self.before[2].rotation);
    point last = {0, 0, 0};
    for (int step = 0; step < 1600; step++) {
        solve_for(&self, (point){0.4, -2 + sin(step / 256.0), 1 + cos(step / 256.0)}, 1);
        if (step > 0) {
            assert_point(actor_origin(&self, "b2"), last, 0.08);
        }
        last = actor_origin(&self, "b2");
    }
    actor_close(&self);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, two_locks_make_a_hinge_of_the_axis_as_it_is_posed, 0, 4);
    tcase_add_loop_test(tests, the_range_of_a_locked_hinge_counts_from_rest, 0, 2);
    tcase_add_test(tests, one_lock_keeps_its_angle);
    tcase_add_loop_test(tests, a_bone_with_three_locks_keeps_its_pose_while_the_others_reach, 0, 4);
    tcase_add_test(tests, angles_count_from_the_center);
    tcase_add_loop_test(tests, joints_share_a_turn_by_what_resistance_leaves_of_them, 0, 10);
    tcase_add_loop_test(tests, resistance_is_about_the_bones_own_axes, 0, 2);
    tcase_add_loop_test(tests, resistance_never_keeps_the_tip_from_the_goal, 0, 3);
    tcase_add_test(tests, a_resisting_chain_follows_a_moving_goal_smoothly);
}
