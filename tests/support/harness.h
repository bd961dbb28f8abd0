/* What every test program shares: its main function, paths, files and random numbers.
 * Text that these functions return lasts until the test ends. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include <check.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/load.h"

/* Each test program defines this. */
void add_tests(TCase *tests);

/* Call from add_tests: skips the whole program, by name, when the shared files are absent. They are in
 * SINEW_SHARED_DIR, or else in `shared` beside the checkout. */
void need_shared_files(void);

const char *text(const char *format, ...) SN_PRINTF(1, 2);

const char *shared_path(const char *relative);
const char *source_path(const char *relative);

/* In a folder that is made for this run and removed after it. */
const char *temp_path(const char *relative);

bool make_folder(const char *path);

/* Both write to temp_path(name) and return that path. */
const char *write_bytes(const char *name, const void *data, size_t size);
const char *write_text(const char *name, const char *content);

/* The content ends with an added NUL. `size` may be NULL. */
const char *read_file(const char *path, size_t *size);

/* Turns ' into ", so that JSON in C strings stays readable. */
const char *json(const char *quoted);

/* The same on every machine for the same seed. */
uint32_t random_next(uint64_t *seed);
float random_between(uint64_t *seed, float low, float high);

#define assert_near(actual, expected, tolerance)                                                             \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
void check_near(double actual, double expected, double tolerance, const char *what, const char *file,
                int line);

#define assert_contains(whole, part) check_contains(whole, part, __FILE__, __LINE__)
void check_contains(const char *whole, const char *part, const char *file, int line);

#endif
