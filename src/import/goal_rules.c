/* The rules that aim and reach. */
#include "import/rules.h"

/* ---- Track to */

/* Three positive directions, and then three negative ones. */
static sn_item *direction(const sn_old_rule *rule, int axis) {
    sn_triple unit = {{0}};
    unit.v[axis % 3] = axis < 3 ? 1 : -1;
    return sn_vector(rule->arena, sn_mirrored(unit));
}

static void put_up(const sn_old_rule *rule, const char *track_bone, sn_item *controller) {
    enum { COMPONENT_Y = 1, WORLD_X = 3, TRACK_BONE_X = 6, CONTROLLER = 9 };
    static const char *const targets[] = {"componentX", "componentY", "componentZ", "worldX",
                                          "worldY",     "worldZ",     "trackBoneX", "trackBoneY",
                                          "trackBoneZ", "controller", NULL};
    const int target = sn_xml_word(rule->element, "upTarget", targets, COMPONENT_Y);
    if (target == CONTROLLER) {
        sn_put(rule->keys, "up", controller ? controller : direction(rule, 1));
        return;
    }
    sn_put(rule->keys, "up", direction(rule, target % 3));
    if (target >= WORLD_X) {
        sn_put_string(rule->keys, "up_relative_to",
                      target >= TRACK_BONE_X ? track_bone : sn_frame_word(rule->import, "world"));
    }
}

void sn_convert_track_to(sn_old_rule *rule) {
    enum { POS_Y = 1, POS_Z = 2, NEG_Z = 5, UNLOCKED = 3 };
    static const char *const axes[] = {"posX", "posY", "posZ", "negX", "negY", "negZ", NULL};
    static const char *const locks[] = {"x", "y", "z", "none", NULL};
    const int axis = sn_xml_word(rule->element, "trackAxis", axes, POS_Z);
    const int up_axis = sn_xml_word(rule->element, "upAxis", axes, POS_Y);
    const int locked = sn_xml_word(rule->element, "lockedAxis", locks, UNLOCKED);
    sn_item *goal = sn_vector_target(rule, "position", SN_AS_POSITION);
    sn_item *up = sn_vector_target(rule, "up", SN_AS_POSITION);
    rule->reach = SN_OLD_ROTATION;
    rule->needs_bones = rule->follows_order = true;
    rule->reads_bone = sn_named_bone(rule->import, sn_xml_child(rule->element, "trackBone"));
    const char *track_bone = sn_rig_bone_name(rule->import, rule->reads_bone);
    if (track_bone) {
        sn_put_string(rule->keys, "relative_to", track_bone);
    } else {
        sn_put(rule->keys, "goal", goal ? goal : sn_vector(rule->arena, (sn_triple){{0}}));
    }
    sn_put(rule->keys, "axis", axis != NEG_Z ? direction(rule, axis) : NULL);
    if (locked == UNLOCKED) {
        put_up(rule, track_bone, up);
        sn_put(rule->keys, "up_axis", up_axis != POS_Y ? direction(rule, up_axis) : NULL);
    } else {
        sn_put(rule->keys, "locked_axis", direction(rule, locked == POS_Z ? NEG_Z : locked));
    }
    if (axis % 3 == (locked == UNLOCKED ? up_axis % 3 : locked)) {
        rule->left_out = locked == UNLOCKED ? "its track axis is its up axis" : "its track axis is locked";
    }
}

/* ---- Inverse kinematics */

/* A controller or a constant; NULL for 0 unless it is `needed`. `elements` and `targets` have an input's
 * name, and any older one. */
static sn_item *input(const sn_old_rule *rule, const char *elements, const char *targets, sn_vector_use use,
                      bool needed) {
    sn_item *controller = sn_vector_target(rule, targets, use);
    const char *last = "";
    for (const sn_xml *child = rule->element->children; child; child = child->next) {
        last = sn_is_listed(child->name, elements) ? child->name : last;
    }
    const sn_triple constant = sn_mirrored(sn_xml_triple(rule->element, last, 0));
    if (controller || (!needed && sn_is_all(constant, 0))) {
        return controller;
    }
    return sn_vector(rule->arena, constant);
}

static void put_reach(const sn_old_rule *rule, sn_item *center) {
    const double radius = sn_xml_number(rule->element, "reachRange", 0);
    if (radius < 1e-4) {
        return;
    }
    const char *bone =
        sn_rig_bone_name(rule->import, sn_named_bone(rule->import, sn_xml_child(rule->element, "reachBone")));
    sn_item *reach = sn_put(rule->keys, "reach", sn_object(rule->arena));
    sn_put_double(reach, "radius", radius);
    sn_put(reach, "amount", sn_number_target(rule, "reachRange").item);
    sn_put(reach, "center", center);
    sn_put_string(reach, "relative_to", bone ? bone : sn_frame_word(rule->import, "model"));
}

/* The engine measures a joint's angles from the middle of its ranges. For a hinge that changes nothing. */
static sn_triple center_of(const sn_rig_bone *bone) {
    sn_triple center = {{0}};
    int moving_axes = 0;
    for (int i = 0; i < 3; i++) {
        const sn_rig_axis *axis = &bone->ik[i];
        moving_axes += !axis->is_locked;
        center.v[i] = axis->is_limited && !axis->is_locked ? (axis->lower + axis->upper) / 2 : 0;
    }
    return moving_axes > 1 ? center : (sn_triple){{0}};
}

static sn_item *limits_of(sn_arena *arena, const sn_rig_bone *bone) {
    static const char *const axes[] = {"x", "y", "z"};
    sn_item *limits = sn_object(arena);
    sn_item *locked = sn_array(arena);
    const sn_triple center = center_of(bone);
    sn_triple resistance = {{0}};
    bool resists = false;
    for (int i = 0; i < 3; i++) {
        const sn_rig_axis *axis = &bone->ik[i];
        if (axis->is_locked) {
            sn_put_string(locked, NULL, axes[i]);
            continue;
        }
        sn_put(limits, axes[i],
               axis->is_limited ? sn_pair(arena, axis->lower - center.v[i], axis->upper - center.v[i])
                                : NULL);
        resistance.v[i] = axis->resistance;
        resists = resists || axis->resistance >= 0.01;
    }
    sn_put(limits, "center", sn_is_all(center, 0) ? NULL : sn_vector(arena, center));
    sn_put_filled(limits, "locked", locked);
    sn_put(limits, "resistance", resists ? sn_vector(arena, resistance) : NULL);
    return limits;
}

static void put_limits(const sn_old_rule *rule, int32_t root, int32_t last) {
    const sn_rig_bone *bones = rule->import->sources.rig.bones;
    int32_t *chain = NULL;
    int32_t count = 0;
    for (int32_t bone = last; bone >= root; bone = bones[bone].parent) {
        *SN_PUSH(rule->arena, chain, count) = bone;
    }
    sn_item *limits = sn_object(rule->arena);
    while (count-- > 0) {
        sn_put_filled(limits, bones[chain[count]].name, limits_of(rule->arena, &bones[chain[count]]));
    }
    sn_put_filled(rule->keys, "limits", limits);
}

/* False unless the rule lists one bone, or two of which one is above the other. */
static bool find_chain(const sn_old_rule *rule, int32_t *root, int32_t *tip) {
    const sn_subset *bones = &rule->bones;
    SN_XML_EACH(element, rule->element, "bone") {
        if (sn_named_bone(rule->import, element) == SINEW_NONE) {
            return false;
        }
    }
    if (!bones->is_listed || bones->count > 2) {
        return false;
    }
    const int32_t ends[] = {bones->items[0], bones->items[bones->count - 1]};
    *root = ends[ends[0] > ends[1]];
    *tip = ends[ends[0] <= ends[1]];
    return sn_is_below(&rule->import->sources.rig, *tip, *root);
}

void sn_convert_ik(sn_old_rule *rule) {
    const sn_xml *element = rule->element;
    const int32_t solver = sn_xml_flag(element, "useSolverBone", false)
                               ? sn_named_bone(rule->import, sn_xml_child(element, "solverBone"))
                               : SINEW_NONE;
    sn_item *goal =
        input(rule, "goalPosition position", "goalPosition position", SN_AS_POSITION, solver == SINEW_NONE);
    sn_item *rotation =
        input(rule, "goalOrientation orientation", "goalOrientation orientation", SN_AS_ROTATION, true);
    sn_item *offset = input(rule, "localPosition offset", "localPosition", SN_AS_POSITION, false);
    sn_item *rotation_offset = input(rule, "localOrientation", "localOrientation", SN_AS_ROTATION, false);
    sn_item *center = input(rule, "reachCenter", "reachCenter", SN_AS_POSITION, false);
    int32_t root = SINEW_NONE;
    int32_t tip = SINEW_NONE;
    rule->reach = 0;
    if (!find_chain(rule, &root, &tip)) {
        rule->left_out = "its bones are not the two ends of a chain";
        return;
    }
    sn_put_string(rule->keys, "root", sn_rig_bone_name(rule->import, root));
    sn_put_string(rule->keys, "tip", sn_rig_bone_name(rule->import, tip));
    sn_put(rule->keys, "goal", goal);
    sn_put_string(rule->keys, "relative_to", sn_rig_bone_name(rule->import, solver));
    sn_put(rule->keys, "offset", offset);
    const bool turns_tip = sn_xml_flag(element, "adjustOrientation", false);
    if (turns_tip) {
        sn_put(rule->keys, "goal_rotation", rotation);
        sn_put(rule->keys, "rotation_offset", rotation_offset);
    }
    if (root == tip) {
        return;
    }
    if (!turns_tip) {
        sn_put_string(rule->keys, "tip_rotation", offset ? "solve" : "keep");
    }
    put_reach(rule, center);
    put_limits(rule, root, offset && !turns_tip ? tip : rule->import->sources.rig.bones[tip].parent);
}
