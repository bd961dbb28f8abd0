/* What a load has reported, to be shown in a page. */
#ifndef SN_LIVE_PROBLEMS_H
#define SN_LIVE_PROBLEMS_H

#include "inspect/writer.h"

/* All zero is empty. It keeps the first few hundred. */
typedef struct sn_problem_list {
    size_t count;
    sinew_error *items;
} sn_problem_list;

/* A load's `report`, with the list as its user. */
void sn_collect_problem(void *list, const sinew_error *problem);
void sn_clear_problems(sn_problem_list *list);

/* NULL if all are warnings. */
const sinew_error *sn_first_error(const sn_problem_list *list);

/* The message from after its "error: " or "warning: ". */
const char *sn_problem_gist(const sinew_error *problem);

/* The member `problems`. `path` is the animator file's. */
void sn_put_problems(sn_writer *writer, const sn_problem_list *list, const char *path);

#endif
