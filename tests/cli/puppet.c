/* A model small enough to work out by hand.
 *
 * "root" is at the origin, "arm" 1 above it and "hand" 1 along the arm's X. "flag" is a red triangle on the
 * root, which faces +Z and has a morph. Node 4 has no name, mirrors X, and is the triangle again, but outside
 * the scene. Each clip moves the root evenly: by 4 along X in 2 s, by 3 along Z in 1 s, by 1 along Y in 2 s.
 */
#include "cli/command.h"

static const float numbers[] = {
    0, 0, 0, 1, 0, 0, 0, 2, 0, /* the triangle */
    0, 0, 0, 1, 0, 0, 0, 0, 0, /* its morph */
    0, 2, 0, 1,                /* times */
    0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 1, 0,
};

static const char *accessor(int first, int count, const char *type) {
    return text("{'bufferView': 0, 'componentType': 5126, 'byteOffset': %d, 'count': %d, 'type': '%s'}",
                4 * first, count, type);
}

static const char *clip(const char *name, int times, int values) {
    return text("{'name': %s, 'samplers': [{'input': %d, 'output': %d}],"
                " 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}",
                name, times, values);
}

void write_puppet_with_clips(const char *name, const char *first, const char *second, const char *third) {
    write_bytes("puppet.bin", numbers, sizeof numbers);
    write_text(
        name,
        json(text(
            "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}],"
            " 'nodes': [{'name': 'root', 'children': [1, 3]},"
            "  {'name': 'arm', 'translation': [0, 1, 0], 'children': [2]},"
            "  {'name': 'hand', 'translation': [1, 0, 0]}, {'name': 'flag', 'mesh': 0, 'weights': [0.25]},"
            "  {'scale': [-1, 1, 1], 'mesh': 0}],"
            " 'meshes': [{'extras': {'targetNames': ['wave']},"
            "  'primitives': [{'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 1}], 'material': "
            "0}]}],"
            " 'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]}}],"
            " 'buffers': [{'uri': 'puppet.bin', 'byteLength': %zu}],"
            " 'bufferViews': [{'buffer': 0, 'byteLength': %zu}],"
            " 'accessors': [%s, %s, %s, %s, %s, %s, %s], 'animations': [%s, %s, %s]}",
            sizeof numbers, sizeof numbers, accessor(0, 3, "VEC3"), accessor(9, 3, "VEC3"),
            accessor(18, 2, "SCALAR"), accessor(20, 2, "SCALAR"), accessor(22, 2, "VEC3"),
            accessor(28, 2, "VEC3"), accessor(34, 2, "VEC3"), clip(first, 2, 4), clip(second, 3, 5),
            clip(third, 2, 6))));
}

void write_puppet(void) {
    write_puppet_with_clips("puppet.gltf", "'Slide'", "'Push'", "''");
    write_text("puppet.json",
               json("{'model': 'puppet.gltf', 'precision': 0,"
                    " 'sockets': {'eye': {'bone': 'hand', 'position': [0, 0, 0.5]}},"
                    " 'controllers': {'place': {'range': [0, 4]}, 'turn': {'range': [0, 90], 'smooth': 0.5},"
                    "  'a=b': {}, 'ice': {'frozen': true}, 'hold': {}, 'reach': {},"
                    "  'goal': {'vector': [1, 1, 0]}, 'grip': {'rotation': [0, 0, 0, 1]}},"
                    " 'rules': [{'type': 'animation', 'clip': 'Slide', 'time': 'place', 'weight': "
                    "{'controller': 'ice', 'below': 0.5}},"
                    "  {'type': 'bone_rotator', 'bones': ['arm'], 'axis': [0, 1, 0], 'angle': [0, 90], "
                    "'amount': 'turn'},"
                    "  {'type': 'morph', 'values': {'wave': 'a=b'}},"
                    "  {'type': 'ik', 'root': 'root', 'tip': 'hand', 'goal': 'goal', 'goal_rotation': "
                    "'grip', 'weight': 'reach'},"
                    "  {'type': 'snapshot', 'id': 3, 'weight': 'hold'},"
                    "  {'type': 'snapshot', 'id': 'rest', 'weight': 'hold'}]}"));
}
