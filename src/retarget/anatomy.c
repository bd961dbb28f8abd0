#include "retarget/anatomy.h"

#include <float.h>

/* Rigify hangs its deforming bones from "ORG-" twins of their true parents. */
static sinew_bone true_parent(const sn_skeleton *skeleton, sinew_bone bone) {
    enum { LONGEST_NAME = 64, MOST_STEPS = 8 };
    sinew_bone above = skeleton->parents[bone];
    if (strncmp(skeleton->bones[bone].name, "DEF-", 4) != 0) {
        return above;
    }
    for (int step = 0; step < MOST_STEPS && above != SINEW_NONE; step++, above = skeleton->parents[above]) {
        const char *name = skeleton->bones[above].name;
        if (strncmp(name, "DEF-", 4) == 0) {
            return above;
        }
        if (strncmp(name, "ORG-", 4) == 0 && strlen(name) < LONGEST_NAME) {
            char twin_name[LONGEST_NAME] = "DEF-";
            memcpy(twin_name + 4, name + 4, strlen(name + 4) + 1);
            const sinew_bone twin = sn_names_find(&skeleton->bone_names, twin_name);
            if (twin != SINEW_NONE && twin < bone) {
                return twin;
            }
        }
    }
    return skeleton->parents[bone];
}

static void add_to_parent(const sn_stance *stance, sn_anatomy_bone *bones, sinew_bone bone) {
    const sn_anatomy_bone *child = &bones[bone];
    sn_anatomy_bone *parent = &bones[child->parent];
    parent->family_size += child->family_size;
    if (!child->is_body && child->child_count == 0) {
        return;
    }
    const float length = child->chain_length + sn_distance(stance->placed, child->parent, bone);
    if (parent->child_count++ == 0 || length >= parent->chain_length) {
        parent->main_child = bone;
        parent->chain_length = length;
        parent->chain_count = child->chain_count + 1;
    }
    parent->lowest = child->lowest < parent->lowest ? child->lowest : parent->lowest;
    parent->highest = child->highest > parent->highest ? child->highest : parent->highest;
}

sn_anatomy sn_anatomy_of(const sinew_model *model, sn_arena *arena) {
    const sn_skeleton *skeleton = &model->skeleton;
    const sn_stance stance = sn_stance_of(model, arena);
    const int32_t count = skeleton->bone_count;
    sn_anatomy_bone *bones = SN_NEW(arena, sn_anatomy_bone, count);
    for (sinew_bone bone = 0; bone < count; bone++) {
        const sn_bone_name name = sn_read_bone_name(skeleton->bones[bone].name);
        const bool is_body = stance.is_joint[bone] && !name.is_helper;
        const float height = sn_position_of(stance.placed, bone).y;
        bones[bone] = (sn_anatomy_bone){.name = name,
                                        .parent = true_parent(skeleton, bone),
                                        .family_size = 1,
                                        .is_body = is_body,
                                        .main_child = SINEW_NONE,
                                        .chain_count = 1,
                                        .lowest = is_body ? height : FLT_MAX,
                                        .highest = is_body ? height : -FLT_MAX};
    }
    for (sinew_bone bone = count - 1; bone >= 0; bone--) {
        if (bones[bone].parent != SINEW_NONE) {
            add_to_parent(&stance, bones, bone);
        }
    }
    int32_t *next = SN_NEW(arena, int32_t, count + 1) + 1; /* for a bone's next child, or the next root */
    for (sinew_bone bone = 0; bone < count; bone++) {
        bones[bone].first = next[bones[bone].parent];
        next[bones[bone].parent] += bones[bone].family_size;
        next[bone] = bones[bone].first + 1;
    }
    return (sn_anatomy){stance, count, bones};
}

bool sn_hangs_from(const sn_anatomy *body, sinew_bone bone, sinew_bone above) {
    if (bone == SINEW_NONE || above == SINEW_NONE) {
        return false;
    }
    const int32_t after = body->bones[bone].first - body->bones[above].first;
    return after > 0 && after < body->bones[above].family_size;
}

sinew_bone sn_common_ancestor(const sn_anatomy *body, sinew_bone a, sinew_bone b) {
    while (a != SINEW_NONE && a != b && !sn_hangs_from(body, b, a)) {
        a = body->bones[a].parent;
    }
    return a;
}
