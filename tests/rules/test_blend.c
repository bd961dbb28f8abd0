#include "support/animating.h"

#define TEN "{'type':'animation','clip':'Ten',"
#define FIVE "{'type':'animation','clip':'Five',"

/* Before the blend the hips are at 4 and the leg at 0. Five puts the leg at 0. */
static const struct {
    const char *children, *keys;
    float hips, leg;
} averages[] = {
    {"", "", 4, 0},
    {TEN "'weight':0}", "", 4, 0},
    {TEN "'weight':0}", "'threshold':0", 4, 0},
    {TEN "'weight':0.2}", "", 10, 10},
    {TEN "'weight':0.3}," FIVE "'weight':0.1}", "", 8.75F, 7.5F},
    {TEN "'weight':30}," FIVE "'weight':10}", "", 8.75F, 7.5F},
    {TEN "'weight':3e20}," FIVE "'weight':1e20}", "", 8.75F, 7.5F},
    {TEN "'weight':3e-20}," FIVE "'weight':1e-20}", "'threshold':0", 8.75F, 7.5F},
    {TEN "'weight':3e-20}," FIVE "'weight':1e-20,'bones':['hips']}", "'threshold':0", 8.75F, 10},
    {TEN "}," FIVE "'weight':-1}," FIVE "'enabled':false}", "", 10, 10},
    {TEN "'weight':0.05}", "", 7, 5},
    {TEN "'weight':0.25}," FIVE "'weight':0.25}", "'threshold':1", 5.75F, 2.5F},
    {TEN "}," FIVE "'bones':['hips']}", "", 7.5F, 10},
    {TEN "'bones':{'hips':0.25,'leg':1}}," FIVE "}", "", 6, 5},
    {TEN "'bones':{'leg':0.025}}", "", 4, 2.5F},
    {TEN "}," FIVE "'missing':'keep'}", "", 7.5F, 10},
    {TEN "}," FIVE "}", "'weight':0.5", 5.75F, 2.5F},
    {TEN "}," FIVE "}", "'bones':{'leg':0.5}", 4, 2.5F},
    {TEN "}," FIVE "}", "'mode':'overlay','weight':2", 19, 10},
    {TEN "},{'type':'blend','weight':3,'rules':[" TEN "}," FIVE "}]}", "", 8.125F, 6.25F},
    {TEN "},{'type':'difference','clip':'Slide','time':0.2,'weight':3}", "", 7, 2.5F},
    {TEN "}," FIVE "'mode':'overlay'}", "", 9.5F, 5},
    {TEN "},{'type':'morph','values':{'smile':0}}", "", 10, 10},
};

START_TEST(it_is_the_weighted_average_per_bone) {
    const actor doll =
        animate_rules(text("{'type':'animation','clip':'All'},{'type':'blend','rules':[%s],%s}",
                           averages[_i].children, averages[_i].keys));
    assert_near(x_of(doll, "hips"), averages[_i].hips, 1e-5);
    assert_near(x_of(doll, "leg"), averages[_i].leg, 1e-5);
}
END_TEST

START_TEST(morphs_are_averaged_over_the_children_that_set_them) {
    const actor doll =
        animate_rules("{'type':'blend','rules':[" TEN "'weight':9},{'type':'animation','clip':'All'},"
                      "{'type':'morph','values':{'smile':0.2},'weight':3}]}");
    assert_near(morph_of(doll, SMILE), 0.4, 1e-6);
    assert_near(morph_of(doll, BLINK), 1, 0);
}
END_TEST

/* Turns of 0, 45 and 90 degrees about one axis, with weights 1, 2 and 4. */
START_TEST(the_order_of_the_children_does_not_matter) {
    const int first = _i % 3;
    const int order[3] = {first, (first + 1 + _i / 3) % 3, (first + 2 - _i / 3) % 3};
    const char *children = "";
    double sine = 0;
    double cosine = 0;
    for (int i = 0; i < 3; i++) {
        children = text("%s{'type':'animation','clip':'Turn','time':%g,'weight':%d},", children,
                        order[i] / 2.0, 1 << order[i]);
        sine += (1 << i) * sin(i * acos(-1) / 8);
        cosine += (1 << i) * cos(i * acos(-1) / 8);
    }
    const actor doll = animate_rules(text("{'type':'blend','rules':[%s]}", children));
    assert_near(degrees_from_yaw(doll, "hips", atan2(sine, cosine) * 360 / acos(-1)), 0, 0.002);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, it_is_the_weighted_average_per_bone, 0, SN_COUNT(averages));
    tcase_add_test(tests, morphs_are_averaged_over_the_children_that_set_them);
    tcase_add_loop_test(tests, the_order_of_the_children_does_not_matter, 0, 6);
}
