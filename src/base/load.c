#include "base/load.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/problems.h"

void sn_load_begin(sn_load *load, const char *path, const sinew_load_options *options,
                   sinew_error *first_error) {
    *load = (sn_load){.path = path, .first_error = first_error};
    if (options) {
        load->options = *options;
    }
    load->options.allocator = sn_allocator_or_default(load->options.allocator);
    if (load->options.memory_limit == 0) {
        load->options.memory_limit = SN_DEFAULT_MEMORY_LIMIT;
    }
    load->scratch = sn_arena_make(load);
    if (first_error) {
        *first_error = (sinew_error){.status = SINEW_OK};
    }
}

void sn_load_end(sn_load *load) {
    sn_arena_free(&load->scratch);
}

bool sn_load_hand_over(sn_load *load, sn_arena *keep, sn_arena *owner) {
    sn_load_end(load);
    if (!owner) {
        sn_arena_free(keep);
        return false;
    }
    *owner = *keep;
    owner->load = NULL;
    return true;
}

bool sn_try(sn_load *load, void (*step)(void *context), void *context) {
    jmp_buf *const outer = load->way_out;
    const int32_t errors_before = load->error_count;
    jmp_buf here;
    load->way_out = &here;
    if (setjmp(here) != 0) {
        load->way_out = outer;
        if (load->out_of_memory && outer) {
            sn_give_up(load);
        }
        return false;
    }
    step(context);
    load->way_out = outer;
    return load->error_count == errors_before;
}

bool sn_try_within_callback(sn_load *load, void (*step)(void *context), void *context) {
    jmp_buf *const outer = load->way_out;
    load->way_out = NULL;
    const bool is_done = sn_try(load, step, context);
    load->way_out = outer;
    return is_done;
}

void sn_give_up(sn_load *load) {
    longjmp(*load->way_out, 1);
}

static void SN_PRINTF(2, 0) append_list(sinew_error *error, const char *format, va_list list) {
    size_t used = strlen(error->message);
    (void)vsnprintf(error->message + used, sizeof error->message - used, format, list);
}

static void SN_PRINTF(2, 3) append(sinew_error *error, const char *format, ...) {
    va_list list;
    va_start(list, format);
    append_list(error, format, list);
    va_end(list);
}

static void append_path(sinew_error *error, const sn_place *place) {
    if (!place->parent) {
        return;
    }
    append_path(error, place->parent);
    if (!place->key) {
        append(error, "[%" PRId32 "]", place->index);
    } else {
        append(error, "%s%.80s", place->parent->parent ? "." : "", place->key);
    }
}

/* Names come from files and messages go to terminals, so control characters are shown as `?`, and so is
 * what is left of a character that was cut in two. */
static void make_printable(char *text) {
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        int wanted = (*at >= 0xC0) + (*at >= 0xE0) + (*at >= 0xF0);
        int found = 0;
        while (found < wanted && (at[found + 1] & 0xC0) == 0x80) {
            found++;
        }
        if (wanted > 0 && found == wanted) {
            at += found;
        } else if (*at < 0x20 || *at >= 0x7F) {
            *at = '?';
        }
    }
}

void sn_report_list(sn_load *load, sinew_status status, const sn_place *place, const char *format,
                    va_list list) {
    const sn_place whole_file = {.file = load->path};
    if (!place) {
        place = &whole_file;
    }
    sinew_error error = {.status = status, .line = place->line, .column = place->column};
    append(&error, "%.400s", place->file ? place->file : "<memory>");
    if (place->line > 0) {
        append(&error, ":%" PRId32 ":%" PRId32, place->line, place->column);
    }
    append(&error, ": %s: ", status == SINEW_WARNING ? "warning" : "error");
    if (place->parent) {
        append_path(&error, place);
        append(&error, ": ");
    }
    append_list(&error, format, list);
    make_printable(error.message);

    load->error_count += status != SINEW_WARNING;
    if (load->out_of_memory) {
        sn_release_problems(load);
    }
    if (load->held) {
        sn_hold_problem(load, place->file ? place->file : "", &error);
    } else {
        sn_give_problem(load, &error);
    }
}

void sn_report(sn_load *load, sinew_status status, const sn_place *place, const char *format, ...) {
    va_list list;
    va_start(list, format);
    sn_report_list(load, status, place, format, list);
    va_end(list);
}

void sn_fail(sn_load *load, sinew_status status, const sn_place *place, const char *format, ...) {
    va_list list;
    va_start(list, format);
    sn_report_list(load, status, place, format, list);
    va_end(list);
    sn_give_up(load);
}

void sn_report_alone(const char *path, const sinew_load_options *options, sinew_status status,
                     const char *why, sinew_error *error) {
    sn_load load;
    sn_load_begin(&load, path, options, error);
    sn_report(&load, status, NULL, "%s", why);
    sn_load_end(&load);
}

void sn_check_limit(sn_load *load, const sn_place *place, uint64_t count, uint64_t limit, const char *what) {
    if (count > limit) {
        sn_fail(load, SINEW_ERROR_LIMIT, place, "%" PRIu64 " %s are past the limit of %" PRIu64, count, what,
                limit);
    }
}

char *sn_format(sn_arena *arena, const char *format, ...) {
    va_list list;
    va_start(list, format);
    int length = vsnprintf(NULL, 0, format, list);
    va_end(list);
    size_t size = length < 0 ? 1 : (size_t)length + 1;
    char *text = SN_NEW(arena, char, size);
    va_start(list, format);
    (void)vsnprintf(text, size, format, list);
    va_end(list);
    return text;
}
