/* The command's files, by the part of POSIX that MinGW has too. */
#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "export/progress.h"

#ifndef O_BINARY
#define O_BINARY 0
#endif

static _Noreturn void cannot_write(sn_call *call, const char *path, int cause) {
    sn_fail(call->load, SINEW_ERROR_FILE, &(sn_place){.file = path}, "cannot write the file: %s",
            strerror(cause));
}

static char *sibling(sn_arena *arena, const char *path, const char *name) {
    return sn_format(arena, "%.*s%s", (int)(sn_name_in_folder(path) - path), path, name);
}

/* Closes the file. Returns 0, or why it failed. */
static int write_and_close(int file, sn_bytes content) {
    int cause = 0;
    for (size_t done = 0; done < content.size && cause == 0;) {
        const size_t left = content.size - done;
        ssize_t written = write(file, content.data + done, left < INT32_MAX ? (unsigned)left : INT32_MAX);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno != EINTR) {
            cause = errno;
        }
    }
    return close(file) != 0 && cause == 0 ? errno : cause;
}

static mode_t usual_mode(void) {
    const mode_t mask = (mode_t)umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* An output that is written, but not yet in its place. */
typedef struct draft {
    const char *temporary; /* NULL if there is no such file */
    const char *target;
} draft;

static void discard(void *context) {
    const draft *file = context;
    if (file->temporary) {
        (void)remove(file->temporary);
    }
}

static int write_beside(sn_arena *arena, const char *path, mode_t mode, sn_bytes content, draft *made) {
    char *temporary = sibling(arena, path, ".sinew-XXXXXX");
    int file = mkstemp(temporary);
    if (file < 0) {
        return errno;
    }
    *made = (draft){temporary, path};
#ifdef _WIN32
    (void)mode; /* the folder gives the rights */
#else
    (void)fchmod(file, mode); /* some file systems have no modes */
#endif
    return write_and_close(file, content);
}

static int write_draft(sn_arena *arena, const sn_output *output, draft *made) {
    struct stat existing;
    if (stat(output->path, &existing) != 0) {
        return write_beside(arena, output->path, usual_mode(), output->content, made);
    }
    if (S_ISREG(existing.st_mode)) {
        /* A link stays a link, and a read-only file stays as it is. */
        const char *target = access(output->path, W_OK) == 0 ? sn_real_path(arena, output->path) : NULL;
        return target ? write_beside(arena, target, existing.st_mode & 0777, output->content, made) : errno;
    }
    /* A pipe or a device is written to, never replaced. */
    int file = open(output->path, O_WRONLY | O_BINARY);
    return file < 0 ? errno : write_and_close(file, output->content);
}

void sn_write_files(sn_call *call, const sn_output *outputs, int32_t count) {
    sn_check_guard(call);
    draft *drafts = SN_NEW(call->arena, draft, count);
    for (int32_t i = 0; i < count; i++) {
        sn_arena_defer(call->arena, discard, &drafts[i]);
        const int cause = write_draft(call->arena, &outputs[i], &drafts[i]);
        if (cause != 0) {
            cannot_write(call, outputs[i].path, cause);
        }
    }
    for (int32_t i = 0; i < count; i++) {
        if (drafts[i].temporary && !sn_replace_file(drafts[i].temporary, drafts[i].target)) {
            cannot_write(call, outputs[i].path, errno);
        }
        drafts[i].temporary = NULL;
    }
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
    const char *output;
    sn_file_observer observer;
    sn_progress progress;
} guard;

/* It only takes note, as it may run within another load, which giving up would leave unfinished. */
static void note_input(void *user, const char *path) {
    guard *self = user;
    sn_arena *arena = self->call->arena;
    sn_progress_name(&self->progress, sn_format(arena, "reading %s", sn_printable(arena, path)));
    if (would_replace(self->call, path, self->output)) {
        self->call->replaced_input = sn_copy_text(arena, path);
    }
}

static void ignore_bytes(void *user, const sn_bytes *bytes) {
    (void)user;
    (void)bytes;
}

void sn_guard_output(sn_call *call, const char *output) {
    guard *self = SN_NEW(call->arena, guard, 1);
    *self = (guard){call, output, {note_input, ignore_bytes, self}, sn_progress_start()};
    call->load->observer = &self->observer;
}

void sn_check_guard(sn_call *call) {
    if (call->replaced_input) {
        sn_bad_call(call, "the output would replace the input \"%s\"", call->replaced_input);
    }
}

bool sn_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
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
