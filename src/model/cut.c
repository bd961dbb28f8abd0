/* Only the times of keys are moved, so that sampling need not know of cuts. */
#include "model/cut.h"

#include "model/root_path.h"

typedef struct cutting {
    float from, to;
    sn_arena *keep;
    size_t bytes;
} cutting;

/* The keys that a cut needs, with their new times. */
typedef struct key_span {
    uint32_t first, count;
    const float *times;
} key_span;

static void *keep_bytes(cutting *cut, size_t count, size_t size, size_t alignment) {
    cut->bytes += count * size;
    return sn_allocate(cut->keep, count, size, alignment);
}

/* There are at least two, if there were. */
static key_span cut_times(cutting *cut, const float *times, uint32_t count) {
    if (count == 1) {
        return (key_span){0, 1, times};
    }
    const uint32_t first = sn_key_before(times, count - 1, cut->from);
    const uint32_t kept = sn_key_before(times, count - 1, cut->to) + 2 - first;
    float *moved = keep_bytes(cut, kept, sizeof(float), _Alignof(float));
    for (uint32_t i = 0; i < kept; i++) {
        moved[i] = times[first + i] - cut->from;
    }
    return (key_span){first, kept, moved};
}

static void cut_grid(cutting *cut, sn_grid *grid) {
    if (!grid->times) {
        grid->shift += cut->from * grid->rate;
        return;
    }
    const key_span span = cut_times(cut, grid->times, grid->frame_count);
    grid->frames += (size_t)span.first * grid->frame_keys;
    grid->times = span.times;
    grid->frame_count = span.count;
}

static void cut_tracks(cutting *cut, sn_sampler *sampler) {
    const sn_track *whole = sampler->tracks;
    sn_track *tracks = keep_bytes(cut, sampler->track_count, sizeof(sn_track), _Alignof(sn_track));
    key_span span = {0};
    for (uint32_t i = 0; i < sampler->track_count; i++) {
        if (i == 0 || whole[i].times != whole[i - 1].times || whole[i].key_count != whole[i - 1].key_count) {
            span = cut_times(cut, whole[i].times, whole[i].key_count);
        }
        tracks[i] = whole[i];
        tracks[i].values += sn_track_key(&whole[i], span.first) - sn_track_key(&whole[i], 0);
        tracks[i].times = span.times;
        tracks[i].key_count = span.count;
    }
    sampler->tracks = tracks;
}

/* The times in a cut of a cut have been rounded, so one that is next to an end counts as on it. */
static void cut_events(const cutting *cut, const sn_clip *source, sn_clip *clip) {
    const double slack = 1e-6 * (1 + (double)cut->to);
    const double end = cut->to + slack >= source->duration ? INFINITY : cut->to - slack;
    const uint32_t first = sn_events_before(source, cut->from - slack);
    const uint32_t last = sn_events_before(source, end);
    const uint32_t count = last > first ? last - first : 0;
    sn_clip_event *events = SN_NEW(cut->keep, sn_clip_event, count);
    for (uint32_t i = 0; i < count; i++) {
        const sn_clip_event *event = &source->events[first + i];
        const float seconds = (float)event->seconds - cut->from;
        events[i] = (sn_clip_event){seconds > slack ? fminf(seconds, clip->duration) : 0, event->id};
    }
    clip->events = events;
    clip->event_count = count;
}

sn_clip sn_cut_clip(const sn_clip *source, float from, float to, sn_arena *keep) {
    cutting cut = {from, to, keep, sizeof(sn_clip)};
    sn_clip clip = *source;
    clip.duration = to - from;
    cut_grid(&cut, &clip.changes.grid);
    cut_tracks(&cut, &clip.changes);
    cut_events(&cut, source, &clip);
    clip.root_path = source->root_path && to > from ? sn_path_from(source->root_path, from, keep) : NULL;
    clip.bytes = cut.bytes;
    return clip;
}
