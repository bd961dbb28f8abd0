/* Chains with limits. Each goal is where the tip is in some allowed pose, so it can be reached. */
#include "support/rig_actor.h"

enum { TRIALS = 400, MOST_LINKS = 8 };

typedef struct ranges {
    float x[2], y[2], z[2];
} ranges;

#define FREE                                                                                                 \
    {                                                                                                        \
        {-180, 180}, {-180, 180}, {                                                                          \
            -180, 180                                                                                        \
        }                                                                                                    \
    }
#define KNEE                                                                                                 \
    {                                                                                                        \
        {0, 160}, {0, 0}, {                                                                                  \
            0, 0                                                                                             \
        }                                                                                                    \
    }
#define ELBOW                                                                                                \
    {                                                                                                        \
        {0, 0}, {0, 0}, {                                                                                    \
            -150, 0                                                                                          \
        }                                                                                                    \
    }
#define HIP                                                                                                  \
    {                                                                                                        \
        {-120, 30}, {-40, 40}, {                                                                             \
            -20, 50                                                                                          \
        }                                                                                                    \
    }
#define STIFF                                                                                                \
    {                                                                                                        \
        {-30, 30}, {-20, 20}, {                                                                              \
            -30, 30                                                                                          \
        }                                                                                                    \
    }
#define FINGER                                                                                               \
    {                                                                                                        \
        {0, 90}, {0, 0}, {                                                                                   \
            0, 0                                                                                             \
        }                                                                                                    \
    }

static const struct limb {
    const char *name;
    int links;
    ranges joints[MOST_LINKS];
} limbs[] = {{"knee", 2, {FREE, KNEE}},
             {"elbow", 2, {FREE, ELBOW}},
             {"leg", 2, {HIP, KNEE}},
             {"arm", 3, {STIFF, {{-90, 90}, {-80, 80}, {-90, 60}}, ELBOW}},
             {"finger", 3, {{{-20, 80}, {0, 0}, {-20, 20}}, FINGER, FINGER}},
             {"crane", 3, {{{0, 0}, {-170, 170}, {0, 0}}, {{-80, 80}, {0, 0}, {0, 0}}, KNEE}},
             {"hinge", 1, {KNEE}},
             {"tail", 8, {STIFF, STIFF, STIFF, STIFF, STIFF, STIFF, STIFF, STIFF}},
             {"loose", 6, {FREE, FREE, FREE, FREE, FREE, FREE}}};
enum { LIMBS = sizeof limbs / sizeof *limbs };

/* It hangs straight down, with a length of 1. */
static rig_actor open_limb(const struct limb *limb, const char *keys) {
    rig chain = rig_chain(limb->links + 1, 0, -1.0F / (float)limb->links, 0);
    turn_store(turn_euler(0, 25, 0), chain.bones[0].rest.rotation);
    const char *limits = "";
    for (int i = 0; i < limb->links; i++) {
        const ranges *r = &limb->joints[i];
        limits = text("%s'b%d': {'x': [%g, %g], 'y': [%g, %g], 'z': [%g, %g]}, ", limits, i, r->x[0], r->x[1],
                      r->y[0], r->y[1], r->z[0], r->z[1]);
    }
    return actor_open(&chain, true,
                      text("{'type': 'ik', 'root': 'b0', 'tip': 'b%d', 'goal': 'goal', 'weight': 'weight',"
                           " 'limits': {%s}, %s}",
                           limb->links, limits, keys));
}

static turn rest_of(const rig_actor *self, sinew_bone bone) {
    return turn_of(sinew_get_bone(self->model, bone)->rest.rotation);
}

static void take_allowed_pose(rig_actor *self, const struct limb *limb, uint64_t *seed) {
    for (int i = 0; i < limb->links; i++) {
        const ranges *r = &limb->joints[i];
        const float x = random_between(seed, r->x[0], r->x[1]);
        const float y = random_between(seed, r->y[0], r->y[1]);
        const float z = random_between(seed, r->z[0], r->z[1]);
        turn_store(turn_mul(rest_of(self, i), turn_euler(x, y, z)), self->before[i].rotation);
    }
}

static bool is_within(double degrees, const float range[2]) {
    return fabs(remainder(degrees - (range[0] + range[1]) / 2, 360)) <= (range[1] - range[0]) / 2 + 0.05;
}

/* Near X = 90 degrees Y and Z cannot be told apart, so only X is judged there. */
static bool is_allowed(turn q, const ranges *r) {
    const double degree = acos(-1) / 180;
    const point ahead = turn_point(q, (point){0, 0, 1});
    const double x = atan2(-ahead.y, hypot(ahead.x, ahead.z)) / degree;
    const double y = atan2(ahead.x, ahead.z) / degree;
    const double z = atan2(turn_point(q, (point){1, 0, 0}).y, turn_point(q, (point){0, 1, 0}).y) / degree;
    return (is_within(x, r->x) && (fabs(x) > 89.5 || (is_within(y, r->y) && is_within(z, r->z)))) ||
           (is_within(180 - x, r->x) && is_within(y + 180, r->y) && is_within(z + 180, r->z));
}

static point solve_within_limits(rig_actor *self, const struct limb *limb, point goal) {
    actor_set_point(self, "goal", goal);
    actor_set(self, "weight", 1);
    actor_solve(self);
    for (int i = 0; i < limb->links; i++) {
        const turn local = turn_of(sinew_local_pose(self->instance)[i].rotation);
        if (!is_allowed(turn_mul(turn_inverse(rest_of(self, i)), local), &limb->joints[i])) {
            ck_abort_msg("%s: joint %d is outside its limits", limb->name, i);
        }
    }
    return actor_origin(self, text("b%d", limb->links));
}

/* From the straight rest pose, from an allowed pose, and from any pose. */
START_TEST(every_goal_within_the_limits_is_reached) {
    const struct limb *limb = &limbs[_i / 2];
    rig_actor self = open_limb(limb, _i % 2 ? "'pole': 'pole'" : "");
    uint64_t seed = 1;
    int misses = 0;
    double worst = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        take_allowed_pose(&self, limb, &seed);
        actor_set(&self, "weight", 0);
        actor_solve(&self);
        const point goal = actor_origin(&self, text("b%d", limb->links));
        actor_set_point(&self, "pole", point_random(&seed, 1, 2));
        actor_scramble(&self, &seed, trial % 3 ? 180 : 0);
        if (trial % 3 == 1) {
            take_allowed_pose(&self, limb, &seed);
        }
        const double miss = point_distance(solve_within_limits(&self, limb, goal), goal);
        misses += miss > 1e-3;
        worst = fmax(worst, miss);
    }
    ck_assert_msg(misses == 0, "%s misses %d goals of %d, by up to %g", limb->name, misses, TRIALS, worst);
    actor_close(&self);
}
END_TEST

START_TEST(limits_hold_whatever_the_goal) {
    rig_actor self = open_limb(&limbs[_i], "");
    uint64_t seed = 2;
    for (int trial = 0; trial < 60; trial++) {
        actor_scramble(&self, &seed, 180);
        solve_within_limits(&self, &limbs[_i], point_random(&seed, 0, trial % 10 ? 2 : 1e30F));
    }
    actor_close(&self);
}
END_TEST

/* Two links of a half that span d are bent by 2·acos(d). The pose starts straight, or bent the wrong way. */
START_TEST(a_knee_bends_its_own_way_and_past_a_right_angle) {
    rig_actor self = open_limb(&limbs[0], "");
    turn_store(turn_euler(_i ? -40 : 0, 0, 0), self.before[1].rotation);
    for (int bend = 10; bend <= 180; bend += 10) {
        solve_within_limits(&self, &limbs[0],
                            (point){0, -cos(bend * acos(-1) / 360) - 1e-3 * (bend == 180), 0});
        assert_turn(actor_local(&self, "b1"), turn_euler(fmin(bend, 160), 0, 0), 0.05);
    }
    actor_close(&self);
}
END_TEST

START_TEST(a_limited_leg_follows_a_moving_goal_smoothly) {
    rig_actor self = open_limb(&limbs[2], _i ? "'pole': [0, 0, 5]" : "");
    point last = {0, 0, 0};
    for (int step = 0; step < 400; step++) {
        const point goal = {0.1, -0.8 + 0.3 * sin(step / 64.0), 0.15 + 0.3 * cos(step / 64.0)};
        solve_within_limits(&self, &limbs[2], goal);
        if (step > 0) {
            assert_point(actor_origin(&self, "b1"), last, 0.06);
        }
        last = actor_origin(&self, "b1");
    }
    actor_close(&self);
}
END_TEST

START_TEST(the_tip_turns_only_as_far_as_its_own_limits) {
    const rig chain = rig_chain(3, 0, -0.5F, 0);
    rig_actor self = actor_open(&chain, false,
                                "{'type': 'ik', 'root': 'b0', 'tip': 'b2', 'goal': [0, -2, 0],"
                                " 'goal_rotation': [0, 70, 0], 'limits': {'b2': {'y': [-30, 30]}}}");
    actor_solve(&self);
    assert_turn(actor_facing(&self, "b2"), turn_euler(0, 30, 0), 0.01);
    actor_close(&self);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_goal_within_the_limits_is_reached, 0, 2 * LIMBS);
    tcase_add_loop_test(tests, limits_hold_whatever_the_goal, 0, LIMBS);
    tcase_add_loop_test(tests, a_knee_bends_its_own_way_and_past_a_right_angle, 0, 2);
    tcase_add_loop_test(tests, a_limited_leg_follows_a_moving_goal_smoothly, 0, 2);
    tcase_add_test(tests, the_tip_turns_only_as_far_as_its_own_limits);
}
