/* Moves all that keeps its legs: controllers, clocks, and the rules with an update of their own. */
#include "animator/playing.h"

#include "animator/controllers.h"
#include "animator/machines.h"

void sn_start_playing(sinew_instance *instance, double phase) {
    const sn_playing *playing = instance->animator->plan.playing;
    double *numbers = instance->numbers;
    for (const sn_start *start = playing->starts; start < SN_END(playing->starts, playing->start_count);
         start++) {
        numbers[start->number] = start->value + phase * start->span;
    }
    for (uint32_t i = 0; i < playing->travellers.count; i++) {
        const uint32_t controller = playing->travellers.items[i];
        *SN_AMONG(sn_travel, numbers, playing->travels[controller]) =
            (sn_travel){.leg = {numbers[controller], numbers[controller], 0}};
    }
    sn_show_machines(instance);
}

static double laps_between(double from, double step, double to, double span) {
    return span > 0 ? round((from + step - to) / span) : 0;
}

void sn_note_travel(sinew_instance *instance, uint32_t controller, double from, double to, double delta) {
    const sn_controller *own = &instance->animator->controllers[controller];
    sn_travel *travel =
        SN_AMONG(sn_travel, instance->numbers, instance->animator->plan.playing->travels[controller]);
    if (delta == 0) {
        return;
    }
    if (from != travel->leg.to) {
        travel->leg = (sn_leg){from, from, 0};
        travel->jumped = 1;
    }
    if (own->wrap && from + delta != to) {
        travel->leg.laps += laps_between(from, delta, to, own->max - own->min);
    }
    travel->leg.to = to;
    travel->amount += delta;
}

void sn_walk_on(sn_leg *leg, double step, double duration, bool loops) {
    const double from = leg->to;
    const double to = from + step;
    if (SN_LIKELY(to >= 0 && to < duration)) {
        *leg = (sn_leg){from, to, 0};
    } else if (!loops) {
        *leg = (sn_leg){from, to > 0 ? duration : 0, 0};
    } else {
        const double wrapped = sn_wrap(to, 0, duration);
        *leg = (sn_leg){from, wrapped, isfinite(to) ? laps_between(from, step, wrapped, duration) : 0};
    }
}

static void run_timers(const sn_playing *playing, const float *inputs, double *numbers, double dt) {
    for (const sn_timer *timer = playing->timers; timer < SN_END(playing->timers, playing->timer_count);
         timer++) {
        if (inputs[timer->live] > 0) {
            sn_leg *leg = SN_AMONG(sn_leg, numbers, timer->clock.number);
            const double step = dt * sn_read(inputs, timer->clock.speed);
            sn_walk_on(leg, isnan(step) ? 0 : step, timer->clock.duration, timer->clock.loop);
            sn_note_move(&numbers[timer->entry], leg->from != leg->to || leg->laps != 0);
        }
    }
}

void sn_play_on(sinew_instance *instance, double dt) {
    const sn_playing *playing = instance->animator->plan.playing;
    run_timers(playing, instance->inputs, instance->numbers, dt);
    for (const sn_updater *own = playing->updaters; own < SN_END(playing->updaters, playing->updater_count);
         own++) {
        if (instance->inputs[own->live] > 0) {
            own->update(own->data, instance, dt);
        }
    }
    if (playing->reporter_count > 0) {
        sn_report_travel(instance);
    }
    if (playing->machine_count > 0) {
        sn_note_endings(instance);
    }
    for (uint32_t i = 0; i < playing->travellers.count; i++) {
        sn_travel *travel =
            SN_AMONG(sn_travel, instance->numbers, playing->travels[playing->travellers.items[i]]);
        *travel = (sn_travel){.leg = {travel->leg.to, travel->leg.to, 0}};
    }
}
