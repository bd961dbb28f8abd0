/* What happens as an instance plays: events, root motion, states and one-shots.
 * One thread at a time may use an instance. Nothing here allocates or locks. Text belongs to the animator. */
#ifndef SINEW_PLAYING_H
#define SINEW_PLAYING_H

#include <sinew/types.h>

/* ---- Events of the last update, in the order in which they were passed */

typedef struct sinew_event {
    const char *name;
    sinew_event_id id; /* as sinew_find_event gives it */
    sinew_clip clip;   /* SINEW_NONE for one that only an `animator` rule's file has */
    const char *clip_name;
    float weight;         /* the clip's share of the pose, above 0 and up to 1 */
    float moment;         /* how far into the update it was passed, from 0 to 1 */
    uint64_t reserved[2]; /* zero */
} sinew_event;

SINEW_API int32_t sinew_event_count(const sinew_instance *instance);

/* False from sinew_event_count on, so `for (int i = 0; sinew_get_event(hero, i, &event); i++)` reads all. */
SINEW_API bool sinew_get_event(const sinew_instance *instance, int32_t index, sinew_event *event);

/* How many more there were than the load option `max_events` has room for, up to UINT64_MAX. */
SINEW_API uint64_t sinew_dropped_events(const sinew_instance *instance);

/* ---- Root motion */

/* A move, in model units and in the character's frame as it stood before, and then a turn. */
typedef struct sinew_motion {
    float move[3];
    float turn; /* degrees about +Y, so to the left */
} sinew_motion;

/* That of the last update; all 0 unless the animator has `root_motion`. */
SINEW_API sinew_motion sinew_root_motion(const sinew_instance *instance);

/* Moves and turns a character's place in the world. The move grows with its scale. Any thread may call it. */
SINEW_API void sinew_apply_motion(sinew_transform *place, sinew_motion motion);

/* ---- State machines, by the `name` of their rules; one without is "#0" and so on. For an unknown handle a
 * count is 0, a name NULL and a handle SINEW_NONE. */

SINEW_API int32_t sinew_machine_count(const sinew_animator *animator);
SINEW_API sinew_machine sinew_find_machine(const sinew_animator *animator, const char *name);
SINEW_API const char *sinew_machine_name(const sinew_animator *animator, sinew_machine machine);

SINEW_API int32_t sinew_state_count(const sinew_animator *animator, sinew_machine machine);
SINEW_API sinew_state sinew_find_state(const sinew_animator *animator, sinew_machine machine,
                                       const char *name);
SINEW_API const char *sinew_state_name(const sinew_animator *animator, sinew_machine machine,
                                       sinew_state state);

/* As the last update left it; during a fade, the destination. A machine within a state that is over stays
 * where it was. */
SINEW_API sinew_state sinew_current_state(const sinew_instance *instance, sinew_machine machine);

/* Seconds since that state was entered. */
SINEW_API float sinew_state_time(const sinew_instance *instance, sinew_machine machine);

/* Has the machine's next update go to a state, over `fade` seconds, and take no transition. If it is there
 * already it just stays. A machine within a state waits until that is entered. False, with no change, for an
 * unknown handle or a `fade` that is negative or not finite. */
SINEW_API bool sinew_set_state(sinew_instance *instance, sinew_machine machine, sinew_state state,
                               float fade);

/* ---- One-shots, in `slot` rules, which are named as machines are */

SINEW_API int32_t sinew_slot_count(const sinew_animator *animator);
SINEW_API sinew_slot sinew_find_slot(const sinew_animator *animator, const char *name);
SINEW_API const char *sinew_slot_name(const sinew_animator *animator, sinew_slot slot);

/* All zero, or a NULL pointer, gives the defaults. */
typedef struct sinew_play_options {
    float fade_in, fade_out; /* seconds; 0 takes the slot's own, and SINEW_NO_FADE cuts */
    float speed;             /* 0 is 1; below 0 it plays backwards from the clip's end */
    float skip;              /* seconds of the clip to leave out at the beginning */
    float weight;            /* up to 1; 0 is 1 */
    uint64_t reserved[6];    /* leave zero */
} sinew_play_options;

/* Plays a clip once from the next update on, in place of what the slot is playing. False, with no change,
 * for an unknown handle, a clip that the slot's `clips` leave out, or an option that is not finite. */
SINEW_API bool sinew_play(sinew_instance *instance, sinew_slot slot, sinew_clip clip,
                          const sinew_play_options *options);

/* Fades the slot out over `fade` seconds, from the next update on. False as for sinew_set_state. */
SINEW_API bool sinew_stop(sinew_instance *instance, sinew_slot slot, float fade);

/* The clip that the slot plays or is about to; SINEW_NONE once that has ended or faded out. */
SINEW_API sinew_clip sinew_playing(const sinew_instance *instance, sinew_slot slot);

#endif
