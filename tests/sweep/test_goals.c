/* IK goals out of reach. */
#include "sweep/findings.h"

/* clang-format off */
static const plant faults[] = {
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'ik', 'root': 'arm.R', 'tip': 'hand.R', "
     "'goal': [-0.2, 1.4, 2]}]",
     {"rules[1].goal: the goal of ik on hand.R is out of reach by 1.4", "from 'arm.R', and the chain is"}},
    {"'controllers': {'key': {'vector': [-0.2, 1.4, 0.9]}, 'reach': {}}, 'rules': [{'type': 'animation', "
     "'clip': 'Idle'}, {'type': 'ik', 'root': 'arm.R', 'tip': 'hand.R', 'goal': 'key', 'weight': 'reach'}]",
     {"the goal 'key'", "'reach' at 1"}},
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'ik', 'root': 'arm.R', 'tip': 'hand.R', "
     "'goal': [-0.2, 1.4, 2], 'weight': 0.3}]",
     {"out of reach"}},
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'ik', 'root': 'arm.R', 'tip': 'hand.R', "
     "'relative_to': 'arm.R', 'offset': [0, -0.2, 0]}]",
     {"cannot fold"}},
    {"'controllers': {'stance': {}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': "
     "'animation', 'clip': 'Crouch_Idle', 'weight': 'stance'}, {'type': 'ik', 'root': 'arm.R', 'tip': "
     "'hand.R', 'goal': [-0.2, 1.85, 0.1]}]",
     {"'stance' at 1"}},
    {"'controllers': {'a': {}, 'b': {}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': "
     "'animation', 'clip': 'Crouch_Idle', 'weight': ['a', 'b']}, {'type': 'ik', 'root': 'arm.R', 'tip': "
     "'hand.R', 'goal': [-0.2, 1.85, 0.1]}]",
     {"'a' at 1, 'b' at 1"}},
    {"'rules': [{'type': 'animation', 'clip': 'Jump'}, {'type': 'ik', 'root': 'thigh.L', 'tip': 'foot.L', "
     "'goal': [0.1, 0.1, 0]}]",
     {"s gone by"}},
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'ik', 'root': 'arm.R', 'tip': 'hand.R', "
     "'goal': [-0.2, 1.4, 0.25], 'limits': {'forearm.R': {'x': [0, 0], 'y': [0, 0], 'z': [0, 0]}}}]",
     {"its limits"}},
};

static const plant sound[] = {
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'ik', 'root': 'arm.R', 'tip': 'hand.R', "
     "'goal': [-0.2, 1.3, 0.4]}]",
     {NULL}},
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'ik', 'root': 'arm.R', 'tip': 'hand.R', "
     "'goal': [-0.2, 1.4, 2], 'reach': 0.45}]",
     {NULL}},
    {"'controllers': {'stance': {}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': "
     "'animation', 'clip': 'Crouch_Idle', 'weight': {'controller': 'stance', 'range': [0.5, 1]}}, {'type':"
     " 'ik', 'root': 'arm.R', 'tip': 'hand.R', 'goal': [-0.2, 1.85, 0.1], 'weight': {'controller': "
     "'stance', 'curve': [[0, 1], [0.5, 0]]}}]",
     {NULL}},
};
/* clang-format on */

START_TEST(each_fault_is_found_once) {
    check_plant(&faults[_i]);
}

START_TEST(what_is_sound_is_left_alone) {
    check_plant(&sound[_i]);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_fault_is_found_once, 0, SN_COUNT(faults));
    tcase_add_loop_test(tests, what_is_sound_is_left_alone, 0, SN_COUNT(sound));
}
