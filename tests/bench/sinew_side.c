/* sinew's side, written as a game would: an animator file and the public API. */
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
    {"speed", offsetof(bench_character, speed)},
    {"stance", offsetof(bench_character, stance)},
    {"turning", offsetof(bench_character, turning)},
    {"look_x", offsetof(bench_character, look_x)},
    {"look_y", offsetof(bench_character, look_y)},
};

enum { INPUT_COUNT = sizeof inputs / sizeof inputs[0], MOST_THREADS = 2 };

/* A job updates this many characters and then poses them, while they are still in the cache. */
enum { JOB_SIZE = 256 };

typedef struct binding {
    sinew_controller controller;
    bool is_vector;
    size_t offset;
} binding;

typedef struct game {
    bench_cell cell;
    bench_usage usage;
    sinew_animator *animator;
    binding bindings[INPUT_COUNT];
    int binding_count;
    sinew_controller time;
    sinew_instance **instances;
    sinew_workspace *workspaces[MOST_THREADS];
    sinew_output output;
    size_t matrix_count;         /* per character */
    const sinew_mat3x4 *own_3x4; /* what a character alone gave */
} game;

static void update(const game *self, int32_t index, uint32_t frame) {
    sinew_instance *instance = self->instances[index];
    const char *character = (const char *)&self->cell.characters[index];
    for (const binding *input = self->bindings; input < self->bindings + self->binding_count; input++) {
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
    sinew_update(instance, BENCH_DT);
}

static void step_one(void *state, uint32_t frame) {
    game *self = state;
    update(self, 0, frame);
    self->own_3x4 = self->cell.workload->palette ? sinew_palette(self->instances[0], 0)
                                                 : sinew_model_pose(self->instances[0]);
    if (self->usage.as_4x4) {
        sinew_to_mat4(self->own_3x4, self->matrix_count, self->output.memory);
    }
}

static void step_range(const game *self, uint32_t frame, int thread, int32_t begin, int32_t end) {
    const sinew_crowd crowd = {
        .instances = self->instances, .outputs = &self->output, .output_count = 1, .frame = frame};
    for (int32_t first = begin; first < end; first += JOB_SIZE) {
        const int32_t count = end - first < JOB_SIZE ? end - first : JOB_SIZE;
        for (int32_t i = first; i < first + count; i++) {
            update(self, i, frame);
        }
        if (!sinew_pose_crowd(self->workspaces[thread], &crowd, (size_t)first, (size_t)count)) {
            bench_fail("sinew refuses the crowd");
        }
    }
}

static void step_crowd(void *state, uint32_t frame) {
    const game *self = state;
    step_range(self, frame, 0, 0, self->cell.character_count);
}

static void step_on_threads(void *state, uint32_t frame) {
    const game *self = state;
    const int threads = self->usage.threads;
    const int32_t count = self->cell.character_count;
#ifdef _OPENMP
#pragma omp parallel for num_threads(threads)
#endif
    for (int thread = 0; thread < threads; thread++) {
        step_range(self, frame, thread, count * thread / threads, count * (thread + 1) / threads);
    }
}

static sinew_mat4 output(const void *state, int32_t character, int32_t joint) {
    const game *self = state;
    const sinew_skin_info *skin = sinew_get_skin(sinew_animator_model(self->animator), 0);
    const size_t index =
        character * self->matrix_count + (self->cell.workload->palette ? joint : skin->joints[joint]);
    if (self->usage.as_4x4) {
        return ((const sinew_mat4 *)self->output.memory)[index];
    }
    const sinew_mat3x4 *matrices = self->own_3x4 ? self->own_3x4 : self->output.memory;
    sinew_mat4 matrix;
    sinew_to_mat4(&matrices[index], 1, &matrix);
    return matrix;
}

static void destroy(void *state) {
    game *self = state;
    for (int32_t i = 0; i < self->cell.character_count; i++) {
        sinew_instance_destroy(self->instances[i]);
    }
    for (int i = 0; i < MOST_THREADS; i++) {
        sinew_workspace_destroy(self->workspaces[i]);
    }
    sinew_animator_destroy(self->animator);
    free(self->instances);
    free(self->output.memory);
    free(self);
}

static void bind_inputs(game *self) {
    for (int i = 0; i < INPUT_COUNT; i++) {
        sinew_controller found = sinew_find_controller(self->animator, inputs[i].controller);
        if (found != SINEW_NONE) {
            bool is_vector = sinew_get_controller(self->animator, found)->vector_size > 0;
            self->bindings[self->binding_count++] = (binding){found, is_vector, inputs[i].offset};
        }
    }
    self->time = sinew_find_controller(self->animator, "time");
}

bench_side bench_sinew(const char *name, const bench_cell *cell, sinew_animator *animator,
                       bench_usage usage) {
    const int32_t count = cell->character_count;
    game *self = bench_allocate(1, sizeof *self);
    *self = (game){.cell = *cell, .usage = usage, .animator = animator};
    bind_inputs(self);
    self->output.kind = cell->workload->palette ? SINEW_OUTPUT_PALETTE : SINEW_OUTPUT_MODEL_POSE;
    self->matrix_count = sinew_output_size(animator, &self->output) / sizeof(sinew_mat3x4);
    self->output.as_4x4 = usage.as_4x4;
    self->output.memory = bench_allocate(count, sinew_output_size(animator, &self->output));
    self->instances = bench_allocate(count, sizeof(sinew_instance *));
    for (int32_t i = 0; i < count; i++) {
        const sinew_instance_options options = {.phase = cell->characters[i].phase, .crowd = count > 1};
        self->instances[i] = bench_made(sinew_instance_create(animator, &options));
        sinew_set_detail(self->instances[i], usage.at_least_detail ? 0 : SINEW_FULL_DETAIL);
        sinew_set_pose_interval(self->instances[i], usage.pose_interval > 0 ? usage.pose_interval : 1);
    }
    for (int i = 0; i < MOST_THREADS; i++) {
        self->workspaces[i] = bench_made(sinew_workspace_create(animator, NULL));
    }
    bench_side side = {name, self, step_one, output, destroy};
    if (count > 1) {
        side.step = usage.threads > 0 ? step_on_threads : step_crowd;
    }
    return side;
}
