/* Rules and branches that can never show, and what nothing reads. */
#include "sweep/findings.h"

/* clang-format off */
static const plant faults[] = {
    {"'links': {'fast': {'controller': 'speed', 'curve': [[5, 0], [6, 1]]}}, 'controllers': {'speed': "
     "{'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'animation', 'clip': "
     "'Walk', 'weight': 'fast'}]",
     {"rules[1].weight: animation 'Walk' can never show", "link 'fast' is never above 0 while 'speed' goes from 0 to 4"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'animation', 'clip': 'Walk', 'weight': [{'controller': 'speed', 'curve': [[0, 1], [1, 0]]},"
     " {'controller': 'speed', 'range': [2, 3]}]}]",
     {"never both above 0"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'group', 'weight': {'controller': 'speed', 'curve': [[0, 1], [1, 0]]}, 'rules': [{'type': "
     "'animation', 'clip': 'Run'}, {'type': 'animation', 'clip': 'Walk', 'weight': {'controller': 'speed',"
     " 'range': [2, 3]}}]}]",
     {"rules[1].rules[1].weight", "never both above 0"}},
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'animation', 'clip': 'Walk', 'weight': 0}]",
     {"its weight is always 0"}},
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'animation', 'clip': 'Walk', "
     "'invert_weight': true}]",
     {"always 0 once inverted"}},
    {"'controllers': {'on': {'frozen': true}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': "
     "'animation', 'clip': 'Walk', 'weight': 'on'}]",
     {"'on' stays at 0"}},
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'group', 'weight': 0, 'rules': [{'type': "
     "'animation', 'clip': 'Walk'}, {'type': 'animation', 'clip': 'Run', 'weight': 0.5}]}]",
     {"rules[1].weight: group"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'slot', 'weight': {'controller': 'speed', 'above': 4}}]",
     {"slot can never show"}},
    /* Covered. */
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'animation', 'clip': 'Walk'}]",
     {"rules[0]: animation 'Idle' can never show", "animation 'Walk' (line 1)"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'animation', 'clip': 'Walk', 'weight': {'controller': 'speed', 'range': [2, 3]}}, {'type': "
     "'animation', 'clip': 'Run', 'weight': {'controller': 'speed', 'range': [1, 2]}}]",
     {"rules[1]: animation 'Walk' can never show", "'speed' goes from 0 to 4"}},
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'animation', 'clip': 'Run', 'bones': "
     "['arm.L/', 'arm.R/']}, {'type': 'animation', 'clip': 'Walk', 'bones': ['arm.L/']}, {'type': "
     "'animation', 'clip': 'Walk', 'bones': ['arm.R/']}]",
     {"rules[1]: animation 'Run'"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'bone_rotator', 'bones': ['head'], "
     "'axis': [0, 1, 0], 'angle': 30}, {'type': 'state_machine', 'name': 'body', 'states': {'idle': "
     "[{'type': 'animation', 'clip': 'Idle'}], 'run': [{'type': 'animation', 'clip': 'Run'}]}, "
     "'transitions': [{'from': 'idle', 'to': 'run', 'when': {'controller': 'speed', 'above': 1}}]}]",
     {"rules[0]: bone_rotator"}},
    /* Empty. */
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'animation', 'clip': 'Walk', 'bones': []}]",
     {"rules[1].bones", "its mask has no bones"}},
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'animation', 'clip': 'Walk', 'bones': "
     "{'spine/': 0}}]",
     {"its mask has no bones"}},
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'animation', 'clip': 'Blink', 'bones': "
     "['head']}]",
     {"nothing to change"}},
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'group', 'bones': ['arm.L/'], 'rules': "
     "[{'type': 'animation', 'clip': 'Run'}, {'type': 'animation', 'clip': 'Walk', 'bones': "
     "['thigh.L/']}]}]",
     {"rules[1].rules[1].bones"}},
    /* Branches. */
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'state_machine', 'name': 'body', "
     "'states': {'idle': [{'type': 'animation', 'clip': 'Idle'}], 'run': [{'type': 'animation', 'clip': "
     "'Run'}], 'lost': [{'type': 'animation', 'clip': 'Walk'}]}, 'transitions': [{'from': 'idle', 'to': "
     "'run', 'when': {'controller': 'speed', 'above': 1}}, {'from': 'lost', 'to': 'idle', 'when': "
     "{'controller': 'speed', 'below': 1}}]}]",
     {"states.lost: state 'lost'", "no transition"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'state_machine', 'name': 'body', "
     "'states': {'idle': [{'type': 'animation', 'clip': 'Idle'}], 'run': [{'type': 'animation', 'clip': "
     "'Run'}]}, 'transitions': [{'from': 'idle', 'to': 'run', 'when': {'controller': 'speed', 'above': "
     "5}}]}]",
     {"state 'run'"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'state_machine', 'name': 'body', "
     "'states': {'idle': [{'type': 'animation', 'clip': 'Idle'}], 'run': [{'type': 'animation', 'clip': "
     "'Run'}], 'sprint': [{'type': 'animation', 'clip': 'Sprint'}]}, 'transitions': [{'from': 'idle', "
     "'to': 'run', 'when': {'controller': 'speed', 'above': 1}}, {'from': 'idle', 'to': 'sprint', 'when': "
     "{'controller': 'speed', 'above': 3}}]}]",
     {"state 'sprint'"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'blend_space', 'x': 'speed', "
     "'points': [{'at': 0, 'clip': 'Idle'}, {'at': 4, 'clip': 'Run'}, {'at': 6, 'clip': 'Sprint'}]}]",
     {"points[2]", "'Sprint'", "'speed' goes from 0 to 4"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'blend_space', 'x': 'speed', 'y': "
     "'speed', 'points': [{'at': [0, 0], 'clip': 'Idle'}, {'at': [4, 4], 'clip': 'Run'}, {'at': [0, 4], "
     "'clip': 'Walk'}]}]",
     {"points[2]"}},
    {"'rules': [{'type': 'select', 'clips': ['Idle', 'Walk']}]",
     {"clips[1]"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'group', 'crossfade': ['speed', "
     "0.5], 'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'animation', 'clip': 'Walk'}, "
     "{'type': 'animation', 'clip': 'Run'}]}]",
     {"rules[0].rules[2]"}},
    {"'controllers': {'speed': {}}, 'rules': [{'type': 'blend_space', 'x': 'speed', 'points': ["
     "{'at': 0, 'clip': 'Idle'}, {'at': 1, 'clip': 'Walk'}, {'at': 2, 'clip': 'Trot'}, {'at': 4, 'clip': 'Run'}]}]",
     {"point 2 'Trot', point 4 'Run' of"}},
    /* Unused. */
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}]",
     {"controllers.speed: the controller 'speed' is unused"}},
    {"'links': {'fast': {'controller': 'speed', 'above': 2}}, 'controllers': {'speed': {'range': [0, 4]}},"
     " 'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'animation', 'clip': 'Walk', 'weight': "
     "'speed'}]",
     {"links.fast: the link 'fast' is unused"}},
};

static const plant sound[] = {
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'animation', 'clip': 'Walk', 'enabled': false, 'weight': 'speed'}, {'type': 'group', "
     "'rules': [{'type': 'animation', 'clip': 'Run', 'enabled': false}]}]",
     {NULL}},
    {"'controllers': {'a': {}, 'b': {}, 'c': {}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'animation', 'clip': 'Walk', 'weight': [{'controller': 'a', 'curve': [[0.29, 0], [0.31, 1],"
     " [0.33, 0]]}, {'controller': 'b', 'curve': [[0.75, 0], [0.77, 1], [0.79, 0]]}, {'controller': 'c', "
     "'curve': [[0.51, 0], [0.53, 1], [0.55, 0]]}]}]",
     {NULL}},
    {"'controllers': {'a': {}, 'b': {}, 'c': {}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'animation', 'clip': 'Walk', 'weight': ['a', 'b', 'c'], 'invert_weight': true}]",
     {NULL}},
    {"'controllers': {'a': {}, 'b': {}, 'c': {}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'animation', 'clip': 'Walk', 'weight': {'controller': 'a', 'curve': [[0.29, 0], [0.31, 1], "
     "[0.33, 0]]}, 'invert_weight': true}, {'type': 'animation', 'clip': 'Run', 'weight': {'controller': "
     "'b', 'curve': [[0.75, 0], [0.77, 1], [0.79, 0]]}, 'invert_weight': true}, {'type': 'animation', "
     "'clip': 'Trot', 'weight': {'controller': 'c', 'curve': [[0.51, 0], [0.53, 1], [0.55, 0]]}, "
     "'invert_weight': true}]",
     {NULL}},
    {"'controllers': {'a': {'trigger': true}, 'b': {'trigger': true}}, 'rules': [{'type': 'animation', "
     "'clip': 'Idle'}, {'type': 'state_machine', 'name': 'body', 'states': {'on': [{'type': 'animation', "
     "'clip': 'Walk'}], 'off': []}, 'transitions': [{'from': 'on', 'to': 'off', 'when': 'a'}]}, {'type': "
     "'state_machine', 'name': 'other', 'states': {'on': [{'type': 'animation', 'clip': 'Run'}], 'off': "
     "[]}, 'transitions': [{'from': 'on', 'to': 'off', 'when': 'b'}]}]",
     {NULL}},
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'slot', 'name': 'one'}, {'type': 'slot', "
     "'morphs': ['blink']}, {'type': 'snapshot', 'id': 1}]",
     {NULL}},
    {"'rules': [{'type': 'state_machine', 'name': 'set by the game', 'states': {'a': [{'type': "
     "'animation', 'clip': 'Idle'}], 'b': [{'type': 'animation', 'clip': 'Run'}]}}]",
     {NULL}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'state_machine', 'name': 'body', "
     "'states': {'idle': [{'type': 'animation', 'clip': 'Idle'}], 'run': [{'type': 'animation', 'clip': "
     "'Run'}]}, 'transitions': [{'from': 'idle', 'to': 'run', 'when': {'controller': 'speed', 'above': "
     "1}}]}, {'type': 'bone_rotator', 'bones': ['head'], 'axis': [0, 1, 0], 'angle': 30, 'weight': "
     "[{'state': 'body/idle'}, {'state': 'body/run'}]}]",
     {NULL}},
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'animation', 'clip': 'Walk', 'detail': 1}]",
     {NULL}},
    {"'masks': {'arm': []}, 'runtime_masks': ['arm'], 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'animation', 'clip': 'Walk', 'bones': 'arm'}]",
     {NULL}},
    {"'masks': {'all': ['root/']}, 'runtime_masks': ['all'], 'rules': [{'type': 'animation', 'clip': "
     "'Idle'}, {'type': 'animation', 'clip': 'Walk', 'bones': 'all'}]",
     {NULL}},
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'morph', 'morphs': ['blink'], 'values': "
     "{'blink': 1}, 'weight': {'bone': 'head', 'component': 'rotation_x', 'range': [40, 60]}}]",
     {NULL}},
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'animation', 'clip': 'Run', 'bones': "
     "['arm.L/']}, {'type': 'mirror', 'bones': ['arm.R/']}, {'type': 'animation', 'clip': 'Walk', 'bones':"
     " ['arm.L/']}]",
     {NULL}},
    {"'controllers': {'turn': {}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'animator', "
     "'file': 'look.json', 'connect': {'yaw': 'turn', 'pitch': 'turn'}}]",
     {NULL}},
    /* A macro may be run for a part of what it can do. */
    {"'rules': [{'type': 'animator', 'file': 'look.json', 'connect': {'pitch': -10}}]",
     {NULL}},
    {"'controllers': {'turn': {}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'animator', "
     "'file': 'look.json', 'connect': {'yaw': 'turn', 'pitch': null}}]",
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
