#include <string.h>

#include "cli/commands.h"
#include "cli/new.h"
#include "cli/output.h"
#include "cli/subject.h"

static const char *quoted_path(sn_call *call, const char *output, const char *file) {
    const char *path = sn_relative_path(call, output, file);
    if (strchr(path, '\\') || !sn_is_printable(path)) {
        sn_fail(
            call->load, SINEW_ERROR_FILE, &(sn_place){.file = file},
            "an animator cannot name this file: its path must be UTF-8, without \\ or control characters");
    }
    return sn_quoted(call->arena, path);
}

/* A library's clips take its name as a prefix, as many files call theirs the same. */
static const char *sources_of(sn_call *call, const char *output, const char *model) {
    const char *libraries = "";
    for (int32_t i = 0; i < call->argument_count; i++) {
        const char *file = call->arguments[i].value;
        if (strcmp(call->arguments[i].option->name, "--library") == 0) {
            const char *name = sn_file_name(file);
            const char *prefix = sn_format(call->arena, "%.*s:", (int)strcspn(name, "."), name);
            libraries = sn_format(call->arena, "%s%s\n    {\"file\": %s, \"prefix\": %s, \"retarget\": true}",
                                  libraries, *libraries ? "," : "", quoted_path(call, output, file),
                                  sn_quoted(call->arena, prefix));
        }
    }
    return sn_format(call->arena, "  \"model\": %s,\n%s", quoted_path(call, output, model),
                     *libraries ? sn_format(call->arena, "  \"libraries\": [%s\n  ],\n", libraries) : "");
}

static void new_animator(sn_call *call) {
    const char *output = sn_required(call, "--output", "-o OUT.json");
    sn_guard_output(call, output);
    sn_subject subject = sn_load_subject(call, call->arena, call->files[0]);
    sn_check_guard(call);
    if (!subject.is_model) {
        sn_fail(call->load, SINEW_ERROR_VALUE, NULL, "this is an animator; \"sinew new\" takes a glTF model");
    }
    if (sn_file_exists(output) && !sn_given(call, "--force")) {
        sn_fail(call->load, SINEW_ERROR_FILE, &(sn_place){.file = output},
                "the file exists; --force replaces it");
    }
    const char *sources = sources_of(call, output, subject.path);
    if (sn_given(call, "--library")) {
        const char *bare = sn_format(call->arena, "{\n%s  \"rules\": []\n}\n", sources);
        sn_swap_animator(call, &subject, bare, output);
    }
    const sn_walker walker = sn_walker_of(subject.model, call->arena);
    const sn_repertoire *repertoire = sn_choose_repertoire(&walker, subject.animator, call->arena);
    const char *text = repertoire ? sn_walker_animator(&walker, repertoire, sources, call->arena)
                                  : sn_plain_animator(&subject, sources, call->arena);
    sn_write_file(call, output, (sn_bytes){(const uint8_t *)text, strlen(text)});
}

static const sn_option options[] = {
    {"--output", "-o", "OUT.json", "the animator to write", false},
    {"--library", NULL, "FILE", "take clips from another humanoid too; may be repeated", true},
    {"--force", NULL, NULL, "replace the file if it exists", false},
    {0},
};

const sn_command sn_new_command = {
    .name = "new",
    .usage = "MODEL -o OUT.json [OPTION]...",
    .summary = "Writes a working first animator for a model",
    .examples = "  sinew new models/hero.glb -o hero.json\n"
                "  sinew new hero.glb --library clips/moves.glb -o hero.json\n",
    .options = options,
    .run = new_animator,
};
