/* Controllers keep their names and ranges. What their vectors are follows from the rules that read them. */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "import/converting.h"

static const char *const use_words[] = {"position", "rotation", "scale"};

static void read_range(sn_old_controller *controller) {
    controller->max = 1;
    for (sn_xml *child = controller->element->children; child; child = child->next) {
        if (strcmp(child->name, "limits") == 0) {
            controller->min = sn_xml_as_number(child, sn_xml_required(child, "min"));
            controller->max = sn_xml_as_number(child, sn_xml_required(child, "max"));
        } else if (strcmp(child->name, "limit") == 0) {
            controller->min = sn_xml_number(child, "minimum", 0);
            controller->max = sn_xml_number(child, "maximum", 1);
        }
    }
    controller->min = fmin(controller->min, controller->max);
}

void sn_read_controllers(sn_converting *file) {
    SN_XML_EACH(element, file->source->root, "controller") {
        sn_check_limit(element->load, &element->place, (uint64_t)file->controller_count + 1,
                       SN_MAX_CONTROLLERS, "controllers");
        const int32_t number = file->controller_count;
        const char *name = sn_xml_text(element, "name", "");
        sn_old_controller *controller = SN_PUSH(file->arena, file->controllers, file->controller_count);
        *controller = (sn_old_controller){.element = element, .old_name = name, .is_live = true};
        controller->name = *name && sn_names_add(&file->names, file->arena, name, number) ? name : NULL;
        read_range(controller);
        sn_xml_skip(element, "limits limit clamp frozen value vector locomotionAttribute locomotionLeg "
                             "vectorSimulation");
    }
    for (int32_t i = 0; i < file->controller_count; i++) {
        sn_old_controller *controller = &file->controllers[i];
        if (!controller->name) {
            const bool is_named = *controller->old_name;
            const char *wish =
                is_named ? controller->old_name : sn_format(file->arena, "controller_%d", (int)i);
            controller->name = sn_unique_name(file->arena, &file->names, wish);
            sn_xml_warn(controller->element, "this controller %s, so it is called \"%.200s\"",
                        is_named ? "has the name of an earlier one" : "has no name", controller->name);
        }
    }
}

sn_old_controller *sn_controller_at(const sn_converting *file, sn_xml *element, int32_t number) {
    if (number < -1 || number >= file->controller_count) {
        sn_xml_warn(element, "there is no controller %d, so none is used", (int)number);
        return NULL;
    }
    return number >= 0 && file->controllers[number].is_live ? &file->controllers[number] : NULL;
}

static bool has_vector(const sn_old_controller *controller) {
    return controller->names[SN_AS_POSITION] || controller->names[SN_AS_ROTATION] ||
           controller->names[SN_AS_SCALE];
}

const char *sn_use_vector(sn_converting *file, sn_old_controller *controller, sn_vector_use use) {
    if (!has_vector(controller)) {
        controller->names[use] = controller->name;
    } else if (!controller->names[use]) {
        controller->names[use] = sn_unique_name(
            file->arena, &file->names, sn_format(file->arena, "%s_%s", controller->name, use_words[use]));
        if (!file->is_inner) {
            sn_xml_warn(
                controller->element,
                "the vector of \"%.200s\" also serves as a %s, which the new controller \"%.200s\" takes",
                controller->name, use_words[use], controller->names[use]);
        }
    }
    return controller->names[use];
}

/* Older files have the attributes' own names, and newer ones the editor's. */
static void put_feed(sn_item *out, const sn_xml *element) {
    static const char *const feeds[][2] = {{"elapsedTime", "time"},
                                           {"lookUpDown", "look_y"},
                                           {"lookLeftRight", "look_x"},
                                           {"lookVertical", "look_y"},
                                           {"lookHorizontal", "look_x"},
                                           {"movingSpeed", "speed"},
                                           {"relativeMovingSpeed", "signed_speed"},
                                           {"movingDirection", "direction"},
                                           {"turningSpeed", "turning"},
                                           {"stance", "stance"},
                                           {"displacement", "distance"},
                                           {"relativeDisplacement", "signed_distance"},
                                           {"timeTurnIP", "turn_in_place"},
                                           {"bodyTiltOffset", "tilt_offset"},
                                           {"bodyTiltUpDown", "tilt_y"},
                                           {"bodyTiltLeftRight", "tilt_x"},
                                           {"tiltOffset", "tilt_offset"},
                                           {"tiltVertical", "tilt_y"},
                                           {"tiltHorizontal", "tilt_x"}};
    const char *attribute = sn_xml_text(element, "locomotionAttribute", "");
    for (size_t i = 0; i < SN_COUNT(feeds); i++) {
        if (strcmp(feeds[i][0], attribute) == 0) {
            sn_put_string(out, "feed", feeds[i][1]);
            return;
        }
    }
    if (*attribute && strcmp(attribute, "none") != 0) {
        sn_put_string(out, "comment", sn_format(out->arena, "The engine's editor fed it %s", attribute));
    }
}

static void put_behaviour(sn_item *out, const sn_old_controller *controller) {
    const sn_xml *element = controller->element;
    const double value = sn_xml_number(element, "value", 0);
    if (!sn_xml_flag(element, "clamp", true)) {
        sn_put_flag(out, "wrap", true);
    }
    if (value != 0) {
        sn_put_double(out, "value", value);
    }
    if (sn_xml_flag(element, "frozen", false)) {
        sn_put_flag(out, "frozen", true);
    }
    put_feed(out, element);
}

static void put_vector(sn_item *out, const sn_old_controller *controller, sn_vector_use use) {
    const sn_triple vector = sn_xml_triple(controller->element, "vector", 0);
    const sn_triple mirrored =
        sn_scaled(sn_mirrored(vector), use == SN_AS_ROTATION ? SN_DEGREES_PER_RADIAN : 1);
    sn_put(out, use == SN_AS_ROTATION ? "rotation" : "vector",
           sn_vector(out->arena, use == SN_AS_SCALE ? vector : mirrored));
}

/* A game may set a vector that no rule reads yet. */
static void keep_unread_vector(sn_converting *file, sn_old_controller *controller) {
    const char *hint = sn_xml_text(controller->element, "vectorSimulation", "");
    if (strcmp(hint, "rotation") == 0) {
        sn_use_vector(file, controller, SN_AS_ROTATION);
    } else if (strcmp(hint, "position") == 0 ||
               !sn_is_all(sn_xml_triple(controller->element, "vector", 0), 0)) {
        sn_use_vector(file, controller, SN_AS_POSITION);
    }
}

sn_item *sn_convert_controllers(sn_converting *file) {
    sn_item *all = sn_object(file->arena);
    for (int32_t i = 0; i < file->controller_count; i++) {
        sn_old_controller *controller = &file->controllers[i];
        if (!controller->is_live) {
            continue;
        }
        sn_item *out = sn_put(all, controller->name, sn_object(file->arena));
        if (controller->min != 0 || controller->max != 1) {
            sn_put(out, "range", sn_pair(file->arena, controller->min, controller->max));
        }
        if (!file->is_inner) {
            put_behaviour(out, controller);
        }
        if (!file->is_inner && !has_vector(controller)) {
            keep_unread_vector(file, controller);
        }
        for (sn_vector_use use = 0; use < SN_VECTOR_USES; use++) {
            const char *name = controller->names[use];
            if (name) {
                put_vector(name == controller->name ? out : sn_put(all, name, sn_object(file->arena)),
                           controller, use);
            }
        }
    }
    return all;
}
