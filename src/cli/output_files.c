/* All that the command needs of POSIX's files. */
#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static _Noreturn void cannot_write(sn_call *call, const char *path, int cause) {
    sn_fail(call->load, SINEW_ERROR_FILE, &(sn_place){.file = path}, "cannot write the file: %s",
            strerror(cause));
}

static void free_text(void *holder) {
    free(*(char **)holder);
}

/* Absolute and without links; NULL, with errno set, if there is no such file. */
static const char *real_path(sn_arena *arena, const char *path) {
    char **holder = SN_NEW(arena, char *, 1);
    sn_arena_defer(arena, free_text, holder);
    *holder = realpath(path, NULL);
    return *holder;
}

static const char *name_in_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static char *sibling(sn_arena *arena, const char *path, const char *name) {
    return sn_format(arena, "%.*s%s", (int)(name_in_folder(path) - path), path, name);
}

/* Closes the file. Returns 0, or why it failed. */
static int write_and_close(int file, sn_bytes content) {
    int cause = 0;
    for (size_t done = 0; done < content.size && cause == 0;) {
        ssize_t written = write(file, content.data + done, content.size - done);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno != EINTR) {
            cause = errno;
        }
    }
    return close(file) != 0 && cause == 0 ? errno : cause;
}

static mode_t usual_mode(void) {
    mode_t mask = umask(0);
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
    (void)fchmod(file, mode); /* some file systems have no modes */
    return write_and_close(file, content);
}

static int write_draft(sn_arena *arena, const sn_output *output, draft *made) {
    struct stat existing;
    if (stat(output->path, &existing) != 0) {
        return write_beside(arena, output->path, usual_mode(), output->content, made);
    }
    if (S_ISREG(existing.st_mode)) {
        /* A link stays a link, and a read-only file stays as it is. */
        const char *target = access(output->path, W_OK) == 0 ? real_path(arena, output->path) : NULL;
        return target ? write_beside(arena, target, existing.st_mode & 0777, output->content, made) : errno;
    }
    /* A pipe or a device is written to, never replaced. */
    int file = open(output->path, O_WRONLY);
    return file < 0 ? errno : write_and_close(file, output->content);
}

void sn_write_files(sn_call *call, const sn_output *outputs, int32_t count) {
    draft *drafts = SN_NEW(call->arena, draft, count);
    for (int32_t i = 0; i < count; i++) {
        sn_arena_defer(call->arena, discard, &drafts[i]);
        const int cause = write_draft(call->arena, &outputs[i], &drafts[i]);
        if (cause != 0) {
            cannot_write(call, outputs[i].path, cause);
        }
    }
    for (int32_t i = 0; i < count; i++) {
        if (drafts[i].temporary && rename(drafts[i].temporary, drafts[i].target) != 0) {
            cannot_write(call, outputs[i].path, errno);
        }
        drafts[i].temporary = NULL;
    }
}

void sn_write_file(sn_call *call, const char *path, sn_bytes content) {
    sn_write_files(call, &(sn_output){path, content}, 1);
}

void sn_protect_input(sn_call *call, const char *input, const char *output) {
    struct stat in;
    struct stat out;
    if (input && stat(input, &in) == 0 && stat(output, &out) == 0 && S_ISREG(in.st_mode) &&
        in.st_dev == out.st_dev && in.st_ino == out.st_ino) {
        sn_bad_call(call, "the output would replace the input \"%s\"", input);
    }
}

bool sn_file_exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool sn_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* Ends with `/`. */
static const char *real_folder_of(sn_call *call, const char *file) {
    const char *folder = real_path(call->arena, sibling(call->arena, file, "."));
    if (!folder) {
        sn_fail(call->load, SINEW_ERROR_FILE, &(sn_place){.file = file}, "cannot find the file's folder: %s",
                strerror(errno));
    }
    return strcmp(folder, "/") == 0 ? folder : sn_format(call->arena, "%s/", folder);
}

const char *sn_relative_path(sn_call *call, const char *from, const char *target) {
    const char *start = real_folder_of(call, from);
    const char *end = real_folder_of(call, target);
    size_t shared = 0;
    for (size_t i = 0; start[i] && start[i] == end[i]; i++) {
        shared = start[i] == '/' ? i + 1 : shared;
    }
    const char *path = sn_format(call->arena, "%s%s", end + shared, name_in_folder(target));
    for (const char *slash = strchr(start + shared, '/'); slash; slash = strchr(slash + 1, '/')) {
        path = sn_format(call->arena, "../%s", path);
    }
    return path;
}
