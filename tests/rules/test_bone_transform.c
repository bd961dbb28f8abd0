#include "support/placement.h"

static rig_actor open_rule(const char *keys) {
    const rig crooked = rig_crooked();
    return actor_open(&crooked, true, text("{'type': 'bone_transform', %s}", keys));
}

#define DRIVEN "'position': 'goal', 'rotation': 'turn', 'scale': 'pole'"

static affine drive(rig_actor *self, uint64_t *seed) {
    const placement change = placement_random(seed, true);
    actor_set_point(self, "goal", change.position);
    actor_set_turn(self, change.rotation);
    actor_set_point(self, "pole", change.scale);
    return affine_of(change);
}

static affine in_frame(affine frame, affine change) {
    return affine_mul(frame, affine_mul(change, affine_inverse(frame)));
}

static affine rest_frame(const rig_actor *self, const char *bone) {
    placement rest = rest_of(self, bone);
    rest.scale = no_placement.scale;
    return affine_of(rest);
}

START_TEST(each_bone_changes_in_its_own_rest_frame) {
    rig_actor self = open_rule("'bones': ['b1', 'b2'], " DRIVEN);
    uint64_t seed = 1;
    for (int trial = 0; trial < 100; trial++) {
        actor_scatter(&self, &seed, false);
        const affine change = drive(&self, &seed);
        actor_pose(&self);
        const char *bone = trial % 2 ? "b1" : "b2";
        assert_affine(affine_of(after_of(&self, bone)), affine_mul(in_frame(rest_frame(&self, bone), change),
                                                                   affine_of(before_of(&self, bone))));
        assert_placement(after_of(&self, "b3"), before_of(&self, "b3"));
    }
    actor_close(&self);
}
END_TEST

START_TEST(in_a_frame_a_listed_child_gets_it_twice) {
    rig_actor self = open_rule(text("'bones': ['b3', 'b1'], 'relative_to': '%s', " DRIVEN, frame_names[_i]));
    uint64_t seed = 2;
    for (int trial = 0; trial < 100; trial++) {
        actor_scatter(&self, &seed, true);
        self.before[0].scale[1] *= trial % 2 ? -1 : 1;
        const affine frame = frame_before(&self, _i, &seed);
        const affine change = in_frame(frame, drive(&self, &seed));
        actor_pose(&self);
        assert_affine(model_after(&self, "b1"), affine_mul(change, model_before(&self, "b1")));
        assert_affine(model_after(&self, "b2"), affine_mul(change, model_before(&self, "b2")));
        assert_affine(model_after(&self, "b3"),
                      affine_mul(change, affine_mul(change, model_before(&self, "b3"))));
    }
    actor_close(&self);
}
END_TEST

START_TEST(with_only_rotation_a_bone_turns_in_place) {
    rig_actor self = open_rule("'bones': ['b2'], 'relative_to': 'model', 'channels': ['rotation'],"
                               "'axis': [0, 1, 0], 'angle': [0, 200], 'amount': 0.25, 'position': [5, 5, 5]");
    uint64_t seed = 3;
    actor_scatter(&self, &seed, true);
    actor_pose(&self);
    const affine before = model_before(&self, "b2");
    affine expected = affine_mul(affine_of((placement){{0, 0, 0}, turn_euler(0, 50, 0), {1, 1, 1}}), before);
    expected.origin = before.origin;
    assert_affine(model_after(&self, "b2"), expected);
    actor_close(&self);
}
END_TEST

START_TEST(an_uneven_scale_may_flatten_or_turn_over_and_never_turns) {
    rig_actor self = open_rule("'bones': ['b1'], 'scale': [-2, 0, 3]");
    const placement rest = rest_of(&self, "b1");
    const turn quarter = turn_euler(0, 90, 0);
    placement_store(placement_at_offset(rest, (placement){{1, 1, 1}, quarter, {1, 1, 1}}),
                    actor_before(&self, "b1"));
    actor_pose(&self);
    /* After a quarter turn about Y, the bone's X lies along the Z of its rest pose. */
    assert_placement(after_of(&self, "b1"),
                     placement_at_offset(rest, ((placement){{-2, 0, 3}, quarter, {3, 0, -2}})));
    actor_close(&self);
}
END_TEST

START_TEST(a_source_gives_its_offset_or_the_inverse) {
    rig_actor self =
        open_rule(text("'bones': ['b2'], 'source': 'other', 'invert': %s", _i ? "true" : "false"));
    uint64_t seed = 4;
    for (int trial = 0; trial < 100; trial++) {
        actor_scatter(&self, &seed, false);
        const placement offset = placement_random(&seed, true);
        placement_store(placement_at_offset(rest_of(&self, "other"), offset), actor_before(&self, "other"));
        actor_pose(&self);
        const affine change = _i ? affine_inverse(affine_of(offset)) : affine_of(offset);
        assert_affine(affine_of(after_of(&self, "b2")), affine_mul(in_frame(rest_frame(&self, "b2"), change),
                                                                   affine_of(before_of(&self, "b2"))));
    }
    actor_close(&self);
}
END_TEST

START_TEST(a_bone_that_undoes_its_own_offset_is_at_rest) {
    rig_actor self = open_rule("'bones': ['b2'], 'source': 'b2', 'invert': true");
    uint64_t seed = 5;
    for (int trial = 0; trial < 100; trial++) {
        actor_scatter(&self, &seed, false);
        actor_pose(&self);
        assert_placement(after_of(&self, "b2"), rest_of(&self, "b2"));
    }
    actor_close(&self);
}
END_TEST

START_TEST(a_key_replaces_that_part_of_the_source) {
    rig_actor self = open_rule("'bones': ['b2'], 'source': 'other', 'axis': [1, 0, 0], 'angle': 30");
    placement offset = {{1, 2, 3}, turn_euler(0, 70, 0), {2, 2, 2}};
    placement_store(placement_at_offset(rest_of(&self, "other"), offset), actor_before(&self, "other"));
    actor_pose(&self);
    offset.rotation = turn_euler(30, 0, 0);
    assert_placement(after_of(&self, "b2"), placement_at_offset(rest_of(&self, "b2"), offset));
    actor_close(&self);
}
END_TEST

START_TEST(a_flat_frame_or_parent_changes_nothing) {
    rig_actor self = open_rule("'bones': ['b2'], 'relative_to': 'other', 'position': [1, 2, 3]");
    actor_before(&self, _i ? "other" : "b1")->scale[1] = 0;
    actor_pose(&self);
    assert_placement(after_of(&self, "b2"), before_of(&self, "b2"));
    actor_close(&self);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_bone_changes_in_its_own_rest_frame);
    tcase_add_loop_test(tests, in_a_frame_a_listed_child_gets_it_twice, 0, FRAME_COUNT);
    tcase_add_test(tests, with_only_rotation_a_bone_turns_in_place);
    tcase_add_test(tests, an_uneven_scale_may_flatten_or_turn_over_and_never_turns);
    tcase_add_loop_test(tests, a_source_gives_its_offset_or_the_inverse, 0, 2);
    tcase_add_test(tests, a_bone_that_undoes_its_own_offset_is_at_rest);
    tcase_add_test(tests, a_key_replaces_that_part_of_the_source);
    tcase_add_loop_test(tests, a_flat_frame_or_parent_changes_nothing, 0, 2);
}
