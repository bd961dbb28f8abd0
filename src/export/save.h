/* Putting finished files on disk. */
#ifndef SN_SAVE_H
#define SN_SAVE_H

#include "base/files.h"

/* Writes beside `path`, flushes and then renames, so a failure leaves what was there. The file keeps its
 * mode, and a link stays a link. Gives up with the cause. */
void sn_save_file(sn_load *load, const char *path, sn_bytes content);

typedef struct sn_output {
    const char *path;
    sn_bytes content;
} sn_output;

/* The same for files that belong together: none is replaced until all are written. */
void sn_save_files(sn_load *load, const sn_output *outputs, int32_t count);

#endif
