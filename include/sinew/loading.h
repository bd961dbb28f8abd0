/* What every load takes and gives: options, host callbacks and errors. */
#ifndef SINEW_LOADING_H
#define SINEW_LOADING_H

#include <sinew/types.h>

typedef enum sinew_status {
    SINEW_OK = 0,
    SINEW_ERROR_FILE = 1,        /* a file cannot be read */
    SINEW_ERROR_SYNTAX = 2,      /* not well-formed JSON or glTF, or a damaged pack */
    SINEW_ERROR_VALUE = 3,       /* a key or value is missing, repeated, unknown or out of range */
    SINEW_ERROR_NAME = 4,        /* nothing has that name */
    SINEW_ERROR_UNSUPPORTED = 5, /* a version, extension or instruction set that this build lacks */
    SINEW_ERROR_LIMIT = 6,       /* more of something than sinew takes */
    SINEW_ERROR_MEMORY = 7,      /* the allocator gave nothing */
    SINEW_WARNING = 8            /* only ever reported: the load goes on */
} sinew_status;

typedef struct sinew_error {
    sinew_status status;
    int32_t line, column; /* from 1, columns in characters; 0 where there is no such place */
    char message[1024];   /* hero.json:14:38: error: rules[1].clip: ... */
} sinew_error;

/* Leave both functions NULL for malloc and free. Blocks need malloc's alignment, no more. With only `release`
 * NULL nothing is freed, as for an arena. During a load cJSON also takes memory, from its own hooks. */
typedef struct sinew_allocator {
    void *(*allocate)(void *user, size_t size); /* NULL when there is no memory */
    void (*release)(void *user, void *block, size_t size);
    void *user;
} sinew_allocator;

/* Leave `open` NULL to read from disk. Paths are UTF-8, with `/` between folders. */
typedef struct sinew_files {
    /* Gives a whole file, which must stay as it is until `close`; false if there is none. */
    bool (*open)(void *user, const char *path, const void **data, size_t *size);
    /* Optional. Called once for each file opened, before the load returns. */
    void (*close)(void *user, const void *data, size_t size);
    void *user;
} sinew_files;

/* Every instruction set gives the same bits; they differ in speed alone. */
typedef enum sinew_simd {
    SINEW_SIMD_BEST = 0,
    SINEW_SIMD_SCALAR = 1,
    SINEW_SIMD_SSE2 = 2,
    SINEW_SIMD_AVX2 = 3,
    SINEW_SIMD_NEON = 4
} sinew_simd;

/* Whether both this build and this processor have an instruction set. Any thread may ask. */
SINEW_API bool sinew_simd_available(sinew_simd simd);

/* All zero, or a NULL pointer, gives the defaults. The struct is read only during the call. */
typedef struct sinew_load_options {
    sinew_allocator allocator; /* must outlive what is loaded; instances use it too, by default */
    sinew_files files;
    /* Called with every error and warning, on the loading thread. */
    void (*report)(void *user, const sinew_error *problem);
    void *report_user;
    uint64_t memory_limit; /* bytes that one load may hold at once; 0 is 4 GiB */

    /* Animators: use this model, which must outlive the animator, instead of loading the file's own. */
    const sinew_model *model;
    sinew_simd simd;

    /* Models: as the animator file's `precision`, but 0 is the default of 1. `exact` compresses nothing. */
    float precision;
    bool exact;

    /* Animators: lets its instances lie over another's pose, with sinew_layer_over. They are larger, and
     * slower to pose. */
    bool layer;

    /* Animators: the most events that an update lists, up to 65,535. Each takes 16 bytes of an instance if
     * any clip has events. 0 is 1,024, or 16 for an instance that is made with the option `crowd`. */
    uint64_t max_events;

    /* Keeps what drawing needs beyond a mesh's shape: surfaces with their colours and images, texture
     * coordinates and vertex colours. It does nothing for a `model` that is shared. */
    bool appearance;

    /* Animators: the game's own types of rule, ended by NULL. See <sinew/rules.h>. */
    const struct sinew_rule_type *const *rule_types;

    /* A folder, or NULL. No file outside it is opened, be it the first or one that a file names. With `files`
     * paths count as they are spelled, and on disk symbolic links are followed too. */
    const char *confine_to;

    uint64_t reserved[8]; /* leave zero */
} sinew_load_options;

#endif
