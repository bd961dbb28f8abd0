/* Saved blocks, and all of an instance's outputs at once. Blocks last until the test ends. */
#ifndef TESTS_SAVED_H
#define TESTS_SAVED_H

#include <sinew/sinew.h>

typedef struct saved {
    unsigned char *bytes;
    size_t size;
} saved;

saved save(const sinew_instance *instance);
bool same_blocks(saved a, saved b);

/* Of the bits of all that a single instance gives. It is 0 if any of that is not finite. */
uint64_t outputs_hash(sinew_instance *instance);

#endif
