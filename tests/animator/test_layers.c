/* One instance over another's pose. */
#include <string.h>

#include "support/animating.h"
#include "support/rig.h"
#include "support/rig_rules.h"

/* An actor's animator is const, so those to destroy are kept here. */
static sinew_animator *opened[2];

static actor open_layer(const char *model, const char *members, bool for_crowds) {
    sinew_animator *animator = rig_animator(model, members, &(sinew_load_options){.layer = true});
    ck_assert(!opened[0] || !opened[1]);
    opened[opened[0] != NULL] = animator;
    return (actor){animator, sinew_instance_create(animator, &(sinew_instance_options){.crowd = for_crowds})};
}

static actor doll_layer(const char *rules) {
    return open_layer(write_doll(NULL), text("'precision':0,'rules':[%s]", rules), false);
}

static void close_layer(actor layer) {
    sinew_instance_destroy(layer.instance);
    sinew_animator **own = &opened[opened[1] == layer.animator];
    sinew_animator_destroy(*own);
    *own = NULL;
}

static void show_over(actor layer, actor below, float weight) {
    ck_assert(sinew_layer_over(layer.instance, below.instance, weight));
    sinew_update(layer.instance, 0);
}

#define ALL "{'type':'animation','clip':'All'}"

/* Below, the hips are at x = 4, turned by 90 degrees and at scale 2, and the smile is 1. */
static const struct {
    const char *rules;
    float weight;
    double x, yaw, scale, smile;
} layers[] = {
    {"", 1, 4, 90, 2, 1},
    {"{'type':'animation','clip':'Ten'}", 1, 10, 0, 1, 1},
    {"{'type':'animation','clip':'Ten'}", 0.25F, 5.5, 67.5, 1.75, 1},
    {"{'type':'animation','clip':'Ten'}", 0, 4, 90, 2, 1},
    {"{'type':'animation','clip':'Ten'}", -1, 4, 90, 2, 1},
    {"{'type':'animation','clip':'Ten'}", 3, 10, 0, 1, 1},
    {"{'type':'animation','clip':'Ten','weight':0.5}", 0.5F, 5.5, 67.5, 1.75, 1},
    {"{'type':'animation','clip':'Ten','bones':['spine/']}", 1, 4, 90, 2, 1},
    {"{'type':'animation','clip':'Ten','missing':'keep'}", 0.5F, 7, 90, 2, 1},
    {"{'type':'animation','clip':'Five','mode':'overlay'}", 0.5F, 6.5, 90, 2, 1},
    {"{'type':'morph','values':{'smile':0.2}}", 0.5F, 4, 90, 2, 0.6},
    {"{'type':'morph','values':{'smile':{'bone':'hips','component':'position_x'}}}", 1, 4, 90, 2, 4},
    {"{'type':'bone_rotator','bones':['hips'],'axis':[0,1,0],'angle':40}", 0.5F, 4, 110, 2, 1},
};

START_TEST(a_layer_works_on_the_pose_below) {
    const actor layer = doll_layer(layers[_i].rules);
    show_over(layer, animate_rules(ALL), layers[_i].weight);
    assert_near(x_of(layer, "hips"), layers[_i].x, 1e-6);
    assert_near(degrees_from_yaw(layer, "hips", layers[_i].yaw), 0, 2e-3);
    assert_near(morph_of(layer, SMILE), layers[_i].smile, 1e-6);
    assert_near(sinew_model_pose(layer.instance)[0].m[1][1], layers[_i].scale, 1e-5);
    close_layer(layer);
}
END_TEST

START_TEST(the_pose_below_and_the_weight_are_inputs) {
    const actor below = animate_rules("{'type':'animation','clip':'Slide','time':'c'}");
    const actor layer = doll_layer("{'type':'animation','clip':'Ten'}");
    sinew_update(layer.instance, 0);
    assert_near(x_of(layer, "hips"), 10, 0);

    show_with(below, "c", 0.25F);
    show_over(layer, below, 0.5F);
    show_with(below, "c", 0.5F);
    ck_assert(sinew_layer_over(layer.instance, below.instance, 0.75F));
    ck_assert(sinew_layer_over(layer.instance, below.instance, 0.25F));
    assert_near(x_of(layer, "hips"), 6.25, 0);

    show_with(below, "c", 1);
    for (int again = 0; again < 3; again++) {
        sinew_update(layer.instance, 0);
        assert_near(x_of(layer, "hips"), 6.25, 0);
    }
    show_over(layer, (actor){NULL, NULL}, 0.25F);
    assert_near(x_of(layer, "hips"), 2.5, 0);
    close_layer(layer);
}
END_TEST

START_TEST(layers_stack_and_outlive_what_is_below) {
    const actor middle = doll_layer("{'type':'animation','clip':'Ten'}");
    const actor top = doll_layer("{'type':'animation','clip':'Five','mode':'overlay'}");
    show_over(middle, animate_rules(ALL), 0.5F);
    show_over(top, middle, 1);
    close_layer(middle);
    assert_near(x_of(top, "hips"), 12, 0);
    close_layer(top);
}
END_TEST

START_TEST(a_switch_between_layers_keeps_the_pose_below_and_the_weight) {
    const actor first = doll_layer("{'type':'animation','clip':'Ten'}");
    const actor second = doll_layer("{'type':'animation','clip':'Five'}");
    show_over(first, animate_rules(ALL), 0.5F);
    ck_assert(sinew_switch(first.instance, second.animator, &(sinew_switch_options){.fade = 1}));
    sinew_update(first.instance, 0.5F);
    assert_near(x_of(first, "hips"), (7 + 4.5) / 2, 0);
    close_layer(first);
    close_layer(second);
}
END_TEST

START_TEST(a_refusal_changes_nothing) {
    const actor below = animate_rules(ALL);
    const actor layer = doll_layer("{'type':'animation','clip':'Ten'}");
    const rig chain = rig_chain(5, 0, 1, 0);
    show_over(layer, below, 0.5F);
    ck_assert(!sinew_layer_over(below.instance, layer.instance, 1));
    ck_assert(!sinew_layer_over(layer.instance, below.instance, NAN));
    ck_assert(!sinew_layer_over(layer.instance, animate_model(rig_write(&chain), "'rules':[]").instance, 1));
    const actor member = another_actor(below, &(sinew_instance_options){.crowd = true});
    ck_assert(!sinew_layer_over(layer.instance, member.instance, 1));
    sinew_update(layer.instance, 0);
    assert_near(x_of(layer, "hips"), 7, 0);
    close_layer(layer);
}
END_TEST

/* At weight 0 any rules give the bits below. At any weight a crowd gives those of a single instance. */
START_TEST(random_layers_agree_with_the_pose_below_and_with_a_crowd) {
    const rig figure = rig_figure(3);
    const char *model = rig_write(&figure);
    const char *members = rig_members(rig_every_rule(false));
    const actor below = animate_model(model, members);
    const actor member = open_layer(model, members, true);
    sinew_instance *single = sinew_instance_create(member.animator, NULL);
    sinew_workspace *workspace = sinew_workspace_create(member.animator, NULL);
    sinew_mat3x4 pose[2 * RIG_MOST_BONES];
    const sinew_output output = {.kind = SINEW_OUTPUT_MODEL_POSE, .memory = pose};
    const sinew_crowd crowd = {.instances = &member.instance, .outputs = &output, .output_count = 1};
    const size_t size = sinew_output_size(member.animator, &output);
    uint64_t seed = 9;
    for (int frame = 0; frame < 60; frame++) {
        rig_stir(below.animator, below.instance, &seed);
        sinew_update(below.instance, 0.02F);
        const float weight = frame % 3 == 0 ? 0 : random_between(&seed, 0, 1.2F);
        for (int i = 0; i < 2; i++) {
            sinew_instance *layer = i == 0 ? single : member.instance;
            rig_stir(member.animator, layer, &(uint64_t){seed});
            ck_assert(sinew_layer_over(layer, below.instance, weight));
            sinew_update(layer, 0.02F);
        }
        ck_assert(sinew_pose_crowd(workspace, &crowd, 0, 1));
        ck_assert_mem_eq(pose, sinew_model_pose(single), size);
        ck_assert_int_eq(memcmp(pose, sinew_model_pose(below.instance), size) == 0, weight == 0);
    }
    sinew_workspace_destroy(workspace);
    sinew_instance_destroy(single);
    close_layer(member);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_layer_works_on_the_pose_below, 0, SN_COUNT(layers));
    tcase_add_test(tests, the_pose_below_and_the_weight_are_inputs);
    tcase_add_test(tests, layers_stack_and_outlive_what_is_below);
    tcase_add_test(tests, a_switch_between_layers_keeps_the_pose_below_and_the_weight);
    tcase_add_test(tests, a_refusal_changes_nothing);
    tcase_add_test(tests, random_layers_agree_with_the_pose_below_and_with_a_crowd);
}
