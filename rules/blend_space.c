#include <stdlib.h>

#include "animator/phases.h"
#include "animator/players.h"
#include "animator/saved.h"
#include "animator/sequence.h"
#include "animator/shares.h"
#include "animator/triangles.h"

enum { X, Y, TIME, DISTANCE, SPEED, LOOP, SYNC, POINTS, SPACE };
enum { AT, CLIP, RULES, STRIDE, IS_SYNCED };

static const sn_key point_keys[] = {
    [AT] = {"at", SN_KIND_SPAN, .help = "Its x, or with a `y` both.", .required = true},
    [CLIP] = {"clip", SN_KIND_CLIP, .help = "The clip that it plays.", .otherwise = "it needs `rules`"},
    [RULES] = {"rules", SN_KIND_LIST,
               .help = "Instead of a clip: rules, applied in order to the pose so far. Their clips and blend "
                       "spaces share the phase, unless they have a time, speed or loop of their own.",
               .otherwise = "none", .item = &sn_rule_key},
    [STRIDE] = {"stride", SN_KIND_NUMBER, .help = "For `distance`: how far it goes in one cycle.",
                .unit = "the controller's units", .otherwise = "as far as its root motion, or 0"},
    [IS_SYNCED] = {"sync", SN_KIND_BOOLEAN, .help = "With false it keeps its own clock.", .defaults = {1}},
};

static const sn_key point_key = {"space point", SN_KIND_OBJECT, .help = "What shows at one position.",
                                 .members = SN_KEYS(point_keys)};

static const sn_key own_keys[] = {
    [X] = {"x", SN_KIND_QUANTITY, .help = "The position. Outside its points it takes the nearest edge.",
           .required = true, .before_pose = true},
    [Y] = {"y", SN_KIND_QUANTITY, .help = "A second axis, over which the points are joined into triangles.",
           .before_pose = true, .otherwise = "it has one axis"},
    [TIME] = {"time", SN_KIND_FRACTION, .help = "Where the shared phase is, from 0 to 1.",
              .before_pose = true, .otherwise = "a cycle takes the weighted mean of the clips' durations"},
    [DISTANCE] =
        {"distance", SN_KIND_CONTROLLER,
         .help =
             "Instead of time: the phase moves by this controller's travel times `speed`, over the weighted "
             "mean of the strides.",
         .otherwise = "none"},
    [SPEED] = SN_SPEED_KEY,
    [LOOP] = SN_LOOP_KEY,
    [SYNC] = {"sync", SN_KIND_LIST,
              .help = "Names of events that all its clips are to reach "
                      "together. A clip may go through them several times, or have none.",
              .otherwise = "the clips start together",
              .item = &(const sn_key){.name = "event", .kind = SN_KIND_TEXT}},
    [POINTS] = {"points", SN_KIND_LIST, .help = "What it blends between.", .required = true,
                .item = &point_key, .most = SN_MAX_POINTS},
    [SPACE] = SN_LAYER_SPACE_KEY,
};

typedef struct weighing {
    sn_target x, y;
    const sn_triangles *triangles;
    uint32_t parts;   /* inputs */
    uint32_t weights; /* inputs: for each point, its weight in the phase */
    uint32_t outer;   /* the same, of the point that the space is in */
} weighing;

typedef struct blend_space {
    sn_sequence sequence;
    uint32_t parts;
    const sn_playhead *playheads; /* of the points with clips */
    uint32_t third_scratch;
    const sn_triangles *triangles;
} blend_space;

static void weigh(const void *data, sinew_instance *instance, double dt) {
    const weighing *self = data;
    float *inputs = instance->inputs;
    sn_parts *parts = (sn_parts *)(void *)(inputs + self->parts);
    const sn_corners corners =
        sn_corners_at(self->triangles, sn_read(inputs, self->x), sn_read(inputs, self->y));
    (void)dt;
    for (int i = 0; i < 3; i++) {
        inputs[self->weights + (uint32_t)parts->branches[i]] = 0;
    }
    for (int i = 0; i < 3; i++) {
        parts->branches[i] = (float)corners.points[i];
        parts->weights[i] = corners.weights[i];
        inputs[self->weights + corners.points[i]] += corners.weights[i] * inputs[self->outer];
    }
}

/* On a triangle's edge this is one slerp, whichever triangle it is of. */
static void work_out(const sn_sequence *sequence, const sn_run *run, const float *from, float *result) {
    const blend_space *self = (const blend_space *)sequence;
    const sn_parts *parts = (const sn_parts *)(const void *)(run->inputs + self->parts);
    float *others = run->scratch + sequence->next_scratch;
    float total = 0;
    int first = 0;
    while (first < 2 && !(parts->weights[first] > 0)) {
        first++;
    }
    /* The first goes last, as `result` may be `from`. */
    for (int i = 2; i > first; i--) {
        const float weight = parts->weights[i];
        if (weight > 0) {
            float *own = total > 0 ? run->scratch + self->third_scratch : others;
            sn_run_steps(sequence->branches[(uint32_t)parts->branches[i]], run, from, own);
            if (total > 0) {
                run->kernels->blend(&sequence->faded, weight / (total + weight), own, others);
            }
            total += weight;
        }
    }
    sn_run_steps(sequence->branches[(uint32_t)parts->branches[first]], run, from, result);
    if (total > 0) {
        run->kernels->blend(&sequence->faded, total, others, result);
    }
}

/* ---- At load */

typedef struct placed {
    float at[2];
    int32_t index;
} placed;

static int compare_places(const void *left, const void *right) {
    const placed *a = left;
    const placed *b = right;
    const int axis = a->at[0] == b->at[0];
    return a->at[axis] != b->at[axis] ? (a->at[axis] > b->at[axis]) - (a->at[axis] < b->at[axis])
                                      : (a->index > b->index) - (a->index < b->index);
}

static void check_point(const sn_preparing *prep, const sn_value *point, const sn_value *y) {
    const sn_value *keys = point->items;
    if (point->broken) {
        return;
    }
    if (keys[CLIP].given && keys[RULES].given) {
        sn_report(prep->load, SINEW_ERROR_VALUE, keys[RULES].place,
                  "a point with a \"clip\" cannot have this too");
    } else if (!keys[CLIP].given && !keys[RULES].given) {
        sn_report(prep->load, SINEW_ERROR_VALUE, point->place, "a point needs a \"clip\" or \"rules\"");
    } else if (y->given && keys[AT].width == 1) {
        sn_report(prep->load, SINEW_ERROR_VALUE, keys[AT].place,
                  "the space has a \"y\", so this needs [x, y]");
    } else if (!y->given && !y->broken && keys[AT].width == 2 && keys[AT].numbers[1] != 0) {
        sn_report(prep->load, SINEW_ERROR_VALUE, keys[AT].place,
                  "the space has no \"y\", so this is one number; write its decimals with a point");
    }
}

/* NULL after an error. */
static const sn_triangles *join_points(const sn_preparing *prep, const sn_value *keys) {
    const sn_value *points = &keys[POINTS];
    const int32_t errors_before = prep->load->error_count;
    placed *sorted = SN_NEW(prep->scratch, placed, points->count);
    float(*places)[2] = sn_allocate(prep->scratch, (uint64_t)points->count, sizeof *places, sizeof(float));
    if (points->count == 0 && !points->broken) {
        sn_report(prep->load, SINEW_ERROR_VALUE, points->place, "needs at least one point");
    }
    for (int32_t i = 0; i < points->count; i++) {
        check_point(prep, &points->items[i], &keys[Y]);
        sn_numbers(&points->items[i].items[AT], keys[Y].given ? 2 : 1, places[i]);
        sorted[i] = (placed){{places[i][0], places[i][1]}, i};
    }
    if (points->broken || keys[Y].broken || prep->load->error_count > errors_before) {
        return NULL;
    }
    qsort(sorted, (size_t)points->count, sizeof *sorted, compare_places);
    for (const placed *own = sorted + 1; own < sorted + points->count; own++) {
        if (own->at[0] == own[-1].at[0] && own->at[1] == own[-1].at[1]) {
            sn_report(prep->load, SINEW_ERROR_VALUE, points->items[own->index].items[AT].place,
                      "points[%d] is there too", (int)own[-1].index);
        }
    }
    return prep->load->error_count > errors_before
               ? NULL
               : sn_triangulate((const float(*)[2])places, (uint32_t)points->count, prep->keep,
                                prep->scratch);
}

static bool same_names(const sn_preparing *prep, const sn_value *a, const sn_value *b) {
    sn_names names = {0};
    bool same = a->count == b->count;
    for (int32_t i = 0; same && i < a->count; i++) {
        sn_names_add(&names, prep->scratch, b->items[i].text, i);
    }
    for (int32_t i = 0; same && i < a->count; i++) {
        same = sn_names_find(&names, a->items[i].text) != SINEW_NONE;
    }
    return same;
}

static void take_marks(const sn_preparing *prep, const sn_value *sync, sn_phase *phase) {
    if (!sync->given || sync->broken) {
        return;
    }
    if (phase->sync && !same_names(prep, phase->sync, sync)) {
        sn_report(prep->load, SINEW_ERROR_VALUE, sync->place,
                  "it shares its phase with a space that lines up other events");
    }
    phase->sync = phase->sync ? phase->sync : sync;
}

/* `prep->point` is that of the space as a whole. */
static sn_playhead resolve_point(sn_preparing *prep, sn_value *point, uint32_t weight) {
    const sn_value *keys = point->items;
    const sn_open_point space = prep->point;
    sn_playhead playhead = {.has_clock = false};
    prep->point.weight = weight;
    if (keys[STRIDE].given && !space.has_stride) {
        *SN_PUSH(prep->keep, space.phase->strides, space.phase->stride_count) =
            (sn_stride){weight, keys[STRIDE].numbers[0], NULL};
        prep->point.has_stride = true;
    }
    prep->point.phase = sn_flag(&keys[IS_SYNCED]) ? space.phase : NULL;
    sn_resolve(prep, point);
    if (keys[CLIP].given && !keys[CLIP].broken) {
        const sn_value speed = {.target = {SN_INPUT_ONE, 1}};
        playhead = sn_declare_playhead(prep, &keys[CLIP], &(sn_value){.given = false}, &speed,
                                       &(sn_value){.numbers = {1}});
    }
    if (prep->point.phase && !prep->point.has_stride) {
        *SN_PUSH(prep->keep, space.phase->strides, space.phase->stride_count) = (sn_stride){weight, 0, NULL};
    }
    prep->point = space;
    return playhead;
}

/* `endings` is NULL unless the space is what its state's `at_end` waits for. */
static void resolve_points(sn_preparing *prep, sn_value *points, uint32_t weights, blend_space *self,
                           sn_point_endings *endings) {
    const sn_ending whole = {.first = prep->state.ending.first, .count = 1, .points = endings};
    sn_playhead *playheads = SN_NEW(prep->keep, sn_playhead, points->count);
    for (int32_t i = 0; i < points->count; i++) {
        if (endings) {
            prep->state.ending = (sn_ending){.count = 0};
        }
        playheads[i] = resolve_point(prep, &points->items[i], weights + (uint32_t)i);
        points->broken |= points->items[i].broken;
        if (endings) {
            endings->items[i] = prep->state.ending;
            prep->state.ending = whole;
        }
    }
    self->playheads = playheads;
}

static sn_point_endings *new_endings(const sn_preparing *prep, const sn_phase *phase, uint32_t parts,
                                     int32_t count) {
    const sn_point_endings endings = {phase, parts, (uint32_t)count, SN_NEW(prep->keep, sn_ending, count)};
    return SN_COPY(prep->keep, sn_point_endings, &endings, 1);
}

static void resolve_keys(sn_preparing *prep, const sn_value *rule, sn_value *keys, void *data) {
    blend_space *self = data;
    sn_value *points = &keys[POINTS];
    sn_open_point outer = prep->point;
    const bool has_own_phase = !outer.phase || keys[TIME].given || keys[DISTANCE].given ||
                               keys[SPEED].given || !sn_flag(&keys[LOOP]);
    (void)rule;
    for (int key = X; key < POINTS; key++) {
        sn_resolve(prep, &keys[key]);
    }
    weighing *scales = SN_NEW(prep->keep, weighing, 1);
    *scales = (weighing){keys[X].target, keys[Y].target, join_points(prep, keys),
                         .outer = has_own_phase ? SN_INPUT_ONE : outer.weight};
    self->triangles = scales->triangles;
    scales->parts = self->parts = sn_new_inputs(prep, SN_PARTS_FLOATS);
    scales->weights = sn_new_inputs(prep, (uint64_t)points->count);
    sn_add_updater(prep, weigh, scales);
    sn_bound_parts(prep, scales->parts, (uint32_t)points->count);
    for (int32_t i = 0; i < points->count; i++) {
        sn_declare_bound(prep,
                         (sn_bound){.is_input = true, .index = scales->weights + (uint32_t)i, .high = 1.001});
    }
    const bool ends_state = prep->enabled && prep->state.is_open && prep->state.ending.count == 0;
    if (has_own_phase) {
        prep->point = (sn_open_point){
            .phase = sn_declare_phase(prep, &keys[TIME], &keys[DISTANCE], &keys[SPEED], &keys[LOOP])};
    }
    const uint32_t members_before = prep->point.phase->member_count;
    take_marks(prep, &keys[SYNC], prep->point.phase);
    resolve_points(
        prep, points, scales->weights, self,
        ends_state ? new_endings(prep, has_own_phase ? prep->point.phase : NULL, self->parts, points->count)
                   : NULL);
    if (!has_own_phase && prep->enabled) {
        outer.has_lead |= prep->point.phase->member_count > members_before;
        outer.has_stride = true;
    }
    if (has_own_phase && prep->enabled && !points->broken && prep->skeleton) {
        sn_line_up_phase(prep, prep->point.phase);
    }
    prep->point = outer;
}

static void prepare(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule) {
    blend_space *self = rule->data;
    const sn_branching branching = sn_open_branches(prep, work_out, keys[POINTS].count, selection, rule);
    self->third_scratch = keys[Y].given ? sn_scratch_pose(prep) : 0;
    sn_flow_as(prep, (sn_flow){.kind = SN_FLOW_PARTS, .at = self->parts});
    for (int32_t i = 0; i < keys[POINTS].count; i++) {
        const sn_value *point = keys[POINTS].items[i].items;
        if (point[CLIP].given) {
            sn_add_clip_branch(prep, &branching, &point[CLIP], self->playheads[i]);
        } else {
            sn_add_branch(prep, &branching, point[RULES].items, point[RULES].count);
        }
    }
    sn_close_branches(prep, &branching);
}

static sn_insides insides(const void *data) {
    const blend_space *self = data;
    return (sn_insides){.playheads = self->playheads, .triangles = self->triangles};
}

/* clang-format off */
static const char example[] = SN_JSON({
    "controllers": {"speed": {"range": [0, 4], "value": 2}},
    "rules": [{"type": "blend_space", "x": "speed", "points": [
        {"at": 0, "clip": "Idle", "sync": false},
        {"at": 1.25, "clip": "Walk"},
        {"at": 4, "clip": "Run"}]}]});
/* clang-format on */

const sn_rule_type sn_blend_space_rule = {
    .name = "blend_space",
    .help = "Blends the points around a position on a line or a plane, and keeps their clips in step.",
    .keys = SN_KEYS(own_keys),
    .example = example,
    .layer_space = &own_keys[SPACE],
    .data_size = sizeof(blend_space),
    .resolve_keys = resolve_keys,
    .prepare = prepare,
    .insides = insides};
