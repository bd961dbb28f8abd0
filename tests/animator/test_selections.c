/* The keys that every rule has: what it may change, and by how much. */
#include "support/animating.h"
#include "support/clip_player.h"
#include "support/tiny_gltf.h"

static const struct {
    const char *keys;
    float hips, spine, head, leg;
} masks[] = {
    {"", 10, 10, 10, 10},
    {"'bones':[]", 0, 0, 0, 0},
    {"'bones':['spine']", 0, 10, 0, 0},
    {"'bones':['spine/']", 0, 10, 10, 0},
    {"'bones':['#3','#1/']", 0, 10, 10, 10},
    {"'bones':'upper'", 0, 5, 5, 0},
    {"'bones':'alias'", 0, 5, 5, 0},
    {"'bones':'upper','weight':0.5", 0, 2.5F, 2.5F, 0},
    {"'bones':{'hips/':1,'spine/':0.25}", 10, 2.5F, 2.5F, 10},
    {"'bones':{'spine/':0.25,'hips/':1}", 10, 2.5F, 2.5F, 10},
    {"'bones':{'spine':0,'hips/':1}", 10, 0, 10, 10},
    {"'bones':{'spine':0.5,'spine/':'1'}", 0, 5, 10, 0},
    {"'morphs':['smile']", 0, 0, 0, 0},
    {"'morphs':['smile'],'bones':['leg']", 0, 0, 0, 10},
    {"'channels':['rotation','scale']", 0, 0, 0, 0},
    {"'channels':[]", 0, 0, 0, 0},
    {"'weight':7", 10, 10, 10, 10},
    {"'weight':-1", 0, 0, 0, 0},
    {"'weight':7,'bones':{'leg':0.5}", 0, 0, 0, 5},
    {"'weight':2,'mode':'overlay','bones':{'leg':0.25,'head':1}", 0, 0, 20, 5},
    {"'enabled':false", 0, 0, 0, 0},
};

START_TEST(a_rule_changes_what_it_selects) {
    const actor doll = animate(text("'masks':{'alias':'upper','upper':{'spine/':0.5}},"
                                    "'rules':[{'type':'animation','clip':'Ten',%s}]",
                                    masks[_i].keys));
    sinew_update(doll.instance, 0);
    assert_near(x_of(doll, "hips"), masks[_i].hips, 0);
    assert_near(x_of(doll, "spine"), masks[_i].spine, 0);
    assert_near(x_of(doll, "head"), masks[_i].head, 0);
    assert_near(x_of(doll, "leg"), masks[_i].leg, 0);
}
END_TEST

static const struct {
    const char *keys;
    float x, yaw, scale, smile, blink;
} parts[] = {
    {"", 4, 90, 2, 1, 1},
    {"'weight':0.5", 2, 45, 1.5F, 0.5F, 0.625F},
    {"'bones':['hips']", 4, 90, 2, 0, 0.25F},
    {"'morphs':['blink']", 0, 0, 1, 0, 1},
    {"'morphs':['#0']", 0, 0, 1, 1, 0.25F},
    {"'morphs':[],'bones':['hips'],'channels':['position']", 4, 0, 1, 0, 0.25F},
    {"'channels':['rotation']", 0, 90, 1, 1, 1},
    {"'channels':['scale','position']", 4, 0, 2, 1, 1},
};

START_TEST(morphs_and_channels_narrow_a_rule) {
    const actor doll = animate_rules(text("{'type':'animation','clip':'All',%s}", parts[_i].keys));
    assert_near(x_of(doll, "hips"), parts[_i].x, 0);
    assert_near(degrees_from_yaw(doll, "hips", parts[_i].yaw), 0, 0.002);
    assert_near(local_of(doll, "hips").scale[1], parts[_i].scale, 0);
    assert_near(morph_of(doll, SMILE), parts[_i].smile, 0);
    assert_near(morph_of(doll, BLINK), parts[_i].blink, 0);
}
END_TEST

START_TEST(an_overlay_adds_its_offset_from_rest) {
    const actor doll = animate_rules("{'type':'animation','clip':'All'},"
                                     "{'type':'animation','clip':'All','mode':'overlay','weight':0.5}");
    assert_near(x_of(doll, "hips"), 6, 0);
    assert_near(degrees_from_yaw(doll, "hips", 135), 0, 0.002);
    assert_near(local_of(doll, "hips").scale[0], 2.5, 0);
    assert_near(local_of(doll, "spine").position[1], 1, 0);
    assert_near(morph_of(doll, BLINK), 1.375, 0);
}
END_TEST

/* Ry(90) laid over Rx(90) is Ry·Rx. As a difference it is Rx·Ry. */
START_TEST(an_overlay_turns_about_the_axes_at_rest) {
    const char *model = write_doll(
        text("%s,%s", one_channel_clip("Pitch", 0, "rotation", "0", "VEC4 f32 0.70710678 0 0 0.70710678"),
             one_channel_clip("Yaw", 0, "rotation", "0 1", "VEC4 f32 0 0 0 1 0 0.70710678 0 0.70710678")));
    const actor doll =
        animate_model(model, text("'rules':[{'type':'animation','clip':'Pitch'},{%s,'clip':'Yaw','time':1}]",
                                  _i ? "'type':'difference'" : "'type':'animation','mode':'overlay'"));
    sinew_update(doll.instance, 0);
    const sinew_transform hips = local_of(doll, "hips");
    const float expected[4] = {0.5F, 0.5F, _i ? 0.5F : -0.5F, 0.5F};
    assert_near(degrees_between(hips.rotation, expected), 0, 0.01);
}
END_TEST

START_TEST(a_real_name_wins_over_the_notations) {
    const char *model = write_text(
        "names.gltf",
        tiny_gltf(
            "'nodes':[{'name':'arm','children':[1]},{'name':'hand'},{'name':'arm/'},{'name':'#1'}],"
            "'animations':[{'samplers':[{'input':<SCALAR f32 0>,'output':<VEC3 f32 10 0 0>}],'channels':["
            "{'sampler':0,'target':{'node':0,'path':'translation'}},"
            "{'sampler':0,'target':{'node':1,'path':'translation'}},"
            "{'sampler':0,'target':{'node':2,'path':'translation'}},"
            "{'sampler':0,'target':{'node':3,'path':'translation'}}]}]"));
    const actor doll =
        animate_model(model, "'rules':[{'type':'animation','clip':'#0','bones':['arm/','#1']}]");
    sinew_update(doll.instance, 0);
    assert_near(x_of(doll, "arm"), 0, 0);
    assert_near(x_of(doll, "hand"), 0, 0);
    assert_near(x_of(doll, "#2"), 10, 0);
    assert_near(x_of(doll, "#3"), 10, 0);
}
END_TEST

START_TEST(a_lower_detail_leaves_out_rules_and_fine_bones) {
    const actor doll = animate("'fine_bones':['spine'],'rules':[{'type':'animation','clip':'Ten'},"
                               "{'type':'animation','clip':'Slide','detail':7,'bones':['hips']}]");
    const struct {
        int32_t detail;
        float hips, head;
    } frames[] = {{7, 1.25F, 10}, {6, 10, 10}, {0, 10, 0}, {1, 10, 10}, {SINEW_FULL_DETAIL, 6.25F, 10}};
    for (size_t i = 0; i < SN_COUNT(frames); i++) {
        ck_assert(sinew_set_detail(doll.instance, frames[i].detail));
        sinew_update(doll.instance, 0.125F);
        assert_near(x_of(doll, "hips"), frames[i].hips, 1e-6);
        assert_near(x_of(doll, "head"), frames[i].head, 0);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_rule_changes_what_it_selects, 0, SN_COUNT(masks));
    tcase_add_loop_test(tests, morphs_and_channels_narrow_a_rule, 0, SN_COUNT(parts));
    tcase_add_test(tests, an_overlay_adds_its_offset_from_rest);
    tcase_add_loop_test(tests, an_overlay_turns_about_the_axes_at_rest, 0, 2);
    tcase_add_test(tests, a_real_name_wins_over_the_notations);
    tcase_add_test(tests, a_lower_detail_leaves_out_rules_and_fine_bones);
}
