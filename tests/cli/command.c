#include "cli/command.h"

#include <fcntl.h>
#include <stb_image.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_ARGUMENTS = 32, CANNOT_START = 127 };

/* Keeps trees and pictures reachable, for the leak checker. */
static cJSON *kept;

static void keep(cJSON *item) {
    kept = kept ? kept : cJSON_CreateArray();
    ck_assert(cJSON_AddItemToArray(kept, item));
}

static int create(const char *name) {
    int file = open(temp_path(name), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    ck_assert_int_ge(file, 0);
    return file;
}

/* Whether there is any depends on the machine's speed. */
static const char *without_progress(const char *messages) {
    const char *line = strstr(messages, "sinew: progress: ");
    if (!line) {
        return messages;
    }
    return without_progress(text("%.*s%s", (int)(line - messages), messages, strchr(line, '\n') + 1));
}

static outcome run_limited(const char *program, int output, size_t file_limit, const char *const *arguments) {
    const char *words[MOST_ARGUMENTS] = {text("%s/%s", SINEW_BUILD_DIR, program)};
    for (int i = 0; arguments[i]; i++) {
        ck_assert_int_lt(i + 2, MOST_ARGUMENTS);
        words[i + 1] = arguments[i];
    }
    const int out = create("stdout");
    const int err = create("stderr");
    const pid_t child = fork();
    if (child == 0) {
        if (file_limit > 0) {
            (void)setrlimit(RLIMIT_FSIZE, &(struct rlimit){file_limit, file_limit});
        }
        if (chdir(temp_path("")) == 0 && dup2(output < 0 ? out : output, 1) >= 0 && dup2(err, 2) >= 0) {
            execv(words[0], (char *const *)words);
        }
        _exit(CANNOT_START);
    }
    int status = 0;
    ck_assert(child > 0 && waitpid(child, &status, 0) == child && close(out) == 0 && close(err) == 0);
    outcome run = {WEXITSTATUS(status), read_file(temp_path("stdout"), NULL),
                   without_progress(read_file(temp_path("stderr"), NULL))};
    /* Sanitizers exit with 1, as a bad file does. */
    ck_assert_msg(WIFEXITED(status) && !strstr(run.err, "Sanitizer") && !strstr(run.err, "runtime error"),
                  "the command crashed: %.1500s", run.err);
    return run;
}

outcome run_sinew(int output, const char *const *arguments) {
    return run_limited("sinew", output, 0, arguments);
}

outcome run_sinew_within(size_t bytes, const char *const *arguments) {
    return run_limited("sinew", -1, bytes, arguments);
}

outcome run_example(const char *name, const char *const *arguments) {
    return run_limited(text("examples/%s", name), -1, 0, arguments);
}

const char *output_of(outcome run) {
    ck_assert_msg(run.status == 0, "exit status %d: %.1500s", run.status, run.err);
    return run.out;
}

void assert_refused(outcome run, int status, const char *message) {
    assert_contains(run.err, message);
    ck_assert_msg(run.status == status, "exit status %d, not %d: %.1500s", run.status, status, run.err);
    ck_assert_msg(!*run.out, "there is output too: %.300s", run.out);
}

int count_lines(const char *lines) {
    int count = 0;
    for (; *lines; lines++) {
        count += *lines == '\n';
    }
    return count;
}

const cJSON *json_text(const char *whole) {
    cJSON *tree = cJSON_ParseWithOpts(whole, NULL, true);
    ck_assert_msg(tree, "not JSON: %.600s", whole);
    keep(tree);
    return tree;
}

const cJSON *json_line(const char *lines, int index) {
    ck_assert_int_lt(index, count_lines(lines));
    for (int i = 0; i < index; i++) {
        lines += strcspn(lines, "\n") + 1;
    }
    return json_text(text("%.*s", (int)strcspn(lines, "\n"), lines));
}

const cJSON *member(const cJSON *object, const char *key) {
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, key);
    ck_assert_msg(found, "there is no \"%s\"", key);
    return found;
}

double number_at(const cJSON *array, int index) {
    const cJSON *item = cJSON_GetArrayItem(array, index);
    ck_assert_msg(cJSON_IsNumber(item), "there is no number at %d", index);
    return item->valuedouble;
}

picture read_picture(const char *name) {
    picture read = {0};
    int channels = 0;
    read.bytes = stbi_load(temp_path(name), &read.width, &read.height, &channels, 3);
    ck_assert_msg(read.bytes, "%s is no picture", name);
    keep(cJSON_CreateStringReference((const char *)read.bytes));
    return read;
}
