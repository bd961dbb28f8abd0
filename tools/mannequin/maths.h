/* Short forms of what modelling and posing use most. Lengths are in metres and angles in degrees. */
#ifndef MANNEQUIN_MATHS_H
#define MANNEQUIN_MATHS_H

#include <stddef.h>

#include <cglm/struct.h>

#include "base/arena.h"

static inline vec3s xyz(float x, float y, float z) {
    return (vec3s){{x, y, z}};
}

/* Ry·Rx·Rz. More x leans forward, more y turns left, more z raises the left side. */
versors euler(vec3s degrees);

versors rotation_between(versors from, versors to, float fraction);

/* Of a number of whole turns. */
float sine(float turns);
float cosine(float turns);

typedef struct key {
    float time, value;
} key;

/* A smooth curve through keys that never overshoots them and is flat beyond its ends. */
float curve_at(const key *keys, size_t count, float time);

#define CURVE(keys, time) curve_at(keys, SN_COUNT(keys), time)

/* A cubic from `from` at 0 to `to` at 1, with the given slopes there. */
float hermite(float from, float from_slope, float to, float to_slope, float t);

#endif
