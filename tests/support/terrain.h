/* Ground for rays that point straight down. It is level up to z = `start`, and then climbs along +Z. */
#ifndef TESTS_TERRAIN_H
#define TESTS_TERRAIN_H

#include <sinew/ground.h>

typedef struct terrain {
    double start;
    double slope;       /* rise over run */
    double rise, tread; /* of stairs, if there is a tread */
    double side_slope;  /* along +X, everywhere */
    long rays;
} terrain;

double terrain_height(const terrain *land, double x, double z);

sinew_ground ground_of(terrain *land);

#endif
