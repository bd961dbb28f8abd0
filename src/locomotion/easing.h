/* Values that follow a goal: they slow down as they near it, and gather speed no faster than a limit. */
#ifndef SN_EASING_H
#define SN_EASING_H

#include <sinew/locomotion.h>

/* A shorter time of smoothing or turning means at once. */
#define SN_LEAST_TIME 0.001

typedef struct sn_eased {
    double value, goal, rate;
} sn_eased;

/* On the level: X and Z. */
typedef struct sn_eased_vector {
    double x, z, rate;
} sn_eased_vector;

/* Both take a `dt` above 0, and are true to the smooth curve only while that is short. */
void sn_ease(sn_eased *eased, sinew_smoothing smoothing, double dt);
void sn_ease_vector(sn_eased_vector *eased, double x, double z, sinew_smoothing smoothing, double dt);

static inline double sn_clamp(double value, double low, double high) {
    const double raised = value > low ? value : low;
    return raised < high ? raised : high;
}

#endif
