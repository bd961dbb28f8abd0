#include "fuzz/host.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "fuzz/stock.h"

enum { MOST_BYTES = 16 << 20, PATH_SIZE = 1024 };

static size_t bytes_held;
static char folder[PATH_SIZE];

void break_promise(const char *what, const char *file, int line) {
    (void)fprintf(stderr, "%s:%d: broken promise: %s\n", file, line, what);
    abort();
}

static void *allocate(void *user, size_t size) {
    (void)user;
    void *block = size <= MOST_BYTES - bytes_held ? malloc(size) : NULL;
    bytes_held += block ? size : 0;
    return block;
}

static void release(void *user, void *block, size_t size) {
    (void)user;
    bytes_held -= size;
    free(block);
}

size_t capped_bytes_held(void) {
    return bytes_held;
}

static bool open_file(void *input, const char *path, const void **data, size_t *size) {
    const fuzz_part *part = part_named(input, path);
    const sn_bytes file = part ? part->content : stock_file(path);
    *data = file.data;
    *size = file.size;
    return file.data != NULL;
}

static void check_message(void *user, const sinew_error *problem) {
    (void)user;
    if (getenv("SINEW_FUZZ_MESSAGES")) {
        (void)fprintf(stderr, "%s\n", problem->message);
    }
    REQUIRE(problem->status != SINEW_OK);
    REQUIRE(strstr(problem->message, problem->status == SINEW_WARNING ? ": warning: " : ": error: "));
    REQUIRE(!strpbrk(problem->message, "\n\r\x1B"));
}

/* The limit is there for cJSON's trees, which no allocator sees. Left at 0, `max_events` would give a crowd's
 * instance less room than its single twin. */
static const sinew_load_options capped = {.allocator = {allocate, release, NULL},
                                          .report = check_message,
                                          .memory_limit = 2 * MOST_BYTES,
                                          .max_events = 16};

sinew_load_options host_options(const fuzz_input *input) {
    sinew_load_options options = capped;
    options.files = (sinew_files){.open = open_file, .user = (void *)input};
    return options;
}

sinew_load_options disk_options(void) {
    sinew_load_options options = capped;
    options.confine_to = scratch_folder();
    return options;
}

static void remove_scratch(void) {
    empty_scratch();
    (void)rmdir(folder);
}

const char *scratch_folder(void) {
    if (!*folder) {
        const char *parent = getenv("TMPDIR");
        (void)snprintf(folder, sizeof folder, "%s/sinew-fuzz-XXXXXX", parent ? parent : "/tmp");
        REQUIRE(mkdtemp(folder) && atexit(remove_scratch) == 0);
    }
    return folder;
}

const char *scratch_path(const char *name) {
    static char path[2 * PATH_SIZE];
    (void)snprintf(path, sizeof path, "%s/%s", scratch_folder(), name);
    return path;
}

void write_scratch(const char *name, sn_bytes content) {
    FILE *file = fopen(scratch_path(name), "wb");
    REQUIRE(file && fwrite(content.data, 1, content.size, file) == content.size && fclose(file) == 0);
}

void empty_scratch(void) {
    DIR *listing = opendir(scratch_folder());
    REQUIRE(listing);
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        (void)unlink(scratch_path(entry->d_name)); /* which leaves . and .. */
    }
    closedir(listing);
}
