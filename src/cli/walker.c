#include "cli/walker.h"

static void add_leg(sn_walker *walker, sinew_bone foot) {
    const sn_anatomy_bone *bones = walker->body.bones;
    sn_walker_leg leg = {foot, foot, bones[foot].main_child};
    float length = 0;
    int count = 0;
    for (; bones[leg.root].parent != SINEW_NONE && bones[bones[leg.root].parent].child_count == 1; count++) {
        length += sn_distance(walker->body.stance.placed, leg.root, bones[leg.root].parent);
        leg.root = bones[leg.root].parent;
    }
    if (count >= 2 && bones[leg.root].parent != SINEW_NONE && bones[leg.root].is_body && length > 0 &&
        length < 1e12F) {
        walker->hips =
            walker->leg_count == 0 ? leg.root : sn_common_ancestor(&walker->body, walker->hips, leg.root);
        walker->leg_length = fmaxf(walker->leg_length, length);
        walker->legs[walker->leg_count++] = leg;
    }
}

/* A foot is the first bone of a chain from which on all is near the floor. */
static void find_other_legs(sn_walker *walker) {
    const sn_anatomy *body = &walker->body;
    float top = 0;
    for (sinew_bone bone = 0; bone < body->count; bone++) {
        top = fmaxf(top, body->bones[bone].highest);
    }
    for (sinew_bone bone = 0; bone < body->count && walker->leg_count < SN_MOST_LEGS; bone++) {
        const sn_anatomy_bone *foot = &body->bones[bone];
        if (foot->is_body && foot->parent != SINEW_NONE && foot->highest < 0.15F * top &&
            foot->lowest > -0.05F * top && body->bones[foot->parent].highest >= 0.15F * top) {
            add_leg(walker, bone);
        }
    }
    walker->leg_count = walker->leg_count >= 2 && walker->hips != SINEW_NONE ? walker->leg_count : 0;
}

sn_walker sn_walker_of(const sinew_model *model, sn_arena *arena) {
    sn_walker walker = {.body = sn_anatomy_of(model, arena), .hips = SINEW_NONE, .forward = {0, 0, 1}};
    walker.human = sn_find_humanoid(&walker.body);
    const sn_humanoid *human = &walker.human;
    if (human->is_upright && human->up.y == 1) {
        for (int side = SN_LEFT; side <= SN_RIGHT; side++) {
            const sinew_bone *bones = &human->bones[sn_role(side, 0)];
            walker.legs[walker.leg_count++] = (sn_walker_leg){bones[SN_THIGH], bones[SN_FOOT], bones[SN_TOE]};
        }
        walker.hips = human->bones[SN_HIPS];
        walker.leg_length = human->leg_length;
        walker.forward = human->forward;
    } else if (model->skin_count > 0) {
        find_other_legs(&walker);
    }
    return walker;
}
