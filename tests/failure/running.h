/* Runs the command within the test's own process, in the temporary folder, while the heap is watched. */
#ifndef TESTS_RUNNING_H
#define TESTS_RUNNING_H

#include <sys/resource.h>

#include "support/harness.h"

typedef struct ending {
    int status;
    bool lacked_memory;
    const char *out, *err;
} ending;

/* `line` has spaces between its words. No file, standard output among them, can grow past `room` bytes. */
ending run_command(const char *line, rlim_t room);

/* Sets that room for the test itself; RLIM_INFINITY gives it all back. */
void leave_room(rlim_t room);

/* The temporary folder has no file that was half written. */
void assert_no_draft(void);

#endif
