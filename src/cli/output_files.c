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

static int replace_file(sn_arena *arena, const char *path, mode_t mode, sn_bytes content) {
    char *temporary = sibling(arena, path, ".sinew-XXXXXX");
    int file = mkstemp(temporary);
    if (file < 0) {
        return errno;
    }
    (void)fchmod(file, mode); /* some file systems have no modes */
    int cause = write_and_close(file, content);
    if (cause == 0 && rename(temporary, path) != 0) {
        cause = errno;
    }
    if (cause != 0) {
        (void)remove(temporary);
    }
    return cause;
}

void sn_write_file(sn_call *call, const char *path, sn_bytes content) {
    struct stat existing;
    int cause = 0;
    if (stat(path, &existing) != 0) {
        cause = replace_file(call->arena, path, usual_mode(), content);
    } else if (S_ISREG(existing.st_mode)) {
        /* A link stays a link, and a read-only file stays as it is. */
        const char *target = access(path, W_OK) == 0 ? real_path(call->arena, path) : NULL;
        cause = target ? replace_file(call->arena, target, existing.st_mode & 0777, content) : errno;
    } else {
        /* A pipe or a device is written to, never replaced. */
        int file = open(path, O_WRONLY);
        cause = file < 0 ? errno : write_and_close(file, content);
    }
    if (cause != 0) {
        cannot_write(call, path, cause);
    }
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
