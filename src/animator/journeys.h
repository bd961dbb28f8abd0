/* What a player met on its way through a clip in one update. The cost does not grow with the way's length. */
#ifndef SN_JOURNEYS_H
#define SN_JOURNEYS_H

#include "animator/playing.h"
#include "model/root_path.h"

typedef struct sn_listing {
    sn_listed_event *events; /* by their moments */
    uint32_t count, room;
} sn_listing;

/* Times within an update, from 0 to 1. */
typedef struct sn_moments {
    double first, last;
} sn_moments;

typedef struct sn_journey {
    /* What to look for. Either may be NULL. */
    const sn_clip *events_of;
    const sn_root_path *path;
    double duration;
    bool loops; /* its two ends are one place */

    /* NULL to count the events alone. */
    sn_listing *listing;
    int32_t clip;
    float weight;

    double event_count;
    sn_motion motion;
    bool wrapped;
} sn_journey;

/* Passes all times in (from, to]. */
void sn_pass(sn_journey *journey, sn_leg leg, sn_moments moments);

/* Meets one time without passing any. */
void sn_land(sn_journey *journey, double seconds, double moment);

/* Fills in `loops`, and takes the player's whole way. */
void sn_take_journey(sn_journey *journey, const sn_player *player, const double *numbers);

SN_INLINE bool sn_is_forwards(sn_leg leg) {
    return leg.laps != 0 ? leg.laps > 0 : leg.to > leg.from;
}

SN_INLINE bool sn_moves(sn_leg leg) {
    return leg.from != leg.to || leg.laps != 0;
}

/* Whether its clip wrapped in this update, or stands at its end. */
bool sn_has_ended(const sn_player *player, const sinew_instance *instance);

#endif
