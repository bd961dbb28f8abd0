/* Controllers and links that nothing reads. */
#include "sweep/words.h"

static const sn_place *name_place_of(const sn_value *entry) {
    return entry->name_place ? entry->name_place : entry->place;
}

static const char *idle_reader_text(const sn_sweeping *sweep, sinew_controller controller) {
    const sn_inspected *inspected = sweep->inspected;
    for (int32_t i = 0; i < inspected->link_count; i++) {
        const sn_link_info *link = &inspected->links[i];
        if (link->controller == controller && link->name) {
            return sn_format(sweep->arena, "; only the unused link \"%.60s\" reads it", link->name);
        }
    }
    return "";
}

void sn_find_unused(sn_sweeping *sweep) {
    const sn_inspected *inspected = sweep->inspected;
    const sn_value *controllers = &inspected->description->items[SN_FILE_CONTROLLERS];
    for (sinew_controller i = 0; i < controllers->count; i++) {
        if (!inspected->controller_is_used[i]) {
            sn_warn(sweep, name_place_of(&controllers->items[i]),
                    "the controller %s is unused: no rule or transition depends on it%s",
                    sn_dial_text(sweep, i), idle_reader_text(sweep, i));
        }
    }
    for (int32_t i = 0; i < inspected->link_count; i++) {
        const sn_link_info *link = &inspected->links[i];
        if (link->name && !link->is_used) {
            sn_warn(sweep, name_place_of(link->description),
                    "the link \"%.60s\" is unused: no rule or transition reads it", link->name);
        }
    }
}
