/* What a link needs of the system, beside POSIX threads. */
#ifndef SN_LIVE_SYSTEM_H
#define SN_LIVE_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

/* Seconds on a clock that never jumps. */
double sn_now(void);

/* From the system's source for secrets. */
bool sn_random_bytes(void *bytes, size_t size);

#endif
