#include "live/puppet.h"

#include "animator/controllers.h"
#include "animator/keys.h"

/* Clips that bring the root less than this share of the wished speed walk on the spot. */
#define LEAST_ROOT_SHARE 0.1F

#define USUAL_SPEED_RANGE 4.0F

void sn_puppet_destroy(sn_puppet *puppet) {
    if (puppet->instance) {
        sn_tap_forget(puppet->tap, puppet->instance);
    }
    sinew_instance_destroy(puppet->instance);
    sinew_locomotion_destroy(puppet->legs);
}

void sn_puppet_poll(sn_puppet *puppet) {
    sn_tap_poll(puppet->tap, NULL);
    sinew_reloader_catch_up(puppet->tap->reloader, puppet->instance);
    if (!puppet->instance) {
        puppet->instance = sinew_instance_create(sinew_reloader_animator(puppet->tap->reloader), NULL);
        if (puppet->instance && sn_tap_watch(puppet->tap, puppet->instance, "preview")) {
            sn_tap_poll(puppet->tap, NULL);
        }
    }
}

/* Each update, as a game would: so an edit to a first value shows, and so does a release. */
static void set_first_values(sinew_instance *instance) {
    const sinew_animator *animator = instance->animator;
    for (sinew_controller i = 0; i < animator->controller_count; i++) {
        const sinew_controller_info *info = &animator->controller_infos[i];
        const bool runs_on =
            info->feed && (strcmp(info->feed, "time") == 0 || strstr(info->feed, "distance") ||
                           strcmp(info->feed, "turn_in_place") == 0);
        if (!info->trigger && !runs_on) {
            sinew_set(instance, i, info->value);
        }
        if (info->vector_size > 0) {
            memcpy(instance->inputs + animator->controllers[i].vector_goal, info->vector,
                   sizeof info->vector);
        }
    }
}

static bool can_sidestep(const sinew_animator *animator) {
    bool found = false;
    for (uint32_t i = 0; i < animator->fed_count; i++) {
        found |= animator->fed[i].feed == SN_FEED_DIRECTION || animator->fed[i].feed == SN_FEED_VELOCITY_X;
    }
    return found;
}

/* Returns whether it is the clips that move the body. With no ground given, all is flat. */
static bool drive(sn_puppet *puppet, float dt) {
    const sinew_body body = sinew_locomotion_body(puppet->legs);
    const float speed = fmaxf(fabsf(puppet->wish.speed), body.speed);
    const bool faces_travel = puppet->wish.speed != 0 && !can_sidestep(puppet->instance->animator);
    const sinew_locomotion_options options = {.facing = faces_travel ? SINEW_FACE_TRAVEL : SINEW_FACE_LOOK,
                                              .root_motion = puppet->root_speed > LEAST_ROOT_SHARE * speed,
                                              .velocity.range = fmaxf(speed, USUAL_SPEED_RANGE),
                                              .turn_time = 0.4F};
    sinew_locomotion_configure(puppet->legs, &options);
    sinew_locomotion_wish(puppet->legs, &puppet->wish);
    sinew_locomotion_update(puppet->legs, dt);
    sinew_locomotion_apply(puppet->legs, puppet->instance);
    return options.root_motion;
}

void sn_puppet_update(sn_puppet *puppet, float dt) {
    sn_tap *tap = puppet->tap;
    if (!puppet->instance || tap->picked != puppet->instance) {
        return;
    }
    dt = sn_tap_obey(tap, dt);
    if (!puppet->legs || tap->was_reset) {
        sinew_locomotion_destroy(puppet->legs);
        puppet->legs = sinew_locomotion_create(NULL);
        tap->was_reset = false;
    }
    if (!puppet->legs) {
        return;
    }
    set_first_values(puppet->instance);
    if (!puppet->is_driven) {
        sinew_locomotion_stop(puppet->legs);
    }
    const bool follows_root = !puppet->is_driven || drive(puppet, dt);
    const sinew_transform place = sinew_locomotion_body(puppet->legs).transform;
    sinew_set_transform(puppet->instance, &place);
    sn_tap_update(tap, dt, &place);

    const sinew_motion motion = sinew_root_motion(puppet->instance);
    if (dt > 0) {
        puppet->root_speed = hypotf(motion.move[0], motion.move[2]) / dt;
    }
    if (follows_root) {
        sinew_locomotion_move(puppet->legs, motion);
    }
}
