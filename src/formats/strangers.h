/* Files that turn up in place of the one that was meant. */
#ifndef SN_STRANGERS_H
#define SN_STRANGERS_H

#include "base/files.h"

typedef enum sn_stranger_kind {
    SN_STAND_IN, /* what a clone, a download or a copy leaves instead of the content */
    SN_OTHER_MODEL,
    SN_OTHER_FILE
} sn_stranger_kind;

typedef struct sn_stranger {
    const char *start;
    sn_stranger_kind kind;
    const char *what; /* with its remedy; it follows "this is " */
} sn_stranger;

/* Judged by the first bytes, or NULL. Raw numbers may start as anything but a stand-in does. */
const sn_stranger *sn_stranger_of(sn_bytes file);

/* Gives up on a file that is a stranger, or has nothing in it. */
void sn_refuse_stranger(sn_load *load, sn_bytes file, const sn_place *place);

/* What to say if binary data that should have `size` bytes grew as its line ends were converted, or NULL. */
const char *sn_line_end_damage(sn_bytes file, uint64_t size);

#endif
