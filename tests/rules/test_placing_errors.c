/* What bone_transform, set_state, copy, limit and mirror say of a bad file. */
#include "support/animating.h"

static const struct {
    const char *keys, *message;
} faults[] = {
    {"'type':'bone_transform','position':[1,0,0]", "error: rules[0]: \"bones\" is missing"},
    {"'type':'bone_transform','bones':['hips'],'invert':true",
     "error: rules[0].invert: there is no \"source\""},
    {"'type':'bone_transform','bones':['hips'],'source':'haed'", "did you mean \"head\"?"},
    {"'type':'bone_transform','bones':['hips'],'relative_to':'modle'", "did you mean \"model\"?"},
    {"'type':'bone_transform','bones':['hips'],'angles':[0,1,0],'rotation':[0,1,0]",
     "error: rules[0].rotation: \"angles\" already gives the turn"},
    {"'type':'bone_transform','bones':['hips'],'axis':[0,1,0]", "error: rules[0].axis: \"angle\" is missing"},
    {"'type':'bone_transform','bones':['hips'],'axis':[0,0,0],'angle':1", "error: rules[0].axis: "},
    {"'type':'bone_transform','bones':['hips'],'position':'c'", "the controller \"c\" has no \"vector\""},
    {"'type':'set_state'", "error: rules[0]: it sets nothing"},
    {"'type':'set_state','angle':5", "error: rules[0].angle: \"axis\" is missing"},
    {"'type':'set_state','position':{'from':[0,0,0]}", "error: rules[0].position: \"to\" is missing"},
    {"'type':'set_state','scale':[1,2]", "error: rules[0].scale"},
    {"'type':'set_state','morph_weight':1e39", "error: rules[0].morph_weight"},
    {"'type':'set_state','morph_weight':1,'bones':['hips']",
     "warning: rules[0].morph_weight: this does nothing"},
    {"'type':'copy'", "error: rules[0]: \"source\" or \"source_morph\" is missing"},
    {"'type':'copy','source_morph':'smlie'", "did you mean \"smile\"?"},
    {"'type':'copy','source':'hips','space':'world'", "error: rules[0].space: "},
    {"'type':'copy','source':'hips','axes':['w']", "error: rules[0].axes[0]: "},
    {"'type':'copy','source_morph':'smile','bones':['hips']",
     "warning: rules[0].source_morph: this does nothing"},
    {"'type':'limit','min_rotation':{}", "error: rules[0]: it limits nothing"},
    {"'type':'limit','min_scale':{'y':2},'max_scale':{'y':1}",
     "error: rules[0].max_scale.y: this is below the minimum, 2"},
    {"'type':'limit','min_morph':1,'max_morph':0", "error: rules[0].max_morph: this is below the minimum, 1"},
    {"'type':'limit','min_position':{'w':0}", "error: rules[0].min_position"},
    {"'type':'limit','max_rotation':{'x':200}", "warning: rules[0].max_rotation.x: angles are measured from"},
    {"'type':'limit','max_morph':1,'bones':['hips']", "warning: rules[0].max_morph: this does nothing"},
    {"'type':'mirror'", "warning: rules[0]: no names pair up"},
    {"'type':'mirror','patterns':[{'left':'*.L','right':'R.*'}]", "error: rules[0].patterns[0]: a * goes"},
    {"'type':'mirror','patterns':[{'left':'a*b','right':'c*d'}]", "error: rules[0].patterns[0]: a * goes"},
    {"'type':'mirror','patterns':[{'left':'*','right':'*'},{'left':'**','right':'**'}]",
     "warning: rules[0]: no names"},
    {"'type':'mirror','patterns':[{'left':'*.L'}]", "error: rules[0].patterns[0]: \"right\" is missing"},
    {"'type':'mirror','pairs':{'haed':'leg'}", "did you mean \"head\"?"},
    {"'type':'mirror','pairs':{'leg':'haed'}", "did you mean \"head\"?"},
    {"'type':'mirror','pairs':{'leg':'head','spine':'head'}", "\"head\" already has a partner"},
    {"'type':'mirror','morph_pairs':{'smlie':'blink'}", "did you mean \"smile\"?"},
    {"'type':'mirror','patterns':[],'flip':[0,0,0]", "error: rules[0].flip: "},
};

START_TEST(each_fault_gets_one_message) {
    const load_report report =
        try_animator(text("{'model':'doll.gltf','controllers':{'c':{}},'rules':[{%s}]}", faults[_i].keys));
    assert_contains(report.messages, faults[_i].message);
    ck_assert_msg(report.errors + report.warnings == 1, "%s", report.messages);
}
END_TEST

START_TEST(a_missing_model_is_still_reported) {
    const load_report report =
        try_animator(text("{'model':'gone.gltf','controllers':{'c':{}},'rules':[{%s}]}", faults[_i].keys));
    assert_contains(report.messages, "gone.gltf");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_fault_gets_one_message, 0, SN_COUNT(faults));
    tcase_add_loop_test(tests, a_missing_model_is_still_reported, 0, SN_COUNT(faults));
}
