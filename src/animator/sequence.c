#include "animator/sequence.h"

#include "animator/masking.h"
#include "animator/shares.h"

const char *const sn_start_words[] = {
    [SN_START_POSE] = "pose", [SN_START_REST] = "rest", [SN_START_MASKED] = "masked", NULL};

static void work_in_order(const sn_sequence *self, const sn_run *run, const float *from, float *result) {
    sn_run_steps(self->branches[0], run, from, result);
}

static void work_across(const sn_sequence *self, const sn_run *run, const float *from, float *result) {
    const float place = lanes_clamp(sn_read(run->inputs, self->place), 0, 1) * (float)(self->count - 1);
    const uint32_t first = (uint32_t)place;
    const float share = place - (float)first;
    float *next = run->scratch + self->next_scratch;
    /* The later one goes first, as `result` may be `from`. */
    if (share > 0) {
        sn_run_steps(self->branches[first + 1], run, from, next);
    }
    sn_run_steps(self->branches[first], run, from, result);
    if (share > 0) {
        run->kernels->blend(&self->faded, share, next, result);
    }
}

static void evaluate(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const sn_sequence *self = rule->data;
    const float *from = self->start == SN_START_REST ? run->rest : pose;
    if (weight >= 1 && self->is_direct) {
        self->work_out(self, run, from, pose);
        return;
    }
    float *result = run->scratch + self->scratch;
    if (self->start == SN_START_MASKED) {
        sn_copy_pose(run, run->rest, result);
        for (uint32_t i = 0; i < self->kept_count; i++) {
            const uint32_t at = self->kept[i];
            const sinew_bone bone = sn_bone_of(at);
            if (i >= self->kept_of_bones || sn_bone_weight(rule, run->inputs, bone, 1) > 0) {
                result[at] = pose[at];
            }
        }
        from = result;
    }
    self->work_out(self, run, from, result);
    sn_mix(rule, run, weight, result, pose);
}

static void start_from_rest(const sn_rule *rule, const sn_run *run, float *pose) {
    const sn_sequence *self = rule->data;
    self->work_out(self, run, run->rest, pose);
}

/* ---- At load */

static uint32_t row_count(const sn_preparing *prep) {
    return prep->skeleton->pose_floats / SN_ROW;
}

static bool covers_everything(const sn_preparing *prep, const sn_blocks *blocks) {
    return sn_covers_all_bones(prep, blocks) && sn_covers_all_morphs(prep, blocks);
}

/* Whether the blocks take in each covered lane at full weight. */
static bool takes_in(const sn_preparing *prep, const sn_blocks *blocks, bool whole, const uint8_t *covered) {
    uint8_t *left = SN_COPY(prep->temporary, uint8_t, covered, row_count(prep));
    for (uint32_t i = 0; i < (blocks->rotation_count + blocks->row_count) * SN_ROW; i++) {
        if (!blocks->weights || blocks->weights[i] == 1 || (whole && blocks->weights[i] > 0)) {
            left[blocks->at[i / SN_ROW] / SN_ROW] &= (uint8_t) ~(1U << i % SN_ROW);
        }
    }
    uint8_t any = 0;
    for (uint32_t row = 0; row < row_count(prep); row++) {
        any |= left[row];
    }
    return !any;
}

/* A masked start takes all channels of the rule's bones, whatever their weights. */
static void list_kept(const sn_preparing *prep, sn_selection selection, sn_sequence *self) {
    selection.channels[SN_POSITION] = selection.channels[SN_ROTATION] = selection.channels[SN_SCALE] = true;
    const sn_blocks blocks = sn_selected_blocks(prep, &selection);
    if (covers_everything(prep, &blocks)) {
        self->start = SN_START_POSE;
        return;
    }
    uint32_t *kept = SN_NEW(prep->temporary, uint32_t, prep->skeleton->pose_floats);
    for (uint32_t i = 0; i < (blocks.rotation_count + blocks.row_count) * SN_ROW; i++) {
        const uint32_t rows = i / SN_ROW < blocks.rotation_count ? 4 : 1;
        for (uint32_t row = 0; row < rows && (!blocks.weights || blocks.weights[i] > 0); row++) {
            kept[self->kept_count++] = blocks.at[i / SN_ROW] + row * SN_ROW + i % SN_ROW;
            self->kept_of_bones += blocks.at[i / SN_ROW] < prep->skeleton->morphs_at;
        }
    }
    self->kept = SN_COPY(prep->keep, uint32_t, kept, self->kept_count);
}

sn_branching sn_open_branches(sn_preparing *prep, sn_work_out *work_out, int32_t count,
                              sn_selection *selection, sn_rule *rule) {
    sn_sequence *self = rule->data;
    const sn_branching branching = {selection, rule, prep->level_detail};
    *self = (sn_sequence){.work_out = work_out, .branches = SN_NEW(prep->keep, sn_steps, count)};
    self->scratch = sn_scratch_pose(prep);
    self->next_scratch = work_out != work_in_order ? sn_scratch_pose(prep) : 0;
    /* What a blend's child covers must not depend on which levels happen to be prepared apart. */
    prep->level_detail = selection->whole ? INT32_MAX : prep->level_detail;
    return branching;
}

void sn_add_branch(sn_preparing *prep, const sn_branching *branching, const sn_value *rules, int32_t count) {
    sn_sequence *self = branching->rule->data;
    sn_flow *outer = sn_open_flow(prep, (sn_flow){.kind = SN_FLOW_CHAIN});
    self->branches[self->count++] = sn_prepare_steps(prep, rules, count);
    sn_close_flow(prep, outer, NULL);
}

void sn_add_clip_branch(sn_preparing *prep, const sn_branching *branching, const sn_value *clip,
                        sn_playhead playhead) {
    sn_sequence *self = branching->rule->data;
    self->branches[self->count++] = sn_prepare_clip_step(prep, clip, playhead, *branching->selection);
}

/* Per row of a pose, a bit for each lane that a step may change. */
static const uint8_t *covered_lanes(const sn_preparing *prep, const sn_sequence *self) {
    uint8_t *covered = SN_NEW(prep->temporary, uint8_t, row_count(prep));
    for (const sn_steps *branch = self->branches; branch < SN_END(self->branches, self->count); branch++) {
        for (uint32_t i = 0; i < branch->count; i++) {
            sn_cover_blocks(&branch->items[i].rule.blocks, covered);
        }
    }
    return covered;
}

/* Whether the result owes nothing to the pose so far. */
static bool replaces(const sn_preparing *prep, const sn_rule *rule) {
    const sn_sequence *self = rule->data;
    const bool with_morphs = sn_morph_row_count(prep, &rule->blocks) > 0;
    bool all = true;
    for (uint32_t i = 0; i < self->count; i++) {
        all &= sn_steps_replace(prep, self->branches[i], with_morphs);
    }
    return self->start == SN_START_REST || all;
}

void sn_close_branches(sn_preparing *prep, const sn_branching *branching) {
    sn_selection *selection = branching->selection;
    sn_rule *rule = branching->rule;
    sn_sequence *self = rule->data;
    const uint8_t *covered = covered_lanes(prep, self);
    prep->level_detail = branching->level_detail;
    if (self->start == SN_START_MASKED) {
        list_kept(prep, selection->outer ? *selection->outer : *selection, self);
    }

    /* What no step changes has no effect when it is mixed into itself, or added as the rest pose. */
    const bool from_rest = self->start == SN_START_REST;
    selection->covered = from_rest == rule->overlay ? covered : NULL;
    rule->blocks = sn_selected_blocks(prep, selection);
    if (self->work_out != work_in_order) {
        self->faded = sn_selected_blocks(
            prep, &(sn_selection){true, true, .channels = {true, true, true}, .covered = covered});
    }
    const bool is_within = takes_in(prep, &rule->blocks, selection->whole, covered);
    self->is_direct = !rule->overlay && (from_rest ? covers_everything(prep, &rule->blocks)
                                                   : is_within && self->start == SN_START_POSE);
    rule->evaluate = evaluate;
    rule->replaces = replaces(prep, rule);
    rule->start = is_within ? start_from_rest : NULL;
}

void sn_prepare_sequence(sn_preparing *prep, const sn_value *rules, const sn_value *start,
                         const sn_value *crossfade, sn_selection *selection, sn_rule *rule) {
    sn_sequence *self = rule->data;
    if (rules->count == 0) {
        return;
    }
    const int32_t count = crossfade ? rules->count : 1;
    const sn_branching branching =
        sn_open_branches(prep, crossfade ? work_across : work_in_order, count, selection, rule);
    sn_flow flow = {.kind = SN_FLOW_CHAIN, .from_rest = start->index == SN_START_REST};
    self->start = start->index;
    if (crossfade) {
        self->place = crossfade->target;
        flow.kind = SN_FLOW_CROSSFADE;
        flow.place = crossfade->steady;
    }
    sn_flow_as(prep, flow);
    for (int32_t i = 0; i < count; i++) {
        sn_add_branch(prep, &branching, &rules->items[i], crossfade ? 1 : rules->count);
    }
    sn_close_branches(prep, &branching);
}
