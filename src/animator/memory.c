#include "animator/memory.h"

#include <string.h>

/* Lies just before the carved memory. A crowd has one for each instance, hence the packing. */
typedef struct receipt {
    sinew_allocator allocator;
    uint64_t size_and_offset; /* the block's size·OFFSETS, plus how far into it the carved memory starts */
} receipt;

enum { OFFSETS = 256 };

void *sn_carve(sn_carving *carving, uint64_t count, size_t size, size_t alignment) {
    const uint64_t at = (carving->used + alignment - 1) / alignment * alignment;
    carving->used = at + count * size;
    carving->alignment = alignment > carving->alignment ? alignment : carving->alignment;
    return carving->memory ? carving->memory + at : NULL;
}

bool sn_carving_allocate(sn_carving *carving, sinew_allocator allocator) {
    const size_t slack = carving->alignment > _Alignof(receipt) ? carving->alignment : 0;
    if (carving->used > SIZE_MAX / 2 || carving->used > UINT64_MAX / 2 / OFFSETS) {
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
    ((receipt *)(void *)memory)[-1] =
        (receipt){allocator, (uint64_t)size * OFFSETS + (uint64_t)(memory - block)};
    *carving = (sn_carving){.memory = memory};
    return true;
}

size_t sn_carved_bytes(const void *first) {
    return (size_t)(((const receipt *)first)[-1].size_and_offset / OFFSETS);
}

sinew_allocator sn_carved_allocator(const void *first) {
    return ((const receipt *)first)[-1].allocator;
}

void sn_release_carved(void *first) {
    if (first) {
        const receipt bought = ((const receipt *)first)[-1];
        char *block = (char *)first - bought.size_and_offset % OFFSETS;
        bought.allocator.release(bought.allocator.user, block, sn_carved_bytes(first));
    }
}
