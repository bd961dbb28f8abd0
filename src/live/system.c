#include "live/system.h"

#include <time.h>

double sn_now(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#ifdef _WIN32

#include <windows.h>

#include <bcrypt.h>

bool sn_random_bytes(void *bytes, size_t size) {
    return BCryptGenRandom(NULL, bytes, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
}

#else

#include <sys/random.h>

bool sn_random_bytes(void *bytes, size_t size) {
    return getentropy(bytes, size) == 0;
}

#endif
