#ifndef TESTS_PLAY_EXAMPLE_H
#define TESTS_PLAY_EXAMPLE_H

#include "support/harness.h"

void add_replay_tests(TCase *tests);
void add_skinning_tests(TCase *tests);

#endif
