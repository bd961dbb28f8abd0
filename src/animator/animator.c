/* What a game can ask of an animator. */
#include "animator/animator.h"

#include "animator/lease.h"

void sinew_animator_destroy(sinew_animator *animator) {
    if (animator && animator->lease) {
        sn_leave_lease(animator);
    } else if (animator) {
        sn_arena_free(&animator->arena);
    }
}

const sinew_model *sinew_animator_model(const sinew_animator *animator) {
    return animator->model;
}

sinew_simd sinew_animator_simd(const sinew_animator *animator) {
    return animator->kernels->simd;
}

int32_t sinew_controller_count(const sinew_animator *animator) {
    return animator->controller_count;
}

sinew_controller sinew_find_controller(const sinew_animator *animator, const char *name) {
    return sn_names_find(&animator->controller_names, name);
}

const sinew_controller_info *sinew_get_controller(const sinew_animator *animator,
                                                  sinew_controller controller) {
    return controller >= 0 && controller < animator->controller_count
               ? &animator->controller_infos[controller]
               : NULL;
}

int32_t sinew_clip_count(const sinew_animator *animator) {
    return animator->clip_count;
}

int32_t sn_find_outer_clip(const sinew_animator *animator, const char *name) {
    const int32_t number = sn_names_find(&animator->clip_names, name);
    return sn_clip_by_number(
        animator, number != SINEW_NONE ? number : sn_numbered_name(name, animator->clip_number_count));
}

sinew_clip sinew_find_clip(const sinew_animator *animator, const char *name) {
    const int32_t index = sn_find_outer_clip(animator, name);
    return index < animator->clip_count ? index : SINEW_NONE;
}

const sinew_clip_info *sinew_get_clip(const sinew_animator *animator, sinew_clip clip) {
    return clip >= 0 && clip < animator->clip_count ? &animator->clip_infos[clip] : NULL;
}

int32_t sinew_event_name_count(const sinew_animator *animator) {
    return animator->event_name_count;
}

sinew_event_id sinew_find_event(const sinew_animator *animator, const char *name) {
    return sn_names_find(&animator->event_names, name);
}

const char *sinew_event_name(const sinew_animator *animator, sinew_event_id id) {
    return id >= 0 && id < animator->event_name_count ? animator->event_name_list[id] : NULL;
}

sinew_bone sinew_root_motion_bone(const sinew_animator *animator) {
    return animator->root_bone;
}

int32_t sinew_socket_count(const sinew_animator *animator) {
    return animator->socket_count;
}

sinew_socket sinew_find_socket(const sinew_animator *animator, const char *name) {
    return sn_names_find(&animator->socket_names, name);
}

const sinew_socket_info *sinew_get_socket(const sinew_animator *animator, sinew_socket socket) {
    return socket >= 0 && socket < animator->socket_count ? &animator->sockets[socket] : NULL;
}

int32_t sinew_snapshot_count(const sinew_animator *animator) {
    return animator->store_count;
}

sinew_snapshot sinew_find_snapshot(const sinew_animator *animator, const char *id) {
    return sn_names_find(&animator->store_names, id);
}

const char *sinew_snapshot_id(const sinew_animator *animator, sinew_snapshot snapshot) {
    return snapshot >= 0 && snapshot < animator->store_count ? animator->stores[snapshot]->id : NULL;
}
