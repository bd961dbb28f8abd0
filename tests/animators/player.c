#include "player.h"

#include <math.h>

const player_rig player_mannequin = {"animators/shooter.json", {"Shoot", "Hit", "Reload"}};
const player_rig player_quaternius = {"tests/data/quaternius_shooter.json",
                                      {"Pistol_Shoot", "Hit_Chest", "Pistol_Reload"}};

bool player_find_controls(const sinew_animator *animator, const player_rig *rig, player_controls *controls) {
    static const char *const names[] = {"speed", "aim_x", "aim_y", "jump", "roll", "airborne", "dead"};
    sinew_controller *handles[] = {&controls->speed, &controls->aim_x,    &controls->aim_y, &controls->jump,
                                   &controls->roll,  &controls->airborne, &controls->dead};
    bool found = true;
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        *handles[i] = sinew_find_controller(animator, names[i]);
        found = found && *handles[i] != SINEW_NONE;
    }
    for (int action = 0; action < PLAYER_NO_ACTION; action++) {
        controls->slots[action] = sinew_find_slot(animator, action == PLAYER_RELOAD ? "hands" : "recoil");
        controls->clips[action] = sinew_find_clip(animator, rig->clips[action]);
        found = found && controls->slots[action] != SINEW_NONE && controls->clips[action] != SINEW_NONE;
    }
    return found;
}

static float between(uint64_t *seed, float low, float high) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * ((float)(*seed >> 40) / 16777216.0F);
}

static bool about_every(uint64_t *seed, float seconds) {
    return between(seed, 0, seconds * 60) < 1;
}

static player_action choose_action(uint64_t *seed) {
    static const float seconds[] = {[PLAYER_SHOOT] = 1, [PLAYER_HIT] = 5, [PLAYER_RELOAD] = 8};
    player_action action = 0;
    while (action < PLAYER_NO_ACTION && !about_every(seed, seconds[action])) {
        action++;
    }
    return action;
}

void player_improvise(uint64_t seed, player_input *script, size_t frames) {
    player_input now = {0};
    float take_off = 0; /* these three are times in frames */
    float touch_down = 0;
    float revival = 0;
    for (size_t i = 0; i < frames; i++) {
        const float frame = (float)i;
        if (about_every(&seed, 1.2F)) {
            now.speed = fminf(fmaxf(between(&seed, -1, 7), 0), 6);
        }
        if (about_every(&seed, 0.6F)) {
            now.aim_x = between(&seed, -60, 60);
            now.aim_y = between(&seed, -50, 50);
        }
        now.jump = about_every(&seed, 4);
        now.roll = about_every(&seed, 8);
        const bool off_a_ledge = about_every(&seed, 10);
        if (frame >= touch_down && (now.jump || off_a_ledge)) {
            take_off = now.jump ? frame + 12 : frame;
            touch_down = take_off + between(&seed, 2, 60);
        }
        if (about_every(&seed, 20)) {
            revival = frame + between(&seed, 1, 150);
        }
        now.airborne = frame >= take_off && frame < touch_down;
        now.dead = frame < revival;
        now.action = (uint8_t)choose_action(&seed);
        script[i] = now;
    }
}

void player_apply(const player_controls *controls, sinew_instance *instance, const player_input *input) {
    sinew_set(instance, controls->speed, input->speed);
    sinew_set(instance, controls->aim_x, input->aim_x);
    sinew_set(instance, controls->aim_y, input->aim_y);
    sinew_set(instance, controls->airborne, input->airborne);
    sinew_set(instance, controls->dead, input->dead);
    if (input->jump) {
        sinew_set(instance, controls->jump, 1);
    }
    if (input->roll) {
        sinew_set(instance, controls->roll, 1);
    }
    if (input->action != PLAYER_NO_ACTION) {
        sinew_play(instance, controls->slots[input->action], controls->clips[input->action], NULL);
    }
}
