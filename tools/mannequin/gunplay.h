/* Holding the gun. */
#ifndef MANNEQUIN_GUNPLAY_H
#define MANNEQUIN_GUNPLAY_H

#include "posing.h"

/* Replaces the arms: both hands hold the gun, from aiming ahead of the chest at 0 to lying across it at 1. */
void carry_gun(pose *body, float across);

#endif
