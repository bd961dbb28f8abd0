/* animators/flashlight.json on the mannequin. */
#include <string.h>

#include "checks.h"

static character hero;

static void load_hero(void) {
    hero = load_character(source_path("animators/flashlight.json"), NULL);
}

static void free_hero(void) {
    free_character(hero);
}

START_TEST(camera_and_flashlight_follow_the_look) {
    check_aim(hero);
}
END_TEST

typedef struct share {
    const char *clip;
    float weight;
} share;

/* Worked out from the points. At 0.075 m/s half is standing, and the rest is the gaits at 0.15: 5 to 2. */
static const struct {
    float speed, stance, turning;
    share shares[3];
} mixtures[] = {
    {0, 0, 0, {{"Idle", 1}}},
    {0.21F, 0, 0, {{"Walk_Slow", 0.8F}, {"Walk_Slow_Back", 0.2F}}},
    {0.575F, 0, 0, {{"Walk_Slow", 0.5F}, {"Stroll", 0.5F}}},
    {-1.16F, 0, 0, {{"Stroll_Back", 0.2F}, {"Walk_Back", 0.8F}}},
    {1.25F, 0, 0, {{"Walk", 1}}},
    {1.25F, 0, 120, {{"Walk", 1}}},
    {1.44F, 0, 0, {{"Walk", 0.8F}, {"Trot", 0.2F}}},
    {4, 0, 0, {{"Run", 1}}},
    {-1.25F, 0, 0, {{"Walk_Back", 1}}},
    {-3.1F, 0, 0, {{"Trot_Back", 0.5F}, {"Run_Back", 0.5F}}},
    {0, 0, 180, {{"Turn_Left", 1}}},
    {0, 0, -22.5F, {{"Idle", 0.5F}, {"Turn_Right", 0.5F}}},
    {0, 0.25F, 0, {{"Idle", 0.75F}, {"Crouch_Idle", 0.25F}}},
    {0.075F, 1, 90, {{"Crouch_Walk_Slow", 5}, {"Crouch_Walk_Slow_Back", 2}, {"Crouch_Turn_Left", 7}}},
    {-0.075F, 1, -90, {{"Crouch_Walk_Slow", 2}, {"Crouch_Walk_Slow_Back", 5}, {"Crouch_Turn_Right", 7}}},
    {1.25F, 0.5F, 0, {{"Walk", 0.5F}, {"Crouch_Walk", 0.5F}}},
    {4, 1, 0, {{"Crouch_Run", 1}}},
    {-1.44F, 1, 0, {{"Crouch_Walk_Back", 0.8F}, {"Crouch_Trot_Back", 0.2F}}},
};

START_TEST(the_links_mix_the_clips_as_drawn) {
    const share *shares = mixtures[_i].shares;
    const char *rules = "";
    float total = 0;
    for (size_t i = 0; i < 3 && shares[i].clip; i++) {
        total += shares[i].weight;
        rules = text("%s{'type': 'animation', 'clip': '%s', 'weight': %g},", rules, shares[i].clip,
                     shares[i].weight / total);
    }
    const sinew_model *model = sinew_animator_model(hero.animator);
    character expected = load_character(
        write_text("mixture.json", json(text("{'model': 'mannequin.glb', 'rules': [%s]}", rules))), model);
    set(hero, "speed", mixtures[_i].speed);
    set(hero, "stance", mixtures[_i].stance);
    set(hero, "turning", mixtures[_i].turning);
    sinew_update(hero.instance, 0);
    sinew_update(expected.instance, 0);
    static const char *const limb_ends[] = {"toe.L", "toe.R", "hand.L"};
    for (size_t i = 0; i < SN_COUNT(limb_ends); i++) {
        vec3s actual = glms_vec3_sub(bone_position(hero, limb_ends[i]), bone_position(hero, "hips"));
        vec3s wanted = glms_vec3_sub(bone_position(expected, limb_ends[i]), bone_position(expected, "hips"));
        assert_near(glms_vec3_distance(actual, wanted), 0, 2e-4);
    }
    free_character(expected);
}
END_TEST

START_TEST(feet_stay_planted_at_the_clips_own_speeds) {
    static const float speeds[] = {-4, -1.25F, -0.35F, 0, 0.35F, 1.25F, 4};
    float speed = speeds[_i / 2];
    set(hero, "speed", speed);
    set(hero, "stance", (float)(_i % 2));
    footwork feet = watch_feet(hero, 3, speed, 0, 0.001F);
    assert_at_most(text("slide at %g m/s, stance %d", speed, _i % 2), feet.slide,
                   fabsf(speed) > 2 ? 0.012 : 0.004);
    ck_assert_float_gt(feet.contact_time, 0.45F);
}
END_TEST

START_TEST(feet_stay_planted_in_a_turn) {
    static const float rates[] = {-180, -90, -40, 20, 90, 135};
    float rate = rates[_i / 2];
    set(hero, "turning", rate);
    set(hero, "stance", (float)(_i % 2));
    footwork feet = watch_feet(hero, 3, 0, rate, 0.001F);
    assert_at_most(text("slide at %g degrees a second, stance %d", rate, _i % 2), feet.slide, 0.012);
    ck_assert_float_gt(feet.contact_time, 0.9F);
}
END_TEST

START_TEST(feet_slide_little_between_the_speeds) {
    footwork worst = {0};
    for (int eighths = -32; eighths <= 32; eighths++) {
        float speed = (float)eighths / 8;
        set(hero, "speed", speed);
        set(hero, "stance", (float)_i / 2);
        footwork feet = watch_feet(hero, 2.2F, speed, 0, 0.001F);
        worst.slide = fmaxf(worst.slide, feet.slide);
        worst.sink = fmaxf(worst.sink, feet.sink);
        ck_assert_msg(feet.contact_time > 0.25F, "at %g m/s the feet hover", speed);
    }
    assert_at_most(text("slide at any speed, stance %g", _i / 2.0), worst.slide, _i == 1 ? 0.027 : 0.016);
    assert_at_most(text("sink at any speed, stance %g", _i / 2.0), worst.sink, _i == 1 ? 0.02 : 0.012);
}
END_TEST

START_TEST(a_standing_character_keeps_its_feet_on_the_floor_as_it_crouches) {
    float worst = 0;
    for (int tenths = 0; tenths <= 10; tenths++) {
        set(hero, "stance", (float)tenths / 10);
        sinew_update(hero.instance, 0.1F);
        worst = fmaxf(worst, fabsf(bone_position(hero, "toe.L").y - 0.02F));
    }
    assert_at_most("feet off the floor between the stances", worst, 0.005);
}
END_TEST

/* If the gaits drifted apart, their mixture would stop stepping. */
START_TEST(gaits_are_in_step_after_an_hour) {
    static const struct {
        float speed;
        double frames_to_a_stride;
    } gaits[] = {{-4, 22}, {-1.25F, 32}, {0.35F, 32}, {1.25F, 32}, {4, 22}};
    uint64_t seed = 5;
    double strides = 0;
    for (int frame = 0; frame < 3600 * 30; frame++) {
        size_t gait = random_next(&seed) % SN_COUNT(gaits);
        set(hero, "speed", gaits[gait].speed);
        sinew_update(hero.instance, 1.0F / 30);
        strides += 1 / gaits[gait].frames_to_a_stride;
    }
    const sinew_instance_options at_that_phase = {.phase = (float)fmod(strides, 1)};
    character fresh = {hero.animator, sinew_instance_create(hero.animator, &at_that_phase)};
    set(hero, "speed", 2.6F);
    set(fresh, "speed", 2.6F);
    sinew_update(hero.instance, 0);
    sinew_update(fresh.instance, 0);
    assert_at_most("drift in an hour", pose_distance(hero, fresh), 0.003);
    sinew_instance_destroy(fresh.instance);
}
END_TEST

/* The rotators alone give 50 of 80 degrees up and 45 of 90 to the side. */
START_TEST(from_afar_the_body_is_the_same_and_it_looks_most_of_the_way) {
    const character far = {hero.animator, sinew_instance_create(hero.animator, NULL)};
    const character both[] = {hero, far};
    ck_assert(sinew_set_detail(far.instance, 0));
    for (size_t i = 0; i < SN_COUNT(both); i++) {
        set(both[i], "speed", 2);
        set(both[i], "stance", 1);
        set(both[i], "look_x", 90);
        set(both[i], "look_y", 80);
        sinew_update(both[i].instance, 0.3F);
    }
    assert_near(glms_vec3_distance(bone_position(far, "toe.L"), bone_position(hero, "toe.L")), 0, 1e-5);
    const float level = cosf(glm_rad(50)) * sqrtf(0.5F);
    const vec3s expected = {{level, sinf(glm_rad(50)), level}};
    assert_near(degrees_apart(socket_column(far, "camera", 2), expected), 0, 0.2);
    assert_near(degrees_apart(socket_column(far, "flashlight", 2), expected), 0, 0.2);
    sinew_instance_destroy(far.instance);
}
END_TEST

START_TEST(it_blinks_by_itself_and_shows_only_the_torch) {
    const sinew_model *model = sinew_animator_model(hero.animator);
    for (int tenths = 1; tenths <= 80; tenths++) {
        sinew_update(hero.instance, 0.1F);
        for (int32_t morph = 0; morph < sinew_morph_count(model); morph++) {
            const char *name = sinew_morph_name(model, morph);
            bool is_blink = strcmp(name, "blink") == 0;
            if (!is_blink || tenths % 40 != 39) { /* the eyes are opening then */
                bool on = is_blink ? tenths % 40 == 38 : strcmp(name, "torch") == 0;
                assert_near(sinew_morph_weights(hero.instance)[morph], on, 0.002);
            }
        }
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, load_hero, free_hero);
    tcase_add_test(tests, camera_and_flashlight_follow_the_look);
    tcase_add_loop_test(tests, the_links_mix_the_clips_as_drawn, 0, SN_COUNT(mixtures));
    tcase_add_loop_test(tests, feet_stay_planted_at_the_clips_own_speeds, 0, 14);
    tcase_add_loop_test(tests, feet_stay_planted_in_a_turn, 0, 12);
    tcase_add_loop_test(tests, feet_slide_little_between_the_speeds, 0, 3);
    tcase_add_test(tests, a_standing_character_keeps_its_feet_on_the_floor_as_it_crouches);
    tcase_add_test(tests, gaits_are_in_step_after_an_hour);
    tcase_add_test(tests, from_afar_the_body_is_the_same_and_it_looks_most_of_the_way);
    tcase_add_test(tests, it_blinks_by_itself_and_shows_only_the_torch);
}
