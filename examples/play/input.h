/* What the player asks for in one frame, by keyboard and mouse or by a script. */
#ifndef PLAY_INPUT_H
#define PLAY_INPUT_H

#include <stdbool.h>

typedef struct input {
    bool forward, back, left, right, run, crouch; /* held */
    bool use, switch_view;                        /* pressed in this frame */
    float turn_left, turn_up;                     /* degrees */
} input;

#endif
