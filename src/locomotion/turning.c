/* How the body turns: of its own accord, in place after the look, and dragged by a look past its limits. */
#include <math.h>

#include "locomotion/locomotion.h"
#include "math/functions.h"

#define QUARTER_TURN 90.0

void sn_turn_by(sinew_locomotion *self, double degrees) {
    sn_body *body = &self->body;
    body->heading = sn_half_turns(body->heading + degrees);
    body->look_x.value -= degrees;
    body->direction.value -= degrees;
    if (!self->options.body_relative) {
        body->look_x.goal -= degrees;
        body->direction.goal -= degrees;
    }
    /* Whole turns of the body must not pile up in these. */
    const double rounds = body->direction.goal - sn_half_turns(body->direction.goal);
    body->direction.goal -= rounds;
    body->direction.value -= rounds;
    body->look_x.goal = sn_half_turns(body->look_x.goal);
}

static double own_turn(const sn_body *body, double time, double dt) {
    if (time < SN_LEAST_TIME) {
        return body->turn_left;
    }
    const double fastest = QUARTER_TURN / time;
    if (sn_wishes_to_move(body)) {
        const double sign = body->turn_left < 0 ? -1 : 1;
        const double most =
            sn_clamp(sign * body->turn_rate + 360 * dt / (time * time), -fastest, fastest) * dt;
        return body->turn_left == 0 ? 0
                                    : sign * fmin(fabs(body->turn_left) * sn_approach(4 * dt / time), most);
    }
    const double rate = sn_clamp(body->turn_rate, -fastest, fastest);
    const double wanted =
        sn_clamp(body->turn_left * sn_approach(2.5 * dt / time), -fastest * dt, fastest * dt);
    const double change = 315 * dt / time;
    return sn_clamp(wanted, (rate - change) * dt, (rate + change) * dt);
}

static void restart_clock(sn_body *body) {
    body->in_place_restarted = true;
    body->in_place_reversed = false;
    body->in_place_seconds = 0;
}

static void start_turn_in_place(const sinew_locomotion_options *options, sn_body *body) {
    const double look = body->look_x.goal;
    const double side = (look > options->turn_in_place_left) - (look < -options->turn_in_place_right);
    if (side != 0 && body->in_place_left == 0) {
        body->in_place_left = side * QUARTER_TURN;
        restart_clock(body);
    } else if (side * body->in_place_left < 0) {
        body->in_place_left += side * QUARTER_TURN;
        body->in_place_reversed = body->in_place_reversed == 0;
        /* Applying reverses first and adds the time afterwards. */
        body->in_place_seconds = -body->in_place_seconds;
    }
}

/* Returns whether one runs, and then sets `turn`. */
static bool turn_in_place(const sinew_locomotion_options *options, sn_body *body, double dt, double *turn) {
    const bool is_moving = sn_wishes_to_move(body);
    const bool has_stopped = body->was_moving != 0 && !is_moving;
    body->was_moving = is_moving;
    if (is_moving || options->no_turn_in_place || options->no_turning ||
        options->facing == SINEW_FACE_TRAVEL) {
        body->in_place_left = 0;
        return false;
    }
    if (has_stopped) {
        restart_clock(body);
    }
    start_turn_in_place(options, body);
    if (body->in_place_left == 0) {
        return false;
    }
    const double most = options->turn_in_place_time < SN_LEAST_TIME
                            ? QUARTER_TURN
                            : QUARTER_TURN * dt / options->turn_in_place_time;
    *turn = sn_clamp(body->in_place_left, -most, most);
    body->in_place_left -= *turn;
    return true;
}

static void aim_body(const sinew_locomotion_options *options, sn_body *body) {
    if (sn_wishes_to_move(body) && options->facing == SINEW_FACE_LOOK) {
        body->turn_left = body->look_x.goal;
    } else if (sn_wishes_to_move(body) && options->facing == SINEW_FACE_TRAVEL) {
        body->turn_left = sn_half_turns(body->direction.goal);
    }
}

double sn_turn_for(sinew_locomotion *self, double dt) {
    const sinew_locomotion_options *options = &self->options;
    sn_body *body = &self->body;
    aim_body(options, body);
    body->turn_left = options->no_turning ? 0 : body->turn_left;
    double turn = options->no_turning ? 0 : own_turn(body, options->turn_time, dt);
    const bool is_in_place = turn_in_place(options, body, dt, &turn);
    body->turn_rate = is_in_place ? 0 : turn / dt;
    body->in_place_seconds += dt;

    /* A look that turns with the body could never be caught up with. */
    const bool drags = !options->limit_look && !options->no_turning && !options->body_relative &&
                       options->facing != SINEW_FACE_TRAVEL;
    if (drags) {
        turn =
            sn_clamp(turn, body->look_x.goal - options->look_left, body->look_x.goal + options->look_right);
    }
    sn_turn_by(self, turn);
    if (turn != 0) {
        body->turn_left = turn > 0 ? fmax(body->turn_left - turn, 0) : fmin(body->turn_left - turn, 0);
    }
    sn_ease(&body->look_x, options->look_x, dt);
    if (!drags) {
        body->look_x.value = sn_clamp(body->look_x.value, -options->look_right, options->look_left);
    }
    return turn;
}
