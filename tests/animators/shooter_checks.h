/* What the shooter promises on any character. */
#ifndef TESTS_SHOOTER_CHECKS_H
#define TESTS_SHOOTER_CHECKS_H

#include "character.h"
#include "player.h"

typedef struct shooter_case {
    const player_rig *rig;
    const char *shared_model; /* NULL for the file's own */
    const char *left_hand, *head, *ankles[2];
    float roll_length;
    float aim_degrees;  /* how far the muzzle may be off */
    float ankle_height; /* that a landing foot is under */
} shooter_case;

void add_shooter_tests(TCase *tests, const shooter_case *shooter);

#endif
