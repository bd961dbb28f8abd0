#include "support/random_animator.h"

#include <float.h>
#include <string.h>

#include "support/rig.h"
#include "support/rig_rules.h"

#define PICK(seed, ...)                                                                                      \
    ((const char *[]){__VA_ARGS__})[random_next(seed) % SN_COUNT(((const char *[]){__VA_ARGS__}))]

enum { DEEPEST = 3 };

static uint32_t below(uint64_t *seed, int32_t count) {
    return random_next(seed) % (uint32_t)count;
}

static const char *clip(uint64_t *seed) {
    return PICK(seed, "gentle", "swift", "stretchy", "stepped", "cubic", "sparse", "face");
}

static const char *common_keys(uint64_t *seed) {
    const char *weight = PICK(seed, "1", "1", "'a'", "'wide'", "['b', 'c']");
    const char *bones = PICK(seed, "", "", "", "'bones': 'upper',", "'bones': 'limbs',");
    const char *other = PICK(seed, "", "", "", "", "", "'mode': 'overlay',", "'detail': 2,");
    return text("%s%s'weight': %s", bones, other, weight);
}

static const char *space_key(uint64_t *seed) {
    return PICK(seed, "", "", "'space': 'model',");
}

/* Names must differ, so those that have one are left out. */
static const char *listed_rule(uint64_t *seed) {
    int32_t count = 1;
    while (rig_rules[count]) {
        count++;
    }
    for (;;) {
        const char *rule = rig_rules[below(seed, count)];
        if (!strstr(rule, "'name'") && !strstr(rule, "'state':")) {
            return rule;
        }
    }
}

static const char *any_rule(uint64_t *seed, int depth);

static const char *some_rules(uint64_t *seed, int depth, uint32_t least) {
    const char *list = "";
    for (uint32_t left = least + below(seed, 3); left > 0; left--) {
        list = text("%s%s,", list, any_rule(seed, depth + 1));
    }
    return text("[%s]", list);
}

static const char *transition(uint64_t *seed) {
    const char *from = PICK(seed, "'*'", "'*'", "'s0'", "['s1', 's2']");
    const uint32_t to = below(seed, 3);
    const char *condition = PICK(seed, "'when': 'pulse'", "'when': 'd'", "'when': ['e', 'f']",
                                 "'at_end': true", "'window': [0.1, 0.3]");
    const char *fade = PICK(seed, "cross", "frozen", "inertial");
    return text("{'from': %s, 'to': 's%u', 'reenter': true, %s, 'fade': '%s', 'duration': %s}", from, to,
                condition, fade, PICK(seed, "0", "0.1", "0.3", "1"));
}

static const char *machine_keys(uint64_t *seed, int depth) {
    const char *states = text("'s0': [{'type': 'animation', 'clip': '%s'}]", clip(seed));
    const char *transitions = "";
    for (int state = 1; state < 3; state++) {
        const char *rules = some_rules(seed, depth, 0);
        states = text("%s, 's%d': [{'type': 'difference', 'clip': 'cubic', 'weight': 'g'}, %s", states, state,
                      rules + 1);
    }
    for (uint32_t left = 1 + below(seed, 4); left > 0; left--) {
        transitions = text("%s%s,", transitions, transition(seed));
    }
    return text("'type': 'state_machine', %s 'states': {%s}, 'transitions': [%s]", space_key(seed), states,
                transitions);
}

static const char *space_keys(uint64_t *seed, int depth) {
    const bool is_flat = below(seed, 2);
    const char *points = "";
    for (uint32_t i = 0, count = 2 + below(seed, 3); i < count; i++) {
        const char *at = is_flat ? text("[%d, %g]", (int)i - 2, i % 2 * 0.8) : text("%d", (int)i - 2);
        const char *content = below(seed, 3) ? text("'clip': '%s'", clip(seed))
                                             : text("'rules': %s", some_rules(seed, depth, 1));
        points = text("%s{'at': %s, %s%s},", points, at, content, PICK(seed, "", "", ", 'sync': false"));
    }
    const char *drive = PICK(seed, "", "", "'time': 'phase',");
    return text("'type': 'blend_space', %s %s 'x': 'pace', %s 'points': [%s]", space_key(seed), drive,
                is_flat ? "'y': 'h'," : "", points);
}

static const char *own_keys(uint64_t *seed, int depth) {
    const char *space = space_key(seed);
    switch (below(seed, 8)) {
    case 0:
        return text("'type': 'group', %s 'rules': %s", space, some_rules(seed, depth, 1));
    case 1:
        return text("'type': 'blend', 'rules': %s", some_rules(seed, depth, 1));
    case 2:
        return text("%s 'type': 'slot'", space);
    case 3:
    case 4:
        return space_keys(seed, depth);
    default:
        return machine_keys(seed, depth);
    }
}

static const char *any_rule(uint64_t *seed, int depth) {
    const uint32_t choice = below(seed, 2 + 2 * depth);
    if (depth >= DEEPEST || choice > 2) {
        return listed_rule(seed);
    }
    const char *common = common_keys(seed);
    return text("{%s, %s}", common,
                choice == 2 ? text("'type': 'animation', 'clip': '%s'", clip(seed)) : own_keys(seed, depth));
}

const char *random_animator(uint64_t *seed) {
    const char *rules = some_rules(seed, 0, 2);
    const char *root = PICK(seed, "", "'root_motion': {'bone': 'hips'},");
    return json(text("{%s%s}", root, rig_members(text("%.*s", (int)strlen(rules) - 2, rules + 1))));
}

typedef float number_maker(uint64_t *seed);

static float tame_number(uint64_t *seed) {
    return below(seed, 3) ? random_between(seed, 0, 1) : 0;
}

float wild_number(uint64_t *seed) {
    static const float wild[] = {0,     1e-45F, 1e-20F, 0.01F,   0.3F,     1,  7,
                                 86400, 1e9F,   1e20F,  FLT_MAX, INFINITY, NAN};
    const float number = wild[below(seed, SN_COUNT(wild))];
    return below(seed, 4) ? number : -number;
}

static void give_orders(sinew_instance *instance, uint64_t *seed, number_maker *number) {
    const sinew_animator *animator = sinew_instance_animator(instance);
    for (sinew_machine i = 0; i < sinew_machine_count(animator); i++) {
        const sinew_state state = (sinew_state)below(seed, 12 * sinew_state_count(animator, i));
        sinew_set_state(instance, i, state, number(seed));
    }
    for (sinew_slot i = 0; i < sinew_slot_count(animator); i++) {
        sinew_play_options options = {.fade_in = number(seed)};
        options.fade_out = number(seed);
        options.speed = 3 * number(seed) - 1;
        options.skip = number(seed);
        options.weight = number(seed);
        sinew_play(instance, i, (sinew_clip)below(seed, 4 * sinew_clip_count(animator)), &options);
        if (below(seed, 16) == 0) {
            sinew_stop(instance, i, number(seed));
        }
    }
    sinew_advance(instance, sinew_find_controller(animator, "phase"), number(seed));
    if (below(seed, 4) == 0) {
        sinew_set_detail(instance, (int32_t)below(seed, 6));
    }
}

void random_input(sinew_instance *instance, uint64_t *seed) {
    if (below(seed, 3) == 0) {
        rig_stir(sinew_instance_animator(instance), instance, seed);
    }
    give_orders(instance, seed, tame_number);
}

void wild_input(sinew_instance *instance, uint64_t *seed) {
    const sinew_animator *animator = sinew_instance_animator(instance);
    random_input(instance, seed);
    for (sinew_controller i = 0; i < sinew_controller_count(animator); i++) {
        const uint32_t choice = below(seed, 6);
        if (choice < 2) {
            (choice ? sinew_set : sinew_advance)(instance, i, wild_number(seed));
        }
    }
    sinew_set_mask_branch(instance, 0, 2, wild_number(seed));
    give_orders(instance, seed, wild_number);
}
