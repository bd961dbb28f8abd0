/* A locomotion's options, with the defaults filled in, and its state. */
#ifndef SN_LOCOMOTION_H
#define SN_LOCOMOTION_H

#include <sinew/locomotion.h>

#include "locomotion/easing.h"

/* Slower than this is standing. */
#define SN_LEAST_SPEED 0.001

/* Far beyond any world, and small enough to stay finite as a float. */
#define SN_FARTHEST 1e15

/* All of it is doubles, flags too, so that it is saved as one array. Angles count from the body, but for
 * `heading` and `course`. */
typedef struct sn_body {
    double position[3];
    double heading;
    double course; /* the heading of the velocity, or the last that it had */
    double wished_speed;
    sn_eased_vector velocity;
    sn_eased look_x, look_y, direction, stance, tilt_x, tilt_y;
    double tilt_offset, is_on_ground;

    double turn_left;     /* what it still has to turn */
    double turn_rate;     /* of its own accord, which carries on */
    double turning;       /* of any kind, over the last update */
    double in_place_left; /* 0 unless it turns in place */
    double was_moving;

    /* Since it was last applied. */
    double distance, signed_distance;
    double in_place_seconds, in_place_restarted, in_place_reversed;
} sn_body;

struct sinew_locomotion {
    sinew_locomotion_options options;
    sn_body body;
};

/* From -180 up to 180. */
double sn_half_turns(double degrees);

double sn_speed_of(const sn_body *body);
bool sn_goes_backwards(const sn_body *body);
bool sn_wishes_to_move(const sn_body *body);

/* ---- turning.c */

/* Turns for a short time, and returns by how much. */
double sn_turn_for(sinew_locomotion *self, double dt);

/* Changes the heading, and what counts from it. */
void sn_turn_by(sinew_locomotion *self, double degrees);

/* ---- tilt.c */

/* Sets the goals of the tilt. After `travel` metres, it also puts the body on the ground if `lands`. */
void sn_probe_ground(sinew_locomotion *self, double travel, bool lands);

#endif
