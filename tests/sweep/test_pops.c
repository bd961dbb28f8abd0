/* Poses that jump as a controller moves. */
#include "sweep/findings.h"

/* clang-format off */
static const plant faults[] = {
    {"'links': {'on': {'controller': 'speed', 'above': 1.5}}, 'controllers': {'speed': {'range': [0, 4]}},"
     " 'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'animation', 'clip': 'Walk', 'weight': "
     "'on'}]",
     {"rules[1].weight: the pose pops as 'speed' passes 1.5:", "link 'on', in the weight of animation 'Walk', goes from 0 to 1", "jumps by"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'animation', 'clip': 'Run', 'weight': {'controller': 'speed', 'curve': [[0, 0], [2.7, "
     "0.3]], 'interpolation': 'step'}}]",
     {"passes 2.7:", "from 0 to 0.3"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'animation', 'clip': 'Run', 'weight': {'controller': 'speed', 'curve': [[0, 0], [1, 0.2], "
     "[1, 0.8], [4, 1]]}}]",
     {"passes 1:", "from 0.2 to 0.8"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'animation', 'clip': 'Run', 'weight': {'controller': 'speed', 'above': 1.234, 'below': "
     "1.235}}]",
     {"passes 1.234:"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'animation', 'clip': 'Run', 'weight': {'controller': 'speed', 'above': 0}}]",
     {"passes 0:"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle', "
     "'weight': {'controller': 'speed', 'below': 2.0001}}, {'type': 'animation', 'clip': 'Run', 'weight': "
     "{'controller': 'speed', 'above': 2}}]",
     {"passes 2:"}},
    /* All but upright. */
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'animation', 'clip': 'Run', 'weight': {'controller': 'speed', 'curve': [[1, 0], [1.02, "
     "1]]}}]",
     {"goes from 1 to 1.02"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'animation', 'clip': 'Run', 'weight': {'controller': 'speed', 'range': [2, 2.001]}}]",
     {"goes from 2 to 2.001"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'animation', 'clip': 'Run', 'weight': {'controller': 'speed', 'interpolation': 'bezier', "
     "'curve': [{'at': [1, 0], 'out': [0, 1]}, [2, 1]]}}]",
     {"goes from 1 to 1.0"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'blend_space', 'x': 'speed', "
     "'points': [{'at': 0, 'clip': 'Idle'}, {'at': 2, 'clip': 'Walk'}, {'at': 2.01, 'clip': 'Run'}]}]",
     {"rules[0].x", "from 2 to 2.01", "from 'Walk' to 'Run'"}},
    /* In other keys than the weight. */
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Press', "
     "'time': {'controller': 'speed', 'curve': [[0, 0], [2, 0.1], [2, 0.5], [4, 0.6]]}}]",
     {"rules[0].time", "from 0.1 to 0.5"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'select', 'clips': ['Idle', 'Walk', "
     "'Run'], 'choice': 'speed'}]",
     {"rules[0].choice", "passes 1.3333:", "from 'Idle' to 'Walk'"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'bone_rotator', 'bones': ['head'], 'axis': [0, 1, 0], 'angle': [0, 20], 'amount': "
     "{'controller': 'speed', 'above': 3}}]",
     {"rules[1].amount", "'head' jumps by 20 degrees"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'morph', 'values': {'blink': {'controller': 'speed', 'above': 3}}}]",
     {"the morph 'blink' jumps by 1"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'blend_space', 'x': {'controller': "
     "'speed', 'above': 2}, 'points': [{'at': 0, 'clip': 'Idle'}, {'at': 1, 'clip': 'Run'}]}]",
     {"rules[0].x", "passes 2:"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'blend', 'threshold': 0, 'rules': [{'type': 'animation', 'clip': 'Run', 'weight': "
     "{'controller': 'speed', 'range': [1, 4]}}]}]",
     {"passes 1:", "blend changes all at once"}},
    /* Only where other things are right. */
    {"'controllers': {'speed': {'range': [0, 4]}, 'a': {}, 'b': {'value': 1}}, 'rules': [{'type': "
     "'animation', 'clip': 'Idle'}, {'type': 'animation', 'clip': 'Run', 'weight': ['a', {'controller': "
     "'speed', 'above': 1}]}, {'type': 'animation', 'clip': 'Walk', 'weight': 'b'}]",
     {"passes 1:", "'a' at 1, 'b' at 0"}},
    {"'controllers': {'speed': {'range': [0, 4]}, 'look': {'range': [-1, 1]}}, 'rules': [{'type': "
     "'animation', 'clip': 'Idle'}, {'type': 'bone_rotator', 'bones': ['head'], 'axis': [0, 1, 0], "
     "'angle': [-60, 60], 'amount': 'look', 'weight': {'controller': 'speed', 'above': 1}}]",
     {"passes 1:", "'look' at 0.75"}},
    {"'controllers': {'speed': {'range': [0, 4]}, 'go': {'trigger': true}}, 'rules': [{'type': "
     "'state_machine', 'name': 'body', 'states': {'idle': [{'type': 'animation', 'clip': 'Idle'}], 'move':"
     " [{'type': 'animation', 'clip': 'Walk'}, {'type': 'animation', 'clip': 'Run', 'weight': "
     "{'controller': 'speed', 'above': 2}}]}, 'transitions': [{'from': 'idle', 'to': 'move', 'when': "
     "'go'}]}]",
     {"states.move[1].weight", "state 'move'"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'slot', 'clips': ['Press'], 'weight': {'controller': 'speed', 'above': 2}}]",
     {"passes 2:"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'snapshot', 'id': 'before', 'weight': {'controller': 'speed', 'below': 2}}]",
     {"passes 2:"}},
    {"'controllers': {'nod': {}}, 'rules': [{'type': 'bone_rotator', 'bones': ['head'], 'axis': [0, 1, 0],"
     " 'angle': [0, 40], 'amount': 'nod'}, {'type': 'morph', 'values': {'blink': {'bone': 'head', "
     "'component': 'rotation_y', 'above': 10}}}]",
     {"'nod' passes 0.25:", "the link from head rotation_y"}},
    /* Seams. */
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'animation', 'clip': 'Run', 'weight': {'controller': 'speed', 'repeat': 3}}]",
     {"passes 1.3333:", "from 1 to 0"}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'animation', 'clip': 'Run', 'weight': {'controller': 'speed', 'curve': [[0, 0], [4, 1.6]], "
     "'wrap_output': true}}]",
     {"passes 2.5:"}},
    /* The shortest turn to a goal changes sides right behind the head. */
    {"'controllers': {'turn': {'value': 0.2}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': "
     "'bone_rotator', 'bones': ['hips'], 'axis': [0, 1, 0], 'angle': [-200, 0], 'amount': 'turn'}, "
     "{'type': 'track_to', 'bones': ['head'], 'goal': [0, 1.6, 50], 'weight': 0.5}]",
     {"track_to on head flips"}},
    /* Transitions. */
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'state_machine', 'name': 'body', "
     "'states': {'idle': [{'type': 'animation', 'clip': 'Idle'}], 'run': [{'type': 'animation', 'clip': "
     "'Run'}]}, 'transitions': [{'from': 'idle', 'to': 'run', 'when': {'controller': 'speed', 'above': 1},"
     " 'duration': 0}, {'from': 'run', 'to': 'idle', 'when': {'controller': 'speed', 'below': 1}}]}]",
     {"transitions[0]", "from state 'idle' to state 'run'"}},
    {"'rules': [{'type': 'state_machine', 'name': 'body', 'states': {'jump': [{'type': 'animation', "
     "'clip': 'Jump_Start', 'loop': false}], 'run': [{'type': 'animation', 'clip': 'Run'}]}, "
     "'transitions': [{'from': 'jump', 'to': 'run', 'at_end': true, 'duration': 0}]}]",
     {"from state 'jump' to state 'run'"}},
};

static const plant sound[] = {
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'animation', 'clip': 'Run', 'weight': {'controller': 'speed', 'curve': [[1, 0], [1.1, "
     "1]]}}]",
     {NULL}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'animation', 'clip': 'Run', 'weight': {'controller': 'speed', 'curve': [[1, 0], [1.3, 1]], "
     "'interpolation': 'bezier'}}]",
     {NULL}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, "
     "{'type': 'animation', 'clip': 'Run', 'weight': {'controller': 'speed', 'above': 2}}, {'type': "
     "'animation', 'clip': 'Walk', 'weight': {'controller': 'speed', 'curve': [[1, 0], [1.9, 1], [2.1, 1],"
     " [3, 0]]}}]",
     {NULL}},
    {"'controllers': {'hit': {'trigger': true}}, 'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type':"
     " 'animation', 'clip': 'Run', 'weight': {'controller': 'hit', 'above': 0.5}}]",
     {NULL}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Walk', "
     "'speed': {'controller': 'speed', 'above': 2}}]",
     {NULL}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'animation', 'clip': 'Run', 'time': "
     "{'controller': 'speed', 'repeat': 40}}]",
     {NULL}},
    {"'controllers': {'speed': {'range': [0, 4]}}, 'rules': [{'type': 'state_machine', 'name': 'body', "
     "'states': {'idle': [{'type': 'animation', 'clip': 'Idle'}], 'run': [{'type': 'animation', 'clip': "
     "'Run'}]}, 'transitions': [{'from': 'idle', 'to': 'run', 'when': {'controller': 'speed', 'above': "
     "1}}, {'from': 'run', 'to': 'idle', 'when': {'controller': 'speed', 'below': 1}}]}]",
     {NULL}},
    {"'controllers': {'blinking': {'range': [0, 60], 'wrap': true, 'feed': 'time'}}, 'rules': [{'type': "
     "'animation', 'clip': 'Idle'}, {'type': 'morph', 'values': {'blink': {'controller': 'blinking', "
     "'curve': [[3, 0], [3.1, 1], [3.2, 0]]}}}]",
     {NULL}},
    /* The second state goes on from where the first ends. */
    {"'clips': {'First': {'from': 'Run', 'range': [0, 0.3]}, 'Second': {'from': 'Run', 'range': [0.3, "
     "0.7]}}, 'rules': [{'type': 'state_machine', 'name': 'body', 'states': {'a': [{'type': 'animation', "
     "'clip': 'First', 'loop': false}], 'b': [{'type': 'animation', 'clip': 'Second', 'loop': false}]}, "
     "'transitions': [{'from': 'a', 'to': 'b', 'at_end': true, 'duration': 0}]}]",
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
