/* animators/sentry.json, which runs the rig in animators/look.json twice. */
#include "character.h"

static character sentry;

static void load_sentry(void) {
    sentry = load_character(source_path("animators/sentry.json"), NULL);
}

static void free_sentry(void) {
    free_character(sentry);
}

static float error_of(const char *socket, float degrees_left, float degrees_up) {
    const float yaw = glm_rad(degrees_left);
    const float pitch = glm_rad(degrees_up);
    const vec3s ahead = {{sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)}};
    return degrees_apart(socket_column(sentry, socket, 2), ahead);
}

static float set_randomly(const char *controller, float most, uint64_t *seed) {
    const float value = random_between(seed, -most, most);
    set(sentry, controller, value);
    return value;
}

START_TEST(the_flashlight_follows_the_aim_whatever_the_head_does) {
    uint64_t seed = 5;
    float worst = 0;
    for (int round = 0; round < 500; round++) {
        const float yaw = set_randomly("yaw", 60, &seed);
        const float pitch = set_randomly("pitch", 50, &seed);
        set_randomly("glance_x", 1, &seed);
        set_randomly("glance_y", 1, &seed);
        set_randomly("walking", 2, &seed);
        sinew_update(sentry.instance, 0.07F);
        worst = fmaxf(worst, error_of("flashlight", yaw, pitch));
    }
    assert_at_most("flashlight's error in degrees", worst, 2);
}
END_TEST

/* With a level aim the two turns to the side add up. */
START_TEST(the_head_turns_by_both_uses_of_the_rig) {
    uint64_t seed = 6;
    float worst = 0;
    for (int round = 0; round < 500; round++) {
        const float aim = set_randomly("yaw", 60, &seed);
        const float yaw = aim + 60 * set_randomly("glance_x", 1, &seed);
        const float pitch = 50 * set_randomly("glance_y", 1, &seed);
        set_randomly("walking", 2, &seed);
        sinew_update(sentry.instance, 0.07F);
        worst = fmaxf(worst, error_of("camera", yaw, pitch));
    }
    assert_at_most("camera's error in degrees", worst, 2);
}
END_TEST

START_TEST(the_rig_plays_alone_too) {
    const character rig = load_character(source_path("animators/look.json"), NULL);
    set(rig, "yaw", 30);
    sinew_update(rig.instance, 0);
    const vec3s ahead =
        glms_vec3_sub(bone_point(rig, "head", (vec3s){{0, 0, 1}}), bone_position(rig, "head"));
    assert_near(degrees_apart(ahead, (vec3s){{0.5F, 0, sqrtf(0.75F)}}), 0, 0.3);
    free_character(rig);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, load_sentry, free_sentry);
    tcase_add_test(tests, the_flashlight_follows_the_aim_whatever_the_head_does);
    tcase_add_test(tests, the_head_turns_by_both_uses_of_the_rig);
    tcase_add_test(tests, the_rig_plays_alone_too);
}
