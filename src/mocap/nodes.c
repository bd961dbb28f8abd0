/* The hierarchy, with assimp's helper nodes folded into the nodes that they serve. */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "export/quote.h"
#include "math/transform.h"
#include "mocap/reading.h"

/* An aiString drops what is over 1,023 bytes, and a helper's name is longer than its node's. */
enum { LONGEST_NAME = 960 };

/* What a helper stands for, such as "PreRotation"; NULL for a node of the file. */
static const char *role_of(const struct aiNode *node) {
    static const char mark[] = "_$AssimpFbx$_";
    const char *found = strstr(node->mName.data, mark);
    return found ? found + sizeof mark - 1 : NULL;
}

static sn_origin trace_origin(sn_arena *arena, const struct aiNode *node) {
    sn_origin origin = {.node = node, .mesh_offset = sn_identity};
    size_t room = 1;
    for (const struct aiNode *above = node->mParent; above && role_of(above); above = above->mParent) {
        room++;
    }
    origin.parts = SN_NEW(arena, const struct aiNode *, room);
    origin.parts[origin.part_count++] = node;
    for (const struct aiNode *above = node->mParent; above && role_of(above); above = above->mParent) {
        const char *role = role_of(above);
        if (!strstr(role, "Geometric")) {
            origin.parts[origin.part_count++] = above;
            origin.has_pivot = origin.has_pivot || strstr(role, "Pivot");
            origin.post_rotation = strstr(role, "PostRotation") ? above : origin.post_rotation;
        } else if (!strstr(role, "Inverse")) {
            const sinew_mat3x4 offset = sn_matrix_from_assimp(&above->mTransformation);
            origin.mesh_offset = sinew_multiply(&offset, &origin.mesh_offset);
        }
    }
    return origin;
}

static sinew_transform rest_of(const sn_origin *origin) {
    sinew_mat3x4 product = sn_identity;
    for (int32_t i = 0; i < origin->part_count; i++) {
        const sinew_mat3x4 part = sn_matrix_from_assimp(&origin->parts[i]->mTransformation);
        product = sinew_multiply(&part, &product);
    }
    return sinew_decompose(&product);
}

/* Blender keeps metres below a top node that it scales by 100. Such a scale cancels against the unit. */
static float unit_at_top(const sn_reading *reading, const sinew_transform *rest) {
    for (int axis = 0; axis < 3; axis++) {
        if (!(fabsf(fabsf(rest->scale[axis]) * reading->unit - 1) < 1e-4F)) {
            return reading->unit;
        }
    }
    return 1;
}

static int32_t add_node(sn_reading *reading, const struct aiNode *found, int32_t parent) {
    sn_arena *arena = reading->arena;
    const int32_t index = reading->scene.node_count;
    sn_check_limit(arena->load, &reading->place, index + 1, SN_MAX_BONES, "bones");
    reading->origins = sn_grow(arena, reading->origins, index, sizeof *reading->origins);
    sn_scene_node *node = SN_PUSH(arena, reading->nodes, reading->scene.node_count);
    sn_check_limit(arena->load, &reading->place, found->mName.length, LONGEST_NAME, "bytes in a name");
    const char *name = sn_copy_text(arena, found->mName.data);
    name = reading->file->kind == SN_BVH ? sn_bvh_node_name(arena, &reading->bvh, name) : name;
    *node = (sn_scene_node){.name = *name ? sn_distinct_name(arena, name) : NULL,
                            .parent = parent,
                            .geometry = SINEW_NONE,
                            .skin = SINEW_NONE};

    sn_origin *origin = &reading->origins[index];
    *origin = trace_origin(arena, found);
    const sinew_transform rest = rest_of(origin);
    origin->unit = parent == SINEW_NONE ? unit_at_top(reading, &rest) : reading->origins[parent].unit;
    node->rest = sn_in_gltf_space(reading, index, rest);
    sn_need_finite(reading, node->rest.position, 3, "the position", node->name);
    sn_need_finite(reading, node->rest.rotation, 4, "the rotation", node->name);
    sn_need_finite(reading, node->rest.scale, 3, "the scale", node->name);
    return index;
}

static void add_branch(sn_reading *reading, const struct aiNode *found, int32_t parent, bool is_own) {
    const int32_t node = is_own ? add_node(reading, found, parent) : parent;
    for (uint32_t i = 0; i < found->mNumChildren; i++) {
        add_branch(reading, found->mChildren[i], node, !role_of(found->mChildren[i]));
    }
}

/* Skins and keys give only a name. Blender lets a mesh have that of a bone, and then a skin means the bone.
 */
static void index_names(sn_reading *reading) {
    const char *shared = NULL;
    for (int with_meshes = 0; with_meshes <= 1; with_meshes++) {
        for (int32_t i = 0; i < reading->scene.node_count; i++) {
            const struct aiNode *found = reading->origins[i].node;
            if ((found->mNumMeshes > 0) != with_meshes) {
                continue;
            }
            const char *name = sn_copy_text(reading->arena, found->mName.data);
            if (!sn_names_add(&reading->node_names, reading->arena, name, i) &&
                reading->file->kind == SN_FBX) {
                shared = shared ? shared : reading->nodes[i].name;
            }
            if (with_meshes) {
                sn_names_add(&reading->mesh_names, reading->arena, name, i);
            }
        }
    }
    if (shared) {
        sn_report(reading->arena->load, SINEW_WARNING, &reading->place,
                  "two nodes are called \"%.200s\", and assimp gives each the keys of both; rename one",
                  shared);
    }
}

/* The top of an FBX scene is assimp's own, and its later versions put the units and axes there. */
void sn_read_nodes(sn_reading *reading) {
    add_branch(reading, reading->found->mRootNode, SINEW_NONE, reading->file->kind == SN_BVH);
    reading->scene.nodes = reading->nodes;
    index_names(reading);
    if (reading->scene.node_count == 0) {
        sn_fail(reading->arena->load, SINEW_ERROR_VALUE, &reading->place,
                "the file has no nodes; it is empty or cut short");
    }
}
