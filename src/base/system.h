/* What loading needs of the disk, where POSIX, Windows and plain C differ. Paths are UTF-8. */
#ifndef SN_BASE_SYSTEM_H
#define SN_BASE_SYSTEM_H

#include <stdio.h>

#include "base/load.h"

enum { SN_LONGEST_PATH = 4096 };

/* Opens a file to read, and never waits. For a folder, a device, or unless `may_be_pipe` a pipe, it gives
 * NULL and says why, as for any other failure. */
FILE *sn_open_plain_file(sn_arena *arena, const char *path, bool may_be_pipe, const char **why);

/* Absolute, without links, and with `/` between folders. False, with errno set, if there is no such file. */
bool sn_resolve_path(const char *path, char real[SN_LONGEST_PATH]);

/* The same in an arena, or NULL. */
const char *sn_real_path(sn_arena *arena, const char *path);

/* True for a link that leads nowhere too. */
bool sn_file_exists(const char *path);

#endif
