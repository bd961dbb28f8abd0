#include "failure/running.h"

#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/program.h"
#include "export/system.h"
#include "failure/heap.h"

enum { MOST_WORDS = 16 };

void leave_room(rlim_t room) {
    struct rlimit limit = {0};
    sn_set_up_output();
    (void)getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = room < limit.rlim_max ? room : limit.rlim_max;
    (void)setrlimit(RLIMIT_FSIZE, &limit);
}

/* Returns a copy of what the stream was. */
static int redirect(FILE *stream, int file) {
    (void)fflush(stream);
    clearerr(stream);
    const int former = dup(fileno(stream));
    (void)dup2(file, fileno(stream));
    (void)close(file);
    return former;
}

ending run_command(const char *line, rlim_t room) {
    char *words[MOST_WORDS] = {strtok((char *)text("%s", line), " ")};
    for (int i = 1; words[i - 1] && i + 1 < MOST_WORDS; i++) {
        words[i] = strtok(NULL, " ");
    }
    int messages[2]; /* a pipe, as that has room when files have none */
    const int output = open(temp_path("stdout"), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    ck_assert(output >= 0 && chdir(temp_path("")) == 0 && pipe(messages) == 0 &&
              fcntl(messages[1], F_SETFL, O_NONBLOCK) == 0);
    const int former_out = redirect(stdout, output);
    const int former_err = redirect(stderr, messages[1]);
    leave_room(room);
    watch_heap();
    ending result = {sn_run_program(words), false, NULL, NULL};
    leave_room(RLIM_INFINITY);
    (void)close(redirect(stdout, former_out));
    (void)close(redirect(stderr, former_err));
    result.lacked_memory = stop_watching_heap();

    char said[2048] = "";
    ck_assert(read(messages[0], said, sizeof said - 1) >= 0 && close(messages[0]) == 0);
    result.err = text("%s", said);
    result.out = read_file(temp_path("stdout"), NULL);
    return result;
}

void assert_no_draft(void) {
    glob_t drafts;
    ck_assert_int_eq(glob(temp_path(".sinew-*"), 0, NULL, &drafts), GLOB_NOMATCH);
}
