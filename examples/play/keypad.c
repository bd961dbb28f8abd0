#include "keypad.h"

#include <string.h>

#define CODE "1937"
#define DIGITS ((int)sizeof CODE - 1)
#define KEY_SPACING 0.045F
#define KEY_SECONDS 0.5F
#define PATIENCE 5 /* seconds */

/* Whoever stands here has the pad where the animator's clip expects it. */
static const vec3s standing_place = {{-1.1F, TERRACE_HEIGHT, WALL_Z - 0.6F}};

vec3s keypad_key(char key) {
    const int index = (int)(strchr(KEYPAD_KEYS, key) - KEYPAD_KEYS);
    const int row = index / 3;
    return glms_vec3_add(standing_place, (vec3s){{-0.075F - KEY_SPACING * (float)(index % 3),
                                                  1.3875F - KEY_SPACING * (float)row, 0.56F}});
}

static vec3s way_to_go(const hero *user) {
    return glms_vec3_sub(standing_place, glms_vec3(user->placement.col[3]));
}

static void enter(keypad *self, keypad_stage stage) {
    self->stage = stage;
    self->seconds = 0;
}

void keypad_use(keypad *self, const hero *user) {
    const vec3s way = way_to_go(user);
    if (self->stage == KEYPAD_IDLE && glms_vec3_norm(way) < 2.5F && way.z > -0.6F) {
        memset(self->typed, 0, sizeof self->typed);
        enter(self, KEYPAD_WALKING_UP);
    }
}

/* A key counts only if the animated fingertip really gets there. */
static void feel_finger(keypad *self, vec3s fingertip) {
    const char before = self->touched;
    self->touched = 0;
    for (const char *key = KEYPAD_KEYS; *key; key++) {
        if (glms_vec3_distance(fingertip, keypad_key(*key)) < 0.01F) {
            self->touched = *key;
        }
    }
    const size_t count = strlen(self->typed);
    if (self->touched && self->touched != before && count + 1 < sizeof self->typed) {
        self->typed[count] = self->touched;
        self->unlocked |= strcmp(self->typed, CODE) == 0;
    }
}

/* A second to reach out, the digits, and a second to take the hand back. */
static void type_code(keypad *self, hero *user) {
    const float typing = glm_clamp(self->seconds - 1, 0, DIGITS * KEY_SECONDS);
    const int digit = (int)fminf(typing / KEY_SECONDS, DIGITS - 1);
    const float action = self->seconds - typing;
    hero_type(user, action, keypad_key(CODE[digit]), typing - KEY_SECONDS * (float)digit);
    feel_finger(self, glms_vec3(user->fingertip.col[3]));
    if (action >= 2) {
        hero_stop_typing(user);
        enter(self, KEYPAD_IDLE);
    }
}

void keypad_lead(keypad *self, hero *user, float dt) {
    const vec3s way = way_to_go(user);
    const float distance = hypotf(way.x, way.z);
    self->seconds += dt;
    if (self->stage == KEYPAD_WALKING_UP) {
        const float heading = glm_deg(atan2f(way.x, way.z));
        hero_move(user,
                  &(sinew_wish){.speed = fminf(1.25F, 2.5F * distance), .direction = heading, .look_y = -20},
                  false, dt);
        if (distance < 0.06F || self->seconds > PATIENCE) {
            enter(self, distance < 0.06F ? KEYPAD_TURNING : KEYPAD_IDLE);
        }
    } else if (self->stage == KEYPAD_TURNING) {
        hero_move(user, &(sinew_wish){.look_y = -20}, true, dt);
        if (fabsf(user->body.heading) < 3 && user->body.speed < 0.05F && user->body.stance < 0.05F) {
            hero_start_typing(user);
            enter(self, KEYPAD_TYPING);
        }
    } else {
        type_code(self, user);
    }
}
