/* The rules that transform, set, copy and limit bones. */
#include <math.h>

#include "import/rules.h"

enum { LOCAL, COMPONENT, TARGET };
static const char *const frames[] = {[LOCAL] = "local", [COMPONENT] = "component", [TARGET] = "target", NULL};

/* A vector that goes from a minimum to a maximum. */
typedef struct sweep {
    const char *key, *minimum, *maximum, *target;
    double neutral;
} sweep;

static bool are_equal(sn_triple a, sn_triple b) {
    return a.v[0] == b.v[0] && a.v[1] == b.v[1] && a.v[2] == b.v[2];
}

static sn_triple read_end(const sn_old_rule *rule, const char *name, double neutral) {
    const sn_triple end = sn_xml_triple(rule->element, name, neutral);
    return neutral == 1 ? end : sn_mirrored(end);
}

/* Where the rule has an amount of its own, a plain value would be scaled by it. */
static sn_item *in_full(const sn_old_rule *rule, sn_item *value, bool rule_has_amount) {
    if (!value || !rule_has_amount) {
        return value;
    }
    sn_item *out = sn_object(rule->arena);
    sn_put(out, "to", value);
    sn_put_double(out, "amount", 1);
    return out;
}

static void put_sweep(const sn_old_rule *rule, const sweep *names, bool even_if_neutral,
                      bool rule_has_amount) {
    const sn_triple from = read_end(rule, names->minimum, names->neutral);
    const sn_triple to = read_end(rule, names->maximum, names->neutral);
    sn_item *amount = sn_number_target(rule, names->target).item;
    const bool is_neutral = sn_is_all(from, names->neutral);
    if (amount && !are_equal(from, to)) {
        sn_item *out = sn_put(rule->keys, names->key, sn_object(rule->arena));
        sn_put(out, "from", is_neutral ? NULL : sn_vector(rule->arena, from));
        sn_put(out, "to", sn_vector(rule->arena, to));
        sn_put(out, "amount", amount);
    } else if (even_if_neutral || !is_neutral) {
        sn_put(rule->keys, names->key, in_full(rule, sn_vector(rule->arena, from), rule_has_amount));
    }
}

/* Returns false if the frame is a bone that is missing. */
static bool put_frame(sn_old_rule *rule) {
    const int frame = sn_xml_word(rule->element, "cframe", frames, COMPONENT);
    if (frame == TARGET) {
        rule->reads_bone = sn_named_bone(rule->import, sn_xml_child(rule->element, "targetBone"));
    }
    if (frame != LOCAL) {
        const char *bone = sn_rig_bone_name(rule->import, rule->reads_bone);
        sn_put_string(rule->keys, "relative_to", bone ? bone : sn_frame_word(rule->import, "model"));
        rule->follows_order = true;
    }
    return frame != TARGET || rule->reads_bone != SINEW_NONE;
}

/* ---- Bone transformator */

/* Returns whether that gives the rule an amount. */
static bool put_axis(const sn_old_rule *rule) {
    const bool is_given = sn_xml_child(rule->element, "axis");
    sn_triple axis = sn_mirrored(is_given ? sn_xml_triple(rule->element, "axis", 0) : (sn_triple){{0, 0, 1}});
    double from = sn_xml_number(rule->element, "minimumAngle", 0);
    sn_item *amount = sn_number_target(rule, "rotation").item;
    if (sn_is_all(axis, 0)) {
        sn_xml_warn(rule->element, "the axis has no length, so nothing turns about it");
        axis.v[2] = 1;
        from = 0;
        amount = NULL;
    }
    sn_put(rule->keys, "axis", sn_vector(rule->arena, axis));
    sn_put(rule->keys, "angle",
           amount ? sn_pair(rule->arena, from, sn_xml_number(rule->element, "maximumAngle", 0))
                  : sn_numeral(rule->arena, from));
    return sn_put(rule->keys, "amount", amount) != NULL;
}

/* Then even a scale of 1 has an effect, as each bone's own is added again. */
static bool overlays_scale(const sn_old_rule *rule) {
    return rule->is_overlay && (rule->channels & SN_OLD_SCALE);
}

static void put_blended(const sn_old_rule *rule, bool uses_axis, bool has_amount) {
    static const sweep position = {"position", "minimumTranslation", "maximumTranslation", "translation", 0};
    static const sweep angles = {"angles", "minimumRotation", "maximumRotation", "rotation", 0};
    static const sweep scale = {"scale", "minimumScaling", "maximumScaling", "scaling", 1};
    if (rule->channels & SN_OLD_POSITION) {
        put_sweep(rule, &position, false, has_amount);
    }
    if (!uses_axis) {
        put_sweep(rule, &angles, false, has_amount);
    }
    if (rule->channels & (SN_OLD_POSITION | SN_OLD_SCALE)) {
        put_sweep(rule, &scale, overlays_scale(rule), has_amount);
    }
}

static void put_direct(const sn_old_rule *rule, bool uses_axis, bool has_amount) {
    sn_put(rule->keys, "position",
           in_full(rule, sn_vector_target(rule, "translation", SN_AS_POSITION), has_amount));
    if (!uses_axis) {
        sn_put(rule->keys, "rotation", sn_vector_target(rule, "rotation", SN_AS_ROTATION));
    }
    sn_item *scale = sn_vector_target(rule, "scaling", SN_AS_SCALE);
    if (!scale && overlays_scale(rule)) {
        scale = sn_vector(rule->arena, (sn_triple){{1, 1, 1}});
    }
    sn_put(rule->keys, "scale", in_full(rule, scale, has_amount));
}

void sn_convert_transformator(sn_old_rule *rule) {
    enum { BLENDED, DIRECT, BONE, INVERSE };
    static const char *const inputs[] = {"targetBlend", "targetDirect", "boneState", "boneStateInverse",
                                         NULL};
    const int input = sn_xml_word(rule->element, "inputSource", inputs, BLENDED);
    const bool uses_axis = sn_xml_flag(rule->element, "useAxis", false);
    const bool has_amount = uses_axis && put_axis(rule);
    rule->reach = SN_OLD_BONES;
    rule->needs_bones = true;
    put_frame(rule);
    if (input == BLENDED) {
        put_blended(rule, uses_axis, has_amount);
    } else if (input == DIRECT) {
        put_direct(rule, uses_axis, has_amount);
    } else {
        const int32_t source = sn_named_bone(rule->import, sn_xml_child(rule->element, "inputBone"));
        rule->left_out = source == SINEW_NONE ? "its input bone is missing" : NULL;
        rule->reads_offset = source;
        sn_put_string(rule->keys, "source", sn_rig_bone_name(rule->import, source));
        if (input == INVERSE) {
            sn_put_flag(rule->keys, "invert", true);
        }
    }
}

/* ---- State manipulator */

static void put_morph_weight(const sn_old_rule *rule) {
    const double from = sn_xml_number(rule->element, "vertexPositionSetMinimum", 0);
    sn_item *amount = sn_number_target(rule, "vertexPositionSet").item;
    sn_item *out = sn_put(rule->morph_keys, "morph_weight",
                          amount ? sn_object(rule->arena) : sn_numeral(rule->arena, from));
    if (amount) {
        sn_put(out, "from", from != 0 ? sn_numeral(rule->arena, from) : NULL);
        sn_put_double(out, "to", sn_xml_number(rule->element, "vertexPositionSetMaximum", 0));
        sn_put(out, "amount", amount);
    }
}

void sn_convert_manipulator(sn_old_rule *rule) {
    static const sweep sweeps[] = {{"position", "positionMinimum", "positionMaximum", "position", 0},
                                   {"angles", "rotationMinimum", "rotationMaximum", "orientation", 0},
                                   {"scale", "sizeMinimum", "sizeMaximum", "size", 1}};
    for (size_t i = 0; i < SN_COUNT(sweeps); i++) {
        if (rule->channels & 1U << i) {
            put_sweep(rule, &sweeps[i], true, false);
        }
    }
    if (rule->channels & SN_OLD_MORPHS) {
        put_morph_weight(rule);
    }
    rule->reach = rule->channels;
    rule->left_out = rule->channels ? NULL : "it has no channel to set";
}

/* ---- Foreign state. Without a source it gives the rest pose, as any source does at a gain of 0. */

/* `names` has the key, the target and the constant. */
static void put_gain(const sn_old_rule *rule, sn_item *out, const char *const names[3], bool has_source) {
    const double constant = has_source ? sn_xml_number(rule->element, names[2], 1) : 0;
    sn_item *target = has_source ? sn_number_target(rule, names[1]).item : NULL;
    if (!sn_put(out, names[0], target) && constant != 1) {
        sn_put_double(out, names[0], constant);
    }
}

static void put_foreign_bone(sn_old_rule *rule) {
    static const char *const spaces[] = {[LOCAL] = "local", [COMPONENT] = "component", NULL};
    static const char *const gains[][3] = {{"position_gain", "position", "scalePosition"},
                                           {"rotation_gain", "orientation", "scaleOrientation"},
                                           {"scale_gain", "size", "scaleSize"}};
    const int32_t source = sn_named_bone(rule->import, sn_xml_child(rule->element, "foreignBone"));
    const bool from_model = sn_xml_word(rule->element, "srcCFrame", spaces, LOCAL) == COMPONENT;
    const bool lands = sn_xml_word(rule->element, "destCFrame", spaces, LOCAL) == COMPONENT;
    if (lands && source == SINEW_NONE) {
        sn_xml_warn(rule->element, "there is no foreign bone to land on, so bones are left alone");
        return;
    }
    rule->reach |= SN_OLD_BONES;
    rule->reads_bone = source;
    rule->follows_order = lands;
    sn_put_string(rule->keys, "source", sn_rig_bone_name(rule->import, source == SINEW_NONE ? 0 : source));
    if (lands) {
        sn_put_string(rule->keys, "space", "model");
        return;
    }
    sn_put_string(rule->keys, "space", from_model ? "model_as_offset" : NULL);
    for (size_t i = 0; i < SN_COUNT(gains); i++) {
        if (rule->channels & 1U << i) {
            put_gain(rule, rule->keys, gains[i], source != SINEW_NONE);
        }
    }
}

void sn_convert_foreign_state(sn_old_rule *rule) {
    static const char *const gain[] = {"morph_gain", "vertexPositionSet", "scaleVertexPositionSet"};
    rule->reach = rule->channels & SN_OLD_MORPHS;
    if (rule->channels & SN_OLD_BONES) {
        put_foreign_bone(rule);
    }
    if (rule->channels & SN_OLD_MORPHS) {
        const int32_t source =
            sn_named_morph(rule->import, sn_xml_child(rule->element, "foreignVertexPositionSet"));
        sn_put_string(rule->morph_keys, "source_morph",
                      sn_morph_name(&rule->import->sources, source == SINEW_NONE ? 0 : source));
        put_gain(rule, rule->morph_keys, gain, source != SINEW_NONE);
    }
    rule->left_out = rule->reach ? NULL : "it has nothing to copy";
}

/* ---- Limit */

typedef struct bounds {
    double min, max; /* infinite where there is none */
} bounds;

/* The engine applies the maximum last. */
static bounds bounds_of(bool has_min, double min, bool has_max, double max) {
    const double upper = has_max ? max : INFINITY;
    return (bounds){has_min ? fmin(min, upper) : -INFINITY, upper};
}

static sn_item *bound(const sn_old_rule *rule, double number) {
    return isinf(number) ? NULL : sn_numeral(rule->arena, number);
}

static bool put_bounds(const sn_old_rule *rule, sn_channel channel) {
    static const char *const names[][6] = {
        {"enablePosMin", "minimumPosition", "enablePosMax", "maximumPosition", "min_position",
         "max_position"},
        {"enableRotMin", "minimumRotation", "enableRotMax", "maximumRotation", "min_rotation",
         "max_rotation"},
        {"enableScaleMin", "minimumScaling", "enableScaleMax", "maximumScaling", "min_scale", "max_scale"}};
    static const char *const axes[] = {"x", "y", "z"};
    const char *const *name = names[channel];
    const sn_triple min = sn_xml_triple(rule->element, name[1], channel == SN_SCALE);
    const sn_triple max = sn_xml_triple(rule->element, name[3], channel == SN_SCALE);
    sn_item *lower = sn_object(rule->arena);
    sn_item *upper = sn_object(rule->arena);
    for (int i = 0; i < 3; i++) {
        /* The engine's angle about X never passes 90 degrees, so a wider bound is none. */
        const double widest = channel == SN_ROTATION && i == 0 ? 90 : INFINITY;
        sn_xml *min_flags = sn_xml_child(rule->element, name[0]);
        sn_xml *max_flags = sn_xml_child(rule->element, name[2]);
        const bool has_min = sn_xml_checked_flag(min_flags, sn_xml_attribute(min_flags, axes[i]));
        const bool has_max = sn_xml_checked_flag(max_flags, sn_xml_attribute(max_flags, axes[i]));
        const bounds held =
            bounds_of(has_min && min.v[i] >= -widest, min.v[i], has_max && max.v[i] <= widest, max.v[i]);
        const bool is_mirrored = i == 2 && channel != SN_SCALE;
        sn_put(lower, axes[i], bound(rule, is_mirrored ? -held.max : held.min));
        sn_put(upper, axes[i], bound(rule, is_mirrored ? -held.min : held.max));
    }
    sn_put_filled(rule->keys, name[4], lower);
    sn_put_filled(rule->keys, name[5], upper);
    return lower->count + upper->count > 0;
}

static bool put_morph_bounds(const sn_old_rule *rule) {
    const sn_xml *element = rule->element;
    const bounds held = bounds_of(sn_xml_flag(element, "enableVertexPositionSetMin", false),
                                  sn_xml_number(element, "minimumVertexPositionSet", 0),
                                  sn_xml_flag(element, "enableVertexPositionSetMax", false),
                                  sn_xml_number(element, "maximumVertexPositionSet", 1));
    sn_put(rule->morph_keys, "min_morph", bound(rule, held.min));
    sn_put(rule->morph_keys, "max_morph", bound(rule, held.max));
    return !isinf(held.min) || !isinf(held.max);
}

void sn_convert_limit(sn_old_rule *rule) {
    rule->reach = 0;
    for (sn_channel channel = SN_POSITION; channel <= SN_SCALE; channel++) {
        rule->reach |= put_bounds(rule, channel) ? SN_OLD_BONES : 0;
    }
    if (rule->reach && !put_frame(rule)) {
        rule->left_out = "its target bone is missing";
    }
    if (rule->follows_order && rule->is_overlay) {
        sn_xml_warn(rule->element,
                    "the engine overlays all channels of a bone that is out of bounds, and sinew "
                    "only those that are, so the pose may differ");
    }
    if ((rule->channels & SN_OLD_MORPHS) && put_morph_bounds(rule)) {
        rule->reach |= SN_OLD_MORPHS;
    }
    if (!rule->reach) {
        rule->left_out = "it has no bound that could be reached";
    }
}
