/* Moves an instance to another animator: its state is built anew, filled by name, and then swapped in. */
#include <sinew/playing.h>

#include "animator/carrying.h"
#include "animator/fade.h"
#include "animator/lease.h"
#include "animator/machines.h"
#include "animator/runtime_masks.h"

static void keep_controllers(const sinew_instance *old, sinew_instance *next, bool with_travel) {
    for (sinew_controller is = 0; is < next->animator->controller_count; is++) {
        const sinew_controller was =
            sinew_find_controller(old->animator, next->animator->controller_infos[is].name);
        if (was != SINEW_NONE) {
            sn_keep_controller(old, was, next, is);
        }
        if (was != SINEW_NONE && with_travel) {
            sn_carry_travel(old, was, next, is);
        }
    }
}

static void keep_store(const sinew_instance *old, const sn_store *from, sinew_instance *next,
                       const sn_store *to) {
    const sn_skeleton *skeleton = &next->animator->model->skeleton;
    const float *pose = sn_last_stored(old, from);
    if (pose) {
        sn_transfer_pose(&old->animator->model->skeleton, pose, skeleton,
                         sn_store_copy(next, to, skeleton->rest));
    }
}

/* What the game has given the instance, beside its controllers. */
static void keep_surroundings(const sinew_instance *old, sinew_instance *next) {
    const sinew_animator *from = old->animator;
    const sinew_animator *to = next->animator;
    for (sinew_snapshot is = 0; is < to->store_count; is++) {
        const sinew_snapshot was = sinew_find_snapshot(from, to->stores[is]->id);
        if (was != SINEW_NONE) {
            keep_store(old, from->stores[was], next, to->stores[is]);
        }
    }
    if (from->below && to->below) {
        keep_store(old, from->below, next, to->below);
        next->inputs[sn_share_below_at(to) + SN_UNLATCHED] =
            old->inputs[sn_share_below_at(from) + SN_UNLATCHED];
    }
    if (from->world && to->world) {
        memcpy(next->inputs + to->world + SN_WORLD_FLOATS, old->inputs + from->world + SN_WORLD_FLOATS,
               SN_WORLD_FLOATS * sizeof(float));
    }
}

/* The state's clocks start again, as all others do. */
static void keep_state(const sinew_instance *old, sinew_machine was, sinew_instance *next, sinew_machine is) {
    const sn_machine_numbers *from = sn_numbers_of(old->animator->plan.playing->machines[was], old);
    const char *name = sinew_state_name(old->animator, was, (sinew_state)from->current);
    const char *forced = sinew_state_name(old->animator, was, (sinew_state)from->forced - 1);
    const sinew_state state = sinew_find_state(next->animator, is, name);
    if (state != SINEW_NONE) {
        sn_numbers_of(next->animator->plan.playing->machines[is], next)->current = state;
    }
    sinew_set_state(next, is, sinew_find_state(next->animator, is, forced), (float)from->forced_seconds);
}

static void keep_states(const sinew_instance *old, sinew_instance *next) {
    for (sinew_machine is = 0; is < sinew_machine_count(next->animator); is++) {
        const sinew_machine was = sinew_find_machine(old->animator, sinew_machine_name(next->animator, is));
        if (was != SINEW_NONE) {
            keep_state(old, was, next, is);
        }
    }
    if (sinew_machine_count(next->animator) > 0) {
        sn_show_machines(next);
    }
}

/* A crowd instance is lent the room to work its pose out. False if memory runs out. */
static bool keep_pose(sinew_instance *old, sinew_instance *next, sinew_allocator allocator) {
    sn_outputs *lent = NULL;
    if (!old->outputs) {
        sn_carving carving = {0};
        sn_carve_outputs(&carving, old->animator, false);
        if (!sn_carving_allocate(&carving, allocator)) {
            return false;
        }
        lent = sn_carve_outputs(&carving, old->animator, false);
    }
    sinew_instance posable = sn_with_outputs(old, lent);
    sn_transfer_pose(&old->animator->model->skeleton, sn_current_pose(lent ? &posable : old),
                     &next->animator->model->skeleton, sn_faded_pose(next));
    sn_release_carved(lent);
    if (next->animator->plan.previous_pose) {
        sn_store_copy(next, next->animator->plan.previous_pose, sn_faded_pose(next));
    }
    return true;
}

bool sinew_switch(sinew_instance *instance, const sinew_animator *animator,
                  const sinew_switch_options *options) {
    const sinew_switch_options chosen = options ? *options : (sinew_switch_options){.fade = 0};
    if (!animator || !isfinite(chosen.fade) || chosen.fade < 0 || !isfinite(chosen.phase)) {
        return false;
    }
    const sinew_allocator allocator = sn_carved_allocator(instance);
    sinew_instance next = *instance;
    next.animator = animator;
    next.is_stale = next.is_fading = true;
    if (!sn_allocate_switched_state(&next, allocator)) {
        return false;
    }
    sn_start_state(&next, chosen.phase);
    uint32_t *pairs = chosen.carry_on ? sn_pair_carried(instance->animator, animator, allocator) : NULL;
    if ((chosen.carry_on && !pairs) || !keep_pose(instance, &next, allocator)) {
        sn_release_carved(pairs);
        sn_release_carved(next.numbers);
        return false;
    }
    sn_fade_numbers(&next)[SN_FADE_SHARE] = 1;
    sn_fade_numbers(&next)[SN_FADE_SECONDS] = chosen.fade;
    if (!chosen.reset_controllers) {
        keep_controllers(instance, &next, chosen.carry_on);
    }
    keep_surroundings(instance, &next);
    sn_keep_masks(instance, &next);
    if (pairs) {
        sn_carry_on(instance, &next, pairs);
        sn_release_carved(pairs);
    } else {
        keep_states(instance, &next);
    }
    next.is_leasing = sn_join_lease(animator);
    if (instance->is_leasing) {
        sn_leave_lease(instance->animator);
    }
    if (instance->was_switched) {
        sn_release_carved(instance->numbers);
    }
    *instance = next;
    return true;
}
