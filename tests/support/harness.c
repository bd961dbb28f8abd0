#include "support/harness.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SKIPPED = 77, TIMEOUT_SECONDS = 240 };

typedef struct kept_text {
    struct kept_text *next;
    char content[];
} kept_text;

static kept_text *kept;
static char temp_folder[512];

static char *keep(size_t size) {
    kept_text *block = calloc(1, sizeof *block + size + 1);
    if (!block) {
        abort();
    }
    block->next = kept;
    kept = block;
    return block->content;
}

const char *text(const char *format, ...) {
    va_list list;
    va_start(list, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, list);
    va_end(list);
    char *result = keep(length);
    va_start(list, format);
    (void)vsnprintf(result, length + 1, format, list);
    va_end(list);
    return result;
}

const char *shared_path(const char *relative) {
    const char *folder = getenv("SINEW_SHARED_DIR");
    return text("%s/%s", folder ? folder : SINEW_SOURCE_DIR "/../shared", relative);
}

const char *source_path(const char *relative) {
    return text("%s/%s", SINEW_SOURCE_DIR, relative);
}

const char *temp_path(const char *relative) {
    return text("%s/%s", temp_folder, relative);
}

void need_shared_files(void) {
    if (access(shared_path("assets"), R_OK) != 0) {
        printf("skipped: there is no %s\n", shared_path("assets"));
        exit(SKIPPED);
    }
}

bool make_folder(const char *path) {
#ifdef _WIN32
    return mkdir(path) == 0;
#else
    return mkdir(path, 0700) == 0;
#endif
}

const char *write_bytes(const char *name, const void *data, size_t size) {
    const char *path = temp_path(name);
    FILE *file = fopen(path, "wb");
    ck_assert_msg(file && fwrite(data, 1, size, file) == size && fclose(file) == 0, "cannot write %s", path);
    return path;
}

const char *write_text(const char *name, const char *content) {
    return write_bytes(name, content, strlen(content));
}

const char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file && fseek(file, 0, SEEK_END) == 0, "cannot read %s", path);
    size_t length = (size_t)ftell(file);
    char *content = keep(length);
    ck_assert(fseek(file, 0, SEEK_SET) == 0 && fread(content, 1, length, file) == length &&
              fclose(file) == 0);
    if (size) {
        *size = length;
    }
    return content;
}

const char *json(const char *quoted) {
    char *result = keep(strlen(quoted));
    for (size_t i = 0; quoted[i]; i++) {
        result[i] = (char)(quoted[i] == '\'' ? '"' : quoted[i]);
    }
    return result;
}

uint32_t random_next(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 32);
}

float random_between(uint64_t *seed, float low, float high) {
    return low + (high - low) * ((float)(random_next(seed) >> 8) / 16777216.0F);
}

void check_near(double actual, double expected, double tolerance, const char *what, const char *file,
                int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        ck_abort_msg("%s:%d: %s is %.9g, not within %g of %.9g", file, line, what, actual, tolerance,
                     expected);
    }
}

void check_contains(const char *whole, const char *part, const char *file, int line) {
    if (!strstr(whole, part)) {
        ck_abort_msg("%s:%d: \"%.300s\" is not in: %.1500s", file, line, part, whole);
    }
}

static void remove_tree(const char *path) {
    DIR *folder = remove(path) == 0 ? NULL : opendir(path);
    if (!folder) {
        return;
    }
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            remove_tree(text("%s/%s", path, entry->d_name));
        }
    }
    closedir(folder);
    (void)rmdir(path);
}

static bool make_temp_folder(void) {
#ifdef _WIN32
    (void)snprintf(temp_folder, sizeof temp_folder, "%s/sinew-test-%d", getenv("TEMP"), getpid());
    /* Paths are put into JSON as they are. */
    for (char *at = strchr(temp_folder, '\\'); at; at = strchr(at, '\\')) {
        *at = '/';
    }
    remove_tree(temp_folder);
    return make_folder(temp_folder);
#else
    const char *parent = getenv("TMPDIR");
    (void)snprintf(temp_folder, sizeof temp_folder, "%s/sinew-test-XXXXXX", parent ? parent : "/tmp");
    return mkdtemp(temp_folder) != NULL;
#endif
}

int main(int argc, char **argv) {
    (void)argc;
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    Suite *suite = suite_create(argv[0]);
    suite_add_tcase(suite, tests);
    static SRunner *runner; /* still reachable, for the leak checker, when a program exits to skip */
    runner = srunner_create(suite);
    add_tests(tests);

    if (!make_temp_folder()) {
        perror(temp_folder);
        return EXIT_FAILURE;
    }
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    remove_tree(temp_folder);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
