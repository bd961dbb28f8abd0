/* An arena for each test. */
#ifndef TESTS_RENDER_FIXTURE_H
#define TESTS_RENDER_FIXTURE_H

#include "support/harness.h"

static sn_load load;
static sn_arena *const arena = &load.scratch;

static void begin_load(void) {
    sn_load_begin(&load, NULL, NULL, NULL);
}

static void end_load(void) {
    sn_load_end(&load);
}

#endif
