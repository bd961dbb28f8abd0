#include "animator/masking.h"
#include "animator/shares.h"

enum { CLIPS, CHOICE, TIME, SPEED, LOOP, MISSING };

static const sn_key own_keys[] = {
    [CLIPS] = {"clips", SN_KIND_LIST, .help = "The clips to choose from.", .required = true,
               .item = &(const sn_key){.name = "clip", .kind = SN_KIND_CLIP}, .most = SN_MAX_CLIPS},
    [CHOICE] = {"choice", SN_KIND_FRACTION,
                .help = "Which clip plays. Each has an equal part of 0 to 1, and there is no fade."},
    [TIME] = SN_TIME_KEY,
    [SPEED] = SN_SPEED_KEY,
    [LOOP] = SN_LOOP_KEY,
    [MISSING] = SN_MISSING_KEY,
};

typedef struct option {
    const sn_sampler *sampler;
    sn_blocks blocks;
} option;

typedef struct selector {
    uint32_t count;
    sn_target choice;
    const sn_playhead *playheads;
    const option *options;
    bool are_alike; /* all the clips change the same */
    uint32_t scratch;
} selector;

static void evaluate(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const selector *self = rule->data;
    const float place = sn_read(run->inputs, self->choice) * (float)self->count;
    const uint32_t chosen = (uint32_t)lanes_clamp(place, 0, (float)(self->count - 1));
    const option *clip = &self->options[chosen];
    const double seconds = sn_seconds(run, &self->playheads[chosen]);
    sn_rule playing = {.blocks = rule->blocks, .overlay = rule->overlay};
    if (!self->are_alike) {
        playing.blocks = rule->mask ? sn_masked_blocks(rule, run, &clip->blocks) : clip->blocks;
    }
    if (sn_takes_over(&playing, weight)) {
        sn_sample(run->kernels, clip->sampler, seconds, pose);
        return;
    }
    float *result = run->scratch + self->scratch;
    sn_sample(run->kernels, clip->sampler, seconds, result);
    sn_mix(&playing, run, weight, result, pose);
}

static void declare(sn_preparing *prep, const sn_value *rule, const sn_value *keys, void *data) {
    (void)rule;
    const sn_value *clips = &keys[CLIPS];
    sn_playhead *playheads = SN_NEW(prep->keep, sn_playhead, clips->count);
    if (clips->count == 0) {
        sn_report(prep->load, SINEW_ERROR_VALUE, clips->place, "needs at least one clip");
    }
    const bool is_states_first = prep->state.ending.count == 0;
    for (int32_t i = 0; i < clips->count; i++) {
        /* Declaring warns of a needless "speed", and once is enough. */
        const bool is_quiet = i > 0 && keys[TIME].given;
        const sn_value absent = {.given = false};
        playheads[i] =
            sn_declare_playhead(prep, &clips->items[i], &keys[TIME], is_quiet ? &absent : &keys[SPEED],
                                is_quiet ? &absent : &keys[LOOP]);
    }
    if (is_states_first && prep->state.ending.count > 0) {
        prep->state.ending.count = (uint32_t)clips->count;
        prep->state.ending.choice = keys[CHOICE].steady;
    }
    *(selector *)data =
        (selector){.count = (uint32_t)clips->count, .choice = keys[CHOICE].target, .playheads = playheads};
}

/* For an owner that applies the weights itself. */
static const float *zeros_and_ones(const sn_preparing *prep, const float *weights) {
    float *rounded = SN_NEW(prep->temporary, float, prep->skeleton->bone_count);
    for (sinew_bone bone = 0; bone < prep->skeleton->bone_count; bone++) {
        rounded[bone] = weights[bone] > 0 ? 1 : 0;
    }
    return rounded;
}

static void prepare(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule) {
    selector *self = rule->data;
    const uint32_t row_count = prep->skeleton->pose_floats / SN_ROW;
    option *options = SN_NEW(prep->keep, option, self->count);
    uint8_t *covered = SN_NEW(prep->temporary, uint8_t, row_count);
    uint8_t *own = SN_NEW(prep->temporary, uint8_t, row_count);
    const float *bones =
        selection->whole && selection->bones ? zeros_and_ones(prep, selection->bones) : selection->bones;
    self->are_alike = true;
    sn_flow_as(prep, (sn_flow){.kind = SN_FLOW_CHOICE, .place = keys[CHOICE].steady});
    for (uint32_t i = 0; i < self->count; i++) {
        const sn_value *clip = &keys[CLIPS].items[i];
        sn_selection narrowed = *selection;
        narrowed.bones = bones;
        sn_select_for_clip(sn_clip_of(prep, clip), keys[MISSING].index == SN_MISSING_KEEP, &narrowed);
        options[i].blocks = sn_selected_blocks(prep, &narrowed);
        options[i].sampler = sn_sampler_for(prep, clip, &options[i].blocks, NULL);
        sn_add_clip_flow(prep, self->playheads[i].player, &options[i].blocks);
        memset(own, 0, row_count);
        sn_cover_blocks(&options[i].blocks, own);
        self->are_alike &= i == 0 || memcmp(own, covered, row_count) == 0;
        sn_cover_blocks(&options[i].blocks, covered);
    }
    self->options = options;
    self->scratch = sn_scratch_pose(prep);
    selection->covered = covered;
    rule->blocks = sn_selected_blocks(prep, selection);
    rule->evaluate = evaluate;
    rule->replaces = self->are_alike;
}

static sn_insides insides(const void *data) {
    return (sn_insides){.playheads = ((const selector *)data)->playheads};
}

/* clang-format off */
static const char example[] = SN_JSON({
    "controllers": {"gait": {"range": [0, 2]}},
    "rules": [{"type": "select", "clips": ["Idle", "Walk", "Run"], "choice": "gait"}]});
/* clang-format on */

const sn_rule_type sn_select_rule = {.name = "select",
                                     .help = "Plays one of a list of clips.",
                                     .keys = SN_KEYS(own_keys),
                                     .example = example,
                                     .data_size = sizeof(selector),
                                     .declare = declare,
                                     .prepare = prepare,
                                     .insides = insides};
