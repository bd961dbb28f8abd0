/* The triangles of a blend space, and the weights that they give. */
#include <float.h>

#include "animator/delaunay.h"
#include "animator/triangles.h"
#include "math/predicates.h"
#include "support/harness.h"

enum { MOST_POINTS = 4096 };

static sn_load load;
static float points[MOST_POINTS][2];
static uint32_t count;
static const sn_triangles *triangles;

static void begin(void) {
    sn_load_begin(&load, NULL, NULL, NULL);
    count = 0;
}

static void end(void) {
    sn_load_end(&load);
}

static void add_point(double x, double y) {
    for (uint32_t i = 0; i < count; i++) {
        if (points[i][0] == (float)x && points[i][1] == (float)y) {
            return;
        }
    }
    points[count][0] = (float)x;
    points[count++][1] = (float)y;
}

static void triangulate(void) {
    triangles = sn_triangulate((const float(*)[2])points, count, &load.scratch, &load.scratch);
}

/* Check's own assertions are slow even when they hold. */
#define REQUIRE(condition) ((condition) ? (void)0 : ck_abort_msg("%s", #condition))

static sn_corners corners_at(float x, float y) {
    const sn_corners corners = sn_corners_at(triangles, x, y);
    for (int i = 0; i < 3; i++) {
        REQUIRE(corners.points[i] < count && corners.weights[i] >= 0 && corners.weights[i] <= 1);
    }
    REQUIRE(fabsf(corners.weights[0] + corners.weights[1] + corners.weights[2] - 1) < 3e-7);
    return corners;
}

static double weight_of(sn_corners corners, uint32_t point) {
    double weight = 0;
    for (int i = 0; i < 3; i++) {
        weight += corners.points[i] == point ? corners.weights[i] : 0;
    }
    return weight;
}

static double mean_of(sn_corners corners, int axis) {
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        sum += (double)corners.weights[i] * points[corners.points[i]][axis];
    }
    return sum;
}

/* ---- Seeded sets of points, within about 1 of the origin on each axis but for their scale */

enum { SCATTERED, GRID, GAPPED_GRID, TURNED_GRID, RINGS, DIAMOND, SLANTED_LINE, TWO_ROWS, SHAPES };

static void add_shape(int shape, uint64_t *seed, double x_scale, double y_scale) {
    const int side = 2 + (int)(random_next(seed) % 5);
    const double angle = random_between(seed, 0, 7);
    for (int i = 0; i < side * side; i++) {
        const int row = i / side;
        const double u = (double)(i % side) / (side - 1);
        const double v = (double)row / (side - 1);
        const double turn = 2 * acos(-1) * (i % side) / side;
        const double x = random_between(seed, -1, 1);
        const double y = random_between(seed, -1, 1);
        const double at[SHAPES][2] = {
            [SCATTERED] = {x, y},
            [GRID] = {u, v},
            [GAPPED_GRID] = {floor(x * 4) / 4, floor(y * 4) / 4},
            [TURNED_GRID] = {u * cos(angle) - v * sin(angle), u * sin(angle) + v * cos(angle)},
            [RINGS] = {round(v * cos(turn) * 1000) / 1000, round(v * sin(turn) * 1000) / 1000},
            [DIAMOND] = {u - v, u + v - 1},
            [SLANTED_LINE] = {0.1 + i * 0.03 * cos(angle), 0.3 + i * 0.03 * sin(angle)},
            [TWO_ROWS] = {x, i % 2}};
        add_point(at[shape][0] * x_scale, at[shape][1] * y_scale);
    }
}

static const double scales[][2] = {{1, 1}, {6, 180}, {180, 6}, {1e-3, 1}, {1e30, 1e30}, {1e-30, 1e-30}};

static const double *use_shape(int shape, int round, uint64_t *seed) {
    const double *scale = scales[(size_t)round % SN_COUNT(scales)];
    count = 0;
    add_shape(shape, seed, scale[0], scale[1]);
    triangulate();
    return scale;
}

START_TEST(circumcircles_are_empty_and_the_hull_is_filled) {
    uint64_t seed = 1;
    for (int round = 0; round < 24; round++) {
        use_shape(_i, round, &seed);
        const sn_triangle_list list = sn_delaunay((const float(*)[2])points, count, &load.scratch);
        uint32_t open_sides = 0;
        for (const sn_triangle *t = list.items; t < list.items + list.count; t++) {
            const float *corners[] = {points[t->points[0]], points[t->points[1]], points[t->points[2]]};
            REQUIRE(sn_orientation(corners[0], corners[1], corners[2]) > 0);
            for (uint32_t i = 0; i < 3 * count; i++) {
                const bool is_open = t->neighbours[i % 3] == SN_NO_TRIANGLE;
                open_sides += i < 3 && is_open;
                REQUIRE(i % 3 > 0 || sn_circle_side(corners[0], corners[1], corners[2], points[i / 3]) <= 0);
                REQUIRE(!is_open ||
                        sn_orientation(corners[(i + 1) % 3], corners[(i + 2) % 3], points[i / 3]) >= 0);
            }
        }
        /* Euler's formula, which holds only if every point is used. */
        REQUIRE(list.count == 0 || list.count == 2 * count - 2 - open_sides);
    }
}
END_TEST

START_TEST(a_point_has_all_the_weight_at_its_place) {
    uint64_t seed = 2;
    for (int round = 0; round < 60; round++) {
        use_shape(_i, round, &seed);
        for (uint32_t i = 0; i < count; i++) {
            const sn_corners corners = corners_at(points[i][0], points[i][1]);
            for (int corner = 0; corner < 3; corner++) {
                REQUIRE(corners.points[corner] == i || corners.weights[corner] == 0);
            }
            REQUIRE(weight_of(corners, i) == 1);
        }
    }
}
END_TEST

/* The nearest place of a convex hull is the one that has no point beyond it, as seen from the position. */
START_TEST(the_weights_give_the_position_or_the_nearest_place_to_it) {
    uint64_t seed = 3;
    for (int round = 0; round < 30; round++) {
        const double *scale = use_shape(_i, round, &seed);
        const double size = fmax(scale[0], scale[1]);
        for (int i = 0; i < 200; i++) {
            const float x = (float)(random_between(&seed, -1.5F, 1.5F) * scale[0]);
            const float y = (float)(random_between(&seed, -1.5F, 1.5F) * scale[1]);
            const sn_corners corners = corners_at(x, y);
            const double mean[] = {mean_of(corners, 0), mean_of(corners, 1)};
            for (uint32_t point = 0; point < count; point++) {
                const double beyond = (x - mean[0]) * (points[point][0] - mean[0]) +
                                      (y - mean[1]) * (points[point][1] - mean[1]);
                REQUIRE(beyond < 1e-5 * size * size);
            }
        }
    }
}
END_TEST

static double change_between(sn_corners a, sn_corners b) {
    double most = 0;
    for (int i = 0; i < 3; i++) {
        most = fmax(most, fabs(weight_of(a, a.points[i]) - weight_of(b, a.points[i])));
        most = fmax(most, fabs(weight_of(a, b.points[i]) - weight_of(b, b.points[i])));
    }
    return most;
}

/* Halving a way towards the larger change closes in on any jump. */
START_TEST(the_weights_never_jump) {
    uint64_t seed = 4;
    for (int round = 0; round < 24; round++) {
        const double *scale = use_shape(_i, round, &seed);
        for (int way = 0; way < 40; way++) {
            float ends[2][2];
            for (int i = 0; i < 4; i++) {
                ends[i / 2][i % 2] = (float)(random_between(&seed, -1.5F, 1.5F) * scale[i % 2]);
            }
            sn_corners at[] = {corners_at(ends[0][0], ends[0][1]), corners_at(ends[1][0], ends[1][1])};
            for (int halving = 0; halving < 26; halving++) {
                const float x = (ends[0][0] + ends[1][0]) / 2;
                const float y = (ends[0][1] + ends[1][1]) / 2;
                const sn_corners middle = corners_at(x, y);
                const int moved = change_between(at[0], middle) > change_between(middle, at[1]);
                ends[moved][0] = x;
                ends[moved][1] = y;
                at[moved] = middle;
            }
            REQUIRE(change_between(at[0], at[1]) < 0.01);
        }
    }
}
END_TEST

START_TEST(any_position_gives_sound_weights) {
    static const float odd[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, FLT_MIN, 1e-44F, -0.0F, 0.5F};
    uint64_t seed = 5;
    for (int round = 0; round < 12; round++) {
        use_shape(_i, round, &seed);
        for (size_t i = 0; i < SN_COUNT(odd) * SN_COUNT(odd); i++) {
            corners_at(odd[i / SN_COUNT(odd)], odd[i % SN_COUNT(odd)]);
        }
    }
}
END_TEST

START_TEST(points_of_any_sizes_give_sound_weights) {
    uint64_t seed = 6;
    for (int round = 0; round < 300; round++) {
        double at[24];
        for (size_t i = 0; i < SN_COUNT(at); i++) {
            const int exponent = (int)(random_next(&seed) % 5) * 65 - 140;
            at[i] = ldexp((double)(random_next(&seed) % 5) - 2, exponent);
        }
        count = 0;
        for (int i = 0; i <= round % 12; i++) {
            add_point(at[2 * i], at[2 * i + 1]);
        }
        triangulate();
        for (size_t i = 0; i + 1 < SN_COUNT(at); i++) {
            corners_at((float)at[i], (float)at[i + 1]);
        }
    }
}
END_TEST

/* ---- Cases */

START_TEST(one_point_has_all_the_weight_everywhere) {
    add_point(3, 4);
    triangulate();
    assert_near(weight_of(corners_at(-7, 100), 0), 1, 0);
}
END_TEST

START_TEST(a_line_blends_neighbours_in_any_order_of_listing) {
    static const double directions[][2] = {{1, 0}, {0, 1}, {0.1, 0.3}, {-0.7, 0.1}};
    const double *d = directions[_i];
    static const double places[] = {6, 0, 1.5, 4};
    for (size_t i = 0; i < SN_COUNT(places); i++) {
        add_point(places[i] * d[0], places[i] * d[1]);
    }
    triangulate();
    for (int aside = -1; aside <= 1; aside++) {
        const sn_corners corners =
            corners_at((float)(2 * d[0] + aside * d[1]), (float)(2 * d[1] - aside * d[0]));
        assert_near(weight_of(corners, 2), 0.8, 1e-6);
        assert_near(weight_of(corners, 3), 0.2, 1e-6);
    }
    assert_near(weight_of(corners_at((float)(9 * d[0]), (float)(9 * d[1])), 0), 1, 0);
    assert_near(weight_of(corners_at((float)-d[0], (float)-d[1]), 1), 1, 0);
}
END_TEST

static void add_grid(int side) {
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            points[count][0] = (float)column * 3;
            points[count++][1] = (float)row * 180 - 180;
        }
    }
    triangulate();
}

START_TEST(only_the_ends_of_an_edge_count_on_it) {
    add_grid(3);
    const sn_corners corners = corners_at(0.3F, 0);
    assert_near(weight_of(corners, 4), 0.1, 1e-7);
    for (uint32_t i = 0; i < count; i++) {
        ck_assert(i == 3 || i == 4 || weight_of(corners, i) == 0);
    }
    assert_near(weight_of(corners_at(1.5F, 1e30F), 6), 0.5, 0);
}
END_TEST

START_TEST(the_diagonals_of_a_grid_meet_at_its_centre) {
    add_grid(3);
    for (int i = 0; i < 4; i++) {
        assert_near(weight_of(corners_at(i % 2 ? 1.5F : 4.5F, i >= 2 ? 90 : -90), 4), 0.5, 0);
    }
}
END_TEST

START_TEST(a_point_on_a_slanted_edge_shows_from_outside) {
    for (int i = 1; i < 100; i++) {
        count = 0;
        add_point(i / 100.0, 1 - i / 100.0);
        add_point(0, 0);
        add_point(1, 0);
        add_point(0, 1);
        triangulate();
        assert_near(weight_of(corners_at(points[0][0] + 1, points[0][1] + 1), 0), 1, 1e-3);
    }
}
END_TEST

START_TEST(points_that_are_meant_to_be_on_a_line_count_as_one) {
    static const double middles[][4] = {{1, 0.333, 3, 1}, {1, 1e-16, 3, 0}, {1e-7, 1, 0, 3}};
    add_point(middles[_i][0], middles[_i][1]);
    add_point(0, 0);
    add_point(middles[_i][2], middles[_i][3]);
    triangulate();
    for (int aside = -1; aside <= 1; aside++) {
        const float step = 0.01F * (float)aside;
        assert_near(
            weight_of(corners_at(points[0][0] - points[2][1] * step, points[0][1] + points[2][0] * step), 0),
            1, 1e-5);
    }
}
END_TEST

START_TEST(the_centre_of_half_a_circle_shows_from_behind) {
    add_point(0, 0);
    for (int i = 0; i <= 4; i++) {
        add_point(cos(i * acos(-1) / 4), -sin(i * acos(-1) / 4) * (i == 4 ? -1 : 1));
    }
    triangulate();
    assert_near(weight_of(corners_at(0, 0.5F), 0), 1, 1e-6);
}
END_TEST

/* Too crooked for a line, and thin enough for slivers on both sides. */
START_TEST(a_crooked_line_still_finds_its_points) {
    uint64_t seed = 8;
    for (int round = 0; round < 300; round++) {
        count = 0;
        add_point(0.5, 0.6 + 3e-7);
        for (int i = 0; i < 12; i++) {
            add_point(i * 0.1, 0.1 + i * 0.1 + random_between(&seed, -1e-6F, 1e-6F));
        }
        triangulate();
        for (uint32_t i = 0; i < count; i++) {
            REQUIRE(weight_of(corners_at(points[i][0], points[i][1]), i) == 1);
        }
    }
}
END_TEST

START_TEST(thousands_of_points_are_all_found) {
    add_grid(64);
    for (uint32_t i = 0; i < count; i++) {
        REQUIRE(weight_of(corners_at(points[i][0], points[i][1]), i) == 1);
    }
}
END_TEST

/* Most cells lie outside such a rim, and find their faces without a walk. */
START_TEST(thousands_of_points_on_a_curve_are_all_found) {
    enum { POINTS = 2048 };
    count = 0;
    for (int i = 0; i < POINTS; i++) {
        add_point(i, (double)i * i);
    }
    triangulate();
    for (uint32_t i = 0; i < count; i++) {
        REQUIRE(weight_of(corners_at(points[i][0], points[i][1]), i) == 1);
    }
}
END_TEST

/* Whole numbers this small have exact determinants in 64 bits, and a shift or a scale changes no sign. */
START_TEST(the_predicates_are_exact) {
    uint64_t seed = 7;
    for (int round = 0; round < 5000; round++) {
        int64_t whole[4][2];
        float at[4][2];
        for (int i = 0; i < 8; i++) {
            int64_t *coordinate = &whole[i / 2][i % 2];
            *coordinate = (int64_t)(random_next(&seed) % 4) * 4099 + (random_next(&seed) % 8 == 0);
            at[i / 2][i % 2] = ldexpf((float)(*coordinate + 7654321), round % 200 - 100);
        }
        int64_t area = 0;
        int64_t circle = 0;
        for (int i = 0; i < 3; i++) {
            const int64_t *d = whole[3];
            const int64_t *b = whole[(i + 1) % 3];
            const int64_t *c = whole[(i + 2) % 3];
            const int64_t part = (b[0] - d[0]) * (c[1] - d[1]) - (b[1] - d[1]) * (c[0] - d[0]);
            area += part;
            circle += part * ((whole[i][0] - d[0]) * (whole[i][0] - d[0]) +
                              (whole[i][1] - d[1]) * (whole[i][1] - d[1]));
        }
        REQUIRE(sn_orientation(at[0], at[1], at[2]) == (area > 0) - (area < 0));
        REQUIRE(sn_circle_side(at[0], at[1], at[2], at[3]) == (circle > 0) - (circle < 0));
    }
    const float far[][2] = {{-1e30F, -1e30F}, {1e30F, 1e30F}};
    ck_assert_int_eq(sn_orientation(far[0], far[1], (const float[]){0, 1e-30F}), 1);
    ck_assert_int_eq(sn_circle_side((const float[]){1e30F, 0}, (const float[]){0, 1e30F},
                                    (const float[]){-1e30F, 0}, (const float[]){1e-30F, -1e30F}),
                     -1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, begin, end);
    tcase_add_loop_test(tests, circumcircles_are_empty_and_the_hull_is_filled, 0, SHAPES);
    tcase_add_loop_test(tests, a_point_has_all_the_weight_at_its_place, 0, SHAPES);
    tcase_add_loop_test(tests, the_weights_give_the_position_or_the_nearest_place_to_it, 0, SHAPES);
    tcase_add_loop_test(tests, the_weights_never_jump, 0, SHAPES);
    tcase_add_loop_test(tests, any_position_gives_sound_weights, 0, SHAPES);
    tcase_add_test(tests, points_of_any_sizes_give_sound_weights);
    tcase_add_test(tests, one_point_has_all_the_weight_everywhere);
    tcase_add_loop_test(tests, a_line_blends_neighbours_in_any_order_of_listing, 0, 4);
    tcase_add_test(tests, only_the_ends_of_an_edge_count_on_it);
    tcase_add_test(tests, the_diagonals_of_a_grid_meet_at_its_centre);
    tcase_add_test(tests, a_point_on_a_slanted_edge_shows_from_outside);
    tcase_add_loop_test(tests, points_that_are_meant_to_be_on_a_line_count_as_one, 0, 3);
    tcase_add_test(tests, the_centre_of_half_a_circle_shows_from_behind);
    tcase_add_test(tests, a_crooked_line_still_finds_its_points);
    tcase_add_test(tests, thousands_of_points_are_all_found);
    tcase_add_test(tests, thousands_of_points_on_a_curve_are_all_found);
    tcase_add_test(tests, the_predicates_are_exact);
}
