/* What a link needs of the system. */
#ifndef SN_LIVE_SYSTEM_H
#define SN_LIVE_SYSTEM_H

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

/* Seconds on a clock that never jumps. */
double sn_now(void);

#ifdef _WIN32
typedef int sn_signal_mask;
#else
typedef sigset_t sn_signal_mask;
#endif

/* Threads that are started between these two leave the program's signals to its own threads. */
sn_signal_mask sn_block_signals(void);
void sn_restore_signals(const sn_signal_mask *before);

/* One that takes no signals, with a stack that a load can nest in, which some systems do not give a thread.
 */
bool sn_start_thread(pthread_t *thread, void *(*run)(void *context), void *context);

/* From the system's source for secrets. */
bool sn_random_bytes(void *bytes, size_t size);

#endif
