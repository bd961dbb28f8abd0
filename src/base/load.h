/* One load in progress: its memory, its messages, and its way out.
 *
 * All memory of a load lives in arenas, so giving up needs no unwinding: sn_fail, and an allocation that
 * cannot be met, jump back to the nearest sn_try. Code in between checks for neither. */
#ifndef SN_LOAD_H
#define SN_LOAD_H

#include <setjmp.h>
#include <stdarg.h>

#include <sinew/loading.h>

#include "base/arena.h"

#if defined(__MINGW32__) && !defined(__clang__)
#define SN_PRINTF(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#elif defined(__GNUC__)
#define SN_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define SN_PRINTF(format_at, first_at)
#endif

/* Where something stands in a file. Parents spell the path, as in rules[1].clip. */
typedef struct sn_place {
    const char *file;
    int32_t line, column;          /* 0 if unknown */
    const struct sn_place *parent; /* NULL for the whole file, which adds nothing to the path */
    const char *key;               /* NULL for an item of an array */
    int32_t index;
} sn_place;

typedef struct sn_load {
    sinew_load_options options; /* with the defaults filled in */
    sn_arena scratch;           /* freed when the load ends */
    sinew_error *first_error;
    struct sn_problems *held; /* if set, messages wait there */
    int32_t error_count;
    bool out_of_memory;
    uint64_t bytes_held;
    uint64_t pairs;           /* see model/pairs.h */
    uint64_t suggestion_work; /* bounds the search for near names in a file full of wrong ones */
    const char *path;         /* for errors that have no place */
    const struct sn_file_observer *observer;      /* or NULL */
    const struct sn_rule_type *const *rule_types; /* with the game's, once those are checked */
    jmp_buf *way_out;
} sn_load;

/* `options` and `first_error` may be NULL. The load must not move until it ends. */
void sn_load_begin(sn_load *load, const char *path, const sinew_load_options *options,
                   sinew_error *first_error);
void sn_load_end(sn_load *load);

/* Ends the load, and moves `keep` to its `owner`, which lives in it. With no owner it frees `keep` instead,
 * and returns false. */
bool sn_load_hand_over(sn_load *load, sn_arena *keep, sn_arena *owner);

/* Runs `step`; false if it gave up or reported an error. Running out of memory also ends the outer steps. */
bool sn_try(sn_load *load, void (*step)(void *context), void *context);

/* The same, but it returns even if memory runs out: for a callback of other code, which no jump may leave.
 * The caller must give up once it is clear of that code. */
bool sn_try_within_callback(sn_load *load, void (*step)(void *context), void *context);

/* Reports an error, or with SINEW_WARNING a warning, and carries on. `place` may be NULL. */
void sn_report(sn_load *load, sinew_status status, const sn_place *place, const char *format, ...)
    SN_PRINTF(4, 5);
void sn_report_list(sn_load *load, sinew_status status, const sn_place *place, const char *format,
                    va_list list) SN_PRINTF(4, 0);

/* Reports an error and gives up. */
_Noreturn void sn_fail(sn_load *load, sinew_status status, const sn_place *place, const char *format, ...)
    SN_PRINTF(4, 5);

/* Reports one error, as a load of `path` would, where there is no load. */
void sn_report_alone(const char *path, const sinew_load_options *options, sinew_status status,
                     const char *why, sinew_error *error);

/* Gives up over errors that are already reported. */
_Noreturn void sn_give_up(sn_load *load);

/* Gives up if there are more than `limit` of `what`, a plural. */
void sn_check_limit(sn_load *load, const sn_place *place, uint64_t count, uint64_t limit, const char *what);

char *sn_format(sn_arena *arena, const char *format, ...) SN_PRINTF(2, 3);

#endif
