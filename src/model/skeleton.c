#include "model/skeleton.h"

#include <inttypes.h>

#include "base/limits.h"

sn_channel sn_channel_at(const sn_skeleton *skeleton, uint32_t at) {
    if (at >= skeleton->morphs_at) {
        return SN_WEIGHTS;
    }
    if (at % SN_GROUP < SN_POSITION_AT) {
        return SN_ROTATION;
    }
    return at % SN_GROUP < SN_SCALE_AT ? SN_POSITION : SN_SCALE;
}

sinew_transform sn_pose_get(const float *pose, sinew_bone bone) {
    const float *rows = pose + sn_bone_at(bone);
    sinew_transform transform;
    for (int i = 0; i < 3; i++) {
        transform.position[i] = rows[SN_POSITION_AT + i * SN_ROW];
        transform.scale[i] = rows[SN_SCALE_AT + i * SN_ROW];
    }
    for (int i = 0; i < 4; i++) {
        transform.rotation[i] = rows[i * SN_ROW];
    }
    return transform;
}

void sn_pose_set(float *pose, sinew_bone bone, const sinew_transform *transform) {
    float *rows = pose + sn_bone_at(bone);
    quat_store(rows, quat_all(transform->rotation));
    vec3_store(rows + SN_POSITION_AT, vec3_all(transform->position));
    vec3_store(rows + SN_SCALE_AT, vec3_all(transform->scale));
}

/* Breadth first, which puts like with like: the fingers of both hands share groups that a walk never moves.
 */
static int32_t *nodes_by_depth(const sn_scene *scene, sn_arena *scratch) {
    /* Entry 0 lists the nodes at the top, and entry n + 1 the children of node n. */
    int32_t *first_child = SN_NEW(scratch, int32_t, scene->node_count + 1);
    int32_t *next_sibling = SN_NEW(scratch, int32_t, scene->node_count + 1);
    for (int32_t entry = scene->node_count; entry > 0; entry--) {
        next_sibling[entry] = first_child[scene->nodes[entry - 1].parent + 1];
        first_child[scene->nodes[entry - 1].parent + 1] = entry;
    }
    int32_t *order = SN_NEW(scratch, int32_t, scene->node_count);
    int32_t count = 0;
    for (int32_t done = -1; done < count; done++) {
        for (int32_t entry = first_child[done < 0 ? 0 : order[done] + 1]; entry;
             entry = next_sibling[entry]) {
            order[count++] = entry - 1;
        }
    }
    return order;
}

/* Where nodes share a name the first joint keeps it, else the first node. */
static void name_bones(sn_skeleton *skeleton, sinew_bone_info *bones, const sn_scene *scene, sn_arena *keep,
                       sn_arena *scratch) {
    bool *is_joint = SN_NEW(scratch, bool, scene->node_count);
    for (int32_t skin = 0; skin < scene->skin_count; skin++) {
        for (int32_t joint = 0; joint < scene->skins[skin].joint_count; joint++) {
            is_joint[scene->skins[skin].joints[joint]] = true;
        }
    }
    enum { JOINTS, OTHER_NODES, NAMELESS };
    for (int turn = JOINTS; turn <= NAMELESS; turn++) {
        for (int32_t node = 0; node < scene->node_count; node++) {
            sinew_bone_info *bone = &bones[skeleton->node_bones[node]];
            const char *name = scene->nodes[node].name;
            if (bone->name || (turn == JOINTS && !is_joint[node])) {
                continue;
            }
            if (turn == NAMELESS) {
                bone->name = sn_name_by_number(&skeleton->bone_names, keep, node);
            } else if (name && sn_names_find(&skeleton->bone_names, name) == SINEW_NONE) {
                bone->name = sn_copy_text(keep, name);
            } else {
                continue;
            }
            sn_names_add(&skeleton->bone_names, keep, bone->name, skeleton->node_bones[node]);
        }
    }
}

static const sn_geometry *geometry_of(const sn_skeleton *skeleton, const sn_scene *scene, sinew_bone bone) {
    int32_t geometry = scene->nodes[skeleton->bones[bone].node].geometry;
    return geometry == SINEW_NONE ? NULL : &scene->geometries[geometry];
}

static void list_morphs(sn_skeleton *skeleton, const sn_scene *scene, sn_arena *keep) {
    int32_t *firsts = SN_NEW(keep, int32_t, skeleton->bone_count + 1);
    for (sinew_bone bone = 0; bone < skeleton->bone_count; bone++) {
        const sn_geometry *geometry = geometry_of(skeleton, scene, bone);
        uint64_t total = (uint64_t)firsts[bone] + (geometry ? geometry->morph_count : 0);
        sn_check_limit(keep->load, NULL, total, SN_MAX_MORPHS, "morphs");
        firsts[bone + 1] = (int32_t)total;
    }
    skeleton->first_morphs = firsts;
    skeleton->morph_count = firsts[skeleton->bone_count];

    sn_morph *morphs = SN_NEW(keep, sn_morph, skeleton->morph_count);
    for (sinew_bone bone = 0; bone < skeleton->bone_count; bone++) {
        for (int32_t morph = firsts[bone]; morph < firsts[bone + 1]; morph++) {
            const int32_t target = morph - firsts[bone];
            const char *name = sn_copy_text(keep, geometry_of(skeleton, scene, bone)->morphs[target].name);
            morphs[morph] =
                (sn_morph){name ? name : sn_format(keep, "#%" PRId32, target), bone, target, SINEW_NONE};
            if (name && !sn_names_add(&skeleton->morph_names, keep, name, morph)) {
                sn_morph *first = &morphs[sn_names_find(&skeleton->morph_names, name)];
                morphs[morph].same_name = first->same_name;
                first->same_name = morph;
            }
        }
    }
    skeleton->morphs = morphs;
}

static void build_rest_pose(sn_skeleton *skeleton, const sn_scene *scene, sn_arena *keep) {
    static const sinew_transform identity = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    skeleton->morphs_at = (uint32_t)skeleton->group_count * SN_GROUP;
    skeleton->pose_floats =
        skeleton->morphs_at + (uint32_t)(skeleton->morph_count + SN_ROW - 1) / SN_ROW * SN_ROW;
    float *rest = SN_NEW_ROWS(keep, skeleton->pose_floats);
    for (sinew_bone bone = 0; bone < skeleton->group_count * SN_ROW; bone++) {
        sn_pose_set(rest, bone, bone < skeleton->bone_count ? &skeleton->bones[bone].rest : &identity);
    }
    for (int32_t i = 0; i < skeleton->morph_count; i++) {
        const float *weights = scene->nodes[skeleton->bones[skeleton->morphs[i].bone].node].weights;
        rest[skeleton->morphs_at + i] = weights ? weights[skeleton->morphs[i].target] : 0;
    }
    skeleton->rest = rest;
}

sn_skeleton sn_skeleton_build(const sn_scene *scene, float scale_noise, sn_arena *keep, sn_arena *scratch) {
    const int32_t count = scene->node_count;
    sn_check_limit(keep->load, NULL, (uint64_t)count, SN_MAX_BONES, "bones");
    const int32_t *order = nodes_by_depth(scene, scratch);
    sinew_bone_info *bones = SN_NEW(keep, sinew_bone_info, count);
    int32_t *parents = SN_NEW(keep, int32_t, count);
    sinew_bone *node_bones = SN_NEW(keep, sinew_bone, count);
    for (sinew_bone bone = 0; bone < count; bone++) {
        const sn_scene_node *node = &scene->nodes[order[bone]];
        node_bones[order[bone]] = bone;
        parents[bone] = node->parent == SINEW_NONE ? SINEW_NONE : node_bones[node->parent];
        bones[bone] = (sinew_bone_info){.parent = parents[bone], .node = order[bone], .rest = node->rest};
        for (float *scale = bones[bone].rest.scale; scale < bones[bone].rest.scale + 3; scale++) {
            *scale = fabsf(*scale - 1) <= scale_noise ? 1 : *scale;
        }
    }
    sn_skeleton skeleton = {.bone_count = count,
                            .group_count = (count + SN_ROW - 1) / SN_ROW,
                            .bones = bones,
                            .parents = parents,
                            .node_bones = node_bones};
    name_bones(&skeleton, bones, scene, keep, scratch);
    list_morphs(&skeleton, scene, keep);
    build_rest_pose(&skeleton, scene, keep);
    return skeleton;
}

sinew_bone sn_find_bone(const sn_skeleton *skeleton, const char *name) {
    sinew_bone bone = sn_names_find(&skeleton->bone_names, name);
    int32_t node = bone == SINEW_NONE ? sn_numbered_name(name, skeleton->bone_count) : SINEW_NONE;
    return node == SINEW_NONE ? bone : skeleton->node_bones[node];
}

int32_t sn_next_morph(const sn_skeleton *skeleton, const char *name, int32_t previous) {
    int32_t first = sn_names_find(&skeleton->morph_names, name);
    if (first != SINEW_NONE) {
        return previous == SINEW_NONE ? first : skeleton->morphs[previous].same_name;
    }
    int32_t target = sn_numbered_name(name, skeleton->morph_count);
    int32_t mesh_start =
        previous == SINEW_NONE ? 0 : skeleton->first_morphs[skeleton->morphs[previous].bone + 1];
    while (target != SINEW_NONE && mesh_start < skeleton->morph_count) {
        int32_t mesh_end = skeleton->first_morphs[skeleton->morphs[mesh_start].bone + 1];
        if (mesh_start + target < mesh_end) {
            return mesh_start + target;
        }
        mesh_start = mesh_end;
    }
    return SINEW_NONE;
}
