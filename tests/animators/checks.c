#include "checks.h"

#define DT (1.0F / 60)
#define KEY_SPACING 0.045F

static float aim_error(character hero, const char *socket, float look_x, float look_y) {
    float yaw = glm_rad(look_x);
    float pitch = glm_rad(look_y);
    vec3s ahead = {{sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)}};
    vec3s left = {{cosf(yaw), 0, -sinf(yaw)}};
    return fmaxf(degrees_apart(socket_column(hero, socket, 2), ahead),
                 degrees_apart(socket_column(hero, socket, 0), left));
}

/* Every other body is one of the pure clips; the rest are mixtures. */
static void set_random_body(character hero, uint64_t *seed, bool pure) {
    static const float speeds[] = {-4, -1.25F, 0, 1.25F, 4};
    set(hero, "speed", pure ? speeds[random_next(seed) % SN_COUNT(speeds)] : random_between(seed, -4, 4));
    set(hero, "stance", pure ? (float)(random_next(seed) % 2) : random_between(seed, 0, 1));
    set(hero, "turning", pure ? 0 : random_between(seed, -180, 180));
}

void check_aim(character flashlight) {
    uint64_t seed = 2;
    float camera = 0;
    float light = 0;
    for (int x = -90; x <= 90; x += 5) {
        for (int y = -80; y <= 80; y += 5) {
            set(flashlight, "look_x", (float)x);
            set(flashlight, "look_y", (float)y);
            for (int body = 0; body < 16; body++) {
                set_random_body(flashlight, &seed, body % 2);
                sinew_update(flashlight.instance, random_between(&seed, 0, 1));
                camera = fmaxf(camera, aim_error(flashlight, "camera", (float)x, (float)y));
                light = fmaxf(light, aim_error(flashlight, "flashlight", (float)x, (float)y));
            }
        }
    }
    assert_at_most("camera's error in degrees", camera, 2);
    assert_at_most("flashlight's error in degrees", light, 2);
}

typedef struct typing {
    character hero;
    vec3s pad;
    float miss;    /* of a key, while it is down */
    float through; /* the farthest that skin goes beyond the keys */
} typing;

static void step_typing(typing *session) {
    sinew_update(session->hero.instance, DT);
    session->through =
        fmaxf(session->through, skin_extent(session->hero, (vec3s){{0, 0, 1}}) - session->pad.z);
}

static void act_for_a_second(typing *session) {
    for (int frame = 0; frame < 60; frame++) {
        sinew_advance(session->hero.instance, sinew_find_controller(session->hero.animator, "action"), DT);
        step_typing(session);
    }
}

static void press_key(typing *session, int number) {
    const character hero = session->hero;
    const int row = number / 3;
    vec3s key = session->pad;
    key.x += KEY_SPACING * (float)(1 - number % 3);
    key.y += KEY_SPACING * (1.5F - (float)row);
    set(hero, "press", 0);
    sinew_set_vector(hero.instance, sinew_find_controller(hero.animator, "key"), key.x, key.y, key.z);
    for (int frame = 1; frame <= 30; frame++) {
        step_typing(session);
        float seconds = (float)frame * DT;
        if (seconds >= 0.28F && seconds <= 0.36F) {
            float miss = glms_vec3_distance(socket_column(hero, "fingertip", 3), key);
            session->miss = isnan(miss) ? INFINITY : fmaxf(session->miss, miss);
        }
    }
    assert_near(socket_column(hero, "fingertip", 3).z, key.z - 0.04, 0.001);
}

void check_typing(character keypad) {
    static const int keys[] = {0, 11, 2, 9, 1, 10, 3, 8, 5, 6, 4, 7}; /* the longest ways first */
    const float *middle =
        sinew_get_controller(keypad.animator, sinew_find_controller(keypad.animator, "key"))->vector;
    typing session = {keypad, {{middle[0], middle[1], middle[2]}}, .through = -INFINITY};
    act_for_a_second(&session);
    for (size_t i = 0; i < SN_COUNT(keys); i++) {
        press_key(&session, keys[i]);
    }
    act_for_a_second(&session);
    assert_at_most("fingertip's miss in metres", session.miss, 0.001);
    assert_at_most("skin's way through the keys", session.through, 0.001);
    assert_at_most("skin's gap to the keys", -session.through, 0.002);
    ck_assert_float_lt(socket_column(keypad, "fingertip", 3).y, 1);
}

void check_handover(character flashlight, character keypad) {
    const character unfaded = {keypad.animator, sinew_instance_create(keypad.animator, NULL)};
    set(flashlight, "speed", 1.25F);
    set(flashlight, "look_x", -50);
    set(flashlight, "look_y", 30);
    sinew_update(flashlight.instance, 0.25F);
    ck_assert(sinew_store_pose(keypad.instance, sinew_find_snapshot(keypad.animator, "before"),
                               sinew_local_pose(flashlight.instance), NULL));
    sinew_update(keypad.instance, 0);
    sinew_update(unfaded.instance, 0);
    float whole_way = pose_distance(unfaded, flashlight);
    ck_assert_float_gt(whole_way, 0.3F);
    assert_at_most("jump at the handover in metres", pose_distance(keypad, flashlight), 1e-5);

    for (int frame = 1; frame <= 30; frame++) {
        set(keypad, "action", (float)frame * DT);
        set(unfaded, "action", (float)frame * DT);
        sinew_update(keypad.instance, DT);
        sinew_update(unfaded.instance, DT);
        if (frame == 1) {
            ck_assert_float_lt(pose_distance(keypad, flashlight), whole_way / 30);
        }
    }
    assert_near(pose_distance(keypad, unfaded), 0, 1e-6);
    sinew_instance_destroy(unfaded.instance);
}
