#include "locomotion/easing.h"

#include <math.h>

#include "math/functions.h"

static double acceleration_of(sinew_smoothing smoothing) {
    return 4.0 * smoothing.range / ((double)smoothing.time * smoothing.time);
}

void sn_ease(sn_eased *eased, sinew_smoothing smoothing, double dt) {
    const double gap = eased->goal - eased->value;
    if (smoothing.time < SN_LEAST_TIME || gap == 0) {
        *eased = (sn_eased){eased->goal, eased->goal, 0};
        return;
    }
    const double sign = gap > 0 ? 1 : -1;
    /* The creep makes it arrive. */
    const double creep = 0.0025 * smoothing.range * dt / smoothing.time;
    const double wanted = fmin(fabs(gap) * sn_approach(4 * dt / smoothing.time) + creep, fabs(gap));
    const double step = sign * fmin(wanted, (sign * eased->rate + acceleration_of(smoothing) * dt) * dt);
    eased->value = step == gap ? eased->goal : eased->value + step;
    eased->rate = step / dt;
}

void sn_ease_vector(sn_eased_vector *eased, double x, double z, sinew_smoothing smoothing, double dt) {
    const double gap_x = x - eased->x;
    const double gap_z = z - eased->z;
    const double gap = sqrt(gap_x * gap_x + gap_z * gap_z);
    if (smoothing.time < SN_LEAST_TIME || gap <= 1e-4) {
        *eased = (sn_eased_vector){x, z, 0};
        return;
    }
    const double step = fmin(gap * sn_approach(4 * dt / smoothing.time),
                             (eased->rate + acceleration_of(smoothing) * dt) * dt);
    *eased = (sn_eased_vector){eased->x + gap_x * (step / gap), eased->z + gap_z * (step / gap), step / dt};
}
