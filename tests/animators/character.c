#include "character.h"

#include <stdio.h>
#include <stdlib.h>

character load_character(const char *path, const sinew_model *model) {
    sinew_error error;
    const sinew_load_options options = {.model = model};
    sinew_animator *animator = sinew_animator_load(path, &options, &error);
    ck_assert_msg(animator, "%s", error.message);
    return (character){animator, sinew_instance_create(animator, NULL)};
}

void free_character(character hero) {
    sinew_instance_destroy(hero.instance);
    sinew_animator_destroy(hero.animator);
}

void set(character hero, const char *controller, float value) {
    if (!sinew_set(hero.instance, sinew_find_controller(hero.animator, controller), value)) {
        ck_abort_msg("cannot set %s", controller);
    }
    sinew_settle(hero.instance);
}

void set_vector(character hero, const char *controller, vec3s value) {
    sinew_controller handle = sinew_find_controller(hero.animator, controller);
    ck_assert(sinew_set_vector(hero.instance, handle, value.x, value.y, value.z));
    sinew_settle(hero.instance);
}

static vec3s column_of(const sinew_mat3x4 *matrix, int column) {
    return (vec3s){{matrix->m[0][column], matrix->m[1][column], matrix->m[2][column]}};
}

vec3s bone_point(character hero, const char *bone, vec3s local) {
    sinew_bone handle = sinew_find_bone(sinew_animator_model(hero.animator), bone);
    if (handle == SINEW_NONE) {
        ck_abort_msg("no bone %s", bone);
    }
    const sinew_mat3x4 *matrix = &sinew_model_pose(hero.instance)[handle];
    vec3s point = column_of(matrix, 3);
    for (int axis = 0; axis < 3; axis++) {
        point = glms_vec3_muladds(column_of(matrix, axis), local.raw[axis], point);
    }
    return point;
}

vec3s bone_position(character hero, const char *bone) {
    return bone_point(hero, bone, glms_vec3_zero());
}

vec3s socket_column(character hero, const char *socket, int column) {
    sinew_mat3x4 matrix = {0};
    if (!sinew_socket_pose(hero.instance, sinew_find_socket(hero.animator, socket), &matrix)) {
        ck_abort_msg("no socket %s", socket);
    }
    return column_of(&matrix, column);
}

float degrees_apart(vec3s a, vec3s b) {
    float angle = glm_deg(atan2f(glms_vec3_norm(glms_vec3_cross(a, b)), glms_vec3_dot(a, b)));
    return isnan(angle) ? 180 : angle;
}

float skin_extent(character hero, vec3s direction) {
    const sinew_model *model = sinew_animator_model(hero.animator);
    float extent = -INFINITY;
    for (int32_t index = 0; index < sinew_mesh_count(model); index++) {
        const sinew_mesh_info *mesh = sinew_get_mesh(model, index);
        if (mesh->skin == SINEW_NONE) {
            continue;
        }
        float *positions = calloc(mesh->vertex_count, sizeof(float[3]));
        ck_assert(positions && sinew_skin_mesh(hero.instance, index, positions, NULL));
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            extent = fmaxf(extent, glm_vec3_dot(positions + i * 3, direction.raw));
        }
        free(positions);
    }
    ck_assert(isfinite(extent));
    return extent;
}

float pose_distance(character a, character b) {
    const sinew_mat3x4 *first = sinew_model_pose(a.instance);
    const sinew_mat3x4 *second = sinew_model_pose(b.instance);
    float worst = 0;
    for (sinew_bone bone = 0; bone < sinew_bone_count(sinew_animator_model(a.animator)); bone++) {
        float distance = glms_vec3_distance(column_of(&first[bone], 3), column_of(&second[bone], 3));
        worst = isnan(distance) ? INFINITY : fmaxf(worst, distance);
    }
    return worst;
}

/* A foot rolls about its heel, on the ground, and about the toe's joint, 2 cm above it. */
static const struct {
    const char *bone;
    vec3s local;
    float height;
} pivots[] = {{"foot.L", {{0, -0.08F, -0.06F}}, 0},
              {"foot.R", {{0, -0.08F, -0.06F}}, 0},
              {"toe.L", {{0, 0, 0}}, 0.02F},
              {"toe.R", {{0, 0, 0}}, 0.02F}};

footwork watch_feet(character hero, float seconds, float speed, float degrees_a_second, float touching) {
    const float dt = 1.0F / 240; /* so that most samples fall between keys */
    const int steps = (int)(seconds / dt);
    footwork seen = {0};
    vec3s landed_at[SN_COUNT(pivots)] = {0};
    bool down[SN_COUNT(pivots)] = {false};
    for (int step = 0; step < steps; step++) {
        sinew_update(hero.instance, dt);
        float time = (float)step * dt;
        bool any_down = false;
        for (size_t i = 0; i < SN_COUNT(pivots); i++) {
            vec3s point = bone_point(hero, pivots[i].bone, pivots[i].local);
            point = glms_vec3_rotate(point, glm_rad(degrees_a_second * time), (vec3s){{0, 1, 0}});
            point.z += speed * time;
            float height = point.y - pivots[i].height;
            if (!down[i] || height >= touching) {
                landed_at[i] = point;
            }
            down[i] = height < touching;
            any_down = any_down || down[i];
            seen.slide = fmaxf(seen.slide, hypotf(point.x - landed_at[i].x, point.z - landed_at[i].z));
            seen.sink = fmaxf(seen.sink, -height);
        }
        seen.contact_time += any_down ? 1 / (float)steps : 0;
    }
    return seen;
}

void assert_at_most(const char *what, double worst, double bound) {
    if (getenv("SINEW_SHOW_FIGURES")) {
        printf("%s: %.5f\n", what, worst);
        (void)fflush(stdout);
    }
    ck_assert_msg(worst <= bound, "%s is %g, over %g", what, worst, bound);
}
