#include "support/placement.h"

static rig_actor open_rule(const char *keys) {
    const rig crooked = rig_crooked();
    return actor_open(&crooked, true, text("{'type': 'set_state', 'bones': ['b1', 'b2'], %s}", keys));
}

static const point zero = {0, 0, 0};
static const point ones = {1, 1, 1};

START_TEST(bones_go_to_the_offset_whatever_the_pose) {
    rig_actor self = open_rule("'position': {'from': [1, 0, -1], 'to': [0, 2, 3]}, 'amount': 'amount',"
                               "'angles': {'from': [-20, 0, 90], 'to': [40, 400, 0]}, 'scale': [2, -1, 0.5]");
    uint64_t seed = 1;
    for (int trial = 0; trial < 100; trial++) {
        const double amount = random_between(&seed, 0, 1);
        actor_scatter(&self, &seed, false);
        actor_set(&self, "amount", amount);
        actor_pose(&self);
        const placement offset = {point_between((point){1, 0, -1}, (point){0, 2, 3}, amount),
                                  turn_euler(-20 + 60 * amount, 400 * amount, 90 - 90 * amount),
                                  point_between(ones, (point){2, -1, 0.5}, amount)};
        assert_placement(after_of(&self, "b1"), placement_at_offset(rest_of(&self, "b1"), offset));
        assert_placement(after_of(&self, "b2"), placement_at_offset(rest_of(&self, "b2"), offset));
        assert_placement(after_of(&self, "b3"), before_of(&self, "b3"));
    }
    actor_close(&self);
}
END_TEST

START_TEST(what_has_no_key_is_left_alone) {
    static const char *const keys[] = {"'position': [0, 0, 0]", "'angles': [0, 0, 0]", "'scale': [1, 1, 1]"};
    rig_actor self = open_rule(keys[_i]);
    uint64_t seed = 2;
    actor_scatter(&self, &seed, false);
    actor_pose(&self);
    const placement rest = rest_of(&self, "b1");
    const placement before = before_of(&self, "b1");
    const placement expected = {(_i == 0 ? rest : before).position, (_i == 1 ? rest : before).rotation,
                                (_i == 2 ? rest : before).scale};
    assert_placement(after_of(&self, "b1"), expected);
    actor_close(&self);
}
END_TEST

/* `amount` is 0.25, `goal` is (2, 4, 8), and `turn` is 80 degrees about Z. */
START_TEST(each_way_of_writing_an_offset) {
    const point x = {1, 0, 0};
    const point z = {0, 0, 1};
    const turn none = no_placement.rotation;
    const struct {
        const char *keys;
        placement offset;
    } ways[] = {
        {"'position': 'goal'", {{2, 4, 8}, none, ones}},
        {"'position': 'goal', 'amount': 7", {{2, 4, 8}, none, ones}},
        {"'position': {'from': [1, 0, 0], 'to': 'goal'}, 'amount': -1", {x, none, ones}},
        {"'scale': 'goal', 'amount': 0.5", {zero, none, {1.5, 2.5, 4.5}}},
        {"'angles': 'goal'", {zero, turn_euler(2, 4, 8), ones}},
        {"'rotation': 'turn', 'amount': 'amount'", {zero, turn_about(z, 20), ones}},
        {"'rotation': [270, 0, 0], 'amount': 0.5", {zero, turn_about(x, -45), ones}},
        {"'axis': [0, 0, 5], 'angle': [-100, 700], 'amount': 'amount'", {zero, turn_about(z, 100), ones}},
        {"'axis': [1, 0, 0], 'angle': 30, 'amount': 0", {zero, turn_about(x, 30), ones}},
        {"'position': {'to': [4, 0, 0], 'amount': 'amount'}, 'angles': [0, 0, 60], 'amount': 0.5,"
         " 'scale': {'from': [3, 3, 3], 'to': [9, 9, 9], 'amount': 0}",
         {x, turn_about(z, 30), {3, 3, 3}}}};
    for (size_t i = 0; i < SN_COUNT(ways); i++) {
        rig_actor self = open_rule(ways[i].keys);
        actor_set(&self, "amount", 0.25);
        actor_set_point(&self, "goal", (point){2, 4, 8});
        actor_set_turn(&self, turn_about(z, 80));
        actor_pose(&self);
        const placement expected = placement_at_offset(rest_of(&self, "b1"), ways[i].offset);
        ck_assert_msg(placement_gap(after_of(&self, "b1"), expected) < 1e-4, "%s", ways[i].keys);
        actor_close(&self);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, bones_go_to_the_offset_whatever_the_pose);
    tcase_add_loop_test(tests, what_has_no_key_is_left_alone, 0, 3);
    tcase_add_test(tests, each_way_of_writing_an_offset);
}
