/* The picked instance's last ten seconds. */
#ifndef SN_TIMELINE_H
#define SN_TIMELINE_H

#include "live/bridge.h"
#include "live/loader.h"
#include "live/text.h"

/* One update, in one allocation with its record. */
typedef struct sn_instant {
    struct sn_instant *later;
    sn_version *version; /* held; its animator takes the record's blocks */
    double time;
    const sn_update_record *record;
} sn_instant;

/* NULL if memory runs out. */
sn_instant *sn_instant_create(const sn_update_record *record, sn_version *version, double time);

/* Takes NULL too. */
void sn_instant_destroy(sn_instant *instant);

/* All zero is empty. */
typedef struct sn_timeline {
    sn_instant *oldest, *newest;
    size_t size;
    int edit_count; /* changes of version from one instant to the next */
} sn_timeline;

/* Adds a copy, and lets go of what is too old, or too much to keep. */
void sn_timeline_add(sn_timeline *timeline, const sn_instant *instant);
void sn_timeline_clear(sn_timeline *timeline);

double sn_timeline_span(const sn_timeline *timeline);

/* The instant that showed so many seconds before the newest, or else the oldest; NULL if there is none. */
const sn_instant *sn_timeline_at(const sn_timeline *timeline, double behind);

/* A timeline that is not empty as a script for `sinew play`, from its last edit on. False if memory runs out.
 */
bool sn_write_script(const sn_timeline *timeline, sn_text *script);

#endif
