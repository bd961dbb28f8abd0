/* Giving an instance another animator. */
#include <string.h>

#include "support/animating.h"
#include "support/ledger.h"
#include "support/rig.h"
#include "support/rig_rules.h"
#include "support/tiny_gltf.h"

static void switch_to(actor *doll, actor other, float fade) {
    ck_assert(sinew_switch(doll->instance, other.animator, &(sinew_switch_options){.fade = fade}));
    ck_assert_ptr_eq(sinew_instance_animator(doll->instance), other.animator);
    doll->animator = other.animator;
}

static actor playing(const char *clip) {
    return animate_rules(text("{'type':'animation','clip':'%s'}", clip));
}

static void assert_x_after(actor doll, float dt, double x) {
    sinew_update(doll.instance, dt);
    assert_near(x_of(doll, "hips"), x, 1e-6);
}

START_TEST(a_fade_is_even_and_can_be_interrupted) {
    actor doll = animate_rules("");
    switch_to(&doll, playing("Ten"), 10);
    assert_x_after(doll, 0, 0);
    assert_x_after(doll, 2, 2);
    switch_to(&doll, playing("Five"), 7);
    switch_to(&doll, playing("All"), 1);
    assert_near(x_of(doll, "hips"), 2, 1e-6);
    assert_x_after(doll, 0.25F, 2.5);
    assert_x_after(doll, NAN, 2.5);
    assert_x_after(doll, 0.75F, 4);
    assert_x_after(doll, 1, 4);
}
END_TEST

START_TEST(a_cut_shows_at_the_next_update) {
    actor doll = animate_rules("{'type':'animation','clip':'Slide','time':'c'}");
    show_with(doll, "c", 0.25F);
    ck_assert(sinew_set(doll.instance, 0, 1));
    ck_assert(sinew_switch(doll.instance, playing("Five").animator, NULL));
    assert_near(x_of(doll, "hips"), 2.5, 0);
    assert_x_after(doll, 0, 5);
}
END_TEST

/* The new animator has no rule that moves or scales a bone or sets a morph. */
START_TEST(what_only_the_old_animator_changed_fades_to_rest) {
    actor doll = playing("All");
    const actor still = animate("'sockets':{'hat':{'bone':'head'}}");
    switch_to(&doll, still, 1);
    for (int step = 0; step < 6; step++) {
        const double share = fmax(0, 1 - step / 4.0);
        sinew_mat3x4 hat;
        ck_assert(sinew_socket_pose(doll.instance, 0, &hat));
        assert_near(hat.m[0][3], 4 * share, 1e-5);
        assert_near(hat.m[1][3], 2 + 2 * share, 1e-5);
        assert_near(sinew_palette(doll.instance, 0)[0].m[1][1], 1 + share, 1e-5);
        assert_near(degrees_from_yaw(doll, "hips", 90 * share), 0, 2e-3);
        assert_near(morph_of(doll, BLINK), 0.25 + 0.75 * share, 1e-6);
        sinew_update(doll.instance, 0.25F);
    }
}
END_TEST

START_TEST(a_bone_that_becomes_fine_fades_too) {
    actor doll = playing("Ten");
    sinew_set_detail(doll.instance, 0);
    switch_to(&doll, animate("'fine_bones':['head'],'rules':[{'type':'animation','clip':'Ten'}]"), 1);
    for (int step = 1; step <= 2; step++) {
        sinew_update(doll.instance, 0.5F);
        assert_near(sinew_palette(doll.instance, 0)[2].m[0][3], 30 - 5 * step, 1e-5);
    }
}
END_TEST

START_TEST(controllers_are_kept_by_name) {
    actor doll =
        animate("'controllers':{'gone':{},'held':{'range':[0,9],'value':7},'round':{'range':[0,9],'value':7},"
                "'fixed':{'value':1},'slow':{'smooth':1},'sudden':{'smooth':1},'pulse':{'trigger':true}}");
    const actor other = animate("'controllers':{'pulse':{'trigger':true},'sudden':{},'slow':{'smooth':1},"
                                "'fixed':{'frozen':true},'round':{'range':[0,5],'wrap':true},"
                                "'held':{'range':[0,5]},'new':{'value':0.5}}");
    sinew_set(doll.instance, controller_named(doll, "slow"), 1);
    sinew_set(doll.instance, controller_named(doll, "sudden"), 1);
    sinew_update(doll.instance, 1);
    sinew_set(doll.instance, controller_named(doll, "pulse"), 1);
    switch_to(&doll, other, 0);
    assert_near(value_of(doll, "held"), 5, 0);
    assert_near(value_of(doll, "round"), 2, 0);
    assert_near(value_of(doll, "fixed"), 0, 0);
    assert_near(value_of(doll, "new"), 0.5, 0);
    assert_near(value_of(doll, "sudden"), 1, 0);
    assert_near(value_of(doll, "pulse"), 1, 0);
    sinew_update(doll.instance, 1);
    assert_near(value_of(doll, "slow"), 1 - exp(-2), 1e-6);

    ck_assert(
        sinew_switch(doll.instance, other.animator, &(sinew_switch_options){.reset_controllers = true}));
    assert_near(value_of(doll, "held"), 0, 0);
    assert_near(value_of(doll, "slow"), 0, 0);
}
END_TEST

/* From (1, 0, 0), the goal (2, 0, 1) is 45 degrees to the left. A rotation is not taken for a vector. */
START_TEST(vectors_and_the_place_in_the_world_are_kept) {
    static const char *const kinds[] = {"'vector':[0,0,1]", "'vector':[0,0,1],'smooth':1",
                                        "'rotation':[0,0,0]"};
    const char *aim = "'type':'track_to','bones':['hips'],'relative_to':'world'";
    actor doll = animate(text("'controllers':{'goal':{%s}},'rules':[{%s,'goal':[0,0,1]}]", kinds[_i], aim));
    ck_assert(sinew_set_vector(doll.instance, 0, 2, 0, 1));
    ck_assert(sinew_set_transform(doll.instance, &(sinew_transform){{1, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}));
    switch_to(
        &doll,
        animate(text("'controllers':{'c':{},'goal':{'vector':[0,0,1]}},'rules':[{%s,'goal':'goal'}]", aim)),
        0);
    sinew_update(doll.instance, 0);
    assert_near(degrees_from_yaw(doll, "hips", _i < 2 ? 45 : -45), 0, 1e-3);
}
END_TEST

START_TEST(stored_poses_are_kept_and_the_previous_pose_is_the_old_one) {
    actor doll =
        animate_rules("{'type':'snapshot','id':'kept','weight':0},{'type':'animation','clip':'Ten'}");
    ck_assert(sinew_store_frame(doll.instance, 0, sinew_find_clip(doll.animator, "Five"), 0));
    switch_to(&doll,
              animate_rules("{'type':'snapshot','id':'kept'},{'type':'snapshot','id':'empty'},"
                            "{'type':'snapshot','weight':0.5}"),
              0);
    assert_x_after(doll, 0, 7.5);
    assert_x_after(doll, 0, 6.25);
}
END_TEST

START_TEST(clocks_start_at_the_phase) {
    const actor doll = playing("Slide");
    assert_x_after(doll, 0.75F, 7.5);
    ck_assert(sinew_switch(doll.instance, doll.animator, &(sinew_switch_options){.phase = 0.25F}));
    assert_x_after(doll, 0.25F, 5);
}
END_TEST

START_TEST(another_model_takes_the_pose_by_name) {
    const char *model = write_text(
        "other.gltf",
        tiny_gltf("'nodes':[{'name':'root','translation':[7,0,0],'children':[1]},{'name':'hips','mesh':0}],"
                  "'meshes':[{'extras':{'targetNames':['frown','smile']},'primitives':[{'mode':0,"
                  "'attributes':{'POSITION':<VEC3 f32 0 0 0>},"
                  "'targets':[{'POSITION':<VEC3 f32 1 0 0>},{'POSITION':<VEC3 f32 0 1 0>}]}]}]"));
    actor doll = playing("All");
    switch_to(&doll, animate_model(model, "'rules':[]"), 1);
    assert_x_after(doll, 0.25F, 3);
    assert_near(x_of(doll, "root"), 7, 0);
    assert_near(morph_of(doll, 0), 0, 0);
    assert_near(morph_of(doll, 1), 0.75, 0);
}
END_TEST

static float crowd_x(sinew_instance *instance) {
    sinew_mat3x4 pose[5];
    const sinew_output output = {.kind = SINEW_OUTPUT_MODEL_POSE, .memory = pose};
    const sinew_crowd crowd = {.instances = &instance, .outputs = &output, .output_count = 1};
    sinew_workspace *workspace = sinew_workspace_create(sinew_instance_animator(instance), NULL);
    ck_assert(sinew_pose_crowd(workspace, &crowd, 0, 1));
    sinew_workspace_destroy(workspace);
    return pose[0].m[0][3];
}

/* A crowd instance takes a second block for the length of the call. */
START_TEST(a_failure_changes_nothing_and_nothing_leaks) {
    sinew_animator *old =
        rig_animator(write_doll(NULL), "'rules':[{'type':'animation','clip':'Five'}]", NULL);
    const sinew_animator *ten = playing("Ten").animator;
    ledger memory = {0};
    ledger_allow(&memory, 1);
    sinew_instance *instance = sinew_instance_create(
        old, &(sinew_instance_options){.allocator = LEDGER_ALLOCATOR(&memory), .crowd = _i});
    sinew_update(instance, 0);
    const sinew_switch_options options = {.fade = 1};
    for (int round = 0; round < 3; round++) {
        const sinew_animator *before = sinew_instance_animator(instance);
        for (int blocks = 0; blocks <= _i; blocks++) {
            ledger_allow(&memory, blocks);
            ck_assert(!sinew_switch(instance, ten, &options));
        }
        ledger_allow(&memory, 1 + _i);
        ck_assert(!sinew_switch(instance, NULL, NULL));
        ck_assert(!sinew_switch(instance, ten, &(sinew_switch_options){.fade = -1}));
        ck_assert(!sinew_switch(instance, ten, &(sinew_switch_options){.fade = INFINITY}));
        ck_assert(!sinew_switch(instance, ten, &(sinew_switch_options){.phase = NAN}));
        ck_assert_ptr_eq(sinew_instance_animator(instance), before);
        assert_near(crowd_x(instance), 10 - 5.0 / (1 << round), 1e-3);

        ck_assert(sinew_switch(instance, ten, &options));
        ck_assert_uint_eq(memory.bytes, sinew_instance_size(instance));
        sinew_animator_destroy(round == 0 ? old : NULL);
        sinew_update(instance, 0.5F);
    }
    sinew_instance_destroy(instance);
    ck_assert_uint_eq(memory.bytes, 0);
}
END_TEST

static double greatest_gap(const sinew_mat3x4 *a, const sinew_mat3x4 *b, size_t count) {
    double gap = 0;
    for (size_t i = 0; i < 12 * count; i++) {
        const double own = fabsf(a[i / 12].m[i / 4 % 3][i % 4] - b[i / 12].m[i / 4 % 3][i % 4]);
        gap = own <= gap ? gap : own;
    }
    return gap;
}

/* The twin is in a crowd and the other is read every frame, so reading must change nothing either. */
START_TEST(random_switches_never_jump_and_a_crowd_agrees) {
    const rig figure = rig_figure(11);
    const char *model = rig_write(&figure);
    const actor choices[] = {animate_model(model, rig_members(rig_every_rule(true))),
                             animate_model(model, rig_members(rig_every_rule(false))),
                             animate_model(model, rig_members(rig_rules[1])),
                             animate_model(model, "'rules':[]")};
    actor pair[] = {choices[0], another_actor(choices[0], &(sinew_instance_options){.crowd = true})};
    sinew_mat3x4 palette[2 * RIG_MOST_BONES];
    const sinew_output output = {.kind = SINEW_OUTPUT_PALETTE, .memory = palette};
    const sinew_crowd crowd = {.instances = &pair[1].instance, .outputs = &output, .output_count = 1};
    const size_t size = sinew_output_size(choices[0].animator, &output);
    uint64_t seed = 4;
    for (int frame = 0; frame < 300; frame++) {
        const uint32_t next = random_next(&seed) % 16;
        const float fade = random_between(&seed, 0, 0.2F);
        for (int i = 0; i < 2; i++) {
            rig_stir(pair[i].animator, pair[i].instance, &(uint64_t){seed});
            sinew_set_detail(pair[i].instance, frame % 5);
            sinew_update(pair[i].instance, 0.03F);
        }
        memcpy(palette, sinew_palette(pair[0].instance, 0), size);
        for (int i = 0; i < 2 && next < SN_COUNT(choices); i++) {
            switch_to(&pair[i], choices[next], fade);
        }
        assert_near(greatest_gap(palette, sinew_palette(pair[0].instance, 0), size / sizeof *palette), 0,
                    1e-4);
        sinew_workspace *workspace = sinew_workspace_create(pair[1].animator, NULL);
        ck_assert(sinew_pose_crowd(workspace, &crowd, 0, 1));
        sinew_workspace_destroy(workspace);
        ck_assert_mem_eq(palette, sinew_palette(pair[0].instance, 0), size);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_fade_is_even_and_can_be_interrupted);
    tcase_add_test(tests, a_cut_shows_at_the_next_update);
    tcase_add_test(tests, what_only_the_old_animator_changed_fades_to_rest);
    tcase_add_test(tests, a_bone_that_becomes_fine_fades_too);
    tcase_add_test(tests, controllers_are_kept_by_name);
    tcase_add_loop_test(tests, vectors_and_the_place_in_the_world_are_kept, 0, 3);
    tcase_add_test(tests, stored_poses_are_kept_and_the_previous_pose_is_the_old_one);
    tcase_add_test(tests, clocks_start_at_the_phase);
    tcase_add_test(tests, another_model_takes_the_pose_by_name);
    tcase_add_loop_test(tests, a_failure_changes_nothing_and_nothing_leaks, 0, 2);
    tcase_add_test(tests, random_switches_never_jump_and_a_crowd_agrees);
}
