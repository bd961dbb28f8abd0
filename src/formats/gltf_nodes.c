/* Nodes, their hierarchy, and skins. */
#include <inttypes.h>

#include "base/limits.h"
#include "formats/gltf_accessors.h"

static sinew_mat3x4 from_columns(const float columns[16]) {
    sinew_mat3x4 matrix;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            matrix.m[row][column] = columns[4 * column + row];
        }
    }
    return matrix;
}

static bool is_sheared(const sinew_mat3x4 *matrix, const float scale[3]) {
    for (int a = 0; a < 3; a++) {
        int b = (a + 1) % 3;
        double dot = 0;
        for (int row = 0; row < 3; row++) {
            dot += (double)matrix->m[row][a] * matrix->m[row][b];
        }
        if (fabs(dot) > 0.01 * fabs((double)scale[a] * scale[b])) {
            return true;
        }
    }
    return false;
}

static sinew_transform read_matrix(sn_gltf_reader *reader, const cJSON *item) {
    float columns[16];
    sn_gltf_vector(reader, item, 16, columns);
    sinew_mat3x4 matrix = from_columns(columns);
    sinew_transform rest = sinew_decompose(&matrix);
    if (!isfinite(rest.scale[0]) || !isfinite(rest.scale[1]) || !isfinite(rest.scale[2])) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, item, "the matrix's scale is too large for a float");
    }
    if (is_sheared(&matrix, rest.scale)) {
        sn_report(reader->load, SINEW_WARNING, sn_json_place(&reader->json, item),
                  "the matrix has shear, which a node cannot keep");
    }
    return rest;
}

static sinew_transform read_rest(sn_gltf_reader *reader, const cJSON *node) {
    const cJSON *matrix = sn_gltf_member(reader, node, "matrix");
    if (matrix) {
        return read_matrix(reader, matrix);
    }
    sinew_transform rest = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    const cJSON *rotation = sn_gltf_member(reader, node, "rotation");
    sn_gltf_vector(reader, sn_gltf_member(reader, node, "translation"), 3, rest.position);
    sn_gltf_vector(reader, rotation, 4, rest.rotation);
    sn_gltf_vector(reader, sn_gltf_member(reader, node, "scale"), 3, rest.scale);
    double length = sn_gltf_rotation_length(rest.rotation);
    if (length == 0) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, rotation,
                     "this is not a rotation: a quaternion has length 1, as [0, 0, 0, 1] does");
    }
    for (int i = 0; i < 4; i++) {
        rest.rotation[i] = (float)(rest.rotation[i] / length);
    }
    return rest;
}

/* A list of the wrong length is cut, or filled with 0. */
static const float *read_rest_weights(sn_gltf_reader *reader, const cJSON *node, int32_t mesh) {
    const cJSON *list = sn_gltf_array(reader, node, "weights");
    if (!list || !list->child) {
        list = sn_gltf_array(reader, reader->meshes.items[mesh], "weights");
    }
    int32_t count = reader->geometries[mesh].morph_count;
    if (!list || count == 0) {
        return NULL;
    }
    float *weights = SN_NEW(reader->scratch, float, count);
    const cJSON *item = list->child;
    for (int32_t i = 0; i < count && item; i++, item = item->next) {
        weights[i] = sn_gltf_float(reader, item, 0);
    }
    return weights;
}

static void adopt_children(sn_gltf_reader *reader, int32_t parent) {
    const cJSON *children = sn_gltf_array(reader, reader->nodes.items[parent], "children");
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, children) {
        int32_t index = sn_gltf_index(reader, item, &reader->nodes);
        sn_scene_node *child = &reader->scene_nodes[index];
        if (child->parent != SINEW_NONE && child->parent != parent) {
            sn_gltf_fail(reader, SINEW_ERROR_VALUE, item,
                         "node %" PRId32 " has two parents: it is a child of node %" PRId32 " too", index,
                         child->parent);
        }
        child->parent = parent;
    }
}

/* Marks the nodes that the default scene lists. Without scenes, every node is shown. */
static void show_scene_roots(sn_gltf_reader *reader) {
    sn_gltf_list scenes = sn_gltf_list_of(reader, reader->json.root, "scenes", "scene");
    if (scenes.count == 0) {
        return;
    }
    for (int32_t i = 0; i < reader->nodes.count; i++) {
        reader->scene_nodes[i].hidden = true;
    }
    int32_t chosen = sn_gltf_index(reader, sn_gltf_member(reader, reader->json.root, "scene"), &scenes);
    const cJSON *roots = sn_gltf_array(reader, scenes.items[chosen == SINEW_NONE ? 0 : chosen], "nodes");
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, roots) {
        reader->scene_nodes[sn_gltf_index(reader, item, &reader->nodes)].hidden = false;
    }
}

static bool is_switched_off(sn_gltf_reader *reader, int32_t node) {
    const cJSON *visibility = sn_gltf_extension(reader, reader->nodes.items[node], "KHR_node_visibility");
    return cJSON_IsFalse(sn_gltf_member(reader, visibility, "visible"));
}

/* Climbs from each node to one that is settled, which finds any cycle. On the way back, nodes follow their
 * parents in being shown or switched off. */
static void settle_hierarchy(sn_gltf_reader *reader) {
    enum { UNSEEN, ON_PATH, SETTLED, SWITCHED_OFF };
    sn_scene_node *nodes = reader->scene_nodes;
    uint8_t *states = SN_NEW(reader->brief, uint8_t, reader->nodes.count);
    int32_t *path = SN_NEW(reader->brief, int32_t, reader->nodes.count);
    for (int32_t start = 0; start < reader->nodes.count; start++) {
        int32_t length = 0;
        for (int32_t at = start; at != SINEW_NONE && states[at] < SETTLED; at = nodes[at].parent) {
            if (states[at] == ON_PATH) {
                sn_gltf_fail(reader, SINEW_ERROR_VALUE, reader->nodes.items[at],
                             "the hierarchy has a cycle: this node is its own ancestor");
            }
            states[at] = ON_PATH;
            path[length++] = at;
        }
        while (length-- > 0) {
            sn_scene_node *node = &nodes[path[length]];
            const bool is_root = node->parent == SINEW_NONE;
            const bool is_off =
                is_switched_off(reader, path[length]) || (!is_root && states[node->parent] == SWITCHED_OFF);
            node->hidden = is_off || (node->hidden && (is_root || nodes[node->parent].hidden));
            states[path[length]] = is_off ? SWITCHED_OFF : SETTLED;
        }
    }
    sn_arena_free(reader->brief);
}

void sn_gltf_read_nodes(sn_gltf_reader *reader) {
    reader->scene_nodes = SN_NEW(reader->scratch, sn_scene_node, reader->nodes.count);
    uint64_t morph_count = 0;
    for (int32_t i = 0; i < reader->nodes.count; i++) {
        const cJSON *item = reader->nodes.items[i];
        sn_scene_node *node = &reader->scene_nodes[i];
        node->name = sn_gltf_name(reader->scratch, sn_gltf_member(reader, item, "name"));
        node->parent = SINEW_NONE;
        node->rest = read_rest(reader, item);
        node->geometry = sn_gltf_index(reader, sn_gltf_member(reader, item, "mesh"), &reader->meshes);
        node->skin = sn_gltf_index(reader, sn_gltf_member(reader, item, "skin"), &reader->skins);
        if (node->geometry != SINEW_NONE) {
            morph_count += (uint64_t)reader->geometries[node->geometry].morph_count;
            sn_gltf_check_limit(reader, item, morph_count, SN_MAX_MORPHS, "morphs");
            node->weights = read_rest_weights(reader, item, node->geometry);
        }
    }
    for (int32_t i = 0; i < reader->nodes.count; i++) {
        adopt_children(reader, i);
    }
    show_scene_roots(reader);
    settle_hierarchy(reader);
}

static const sinew_mat3x4 *read_inverse_binds(sn_gltf_reader *reader, const cJSON *skin,
                                              int32_t joint_count) {
    static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    const cJSON *index = sn_gltf_member(reader, skin, "inverseBindMatrices");
    sn_gltf_accessor *accessor = sn_gltf_accessor_at(reader, index, SN_MAT4 | SN_FLOATS);
    if (accessor && accessor->count < (uint32_t)joint_count) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, index,
                     "the accessor has %" PRIu32 " matrices for the skin's %" PRId32 " joints",
                     accessor->count, joint_count);
    }
    const float *columns = accessor ? sn_gltf_floats(reader, accessor) : NULL;
    sinew_mat3x4 *matrices = SN_NEW(reader->scratch, sinew_mat3x4, joint_count);
    for (int32_t i = 0; i < joint_count; i++) {
        matrices[i] = from_columns(columns ? columns + 16 * (size_t)i : identity);
    }
    return matrices;
}

static sn_scene_skin read_skin(sn_gltf_reader *reader, const cJSON *skin) {
    const cJSON *list = sn_gltf_array(reader, skin, "joints");
    if (!list || !list->child) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, skin, "the skin has no \"joints\"");
    }
    sn_gltf_check_limit(reader, list, (uint64_t)cJSON_GetArraySize(list), SN_MAX_BONES, "joints");
    int32_t *joints = SN_NEW(reader->scratch, int32_t, cJSON_GetArraySize(list));
    int32_t count = 0;
    for (const cJSON *item = list->child; item; item = item->next) {
        joints[count++] = sn_gltf_index(reader, item, &reader->nodes);
    }
    return (sn_scene_skin){count, joints, read_inverse_binds(reader, skin, count)};
}

void sn_gltf_read_skins(sn_gltf_reader *reader) {
    reader->scene_skins = SN_NEW(reader->scratch, sn_scene_skin, reader->skins.count);
    for (int32_t i = 0; i < reader->skins.count; i++) {
        reader->scene_skins[i] = read_skin(reader, reader->skins.items[i]);
    }
}
