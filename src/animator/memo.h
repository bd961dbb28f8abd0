/* What a load has made already, so that rules which ask for the same thing share it. */
#ifndef SN_MEMO_H
#define SN_MEMO_H

#include "base/arena.h"

typedef struct sn_memo sn_memo;

/* Those of one `kind` are compared with each other. `of` must last as long as the memo. */
typedef struct sn_memo_key {
    const char *kind; /* counts by its address */
    const void *of[2];
    uint32_t numbers[4];
} sn_memo_key;

sn_memo *sn_memo_make(sn_arena *keep, sn_arena *scratch);

/* Where the thing for a key is noted: NULL until the caller writes it. The address lasts. */
const void **sn_memo_entry(sn_memo *memo, sn_memo_key key);

/* The thing that is noted for a key, which is this one if none was. */
const void *sn_memo_first(sn_memo *memo, sn_memo_key key, const void *thing);

/* A copy in the arena that is kept. Equal bytes with equal alignment give the same address. */
const void *sn_shared_copy(sn_memo *memo, const void *bytes, size_t size, size_t alignment);

#endif
