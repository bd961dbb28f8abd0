/* What a game sets, and how controllers follow it. */
#include "animator/controllers.h"

#include <sinew/crowd.h>

#include "animator/playing.h"
#include "math/functions.h"

/* A smoothed value arrives once it is this near, as a share of its range, so that weights do reach 0 and 1.
 */
#define ARRIVED 1e-7

double sn_wrap(double value, double min, double max) {
    const double span = max - min;
    if (!(span > 0) || !isfinite(value)) {
        return min;
    }
    const double beyond = fmod(value - min, span);
    const double wrapped = min + (beyond < 0 ? beyond + span : beyond);
    return wrapped < max ? wrapped : min;
}

float sn_float_in_range(const sn_controller *controller, double value) {
    return (float)(controller->wrap && (float)value >= controller->max ? controller->min : value);
}

static const sn_controller *controller_of(const sinew_instance *instance, sinew_controller handle) {
    const sinew_animator *animator = instance->animator;
    return (uint32_t)handle < (uint32_t)animator->controller_count ? &animator->controllers[handle] : NULL;
}

static bool are_finite(const float *values, int count) {
    float zero = 0;
    for (int i = 0; i < count; i++) {
        zero += values[i] * 0.0F;
    }
    return zero == 0;
}

bool sinew_set(sinew_instance *instance, sinew_controller controller, float value) {
    const sn_controller *own = controller_of(instance, controller);
    if (!own || own->frozen || !isfinite(value)) {
        return false;
    }
    instance->numbers[own->goal] = sn_into_range(own, value);
    return true;
}

static void advance(sinew_instance *instance, uint32_t index, double delta) {
    const sn_controller *controller = &instance->animator->controllers[index];
    const double goal = sn_into_range(controller, instance->numbers[controller->goal] + delta);
    const double from = instance->numbers[index];
    const double to = sn_into_range(controller, from + delta);
    instance->numbers[index] = to;
    instance->numbers[controller->goal] = goal;
    if (controller->travels) {
        sn_note_travel(instance, index, from, to, delta);
    }
}

bool sinew_advance(sinew_instance *instance, sinew_controller controller, float delta) {
    const sn_controller *own = controller_of(instance, controller);
    if (!own || own->frozen || !isfinite(delta)) {
        return false;
    }
    advance(instance, (uint32_t)controller, delta);
    return true;
}

static int32_t vector_size(const sinew_instance *instance, sinew_controller handle) {
    return controller_of(instance, handle) ? instance->animator->controllers[handle].vector_size : 0;
}

static float *set_vector_of(sinew_instance *instance, sinew_controller handle) {
    return instance->inputs + instance->animator->controllers[handle].vector_goal;
}

bool sinew_set_vector(sinew_instance *instance, sinew_controller controller, float x, float y, float z) {
    const int32_t size = vector_size(instance, controller);
    if (size == 0 || x * 0.0F + y * 0.0F + z * 0.0F != 0) {
        return false;
    }
    float *vector = set_vector_of(instance, controller);
    if (size == 4) {
        sn_rotation_from_degrees((const float[3]){x, y, z}, vector);
    } else {
        vector[0] = x;
        vector[1] = y;
        vector[2] = z;
    }
    return true;
}

bool sinew_set_rotation(sinew_instance *instance, sinew_controller controller, float x, float y, float z,
                        float w) {
    float rotation[4] = {x, y, z, w};
    if (vector_size(instance, controller) != 4 || !are_finite(rotation, 4) || !sn_normalize(rotation, 4)) {
        return false;
    }
    memcpy(set_vector_of(instance, controller), rotation, sizeof rotation);
    return true;
}

float sinew_value(const sinew_instance *instance, sinew_controller controller) {
    const sn_controller *own = controller_of(instance, controller);
    return own ? sn_float_in_range(own, instance->numbers[controller]) : 0;
}

bool sn_tidy_transform(const sinew_transform *given, sinew_transform *tidy) {
    *tidy = *given;
    return are_finite(tidy->position, 3) && are_finite(tidy->rotation, 4) && are_finite(tidy->scale, 3) &&
           sn_normalize(tidy->rotation, 4);
}

bool sinew_set_transform(sinew_instance *instance, const sinew_transform *transform) {
    sinew_transform tidy;
    if (!transform || !sn_tidy_transform(transform, &tidy)) {
        return false;
    }
    if (instance->animator->world) {
        float *world = instance->inputs + instance->animator->world + SN_WORLD_FLOATS;
        memcpy(world + SN_WORLD_POSITION, tidy.position, sizeof tidy.position);
        memcpy(world + SN_WORLD_ROTATION, tidy.rotation, sizeof tidy.rotation);
        memcpy(world + SN_WORLD_SCALE, tidy.scale, sizeof tidy.scale);
    }
    return true;
}

bool sinew_set_detail(sinew_instance *instance, int32_t detail) {
    instance->next_detail = detail >= 0 ? detail : instance->next_detail;
    return detail >= 0;
}

bool sinew_set_pose_interval(sinew_instance *instance, int32_t frames) {
    if (frames >= 1) {
        const uint32_t held = frames < SN_MOST_POSE_INTERVAL ? (uint32_t)frames : SN_MOST_POSE_INTERVAL;
        instance->pose_interval = held & SN_MOST_POSE_INTERVAL;
    }
    return frames >= 1;
}

/* A wrapping controller goes the short way round. */
static double follow_value(const sn_controller *controller, double value, double goal, double share) {
    const double span = controller->max - controller->min;
    double gap = goal - value;
    if (controller->wrap && fabs(gap) > span / 2) {
        gap -= gap > 0 ? span : -span;
    }
    const double near = ARRIVED * (span < 1 ? span : 1);
    return fabs(gap * (1 - share)) <= near ? goal : sn_into_range(controller, value + gap * share);
}

static void follow_vector(float vector[4], const float goal[4], int32_t size, double share) {
    if (size == 4) {
        const sn_quat turned = quat_slerp(quat_all(vector), quat_all(goal), (float)share);
        memcpy(vector, (const float[4]){turned.x, turned.y, turned.z, turned.w}, 4 * sizeof(float));
        return;
    }
    for (int i = 0; i < 3; i++) {
        const double left = ((double)goal[i] - vector[i]) * (1 - share);
        vector[i] = fabs(left) <= ARRIVED ? goal[i] : (float)(goal[i] - left);
    }
}

/* The value is rounded as one that a game sets is, so that it can meet a curve's point. */
static void follow_connection(sinew_instance *instance, sn_connection connection) {
    const sn_controller *from = &instance->animator->controllers[connection.from];
    const sn_controller *to = &instance->animator->controllers[connection.to];
    const double span = from->max - from->min;
    const double place = span > 0 ? (instance->numbers[connection.from] - from->min) / span : 0;
    instance->numbers[connection.to] = (float)(to->min + place * (to->max - to->min));
}

void sn_move_controllers(sinew_instance *instance, double dt) {
    const sinew_animator *animator = instance->animator;
    const sn_update_plan *plan = &animator->plan;
    for (uint32_t i = 0; i < plan->timed.count; i++) {
        advance(instance, plan->timed.items[i], dt);
    }
    for (uint32_t i = 0; i < plan->smoothed.count && dt > 0; i++) {
        const uint32_t index = plan->smoothed.items[i];
        const sn_controller *controller = &animator->controllers[index];
        const sinew_controller_info *info = &animator->controller_infos[index];
        const double goal = instance->numbers[controller->goal];
        if (instance->numbers[index] != goal || controller->vector) {
            const double share = sn_approach(dt / info->smooth);
            instance->numbers[index] = follow_value(controller, instance->numbers[index], goal, share);
            if (controller->vector) {
                follow_vector(instance->inputs + controller->vector + SN_UNLATCHED,
                              instance->inputs + controller->vector_goal, info->vector_size, share);
            }
        }
    }
    for (uint32_t i = 0; i < plan->connection_count; i++) {
        follow_connection(instance, plan->connections[i]);
    }
}

void sinew_settle(sinew_instance *instance) {
    const sinew_animator *animator = instance->animator;
    sn_forget_histories(instance);
    for (uint32_t i = 0; i < animator->plan.smoothed.count; i++) {
        const uint32_t index = animator->plan.smoothed.items[i];
        const sn_controller *controller = &animator->controllers[index];
        instance->numbers[index] = instance->numbers[controller->goal];
        if (controller->vector) {
            memcpy(instance->inputs + controller->vector + SN_UNLATCHED,
                   instance->inputs + controller->vector_goal, 4 * sizeof(float));
        }
    }
}

void sn_release_triggers(sinew_instance *instance) {
    const sinew_animator *animator = instance->animator;
    for (uint32_t i = 0; i < animator->plan.triggers.count; i++) {
        const uint32_t index = animator->plan.triggers.items[i];
        instance->numbers[index] = animator->controllers[index].min;
        instance->numbers[animator->controllers[index].goal] = animator->controllers[index].min;
    }
}
