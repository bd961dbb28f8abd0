/* What the tools need of files and of the console, where POSIX and Windows differ. Paths are UTF-8. */
#ifndef SN_SYSTEM_H
#define SN_SYSTEM_H

#include <stdio.h>

#include "base/system.h"

/* Call first in main. A write that fails is then an error like any other, and the standard streams carry
 * UTF-8 with plain line feeds. */
void sn_set_up_output(void);

/* The last part of a path. Only on Windows does a `\` end a folder. */
const char *sn_name_in_folder(const char *path);

/* The same text for all paths to one file or folder; NULL if there is none. */
const char *sn_file_identity(sn_arena *arena, const char *path);

/* Waits until what was written to a file is on its disk. False, with errno set, if that fails. */
bool sn_flush_file(int file);

/* Moves `draft` over `target` in one step. False, with errno set, if it cannot. */
bool sn_replace_file(const char *draft, const char *target);

#endif
