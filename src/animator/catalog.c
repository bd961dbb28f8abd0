/* The tables of clips, controllers and sockets, which rules and games look names up in. */
#include <inttypes.h>

#include "animator/controllers.h"
#include "animator/stages.h"

typedef struct clip_list {
    const sn_preparing *prep;
    sinew_clip_info *infos;
} clip_list;

static void add_clips(const clip_list *list, sn_clip_set set, const sn_value *library) {
    sinew_animator *animator = list->prep->animator;
    sn_arena *keep = list->prep->keep;
    const int32_t first = animator->clip_count;
    const char *prefix = library ? library->items[SN_LIBRARY_PREFIX].text : NULL;
    bool warned = false;
    for (const sn_clip *clip = set.items; clip < set.items + set.count; clip++) {
        const char *name = clip->name;
        if (prefix && *prefix) {
            name = name ? sn_format(keep, "%s%s", prefix, name)
                        : sn_format(keep, "%s#%" PRId32, prefix, animator->clip_count - first);
        }
        if (name && !sn_names_add(&animator->clip_names, keep, name, animator->clip_count)) {
            if (library && !warned && sn_names_find(&animator->clip_names, name) < first) {
                sn_report(keep->load, SINEW_WARNING, library->place,
                          "an earlier file has a clip \"%.200s\" too, so this one's is \"#%" PRId32
                          "\"; a \"prefix\" would tell them apart",
                          name, animator->clip_count);
                warned = true;
            }
            name = NULL;
        }
        list->infos[animator->clip_count] = (sinew_clip_info){name, clip->duration, clip->bytes};
        animator->clips[animator->clip_count++] = clip;
    }
}

void sn_list_clips(sn_preparing *prep) {
    const sn_sources *sources = prep->sources;
    const sn_value *libraries = &sources->description->items[SN_FILE_LIBRARIES];
    sinew_animator *animator = prep->animator;
    if (!sources->model) {
        return;
    }
    uint64_t count = (uint64_t)sources->model->clips.count;
    for (int32_t i = 0; i < libraries->count; i++) {
        count += (uint64_t)sources->libraries[i].count;
    }
    sn_check_limit(prep->load, libraries->place, count, SN_MAX_CLIPS, "clips");
    const clip_list list = {prep, SN_NEW(prep->keep, sinew_clip_info, count)};
    animator->clip_infos = list.infos;
    animator->clips = SN_NEW(prep->keep, const sn_clip *, count);
    add_clips(&list, sources->model->clips, NULL);
    for (int32_t i = 0; i < libraries->count; i++) {
        if (sources->libraries[i].count > 0) {
            add_clips(&list, sources->libraries[i], &libraries->items[i]);
        }
    }
    for (sinew_clip clip = 0; clip < animator->clip_count; clip++) {
        if (!list.infos[clip].name) {
            list.infos[clip].name = sn_name_by_number(&animator->clip_names, prep->keep, clip);
            sn_names_add(&animator->clip_names, prep->keep, list.infos[clip].name, clip);
        }
    }
}

static void add_to(const sn_preparing *prep, sn_controller_list *list, sinew_controller controller) {
    *SN_PUSH(prep->keep, list->items, list->count) = (uint32_t)controller;
}

static void describe_controller(const sn_preparing *prep, const sn_value *keys, sinew_controller_info *info) {
    info->feed = keys[SN_CONTROLLER_FEED].text;
    info->min = (float)keys[SN_CONTROLLER_RANGE].numbers[0];
    info->max = (float)keys[SN_CONTROLLER_RANGE].numbers[1];
    info->smooth = sn_number(&keys[SN_CONTROLLER_SMOOTH]);
    info->wrap = sn_flag(&keys[SN_CONTROLLER_WRAP]);
    info->frozen = sn_flag(&keys[SN_CONTROLLER_FROZEN]);
    info->trigger = sn_flag(&keys[SN_CONTROLLER_TRIGGER]);
    const sn_value *vector = &keys[SN_CONTROLLER_VECTOR];
    const sn_value *rotation = &keys[SN_CONTROLLER_ROTATION];
    if (vector->given && rotation->given) {
        sn_report(prep->load, SINEW_ERROR_VALUE, rotation->place,
                  "a controller has a \"vector\" or a \"rotation\", not both");
    }
    if (vector->given || rotation->given) {
        info->vector_size = vector->given ? 3 : 4;
        sn_numbers(vector->given ? vector : rotation, info->vector_size, info->vector);
    }
}

static sn_controller plan_controller(const sn_preparing *prep, const sn_value *keys, sinew_controller index,
                                     sinew_controller_info *info) {
    sn_update_plan *plan = &prep->animator->plan;
    sn_controller controller = {.min = info->min,
                                .max = info->max,
                                .goal = (uint32_t)index,
                                .vector_size = (uint8_t)info->vector_size,
                                .wrap = info->wrap,
                                .frozen = info->frozen};
    info->value =
        sn_float_in_range(&controller, sn_into_range(&controller, sn_number(&keys[SN_CONTROLLER_VALUE])));
    if (info->smooth > 0) {
        controller.goal = sn_new_number(prep);
        add_to(prep, &plan->smoothed, index);
    }
    if (info->vector_size > 0) {
        controller.vector = sn_new_latched_inputs(prep, 4);
        controller.vector_goal = info->smooth > 0 ? sn_new_inputs(prep, 4) : controller.vector + 4;
    }
    if (keys[SN_CONTROLLER_FEED].index == SN_FEED_TIME && !info->frozen) {
        add_to(prep, &plan->timed, index);
    }
    if (info->trigger && !info->frozen) {
        add_to(prep, &plan->triggers, index);
    }
    return controller;
}

void sn_list_controllers(sn_preparing *prep, const sn_value *controllers) {
    sinew_animator *animator = prep->animator;
    sinew_controller_info *infos = SN_NEW(prep->keep, sinew_controller_info, controllers->count);
    sn_controller *items = SN_NEW(prep->keep, sn_controller, controllers->count);
    animator->controller_infos = infos;
    animator->controllers = items;
    animator->controller_count = controllers->count;
    animator->number_count = (uint32_t)controllers->count;
    for (sinew_controller i = 0; i < controllers->count; i++) {
        infos[i].name = sn_copy_text(prep->keep, controllers->items[i].name);
        sn_names_add(&animator->controller_names, prep->keep, infos[i].name, i);
        describe_controller(prep, controllers->items[i].items, &infos[i]);
        items[i] = plan_controller(prep, controllers->items[i].items, i, &infos[i]);
    }
}

void sn_list_sockets(sn_preparing *prep, const sn_value *sockets) {
    sinew_animator *animator = prep->animator;
    sinew_socket_info *infos = SN_NEW(prep->keep, sinew_socket_info, sockets->count);
    animator->sockets = infos;
    animator->socket_count = sockets->count;
    for (sinew_socket i = 0; i < sockets->count; i++) {
        const sn_value *keys = sockets->items[i].items;
        infos[i] = (sinew_socket_info){sn_copy_text(prep->keep, sockets->items[i].name),
                                       keys[SN_SOCKET_BONE].index,
                                       {.scale = {1, 1, 1}}};
        sn_numbers(&keys[SN_SOCKET_POSITION], 3, infos[i].offset.position);
        sn_numbers(&keys[SN_SOCKET_ROTATION], 4, infos[i].offset.rotation);
        sn_names_add(&animator->socket_names, prep->keep, infos[i].name, i);
    }
}
