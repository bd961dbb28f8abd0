/* The command's files, by the part of POSIX that MinGW has too. */
#include "cli/output.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "export/progress.h"

static char *sibling(sn_arena *arena, const char *path, const char *name) {
    return sn_format(arena, "%.*s%s", (int)(sn_name_in_folder(path) - path), path, name);
}

void sn_write_files(sn_call *call, const sn_output *outputs, int32_t count) {
    sn_check_guard(call);
    sn_save_files(call->load, outputs, count);
}

void sn_write_file(sn_call *call, const char *path, sn_bytes content) {
    sn_write_files(call, &(sn_output){path, content}, 1);
}

static bool would_replace(sn_call *call, const char *input, const char *output) {
    struct stat status;
    if (!input || stat(input, &status) != 0 || !S_ISREG(status.st_mode)) {
        return false;
    }
    const char *in = sn_file_identity(call->arena, input);
    const char *out = sn_file_identity(call->arena, output);
    return in && out && strcmp(in, out) == 0;
}

void sn_protect_input(sn_call *call, const char *input, const char *output) {
    if (would_replace(call, input, output)) {
        call->replaced_input = input;
        sn_check_guard(call);
    }
}

typedef struct guard {
    sn_call *call;
    const char *output, *input;
    sn_file_observer observer;
    sn_progress progress;
} guard;

static void look_at_input(void *context) {
    guard *self = context;
    const char *path = self->input;
    sn_arena *arena = self->call->arena;
    sn_progress_name(&self->progress, sn_format(arena, "reading %s", sn_printable(arena, path)));
    if (would_replace(self->call, path, self->output)) {
        self->call->replaced_input = sn_copy_text(arena, path);
    }
}

/* It only takes note, as it may run within another load, which giving up would leave unfinished. */
static void note_input(void *user, const char *path) {
    guard *self = user;
    self->input = path;
    sn_try_within_callback(self->call->load, look_at_input, self);
}

static void ignore_bytes(void *user, const sn_bytes *bytes) {
    (void)user;
    (void)bytes;
}

void sn_guard_output(sn_call *call, const char *output) {
    guard *self = SN_NEW(call->arena, guard, 1);
    *self = (guard){
        call, output, NULL, {.before = note_input, .after = ignore_bytes, .user = self}, sn_progress_start()};
    call->load->observer = &self->observer;
}

void sn_check_guard(sn_call *call) {
    if (call->load->out_of_memory) {
        sn_give_up(call->load);
    }
    if (call->replaced_input) {
        sn_bad_call(call, "the output would replace the input \"%s\"", call->replaced_input);
    }
}

bool sn_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

const char *sn_output_path(sn_call *call, const char *output, const char *ending) {
    if (!sn_is_folder(output)) {
        return output;
    }
    return sn_format(call->arena, "%s%s%s%s", output, *sn_file_name(output) ? "/" : "",
                     sn_file_stem(call->arena, call->files[0]), ending);
}

/* Ends with `/`. */
static const char *real_folder_of(sn_call *call, const char *file) {
    const char *folder = sn_real_path(call->arena, sibling(call->arena, file, "."));
    if (!folder) {
        sn_fail(call->load, SINEW_ERROR_FILE, &(sn_place){.file = file}, "cannot find the file's folder: %s",
                strerror(errno));
    }
    return folder[strlen(folder) - 1] == '/' ? folder : sn_format(call->arena, "%s/", folder);
}

const char *sn_relative_path(sn_call *call, const char *from, const char *target) {
    const char *start = real_folder_of(call, from);
    const char *end = real_folder_of(call, target);
    size_t shared = 0;
    for (size_t i = 0; start[i] && start[i] == end[i]; i++) {
        shared = start[i] == '/' ? i + 1 : shared;
    }
    const char *path = sn_format(call->arena, "%s%s", end + shared, sn_name_in_folder(target));
    if (shared == 0) {
        return path; /* on another drive */
    }
    for (const char *slash = strchr(start + shared, '/'); slash; slash = strchr(slash + 1, '/')) {
        path = sn_format(call->arena, "../%s", path);
    }
    return path;
}
