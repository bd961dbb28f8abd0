#if !defined(_WIN32) && !defined(__APPLE__) && !defined(_XOPEN_SOURCE)
#define _XOPEN_SOURCE 700 /* NOLINT: the system's own name */
#endif

#include "base/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define NOT_PLAIN "it is a device or a pipe, not a file"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

/* Windows' fopen takes the game's code page, which is seldom UTF-8. That still serves a path that is not. */
static int widen(const char *path, wchar_t *wide, int room) {
    const int length = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, room);
    return length > 0 ? length : MultiByteToWideChar(CP_ACP, 0, path, -1, wide, room);
}

FILE *sn_open_plain_file(sn_arena *arena, const char *path, bool may_be_pipe, const char **why) {
    const int length = widen(path, NULL, 0);
    wchar_t *wide = SN_NEW(arena, wchar_t, length + 1);
    widen(path, wide, length);
    FILE *stream = _wfopen(wide, L"rb");
    if (!stream) {
        *why = strerror(errno);
        return NULL;
    }
    const DWORD type = GetFileType((HANDLE)_get_osfhandle(_fileno(stream)));
    if (type == FILE_TYPE_DISK || (may_be_pipe && type == FILE_TYPE_PIPE)) {
        return stream;
    }
    (void)fclose(stream);
    *why = NOT_PLAIN;
    return NULL;
}

static void drop_prefix(char *real) {
    if (strncmp(real, "//?/UNC/", 8) == 0) {
        memmove(real + 2, real + 8, strlen(real + 8) + 1);
    } else if (strncmp(real, "//?/", 4) == 0) {
        memmove(real, real + 4, strlen(real + 4) + 1);
    }
}

bool sn_resolve_path(const char *path, char real[SN_LONGEST_PATH]) {
    wchar_t given[SN_LONGEST_PATH];
    wchar_t found[SN_LONGEST_PATH];
    /* Folders too, and without getting in anyone's way. */
    HANDLE file = widen(path, given, SN_LONGEST_PATH) > 0
                      ? CreateFileW(given, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                    OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL)
                      : INVALID_HANDLE_VALUE;
    errno = ENOENT;
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    const DWORD length = GetFinalPathNameByHandleW(file, found, SN_LONGEST_PATH, 0);
    CloseHandle(file);
    /* Some drivers cannot follow links. */
    if (length >= SN_LONGEST_PATH || (length == 0 && !_wfullpath(found, given, SN_LONGEST_PATH)) ||
        !WideCharToMultiByte(CP_UTF8, 0, found, -1, real, SN_LONGEST_PATH, NULL, NULL)) {
        return false;
    }
    for (char *at = strchr(real, '\\'); at; at = strchr(at, '\\')) {
        *at = '/';
    }
    drop_prefix(real);
    return true;
}

bool sn_file_exists(const char *path) {
    wchar_t wide[SN_LONGEST_PATH];
    return widen(path, wide, SN_LONGEST_PATH) > 0 && GetFileAttributesW(wide) != INVALID_FILE_ATTRIBUTES;
}

#elif defined(__unix__) || defined(__APPLE__)

#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(PATH_MAX <= SN_LONGEST_PATH, "realpath writes up to PATH_MAX bytes");

static const char *fault_of(const struct stat *status, bool may_be_pipe) {
    if (S_ISDIR(status->st_mode)) {
        return strerror(EISDIR);
    }
    return S_ISREG(status->st_mode) || (may_be_pipe && S_ISFIFO(status->st_mode)) ? NULL : NOT_PLAIN;
}

/* Opening a device can set it going, so it is looked at first. */
FILE *sn_open_plain_file(sn_arena *arena, const char *path, bool may_be_pipe, const char **why) {
    (void)arena;
    struct stat status;
    *why = stat(path, &status) == 0 ? fault_of(&status, may_be_pipe) : strerror(errno);
    if (*why) {
        return NULL;
    }
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0) {
        *why = strerror(errno);
        return NULL;
    }
    /* A pipe is read for as long as it has a writer. */
    FILE *stream = S_ISFIFO(status.st_mode) && fcntl(file, F_SETFL, 0) != 0 ? NULL : fdopen(file, "rb");
    if (!stream) {
        *why = strerror(errno);
        (void)close(file);
    }
    return stream;
}

bool sn_resolve_path(const char *path, char real[SN_LONGEST_PATH]) {
    return realpath(path, real) != NULL;
}

bool sn_file_exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

#else

/* Plain C knows no links, devices or pipes. */
FILE *sn_open_plain_file(sn_arena *arena, const char *path, bool may_be_pipe, const char **why) {
    (void)arena;
    (void)may_be_pipe;
    FILE *stream = fopen(path, "rb");
    *why = strerror(errno);
    return stream;
}

bool sn_resolve_path(const char *path, char real[SN_LONGEST_PATH]) {
    return snprintf(real, SN_LONGEST_PATH, "%s", path) < SN_LONGEST_PATH;
}

bool sn_file_exists(const char *path) {
    FILE *stream = fopen(path, "rb");
    return stream && fclose(stream) == 0;
}

#endif

const char *sn_real_path(sn_arena *arena, const char *path) {
    char real[SN_LONGEST_PATH];
    return sn_resolve_path(path, real) ? sn_copy_text(arena, real) : NULL;
}
