#include "support/rig_actor.h"

#include <string.h>

rig_actor actor_open(const rig *character, bool posable, const char *rules) {
    const bool has_socket = strcmp(character->bones[1].name, "b1") == 0;
    const char *members = text(
        "'precision': 0, 'sockets': {%s}, 'controllers': {'strength': {'range': [0, 4], 'value': 1}, "
        "'amount': {},"
        " 'goal': {'vector': [0, 0, 0]}, 'pole': {'vector': [0, 0, 0]}, 'turn': {'rotation': [0, 0, 0]}},"
        " 'links': {'weight': {'controller': 'strength', 'curve': [[0, 0], [4, 4]]}}, 'rules': [%s%s]",
        has_socket ? "'socket': {'bone': 'b1', 'position': [0.1, 0.2, 0.3], 'rotation': [10, 20, 30]}" : "",
        posable ? "{'type': 'snapshot', 'id': 0}, " : "", rules);
    rig_actor self = {.animator = rig_animator(rig_write(character), members, NULL), .posable = posable};
    self.model = sinew_animator_model(self.animator);
    self.instance = sinew_instance_create(self.animator, NULL);
    for (sinew_bone bone = 0; bone < sinew_bone_count(self.model); bone++) {
        self.before[bone] = sinew_get_bone(self.model, bone)->rest;
    }
    return self;
}

void actor_close(rig_actor *self) {
    sinew_instance_destroy(self->instance);
    sinew_animator_destroy(self->animator);
}

/* Check's own assertions are slow when they pass. */
static void require(bool condition, const char *what) {
    if (!condition) {
        ck_abort_msg("%s", what);
    }
}

sinew_bone actor_bone(const rig_actor *self, const char *name) {
    const sinew_bone bone = sinew_find_bone(self->model, name);
    require(bone != SINEW_NONE, name);
    return bone;
}

sinew_transform *actor_before(rig_actor *self, const char *bone) {
    return &self->before[actor_bone(self, bone)];
}

void actor_scramble(rig_actor *self, uint64_t *seed, float degrees) {
    for (sinew_bone bone = 0; bone < sinew_bone_count(self->model) && self->posable; bone++) {
        const point axis = point_random(seed, 1, 1);
        const turn rest = turn_of(sinew_get_bone(self->model, bone)->rest.rotation);
        turn_store(turn_mul(rest, turn_about(axis, random_between(seed, 0, degrees))),
                   self->before[bone].rotation);
    }
}

void actor_set(const rig_actor *self, const char *controller, double value) {
    const char *name = strcmp(controller, "weight") == 0 ? "strength" : controller;
    require(sinew_set(self->instance, sinew_find_controller(self->animator, name), (float)value), name);
}

void actor_set_point(const rig_actor *self, const char *controller, point value) {
    require(sinew_set_vector(self->instance, sinew_find_controller(self->animator, controller),
                             (float)value.x, (float)value.y, (float)value.z),
            controller);
}

void actor_set_turn(const rig_actor *self, turn value) {
    require(sinew_set_rotation(self->instance, sinew_find_controller(self->animator, "turn"), (float)value.x,
                               (float)value.y, (float)value.z, (float)value.w),
            "turn");
}

void actor_solve(rig_actor *self) {
    require(!self->posable || sinew_store_pose(self->instance, 0, self->before, NULL), "the pose is refused");
    sinew_update(self->instance, 0);
    const sinew_transform *pose = sinew_local_pose(self->instance);
    for (sinew_bone bone = 0; bone < sinew_bone_count(self->model); bone++) {
        const float *q = pose[bone].rotation;
        assert_near(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3], 1, 1e-5);
        assert_point(point_of(pose[bone].position), point_of(self->before[bone].position), 0);
        assert_point(point_of(pose[bone].scale), point_of(self->before[bone].scale), 0);
    }
}

point actor_point(const rig_actor *self, const char *bone, point local) {
    return point_through(&sinew_model_pose(self->instance)[actor_bone(self, bone)], local);
}

point actor_origin(const rig_actor *self, const char *bone) {
    return actor_point(self, bone, (point){0, 0, 0});
}

point actor_direction(const rig_actor *self, const char *bone, point local) {
    return point_sub(actor_point(self, bone, local), actor_origin(self, bone));
}

turn actor_facing(const rig_actor *self, const char *bone) {
    const sinew_transform parts = sinew_decompose(&sinew_model_pose(self->instance)[actor_bone(self, bone)]);
    return turn_of(parts.rotation);
}

turn actor_local(const rig_actor *self, const char *bone) {
    return turn_of(sinew_local_pose(self->instance)[actor_bone(self, bone)].rotation);
}

bool actor_kept(const rig_actor *self, const char *bone) {
    return turn_degrees(actor_local(self, bone), turn_of(self->before[actor_bone(self, bone)].rotation)) <
           1e-4;
}
