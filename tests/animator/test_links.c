/* Links and targets, read from the morph that they drive. */
#include "support/animating.h"

static const struct {
    const char *keys;
    float x, y;
} links[] = {
    {"", 2, 0.75F},
    {"'curve':[[0,0],[1.25,1],[4,0]]", 0.625F, 0.5F},
    {"'curve':[[0,0],[1.25,1],[4,0]]", 1.25F, 1},
    {"'curve':[[0,0],[1.25,1],[4,0]]", 2.625F, 0.5F},
    {"'curve':[[4,0],[0,0],[1.25,1]]", 2.625F, 0.5F},
    {"'curve':[[-1,3],[1,-5]]", -4, 3},
    {"'curve':[[-1,3],[1,-5]]", 0, -1},
    {"'curve':[[-1,3],[1,-5]]", 4, -5},
    {"'curve':[[1,7]]", -2, 7},
    {"'curve':[[1,7]]", 2, 7},
    {"'curve':[[0,0],[2,1],[2,5],[4,7]]", 1, 0.5F},
    {"'curve':[[0,0],[2,1],[2,5],[4,7]]", 2, 5},
    {"'curve':[[2,1],[4,7],[2,9],[0,0],[2,5]]", 3, 6},
    {"'curve':[[0.1,0],[0.1,1]]", 0.1F, 1},
    {"'curve':[[0.7,0],[0.7,1]]", 0.7F, 1},
    {"'curve':[[0.7,0],[0.7,1]]", 0.69F, 0},
    {"'curve':[['0','0'],['2','1e1']]", 1, 5},
    {"'curve':[[0,1],[2,3],[3,9]],'interpolation':'step'", -1, 1},
    {"'curve':[[0,1],[2,3],[3,9]],'interpolation':'step'", 1.99F, 1},
    {"'curve':[[0,1],[2,3],[3,9]],'interpolation':'step'", 2, 3},
    {"'above':0.1", 0.1F, 0},
    {"'above':0.1", 0.10000001F, 1},
    {"'above':0", 1e-40F, 1},
    {"'below':0.7", 0.7F, 0},
    {"'below':0.7", 0.6999999F, 1},
    {"'above':1,'below':2", 1.5F, 1},
    {"'above':1,'below':2", 2, 0},
    {"'above':2,'below':1", 1.5F, 0},
    {"'repeat':2", -1, 0.75F},
    {"'repeat':2", 1, 0.25F},
    {"'repeat':4,'curve':[[-4,0],[0,1],[4,0]]", 3, 1},
    {"'wrap_output':true", 4, 0},
    {"'wrap_output':true,'curve':[[0,0],[4,4]]", 2.25F, 0.25F},
    {"'wrap_output':true,'curve':[[0,0],[4,-4]]", 2.25F, 0.75F},
};

START_TEST(a_link_gives_its_curve) {
    const char *link = text("{'controller':'c',%s}", links[_i].keys);
    const actor doll = animate(text("'controllers':{'c':{'range':[-4,4]}},'links':{'named':%s},"
                                    "'rules':[{'type':'morph','values':{'smile':'named','blink':%s}}]",
                                    link, link));
    show_with(doll, "c", links[_i].x);
    assert_near(morph_of(doll, SMILE), links[_i].y, 0);
    assert_near(morph_of(doll, BLINK), links[_i].y, 0);
}
END_TEST

/* Point i is at (i, i²). */
START_TEST(a_curve_of_any_length_is_searched_right) {
    const char *points = "[0,0]";
    for (int last = 1; last < 20; last++) {
        points = text("[%d,%d],%s", last, last * last, points);
        const actor doll = animate(text("'controllers':{'c':{'range':[0,99]}},'rules':[{'type':'morph',"
                                        "'values':{'smile':{'controller':'c','curve':[%s]}}}]",
                                        points));
        for (int i = 0; i <= last; i++) {
            show_with(doll, "c", (float)i + 0.5F);
            assert_near(morph_of(doll, SMILE), i < last ? i * i + i + 0.5 : i * i, 0);
        }
    }
}
END_TEST

static const struct {
    const char *target;
    float value;
} targets[] = {
    {"-2.5", -2.5F},
    {"'0.5'", 0.5F},
    {"'quarter'", 0.25F},
    {"'both'", 3},
    {"'7'", 0.5F},
    {"[]", 1},
    {"['quarter','quarter']", 0.0625F},
    {"[2,'both','quarter','4',{'controller':'both'}]", 3},
    {"['both',0]", 0},
};

START_TEST(a_target_is_the_product_of_its_factors) {
    const actor doll = animate(
        text("'controllers':{'quarter':{'range':[0,8],'value':2},'both':{'value':0.5},'7':{'value':0.5}},"
             "'links':{'both':{'controller':'both','curve':[[0,3]]}},"
             "'rules':[{'type':'morph','values':{'smile':%s}}]",
             targets[_i].target));
    sinew_update(doll.instance, 0);
    assert_near(morph_of(doll, SMILE), targets[_i].value, 0);
}
END_TEST

START_TEST(speed_takes_a_controllers_value_and_weight_its_place) {
    const actor doll =
        animate("'controllers':{'c':{'range':[-4,4],'value':2}},"
                "'rules':[{'type':'animation','clip':'Slide','speed':['c',0.5],'weight':'c'}]");
    sinew_update(doll.instance, 0.4F);
    assert_near(x_of(doll, "hips"), 4 * 0.75, 1e-5);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_link_gives_its_curve, 0, SN_COUNT(links));
    tcase_add_test(tests, a_curve_of_any_length_is_searched_right);
    tcase_add_loop_test(tests, a_target_is_the_product_of_its_factors, 0, SN_COUNT(targets));
    tcase_add_test(tests, speed_takes_a_controllers_value_and_weight_its_place);
}
