#include "animator/steps.h"

#include "animator/shares.h"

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

void sn_run_steps(sn_steps steps, const sn_run *run, const float *from, float *pose) {
    const sn_step *end = steps.items + steps.count;
    const sn_step *step = run->catcher ? steps.items : first_shown(steps.items, end, run);
    if (from != pose && run->catcher) {
        sn_copy_pose(run, from, pose);
    } else if (from != pose) {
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

typedef struct played_clip {
    sn_playhead playhead;
    const sn_sampler *sampler;
} played_clip;

static void sample(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const played_clip *self = rule->data;
    (void)weight;
    sn_sample(run->kernels, self->sampler, sn_seconds(run, &self->playhead), pose);
}

/* ---- At load */

sn_steps sn_prepare_steps(sn_preparing *prep, const sn_value *rules, int32_t count) {
    sn_arena *outer = prep->temporary;
    sn_step *items = SN_NEW(prep->keep, sn_step, count);
    sn_steps steps = {0, items};
    bool morphs_are_set = false;
    prep->temporary = sn_arena_child(outer);
    for (int32_t i = 0; i < count; i++) {
        sn_step *step = &items[steps.count];
        if (sn_prepare_rule(prep, &rules[i], false, &step->rule, &step->gate)) {
            sn_note_hiding(prep, morphs_are_set, &step->rule, &step->gate);
            morphs_are_set |= sn_morph_row_count(prep, &step->rule.blocks) > 0;
            steps.count++;
        }
        sn_arena_free(prep->temporary);
    }
    prep->temporary = outer;
    return steps;
}

sn_steps sn_prepare_clip_step(sn_preparing *prep, const sn_value *clip, sn_playhead playhead,
                              sn_selection selection) {
    sn_step *step = SN_NEW(prep->keep, sn_step, 1);
    played_clip *self = SN_NEW(prep->keep, played_clip, 1);
    sn_select_for_clip(sn_clip_of(prep, clip), false, &selection);
    step->gate = (sn_gate){.weight = {SN_INPUT_ONE, 1}, .most = 1};
    step->rule = (sn_rule){
        .evaluate = sample, .data = self, .blocks = sn_selected_blocks(prep, &selection), .replaces = true};
    step->rule.blocks.weights = NULL;
    *self = (played_clip){playhead, sn_sampler_for(prep, clip, &step->rule.blocks, NULL)};
    sn_note_hiding(prep, false, &step->rule, &step->gate);
    sn_add_clip_flow(prep, playhead.player, &step->rule.blocks);
    return (sn_steps){1, step};
}

bool sn_steps_replace(const sn_preparing *prep, sn_steps steps, bool with_morphs) {
    bool any = false;
    for (const sn_step *step = steps.items; step < SN_END(steps.items, steps.count); step++) {
        const sn_gate *gate = &step->gate;
        any |= gate->weight.input == SN_INPUT_ONE && gate->weight.factor >= gate->hides_at &&
               gate->detail == 0 && (!with_morphs || sn_covers_all_morphs(prep, &step->rule.blocks));
    }
    return any;
}
