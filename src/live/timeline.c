#include "live/timeline.h"

#include <stdlib.h>

#define KEPT_SECONDS 10.0

/* Each edit keeps a version alive, and a paused instance adds instants without taking any time. */
enum { MOST_EDITS = 200, MOST_BYTES = 128 << 20 };

sn_instant *sn_instant_create(const sn_update_record *record, sn_version *version, double time) {
    const size_t size = sn_record_size(record);
    sn_instant *instant = malloc(sizeof *instant + size);
    if (instant) {
        *instant = (sn_instant){NULL, sn_hold_version(version), time, memcpy(instant + 1, record, size)};
    }
    return instant;
}

void sn_instant_destroy(sn_instant *instant) {
    if (instant) {
        sn_drop_version(instant->version);
        free(instant);
    }
}

static void drop_oldest(sn_timeline *timeline) {
    sn_instant *oldest = timeline->oldest;
    timeline->oldest = oldest->later;
    timeline->size -= sn_record_size(oldest->record);
    timeline->edit_count -= oldest->later && oldest->later->version != oldest->version;
    sn_instant_destroy(oldest);
}

void sn_timeline_add(sn_timeline *timeline, const sn_instant *instant) {
    sn_instant *copy = sn_instant_create(instant->record, instant->version, instant->time);
    if (!copy) {
        return;
    }
    timeline->edit_count += timeline->newest && timeline->newest->version != copy->version;
    timeline->size += sn_record_size(copy->record);
    *(timeline->newest ? &timeline->newest->later : &timeline->oldest) = copy;
    timeline->newest = copy;
    while (timeline->oldest != copy && (sn_timeline_span(timeline) > KEPT_SECONDS ||
                                        timeline->edit_count > MOST_EDITS || timeline->size > MOST_BYTES)) {
        drop_oldest(timeline);
    }
}

void sn_timeline_clear(sn_timeline *timeline) {
    while (timeline->oldest) {
        drop_oldest(timeline);
    }
    timeline->newest = NULL;
}

double sn_timeline_span(const sn_timeline *timeline) {
    return timeline->oldest ? timeline->newest->time - timeline->oldest->time : 0;
}

const sn_instant *sn_timeline_at(const sn_timeline *timeline, double behind) {
    /* A page gives back the rounded figures of a frame. */
    const double slack = 1e-6;
    const sn_instant *instant = timeline->oldest;
    while (instant && instant->later && instant->later->time <= timeline->newest->time - behind + slack) {
        instant = instant->later;
    }
    return instant;
}
