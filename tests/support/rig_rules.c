#include "support/rig_rules.h"

#include <string.h>

#include "support/harness.h"

/* The last ones are those that a crowd runs across its instances. */
const char *const rig_rules[] = {
    "{'type': 'animation', 'name': 'base', 'clip': 'gentle', 'weight': 'often', 'mode': 'blend'}",
    "{'type': 'animation', 'clip': 'swift', 'time': 'phase', 'weight': 'a', 'space': 'local'}",
    "{'type': 'animation', 'clip': 'stretchy', 'speed': 'pace', 'loop': false, 'weight': ['b', 'hump']}",
    "{'type': 'animation', 'clip': 'stepped', 'time': 'saw', 'weight': ['c', 0.5], 'missing': 'rest'}",
    "{'type': 'animation', 'clip': 'sparse', 'weight': 'stairs', 'missing': 'keep', 'bones': 'upper'}",
    "{'type': 'animation', 'clip': 'cubic', 'weight': 'd', 'mode': 'overlay', 'channels': ['rotation']}",
    "{'type': 'animation', 'clip': 'face', 'time': 'clock', 'weight': 'e', 'morphs': ['smile', 'blink']}",
    "{'type': 'animation', 'clip': 'swift', 'weight': 'f', 'space': 'model', 'bones': 'upper', 'detail': 1}",
    "{'type': 'animation', 'clip': 'cubic', 'weight': ['a', 'f'], 'space': 'model', 'mode': 'overlay',"
    " 'bones': ['arm.L/']}",
    "{'type': 'animation', 'clip': 'swift', 'enabled': false}",
    "{'type': 'animation', 'clip': 'gentle', 'weight': 'b', 'bones': 'limbs'}",
    "{'type': 'blend', 'weight': 'g', 'rules': [{'type': 'animation', 'clip': 'gentle', 'weight': 'a'},"
    " {'type': 'animation', 'clip': 'cubic', 'weight': 'wide'},"
    " {'type': 'animation', 'clip': 'stretchy', 'weight': 'c', 'detail': 2}]}",
    "{'type': 'blend', 'weight': 'h', 'threshold': 0.6, 'rules': ["
    " {'type': 'animation', 'clip': 'swift', 'weight': 'd', 'bones': 'upper'},"
    " {'type': 'difference', 'clip': 'cubic', 'weight': 'e', 'bones': ['hips/']},"
    " {'type': 'morph', 'values': {'frown': 'b'}}]}",
    "{'type': 'difference', 'clip': 'gentle', 'weight': 'wide', 'speed': -0.7, 'space': 'local'}",
    "{'type': 'difference', 'clip': 'stretchy', 'time': 'phase', 'reference': 'cubic',"
    " 'reference_time': 'b', 'weight': 'c', 'missing': 'rest'}",
    "{'type': 'difference', 'clip': 'sparse', 'loop': false, 'missing': 'keep', 'mode': 'overlay',"
    " 'weight': ['d', 0.2]}",
    "{'type': 'difference', 'clip': 'swift', 'reference_time': 0.5, 'space': 'model', 'bones': 'upper',"
    " 'weight': 'smoothed'}",
    "{'type': 'select', 'clips': ['gentle', 'swift', 'cubic'], 'choice': 'b', 'time': 'phase', 'weight': "
    "['c', 'd']}",
    "{'type': 'select', 'clips': ['sparse', 'face'], 'choice': 'a', 'speed': 'pace', 'loop': false,"
    " 'missing': 'keep', 'weight': 'e'}",
    "{'type': 'select', 'clips': ['stepped'], 'missing': 'rest', 'bones': 'upper', 'weight': ['f', 'g']}",
    "{'type': 'group', 'start': 'pose', 'space': 'local', 'weight': 'h', 'rules': [{'type': 'difference', "
    "'clip': 'swift'},"
    " {'type': 'track_to', 'bones': ['head'], 'goal': 'behind', 'weight': 'a', 'detail': 1}]}",
    "{'type': 'group', 'start': 'rest', 'crossfade': 'c', 'weight': ['b', 'e'], 'rules': ["
    " {'type': 'animation', 'clip': 'gentle'}, {'type': 'animation', 'clip': 'swift', 'enabled': false},"
    " {'type': 'animation', 'clip': 'stretchy', 'weight': 'd'}]}",
    "{'type': 'group', 'start': 'masked', 'bones': 'upper', 'weight': 'g', 'rules': ["
    " {'type': 'track_to', 'bones': ['neck'], 'goal': 'ahead'}]}",
    "{'type': 'animator', 'file': 'inner.json', 'connect': {'amount': 'pace', 'goal': 'ahead'},"
    " 'clips': {'move': 'swift'}, 'start': 'pose', 'weight': ['d', 'h']}",
    "{'type': 'animator', 'file': 'inner.json', 'connect': {'amount': 2, 'a': null}, 'clips': {'move': "
    "'cubic'},"
    " 'start': 'rest', 'mode': 'overlay', 'weight': ['e', 0.3]}",
    "{'type': 'animator', 'file': 'inner.json', 'clips': {'move': 'gentle'}, 'space': 'local', 'start': "
    "'masked',"
    " 'bones': ['neck/'], 'weight': 'f'}",
    "{'type': 'blend_space', 'x': 'pace', 'y': 'b', 'sync': ['left', 'right'], 'speed': 'wide', 'weight': "
    "'a',"
    " 'points': [{'at': [-1, 0], 'clip': 'gentle'}, {'at': [1, 0.2], 'clip': 'swift'},"
    " {'at': [0, 1], 'clip': 'stepped', 'sync': false}, {'at': [2, 1], 'rules': [{'type': 'blend_space',"
    " 'x': 'c', 'points': [{'at': 0, 'clip': 'cubic'}, {'at': 1, 'clip': 'stretchy'}]}]}]}",
    "{'type': 'blend_space', 'x': 'd', 'space': 'local', 'time': 'saw', 'bones': 'upper', 'weight': 'e', "
    "'points': ["
    " {'at': 0, 'clip': 'swift'}, {'at': 1, 'rules': [{'type': 'difference', 'clip': 'gentle'}]}]}",
    "{'type': 'blend_space', 'x': 'f', 'distance': 'clock', 'loop': false, 'weight': ['g', 'h'], 'points': ["
    " {'at': 0.2, 'clip': 'gentle', 'stride': 1.5}, {'at': 0.9, 'clip': 'cubic', 'stride': 0.8}]}",
    "{'type': 'state_machine', 'initial': 'move', 'space': 'local', 'weight': 'b', 'states': {'none': [],"
    " 'move': [{'type': 'animation', 'clip': 'swift', 'speed': 3}], 'hold': [{'type': 'state_machine',"
    " 'states': {'x': [{'type': 'animation', 'clip': 'gentle', 'bones': 'upper'}],"
    " 'y': [{'type': 'animation', 'clip': 'cubic', 'time': 'clock'}]},"
    " 'transitions': [{'to': 'y', 'when': ['a', 'd'], 'curve': 'ease_in'}, {'to': 'x', 'at_end': true}]}]},"
    " 'transitions': [{'to': 'hold', 'when': ['c', 'e'], 'fade': 'inertial', 'duration': 0.3},"
    " {'from': 'hold', 'to': 'none', 'window': [0.2, 9], 'fade': 'frozen', 'curve': [[0, 0], [0.3, 0.8], [1, "
    "1]]},"
    " {'from': '*e', 'to': 'move', 'reenter': true, 'when': ['pulse', 'f']}]}",
    "{'type': 'slot', 'bones': 'upper', 'space': 'local', 'fade_in': 0.15, 'fade_out': 0.1, 'weight': 'c'}",
    "{'type': 'slot', 'clips': ['swift', 'face'], 'additive': true, 'weight': 'd'}",
    "{'type': 'group', 'space': 'model', 'bones': 'upper', 'weight': 'a', 'rules': [{'type': 'animation', "
    "'clip': 'swift'}]}",
    "{'type': 'animator', 'space': 'model', 'file': 'inner.json', 'clips': {'move': 'cubic'}, 'bones': "
    "['arm.R/'], 'start': 'masked', 'weight': 'b'}",
    "{'type': 'blend_space', 'space': 'model', 'x': 'a', 'bones': ['neck/'], 'weight': 'c', 'points': "
    "[{'at': 0, 'clip': 'swift'}, {'at': 1, 'clip': 'cubic'}]}",
    "{'type': 'state_machine', 'space': 'model', 'bones': 'limbs', 'weight': 'd', 'states': {'off': [], "
    "'on': [{'type': 'animation', 'clip': 'gentle'}]}}",
    "{'type': 'slot', 'space': 'model', 'bones': ['chest/'], 'weight': 'e'}",
    "{'type': 'snapshot', 'id': 'kept', 'weight': ['g', 'h']}",
    "{'type': 'snapshot', 'weight': ['a', 0.6], 'bones': ['tail0/', 'arm.R/']}",
    "{'type': 'morph', 'values': {'smile': 'wide', 'frown': 0.3}, 'weight': 'f'}",
    "{'type': 'morph', 'values': {'blink': 'pulse'}, 'mode': 'overlay'}",
    "{'type': 'animation', 'clip': 'swift', 'time': 'bent', 'weight': ['a', 'eased'], 'invert_weight': true,"
    " 'bones': ['tail0/']}",
    "{'type': 'blend', 'weight': ['b', {'morph': 'smile'}], 'invert_weight': true, 'bones': ['arm.L/'], "
    "'rules': ["
    " {'type': 'animation', 'clip': 'cubic', 'weight': ['bent', 'c']},"
    " {'type': 'animation', 'clip': 'swift', 'time': {'bone': 'hips', 'component': 'position_y', 'range': "
    "[-1, 1]},"
    " 'weight': {'bone': 'spine', 'component': 'scale_z'}, 'detail': 1}]}",
    "{'type': 'bone_rotator', 'bones': ['spine', 'neck', 'head'], 'axis': [0, 1, 0], 'angle': [-90, 90],"
    " 'amount': 'smoothed', 'space': 'model'}",
    "{'type': 'bone_rotator', 'bones': {'f00.L/': 0.7}, 'axis': [1, 2, 3], 'angle': 40, 'space': 'local',"
    " 'spread': false, 'weight': 'b', 'detail': 2}",
    "{'type': 'bone_transform', 'bones': ['spine', 'head'], 'relative_to': 'model', 'channels': ['rotation'],"
    " 'angles': {'from': [-10, 20, 0], 'to': [15, -30, 5], 'amount': 'b'}, 'weight': 'c'}",
    "{'type': 'bone_transform', 'bones': {'arm.R/': 0.5}, 'relative_to': 'grip', 'rotation': 'turn',"
    " 'position': 'ahead', 'scale': {'to': [1.2, 0.9, 1]}, 'amount': ['a', 0.3], 'weight': 'd'}",
    "{'type': 'bone_transform', 'bones': ['tail2'], 'source': 'tail4', 'invert': true, 'axis': [1, 0, 1],"
    " 'angle': [-20, 30], 'amount': 'e', 'weight': 'f', 'mode': 'overlay', 'detail': 1}",
    "{'type': 'set_state', 'bones': ['hand.L/'], 'morphs': ['frown'], 'position': [0, 0.01, 0],"
    " 'angles': [10, 0, 40], 'scale': {'from': [1, 1, 0.8], 'to': [1.1, 1, 1]}, 'amount': 'g',"
    " 'morph_weight': {'from': 0.2, 'to': 0.9, 'amount': 'a'}, 'weight': 'h'}",
    "{'type': 'set_state', 'bones': ['toe.L'], 'rotation': 'turn', 'weight': 'a'}",
    "{'type': 'set_state', 'bones': ['eye.R'], 'axis': [0, 1, 0], 'angle': 20, 'mode': 'overlay', 'weight': "
    "'b'}",
    "{'type': 'copy', 'bones': ['tail1/'], 'morphs': ['blink'], 'source': 'head', 'source_morph': 'smile',"
    " 'space': 'local', 'position_gain': 'a', 'rotation_gain': ['wide', -1], 'scale_gain': 0.5,"
    " 'morph_gain': 'b', 'axes': ['x', 'z'], 'weight': 'c'}",
    "{'type': 'copy', 'bones': ['toe.R'], 'source': 'foot.L', 'space': 'model', 'weight': 'd'}",
    "{'type': 'copy', 'bones': ['f10.R'], 'source': 'neck', 'space': 'model_as_offset', 'position_gain': "
    "0.01,"
    " 'axes': ['y'], 'weight': 'e'}",
    "{'type': 'limit', 'min_rotation': {'x': -100, 'y': -25}, 'max_rotation': {'x': 20, 'z': 15},"
    " 'min_scale': {'y': 0.9}, 'max_scale': {'x': 1.1}, 'min_morph': 0.1, 'max_morph': 0.8, 'weight': 'f'}",
    "{'type': 'limit', 'bones': ['foot.L', 'foot.R'], 'relative_to': 'hips', 'min_position': {'y': -0.7},"
    " 'max_position': {'z': 0.1}, 'max_rotation': {'y': 10}, 'weight': 'g'}",
    "{'type': 'mirror', 'weight': 'h', 'morph_pairs': {'smile': 'frown'}}",
    "{'type': 'mirror', 'bones': 'upper', 'relative_to': 'spine', 'axis': [1, 0, 0], 'flip': [1, 0, 0],"
    " 'patterns': [{'left': '*.L', 'right': '*.R'}], 'pairs': {'tail1': 'tail2'}, 'weight': ['a', 'b']}",
    "{'type': 'ik', 'root': 'tail0', 'tip': 'tail4', 'goal': 'behind', 'pole': [0, 3, 0], 'weight': 'c'}",
    "{'type': 'ik', 'root': 'hand.R', 'tip': 'f00.R', 'goal': 'ahead', 'weight': 'd', 'detail': 3}",
    "{'type': 'ik', 'root': 'chest', 'tip': 'hand.L', 'goal': 'ahead', 'goal_rotation': 'turn', 'weight': "
    "'e',"
    " 'limits': {'chest': {'x': [-20, 20], 'y': [-30, 30], 'z': [0, 0]}, 'hand.L': {'z': [-60, 60]},"
    " 'forearm.L': {'x': [0, 0], 'y': [-150, 0], 'z': [0, 0]}}}",
    "{'type': 'ik', 'root': 'tail2', 'tip': 'tail2', 'goal': 'behind', 'goal_rotation': 'turn',"
    " 'rotation_offset': [0, 40, 10], 'offset': 'ground', 'weight': ['a', 'b']}",
    "{'type': 'ik', 'root': 'thigh.L', 'tip': 'foot.L', 'goal': 'ahead', 'tip_rotation': 'keep', 'weight': "
    "'c',"
    " 'reach': {'radius': 0.7, 'amount': 'd', 'center': 'ground', 'relative_to': 'hips'}}",
    "{'type': 'ik', 'root': 'arm.R', 'tip': 'forearm.R', 'goal': 'ahead', 'offset': [-0.25, 0, 0],"
    " 'tip_rotation': 'solve', 'reach': 0.45, 'weight': ['e', 'f']}",
    "{'type': 'ik', 'root': 'tail0', 'tip': 'tail4', 'goal': 'behind', 'tip_rotation': 'follow', 'weight': "
    "'g',"
    " 'limits': {'tail0': {'resistance': [0.8, 0.5, 0]}, 'tail1': {'locked': ['y', 'z']},"
    " 'tail2': {'locked': 'z', 'center': [20, 0, 0], 'x': [-40, 40], 'resistance': [0.3, 0, 0]}}}",
    "{'type': 'feet', 'hips': 'hips', 'weight': 'c', 'pitch': 'd', 'standing': 'gentle', 'legs': ["
    " {'root': 'thigh.L', 'tip': 'foot.L', 'ground': ['pace', 0.1], 'normal': 'behind', 'toe': 'toe.L'},"
    " {'root': 'thigh.R', 'tip': 'toe.R', 'sole': [-0.1, 0.1]}]}",
    "{'type': 'feet', 'hips': 'hips', 'weight': 'often', 'lock': true, 'contact': 0.2, 'detail': 1, 'legs': ["
    " {'root': 'thigh.L', 'tip': 'foot.L', 'ground': ['e', 0.2]}, {'root': 'thigh.R', 'tip': 'foot.R'}]}",
    "{'type': 'spring', 'bones': ['tail1/', 'neck'], 'weight': 'often', 'stiffness': ['a', 900], 'damping': "
    "90,"
    " 'drag': 'b', 'gravity': 'ground'}",
    "{'type': 'track_to', 'bones': ['arm.L', 'forearm.L'], 'relative_to': 'ring', 'weight': ['b', 'h']}",
    "{'type': 'track_to', 'bones': {'neck': 0.4, 'head': 1}, 'goal': 'ahead', 'weight': 'a'}",
    "{'type': 'track_to', 'bones': ['eye.L', 'eye.R'], 'goal': 'ahead', 'relative_to': 'world', 'weight': "
    "'b',"
    " 'axis': [0, 0.2, 1], 'up': 'behind', 'up_axis': [1, 0, 0], 'up_relative_to': 'chest', 'detail': 1}",
    "{'type': 'track_to', 'bones': ['tail1'], 'relative_to': 'grip', 'locked_axis': [0, 1, 0],"
    " 'weight': ['h', 'wide'], 'mode': 'overlay'}",
    "{'type': 'ik', 'root': 'thigh.L', 'tip': 'foot.L', 'goal': 'ground', 'weight': 'f'}",
    "{'type': 'ik', 'root': 'thigh.R', 'tip': 'foot.R', 'goal': 'ground', 'pole': 'ahead', 'weight': 'g',"
    " 'goal_rotation': 'turn', 'offset': [0, -0.05, 0.1], 'relative_to': 'world'}",
    "{'type': 'ik', 'root': 'arm.R', 'tip': 'hand.R', 'relative_to': 'grip', 'goal_rotation': [10, 20, 30],"
    " 'weight': 'h', 'bones': {'arm.R/': 0.8, 'hand.R': 1}, 'detail': 2}",
    NULL};

static const char inner[] =
    "{'controllers': {'amount': {'range': [-1, 7], 'feed': 'time', 'wrap': true}, 'a': {'value': 0.4},"
    " 'goal': {'range': [0, 2], 'vector': [1, 1, 1]}},"
    "'rules': [{'type': 'animation', 'clip': 'move', 'weight': 'amount'},"
    " {'type': 'track_to', 'bones': ['head'], 'goal': 'goal', 'weight': 'a'},"
    " {'type': 'morph', 'values': {'blink': {'bone': 'head', 'component': 'rotation_y', 'range': [-90, "
    "90]}}}]}";

const char *rig_members(const char *rules) {
    write_text("inner.json", json(inner));
    return text(
        "'masks': {'upper': {'spine': 0.3, 'chest/': 1, 'hand.L/': 0.5}, 'limbs': {'arm.L/': 1, 'thigh.R/': "
        "0.6}},"
        "'runtime_masks': ['limbs'],"
        "'clips': {'gentle': {'events': [{'name': 'left', 'time': 0.1}, {'name': 'right', 'time': 0.3}]},"
        " 'swift': {'events': [{'name': 'right', 'time': 0}, {'name': 'left', 'time': 0.2}]}},"
        "'fine_bones': {'eye.L': 1, 'eye.R': 1, 'hand.L/': 1, 'f00.L/': 2, 'f10.L/': 2, 'hand.R/': 3,"
        " 'toe.L': 1, 'toe.R': 2, 'tail3/': 2},"
        "'sockets': {'grip': {'bone': 'forearm.L', 'position': [0.1, 0, 0.05], 'rotation': [0, 30, 10]},"
        " 'camera': {'bone': 'head'}, 'ring': {'bone': 'f12.L', 'position': [0.01, 0.02, 0]}},"
        "'controllers': {'a': {}, 'b': {}, 'c': {}, 'd': {}, 'e': {}, 'f': {}, 'g': {}, 'h': {},"
        " 'phase': {'range': [-1, 2], 'wrap': true}, 'pace': {'range': [-2, 2]}, 'smoothed': {'smooth': 0.1},"
        " 'clock': {'wrap': true, 'feed': 'time'}, 'pulse': {'trigger': true},"
        " 'ahead': {'vector': [0.2, 1.4, 0.4]}, 'behind': {'vector': [0, 1, -0.3]},"
        " 'ground': {'vector': [0, 0.3, 0]}, 'turn': {'rotation': [0, 0, 0, 1]}},"
        "'links': {'often': {'controller': 'phase', 'above': -0.5},"
        " 'hump': {'controller': 'pace', 'curve': [[-2, 0], [0.3, 1], [2, 0.2]]},"
        " 'wide': {'controller': 'pace', 'curve': [[-1, 0], [2, 2.5]]},"
        " 'stairs': {'controller': 'pace', 'curve': [[-2, 0], [0, 0.5], [1, 1]], 'interpolation': 'step'},"
        " 'eased': {'controller': 'pace', 'range': [-1.5, 2], 'interpolation': 'bezier',"
        " 'curve': [[-2, 0], {'at': [0, 1], 'in': [-1.5, 0.2], 'out': [0, -0.5]}, [2, 0.1]]},"
        " 'bent': {'bone': 'f21.R', 'component': 'rotation_x', 'range': [-60, 60]},"
        " 'saw': {'controller': 'phase', 'repeat': 3, 'wrap_output': true}},"
        "'rules': [%s]",
        rules);
}

const char *rig_every_rule(bool with_snapshots) {
    const char *list = rig_rules[0];
    for (const char *const *rule = rig_rules + 1; *rule; rule++) {
        if (with_snapshots || !strstr(*rule, "'snapshot'")) {
            list = text("%s,\n%s", list, *rule);
        }
    }
    return list;
}
