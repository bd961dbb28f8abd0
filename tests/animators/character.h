/* An animator with one instance, driven and measured by name. An unknown name fails the test. */
#ifndef TESTS_CHARACTER_H
#define TESTS_CHARACTER_H

#include <cglm/struct.h>

#include <sinew/sinew.h>

#include "support/harness.h"

typedef struct character {
    sinew_animator *animator;
    sinew_instance *instance;
} character;

/* `model` may be NULL for the file's own. */
character load_character(const char *path, const sinew_model *model);
void free_character(character hero);

/* Both jump there, without smoothing. */
void set(character hero, const char *controller, float value);
void set_vector(character hero, const char *controller, vec3s value);

vec3s bone_point(character hero, const char *bone, vec3s local);
vec3s bone_position(character hero, const char *bone);

/* Columns 0 to 2 are the socket's axes, and 3 is its position. */
vec3s socket_column(character hero, const char *socket, int column);

float degrees_apart(vec3s a, vec3s b);

/* The farthest that a skinned vertex lies along a direction. */
float skin_extent(character hero, vec3s direction);

/* The longest way between the two characters' places for one bone. */
float pose_distance(character a, character b);

typedef struct footwork {
    float slide;        /* the farthest that a heel or a ball moves over the ground during one contact */
    float sink;         /* the deepest that one goes under it */
    float contact_time; /* the share of the time in which one of them touches it */
} footwork;

/* Plays the mannequin on while it travels along +Z and turns left. A point touches the ground when it is
 * within `touching` of it. */
footwork watch_feet(character hero, float seconds, float speed, float degrees_a_second, float touching);

/* Prints a worst error if SINEW_SHOW_FIGURES is set, and asserts its bound. */
void assert_at_most(const char *what, double worst, double bound);

#endif
