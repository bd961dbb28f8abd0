/* One run of the command: its arguments, its memory and its way out.
 *
 * A command runs as one load, so that whatever it takes from the arena is freed however it ends, and any
 * error that it reports makes the exit status 1, or 2 through sn_bad_call. */
#ifndef SN_CALL_H
#define SN_CALL_H

#include "base/load.h"

typedef struct sn_option {
    const char *name;  /* "--output" */
    const char *alias; /* "-o", or NULL */
    const char *value; /* what the help calls its value; NULL if it takes none */
    const char *help;
    bool repeats;
} sn_option;

typedef struct sn_call sn_call;

typedef struct sn_command {
    const char *name;
    const char *usage, *summary, *examples;
    /* Each list ends with a NULL name. */
    const sn_option *shared_options, *options;
    bool takes_many_files;
    void (*run)(sn_call *call);
} sn_command;

typedef struct sn_argument {
    const sn_option *option;
    const char *value;
} sn_argument;

struct sn_call {
    sn_load *load;
    sn_arena *arena;
    const sn_command *command; /* NULL until it is known */
    sinew_simd simd;
    bool is_bad;
    const char *replaced_input; /* a file that it has read, if that is its guarded output */
    int32_t file_count, argument_count;
    const char **files;
    sn_argument *arguments;
};

/* The place of messages that are about no file. */
extern const sn_place sn_the_command;

/* Sorts the words after the command's name into files and options. `words` ends with NULL. */
void sn_parse_arguments(sn_call *call, char **words);

/* An option's value, "" if it takes none, or NULL if it is not given. */
const char *sn_given(const sn_call *call, const char *option);

/* The same for an option that must be given. */
const char *sn_required(sn_call *call, const char *option, const char *what);

/* Refuses a call that has both options, or the first without the second. */
void sn_refuse_both(sn_call *call, const char *option, const char *other);
void sn_refuse_without(sn_call *call, const char *option, const char *needed);

typedef struct sn_number_list {
    int32_t count;
    float *values;
} sn_number_list;

/* Reads one or more numbers with `separator` between them; none if `text` is anything else. */
sn_number_list sn_parse_numbers(sn_call *call, const char *text, char separator);

/* An option's value, or `absent`. One that is no such number is a bad call. */
int32_t sn_given_whole(sn_call *call, const char *option, int32_t least, int32_t most, int32_t absent);
float sn_given_amount(sn_call *call, const char *option, float absent); /* 0 or more */

_Noreturn void sn_bad_call(sn_call *call, const char *format, ...) SN_PRINTF(2, 3);

#endif
