/* A target gives any bytes to one reader, and uses what loads. It aborts on a broken promise. */
#ifndef FUZZ_TARGETS_H
#define FUZZ_TARGETS_H

#include "fuzz/input.h"

typedef struct fuzz_target {
    const char *name;
    bool (*run)(const fuzz_input *input); /* whether the reader took the input */
    bool has_parts;                       /* else an input is one file, whatever it holds */
} fuzz_target;

/* Those that this build has, ended by a NULL name. */
extern const fuzz_target fuzz_targets[];

/* Also aborts if memory is left over. */
bool run_target(const fuzz_target *target, sn_bytes bytes);

/* The file is an animator, which may name the other parts. */
bool fuzz_animator(const fuzz_input *input);

/* The file is a .gltf or a .glb, which may name the other parts. */
bool fuzz_gltf(const fuzz_input *input);

/* Its size and checksum are mended first. */
bool fuzz_pack(const fuzz_input *input);

/* The first byte is the number of a stock animator, or STOCK_ANIMATORS for a locomotion. The rest is a block,
 * whose size, fingerprint and checksum are mended first. */
bool fuzz_saved(const fuzz_input *input);

/* The file is a script for the stock animator that it mentions. */
bool fuzz_script(const fuzz_input *input);

/* The file is a .deanimator, which may name the other parts. */
bool fuzz_dragengine(const fuzz_input *input);

/* Each part is a BVH file, and all are joined. */
bool fuzz_bvh(const fuzz_input *input);

/* The file is an animator on disk. A part called "disk" replaces it, "other" is a second page's request,
 * "leave" ends that page, and any other is the first page's request, in which STAMP stands for the file's. If
 * there is a part called "game", the link is a game's. */
bool fuzz_live(const fuzz_input *input);

#endif
