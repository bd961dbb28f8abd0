#include "support/placement.h"

#include <string.h>

const placement no_placement = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};

point point_times(point a, point b) {
    return (point){a.x * b.x, a.y * b.y, a.z * b.z};
}

point point_between(point from, point to, double share) {
    return point_add(point_scaled(from, 1 - share), point_scaled(to, share));
}

placement placement_of(const sinew_transform *transform) {
    return (placement){point_of(transform->position), turn_of(transform->rotation),
                       point_of(transform->scale)};
}

void placement_store(placement value, sinew_transform *transform) {
    *transform = (sinew_transform){
        .position = {(float)value.position.x, (float)value.position.y, (float)value.position.z},
        .scale = {(float)value.scale.x, (float)value.scale.y, (float)value.scale.z}};
    turn_store(value.rotation, transform->rotation);
}

placement placement_random(uint64_t *seed, bool even_scale) {
    placement value;
    value.position = point_random(seed, 0.1F, 1);
    value.rotation = turn_random(seed);
    value.scale.x = random_between(seed, 0.5F, 2);
    value.scale.y = even_scale ? value.scale.x : random_between(seed, 0.5F, 2);
    value.scale.z = even_scale ? value.scale.x : random_between(seed, 0.5F, 2);
    return value;
}

placement placement_at_offset(placement rest, placement offset) {
    return (placement){point_add(rest.position, turn_point(rest.rotation, offset.position)),
                       turn_mul(rest.rotation, offset.rotation), point_times(rest.scale, offset.scale)};
}

affine affine_of(placement value) {
    return (affine){{turn_point(value.rotation, (point){value.scale.x, 0, 0}),
                     turn_point(value.rotation, (point){0, value.scale.y, 0}),
                     turn_point(value.rotation, (point){0, 0, value.scale.z})},
                    value.position};
}

affine affine_of_matrix(const sinew_mat3x4 *matrix) {
    point columns[4];
    for (int i = 0; i < 4; i++) {
        columns[i] = (point){matrix->m[0][i], matrix->m[1][i], matrix->m[2][i]};
    }
    return (affine){{columns[0], columns[1], columns[2]}, columns[3]};
}

static point along(affine a, point v) {
    return point_add(point_scaled(a.axes[0], v.x),
                     point_add(point_scaled(a.axes[1], v.y), point_scaled(a.axes[2], v.z)));
}

affine affine_mul(affine a, affine b) {
    return (affine){{along(a, b.axes[0]), along(a, b.axes[1]), along(a, b.axes[2])},
                    point_add(a.origin, along(a, b.origin))};
}

affine affine_inverse(affine a) {
    const double volume = point_dot(a.axes[0], point_cross(a.axes[1], a.axes[2]));
    point rows[3];
    for (int i = 0; i < 3; i++) {
        rows[i] = point_scaled(point_cross(a.axes[(i + 1) % 3], a.axes[(i + 2) % 3]), 1 / volume);
    }
    affine inverse = {.axes = {{rows[0].x, rows[1].x, rows[2].x},
                               {rows[0].y, rows[1].y, rows[2].y},
                               {rows[0].z, rows[1].z, rows[2].z}}};
    inverse.origin = point_scaled(along(inverse, a.origin), -1);
    return inverse;
}

affine affine_reflection(point normal) {
    return affine_of((placement){{0, 0, 0}, turn_about(normal, 180), {-1, -1, -1}});
}

/* A sum, so that a NaN anywhere shows. */
double affine_gap(affine a, affine b) {
    return point_distance(a.origin, b.origin) + point_distance(a.axes[0], b.axes[0]) +
           point_distance(a.axes[1], b.axes[1]) + point_distance(a.axes[2], b.axes[2]);
}

double placement_gap(placement a, placement b) {
    return point_distance(a.position, b.position) + turn_degrees(a.rotation, b.rotation) / 100 +
           point_distance(a.scale, b.scale);
}

rig rig_crooked(void) {
    rig self = rig_chain(4, 0, 1, 0);
    rig_add(&self, "other", "b0", 0, 0, 0);
    uint64_t seed = 11;
    for (int i = 0; i < self.count; i++) {
        placement_store(placement_random(&seed, true), &self.bones[i].rest);
    }
    return self;
}

void actor_scatter(rig_actor *self, uint64_t *seed, bool even_scale) {
    for (sinew_bone bone = 0; bone < sinew_bone_count(self->model); bone++) {
        placement_store(placement_random(seed, even_scale), &self->before[bone]);
    }
}

void actor_pose(rig_actor *self) {
    if (self->posable && !sinew_store_pose(self->instance, 0, self->before, NULL)) {
        ck_abort_msg("the pose is refused");
    }
    sinew_update(self->instance, 0);
}

placement rest_of(const rig_actor *self, const char *bone) {
    return placement_of(&sinew_get_bone(self->model, actor_bone(self, bone))->rest);
}

placement before_of(rig_actor *self, const char *bone) {
    return placement_of(actor_before(self, bone));
}

placement after_of(const rig_actor *self, const char *bone) {
    return placement_of(&sinew_local_pose(self->instance)[actor_bone(self, bone)]);
}

affine model_before(rig_actor *self, const char *bone) {
    affine model = affine_of(no_placement);
    for (sinew_bone at = actor_bone(self, bone); at != SINEW_NONE;
         at = sinew_get_bone(self->model, at)->parent) {
        model = affine_mul(affine_of(placement_of(&self->before[at])), model);
    }
    return model;
}

affine model_after(const rig_actor *self, const char *bone) {
    return affine_of_matrix(&sinew_model_pose(self->instance)[actor_bone(self, bone)]);
}

const char *const frame_names[FRAME_COUNT] = {"model", "other", "socket", "world"};

affine frame_before(rig_actor *self, int frame, uint64_t *seed) {
    const char *name = frame_names[frame];
    if (strcmp(name, "world") == 0) {
        sinew_transform place;
        placement_store(placement_random(seed, true), &place);
        sinew_set_transform(self->instance, &place);
        return affine_inverse(affine_of(placement_of(&place)));
    }
    if (strcmp(name, "socket") == 0) {
        return affine_mul(model_before(self, "b1"),
                          affine_of((placement){{0.1, 0.2, 0.3}, turn_euler(10, 20, 30), {1, 1, 1}}));
    }
    return strcmp(name, "model") == 0 ? affine_of(no_placement) : model_before(self, name);
}
