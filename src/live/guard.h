/* Decides which files a draft may name: those that the file on disk has named, and models and animators
 * within its folder. So a page cannot have any other file read, nor quoted in an error. */
#ifndef SN_GUARD_H
#define SN_GUARD_H

#include "animator/description.h"

typedef struct sn_guard {
    const char *path; /* of the animator */
    sinew_files host;
    bool is_trusting; /* the text that is loading is from no page, so all that it names is allowed from now on
                       */
    bool has_doubts;  /* a file was neither allowed nor found to be harmless; whoever loads clears it */
    struct sn_allowed *allowed;
} sn_guard;

/* Gives up unless the load may read the file. */
void sn_admit(sn_guard *guard, sn_load *load, const sn_value *name);

void sn_guard_free(sn_guard *guard);

#endif
