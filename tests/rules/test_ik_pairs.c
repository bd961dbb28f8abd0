/* Two limbs whose rules follow each other are solved at once, which must not show. */
#include "support/exact.h"
#include "support/rig.h"

#define LEFT_LEG "'root': 'thigh.L', 'tip': 'foot.L'"
#define RIGHT_LEG "'root': 'thigh.R', 'tip': 'foot.R'"
#define LEFT_ARM "'root': 'arm.L', 'tip': 'hand.L'"

static const char *const pairs[][2] = {
    {LEFT_LEG, RIGHT_LEG},
    {LEFT_LEG ", 'pole': [0, 1, 2]", RIGHT_LEG ", 'pole': [-1, 0, 2]"},
    {LEFT_LEG ", 'offset': [0, 0, 0.1]", RIGHT_LEG ", 'offset': [0.1, 0, 0]"},
    {LEFT_LEG ", 'goal_rotation': [10, 20, 30]", RIGHT_LEG ", 'relative_to': 'head'"},
    {LEFT_LEG ", 'mode': 'overlay'", LEFT_ARM ", 'goal_rotation': [0, 90, 0], 'bones': {'arm.L/': 0.5}"},
    /* These differ too much, or the second needs the result of the first. */
    {LEFT_LEG ", 'pole': [0, 1, 2]", RIGHT_LEG},
    {LEFT_LEG, RIGHT_LEG ", 'offset': [0.1, 0, 0]"},
    {LEFT_LEG, RIGHT_LEG ", 'relative_to': 'foot.L'"},
    {LEFT_LEG, LEFT_LEG},
    {"'root': 'spine', 'tip': 'neck'", LEFT_ARM},
    {LEFT_ARM, "'root': 'spine', 'tip': 'neck'"},
    {"'root': 'forearm.L', 'tip': 'thumb1.L'", LEFT_ARM},
};

static sinew_animator *load(const char *const pair[2], const char *between, sinew_simd simd) {
    return rig_animator(
        source_path("animators/mannequin.glb"),
        text("'controllers': {'a': {'vector': [0, 0, 0]}, 'b': {'vector': [0, 0, 0]}, 'walk': {}, 'off': {}},"
             " 'rules': [{'type': 'animation', 'clip': 'Walk', 'weight': 'walk'},"
             " {'type': 'ik', 'goal': 'a', 'weight': 'a', %s}, %s {'type': 'ik', 'goal': 'b', 'weight': 'b', "
             "%s}]",
             pair[0], between, pair[1]),
        &(sinew_load_options){.simd = simd});
}

/* Each weight is often 0 or 1. Without the walk, limbs are as straight as they are at rest. */
static const sinew_transform *pose_at_random(const sinew_animator *animator, sinew_instance *instance,
                                             uint64_t seed) {
    static const char *const names[] = {"a", "b", "walk"};
    for (size_t i = 0; i < SN_COUNT(names); i++) {
        const sinew_controller controller = sinew_find_controller(animator, names[i]);
        const point goal = point_random(&seed, 0, 0.8F);
        sinew_set(instance, controller, random_between(&seed, -0.5F, 2));
        sinew_set_vector(instance, controller, (float)goal.x, (float)goal.y + 0.8F, (float)goal.z);
    }
    sinew_update(instance, 0.03F);
    return sinew_local_pose(instance);
}

START_TEST(a_pair_gives_the_bits_of_one_after_the_other) {
    for (sinew_simd simd = SINEW_SIMD_SCALAR; simd <= SINEW_SIMD_NEON; simd++) {
        if (!sinew_simd_available(simd)) {
            continue;
        }
        sinew_animator *paired = load(pairs[_i], "", simd);
        sinew_animator *apart =
            load(pairs[_i], "{'type': 'animation', 'clip': 'Idle', 'weight': 'off'},", simd);
        sinew_instance *first = sinew_instance_create(paired, NULL);
        sinew_instance *second = sinew_instance_create(apart, NULL);
        const size_t size = (size_t)sinew_bone_count(sinew_animator_model(paired)) * sizeof(sinew_transform);
        for (uint64_t seed = 1; seed <= 200; seed++) {
            ck_assert_mem_eq(pose_at_random(paired, first, seed), pose_at_random(apart, second, seed), size);
        }
        sinew_instance_destroy(first);
        sinew_instance_destroy(second);
        sinew_animator_destroy(paired);
        sinew_animator_destroy(apart);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_pair_gives_the_bits_of_one_after_the_other, 0, SN_COUNT(pairs));
}
