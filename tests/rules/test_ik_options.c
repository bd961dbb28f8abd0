/* Single bones, reach, offsets, the ways that a tip turns, and the side that a limb bends to. */
#include <string.h>

#include "support/rig_actor.h"

enum { TRIALS = 200 };

static const point zero = {0, 0, 0};

/* "b0" and "b1" are parents. From "b2" down, each link is 1 long. */
static rig_actor open_limb(int links, const char *keys) {
    const rig chain = rig_chain(3 + links, 0, 1, 0);
    return actor_open(
        &chain, true,
        text("{'type': 'ik', 'root': 'b2', 'tip': 'b%d', 'weight': 'weight', %s}", 2 + links, keys));
}

/* Unlike actor_solve, this lets bones move. */
static void show(rig_actor *self, double weight) {
    actor_set(self, "weight", weight);
    ck_assert(sinew_store_pose(self->instance, 0, self->before, NULL));
    sinew_update(self->instance, 0);
}

/* A random pose, unsolved, in which the parents may be scaled or mirrored. Returns the size of a link. */
static double show_random(rig_actor *self, uint64_t *seed) {
    static const float scales[][3] = {{1, 1, 1}, {1, 1, 1}, {2, 2, 2}, {-1, 1, 1}, {1, -1, -1}, {1, 1, -1}};
    actor_scramble(self, seed, 180);
    for (int bone = 0; bone < 2; bone++) {
        memcpy(self->before[bone].scale, scales[random_next(seed) % 6], sizeof scales[0]);
    }
    show(self, 0);
    actor_set(self, "weight", 1);
    return point_length(actor_direction(self, "b2", (point){0, 1, 0}));
}

static point set_goal_near_root(const rig_actor *self, uint64_t *seed, double low, double high) {
    const point goal = point_add(actor_origin(self, "b2"), point_random(seed, (float)low, (float)high));
    actor_set_point(self, "goal", goal);
    return goal;
}

static point local_position(const rig_actor *self, sinew_bone bone) {
    return point_of(sinew_local_pose(self->instance)[bone].position);
}

/* ---- A single bone */

START_TEST(a_single_bone_is_moved_until_its_offset_is_on_the_goal) {
    rig_actor self =
        open_limb(0, text("'goal': 'goal', 'offset': 'pole', %s", _i ? "'goal_rotation': 'turn'" : ""));
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        show_random(&self, &seed);
        self.before[trial % 3].scale[trial % 2] *= 1.5F;
        const point goal = set_goal_near_root(&self, &seed, 0, 5);
        const point offset = point_random(&seed, 0, 1);
        actor_set_point(&self, "pole", offset);
        actor_set_turn(&self, turn_random(&seed));
        show(&self, 1);
        assert_point(actor_point(&self, "b2", offset), goal, 1e-4);
        ck_assert(actor_kept(&self, "b1") && (_i || actor_kept(&self, "b2")));
        self.before[2] = sinew_get_bone(self.model, 2)->rest;
    }
    actor_close(&self);
}
END_TEST

/* No other rule can move it, so its position has to come alive through this one. */
START_TEST(a_single_bone_mixes_by_weight_mask_mode_and_channel) {
    static const struct {
        const char *keys;
        double moved, turned;
    } cases[] = {{"'weight': 1", 1, 1},
                 {"'weight': 0.25", 0.25, 0.25},
                 {"'weight': 0.5, 'bones': {'b0/': 0.5}", 0.25, 0.25},
                 {"'bones': ['b0']", 0, 0},
                 {"'weight': 1.5, 'mode': 'overlay'", 1.5, 1.5},
                 {"'channels': ['position']", 1, 0},
                 {"'channels': ['rotation']", 0, 1}};
    const rig chain = rig_chain(3, 0, 1, 0);
    rig_actor self = actor_open(&chain, false,
                                text("{'type': 'ik', 'root': 'b1', 'tip': 'b1', 'goal': [4, 1, 0],"
                                     " 'goal_rotation': [0, 80, 0], %s}",
                                     cases[_i].keys));
    sinew_update(self.instance, 0);
    assert_point(actor_origin(&self, "b2"), ((point){4 * cases[_i].moved, 2, 0}), 1e-5);
    assert_turn(actor_local(&self, "b1"), turn_euler(0, 80 * cases[_i].turned, 0), 0.01);
    assert_point(local_position(&self, 0), zero, 0);
    actor_close(&self);
}
END_TEST

START_TEST(wild_sizes_give_finite_poses) {
    static const float sizes[] = {0, 1e-30F, 1, 1e20F, 3e38F};
    rig_actor self = open_limb(_i, "'goal': 'goal', 'offset': 'pole', 'goal_rotation': 'turn',"
                                   " 'reach': {'radius': 3e38, 'amount': 'amount', 'center': 'pole'}");
    uint64_t seed = 2;
    for (int trial = 0; trial < TRIALS; trial++) {
        show_random(&self, &seed);
        self.before[trial % 2].scale[trial % 3] = sizes[random_next(&seed) % 3];
        actor_set_point(&self, "goal", point_random(&seed, 0, sizes[random_next(&seed) % 5]));
        actor_set_point(&self, "pole", point_random(&seed, 0, sizes[random_next(&seed) % 5]));
        actor_set(&self, "amount", sizes[random_next(&seed) % 3]);
        show(&self, 1);
        for (int bone = 2; bone <= 2 + _i; bone++) {
            ck_assert(isfinite(point_length(local_position(&self, bone))));
            ck_assert(isfinite(turn_degrees(actor_local(&self, text("b%d", bone)), turn_euler(0, 0, 0))));
        }
    }
    actor_close(&self);
}
END_TEST

/* ---- The tip */

START_TEST(both_offsets_follow_a_goal_that_is_relative_to_a_bone) {
    static const int link_counts[] = {0, 2, 4};
    const char *tip = text("b%d", 2 + link_counts[_i]);
    rig_actor self =
        open_limb(link_counts[_i], "'relative_to': 'b1', 'goal': 'goal', 'goal_rotation': [10, 20, 30],"
                                   " 'rotation_offset': 'turn', 'offset': 'pole'");
    uint64_t seed = 3;
    for (int trial = 0; trial < TRIALS; trial++) {
        show_random(&self, &seed);
        const point goal = point_add((point){0, 1, 0}, point_random(&seed, 0.5F, 1.5F));
        const point offset = point_random(&seed, 0, 0.3F);
        const turn further = turn_random(&seed);
        actor_set_point(&self, "goal", goal);
        actor_set_point(&self, "pole", offset);
        actor_set_turn(&self, further);
        show(&self, 1);
        assert_point(actor_point(&self, tip, offset), actor_point(&self, "b1", goal), 1e-3);
        assert_turn(actor_facing(&self, tip),
                    turn_mul(actor_facing(&self, "b1"), turn_mul(turn_euler(10, 20, 30), further)), 0.02);
    }
    actor_close(&self);
}
END_TEST

START_TEST(the_tip_follows_its_parent_or_keeps_its_rotation_in_the_model) {
    const int links = 2 + _i / 2;
    const char *tip = text("b%d", 2 + links);
    const point offset = {0.1, 0, 0.2};
    rig_actor self = open_limb(links, text("'goal': 'goal', 'offset': [0.1, 0, 0.2], 'tip_rotation': '%s'",
                                           _i % 2 ? "keep" : "follow"));
    uint64_t seed = 4;
    for (int trial = 0; trial < TRIALS; trial++) {
        const double size = show_random(&self, &seed);
        const turn before = actor_facing(&self, tip);
        const point goal = set_goal_near_root(&self, &seed, 0.5 * size, 1.5 * size);
        actor_solve(&self);
        assert_point(actor_point(&self, tip, offset), goal, 1e-3);
        ck_assert(_i % 2 ? turn_degrees(actor_facing(&self, tip), before) < 0.02 : actor_kept(&self, tip));
    }
    actor_close(&self);
}
END_TEST

/* The offset is one more link, so it does what a longer chain does. */
START_TEST(a_solved_tip_is_one_more_joint) {
    const int links = 1 + _i / 2;
    rig_actor self = open_limb(links, text("'goal': 'goal', 'offset': %s, 'tip_rotation': 'solve'",
                                           _i % 2 ? "'pole'" : "[0, 1, 0]"));
    rig_actor longer = open_limb(links + 1, "'goal': 'goal'");
    actor_set_point(&self, "pole", (point){0, 1, 0});
    uint64_t seed = 5;
    for (int trial = 0; trial < TRIALS; trial++) {
        const double size = show_random(&self, &seed);
        const point goal = set_goal_near_root(&self, &seed, 0.2 * size, (links + 0.9) * size);
        memcpy(longer.before, self.before, (size_t)(3 + links) * sizeof *self.before);
        actor_set_point(&longer, "goal", goal);
        actor_solve(&self);
        actor_solve(&longer);
        const char *tip = text("b%d", 2 + links);
        assert_point(actor_point(&self, tip, (point){0, 1, 0}), goal, 1e-3);
        assert_turn(actor_local(&self, tip), actor_local(&longer, tip), 0.05);
    }
    actor_close(&self);
    actor_close(&longer);
}
END_TEST

/* ---- Reach */

START_TEST(the_goal_is_pulled_back_into_the_reach) {
    static const char *const reaches[] = {
        "1.2", "{'radius': 2.4, 'amount': 'amount', 'center': [0, 0.1, 0]}",
        "{'radius': 1.2, 'amount': 7, 'center': [0, 1, 0], 'relative_to': 'b1'}",
        "{'radius': 1.2, 'center': 'pole', 'relative_to': 'model'}"};
    const int links = 2 + _i / 4;
    rig_actor self = open_limb(links, text("'goal': 'goal', 'reach': %s", reaches[_i % 4]));
    actor_set(&self, "amount", 0.5);
    uint64_t seed = 6;
    for (int trial = 0; trial < TRIALS; trial++) {
        show_random(&self, &seed);
        const point center = actor_point(&self, "b2", (point){0, _i % 4 == 1 ? 0.1 : 0, 0});
        actor_set_point(&self, "pole", center);
        const point outward = point_sub(set_goal_near_root(&self, &seed, 0.5, 3), center);
        actor_solve(&self);
        assert_point(actor_origin(&self, text("b%d", 2 + links)),
                     point_add(center, point_scaled(point_unit(outward), fmin(point_length(outward), 1.2))),
                     1e-3);
    }
    actor_close(&self);
}
END_TEST

START_TEST(a_reach_of_nothing_leaves_the_goal_free) {
    rig_actor self = open_limb(2, "'goal': [1.5, 2, 0], 'reach': {'radius': 1, 'amount': 'amount'}");
    actor_solve(&self);
    assert_point(actor_origin(&self, "b4"), ((point){1.5, 2, 0}), 1e-5);
    actor_close(&self);
}
END_TEST

/* ---- The bend */

/* The limb is bent in a plane, to either side, and the goal is in that plane. */
START_TEST(without_a_pole_a_limb_bends_the_way_that_it_was_bent) {
    static const char *const keys[] = {"", "'tip_rotation': 'keep'", "'limits': {'b3': {'y': [-90, 90]}}",
                                       "'limits': {'b2': {'resistance': [0.5, 0.5, 0.5]}}"};
    rig_actor self = open_limb(2, text("'goal': 'goal', %s", keys[_i]));
    uint64_t seed = 7;
    for (int trial = 0; trial < TRIALS; trial++) {
        const double side = trial % 2 ? 1 : -1;
        const double bend = random_between(&seed, 10, 150);
        const point line = turn_point(turn_euler(0, 0, random_between(&seed, -60, 60)), (point){0, 1, 0});
        turn_store(turn_euler(0, 0, side * random_between(&seed, 20, 120)), self.before[3].rotation);
        actor_set_point(&self, "goal",
                        point_add((point){0, 2, 0}, point_scaled(line, 2 * cos(bend * acos(-1) / 360))));
        actor_solve(&self);
        assert_turn(actor_local(&self, "b3"), turn_euler(0, 0, side * bend), 0.1);
    }
    actor_close(&self);
}
END_TEST

START_TEST(faults_are_named) {
    static const char *const cases[][2] = {
        {"'reach': -1", "must be at least 0"},
        {"'reach': {'amount': 1}", "\"radius\" is missing"},
        {"'reach': {'radius': 1, 'relative_to': 'b9'}", "is not a bone"},
        {"'tip_rotation': 'kept'", "did you mean \"keep\""},
        {"'limits': {'b1': {'resistance': [0, 2, 0]}}", "y must be from 0 to 1"},
        {"'limits': {'b1': {'locked': ['w']}}", "\"x\", \"y\" or \"z\""}};
    const rig chain = rig_chain(3, 0, 1, 0);
    assert_contains(
        rig_error(rig_write(&chain),
                  text("'rules': [{'type': 'ik', 'root': 'b0', 'tip': 'b2', 'goal': [0, 0, 0], %s}]",
                       cases[_i][0])),
        cases[_i][1]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_single_bone_is_moved_until_its_offset_is_on_the_goal, 0, 2);
    tcase_add_loop_test(tests, a_single_bone_mixes_by_weight_mask_mode_and_channel, 0, 7);
    tcase_add_loop_test(tests, wild_sizes_give_finite_poses, 0, 4);
    tcase_add_loop_test(tests, both_offsets_follow_a_goal_that_is_relative_to_a_bone, 0, 3);
    tcase_add_loop_test(tests, the_tip_follows_its_parent_or_keeps_its_rotation_in_the_model, 0, 4);
    tcase_add_loop_test(tests, a_solved_tip_is_one_more_joint, 0, 6);
    tcase_add_loop_test(tests, the_goal_is_pulled_back_into_the_reach, 0, 8);
    tcase_add_test(tests, a_reach_of_nothing_leaves_the_goal_free);
    tcase_add_loop_test(tests, without_a_pole_a_limb_bends_the_way_that_it_was_bent, 0, 4);
    tcase_add_loop_test(tests, faults_are_named, 0, 6);
}
