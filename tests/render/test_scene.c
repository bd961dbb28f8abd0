#include "render/fixture.h"
#include "render/png.h"
#include "render/sheet.h"

enum { SIDE = 40, POINTS = 20 };

START_TEST(the_camera_fits_any_points_tightly) {
    uint64_t seed = 3;
    const sn_canvas canvas = {.width = 300, .height = 200};
    for (int round = 0; round < 200; round++) {
        const float size = powf(10, random_between(&seed, -6, 6));
        vec3s points[POINTS] = {{{NAN, 0, 0}}};
        for (int i = 3; i < 3 * POINTS; i++) {
            points[i / 3].raw[i % 3] = size * random_between(&seed, 2, 3);
        }
        const float yaw = random_between(&seed, -180, 180);
        sn_camera camera = sn_camera_from(yaw, random_between(&seed, -90, 90));
        sn_camera_fit(&camera, points, POINTS, 1.5F, size / 100);
        double farthest = 0;
        for (int i = 1; i < POINTS; i++) {
            vec3s seen = sn_camera_space(&camera, points[i]);
            ck_assert(seen.z > camera.nearest);
            sn_spot spot = sn_project(&canvas, &camera, seen);
            farthest = fmax(farthest, fmax(fabs(spot.x / 150 - 1), fabs(spot.y / 100 - 1)));
        }
        assert_near(farthest, 0.84, 1e-3);
    }
}
END_TEST

START_TEST(a_socket_camera_has_its_z_ahead_and_its_y_up) {
    /* Turned 90° about Y and scaled; the second is mirrored too. */
    const sinew_mat3x4 frames[] = {{{{0, 0, 5, 1}, {0, 5, 0, 2}, {-5, 0, 0, 3}}},
                                   {{{0, 0, 5, 1}, {0, 5, 0, 2}, {5, 0, 0, 3}}}};
    const sn_camera camera = sn_camera_through(&frames[_i], 0.1F);
    assert_near(glms_vec3_distance(sn_camera_space(&camera, SN_VEC3(5, 4, 4)), SN_VEC3(1, 2, 4)), 0, 1e-5);
}
END_TEST

START_TEST(the_grid_and_the_ground_suit_the_character) {
    const float cases[][4] = {/* lowest, highest, spacing, ground */
                              {-0.01F, 1.8F, 0.2F, 0},
                              {0, 155, 20, 0},
                              {-1.5F, 1.5F, 0.5F, -1.5F},
                              {100, 106, 1, 100}};
    for (size_t i = 0; i < SN_COUNT(cases); i++) {
        sn_stage stage = sn_stage_for((vec3s[]){{{0, cases[i][0], 0}}, {{0, cases[i][1], 0}}}, 2, 0);
        assert_near(stage.spacing, cases[i][2], 1e-6);
        assert_near(stage.ground, cases[i][3], 0);
    }
    assert_near(sn_stage_for(NULL, 0, 0).size, 1, 0);
}
END_TEST

static const sn_texture *black_and_green(void) {
    return sn_texture_decode(arena, sn_encode_png(arena, (sn_image){1, 2, (uint8_t[]){0, 0, 0, 0, 188, 0}}));
}

START_TEST(a_texture_is_linear_filtered_and_repeats) {
    const sn_texture *texture = black_and_green();
    const float cases[][2] = {{0.25F, 0},       {0.75F, 0.503F}, {0.5F, 0.251F},
                              {-3.25F, 0.503F}, {0, 0.251F},     {-1e-9F, 0.251F}};
    for (size_t i = 0; i < SN_COUNT(cases); i++) {
        assert_near(sn_texture_color(texture, 1e30F, cases[i][0]).y, cases[i][1], 0.001);
    }
    sn_bytes file = sn_encode_png(arena, (sn_image){1, 1, (uint8_t[]){1, 2, 3}});
    for (file.size -= 17; file.size > 0; file.size--) {
        ck_assert_ptr_null(sn_texture_decode(arena, file));
    }
}
END_TEST

/* One triangle of height 1 that stands on the ground and faces +Z. */
typedef struct flag {
    vec3s positions[3], normals[3];
    sinew_mat3x4 bone;
    const float *colors, *uvs;
    const sn_texture *texture;
    bool fronts_only;
} flag;

static const flag plain_flag = {.positions = {{{-1, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}},
                                .bone = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}};

/* The colour where a point is seen from a direction, lit from 45° above +Z. */
static vec3s color_at(const flag *shown, float yaw, float pitch, vec3s point) {
    const sn_geometry geometry = {.vertex_count = 3,
                                  .triangle_count = 1,
                                  .triangles = (uint32_t[]){0, 1, 2},
                                  .surface_count = 1,
                                  .surfaces = &(sn_surface){.triangle_count = 1, .color = {1, 1, 0, 1}},
                                  .uvs = shown->uvs,
                                  .colors = shown->colors};
    const sn_figure figure = {.piece_count = 1,
                              .pieces = &(sn_figure_piece){&geometry, &shown->texture, 0, 0, 0}};
    const sn_shot shot = {.positions = shown->positions, .normals = shown->normals, .bones = &shown->bone};
    const sn_stage stage = {.size = 1, .spacing = 10, .light = sn_heading(0, 45)};
    sn_canvas canvas = sn_canvas_make(arena, SIDE + 1, SIDE + 1, 1);
    sn_drawing setting = {&canvas, sn_camera_from(yaw, pitch), &stage, &figure, &shot};
    sn_camera_centre(&setting.camera, point, 1);
    sn_draw_shadow(&setting);
    sn_draw_stage(&canvas, &setting.camera, &stage);
    sn_draw_meshes(&setting, shown->fronts_only);
    return canvas.colors[sn_sample_index(&canvas, SIDE / 2, SIDE / 2)];
}

static const vec3s on_flag = {{0, 0.5F, 0}};

START_TEST(colours_and_textures_multiply) {
    flag shown = plain_flag;
    /* Gloss is white, and the flag has no blue. */
    const vec3s base = color_at(&shown, 0, 0, on_flag);
    ck_assert(base.x > 0.5F && base.z < 0.05F);
    shown.colors = (float[]){0, 1, 1, 0, 1, 1, 1, 1, 1};
    assert_near(color_at(&shown, 0, 0, on_flag).x - base.z, 0.5 * (base.x - base.z), 1e-4);
    shown.texture = black_and_green();
    shown.uvs = (float[]){0, 1, 0, 1, 0, 0.5F};
    assert_near(color_at(&shown, 0, 0, on_flag).y - base.z, 0.503 * (base.y - base.z), 1e-3);
}
END_TEST

START_TEST(normals_are_the_meshs_own_or_else_flat) {
    flag shown = plain_flag;
    const float flat = color_at(&shown, 0, 0, on_flag).x;
    shown.normals[0] = shown.normals[1] = sn_heading(0, -40);
    shown.normals[2] = sn_heading(0, 40);
    assert_near(color_at(&shown, 0, 0, on_flag).x, flat, 1e-4);
    ck_assert(color_at(&shown, 0, 0, SN_VEC3(0, 0.9F, 0)).x > flat + 0.1F);
}
END_TEST

static bool is_flag(vec3s color) {
    return color.z < 0.05F;
}

START_TEST(a_mirrored_piece_keeps_its_front) {
    flag shown = plain_flag;
    const float front = color_at(&shown, 0, 0, on_flag).x;
    ck_assert(is_flag(color_at(&shown, 180, 0, on_flag)));
    shown.fronts_only = true;
    ck_assert(!is_flag(color_at(&shown, 180, 0, on_flag)));
    shown.bone.m[0][0] = shown.positions[1].x = -1;
    shown.positions[0].x = 1;
    assert_near(color_at(&shown, 0, 0, on_flag).x, front, 1e-5);
    ck_assert(!is_flag(color_at(&shown, 180, 0, on_flag)));
}
END_TEST

START_TEST(the_shadow_falls_away_from_the_light) {
    /* The tip's shadow is at z = -1, so at x = 0.2 the shadow ends at z = -0.8. */
    const float lit = color_at(&plain_flag, 0, 90, SN_VEC3(0.2F, 0, 0.5F)).x;
    assert_near(color_at(&plain_flag, 0, 90, SN_VEC3(0.2F, 0, -0.85F)).x, lit, 1e-6);
    ck_assert(color_at(&plain_flag, 0, 90, SN_VEC3(0.2F, 0, -0.75F)).x < 0.7F * lit);
}
END_TEST

START_TEST(what_sinks_into_the_ground_is_faint) {
    flag shown = plain_flag;
    shown.positions[0].y = shown.positions[1].y = -1;
    ck_assert(is_flag(color_at(&shown, 0, 30, SN_VEC3(0, 0.1F, 0))));
    const vec3s sunk = color_at(&shown, 0, 30, SN_VEC3(0, -0.1F, 0));
    ck_assert(!is_flag(sunk) && sunk.x > sunk.z + 0.2F);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, begin_load, end_load);
    tcase_add_test(tests, the_camera_fits_any_points_tightly);
    tcase_add_loop_test(tests, a_socket_camera_has_its_z_ahead_and_its_y_up, 0, 2);
    tcase_add_test(tests, the_grid_and_the_ground_suit_the_character);
    tcase_add_test(tests, a_texture_is_linear_filtered_and_repeats);
    tcase_add_test(tests, colours_and_textures_multiply);
    tcase_add_test(tests, normals_are_the_meshs_own_or_else_flat);
    tcase_add_test(tests, a_mirrored_piece_keeps_its_front);
    tcase_add_test(tests, the_shadow_falls_away_from_the_light);
    tcase_add_test(tests, what_sinks_into_the_ground_is_faint);
}
