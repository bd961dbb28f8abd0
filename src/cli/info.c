#include "cli/info.h"
#include "cli/commands.h"

static void info(sn_call *call) {
    sn_subject subject = sn_load_subject(call, call->arena, call->files[0]);
    const sn_walker walker = sn_walker_of(subject.model, call->arena);
    subject.walker = &walker;
    if (sn_given(call, "--json")) {
        sn_print_info_json(call->arena, &subject);
    } else {
        sn_print_info_text(call->arena, &subject);
    }
}

static const sn_option options[] = {
    {"--json", NULL, NULL, "print one JSON object", false},
    {"--precision", NULL, "FACTOR", "how far compression may move a model's clips (1); 0 keeps them exact",
     false},
    {0},
};

const sn_command sn_info_command = {
    .name = "info",
    .usage = "FILE [OPTION]...",
    .summary = "Lists the controllers, clips, bones, sockets and meshes of an animator or a model",
    .examples = "  sinew info hero.glb\n"
                "  sinew info hero.json --json\n",
    .options = options,
    .run = info,
};
