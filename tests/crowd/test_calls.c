/* What the crowd call refuses, whose turn it is, and what memory it takes. */
#include <string.h>

#include "support/ledger.h"
#include "support/rig.h"
#include "support/rig_rules.h"

enum { CHARACTERS = 60 };

static ledger memory;
static const char *model;
static sinew_animator *animator;
static sinew_workspace *workspace;
static sinew_instance *members[CHARACTERS];
static sinew_mat3x4 results[CHARACTERS][RIG_MOST_BONES];
static const sinew_output palettes = {.memory = results, .stride = sizeof results[0]};

static void set_up(void) {
    const rig figure = rig_figure(4);
    model = rig_write(&figure);
    animator = rig_animator(model, rig_members(rig_every_rule(true)),
                            &(sinew_load_options){.allocator = LEDGER_ALLOCATOR(&memory)});
    workspace = sinew_workspace_create(animator, NULL);
    for (int i = 0; i < CHARACTERS; i++) {
        members[i] = sinew_instance_create(animator, &(sinew_instance_options){.crowd = i > 0});
    }
    memset(results, 0, sizeof results);
}

static void tear_down(void) {
    for (int i = 0; i < CHARACTERS; i++) {
        sinew_instance_destroy(members[i]);
    }
    sinew_workspace_destroy(workspace);
    sinew_animator_destroy(animator);
    ck_assert_uint_eq(memory.bytes, 0);
}

static bool was_posed(int character) {
    return results[character][0].m[0][0] != 0;
}

static int count_posed(void) {
    int count = 0;
    for (int i = 0; i < CHARACTERS; i++) {
        count += was_posed(i);
    }
    return count;
}

static size_t size_of(sinew_output_kind kind, int32_t skin, bool as_4x4) {
    return sinew_output_size(animator, &(sinew_output){.kind = kind, .skin = skin, .as_4x4 = as_4x4});
}

START_TEST(sizes_follow_the_model) {
    const size_t joints = (size_t)rig_figure(4).count;
    ck_assert_uint_eq(size_of(SINEW_OUTPUT_PALETTE, 0, false), joints * 48);
    ck_assert_uint_eq(size_of(SINEW_OUTPUT_PALETTE, 1, true), joints / 2 * 64);
    ck_assert_uint_eq(size_of(SINEW_OUTPUT_MODEL_POSE, 9, true), (joints + 2) * 64);
    ck_assert_uint_eq(size_of(SINEW_OUTPUT_SOCKETS, 0, false), 3 * sizeof(sinew_mat3x4));
    ck_assert_uint_eq(size_of(SINEW_OUTPUT_MORPH_WEIGHTS, 0, true), 6 * sizeof(float));
    ck_assert_uint_eq(size_of(SINEW_OUTPUT_PALETTE, 2, false), 0);
    ck_assert_uint_eq(size_of((sinew_output_kind)4, 0, false), 0);
}
END_TEST

START_TEST(a_bad_output_is_refused_before_any_is_written) {
    const sinew_output bad[] = {{.kind = (sinew_output_kind)4, .memory = results},
                                {.kind = (sinew_output_kind)-1, .memory = results},
                                {.skin = 2, .memory = results},
                                {.skin = -1, .memory = results},
                                {.memory = NULL},
                                {.memory = results, .stride = size_of(SINEW_OUTPUT_PALETTE, 0, false) - 4},
                                {.memory = results, .stride = size_of(SINEW_OUTPUT_PALETTE, 0, false) + 2}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        const sinew_output outputs[2] = {palettes, bad[i]};
        const sinew_crowd crowd = {.instances = members, .outputs = outputs, .output_count = 2};
        ck_assert_msg(!sinew_pose_crowd(workspace, &crowd, 0, CHARACTERS), "output %zu is taken", i);
        ck_assert_int_eq(count_posed(), 0);
    }
}
END_TEST

START_TEST(an_instance_of_another_animator_is_refused_within_the_range) {
    sinew_animator *other = rig_animator(model, "'rules': []", NULL);
    sinew_instance_destroy(members[40]);
    members[40] = sinew_instance_create(other, NULL);
    const sinew_crowd crowd = {.instances = members, .outputs = &palettes, .output_count = 1};
    ck_assert(!sinew_pose_crowd(workspace, &crowd, 0, 41));
    ck_assert_int_eq(count_posed(), 0);
    ck_assert(sinew_pose_crowd(workspace, &crowd, 0, 40));
    ck_assert_int_eq(count_posed(), 40);
    sinew_instance_destroy(members[40]);
    members[40] = NULL;
    sinew_animator_destroy(other);
}
END_TEST

START_TEST(a_crowd_instance_has_no_outputs_of_its_own) {
    sinew_mat3x4 matrix;
    float positions[3 * RIG_VERTICES];
    ck_assert(!sinew_local_pose(members[1]) && !sinew_model_pose(members[1]));
    ck_assert(!sinew_palette(members[1], 0) && !sinew_morph_weights(members[1]));
    ck_assert(!sinew_socket_pose(members[1], 0, &matrix) && !sinew_skin_mesh(members[1], 0, positions, NULL));
}
END_TEST

START_TEST(instances_with_an_interval_take_even_turns) {
    const int interval = _i;
    for (int i = 0; i < CHARACTERS; i++) {
        ck_assert(sinew_set_pose_interval(members[i], interval));
        ck_assert(!sinew_set_pose_interval(members[i], 0) && !sinew_set_pose_interval(members[i], -1));
    }
    for (uint64_t step = 0; step < 14; step++) {
        const uint64_t frame = step < 8 ? step : step + UINT32_MAX - 10;
        const sinew_crowd crowd = {
            .instances = members, .outputs = &palettes, .output_count = 1, .frame = frame};
        memset(results, 0, sizeof results);
        ck_assert(sinew_pose_crowd(workspace, &crowd, 0, 23));
        ck_assert(sinew_pose_crowd(workspace, &crowd, 23, CHARACTERS - 23));
        ck_assert_int_eq(count_posed(), frame == 0 ? CHARACTERS : CHARACTERS / interval);
        for (int i = 0; i < CHARACTERS && frame > 0; i++) {
            ck_assert(was_posed(i) == ((frame + (uint64_t)i) % (uint64_t)interval == 0));
        }
    }
}
END_TEST

START_TEST(a_frame_allocates_nothing) {
    const sinew_crowd crowd = {.instances = members, .outputs = &palettes, .output_count = 1};
    const long calls = memory.requests + memory.releases;
    uint64_t seed = 5;
    ck_assert_uint_gt(calls, CHARACTERS);
    for (int frame = 0; frame < 20; frame++) {
        for (int i = 0; i < CHARACTERS; i++) {
            rig_stir(animator, members[i], &seed);
            sinew_set_detail(members[i], (frame + i) % 5);
            sinew_update(members[i], 0.02F);
        }
        float vertices[2][3 * RIG_VERTICES];
        ck_assert(sinew_pose_crowd(workspace, &crowd, 0, CHARACTERS));
        ck_assert(sinew_local_pose(members[0]) && sinew_socket_pose(members[0], 0, results[0]));
        ck_assert(sinew_skin_mesh(members[0], 0, vertices[0], vertices[1]));
    }
    ck_assert_int_eq(memory.requests + memory.releases, calls);
}
END_TEST

START_TEST(a_workspace_takes_its_own_allocator) {
    ledger own = {0};
    const sinew_allocator allocator = LEDGER_ALLOCATOR(&own);
    const long calls = memory.requests + memory.releases;
    sinew_workspace *second = sinew_workspace_create(animator, &allocator);
    ck_assert(second && own.bytes > 0);
    sinew_workspace_destroy(second);
    sinew_workspace_destroy(NULL);
    ck_assert(own.bytes == 0 && memory.requests + memory.releases == calls);
    ledger_allow(&own, 0);
    ck_assert_ptr_null(sinew_workspace_create(animator, &allocator));
}
END_TEST

START_TEST(a_crowd_instance_of_four_clips_takes_under_512_bytes) {
    sinew_animator *blend = rig_animator(
        model,
        "'controllers': {'a': {}, 'b': {}, 'c': {}, 'd': {}}, 'rules': [{'type': 'blend', 'rules': ["
        "{'type': 'animation', 'clip': 'gentle', 'weight': 'a'},"
        "{'type': 'animation', 'clip': 'swift', 'weight': 'b'},"
        "{'type': 'animation', 'clip': 'cubic', 'weight': 'c'}]},"
        "{'type': 'difference', 'clip': 'stretchy', 'weight': 'd'}]",
        NULL);
    ledger own = {0};
    sinew_instance *instance = sinew_instance_create(
        blend, &(sinew_instance_options){.allocator = LEDGER_ALLOCATOR(&own), .crowd = true});
    ck_assert_uint_eq(sinew_instance_size(instance), own.bytes);
    ck_assert_uint_lt(own.bytes, 512);
    sinew_instance_destroy(instance);
    sinew_animator_destroy(blend);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, sizes_follow_the_model);
    tcase_add_test(tests, a_bad_output_is_refused_before_any_is_written);
    tcase_add_test(tests, an_instance_of_another_animator_is_refused_within_the_range);
    tcase_add_test(tests, a_crowd_instance_has_no_outputs_of_its_own);
    tcase_add_loop_test(tests, instances_with_an_interval_take_even_turns, 1, 6);
    tcase_add_test(tests, a_frame_allocates_nothing);
    tcase_add_test(tests, a_workspace_takes_its_own_allocator);
    tcase_add_test(tests, a_crowd_instance_of_four_clips_takes_under_512_bytes);
}
