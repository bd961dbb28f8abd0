/* By the part of POSIX that MinGW has too. */
#include "export/save.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "export/system.h"

#ifndef O_BINARY
#define O_BINARY 0
#endif

#ifndef O_CLOEXEC
#define O_CLOEXEC 0
#endif

enum { MOST_DRAFTS = 1000, USUAL_MODE = 0666 };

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

/* Returns 0, or why it failed. */
static int write_all(int file, sn_bytes content) {
    for (size_t done = 0; done < content.size;) {
        const size_t left = content.size - done;
        ssize_t written = write(file, content.data + done, left < INT32_MAX ? (unsigned)left : INT32_MAX);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

static int close_after(int file, int cause) {
    return close(file) != 0 && cause == 0 ? errno : cause;
}

/* `existing` is NULL for a new file, whose mode the system's mask decides. */
static int write_beside(sn_arena *arena, const char *path, const struct stat *existing, sn_bytes content,
                        draft *made) {
    const mode_t mode = existing ? existing->st_mode & 0777 : USUAL_MODE;
    const int folder_length = (int)(sn_name_in_folder(path) - path);
    const char *temporary = NULL;
    int file = -1;
    for (int number = 1; file < 0; number++) {
        temporary = sn_format(arena, "%.*s.sinew-%ld-%d", folder_length, path, (long)getpid(), number);
        file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_BINARY | O_CLOEXEC, mode);
        if (file < 0 && (errno != EEXIST || number == MOST_DRAFTS)) {
            return errno;
        }
    }
    *made = (draft){temporary, path};
#ifndef _WIN32
    if (existing) {
        (void)fchmod(file, mode); /* some file systems have no modes */
    }
#endif
    const int cause = write_all(file, content);
    return close_after(file, cause != 0 || sn_flush_file(file) ? cause : errno);
}

static int write_draft(sn_arena *arena, const sn_output *output, draft *made) {
    struct stat existing;
    if (stat(output->path, &existing) != 0) {
        return write_beside(arena, output->path, NULL, output->content, made);
    }
    if (S_ISREG(existing.st_mode)) {
        /* A link stays a link, and a read-only file stays as it is. */
        const char *target = access(output->path, W_OK) == 0 ? sn_real_path(arena, output->path) : NULL;
        return target ? write_beside(arena, target, &existing, output->content, made) : errno;
    }
    /* A pipe or a device is written to, never replaced. */
    int file = open(output->path, O_WRONLY | O_BINARY | O_CLOEXEC);
    return file < 0 ? errno : close_after(file, write_all(file, output->content));
}

static _Noreturn void cannot_write(sn_load *load, const char *path, int cause) {
    sn_fail(load, SINEW_ERROR_FILE, &(sn_place){.file = path}, "cannot write the file: %s", strerror(cause));
}

void sn_save_files(sn_load *load, const sn_output *outputs, int32_t count) {
    draft *drafts = SN_NEW(&load->scratch, draft, count);
    for (int32_t i = 0; i < count; i++) {
        sn_arena_defer(&load->scratch, discard, &drafts[i]);
        const int cause = write_draft(&load->scratch, &outputs[i], &drafts[i]);
        if (cause != 0) {
            cannot_write(load, outputs[i].path, cause);
        }
    }
    for (int32_t i = 0; i < count; i++) {
        if (drafts[i].temporary && !sn_replace_file(drafts[i].temporary, drafts[i].target)) {
            cannot_write(load, outputs[i].path, errno);
        }
        drafts[i].temporary = NULL;
    }
}

void sn_save_file(sn_load *load, const char *path, sn_bytes content) {
    sn_save_files(load, &(sn_output){path, content}, 1);
}
