/* Links that read a bone or a morph, and inverted weights. */
#include "support/animating.h"
#include "support/tiny_gltf.h"

#define SLIDE "{'type':'animation','clip':'Slide','time':'c'}"
#define HIPS_X "{'bone':'hips','component':'position_x','range':[0,10]}"
#define SMILE_BY_HIPS "{'type':'morph','values':{'smile':" HIPS_X "}}"

/* At rest the bone is at (1, 2, 3), turned by 90 degrees about Y, at scale (2, 2, 4). The clip moves it by
 * (5, 6, 7), which along its own axes is (-7, 6, 5), and scales it by (3, 0.5, 2). Then it turns by
 * Ry(40)·Rx(30)·Rz(20). */
START_TEST(each_component_is_an_offset_from_rest) {
    static const char *const names[] = {"position", "rotation", "scale"};
    static const double expected[] = {-7, 6, 5, 30, 40, 20, 3, 0.5, 2};
    const char *model = write_text(
        "turned.gltf",
        tiny_gltf(text("'nodes':[{'name':'b','translation':[1,2,3],'rotation':[0,0.70710678,0,0.70710678],"
                       "'scale':[2,2,4],'mesh':0}],'meshes':[{'primitives':[{'mode':0,'attributes':"
                       "{'POSITION':<VEC3 f32 0 0 0>},'targets':[{'POSITION':<VEC3 f32 1 0 0>}]}]}],"
                       "'animations':[%s,%s]",
                       one_channel_clip("Move", 0, "translation", "0", "VEC3 f32 6 8 10"),
                       one_channel_clip("Grow", 0, "scale", "0", "VEC3 f32 6 1 8"))));
    const actor doll = animate_model(
        model,
        text(
            "'rules':[{'type':'animation','clip':'Move'},{'type':'animation','clip':'Grow','missing':'keep'},"
            "{'type':'bone_rotator','bones':['b'],'space':'local','axis':[0,1,0],'angle':40},"
            "{'type':'bone_rotator','bones':['b'],'space':'local','axis':[1,0,0],'angle':30},"
            "{'type':'bone_rotator','bones':['b'],'space':'local','axis':[0,0,1],'angle':20},"
            "{'type':'morph','values':{'#0':{'bone':'b','component':'%s_%c'}}}]",
            names[_i / 3], "xyz"[_i % 3]));
    sinew_update(doll.instance, 0);
    assert_near(morph_of(doll, 0), expected[_i], 1e-4);
}
END_TEST

/* The hips are at x = 4. */
static const struct {
    const char *keys;
    double y;
} shapes[] = {
    {"", 4},
    {",'range':[2,10]", 0.25},
    {",'range':[0,2]", 1},
    {",'range':[5,6]", 0},
    {",'range':[4,4]", 0},
    {",'curve':[[0,0],[8,2]]", 1},
    {",'curve':[[0,0],[8,2]],'range':[0,2]", 0.5},
    {",'curve':[[0,0],[16,1]],'interpolation':'bezier'", 0.15625},
    {",'curve':[[0,1],[3,2],[5,3]],'interpolation':'step'", 2},
    {",'range':[0,10],'repeat':3", 0.2},
    {",'range':[0,3],'repeat':2", 0},
    {",'curve':[[0,0],[8,2.5]],'wrap_output':true", 0.25},
    {",'above':3", 1},
    {",'below':3", 0},
};

START_TEST(a_bone_and_a_controller_are_shaped_alike) {
    const char *keys = shapes[_i].keys;
    const actor doll =
        animate(text("'controllers':{'c':{'range':[-8,8],'value':4}},'rules':[{'type':'animation',"
                     "'clip':'All'},{'type':'morph','values':{'blink':{'controller':'c'%s},"
                     "'smile':{'bone':'hips','component':'position_x'%s}}}]",
                     keys, keys));
    sinew_update(doll.instance, 0);
    assert_near(morph_of(doll, SMILE), shapes[_i].y, 1e-6);
    assert_near(morph_of(doll, BLINK), *keys ? shapes[_i].y : 0.75, 1e-6);
}
END_TEST

/* With `c` at 0.4, so that Slide puts the hips at 4. */
static const struct {
    const char *rules;
    double x, smile;
} stacks[] = {
    {SMILE_BY_HIPS "," SLIDE, 4, 0},
    {SLIDE "," SMILE_BY_HIPS, 4, 0.4},
    /* A later rule at full weight covers the bone, but not what was read of it. */
    {SLIDE "," SMILE_BY_HIPS ",{'type':'animation','clip':'Ten'}", 10, 0.4},
    /* A rule that covers everything still needs the pose so far. */
    {SLIDE ",{'type':'animation','clip':'Slide','time':[0.5," HIPS_X "]}", 2, 0},
    {SLIDE ",{'type':'animation','clip':'Ten','weight':{'bone':'hips','component':'position_x'}}", 10, 0},
    {SLIDE ",{'type':'animation','clip':'Ten','weight':['c'," HIPS_X ",'c']}", 4 + 6 * 0.064, 0},
    /* A first rule finds the rest pose, not the last evaluation's. */
    {"{'type':'animation','clip':'Slide','time':{'bone':'hips','component':'position_x','range':[-1,3]}}",
     2.5, 0},
    /* Morphs: at rest, and as a rule left them. */
    {"{'type':'animation','clip':'Ten','weight':{'morph':'blink'}}", 2.5, 0},
    {"{'type':'animation','clip':'Smile','time':'c'},{'type':'animation','clip':'Ten','weight':{'morph':'"
     "smile'}}",
     4, 0.4},
    {"{'type':'morph','values':{'smile':{'bone':'leg','component':'scale_y'}}}", 0, 1},
    /* From within other rules it is the main pose that counts. */
    {SLIDE ",{'type':'group','rules':[{'type':'animation','clip':'Ten'}," SMILE_BY_HIPS "]}", 10, 0.4},
    {SLIDE ",{'type':'group','start':'rest','rules':[{'type':'animation','clip':'Ten','weight':" HIPS_X "}]}",
     4, 0},
    {SLIDE ",{'type':'blend','rules':[{'type':'animation','clip':'Five','weight':0.6},"
           "{'type':'animation','clip':'Ten','weight':" HIPS_X "}]}",
     7, 0},
    /* Inverted weights. */
    {"{'type':'animation','clip':'Ten','invert_weight':true}", 0, 0},
    {"{'type':'animation','clip':'Ten','weight':0.25,'invert_weight':true}", 7.5, 0},
    {"{'type':'animation','clip':'Ten','weight':['c','c',0.5],'invert_weight':true}", 9.2, 0},
    {"{'type':'animation','clip':'Ten','weight':['c',5],'invert_weight':true}", 0, 0},
    {"{'type':'animation','clip':'Ten','weight':['c',-5],'invert_weight':true}", 10, 0},
    {"{'type':'animation','clip':'Five','weight':['c',-5],'invert_weight':true,'mode':'overlay'}", 15, 0},
    {SLIDE ",{'type':'animation','clip':'Ten','weight':['c'," HIPS_X "],'invert_weight':true}", 4 + 6 * 0.84,
     0},
    {"{'type':'blend','rules':[{'type':'animation','clip':'Five','weight':'c'},"
     "{'type':'animation','clip':'Ten','weight':'c','invert_weight':true}]}",
     8, 0},
};

START_TEST(a_stack_gives_what_arithmetic_does) {
    const actor doll = animate(text("'controllers':{'c':{}},'rules':[%s]", stacks[_i].rules));
    assert_near(x_of(doll, "hips"), 0, 0);
    for (int again = 0; again < 2; again++) {
        show_with(doll, "c", 0.4F);
        assert_near(x_of(doll, "hips"), stacks[_i].x, 1e-5);
        assert_near(morph_of(doll, SMILE), stacks[_i].smile, 1e-6);
    }
}
END_TEST

START_TEST(a_named_link_is_read_anew_for_each_rule) {
    const actor doll = animate("'links':{'far':" HIPS_X "},'rules':[{'type':'animation','clip':'Five'},"
                               "{'type':'morph','values':{'smile':'far'}},{'type':'animation','clip':'Ten'},"
                               "{'type':'morph','values':{'blink':'far'}}]");
    sinew_update(doll.instance, 0);
    assert_near(morph_of(doll, SMILE), 0.5, 0);
    assert_near(morph_of(doll, BLINK), 1, 0);
}
END_TEST

START_TEST(a_fine_bone_moves_while_a_rule_reads_it) {
    const actor doll =
        animate("'fine_bones':{'head':3},'links':{'far':{'bone':'head','component':'position_x'}},"
                "'rules':[{'type':'animation','clip':'Ten'},"
                "{'type':'morph','values':{'smile':'far'},'detail':1}]");
    for (int32_t detail = 0; detail < 4; detail++) {
        sinew_set_detail(doll.instance, detail);
        sinew_update(doll.instance, 0);
        assert_near(x_of(doll, "head"), detail > 0 ? 10 : 0, 0);
        assert_near(morph_of(doll, SMILE), detail > 0 ? 10 : 0, 0);
    }
}
END_TEST

/* Both rules would otherwise run across the crowd. The first turns the hips by 90 degrees about Y. */
START_TEST(a_crowd_reads_what_its_last_rules_did) {
    const actor doll = animate("'rules':[{'type':'track_to','bones':['hips'],'goal':[1,0,0]},"
                               "{'type':'track_to','bones':['leg'],'goal':[0,-1,1],"
                               "'weight':{'bone':'hips','component':'rotation_y','range':[0,180]}}]");
    const actor member = another_actor(doll, &(sinew_instance_options){.crowd = true});
    sinew_update(member.instance, 0);
    sinew_mat3x4 pose[5];
    const sinew_output output = {.kind = SINEW_OUTPUT_MODEL_POSE, .memory = pose};
    const sinew_crowd crowd = {.instances = &member.instance, .outputs = &output, .output_count = 1};
    sinew_workspace *workspace = sinew_workspace_create(doll.animator, NULL);
    ck_assert(sinew_pose_crowd(workspace, &crowd, 0, 1));
    sinew_workspace_destroy(workspace);
    const sinew_mat3x4 *leg = &pose[sinew_find_bone(sinew_animator_model(doll.animator), "leg")];
    assert_near(leg->m[0][2], sqrt(0.5), 1e-4);
    assert_near(leg->m[2][2], sqrt(0.5), 1e-4);
}
END_TEST

static const struct {
    const char *keys, *message;
} faults[] = {
    {"'speed':{'morph':'smile'}",
     "rules[0].speed: \"speed\" cannot come from a bone or a morph, as an update"},
    {"'speed':['c','far']", "rules[0].speed[1]: \"speed\" cannot come from a bone or a morph"},
    {"'time':{}", "a link reads that, a \"state\", a \"bone\" or a \"morph\""},
    {"'time':{'bone':'hips'}", "\"component\" is missing"},
    {"'time':{'bone':'hipz','component':'scale_x'}", "did you mean \"hips\""},
    {"'time':{'bon':'hips','component':'scale_x'}", "did you mean \"bone\""},
    {"'time':{'bone':'hips','component':'scale_w'}", "did you mean \"scale_"},
    {"'time':{'morph':'smiel'}", "did you mean \"smile\""},
    {"'time':{'morph':'smile','component':'scale_x'}", "only a link with a \"bone\""},
    {"'time':{'controller':'c','morph':'smile'}", "a link with a \"controller\" cannot have this too"},
    {"'time':{'morph':'smile','repeat':2}", "needs a \"range\""},
    {"'time':{'morph':'smile','range':[1,0]}", "its min is greater"},
    {"'time':{'morph':'smile','curve':[{'in':[0,0]}],'interpolation':'bezier'}", "\"at\" is missing"},
    {"'time':{'morph':'smile','curve':[3]}", "expected a point"},
};

START_TEST(a_fault_is_one_clear_error) {
    const load_report report =
        try_animator(text("{'model':'doll.gltf','controllers':{'c':{}},'links':{'far':" HIPS_X
                          "},'rules':[{'type':'animation','clip':'Slide',%s}]}",
                          faults[_i].keys));
    ck_assert_msg(report.errors == 1, "%s", report.messages);
    assert_contains(report.messages, faults[_i].message);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_component_is_an_offset_from_rest, 0, 9);
    tcase_add_loop_test(tests, a_bone_and_a_controller_are_shaped_alike, 0, SN_COUNT(shapes));
    tcase_add_loop_test(tests, a_stack_gives_what_arithmetic_does, 0, SN_COUNT(stacks));
    tcase_add_test(tests, a_named_link_is_read_anew_for_each_rule);
    tcase_add_test(tests, a_fine_bone_moves_while_a_rule_reads_it);
    tcase_add_test(tests, a_crowd_reads_what_its_last_rules_did);
    tcase_add_loop_test(tests, a_fault_is_one_clear_error, 0, SN_COUNT(faults));
}
