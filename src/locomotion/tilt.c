/* The ground under the body: its height and its slope. */
#include <math.h>

#include "animator/ground.h"
#include "locomotion/locomotion.h"
#include "math/functions.h"

typedef struct probe {
    bool met;
    double height;          /* above the position; the ray's end for a miss */
    double left, up, ahead; /* of the normal */
} probe;

static probe probe_at(const sinew_locomotion *self, double left, double ahead, double reach) {
    const double *position = self->body.position;
    double sine;
    double cosine;
    sn_sin_cos_degrees(self->body.heading, &sine, &cosine);
    const sinew_ray ray = {{(float)(position[0] + left * cosine + ahead * sine), (float)(position[1] + reach),
                            (float)(position[2] - left * sine + ahead * cosine)},
                           {0, -1, 0},
                           (float)(2 * reach)};
    sinew_hit hit;
    if (!sn_cast(&self->options.ground, &ray, &hit)) {
        return (probe){.height = -reach, .up = 1};
    }
    const float *normal = hit.normal;
    return (probe){true, (double)ray.origin[1] - hit.distance - position[1],
                   normal[0] * cosine - normal[2] * sine, normal[1], normal[0] * sine + normal[2] * cosine};
}

static void tilt_by_corners(sinew_locomotion *self) {
    const double width = fmax(self->options.tilt_width, 0.01);
    const double length = fmax(self->options.tilt_length, 0.01);
    double sum = 0;
    double to_left = 0;
    double to_front = 0;
    for (int corner = 0; corner < 4; corner++) {
        const double left = corner & 1 ? 0.5 : -0.5;
        const double ahead = corner & 2 ? 0.5 : -0.5;
        const double height = probe_at(self, left * width, ahead * length, self->options.step_height).height;
        sum += height;
        to_left += left * height;
        to_front += ahead * height;
    }
    self->body.tilt_x.goal = sn_atan2_degrees(to_left, width);
    self->body.tilt_y.goal = sn_atan2_degrees(to_front, length);
    self->body.tilt_offset = sum / 4;
}

void sn_probe_ground(sinew_locomotion *self, double travel, bool lands) {
    const sinew_locomotion_options *options = &self->options;
    sn_body *body = &self->body;
    probe under = probe_at(self, 0, 0, fmin(options->step_height + travel, SN_FARTHEST));
    body->is_on_ground = under.met;
    if (under.met && lands && !options->keep_height) {
        body->position[1] = sn_clamp(body->position[1] + under.height, -SN_FARTHEST, SN_FARTHEST);
        under.height = 0;
    }
    if (options->tilting == SINEW_TILT_LEVEL || !options->ground.cast) {
        body->tilt_x.goal = body->tilt_y.goal = body->tilt_offset = 0;
    } else if (options->tilting == SINEW_TILT_BY_CORNERS) {
        tilt_by_corners(self);
    } else if (options->tilting == SINEW_TILT_BY_NORMAL) {
        /* A normal leans away from the higher side. */
        body->tilt_x.goal = sn_atan2_degrees(-under.left, under.up);
        body->tilt_y.goal = sn_atan2_degrees(-under.ahead, under.up);
        body->tilt_offset = under.met ? under.height : 0;
    }
    body->tilt_x.goal = sn_clamp(body->tilt_x.goal, -options->tilt_right, options->tilt_left);
    body->tilt_y.goal = sn_clamp(body->tilt_y.goal, -options->tilt_down, options->tilt_up);
}
