/* The targets for what only the command reads. */
#include "cli/playback.h"
#include "export/gltf_write.h"
#include "fuzz/exercise.h"
#include "fuzz/host.h"
#include "fuzz/stock.h"
#include "fuzz/targets.h"
#include "import/import.h"
#include "mocap/mocap.h"

#include <stdio.h>

enum { MOST_STEPS = 12, MOST_REPEATS = 2 };

typedef struct job {
    sn_load load;
    const fuzz_input *input;
    bool is_taken;
} job;

static bool run_job(const fuzz_input *input, sinew_load_options options, void (*work)(void *context)) {
    job self = {.input = input};
    sinew_error error;
    sn_load_begin(&self.load, "input", &options, &error);
    const bool is_done = sn_try(&self.load, work, &self);
    REQUIRE(is_done == (error.status == SINEW_OK));
    sn_load_end(&self.load);
    return is_done && self.is_taken;
}

static const sinew_animator *mentioned_animator(sn_bytes script) {
    int number = STOCK_ANIMATORS - 1;
    while (number > 0 && !find_text(script, sn_file_name(stock_animator_names[number]))) {
        number--;
    }
    return stock_animator(number);
}

static void pose(void *instance, sn_moment moment) {
    (void)moment;
    read_outputs(instance);
}

static void play_script(void *context) {
    job *self = context;
    sn_arena *arena = &self->load.scratch;
    const sinew_animator *animator = mentioned_animator(self->input->parts[0].content);
    sn_playback playback = {
        .subject = {.path = "hero.json", .model = sinew_animator_model(animator), .animator = animator},
        .clip = SINEW_NONE,
        .place = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}},
        .vectors = sn_allocate(arena, sinew_controller_count(animator), sizeof(float[3]), sizeof(float))};
    sn_script *script = &playback.script;
    *script = sn_read_script(arena, "input", &playback.subject);
    /* A script may rightly ask for hours of work. */
    script->step_count = script->step_count < MOST_STEPS ? script->step_count : MOST_STEPS;
    for (int32_t i = 0; i < script->step_count; i++) {
        script->steps[i].repeat =
            script->steps[i].repeat < MOST_REPEATS ? script->steps[i].repeat : MOST_REPEATS;
    }
    playback.instance = sn_make_instance(arena, &playback.subject);
    sn_run_playback(&playback, pose, playback.instance);
    const size_t bound = sinew_save_bound(animator);
    uint8_t *block = SN_NEW(arena, uint8_t, bound);
    REQUIRE(sinew_restore(playback.instance, block, sinew_save(playback.instance, block, bound)));
    self->is_taken = true;
}

bool fuzz_script(const fuzz_input *input) {
    return run_job(input, host_options(input), play_script);
}

static void import_engine_files(void *context) {
    job *self = context;
    sn_arena *arena = &self->load.scratch;
    const sn_imported imported =
        sn_import_animator(arena, sn_copy_text(arena, scratch_path("input")), scratch_folder(), "out.json");
    fuzz_input made = {0};
    for (; made.count < imported.count && made.count < MOST_PARTS; made.count++) {
        fuzz_part *part = &made.parts[made.count];
        (void)snprintf(part->name, sizeof part->name, "%s", imported.files[made.count].name);
        part->content = imported.files[made.count].content;
    }
    const sinew_load_options options = host_options(&made);
    self->is_taken = exercise_animator_file("out.json", &options, self->input->seed);
}

bool fuzz_dragengine(const fuzz_input *input) {
    for (int i = 0; i < input->count; i++) {
        write_scratch(input->parts[i].name, input->parts[i].content);
    }
    const bool is_taken = run_job(input, disk_options(), import_engine_files);
    empty_scratch();
    return is_taken;
}

/* Any other kind of file would try assimp's reader, not ours. */
static void import_bvh_files(void *context) {
    job *self = context;
    sn_arena *arena = &self->load.scratch;
    sn_mocap_file files[MOST_PARTS];
    for (int i = 0; i < self->input->count; i++) {
        const fuzz_part *part = &self->input->parts[i];
        files[i] = (sn_mocap_file){part->name, part->content, sn_mocap_kind_of(arena, part->content)};
        if (files[i].kind != SN_BVH) {
            return;
        }
    }
    uint64_t seed = self->input->seed;
    sn_progress progress = sn_progress_start();
    const sn_mocap_options wishes = {.up = draw(&seed, 2) ? 3 : 0, .progress = &progress};
    const sn_scene scene = sn_import_mocap(arena, files, self->input->count, &wishes);
    const fuzz_input made = {.count = 1, .parts[0] = {"input", .content = sn_gltf_write(&scene, arena)}};
    const sinew_load_options options = host_options(&made);
    self->is_taken = exercise_model_file("input", &options, seed);
}

bool fuzz_bvh(const fuzz_input *input) {
    return run_job(input, host_options(input), import_bvh_files);
}
