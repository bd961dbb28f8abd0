/* One vertex shader that morphs and skins, and the two programs that use it. */
#ifndef PLAY_SHADERS_H
#define PLAY_SHADERS_H

#include "gl.h"

#define MAX_JOINTS 64
#define MAX_MORPHS 8 /* of one mesh */

enum { POSITION_ATTRIBUTE, NORMAL_ATTRIBUTE, JOINTS_ATTRIBUTE, WEIGHTS_ATTRIBUTE };
enum { MORPH_TEXTURE_UNIT, SHADOW_TEXTURE_UNIT };

/* Both print the log and return 0 on failure. */
GLuint make_lit_program(void);
GLuint make_depth_program(void);

/* In the program that is in use. */
GLint uniform(const char *name);

#endif
