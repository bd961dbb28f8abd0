/* A rule's inputs: from lists of link numbers to names. */
#include <math.h>
#include <string.h>

#include "import/rules.h"

void sn_check_targets(const sn_old_rule *rule, const char *names) {
    SN_XML_EACH(target, rule->element, "target") {
        const char *name = sn_xml_required(target, "name");
        if (strcmp(name, "blendFactor") != 0 && !sn_is_listed(name, names)) {
            sn_report(target->load, SINEW_ERROR_VALUE, &target->place,
                      "<%s> has no target \"%.100s\"; it has: blendFactor%s%s", rule->element->name, name,
                      *names ? " " : "", names);
        }
        sn_xml_skip(target, "link");
    }
}

typedef struct link_list {
    int32_t count;
    sn_old_link *links;
} link_list;

static link_list live_links(const sn_old_rule *rule, const char *names) {
    link_list live = {0};
    SN_XML_EACH(target, rule->element, "target") {
        if (!sn_is_listed(sn_xml_required(target, "name"), names)) {
            continue;
        }
        SN_XML_EACH(element, target, "link") {
            const int32_t number = sn_xml_as_whole(element, element->text);
            if (number < 0 || number >= rule->file->link_count) {
                sn_xml_warn(element, "there is no link %d, so it is left out", (int)number);
            } else if (rule->file->links[number].name) {
                *SN_PUSH(rule->arena, live.links, live.count) = rule->file->links[number];
            }
        }
    }
    return live;
}

sn_old_target sn_number_target(const sn_old_rule *rule, const char *name) {
    const link_list live = live_links(rule, name);
    sn_old_target target = {live.count > 1 ? sn_array(rule->arena) : NULL, 1, 1};
    for (int32_t i = 0; i < live.count; i++) {
        const sn_old_link *link = &live.links[i];
        const double ends[] = {target.least * link->least, target.least * link->most,
                               target.most * link->least, target.most * link->most};
        target.least = fmin(fmin(ends[0], ends[1]), fmin(ends[2], ends[3]));
        target.most = fmax(fmax(ends[0], ends[1]), fmax(ends[2], ends[3]));
        if (live.count > 1) {
            sn_put_string(target.item, NULL, link->name);
        } else {
            target.item = sn_string(rule->arena, link->name);
        }
    }
    return target;
}

void sn_put_target(const sn_old_rule *rule, const char *key, const char *name, double constant,
                   double usual) {
    if (!sn_put(rule->keys, key, sn_number_target(rule, name).item) && constant != usual) {
        sn_put_double(rule->keys, key, constant);
    }
}

sn_item *sn_vector_target(const sn_old_rule *rule, const char *names, sn_vector_use use) {
    const link_list live = live_links(rule, names);
    for (int32_t i = 0; i < live.count; i++) {
        if (live.links[i].controller) {
            return sn_string(rule->arena, sn_use_vector(rule->file, live.links[i].controller, use));
        }
    }
    return NULL;
}
