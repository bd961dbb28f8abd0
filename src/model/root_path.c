#include "model/root_path.h"

#include "base/hash.h"
#include "math/functions.h"
#include "math/lanes.h"

/* Leaves room to add and multiply, and still to fit a float. */
#define FARTHEST 1e30

enum { CELLS_PER_LEG = 4 };

typedef struct leg {
    double seconds;
    sn_motion place, per_second;
} leg;

struct sn_root_path {
    const leg *legs; /* the last stands still, and one more after it starts at infinity */
    uint32_t last;
    bool turns; /* if not, it faces +Z throughout */
    double start;

    /* Equal spans of time, each with the last leg that starts before it. Few hold the start of two. */
    const uint32_t *cells;
    double cells_per_second, last_cell;
};

static sn_motion turned(sn_motion motion, double degrees) {
    if (degrees == 0) {
        return motion;
    }
    double sine;
    double cosine;
    sn_sin_cos_degrees(degrees, &sine, &cosine);
    return (sn_motion){motion.x * cosine + motion.z * sine, motion.z * cosine - motion.x * sine,
                       motion.degrees};
}

sn_motion sn_motion_then(sn_motion first, sn_motion second) {
    second = turned(second, first.degrees);
    return (sn_motion){first.x + second.x, first.z + second.z, first.degrees + second.degrees};
}

static double bounded(double value) {
    value = value > -FARTHEST ? value : -FARTHEST;
    return value < FARTHEST ? value : FARTHEST;
}

/* The moves are equal chords of one circle, and so is their sum a chord of it. */
sn_motion sn_motion_times(sn_motion motion, double times) {
    if (!(times > 1)) {
        return times == 1 ? motion : (sn_motion){0};
    }
    times = bounded(times);
    const double half_turn = motion.degrees == 0 ? 0 : remainder(motion.degrees, 360) / 2;
    double chords = times;
    if (fabs(half_turn) > 1e-100) {
        double one;
        double all;
        double cosine;
        sn_sin_cos_degrees(half_turn, &one, &cosine);
        sn_sin_cos_degrees(half_turn * times, &all, &cosine);
        chords = all / one;
        motion = turned(motion, half_turn * (times - 1));
    }
    return (sn_motion){bounded(motion.x * chords), bounded(motion.z * chords),
                       bounded(motion.degrees * times)};
}

SN_INLINE uint32_t cell_at(const sn_root_path *path, double seconds) {
    const double cell = seconds * path->cells_per_second;
    return (uint32_t)(cell < path->last_cell ? cell : path->last_cell);
}

static const leg *search(const sn_root_path *path, double seconds) {
    const leg *found = path->legs;
    for (uint32_t count = path->last + 1; count > 1; count -= count / 2) {
        found = found[count / 2].seconds <= seconds ? found + count / 2 : found;
    }
    return found;
}

SN_INLINE sn_motion place_at(const sn_root_path *path, double seconds) {
    seconds += path->start;
    seconds = seconds > 0 ? seconds : 0;
    const leg *at = &path->legs[path->cells[cell_at(path, seconds)]];
    at += at[1].seconds <= seconds;
    if (!SN_LIKELY(seconds < at[1].seconds)) {
        at = search(path, seconds);
    }
    const double since = seconds - at->seconds;
    return (sn_motion){at->place.x + at->per_second.x * since, at->place.z + at->per_second.z * since,
                       at->place.degrees + at->per_second.degrees * since};
}

SN_INLINE sn_motion difference(sn_motion from, sn_motion to) {
    return (sn_motion){to.x - from.x, to.z - from.z, to.degrees - from.degrees};
}

sn_motion sn_path_motion(const sn_root_path *path, double from, double to) {
    const sn_motion start = place_at(path, from);
    const sn_motion motion = difference(start, place_at(path, to));
    return path->turns ? turned(motion, -start.degrees) : motion;
}

static void lay_cells(sn_root_path *path, sn_arena *keep) {
    const uint32_t count = CELLS_PER_LEG * path->last;
    uint32_t *cells = SN_NEW(keep, uint32_t, count);
    path->cells_per_second = count / path->legs[path->last].seconds;
    path->last_cell = count - 1;
    for (uint32_t cell = 0, at = 0; cell < count; cell++) {
        while (cell_at(path, path->legs[at + 1].seconds) < cell) {
            at++;
        }
        cells[cell] = at;
    }
    path->cells = cells;
}

const sn_root_path *sn_path_through(const double *times, const sn_motion *places, uint32_t count,
                                    sn_arena *keep) {
    sn_root_path *path = SN_NEW(keep, sn_root_path, 1);
    leg *legs = SN_NEW(keep, leg, (uint64_t)count + 1);
    for (uint32_t i = 0; i < count; i++) {
        legs[i].seconds = times[i];
        legs[i].place = turned(difference(places[0], places[i]), -places[0].degrees);
        path->turns |= legs[i].place.degrees != 0;
    }
    for (uint32_t i = 0; i + 1 < count; i++) {
        const double span = times[i + 1] - times[i];
        const sn_motion way = difference(legs[i].place, legs[i + 1].place);
        if (span > 0) {
            legs[i].per_second = (sn_motion){way.x / span, way.z / span, way.degrees / span};
        }
    }
    legs[count].seconds = INFINITY;
    path->legs = legs;
    path->last = count - 1;
    lay_cells(path, keep);
    return path;
}

const sn_root_path *sn_path_from(const sn_root_path *path, double seconds, sn_arena *keep) {
    sn_root_path *later = SN_COPY(keep, sn_root_path, path, 1);
    later->start += seconds;
    return later;
}

uint64_t sn_path_bytes(const sn_root_path *path) {
    return ((uint64_t)path->last + 1) * sizeof(leg);
}

uint64_t sn_hash_path(uint64_t hash, const sn_root_path *path) {
    return sn_hash_numbers(hash, path->legs, (path->last + 1) * (sizeof(leg) / sizeof(double)),
                           sizeof(double));
}
