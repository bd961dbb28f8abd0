#include "support/placement.h"

static rig_actor open_rule(const char *keys) {
    const rig crooked = rig_crooked();
    return actor_open(&crooked, true, text("{'type': 'copy', %s}", keys));
}

static void put_at_offset(rig_actor *self, const char *bone, placement offset) {
    placement_store(placement_at_offset(rest_of(self, bone), offset), actor_before(self, bone));
}

START_TEST(bones_take_the_offset_times_the_gains) {
    static const double gains[][3] = {{1, 1, 1}, {0.5, 0, 2}, {-1, -0.5, 0}, {3, 2.5, -1}};
    const double *gain = gains[_i];
    rig_actor self = open_rule(text("'bones': ['b1/'], 'source': 'b2', 'position_gain': %g,"
                                    "'rotation_gain': [%g, 'weight'], 'scale_gain': %g",
                                    gain[0], gain[1], gain[2]));
    uint64_t seed = 1;
    for (int trial = 0; trial < 99; trial++) {
        actor_scatter(&self, &seed, false);
        const point axis = point_random(&seed, 1, 1);
        const double angle = random_between(&seed, 0, 179);
        placement offset = placement_random(&seed, false);
        offset.rotation = turn_about(axis, angle);
        put_at_offset(&self, "b2", offset);
        actor_pose(&self);
        const placement taken = {point_scaled(offset.position, gain[0]), turn_about(axis, angle * gain[1]),
                                 point_between(no_placement.scale, offset.scale, gain[2])};
        /* The source is among the bones, and is read before it changes. */
        const char *bone = text("b%d", 1 + trial % 3);
        assert_placement(after_of(&self, bone), placement_at_offset(rest_of(&self, bone), taken));
        assert_placement(after_of(&self, "other"), before_of(&self, "other"));
    }
    actor_close(&self);
}
END_TEST

START_TEST(in_model_space_bones_land_on_the_source) {
    rig_actor self = open_rule("'bones': ['b1', 'b3'], 'source': 'other', 'space': 'model'");
    uint64_t seed = 2;
    for (int trial = 0; trial < 100; trial++) {
        actor_scatter(&self, &seed, true);
        actor_before(&self, "b2")->scale[trial % 3] *= trial % 2 ? -1 : 1;
        actor_pose(&self);
        assert_affine(model_after(&self, "b1"), model_before(&self, "other"));
        assert_affine(model_after(&self, "b3"), model_before(&self, "other"));
    }
    actor_close(&self);
}
END_TEST

START_TEST(an_uneven_scale_lands_too) {
    rig_actor self = open_rule("'bones': ['b3'], 'source': 'other', 'space': 'model'");
    uint64_t seed = 3;
    for (int trial = 0; trial < 100; trial++) {
        actor_scatter(&self, &seed, true);
        placement_store(placement_random(&seed, false), actor_before(&self, "other"));
        actor_before(&self, "other")->scale[trial % 3] *= trial % 2 ? -1 : 1;
        actor_before(&self, "b2")->scale[0] *= trial % 4 > 1 ? -1 : 1;
        actor_pose(&self);
        assert_affine(model_after(&self, "b3"), model_before(&self, "other"));
    }
    actor_close(&self);
}
END_TEST

START_TEST(in_model_space_a_gain_goes_part_of_the_way) {
    rig_actor self = open_rule("'bones': ['b1'], 'source': 'other', 'space': 'model', 'position_gain': 0.25,"
                               "'rotation_gain': 0.5, 'scale_gain': 0");
    uint64_t seed = 4;
    actor_scatter(&self, &seed, true);
    actor_pose(&self);
    /* The two have one parent. */
    const placement from = before_of(&self, "b1");
    const placement to = before_of(&self, "other");
    const placement expected = {point_between(from.position, to.position, 0.25),
                                turn_slerp(from.rotation, to.rotation, 0.5), from.scale};
    assert_placement(after_of(&self, "b1"), expected);
    actor_close(&self);
}
END_TEST

START_TEST(a_place_in_the_model_can_be_the_offset) {
    rig_actor self = open_rule("'bones': ['b2'], 'source': 'other', 'space': 'model_as_offset'");
    uint64_t seed = 5;
    for (int trial = 0; trial < 100; trial++) {
        actor_scatter(&self, &seed, true);
        actor_pose(&self);
        const placement root = before_of(&self, "b0");
        const placement own = before_of(&self, "other");
        const placement offset = {model_before(&self, "other").origin, turn_mul(root.rotation, own.rotation),
                                  point_times(root.scale, own.scale)};
        assert_placement(after_of(&self, "b2"), placement_at_offset(rest_of(&self, "b2"), offset));
    }
    actor_close(&self);
}
END_TEST

START_TEST(on_the_other_axes_a_bone_keeps_its_own) {
    const struct {
        const char *axes;
        placement offset;
    } choices[] = {{"'x'", {{1, -2, -3}, turn_euler(10, -50, -60), {2, 6, 7}}},
                   {"'z', 'y'", {{-1, 2, 3}, turn_euler(-40, 20, 30), {5, 3, 4}}},
                   {"", {{-1, -2, -3}, turn_euler(-40, -50, -60), {5, 6, 7}}}};
    rig_actor self = open_rule(text("'bones': ['b2'], 'source': 'other', 'axes': [%s]", choices[_i].axes));
    put_at_offset(&self, "other", (placement){{1, 2, 3}, turn_euler(10, 20, 30), {2, 3, 4}});
    put_at_offset(&self, "b2", (placement){{-1, -2, -3}, turn_euler(-40, -50, -60), {5, 6, 7}});
    actor_pose(&self);
    assert_placement(after_of(&self, "b2"), placement_at_offset(rest_of(&self, "b2"), choices[_i].offset));
    actor_close(&self);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, bones_take_the_offset_times_the_gains, 0, 4);
    tcase_add_test(tests, in_model_space_bones_land_on_the_source);
    tcase_add_test(tests, an_uneven_scale_lands_too);
    tcase_add_test(tests, in_model_space_a_gain_goes_part_of_the_way);
    tcase_add_test(tests, a_place_in_the_model_can_be_the_offset);
    tcase_add_loop_test(tests, on_the_other_axes_a_bone_keeps_its_own, 0, 3);
}
