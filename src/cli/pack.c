#include <sinew/animator.h>

#include "base/limits.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "export/pack.h"
#include "formats/gltf.h"

/* Better that this fails than the game. */
static void check_loads(sn_call *call, sn_bytes content, const char *output) {
    sinew_error error;
    sinew_animator *animator = sinew_animator_load_memory(content.data, content.size, output,
                                                          &(sinew_load_options){.appearance = true}, &error);
    if (!animator) {
        sn_fail(call->load, error.status, NULL, "its pack would not load: %s", error.message);
    }
    sinew_animator_destroy(animator);
}

static void pack(sn_call *call) {
    const char *output = sn_required(call, "--output", "-o OUT.sinew");
    const char *input = call->files[0];
    sn_guard_output(call, output);
    const sn_bytes file = sn_read_file(call->arena, input, SN_MAX_MODEL_BYTES, &(sn_place){.file = input});
    if (sn_is_gltf(file)) {
        sn_fail(call->load, SINEW_ERROR_VALUE, NULL,
                "this is a model, and a pack is made of an animator; \"sinew new\" writes one");
    }
    call->load->options.simd = call->simd;
    const sn_bytes content = sn_pack_animator(call->load, file, sn_given(call, "--strip") != NULL);
    check_loads(call, content, output);
    sn_write_file(call, output, content);
}

static const sn_option options[] = {
    {"--output", "-o", "OUT.sinew", "the pack to write", false},
    {"--strip", NULL, NULL, "leave out the clips that no rule names", false},
    {0},
};

const sn_command sn_pack_command = {
    .name = "pack",
    .usage = "FILE -o OUT.sinew [--strip]",
    .summary = "Puts an animator and all that it needs into one file to ship",
    .examples = "  sinew pack hero.json -o hero.sinew\n"
                "  sinew pack hero.json -o hero.sinew --strip\n",
    .options = options,
    .run = pack,
};
