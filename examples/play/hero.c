#include "hero.h"

#include <stdio.h>
#include <string.h>

static vec3s vector(const float *xyz) {
    return (vec3s){{xyz[0], xyz[1], xyz[2]}};
}

/* sinew finds the ground under the body and the feet with the game's own rays. */
static bool cast_ray(void *user, const sinew_ray *ray, sinew_hit *hit) {
    const hero *self = user;
    vec3s normal = {{0, 1, 0}};
    hit->distance =
        world_cast(self->level, vector(ray->origin), vector(ray->direction), ray->length, &normal);
    glm_vec3_copy(normal.raw, hit->normal);
    return hit->distance < ray->length;
}

static sinew_locomotion_options gait(hero *self, sinew_facing facing) {
    return (sinew_locomotion_options){.ground = {cast_ray, self},
                                      .facing = facing,
                                      .tilting = SINEW_TILT_BY_CORNERS,
                                      .turn_time = 0.35F,
                                      .turn_in_place_time = 0.7F};
}

static void print_problem(void *user, const sinew_error *problem) {
    (void)user;
    (void)fprintf(stderr, "%s\n", problem->message);
}

static sinew_reloader *load(const char *folder, const char *name) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    const sinew_load_options options = {.report = print_problem, .appearance = true};
    return sinew_reloader_create(path, &options, NULL, NULL);
}

/* Handles belong to one version of an animator. */
static void find_handles(hero *self) {
    self->walking = sinew_reloader_animator(self->walking_files);
    self->typing = sinew_reloader_animator(self->typing_files);
    self->camera_socket = sinew_find_socket(self->walking, "camera");
    self->flashlight_socket = sinew_find_socket(self->walking, "flashlight");
    self->typist_camera_socket = sinew_find_socket(self->typing, "camera");
    self->fingertip_socket = sinew_find_socket(self->typing, "fingertip");
    self->action = sinew_find_controller(self->typing, "action");
    self->key = sinew_find_controller(self->typing, "key");
    self->press = sinew_find_controller(self->typing, "press");
}

bool hero_create(hero *self, const char *animator_folder, const world *level, vec3s start) {
    const sinew_locomotion_options options = gait(self, SINEW_FACE_LOOK);
    *self = (hero){.level = level, .walking_files = load(animator_folder, "explorer.json")};
    self->typing_files = self->walking_files ? load(animator_folder, "keypad.json") : NULL;
    if (!self->typing_files) {
        return false;
    }
    find_handles(self);
    self->instance = sinew_instance_create(self->walking, NULL);
    self->legs = self->instance ? sinew_locomotion_create(&options) : NULL;
    if (!self->legs) {
        return false;
    }
    sinew_locomotion_place(self->legs, start.raw);
    hero_animate(self, 0);
    return true;
}

bool hero_go_live(hero *self) {
    sinew_error error;
    self->link = sinew_live_start(self->walking_files, NULL, &error);
    if (!self->link) {
        print_problem(NULL, &error);
        return false;
    }
    printf("%s\n", sinew_live_address(self->link));
    (void)fflush(stdout);
    return sinew_live_watch(self->link, self->instance, "hero");
}

void hero_destroy(hero *self) {
    sinew_error error;
    if (!sinew_live_stop(self->link, &error)) {
        (void)fprintf(stderr, "%s\n", error.message);
    }
    sinew_locomotion_destroy(self->legs);
    sinew_instance_destroy(self->instance);
    sinew_reloader_destroy(self->typing_files);
    sinew_reloader_destroy(self->walking_files);
}

bool hero_reload(hero *self) {
    sinew_error error;
    const sinew_reload_result news =
        self->link ? sinew_live_poll(self->link, &error) : sinew_reloader_poll(self->walking_files, NULL);
    if (self->link && news == SINEW_RELOAD_FAILED) {
        print_problem(NULL, &error);
    }
    bool has_changed = news == SINEW_RELOAD_LOADED;
    has_changed |= sinew_reloader_poll(self->typing_files, NULL) == SINEW_RELOAD_LOADED;
    sinew_reloader_catch_up(self->walking_files, self->instance);
    sinew_reloader_catch_up(self->typing_files, self->instance);
    if (has_changed) {
        find_handles(self);
    }
    return has_changed;
}

void hero_move(hero *self, const sinew_wish *wish, bool squarely, float dt) {
    /* The mannequin has no sidesteps, so it faces where it goes. Standing, it steps round after the look. */
    const sinew_locomotion_options options =
        gait(self, wish->speed != 0 ? SINEW_FACE_TRAVEL : SINEW_FACE_LOOK);
    sinew_locomotion_configure(self->legs, &options);
    sinew_locomotion_wish(self->legs, wish);
    if (squarely) {
        sinew_locomotion_face_look(self->legs);
    }
    sinew_locomotion_update(self->legs, dt);

    const sinew_body body = sinew_locomotion_body(self->legs);
    const vec3s feet = vector(body.transform.position);
    const vec3s push = world_push(self->level, feet);
    if (glms_vec3_norm(push) > 1e-5F) {
        const vec3s wall = glms_normalize(push);
        const vec3s velocity = vector(body.velocity);
        const vec3s freed = glms_vec3_add(feet, push);
        const vec3s sliding = glms_vec3_muladds(wall, fmaxf(0, -glms_dot(velocity, wall)), velocity);
        sinew_locomotion_place(self->legs, freed.raw);
        sinew_locomotion_set_velocity(self->legs, sliding.raw);
    }
}

void hero_type(hero *self, float action, vec3s key, float press) {
    const vec3s in_model = glms_mat4_mulv3(glms_mat4_inv(self->placement), key, 1);
    sinew_set(self->instance, self->action, action);
    sinew_set(self->instance, self->press, press);
    sinew_set_vector(self->instance, self->key, in_model.x, in_model.y, in_model.z);
}

static mat4s socket_in_world(const hero *self, sinew_socket socket) {
    sinew_mat3x4 pose;
    mat4s rows = glms_mat4_identity();
    if (sinew_socket_pose(self->instance, socket, &pose)) {
        memcpy(rows.raw, pose.m, sizeof pose.m);
    }
    return glms_mat4_mul(self->placement, glms_mat4_transpose(rows));
}

void hero_animate(hero *self, float dt) {
    sinew_locomotion_apply(self->legs, self->instance); /* sets every controller that has a feed */
    self->body = sinew_locomotion_body(self->legs);
    sinew_live_update(self->link, self->instance, dt, &self->body.transform);

    const float *turn = self->body.transform.rotation;
    self->placement = glms_quat_mat4(glms_quat_init(turn[0], turn[1], turn[2], turn[3]));
    self->placement.col[3] = glms_vec4(vector(self->body.transform.position), 1);
    if (hero_is_typing(self)) {
        self->camera = socket_in_world(self, self->typist_camera_socket);
        self->fingertip = socket_in_world(self, self->fingertip_socket);
    } else {
        self->camera = socket_in_world(self, self->camera_socket);
        self->flashlight = socket_in_world(self, self->flashlight_socket);
    }
}

bool hero_is_typing(const hero *self) {
    return sinew_instance_animator(self->instance) == self->typing;
}

/* This animator fades in by itself, from the pose in its snapshot. */
void hero_start_typing(hero *self) {
    sinew_locomotion_stop(self->legs);
    sinew_switch(self->instance, self->typing, NULL);
    sinew_capture(self->instance, sinew_find_snapshot(self->typing, "before"));
}

void hero_stop_typing(hero *self) {
    sinew_switch(self->instance, self->walking, &(sinew_switch_options){.fade = 0.4F});
}
