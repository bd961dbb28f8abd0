#include "cli/import_mocap.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <sinew/model.h>

#include "base/limits.h"
#include "base/names.h"
#include "cli/output.h"
#include "export/gltf_write.h"
#include "formats/gltf.h"
#include "formats/json.h"
#include "formats/strangers.h"

static bool ends_with(const char *path, const char *ending) {
    const char *dot = strrchr(sn_file_name(path), '.');
    return dot && sn_same_word(dot, ending);
}

static _Noreturn void refuse_kind(sn_call *call, const sn_mocap_file *file) {
    sn_refuse_stranger(call->load, file->content, &(sn_place){.file = file->path});
    const char *cause = ends_with(file->path, ".bvh")
                            ? "this is neither FBX nor BVH, which starts with the word HIERARCHY"
                            : "this is neither FBX nor BVH";
    if (sn_is_gltf(file->content)) {
        cause =
            "this is glTF, which needs no import: name it as an animator's \"model\" or in its \"libraries\"";
    }
    sn_fail(call->load, SINEW_ERROR_UNSUPPORTED, &(sn_place){.file = file->path}, "%s", cause);
}

sn_mocap_file sn_open_import(sn_call *call, const char *path) {
    const sn_bytes content = sn_read_file(call->arena, path, SN_MAX_MODEL_BYTES, &(sn_place){.file = path});
    const sn_mocap_file file = {path, content, sn_mocap_kind_of(call->arena, content)};
    /* A name decides nothing but which message a file of no known kind gets. */
    const bool is_xml = content.size > 0 && memchr(content.data, '<', content.size < 8 ? content.size : 8);
    if (file.kind == SN_NOT_MOCAP &&
        (sn_stranger_of(content) ||
         (!is_xml && (ends_with(path, ".fbx") || ends_with(path, ".bvh") || sn_is_gltf(content))))) {
        refuse_kind(call, &file);
    }
    return file;
}

static double given_unit(sn_call *call) {
    static const struct {
        const char *name;
        double metres;
    } units[] = {{"m", 1}, {"dm", 0.1}, {"cm", 0.01}, {"mm", 0.001}, {"in", 0.0254}, {"ft", 0.3048}};
    const char *given = sn_given(call, "--unit");
    for (size_t i = 0; given && i < SN_COUNT(units); i++) {
        if (sn_same_word(given, units[i].name)) {
            return units[i].metres;
        }
    }
    double metres = 0;
    if (given && !(sn_parse_number(given, &metres) && metres >= 1e-9 && metres <= 1e9)) {
        sn_bad_call(call,
                    "--unit takes m, dm, cm, mm, in, ft, or the metres in a unit such as 0.056, not \"%s\"",
                    given);
    }
    return metres;
}

static int32_t given_axis(sn_call *call, const char *option) {
    static const char *const names[] = {"x", "y", "z"};
    const char *given = sn_given(call, option);
    if (!given) {
        return 0;
    }
    for (int32_t axis = 1; axis <= 3; axis++) {
        if (sn_same_word(given + (*given == '-' || *given == '+'), names[axis - 1])) {
            return *given == '-' ? -axis : axis;
        }
    }
    sn_bad_call(call, "%s takes x, y, z, -x, -y or -z, not \"%s\"", option, given);
}

static const char *model_path(sn_call *call) {
    const char *output = sn_output_path(call, sn_required(call, "--output", "-o OUT.glb"), ".glb");
    /* In "-o *.fbx", with the name forgotten, the output is one of the recordings. */
    if (ends_with(output, ".json") || ends_with(output, ".gltf") || ends_with(output, ".fbx") ||
        ends_with(output, ".bvh")) {
        sn_bad_call(call, "FBX and BVH become a .glb, so -o takes a name such as OUT.glb");
    }
    return output;
}

static void check_loads(sn_call *call, sn_bytes model, const char *path) {
    const sinew_load_options options = {.report = call->load->options.report, .exact = true};
    sinew_model *loaded = sinew_model_load_memory(model.data, model.size, path, &options, NULL);
    if (!loaded) {
        sn_fail(call->load, SINEW_ERROR_VALUE, NULL, "the result would not load, so nothing is written");
    }
    sinew_model_destroy(loaded);
}

void sn_run_mocap_import(sn_call *call, sn_mocap_file first) {
    sn_progress progress = sn_progress_start();
    const sn_mocap_options options = {given_unit(call), given_axis(call, "--up"),
                                      given_axis(call, "--forward"), &progress};
    if (options.up != 0 && abs(options.up) == abs(options.forward)) {
        sn_bad_call(call, "--up and --forward must be different axes");
    }
    if (sn_given(call, "--root")) {
        sn_bad_call(call, "--root is for a .deanimator, and \"%s\" is FBX or BVH", first.path);
    }
    const char *output = model_path(call);
    sn_protect_input(call, first.path, output);
    sn_guard_output(call, output);
    sn_mocap_file *files = SN_NEW(call->arena, sn_mocap_file, call->file_count);
    for (int32_t i = 0; i < call->file_count; i++) {
        files[i] = i == 0 ? first : sn_open_import(call, call->files[i]);
        if (files[i].kind == SN_NOT_MOCAP) {
            refuse_kind(call, &files[i]);
        }
    }
    const sn_scene scene = sn_import_mocap(call->arena, files, call->file_count, &options);
    const sn_bytes model = sn_gltf_write(&scene, call->arena);
    sn_progress_show(&progress, "checking the result", 0, 1);
    check_loads(call, model, output);
    const char *shown = sn_printable(call->arena, output); /* nothing may fail once it is written */
    sn_write_file(call, output, model);
    printf("%s\n", shown);
}
