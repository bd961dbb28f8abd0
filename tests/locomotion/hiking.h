/* Walks a character over terrain, and measures its feet. A twin with the same inputs and no `feet` rule says
 * when a foot is planted: when its heel or its ball is on the twin's level floor, and all but still in the
 * world. */
#ifndef TESTS_HIKING_H
#define TESTS_HIKING_H

#include <sinew/sinew.h>

#include "support/exact.h"
#include "support/terrain.h"

typedef struct hiker {
    const char *path;
    const char *model;  /* among the shared files; NULL for the file's own */
    const char *prefix; /* of its bones' names */
    double heel, toe;   /* how far its sole reaches ahead of the ankle */
} hiker;

/* Worst cases, in metres and seconds. */
typedef struct hike {
    double gap;     /* between a planted foot and the ground */
    double slide;   /* in one step, of the heel and then the ball, while it is planted */
    double scuff;   /* the same while it is within 3 mm of the ground, whatever the twin does */
    double depth;   /* of any heel, ball or toe in the ground */
    double jolt;    /* how much faster than in the twin an ankle or the hips move */
    double planted; /* the least share of the time that one foot is */
} hike;

/* The first `warm_up` seconds count only for the depth and the jolt. */
hike go_hiking(const hiker *who, terrain land, sinew_wish (*wish_at)(double seconds, double speed),
               double speed, int rate, double warm_up, double seconds);

/* Asserts the bounds on the slope and the stairs, up and down, at one of HIKING_SPEEDS. */
enum { HIKING_SPEEDS = 9 };
void check_hikes(const hiker *who, int speed_index);

/* The same at random speeds, headings, treads and starting places. SINEW_HIKES says how many. */
void check_random_hikes(const hiker *who);

/* Asserts that nothing enters the ground, scrapes or pops while starting, stopping, turning and backing on
 * them. */
void check_wandering(const hiker *who);

#endif
