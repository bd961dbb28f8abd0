/* What bone_transform, set_state, copy, limit and mirror have in common. */
#include <string.h>

#include "support/placement.h"

/* For rig_figure. None makes hand.L depend on what becomes of hand.R, or the reverse. */
static const char *const rules[] = {
    "'type': 'bone_transform', 'position': 'goal', 'rotation': 'turn', 'scale': [1.5, 0.7, 1.2]",
    "'type': 'bone_transform', 'relative_to': 'head', 'source': 'tail1', 'invert': true, 'position': 'goal'",
    "'type': 'set_state', 'position': 'goal', 'angles': 'pole', 'scale': 'goal'",
    "'type': 'copy', 'source': 'tail1', 'position_gain': 2, 'rotation_gain': 'weight'",
    "'type': 'copy', 'source': 'tail1', 'space': 'model'",
    "'type': 'copy', 'source': 'tail1', 'space': 'model_as_offset', 'axes': ['x', 'y']",
    ("'type': 'limit', 'min_position': {'x': 50}, 'min_rotation': {'y': 7}, 'max_rotation': {'y': 7},"
     " 'min_scale': {'z': 3}"),
    ("'type': 'limit', 'relative_to': 'head', 'min_position': {'x': 50}, 'min_rotation': {'x': 120},"
     " 'max_rotation': {'x': 120}, 'max_scale': {'z': 0.001}"),
    "'type': 'mirror'",
    "'type': 'mirror', 'relative_to': 'head', 'flip': [0, 1, 0]"};

static rig_actor open_rule(int rule, const char *keys) {
    const rig figure = rig_figure(0);
    return actor_open(&figure, true, text("{%s, %s}", rules[rule], keys));
}

static void pose_by_seed(rig_actor *self, uint64_t seed) {
    actor_scatter(self, &seed, true);
    actor_set_point(self, "goal", point_random(&seed, 0.5F, 2));
    actor_set_point(self, "pole", point_random(&seed, 10, 90));
    actor_set_turn(self, turn_random(&seed));
    actor_pose(self);
}

static void assert_close(placement actual, placement expected) {
    const double size = 1 + point_length(expected.position) + point_length(expected.scale);
    assert_point(actual.position, expected.position, 1e-5 * size);
    assert_point(actual.scale, expected.scale, 1e-5 * size);
    assert_turn(actual.rotation, expected.rotation, 0.1);
}

static placement blended(placement from, placement to, double weight) {
    return (placement){point_between(from.position, to.position, weight),
                       turn_slerp(from.rotation, to.rotation, weight),
                       point_between(from.scale, to.scale, weight)};
}

static placement overlaid(placement pose, placement result, placement rest, double weight) {
    const turn offset = turn_mul(result.rotation, turn_inverse(rest.rotation));
    return (placement){
        point_add(pose.position, point_scaled(point_sub(result.position, rest.position), weight)),
        turn_mul(turn_slerp(no_placement.rotation, offset, weight), pose.rotation),
        point_add(pose.scale, point_scaled(point_sub(result.scale, rest.scale), weight))};
}

START_TEST(weights_masks_and_modes_mix_the_full_result) {
    rig_actor full = open_rule(_i, "'bones': ['hand.L', 'hand.R']");
    rig_actor blend = open_rule(_i, "'bones': {'hand.L': 1, 'hand.R': 0.5}, 'weight': 0.6");
    rig_actor overlay =
        open_rule(_i, "'bones': {'hand.L': 1, 'hand.R': 0.25}, 'weight': 1.6, 'mode': 'overlay'");
    for (uint64_t seed = 0; seed < 20; seed++) {
        pose_by_seed(&full, seed);
        pose_by_seed(&blend, seed);
        pose_by_seed(&overlay, seed);
        const char *bone = seed % 2 ? "hand.L" : "hand.R";
        const placement before = before_of(&full, bone);
        const placement result = after_of(&full, bone);
        ck_assert(placement_gap(before, result) > 0.01);
        assert_close(after_of(&blend, bone), blended(before, result, seed % 2 ? 0.6 : 0.3));
        assert_close(after_of(&overlay, bone),
                     overlaid(before, result, rest_of(&full, bone), seed % 2 ? 1.6 : 0.4));
        assert_placement(after_of(&blend, "forearm.L"), before_of(&full, "forearm.L"));
        assert_placement(after_of(&overlay, "f00.R"), before_of(&full, "f00.R"));
    }
    actor_close(&full);
    actor_close(&blend);
    actor_close(&overlay);
}
END_TEST

START_TEST(a_channel_alone_takes_its_part_of_the_result) {
    static const char *const channels[] = {"position", "rotation", "scale"};
    rig_actor full = open_rule(_i, "'bones': ['hand.L']");
    pose_by_seed(&full, 1);
    const placement before = before_of(&full, "hand.L");
    const placement result = after_of(&full, "hand.L");
    for (int i = 0; i < 3; i++) {
        rig_actor part = open_rule(_i, text("'bones': ['hand.L'], 'channels': ['%s']", channels[i]));
        pose_by_seed(&part, 1);
        assert_close(after_of(&part, "hand.L"),
                     (placement){(i == 0 ? result : before).position, (i == 1 ? result : before).rotation,
                                 (i == 2 ? result : before).scale});
        actor_close(&part);
    }
    actor_close(&full);
}
END_TEST

/* A snapshot makes every row of the pose live. Without one, each rule must ask for those that it changes. */
START_TEST(it_works_with_no_rule_before_it) {
    const rig figure = rig_figure(0);
    const char *rule = text("{%s, 'bones': ['hand.L/']}", rules[_i]);
    rig_actor actors[2] = {actor_open(&figure, true, rule), actor_open(&figure, false, rule)};
    for (int i = 0; i < 2; i++) {
        actor_set_point(&actors[i], "goal", (point){0.5, 0.8, 1.1});
        actor_pose(&actors[i]);
    }
    for (int bone = 0; bone < figure.count; bone++) {
        const char *name = figure.bones[bone].name;
        const affine expected = model_after(&actors[0], name);
        assert_near(affine_gap(model_after(&actors[1], name), expected), 0,
                    1e-4 * (1 + point_length(expected.origin)));
    }
    actor_close(&actors[0]);
    actor_close(&actors[1]);
}
END_TEST

START_TEST(sizes_of_nothing_and_beyond_reason_leave_numbers) {
    static const float sizes[] = {0, 1, -1, 1, 1e-30F, 1e-12F, 1e12F, 1, -3};
    rig_actor self = open_rule(_i, "'bones': ['spine/']");
    uint64_t seed = 1;
    for (int trial = 0; trial < 200; trial++) {
        actor_scatter(&self, &seed, false);
        for (int i = 0; i < trial % 40; i++) {
            sinew_transform *bone = &self.before[random_next(&seed) % 24];
            const float size = sizes[random_next(&seed) % SN_COUNT(sizes)];
            (i % 4 ? bone->scale : bone->position)[i % 3] = size;
        }
        actor_set_point(&self, "goal", point_random(&seed, 0, trial % 2 ? 1 : 3e38F));
        actor_set_point(&self, "pole", point_random(&seed, 0, trial % 3 ? 1 : 3e38F));
        actor_pose(&self);
        for (sinew_bone bone = 0; bone < sinew_bone_count(self.model); bone++) {
            const placement result = placement_of(&sinew_local_pose(self.instance)[bone]);
            const turn q = result.rotation;
            assert_near(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w, 1, 1e-4);
            assert_near(isfinite(point_length(result.position) + point_length(result.scale)), 1, 0);
        }
    }
    actor_close(&self);
}
END_TEST

static sinew_animator *load_with_fine_bones(int rule) {
    const rig figure = rig_figure(3);
    return rig_animator(
        rig_write(&figure),
        text("'fine_bones': {'hand.L/': 2, 'hand.L': 1, 'hand.R/': 2, 'hand.R': 1, 'tail0': 3},"
             "'controllers': {'weight': {}, 'goal': {'vector': [1, 1, 1]},"
             " 'pole': {'vector': [20, 30, 40]}, 'turn': {'rotation': [0, 0, 0]}},"
             "'rules': [{'type': 'animation', 'clip': 'stretchy'}, {%s, 'bones': ['forearm.L/']}]",
             rules[rule]),
        NULL);
}

static sinew_instance *posed_at(const sinew_animator *animator, int32_t detail, uint64_t seed) {
    sinew_instance *instance = sinew_instance_create(animator, NULL);
    rig_stir(animator, instance, &seed);
    sinew_set_detail(instance, detail);
    sinew_update(instance, random_between(&seed, 0, 1));
    return instance;
}

START_TEST(fine_bones_rest_and_the_others_do_as_at_full_detail) {
    sinew_animator *animator = load_with_fine_bones(_i);
    const sinew_model *model = sinew_animator_model(animator);
    static const char *const bones[] = {"forearm.L", "hand.L", "f00.L"};
    sinew_instance *full = posed_at(animator, SINEW_FULL_DETAIL, 1);
    for (int32_t detail = 0; detail < 3; detail++) {
        sinew_instance *coarse = posed_at(animator, detail, 1);
        for (int32_t needs = 0; needs < 3; needs++) {
            const sinew_bone bone = sinew_find_bone(model, bones[needs]);
            ck_assert_mem_eq(&sinew_local_pose(coarse)[bone],
                             needs <= detail ? &sinew_local_pose(full)[bone]
                                             : &sinew_get_bone(model, bone)->rest,
                             sizeof(sinew_transform));
        }
        sinew_instance_destroy(coarse);
    }
    sinew_instance_destroy(full);
    sinew_animator_destroy(animator);
}
END_TEST

START_TEST(a_crowd_has_the_bits_of_single_instances) {
    enum { COUNT = 19 };
    static sinew_mat3x4 palettes[COUNT][RIG_MOST_BONES];
    sinew_animator *animator = load_with_fine_bones(_i);
    sinew_instance *instances[COUNT];
    for (int i = 0; i < COUNT; i++) {
        instances[i] = posed_at(animator, i % 4, (uint64_t)i);
    }
    const sinew_output output = {
        .kind = SINEW_OUTPUT_PALETTE, .memory = palettes, .stride = sizeof palettes[0]};
    const sinew_crowd crowd = {.instances = instances, .outputs = &output, .output_count = 1};
    sinew_workspace *workspace = sinew_workspace_create(animator, NULL);
    ck_assert(sinew_pose_crowd(workspace, &crowd, 0, COUNT));
    for (int i = 0; i < COUNT; i++) {
        ck_assert(memcmp(palettes[i], sinew_palette(instances[i], 0), sinew_output_size(animator, &output)) ==
                  0);
        sinew_instance_destroy(instances[i]);
    }
    sinew_workspace_destroy(workspace);
    sinew_animator_destroy(animator);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, weights_masks_and_modes_mix_the_full_result, 0, SN_COUNT(rules));
    tcase_add_loop_test(tests, a_channel_alone_takes_its_part_of_the_result, 0, SN_COUNT(rules));
    tcase_add_loop_test(tests, it_works_with_no_rule_before_it, 0, SN_COUNT(rules));
    tcase_add_loop_test(tests, sizes_of_nothing_and_beyond_reason_leave_numbers, 0, SN_COUNT(rules));
    tcase_add_loop_test(tests, fine_bones_rest_and_the_others_do_as_at_full_detail, 0, SN_COUNT(rules));
    tcase_add_loop_test(tests, a_crowd_has_the_bits_of_single_instances, 0, SN_COUNT(rules));
}
