/* What a link needs of the system. */
#ifndef SN_LIVE_SYSTEM_H
#define SN_LIVE_SYSTEM_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

/* Seconds on a clock that never jumps. */
double sn_now(void);

/* With a stack that a load can nest in, which some systems do not give a thread. */
bool sn_start_thread(pthread_t *thread, void *(*run)(void *context), void *context);

/* From the system's source for secrets. */
bool sn_random_bytes(void *bytes, size_t size);

#endif
