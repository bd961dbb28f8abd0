#include "animator/masking.h"
#include "animator/shares.h"

enum { CLIP, TIME, SPEED, LOOP, REFERENCE, REFERENCE_TIME, MISSING, SPACE };

static const sn_key own_keys[] = {
    [CLIP] = {"clip", SN_KIND_CLIP, .help = "The clip to add.", .required = true},
    [TIME] = SN_TIME_KEY,
    [SPEED] = SN_SPEED_KEY,
    [LOOP] = SN_LOOP_KEY,
    [REFERENCE] = {"reference", SN_KIND_CLIP, .help = "The clip to take away.", .otherwise = "the same clip"},
    [REFERENCE_TIME] = {"reference_time", SN_KIND_FRACTION, .help = "Where the reference is, from 0 to 1."},
    [MISSING] = SN_MISSING_KEY,
    [SPACE] =
        {"space", SN_KIND_WORD,
         .help =
             "In `model` space each bone turns as it does between the two as seen from outside, so a look to "
             "the left stays level over a leaning run.",
         .words = sn_space_words},
};

/* Under this squared sine of half a turn, 0.004 degrees, a difference is only the rounding of keys. */
#define NO_TURN 1e-9F

typedef struct difference {
    sn_playhead clip_playhead, reference_playhead;
    const sn_sampler *clip, *reference;
    const float *fixed_reference; /* sampled at load, if its time is a constant */
    uint32_t clip_scratch, reference_scratch, result_scratch;
    sn_tree tree; /* empty in local space */
} difference;

typedef struct tree_work {
    sn_quat into_pose; /* from the bone's frame in the reference to its frame in the pose */
    sn_quat turn;
    bool is_in_mask, turns, is_needed;
} tree_work;

/* The turn clip·reference⁻¹ in model space, less what the parent has of it already, is the local turn seen
 * from the parent's frame in the pose. So only bones that differ locally change, and the clip is rewritten to
 * give just that when it is added as usual. Unmasked bones count as at rest in both clips. */
static void turn_into_model_space(const sn_rule *rule, const sn_run *run, const float *pose,
                                  const float *reference, float *clip) {
    const sn_tree *tree = &((const difference *)rule->data)->tree;
    tree_work *work = run->work;
    for (int32_t i = 0; i <= tree->count; i++) {
        work[i].is_needed = false;
    }
    for (int32_t i = tree->count; i > 0; i--) {
        const sn_tree_bone *bone = &tree->bones[i - 1];
        const uint32_t at = sn_bone_at(bone->joint.bone);
        work[i].turn = quat_mul(quat_load(clip + at), quat_inverse(quat_load(reference + at)));
        work[i].is_in_mask = sn_bone_weight(rule, run->inputs, bone->joint.bone, bone->weight) > 0;
        work[i].turns =
            work[i].is_in_mask && vec3_dot(quat_vector(work[i].turn), quat_vector(work[i].turn)) > NO_TURN;
        work[bone->parent].is_needed |= work[i].turns || work[i].is_needed;
    }
    work[0].into_pose = quat_identity();
    for (int32_t i = 1; i <= tree->count; i++) {
        if (!work[i].turns && !work[i].is_needed) {
            continue;
        }
        const sn_tree_bone *bone = &tree->bones[i - 1];
        const uint32_t at = sn_bone_at(bone->joint.bone);
        const sn_quat undo = quat_inverse(quat_load(pose + at));
        const sn_quat above = quat_mul(undo, work[bone->parent].into_pose);
        const sn_quat own_reference = quat_load((work[i].is_in_mask ? reference : run->rest) + at);
        if (work[i].turns) {
            const sn_quat inside =
                quat_from_parts(quat_rotate(above, quat_vector(work[i].turn)), work[i].turn.w);
            quat_store(clip + at, quat_mul(own_reference, inside));
        }
        work[i].into_pose = quat_mul(above, own_reference);
        if (bone->joint.scaled) {
            const sn_quat flip = facing_of_scale(vec3_load(pose + at + SN_SCALE_AT)).rotation;
            work[i].into_pose = quat_mul(quat_inverse(flip), quat_mul(work[i].into_pose, flip));
        }
    }
}

static void evaluate(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const difference *self = rule->data;
    float *clip = run->scratch + self->clip_scratch;
    const float *reference = self->fixed_reference;
    sn_sample(run->kernels, self->clip, sn_seconds(run, &self->clip_playhead), clip);
    if (!reference) {
        float *sampled = run->scratch + self->reference_scratch;
        sn_sample(run->kernels, self->reference, sn_seconds(run, &self->reference_playhead), sampled);
        reference = sampled;
    }
    if (self->tree.count > 0) {
        turn_into_model_space(rule, run, pose, reference, clip);
    }
    if (!rule->overlay) {
        run->kernels->add_inside(&rule->blocks, weight, clip, reference, pose);
        return;
    }
    const sn_blocks unweighted = {rule->blocks.rotation_count, rule->blocks.row_count, rule->blocks.at, NULL};
    float *result = run->scratch + self->result_scratch;
    run->kernels->copy(&unweighted, pose, result);
    run->kernels->add_inside(&unweighted, 1, clip, reference, result);
    sn_mix(rule, run, weight, result, pose);
}

static const sn_value *reference_of(const sn_value *keys) {
    return keys[REFERENCE].given ? &keys[REFERENCE] : &keys[CLIP];
}

static void declare(sn_preparing *prep, const sn_value *rule, const sn_value *keys, void *data) {
    difference *self = data;
    (void)rule;
    self->clip_playhead = sn_declare_playhead(prep, &keys[CLIP], &keys[TIME], &keys[SPEED], &keys[LOOP]);
    self->reference_playhead = sn_playhead_at(prep, reference_of(keys), &keys[REFERENCE_TIME]);
}

static const float *sample_once(const sn_preparing *prep, const sn_sampler *sampler,
                                const sn_playhead *playhead) {
    static const float inputs[] = {[SN_INPUT_ONE] = 1};
    const sn_skeleton *skeleton = prep->skeleton;
    float *pose = sn_copy(prep->keep, skeleton->rest, skeleton->pose_floats, sizeof(float), SN_ALIGNMENT);
    sn_sample(prep->animator->kernels, sampler, sn_fraction_seconds(inputs, playhead), pose);
    return pose;
}

static void prepare(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule) {
    difference *self = rule->data;
    sn_select_for_clip(sn_clip_of(prep, &keys[CLIP]), keys[MISSING].index == SN_MISSING_KEEP, selection);
    rule->blocks = sn_selected_blocks(prep, selection);
    sn_flow_as(prep, (sn_flow){.kind = SN_FLOW_CLIP, .at = self->clip_playhead.player});
    if (keys[SPACE].index == SN_SPACE_MODEL) {
        self->tree = sn_tree_of(prep, sn_turn_weights(prep, selection));
        sn_need_work(prep, ((size_t)self->tree.count + 1) * sizeof(tree_work));
    }
    self->clip = sn_rough_sampler(prep, sn_sampler_for(prep, &keys[CLIP], &rule->blocks, NULL));
    self->reference = sn_sampler_for(prep, reference_of(keys), &rule->blocks, NULL);
    self->clip_scratch = sn_scratch_pose(prep);
    if (self->reference_playhead.fraction.input == SN_INPUT_ONE) {
        self->fixed_reference = sample_once(prep, self->reference, &self->reference_playhead);
    } else {
        self->reference_scratch = sn_scratch_pose(prep);
    }
    self->result_scratch = rule->overlay ? sn_scratch_pose(prep) : 0;
    rule->normalizes = !rule->overlay && !rule->blocks.weights && self->tree.count == 0;
    rule->evaluate = evaluate;
}

static sn_insides insides(const void *data) {
    return (sn_insides){.playheads = &((const difference *)data)->clip_playhead};
}

/* clang-format off */
static const char example[] = SN_JSON({
    "controllers": {"look": {"value": 0.5}},
    "rules": [
        {"type": "animation", "clip": "Walk"},
        {"type": "difference", "clip": "Look_Level", "time": "look", "reference_time": 0.5}]});
/* clang-format on */

const sn_rule_type sn_difference_rule = {
    .name = "difference",
    .help = "Adds a clip minus a reference to the pose so far: a rotation becomes pose·reference⁻¹·clip.",
    .keys = SN_KEYS(own_keys),
    .example = example,
    .additive = true,
    .data_size = sizeof(difference),
    .declare = declare,
    .prepare = prepare,
    .insides = insides};
