#include "animator/placing.h"

enum { SOURCE, SOURCE_MORPH, SPACE, POSITION_GAIN, ROTATION_GAIN, SCALE_GAIN, MORPH_GAIN, AXES };
enum { LOCAL, MODEL, MODEL_AS_OFFSET };

static const char *const spaces[] = {
    [LOCAL] = "local", [MODEL] = "model", [MODEL_AS_OFFSET] = "model_as_offset", NULL};
static const char *const axes[] = {"x", "y", "z", NULL};

static const sn_key own_keys[] = {
    [SOURCE] = {"source", SN_KIND_BONE, .help = "The bone to copy.", .otherwise = "bones are left alone"},
    [SOURCE_MORPH] = {"source_morph", SN_KIND_MORPH, .help = "The morph to copy.",
                      .otherwise = "morphs are left alone"},
    [SPACE] = {"space", SN_KIND_WORD,
               .help = "Each bone takes the source's offset from rest as its own; or lands on the source; or "
                       "takes the source's place in the model as its offset.",
               .words = spaces},
    [POSITION_GAIN] = {"position_gain", SN_KIND_FRACTION,
                       .help = "A factor on the move, which may be negative or above 1. In `model` space it "
                               "says how far each bone goes towards the source.",
                       .defaults = {1}},
    [ROTATION_GAIN] = {"rotation_gain", SN_KIND_FRACTION, .help = "The same for the turn.", .defaults = {1}},
    [SCALE_GAIN] = {"scale_gain", SN_KIND_FRACTION, .help = "The same for the change of scale.",
                    .defaults = {1}},
    [MORPH_GAIN] = {"morph_gain", SN_KIND_FRACTION, .help = "A factor on the morph's weight.",
                    .defaults = {1}},
    [AXES] = {"axes", SN_KIND_LIST,
              .help = "Along and about the other axes of its rest pose, each bone keeps its own offset.",
              .otherwise = "all",
              .item = &(const sn_key){.name = "axis", .kind = SN_KIND_WORD, .words = axes}},
};

enum { ALL_AXES = 7 };

typedef struct copy {
    sn_placing placing;
    int space;
    sinew_bone source;
    sn_path above_source;
    uint32_t source_morph_at;
    sn_target position_gain, rotation_gain, scale_gain, morph_gain;
    unsigned axes;
} copy;

/* What is read before the first bone changes. */
typedef struct copying {
    const copy *self;
    const float *inputs;
    sn_trs source;      /* the offset to take; in `model` space, the source's local transform */
    sn_matrix unscaled; /* the source in model space */
} copying;

static sn_trs with_gains(const copying *job, const sn_trs *from, const sn_trs *to) {
    const sn_quat turn = sn_rotation_times(quat_mul(quat_inverse(from->rotation), to->rotation),
                                           sn_read(job->inputs, job->self->rotation_gain));
    return (sn_trs){sn_between(from->position, to->position, sn_read(job->inputs, job->self->position_gain)),
                    quat_normalize(quat_mul(from->rotation, turn)),
                    sn_between(from->scale, to->scale, sn_read(job->inputs, job->self->scale_gain))};
}

static sn_vec3 chosen(unsigned taken, sn_vec3 copied, sn_vec3 own) {
    return (sn_vec3){taken & 1 ? copied.x : own.x, taken & 2 ? copied.y : own.y,
                     taken & 4 ? copied.z : own.z};
}

static sn_trs on_axes(unsigned taken, const sn_trs *rest, const sn_trs *result, const sn_trs *local) {
    const sn_trs copied = sn_offset_from_rest(rest, result);
    const sn_trs own = sn_offset_from_rest(rest, local);
    const sn_vec3 angles =
        chosen(taken, sn_angles_of_rotation(copied.rotation), sn_angles_of_rotation(own.rotation));
    const sn_trs offset = {chosen(taken, copied.position, own.position), sn_rotation_of_angles(angles),
                           chosen(taken, copied.scale, own.scale)};
    return sn_rest_with_offset(rest, &offset);
}

static unsigned place(const void *context, const sn_matrix *parent, const sn_trs *rest, sn_trs *local) {
    const copying *job = context;
    sn_trs result;
    if (parent) {
        sn_matrix inverse;
        if (!sn_invert(parent, &inverse)) {
            return 0;
        }
        const sn_matrix landed = sn_matrix_mul(&inverse, &job->unscaled);
        result = sn_split(&landed);
        result.scale = vec3_mul(result.scale, job->source.scale);
        result = with_gains(job, local, &result);
    } else {
        result = sn_rest_with_offset(rest, &job->source);
    }
    *local = job->self->axes == ALL_AXES ? result : on_axes(job->self->axes, rest, &result, local);
    return SN_PLACES;
}

static copying read_source(const copy *self, const sn_run *run, float *pose) {
    const sn_trs local = sn_trs_in(pose, self->source);
    copying job = {.self = self, .inputs = run->inputs, .source = local};
    if (self->space == LOCAL) {
        const sn_trs rest = sn_trs_in(run->rest, self->source);
        job.source = sn_offset_from_rest(&rest, &local);
    } else {
        const sn_view view = sn_view_of(run, pose);
        const sn_matrix above = sn_path_matrix(&view, &self->above_source);
        const sn_matrix own = sn_unscaled_matrix(&local);
        job.unscaled = sn_matrix_mul(&above, &own);
    }
    if (self->space == MODEL_AS_OFFSET) {
        job.source = sn_split(&job.unscaled);
        job.source.scale = vec3_mul(job.source.scale, local.scale);
    }
    if (self->space != MODEL) {
        const sn_trs none = sn_no_offset();
        job.source = with_gains(&job, &none, &job.source);
    }
    return job;
}

static void evaluate(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const copy *self = rule->data;
    if (self->placing.tree.count > 0) {
        const copying job = read_source(self, run, pose);
        sn_place_bones(rule, run, &self->placing, weight, pose, place, &job);
    }
    const float value = pose[self->source_morph_at] * sn_read(run->inputs, self->morph_gain);
    for (uint32_t i = 0; i < self->placing.morph_count; i++) {
        sn_mix_morph(rule, run, self->placing.morphs[i], value, weight, pose);
    }
}

static void declare(sn_preparing *prep, const sn_value *rule, const sn_value *keys, void *data) {
    copy *self = data;
    if (!keys[SOURCE].given && !keys[SOURCE_MORPH].given) {
        sn_report(prep->load, SINEW_ERROR_VALUE, rule->place,
                  "\"source\" or \"source_morph\" is missing: they say what to copy");
    }
    *self = (copy){.placing = {.channels = keys[SOURCE].given ? SN_PLACES : 0,
                               .sets_morphs = keys[SOURCE_MORPH].given,
                               .needs_parents = keys[SPACE].index == MODEL},
                   .space = keys[SPACE].index,
                   .source = keys[SOURCE].index,
                   .position_gain = keys[POSITION_GAIN].target,
                   .rotation_gain = keys[ROTATION_GAIN].target,
                   .scale_gain = keys[SCALE_GAIN].target,
                   .morph_gain = keys[MORPH_GAIN].target,
                   .axes = keys[AXES].given ? 0 : ALL_AXES};
    if (keys[SOURCE_MORPH].given) {
        self->source_morph_at = prep->skeleton->morphs_at + keys[SOURCE_MORPH].index;
    }
    for (int32_t i = 0; i < keys[AXES].count; i++) {
        self->axes |= 1U << keys[AXES].items[i].index;
    }
    sn_check_reaches_morphs(prep, rule, &keys[SOURCE_MORPH]);
    sn_declare_placing(prep, rule, &self->placing);
}

static void prepare(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule) {
    copy *self = rule->data;
    if (keys[SOURCE].given && self->space != LOCAL) {
        self->above_source = sn_path_to(prep, prep->skeleton->parents[self->source]);
    }
    sn_prepare_placing(prep, selection, rule, &self->placing);
    rule->evaluate = evaluate;
}

/* clang-format off */
static const char example[] = SN_JSON({
    "rules": [
        {"type": "animation", "clip": "Run"},
        {"type": "copy", "bones": ["neck"], "source": "spine", "channels": ["rotation"],
         "rotation_gain": -0.5}]});
/* clang-format on */

const sn_rule_type sn_copy_rule = {.name = "copy",
                                   .help = "Makes its bones follow one bone, and its morphs one morph.",
                                   .keys = SN_KEYS(own_keys),
                                   .example = example,
                                   .data_size = sizeof(copy),
                                   .declare = declare,
                                   .prepare = prepare};
