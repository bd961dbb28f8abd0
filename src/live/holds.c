#include "live/holds.h"

#include <stdlib.h>

#include "animator/controllers.h"
#include "animator/playing.h"
#include "base/hash.h"

typedef union setting {
    double value;
    float vector[4];
} setting;

/* Of a controller's value, or of its vector. */
typedef struct grip {
    bool is_overridden, is_held;
    bool is_new; /* `aim` has changed */
    setting aim;
    setting left;  /* the goal as the last update left it, so that any other is the game's */
    setting games; /* the last of those */
} grip;

typedef struct sn_hold {
    uint64_t name;
    int32_t vector_size;
    grip value, vector;
    double shown; /* the value as the last update left it, which a game's advance would move */
} hold;

uint64_t sn_controller_hash(const char *name) {
    return sn_hash_text(0, name);
}

static hold *find(const sn_holds *holds, uint64_t name) {
    for (int32_t i = 0; i < holds->count; i++) {
        if (holds->items[i].name == name) {
            return &holds->items[i];
        }
    }
    return NULL;
}

static bool is_in_use(const grip *part) {
    return part->is_overridden || part->is_held;
}

bool sn_fit_holds(sn_holds *holds, const sinew_animator *animator) {
    if (holds->items && holds->fingerprint == animator->fingerprint) {
        return true;
    }
    const sn_holds next = {animator->fingerprint, animator->controller_count,
                           calloc((size_t)animator->controller_count + 1, sizeof(hold))};
    if (!next.items) {
        return false;
    }
    for (int32_t i = 0; i < next.count; i++) {
        next.items[i].name = sn_controller_hash(animator->controller_infos[i].name);
        next.items[i].vector_size = animator->controller_infos[i].vector_size;
    }
    for (int32_t i = 0; holds->items && i < holds->count; i++) {
        const hold *old = &holds->items[i];
        hold *same = is_in_use(&old->value) || is_in_use(&old->vector) ? find(&next, old->name) : NULL;
        const sinew_controller_info *info = same ? &animator->controller_infos[same - next.items] : NULL;
        if (info && !info->trigger && !info->frozen) {
            same->value = old->value;
            same->shown = old->shown;
        }
        if (info && info->vector_size == old->vector_size) {
            same->vector = old->vector;
        }
    }
    free(holds->items);
    *holds = next;
    return true;
}

void sn_free_holds(sn_holds *holds) {
    free(holds->items);
    *holds = (sn_holds){0};
}

/* The setter knows the forms that a vector may be given in, so it is asked and then undone. */
static void hold_vector(grip *part, sinew_instance *instance, sinew_controller handle,
                        const sn_override *given) {
    float *goal = instance->inputs + instance->animator->controllers[handle].vector_goal;
    const float *to = given->vector;
    float was[4];
    memcpy(was, goal, sizeof was);
    if (given->vector_size == 4 ? sinew_set_rotation(instance, handle, to[0], to[1], to[2], to[3])
                                : sinew_set_vector(instance, handle, to[0], to[1], to[2])) {
        memcpy(part->aim.vector, goal, sizeof was);
        memcpy(goal, was, sizeof was);
        part->is_overridden = part->is_new = true;
    }
}

void sn_hold(sn_holds *holds, sinew_instance *instance, const sn_override *given) {
    hold *item = find(holds, given->controller);
    if (!item) {
        return;
    }
    const sinew_controller handle = (sinew_controller)(item - holds->items);
    const sinew_controller_info *info = &instance->animator->controller_infos[handle];
    if (given->has_value && info->trigger) {
        sinew_set(instance, handle, given->value);
    } else if (given->has_value && !info->frozen) {
        item->value.aim.value = given->value;
        item->value.is_overridden = item->value.is_new = true;
    }
    if (given->vector_size > 0 && info->vector_size > 0) {
        hold_vector(&item->vector, instance, handle, given);
    }
}

static void let_go(grip *part) {
    if (part->is_overridden) {
        part->aim = part->games;
        part->is_overridden = false;
        part->is_new = true;
    }
}

void sn_let_go(sn_holds *holds, uint64_t controller) {
    hold *item = find(holds, controller);
    if (item) {
        let_go(&item->value);
        let_go(&item->vector);
    }
}

void sn_let_all_go(sn_holds *holds) {
    for (int32_t i = 0; i < holds->count; i++) {
        let_go(&holds->items[i].value);
        let_go(&holds->items[i].vector);
    }
}

void sn_restart_holds(sn_holds *holds) {
    for (int32_t i = 0; i < holds->count; i++) {
        holds->items[i].value.is_held = holds->items[i].vector.is_held = false;
    }
}

/* `goal` and `shown` are `size` bytes of the instance, and the same ones unless the controller is smoothed.
 */
static void apply(grip *part, void *goal, void *shown, size_t size, sn_holding how) {
    const bool is_wanted = part->is_overridden || how.of_all;
    if (!is_wanted && !part->is_held) {
        return;
    }
    if (!part->is_held || memcmp(goal, &part->left, size) != 0) {
        memcpy(&part->games, goal, size);
    }
    if (!part->is_overridden && (!part->is_held || !is_wanted)) {
        part->aim = part->games;
    }
    memcpy(goal, &part->aim, size);
    if (how.at_once && (part->is_new || part->is_overridden)) {
        memcpy(shown, &part->aim, size);
    }
    part->is_held = is_wanted;
    part->is_new = false;
}

static bool is_timed(const sn_update_plan *plan, uint32_t index) {
    bool found = false;
    for (uint32_t i = 0; i < plan->timed.count; i++) {
        found |= plan->timed.items[i] == index;
    }
    return found;
}

static void apply_value(hold *item, sinew_instance *instance, uint32_t index, sn_holding how) {
    const sinew_animator *animator = instance->animator;
    const sn_controller *controller = &animator->controllers[index];
    double *numbers = instance->numbers;
    if (item->value.is_held && controller->goal != index) {
        numbers[index] = sn_into_range(controller, item->shown);
    }
    item->value.aim.value = sn_into_range(controller, item->value.aim.value);
    apply(&item->value, &numbers[controller->goal], &numbers[index], sizeof(double), how);
    if (!item->value.is_held) {
        return;
    }
    /* The update advances one that is fed with time, so that starts as far behind, and travels nowhere. */
    const double value = numbers[index];
    const double lead = is_timed(&animator->plan, index) ? how.dt : 0;
    numbers[controller->goal] -= lead;
    numbers[index] = value - lead;
    sn_travel *travel =
        controller->travels ? SN_AMONG(sn_travel, numbers, animator->plan.playing->travels[index]) : NULL;
    if (travel && (travel->amount != 0 || lead != 0)) {
        *travel = (sn_travel){.leg = {value, value - lead, 0}, .amount = 0 - lead};
    }
}

void sn_apply_holds(sn_holds *holds, sinew_instance *instance, sn_holding how) {
    for (int32_t i = 0; i < holds->count; i++) {
        const sn_controller *controller = &instance->animator->controllers[i];
        if (!instance->animator->controller_infos[i].trigger && !controller->frozen) {
            apply_value(&holds->items[i], instance, (uint32_t)i, how);
        }
        if (controller->vector) {
            apply(&holds->items[i].vector, instance->inputs + controller->vector_goal,
                  instance->inputs + controller->vector + SN_UNLATCHED, sizeof(float[4]), how);
        }
    }
}

void sn_note_holds(sn_holds *holds, const sinew_instance *instance) {
    for (int32_t i = 0; i < holds->count; i++) {
        const sn_controller *controller = &instance->animator->controllers[i];
        hold *item = &holds->items[i];
        item->shown = instance->numbers[i];
        item->value.left.value = instance->numbers[controller->goal];
        if (controller->vector) {
            memcpy(item->vector.left.vector, instance->inputs + controller->vector_goal, sizeof(float[4]));
        }
    }
}

uint32_t sn_list_overrides(const sn_holds *holds, uint64_t *hashes) {
    uint32_t count = 0;
    for (int32_t i = 0; i < holds->count; i++) {
        if (holds->items[i].value.is_overridden || holds->items[i].vector.is_overridden) {
            hashes[count++] = holds->items[i].name;
        }
    }
    return count;
}
