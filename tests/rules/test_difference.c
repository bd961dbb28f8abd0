#include "support/animating.h"
#include "support/clip_player.h"

static const struct {
    const char *keys;
    float x, yaw, scale, smile;
} sums[] = {
    {"'clip':'Slide','time':0.5", 9, 90, 2, 1},
    {"'clip':'Slide','time':0.5,'reference_time':0.75", 1.5F, 90, 2, 1},
    {"'clip':'Slide','time':0.5,'reference_time':'c'", 6.5F, 90, 2, 1},
    {"'clip':'Slide','time':1,'reference':'Five'", 9, 90, 2, 1},
    {"'clip':'Slide','speed':0.5", 6.5F, 90, 2, 1},
    {"'clip':'Slide','time':1,'weight':2.5", 29, 90, 2, 1},
    {"'clip':'Slide','time':1,'weight':-1", 4, 90, 2, 1},
    {"'clip':'Slide','time':1,'bones':{'hips':0.5}", 9, 90, 2, 1},
    {"'clip':'Turn','time':0.5,'weight':0.5", 4, 112.5F, 2, 1},
    {"'clip':'Turn','time':0.5,'weight':5", 4, 315, 2, 1},
    {"'clip':'Turn','time':0,'reference_time':1", 4, 0, 2, 1},
    {"'clip':'Grow','time':0", 4, 90, 2, 1},
    {"'clip':'Grow','time':0.25,'weight':2", 4, 90, 3, 1},
    {"'clip':'Smile','time':0.5", 4, 90, 2, 1.5F},
    {"'clip':'All'", 4, 90, 2, 1},
};

START_TEST(a_difference_is_added_to_the_pose_so_far) {
    const actor doll =
        animate_rules(text("{'type':'animation','clip':'All'},{'type':'difference',%s}", sums[_i].keys));
    show_with(doll, "c", 0.25F);
    sinew_update(doll.instance, 0.5F);
    assert_near(x_of(doll, "hips"), sums[_i].x, 1e-5);
    assert_near(degrees_from_yaw(doll, "hips", sums[_i].yaw), 0, 0.01);
    assert_near(local_of(doll, "hips").scale[2], sums[_i].scale, 1e-6);
    assert_near(morph_of(doll, SMILE), sums[_i].smile, 1e-6);
}
END_TEST

/* The source is Rx(90)·Ry(30). */
START_TEST(over_its_reference_a_difference_gives_its_source) {
    const float reference[4] = {0.70710678F, 0, 0, 0.70710678F};
    const float source[4] = {0.6830127F, 0.1830127F, 0.1830127F, 0.6830127F};
    const char *model = write_doll(text(
        "%s,%s", one_channel_clip("Reference", 0, "rotation", "0", "VEC4 f32 0.70710678 0 0 0.70710678"),
        one_channel_clip("Source", 0, "rotation", "0", "VEC4 f32 0.6830127 0.1830127 0.1830127 0.6830127")));
    const actor doll =
        animate_model(model, "'controllers':{'c':{}},'rules':[{'type':'animation','clip':'Reference'},"
                             "{'type':'difference','clip':'Source','reference':'Reference','weight':'c'}]");
    for (int weight = 0; weight <= 1; weight++) {
        show_with(doll, "c", (float)weight);
        const sinew_transform hips = local_of(doll, "hips");
        assert_near(degrees_between(hips.rotation, weight ? source : reference), 0, 0.002);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_difference_is_added_to_the_pose_so_far, 0, SN_COUNT(sums));
    tcase_add_test(tests, over_its_reference_a_difference_gives_its_source);
}
