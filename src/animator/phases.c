#include "animator/phases.h"

#include "animator/controllers.h"

typedef struct spot {
    double place, cycle;
} spot;

typedef struct members {
    sn_member *const *first, *const *end;
} members;

static uint32_t segment_at(const sn_phase *phase, double place) {
    return place < phase->segment_count ? (uint32_t)place : phase->segment_count - 1;
}

/* The members from the first that shows to the last. */
static members shown_members(const sn_phase *phase, const float *inputs) {
    members shown = {phase->members, SN_END(phase->members, phase->member_count)};
    while (shown.first < shown.end && !(inputs[shown.first[0]->weight] > 0)) {
        shown.first++;
    }
    while (shown.first < shown.end && !(inputs[shown.end[-1]->weight] > 0)) {
        shown.end--;
    }
    return shown;
}

/* Leaves each segment's seconds in `lengths`, unless no clip shows. Returns those of the cycle, or else 0. */
static double weigh_lengths(const sn_phase *phase, members shown, const float *inputs, double *lengths) {
    double period = 0;
    for (uint32_t segment = 0; segment < phase->segment_count; segment++) {
        double total = 0;
        double length = 0;
        for (sn_member *const *member = shown.first; member < shown.end; member++) {
            const double weight = (*member)->leads ? inputs[(*member)->weight] : 0;
            total += weight;
            length += weight * (*member)->lengths[segment];
        }
        if (!(total > 0)) {
            return 0;
        }
        lengths[segment] = length / total;
        period += lengths[segment];
    }
    return period;
}

bool sn_phase_runs(const sn_phase *phase, const float *inputs) {
    bool runs = phase->drive == SN_BY_TIME;
    for (uint32_t i = 0; i < phase->member_count && !runs; i++) {
        runs = phase->members[i]->leads && inputs[phase->members[i]->weight] > 0;
    }
    return runs;
}

static double mean_stride(const sn_phase *phase, const float *inputs) {
    double total = 0;
    double length = 0;
    for (const sn_stride *stride = phase->strides; stride < SN_END(phase->strides, phase->stride_count);
         stride++) {
        total += inputs[stride->weight];
        length += inputs[stride->weight] * stride->length;
    }
    return total > 0 ? length / total : 0;
}

static double seconds_at(const sn_phase *phase, const double *lengths, double place) {
    const uint32_t own = segment_at(phase, place);
    double seconds = (place - own) * lengths[own];
    for (uint32_t segment = 0; segment < own; segment++) {
        seconds += lengths[segment];
    }
    return seconds;
}

static double place_at(const sn_phase *phase, const double *lengths, double seconds) {
    uint32_t segment = 0;
    for (; segment + 1 < phase->segment_count && seconds >= lengths[segment]; segment++) {
        seconds -= lengths[segment];
    }
    return segment + (seconds < lengths[segment] ? seconds / lengths[segment] : 1);
}

static spot moved_by(const sn_phase *phase, const double *lengths, double period, spot from, double seconds) {
    sn_leg leg = {.to = seconds_at(phase, lengths, from.place)};
    sn_walk_on(&leg, seconds, period, phase->loops);
    return (spot){place_at(phase, lengths, leg.to), from.cycle + leg.laps};
}

static spot at_fraction(const sn_phase *phase, const double *lengths, double fraction) {
    if (phase->mark_count == 0) {
        return (spot){fraction, 0};
    }
    const double period = seconds_at(phase, lengths, phase->segment_count);
    return moved_by(phase, lengths, period, (spot){phase->origin, 0}, fraction * period);
}

/* A clip that is as good as at its end has begun again, so that one that starts there does so at 0. */
SN_INLINE sn_leg member_at(const sn_phase *phase, const sn_member *member, spot at) {
    const uint32_t segment = segment_at(phase, at.place);
    const double cycle = member->cycles > 1 ? sn_wrap(at.cycle, 0, member->cycles) : 0;
    const double *mark = member->marks + (size_t)cycle * phase->segment_count + segment;
    sn_leg leg = {0, mark[0] + (at.place - segment) * (mark[1] - mark[0]),
                  member->cycles > 1 ? round((at.cycle - cycle) / member->cycles) : at.cycle};
    if (phase->mark_count > 0 && leg.to >= member->duration * (1 - 1e-12)) {
        leg.to = leg.to > member->duration ? leg.to - member->duration : 0;
        leg.laps++;
    }
    return leg;
}

sn_leg sn_member_at_fraction(const sn_member *member, const double *numbers, double fraction) {
    return member_at(member->phase, member,
                     at_fraction(member->phase, numbers + member->phase->lengths, fraction));
}

static double step_of(const sn_phase *phase, const sinew_instance *instance, double period, double dt) {
    if (phase->drive == SN_BY_CLOCK) {
        return dt * sn_read(instance->inputs, phase->target);
    }
    const double distance = SN_AMONG(sn_travel, instance->numbers, phase->travel)->amount;
    const double stride = mean_stride(phase, instance->inputs);
    return stride != 0
               ? distance * phase->travel_scale * sn_read(instance->inputs, phase->target) / stride * period
               : 0;
}

static sn_leg from_origin(const sn_phase *phase, spot at) {
    const bool is_before = at.place < phase->origin;
    return (sn_leg){0, (at.place - phase->origin) / phase->segment_count + is_before, at.cycle - is_before};
}

SN_INLINE sn_leg leg_between(sn_leg from, sn_leg to) {
    return (sn_leg){from.to, to.to, to.laps - from.laps};
}

void sn_move_phase(const void *data, sinew_instance *instance, double dt) {
    const sn_phase *phase = data;
    const float *inputs = instance->inputs;
    double *numbers = instance->numbers;
    double *lengths = numbers + phase->lengths;
    sn_phase_state *state = SN_AMONG(sn_phase_state, numbers, phase->state);
    const members shown = shown_members(phase, inputs);
    const double period = weigh_lengths(phase, shown, inputs, lengths);
    /* An instance's own phase may start it in the next cycle. */
    const bool is_beyond = state->place > phase->segment_count;
    const spot from = {is_beyond ? state->place - phase->segment_count : state->place,
                       state->cycle + is_beyond};
    spot to = from;
    if (period > 0 && phase->drive == SN_BY_TIME) {
        to = at_fraction(phase, lengths, lanes_clamp(sn_read(inputs, phase->target), 0, 1));
    } else if (period > 0) {
        const double step = step_of(phase, instance, period, dt);
        to = step != 0 && isfinite(step) ? moved_by(phase, lengths, period, from, step) : from;
    }
    for (sn_member *const *each = shown.first; each < shown.end; each++) {
        const sn_member *member = *each;
        if (inputs[member->weight] > 0) {
            *SN_AMONG(sn_leg, numbers, member->leg) =
                leg_between(member_at(phase, member, from), member_at(phase, member, to));
        }
    }
    sn_note_move(&state->entry, to.place != from.place || to.cycle != from.cycle);
    state->leg = leg_between(from_origin(phase, from), from_origin(phase, to));
    state->place = to.place;
    state->cycle = to.cycle >= 0 && to.cycle < phase->cycles ? to.cycle : sn_wrap(to.cycle, 0, phase->cycles);
}
