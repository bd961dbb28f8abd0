#include "base/problems.h"

#include <stdlib.h>
#include <string.h>

typedef struct sn_problem {
    int32_t file; /* files count in the order of their first messages */
    int32_t line, column;
    size_t number;
    sinew_status status;
    const char *message;
} sn_problem;

void sn_hold_problem(sn_load *load, const char *file, const sinew_error *problem) {
    sn_problems *held = load->held;
    sn_arena *arena = &load->scratch;
    /* The search for suggestions stops after a while, so a repeat may lack its one. */
    char gist[sizeof problem->message];
    memcpy(gist, problem->message, sizeof gist);
    char *suggestion = strstr(gist, "; did you mean");
    if (suggestion) {
        *suggestion = '\0';
    }
    if (sn_names_find(&held->seen, gist) != SINEW_NONE) {
        return;
    }
    const char *message = sn_copy_text(arena, problem->message);
    sn_names_add(&held->seen, arena, suggestion ? sn_copy_text(arena, gist) : message, 0);
    if (sn_names_find(&held->files, file) == SINEW_NONE) {
        sn_names_add(&held->files, arena, sn_copy_text(arena, file), (int32_t)held->files.count);
    }
    const sn_problem item = {sn_names_find(&held->files, file),
                             problem->line,
                             problem->column,
                             held->count,
                             problem->status,
                             message};
    *SN_PUSH(arena, held->items, held->count) = item;
}

/* One without a line goes after those of its file that have one. */
static int compare_problems(const void *left, const void *right) {
    const sn_problem *a = left;
    const sn_problem *b = right;
    if (a->file != b->file) {
        return a->file < b->file ? -1 : 1;
    }
    if (a->line != b->line) {
        return b->line == 0 || (a->line != 0 && a->line < b->line) ? -1 : 1;
    }
    if (a->column != b->column) {
        return a->column < b->column ? -1 : 1;
    }
    return (a->number > b->number) - (a->number < b->number);
}

void sn_release_problems(sn_load *load) {
    const sn_problems *held = load->held;
    load->held = NULL;
    if (!held || held->count == 0) {
        return;
    }
    qsort(held->items, held->count, sizeof *held->items, compare_problems);
    for (const sn_problem *item = held->items; item < held->items + held->count; item++) {
        sinew_error problem = {.status = item->status, .line = item->line, .column = item->column};
        memcpy(problem.message, item->message, strlen(item->message) + 1);
        sn_give_problem(load, &problem);
    }
}

void sn_give_problem(sn_load *load, const sinew_error *problem) {
    if (problem->status != SINEW_WARNING && load->first_error && load->first_error->status == SINEW_OK) {
        *load->first_error = *problem;
    }
    if (load->options.report) {
        load->options.report(load->options.report_user, problem);
    }
}
