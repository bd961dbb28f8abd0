/* Bézier curves in links. */
#include "support/animating.h"

static actor with_curve(const char *points) {
    return animate(text("'controllers':{'c':{'range':[-99,99]}},'rules':[{'type':'morph','values':{'smile':"
                        "{'controller':'c','interpolation':'bezier','curve':[%s]}}}]",
                        points));
}

static const struct {
    const char *points;
    float x;
    double y;
} curves[] = {
    /* Level handles at the thirds give 3t² - 2t³. */
    {"[0,0],[4,1]", 1, 0.15625},
    {"[4,1],[0,0]", 3, 0.84375},
    {"[0,2],[4,1]", -1, 2},
    {"[0,2],[4,1]", 4, 1},
    {"[0,2],[4,1]", 5, 1},
    {"[3,7]", 3, 7},
    {"[0,0],[2,1],[2,5],[4,7]", 2, 5},
    {"[0,0],[2,1],[2,5],[4,7]", 2.5F, 5.3125},
    /* Handles of no length give a straight line. */
    {"{'at':[0,0],'out':[0,0]},{'at':[4,2],'in':[0,0]}", 0.25F, 0.125},
    /* It may pass its points: t = 1/2. */
    {"{'at':[0,0],'out':[1,4]},{'at':[3,0],'in':[-1,4]}", 1.5F, 3},
    /* Handles that point backwards stand upright: x = 3t² - 2t³ at t = 1/4. */
    {"{'at':[0,0],'out':[-5,1]},{'at':[1,0],'in':[5,0]}", 0.15625F, 0.421875},
    /* Handles twice too long are halved in y too: t = 1/2. */
    {"{'at':[0,0],'out':[2,8]},{'at':[2,0],'in':[-2,0]}", 1, 1.5},
    /* Upright at its end: x = 1 - (1 - t)³ and y = t³, at t = 15/16. */
    {"{'at':[0,0],'out':[1,0]},{'at':[1,1],'in':[0,-1]}", 1 - 1.0F / 4096, 3375.0 / 4096},
    {"{'at':[0,5],'out':[0,9]},{'at':[1,1],'in':[-1,0]}", 0, 5},
};

START_TEST(a_curve_follows_its_handles) {
    const actor doll = with_curve(curves[_i].points);
    show_with(doll, "c", curves[_i].x);
    assert_near(morph_of(doll, SMILE), curves[_i].y, 1e-7);
}
END_TEST

static double between(double a, double b, double t) {
    return a + (b - a) * t;
}

static double de_casteljau(const double p[4], double t) {
    const double middle = between(p[1], p[2], t);
    return between(between(between(p[0], p[1], t), middle, t), between(middle, between(p[2], p[3], t), t), t);
}

/* Sixteenths make each x exact as a float. */
START_TEST(every_point_of_a_random_curve_is_found) {
    uint64_t seed = 5;
    for (int curve = 0; curve < 60; curve++) {
        const double out = random_next(&seed) % 17;
        const double in = random_next(&seed) % (17 - (uint32_t)out);
        const double x[4] = {-3, out - 3, 13 - in, 13};
        double y[4];
        for (int i = 0; i < 4; i++) {
            y[i] = random_next(&seed) % 33 / 8.0 - 2;
        }
        const actor doll = with_curve(text("{'at':[13,%g],'in':[%g,%g]},{'at':[-3,%g],'out':[%g,%g]}", y[3],
                                           -in, y[2] - y[3], y[0], out, y[1] - y[0]));
        for (int i = 0; i <= 32; i++) {
            show_with(doll, "c", (float)de_casteljau(x, i / 32.0));
            assert_near(morph_of(doll, SMILE), de_casteljau(y, i / 32.0), 2e-7);
        }
    }
}
END_TEST

START_TEST(handles_without_bezier_get_a_warning) {
    const load_report report =
        try_animator("{'model':'doll.gltf','controllers':{'c':{}},"
                     "'links':{'l':{'controller':'c','curve':[[0,0],{'at':[1,1],'in':[-1,0]}]}}}");
    ck_assert(report.loaded);
    ck_assert_int_eq(report.warnings, 1);
    assert_contains(report.messages, "links.l.curve[1]: handles have no effect");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_curve_follows_its_handles, 0, SN_COUNT(curves));
    tcase_add_test(tests, every_point_of_a_random_curve_is_found);
    tcase_add_test(tests, handles_without_bezier_get_a_warning);
}
