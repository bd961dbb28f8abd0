/* How a controller's value moves. */
#ifndef SN_CONTROLLERS_H
#define SN_CONTROLLERS_H

#include "animator/instance.h"

/* From `min` up to, but not, `max`. */
double sn_wrap(double value, double min, double max);

SN_INLINE double sn_into_range(const sn_controller *controller, double value) {
    if (controller->wrap) {
        return value >= controller->min && value < controller->max
                   ? value
                   : sn_wrap(value, controller->min, controller->max);
    }
    value = value > controller->min ? value : controller->min;
    return value < controller->max ? value : controller->max;
}

/* A wrapping controller's value stays below its max as a float too. */
float sn_float_in_range(const sn_controller *controller, double value);

/* An update's work for controllers that are fed with time, smoothed or connected. */
void sn_move_controllers(sinew_instance *instance, double dt);

/* Gives the rotation length 1. False if it has none, or if any part is not finite. */
bool sn_tidy_transform(const sinew_transform *given, sinew_transform *tidy);

void sn_release_triggers(sinew_instance *instance);

#endif
