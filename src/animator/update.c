/* One update: scalar and cheap. It moves time on and leaves the rules their inputs, but poses nothing. */
#include "animator/controllers.h"

/* With no branch on the value, which in a crowd no processor could foresee. */
SN_INLINE double follow_curve(const sn_link *link, double x) {
    const sn_segment *segment = link->segments;
    for (uint32_t left = link->point_count + 1; left > 1; left -= left / 2) {
        segment += segment[left / 2].x <= x ? left / 2 : 0;
    }
    return segment->y + (x - segment->x) * segment->slope;
}

static void follow_cyclic_links(sinew_instance *instance) {
    const sn_update_plan *plan = &instance->animator->plan;
    for (uint32_t i = 0; i < plan->cyclic_link_count; i++) {
        const sn_cyclic_link *cyclic = &plan->cyclic_links[i];
        const sn_controller *controller = &instance->animator->controllers[cyclic->link.controller];
        double x = instance->numbers[cyclic->link.controller];
        if (cyclic->repeat > 1) {
            x = controller->min +
                sn_wrap((x - controller->min) * cyclic->repeat, 0, controller->max - controller->min);
        }
        const float y = (float)follow_curve(&cyclic->link, x);
        instance->inputs[cyclic->link.input] = cyclic->wrap_output ? (float)sn_wrap(y, 0, 1) : y;
    }
}

static double past_the_ends(const sn_clock *clock, double seconds) {
    if (clock->loop) {
        return sn_wrap(seconds, 0, clock->duration);
    }
    return seconds > 0 ? clock->duration : 0;
}

void sinew_update(sinew_instance *instance, float dt) {
    const sn_update_plan *plan = &instance->animator->plan;
    const double step = dt > 0 && dt < INFINITY ? dt : 0;
    float *inputs = instance->inputs;
    double *numbers = instance->numbers;
    instance->updates++;
    instance->detail = instance->next_detail;
    inputs[SN_INPUT_ONE] = 1;
    if (plan->timed.count + plan->smoothed.count > 0) {
        sn_move_controllers(instance, step);
    }
    for (uint32_t i = 0, count = plan->latch_count; i < count; i++) {
        float *latched = inputs + plan->latches[i].input;
        memcpy(latched, latched + plan->latches[i].distance, 4 * sizeof(float));
    }
    for (uint32_t i = 0; i < plan->link_count; i++) {
        const sn_link *link = &plan->links[i];
        inputs[link->input] = (float)follow_curve(link, numbers[link->controller]);
    }
    if (plan->cyclic_link_count > 0) {
        follow_cyclic_links(instance);
    }
    for (uint32_t i = 0; i < plan->product_count; i++) {
        const sn_product *product = &plan->products[i];
        inputs[product->input] = inputs[product->first] * inputs[product->second];
    }
    for (uint32_t i = 0; i < plan->clock_count; i++) {
        const sn_clock *clock = &plan->clocks[i];
        const double seconds = numbers[clock->number] + step * sn_read(inputs, clock->speed);
        numbers[clock->number] =
            seconds >= 0 && seconds < clock->duration ? seconds : past_the_ends(clock, seconds);
    }
    if (plan->triggers.count > 0) {
        sn_release_triggers(instance);
    }
    if (plan->history) {
        sn_capture(instance, plan->history);
    }
}
