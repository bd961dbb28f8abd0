/* The kinds of rule, and what they all have: a name, a weight, a mode and a selection. */
#include "import/rules.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"

enum { ALL = SN_OLD_BONES | SN_OLD_MORPHS, UNSCALED = ALL & ~SN_OLD_SCALE };

typedef struct rule_kind {
    const char *element, *type;
    void (*convert)(sn_old_rule *rule);
    bool has_switches;
    unsigned channels; /* unless the switches say otherwise */
    const char *targets, *children;
} rule_kind;

static const rule_kind kinds[] = {
    {"ruleAnimation", "animation", sn_convert_animation, true, UNSCALED, "moveTime", "moveName moveTime"},
    {"ruleAnimationDifference", "difference", sn_convert_difference, true, UNSCALED,
     "leadingMoveTime referenceMoveTime",
     "leadingMoveName referenceMoveName leadingMoveTime referenceMoveTime useComponentSpace"},
    {"ruleAnimationSelect", "select", sn_convert_select, true, UNSCALED, "moveTime selection", "move"},
    {"ruleBoneTransformator", "bone_transform", sn_convert_transformator, true, SN_OLD_ROTATION,
     "translation rotation scaling",
     "minimumTranslation maximumTranslation minimumRotation maximumRotation minimumScaling maximumScaling "
     "axis "
     "minimumAngle maximumAngle useAxis cframe targetBone inputBone inputSource"},
    {"ruleStateManipulator", "set_state", sn_convert_manipulator, true, SN_OLD_ROTATION | SN_OLD_MORPHS,
     "position orientation size vertexPositionSet",
     "positionMinimum positionMaximum rotationMinimum rotationMaximum sizeMinimum sizeMaximum "
     "vertexPositionSetMinimum vertexPositionSetMaximum"},
    {"ruleStateSnapshot", "snapshot", sn_convert_snapshot, true, UNSCALED, "", "useLastState id"},
    {"ruleForeignState", "copy", sn_convert_foreign_state, true, UNSCALED,
     "position orientation size vertexPositionSet",
     "foreignBone foreignVertexPositionSet scalePosition scaleOrientation scaleSize scaleVertexPositionSet "
     "srcCFrame destCFrame"},
    {"ruleGroup", "group", sn_convert_group, true, ALL, "selection", "applicationType useCurrentState"},
    {"ruleSubAnimator", "animator", sn_convert_sub_animator, true, ALL, "", "pathAnimator connection"},
    {"ruleTrackTo", "track_to", sn_convert_track_to, false, SN_OLD_ROTATION, "position up",
     "trackBone trackAxis upAxis upTarget lockedAxis"},
    {"ruleLimit", "limit", sn_convert_limit, false, ALL, "",
     "minimumPosition maximumPosition minimumRotation maximumRotation minimumScaling maximumScaling "
     "minimumVertexPositionSet maximumVertexPositionSet cframe targetBone enablePosMin enablePosMax "
     "enableRotMin "
     "enableRotMax enableScaleMin enableScaleMax enableVertexPositionSetMin enableVertexPositionSetMax"},
    {"ruleMirror", "mirror", sn_convert_mirror, true, UNSCALED, "", "mirrorAxis mirrorBone matchName"},
    {"ruleInverseKinematic", "ik", sn_convert_ik, false, 0,
     "goalPosition goalOrientation localPosition localOrientation reachRange reachCenter position "
     "orientation",
     "goalPosition localPosition reachCenter goalOrientation localOrientation adjustOrientation "
     "useSolverBone "
     "solverBone reachBone reachRange position orientation offset"},
};

static unsigned read_channels(const sn_xml *element, const rule_kind *kind) {
    static const char *const switches[] = {"enablePosition", "enableOrientation", "enableSize",
                                           "enableVertexPositionSet"};
    unsigned channels = 0;
    for (size_t i = 0; i < SN_COUNT(switches); i++) {
        const bool usual = kind->channels & 1U << i;
        channels |= (kind->has_switches ? sn_xml_flag(element, switches[i], usual) : usual) ? 1U << i : 0;
    }
    return channels;
}

static sn_old_rule read_rule(sn_converting *file, sn_xml *element, const rule_kind *kind) {
    static const char *const modes[] = {"blend", "overlay", NULL};
    sn_importing *import = file->import;
    const unsigned possible = import->sources.morphs.count > 0 ? ALL : SN_OLD_BONES;
    sn_old_rule rule = {.file = file,
                        .import = import,
                        .arena = file->arena,
                        .element = element,
                        .is_overlay = sn_xml_word(element, "blendMode", modes, 0) == 1,
                        .channels = read_channels(element, kind) & possible,
                        .bones = sn_listed_bones(import, element),
                        .morphs = sn_listed_morphs(import, element),
                        .type = kind->type,
                        .keys = sn_object(file->arena),
                        .morph_keys = sn_object(file->arena),
                        .reach = possible,
                        .reads_bone = SINEW_NONE,
                        .reads_offset = SINEW_NONE};
    element->is_known = true;
    sn_xml_skip(element, "name enabled invertBlendFactor blendFactor");
    sn_xml_skip(element, kind->children);
    sn_check_targets(&rule, kind->targets);
    return rule;
}

/* ---- The keys that all rules have */

/* The blend factor's links, if any, and its range once inverted. */
static sn_old_target weight_of(const sn_old_rule *rule) {
    sn_old_target target = sn_number_target(rule, "blendFactor");
    const double constant = sn_xml_number(rule->element, "blendFactor", 1);
    target = target.item ? target : (sn_old_target){NULL, constant, constant};
    return sn_xml_flag(rule->element, "invertBlendFactor", false)
               ? (sn_old_target){target.item, 1 - target.most, 1 - target.least}
               : target;
}

static void put_weight(const sn_old_rule *rule, sn_item *out) {
    const sn_old_target target = weight_of(rule);
    const double weight = target.most;
    const bool may_pass_1 = rule->is_overlay || strcmp(rule->type, "difference") == 0;
    if (weight > 1.001 && !may_pass_1) {
        sn_xml_warn(rule->element, "the blend factor reaches %.4g, but sinew holds this rule's weight at 1",
                    weight);
    }
    if (target.item) {
        sn_put(out, "weight", target.item);
        if (sn_xml_flag(rule->element, "invertBlendFactor", false)) {
            sn_put_flag(out, "invert_weight", true);
        }
    } else if (weight < 1 || (weight > 1 && may_pass_1)) {
        sn_put_double(out, "weight", fmax(weight, 0));
    }
    if (rule->is_overlay) {
        sn_put_string(out, "mode", "overlay");
    }
}

static void put_channels(const sn_old_rule *rule, sn_item *out) {
    static const char *const names[] = {"position", "rotation", "scale"};
    const unsigned harmless = rule->import->never_scales ? SN_OLD_SCALE : 0;
    if (rule->reach & SN_OLD_BONES & ~(rule->channels | harmless)) {
        sn_item *channels = sn_put(out, "channels", sn_array(rule->arena));
        for (size_t i = 0; i < SN_COUNT(names); i++) {
            sn_put_string(channels, NULL, rule->channels & 1U << i ? names[i] : NULL);
        }
    }
}

/* To the engine an empty list means all. Here a rule that lists only one kind leaves the other alone. */
static void put_selection(const sn_old_rule *rule, const sn_subset *bones, sn_item *out) {
    const sn_importing *import = rule->import;
    const unsigned wanted = rule->channels & rule->reach;
    const bool narrows_bones = bones->is_listed || import->bones.is_listed || rule->needs_bones;
    const bool narrows_morphs = (wanted & SN_OLD_MORPHS) ? rule->morphs.is_listed || import->morphs.is_listed
                                                         : (rule->reach & SN_OLD_MORPHS) != 0;
    if (!(wanted & SN_OLD_BONES)) {
        if (wanted & SN_OLD_MORPHS) {
            sn_put(out, "morphs", sn_morph_names(import, &rule->morphs));
        } else if (rule->reach) {
            sn_put(out, "bones", sn_array(rule->arena));
        }
        return;
    }
    if (bones->is_listed) {
        sn_put(out, "bones", sn_bone_names(import, bones));
    } else if (narrows_bones || narrows_morphs) {
        sn_put_string(out, "bones", SN_ANIMATED_MASK);
        rule->file->uses_mask = true;
    }
    if ((wanted & SN_OLD_MORPHS) && (narrows_bones || narrows_morphs)) {
        sn_put(out, "morphs", sn_morph_names(import, &rule->morphs));
    }
    put_channels(rule, out);
}

static sn_item *start_rule(const sn_old_rule *rule, const char *type, bool is_outermost) {
    sn_item *out = sn_object(rule->arena);
    sn_put_string(out, "type", type);
    if (is_outermost) {
        const char *name = sn_xml_text(rule->element, "name", "");
        sn_put_string(out, "name", *name ? name : NULL);
        if (rule->left_out || !sn_xml_flag(rule->element, "enabled", true)) {
            sn_put_flag(out, "enabled", false);
        }
    }
    return out;
}

static sn_item *written_rule(const sn_old_rule *rule, const sn_subset *bones, bool is_outermost) {
    sn_item *out = start_rule(rule, rule->type, is_outermost);
    sn_put_members(out, rule->keys);
    if (rule->channels & SN_OLD_MORPHS) {
        sn_put_members(out, rule->morph_keys);
    }
    put_weight(rule, out);
    put_selection(rule, bones, out);
    sn_put(out, "rules", rule->rules);
    return out;
}

/* It keeps its place, which counts in a group that fades between its rules. */
static sn_item *placeholder(const sn_old_rule *rule) {
    sn_xml_warn(rule->element, "%s, so the rule is left out%s", rule->left_out, rule->hint ? rule->hint : "");
    sn_item *out = start_rule(rule, "group", true);
    sn_put_string(out, "comment",
                  sn_format(rule->arena, "Was a <%s>, but %s", rule->element->name, rule->left_out));
    sn_put(out, "rules", sn_array(rule->arena));
    return out;
}

/* ---- The engine takes bones as they are listed, and sinew parents first. */

/* Cuts the list before each bone that is above an earlier one of its part. */
static int32_t cut_into_parts(const sn_old_rule *rule, sn_subset **parts) {
    const sn_rig *rig = &rule->import->sources.rig;
    sn_arena *brief = sn_arena_child(rule->arena);
    int32_t *above_part = SN_NEW(brief, int32_t, rig->count); /* counts from 1 */
    int32_t count = 0;
    for (int32_t i = 0; i < rule->bones.count; i++) {
        int32_t bone = rule->bones.items[i];
        if (count == 0 || above_part[bone] == count) {
            *SN_PUSH(rule->arena, *parts, count) = (sn_subset){true, 0, &rule->bones.items[i]};
        }
        (*parts)[count - 1].count++;
        for (; bone != SINEW_NONE && above_part[bone] != count; bone = rig->bones[bone].parent) {
            above_part[bone] = count;
        }
    }
    sn_arena_free(brief);
    return count;
}

/* A bone that the rule reads and that its first bones move, or SINEW_NONE. */
static int32_t moved_input(const sn_old_rule *rule, int32_t bone_count) {
    for (int32_t i = 0; i < bone_count; i++) {
        if (sn_is_below(&rule->import->sources.rig, rule->reads_bone, rule->bones.items[i])) {
            return rule->reads_bone;
        }
        if (rule->reads_offset == rule->bones.items[i]) {
            return rule->reads_offset;
        }
    }
    return SINEW_NONE;
}

static sn_item *in_listed_order(const sn_old_rule *rule) {
    sn_subset *parts = NULL;
    const int32_t count = cut_into_parts(rule, &parts);
    if (count <= 1) {
        return written_rule(rule, &rule->bones, true);
    }
    const int32_t moved = moved_input(rule, rule->bones.count - parts[count - 1].count);
    if (moved != SINEW_NONE) {
        sn_xml_warn(
            rule->element,
            "bones are listed before their parents and move \"%.200s\", which the rule reads, so the pose "
            "may differ from the engine's",
            sn_rig_bone_name(rule->import, moved));
    }
    sn_item *out = start_rule(rule, "group", true);
    sn_put_string(out, "comment", "In steps, as bones were listed before their parents");
    sn_item *rules = sn_put(out, "rules", sn_array(rule->arena));
    sn_old_rule part = *rule;
    for (int32_t i = 0; i < count; i++) {
        sn_put(rules, NULL, written_rule(&part, &parts[i], false));
        part.channels &= SN_OLD_BONES; /* morphs take their turn once */
    }
    return out;
}

/* The engine starts each pose from the last one, which shows unless the first rule covers it. */
static void check_first_rule(const sn_old_rule *rule) {
    sn_converting *file = rule->file;
    const sn_old_target weight = weight_of(rule);
    const bool spares_bones = rule->reach && !(rule->channels & rule->reach & SN_OLD_BONES);
    if (file->depth > 0 || file->has_posed || spares_bones || weight.most <= 0 ||
        !sn_xml_flag(rule->element, "enabled", true)) {
        return;
    }
    file->has_posed = true;
    const bool adds = rule->is_overlay || sn_is_listed(rule->type, "difference bone_transform mirror");
    if ((adds || weight.least < 1) && strcmp(rule->type, "snapshot") != 0) {
        sn_xml_warn(
            rule->element,
            "with no rule under it, this builds on the last pose in the engine, and on "
            "the rest pose in sinew; a first rule {\"type\": \"snapshot\"} brings the last pose back");
    }
}

static sn_item *convert_rule(sn_converting *file, sn_xml *element, const rule_kind *kind) {
    sn_check_limit(element->load, &element->place, (uint64_t)++file->rule_count, SN_MAX_RULES, "rules");
    sn_old_rule rule = read_rule(file, element, kind);
    sn_check_limit(element->load, &element->place, (uint64_t)++file->depth, SN_MAX_NESTING,
                   "levels of rules within rules");
    kind->convert(&rule);
    file->depth--;
    if (rule.left_out) {
        return placeholder(&rule);
    }
    check_first_rule(&rule);
    return rule.follows_order ? in_listed_order(&rule) : written_rule(&rule, &rule.bones, true);
}

sn_item *sn_convert_rules(sn_converting *file, const sn_xml *parent) {
    sn_item *rules = sn_array(file->arena);
    for (sn_xml *child = parent->children; child; child = child->next) {
        for (const rule_kind *kind = kinds; kind < kinds + SN_COUNT(kinds); kind++) {
            if (strcmp(child->name, kind->element) == 0) {
                sn_put(rules, NULL, convert_rule(file, child, kind));
            }
        }
    }
    return rules;
}
