/* sinew edit: a live link with no game. */
#include "cli/commands.h"

#ifdef SINEW_HAS_EDITOR

#include <stdio.h>

#include "base/limits.h"
#include "cli/desktop.h"
#include "cli/output.h"
#include "formats/gltf.h"
#include "live/link.h"

/* Returns the text to start from, for a model, and turns `path` into the animator's. */
static const char *blank_for(sn_call *call, const char **path) {
    const char *given = *path;
    sn_arena *brief = sn_arena_child(call->arena);
    const bool is_model =
        sn_is_gltf(sn_read_file(brief, given, SN_MAX_MODEL_BYTES, &(sn_place){.file = given}));
    sn_arena_free(brief);
    if (!is_model) {
        if (sn_given(call, "--output")) {
            sn_bad_call(call, "--output is for a model; an animator is saved where it is");
        }
        return NULL;
    }
    *path = sn_given(call, "--output");
    if (!*path) {
        *path = sn_format(call->arena, "%.*s%s.json", (int)(sn_name_in_folder(given) - given), given,
                          sn_file_stem(call->arena, given));
    }
    sn_protect_input(call, given, *path);
    return sn_format(call->arena, "{\n  \"version\": 1,\n  \"model\": %s,\n  \"rules\": []\n}\n",
                     sn_quoted(call->arena, sn_relative_path(call, *path, given)));
}

static void edit(sn_call *call) {
    const int32_t port = sn_given_whole(call, "--port", 0, UINT16_MAX, 0);
    const char *path = call->files[0];
    const char *blank = blank_for(call, &path);
    const char *shown_path = sn_printable(call->arena, path);
    sinew_error news;
    sn_catch_interruptions();
    sinew_live *live =
        sn_live_start_alone(path, blank, &(sinew_load_options){.simd = call->simd}, port, &news);
    if (!live) {
        (void)fprintf(stderr, "%s\n", news.message);
        sn_give_up(call->load);
    }
    printf("%s\n", sinew_live_address(live));
    (void)fflush(stdout);
    (void)fprintf(stderr, "Editing %s. Ctrl+C stops.\n", shown_path);
    if (!sn_given(call, "--no-open") && !sn_open_browser(sinew_live_address(live))) {
        (void)fprintf(stderr, "No browser could be started; open that address in one.\n");
    }
    sn_await_interruption();
    if (!sn_live_stop(live, &news)) {
        return;
    }
    if (news.status != SINEW_OK) {
        (void)fprintf(stderr, "%s\n", news.message);
        sn_fail(call->load, SINEW_ERROR_FILE, &sn_the_command, "the unsaved edits could not be kept");
    }
    (void)fprintf(stderr, "The unsaved edits are kept in %s.\n", sn_printable(call->arena, news.message));
}

#else

static void edit(sn_call *call) {
    sn_fail(
        call->load, SINEW_ERROR_UNSUPPORTED, &sn_the_command,
        "this build has no editor. Install CivetWeb and npm (libcivetweb-dev and npm on Debian and Ubuntu), "
        "and configure with -DSINEW_EDITOR=ON");
}

#endif

static const sn_option options[] = {
    {"--output", "-o", "OUT.json", "for a model, the animator to start; by default it is beside the model",
     false},
    {"--port", NULL, "N", "listen on this port of 127.0.0.1, instead of a free one", false},
    {"--no-open", NULL, NULL, "only print the address, and start no browser", false},
    {0},
};

const sn_command sn_edit_command = {
    .name = "edit",
    .usage = "FILE [OPTION]...",
    .summary = "Opens an animator in the editor, in a browser",
    .examples = "  sinew edit hero.json\n"
                "  sinew edit models/fox.glb -o fox.json\n",
    .options = options,
    .run = edit,
};
