#include "render/canvas.h"
#include "render/fixture.h"
#include "render/text.h"

enum { SIDE = 40 };

/* With a view of 90°, a point at depth 1 lands 20 pixels from the middle for each unit. */
static const sn_camera camera = {
    .right = {{1, 0, 0}}, .up = {{0, 1, 0}}, .forward = {{0, 0, 1}}, .spread = 1, .nearest = 0.1F};

static vec3s shares_as_color(const void *context, vec3s shares) {
    (void)context;
    return shares;
}

static vec3s plain(const void *color, vec3s shares) {
    (void)shares;
    return *(const vec3s *)color;
}

static int covered(const sn_canvas *canvas) {
    int count = 0;
    for (size_t i = 0; i < sn_sample_index(canvas, 0, canvas->height * canvas->samples); i++) {
        count += canvas->nearness[i] > 0 || canvas->colors[i].x > 0;
    }
    return count;
}

static vec3s random_point(uint64_t *seed, float low, float high) {
    vec3s point;
    for (int i = 0; i < 3; i++) {
        point.raw[i] = random_between(seed, low, high);
    }
    return point;
}

START_TEST(a_triangle_covers_its_area_from_either_side) {
    const vec3s corners[] = {{{-1, -1, 2}}, {{1, -1, 2}}, {{-1, 0.5F, 2}}, {{1, -1, 2}}, {{-1, -1, 2}}};
    sn_canvas canvas = sn_canvas_make(arena, SIDE, SIDE, 3);
    sn_draw_triangle(&canvas, &camera, corners + 2 * _i, NULL, NULL);
    assert_near(covered(&canvas) / 9.0, 20 * 15 / 2.0, 1);
    assert_near(canvas.nearness[sn_sample_index(&canvas, 3 * 12, 3 * 28)], 0.5, 1e-6);
    assert_near(canvas.nearness[sn_sample_index(&canvas, 3 * 28, 3 * 12)], 0, 0);
}
END_TEST

START_TEST(triangles_that_share_edges_leave_no_gap) {
    uint64_t seed = 1;
    sn_canvas canvas = sn_canvas_make(arena, SIDE, SIDE, 1);
    const vec3s rim[] = {{{-2, -2, 1}}, {{2, -2, 1}}, {{2, 2, 1}}, {{-2, 2, 1}}};
    for (int round = 0; round < 100; round++) {
        /* The first hub puts sample centres exactly on the edges. */
        vec3s hub =
            round == 0 ? SN_VEC3(0, 0, 1) : glms_vec3_add(random_point(&seed, -0.5F, 0.5F), SN_VEC3(0, 0, 1));
        sn_clear_depth(&canvas);
        for (int i = 0; i < 4; i++) {
            sn_draw_triangle(&canvas, &camera, (vec3s[]){hub, rim[i], rim[(i + 1) % 4]}, NULL, NULL);
        }
        ck_assert_int_eq(covered(&canvas), SIDE * SIDE);
    }
}
END_TEST

/* Many of the triangles reach behind the camera. */
START_TEST(a_samples_shares_give_the_point_on_its_ray) {
    uint64_t seed = 2;
    sn_canvas canvas = sn_canvas_make(arena, SIDE, SIDE, 1);
    float worst = 0;
    float nearest = INFINITY;
    for (int round = 0; round < 300; round++) {
        const vec3s corners[] = {random_point(&seed, -2, 2), random_point(&seed, -2, 2),
                                 random_point(&seed, -2, 2)};
        sn_clear_depth(&canvas);
        sn_draw_triangle(&canvas, &camera, corners, shares_as_color, NULL);
        for (int i = 0; i < SIDE * SIDE; i++) {
            if (canvas.nearness[i] > 0) {
                const int row = i / SIDE;
                vec3s off = sn_ray(&canvas, &camera, (sn_spot){i % SIDE + 0.5, row + 0.5});
                off = glms_vec3_divs(off, -canvas.nearness[i]);
                for (int corner = 0; corner < 3; corner++) {
                    off = sn_moved(off, corners[corner], canvas.colors[i].raw[corner]);
                }
                worst = fmaxf(worst, glms_vec3_norm(off));
                nearest = fminf(nearest, 1 / canvas.nearness[i]);
            }
        }
    }
    assert_near(worst, 0, 1e-5);
    assert_near(nearest, 0.1005, 0.00051);
}
END_TEST

START_TEST(a_floor_that_passes_under_the_camera_fills_the_lower_half) {
    sn_canvas canvas = sn_canvas_make(arena, SIDE, SIDE, 1);
    sn_draw_triangle(&canvas, &camera, (vec3s[]){{{0, -1, -100}}, {{-999, -1, 200}}, {{999, -1, 200}}}, NULL,
                     NULL);
    ck_assert_int_eq(covered(&canvas), SIDE * SIDE / 2);
}
END_TEST

START_TEST(the_nearer_triangle_wins_in_either_order) {
    sn_canvas canvas = sn_canvas_make(arena, SIDE, SIDE, 1);
    for (int i = 0; i < 2; i++) {
        const float depth = (float)(i == _i ? 2 : 3);
        sn_draw_triangle(&canvas, &camera, (vec3s[]){{{-1, -1, depth}}, {{1, -1, depth}}, {{0, 1, depth}}},
                         plain, &SN_VEC3(depth, 0, 0));
    }
    assert_near(canvas.colors[sn_sample_index(&canvas, 20, 20)].x, 2, 0);
}
END_TEST

START_TEST(broken_triangles_draw_nothing) {
    sn_canvas canvas = sn_canvas_make(arena, SIDE, SIDE, 1);
    const vec3s thirds[] = {
        {{NAN, 0, 1}}, {{INFINITY, 1, 1}}, {{0, 1, NAN}}, {{2, 0, 1}}, {{0, 1, INFINITY}}};
    for (size_t i = 0; i < SN_COUNT(thirds); i++) {
        sn_draw_triangle(&canvas, &camera, (vec3s[]){{{0, 0, 1}}, {{1, 0, 1}}, thirds[i]}, NULL, NULL);
    }
    sn_draw_stroke(&canvas, (sn_spot){NAN, 0}, (sn_spot){1e300, INFINITY}, 2, glms_vec3_one());
    ck_assert_int_eq(covered(&canvas), 0);
}
END_TEST

START_TEST(samples_are_averaged_in_linear_light) {
    sn_canvas canvas = sn_canvas_make(arena, 2, 1, 2);
    sn_draw_box(&canvas, (sn_spot){0.5, -9}, (sn_spot){9, 9}, SN_VEC3(1, 7, -1));
    uint8_t bytes[9] = {0};
    sn_resolve_canvas(&canvas, &(sn_image){3, 1, bytes}, 1, 0);
    ck_assert_mem_eq(bytes, ((uint8_t[]){0, 0, 0, 188, 255, 0, 255, 255, 0}), 9);
}
END_TEST

START_TEST(a_stroke_is_a_rectangle_with_round_ends) {
    sn_canvas canvas = sn_canvas_make(arena, SIDE, SIDE, 3);
    sn_draw_stroke(&canvas, (sn_spot){10, 10}, (sn_spot){22, 26}, 3, glms_vec3_one());
    assert_near(covered(&canvas) / 9.0, 20 * 6 + GLM_PI * 9, 2);
}
END_TEST

START_TEST(any_byte_can_be_a_label) {
    assert_near(sn_text_width("\xE9\xAA\xA8\t\x7F"), 3 * sn_text_width("?"), 1e-9);
    for (int code = '!'; code < 0x80; code++) {
        sn_canvas canvas = sn_canvas_make(arena, SIDE, SIDE, 1);
        sn_draw_text(&canvas, (sn_spot){5, 5}, (char[]){(char)code, (char)(code + 0x80), 0}, glms_vec3_one());
        ck_assert_int_gt(covered(&canvas), 0);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, begin_load, end_load);
    tcase_add_loop_test(tests, a_triangle_covers_its_area_from_either_side, 0, 2);
    tcase_add_test(tests, triangles_that_share_edges_leave_no_gap);
    tcase_add_test(tests, a_samples_shares_give_the_point_on_its_ray);
    tcase_add_test(tests, a_floor_that_passes_under_the_camera_fills_the_lower_half);
    tcase_add_loop_test(tests, the_nearer_triangle_wins_in_either_order, 0, 2);
    tcase_add_test(tests, broken_triangles_draw_nothing);
    tcase_add_test(tests, samples_are_averaged_in_linear_light);
    tcase_add_test(tests, a_stroke_is_a_rectangle_with_round_ends);
    tcase_add_test(tests, any_byte_can_be_a_label);
}
