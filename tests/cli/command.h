/* Runs the built command, and reads what it prints and draws. Results last until the test ends. */
#ifndef TESTS_COMMAND_H
#define TESTS_COMMAND_H

#include <cjson/cJSON.h>

#include "support/harness.h"

typedef struct outcome {
    int status; /* a crash fails the test */
    const char *out, *err;
} outcome;

/* Runs in the temporary folder, with standard output on a descriptor, or captured if that is -1. */
outcome run_sinew(int output, const char *const *arguments);
#define SINEW(...) run_sinew(-1, (const char *const[]){__VA_ARGS__, NULL})

/* As on a disk that has room for only so many bytes in a file. */
outcome run_sinew_within(size_t bytes, const char *const *arguments);

outcome run_example(const char *name, const char *const *arguments);
#define EXAMPLE(name, ...) run_example(name, (const char *const[]){__VA_ARGS__, NULL})

/* The standard output of a run that must succeed. */
const char *output_of(outcome run);

/* The run ended with this status and message, and printed no result. */
void assert_refused(outcome run, int status, const char *message);

int count_lines(const char *lines);

/* A line, counted from 0, or a whole text, that must be JSON. */
const cJSON *json_line(const char *lines, int index);
const cJSON *json_text(const char *whole);

/* These must be there. */
const cJSON *member(const cJSON *object, const char *key);
double number_at(const cJSON *array, int index);

typedef struct picture {
    int width, height;
    const uint8_t *bytes; /* RGB */
} picture;

/* From the temporary folder. */
picture read_picture(const char *name);

/* Writes puppet.gltf to the temporary folder, and an animator for it, puppet.json; see puppet.c. */
void write_puppet(void);

/* The same model with other names, as JSON strings with ' for ", for its three clips. */
void write_puppet_with_clips(const char *name, const char *first, const char *second, const char *third);

#endif
