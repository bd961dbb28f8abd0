#include "animator/transform_keys.h"

enum { RELATIVE_TO = SN_TRANSFORM_KEY_COUNT, SOURCE, INVERT };

static const sn_key own_keys[] = {
    SN_TRANSFORM_KEYS,
    [RELATIVE_TO] = {"relative_to", SN_KIND_FRAME,
                     .help =
                         "Gives the axes and the pivot. With `channels` of just `rotation`, bones turn in "
                         "place.",
                     .otherwise = "each bone's own rest pose"},
    [SOURCE] = {"source", SN_KIND_BONE,
                .help = "Takes what the keys above leave out from this bone's offset from rest.",
                .otherwise = "none"},
    [INVERT] = {"invert", SN_KIND_BOOLEAN, .help = "Undoes the offset of `source`, instead of repeating it."},
};

typedef struct bone_transform {
    sn_placing placing;
    sn_transform_input transform;
    sn_frame frame;
    sinew_bone source;
    bool inverts;
} bone_transform;

/* The transform with and without its scale, so that scaling never turns a bone. */
typedef struct change {
    sn_matrix whole, unscaled;
    bool scales;
} change;

static sn_matrix carried(const sn_matrix *into, const sn_matrix *matrix, const sn_matrix *from) {
    const sn_matrix first = sn_matrix_mul(matrix, from);
    return sn_matrix_mul(into, &first);
}

/* How long `axis` is beside what it would be without scale; negative if it has been turned over. */
static float stretch_of(sn_vec3 axis, sn_vec3 unscaled) {
    return lanes_flip(vec3_length(axis), vec3_dot(axis, unscaled)) * lanes_reciprocal(vec3_length(unscaled));
}

static unsigned place(const void *context, const sn_matrix *parent, const sn_trs *rest, sn_trs *local) {
    const change *by = context;
    const sn_matrix own = sn_unscaled_matrix(local);
    const sn_matrix frame = parent ? *parent : sn_unscaled_matrix(rest);
    sn_matrix inverse;
    if (!sn_invert(&frame, &inverse)) {
        return 0;
    }
    const sn_matrix *back = parent ? &inverse : &frame;
    const sn_matrix bone = sn_matrix_mul(parent ? &frame : &inverse, &own);
    const sn_matrix turned = carried(back, &by->unscaled, &bone);
    local->rotation = sn_split(&turned).rotation;
    local->position = sn_column(&turned, 3);
    if (by->scales) {
        const sn_matrix scaled = carried(back, &by->whole, &bone);
        local->position = sn_column(&scaled, 3);
        local->scale.x *= stretch_of(sn_column(&scaled, 0), sn_column(&turned, 0));
        local->scale.y *= stretch_of(sn_column(&scaled, 1), sn_column(&turned, 1));
        local->scale.z *= stretch_of(sn_column(&scaled, 2), sn_column(&turned, 2));
    }
    return SN_PLACES;
}

static sn_trs source_offset(const bone_transform *self, const sn_run *run, const float *pose) {
    const sn_trs rest = sn_trs_in(run->rest, self->source);
    const sn_trs local = sn_trs_in(pose, self->source);
    const sn_trs offset = sn_offset_from_rest(&rest, &local);
    if (!self->inverts) {
        return offset;
    }
    const sn_vec3 shrink = vec3_reciprocal(offset.scale);
    return (sn_trs){vec3_mul(vec3_scale(shrink, -1), quat_unrotate(offset.rotation, offset.position)),
                    quat_inverse(offset.rotation), shrink};
}

static change read_change(const bone_transform *self, const sn_run *run, const float *pose) {
    sn_trs transform = self->source == SINEW_NONE ? sn_no_offset() : source_offset(self, run, pose);
    sn_read_transform(run, &self->transform, &transform);
    const float scale[3] = {transform.scale.x, transform.scale.y, transform.scale.z};
    change by = {.unscaled = sn_unscaled_matrix(&transform),
                 .scales = scale[0] != 1 || scale[1] != 1 || scale[2] != 1};
    by.whole = by.unscaled;
    /* An inverse scales after it turns. */
    for (int i = 0; i < 9; i++) {
        by.whole.m[i / 3][i % 3] *= scale[self->inverts ? i / 3 : i % 3];
    }
    return by;
}

static void evaluate(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const bone_transform *self = rule->data;
    change by = read_change(self, run, pose);
    if (self->frame.world || self->frame.path.count > 0) {
        const sn_view view = sn_view_of(run, pose);
        const sn_matrix frame = sn_frame_matrix(&view, &self->frame);
        sn_matrix inverse;
        if (!sn_invert(&frame, &inverse)) {
            return;
        }
        by.whole = carried(&frame, &by.whole, &inverse);
        by.unscaled = carried(&frame, &by.unscaled, &inverse);
    }
    sn_place_bones(rule, run, &self->placing, weight, pose, place, &by);
}

static void declare(sn_preparing *prep, const sn_value *rule, const sn_value *keys, void *data) {
    bone_transform *self = data;
    self->transform = sn_declare_transform(prep, keys);
    self->source = keys[SOURCE].given ? keys[SOURCE].index : SINEW_NONE;
    self->inverts = sn_flag(&keys[INVERT]);
    if (!rule->items[SN_RULE_BONES].given) {
        sn_report(prep->load, SINEW_ERROR_VALUE, rule->place,
                  "\"bones\" is missing: it lists the bones to transform");
    }
    if (self->inverts && !keys[SOURCE].given) {
        sn_report(prep->load, SINEW_ERROR_VALUE, keys[INVERT].place, "there is no \"source\" to invert");
    }
    /* Turning or scaling about a pivot moves a bone too. */
    const unsigned given = keys[SOURCE].given ? SN_PLACES : self->transform.channels;
    self->placing =
        (sn_placing){.channels = given | SN_MOVES | SN_TURNS, .needs_parents = keys[RELATIVE_TO].given};
    sn_declare_placing(prep, rule, &self->placing);
}

static void prepare(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule) {
    bone_transform *self = rule->data;
    self->frame = sn_frame_of(prep, &keys[RELATIVE_TO]);
    sn_prepare_placing(prep, selection, rule, &self->placing);
    rule->evaluate = evaluate;
}

/* clang-format off */
static const char example[] = SN_JSON({
    "controllers": {"float": {"value": 1}},
    "rules": [
        {"type": "animation", "clip": "Idle"},
        {"type": "bone_transform", "bones": ["hips"], "relative_to": "model",
         "position": [0, 0.4, 0], "angles": [0, 45, 0], "amount": "float"},
        {"type": "bone_transform", "bones": ["head"], "scale": [1.5, 1.5, 1.5]}]});
/* clang-format on */

const sn_rule_type sn_bone_transform_rule = {
    .name = "bone_transform",
    .help = "Scales, turns and moves each of its `bones` on top of the pose so far. Parents go first, so a "
            "listed child gets it twice.",
    .keys = SN_KEYS(own_keys),
    .example = example,
    .data_size = sizeof(bone_transform),
    .declare = declare,
    .prepare = prepare};
