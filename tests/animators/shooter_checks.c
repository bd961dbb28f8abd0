#include "shooter_checks.h"

#include <string.h>

#define FRAME (1.0F / 60)
#define INSTANT 1e-4F

static const shooter_case *subject;
static sinew_model *model;
static character hero;
static player_controls controls;

static void load_hero(void) {
    sinew_error error;
    model = subject->shared_model ? sinew_model_load(shared_path(subject->shared_model), NULL, &error) : NULL;
    ck_assert_msg(model || !subject->shared_model, "%s", error.message);
    hero = load_character(source_path(subject->rig->animator), model);
    ck_assert(player_find_controls(hero.animator, subject->rig, &controls));
}

static void free_hero(void) {
    free_character(hero);
    sinew_model_destroy(model);
}

static const char *state_of(const char *machine_name) {
    const sinew_machine machine = sinew_find_machine(hero.animator, machine_name);
    return sinew_state_name(hero.animator, machine, sinew_current_state(hero.instance, machine));
}

/* The legs' state while the body is armed. */
static const char *state(void) {
    return strcmp(state_of("body"), "armed") == 0 ? state_of("legs") : state_of("body");
}

/* Returns how far the root has gone ahead. */
static float pass(float seconds) {
    float way = 0;
    for (int frame = 0; frame < (int)roundf(seconds / FRAME); frame++) {
        sinew_update(hero.instance, FRAME);
        way += sinew_root_motion(hero.instance).move[2];
    }
    return way;
}

static int count_events(const char *name) {
    int count = 0;
    sinew_event event;
    for (int32_t i = 0; sinew_get_event(hero.instance, i, &event); i++) {
        count += strcmp(event.name, name) == 0;
    }
    return count;
}

static void play(player_action action) {
    ck_assert(sinew_play(hero.instance, controls.slots[action], controls.clips[action], NULL));
}

static float hand_from_grip(void) {
    return glms_vec3_distance(bone_position(hero, subject->left_hand), socket_column(hero, "foregrip", 3));
}

START_TEST(the_muzzle_follows_the_aim_and_the_free_hand_the_gun) {
    uint64_t seed = 1;
    float worst_aim = 0;
    float worst_grip = 0;
    for (int round = 0; round < 400; round++) {
        const float yaw = random_between(&seed, -60, 60);
        const float pitch = random_between(&seed, -50, 50);
        set(hero, "aim_x", yaw);
        set(hero, "aim_y", pitch);
        set(hero, "speed", random_between(&seed, 0, 6));
        set(hero, "airborne", round % 10 > 6);
        sinew_update(hero.instance, 0.11F);
        const float level = cosf(glm_rad(pitch));
        const vec3s aim = {{level * sinf(glm_rad(yaw)), sinf(glm_rad(pitch)), level * cosf(glm_rad(yaw))}};
        worst_aim = fmaxf(worst_aim, degrees_apart(socket_column(hero, "muzzle", 2), aim));
        worst_grip = fmaxf(worst_grip, hand_from_grip());
    }
    assert_at_most("muzzle from the aim", worst_aim, subject->aim_degrees);
    assert_at_most("hand from the grip", worst_grip, 0.001);
}
END_TEST

START_TEST(a_one_shot_moves_the_gun_and_ends_and_only_a_reload_frees_the_hand) {
    set(hero, "aim_x", 20);
    set(hero, "aim_y", -15);
    pass(0.1F);
    const vec3s aim = socket_column(hero, "muzzle", 2);
    play((player_action)_i);
    float swerve = 0;
    float loosest = 0;
    int reloads = 0;
    for (int frame = 0; frame < 120; frame++) {
        pass(FRAME);
        swerve = fmaxf(swerve, degrees_apart(socket_column(hero, "muzzle", 2), aim));
        loosest = fmaxf(loosest, hand_from_grip());
        reloads += count_events("reloaded");
    }
    ck_assert_float_gt(swerve, 3);
    ck_assert_msg(_i == PLAYER_RELOAD ? loosest > 0.1F : loosest < 0.001F, "the hand is %g away", loosest);
    ck_assert_int_eq(reloads, _i == PLAYER_RELOAD);
    ck_assert_int_eq(sinew_playing(hero.instance, controls.slots[_i]), SINEW_NONE);
    assert_near(degrees_apart(socket_column(hero, "muzzle", 2), aim), 0, 0.1);
}
END_TEST

/* A step is seen in the pose when a foot passes the other. Between two such passes exactly one must be heard,
 * of the foot that went ahead, while that is down. The last round changes speed all the time. */
START_TEST(each_step_is_heard_once_as_the_foot_lands) {
    static const char *const names[] = {"left_step", "right_step"};
    float highest = 0;
    for (int round = 1; round <= 13; round++) {
        int passes = 0;
        int heard = 0;
        int ahead = -1;
        for (int frame = 0; frame < (round < 13 ? 300 : 1500); frame++) {
            set(hero, "speed", round < 13 ? (float)round / 2 : 3.3F + 2.7F * sinf((float)frame / 37));
            pass(FRAME);
            const vec3s feet[] = {bone_position(hero, subject->ankles[0]),
                                  bone_position(hero, subject->ankles[1])};
            const int now_ahead = feet[1].z > feet[0].z;
            if (ahead >= 0 && now_ahead != ahead) {
                ck_assert_msg(passes++ == 0 || heard == 1, "%d steps heard in round %d", heard, round);
                heard = 0;
            }
            ahead = now_ahead;
            if (count_events(names[ahead]) + count_events(names[!ahead]) > 0) {
                ck_assert_int_eq(count_events(names[!ahead]), 0);
                heard += count_events(names[ahead]);
                highest = fmaxf(highest, feet[ahead].y);
            }
        }
        ck_assert_int_ge(passes, 6);
    }
    assert_at_most("ankle's height at a footstep", highest, subject->ankle_height);
}
END_TEST

START_TEST(standing_is_silent_and_stays_in_place) {
    for (int frame = 0; frame < 300; frame++) {
        ck_assert(pass(FRAME) == 0 && sinew_event_count(hero.instance) == 0);
    }
}
END_TEST

START_TEST(a_jump_goes_through_its_states) {
    set(hero, "jump", 1);
    pass(0.2F);
    ck_assert_str_eq(state(), "jump");
    set(hero, "airborne", 1);
    pass(1.5F);
    ck_assert_str_eq(state(), "fall");
    set(hero, "airborne", 0);
    pass(0.3F);
    ck_assert_str_eq(state(), "land");
    pass(0.6F);
    ck_assert_str_eq(state(), "move");
}
END_TEST

/* The fade out of it takes a share of the way. */
START_TEST(a_roll_carries_the_character_and_leaves_the_pose_in_place) {
    set(hero, "speed", 4 * (float)_i);
    pass(0.5F);
    set(hero, "roll", 1);
    float way = 0;
    float lowest_head = INFINITY;
    for (int frame = 0; frame < 150; frame++) {
        way += pass(FRAME);
        lowest_head = fminf(lowest_head, bone_position(hero, subject->head).y);
        assert_near(glms_vec3_norm(bone_position(hero, "root")), 0, 0.002);
    }
    assert_at_most("share of the roll that is lost", 1 - way / subject->roll_length, 0.01);
    ck_assert_float_le(way, subject->roll_length * 1.001F);
    ck_assert_float_lt(lowest_head, 0.4F);
    ck_assert_str_eq(state(), "move");
}
END_TEST

static const struct {
    const char *state, *controller;
} ways_in[] = {
    {"move", "speed"}, {"jump", "jump"}, {"fall", "airborne"}, {"land", "airborne"}, {"roll", "roll"}};

START_TEST(death_comes_from_any_state) {
    set(hero, ways_in[_i].controller, 1);
    pass(0.3F);
    set(hero, "airborne", strcmp(ways_in[_i].state, "fall") == 0);
    play(PLAYER_RELOAD);
    pass(FRAME);
    ck_assert_str_eq(state(), ways_in[_i].state);
    set(hero, "dead", 1);
    pass(FRAME);
    ck_assert_str_eq(state(), "dead");
    set(hero, "roll", 1);
    set(hero, "jump", 1);
    pass(4);
    ck_assert_str_eq(state(), "dead");
    ck_assert_float_lt(skin_extent(hero, (vec3s){{0, 1, 0}}), 0.55F);
}
END_TEST

/* ---- Ten minutes of random input */

enum { MACHINES = 2, MOST_BONES = 64 };

/* With their durations on the mannequin, which the twin's are not under, so that an interruption can be told.
 */
static const struct {
    const char *from, *to;
    float duration;
} transitions[] = {{"move", "jump", 0.2F},  {"land", "jump", 0.2F},   {"move", "fall", 0.3F},
                   {"land", "fall", 0.3F},  {"jump", "fall", 0.1F},   {"fall", "land", 0.15F},
                   {"land", "move", 0.2F},  {"armed", "dead", 0.45F}, {"roll", "dead", 0.45F},
                   {"dead", "armed", 0.8F}, {"armed", "roll", 0.25F}, {"roll", "armed", 0.3F}};

typedef struct tally {
    int taken[SN_COUNT(transitions)];
    int interrupted_fades, interrupted_shots;
    float fades_until[MACHINES];
} tally;

static void count_transition(tally *seen, int machine, const char *from, const char *to, float time) {
    for (size_t i = 0; i < SN_COUNT(transitions); i++) {
        if (strcmp(transitions[i].from, from) == 0 && strcmp(transitions[i].to, to) == 0) {
            seen->taken[i]++;
            seen->interrupted_fades += time < seen->fades_until[machine];
            seen->fades_until[machine] = time + transitions[i].duration;
        }
    }
}

static float farthest_move(const sinew_mat3x4 *before, int32_t bone_count) {
    const sinew_mat3x4 *after = sinew_model_pose(hero.instance);
    float farthest = 0;
    for (int32_t bone = 0; bone < bone_count; bone++) {
        vec3s move;
        for (int axis = 0; axis < 3; axis++) {
            move.raw[axis] = after[bone].m[axis][3] - before[bone].m[axis][3];
        }
        farthest = isnan(glms_vec3_norm(move)) ? INFINITY : fmaxf(farthest, glms_vec3_norm(move));
    }
    return farthest;
}

/* A frame starts with instants, and a condition may come true in one, so they go on until one starts nothing.
 */
START_TEST(no_transition_or_one_shot_starts_with_a_jump) {
    static const char *const machines[MACHINES] = {"body", "legs"};
    static player_input script[PLAYER_TEN_MINUTES];
    player_improvise(PLAYER_SEED, script, PLAYER_TEN_MINUTES);
    const int32_t bone_count = sinew_bone_count(sinew_animator_model(hero.animator));
    ck_assert_int_le(bone_count, MOST_BONES);
    tally seen = {0};
    float worst = 0;
    sinew_update(hero.instance, 0);
    for (int frame = 0; frame < PLAYER_TEN_MINUTES; frame++) {
        const player_action action = script[frame].action;
        bool starts = action != PLAYER_NO_ACTION;
        seen.interrupted_shots +=
            starts && sinew_playing(hero.instance, controls.slots[action]) != SINEW_NONE;
        player_apply(&controls, hero.instance, &script[frame]);
        float left = FRAME;
        for (int instant = 0; instant < 2 || starts; instant++) {
            sinew_mat3x4 before[MOST_BONES];
            memcpy(before, sinew_model_pose(hero.instance), bone_count * sizeof before[0]);
            const char *were[MACHINES] = {state_of(machines[0]), state_of(machines[1])};
            sinew_update(hero.instance, INSTANT);
            left -= INSTANT;
            starts = starts && instant == 0;
            for (int i = 0; i < MACHINES; i++) {
                if (state_of(machines[i]) != were[i]) {
                    starts = true;
                    count_transition(&seen, i, were[i], state_of(machines[i]), (float)frame * FRAME);
                }
            }
            worst = starts ? fmaxf(worst, farthest_move(before, bone_count)) : worst;
        }
        sinew_update(hero.instance, left);
    }
    for (size_t i = 0; i < SN_COUNT(transitions); i++) {
        ck_assert_msg(seen.taken[i] > 0, "never from %s to %s", transitions[i].from, transitions[i].to);
    }
    ck_assert_int_ge(seen.interrupted_fades, 30);
    ck_assert_int_ge(seen.interrupted_shots, 100);
    assert_at_most("a bone's move in the first 0.1 ms", worst, 0.001);
}
END_TEST

void add_shooter_tests(TCase *tests, const shooter_case *shooter) {
    subject = shooter;
    tcase_add_checked_fixture(tests, load_hero, free_hero);
    tcase_add_test(tests, the_muzzle_follows_the_aim_and_the_free_hand_the_gun);
    tcase_add_loop_test(tests, a_one_shot_moves_the_gun_and_ends_and_only_a_reload_frees_the_hand, 0,
                        PLAYER_NO_ACTION);
    tcase_add_test(tests, each_step_is_heard_once_as_the_foot_lands);
    tcase_add_test(tests, standing_is_silent_and_stays_in_place);
    tcase_add_test(tests, a_jump_goes_through_its_states);
    tcase_add_loop_test(tests, a_roll_carries_the_character_and_leaves_the_pose_in_place, 0, 2);
    tcase_add_loop_test(tests, death_comes_from_any_state, 0, SN_COUNT(ways_in));
    tcase_add_test(tests, no_transition_or_one_shot_starts_with_a_jump);
}
