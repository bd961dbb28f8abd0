/* State machines as an update runs them. They move before anything else does, so that a pose that has to be
 * frozen can still be worked out from the last update's inputs. */
#ifndef SN_MACHINES_H
#define SN_MACHINES_H

#include "animator/sequence.h"
#include "animator/shares.h"

typedef enum sn_fade { SN_CROSS_FADE, SN_FROZEN_FADE, SN_INERTIAL_FADE, SN_NO_FADE } sn_fade;
typedef enum sn_easing { SN_LINEAR_EASE, SN_SMOOTH_EASE, SN_EASE_IN, SN_EASE_OUT } sn_easing;

/* One link of a `when`. It is followed on demand, as the inputs are still the last update's. */
typedef struct sn_condition {
    const sn_link *link; /* NULL for the short one */
    sn_short_link brief;
} sn_condition;

typedef struct sn_transition {
    uint32_t condition_count;
    float factor;
    const sn_condition *conditions;
    bool has_window, at_end;
    double window[2];
    const uint8_t *from; /* if it has a pattern: a bit for each state that it leaves */

    uint32_t to;
    sn_fade fade;
    sn_easing easing;
    const sn_link *curve; /* instead, or NULL */
    double seconds;
} sn_transition;

typedef struct sn_indices {
    uint32_t count;
    uint32_t *items;
} sn_indices;

typedef struct sn_machine_state {
    const char *name;
    sn_indices transitions; /* those without patterns */
    uint32_t first_start, start_count;
    sn_ending ending;
    bool awaits_end; /* a transition from it, or from a state around it, asks for its ending */
} sn_machine_state;

typedef struct sn_machine {
    uint32_t numbers, inputs; /* an sn_machine_numbers and an sn_machine_inputs */
    uint32_t live, lives;     /* inputs: above 0 while it runs, and the same for each state */
    uint32_t state_count, transition_count;
    sn_machine_state *states;
    sn_transition *transitions;
    sn_indices patterned;
    bool is_enabled, has_inertia;

    uint32_t frozen;          /* inputs: a pose, and with inertia another, where that was heading */
    uint32_t earlier_scratch; /* with inertia */
    struct sn_machine_level {
        const sn_level *level;
        const sn_sequence *sequence;
        uint32_t rule; /* of the level, which is it or holds it */
    } levels[SN_MAX_BONE_DETAIL + 1];

    sn_label label;
    sn_names state_names;
    sinew_machine outer;
    sinew_state outer_state;
} sn_machine;

/* Or a transition's number + 1. */
enum { SN_CHOICE_FORCED = -2, SN_CHOICE_STAY = -1, SN_CHOICE_OPEN = 0 };

typedef struct sn_machine_numbers {
    double current, previous;
    double seconds, seconds_before; /* in the state, after and before the last update */
    double fade, fade_gone, fade_seconds;
    double transition; /* + 1: the one that it fades by */
    double has_ended, is_fresh;
    double forced, forced_seconds; /* a state + 1 */

    /* Only within an update. */
    double choice, next_fade, is_caught;
} sn_machine_numbers;

/* The branches are the current state and the previous one. */
typedef struct sn_machine_inputs {
    sn_parts parts;
    float fade;
    float share; /* of the current state in the pose */
    float drift; /* how far the frozen pose has gone to where it was heading */
} sn_machine_inputs;

/* A state's weight, for a link. That of a state within another is a chain of these, from the inside out. */
typedef struct sn_watch {
    const sn_machine *machine;
    uint32_t state;
    uint32_t weight, held; /* numbers; the second is what the first was when a pose froze */
    bool follows;          /* it takes in the weight of the watch before it */
} sn_watch;

SN_INLINE sn_machine_numbers *sn_numbers_of(const sn_machine *machine, const sinew_instance *instance) {
    return SN_AMONG(sn_machine_numbers, instance->numbers, machine->numbers);
}

SN_INLINE const sn_machine_inputs *sn_inputs_of(const sn_machine *machine, const float *inputs) {
    return (const sn_machine_inputs *)(const void *)(inputs + machine->inputs);
}

/* ---- machines.c */

void sn_move_machines(sinew_instance *instance, double dt);

/* Brings the machines' inputs and the states' weights into line with their numbers. */
void sn_show_machines(sinew_instance *instance);

void sn_note_endings(sinew_instance *instance);

/* ---- freezing.c */

/* The seconds for which an inertial fade's frozen pose drifts on, ever more slowly. */
double sn_drift_seconds(double fade_seconds);

/* Stores the last update's result of each machine whose `next_fade` needs it. */
void sn_freeze_machines(sinew_instance *instance);

void sn_note_earlier_times(sinew_instance *instance, double dt);

/* A machine hands its result to this whenever the run has a `catcher`. */
void sn_catch_pose(const sn_run *run, const sn_machine *machine, const float *result);

/* ---- transitions.c, at load */

extern const sn_key sn_transition_key;

/* Reports an unknown name, and then returns SINEW_NONE. */
sinew_state sn_resolve_state(const sn_preparing *prep, const sn_machine *machine, const char *name,
                             const sn_place *place);

void sn_declare_transitions(sn_preparing *prep, const sn_value *transitions, sn_machine *machine);

#endif
