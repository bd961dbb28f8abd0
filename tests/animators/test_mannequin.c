/* The mannequin's clips, played one at a time from the committed file. */
#include <string.h>

#include "character.h"

static sinew_model *model;

static void load_model(void) {
    sinew_error error;
    model = sinew_model_load(source_path("animators/mannequin.glb"), NULL, &error);
    ck_assert_msg(model, "%s", error.message);
}

static void free_model(void) {
    sinew_model_destroy(model);
}

static character playing(const char *clip, float seconds) {
    const char *rule =
        text("{'type': 'animation', 'clip': '%s', 'loop': %s}", clip, seconds < 0 ? "true" : "false");
    character hero = load_character(
        write_text("one_clip.json", json(text("{'model': 'mannequin.glb', 'rules': [%s]}", rule))), model);
    sinew_update(hero.instance, seconds);
    return hero;
}

static character looping(const char *clip) {
    return playing(clip, -1);
}

static const struct {
    const char *clip;
    float speed, turning;
    float contact_time; /* a run's feet are each down for 6 frames of 22 */
} loops[] = {{"Idle", 0, 0, 1},
             {"Crouch_Idle", 0, 0, 1},
             {"Turn_Left", 0, 90, 1},
             {"Turn_Right", 0, -90, 1},
             {"Crouch_Turn_Left", 0, 90, 1},
             {"Crouch_Turn_Right", 0, -90, 1},
             {"Walk_Slow", 0.35F, 0, 1},
             {"Walk_Slow_Back", -0.35F, 0, 1},
             {"Crouch_Walk_Slow", 0.35F, 0, 1},
             {"Crouch_Walk_Slow_Back", -0.35F, 0, 1},
             {"Walk", 1.25F, 0, 1},
             {"Walk_Back", -1.25F, 0, 1},
             {"Crouch_Walk", 1.25F, 0, 1},
             {"Crouch_Walk_Back", -1.25F, 0, 1},
             {"Run", 4, 0, 12.0F / 22},
             {"Run_Back", -4, 0, 12.0F / 22},
             {"Crouch_Run", 4, 0, 12.0F / 22},
             {"Crouch_Run_Back", -4, 0, 12.0F / 22},
             {"Stroll", 0.8F, 0, 1},
             {"Stroll_Back", -0.8F, 0, 1},
             {"Crouch_Stroll", 0.8F, 0, 1},
             {"Crouch_Stroll_Back", -0.8F, 0, 1},
             {"Trot", 2.2F, 0, 20.0F / 26},
             {"Trot_Back", -2.2F, 0, 20.0F / 26},
             {"Crouch_Trot", 2.2F, 0, 20.0F / 26},
             {"Crouch_Trot_Back", -2.2F, 0, 20.0F / 26},
             {"Sprint", 6, 0, 8.0F / 18}};
enum { FIRST_GAIT = 2 };

START_TEST(planted_feet_do_not_slide) {
    character hero = looping(loops[_i].clip);
    footwork feet = watch_feet(hero, 3, loops[_i].speed, loops[_i].turning, 0.001F);
    bool runs = loops[_i].contact_time < 1;
    assert_at_most(text("%s: slide", loops[_i].clip), feet.slide, runs ? 0.012 : 0.004);
    assert_at_most(text("%s: sink", loops[_i].clip), feet.sink, fmax(0.002 * fabsf(loops[_i].speed), 0.003));
    assert_near(feet.contact_time, loops[_i].contact_time, 0.06);
    free_character(hero);
}
END_TEST

START_TEST(the_wrong_speed_would_be_seen) {
    character hero = looping("Walk");
    ck_assert_float_gt(watch_feet(hero, 2, 1.3F, 0, 0.001F).slide, 0.015F);
    free_character(hero);
}
END_TEST

START_TEST(loops_end_where_they_start) {
    character start = playing(loops[_i].clip, 0);
    character end = playing(loops[_i].clip, 100);
    assert_near(pose_distance(start, end), 0, 2e-4);
    free_character(start);
    free_character(end);
}
END_TEST

START_TEST(gaits_start_on_the_left_foot_and_are_on_the_right_halfway) {
    character hero = looping(loops[_i].clip);
    assert_near(bone_position(hero, "toe.L").y, 0.02, 0.001);
    ck_assert_float_gt(bone_position(hero, "toe.R").y, 0.04F);
    sinew_update(hero.instance,
                 sinew_get_clip(hero.animator, sinew_find_clip(hero.animator, loops[_i].clip))->duration / 2);
    assert_near(bone_position(hero, "toe.R").y, 0.02, 0.001);
    ck_assert_float_gt(bone_position(hero, "toe.L").y, 0.04F);
    free_character(hero);
}
END_TEST

START_TEST(a_jump_leaves_the_ground_and_lands_on_the_spot) {
    character hero = playing("Jump", 0);
    footwork feet = watch_feet(hero, 1.6F, 0, 0, 0.001F);
    assert_at_most("Jump: slide", feet.slide, 0.004);
    assert_near(feet.contact_time, 1.1 / 1.6, 0.03);
    character start = playing("Jump", 0);
    assert_near(pose_distance(hero, start), 0, 0.001);
    free_character(hero);
    free_character(start);
}
END_TEST

static const struct {
    const char *clip;
    float airborne_from, airborne_to;
} stunts[] = {{"Jump_Start", 0.26F, 1}, {"Jump_Land", 0, 0}, {"Roll", 0.2F, 0.4F}, {"Death", 0, 0}};

START_TEST(stunts_stay_on_the_floor_and_out_of_it) {
    character hero = playing(stunts[_i].clip, 0);
    float sink = 0;
    float gap = 0;
    for (int step = 0; step < 75; step++) {
        float time = (float)step * 0.02F;
        float depth = skin_extent(hero, (vec3s){{0, -1, 0}});
        sink = fmaxf(sink, depth);
        if (time < stunts[_i].airborne_from || fminf(time, 1) > stunts[_i].airborne_to) {
            gap = fmaxf(gap, -depth);
        }
        sinew_update(hero.instance, 0.02F);
    }
    assert_at_most(text("%s: sink", stunts[_i].clip), sink, 0.015);
    assert_at_most(text("%s: gap", stunts[_i].clip), gap, 0.025); /* between keys, as the support changes */
    free_character(hero);
}
END_TEST

START_TEST(the_parts_of_a_jump_join) {
    character start = playing("Jump_Start", 100);
    character loop = playing("Jump_Loop", 0);
    assert_near(pose_distance(start, loop), 0, 0.001);
    free_character(start);
    free_character(loop);
}
END_TEST

START_TEST(look_clips_sweep_from_left_to_right) {
    static const char *const clips[] = {"Look_Down", "Look_Level", "Look_Up"};
    const int row = _i / 3;
    float pitch = glm_rad(50 * (float)(row - 1));
    float yaw = glm_rad(60 * (float)(1 - _i % 3));
    character hero = playing(clips[row], 0.5F * (float)(_i % 3));
    vec3s gaze = glms_vec3_sub(bone_point(hero, "head", (vec3s){{0, 0, 1}}), bone_position(hero, "head"));
    vec3s expected = {{sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)}};
    assert_near(degrees_apart(gaze, expected), 0, 0.1);
    free_character(hero);
}
END_TEST

START_TEST(the_press_touches_the_pad) {
    character hero = playing("Press", 1);
    vec3s fingertip = bone_point(hero, "index3.R", (vec3s){{0, -0.025F, 0}});
    assert_near(glms_vec3_distance(fingertip, (vec3s){{-0.12F, 1.32F, 0.56F}}), 0, 0.001);
    free_character(hero);
}
END_TEST

START_TEST(a_blink_closes_the_eyes_and_leaves_the_bind_pose) {
    character hero = playing("Blink", 0.1F);
    for (int32_t morph = 0; morph < sinew_morph_count(model); morph++) {
        bool is_blink = strcmp(sinew_morph_name(model, morph), "blink") == 0;
        assert_near(sinew_morph_weights(hero.instance)[morph], is_blink, 0.001);
    }
    ck_assert_int_eq(sinew_morph_count(model), 4);
    const sinew_mat3x4 *palette = sinew_palette(hero.instance, 0);
    for (int32_t i = 0; i < sinew_get_skin(model, 0)->joint_count * 12; i++) {
        assert_near(palette[i / 12].m[i / 4 % 3][i % 4], i / 4 % 3 == i % 4, 1e-5);
    }
    assert_near(skin_extent(hero, (vec3s){{0, 1, 0}}), 1.8, 0.01);
    assert_near(skin_extent(hero, (vec3s){{0, -1, 0}}), 0, 0.001);
    ck_assert_float_gt(bone_position(hero, "hand.L").x, 0);
    free_character(hero);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, load_model, free_model);
    tcase_add_loop_test(tests, planted_feet_do_not_slide, 0, SN_COUNT(loops));
    tcase_add_test(tests, the_wrong_speed_would_be_seen);
    tcase_add_loop_test(tests, loops_end_where_they_start, 0, SN_COUNT(loops));
    tcase_add_loop_test(tests, gaits_start_on_the_left_foot_and_are_on_the_right_halfway, FIRST_GAIT,
                        SN_COUNT(loops));
    tcase_add_test(tests, a_jump_leaves_the_ground_and_lands_on_the_spot);
    tcase_add_loop_test(tests, stunts_stay_on_the_floor_and_out_of_it, 0, SN_COUNT(stunts));
    tcase_add_test(tests, the_parts_of_a_jump_join);
    tcase_add_loop_test(tests, look_clips_sweep_from_left_to_right, 0, 9);
    tcase_add_test(tests, the_press_touches_the_pad);
    tcase_add_test(tests, a_blink_closes_the_eyes_and_leaves_the_bind_pose);
}
