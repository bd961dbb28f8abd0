/* sinew's side, written as a game would: an animator file and the public API. */
#include <stdio.h>
#include <stdlib.h>

#include "bench.h"

/* Each of these that the animator has a controller for is set every frame. */
static const struct {
    const char *controller;
    size_t offset;
} inputs[] = {
    {"clip", offsetof(bench_character, clip)},
    {"walk", offsetof(bench_character, gaits[BENCH_WALK])},
    {"jog", offsetof(bench_character, gaits[BENCH_JOG])},
    {"sprint", offsetof(bench_character, gaits[BENCH_SPRINT])},
    {"talk", offsetof(bench_character, talk)},
    {"look", offsetof(bench_character, look)},
    {"left_foot", offsetof(bench_character, feet[0])},
    {"right_foot", offsetof(bench_character, feet[1])},
};

enum { INPUT_COUNT = sizeof inputs / sizeof inputs[0] };

typedef struct binding {
    sinew_controller controller;
    bool is_vector;
    size_t offset;
} binding;

typedef struct member {
    sinew_instance *instance;
    const sinew_mat3x4 *output;
} member;

typedef struct crowd {
    bench_cell cell;
    sinew_animator *animator;
    binding bindings[INPUT_COUNT];
    int binding_count;
    sinew_controller time;
    member *members;
    size_t matrix_count;    /* per character */
    sinew_mat4 *output_4x4; /* or NULL */
} crowd;

static void set_inputs(const crowd *self, int32_t index, uint32_t frame) {
    sinew_instance *instance = self->members[index].instance;
    const char *character = (const char *)&self->cell.characters[index];
    for (int i = 0; i < self->binding_count; i++) {
        const binding *input = &self->bindings[i];
        const float *value = (const float *)(character + input->offset);
        if (input->is_vector) {
            sinew_set_vector(instance, input->controller, value[0], value[1], value[2]);
        } else {
            sinew_set(instance, input->controller, value[0]);
        }
    }
    if (self->cell.workload->seeks) {
        sinew_set(instance, self->time, bench_random(index, frame));
    }
}

static void step(void *state, uint32_t frame) {
    const crowd *self = state;
    for (int32_t i = 0; i < self->cell.character_count; i++) {
        member *one = &self->members[i];
        set_inputs(self, i, frame);
        sinew_update(one->instance, BENCH_DT);
        one->output =
            self->cell.workload->palette ? sinew_palette(one->instance, 0) : sinew_model_pose(one->instance);
        if (self->output_4x4) {
            sinew_to_mat4(one->output, self->matrix_count, self->output_4x4 + i * self->matrix_count);
        }
    }
}

static sinew_mat4 output(const void *state, int32_t character, int32_t joint) {
    const crowd *self = state;
    int32_t index = self->cell.workload->palette ? joint : sinew_get_skin(self->cell.model, 0)->joints[joint];
    if (self->output_4x4) {
        return self->output_4x4[character * self->matrix_count + index];
    }
    sinew_mat4 matrix;
    sinew_to_mat4(&self->members[character].output[index], 1, &matrix);
    return matrix;
}

static void destroy(void *state) {
    crowd *self = state;
    for (int32_t i = 0; i < self->cell.character_count; i++) {
        sinew_instance_destroy(self->members[i].instance);
    }
    sinew_animator_destroy(self->animator);
    free(self->members);
    free(self->output_4x4);
    free(self);
}

static void load_animator(crowd *self) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/tests/bench/%s", SINEW_SOURCE_DIR, self->cell.workload->animator);
    sinew_error error;
    sinew_load_options options = {.model = self->cell.model, .simd = self->cell.simd};
    self->animator = sinew_animator_load(path, &options, &error);
    if (!self->animator) {
        bench_fail("%s", error.message);
    }
    for (int i = 0; i < INPUT_COUNT; i++) {
        sinew_controller found = sinew_find_controller(self->animator, inputs[i].controller);
        if (found != SINEW_NONE) {
            bool is_vector = sinew_get_controller(self->animator, found)->vector_size > 0;
            self->bindings[self->binding_count++] = (binding){found, is_vector, inputs[i].offset};
        }
    }
    self->time = sinew_find_controller(self->animator, "time");
}

static crowd *make_crowd(const bench_cell *cell) {
    crowd *self = bench_allocate(1, sizeof *self);
    self->cell = *cell;
    self->matrix_count =
        cell->workload->palette ? sinew_get_skin(cell->model, 0)->joint_count : sinew_bone_count(cell->model);
    load_animator(self);
    self->members = bench_allocate(cell->character_count, sizeof *self->members);
    for (int32_t i = 0; i < cell->character_count; i++) {
        sinew_instance_options options = {.phase = cell->characters[i].phase};
        self->members[i].instance = sinew_instance_create(self->animator, &options);
        if (!self->members[i].instance) {
            bench_fail("out of memory");
        }
    }
    return self;
}

bench_side bench_sinew(const bench_cell *cell) {
    return (bench_side){"sinew", make_crowd(cell), step, output, destroy};
}

bench_side bench_sinew_4x4(const bench_cell *cell) {
    crowd *self = make_crowd(cell);
    self->output_4x4 = bench_allocate(cell->character_count * self->matrix_count, sizeof(sinew_mat4));
    return (bench_side){"sinew 4x4", self, step, output, destroy};
}
