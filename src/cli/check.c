#include <stdio.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "cli/subject.h"

typedef struct checking {
    sn_call *call;
    sn_arena *arena;
    const char *path;
} checking;

static void check_file(void *context) {
    const checking *job = context;
    sn_load_subject(job->call, job->arena, job->path);
}

static void check(sn_call *call) {
    checking job = {.call = call, .arena = sn_arena_child(call->arena)};
    bool all_good = true;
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

const sn_command sn_check_command = {
    .name = "check",
    .usage = "FILE...",
    .summary = "Reports all errors and warnings in animators and models",
    .examples = "  sinew check hero.json\n"
                "  sinew check animators/*.json models/*.glb\n",
    .takes_many_files = true,
    .run = check,
};
