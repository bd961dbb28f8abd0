/* What holds for chains of every length: one link, the two that have an exact solution, and more. */
#include <stdlib.h>
#include <string.h>

#include "support/rig_actor.h"

enum { TRIALS = 300 };

static const int link_counts[] = {1, 2, 3, 5, 12};
enum { LENGTHS = sizeof link_counts / sizeof *link_counts };

/* A straight chain of length 2 from "b2" down to "tip", under "b0" and "b1". */
static rig limb(int links) {
    rig self = rig_chain(2, 0.3F, 0.2F, 0);
    rig_add(&self, "b2", "b1", 0, 0.5F, 0.1F);
    for (int i = 1; i <= links; i++) {
        rig_add(&self, i < links ? text("b%d", i + 2) : "tip", text("b%d", i + 1), 0, 2.0F / (float)links, 0);
    }
    return self;
}

static const char *ik_with(const char *keys) {
    return text("{'type': 'ik', 'root': 'b2', 'tip': 'tip', 'goal': 'goal', 'weight': 'weight', %s}", keys);
}

static rig_actor open_limb(int links, const char *keys) {
    const rig character = limb(links);
    return actor_open(&character, true, ik_with(keys));
}

static void solve_for(rig_actor *self, point goal, double weight) {
    actor_set_point(self, "goal", goal);
    actor_set(self, "weight", weight);
    actor_solve(self);
}

/* Gives the chain a random pose, under random parents, and shows it unsolved. */
static void show_random(rig_actor *self, uint64_t *seed) {
    actor_scramble(self, seed, 180);
    solve_for(self, (point){0, 0, 0}, 0);
}

/* Keeps the parents, and with `keep_tip` the tip's own rotation. */
static void scramble_chain(rig_actor *self, uint64_t *seed, float degrees, bool keep_tip) {
    const rig_actor old = *self;
    const sinew_bone tip = sinew_find_bone(self->model, "tip");
    actor_scramble(self, seed, degrees);
    memcpy(self->before, old.before, 2 * sizeof *old.before);
    self->before[tip] = keep_tip ? old.before[tip] : self->before[tip];
}

static void set_scale(sinew_transform *bone, const float scale[3]) {
    memcpy(bone->scale, scale, sizeof bone->scale);
}

START_TEST(two_straight_bones_with_a_goal_on_the_pole_at_the_root_and_afar) {
    const rig chain = rig_chain(3, 0, 1, 0);
    rig_actor self = actor_open(
        &chain, false, "{'type': 'ik', 'root': 'b0', 'tip': 'b2', 'goal': 'goal', 'pole': [0, 0, 1]}");
    static const double distances[] = {1.5, 0, 3};
    point elbows[3];
    for (int i = 0; i < 6; i++) {
        solve_for(&self, (point){0, 0, distances[i % 3]}, 1);
        assert_point(actor_origin(&self, "b2"), ((point){0, 0, fmin(distances[i % 3], 2)}), 1e-5);
        if (i >= 3) {
            assert_point(actor_origin(&self, "b1"), elbows[i % 3], 0);
        }
        elbows[i % 3] = actor_origin(&self, "b1");
    }
    assert_point(elbows[2], ((point){0, 0, 1}), 1e-5);
    actor_close(&self);
}
END_TEST

START_TEST(half_weight_does_not_creep) {
    const rig character = limb(link_counts[_i]);
    rig_actor self = actor_open(&character, false, ik_with(""));
    solve_for(&self, (point){1, 1, 1}, 0.5);
    const point first = actor_origin(&self, "tip");
    for (int i = 0; i < 1000; i++) {
        actor_solve(&self);
    }
    assert_point(actor_origin(&self, "tip"), first, 0);
    actor_close(&self);
}
END_TEST

static const float scales[][3] = {{1, 1, 1},   {2, 2, 2},    {-1, 1, 1},     {0.5F, -0.5F, 0.5F},
                                  {1, -1, -1}, {-1, -1, -1}, {0.7F, 1.5F, 1}};
enum { UNIFORM_SCALES = 6, SCALES = 7 };

/* The goal is where the same chain is in another pose, so it can be reached. */
START_TEST(reaches_from_any_pose_under_any_scale) {
    rig_actor self = open_limb(link_counts[_i], "'offset': [0.1, 0.2, -0.1]");
    const point offset = {0.1, 0.2, -0.1};
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        set_scale(&self.before[0], scales[random_next(&seed) % SCALES]);
        for (int bone = 1; bone < 4; bone++) {
            set_scale(&self.before[bone], scales[random_next(&seed) % UNIFORM_SCALES]);
        }
        show_random(&self, &seed);
        const point goal = actor_point(&self, "tip", offset);
        const double size = point_length(actor_direction(&self, "tip", (point){1, 1, 1})) +
                            point_length(actor_direction(&self, "b2", (point){1, 1, 1}));
        scramble_chain(&self, &seed, trial % 2 ? 180 : 0, true);
        solve_for(&self, goal, 1);
        assert_point(actor_point(&self, "tip", offset), goal, 1e-4 * size);
        ck_assert(actor_kept(&self, "b0") && actor_kept(&self, "b1") && actor_kept(&self, "tip"));
    }
    actor_close(&self);
}
END_TEST

START_TEST(a_chain_that_is_stretched_unevenly_still_reaches) {
    rig_actor self = open_limb(link_counts[_i], "");
    uint64_t seed = 10;
    for (int trial = 0; trial < TRIALS; trial++) {
        for (int i = 0; i < 6; i++) {
            self.before[2 + i / 3].scale[i % 3] = random_between(&seed, 0.8F, 1.3F);
        }
        show_random(&self, &seed);
        const point goal = point_add(actor_origin(&self, "b2"), point_random(&seed, 0.8F, 1.4F));
        solve_for(&self, goal, 1);
        assert_point(actor_origin(&self, "tip"), goal, 2e-4);
    }
    actor_close(&self);
}
END_TEST

START_TEST(goals_on_the_line_of_a_straight_chain_are_reached) {
    const rig character = limb(link_counts[_i]);
    rig_actor self = actor_open(&character, false, ik_with(""));
    for (int step = -40; step <= 40; step++) {
        const point goal = {0.3, 0.7 + (abs(step) == 39 ? copysign(1.999, step) : step * 0.05), 0.1};
        solve_for(&self, goal, 1);
        assert_point(actor_origin(&self, "tip"), goal, 2e-4);
    }
    actor_close(&self);
}
END_TEST

START_TEST(out_of_reach_it_points_at_the_goal) {
    rig_actor self = open_limb(link_counts[_i], "'pole': 'pole'");
    static const float distances[] = {2.001F, 3, 1e3F, 1e10F, 1e14F, 1e20F, 1e30F, 1e38F};
    uint64_t seed = 2;
    for (int trial = 0; trial < TRIALS; trial++) {
        show_random(&self, &seed);
        const point root = actor_origin(&self, "b2");
        const point line = point_random(&seed, 1, 1);
        actor_set_point(&self, "pole", point_random(&seed, 0, distances[trial % 7]));
        solve_for(&self, point_add(root, point_scaled(line, distances[trial % 8])), 1);
        assert_near(point_distance(actor_origin(&self, "tip"), root), 2, 1e-4);
        if (distances[trial % 8] < 1e15F) {
            assert_point(actor_origin(&self, "tip"), point_add(root, point_scaled(line, 2)), 1e-4);
        }
    }
    actor_close(&self);
}
END_TEST

START_TEST(the_bend_faces_the_pole) {
    const int links = link_counts[_i];
    rig_actor self = open_limb(links, "'pole': 'pole'");
    uint64_t seed = 3;
    for (int trial = 0; trial < TRIALS; trial++) {
        set_scale(&self.before[1], scales[trial % 2 * 2]);
        set_scale(&self.before[2], scales[trial % 3 * 2]);
        actor_scramble(&self, &seed, 180);
        scramble_chain(&self, &seed, trial % 5 ? 30 : 0, true);
        solve_for(&self, (point){0, 0, 0}, 0);
        const point root = actor_origin(&self, "b2");
        const point line = point_random(&seed, 0.8F, 1.9F);
        const point pole = point_random(&seed, 1, 3);
        actor_set_point(&self, "pole", point_add(root, pole));
        solve_for(&self, point_add(root, line), 1);
        point bulge = {0, 0, 0};
        for (int i = 1; i < links; i++) {
            bulge = point_add(bulge, point_sub(actor_origin(&self, text("b%d", i + 2)), root));
        }
        assert_point(actor_origin(&self, "tip"), point_add(root, line), 2e-4);
        assert_near(point_degrees(point_across(bulge, line), point_across(pole, line)), 0, 0.1);
    }
    actor_close(&self);
}
END_TEST

START_TEST(a_goal_that_is_met_changes_nothing) {
    rig_actor self = open_limb(link_counts[_i], "");
    uint64_t seed = 4;
    for (int trial = 0; trial < TRIALS; trial++) {
        show_random(&self, &seed);
        const point joint = actor_point(&self, "b2", (point){0.1, 0.1, 0});
        solve_for(&self, actor_origin(&self, "tip"), 1);
        assert_point(actor_point(&self, "b2", (point){0.1, 0.1, 0}), joint, 2e-4);
    }
    actor_close(&self);
}
END_TEST

START_TEST(the_tip_takes_the_goal_rotation) {
    rig_actor self = open_limb(link_counts[_i], "'goal_rotation': 'turn', 'offset': [0.1, 0.2, -0.1]");
    const point offset = {0.1, 0.2, -0.1};
    uint64_t seed = 5;
    for (int trial = 0; trial < TRIALS; trial++) {
        for (int bone = 1; bone < 4; bone++) {
            set_scale(&self.before[bone], scales[random_next(&seed) % UNIFORM_SCALES]);
        }
        set_scale(actor_before(&self, "tip"), scales[random_next(&seed) % UNIFORM_SCALES]);
        set_scale(&self.before[0], scales[trial % UNIFORM_SCALES]);
        show_random(&self, &seed);
        const point goal = actor_point(&self, "tip", offset);
        const turn facing = actor_facing(&self, "tip");
        scramble_chain(&self, &seed, 180, false);
        actor_set_turn(&self, facing);
        solve_for(&self, goal, 1);
        assert_point(actor_point(&self, "tip", offset), goal, 1e-3);
        assert_turn(actor_facing(&self, "tip"), facing, 0.01);
    }
    actor_close(&self);
}
END_TEST

/* Solving in a frame is solving in the model, for the same things carried out of that frame. */
START_TEST(goal_pole_and_rotation_are_relative_to_a_frame) {
    static const char *const frames[] = {"b1", "socket", "world"};
    const char *keys = "'goal_rotation': 'turn', 'pole': 'pole'";
    rig_actor plain = open_limb(2 + _i / 3, keys);
    rig_actor self = open_limb(2 + _i / 3, text("%s, 'relative_to': '%s'", keys, frames[_i % 3]));
    uint64_t seed = 6;
    for (int trial = 0; trial < 50; trial++) {
        actor_scramble(&self, &seed, 40);
        solve_for(&self, (point){0, 0, 0}, 0);
        memcpy(plain.before, self.before, sizeof plain.before);
        point origin = actor_origin(&self, "b1");
        turn frame = actor_facing(&self, "b1");
        double size = 1;
        if (_i % 3 == 1) {
            origin = actor_point(&self, "b1", (point){0.1, 0.2, 0.3});
            frame = turn_mul(frame, turn_euler(10, 20, 30));
        } else if (_i % 3 == 2) {
            sinew_transform place = {{3, -2, 5}, {0}, {2, 2, 2}};
            turn_store(turn_random(&seed), place.rotation);
            ck_assert(sinew_set_transform(self.instance, &place));
            frame = turn_inverse(turn_of(place.rotation));
            size = 0.5;
            origin = turn_point(frame, point_scaled(point_of(place.position), -size));
        }
        const point goal = point_add(actor_origin(&self, "b2"), point_random(&seed, 1, 1.8F));
        const point pole = point_random(&seed, 2, 3);
        const turn facing = turn_random(&seed);
        const turn into = turn_inverse(frame);
        actor_set_point(&plain, "pole", pole);
        actor_set_turn(&plain, facing);
        solve_for(&plain, goal, 1);
        actor_set_point(&self, "pole", turn_point(into, point_scaled(point_sub(pole, origin), 1 / size)));
        actor_set_turn(&self, turn_mul(into, facing));
        solve_for(&self, turn_point(into, point_scaled(point_sub(goal, origin), 1 / size)), 1);
        assert_point(actor_origin(&self, "tip"), goal, 1e-4);
        assert_point(actor_origin(&self, "b3"), actor_origin(&plain, "b3"), 1e-3);
        assert_turn(actor_facing(&self, "tip"), facing, 0.01);
    }
    actor_close(&plain);
    actor_close(&self);
}
END_TEST

START_TEST(weights_and_masks_mix_each_bone_towards_the_solution) {
    rig_actor full = open_limb(link_counts[_i], "'goal_rotation': [0, 40, 0]");
    rig_actor self =
        open_limb(link_counts[_i], "'goal_rotation': [0, 40, 0], 'bones': {'b2/': 0.5, 'b3': 0, 'tip': 1}");
    static const char *const names[] = {"b2", "b3", "tip"};
    static const double masks[] = {0.5, 0, 1};
    uint64_t seed = 7;
    for (int trial = 0; trial < 50; trial++) {
        actor_scramble(&self, &seed, 60);
        memcpy(full.before, self.before, sizeof full.before);
        const point goal = point_random(&seed, 0, 2);
        const double weight = random_between(&seed, 0, 1.3F);
        solve_for(&full, goal, 1);
        solve_for(&self, goal, weight);
        for (int i = 0; i < 3; i++) {
            const turn old = turn_of(actor_before(&self, names[i])->rotation);
            assert_turn(actor_local(&self, names[i]),
                        turn_slerp(old, actor_local(&full, names[i]), fmin(weight, 1) * masks[i]), 0.002);
        }
    }
    actor_close(&full);
    actor_close(&self);
}
END_TEST

/* The goal circles in steps of 5 mm, in and out of reach. Joints move fastest where the chain straightens. */
START_TEST(near_goals_give_near_poses) {
    const int links = link_counts[_i / 2];
    rig_actor self = open_limb(links, _i % 2 ? "'pole': [0, 0, -9]" : "");
    for (int bone = 3; bone < sinew_bone_count(self.model); bone++) {
        turn_store(turn_euler(60.0 / links, 0, 0), self.before[bone].rotation);
    }
    point last = {0, 0, 0};
    for (int step = 0; step < 1000; step++) {
        solve_for(&self, (point){0.3 + 0.8 * cos(step / 160.0), 2.1 + 0.8 * sin(step / 160.0), 0.4}, 1);
        const point middle = actor_origin(&self, text("b%d", 2 + links / 2));
        if (step > 0) {
            assert_point(middle, last, 0.1);
        }
        last = middle;
    }
    actor_close(&self);
}
END_TEST

/* actor_solve checks that every rotation is finite. */
START_TEST(flat_bones_and_wild_sizes_give_finite_poses) {
    static const float sizes[] = {0, 1, 1, 1, -1, 1e-20F, 1e-8F, 1e8F};
    rig_actor self =
        open_limb(link_counts[_i / 2],
                  _i % 2 ? "'pole': 'pole', 'goal_rotation': 'turn', 'limits': {'b2': {'x': [0, 90]}}"
                         : "'pole': 'pole'");
    uint64_t seed = 8;
    for (int trial = 0; trial < TRIALS; trial++) {
        actor_scramble(&self, &seed, trial % 2 ? 180 : 0);
        for (int bone = 0; bone < 4; bone++) {
            self.before[bone].position[1] = sizes[random_next(&seed) % 8];
            for (int axis = 0; axis < 3; axis++) {
                self.before[bone].scale[axis] = sizes[random_next(&seed) % 8];
            }
        }
        actor_set_point(&self, "pole", point_random(&seed, 0, sizes[trial % 7]));
        solve_for(&self, point_random(&seed, 0, trial % 9 ? sizes[trial % 8] : 3e38F), 1);
    }
    actor_close(&self);
}
END_TEST

START_TEST(a_bone_of_no_length_leaves_the_rest_to_reach) {
    const int links = 2 + _i / 2;
    rig character = limb(links);
    character.bones[3 + _i % 2].rest.position[1] = 0;
    rig_actor self = actor_open(&character, true, ik_with(""));
    uint64_t seed = 9;
    for (int trial = 0; trial < 100; trial++) {
        show_random(&self, &seed);
        const point goal = actor_origin(&self, "tip");
        scramble_chain(&self, &seed, trial % 2 ? 180 : 0, true);
        solve_for(&self, goal, 1);
        assert_point(actor_origin(&self, "tip"), goal, 2e-4);
    }
    actor_close(&self);
}
END_TEST

START_TEST(faults_are_named) {
    const rig character = limb(2);
    const char *model = rig_write(&character);
    assert_contains(
        rig_error(model, "'rules': [{'type': 'ik', 'root': 'tip', 'tip': 'b2', 'goal': [0, 0, 0]}]"),
        "are the two swapped?");
    assert_contains(
        rig_error(model, "'rules': [{'type': 'ik', 'root': 'b2', 'tip': 'b0', 'goal': [0, 0, 0]}]"),
        "is not below the root");
    assert_contains(rig_error(model, "'rules': [{'type': 'ik', 'root': 'b2', 'tip': 'tip'}]"),
                    "\"goal\" is missing");
    assert_contains(rig_error(model, "'rules': [{'type': 'ik', 'root': 'b2', 'tip': 'tip', 'goal': [0, 0, 0],"
                                     " 'limits': {'b1': {'x': [0, 1]}}}]"),
                    "not in the chain");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, two_straight_bones_with_a_goal_on_the_pole_at_the_root_and_afar);
    tcase_add_loop_test(tests, half_weight_does_not_creep, 0, 3);
    tcase_add_loop_test(tests, reaches_from_any_pose_under_any_scale, 0, LENGTHS);
    tcase_add_loop_test(tests, a_chain_that_is_stretched_unevenly_still_reaches, 1, LENGTHS);
    tcase_add_loop_test(tests, goals_on_the_line_of_a_straight_chain_are_reached, 1, LENGTHS);
    tcase_add_loop_test(tests, out_of_reach_it_points_at_the_goal, 0, LENGTHS);
    tcase_add_loop_test(tests, the_bend_faces_the_pole, 1, LENGTHS);
    tcase_add_loop_test(tests, a_goal_that_is_met_changes_nothing, 0, LENGTHS);
    tcase_add_loop_test(tests, the_tip_takes_the_goal_rotation, 0, LENGTHS);
    tcase_add_loop_test(tests, goal_pole_and_rotation_are_relative_to_a_frame, 0, 6);
    tcase_add_loop_test(tests, weights_and_masks_mix_each_bone_towards_the_solution, 1, 3);
    tcase_add_loop_test(tests, near_goals_give_near_poses, 2, 2 * LENGTHS);
    tcase_add_loop_test(tests, flat_bones_and_wild_sizes_give_finite_poses, 0, 8);
    tcase_add_loop_test(tests, a_bone_of_no_length_leaves_the_rest_to_reach, 0, 6);
    tcase_add_test(tests, faults_are_named);
}
