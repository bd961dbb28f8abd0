/* One update: scalar and cheap. It moves time on and leaves the rules their inputs, but poses nothing.
 * Links do not branch on a value, which in a crowd no processor could foresee. */
#include "animator/controllers.h"
#include "animator/curves.h"
#include "animator/fade.h"
#include "animator/machines.h"

SN_INLINE void follow_short_links(const sn_update_plan *plan, const double *numbers, float *inputs) {
    const sn_short_link *link = plan->short_links;
    for (uint32_t left = plan->short_link_count; left > 0; left--, link++) {
        inputs[link->input] = sn_follow_short_link(link, numbers);
    }
}

static void follow_links(sinew_instance *instance) {
    const sn_update_plan *plan = &instance->animator->plan;
    for (const sn_link *link = plan->links; link < plan->links + plan->link_count; link++) {
        instance->inputs[link->input] = sn_follow_link(link, instance->numbers[link->controller]);
    }
}

static double past_the_ends(const sn_clock *clock, double seconds) {
    if (!clock->loop) {
        return seconds > 0 ? clock->duration : 0;
    }
    /* The usual case, with the bits that the general one would give. */
    const double wrapped = seconds - clock->duration;
    return wrapped >= 0 && wrapped < clock->duration ? wrapped : sn_wrap(seconds, 0, clock->duration);
}

SN_INLINE void run_clocks(const sn_update_plan *plan, double step, const float *inputs, double *numbers) {
    const sn_clock *clock = plan->clocks;
    for (uint32_t left = plan->clock_count; left > 0; left--, clock++) {
        const double seconds = numbers[clock->number] + step * sn_read(inputs, clock->speed);
        numbers[clock->number] =
            SN_LIKELY(seconds >= 0 && seconds < clock->duration) ? seconds : past_the_ends(clock, seconds);
    }
}

/* This and the next are what most updates have no need of. */
static void start_update(sinew_instance *instance, double step) {
    const sn_playing *playing = instance->animator->plan.playing;
    sn_move_controllers(instance, step);
    if (playing && playing->machine_count > 0) {
        sn_move_machines(instance, step);
    }
}

static void finish_update(sinew_instance *instance, double step) {
    const sn_update_plan *plan = &instance->animator->plan;
    for (uint32_t i = 0; i < plan->inversion_count; i++) {
        sn_take_inversion(&plan->inversions[i], instance->inputs);
    }
    if (instance->is_fading) {
        sn_advance_fade(instance, step);
    }
    if (plan->playing) {
        sn_play_on(instance, step);
    }
    if (plan->triggers.count > 0) {
        sn_release_triggers(instance);
    }
    if (plan->commits) {
        sn_commit_histories(instance, step);
    }
    if (plan->previous_pose) {
        sn_capture(instance, plan->previous_pose);
    }
}

void sinew_update(sinew_instance *instance, float dt) {
    const sn_update_plan *plan = &instance->animator->plan;
    const double step = dt > 0 && dt < INFINITY ? dt : 0;
    float *inputs = instance->inputs;
    double *numbers = instance->numbers;
    if (plan->has_start) {
        start_update(instance, step);
    }
    instance->is_stale = true;
    instance->detail = instance->next_detail;
    inputs[SN_INPUT_ONE] = 1;
    for (uint32_t i = 0, count = plan->latch_count; i < count; i++) {
        float *latched = inputs + plan->latches[i].input;
        memcpy(latched, latched + plan->latches[i].distance, 4 * sizeof(float));
    }
    follow_short_links(plan, numbers, inputs);
    if (plan->link_count > 0) {
        follow_links(instance);
    }
    for (uint32_t i = 0; i < plan->product_count; i++) {
        const sn_product *product = &plan->products[i];
        inputs[product->input] = inputs[product->first] * inputs[product->second];
    }
    run_clocks(plan, step, inputs, numbers);
    if (plan->has_finish | instance->is_fading) {
        finish_update(instance, step);
    }
}
