/* A program's manifest, utf8.manifest, makes UTF-8 the code page of its arguments and of these calls. */
#include "export/system.h"

#ifdef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

#include "base/files.h"

static UINT former_code_page;

static void restore_console(void) {
    (void)fflush(NULL);
    SetConsoleOutputCP(former_code_page);
}

void sn_set_up_output(void) {
    (void)_setmode(_fileno(stdout), _O_BINARY);
    (void)_setmode(_fileno(stderr), _O_BINARY);
    former_code_page = GetConsoleOutputCP();
    if (former_code_page != 0 && SetConsoleOutputCP(CP_UTF8)) {
        (void)atexit(restore_console);
    }
}

const char *sn_name_in_folder(const char *path) {
    return sn_file_name(path);
}

/* Folders too, and without getting in anyone's way. */
static HANDLE open_to_ask(const char *path) {
    return CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

const char *sn_file_identity(sn_arena *arena, const char *path) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    BY_HANDLE_FILE_INFORMATION info;
    const bool known = GetFileInformationByHandle(file, &info);
    CloseHandle(file);
    return known ? sn_format(arena, "%lu:%lu:%lu", info.dwVolumeSerialNumber, info.nFileIndexHigh,
                             info.nFileIndexLow)
                 : NULL;
}

bool sn_flush_file(int file) {
    return _commit(file) == 0;
}

bool sn_replace_file(const char *draft, const char *target) {
    if (MoveFileExA(draft, target, MOVEFILE_REPLACE_EXISTING)) {
        return true;
    }
    errno = GetLastError() == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
    return false;
}

#endif
