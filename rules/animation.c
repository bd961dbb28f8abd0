#include "animator/preparing.h"

enum { CLIP, TIME, SPEED, LOOP, MISSING, SPACE };

static const sn_key own_keys[] = {
    [CLIP] = {"clip", SN_KIND_CLIP, .help = "The clip to play.", .required = true},
    [TIME] = SN_TIME_KEY,
    [SPEED] = SN_SPEED_KEY,
    [LOOP] = SN_LOOP_KEY,
    [MISSING] = SN_MISSING_KEY,
    [SPACE] =
        {"space", SN_KIND_WORD,
         .help =
             "In `model` space its bones take the rotations that they have in the clip as seen from outside, "
             "whatever the bones above them do.",
         .words = sn_space_words},
};

typedef struct animation {
    sn_playhead playhead;
    const sn_sampler *sampler;
    uint32_t scratch;
    /* In model space. At full weight a bone under another that has taken the clip's rotation needs only the
     * clip's local one, so the second tree has just the bones at the mask's edges. */
    sn_tree all, edges;
} animation;

static void evaluate(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const animation *self = rule->data;
    const float seconds = sn_seconds(run, &self->playhead);
    if (sn_takes_over(rule, weight)) {
        sn_sample(run->kernels, self->sampler, seconds, pose);
        return;
    }
    float *clip = run->scratch + self->scratch;
    sn_sample(run->kernels, self->sampler, seconds, clip);
    sn_mix(rule, run, weight, clip, pose);
}

/* One bone's rotations in model space, and its new local one. */
typedef struct facings {
    sn_quat old, clip, mixed, local;
} facings;

static void mix_facings(const sn_tree *tree, float weight, const float *pose, const float *clip,
                        facings *work) {
    work[0] = (facings){quat_identity(), quat_identity(), quat_identity(), quat_identity()};
    for (int32_t i = 0; i < tree->count; i++) {
        const sn_tree_bone *bone = &tree->bones[i];
        const uint32_t at = sn_bone_at(bone->joint.bone);
        const facings *parent = &work[bone->parent];
        facings own = {.local = quat_load(pose + at)};
        own.old = quat_mul(parent->old, own.local);
        own.clip = quat_mul(parent->clip, quat_load(clip + at));
        if (bone->weight > 0) {
            own.mixed = quat_slerp(own.old, own.clip, weight * bone->weight);
            own.local = quat_normalize(quat_mul(quat_inverse(parent->mixed), own.mixed));
        } else {
            own.mixed = quat_mul(parent->mixed, own.local);
        }
        if (bone->joint.scaled) {
            const sn_quat flip = facing_of_scale(vec3_load(pose + at + SN_SCALE_AT)).rotation;
            own = (facings){quat_mul(own.old, flip), quat_mul(own.clip, flip), quat_mul(own.mixed, flip),
                            own.local};
        }
        work[i + 1] = own;
    }
}

static void store_locals(const sn_tree *tree, const facings *work, float *pose) {
    for (int32_t i = 0; i < tree->count; i++) {
        if (tree->bones[i].weight > 0) {
            quat_store(pose + sn_bone_at(tree->bones[i].joint.bone), work[i + 1].local);
        }
    }
}

static void evaluate_in_model_space(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const animation *self = rule->data;
    float *clip = run->scratch + self->scratch;
    sn_sample(run->kernels, self->sampler, sn_seconds(run, &self->playhead), clip);
    const sn_tree *tree = weight >= 1 && !rule->overlay ? &self->edges : &self->all;
    mix_facings(tree, rule->overlay ? 1 : weight, pose, clip, run->work);
    if (rule->overlay) {
        store_locals(tree, run->work, clip);
    }
    sn_mix(rule, run, weight, clip, pose);
    if (!rule->overlay) {
        store_locals(tree, run->work, pose);
    }
}

static sn_tree tree_of_edges(const sn_preparing *prep, const float *weights) {
    const sn_skeleton *skeleton = prep->skeleton;
    float *edges = SN_NEW(prep->temporary, float, skeleton->bone_count);
    bool *needed = SN_NEW(prep->temporary, bool, skeleton->bone_count);
    for (sinew_bone bone = skeleton->bone_count - 1; bone >= 0; bone--) {
        const sinew_bone parent = skeleton->parents[bone];
        const bool inside = weights[bone] == 1 && (parent == SINEW_NONE || weights[parent] == 1);
        needed[bone] |= weights[bone] > 0 && !inside;
        edges[bone] = needed[bone] ? weights[bone] : 0;
        if (parent != SINEW_NONE) {
            needed[parent] |= needed[bone];
        }
    }
    return sn_tree_of(prep, edges);
}

static void declare(sn_preparing *prep, const sn_value *rule, const sn_value *keys, void *data) {
    (void)rule;
    ((animation *)data)->playhead =
        sn_declare_playhead(prep, &keys[CLIP], &keys[TIME], &keys[SPEED], &keys[LOOP]);
}

static void prepare(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule) {
    animation *self = rule->data;
    sn_select_for_clip(sn_clip_of(prep, &keys[CLIP]), keys[MISSING].index == SN_MISSING_KEEP, selection);
    rule->blocks = sn_selected_blocks(prep, selection);
    self->scratch = sn_scratch_pose(prep);
    if (keys[SPACE].index == SN_SPACE_LOCAL) {
        self->sampler = sn_sampler_for(prep, &keys[CLIP], &rule->blocks, NULL);
        if (selection->whole) {
            self->sampler = sn_rough_sampler(prep, self->sampler);
        }
        rule->evaluate = evaluate;
        rule->replaces = true;
        return;
    }
    const float *weights = sn_turn_weights(prep, selection);
    self->all = sn_tree_of(prep, weights);
    self->edges = tree_of_edges(prep, weights);
    self->sampler = sn_sampler_for(prep, &keys[CLIP], &rule->blocks, &self->all);
    sn_need_work(prep, ((size_t)self->all.count + 1) * sizeof(facings));
    rule->evaluate = evaluate_in_model_space;
}

/* clang-format off */
static const char example[] = SN_JSON({
    "controllers": {"stride": {"range": [0, 1.33], "wrap": true}, "walking": {}},
    "rules": [
        {"type": "animation", "clip": "Idle"},
        {"type": "animation", "clip": "Walk", "time": "stride", "weight": "walking"}]});
/* clang-format on */

const sn_rule_type sn_animation_rule = {.name = "animation",
                                        .help = "Plays a clip.",
                                        .keys = SN_KEYS(own_keys),
                                        .example = example,
                                        .data_size = sizeof(animation),
                                        .declare = declare,
                                        .prepare = prepare};
