/* Looks at files on disk without allocating. This is all of a reloader that depends on the system. */
#ifndef SN_DISK_H
#define SN_DISK_H

#include "base/files.h"

typedef struct sn_stamp {
    uint64_t value;
    bool is_settled; /* any later change will give another value */
} sn_stamp;

sn_stamp sn_disk_stamp(const char *path);

/* Both give the same for the same bytes, and never 0, which stands for a file that cannot be read. */
uint64_t sn_digest(sn_bytes bytes);
uint64_t sn_disk_digest(const char *path);

#endif
