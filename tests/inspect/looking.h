/* Inspects animators of the doll in support/playing.h. What these functions make lasts until the next is
 * made. */
#ifndef TESTS_LOOKING_H
#define TESTS_LOOKING_H

#include "inspect/inspect.h"
#include "support/playing.h"

typedef struct watched {
    actor doll;
    const sn_inspected *inspected;
    sn_inspection *seen;
} watched;

/* `members` are as for `animate`. It is inspected after an update of no time. */
watched watch(const char *members);

/* Updates, and inspects again. */
void look_after(watched own, float dt);

sn_cause cause_for(watched own, int32_t rule, const char *bone);
const char *note_for(watched own, int32_t rule, const char *bone); /* NULL for the rule as a whole */
float rest_share_of(watched own, const char *bone);

#endif
