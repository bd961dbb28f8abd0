/* OpenGL 3.3, straight from the system's library. On Windows, put a loader such as glad here. */
#ifndef PLAY_GL_H
#define PLAY_GL_H

#ifdef __APPLE__
#define GL_SILENCE_DEPRECATION
#include <OpenGL/gl3.h>
#else
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#endif

#endif
