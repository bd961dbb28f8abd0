/* Catches a machine's result as it was, for a fade to start from. For an inertial fade it is caught twice,
 * first with all times wound back by the last update, and the two show where it was heading. */
#include "animator/machines.h"

/* Longer than this, a limb that kept its speed would swing out of its joint. */
#define LONGEST_DRIFT 0.4

#define TRACE 1e-20F

/* The drift eases out by a fourth power, so it starts at this many times its mean speed. */
enum { DRIFT_POWER = 4 };

typedef struct sn_catcher {
    sinew_instance *instance;
    bool is_earlier;
} sn_catcher;

double sn_drift_seconds(double fade_seconds) {
    return fade_seconds < LONGEST_DRIFT ? fade_seconds : LONGEST_DRIFT;
}

static bool is_wanted(const sn_machine_numbers *own, const sn_catcher *catcher) {
    return own->is_caught == 0 &&
           (own->next_fade == SN_INERTIAL_FADE || (own->next_fade == SN_FROZEN_FADE && !catcher->is_earlier));
}

static void look_ahead(const sn_run *run, const sn_machine *machine, const float *frozen, float *ahead) {
    const sinew_instance *instance = run->catcher->instance;
    const sn_transition *transition =
        &machine->transitions[(uint32_t)sn_numbers_of(machine, instance)->choice - 1];
    const double dt = instance->numbers[instance->animator->plan.playing->last_dt];
    const double times = dt > 0 ? sn_drift_seconds(transition->seconds) / DRIFT_POWER / dt : 0;
    sn_copy_pose(run, frozen, ahead);
    if (times > 0) {
        run->kernels->add_outside(&run->level->live, (float)fmin(times, SN_MOST_ADDED), frozen,
                                  run->scratch + machine->earlier_scratch, ahead);
    }
    sn_rest_fine_bones(instance, ahead);
}

void sn_catch_pose(const sn_run *run, const sn_machine *machine, const float *result) {
    sinew_instance *instance = run->catcher->instance;
    sn_machine_numbers *own = sn_numbers_of(machine, instance);
    float *frozen = instance->inputs + machine->frozen;
    if (!is_wanted(own, run->catcher)) {
        return;
    }
    own->is_caught = 1;
    if (run->catcher->is_earlier) {
        sn_copy_pose(run, result, run->scratch + machine->earlier_scratch);
        return;
    }
    sn_copy_pose(run, result, frozen);
    sn_rest_fine_bones(instance, frozen);
    if (own->next_fade == SN_INERTIAL_FADE) {
        look_ahead(run, machine, frozen, frozen + instance->animator->model->skeleton.pose_floats);
    }
}

/* NULL if it is left out at that level. */
static const struct sn_machine_level *prepared_for(const sn_machine *machine, const sn_level *level) {
    for (size_t i = 0; i < SN_COUNT(machine->levels); i++) {
        if (machine->levels[i].level == level) {
            return &machine->levels[i];
        }
    }
    return NULL;
}

/* Replaces one value with another, in the weight of each rule that is a machine or holds one. */
static void swap_weights(sinew_instance *instance, float from, float to) {
    const sn_playing *playing = instance->animator->plan.playing;
    for (uint32_t i = 0; i < playing->holder_count; i++) {
        float *weight = &instance->inputs[playing->holder_weights[i]];
        *weight = *weight == from ? to : *weight;
    }
}

static void run_all(const sinew_instance *instance, const sn_run *run, uint32_t rule_count, float *pose) {
    if (run->own_inputs) {
        memcpy(run->own_inputs, instance->inputs, instance->animator->input_count * sizeof(float));
    }
    sn_copy_pose(run, run->rest, pose);
    for (uint32_t i = 0; i < rule_count; i++) {
        const float weight = sn_gate_weight(&run->level->gates[i], run->inputs, run->detail);
        if (weight > 0) {
            run->level->rules[i].evaluate(&run->level->rules[i], run, weight, pose);
        }
    }
}

/* A machine that does not show now may do so before its fade is over. So a weight of 0 on the way to it
 * becomes a trace, and it runs in its place. One that is still not reached is run afterwards. */
static void catch_all(const sn_catcher *catcher) {
    const sinew_instance *instance = catcher->instance;
    const sn_playing *playing = instance->animator->plan.playing;
    const sn_level *level = sn_level_for(instance->animator, instance->detail);
    uint32_t rule_count = 0;
    for (uint32_t i = 0; i < playing->machine_count; i++) {
        const struct sn_machine_level *prepared = prepared_for(playing->machines[i], level);
        sn_machine_numbers *own = sn_numbers_of(playing->machines[i], instance);
        own->is_caught = 0;
        if (prepared && prepared->rule >= rule_count && is_wanted(own, catcher)) {
            rule_count = prepared->rule < level->rule_count ? prepared->rule + 1 : level->rule_count;
        }
    }
    sn_run run = sn_run_of(instance, &instance->outputs->room);
    float *pose = run.scratch + playing->catch_scratch;
    run.catcher = catcher;
    swap_weights(catcher->instance, 0, TRACE);
    run_all(instance, &run, rule_count, pose);
    swap_weights(catcher->instance, TRACE, 0);
    for (uint32_t i = 0; i < playing->machine_count; i++) {
        const struct sn_machine_level *prepared = prepared_for(playing->machines[i], level);
        if (!prepared) {
            sn_catch_pose(&run, playing->machines[i], pose);
        } else if (is_wanted(sn_numbers_of(playing->machines[i], instance), catcher)) {
            prepared->sequence->work_out(prepared->sequence, &run, pose, pose);
        }
    }
}

static void swap_numbers(const sn_rewinds *rewinds, double *numbers) {
    for (const sn_rewind *own = rewinds->items; own < SN_END(rewinds->items, rewinds->count); own++) {
        const double now = numbers[own->at];
        numbers[own->at] = numbers[own->earlier];
        numbers[own->earlier] = now;
    }
}

static void swap_times(sinew_instance *instance) {
    const sn_playing *playing = instance->animator->plan.playing;
    swap_numbers(&playing->legs, instance->numbers);
    swap_numbers(&playing->clocks, instance->numbers);
    for (uint32_t i = 0; i < playing->inputs.count; i++) {
        const sn_rewind own = playing->inputs.items[i];
        const float now = instance->inputs[own.at];
        instance->inputs[own.at] = instance->inputs[own.earlier];
        instance->inputs[own.earlier] = now;
    }
}

void sn_freeze_machines(sinew_instance *instance) {
    const sn_playing *playing = instance->animator->plan.playing;
    bool any_inertial = false;
    for (uint32_t i = 0; i < playing->machine_count; i++) {
        any_inertial |= sn_numbers_of(playing->machines[i], instance)->next_fade == SN_INERTIAL_FADE;
    }
    if (any_inertial && instance->numbers[playing->last_dt] > 0) {
        swap_times(instance);
        catch_all(&(sn_catcher){instance, true});
        swap_times(instance);
    }
    catch_all(&(sn_catcher){instance, false});
}

/* The first update leaves nothing to go by, as the inputs before it are not yet any. */
void sn_note_earlier_times(sinew_instance *instance, double dt) {
    const sn_playing *playing = instance->animator->plan.playing;
    for (uint32_t i = 0; i < playing->clocks.count; i++) {
        instance->numbers[playing->clocks.items[i].earlier] = instance->numbers[playing->clocks.items[i].at];
    }
    for (uint32_t i = 0; i < playing->inputs.count; i++) {
        instance->inputs[playing->inputs.items[i].earlier] = instance->inputs[playing->inputs.items[i].at];
    }
    instance->numbers[playing->last_dt] = dt * instance->inputs[SN_INPUT_ONE];
}
