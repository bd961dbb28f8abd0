/* Writes small Drag[en]gine files to the temporary folder, and imports them. */
#ifndef TESTS_ENGINE_FILES_H
#define TESTS_ENGINE_FILES_H

#include "cli/command.h"

/* robot.derig, in the engine's space and without rotations:
 *     base (0, 0, 0) - arm (0, 1, 0) - hand (0, 0, 1) - finger (0, 0, 1)
 *     base - L_Lamp (1, 0, 0), R_Lamp (-1, 0, 0)
 * robot.deanim has the bones base and arm, the morphs smile and frown if asked, and two moves of 2 seconds:
 *     slide: base goes from z = 0 to z = 2; smile from 0 to 1, and frown stays at 0.25
 *     turn:  arm goes from 0 to 120 degrees about Y, in one step */
void write_robot(bool with_morphs);

/* An animator on the robot with this content. */
void write_animator(const char *name, const char *content);

/* Imports in.deanimator, with this content, to out.json. */
outcome import(const char *content);

/* The last update of out.json with exact clips. `steps` has ' for ". */
const cJSON *played(const char *steps);

#endif
