#include <stdio.h>
#include <string.h>

#include <sinew/sinew.h>

#include "cli/commands.h"
#include "cli/import_mocap.h"
#include "cli/output.h"
#include "import/import.h"

static const char *animator_path(sn_call *call) {
    const char *output = sn_output_path(call, sn_required(call, "--output", "-o OUT.json"), ".json");
    const char *name = sn_name_in_folder(output);
    const char *ending = strrchr(name, '.');
    if (!*name) {
        sn_fail(call->load, SINEW_ERROR_FILE, &(sn_place){.file = output}, "there is no such folder");
    }
    if (ending && sn_same_word(ending, ".glb")) {
        sn_bad_call(call, "-o names the animator, such as OUT.json; the .glb is written beside it");
    }
    if (strchr(name, '\\') || !sn_is_printable(name)) {
        sn_bad_call(call, "the output's name must be UTF-8, without \\ or control characters");
    }
    return output;
}

static bool open_imported(void *user, const char *path, const void **data, size_t *size) {
    const sn_imported *imported = user;
    for (int32_t i = 0; i < imported->count; i++) {
        if (strcmp(imported->files[i].name, sn_file_name(path)) == 0) {
            *data = imported->files[i].content.data;
            *size = imported->files[i].content.size;
            return true;
        }
    }
    return false;
}

/* The engine has no limits and checks little, so some of its files have no counterpart that loads. */
static void check_loads(sn_call *call, sn_imported *imported, const char *path) {
    const sinew_load_options options = {.files = {.open = open_imported, .user = imported},
                                        .report = call->load->options.report,
                                        .simd = call->simd};
    sinew_animator *animator = sinew_animator_load(path, &options, NULL);
    if (!animator) {
        sn_fail(call->load, SINEW_ERROR_VALUE, NULL, "the result would not load, so nothing is written");
    }
    sinew_animator_destroy(animator);
}

static void import_animator(sn_call *call) {
    const char *path = animator_path(call);
    const char *root = sn_given(call, "--root");
    sn_protect_input(call, call->files[0], path);
    if (root && !sn_is_folder(root)) {
        sn_bad_call(call, "--root takes a folder, and there is none at \"%s\"", root);
    }
    const char *name = sn_file_name(path);
    sn_imported imported = sn_import_animator(call->arena, call->files[0], root, name);
    sn_output *outputs = SN_NEW(call->arena, sn_output, imported.count);
    for (int32_t i = 0; i < imported.count; i++) {
        outputs[i] =
            (sn_output){sn_format(call->arena, "%.*s%s", (int)(name - path), path, imported.files[i].name),
                        imported.files[i].content};
        for (int32_t input = 0; input < imported.inputs.count; input++) {
            sn_protect_input(call, imported.inputs.names[input], outputs[i].path);
        }
    }
    check_loads(call, &imported, path);
    const char **shown = SN_NEW(call->arena, const char *, imported.count);
    for (int32_t i = 0; i < imported.count; i++) {
        shown[i] = sn_printable(call->arena, outputs[i].path); /* nothing may fail once they are written */
    }
    sn_write_files(call, outputs, imported.count);
    for (int32_t i = imported.count - 1; i >= 0; i--) {
        printf("%s\n", shown[i]);
    }
}

static void import_files(sn_call *call) {
    static const char *const mocap_options[] = {"--unit", "--up", "--forward"};
    const sn_mocap_file first = sn_open_import(call, call->files[0]);
    if (first.kind != SN_NOT_MOCAP) {
        sn_run_mocap_import(call, first);
        return;
    }
    for (size_t i = 0; i < SN_COUNT(mocap_options); i++) {
        if (sn_given(call, mocap_options[i])) {
            sn_bad_call(call, "%s is for FBX and BVH, and \"%s\" is neither", mocap_options[i], first.path);
        }
    }
    if (call->file_count > 1) {
        sn_bad_call(call, "only FBX and BVH files can be joined, and \"%s\" is neither", first.path);
    }
    import_animator(call);
}

static const sn_option options[] = {
    {"--output", "-o", "OUT", "a .glb for FBX and BVH, a .json for a .deanimator, or a folder for it", false},
    {"--unit", NULL, "UNIT", "FBX, BVH: m, dm, cm, mm, in, ft, or the metres in one of the files' units",
     false},
    {"--up", NULL, "AXIS", "FBX, BVH: the files' up axis, x, y, z, -x, -y or -z; for BVH y by default",
     false},
    {"--forward", NULL, "AXIS", "FBX, BVH: the axis that the character faces; z, or -y with --up z", false},
    {"--root", NULL, "DIR", ".deanimator: the game's data folder, where paths with a leading / start", false},
    {0},
};

const sn_command sn_import_command = {
    .name = "import",
    .usage = "FILE [CLIPS]... [OPTION]... -o OUT",
    .summary = "Converts FBX and BVH to a .glb, or a Drag[en]gine animator to JSON and a .glb",
    .examples = "  sinew import hero.fbx -o hero.glb\n"
                "  sinew import skeleton.fbx walk.fbx run.fbx -o hero.glb\n"
                "  sinew import dance.bvh --unit cm --up z -o dance.glb\n"
                "  sinew import data/models/hero.deanimator --root data -o hero.json\n",
    .options = options,
    .takes_many_files = true,
    .run = import_files,
};
