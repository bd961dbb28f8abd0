/* The files of version 1 mean what they always did. */
#include <string.h>

#include "packs/packing.h"

static sinew_animator *load_kept(const char *name) {
    return load_file(source_path(text("tests/data/version_1/%s", name)),
                     &(sinew_load_options){.appearance = true});
}

static const char *const dolls[] = {"doll.json", "doll.sinew"};

enum { STEPS = 4, MORPH = 28, SMILE, WALK };

static sinew_instance *showing(const sinew_animator *animator, int rule, float t) {
    sinew_instance *instance = sinew_instance_create(animator, NULL);
    const sinew_clip slide = sinew_find_clip(animator, "Slide");
    ck_assert(sinew_set(instance, sinew_find_controller(animator, "show"), (float)rule) &&
              sinew_set(instance, sinew_find_controller(animator, "t"), t) &&
              sinew_play(instance, 0, slide, NULL) &&
              sinew_store_frame(instance, sinew_find_snapshot(animator, "kept"), slide, t));
    sinew_update(instance, 0.375F);
    return instance;
}

/* One for each rule, in their order. */
static const struct {
    const char *bone;
    float t, x, y, z;
} places[] = {
    {"head", 0, 0, 3, 0},                            /* at rest */
    {"head", 0.25F, 2.5F, 3, 0},                     /* a quarter of 10 */
    {"thigh.L", 0.5F, 0.70711F, 1, -0.70711F},       /* 45 degrees */
    {"head", 0.625F, 2, 3, 0},                       /* halfway from 1 to 3 */
    {"head", 0.6F, 10, 4, 0},                        /* the second step */
    {"head", 0.25F, 1.25F, 3, 0},                    /* 8 (3t^2 - 2t^3) */
    {"thigh.L", 0, 0, 1, -2},                        /* 90 degrees, and twice as large */
    {"thigh.L", 10.25F / 80, 0.53730F, 1, 0.84339F}, /* 10.25 times 170 degrees */
    {"head", 0.25F, 7.5F, 3, 0},                     /* halfway from 5 to 10 */
    {"head", 0.5F, -2, 3, 0},                        /* a library */
    {"head", 0.75F, -3, 3, 0},                       /* retargeted to its own skeleton */
    {"head", 0.2F, -3, 3, 0},                        /* 2 - 5 */
    {"head", 0.75F, 3, 3, 0},                        /* the end of the second clip */
    {"thigh.R", 0, -3, 1, 0},                        /* 1 + 2, mirrored */
    {"head", 0.5F, 3, 3, 0},                         /* -2 + 5 */
    {"head", 0, 6.25F, 3, 0},                        /* (10 + 3 * 5) / 4 */
    {"head", 0.2F, 6, 3, 0},                         /* a fifth from 5 to 10 */
    {"head", 1, 5, 3, 0},                            /* the second state */
    {"head", 0, 3.75F, 3, 0},                        /* played for 0.375 s */
    {"head", 0.7F, 7, 3, 0},                         /* stored */
    {"head", 0.5F, -1, 2, 0},                        /* 90 degrees about Z */
    {"foot.L", 0, 1, 0.5F, 0.5F},                    /* on its goal */
    {"head", 0, 1, 2, 0},                            /* towards its goal */
    {"head", 0, 0, 3, 1},                            /* moved */
    {"head", 0, 2, 3, 0},                            /* moved as the thigh is */
    {"head", 0, 0, 2.5F, 0},                         /* held 0.5 below rest */
    {"foot.L", 0, 1, -0.25F, 0},                     /* on the ground */
    {"head", 0, 0, 3, 0},                            /* a spring with no force on it */
};

/* What `precision` allows a model of this size. */
#define NEAR 0.002

START_TEST(each_rule_places_its_bone) {
    sinew_animator *animator = load_kept(dolls[_i]);
    for (int rule = 0; rule < (int)SN_COUNT(places); rule++) {
        sinew_instance *instance = showing(animator, rule, places[rule].t);
        const sinew_bone bone = sinew_find_bone(sinew_animator_model(animator), places[rule].bone);
        const float(*m)[4] = sinew_model_pose(instance)[bone].m;
        ck_assert_msg(fabsf(m[0][3] - places[rule].x) + fabsf(m[1][3] - places[rule].y) +
                              fabsf(m[2][3] - places[rule].z) <
                          NEAR,
                      "rule %d gives %g %g %g", rule, m[0][3], m[1][3], m[2][3]);
        sinew_instance_destroy(instance);
    }
    sinew_animator_destroy(animator);
}
END_TEST

static void check_vertices(const sinew_animator *animator, int rule, float t, const float expected[9]) {
    sinew_instance *instance = showing(animator, rule, t);
    float positions[9];
    ck_assert(sinew_skin_mesh(instance, 0, positions, NULL));
    for (int i = 0; i < 9; i++) {
        assert_near(positions[i], expected[i], 2 * NEAR);
    }
    sinew_instance_destroy(instance);
}

/* The second vertex follows the hips and the head alike. Blinking moves the first by 4, and rests at 0.25. */
START_TEST(its_mesh_is_morphed_and_skinned) {
    sinew_animator *animator = load_kept(dolls[_i]);
    check_vertices(animator, STEPS, 0.6F, (const float[]){0, 1, 1, 6, 1.5F, 0, 10, 4, 0});
    check_vertices(animator, MORPH, 0.3F, (const float[]){0, 1, 1, 1, 1, 0, 0, 3, 0.3F});
    check_vertices(animator, SMILE, 0.8F, (const float[]){0, 1, 2, 1, 1, 0, 0, 3, 0.8F});
    const sinew_surface *surface = sinew_get_surface(sinew_animator_model(animator), 0, 0);
    ck_assert(surface->color[1] == 0.5F && surface->image_size > 4 &&
              memcmp(surface->image, "\x89PNG", 4) == 0);
    sinew_animator_destroy(animator);
}
END_TEST

START_TEST(its_walk_travels_and_steps) {
    sinew_animator *animator = load_kept(dolls[_i]);
    sinew_instance *instance = showing(animator, WALK, 0);
    ck_assert_int_eq(sinew_event_count(instance), 0);
    sinew_update(instance, 0.25F);
    assert_near(sinew_root_motion(instance).move[2], 0.5, NEAR);
    sinew_event event;
    ck_assert(sinew_event_count(instance) == 1 && sinew_get_event(instance, 0, &event));
    ck_assert_str_eq(event.name, "step");
    ck_assert_str_eq(event.clip_name, "#10");
    sinew_instance_destroy(instance);
    sinew_animator_destroy(animator);
}
END_TEST

START_TEST(the_packs_agree_with_their_sources) {
    sinew_animator *animators[] = {load_kept("doll.json"), load_kept("doll.sinew"), load_kept("figure.json"),
                                   load_kept("figure.sinew")};
    assert_same_models(sinew_animator_model(animators[0]), sinew_animator_model(animators[1]));
    ck_assert_int_eq(sinew_find_clip(animators[0], "Unused"), 0);
    ck_assert_int_eq(sinew_find_clip(animators[1], "Unused"), SINEW_NONE);
    assert_same_animators(animators[2], animators[3], 40);
    for (size_t i = 0; i < SN_COUNT(animators); i++) {
        sinew_animator_destroy(animators[i]);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_rule_places_its_bone, 0, 2);
    tcase_add_loop_test(tests, its_mesh_is_morphed_and_skinned, 0, 2);
    tcase_add_loop_test(tests, its_walk_travels_and_steps, 0, 2);
    tcase_add_test(tests, the_packs_agree_with_their_sources);
}
