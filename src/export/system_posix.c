#include "export/system.h"

#ifndef _WIN32

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void sn_set_up_output(void) {
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

const char *sn_name_in_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static void free_text(void *holder) {
    free(*(char **)holder);
}

const char *sn_real_path(sn_arena *arena, const char *path) {
    char **holder = SN_NEW(arena, char *, 1);
    sn_arena_defer(arena, free_text, holder);
    *holder = realpath(path, NULL);
    return *holder;
}

const char *sn_file_identity(sn_arena *arena, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return NULL;
    }
    return sn_format(arena, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

bool sn_file_exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

/* Some file systems cannot be asked. */
bool sn_flush_file(int file) {
    return fsync(file) == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool sn_replace_file(const char *draft, const char *target) {
    return rename(draft, target) == 0;
}

#endif
