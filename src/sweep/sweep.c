/* Runs the stages of a sweep, each within an allowance of work, so that it ends alike on every machine. */
#include <sinew/sinew.h>

#include "base/problems.h"
#include "sweep/trials.h"

#define MILLISECOND UINT64_C(1000000)

static const struct stage {
    void (*run)(sn_sweeping *sweep);
    const char *faults;
    uint64_t allowance; /* what a stage leaves goes to the next */
} stages[] = {
    {sn_survey_rules, NULL, 0},         {sn_survey_dials, NULL, 0},
    {sn_open_trials, NULL, 0},          {sn_open_gauge, NULL, 50},
    {sn_find_unused, NULL, 0},          {sn_find_unreachable_states, "states", 300},
    {sn_find_witnesses, "rules", 2000}, {sn_find_never_shown, "weights", 200},
    {sn_find_growth, "growth", 200},    {sn_find_open_loops, "loops", 400},
    {sn_find_gaps, "gaps", 700},        {sn_find_missed_goals, "IK goals", 700},
    {sn_find_cuts, "transitions", 300}, {sn_find_pops, "pops", 2000},
};

typedef struct sweep_job {
    sn_sweeping sweep;
    const sn_bytes *text;
    sn_inspected *inspected;
    bool was_cut_short;
} sweep_job;

static uint64_t allowance_of(const sn_sweeping *sweep, const struct stage *stage) {
    const double effort = sweep->options->effort > 0 ? fmin(sweep->options->effort, 1e6) : 1;
    return (uint64_t)(effort * (double)(stage->allowance * MILLISECOND));
}

static uint64_t whole_allowance(const sn_sweeping *sweep) {
    uint64_t total = 0;
    for (size_t i = 0; i < SN_COUNT(stages); i++) {
        total += allowance_of(sweep, &stages[i]);
    }
    return total;
}

bool sn_spend(sn_sweeping *sweep, uint64_t work) {
    const sn_sweep_options *options = sweep->options;
    sweep->spent += work;
    if (options->go_on && sweep->spent >= sweep->next_call) {
        const uint64_t total = whole_allowance(sweep);
        sweep->next_call = sweep->spent + MILLISECOND;
        if (!options->go_on(options->go_on_user, sweep->spent < total ? sweep->spent : total, total)) {
            sweep->is_stopped = true;
            sn_give_up(sweep->load);
        }
    }
    sweep->is_cut_short |= sweep->spent > sweep->allowed;
    return sweep->spent <= sweep->allowed;
}

bool sn_is_new(sn_sweeping *sweep, const char *topic, uint64_t number) {
    char key[64];
    size_t length = 0;
    for (; length < 16; length++, number >>= 4) {
        key[length] = (char)('a' + (number & 15));
    }
    for (; *topic && length + 1 < sizeof key; length++) {
        key[length] = *topic++;
    }
    key[length] = '\0';
    return sn_names_find(&sweep->done, key) == SINEW_NONE &&
           sn_names_add(&sweep->done, sweep->arena, sn_copy_text(sweep->arena, key), 0);
}

void sn_warn(const sn_sweeping *sweep, const sn_place *place, const char *format, ...) {
    va_list list;
    va_start(list, format);
    sn_report_list(sweep->load, SINEW_WARNING, place, format, list);
    va_end(list);
}

static void pass_on_errors(void *user, const sinew_error *problem) {
    const sinew_load_options *options = user;
    if (problem->status != SINEW_WARNING && options->report) {
        options->report(options->report_user, problem);
    }
}

static void load_animator(sweep_job *job) {
    sn_sweeping *sweep = &job->sweep;
    sinew_load_options options = sweep->options->load;
    options.report = pass_on_errors;
    options.report_user = &sweep->load->options;
    sweep->inspected = job->inspected = sn_inspected_load(sweep->load->path, job->text, &options, NULL, NULL);
    if (!job->inspected) {
        sn_give_up(sweep->load);
    }
    sweep->animator = job->inspected->animator;
    sweep->skeleton = &sweep->animator->model->skeleton;
    sweep->instance = sinew_instance_create(sweep->animator, NULL);
    sweep->inspection = sn_inspection_create(job->inspected);
    sweep->other_inspection = sn_inspection_create(job->inspected);
    if (!sweep->instance || !sweep->inspection || !sweep->other_inspection) {
        sn_fail(sweep->load, SINEW_ERROR_MEMORY, NULL, "out of memory");
    }
}

static void run_stages(void *context) {
    sweep_job *job = context;
    sn_sweeping *sweep = &job->sweep;
    const char *unfinished = NULL;
    load_animator(job);
    for (const struct stage *stage = stages; stage < stages + SN_COUNT(stages); stage++) {
        sweep->allowed =
            (sweep->allowed > sweep->spent ? sweep->allowed : sweep->spent) + allowance_of(sweep, stage);
        sweep->is_cut_short = false;
        stage->run(sweep);
        if (sweep->is_cut_short && stage->faults) {
            unfinished =
                unfinished ? sn_format(sweep->arena, "%s, %s", unfinished, stage->faults) : stage->faults;
        }
    }
    job->was_cut_short = unfinished != NULL;
    if (unfinished) {
        sn_warn(sweep, NULL, "the sweep was cut short, as there is too much to try; left unfinished: %s",
                unfinished);
    }
}

sn_sweep_end sn_sweep(const void *data, size_t size, const char *path, const sn_sweep_options *options) {
    static const sn_sweep_options defaults = {.go_on = NULL};
    const sn_bytes text = {data, size};
    sn_load load;
    sn_problems findings = {0};
    sweep_job job = {{.load = &load, .arena = &load.scratch, .options = options ? options : &defaults},
                     .text = data ? &text : NULL};
    sn_load_begin(&load, path, &job.sweep.options->load, NULL);
    load.held = &findings;
    const bool has_ended = sn_try(&load, run_stages, &job);
    if (!job.sweep.is_stopped) {
        sn_release_problems(&load);
    }
    sn_inspection_destroy(job.sweep.inspection);
    sn_inspection_destroy(job.sweep.other_inspection);
    sinew_instance_destroy(job.sweep.instance);
    sn_inspected_destroy(job.inspected);
    sn_load_end(&load);
    if (!has_ended) {
        return job.sweep.is_stopped ? SN_SWEEP_STOPPED : SN_SWEEP_FAILED;
    }
    return job.was_cut_short ? SN_SWEEP_CUT_SHORT : SN_SWEEP_DONE;
}
