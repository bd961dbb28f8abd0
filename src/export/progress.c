#include "export/progress.h"

#include <stdio.h>
#include <sys/time.h>

static double now(void) {
    struct timeval time = {0};
    (void)gettimeofday(&time, NULL); /* MinGW has this, and not timespec_get */
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

sn_progress sn_progress_start(void) {
    return (sn_progress){now() + 1};
}

void sn_progress_show(sn_progress *progress, const char *doing, uint64_t done, uint64_t total) {
    if (progress && total > 0 && now() >= progress->quiet_until) {
        (void)fprintf(stderr, "sinew: progress: %s, %d%%\n", doing,
                      (int)(100 * (double)done / (double)total));
        *progress = sn_progress_start();
    }
}

void sn_progress_announce(const char *doing) {
    (void)fprintf(stderr, "sinew: progress: %s\n", doing);
}

void sn_progress_name(sn_progress *progress, const char *doing) {
    if (now() >= progress->quiet_until) {
        sn_progress_announce(doing);
        *progress = sn_progress_start();
    }
}
