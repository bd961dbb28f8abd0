/* Every rule type, in the order of the manual. */
#include "animator/rule.h"

#define RULE_TYPES(X)                                                                                        \
    X(animation)                                                                                             \
    X(difference)                                                                                            \
    X(select)                                                                                                \
    X(group)                                                                                                 \
    X(animator)                                                                                              \
    X(blend)                                                                                                 \
    X(blend_space)                                                                                           \
    X(state_machine)                                                                                         \
    X(slot)                                                                                                  \
    X(bone_rotator)                                                                                          \
    X(bone_transform)                                                                                        \
    X(set_state)                                                                                             \
    X(copy)                                                                                                  \
    X(limit)                                                                                                 \
    X(mirror)                                                                                                \
    X(track_to)                                                                                              \
    X(ik)                                                                                                    \
    X(feet)                                                                                                  \
    X(spring)                                                                                                \
    X(snapshot)                                                                                              \
    X(morph)

#define DECLARE(name) extern const sn_rule_type sn_##name##_rule;
#define LIST(name) &sn_##name##_rule,

RULE_TYPES(DECLARE)

const sn_rule_type *const sn_rule_types[] = {RULE_TYPES(LIST) NULL};
