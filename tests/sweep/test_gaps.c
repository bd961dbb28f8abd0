/* Values at which the rest pose leaks through. */
#include "sweep/findings.h"

/* clang-format off */
static const plant faults[] = {
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle', "
     "'weight': {'controller': 'speed', 'curve': [[0, 1], [1, 0]]}}, {'type': 'animation', 'clip': 'Walk',"
     " 'weight': {'controller': 'speed', 'range': [1.5, 2.5]}}]",
     {"rules[0].weight: there is a gap for 'speed' from 0 to 2.5, most at 1:", "by 100%", "animation 'Walk' has 0"}},
    /* In order, half and half leave a quarter. */
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle', "
     "'weight': {'controller': 'speed', 'curve': [[0, 1], [1, 0]]}}, {'type': 'animation', 'clip': 'Walk',"
     " 'weight': {'controller': 'speed', 'range': [0, 1]}}]",
     {"from 0 to 1, most at 0.5", "by 25%"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Walk', "
     "'weight': 'speed'}]",
     {"most at 0:", "by 100%"}},
    {"'rules': [{'type': 'animation', 'clip': 'Walk', 'weight': 0.8}]",
     {"by 20%"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'blend', 'rules': [{'type': "
     "'animation', 'clip': 'Idle', 'weight': {'controller': 'speed', 'curve': [[0, 1], [1, 0]]}}, {'type':"
     " 'animation', 'clip': 'Walk', 'weight': {'controller': 'speed', 'range': [1, 2]}}]}]",
     {"from 0.9 to 1.1, most at 1:"}},
    {"'controllers': {'a': {'value': 1}, 'b': {'value': 1}}, 'rules': [{'type': 'blend', 'rules': "
     "[{'type': 'animation', 'clip': 'Idle', 'weight': 'a'}, {'type': 'animation', 'clip': 'Walk', "
     "'weight': 'b'}]}]",
     {"'a' from 0 to 0.1", "'b' at 0"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'state_machine', 'name': 'body', "
     "'states': {'idle': [{'type': 'animation', 'clip': 'Idle'}], 'off': []}, 'transitions': [{'from': "
     "'idle', 'to': 'off', 'when': {'controller': 'speed', 'above': 1}}, {'from': 'off', 'to': 'idle', "
     "'when': {'controller': 'speed', 'below': 1}}]}]",
     {"states.off", "has no clip for it"}},
    {"'controllers': {'speed': {'range': [0, 4]}, 'go': {'trigger': true}}, 'rules': [{'type': "
     "'state_machine', 'name': 'body', 'states': {'idle': [{'type': 'animation', 'clip': 'Idle'}], 'move':"
     " [{'type': 'animation', 'clip': 'Walk', 'weight': 'speed'}]}, 'transitions': [{'from': 'idle', 'to':"
     " 'move', 'when': 'go'}]}]",
     {"states.move[0].weight", "state 'move'"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'group', 'crossfade': 'speed', "
     "'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'animation', 'clip': 'Walk', 'enabled': "
     "false}, {'type': 'animation', 'clip': 'Run'}]}]",
     {"most at 2:"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Walk', "
     "'bones': {'root/': 1, 'spine/': 0}}, {'type': 'animation', 'clip': 'Idle', 'bones': ['spine/'], "
     "'weight': 'speed'}]",
     {"rules[1].weight"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'group', 'start': 'rest', 'bones': ['spine/'], 'rules': [{'type': 'animation', 'clip': "
     "'Walk', 'weight': 'speed'}]}]",
     {"rules[1].rules[0].weight"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'group', 'weight': 'speed', 'rules':"
     " [{'type': 'animation', 'clip': 'Walk'}]}]",
     {"rules[0].weight", "most at 0:", "by controller 'speed'"}},
    /* Only while crouched, between two clips that each cover all. */
    {"'controllers': {'speed': {'range': [0, 4]}, 'stance': {}}, 'links': {"
     "'upright': {'controller': 'stance', 'curve': [[0.9, 1], [1, 0]]},"
     "'low': {'controller': 'stance', 'range': [0, 0.5]}}, 'rules': ["
     "{'type': 'animation', 'clip': 'Idle', 'weight': 'upright'},"
     "{'type': 'animation', 'clip': 'Crouch_Idle', 'weight': ['low', {'controller': 'speed', "
     "'curve': [[1, 1], [1.2, 0]]}]},"
     "{'type': 'animation', 'clip': 'Crouch_Walk', 'weight': ['low', {'controller': 'speed', "
     "'range': [1.2, 1.4]}]}]",
     {"from 1 to 1.4", "'stance' at 1"}},
};

static const plant sound[] = {
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'blend', 'rules': [{'type': "
     "'animation', 'clip': 'Idle', 'weight': {'controller': 'speed', 'curve': [[0, 1], [1, 0]]}}, {'type':"
     " 'animation', 'clip': 'Walk', 'weight': {'controller': 'speed', 'range': [0, 1]}}]}]",
     {NULL}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle', "
     "'weight': {'controller': 'speed', 'curve': [[1, 1], [2, 0]]}}, {'type': 'animation', 'clip': 'Walk',"
     " 'weight': {'controller': 'speed', 'range': [0, 1]}}]",
     {NULL}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Walk', "
     "'bones': ['spine/'], 'weight': 'speed'}]",
     {NULL}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Walk', 'mode':"
     " 'overlay', 'weight': 'speed'}]",
     {NULL}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'bone_rotator', 'bones': ['head'], "
     "'axis': [0, 1, 0], 'angle': 30, 'weight': 'speed'}, {'type': 'slot'}]",
     {NULL}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'state_machine', 'name': 'body', 'states': {'off': [], 'on': [{'type': 'animation', 'clip':"
     " 'Run'}]}, 'transitions': [{'from': 'off', 'to': 'on', 'when': {'controller': 'speed', 'above': "
     "1}}]}]",
     {NULL}},
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'group', 'start': 'rest', 'bones': "
     "['arm.R/'], 'rules': [{'type': 'ik', 'root': 'arm.R', 'tip': 'hand.R', 'goal': [-0.2, 1.3, 0.3]}]}]",
     {NULL}},
    /* The state is left before its weight falls. */
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'state_machine', 'name': 'body', "
     "'states': {'idle': [{'type': 'animation', 'clip': 'Idle'}], 'run': [{'type': 'animation', 'clip': "
     "'Run', 'weight': {'controller': 'speed', 'range': [0, 0.8]}}]}, 'transitions': [{'from': 'idle', "
     "'to': 'run', 'when': {'controller': 'speed', 'above': 1}}, {'from': 'run', 'to': 'idle', 'when': "
     "{'controller': 'speed', 'below': 1}}]}]",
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
