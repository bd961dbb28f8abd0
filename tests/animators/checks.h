/* What the flashlight and the keypad promise on any character. */
#ifndef TESTS_CHECKS_H
#define TESTS_CHECKS_H

#include "character.h"

/* Both sockets follow the look controllers, and do not roll, whatever the body does. */
void check_aim(character flashlight);

/* The fingertip meets each of twelve keys around the `key` controller's first value, and no skin ever goes
 * through the plane that they lie in. */
void check_typing(character keypad);

/* The keypad takes over from the flashlight's pose without a jump, and has let go of it half a second on. */
void check_handover(character flashlight, character keypad);

#endif
