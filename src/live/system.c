#include "live/system.h"

#include <time.h>

double sn_now(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool sn_start_thread(pthread_t *thread, void *(*run)(void *context), void *context) {
    enum { STACK_BYTES = 8 << 20 };
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const sn_signal_mask signals = sn_block_signals();
    const bool has_started = pthread_create(thread, &attributes, run, context) == 0;
    sn_restore_signals(&signals);
    pthread_attr_destroy(&attributes);
    return has_started;
}

#ifdef _WIN32

#include <windows.h>

#include <bcrypt.h>

sn_signal_mask sn_block_signals(void) {
    return 0;
}

void sn_restore_signals(const sn_signal_mask *before) {
    (void)before;
}

bool sn_random_bytes(void *bytes, size_t size) {
    return BCryptGenRandom(NULL, bytes, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
}

#else

#include <sys/random.h>

/* A thread's own faults must still reach a crash reporter. */
sn_signal_mask sn_block_signals(void) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGABRT};
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        sigdelset(&blocked, faults[i]);
    }
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    return before;
}

void sn_restore_signals(const sn_signal_mask *before) {
    pthread_sigmask(SIG_SETMASK, before, NULL);
}

bool sn_random_bytes(void *bytes, size_t size) {
    return getentropy(bytes, size) == 0;
}

#endif
