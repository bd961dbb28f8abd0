/* Telling the user how far long work has come. */
#ifndef SN_PROGRESS_H
#define SN_PROGRESS_H

#include <stdint.h>

typedef struct sn_progress {
    double quiet_until; /* by the wall clock, in seconds */
} sn_progress;

sn_progress sn_progress_start(void);

/* Prints "sinew: progress: baking, 40%" on standard error: not in the first second, and then once a second.
 * `progress` may be NULL. */
void sn_progress_show(sn_progress *progress, const char *doing, uint64_t done, uint64_t total);

/* The same without a share, for work whose end is not known. */
void sn_progress_name(sn_progress *progress, const char *doing);

/* Prints at once, ahead of a long step that cannot tell how far it is. */
void sn_progress_announce(const char *doing);

#endif
