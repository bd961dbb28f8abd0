/* An animator for rig_figure that uses every rule type and every key. */
#ifndef TESTS_RIG_RULES_H
#define TESTS_RIG_RULES_H

#include <stdbool.h>

/* Each starts with its type. Ended by NULL. */
extern const char *const rig_rules[];

/* The members of an animator with these rules, and the controllers, links, sockets and fine bones that go
 * with rig_rules. */
const char *rig_members(const char *rules);

/* rig_rules as one list. Snapshots make every bone able to scale, so other code runs without them. */
const char *rig_every_rule(bool with_snapshots);

#endif
