/* The shooters under their test's random input, beside our own W3. */
#include <stdio.h>
#include <stdlib.h>

#include "animators/player.h"
#include "setting.h"

enum { JOB_SIZE = 256 };

/* All characters follow one script, which loops. They are spread evenly over it, so in one cycle of frames
 * the crowd plays all of it. */
typedef struct match {
    sinew_animator *animator;
    player_controls controls;
    const player_input *script;
    uint32_t cycle, count;
    bool poses;
    sinew_instance **instances;
    sinew_workspace *workspace;
    sinew_output output;
} match;

static void step_one(void *state, uint32_t frame) {
    const match *self = state;
    player_apply(&self->controls, self->instances[0], &self->script[frame % self->cycle]);
    sinew_update(self->instances[0], BENCH_DT);
    if (self->poses) {
        (void)sinew_palette(self->instances[0], 0);
    }
}

static void step_crowd(void *state, uint32_t frame) {
    const match *self = state;
    const sinew_crowd crowd = {
        .instances = self->instances, .outputs = &self->output, .output_count = 1, .frame = frame};
    for (uint32_t first = 0; first < self->count; first += JOB_SIZE) {
        const uint32_t count = self->count - first < JOB_SIZE ? self->count - first : JOB_SIZE;
        for (uint32_t i = first; i < first + count; i++) {
            const player_input *input =
                &self->script[(frame + i * self->cycle) % (self->cycle * self->count)];
            player_apply(&self->controls, self->instances[i], input);
            sinew_update(self->instances[i], BENCH_DT);
        }
        if (self->poses && !sinew_pose_crowd(self->workspace, &crowd, first, count)) {
            bench_fail("sinew refuses the crowd");
        }
    }
}

static void destroy(void *state) {
    match *self = state;
    for (uint32_t i = 0; i < self->count; i++) {
        sinew_instance_destroy(self->instances[i]);
    }
    sinew_workspace_destroy(self->workspace);
    sinew_animator_destroy(self->animator);
    free(self->instances);
    free(self->output.memory);
    free(self);
}

static void add_side(bench_trial *trial, const char *name, const player_rig *rig, const sinew_model *model,
                     match plan) {
    if (!bench_wants_side(trial, name)) {
        return;
    }
    match *self = bench_allocate(1, sizeof *self);
    *self = plan;
    self->animator = bench_load_animator(rig->animator, model, trial->options->simd);
    if (!player_find_controls(self->animator, rig, &self->controls)) {
        bench_fail("%s lacks a controller, slot or clip", rig->animator);
    }
    self->workspace = bench_made(sinew_workspace_create(self->animator, NULL));
    self->output.kind = SINEW_OUTPUT_PALETTE;
    self->output.memory = bench_allocate(self->count, sinew_output_size(self->animator, &self->output));
    self->instances = bench_allocate(self->count, sizeof(sinew_instance *));
    for (uint32_t i = 0; i < self->count; i++) {
        const sinew_instance_options options = {.phase = trial->cell.characters[i].phase,
                                                .crowd = self->count > 1};
        self->instances[i] = bench_made(sinew_instance_create(self->animator, &options));
    }
    const bench_side side = {name, self, self->count > 1 ? step_crowd : step_one, NULL, destroy};
    /* So that each has left its first state, which would be the same for all. */
    for (uint32_t frame = 0; frame < BENCH_COMPARED_FRAMES; frame++) {
        side.step(self, frame);
    }
    trial->sides[trial->side_count++] = side;
}

static void print_side(const bench_trial *trial, const char *title, const char *whole, const char *update) {
    const double cost = bench_time_of(trial, whole);
    printf("shooter, %s, %d: %.0f ns, %.2f times W3; the update alone %.0f ns, %.2f of that\n", title,
           trial->cell.character_count, cost, cost / bench_time_of(trial, "w3"), bench_time_of(trial, update),
           bench_time_of(trial, update) / cost);
    (void)fflush(stdout);
}

static int run_cell(const bench_options *options, const bench_cast *cast, int32_t characters) {
    bench_trial trial;
    if (!bench_begin_trial(&trial, options, "shooter", cast, &bench_workloads[BENCH_W3], characters)) {
        return 0;
    }
    const uint32_t count = trial.cell.character_count;
    const uint32_t run = bench_frames_per_run(trial.cell.character_count);
    const uint32_t runs = (PLAYER_TEN_MINUTES + run * count - 1) / (run * count);
    trial.cell.runs_per_cycle = (int32_t)runs;
    const size_t frames = (size_t)runs * run * count;
    player_input *script = bench_allocate(frames, sizeof *script);
    player_improvise(PLAYER_SEED, script, frames);

    const match updated = {.script = script, .cycle = runs * run, .count = count};
    match posed = updated;
    posed.poses = true;
    add_side(&trial, "sinew", &player_quaternius, cast->model, posed);
    add_side(&trial, "update", &player_quaternius, cast->model, updated);
    add_side(&trial, "mannequin", &player_mannequin, NULL, posed);
    add_side(&trial, "mannequin_update", &player_mannequin, NULL, updated);
    bench_add_sinew(&trial, "w3", bench_load_workload(&trial.cell, options->simd), (bench_usage){0});
    bench_finish_trial(&trial);
    free(script);
    if (options->side && !options->json) {
        printf("shooter, %s, %u: %.0f ns\n", options->side, count, trial.times[0]);
    } else if (!options->json) {
        print_side(&trial, "Quaternius", "sinew", "update");
        print_side(&trial, "mannequin", "mannequin", "mannequin_update");
    }
    return 1;
}

int bench_run_shooter(const bench_options *options, const bench_cast *quaternius) {
    const int ran = run_cell(options, quaternius, 1);
    return options->characters ? ran : ran + run_cell(options, quaternius, 1000);
}
