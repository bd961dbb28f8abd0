#include "live/problems.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PROBLEMS = 300 };

void sn_collect_problem(void *list, const sinew_error *problem) {
    sn_problem_list *self = list;
    const bool is_wanted =
        self->count < MOST_PROBLEMS || (problem->status != SINEW_WARNING && !sn_first_error(self));
    sinew_error *items = is_wanted ? realloc(self->items, (self->count + 1) * sizeof *items) : NULL;
    if (items) {
        items[self->count++] = *problem;
        self->items = items;
    }
}

void sn_clear_problems(sn_problem_list *list) {
    free(list->items);
    *list = (sn_problem_list){0};
}

const sinew_error *sn_first_error(const sn_problem_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].status != SINEW_WARNING) {
            return &list->items[i];
        }
    }
    return NULL;
}

static const char *severity_of(const sinew_error *problem) {
    return problem->status == SINEW_WARNING ? "warning" : "error";
}

/* A message is FILE:LINE:COLUMN: SEVERITY: GIST. */
static const char *split(const sinew_error *problem, size_t *file_length) {
    char middle[64];
    if (problem->line > 0) {
        (void)snprintf(middle, sizeof middle, ":%d:%d: %s: ", (int)problem->line, (int)problem->column,
                       severity_of(problem));
    } else {
        (void)snprintf(middle, sizeof middle, ": %s: ", severity_of(problem));
    }
    const char *found = strstr(problem->message, middle);
    *file_length = found ? (size_t)(found - problem->message) : 0;
    return found ? found + strlen(middle) : problem->message;
}

const char *sn_problem_gist(const sinew_error *problem) {
    size_t file_length = 0;
    return split(problem, &file_length);
}

/* As in `rules[1].clip: `. A cause never starts with a word that runs into one of those marks. */
static const char *after_keys(const char *gist) {
    const size_t word = strspn(gist, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_");
    const char *end = word > 0 && gist[word] && strchr("[.:", gist[word]) ? strstr(gist, ": ") : NULL;
    return end ? end + 2 : gist;
}

void sn_put_problems(sn_writer *writer, const sn_problem_list *list, const char *path) {
    sn_begin_array(writer, "problems");
    for (size_t i = 0; i < list->count; i++) {
        const sinew_error *problem = &list->items[i];
        size_t length = 0;
        const char *gist = split(problem, &length);
        const bool is_own = length == strlen(path) && memcmp(problem->message, path, length) == 0;
        sn_begin_object(writer, NULL);
        sn_put_text(writer, "severity", severity_of(problem));
        if (!is_own && length > 0) {
            sn_put_sized_text(writer, "file", problem->message, length);
        }
        sn_put_number(writer, "line", problem->line);
        sn_put_number(writer, "column", problem->column);
        sn_put_text(writer, "message", is_own && problem->line > 0 ? after_keys(gist) : gist);
        sn_end_object(writer);
    }
    sn_end_array(writer);
}
