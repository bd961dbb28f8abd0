/* The part of an update that knows how time went, and not only where it is: machines, shared phases, slots,
 * events and root motion. An animator with none of these has no sn_playing, and pays nothing for it. */
#ifndef SN_PLAYING_H
#define SN_PLAYING_H

#include "animator/instance.h"

/* Seconds as floats add up to a hair more or less than a round time, so this near counts as there. */
#define SN_NEARLY 1e-6

/* A struct of doubles that lies among an instance's numbers, and room for one. */
#define SN_AMONG(type, numbers, at) ((type *)((numbers) + (at)))
#define SN_NEW_NUMBERS(prep, type) sn_new_numbers(prep, sizeof(type) / sizeof(double))

/* One update's travel: from one place to another, and past the ends so many times, below 0 if backwards. */
typedef struct sn_leg {
    double from, to, laps;
} sn_leg;

enum { SN_LEG_TO = 1 };

/* How a controller has been advanced since the last update. */
typedef struct sn_travel {
    sn_leg leg;
    double amount; /* as it was asked for, even past the ends of a range that clamps */
    double jumped; /* 1 if it began somewhere else than the last travel ended */
} sn_travel;

/* A clip's starting point may fire until the update in which it first moves is over. */
enum { SN_ENTERED, SN_LEAVING, SN_WAITING };

SN_INLINE void sn_note_move(double *entry, bool moved) {
    *entry = *entry == SN_WAITING ? (moved ? SN_LEAVING : SN_WAITING) : SN_ENTERED;
}

/* Something that goes through a clip, either by legs of its own or by a controller's travel along a route. */
typedef struct sn_player {
    int32_t clip;         /* SINEW_NONE in a slot, and for a phase, which goes from 0 to 1 */
    uint32_t clip_number; /* in a slot: the number that holds the clip + 1 */
    uint32_t live, shown; /* inputs that are above 0 while its state runs, and while its point shows */
    uint32_t leg, entry;  /* numbers */
    bool has_legs, loops, is_in_slot;
    const struct sn_route *route;
    sn_target target;               /* with legs its speed, and else its time */
    const struct sn_member *member; /* if it shares a phase */
} sn_player;

/* A clock whose legs are kept. */
typedef struct sn_timer {
    sn_clock clock; /* its number is the leg */
    uint32_t live, entry;
} sn_timer;

/* What a number is when its state is entered. A new instance adds its phase times `span`. */
typedef struct sn_start {
    uint32_t number;
    double value, span;
} sn_start;

/* A rule's own part of an update. It comes after links and clocks. */
typedef struct sn_updater {
    void (*update)(const void *data, sinew_instance *instance, double dt);
    const void *data;
    uint32_t live;
} sn_updater;

/* A number or an input that moves with time, and another that holds what it was before the last update. */
typedef struct sn_rewind {
    uint32_t at, earlier;
} sn_rewind;

typedef struct sn_rewinds {
    uint32_t count;
    sn_rewind *items;
} sn_rewinds;

/* What games call a machine or a slot. */
typedef struct sn_label {
    const char *name;
    bool is_inner;
} sn_label;

/* What the last update found. */
typedef struct sn_report_numbers {
    double listed, dropped;
    double x, z, degrees;
} sn_report_numbers;

typedef struct sn_listed_event {
    int32_t clip;
    sinew_event_id id;
    float weight, moment;
} sn_listed_event;

typedef struct sn_playing {
    uint32_t timer_count, updater_count, machine_count, watch_count, reporter_count;
    sn_timer *timers;
    sn_updater *updaters;
    struct sn_machine **machines; /* each after the one that holds it */
    struct sn_watch *watches;
    sn_player *players;
    uint32_t *reporters; /* the players that can have events or root motion */
    sn_controller_list travellers;
    uint32_t *travels; /* per controller, for those: its sn_travel */

    const struct sn_flows *flows;
    uint32_t report; /* numbers, if there are reporters */
    uint32_t max_events, max_crowd_events;

    /* For inertial fades. Legs keep their own past; the others are copied in each update. */
    bool has_inertia;
    sn_rewinds legs, clocks, inputs;
    uint32_t last_dt;       /* a number */
    uint32_t catch_scratch; /* the pose that is worked out when a fade freezes one */
    uint32_t holder_count;
    uint32_t *holder_weights; /* inputs, of the rules that are machines or hold any */
    bool poses_in_update;

    uint32_t player_count, start_count, slot_count;
    sn_start *starts;
    struct sn_slot **slots;
    sn_names machine_names, slot_names;
} sn_playing;

/* `phase` is from 0 to 1. The controllers have their first values. */
void sn_start_playing(sinew_instance *instance, double phase);

/* Follows the links, and leaves no travel. */
void sn_play_on(sinew_instance *instance, double dt);

/* Moves a leg on from where it ended, within a clip or round it. */
void sn_walk_on(sn_leg *leg, double step, double duration, bool loops);

/* For a controller that was `from`, and is `to` after `delta`. */
void sn_note_travel(sinew_instance *instance, uint32_t controller, double from, double to, double delta);

/* ---- reports.c */

void sn_report_travel(sinew_instance *instance);

SN_INLINE uint32_t sn_event_room(const sinew_instance *instance) {
    const sn_playing *playing = instance->animator->plan.playing;
    if (!playing) {
        return 0;
    }
    return instance->is_for_crowds ? playing->max_crowd_events : playing->max_events;
}

/* They follow the inputs, and any pose that a switch fades from. */
SN_INLINE sn_listed_event *sn_listed_events(const sinew_instance *instance) {
    const sinew_animator *animator = instance->animator;
    const uint32_t faded = instance->was_switched ? animator->model->skeleton.pose_floats : 0;
    return (sn_listed_event *)(void *)(instance->inputs + animator->input_count + faded);
}

#endif
