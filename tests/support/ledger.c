#include "support/ledger.h"

#include <stdlib.h>

void *ledger_allocate(void *book, size_t size) {
    ledger *self = book;
    self->requests++;
    if (self->requests == self->refuses_only ||
        (self->refuses_from > 0 && self->requests >= self->refuses_from) ||
        (self->cap > 0 && size > self->cap - self->bytes)) {
        return NULL;
    }
    self->blocks++;
    self->bytes += size;
    self->peak = self->bytes > self->peak ? self->bytes : self->peak;
    return malloc(size);
}

void ledger_release(void *book, void *block, size_t size) {
    ledger *self = book;
    self->releases++;
    self->blocks--;
    self->bytes -= size;
    free(block);
}

void ledger_allow(ledger *book, long requests) {
    book->refuses_from = book->requests + requests + 1;
}
