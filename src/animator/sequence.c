#include "animator/sequence.h"

#include "animator/masking.h"

const char *const sn_start_words[] = {
    [SN_START_POSE] = "pose", [SN_START_REST] = "rest", [SN_START_MASKED] = "masked", NULL};

/* A step that is left out of a cross-fade keeps its place, with a gate that never opens. */
typedef struct sn_step {
    sn_gate gate;
    sn_rule rule;
} sn_step;

SN_INLINE float weight_of(const sn_step *step, const sn_run *run) {
    return sn_gate_weight(&step->gate, run->inputs, run->detail);
}

/* The last step that hides those before it, or else the first that runs, or else `end`. */
static const sn_step *first_shown(const sn_step *steps, const sn_step *end, const sn_run *run) {
    const sn_step *first = end;
    for (const sn_step *step = end; step > steps;) {
        const float weight = weight_of(--step, run);
        first = weight > 0 ? step : first;
        if (weight >= step->gate.hides_at) {
            break;
        }
    }
    return first;
}

/* Leaves in `pose` what the steps make of `from`, which may be the same. */
static void run_steps(const sn_step *steps, uint32_t count, const sn_run *run, const float *from,
                      float *pose) {
    const sn_step *end = steps + count;
    const sn_step *step = first_shown(steps, end, run);
    if (from != pose) {
        const float weight = step < end ? weight_of(step, run) : 0;
        if (run->level->live_morphs.row_count > 0) {
            run->kernels->copy(&run->level->live_morphs, from, pose);
        }
        if (weight >= 1 && from == run->rest && step->rule.start) {
            step->rule.start(&step->rule, run, pose);
            run->kernels->normalize(&run->level->live, pose);
            step++;
        } else if (step == end || !(weight >= step->gate.hides_at)) {
            run->kernels->copy(&run->level->live_bones, from, pose);
        }
    }
    for (; step < end; step++) {
        const float weight = weight_of(step, run);
        if (weight > 0) {
            step->rule.evaluate(&step->rule, run, weight, pose);
        }
    }
}

static void work_out(const sn_rule *rule, const sn_run *run, const float *from, float *result) {
    const sn_sequence *self = rule->data;
    if (!self->crossfades) {
        run_steps(self->steps, self->count, run, from, result);
        return;
    }
    const float place = lanes_clamp(sn_read(run->inputs, self->place), 0, 1) * (float)(self->count - 1);
    const uint32_t first = (uint32_t)place;
    const float share = place - (float)first;
    float *next = run->scratch + self->next_scratch;
    /* The later one goes first, as `result` may be `from`. */
    if (share > 0) {
        run_steps(&self->steps[first + 1], 1, run, from, next);
    }
    run_steps(&self->steps[first], 1, run, from, result);
    if (share > 0) {
        run->kernels->blend(&self->faded, share, next, result);
    }
}

static void evaluate(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const sn_sequence *self = rule->data;
    const float *from = self->start == SN_START_REST ? run->rest : pose;
    if (weight >= 1 && self->is_direct) {
        work_out(rule, run, from, pose);
        return;
    }
    float *result = run->scratch + self->scratch;
    if (self->start == SN_START_MASKED) {
        sn_copy_pose(run, run->rest, result);
        for (uint32_t i = 0; i < self->kept_count; i++) {
            const uint32_t at = self->kept[i];
            const sinew_bone bone = (sinew_bone)(at / SN_GROUP * SN_ROW + at % SN_ROW);
            if (i >= self->kept_of_bones || sn_bone_weight(rule, run->inputs, bone, 1) > 0) {
                result[at] = pose[at];
            }
        }
        from = result;
    }
    work_out(rule, run, from, result);
    sn_mix(rule, run, weight, result, pose);
}

static void start_from_rest(const sn_rule *rule, const sn_run *run, float *pose) {
    work_out(rule, run, run->rest, pose);
}

/* ---- At load */

static uint32_t row_count(const sn_preparing *prep) {
    return prep->skeleton->pose_floats / SN_ROW;
}

static bool covers_all_morphs(const sn_preparing *prep, const sn_blocks *blocks) {
    return sn_morph_row_count(prep, blocks) == prep->level->live_morphs.row_count;
}

static bool covers_everything(const sn_preparing *prep, const sn_blocks *blocks) {
    return sn_covers_all_bones(prep, blocks) && covers_all_morphs(prep, blocks);
}

/* Returns, per row of a pose, a bit for each lane that a step may change. */
static const uint8_t *prepare_steps(sn_preparing *prep, const sn_value *rules, sn_sequence *self) {
    sn_arena *outer = prep->temporary;
    uint8_t *covered = SN_NEW(outer, uint8_t, row_count(prep));
    sn_step *steps = SN_NEW(prep->keep, sn_step, rules->count);
    bool morphs_are_set = false;
    prep->temporary = sn_arena_child(outer);
    for (int32_t i = 0; i < rules->count; i++) {
        sn_step *step = &steps[self->count];
        if (sn_prepare_rule(prep, &rules->items[i], false, &step->rule, &step->gate)) {
            sn_note_hiding(prep, morphs_are_set && !self->crossfades, &step->rule, &step->gate);
            morphs_are_set |= sn_morph_row_count(prep, &step->rule.blocks) > 0;
            sn_cover_blocks(&step->rule.blocks, covered);
            self->count++;
        } else if (self->crossfades) {
            *step = (sn_step){.gate.hides_at = NAN};
            self->count++;
        }
        sn_arena_free(prep->temporary);
    }
    prep->temporary = outer;
    self->steps = steps;
    return covered;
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

static bool always_replaces(const sn_preparing *prep, const sn_step *step, bool with_morphs) {
    const sn_gate *gate = &step->gate;
    return gate->weight.input == SN_INPUT_ONE && gate->weight.factor >= gate->hides_at && gate->detail == 0 &&
           (!with_morphs || covers_all_morphs(prep, &step->rule.blocks));
}

/* Whether the result owes nothing to the pose so far. */
static bool replaces(const sn_preparing *prep, const sn_rule *rule) {
    const sn_sequence *self = rule->data;
    const bool with_morphs = sn_morph_row_count(prep, &rule->blocks) > 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        count += always_replaces(prep, &self->steps[i], with_morphs);
    }
    return self->start == SN_START_REST || count >= (self->crossfades ? self->count : 1);
}

void sn_prepare_sequence(sn_preparing *prep, const sn_value *rules, const sn_value *start,
                         const sn_value *crossfade, sn_selection *selection, sn_rule *rule) {
    sn_sequence *self = rule->data;
    if (rules->count == 0) {
        return;
    }
    *self = (sn_sequence){.start = start->index, .scratch = sn_scratch_pose(prep)};
    if (crossfade) {
        self->crossfades = true;
        self->place = crossfade->target;
        self->next_scratch = sn_scratch_pose(prep);
    }
    /* What a blend's child covers must not depend on which levels happen to be prepared apart. */
    const int32_t level_detail = prep->level_detail;
    prep->level_detail = selection->whole ? INT32_MAX : level_detail;
    const uint8_t *covered = prepare_steps(prep, rules, self);
    prep->level_detail = level_detail;
    if (self->start == SN_START_MASKED) {
        list_kept(prep, *selection, self);
    }

    /* What no step changes has no effect when it is mixed into itself, or added as the rest pose. */
    const bool from_rest = self->start == SN_START_REST;
    selection->covered = from_rest == rule->overlay ? covered : NULL;
    rule->blocks = sn_selected_blocks(prep, selection);
    if (crossfade) {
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
