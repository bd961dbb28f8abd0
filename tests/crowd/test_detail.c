/* Levels of detail: `fine_bones`, and a rule's `detail`. */
#include <string.h>

#include "support/rig.h"
#include "support/rig_rules.h"

static sinew_animator *load_figure(const char *members) {
    const rig figure = rig_figure(5);
    return rig_animator(rig_write(&figure), members, NULL);
}

static sinew_instance *posed_at(const sinew_animator *animator, int32_t detail, uint64_t seed) {
    sinew_instance *instance = sinew_instance_create(animator, &(sinew_instance_options){.phase = 0.4F});
    rig_stir(animator, instance, &seed);
    sinew_settle(instance);
    ck_assert(sinew_set_detail(instance, detail));
    sinew_update(instance, 0);
    return instance;
}

static bool same_bits(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

static bool rests(const sinew_model *model, sinew_instance *instance, sinew_bone bone) {
    return same_bits(&sinew_local_pose(instance)[bone], &sinew_get_bone(model, bone)->rest,
                     sizeof(sinew_transform));
}

/* The names of the joints at rest, in the file's order. */
static const char *resting(const sinew_animator *animator, int32_t detail) {
    const sinew_model *model = sinew_animator_model(animator);
    const sinew_skin_info *skin = sinew_get_skin(model, 0);
    sinew_instance *instance = posed_at(animator, detail, 1);
    const char *names = "";
    for (int32_t i = 0; i < skin->joint_count; i++) {
        if (rests(model, instance, skin->joints[i])) {
            names = text("%s%s%s", names, *names ? " " : "", sinew_get_bone(model, skin->joints[i])->name);
        }
    }
    sinew_instance_destroy(instance);
    return names;
}

#define FINE "'fine_bones': {'tail2': 2, 'tail4': 3, 'f20.L/': 1, 'eye.R': 1}, "
#define PLAY "{'type': 'animation', 'clip': 'stretchy'}"

START_TEST(fine_bones_and_all_below_them_rest_under_their_level) {
    sinew_animator *animator = load_figure(FINE "'rules': [" PLAY "]");
    ck_assert_str_eq(resting(animator, 0), "tail2 tail3 tail4 f20.L f21.L f22.L eye.R");
    ck_assert_str_eq(resting(animator, 1), "tail2 tail3 tail4");
    ck_assert_str_eq(resting(animator, 2), "tail4");
    ck_assert_str_eq(resting(animator, 3), "");
    ck_assert_str_eq(resting(animator, SINEW_FULL_DETAIL), "");
    sinew_animator_destroy(animator);
}
END_TEST

START_TEST(bones_that_a_running_rule_names_stay_in) {
    sinew_animator *animator = load_figure(
        FINE "'rules': [" PLAY
             ", {'type': 'ik', 'root': 'tail1', 'tip': 'tail3', 'goal': [0, 1, 0], 'detail': 1},"
             "{'type': 'track_to', 'bones': ['head'], 'relative_to': 'f21.L'},"
             "{'type': 'ik', 'root': 'head', 'tip': 'eye.R', 'goal': [0, 1, 0], 'enabled': false}]");
    ck_assert_str_eq(resting(animator, 0), "tail2 tail3 tail4 f22.L eye.R");
    ck_assert_str_eq(resting(animator, 1), "tail4");
    sinew_animator_destroy(animator);
}
END_TEST

START_TEST(a_rule_runs_from_its_level_up) {
    sinew_animator *animator =
        load_figure("'rules': [{'type': 'morph', 'values': {'smile': 1}, 'detail': 1},"
                    "{'type': 'morph', 'values': {'smile': 2}, 'detail': 1000},"
                    "{'type': 'blend', 'rules': [{'type': 'morph', 'values': {'frown': 3}, 'detail': 2}]}]");
    static const int32_t details[] = {0, 1, 2, 999, 1000, SINEW_FULL_DETAIL};
    static const float smiles[] = {0, 1, 1, 1, 2, 2};
    for (int i = 0; i < 6; i++) {
        sinew_instance *instance = posed_at(animator, details[i], 1);
        ck_assert(!sinew_set_detail(instance, -1));
        assert_near(sinew_morph_weights(instance)[0], smiles[i], 1e-6);
        assert_near(sinew_morph_weights(instance)[2], details[i] >= 2 ? 3 : 0, 1e-6);
        sinew_instance_destroy(instance);
    }
    sinew_animator_destroy(animator);
}
END_TEST

START_TEST(the_other_bones_move_as_at_full_detail) {
    const char *rules =
        "{'type': 'animation', 'clip': 'stretchy'},"
        "{'type': 'animation', 'clip': 'swift', 'space': 'model', 'bones': 'upper', 'weight': 'a'},"
        "{'type': 'difference', 'clip': 'cubic', 'space': 'model', 'weight': 'b'},"
        "{'type': 'bone_rotator', 'bones': ['tail0/'], 'axis': [0, 1, 0], 'angle': 50},"
        "{'type': 'ik', 'root': 'arm.R', 'tip': 'hand.R', 'relative_to': 'ring', 'weight': 'c'}";
    sinew_animator *animator = load_figure(rig_members(rules));
    const sinew_model *model = sinew_animator_model(animator);
    int at_rest = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        sinew_instance *full = posed_at(animator, SINEW_FULL_DETAIL, seed);
        sinew_instance *coarse = posed_at(animator, (int32_t)seed % 3, seed);
        for (sinew_bone bone = 0; bone < sinew_bone_count(model); bone++) {
            const bool same = same_bits(&sinew_local_pose(full)[bone], &sinew_local_pose(coarse)[bone],
                                        sizeof(sinew_transform));
            ck_assert_msg(same || rests(model, coarse, bone), "%s", sinew_get_bone(model, bone)->name);
            at_rest += !same;
        }
        sinew_instance_destroy(full);
        sinew_instance_destroy(coarse);
    }
    ck_assert_int_gt(at_rest, 0);
    sinew_animator_destroy(animator);
}
END_TEST

static double product_error(const sinew_mat3x4 *product, const sinew_mat3x4 *a, const sinew_mat3x4 *b) {
    double error = 0;
    for (int i = 0; i < 12; i++) {
        double sum = i % 4 == 3 ? a->m[i / 4][3] : 0;
        for (int k = 0; k < 3; k++) {
            sum += (double)a->m[i / 4][k] * b->m[k][i % 4];
        }
        error += fabs(sum - product->m[i / 4][i % 4]);
    }
    return error;
}

START_TEST(palettes_and_sockets_follow_the_model_pose_at_every_level) {
    static const sinew_mat3x4 ring = {{{1, 0, 0, 0.01F}, {0, 1, 0, 0.02F}, {0, 0, 1, 0}}};
    sinew_animator *animator = load_figure(rig_members(rig_every_rule(_i)));
    const sinew_model *model = sinew_animator_model(animator);
    for (int32_t round = 0; round < 20; round++) {
        sinew_instance *instance = posed_at(animator, round % 5, (uint64_t)round);
        const sinew_mat3x4 *pose = sinew_model_pose(instance);
        const sinew_skin_info *skin = sinew_get_skin(model, round % 2);
        const sinew_mat3x4 *palette = sinew_palette(instance, round % 2);
        for (int32_t i = 0; i < skin->joint_count; i++) {
            assert_near(product_error(&palette[i], &pose[skin->joints[i]], &skin->inverse_binds[i]), 0, 2e-5);
        }
        sinew_mat3x4 socket;
        ck_assert(sinew_socket_pose(instance, sinew_find_socket(animator, "ring"), &socket));
        assert_near(product_error(&socket, &pose[sinew_find_bone(model, "f12.L")], &ring), 0, 2e-5);
        sinew_instance_destroy(instance);
    }
    sinew_animator_destroy(animator);
}
END_TEST

/* A reset leaves the workspace as it is, so only a leak from there can tell a used instance from a new one.
 */
START_TEST(nothing_is_left_over_from_earlier_levels) {
    sinew_animator *animator = load_figure(rig_members(rig_every_rule(false)));
    const sinew_model *model = sinew_animator_model(animator);
    sinew_instance *used = posed_at(animator, 0, 0);
    uint64_t choices = 9;
    for (uint64_t round = 0; round < 200; round++) {
        const int32_t detail = (int32_t)(random_next(&choices) % 5);
        sinew_instance *fresh = posed_at(animator, detail, round);
        uint64_t seed = round;
        sinew_reset(used);
        rig_stir(animator, used, &seed);
        sinew_settle(used);
        sinew_set_detail(used, detail);
        sinew_update(used, 0);
        ck_assert(same_bits(sinew_model_pose(used), sinew_model_pose(fresh),
                            (size_t)sinew_bone_count(model) * sizeof(sinew_mat3x4)));
        ck_assert(same_bits(sinew_morph_weights(used), sinew_morph_weights(fresh),
                            (size_t)sinew_morph_count(model) * sizeof(float)));
        sinew_instance_destroy(fresh);
    }
    sinew_instance_destroy(used);
    sinew_animator_destroy(animator);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, fine_bones_and_all_below_them_rest_under_their_level);
    tcase_add_test(tests, bones_that_a_running_rule_names_stay_in);
    tcase_add_test(tests, a_rule_runs_from_its_level_up);
    tcase_add_test(tests, the_other_bones_move_as_at_full_detail);
    tcase_add_loop_test(tests, palettes_and_sockets_follow_the_model_pose_at_every_level, 0, 2);
    tcase_add_test(tests, nothing_is_left_over_from_earlier_levels);
}
