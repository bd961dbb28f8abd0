#include "import/rig.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"

sn_rig_bone *sn_add_bone(sn_arena *arena, sn_rig *rig, const char *name) {
    if (!sn_names_add(&rig->names, arena, name, rig->count)) {
        return NULL;
    }
    sn_check_limit(arena->load, NULL, (uint64_t)rig->count + 1, SN_MAX_BONES, "bones");
    sn_rig_bone *bone = SN_PUSH(arena, rig->bones, rig->count);
    *bone = (sn_rig_bone){.name = name, .parent = SINEW_NONE, .rotation.w = 1};
    return bone;
}

bool sn_is_below(const sn_rig *rig, int32_t bone, int32_t top) {
    while (bone > top) {
        bone = rig->bones[bone].parent;
    }
    return bone == top;
}

static sn_rig_axis read_axis(const sn_xml *element, bool is_mirrored) {
    const double lower = sn_xml_number(element, "lower", 360);
    const double upper = sn_xml_number(element, "upper", 0);
    sn_xml *locked = sn_xml_child(element, "locked");
    const bool is_word = locked && !strchr("+-0123456789", locked->text[0]);
    if (is_word && sn_xml_as_flag(locked->text)) {
        sn_xml_warn(locked, "the engine takes only a number here, so the axis stays unlocked");
    }
    return (sn_rig_axis){.is_locked = locked && !is_word && sn_xml_as_whole(locked, locked->text) != 0,
                         .is_limited = lower < upper,
                         .lower = is_mirrored ? -upper : lower,
                         .upper = is_mirrored ? -lower : upper,
                         .resistance = fmin(fmax(sn_xml_number(element, "resistance", 0), 0), 1)};
}

static void read_bone(sn_arena *arena, sn_rig *rig, sn_xml *element) {
    const char *name = sn_xml_required(element, "name");
    const char *parent_name = sn_xml_text(element, "parent", "");
    const int32_t parent = sn_names_find(&rig->names, parent_name);
    sn_rig_bone *bone = sn_add_bone(arena, rig, name);
    if (!bone) {
        sn_xml_warn(element, "there is a bone \"%.200s\" already, so this one is left out", name);
        return;
    }
    if (parent == SINEW_NONE && *parent_name) {
        sn_xml_warn(element, "no bone \"%.200s\" comes before \"%.200s\", which therefore has no parent%s",
                    parent_name, name, sn_did_you_mean(element->load, parent_name, &rig->names));
    }
    bone->parent = parent;
    bone->position = sn_mirrored(sn_xml_triple(element, "position", 0));
    bone->rotation = sn_turn_of(sn_mirrored(sn_xml_triple(element, "rotation", 0)));
    bone->ik[0] = read_axis(sn_xml_child(element, "ikX"), false);
    bone->ik[1] = read_axis(sn_xml_child(element, "ikY"), false);
    bone->ik[2] = read_axis(sn_xml_child(element, "ikZ"), true);
}

sn_rig sn_read_rig(sn_arena *arena, sn_bytes file, const char *path) {
    sn_xml *root = sn_xml_parse(arena, file, path, "rig");
    sn_rig rig = {0};
    sn_xml *first_dynamic = NULL;
    int dynamic_count = 0;
    SN_XML_EACH(element, root, "bone") {
        read_bone(arena, &rig, element);
        if (strcmp(sn_xml_text(element, "dynamic", ""), "true") == 0 && dynamic_count++ == 0) {
            first_dynamic = element;
        }
    }
    if (first_dynamic) {
        sn_xml_warn(first_dynamic, "physics is left out, so the dynamic bone \"%.200s\"%s will be animated",
                    sn_xml_attribute(first_dynamic, "name"),
                    dynamic_count > 1 ? sn_format(arena, " and %d more", dynamic_count - 1) : "");
    }
    return rig;
}
