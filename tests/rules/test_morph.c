#include "support/animating.h"
#include "support/tiny_gltf.h"

static const struct {
    const char *keys;
    float smile, blink;
} settings[] = {
    {"'values':{}", 1, 1},
    {"'values':{'smile':-2}", -2, 1},
    {"'values':{'#1':3}", 1, 3},
    {"'values':{'smile':0,'blink':0},'weight':0.25", 0.75F, 0.75F},
    {"'values':{'smile':0,'blink':0},'morphs':['blink']", 1, 0},
    {"'values':{'smile':0},'bones':['hips']", 1, 1},
    {"'values':{'smile':0.5,'blink':0.5},'mode':'overlay','weight':2", 2, 1.5F},
};

START_TEST(it_sets_the_morphs_that_it_names_and_no_bone) {
    const actor doll =
        animate_rules(text("{'type':'animation','clip':'All'},{'type':'morph',%s}", settings[_i].keys));
    assert_near(morph_of(doll, SMILE), settings[_i].smile, 0);
    assert_near(morph_of(doll, BLINK), settings[_i].blink, 0);
    assert_near(x_of(doll, "hips"), 4, 0);
}
END_TEST

/* The morphs are smile and blink, then blink and smile. */
static actor with_two_faces(const char *keys) {
    const char *primitives = "'primitives':[{'mode':0,'attributes':{'POSITION':<VEC3 f32 0 0 0>},"
                             "'targets':[{'POSITION':0},{'POSITION':0}]}]";
    const char *model =
        write_text("faces.gltf", tiny_gltf(text("'nodes':[{'mesh':0},{'mesh':1}],'meshes':["
                                                "{%s,'extras':{'targetNames':['smile','blink']}},"
                                                "{%s,'extras':{'targetNames':['blink','smile']}}]",
                                                primitives, primitives)));
    const actor doll = animate_model(model, text("'rules':[{'type':'morph',%s}]", keys));
    sinew_update(doll.instance, 0);
    return doll;
}

static void assert_morphs(actor doll, const float expected[4]) {
    for (int morph = 0; morph < 4; morph++) {
        assert_near(morph_of(doll, morph), expected[morph], 0);
    }
}

START_TEST(a_name_means_that_morph_on_every_mesh) {
    assert_morphs(with_two_faces("'values':{'smile':1}"), (const float[4]){1, 0, 0, 1});
    assert_morphs(with_two_faces("'values':{'#0':1}"), (const float[4]){1, 0, 1, 0});
}
END_TEST

START_TEST(a_morph_that_is_named_in_two_ways_takes_the_later_value) {
    assert_morphs(with_two_faces("'values':{'smile':4,'#0':2},'weight':0.5"), (const float[4]){1, 0, 1, 2});
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, it_sets_the_morphs_that_it_names_and_no_bone, 0, SN_COUNT(settings));
    tcase_add_test(tests, a_name_means_that_morph_on_every_mesh);
    tcase_add_test(tests, a_morph_that_is_named_in_two_ways_takes_the_later_value);
}
