/* The rules that run other rules. */
#include <math.h>
#include <string.h>

#include "import/rules.h"

/* The engine copies only what the rule lists into the pose that it starts from. */
static void start_from_pose(const sn_old_rule *rule) {
    if (rule->bones.is_listed || rule->morphs.is_listed || rule->needs_bones) {
        sn_put_string(rule->keys, "start", "masked");
    }
}

void sn_convert_group(sn_old_rule *rule) {
    static const char *const applications[] = {"all", "selection", NULL};
    if (sn_xml_flag(rule->element, "useCurrentState", false)) {
        start_from_pose(rule);
    } else {
        sn_put_string(rule->keys, "start", "rest");
    }
    if (sn_xml_word(rule->element, "applicationType", applications, 0) == 1) {
        sn_put_target(rule, "crossfade", "selection", 0, NAN);
    }
    rule->rules = sn_convert_rules(rule->file, rule->element);
}

/* The first with that name in its file, or SINEW_NONE. */
static int32_t controller_named(const sn_converting *file, const char *name) {
    int32_t index = sn_names_find(&file->names, name);
    if (!*name) {
        for (index = 0; index < file->controller_count && *file->controllers[index].old_name;) {
            index++;
        }
    }
    const bool is_one = index >= 0 && index < file->controller_count;
    return is_one && strcmp(file->controllers[index].old_name, name) == 0 ? index : SINEW_NONE;
}

/* For each of the inner file's controllers, the number of one of ours or SINEW_NONE. */
static int32_t *read_connections(const sn_old_rule *rule, const sn_converting *inner) {
    int32_t *ours = SN_NEW(rule->arena, int32_t, inner->controller_count);
    const bool by_name = !sn_xml_find(rule->element->children, "connection");
    for (int32_t i = 0; i < inner->controller_count; i++) {
        ours[i] = by_name ? controller_named(rule->file, inner->controllers[i].old_name) : SINEW_NONE;
    }
    SN_XML_EACH(connection, rule->element, "connection") {
        const char *legacy = sn_xml_attribute(connection, "target");
        const int32_t theirs =
            legacy ? sn_xml_as_whole(connection, legacy) : controller_named(inner, connection->text);
        const int32_t number = sn_xml_as_whole(connection, sn_xml_required(connection, "controller"));
        if (theirs < 0 || theirs >= inner->controller_count) {
            sn_xml_warn(connection,
                        "the sub-animator has no controller \"%.200s\", so the connection is left out",
                        legacy ? legacy : connection->text);
        } else {
            ours[theirs] = sn_controller_at(rule->file, connection, number) ? number : SINEW_NONE;
        }
    }
    return ours;
}

static void put_connection(sn_item *connect, const char *theirs, const char *ours) {
    sn_put_string(connect, theirs, strcmp(theirs, ours) != 0 ? ours : NULL);
}

/* A controller's number goes along with whichever of its vectors has its name. */
static void connect_controller(const sn_old_rule *rule, const sn_old_controller *theirs,
                               sn_old_controller *ours, sn_item *connect) {
    const char *source = ours->name;
    for (sn_vector_use use = 0; use < SN_VECTOR_USES; use++) {
        if (theirs->names[use] == theirs->name) {
            source = sn_use_vector(rule->file, ours, use);
        }
    }
    put_connection(connect, theirs->name, source);
    for (sn_vector_use use = 0; use < SN_VECTOR_USES; use++) {
        if (theirs->names[use] && theirs->names[use] != theirs->name) {
            put_connection(connect, theirs->names[use], sn_use_vector(rule->file, ours, use));
        }
    }
}

static bool runs_directly(const sn_old_rule *rule) {
    const double full = sn_xml_flag(rule->element, "invertBlendFactor", false) ? 0 : 1;
    return !rule->is_overlay && !sn_number_target(rule, "blendFactor").item &&
           sn_xml_number(rule->element, "blendFactor", 1) == full &&
           (rule->channels & SN_OLD_BONES) == SN_OLD_BONES &&
           sn_xml_flag(rule->element, "enableVertexPositionSet", true);
}

void sn_convert_sub_animator(sn_old_rule *rule) {
    const sn_source *source = sn_sub_animator(&rule->import->sources, rule->element);
    if (!source) {
        rule->type = "animation";
        sn_put_string(rule->keys, "clip", sn_rest_clip(&rule->import->sources));
        sn_put_double(rule->keys, "time", 0);
        return;
    }
    sn_converting inner = sn_start_converting(rule->import, source, rule->file->depth);
    const int32_t *ours = read_connections(rule, &inner);
    for (int32_t i = 0; i < inner.controller_count; i++) {
        sn_old_controller *theirs = &inner.controllers[i];
        theirs->is_live = sn_controller_at(rule->file, rule->element, ours[i]) != NULL;
        /* The engine takes no notice of the range, so an empty one must not stop what comes through. */
        theirs->max = theirs->max > theirs->min ? theirs->max : theirs->min + fmax(1, fabs(theirs->min));
    }
    const sn_converted converted = sn_convert_inner(&inner);
    sn_item *connect = sn_object(rule->arena);
    for (int32_t i = 0; i < inner.controller_count; i++) {
        if (converted.controllers[i].is_live) {
            connect_controller(rule, &converted.controllers[i], &rule->file->controllers[ours[i]], connect);
        }
    }
    sn_put_string(rule->keys, "file", converted.file_name);
    sn_put_filled(rule->keys, "connect", connect);
    /* Unless it runs directly, its links read the pose from before it, as they do under a masked start. */
    rule->needs_bones = converted.reads_pose && !runs_directly(rule);
    rule->file->reads_pose |= converted.reads_pose;
    start_from_pose(rule);
}
