#include "animator/placing.h"

/* Each minimum is followed by its maximum, in the order of sn_channel. */
enum {
    MIN_POSITION,
    MAX_POSITION,
    MIN_ROTATION,
    MAX_ROTATION,
    MIN_SCALE,
    MAX_SCALE,
    MIN_MORPH,
    MAX_MORPH,
    RELATIVE_TO
};

static const sn_key bound_keys[] = {
    {"x", SN_KIND_NUMBER, .help = "The bound for the X axis.", .otherwise = "none"},
    {"y", SN_KIND_NUMBER, .help = "The bound for the Y axis.", .otherwise = "none"},
    {"z", SN_KIND_NUMBER, .help = "The bound for the Z axis.", .otherwise = "none"},
};

#define BOUNDS_KEY(name, text)                                                                               \
    { name, SN_KIND_OBJECT, .help = (text), .otherwise = "none", .members = SN_KEYS(bound_keys) }

static const sn_key own_keys[] = {
    [MIN_POSITION] = BOUNDS_KEY("min_position", "The least position, in model units."),
    [MAX_POSITION] = BOUNDS_KEY("max_position", "The greatest position."),
    [MIN_ROTATION] = BOUNDS_KEY("min_rotation", "The least angles, in degrees from -180 to 180, composed as "
                                                "Ry·Rx·Rz. X passes 90 only if one of its bounds does."),
    [MAX_ROTATION] = BOUNDS_KEY("max_rotation", "The greatest angles."),
    [MIN_SCALE] = BOUNDS_KEY("min_scale", "The least scale."),
    [MAX_SCALE] = BOUNDS_KEY("max_scale", "The greatest scale."),
    [MIN_MORPH] = {"min_morph", SN_KIND_NUMBER, .help = "The least weight of its morphs.",
                   .otherwise = "none"},
    [MAX_MORPH] = {"max_morph", SN_KIND_NUMBER, .help = "Their greatest weight.", .otherwise = "none"},
    [RELATIVE_TO] = {"relative_to", SN_KIND_FRAME, .help = "What each bone is measured from.",
                     .otherwise = "its own rest pose"},
};

typedef struct bounds {
    float low, high;
} bounds;

typedef struct limit {
    sn_placing placing;
    bounds channels[3][3], morphs;
    bool passes_right_angle; /* about X */
    sn_frame frame;
} limit;

typedef struct limiting {
    const limit *self;
    sn_matrix inverse; /* of the frame */
} limiting;

/* Each returns whether the value had to change. */
static bool hold(bounds within, float *value) {
    const bool outside = *value < within.low || *value > within.high;
    *value = outside ? lanes_clamp(*value, within.low, within.high) : *value;
    return outside;
}

static bool hold_vector(const bounds within[3], sn_vec3 *v) {
    const bool x = hold(within[0], &v->x);
    const bool y = hold(within[1], &v->y);
    return hold(within[2], &v->z) || x || y;
}

static float half_turn_on(float degrees) {
    return degrees > 0 ? degrees - 180 : degrees + 180;
}

/* Every rotation has two sets of angles. The one that is nearer to its bounds counts. */
static bool hold_rotation(const limit *self, sn_quat *rotation) {
    sn_vec3 angles = sn_angles_of_rotation(*rotation);
    if (self->passes_right_angle) {
        const sn_vec3 sets[2] = {angles,
                                 {-half_turn_on(angles.x), half_turn_on(angles.y), half_turn_on(angles.z)}};
        sn_vec3 held[2] = {sets[0], sets[1]};
        hold_vector(self->channels[SN_ROTATION], &held[0]);
        hold_vector(self->channels[SN_ROTATION], &held[1]);
        const float misses[2] = {vec3_length(vec3_sub(held[0], sets[0])),
                                 vec3_length(vec3_sub(held[1], sets[1]))};
        /* Half a turn about both Y and Z is how a bend past 90 degrees reads in the first set. */
        const bool second =
            misses[1] < misses[0] || (misses[0] == 0 && fabsf(angles.y) + fabsf(angles.z) > 180);
        angles = sets[second];
    }
    if (!hold_vector(self->channels[SN_ROTATION], &angles)) {
        return false;
    }
    *rotation = sn_rotation_of_angles(angles);
    return true;
}

/* Returns the channels that had to change. */
static unsigned hold_all(const limit *self, sn_trs *trs) {
    const bool turns = (self->placing.channels & SN_TURNS) && hold_rotation(self, &trs->rotation);
    return (hold_vector(self->channels[SN_POSITION], &trs->position) ? SN_MOVES : 0) |
           (turns ? SN_TURNS : 0) | (hold_vector(self->channels[SN_SCALE], &trs->scale) ? SN_SCALES : 0);
}

static unsigned place_from_rest(const void *self, const sn_matrix *parent, const sn_trs *rest,
                                sn_trs *local) {
    (void)parent;
    sn_trs offset = sn_offset_from_rest(rest, local);
    const unsigned changed = hold_all(self, &offset);
    *local = sn_rest_with_offset(rest, &offset);
    return changed;
}

static unsigned place_in_frame(const void *context, const sn_matrix *parent, const sn_trs *rest,
                               sn_trs *local) {
    const limiting *job = context;
    (void)rest;
    const sn_matrix above = sn_matrix_mul(&job->inverse, parent);
    const sn_matrix own = sn_unscaled_matrix(local);
    const sn_matrix unscaled = sn_matrix_mul(&above, &own);
    sn_trs seen = sn_split(&unscaled);
    const sn_vec3 inherited = seen.scale;
    const sn_vec3 sizes = vec3_mul(inherited, vec3_signs(inherited));
    seen.scale = vec3_mul(sizes, local->scale);
    const unsigned changed = hold_all(job->self, &seen);
    sn_matrix back;
    if (!changed || !sn_invert(&above, &back)) {
        return 0;
    }
    const sn_matrix held = sn_matrix_of(&(sn_trs){seen.position, seen.rotation, inherited});
    const sn_matrix result = sn_matrix_mul(&back, &held);
    *local = sn_split(&result);
    local->scale = vec3_mul(seen.scale, vec3_reciprocal(sizes));
    return changed;
}

static void evaluate(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const limit *self = rule->data;
    if (self->placing.needs_parents) {
        const sn_view view = sn_view_of(run, pose);
        const sn_matrix frame = sn_frame_matrix(&view, &self->frame);
        limiting job = {.self = self};
        if (sn_invert(&frame, &job.inverse)) {
            sn_place_bones(rule, run, &self->placing, weight, pose, place_in_frame, &job);
        }
    } else {
        sn_place_bones(rule, run, &self->placing, weight, pose, place_from_rest, self);
    }
    for (uint32_t i = 0; i < self->placing.morph_count; i++) {
        float value = pose[self->placing.morphs[i]];
        if (hold(self->morphs, &value)) {
            sn_mix_morph(rule, run, self->placing.morphs[i], value, weight, pose);
        }
    }
}

/* Either may be NULL. */
static bounds bounds_of(const sn_preparing *prep, const sn_value *low, const sn_value *high) {
    const bounds within = {low && low->given ? sn_number(low) : -INFINITY,
                           high && high->given ? sn_number(high) : INFINITY};
    if (high && within.low > within.high) {
        sn_report(prep->load, SINEW_ERROR_VALUE, high->place, "this is below the minimum, %g", within.low);
    }
    return within;
}

static bool is_bounded(bounds within) {
    return !isinf(within.low) || !isinf(within.high);
}

static void check_angles(const sn_preparing *prep, const sn_value *angles) {
    for (int axis = 0; axis < 3 && angles->given; axis++) {
        const sn_value *angle = &angles->items[axis];
        if (angle->given && fabsf(sn_number(angle)) > 180) {
            sn_report(prep->load, SINEW_WARNING, angle->place,
                      "angles are measured from -180 to 180, so no bone reaches this");
        }
    }
}

static void declare(sn_preparing *prep, const sn_value *rule, const sn_value *keys, void *data) {
    limit *self = data;
    for (int channel = 0; channel < 3; channel++) {
        const sn_value *low = &keys[MIN_POSITION + 2 * channel];
        const sn_value *high = low + 1;
        for (int axis = 0; axis < 3; axis++) {
            self->channels[channel][axis] = bounds_of(prep, low->given ? &low->items[axis] : NULL,
                                                      high->given ? &high->items[axis] : NULL);
            self->placing.channels |= is_bounded(self->channels[channel][axis]) ? 1U << channel : 0;
        }
    }
    check_angles(prep, &keys[MIN_ROTATION]);
    check_angles(prep, &keys[MAX_ROTATION]);
    const bounds x = self->channels[SN_ROTATION][0];
    self->passes_right_angle = (!isinf(x.low) && fabsf(x.low) > 90) || (!isinf(x.high) && fabsf(x.high) > 90);
    self->morphs = bounds_of(prep, &keys[MIN_MORPH], &keys[MAX_MORPH]);
    self->placing.sets_morphs = is_bounded(self->morphs);
    self->placing.needs_parents = keys[RELATIVE_TO].given;
    if (!self->placing.channels && !self->placing.sets_morphs) {
        sn_report(prep->load, SINEW_ERROR_VALUE, rule->place,
                  "it limits nothing: give it a bound, such as \"max_rotation\": {\"x\": 30}");
    }
    sn_check_reaches_morphs(prep, rule, &keys[MIN_MORPH]);
    sn_check_reaches_morphs(prep, rule, &keys[MAX_MORPH]);
    sn_declare_placing(prep, rule, &self->placing);
}

static void prepare(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule) {
    limit *self = rule->data;
    self->frame = sn_frame_of(prep, &keys[RELATIVE_TO]);
    sn_prepare_placing(prep, selection, rule, &self->placing);
    rule->evaluate = evaluate;
}

/* clang-format off */
static const char example[] = SN_JSON({
    "controllers": {"enemy": {"vector": [3, 1.5, -1]}},
    "rules": [
        {"type": "track_to", "bones": ["head"], "goal": "enemy", "up": [0, 1, 0]},
        {"type": "limit", "bones": ["head"],
         "min_rotation": {"x": -40, "y": -70}, "max_rotation": {"x": 40, "y": 70}}]});
/* clang-format on */

const sn_rule_type sn_limit_rule = {
    .name = "limit",
    .help = "Holds its bones and morphs within bounds, parents first. What is within them is left alone.",
    .keys = SN_KEYS(own_keys),
    .example = example,
    .data_size = sizeof(limit),
    .declare = declare,
    .prepare = prepare};
