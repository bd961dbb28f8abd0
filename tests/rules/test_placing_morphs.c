/* What set_state, copy, limit and mirror do to morphs. */
#include "support/animating.h"
#include "support/tiny_gltf.h"

/* Before the rule smile is 0.5, blink is 2, and the hips are at 5. At rest blink is 0.25. */
static const struct {
    const char *keys;
    float smile, blink, hips;
} results[] = {
    {"'type':'set_state','morph_weight':0.75", 0.75F, 0.75F, 5},
    {"'type':'set_state','morph_weight':{'from':1,'to':-3},'amount':0.25,'morphs':['blink']", 0.5F, 0, 5},
    {"'type':'set_state','morph_weight':{'to':4,'amount':0.5},'amount':0,'weight':0.5", 1.25F, 2, 5},
    {"'type':'set_state','morph_weight':1,'mode':'overlay','weight':2", 2.5F, 3.5F, 5},
    {"'type':'set_state','position':[1,0,0]", 0.5F, 2, 1},
    {"'type':'set_state','position':[1,0,0],'morph_weight':1,'morphs':['smile']", 1, 2, 5},
    {"'type':'set_state','position':[1,0,0],'morph_weight':1,'morphs':['smile'],'bones':['hips']", 1, 2, 1},
    {"'type':'copy','source_morph':'blink','morphs':['smile']", 2, 2, 5},
    {"'type':'copy','source_morph':'smile','morph_gain':-3", -1.5F, -1.5F, 5},
    {"'type':'copy','source_morph':'smile','weight':0.5", 0.5F, 1.25F, 5},
    {"'type':'copy','source_morph':'smile','mode':'overlay'", 1, 2.25F, 5},
    {"'type':'copy','source':'head'", 0.5F, 2, 0},
    {"'type':'limit','min_morph':1", 1, 2, 5},
    {"'type':'limit','max_morph':1", 0.5F, 1, 5},
    {"'type':'limit','min_morph':1,'max_morph':1.5,'weight':0.5", 0.75F, 1.75F, 5},
    {"'type':'limit','max_morph':0,'morphs':['blink']", 0.5F, 0, 5},
    {"'type':'limit','max_morph':1,'mode':'overlay'", 0.5F, 2.75F, 5},
    {"'type':'limit','max_position':{'x':2}", 0.5F, 2, 2},
    {"'type':'mirror','patterns':[]", 0.5F, 2, -5},
    {"'type':'mirror','morph_pairs':{'smile':'blink'}", 2, 0.5F, -5},
    {"'type':'mirror','morph_pairs':{'smile':'blink'},'bones':['hips']", 0.5F, 2, -5},
    {"'type':'mirror','morph_pairs':{'smile':'blink'},'morphs':['smile']", 2, 2, 5},
    {"'type':'mirror','morph_pairs':{'#0':'#1'},'weight':0.5", 1.25F, 1.25F, 0},
    {"'type':'mirror','patterns':[{'left':'blink','right':'smile'}],'mode':'overlay'", 2.5F, 2.25F, 0},
};

START_TEST(each_rule_changes_only_what_it_has_keys_for) {
    const actor doll = animate_rules(
        text("{'type':'animation','clip':'Five'},{'type':'morph','values':{'smile':0.5,'blink':2}},{%s}",
             results[_i].keys));
    assert_near(morph_of(doll, SMILE), results[_i].smile, 1e-6);
    assert_near(morph_of(doll, BLINK), results[_i].blink, 1e-6);
    assert_near(x_of(doll, "hips"), results[_i].hips, 1e-6);
}
END_TEST

START_TEST(morphs_change_that_no_other_rule_names) {
    static const char *const rules[] = {
        "{'type':'set_state','morph_weight':0.25}", "{'type':'copy','source_morph':'blink'}",
        "{'type':'limit','min_morph':0.25}", "{'type':'mirror','morph_pairs':{'smile':'blink'}}"};
    assert_near(morph_of(animate_rules(rules[_i]), SMILE), 0.25, 0);
}
END_TEST

static const char *mesh_with(const char *weights, const char *names) {
    return text("{'weights':[%s],'extras':{'targetNames':[%s]},'primitives':[{'mode':0,"
                "'attributes':{'POSITION':<VEC3 f32 0 0 0>},'targets':[%s]}]}",
                weights, names, repeated("{'POSITION':0}", 5));
}

START_TEST(morphs_swap_with_their_partners_on_the_same_mesh) {
    const char *model = write_text(
        "faces.gltf",
        tiny_gltf(text("'nodes':[{'mesh':0},{'mesh':1}],'meshes':[%s,%s]",
                       mesh_with("1,2,3,4,5", "'eyeBlinkLeft','jawOpen','eyeBlinkRight','brow_L','brow_R'"),
                       mesh_with("6,7,8,9,10", "'eyeBlinkRight','eyeBlinkLeft','wink.L','lip','rip'"))));
    const actor doll = animate_model(model, _i ? "'rules':[{'type':'mirror'},{'type':'mirror'}]"
                                               : "'rules':[{'type':'mirror'}]");
    sinew_update(doll.instance, 0);
    static const int swapped[] = {3, 2, 1, 5, 4, 7, 6, 8, 9, 10};
    for (int morph = 0; morph < 10; morph++) {
        assert_near(morph_of(doll, morph), _i ? morph + 1 : swapped[morph], 0);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_rule_changes_only_what_it_has_keys_for, 0, SN_COUNT(results));
    tcase_add_loop_test(tests, morphs_change_that_no_other_rule_names, 0, 4);
    tcase_add_loop_test(tests, morphs_swap_with_their_partners_on_the_same_mesh, 0, 2);
}
