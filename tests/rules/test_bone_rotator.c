#include <string.h>

#include "support/rig_actor.h"

static const point axis = {1, 2, -2};
static const point arm = {0.3, -0.5, 0.8};
static const char *const names[] = {"b0", "b1", "b2", "b3", "b4"};

static rig_actor open_rotator(const char *keys) {
    const rig chain = rig_chain(5, 0.1F, 0.5F, 0);
    return actor_open(&chain, true,
                      text("{'type': 'bone_rotator', 'axis': [1, 2, -2], 'weight': 'weight', %s}", keys));
}

/* Of an angle of 1, how much each bone has turned in all. */
static const struct {
    const char *keys;
    double turned[5];
} selections[] = {{"'bones': ['b2']", {0, 0, 1, 1, 1}},
                  {"'bones': ['b3', 'b1']", {0, 0.5, 0.5, 1, 1}},
                  {"'bones': ['b1', 'b3'], 'spread': false", {0, 1, 1, 2, 2}},
                  {"'bones': {'b1/': 1, 'b2': 0.5, 'b4': 0}", {0, 1 / 3.0, 0.5, 5 / 6.0, 5 / 6.0}},
                  {"", {0.2, 0.4, 0.6, 0.8, 1}},
                  {"'channels': ['position']", {0}}};

START_TEST(bones_turn_about_the_actors_axis_in_any_pose) {
    static const float scales[][3] = {{1, 1, 1}, {1, 1, 1}, {2, 2, 2}, {-1, 1, 1}, {1, -1, -1}, {-1, -1, -1}};
    rig_actor self = open_rotator(text("'angle': [100, -170], 'amount': 'amount', %s", selections[_i].keys));
    uint64_t seed = 1;
    for (int trial = 0; trial < 100; trial++) {
        actor_scramble(&self, &seed, 180);
        for (int bone = 0; bone < 5; bone++) {
            memcpy(self.before[bone].scale, scales[random_next(&seed) % 6], sizeof scales[0]);
        }
        actor_set(&self, "weight", 0);
        actor_solve(&self);
        point before[5];
        for (int bone = 0; bone < 5; bone++) {
            before[bone] = actor_direction(&self, names[bone], arm);
        }
        const double amount = random_between(&seed, 0, 1);
        const double weight = trial % 2 ? 1 : random_between(&seed, 0, 1);
        actor_set(&self, "amount", amount);
        actor_set(&self, "weight", weight);
        actor_solve(&self);
        for (int bone = 0; bone < 5; bone++) {
            const turn expected =
                turn_about(axis, (100 - 270 * amount) * weight * selections[_i].turned[bone]);
            assert_near(
                point_degrees(actor_direction(&self, names[bone], arm), turn_point(expected, before[bone])),
                0, 0.01);
        }
    }
    actor_close(&self);
}
END_TEST

START_TEST(in_local_space_each_bone_has_its_own_axis) {
    rig_actor self = open_rotator("'bones': ['b1', 'b2'], 'angle': 500, 'space': 'local'");
    uint64_t seed = 2;
    for (int trial = 0; trial < 100; trial++) {
        actor_scramble(&self, &seed, 180);
        actor_solve(&self);
        for (int bone = 0; bone < 5; bone++) {
            const turn own = turn_about(axis, bone == 1 || bone == 2 ? 250 : 0);
            assert_turn(actor_local(&self, names[bone]), turn_mul(turn_of(self.before[bone].rotation), own),
                        0.001);
        }
    }
    actor_close(&self);
}
END_TEST

START_TEST(the_amount_is_held_within_its_range) {
    rig_actor self = open_rotator(text("'bones': ['b0'], 'angle': [-30, 300], 'amount': %d", _i));
    actor_solve(&self);
    assert_turn(actor_local(&self, "b0"), turn_about(axis, _i > 0 ? 300 : -30), 0.001);
    actor_close(&self);
}
END_TEST

START_TEST(a_flat_parent_still_passes_the_axis_on) {
    rig_actor self = open_rotator("'bones': ['b2'], 'angle': 40");
    memset(self.before[1].scale, 0, sizeof self.before[1].scale);
    actor_solve(&self);
    assert_turn(actor_local(&self, "b2"), turn_about(axis, 40), 0.001);
    actor_close(&self);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, bones_turn_about_the_actors_axis_in_any_pose, 0,
                        sizeof selections / sizeof *selections);
    tcase_add_test(tests, in_local_space_each_bone_has_its_own_axis);
    tcase_add_loop_test(tests, the_amount_is_held_within_its_range, -1, 3);
    tcase_add_test(tests, a_flat_parent_still_passes_the_axis_on);
}
