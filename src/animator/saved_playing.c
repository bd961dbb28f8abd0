/* What a saved block must know of machines, phases and events. Rules declare what only they know. */
#include <float.h>
#include <stddef.h>

#include "animator/machines.h"
#include "animator/phases.h"
#include "animator/saved.h"
#include "animator/slots.h"
#include "base/hash.h"

#define MACHINE_NUMBER(machine, member) SN_NUMBER_OF((machine)->numbers, sn_machine_numbers, member)
#define MACHINE_INPUT(machine, member) SN_INPUT_OF((machine)->inputs, sn_machine_inputs, member)

void sn_bound_parts(const sn_preparing *prep, uint32_t parts, uint32_t branch_count) {
    for (uint32_t i = 0; i < 3; i++) {
        sn_bound_whole_input(prep, SN_INPUT_OF(parts, sn_parts, branches) + i, branch_count - 1);
        sn_bound_weight(prep, SN_INPUT_OF(parts, sn_parts, weights) + i);
    }
}

/* Without inertia it has no room for the second pose that such a fade reads. */
static void bound_fade(const sn_preparing *prep, const sn_machine *machine, bool is_input, uint32_t index) {
    sn_declare_bound(prep, (sn_bound){.is_input = is_input,
                                      .is_whole = true,
                                      .index = index,
                                      .high = SN_NO_FADE,
                                      .left_out = machine->has_inertia ? 0 : SN_INERTIAL_FADE});
}

static void bound_machine(const sn_preparing *prep, const sn_machine *machine) {
    sn_bound_whole_number(prep, MACHINE_NUMBER(machine, current), machine->state_count - 1);
    sn_bound_whole_number(prep, MACHINE_NUMBER(machine, previous), machine->state_count - 1);
    sn_bound_whole_number(prep, MACHINE_NUMBER(machine, forced), machine->state_count);
    sn_bound_whole_number(prep, MACHINE_NUMBER(machine, transition), machine->transition_count);
    sn_bound_number(prep, MACHINE_NUMBER(machine, seconds), 0, DBL_MAX);
    sn_bound_number(prep, MACHINE_NUMBER(machine, forced_seconds), 0, DBL_MAX);
    bound_fade(prep, machine, false, MACHINE_NUMBER(machine, fade));
    bound_fade(prep, machine, true, MACHINE_INPUT(machine, fade));
    sn_bound_parts(prep, MACHINE_INPUT(machine, parts), machine->state_count);
    sn_bound_weight(prep, MACHINE_INPUT(machine, share));
    sn_bound_weight(prep, MACHINE_INPUT(machine, drift));
    if (!machine->is_enabled) {
        sn_bound_whole_input(prep, machine->live, 0);
    }
}

static bool shows_frozen(const void *machine, const sinew_instance *instance) {
    const double fade = sn_numbers_of(machine, instance)->fade;
    return fade == SN_FROZEN_FADE || fade == SN_INERTIAL_FADE;
}

static bool drifts(const void *machine, const sinew_instance *instance) {
    return sn_numbers_of(machine, instance)->fade == SN_INERTIAL_FADE;
}

static void declare_frozen_poses(const sn_preparing *prep, const sn_machine *machine) {
    if (machine->is_enabled) {
        sn_declare_saved_pose(prep, machine->frozen, shows_frozen, machine);
    }
    if (machine->is_enabled && machine->has_inertia) {
        sn_declare_saved_pose(prep, machine->frozen + prep->skeleton->pose_floats, drifts, machine);
    }
}

static bool slot_shows_frozen(const void *slot, const sinew_instance *instance) {
    const sn_slot_numbers *own =
        SN_AMONG(const sn_slot_numbers, instance->numbers, ((const sn_slot *)slot)->numbers);
    return own->frozen_weights[0] + own->frozen_weights[1] > 0;
}

static void bound_phase(const sn_preparing *prep, const sn_phase *phase) {
    sn_bound_number(prep, SN_NUMBER_OF(phase->state, sn_phase_state, place), 0, 2.0 * phase->segment_count);
    sn_bound_number(prep, SN_NUMBER_OF(phase->state, sn_phase_state, cycle), 0, phase->cycles);
    for (uint32_t i = 0; i < phase->segment_count; i++) {
        sn_bound_number(prep, phase->lengths + i, 0, 2.0 * SN_MAX_CLIP_SECONDS);
    }
}

static void bound_times(const sn_preparing *prep, const sn_rewinds *times) {
    for (uint32_t i = 0; i < times->count; i++) {
        sn_bound_number(prep, times->items[i].at, 0, 2.0 * SN_MAX_CLIP_SECONDS);
        sn_bound_number(prep, times->items[i].earlier, 0, 2.0 * SN_MAX_CLIP_SECONDS);
    }
}

void sn_declare_saved_playing(const sn_preparing *prep) {
    const sn_playing *playing = prep->animator->plan.playing;
    if (!playing) {
        return;
    }
    for (uint32_t i = 0; i < playing->machine_count; i++) {
        bound_machine(prep, playing->machines[i]);
        declare_frozen_poses(prep, playing->machines[i]);
    }
    for (uint32_t i = 0; i < playing->slot_count; i++) {
        sn_declare_saved_pose(prep, playing->slots[i]->frozen, slot_shows_frozen, playing->slots[i]);
    }
    for (uint32_t i = 0; i < playing->updater_count; i++) {
        if (playing->updaters[i].update == sn_move_phase) {
            bound_phase(prep, playing->updaters[i].data);
        }
    }
    for (uint32_t i = 0; i < playing->travellers.count; i++) {
        const sn_controller *controller = &prep->animator->controllers[playing->travellers.items[i]];
        const uint32_t travel = playing->travels[playing->travellers.items[i]];
        sn_bound_number(prep, SN_NUMBER_OF(travel, sn_travel, leg.from), controller->min, controller->max);
        sn_bound_number(prep, SN_NUMBER_OF(travel, sn_travel, leg.to), controller->min, controller->max);
    }
    bound_times(prep, &playing->legs);
    bound_times(prep, &playing->clocks);
    if (playing->reporter_count > 0) {
        const uint32_t shares = playing->player_count * (uint32_t)(sizeof(sn_shares) / sizeof(float));
        sn_declare_sheet(
            prep, (sn_sheet){.kind = SN_SHEET_SCRATCH, .first = playing->flows->shares, .count = shares});
        sn_bound_whole_number(prep, SN_NUMBER_OF(playing->report, sn_report_numbers, listed),
                              playing->max_events > 0 ? SN_MAX_EVENTS : 0);
    }
}

/* ---- The last update's events */

_Static_assert(sizeof(sn_listed_event) == 4 * sizeof(float), "it is saved as four words");

static sn_report_numbers *report_in(const sinew_instance *instance) {
    return SN_AMONG(sn_report_numbers, instance->numbers, instance->animator->plan.playing->report);
}

size_t sn_saved_events_bound(const sinew_animator *animator) {
    return animator->plan.playing ? animator->plan.playing->max_events * sizeof(sn_listed_event) : 0;
}

size_t sn_write_events(const sinew_instance *instance, unsigned char *to) {
    const size_t size =
        sn_event_room(instance) ? (size_t)report_in(instance)->listed * sizeof(sn_listed_event) : 0;
    if (to && size > 0) {
        sn_copy_little_endian(to, sn_listed_events(instance), size, sizeof(float));
    }
    return size;
}

bool sn_check_events(const sinew_animator *animator, const unsigned char *block, const unsigned char *from,
                     size_t size) {
    double listed = 0;
    if (sn_saved_events_bound(animator) > 0) {
        const size_t number = SN_NUMBER_OF(animator->plan.playing->report, sn_report_numbers, listed);
        sn_copy_little_endian(&listed, block + SN_BLOCK_NUMBERS + number * sizeof listed, sizeof listed,
                              sizeof listed);
    }
    bool are_sound = size == (size_t)listed * sizeof(sn_listed_event);
    for (size_t at = 0; are_sound && at < size; at += sizeof(sn_listed_event)) {
        sn_listed_event event;
        sn_copy_little_endian(&event, from + at, sizeof event, sizeof(float));
        are_sound = event.clip >= 0 && event.clip < animator->all_clip_count &&
                    sinew_event_name(animator, event.id) && event.weight > 0 && event.weight <= 1 &&
                    event.moment >= 0 && event.moment <= 1;
    }
    return are_sound;
}

/* An instance for crowds may have less room than the one that was saved. */
void sn_read_events(sinew_instance *instance, const unsigned char *from) {
    const uint32_t room = sn_event_room(instance);
    if (room == 0) {
        return;
    }
    sn_report_numbers *report = report_in(instance);
    if (report->listed > room) {
        report->dropped += report->listed - room;
        report->listed = room;
    }
    sn_copy_little_endian(sn_listed_events(instance), from, (size_t)report->listed * sizeof(sn_listed_event),
                          sizeof(float));
}
