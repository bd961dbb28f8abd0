/* An allocator that keeps count, and refuses when it is told to. It is for one thread. */
#ifndef TESTS_LEDGER_H
#define TESTS_LEDGER_H

#include <sinew/sinew.h>

/* All zero refuses nothing. */
typedef struct ledger {
    long requests, releases; /* so far; refused requests count */
    long blocks;             /* that are held */
    size_t bytes, peak;      /* that are held, and the most that ever were */

    long refuses_only, refuses_from; /* the number of a request, from 1 */
    size_t cap;                      /* on `bytes` */
} ledger;

void *ledger_allocate(void *book, size_t size);
void ledger_release(void *book, void *block, size_t size);

#define LEDGER_ALLOCATOR(book)                                                                               \
    { ledger_allocate, ledger_release, book }

/* Grants so many more requests, and none after those. */
void ledger_allow(ledger *book, long requests);

#endif
