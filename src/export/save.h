/* Putting a finished file on disk. */
#ifndef SN_SAVE_H
#define SN_SAVE_H

#include "base/files.h"

/* Writes beside `path` and then renames, so a failure leaves what was there. Gives up with the cause. */
void sn_save_file(sn_load *load, const char *path, sn_bytes content);

#endif
