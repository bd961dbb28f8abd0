#include "game.h"

#define WALKING_SPEED 1.25F
#define RUNNING_SPEED 4.0F
#define CAMERA_DISTANCE 3.6F

bool game_create(game *self, const char *animator_folder) {
    *self = (game){.look_y = -10, .beam = 1};
    world_build(&self->level);
    return hero_create(&self->player, animator_folder, &self->level, (vec3s){{0, hill_height(0, -9), -9}});
}

void game_destroy(game *self) {
    hero_destroy(&self->player);
}

static sinew_wish wish_of(const game *self, const input *keys) {
    const int ahead = keys->forward - keys->back;
    const int left = keys->left - keys->right;
    const float sign = ahead < 0 ? -1 : 1; /* it backs away rather than turn its back on the look */
    const float steepness = glm_smoothstep(18, 25, fabsf(self->player.body.tilt_y)); /* 1 on the stairs */
    const float pace =
        (keys->run ? RUNNING_SPEED : WALKING_SPEED) * (keys->crouch ? 0.6F : 1) * (1 - 0.5F * steepness);
    return (sinew_wish){.speed = ahead || left ? sign * pace : 0,
                        .direction = self->look_x + glm_deg(atan2f(sign * (float)left, sign * (float)ahead)),
                        .look_x = self->look_x,
                        .look_y = self->look_y,
                        .stance = keys->crouch};
}

static void look_at_keypad(game *self, float dt) {
    const vec3s way = glms_normalize(glms_vec3_sub(keypad_key('5'), self->eye));
    const float share = 1 - expf(-4 * dt);
    self->look_x += share * remainderf(glm_deg(atan2f(way.x, way.z)) - self->look_x, 360);
    self->look_y += share * (glm_deg(asinf(way.y)) - self->look_y);
}

static vec3s direction_of(float left, float up) {
    const float level = cosf(glm_rad(up));
    return (vec3s){{sinf(glm_rad(left)) * level, sinf(glm_rad(up)), cosf(glm_rad(left)) * level}};
}

/* The head carries the eye, but the mouse aims it, so that the view never waits for the body to turn. */
static void place_camera(game *self) {
    const bool is_aside = self->view == FROM_THE_SIDE;
    const float heading = self->look_x + (is_aside ? 55.0F : 0);
    self->gaze = direction_of(heading, is_aside ? -10 : self->look_y);
    self->eye = glms_vec3(self->player.camera.col[3]);
    if (self->view != FIRST_PERSON) {
        const vec3s back = glms_normalize(
            glms_vec3_muladds(direction_of(heading - 90, 0), 0.22F, glms_vec3_negate(self->gaze)));
        vec3s pivot = glms_vec3(self->player.placement.col[3]);
        pivot.y = self->eye.y - 0.45F; /* on stairs the body rises a step at a time, and the head smoothly */
        vec3s normal;
        const float room = world_cast(&self->level, pivot, back, CAMERA_DISTANCE, &normal);
        self->eye = glms_vec3_muladds(back, 0.9F * room, pivot);
    }
}

void game_update(game *self, const input *keys, float dt) {
    self->look_x = remainderf(self->look_x + keys->turn_left, 360);
    self->look_y = glm_clamp(self->look_y + keys->turn_up, -80, 80);
    self->view = (self->view + keys->switch_view) % VIEW_COUNT;
    if (keys->use) {
        keypad_use(&self->pad, &self->player);
    }
    if (self->pad.stage == KEYPAD_IDLE) {
        const sinew_wish wish = wish_of(self, keys);
        hero_move(&self->player, &wish, false, dt);
    } else {
        keypad_lead(&self->pad, &self->player, dt);
        if (self->view == FIRST_PERSON) {
            look_at_keypad(self, dt);
        }
    }
    hero_animate(&self->player, dt);
    place_camera(self);
    world_open_door(&self->level, self->level.door_opening + (self->pad.unlocked ? dt : 0));
    self->beam = glm_clamp_zo(self->beam + (hero_is_typing(&self->player) ? -8 : 2.5F) * dt);
}
