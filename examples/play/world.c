#include "world.h"

#define BODY_RADIUS 0.4F
#define STEP_HEIGHT 0.45F
#define DOOR 0

static const vec3s stone = {{0.42F, 0.4F, 0.37F}};
static const vec3s iron = {{0.1F, 0.2F, 0.24F}};
static const vec3s brick = {{0.4F, 0.24F, 0.17F}};

static void add(world *self, vec3s color, float x0, float x1, float y0, float y1, float z0, float z1) {
    self->boxes[self->box_count++] = (box){{{x0, y0, z0}}, {{x1, y1, z1}}, color};
}

/* Posts and walls all round keep the player from falling, which would take a game's physics. */
static void add_house(world *self) {
    const float level = TERRACE_HEIGHT;
    const float roof = level + 2.8F;
    add(self, iron, -0.6F, 0.6F, level, level + 2.1F, WALL_Z + 0.1F, WALL_Z + 0.2F);
    for (int step = 1; step < 8; step++) {
        add(self, stone, -1.3F, 1.3F, -1, 0.2F * (float)step, 3.7F + 0.3F * (float)step, 6.1F);
    }
    add(self, stone, -3, 3, -1, level, 6.1F, 14);
    for (int side = -1; side <= 1; side += 2) {
        const float x = (float)side;
        for (int step = 1; step < 8; step++) {
            const float y = 0.2F * (float)step;
            const float z = 3.85F + 0.3F * (float)step;
            add(self, iron, 1.25F * x - 0.015F, 1.25F * x + 0.015F, y, y + 0.7F, z - 0.015F, z + 0.015F);
        }
        add(self, brick, 2.25F * x - 0.95F, 2.25F * x + 0.95F, -1, level + 0.55F, 6, 6.3F);
        add(self, brick, 3.05F * x - 0.15F, 3.05F * x + 0.15F, -1, level + 0.55F, 6.3F, WALL_Z);
        add(self, brick, 1.9F * x - 1.3F, 1.9F * x + 1.3F, -1, roof, WALL_Z, WALL_Z + 0.3F);
        add(self, brick, 3.05F * x - 0.15F, 3.05F * x + 0.15F, -1, roof, WALL_Z + 0.3F, 14);
    }
    add(self, brick, -0.6F, 0.6F, level + 2.1F, roof, WALL_Z, WALL_Z + 0.3F);
    add(self, brick, -3.2F, 3.2F, -1, roof, 14, 14.3F);
    add(self, stone, -3.5F, 3.5F, roof, roof + 0.2F, WALL_Z - 0.3F, 14.6F);
}

void world_build(world *self) {
    *self = (world){0};
    add_house(self);
    /* Standing stones on a spiral, for the beam to find. */
    for (int i = 0; i < 16; i++) {
        const float x = (4 + 0.8F * (float)i) * cosf(2.4F * (float)i);
        const float z = (4 + 0.8F * (float)i) * sinf(2.4F * (float)i) - 4;
        const float y = hill_height(x, z);
        if (fabsf(x) > (z > 2 ? 4.5F : 1.5F)) {
            add(self, stone, x - 0.3F, x + 0.3F, y - 1, y + 1.5F + 0.4F * (float)(i % 3), z - 0.25F,
                z + 0.25F);
        }
    }
}

void world_open_door(world *self, float opening) {
    self->door_opening = glm_clamp_zo(opening);
    self->boxes[DOOR].low.x = -0.6F + 1.1F * self->door_opening;
    self->boxes[DOOR].high.x = self->boxes[DOOR].low.x + 1.2F;
}

/* They flatten out around the house. */
float hill_height(float x, float z) {
    const float wildness = glm_smoothstep(6.5F, 13, hypotf(x, z - 9));
    return wildness * (0.45F * sinf(0.5F * z + 0.2F * x - 2) + 0.4F * cosf(0.45F * x + 1) + 0.3F);
}

vec3s hill_normal(float x, float z) {
    return glms_normalize((vec3s){{hill_height(x - 0.01F, z) - hill_height(x + 0.01F, z), 0.02F,
                                   hill_height(x, z - 0.01F) - hill_height(x, z + 0.01F)}});
}

/* No slope is steep enough for a step of 0.8 times the height above it to pass through. */
static float cast_at_hills(vec3s origin, vec3s direction, float length, vec3s *normal) {
    float distance = 0;
    while (distance < length) {
        const vec3s point = glms_vec3_muladds(direction, distance, origin);
        const float above = point.y - hill_height(point.x, point.z);
        if (above < 1e-4F) {
            *normal = hill_normal(point.x, point.z);
            return distance;
        }
        distance += 0.8F * above;
    }
    return length;
}

static float cast_at_box(const box *solid, vec3s origin, vec3s direction, float length, vec3s *normal) {
    float enter = 0;
    float leave = length;
    int face = -1;
    for (int axis = 0; axis < 3; axis++) {
        const float low = (solid->low.raw[axis] - origin.raw[axis]) / direction.raw[axis];
        const float high = (solid->high.raw[axis] - origin.raw[axis]) / direction.raw[axis];
        if (fminf(low, high) > enter) {
            enter = fminf(low, high);
            face = axis;
        }
        leave = fminf(leave, fmaxf(low, high));
    }
    if (face < 0 || enter >= leave) {
        return length;
    }
    *normal = glms_vec3_zero();
    normal->raw[face] = -glm_signf(direction.raw[face]);
    return enter;
}

float world_cast(const world *self, vec3s origin, vec3s direction, float length, vec3s *normal) {
    float nearest = cast_at_hills(origin, direction, length, normal);
    for (int i = 0; i < self->box_count; i++) {
        const box *solid = &self->boxes[i];
        if (solid->high.x - solid->low.x > 0.1F) { /* posts stop neither the camera nor a foot */
            nearest = cast_at_box(solid, origin, direction, nearest, normal);
        }
    }
    return nearest;
}

vec3s world_push(const world *self, vec3s feet) {
    const float inwards = fminf(1, WORLD_RADIUS / hypotf(feet.x, feet.z));
    vec3s freed = {{feet.x * inwards, feet.y, feet.z * inwards}};
    for (const box *solid = self->boxes; solid < self->boxes + self->box_count; solid++) {
        const vec3s away = {{freed.x - glm_clamp(freed.x, solid->low.x, solid->high.x), 0,
                             freed.z - glm_clamp(freed.z, solid->low.z, solid->high.z)}};
        const float depth = BODY_RADIUS - glms_vec3_norm(away);
        if (depth > 0 && solid->high.y > feet.y + STEP_HEIGHT && solid->low.y < feet.y + 1.8F) {
            freed = glms_vec3_muladds(glms_normalize(away), depth, freed);
        }
    }
    return glms_vec3_sub(freed, feet);
}
