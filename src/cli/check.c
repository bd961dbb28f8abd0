#include <stdio.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "cli/subject.h"
#include "export/progress.h"
#include "sweep/sweep.h"

typedef struct checking {
    sn_call *call;
    sn_arena *arena;
    const char *path;
} checking;

static bool show_progress(void *progress, uint64_t done, uint64_t total) {
    sn_progress_show(progress, "sweeping", done, total);
    return true;
}

static void sweep(const sn_call *call, const sn_subject *subject) {
    sn_progress progress = sn_progress_start();
    const sn_sweep_options options = {.load = {.report = call->load->options.report,
                                               .confine_to = call->load->options.confine_to,
                                               .simd = call->simd,
                                               .model = subject->model},
                                      .go_on = show_progress,
                                      .go_on_user = &progress};
    if (sn_sweep(subject->file.data, subject->file.size, subject->path, &options) == SN_SWEEP_FAILED) {
        sn_give_up(call->load);
    }
}

static void check_file(void *context) {
    const checking *job = context;
    const sn_subject subject = sn_load_subject(job->call, job->arena, job->path);
    if (sn_given(job->call, "--sweep") && !subject.is_model) {
        sweep(job->call, &subject);
    }
}

static void check(sn_call *call) {
    checking job = {.call = call, .arena = sn_arena_child(call->arena)};
    bool all_good = true;
    call->load->options.confine_to = sn_given(call, "--confine");
    for (int32_t i = 0; i < call->file_count; i++) {
        call->load->path = job.path = call->files[i];
        if (sn_try(call->load, check_file, &job)) {
            printf("%s: ok\n", sn_printable(job.arena, job.path));
            sn_flush_output(call);
        } else {
            all_good = false;
        }
        sn_arena_free(job.arena);
    }
    if (!all_good) {
        sn_give_up(call->load);
    }
}

static const sn_option options[] = {
    {"--sweep", NULL, NULL, "also tries each animator over its ranges, and warns of pops, gaps and the like",
     false},
    {"--confine", NULL, "DIR", "opens no file outside this folder, as a game may ask", false},
    {0}};

const sn_command sn_check_command = {
    .name = "check",
    .usage = "FILE...",
    .summary = "Reports all errors and warnings in animators and models",
    .examples = "  sinew check hero.json\n"
                "  sinew check hero.json --sweep\n"
                "  sinew check animators/*.json models/*.glb\n",
    .options = options,
    .takes_many_files = true,
    .run = check,
};
