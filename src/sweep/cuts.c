/* Transitions that take no time, and at which the pose jumps. */
#include <sinew/playing.h>

#include "sweep/climbing.h"
#include "sweep/survey.h"
#include "sweep/trials.h"
#include "sweep/words.h"

enum { FRAMES_BEFORE = 14, MOST_FRAMES = 1200 };

typedef struct cut {
    sinew_machine machine;
    int32_t transition;
    sn_setting *setting;
    float *figures[4]; /* the last four frames */
} cut;

static void play_frame(sn_sweeping *sweep, cut *job, sinew_machine free) {
    float *oldest = job->figures[0];
    memmove(job->figures, job->figures + 1, 3 * sizeof(float *));
    sn_play_frame(sweep, job->setting, free);
    sn_take_figure(sweep, job->figures[3] = oldest);
}

/* Plays up to the frame after the transition. False if another is taken, or none. */
static bool play_through(sn_sweeping *sweep, cut *job) {
    const sn_machine *machine = sweep->animator->plan.playing->machines[job->machine];
    const sn_transition *transition = &machine->transitions[job->transition];
    const sn_machine_numbers *numbers = sn_numbers_of(machine, sweep->instance);
    sn_enter(sweep, job->setting);
    for (int i = 0; i < (transition->has_window || transition->at_end ? 2 : FRAMES_BEFORE); i++) {
        play_frame(sweep, job, SINEW_NONE);
    }
    for (int i = 0; i < MOST_FRAMES && numbers->transition == 0 && sn_spend(sweep, 0); i++) {
        play_frame(sweep, job, job->machine);
    }
    const bool is_taken = numbers->transition == job->transition + 1;
    job->setting->values[sweep->first_machine + job->machine] = (float)numbers->current;
    play_frame(sweep, job, SINEW_NONE);
    return is_taken;
}

static void try_transition(sn_sweeping *sweep, cut *job) {
    const int32_t rule = sweep->machine_rules[job->machine];
    const sn_rule_info *info = &sweep->inspected->rules[rule];
    const sn_transition *transition =
        &sweep->animator->plan.playing->machines[job->machine]->transitions[job->transition];
    const sn_branch_info *states = &sweep->inspected->branches[info->first_branch];
    const bool is_at_once =
        transition->condition_count == 0 && !transition->has_window && !transition->at_end;
    for (sinew_state from = 0; from < info->branch_count && !is_at_once && sn_spend(sweep, 0); from++) {
        const sn_setting *witness = sweep->branches[info->first_branch + from].setting;
        if (!witness) {
            continue;
        }
        sn_copy_setting(sweep, witness, job->setting);
        if (sn_open_transition(sweep, job->machine, job->transition, from, job->setting) &&
            play_through(sweep, job) && sn_beyond_motion(sweep, job->figures) >= 1) {
            sn_warn(sweep, sn_given_key(sweep, rule, "transitions")->items[job->transition].place,
                    "the pose pops as %.100s goes from %.100s to %.100s with a duration of %s: %s%s",
                    info->label, states[from].label, states[transition->to].label,
                    sn_rough_text(sweep, transition->seconds),
                    sn_jump_text(sweep, job->figures[1], job->figures[2]),
                    sn_setting_text(sweep, job->setting, sweep->first_machine + job->machine));
            return;
        }
    }
}

void sn_find_cuts(sn_sweeping *sweep) {
    cut job = {.setting = sn_new_setting(sweep, &sweep->first)};
    for (int i = 0; i < 4; i++) {
        job.figures[i] = sn_new_figure(sweep);
    }
    for (; job.machine < sweep->dial_count - sweep->first_machine; job.machine++) {
        const sn_machine *machine = sweep->animator->plan.playing->machines[job.machine];
        for (job.transition = 0; job.transition < (int32_t)machine->transition_count; job.transition++) {
            if (machine->transitions[job.transition].seconds <= SN_FRAME_SECONDS) {
                try_transition(sweep, &job);
            }
        }
    }
}
