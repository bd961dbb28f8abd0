/* What a locomotion gives a game, and an instance. */
#include "animator/instance.h"
#include "animator/keys.h"
#include "locomotion/locomotion.h"
#include "math/functions.h"

sinew_body sinew_locomotion_body(const sinew_locomotion *locomotion) {
    const sn_body *body = &locomotion->body;
    const float scale = locomotion->options.scale;
    const float speed = (float)sn_speed_of(body);
    double sine;
    double cosine;
    sn_sin_cos_degrees(body->heading / 2, &sine, &cosine);
    return (sinew_body){
        .transform = {{(float)body->position[0], (float)body->position[1], (float)body->position[2]},
                      {0, (float)sine, 0, (float)cosine},
                      {scale, scale, scale}},
        .velocity = {(float)body->velocity.x, 0, (float)body->velocity.z},
        .heading = (float)body->heading,
        .speed = speed,
        .signed_speed = sn_goes_backwards(body) ? -speed : speed,
        .direction = (float)sn_half_turns(body->course - body->heading),
        .look_x = (float)body->look_x.value,
        .look_y = (float)body->look_y.value,
        .turning = (float)body->turning,
        .stance = (float)body->stance.value,
        .tilt_offset = (float)body->tilt_offset,
        .tilt_x = (float)body->tilt_x.value,
        .tilt_y = (float)body->tilt_y.value,
        .is_moving = sn_wishes_to_move(body),
        .is_turning_in_place = body->in_place_left != 0,
        .is_on_ground = body->is_on_ground != 0};
}

/* A turn that goes back plays the other clip from as far before its end as this one had come. */
static void feed_turn_in_place(const sn_body *body, sinew_instance *instance, sinew_controller controller) {
    if (body->in_place_restarted != 0) {
        sinew_set(instance, controller, 0);
    }
    if (body->in_place_reversed != 0) {
        const sn_controller *own = &instance->animator->controllers[controller];
        sinew_set(instance, controller, (float)(own->max - instance->numbers[own->goal]));
    }
    sinew_advance(instance, controller, (float)body->in_place_seconds);
}

/* Along a direction that counts from the body. */
static float velocity_along(const sn_body *body, double direction) {
    double sine;
    double cosine;
    sn_sin_cos_degrees(body->heading + direction, &sine, &cosine);
    return (float)(body->velocity.x * sine + body->velocity.z * cosine);
}

static void feed(const sinew_locomotion *self, const sinew_body *now, sinew_instance *instance) {
    const sinew_animator *animator = instance->animator;
    const float values[SN_FEED_COUNT] = {[SN_FEED_SPEED] = now->speed,
                                         [SN_FEED_SIGNED_SPEED] = now->signed_speed,
                                         [SN_FEED_DIRECTION] = now->direction,
                                         [SN_FEED_DISTANCE] = (float)self->body.distance,
                                         [SN_FEED_SIGNED_DISTANCE] = (float)self->body.signed_distance,
                                         [SN_FEED_LOOK_X] = now->look_x,
                                         [SN_FEED_LOOK_Y] = now->look_y,
                                         [SN_FEED_TURNING] = now->turning,
                                         [SN_FEED_STANCE] = now->stance,
                                         [SN_FEED_TILT_OFFSET] = now->tilt_offset,
                                         [SN_FEED_TILT_X] = now->tilt_x,
                                         [SN_FEED_TILT_Y] = now->tilt_y,
                                         [SN_FEED_VELOCITY_X] = velocity_along(&self->body, 90),
                                         [SN_FEED_VELOCITY_Z] = velocity_along(&self->body, 0),
                                         [SN_FEED_MOVING] = now->is_moving,
                                         [SN_FEED_TURNING_IN_PLACE] = now->is_turning_in_place};
    for (const sn_fed *fed = animator->fed; fed < SN_END(animator->fed, animator->fed_count); fed++) {
        if (fed->feed == SN_FEED_TURN_IN_PLACE) {
            feed_turn_in_place(&self->body, instance, fed->controller);
        } else if (fed->feed == SN_FEED_DISTANCE || fed->feed == SN_FEED_SIGNED_DISTANCE) {
            sinew_advance(instance, fed->controller, values[fed->feed]);
        } else {
            sinew_set(instance, fed->controller, values[fed->feed]);
        }
    }
}

void sinew_locomotion_apply_to_all(sinew_locomotion *locomotion, sinew_instance *const *instances,
                                   size_t count) {
    const sinew_body now = sinew_locomotion_body(locomotion);
    for (size_t i = 0; i < count; i++) {
        feed(locomotion, &now, instances[i]);
        sinew_set_transform(instances[i], &now.transform);
        sinew_set_ground(instances[i], &locomotion->options.ground);
    }
    sn_body *body = &locomotion->body;
    body->distance = body->signed_distance = 0;
    body->in_place_seconds = body->in_place_restarted = body->in_place_reversed = 0;
}

void sinew_locomotion_apply(sinew_locomotion *locomotion, sinew_instance *instance) {
    sinew_locomotion_apply_to_all(locomotion, &instance, 1);
}
