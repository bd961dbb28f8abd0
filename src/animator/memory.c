#include "animator/memory.h"

#include <string.h>

/* Lies just before the carved memory. */
typedef struct receipt {
    void (*release)(void *user, void *block, size_t size);
    void *user;
    void *block;
    size_t size;
} receipt;

void *sn_carve(sn_carving *carving, uint64_t count, size_t size, size_t alignment) {
    const uint64_t at = (carving->used + alignment - 1) / alignment * alignment;
    carving->used = at + count * size;
    carving->alignment = alignment > carving->alignment ? alignment : carving->alignment;
    return carving->memory ? carving->memory + at : NULL;
}

bool sn_carving_allocate(sn_carving *carving, sinew_allocator allocator) {
    const size_t slack = carving->alignment > _Alignof(receipt) ? carving->alignment : 0;
    if (carving->used > SIZE_MAX / 2) {
        return false;
    }
    const size_t size = sizeof(receipt) + slack + (size_t)carving->used;
    char *block = allocator.allocate(allocator.user, size);
    if (!block) {
        return false;
    }
    memset(block, 0, size);
    char *memory = block + sizeof(receipt);
    memory += (0 - (uintptr_t)memory) & (carving->alignment - 1);
    ((receipt *)(void *)memory)[-1] = (receipt){allocator.release, allocator.user, block, size};
    *carving = (sn_carving){.memory = memory};
    return true;
}

size_t sn_carved_bytes(const void *first) {
    return ((const receipt *)first)[-1].size;
}

void sn_release_carved(void *first) {
    if (first) {
        const receipt bought = ((const receipt *)first)[-1];
        bought.release(bought.user, bought.block, bought.size);
    }
}
