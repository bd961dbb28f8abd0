/* A character of any size, as the files that a game would load. */
#ifndef BENCH_MADE_UP_H
#define BENCH_MADE_UP_H

#include "bench.h"

typedef struct bench_size {
    int bones, clips, keys, rules; /* keys in each track */
} bench_size;

enum { BENCH_ANIMATOR_FILE, BENCH_GLTF_FILE, BENCH_BUFFER_FILE, BENCH_FILE_COUNT };

typedef struct bench_made_up {
    char *contents[BENCH_FILE_COUNT];
    size_t sizes[BENCH_FILE_COUNT];
} bench_made_up;

#define BENCH_MADE_UP_PATH "hero.json"
#define BENCH_MADE_UP_MODEL "hero.gltf"

bench_made_up bench_make_up(bench_size size);
void bench_free_made_up(bench_made_up *files);

/* Serves them from memory. */
sinew_files bench_files_of(bench_made_up *files);

#endif
