#include "animator/model_space.h"
#include "animator/shares.h"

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
    sn_model_space space;
} animation;

static void evaluate(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const animation *self = rule->data;
    const double seconds = sn_seconds(run, &self->playhead);
    if (sn_takes_over(rule, weight)) {
        sn_sample(run->kernels, self->sampler, seconds, pose);
        return;
    }
    float *clip = run->scratch + self->scratch;
    sn_sample(run->kernels, self->sampler, seconds, clip);
    sn_mix(rule, run, weight, clip, pose);
}

static void evaluate_in_model_space(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const animation *self = rule->data;
    float *clip = run->scratch + self->scratch;
    sn_sample(run->kernels, self->sampler, sn_seconds(run, &self->playhead), clip);
    sn_mix_in_model_space(rule, run, &self->space, weight, clip, pose);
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
    sn_flow_as(prep, (sn_flow){.kind = SN_FLOW_CLIP, .at = self->playhead.player});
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
    self->space = sn_plan_model_space(prep, selection, rule);
    self->sampler = sn_sampler_for(prep, &keys[CLIP], &rule->blocks, &self->space.all);
    rule->evaluate = evaluate_in_model_space;
}

static sn_insides insides(const void *data) {
    return (sn_insides){.playheads = &((const animation *)data)->playhead};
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
                                        .prepare = prepare,
                                        .insides = insides};
