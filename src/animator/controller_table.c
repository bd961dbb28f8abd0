/* The table of controllers: the file's own, and then those of each use of an inner file. */
#include "animator/controllers.h"
#include "animator/stages.h"
#include "math/functions.h"

static void add_to(const sn_preparing *prep, sn_controller_list *list, sinew_controller controller) {
    *SN_PUSH(prep->keep, list->items, list->count) = (uint32_t)controller;
}

static void describe_controller(const sn_preparing *prep, const sn_value *keys, sinew_controller_info *info) {
    info->value = sn_number(&keys[SN_CONTROLLER_VALUE]);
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
    info->value = sn_float_in_range(&controller, sn_into_range(&controller, info->value));
    if (info->smooth > 0) {
        controller.goal = sn_new_number(prep);
        add_to(prep, &plan->smoothed, index);
    }
    if (info->vector_size > 0) {
        controller.vector = sn_new_latched_inputs(prep, 4);
        controller.vector_goal = info->smooth > 0 ? sn_new_inputs(prep, 4) : controller.vector + SN_UNLATCHED;
    }
    if (info->feed && keys[SN_CONTROLLER_FEED].index == SN_FEED_TIME && !info->frozen) {
        add_to(prep, &plan->timed, index);
    }
    if (info->trigger && !info->frozen) {
        add_to(prep, &plan->triggers, index);
    }
    return controller;
}

static sinew_controller add_controller(const sn_preparing *prep, const sn_value *own,
                                       sinew_controller_info info) {
    const sinew_controller index = prep->animator->all_controller_count++;
    prep->controllers[index] = plan_controller(prep, own->items, index, &info);
    prep->controller_infos[index] = info;
    prep->broken_controllers[index] = own->broken;
    return index;
}

void sn_list_controllers(sn_preparing *prep, const sn_value *controllers) {
    sinew_animator *animator = prep->animator;
    const int32_t most = prep->sources->controller_count;
    animator->controller_infos = prep->controller_infos = SN_NEW(prep->keep, sinew_controller_info, most);
    animator->controllers = prep->controllers = SN_NEW(prep->keep, sn_controller, most);
    prep->broken_controllers = SN_NEW(prep->scratch, bool, most);
    animator->controller_count = controllers->count;
    animator->number_count = (uint32_t)most;
    for (int32_t i = 0; i < controllers->count; i++) {
        const sn_value *own = &controllers->items[i];
        sinew_controller_info info = {.name = sn_copy_text(prep->keep, own->name)};
        describe_controller(prep, own->items, &info);
        sn_names_add(&animator->controller_names, prep->keep, info.name, add_controller(prep, own, info));
        const int32_t feed = own->items[SN_CONTROLLER_FEED].index;
        if (info.feed && feed > SN_FEED_TIME) {
            *SN_PUSH(prep->keep, animator->fed, animator->fed_count) = (sn_fed){i, feed};
        }
    }
}

static const char *vector_word(int32_t size) {
    return size == 4 ? "rotation" : "vector";
}

static void hold_at(const sn_preparing *prep, const sn_value *constant, sinew_controller_info *info) {
    if (constant->width == 1) {
        info->value = sn_number(constant);
        info->frozen = true;
    } else if (info->vector_size < constant->width) {
        sn_report(prep->load, SINEW_ERROR_VALUE, constant->place, "its controller has no %s",
                  constant->width == 4 ? "\"rotation\"" : "\"vector\" or \"rotation\"");
    } else {
        float given[4];
        sn_numbers(constant, 4, given);
        memcpy(info->vector, given, sizeof given);
        if (info->vector_size > constant->width) {
            sn_rotation_from_degrees(given, info->vector);
        }
    }
}

static sinew_controller connect_to(const sn_preparing *prep, const sn_value *own, const sn_value *source,
                                   sinew_controller_info info) {
    const sinew_controller_info *ours = &prep->controller_infos[source->index];
    if (ours->min == info.min && ours->max == info.max && ours->vector_size == info.vector_size &&
        !own->broken) {
        return source->index;
    }
    const bool shares_vector = info.vector_size > 0 && ours->vector_size == info.vector_size;
    if (info.vector_size > 0 && !shares_vector && !prep->broken_controllers[source->index]) {
        sn_report(prep->load, ours->vector_size > 0 ? SINEW_ERROR_VALUE : SINEW_WARNING, source->place,
                  "its controller \"%.200s\" has a \"%s\", but the one that it connects to has none",
                  own->name, vector_word(info.vector_size));
    }
    /* Only the range, and a vector that is not shared, are its own. */
    sinew_controller_info follower = {
        .min = info.min, .max = info.max, .vector_size = shares_vector ? 0 : info.vector_size};
    memcpy(follower.vector, shares_vector ? ours->vector : info.vector, sizeof follower.vector);
    const sinew_controller index = add_controller(prep, own, follower);
    if (shares_vector) {
        prep->controller_infos[index].vector_size = info.vector_size;
        prep->controllers[index].vector = prep->controllers[source->index].vector;
        prep->controllers[index].vector_goal = prep->controllers[source->index].vector_goal;
    }
    sn_update_plan *plan = &prep->animator->plan;
    *SN_PUSH(prep->keep, plan->connections, plan->connection_count) =
        (sn_connection){(uint32_t)source->index, (uint32_t)index};
    return index;
}

sinew_controller sn_add_inner_controller(const sn_preparing *prep, const sn_value *own,
                                         const sn_value *source) {
    sinew_controller_info info = {0};
    describe_controller(prep, own->items, &info);
    if (source->index != SINEW_NONE) {
        return connect_to(prep, own, source, info);
    }
    if (source->width > 0 && !source->broken && !own->broken) {
        hold_at(prep, source, &info);
    }
    return add_controller(prep, own, info);
}
