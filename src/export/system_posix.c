#include "export/system.h"

#ifndef _WIN32

#include <errno.h>
#include <signal.h>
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

const char *sn_file_identity(sn_arena *arena, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return NULL;
    }
    return sn_format(arena, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

/* Some file systems cannot be asked. */
bool sn_flush_file(int file) {
    return fsync(file) == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool sn_replace_file(const char *draft, const char *target) {
    return rename(draft, target) == 0;
}

#endif
