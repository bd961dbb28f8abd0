/* Counts the blocks that our code and cJSON take from the heap, and refuses some. */
#ifndef TESTS_HEAP_H
#define TESTS_HEAP_H

#include <stdbool.h>

/* Only what lies between these two is counted or refused, so keep assertions outside. The second fails the
 * test if a block is left, and returns whether any was refused. */
void watch_heap(void);
bool stop_watching_heap(void);

/* Calls `attempt`, which watches the heap once, with nothing refused. Then it does so with each allocation
 * refused in turn: alone, and with all that follow. Where there are too many, as in cJSON and under the
 * address sanitizer, it takes an even sample unless SINEW_EVERY_ALLOCATION is set. */
void refuse_each_allocation(void (*attempt)(void));

/* From now on no sample is taken of our own allocations. */
void spare_no_allocation_of_ours(void);

#endif
