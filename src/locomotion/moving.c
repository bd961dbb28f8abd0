/* Wishes, corrections, and the passing of time. */
#include <math.h>

#include "animator/controllers.h"
#include "locomotion/locomotion.h"
#include "math/functions.h"

/* An update is cut into steps this short, so that the frame rate hardly matters. */
#define STEPS_A_SECOND 240.0

/* What is left of a long update after this many steps takes as many longer ones. */
enum { MOST_STEPS = 2400 };

double sn_half_turns(double degrees) {
    return degrees >= -180 && degrees < 180 ? degrees : sn_wrap(degrees, -180, 180);
}

double sn_speed_of(const sn_body *body) {
    return sqrt(body->velocity.x * body->velocity.x + body->velocity.z * body->velocity.z);
}

/* The margin keeps a sidestep from flickering between the two. */
bool sn_goes_backwards(const sn_body *body) {
    return fabs(sn_half_turns(body->course - body->heading)) > 90.01;
}

bool sn_wishes_to_move(const sn_body *body) {
    return fabs(body->wished_speed) > SN_LEAST_SPEED;
}

static bool are_finite(const float *vector) {
    return vector && isfinite(vector[0]) && isfinite(vector[1]) && isfinite(vector[2]);
}

static double bounded(double value) {
    return sn_clamp(value, -SN_FARTHEST, SN_FARTHEST);
}

bool sinew_locomotion_wish(sinew_locomotion *locomotion, const sinew_wish *wish) {
    const sinew_locomotion_options *options = &locomotion->options;
    sn_body *body = &locomotion->body;
    if (!wish) {
        body->wished_speed = body->turn_left = 0;
        body->look_x.goal = body->look_y.goal = body->stance.goal = 0;
        return true;
    }
    if (!are_finite((const float[3]){wish->speed, wish->direction, wish->stance}) ||
        !isfinite(wish->look_x) || !isfinite(wish->look_y)) {
        return false;
    }
    const double zero = options->body_relative ? 0 : body->heading;
    body->wished_speed = bounded(wish->speed);
    body->direction.goal = sn_half_turns(wish->direction - zero);
    /* It swings the short way round. */
    body->direction.value =
        body->direction.goal + sn_half_turns(body->direction.value - body->direction.goal);
    body->look_x.goal = sn_half_turns(wish->look_x - zero);
    body->look_y.goal = sn_clamp(wish->look_y, -options->look_down, options->look_up);
    body->stance.goal = bounded(wish->stance);
    return true;
}

static void note_course(sn_body *body) {
    if (sn_speed_of(body) > SN_LEAST_SPEED) {
        body->course = sn_atan2_degrees(body->velocity.x, body->velocity.z);
    }
}

static void follow_wished_velocity(sn_body *body, sinew_smoothing smoothing, double dt) {
    const double speed = sn_wishes_to_move(body) ? body->wished_speed : 0;
    double sine;
    double cosine;
    sn_sin_cos_degrees(body->heading + body->direction.value, &sine, &cosine);
    sn_ease_vector(&body->velocity, speed * sine, speed * cosine, smoothing, dt);
    note_course(body);
}

static void travel(sinew_locomotion *self, double dt) {
    sn_body *body = &self->body;
    follow_wished_velocity(body, self->options.velocity, dt);
    const double distance = sn_speed_of(body) * dt;
    body->distance = bounded(body->distance + distance);
    body->signed_distance = bounded(body->signed_distance + (sn_goes_backwards(body) ? -distance : distance));
    if (!self->options.root_motion) {
        body->position[0] = bounded(body->position[0] + body->velocity.x * dt);
        body->position[2] = bounded(body->position[2] + body->velocity.z * dt);
    }
}

/* Returns the turn. */
static double take_steps(sinew_locomotion *self, double seconds) {
    const sinew_locomotion_options *options = &self->options;
    sn_body *body = &self->body;
    /* A float's 1/60 is a little more than four steps. */
    const int count = (int)sn_clamp(ceil(seconds * STEPS_A_SECOND - 0.001), 1, MOST_STEPS);
    const double dt = seconds / count;
    double turn = 0;
    for (int step = 0; step < count; step++) {
        turn += sn_turn_for(self, dt);
        sn_ease(&body->direction, options->direction, dt);
        travel(self, dt);
        sn_ease(&body->look_y, options->look_y, dt);
        sn_ease(&body->stance, options->stance, dt);
        if (options->tilting != SINEW_TILT_FROZEN) {
            sn_ease(&body->tilt_x, options->tilt, dt);
            sn_ease(&body->tilt_y, options->tilt, dt);
        }
    }
    return turn;
}

void sinew_locomotion_update(sinew_locomotion *locomotion, float dt) {
    sn_body *body = &locomotion->body;
    const double x = body->position[0];
    const double z = body->position[2];
    if (dt > 0 && dt < INFINITY) {
        const double first = fmin(dt, MOST_STEPS / STEPS_A_SECOND);
        double turn = take_steps(locomotion, first);
        turn += dt > first ? take_steps(locomotion, dt - first) : 0;
        body->turning = bounded(turn / dt);
        body->in_place_seconds = bounded(body->in_place_seconds);
    }
    sn_probe_ground(locomotion, fabs(body->position[0] - x) + fabs(body->position[2] - z), true);
}

bool sinew_locomotion_place(sinew_locomotion *locomotion, const float *position) {
    if (!are_finite(position)) {
        return false;
    }
    for (int axis = 0; axis < 3; axis++) {
        /* Being handed back its own position must not round it. */
        double *own = &locomotion->body.position[axis];
        *own = (float)*own == position[axis] ? *own : bounded(position[axis]);
    }
    sn_probe_ground(locomotion, 0, false);
    return true;
}

bool sinew_locomotion_set_velocity(sinew_locomotion *locomotion, const float *velocity) {
    if (!are_finite(velocity)) {
        return false;
    }
    locomotion->body.velocity.x = bounded(velocity[0]);
    locomotion->body.velocity.z = bounded(velocity[2]);
    note_course(&locomotion->body);
    return true;
}

static void end_turns(sn_body *body) {
    body->turn_left = body->turn_rate = body->turning = body->in_place_left = 0;
}

bool sinew_locomotion_set_heading(sinew_locomotion *locomotion, float heading) {
    if (!isfinite(heading)) {
        return false;
    }
    sn_body *body = &locomotion->body;
    body->heading = sn_half_turns(heading);
    body->course = sn_speed_of(body) > SN_LEAST_SPEED ? body->course : body->heading;
    end_turns(body);
    return true;
}

bool sinew_locomotion_move(sinew_locomotion *locomotion, sinew_motion motion) {
    const float *move = motion.move;
    if (!are_finite(move) || !isfinite(motion.turn)) {
        return false;
    }
    sn_body *body = &locomotion->body;
    const double scale = locomotion->options.scale;
    double sine;
    double cosine;
    sn_sin_cos_degrees(body->heading, &sine, &cosine);
    const double x = scale * (move[0] * cosine + move[2] * sine);
    const double z = scale * (move[2] * cosine - move[0] * sine);
    body->position[0] = bounded(body->position[0] + x);
    body->position[1] = bounded(body->position[1] + scale * move[1]);
    body->position[2] = bounded(body->position[2] + z);
    sn_turn_by(locomotion, sn_half_turns(motion.turn));
    sn_probe_ground(locomotion, fabs(x) + fabs(z), true);
    return true;
}

bool sinew_locomotion_turn(sinew_locomotion *locomotion, float degrees) {
    if (!isfinite(degrees)) {
        return false;
    }
    locomotion->body.turn_left = bounded(locomotion->body.turn_left + degrees);
    return true;
}

void sinew_locomotion_face_look(sinew_locomotion *locomotion) {
    locomotion->body.turn_left = locomotion->body.look_x.goal;
    locomotion->body.in_place_left = 0;
}

void sinew_locomotion_stop(sinew_locomotion *locomotion) {
    locomotion->body.velocity = (sn_eased_vector){0, 0, 0};
    locomotion->body.wished_speed = 0;
    end_turns(&locomotion->body);
}

void sinew_locomotion_cancel_turn_in_place(sinew_locomotion *locomotion) {
    locomotion->body.in_place_left = 0;
}

void sinew_locomotion_settle(sinew_locomotion *locomotion) {
    const sinew_locomotion_options *options = &locomotion->options;
    const sinew_smoothing at_once = {0, 0};
    sn_body *body = &locomotion->body;
    sn_eased *const all[] = {&body->look_x, &body->look_y, &body->direction,
                             &body->stance, &body->tilt_x, &body->tilt_y};
    for (size_t i = 0; i < SN_COUNT(all); i++) {
        sn_ease(all[i], at_once, 1);
    }
    body->look_x.value = sn_clamp(body->look_x.value, -options->look_right, options->look_left);
    follow_wished_velocity(body, at_once, 1);
}
