/* Links get names. One that only passes a controller on gives way to that controller's name. */
#include <math.h>

#include "base/limits.h"
#include "import/converting.h"

static const char *const parameters[] = {"positionX", "positionY", "positionZ", "rotationX", "rotationY",
                                         "rotationZ", "scaleX",    "scaleY",    "scaleZ",    NULL};
static const char *const components[] = {"position_x", "position_y", "position_z", "rotation_x", "rotation_y",
                                         "rotation_z", "scale_x",    "scale_y",    "scale_z"};
enum { POSITION_Z = 2, ROTATION_Z = 5 };

/* An empty range holds the input at the curve's start. */
static sn_curve_input input_over(double min, double max) {
    return (sn_curve_input){.from = min, .to = max > min ? max : min + fmax(1, fabs(min))};
}

static sn_curve_input put_range(sn_item *out, const sn_xml *limits, bool is_mirrored) {
    const double min = limits ? sn_xml_as_number(limits, sn_xml_attribute(limits, "min")) : 0;
    const char *written_max = sn_xml_attribute(limits, "max");
    const double max = fmax(min, written_max ? sn_xml_as_number(limits, written_max) : 1);
    if (is_mirrored && max > min) {
        sn_put(out, "range", sn_pair(out->arena, -max, -min));
        return (sn_curve_input){.from = -min, .to = -max};
    }
    sn_put(out, "range", sn_pair(out->arena, min, max));
    return input_over(min, max);
}

/* Returns the source's name, or NULL if there is none. */
static const char *put_source(sn_converting *file, sn_xml *element, sn_item *out, sn_old_link *link,
                              sn_curve_input *input) {
    link->controller = sn_controller_at(file, element, sn_xml_whole(element, "controller", -1));
    if (link->controller) {
        sn_put_string(out, "controller", link->controller->name);
        *input = input_over(link->controller->min, link->controller->max);
        return link->controller->name;
    }
    const char *bone =
        sn_rig_bone_name(file->import, sn_named_bone(file->import, sn_xml_child(element, "bone")));
    if (bone) {
        const int parameter = sn_xml_word(element, "boneParameter", parameters, POSITION_Z);
        sn_put_string(out, "bone", bone);
        sn_put_string(out, "component", components[parameter]);
        *input = put_range(out, sn_xml_child(element, "boneLimits"),
                           parameter == POSITION_Z || parameter == ROTATION_Z);
        return bone;
    }
    const int32_t morph = sn_named_morph(file->import, sn_xml_child(element, "vertexPositionSet"));
    if (morph == SINEW_NONE) {
        return NULL;
    }
    sn_xml_warn(element, "the engine ignores a link from a vertex position set, but sinew follows it");
    sn_put_string(out, "morph", sn_morph_name(&file->import->sources, morph));
    *input = put_range(out, sn_xml_child(element, "vertexPositionSetLimits"), false);
    return sn_morph_name(&file->import->sources, morph);
}

static int32_t read_repeat(sn_xml *element) {
    const int32_t repeat = sn_xml_whole(element, "repeat", 1);
    if (repeat < 1) {
        sn_xml_warn(element, "a <repeat> of %d counts as 1", (int)repeat);
    }
    return repeat;
}

static sn_old_link convert_link(sn_converting *file, sn_xml *element, sn_item *all) {
    sn_old_link link = {0};
    sn_curve_input input = {0};
    sn_item *out = sn_object(file->arena);
    const char *source = put_source(file, element, out, &link, &input);
    if (!source) {
        return link;
    }
    file->reads_pose |= !link.controller;
    const int32_t repeat = read_repeat(element);
    input.repeats = repeat > 1;
    sn_put_curve(out, element, input, &link);
    if (input.repeats) {
        sn_put(out, "repeat", sn_whole(file->arena, repeat));
    }
    if (sn_xml_flag(element, "wrapY", false)) {
        sn_put_flag(out, "wrap_output", true);
        link.least = 0;
        link.most = 1;
    }
    if (link.controller && out->count == 1) {
        link.name = source;
        return link;
    }
    const char *wish = sn_xml_text(element, "name", "");
    if (!*wish || sn_names_find(&file->names, wish) != SINEW_NONE) {
        wish = sn_format(file->arena, "%s_link", *wish ? wish : source);
    }
    link.name = sn_unique_name(file->arena, &file->names, wish);
    sn_put(all, link.name, out);
    return link;
}

sn_item *sn_convert_links(sn_converting *file) {
    sn_item *all = sn_object(file->arena);
    SN_XML_EACH(element, file->source->root, "link") {
        sn_check_limit(element->load, &element->place, (uint64_t)file->link_count + 1, SN_MAX_LINKS, "links");
        const sn_old_link link = convert_link(file, element, all);
        *SN_PUSH(file->arena, file->links, file->link_count) = link;
        sn_xml *mapping = sn_xml_find(element->children, "mapping");
        if (mapping) {
            sn_xml_warn(mapping, "the engine no longer reads <mapping>, so it is left out");
        }
        sn_xml_skip(element, "name repeat curve bone boneParameter boneLimits vertexPositionSet "
                             "vertexPositionSetLimits wrapY mapping");
    }
    return all;
}
