/* The phase that the clips of a blend space share. Its marks, the events that are lined up, cut a cycle into
 * segments. A place is a segment's number and a share of it, and stays put when the weights change. */
#ifndef SN_PHASES_H
#define SN_PHASES_H

#include "animator/playing.h"
#include "animator/preparing.h"

typedef struct sn_member {
    const struct sn_phase *phase;
    const sn_value *clip; /* only while it is declared */
    int32_t clip_index;
    uint32_t leg;    /* numbers */
    uint32_t weight; /* an input: that of its point, times those of the points around it */
    uint32_t player; /* + 1 */
    bool leads;      /* it gives its point a duration */
    bool has_events;
    double duration;
    uint32_t cycles;       /* that the clip holds */
    const double *marks;   /* seconds, which rise on past the clip's end; one more for the first again */
    const double *lengths; /* of each segment, on average */
} sn_member;

/* A point's stride is given, or else its first clip's root motion. */
typedef struct sn_stride {
    uint32_t weight;
    double length;
    const sn_member *member;
} sn_stride;

typedef enum sn_drive { SN_BY_CLOCK, SN_BY_TIME, SN_BY_DISTANCE } sn_drive;

typedef struct sn_phase {
    sn_drive drive;
    sn_target target; /* the speed or the time */
    uint32_t travel;  /* numbers, for a distance */
    double travel_scale;
    bool loops;

    uint32_t mark_count, segment_count; /* without marks there is one segment */
    double origin;                      /* the place where the first clip with marks starts */
    double cycles;                      /* after which all the clips are where they began */
    uint32_t state, lengths;            /* numbers: an sn_phase_state, and each segment's seconds */
    uint32_t member_count, stride_count;
    sn_member **members;
    sn_stride *strides;

    /* Only while it is declared. */
    const sn_value *sync, *distance;
} sn_phase;

typedef struct sn_phase_state {
    sn_leg leg; /* in cycles from the origin */
    double place, cycle, entry;
} sn_phase_state;

/* An sn_updater with a phase as its data. It follows those that weigh the points. */
void sn_move_phase(const void *data, sinew_instance *instance, double dt);

/* False while it stands still for lack of a clip that shows and gives it a period. */
bool sn_phase_runs(const sn_phase *phase, const float *inputs);

/* The end of a leg from the clip's start, for a fraction of the cycle's seconds. */
sn_leg sn_member_at_fraction(const sn_member *member, const double *numbers, double fraction);

/* ---- phase_marks.c, at load */

/* `time`, `distance`, `speed` and `loop` are resolved keys. */
sn_phase *sn_declare_phase(sn_preparing *prep, const sn_value *time, const sn_value *distance,
                           const sn_value *speed, const sn_value *loop);

/* Has a clip follow the phase at hand. */
sn_playhead sn_join_phase(sn_preparing *prep, const sn_value *clip);

/* Follows the last clip's joining. */
void sn_line_up_phase(sn_preparing *prep, sn_phase *phase);

#endif
