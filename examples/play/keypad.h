/* The keypad on the wall: walking up to it, typing the code, and the keys that feel the finger. */
#ifndef PLAY_KEYPAD_H
#define PLAY_KEYPAD_H

#include "hero.h"

#define KEYPAD_KEYS "123456789*0#"

typedef enum keypad_stage { KEYPAD_IDLE, KEYPAD_WALKING_UP, KEYPAD_TURNING, KEYPAD_TYPING } keypad_stage;

typedef struct keypad {
    keypad_stage stage;
    float seconds; /* in this stage */
    char touched;  /* the key under the finger, or 0 */
    char typed[8];
    bool unlocked;
} keypad;

/* The middle of a key's face. */
vec3s keypad_key(char key);

/* Does nothing unless the hero is near. */
void keypad_use(keypad *self, const hero *user);

/* Takes the place of hero_move until the stage is KEYPAD_IDLE again. */
void keypad_lead(keypad *self, hero *user, float dt);

#endif
