#include "animator/memo.h"

#include "base/hash.h"

typedef struct entry {
    struct entry *next;
    uint64_t hash;
    const void *key;
    size_t size, alignment; /* of a shared copy; the alignment is 0 for an sn_memo_key */
    const void *thing;
} entry;

struct sn_memo {
    sn_arena *keep, *scratch;
    entry **buckets;
    size_t bucket_count, count;
};

sn_memo *sn_memo_make(sn_arena *keep, sn_arena *scratch) {
    enum { FIRST_BUCKETS = 64 };
    const sn_memo memo = {keep, scratch, SN_NEW(scratch, entry *, FIRST_BUCKETS), FIRST_BUCKETS, 0};
    return SN_COPY(scratch, sn_memo, &memo, 1);
}

static void add_to_bucket(const sn_memo *memo, entry *own) {
    entry **bucket = &memo->buckets[own->hash & (memo->bucket_count - 1)];
    own->next = *bucket;
    *bucket = own;
}

static void add_buckets(sn_memo *memo) {
    const sn_memo old = *memo;
    memo->buckets = SN_NEW(memo->scratch, entry *, 4 * old.bucket_count);
    memo->bucket_count *= 4;
    for (size_t i = 0; i < old.bucket_count; i++) {
        for (entry *own = old.buckets[i], *next = NULL; own; own = next) {
            next = own->next;
            add_to_bucket(memo, own);
        }
    }
}

static entry *entry_for(sn_memo *memo, const void *key, size_t size, size_t alignment) {
    const uint64_t hash = sn_hash_numbers(alignment, key, size, 1);
    for (entry *own = memo->buckets[hash & (memo->bucket_count - 1)]; own; own = own->next) {
        if (own->hash == hash && own->size == size && own->alignment == alignment &&
            (size == 0 || memcmp(own->key, key, size) == 0)) {
            return own;
        }
    }
    if (memo->count++ == memo->bucket_count) {
        add_buckets(memo);
    }
    const void *copy =
        alignment ? sn_copy(memo->keep, key, size, 1, alignment) : sn_copy(memo->scratch, key, size, 1, 1);
    entry *own = SN_NEW(memo->scratch, entry, 1);
    *own = (entry){.hash = hash, .key = copy, .size = size, .alignment = alignment};
    add_to_bucket(memo, own);
    return own;
}

const void **sn_memo_entry(sn_memo *memo, sn_memo_key key) {
    _Static_assert(sizeof key == 3 * sizeof(void *) + sizeof key.numbers, "a key is compared as bytes");
    return &entry_for(memo, &key, sizeof key, 0)->thing;
}

const void *sn_memo_first(sn_memo *memo, sn_memo_key key, const void *thing) {
    const void **first = sn_memo_entry(memo, key);
    *first = *first ? *first : thing;
    return *first;
}

const void *sn_shared_copy(sn_memo *memo, const void *bytes, size_t size, size_t alignment) {
    return entry_for(memo, bytes, size, alignment)->key;
}
