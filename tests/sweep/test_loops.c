/* Loops that do not close, and poses that feed on themselves. */
#include "sweep/findings.h"

/* clang-format off */
static const plant faults[] = {
    {"'clips': {'Half': {'from': 'Walk', 'range': [0, 0.5]}}, 'rules': [{'type': 'animation', 'clip': "
     "'Half'}]",
     {"rules[0].clip: the loop does not close: 'Half'", "jumps by"}},
    {"'clips': {'Half': {'from': 'Walk', 'range': [0, 0.5]}}, 'controllers': {'speed': {'range': [0, 4]}},"
     " 'rules': [{'type': 'animation', 'clip': 'Half'}, {'type': 'animation', 'clip': 'Half', 'speed': 2, "
     "'weight': 'speed'}]",
     {"rules[0].clip"}},
    {"'clips': {'Most': {'from': 'Walk', 'range': [0, 0.95]}}, 'rules': [{'type': 'animation', 'clip': "
     "'Most'}]",
     {"'Most'"}},
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'difference', 'clip': 'Glance_Level'}]",
     {"'Glance_Level'"}},
    {"'clips': {'Half': {'from': 'Walk', 'range': [0, 0.5]}}, 'controllers': {'speed': {'range': [0, 4]}},"
     " 'rules': [{'type': 'blend_space', 'x': 'speed', 'points': [{'at': 0, 'clip': 'Idle'}, {'at': 4, "
     "'clip': 'Half'}]}]",
     {"points[1]", "'Half'"}},
    {"'clips': {'Half': {'from': 'Walk', 'range': [0, 0.5]}}, 'controllers': {'speed': {'range': [0, 4]}, "
     "'phase': {'wrap': true}}, 'rules': [{'type': 'blend_space', 'x': 'speed', 'time': 'phase', 'points':"
     " [{'at': 0, 'clip': 'Idle'}, {'at': 4, 'clip': 'Half'}]}]",
     {"points[1]", "'Half'"}},
    {"'clips': {'Half': {'from': 'Walk', 'range': [0, 0.5]}}, 'controllers': {'phase': {'wrap': true}}, "
     "'rules': [{'type': 'animation', 'clip': 'Half', 'time': 'phase'}]",
     {"'Half'", "controller 'phase'"}},
    {"'clips': {'Half': {'from': 'Walk', 'range': [0, 0.5]}}, 'controllers': {'speed': {'range': [0, 4]}},"
     " 'rules': [{'type': 'animation', 'clip': 'Half', 'time': {'controller': 'speed', 'repeat': 2}}]",
     {"'Half'", "'speed' passes 2"}},
    {"'controllers': {'phase': {'wrap': true}}, 'rules': [{'type': 'animation', 'clip': 'Walk', 'time': "
     "{'controller': 'phase', 'curve': [[0, 0], [1, 0.6]]}}]",
     {"the loop does not close", "'phase' wraps from 1 to 0", "from 0.6 to 0"}},
    {"'controllers': {'heading': {'range': [-180, 180], 'wrap': true}}, 'rules': [{'type': 'animation', "
     "'clip': 'Idle'}, {'type': 'bone_rotator', 'bones': ['head'], 'axis': [0, 1, 0], 'angle': [-90, 90], "
     "'amount': 'heading'}]",
     {"wraps from 180 to -180"}},
    {"'controllers': {'phase': {'wrap': true}, 'speed': {}}, 'rules': [{'type': 'blend_space', 'x': "
     "'phase', 'speed': 'speed', 'points': [{'at': 0, 'clip': 'Idle'}, {'at': 1, 'clip': 'Run'}]}]",
     {"rules[0].x", "wraps"}},
    /* Growth. */
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'snapshot', 'mode': 'overlay', 'weight': "
     "2}]",
     {"rules[1]: the pose grows without bound"}},
    {"'controllers': {'echo': {}}, 'rules': [{'type': 'animation', 'clip': 'Crouch_Idle'}, {'type': "
     "'snapshot', 'mode': 'overlay', 'weight': ['echo', 1.05]}]",
     {"grows without bound", "'echo' at 1"}},
    {"'rules': [{'type': 'snapshot'}, {'type': 'bone_transform', 'bones': ['hips'], 'position': [0, 0.01, "
     "0]}]",
     {"rules[0]: the pose grows"}},
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'bone_transform', 'bones': ['hips/'], "
     "'scale': [1e30, 1e30, 1e30]}]",
     {"rules[1]", "not finite"}},
};

static const plant sound[] = {
    {"'clips': {'Half': {'from': 'Walk', 'range': [0, 0.5]}}, 'rules': [{'type': 'animation', 'clip': "
     "'Half', 'loop': false}]",
     {NULL}},
    {"'clips': {'Half': {'from': 'Walk', 'range': [0, 0.5]}}, 'rules': [{'type': 'animation', 'clip': "
     "'Half', 'speed': 0}]",
     {NULL}},
    {"'clips': {'Half': {'from': 'Walk', 'range': [0, 0.5]}}, 'controllers': {'speed': {'range': [0, 4]}},"
     " 'rules': [{'type': 'animation', 'clip': 'Half', 'time': 'speed'}]",
     {NULL}},
    {"'controllers': {'phase': {'wrap': true}}, 'rules': [{'type': 'animation', 'clip': 'Walk', 'time': "
     "'phase'}]",
     {NULL}},
    {"'controllers': {'phase': {'wrap': true}}, 'rules': [{'type': 'animation', 'clip': 'Walk', 'time': "
     "{'controller': 'phase', 'curve': [[0, 0.25], [1, 2.25]], 'wrap_output': true}}]",
     {NULL}},
    {"'controllers': {'heading': {'range': [-180, 180], 'wrap': true}}, 'rules': [{'type': 'animation', "
     "'clip': 'Idle'}, {'type': 'bone_rotator', 'bones': ['head'], 'axis': [0, 1, 0], 'angle': [-180, "
     "180], 'amount': 'heading'}]",
     {NULL}},
    {"'root_motion': 'root', 'rules': [{'type': 'animation', 'clip': 'Roll'}]",
     {NULL}},
    /* Only the neck and the head of this clip move, and they do not show. */
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'animation', 'clip': 'Glance_Level', "
     "'bones': ['thigh.L/']}]",
     {NULL}},
    {"'rules': [{'type': 'animation', 'clip': 'Glance_Level'}, {'type': 'animation', 'clip': 'Idle', "
     "'bones': ['neck/']}]",
     {NULL}},
    {"'clips': {'Half': {'from': 'Walk', 'range': [0, 0.5]}}, 'rules': [{'type': 'state_machine', 'name': "
     "'body', 'states': {'a': [{'type': 'animation', 'clip': 'Half'}], 'b': [{'type': 'animation', 'clip':"
     " 'Idle'}]}, 'transitions': [{'from': 'a', 'to': 'b', 'window': [0.2, 0.3]}]}]",
     {NULL}},
    {"'rules': [{'type': 'animation', 'clip': 'Idle'}, {'type': 'snapshot', 'weight': 0.9}]",
     {NULL}},
    {"'rules': [{'type': 'animation', 'clip': 'Crouch_Idle'}, {'type': 'snapshot', 'mode': 'overlay', "
     "'weight': 0.9}]",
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
